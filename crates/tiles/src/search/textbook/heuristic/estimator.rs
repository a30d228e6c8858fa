//! What a search asks of a heuristic.

use crate::Board;

/// One tile sliding from the cell `from` into the blank at `to`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slide {
    pub tile: usize,
    pub from: usize,
    pub to: usize,
}

/// A heuristic for one goal.
///
/// Its value must never exceed the moves left. It needn't be consistent. The textbook searches test
/// for the goal, but the optimal search takes a value of 0 for it.
pub(crate) trait Estimator {
    /// What a search keeps with each board, so that the next board's estimate is cheap.
    type State: Copy;

    /// `None` for our own. A caller's function may be too high, so it proves nothing, and its
    /// values count this many parts to a move. Only A* takes one.
    const FOREIGN_PARTS: Option<u32> = None;

    /// The state of `board`, worked out from nothing.
    fn start(&self, board: &Board) -> Self::State;

    /// The state after `slide`. `parent` and `tiles` describe the board *before* it.
    fn slide(&self, parent: &Self::State, tiles: &[u16], slide: Slide) -> Self::State;

    /// The estimate of the moves left.
    fn value(&self, state: &Self::State) -> u32;

    /// The bytes of its tables, which count against the memory limit.
    fn table_bytes(&self) -> u64 {
        0
    }
}
