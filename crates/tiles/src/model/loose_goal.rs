//! Goals that more than one arrangement meets, because tiles are alike or cells don't count.

use std::borrow::Cow;
use std::collections::HashMap;

use super::labels::BLANK;
use super::partial::ANYTHING;
use crate::{Board, Error, Goal, Move, Size};

/// Tiles that the goal can't tell apart.
#[derive(Clone, Debug, Default)]
pub(crate) struct Kind {
    pub tiles: Vec<u16>,
    /// The cells that must end with one of them, in reading order. There may be fewer than tiles.
    pub homes: Vec<usize>,
}

/// A goal in terms of kinds. Kind 0 is the blank, and the others follow in the order of their first
/// homes. All the tiles that have no home make one last kind.
#[derive(Clone, Debug)]
pub(crate) struct LooseGoal {
    pub size: Size,
    pub kinds: Vec<Kind>,
    kind_by_tile: Vec<u16>,
    /// By cell: the kind that must end there.
    wanted: Vec<Option<u16>>,
    /// By kind.
    labels: Vec<String>,
}

impl LooseGoal {
    /// Fails if `goal` doesn't fit the size of `board`, or names tiles that it lacks.
    pub(super) fn new(goal: &Goal, board: &Board) -> Result<Self, Error> {
        let (size, goal) = (board.size(), &*goal.beside(board)?);
        let whole = goal.board(size)?;
        hold_against(goal, &whole, board)?;
        let (mut kinds, mut labels) = (vec![Kind::default()], vec![BLANK.to_owned()]);
        let mut kind_by_label = HashMap::from([(Cow::from(BLANK), 0)]);
        let mut wanted = vec![None; size.cells()];
        let cells = whole.labels().enumerate().zip(goal.counted(&whole)?);
        for ((cell, label), _) in cells.filter(|(_, counts)| *counts) {
            let kind = *kind_by_label.entry(label).or_insert_with_key(|label| {
                labels.push(label.to_string());
                kinds.push(Kind::default());
                kinds.len() as u16 - 1
            });
            kinds[usize::from(kind)].homes.push(cell);
            wanted[cell] = Some(kind);
        }
        let free = kinds.len() as u16;
        kinds.push(Kind::default());
        let kind = |tile| kind_by_label.get(&board.label(tile)).copied().unwrap_or(free);
        let kind_by_tile: Vec<u16> = (0..size.cells() as u16).map(kind).collect();
        (0..).zip(&kind_by_tile).for_each(|(tile, &of)| kinds[usize::from(of)].tiles.push(tile));
        kinds.pop_if(|free| free.tiles.is_empty());
        Ok(Self { size, kinds, kind_by_tile, wanted, labels })
    }

    #[inline]
    pub fn kind(&self, tile: usize) -> usize {
        self.kind_by_tile[tile].into()
    }

    #[inline]
    pub fn accepts(&self, cell: usize, tile: usize) -> bool {
        self.wanted[cell].is_none_or(|kind| kind == self.kind_by_tile[tile])
    }

    /// Whether it matters what ends in `cell`.
    pub fn counts(&self, cell: usize) -> bool {
        self.wanted[cell].is_some()
    }

    /// The cell in which the blank must end, if that counts.
    pub fn blank(&self) -> Option<usize> {
        self.kinds[0].homes.first().copied()
    }

    /// The cell in which `tile` must end, if there is only one.
    #[inline]
    pub fn home(&self, tile: usize) -> Option<usize> {
        let Kind { tiles, homes } = &self.kinds[self.kind(tile)];
        homes.first().copied().filter(|_| tiles.len() == 1)
    }

    /// The cells where anything may end.
    pub fn open_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.wanted.len()).filter(|&cell| !self.counts(cell))
    }

    /// How many cells lack what they want, the blank's included.
    pub fn unmet(&self, tiles: &[u16]) -> usize {
        tiles.iter().enumerate().filter(|&(cell, &tile)| !self.accepts(cell, tile.into())).count()
    }

    /// The count of [`Self::unmet`] cells after `tile` slides between `from` and the blank at `to`.
    #[inline]
    pub fn unmet_after(&self, unmet: u32, tile: usize, from: usize, to: usize) -> u32 {
        let met = |cell, tile| u32::from(self.accepts(cell, tile));
        unmet + met(from, tile) + met(to, 0) - met(to, tile) - met(from, 0)
    }

    /// The kinds of tiles whose places settle whether the goal is met, but for the blank's. Where
    /// every cell counts, the largest kind is home once the others are.
    pub fn decisive_kinds(&self) -> Vec<usize> {
        let kinds = (1..self.kinds.len()).filter(|&kind| !self.kinds[kind].homes.is_empty());
        let largest = kinds.clone().max_by_key(|&kind| self.kinds[kind].tiles.len());
        let implied = largest.filter(|_| self.open_cells().next().is_none());
        kinds.filter(|&kind| Some(kind) != implied).collect()
    }

    /// The binary logarithm of the number of boards that the goal can tell apart.
    pub fn log_boards(&self) -> f64 {
        let kinds = self.kinds.iter().map(|kind| log_factorial(kind.tiles.len()));
        log_factorial(self.size.cells()) - kinds.sum::<f64>()
    }

    /// The binary logarithm of the number of arrangements that meet the goal, reachable or not.
    pub fn log_arrangements(&self) -> f64 {
        let ways = |Kind { tiles, homes }: &Kind| {
            log_factorial(tiles.len()) - log_factorial(tiles.len() - homes.len())
        };
        self.kinds.iter().map(ways).sum::<f64>() + log_factorial(self.open_cells().count())
    }

    /// Every arrangement of the tiles of `board` that meets the goal, so there must be few. Their
    /// order depends on the board's labels alone, and checkpoints rely on it.
    pub fn arrangements(&self, board: &Board) -> Vec<Board> {
        let mut partial = vec![vec![0; self.size.cells()]];
        let mut filled: Vec<usize> = Vec::new();
        for Kind { homes, .. } in &self.kinds {
            homes.iter().for_each(|&cell| self.fill(board, &mut partial, &mut filled, cell));
        }
        self.open_cells().for_each(|cell| self.fill(board, &mut partial, &mut filled, cell));
        partial.into_iter().map(|tiles| board.with_tiles(tiles)).collect()
    }

    /// Extends each of the `partial` arrangements by every tile that may still end in `cell`.
    fn fill(
        &self,
        board: &Board,
        partial: &mut Vec<Vec<u16>>,
        filled: &mut Vec<usize>,
        cell: usize,
    ) {
        let fitting = board.tiles().iter().filter(|&&tile| self.accepts(cell, tile.into()));
        let fitting: Vec<u16> = fitting.copied().collect();
        for mut tiles in std::mem::take(partial) {
            for &tile in &fitting {
                if filled.iter().all(|&earlier| tiles[earlier] != tile) {
                    tiles[cell] = tile;
                    partial.push(tiles.clone());
                }
            }
        }
        filled.push(cell);
    }

    /// The arrangement that meets the goal, if no other does.
    pub(super) fn only_arrangement(&self, board: &Board) -> Option<Board> {
        let is_settled = self.kinds.iter().all(|kind| kind.tiles.len() == 1);
        let open: Vec<usize> = self.open_cells().collect();
        (is_settled && open.len() <= 1).then(|| self.completed(board, &open))
    }

    /// The arrangement of unlike tiles in which those without a home take the `open` cells in turn.
    fn completed(&self, board: &Board, open: &[usize]) -> Board {
        let (mut tiles, mut open) = (vec![0; self.size.cells()], open.iter());
        for kind in &self.kinds {
            let cell = kind.homes.first().or_else(|| open.next());
            tiles[*cell.expect("each tile has a cell")] = kind.tiles[0];
        }
        board.with_tiles(tiles)
    }

    /// Whether some moves take `board` to the goal, given a test for one arrangement.
    pub(super) fn is_reachable(&self, board: &Board, reaches: impl Fn(&Board) -> bool) -> bool {
        if self.size.is_track() {
            return self.along_track(board).is_some();
        }
        // Half of all arrangements can be reached, and swapping two tiles leads to the other half.
        if self.kinds.iter().any(|kind| kind.tiles.len() > 1) {
            return true;
        }
        // What is left is one free tile and a free blank.
        let open: Vec<usize> = self.open_cells().collect();
        [[open[0], open[1]], [open[1], open[0]]]
            .iter()
            .any(|to| reaches(&self.completed(board, to)))
    }

    /// The fewest moves to the goal in a frame that [is a track](Size::is_track), if any reach it.
    pub fn along_track(&self, start: &Board) -> Option<Vec<Move>> {
        // A 2x2 comes back to its start after 12 moves.
        let longest = self.size.cells().max(12);
        let follow = |first: Move| {
            let (mut board, mut moves) = (start.clone(), Vec::new());
            while self.unmet(board.tiles()) > 0 {
                let onward = match moves.last() {
                    None => vec![first],
                    Some(&last) => {
                        Move::ALL.into_iter().filter(|step| step.opposite() != last).collect()
                    }
                };
                let step = onward.into_iter().find(|&step| board.slide(step).is_some());
                moves.push(step.filter(|_| moves.len() < longest)?);
            }
            Some(moves)
        };
        Move::ALL.into_iter().filter_map(follow).min_by_key(Vec::len)
    }

    /// What must end in each cell, as a user writes it.
    pub(super) fn labels(&self) -> impl Iterator<Item = &str> {
        self.wanted.iter().map(|kind| kind.map_or(ANYTHING, |kind| &self.labels[usize::from(kind)]))
    }
}

fn log_factorial(count: usize) -> f64 {
    (2..=count).map(|factor| (factor as f64).log2()).sum()
}

/// Fails unless `board` holds every tile that `goal`, whose own board is `whole`, names.
fn hold_against(goal: &Goal, whole: &Board, board: &Board) -> Result<(), Error> {
    let given = || whole.labels().enumerate().filter(|(cell, _)| goal.gives(*cell));
    let mut counts: HashMap<Cow<str>, [usize; 2]> = HashMap::new();
    board.labels().for_each(|label| counts.entry(label).or_default()[0] += 1);
    given().for_each(|(_, label)| counts.entry(label).or_default()[1] += 1);
    let Some((_, short)) = given().find(|(_, label)| counts[label][0] < counts[label][1]) else {
        return Ok(());
    };
    let compare = |label: &Cow<str>| {
        let [held, named] = counts[label].map(|count| match count {
            0 => "not at all".into(),
            1 => "once".into(),
            2 => "twice".into(),
            count => format!("{count} times"),
        });
        format!("{label:?} is in the goal {named} and on the board {held}")
    };
    let is_whole = given().count() == board.size().cells();
    let spare = board.labels().find(|label| is_whole && counts[label][0] > counts[label][1]);
    let spare = spare.map(|label| format!(", and {}", compare(&label))).unwrap_or_default();
    Err(Error::Board(format!("the board must hold the goal's tiles: {}{spare}", compare(&short))))
}
