//! A filter that several processes fill, a share each.

use std::ops::Range;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::filter::Filter;
use super::{Choice, Equipment, Filled, Meeting, Share, Terms, fill_share};
use crate::request::Stop;
use crate::search::Task;
use crate::search::proof::explorer::Branch;
use crate::search::proof::parts::Failure;
use crate::search::proof::round::{End, Round};
use crate::{Error, Move};

/// The depth at which shares part. A tree worth sharing has many thousands of boards there.
const SHARING_DEPTH: u32 = 16;

/// Says what the bytes that travel with it are: some shares of one filter.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Piece {
    /// All that the filter depends on.
    subject: String,
    shares: Range<u32>,
    count: u32,
    /// The nodes that filling them took.
    pub nodes: u64,
    /// As places in [`Move::ALL`], if the filling end came to the other.
    solution: Option<Vec<u8>>,
}

fn subject(task: Task, choice: &Choice, terms: &Terms) -> String {
    let (version, order) = (env!("CARGO_PKG_VERSION"), 1_u16.to_ne_bytes());
    format!("filter {version} {order:?} {} {} {choice:?} {terms:?}", task.start, task.goal)
}

fn misfit() -> Error {
    Error::Internal(
        "the pieces of a filter don't fit: do all workers have the same version?".into(),
    )
}

impl Piece {
    pub(in crate::search::proof) fn fill(
        task: Task,
        choice: &Choice,
        terms: &Terms,
        index: u32,
        count: u32,
    ) -> Result<(Self, Vec<u8>), Failure> {
        if index >= count || count >= 1 << 16 {
            return Err(misfit().into());
        }
        let (ends, share) =
            (Equipment::of(task, choice)?.ends, Share { index, count, depth: SHARING_DEPTH });
        let (filled, nodes) =
            fill_share(task, &ends, terms, share, false, &|_| task.budget.check());
        let (bytes, solution) = match filled? {
            Filled::Whole(filter) => (filter.memory.to_vec(), None),
            Filled::Solved(moves) => {
                let bytes = vec![u8::MAX; terms.layout.bytes() as usize];
                (bytes, Some(moves.iter().map(|&step| step as u8).collect()))
            }
        };
        let subject = subject(task, choice, terms);
        Ok((Self { subject, shares: index..index + 1, count, nodes, solution }, bytes))
    }

    /// Adds the piece whose shares follow its own, and that one's bytes to `bytes`.
    pub fn merge(&mut self, bytes: &mut [u8], (next, theirs): (Self, &[u8])) -> Result<(), Error> {
        let is_alike =
            (&self.subject, self.count, bytes.len()) == (&next.subject, next.count, theirs.len());
        if !is_alike || self.shares.end != next.shares.start {
            return Err(misfit());
        }
        bytes.iter_mut().zip(theirs).for_each(|(ours, theirs)| *ours |= theirs);
        (self.shares.end, self.nodes) = (next.shares.end, self.nodes + next.nodes);
        self.solution = self.solution.take().or(next.solution);
        Ok(())
    }
}

impl Meeting {
    /// Searches `branches` for about `time`, with a filter that others filled. Refuses one that
    /// lacks a share, or was filled for anything else.
    pub(in crate::search::proof) fn probe_for(
        task: Task,
        choice: &Choice,
        terms: &Terms,
        (piece, bytes): (&Piece, &[u8]),
        branches: &mut Vec<Branch>,
        time: Duration,
    ) -> Result<(End, u64), Failure> {
        let (budget, is_whole) = (task.budget, piece.shares == (0..piece.count));
        if !is_whole
            || piece.subject != subject(task, choice, terms)
            || bytes.len() as u64 != terms.layout.bytes()
        {
            return Err(misfit().into());
        }
        if let Some(moves) = &piece.solution {
            return Ok((
                End::Solved(moves.iter().map(|&step| Move::ALL[usize::from(step % 4)]).collect()),
                0,
            ));
        }
        // The process's threads share one copy, which is on huge pages.
        let meeting = task.store.shared(&piece.subject, budget, || -> Result<_, Stop> {
            let (ends, mut filter) =
                (Equipment::of(task, choice)?.ends, Filter::new(&terms.layout, budget)?);
            filter.memory.copy_from_slice(bytes);
            Ok(Self { ends, terms: terms.clone(), filter })
        })?;
        let pause_at = budget.elapsed() + time;
        let interrupt = &|_| {
            budget
                .check()
                .err()
                .map(End::Stopped)
                .or((budget.elapsed() >= pause_at).then_some(End::Paused))
        };
        let round = Round { threads: budget.threads, keep_when_stopped: false, interrupt };
        Ok(meeting.probe(task, false, round, branches))
    }
}
