//! The part of a board that one beam works on, and the tables that score its moves.

use super::aims::Aim;
use super::grid::{AXES, Area, Cell, Grid, after, cell_at, coordinates, leg};
use crate::Move;

/// A score's low byte counts the required tiles that are not home. The estimate is above it.
const ESTIMATE_SHIFT: u32 = 8;
/// The estimate counts in this fraction of an aim's unit.
const PARTS: f32 = 8.0;
/// The most cells of a window, and its longest side.
pub(super) const MAX_CELLS: usize = 127;
pub(super) const MAX_SIDE: usize = 15;
/// Neither a coordinate in a window nor next to one.
const NO_LINE: u8 = 128;
/// Where another tile's home is in a tile's home line. Each is counted in its own half of a byte.
const LATER: u8 = 1;
const EARLIER: u8 = 16;
/// What makes a conflict, for the cells before a tile and then for those from it on.
static WRONG_ORDER: [u8; 2 * MAX_SIDE] = {
    let mut orders = [EARLIER; 2 * MAX_SIDE];
    *orders.first_chunk_mut().unwrap() = [LATER; MAX_SIDE];
    orders
};
/// No cell or tile has this number.
const NONE: u8 = u8::MAX;

pub(super) fn is_done(score: i32) -> bool {
    score as u8 == 0
}

pub(super) fn to_score(cost: f32) -> i32 {
    // Adding this leaves the nearest integer in the low bits. Unlike a cast, it vectorises.
    const ROUNDER: f32 = (3 << 22) as f32;
    let parts = (cost * PARTS + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits());
    (parts << ESTIMATE_SHIFT).cast_signed()
}

/// The tiles of a window by cell, with the blank's cell in the last byte. Cells are numbered in
/// reading order, and a tile has the number of the cell where it starts.
pub(super) type Tiles<const N: usize> = [u8; N];

/// One move from one cell of the blank.
#[derive(Clone, Copy, Default)]
pub(super) struct Slide {
    pub blank: u8,
    /// The blank's own cell if a wall or a lock is in the way.
    pub source: u8,
    axis: u8,
    /// The greater of the two cells' coordinates on `axis`.
    border: u8,
}

/// A cell is settled when its tile is home, and so are all those further from the aim's sink: the
/// blank need never come there again.
#[derive(Clone)]
struct Settling<const N: usize> {
    /// All ones for each of those further cells.
    further: [u8; N],
    /// By axis, the next cell towards the sink.
    inward: [u8; 2],
    reward: i32,
}

/// The tables for a window of fewer than `N` cells.
pub(super) struct Window<const N: usize> {
    pub start: Tiles<N>,
    /// The score of `start`.
    pub score: i32,
    /// By the blank's cell and the move.
    slides: [[Slide; 4]; N],
    /// By tile and cell.
    costs: Box<[[i32; N]; N]>,
    conflict: i32,
    /// By cell. Empty if the aim has no sink.
    settling: Vec<Settling<N>>,
    /// By cell, the tile that belongs there.
    goal: [u8; N],
    sides: [usize; 2],
    /// By axis and cell.
    coordinates: [[u8; N]; 2],
    /// By axis and tile, its home's coordinate. `NO_LINE` if that is outside the window.
    home_lines: [[u8; N]; 2],
    /// By tile, axis and other tile: `LATER` or `EARLIER` if their homes share that coordinate.
    orders: Vec<[[u8; N]; 2]>,
}

impl<const N: usize> Window<N> {
    pub fn new<A: Aim>(grid: &Grid, area: &Area, aim: &A) -> Self {
        let mut window = Self {
            start: std::array::from_fn(|cell| cell as u8),
            score: aim.sink().is_none().into(),
            slides: [[Slide::default(); 4]; N],
            costs: vec![[0; N]; N].try_into().expect("there are N rows"),
            conflict: to_score(A::CONFLICT),
            settling: aim.sink().map_or_else(Vec::new, |sink| {
                area.cells().map(|cell| Settling::new(area, cell, sink, aim)).collect()
            }),
            goal: [NONE; N],
            sides: AXES.map(|axis| area.side(axis)),
            coordinates: [[0; N]; 2],
            home_lines: [[NO_LINE; N]; 2],
            orders: vec![[[0; N]; 2]; area.count()],
        };
        window.start[N - 1] = number(area, grid.blank);
        window.fill_slides(grid, area);
        window.fill_costs(grid, area, aim);
        window.fill_orders(grid, area);
        window
    }

    fn fill_slides(&mut self, grid: &Grid, area: &Area) {
        for (index, cell) in area.cells().enumerate() {
            let local = AXES.map(|axis| (coordinates(cell)[axis] - area.0[axis].start) as u8);
            [self.coordinates[0][index], self.coordinates[1][index]] = local;
            self.slides[index] = Move::ALL.map(|step| {
                let (next, axis) = (after(cell, step), usize::from(step < Move::Left));
                let source = if area.contains(next) && !grid.locked[next] { next } else { cell };
                let border = local[axis] + u8::from(source > cell);
                Slide { blank: index as u8, source: number(area, source), axis: axis as u8, border }
            });
        }
    }

    fn fill_costs(&mut self, grid: &Grid, area: &Area, aim: &impl Aim) {
        // Flat arrays let the loop over them use vector instructions.
        let (mut columns, mut rows, mut blank_costs) = ([0.0; N], [0.0; N], [0.0; N]);
        for (index, cell) in area.cells().enumerate() {
            let place = coordinates(cell).map(|at| at as f32);
            ([columns[index], rows[index]], blank_costs[index]) = (place, aim.blank_cost(place));
        }
        let cells = area.count().next_multiple_of(8).min(N);
        for (cell, tile) in grid.tiles_in(area) {
            let (index, cost) = (usize::from(number(area, cell)), aim.tile_cost(tile));
            let required = i32::from(aim.requires(tile));
            // A tile takes the cell that the blank leaves, so it can carry the blank's cost too.
            for (at, entry) in self.costs[index][..cells].iter_mut().enumerate() {
                *entry = to_score(cost([columns[at], rows[at]]) - blank_costs[at]) + required;
            }
            if let Some(home) = area.index(tile) {
                self.costs[index][home] -= required;
                self.goal[home] = index as u8;
            }
            self.score += required * i32::from(cell != tile);
        }
    }

    fn fill_orders(&mut self, grid: &Grid, area: &Area) {
        for axis in AXES {
            let mut lines: Vec<Vec<(usize, Cell)>> = vec![Vec::new(); area.side(axis)];
            for (cell, tile) in grid.tiles_in(area) {
                let line = coordinates(tile)[axis].wrapping_sub(area.0[axis].start);
                let Some(others) = lines.get_mut(line) else { continue };
                let index = usize::from(number(area, cell));
                self.home_lines[axis][index] = line as u8;
                for &(other_index, other) in others.iter() {
                    let orders = if other > tile { [LATER, EARLIER] } else { [EARLIER, LATER] };
                    self.orders[index][axis][other_index] = orders[0];
                    self.orders[other_index][axis][index] = orders[1];
                }
                others.push((index, tile));
            }
        }
    }

    /// What the move `Move::ALL[step]` does to `tiles`.
    #[inline(always)]
    pub fn slide(&self, tiles: &Tiles<N>, step: usize) -> Slide {
        self.slides[index::<N>(tiles[N - 1])][step % 4]
    }

    /// How the score changes by `slide`. The methods below give its parts.
    #[inline(always)]
    pub fn change(&self, tiles: &Tiles<N>, slide: Slide) -> i32 {
        let (mut change, touches_home_line) = self.tile_change(tiles, slide);
        if touches_home_line {
            change += self.conflict_change(tiles, slide);
            if self.touches_home(tiles, slide) {
                change += self.settled_change(tiles, slide);
            }
        }
        change
    }

    /// The change in the tile's own cost, and whether it enters or leaves its home row or column.
    #[inline(always)]
    pub fn tile_change(&self, tiles: &Tiles<N>, slide: Slide) -> (i32, bool) {
        let tile = slide.tile(tiles);
        let costs = &self.costs[tile];
        let change = costs[index::<N>(slide.blank)] - costs[index::<N>(slide.source)];
        (change, slide.border.wrapping_sub(self.home_lines[slide.axis()][tile]) <= 1)
    }

    /// For a slide that touches its tile's home line: the cell in that line, and 1 if the tile
    /// enters it or -1 if it leaves.
    #[inline(always)]
    fn in_home_line(&self, tiles: &Tiles<N>, slide: Slide) -> (usize, i32) {
        let line = self.coordinates[slide.axis()][index::<N>(slide.blank)];
        let enters = self.home_lines[slide.axis()][slide.tile(tiles)] == line;
        let cell = std::hint::select_unpredictable(enters, slide.blank, slide.source);
        (index::<N>(cell), 2 * i32::from(enters) - 1)
    }

    /// For a slide that touches its tile's home line: the cost of the tiles it must pass there.
    #[inline(always)]
    pub fn conflict_change(&self, tiles: &Tiles<N>, slide: Slide) -> i32 {
        let (axis, (cell, sign)) = (slide.axis(), self.in_home_line(tiles, slide));
        let stride = [self.sides[0], 1][axis];
        let position = usize::from(self.coordinates[1 - axis][cell]);
        let first = cell - position * stride;
        let order = &self.orders[slide.tile(tiles)][axis];
        let wrong = &WRONG_ORDER[MAX_SIDE - position..][..self.sides[1 - axis]];
        let conflicts = wrong
            .iter()
            .enumerate()
            .map(|(along, wrong)| order[index::<N>(tiles[(first + along * stride) % N])] & wrong);
        let both: u8 = conflicts.sum();
        sign * self.conflict * i32::from(both % EARLIER + both / EARLIER)
    }

    /// Whether the tile enters or leaves its home.
    #[inline(always)]
    pub fn touches_home(&self, tiles: &Tiles<N>, slide: Slide) -> bool {
        let tile = tiles[index::<N>(slide.source)];
        (self.goal[index::<N>(slide.blank)] == tile) | (self.goal[index::<N>(slide.source)] == tile)
    }

    /// For a slide that touches its tile's home: the reward of the cells that are settled only
    /// while the tile is there.
    #[inline(always)]
    pub fn settled_change(&self, tiles: &Tiles<N>, slide: Slide) -> i32 {
        let (home, sign) = self.in_home_line(tiles, slide);
        let is_clear = |astray: &[u8; N], settling: &Settling<N>| {
            astray.iter().zip(&settling.further).fold(0, |any, (astray, mask)| any | astray & mask)
                == 0
        };
        let mut astray: [u8; N] = std::array::from_fn(|cell| tiles[cell] ^ self.goal[cell]);
        if !self.settling.get(home).is_some_and(|settling| is_clear(&astray, settling)) {
            return 0;
        }
        astray[home] = 0;
        let settled = |cell: u8| {
            let settling = self.settling.get(usize::from(cell))?;
            (astray[index::<N>(cell)] == 0 && is_clear(&astray, settling)).then_some(settling)
        };
        let run = |first, axis: usize| {
            std::iter::successors(Some(first), move |last: &&Settling<N>| {
                settled(last.inward[axis])
            })
        };
        let cells = run(&self.settling[home], 1).flat_map(|first| run(first, 0));
        -sign * cells.map(|settling| settling.reward).sum::<i32>()
    }
}

impl Slide {
    pub fn is_legal(self) -> bool {
        self.source != self.blank
    }

    #[inline(always)]
    pub fn tile<const N: usize>(self, tiles: &Tiles<N>) -> usize {
        index::<N>(tiles[index::<N>(self.source)])
    }

    #[inline(always)]
    pub fn play<const N: usize>(self, tiles: &mut Tiles<N>) {
        tiles.swap(index::<N>(self.blank), index::<N>(self.source));
        tiles[N - 1] = self.source;
    }

    fn axis(self) -> usize {
        usize::from(self.axis % 2)
    }
}

impl<const N: usize> Settling<N> {
    fn new(area: &Area, cell: Cell, sink: Cell, aim: &impl Aim) -> Self {
        let (at, sink_at) = (coordinates(cell), coordinates(sink));
        let outer = Area(AXES.map(|axis| {
            let range = &area.0[axis];
            let start = if at[axis] > sink_at[axis] { at[axis] } else { range.start };
            start..if at[axis] < sink_at[axis] { at[axis] + 1 } else { range.end }
        }));
        let mut further = [0; N];
        for row in outer.0[1].clone() {
            if let Some(first) = area.index(cell_at([outer.0[0].start, row])) {
                further[first..first + outer.side(0)].fill(u8::MAX);
            }
        }
        if let Some(own) = area.index(cell) {
            further[own] = 0;
        }
        let inward = AXES.map(|axis| match leg(cell, sink, axis) {
            (_, 0) => NONE,
            (step, _) => number(area, after(cell, step)),
        });
        Self { further, inward, reward: to_score(aim.reward(cell)) }
    }
}

fn number(area: &Area, cell: Cell) -> u8 {
    area.index(cell).map_or(NONE, |index| index as u8)
}

/// The remainder changes nothing, but spares a bounds check.
#[inline(always)]
fn index<const N: usize>(number: u8) -> usize {
    usize::from(number) % N
}
