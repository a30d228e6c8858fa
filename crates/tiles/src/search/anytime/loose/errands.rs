//! A beam for goals in which few tiles count. It follows those alone, so boards that differ in the
//! others are one board to it.

use std::time::Duration;

use rustc_hash::FxHashSet;

use crate::model::loose_goal::LooseGoal;
use crate::request::Stop;
use crate::search::Task;
use crate::search::anytime::children::scatter;
use crate::search::anytime::standing::Standing;
use crate::{Board, Metric, Move, Size};

/// A child takes time for each tile, so with more than these the ordinary passes do better.
const MOST_TILES: usize = 256;
/// What a kept board takes to the end: its origin, and its hash in a set that may be growing.
const HISTORY_BYTES: usize = 40;
/// The boards between looks at the limits.
const CHECK_EVERY: u32 = 256;

/// A cell's column and row.
type Place = [u8; 2];

pub(super) struct Errands {
    size: Size,
    /// The places of the tiles that count, and last the blank's.
    start: Vec<Place>,
    homes: Vec<Place>,
    blank_home: Option<Place>,
}

/// The last move to a board, and the board before it.
#[derive(Clone, Copy)]
struct Origin {
    parent: u32,
    step: Move,
    pushed: u8,
}

/// A board's rating, hash and origin.
type Child = (i32, u64, Origin);

fn offsets(from: Place, to: Place) -> [i32; 2] {
    [0, 1].map(|axis| from[axis].abs_diff(to[axis]).into())
}

impl Errands {
    /// For the tiles that `arrangement` puts in the cells that count, if they are few.
    pub fn new(goal: &LooseGoal, board: &Board, arrangement: &Board) -> Option<Self> {
        let (size, cells) = (goal.size, board.cells_by_tile());
        let place = |cell: usize| [(cell % size.width()) as u8, (cell / size.width()) as u8];
        let kinds = goal.decisive_kinds();
        let homes = kinds.iter().flat_map(|&kind| &goal.kinds[kind].homes);
        let held = homes.clone().map(|&home| cells[usize::from(arrangement.tiles()[home])]);
        let start: Vec<Place> = held.chain([board.blank()]).map(place).collect();
        let is_sparse = start.len() <= MOST_TILES.min(size.cells() / 2 + 1);
        let (homes, blank_home) =
            (homes.map(|&home| place(home)).collect(), goal.blank().map(place));
        is_sparse.then_some(Self { size, start, homes, blank_home })
    }

    /// About the moves that it takes to fetch each tile and carry it home, and 0 at the goal alone.
    /// A tile takes five moves for a step straight on, and three if it zigzags.
    fn rating(&self, places: &[Place]) -> i32 {
        let blank = places[self.homes.len()];
        let (mut carrying, mut head_start) = (0, i32::MAX);
        for (&place, &home) in places.iter().zip(&self.homes).filter(|(place, home)| place != home)
        {
            let ([across, down], [x, y]) = (offsets(place, home), offsets(place, blank));
            carrying += 6 * across.max(down) + 2 * across.min(down);
            head_start = head_start.min(x + y - across - down);
        }
        match self.blank_home {
            _ if carrying > 0 => carrying + head_start,
            home => offsets(blank, home.unwrap_or(blank)).iter().sum(),
        }
    }

    /// Returns false if no tile can slide that way.
    fn slide(&self, places: &mut [Place], step: Move) -> bool {
        let Some((blank, tiles)) = places.split_last_mut() else { return false };
        let (axis, change) = [(1, 1), (1, -1), (0, 1), (0, -1)][step as usize];
        let mut source = *blank;
        source[axis] = source[axis].wrapping_add_signed(change);
        if usize::from(source[axis]) >= [self.size.width(), self.size.height()][axis] {
            return false;
        }
        if let Some(tile) = tiles.iter_mut().find(|tile| **tile == source) {
            *tile = *blank;
        }
        *blank = source;
        true
    }

    /// The children of `boards` that weren't `seen`, best first.
    fn children(
        &self,
        boards: &[Place],
        metric: Metric,
        seen: &FxHashSet<u64>,
        check: impl Fn() -> Result<bool, Stop>,
    ) -> Result<Vec<Child>, Stop> {
        let longest_push = if metric == Metric::Single { 1 } else { u8::MAX };
        let (mut children, mut places) = (Vec::new(), self.start.clone());
        for (board, parent) in boards.chunks(places.len()).zip(0..) {
            if parent % CHECK_EVERY == 0 {
                check()?;
            }
            for step in Move::ALL {
                places.copy_from_slice(board);
                let mut origin = Origin { parent, step, pushed: 0 };
                while origin.pushed < longest_push && self.slide(&mut places, step) {
                    origin.pushed += 1;
                    let hash = Some(hash(&places)).filter(|hash| !seen.contains(hash));
                    children.extend(hash.map(|hash| (self.rating(&places), hash, origin)));
                }
            }
        }
        children.sort_unstable_by_key(|&(rating, hash, _)| (rating, hash));
        Ok(children)
    }

    /// Offers the solution that a beam of `width` finds by `deadline`, if it beats the best.
    pub fn run(
        &self,
        width: usize,
        task: Task,
        standing: &Standing,
        deadline: Duration,
    ) -> Result<(), Stop> {
        let (mut boards, each) = (self.start.clone(), self.start.len());
        let (mut seen, mut history) = (FxHashSet::default(), Vec::new());
        let (mut lease, mut best) = (task.budget.empty_lease(), (i32::MAX, 0));
        // The blank may have to cross the board before anything improves.
        let patience = 40 + 2 * (self.size.width() + self.size.height());
        while history.len() + 1 < standing.length().min(best.1 + patience) {
            let check = || standing.goes_on(deadline);
            let children = self.children(&boards, task.options.metric, &seen, check)?;
            standing.count(children.len() as u64, deadline);
            let Some(&(rating, _, origin)) = children.first() else { break };
            if rating == 0 {
                standing.offer(super::trimmed(task, trace(&history, origin)));
                break;
            }
            best = best.min((rating, history.len()));
            let bytes = (seen.len() + width) * HISTORY_BYTES
                + 2 * size_of_val(&children[..])
                + 2 * width * size_of_val(&self.start[..]);
            if !task.budget.try_resize(&mut lease, bytes as u64) {
                return Err(Stop::Memory);
            }
            let fresh = children.iter().filter(|child| seen.insert(child.1));
            let kept: Vec<Origin> = fresh.take(width).map(|child| child.2).collect();
            let parents = std::mem::replace(&mut boards, Vec::with_capacity(kept.len() * each));
            for (index, &Origin { parent, step, pushed }) in kept.iter().enumerate() {
                boards.extend_from_slice(&parents[parent as usize * each..][..each]);
                (0..pushed).for_each(|_| _ = self.slide(&mut boards[index * each..], step));
            }
            history.push(kept);
        }
        Ok(())
    }
}

/// A clash only loses a board.
fn hash(places: &[Place]) -> u64 {
    places.iter().fold(0, |hash: u64, &place| {
        let code = u64::from(scatter(u16::from_le_bytes(place).into()));
        (hash.rotate_left(26) ^ code).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}

fn trace(history: &[Vec<Origin>], last: Origin) -> Vec<Move> {
    let mut origins = vec![last];
    for level in history.iter().rev() {
        origins.push(level[origins[origins.len() - 1].parent as usize]);
    }
    let pushes = origins.iter().rev();
    pushes.flat_map(|origin| std::iter::repeat_n(origin.step, origin.pushed.into())).collect()
}
