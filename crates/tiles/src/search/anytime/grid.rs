//! The board as the anytime search works on it: tiles named by their homes, cells that can be
//! locked, and the moves so far.

use std::collections::{HashMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use super::loose::StandIns;
use crate::{Board, Move};

/// A cell's row times [`ROW`] plus its column. Both count from 1, inside a locked border.
pub(super) type Cell = usize;

/// A power of two, so that coordinates cost no division.
const ROW: usize = 256;

/// The axes, as indices into coordinates.
pub(super) const AXES: [usize; 2] = [0, 1];

pub(super) fn cell_at([column, row]: [usize; 2]) -> Cell {
    row * ROW + column
}

pub(super) fn coordinates(cell: Cell) -> [usize; 2] {
    [cell % ROW, cell / ROW]
}

pub(super) fn distance(from: Cell, to: Cell) -> usize {
    (from % ROW).abs_diff(to % ROW) + (from / ROW).abs_diff(to / ROW)
}

/// Where a blank in `cell` goes by `step`.
pub(super) fn after(cell: Cell, step: Move) -> Cell {
    cell.wrapping_add_signed([ROW as isize, -(ROW as isize), 1, -1][step as usize])
}

/// The move that takes a blank from `from` towards `to` along `axis`, and how often it is needed.
pub(super) fn leg(from: Cell, to: Cell, axis: usize) -> (Move, usize) {
    let (from, to) = (coordinates(from)[axis], coordinates(to)[axis]);
    let steps = [[Move::Right, Move::Left], [Move::Down, Move::Up]];
    (steps[axis][usize::from(from < to)], from.abs_diff(to))
}

/// A rectangle of cells: its columns, then its rows.
#[derive(Clone, Debug)]
pub(super) struct Area(pub [Range<usize>; 2]);

impl Area {
    /// The smallest area that holds both cells.
    pub fn spanning(first: Cell, second: Cell) -> Self {
        let (first, second) = (coordinates(first), coordinates(second));
        Self(AXES.map(|axis| first[axis].min(second[axis])..first[axis].max(second[axis]) + 1))
    }

    pub fn side(&self, axis: usize) -> usize {
        self.0[axis].len()
    }

    pub fn count(&self) -> usize {
        self.side(0) * self.side(1)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        AXES.iter().all(|&axis| self.0[axis].contains(&coordinates(cell)[axis]))
    }

    /// Where `cell` comes in [`Area::cells`].
    pub fn index(&self, cell: Cell) -> Option<usize> {
        let [column, row] = coordinates(cell);
        self.contains(cell)
            .then(|| (row - self.0[1].start) * self.side(0) + column - self.0[0].start)
    }

    /// The cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let [columns, rows] = self.0.clone();
        rows.flat_map(move |row| columns.clone().map(move |column| cell_at([column, row])))
    }
}

/// A board on its way to the goal. A tile's name is its home: the cell where the goal has it.
#[derive(Clone)]
pub(super) struct Grid {
    tiles: Vec<u16>,
    cells: Vec<u16>,
    /// The cells that the blank must keep out of.
    pub locked: Vec<bool>,
    pub blank: Cell,
    pub blank_home: Cell,
    /// What is left to solve. It holds the blank and its home, and all outside it is locked.
    pub open: Area,
    pub moves: Vec<Move>,
    /// Set if alike tiles may take each other's homes along the way.
    pub stand_ins: Option<Arc<StandIns>>,
}

impl Grid {
    pub fn new(start: &Board, goal: &Board) -> Self {
        let (width, height) = (start.size().width(), start.size().height());
        let open = Area([1..width + 1, 1..height + 1]);
        let inside: Vec<Cell> = open.cells().collect();
        let length = (height + 2) * ROW;
        let (mut tiles, mut cells) = (vec![0; length], vec![0; length]);
        let mut locked = vec![true; length];
        for (&cell, home) in inside.iter().zip(start.homes(goal)) {
            tiles[cell] = inside[home] as u16;
            cells[inside[home]] = cell as u16;
            locked[cell] = false;
        }
        let (blank, blank_home) = (inside[start.blank()], inside[goal.blank()]);
        Self { tiles, cells, locked, blank, blank_home, open, moves: Vec::new(), stand_ins: None }
    }

    /// The tile in `cell`, which must not be the blank's.
    pub fn tile_in(&self, cell: Cell) -> Cell {
        self.tiles[cell].into()
    }

    pub fn cell_of(&self, tile: Cell) -> Cell {
        self.cells[tile].into()
    }

    pub fn exchange_homes(&mut self, [one, other]: [Cell; 2]) {
        self.tiles.swap(self.cells[one].into(), self.cells[other].into());
        self.cells.swap(one, other);
    }

    /// Settles which tile goes to `home`, which is the next to be filled.
    pub fn choose_for(&mut self, home: Cell) {
        if let Some(stand_ins) = self.stand_ins.clone() {
            stand_ins.choose(self, home);
        }
    }

    /// Each tile of `area`, after the cell that holds it.
    pub fn tiles_in(&self, area: &Area) -> impl Iterator<Item = (Cell, Cell)> {
        area.cells().filter(|&cell| cell != self.blank).map(|cell| (cell, self.tile_in(cell)))
    }

    pub fn manhattan(&self) -> usize {
        self.tiles_in(&self.open).map(|(cell, tile)| distance(cell, tile)).sum()
    }

    /// Shrinks the open area round the tiles that are not home, with a margin to move in.
    pub fn close_in(&mut self) {
        let mut astray = Area::spanning(self.blank, self.blank_home);
        for (cell, _) in self.tiles_in(&self.open).filter(|(cell, tile)| cell != tile) {
            for (range, at) in astray.0.iter_mut().zip(coordinates(cell)) {
                *range = range.start.min(at)..range.end.max(at + 1);
            }
        }
        let open = Area(AXES.map(|axis| {
            let (astray, open) = (&astray.0[axis], &self.open.0[axis]);
            (astray.start - 1).max(open.start)..(astray.end + 1).min(open.end)
        }));
        for cell in self.open.cells() {
            self.locked[cell] = !open.contains(cell);
        }
        self.open = open;
    }

    pub fn slide(&mut self, step: Move) {
        let source = after(self.blank, step);
        debug_assert!(!self.locked[source]);
        let tile = self.tiles[source];
        self.tiles[self.blank] = tile;
        self.cells[usize::from(tile)] = self.blank as u16;
        self.blank = source;
        if self.moves.pop_if(|last| *last == step.opposite()).is_none() {
            self.moves.push(step);
        }
    }

    pub fn play(&mut self, moves: &[Move]) {
        moves.iter().for_each(|&step| self.slide(step));
    }

    /// Takes the blank to `target`, round the locked cells. There must be a way.
    pub fn walk_to(&mut self, target: Cell) {
        if self.walk_directly(None, target)
            || Move::ALL.into_iter().any(|aside| self.walk_directly(Some(aside), target))
        {
            return;
        }
        self.walk_into(&Area::spanning(target, target));
    }

    /// Takes the blank to the nearest free cell of `area`. There must be a way.
    pub fn walk_into(&mut self, area: &Area) {
        // A search floods everything nearer than its target, so go straight while that is possible.
        let nearest = AXES.map(|axis| {
            coordinates(self.blank)[axis].clamp(area.0[axis].start, area.0[axis].end - 1)
        });
        if self.walk_directly(None, cell_at(nearest)) {
            return;
        }
        let free = |&cell: &Cell, step| Some(after(cell, step)).filter(|&next| !self.locked[next]);
        let moves = shortest_path(self.blank, free, |&cell| area.contains(cell));
        self.play(&moves);
    }

    /// Walks to `target` by a step `aside` and two straight legs, unless a locked cell is in the
    /// way.
    fn walk_directly(&mut self, aside: Option<Move>, target: Cell) -> bool {
        let start = aside.map_or(self.blank, |step| after(self.blank, step));
        if self.locked[start] {
            return false;
        }
        let (across, down) = (leg(start, target, 0), leg(start, target, 1));
        let is_free = |legs: &[(Move, usize); 2]| {
            let mut cell = start;
            legs.iter().all(|&(step, count)| {
                (0..count).all(|_| {
                    cell = after(cell, step);
                    !self.locked[cell]
                })
            })
        };
        let Some(legs) = [[across, down], [down, across]].into_iter().find(is_free) else {
            return false;
        };
        self.play(aside.as_slice());
        for (step, count) in legs {
            (0..count).for_each(|_| self.slide(step));
        }
        true
    }
}

/// Breadth-first search, for a goal that is known to be reachable.
pub(super) fn shortest_path<State: Copy + Eq + std::hash::Hash>(
    start: State,
    successor: impl Fn(&State, Move) -> Option<State>,
    is_goal: impl Fn(&State) -> bool,
) -> Vec<Move> {
    let mut origins = HashMap::from([(start, None)]);
    let mut queue = VecDeque::new();
    let mut state = start;
    while !is_goal(&state) {
        for step in Move::ALL {
            if let Some(next) = successor(&state, step) {
                origins.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    Some((state, step))
                });
            }
        }
        state = queue.pop_front().expect("the goal is reachable");
    }
    let trail = std::iter::successors(origins[&state], |(earlier, _)| origins[earlier]);
    let mut moves: Vec<Move> = trail.map(|(_, step)| step).collect();
    moves.reverse();
    moves
}
