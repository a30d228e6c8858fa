//! What a proof would take.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::notes::cause;
use super::question::Question;
use super::{Solver, Status, validate};
use crate::request::Stop;
use crate::search::proof::{self, Foretold};
use crate::{Board, Error, Options, Watcher};

/// No count is given as more than this, which no machine will reach.
const MOST_NODES: f64 = 1e30;

/// Roughly what the default search would take to prove a board's shortest solution. It serializes
/// as the JSON record of `puzzle --estimate`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProofEstimate {
    /// The board that was asked about.
    pub board: Board,
    /// [`Status::Solved`] if there is an estimate, which JSON gives as `estimated`.
    pub status: Status,
    /// No solution is shorter than this.
    pub lower_bound: Option<usize>,
    /// A solution of this length exists.
    pub upper_bound: Option<usize>,
    /// The nodes that the proof would generate.
    pub nodes: Option<f64>,
    /// Its time on this machine with the options' threads, once its tables are ready.
    pub seconds: Option<f64>,
    /// The memory that it would use, within the options' limit.
    pub bytes: Option<u64>,
    /// Why there is no estimate, or that the true figures are larger still.
    pub note: Option<String>,
}

impl Solver {
    /// Says in a few seconds what a proof for `board` would take. It builds the tables that it
    /// needs for that. Fails if the options name another search than the default, or a checkpoint.
    pub fn estimate_proof(
        &self,
        board: &Board,
        options: &Options,
        watcher: &dyn Watcher,
    ) -> Result<ProofEstimate, Error> {
        let options = validate::for_default_proof(options, "an estimate")?;
        if options.checkpoint.is_some() {
            return Err(Error::Options(
                "an estimate is for a whole proof: leave out the checkpoint".into(),
            ));
        }
        let question = Question::new(&self.store, board, &options, watcher)?;
        let none = |status, note| ProofEstimate {
            board: board.clone(),
            status,
            lower_bound: None,
            upper_bound: None,
            nodes: None,
            seconds: None,
            bytes: None,
            note,
        };
        let task = match question.solvable_task() {
            Ok(task) => task,
            Err(unsolvable) => return Ok(none(unsolvable.status, unsolvable.note)),
        };
        let lacked_memory = |result: &Result<_, _>| matches!(result, Err(Stop::Memory));
        Ok(match task.budget.in_turn(|| proof::estimate(task), lacked_memory) {
            Err(stop) => {
                none(Status::Limit, Some(format!("{} before there was an estimate", cause(stop))))
            }
            Ok(Foretold { outlook, lower_bound, upper_bound }) => {
                let is_endless = outlook.nodes >= MOST_NODES;
                let note = is_endless
                    .then(|| "a proof is out of reach: it would take more than this".into());
                let most_seconds = if is_endless { MOST_NODES / 1e7 } else { f64::MAX };
                ProofEstimate {
                    lower_bound: Some(lower_bound),
                    upper_bound: Some(upper_bound),
                    nodes: Some(outlook.nodes.min(MOST_NODES).round()),
                    seconds: Some(outlook.seconds.min(most_seconds)),
                    bytes: Some(outlook.bytes),
                    ..none(Status::Solved, note)
                }
            }
        })
    }
}

impl Serialize for ProofEstimate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fn entry<M: SerializeMap>(
            record: &mut M,
            name: &str,
            value: Option<impl Serialize>,
        ) -> Result<(), M::Error> {
            value.map_or(Ok(()), |value| record.serialize_entry(name, &value))
        }
        let mut record = serializer.serialize_map(None)?;
        record.serialize_entry("board", &self.board.record())?;
        record.serialize_entry("width", &self.board.size().width())?;
        record.serialize_entry("height", &self.board.size().height())?;
        match self.status {
            Status::Solved => record.serialize_entry("status", "estimated")?,
            status => record.serialize_entry("status", &format_args!("{status}"))?,
        }
        entry(&mut record, "lower_bound", self.lower_bound)?;
        entry(&mut record, "upper_bound", self.upper_bound)?;
        match self.nodes {
            Some(nodes) if nodes < u64::MAX as f64 => {
                entry(&mut record, "nodes", Some(nodes as u64))?
            }
            nodes => entry(&mut record, "nodes", nodes)?,
        }
        entry(&mut record, "seconds", self.seconds)?;
        entry(&mut record, "bytes", self.bytes)?;
        entry(&mut record, "note", self.note.as_ref())?;
        record.end()
    }
}
