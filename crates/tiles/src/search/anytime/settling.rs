//! A cell is settled when its tile is home, and so are all those further from the aim's sink: the
//! blank need never come there again.

use super::aims::Aim;
use super::grid::{AXES, Area, Cell, coordinates};
use super::window::{NO_TILE, NOWHERE, PLACE_ROW, TILES, moved, to_score};
use crate::lanes::Lanes;

/// A bit for each tile. That of [`NO_TILE`] stands for those outside the window.
type Tiles = u128;

pub(super) struct Settling {
    /// By tile, its home's place. [`NOWHERE`] if that is outside the window, or there is no sink.
    pub homes: [u8; TILES],
    /// By tile and axis, one that must be home before it is settled, or else [`NO_TILE`].
    pub outward: [[u8; 2]; TILES],
    rewards: Vec<Reward>,
}

#[derive(Clone, Copy, Default)]
struct Reward {
    score: i32,
    /// The tiles that must be home for this one to be settled, and those that wait for it.
    further: Tiles,
    nearer: Tiles,
}

impl Settling {
    pub fn new(area: &Area, tiles: &[Cell], aim: &impl Aim) -> Self {
        let mut settling =
            Self { homes: [NOWHERE; TILES], outward: [[NO_TILE; 2]; TILES], rewards: Vec::new() };
        let Some(sink) = aim.sink().map(coordinates) else { return settling };
        settling.rewards.resize(TILES, Reward::default());
        let mut owners: Vec<_> = area.cells().map(|cell| (coordinates(cell), NO_TILE)).collect();
        for (number, &tile) in tiles.iter().enumerate() {
            if let Some(index) = area.index(tile) {
                owners[index].1 = number as u8;
                settling.homes[number] =
                    (index / area.side(0) * PLACE_ROW + index % area.side(0)) as u8;
                settling.rewards[number].score = to_score(aim.settled_cost(tile));
            }
        }
        for &(home, tile) in owners.iter().filter(|(_, tile)| *tile != NO_TILE) {
            let is_further = |other: [usize; 2]| {
                let is_inward =
                    |axis: usize| other[axis].cmp(&home[axis]) == sink[axis].cmp(&home[axis]);
                AXES.iter().all(|&axis| home[axis] == sink[axis] || !is_inward(axis))
            };
            for &(other_home, other) in owners.iter().filter(|(other, _)| is_further(*other)) {
                settling.rewards[usize::from(tile)].further |= 1 << other;
                settling.rewards[usize::from(other)].nearer |= 1 << tile;
                if let [x @ (0 | 1), y] = AXES.map(|axis| home[axis].abs_diff(other_home[axis]))
                    && x + y == 1
                {
                    settling.outward[usize::from(tile)][y] = other;
                }
            }
        }
        settling
    }

    /// The score of the cells that are settled only while `tile` is home, if the other tiles are
    /// at `places`.
    #[inline(always)]
    pub fn owed_to<L: Lanes>(&self, tile: usize, places: &[u8; TILES]) -> i32 {
        let (places, homes) = (places.as_chunks().0, self.homes.as_chunks().0);
        let (low, high) = (moved::<L>(places, homes), moved::<L>(&places[4..], &homes[4..]));
        let astray = (Tiles::from(high) << 64 | Tiles::from(low) | 1 << NO_TILE) & !(1 << tile);
        if astray & self.rewards[tile].further != 0 {
            return 0;
        }
        let (mut waiting, mut score) = (self.rewards[tile].nearer & !astray, 0);
        while waiting != 0 {
            let reward = &self.rewards[waiting.trailing_zeros() as usize];
            score += reward.score * i32::from(astray & reward.further == 0);
            waiting &= waiting - 1;
        }
        score
    }
}
