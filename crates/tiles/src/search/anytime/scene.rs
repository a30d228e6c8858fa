//! One board of a beam, unpacked so that its moves can be scored without playing them.

use std::hint::select_unpredictable;

use super::children::set_bits;
use super::rating::terms::{BLANK, IN_SIGHT, WALL, bearing};
use super::rating::{CODE_ROW, DRIFT_ROOM, OUTLOOK_BIAS, PAIR_BIAS};
use super::window::{ESTIMATE_SHIFT, NO_TILE, NOWHERE, PLACE_ROW, TILES, Window, beside, moved};
use crate::lanes::{Lanes, MAX_WIDTH};

/// Room for as much wall as is in sight, before and after the codes of a window.
const MARGIN: usize = 4 * CODE_ROW;
const SLOTS: usize = PLACE_ROW * CODE_ROW + 2 * MARGIN;

#[inline(always)]
fn code(place: u8) -> usize {
    usize::from(place) + usize::from(place & 0xf0)
}

/// Where the plane of `axis` has `place`.
#[inline(always)]
fn slot(place: u8, axis: usize) -> usize {
    MARGIN + code(place.rotate_left(4 * axis as u32))
}

/// Remainders in this file change nothing, but spare bounds checks.
pub(super) struct Scene<'a> {
    window: &'a Window<'a>,
    pub blank: u8,
    /// By tile.
    places: [u8; TILES],
    codes: [u32; TILES],
    drifts: [u8; TILES],
    /// By place. Here and below, the blank's entry is stale.
    tiles: [u8; 256],
    /// By axis, the board turned so that the axis runs along its rows.
    planes: [Plane; 2],
}

/// By [`slot`]. Every board fills the same cells, so the walls stay.
#[derive(Clone, Copy)]
struct Plane {
    drifts: [u8; SLOTS],
    bearings: [u8; SLOTS],
}

/// A tile's move from `source` to the blank's cell.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub tile: usize,
    pub source: u8,
    step: usize,
}

/// The outlook of all four moves from a board.
#[derive(Clone, Copy)]
pub(super) struct Outlook(u64);

impl Outlook {
    #[inline(always)]
    pub fn of(self, step: usize) -> i16 {
        (self.0 >> (16 * (step % 4))) as i16 - OUTLOOK_BIAS * IN_SIGHT.len() as i16
    }
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn new(window: &'a Window<'a>) -> Self {
        Self {
            window,
            blank: 0,
            places: [NOWHERE; TILES],
            codes: [0; TILES],
            drifts: [WALL as u8; TILES],
            tiles: [NO_TILE; 256],
            planes: [Plane { drifts: [WALL as u8; SLOTS], bearings: [bearing(WALL) as u8; SLOTS] };
                2],
        }
    }

    /// Takes up `board`, and copies it to `copy`. Boards that follow each other in a level are
    /// close kin, so only a few tiles need moving.
    #[inline(always)]
    pub fn load<L: Lanes>(&mut self, board: &[u8], copy: &mut [u8]) {
        let (halves, copies) = (board.as_chunks().0.chunks(4), copy.as_chunks_mut::<16>().0);
        for (half, chunks) in halves.enumerate() {
            let moved = moved::<L>(chunks, &self.places.as_chunks().0[4 * half..]);
            // The blank's byte passes for a tile, which is harmless: it marks only its own cell.
            for tile in set_bits(moved).map(|bit| 64 * half + bit) {
                self.put(tile, board[tile]);
            }
        }
        copies.copy_from_slice(board.as_chunks().0);
        self.blank = board[board.len() - 1];
    }

    #[inline(always)]
    fn put(&mut self, tile: usize, place: u8) {
        let (tile, drift) = (tile % TILES, self.drift(tile, place));
        (self.places[tile], self.codes[tile]) = (place, code(place) as u32);
        (self.drifts[tile], self.tiles[usize::from(place)]) = (drift as u8, tile as u8);
        for (axis, plane) in self.planes.iter_mut().enumerate() {
            plane.drifts[slot(place, axis)] = drift as u8;
            plane.bearings[slot(place, axis)] = bearing(drift) as u8;
        }
    }

    /// Plays `step` here and on `board`, which must be a copy of this one.
    #[inline(always)]
    pub fn play_on(&mut self, board: &mut [u8], step: usize) {
        let slide = self.slide(step);
        (board[slide.tile], board[board.len() - 1]) = (self.blank, slide.source);
        self.play(slide);
    }

    #[inline(always)]
    pub fn play(&mut self, slide: Slide) {
        self.put(slide.tile, self.blank);
        self.blank = slide.source;
    }

    /// A bit for each move that can be played.
    #[inline(always)]
    pub fn legal(&self) -> u8 {
        self.window.legal[usize::from(self.blank)]
    }

    #[inline(always)]
    pub fn slide(&self, step: usize) -> Slide {
        let source = beside(self.blank, step);
        Slide { tile: usize::from(self.tiles[usize::from(source)]) % TILES, source, step }
    }

    #[inline(always)]
    fn drift(&self, tile: usize, place: u8) -> usize {
        usize::from(self.window.drifts[tile % TILES][usize::from(place)]) % DRIFT_ROOM
    }

    #[inline(always)]
    pub fn outlook(&self) -> Outlook {
        // Loops this short are unrolled, and their offsets become constants.
        Outlook(self.glance::<0>() + self.glance::<8>() + self.glance::<16>())
    }

    /// The outlook of eight of the cells in sight.
    #[inline(always)]
    fn glance<const FIRST: usize>(&self) -> u64 {
        let (mut sum, blank) = (0, slot(self.blank, 0));
        #[expect(clippy::needless_range_loop, reason = "a plain range is sure to be unrolled")]
        for cell in FIRST..FIRST + 8 {
            let [x, y] = IN_SIGHT[cell];
            let away = y as isize * CODE_ROW as isize + x as isize;
            let drift = self.planes[0].drifts[blank.wrapping_add_signed(away)];
            sum += self.window.rating.outlook[cell][usize::from(drift) % DRIFT_ROOM];
        }
        sum
    }

    /// How the score changes by `slide`, the outlook apart.
    ///
    /// A move and its undoing cross the same edge, from its `low` cell to its `high` one or back.
    /// Each term is worked out for the first of those, so that no branch depends on the direction.
    #[inline(always)]
    pub fn change<L: Lanes>(&self, slide: Slide) -> i32 {
        let (tile, axis) = (slide.tile % TILES, usize::from(slide.step < 2));
        let rises = slide.step % 2 == 1;
        let (low, high) = (self.blank.min(slide.source), self.blank.max(slide.source));
        let drifts = [self.drift(tile, low), self.drift(tile, high)];
        let joint = self.pairs::<L>(tile, low, axis)
            + self.partners(tile, drifts)
            + self.surroundings(drifts, low, axis);
        let costs = &self.window.costs[tile];
        let cost = |place: u8| costs[usize::from(self.window.cells[usize::from(place)]) % TILES];
        let joint = select_unpredictable(rises, joint, -joint) << ESTIMATE_SHIFT;
        joint + cost(self.blank) - cost(slide.source) + self.settled::<L>(slide)
    }

    #[inline(always)]
    fn pairs<L: Lanes>(&self, tile: usize, low: u8, axis: usize) -> i32 {
        let Window { lanes, ref pair_rows, rating, .. } = *self.window;
        let (rows, low) = (&pair_rows[tile * lanes..][..lanes], L::splat(code(low) as u32));
        let mut sums = L::default();
        for (rows, codes) in rows.chunks_exact(L::WIDTH).zip(self.codes.chunks_exact(L::WIDTH)) {
            sums = sums + (L::load(rows, 0) + L::load(codes, 0) - low).gather(&rating.pairs);
        }
        let mut parts = [0; MAX_WIDTH];
        sums.store(&mut parts, 0);
        let sum = parts.iter().sum::<u32>() >> (16 * axis);
        i32::from(sum as u16) - (PAIR_BIAS * lanes as u32) as i32
    }

    #[inline(always)]
    fn partners(&self, tile: usize, [low, high]: [usize; 2]) -> i32 {
        let drift = |step: usize| {
            let other = self.window.partners[tile][step];
            usize::from(self.drifts[usize::from(other) % TILES]) % DRIFT_ROOM
        };
        let (below, above, right, left) = (drift(0), drift(1), drift(2), drift(3));
        let [across, down] = &*self.window.rating.partners;
        let sum = |own: usize| {
            total([across[own][right], across[left][own], down[own][below], down[above][own]])
        };
        sum(high) - sum(low)
    }

    /// The neighbours and blocks. In the plane of `axis` they are made of these cells:
    ///
    /// ```text
    /// near     .     .     .
    /// middle   low   high  .
    /// far      .     .     .
    /// ```
    #[inline(always)]
    fn surroundings(&self, [low, high]: [usize; 2], low_place: u8, axis: usize) -> i32 {
        let (rating, plane, middle) =
            (self.window.rating, &self.planes[axis], slot(low_place, axis) - 1);
        let (near, far) = (middle - CODE_ROW, middle + CODE_ROW);

        let drift = |slot: usize| usize::from(plane.drifts[slot]) % DRIFT_ROOM;
        let (along, across) = (&rating.neighbours[axis], &rating.neighbours[1 - axis]);
        let after = [
            along[high][drift(middle + 3)],
            across[drift(near + 2)][high],
            across[high][drift(far + 2)],
        ];
        let before =
            [along[drift(middle)][low], across[drift(near + 1)][low], across[low][drift(far + 1)]];

        let row = |first: usize| {
            u32::from_le_bytes(bytemuck::pod_read_unaligned(&plane.bearings[first..first + 4]))
        };
        let (near, ends, far) = (row(near), row(middle) & 0xff00_00ff, row(far));
        let weights = &rating.blocks[axis];
        let strip = |upper: u32, lower: u32| {
            let block = |shift: u32| weights[usize::from(((upper << 4 | lower) >> shift) as u16)];
            total([block(0), block(8), block(16)])
        };
        let blocks = |low: usize, high: usize| {
            let middle = ends | (low << 8 | high << 16) as u32;
            strip(near, middle) + strip(middle, far)
        };
        total(after) - total(before) + blocks(BLANK, bearing(high)) - blocks(bearing(low), BLANK)
    }

    #[inline(always)]
    fn settled<L: Lanes>(&self, Slide { tile, source, .. }: Slide) -> i32 {
        let (settling, tile) = (&self.window.settling, tile % TILES);
        let is_home = |tile: u8| {
            self.places[usize::from(tile) % TILES] == settling.homes[usize::from(tile) % TILES]
                || tile == NO_TILE
        };
        let (home, [first, second]) = (settling.homes[tile], settling.outward[tile]);
        let sign = i32::from(home == self.blank) - i32::from(home == source);
        if (sign != 0) & is_home(first) & is_home(second) {
            sign * settling.owed_to::<L>(tile, &self.places)
        } else {
            0
        }
    }
}

#[inline(always)]
fn total<const N: usize>(weights: [i8; N]) -> i32 {
    weights.into_iter().map(i32::from).sum()
}
