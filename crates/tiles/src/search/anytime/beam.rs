//! Beam search: breadth-first search that keeps only the best-scored boards of each level.

use super::aims::Aim;
use super::children::{BATCH, Child, decode, expand, expand_singly, scatter, set_bits, sift};
use super::grid::{Area, Grid};
use super::pace::Pace;
use super::window::{MAX_CELLS, Slide, Tiles, Window, is_done};
use crate::{Metric, Move};

/// The most tiles that one multi-tile move pushes.
const LONGEST_PUSH: usize = 16;
/// About how many children are ranked to find the score that admits a level's width.
const SAMPLE: usize = 128;
/// The slots for the hashes of recent boards, however narrow the beam.
const FEWEST_SEEN: usize = 1 << 14;

/// When a beam that isn't done gives up, and settles for the best board that it has seen.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub levels: usize,
    /// The most levels in a row that may bring no better score.
    pub patience: usize,
}

/// The buffers of a beam, kept from one window to the next.
#[derive(Default)]
pub(super) struct Beam {
    children: Vec<Child>,
    kept: Vec<Child>,
    sample: Vec<i64>,
    /// The hashes of recent boards. A clash only loses a board or keeps a duplicate.
    seen: Vec<u32>,
    /// For each level, a bit for every possible origin, set if that child was kept. Boards keep the
    /// order of their origins, so the nth board of a level comes from its nth set bit.
    history: Vec<Vec<u64>>,
    runs: u32,
}

impl Beam {
    /// Searches `area`, which holds the blank and fits a [`Window`], and plays the best moves
    /// found. Returns whether they achieve `aim`.
    pub fn run(
        &mut self,
        grid: &mut Grid,
        area: &Area,
        aim: &impl Aim,
        limits: Limits,
        pace: &mut Pace,
    ) -> bool {
        let (moves, done) = match area.count() {
            ..32 => self.search(&Window::<32>::new(grid, area, aim), limits, pace),
            32..64 => self.search(&Window::<64>::new(grid, area, aim), limits, pace),
            _ => self.search(&Window::<{ MAX_CELLS + 1 }>::new(grid, area, aim), limits, pace),
        };
        grid.play(&moves);
        done
    }

    fn search<const N: usize>(
        &mut self,
        window: &Window<N>,
        limits: Limits,
        pace: &mut Pace,
    ) -> (Vec<Move>, bool) {
        match pace.metric {
            Metric::Single => self.descend::<N, 1>(window, limits, pace),
            Metric::Multi => self.descend::<N, LONGEST_PUSH>(window, limits, pace),
        }
    }

    fn descend<const N: usize, const PUSHES: usize>(
        &mut self,
        window: &Window<N>,
        limits: Limits,
        pace: &mut Pace,
    ) -> (Vec<Move>, bool) {
        // Each run starts from another hash, so that `seen` needs no clearing.
        self.runs += 1;
        let mut best = Child { score: window.score, hash: scatter(self.runs), origin: 0 };
        let mut best_level = 0;
        let (mut boards, mut parents) = (vec![window.start], Vec::new());
        self.history.clear();
        let mut history_bytes = 0;
        self.children.clear();
        expand::<N, PUSHES>(window, (0, &window.start), best, 0..4, &mut self.children);
        for level in 1..=limits.levels {
            // Two levels of boards, their children, and their shares of `kept`, `seen` and
            // `history`.
            let branching = self.children.len().div_ceil(boards.len());
            let history = (level + limits.patience) * PUSHES / 2;
            let each = 2 * N + (branching + 1) * size_of::<Child>() + 16 + history;
            let held = self.buffer_bytes() + (boards.capacity() + parents.capacity()) * N;
            let held = held as u64 + history_bytes;
            self.select(pace.next_level(each as u64, held, history_bytes));
            if pace.room.is_passed_by(held) {
                parents = Vec::new();
                self.free_spare_room();
            }
            let leader = self
                .kept
                .iter()
                .min_by_key(|child| if is_done(child.score) { i32::MIN } else { child.score });
            let Some(&leader) = leader.filter(|_| !is_done(best.score)) else { break };
            if is_done(leader.score) || leader.score < best.score {
                (best, best_level) = (leader, level);
            }
            if is_done(best.score) || level >= best_level + limits.patience {
                break;
            }
            history_bytes += self.record(boards.len() * 4 * PUSHES);
            std::mem::swap(&mut boards, &mut parents);
            if !self.build::<N, PUSHES>(window, &parents, &mut boards, pace) {
                break;
            }
        }
        (self.trace::<PUSHES>(best, best_level), is_done(best.score))
    }

    /// Builds the kept children as `boards` and scores theirs. Returns false if the time ran out.
    fn build<const N: usize, const PUSHES: usize>(
        &mut self,
        window: &Window<N>,
        parents: &[Tiles<N>],
        boards: &mut Vec<Tiles<N>>,
        pace: &mut Pace,
    ) -> bool {
        boards.clear();
        boards.reserve_exact(self.kept.len());
        self.children.clear();
        for batch in self.kept.chunks(BATCH) {
            let (first, before) = (boards.len(), self.children.len());
            let mut slides = [Slide::default(); BATCH];
            boards.extend(batch.iter().zip(&mut slides).map(|(child, slide)| {
                let (parent, step, _) = decode::<PUSHES>(child.origin);
                let tiles: &Tiles<N> = &parents[parent];
                *slide = window.slide(tiles, step);
                *tiles
            }));
            let built = &mut boards[first..];
            built.iter_mut().zip(slides).for_each(|(tiles, slide)| slide.play(tiles));
            let nodes = if PUSHES == 1 {
                expand_singly(window, (first, built), batch, &mut self.children)
            } else {
                for (number, (tiles, &child)) in (first..).zip(built.iter_mut().zip(batch)) {
                    let (_, step, pushed) = decode::<PUSHES>(child.origin);
                    for _ in 1..pushed {
                        window.slide(tiles, step).play(tiles);
                    }
                    let across = if step < 2 { 2..4 } else { 0..2 };
                    expand::<N, PUSHES>(window, (number, tiles), child, across, &mut self.children);
                }
                self.children.len() - before
            };
            if !pace.spend(batch.len(), nodes) {
                return false;
            }
        }
        true
    }

    /// Keeps about `width` of the best children, in order, less those seen before.
    fn select(&mut self, width: usize) {
        let mut worst = Child { score: Child::ILLEGAL, hash: 0, origin: 0 }.rank() - 1;
        if self.children.len() > width {
            // A stride that shares no factor with 3 or 2 favours no move.
            let stride = width / SAMPLE / 6 * 6 + if width / SAMPLE % 6 == 5 { 5 } else { 1 };
            self.sample.clear();
            self.sample.extend(self.children.iter().step_by(stride).map(|child| child.rank()));
            worst = worst.min(*self.sample.select_nth_unstable((width - 1) / stride).1);
        }
        self.kept.clear();
        sift(&self.children, &mut self.kept, |child| child.rank() <= worst);
        let slots = (2 * self.kept.len()).next_power_of_two().max(FEWEST_SEEN);
        if self.seen.len() < slots {
            self.seen = vec![0; slots];
        }
        let (seen, shift) = (&mut self.seen[..], 32 - slots.ilog2());
        self.children.clear();
        sift(&self.kept, &mut self.children, |child| {
            std::mem::replace(&mut seen[(child.hash >> shift) as usize], child.hash) != child.hash
        });
        self.kept.clear();
        self.kept.append(&mut self.children);
    }

    fn buffer_bytes(&self) -> usize {
        (self.children.capacity() + self.kept.capacity()) * size_of::<Child>()
            + self.seen.len() * size_of::<u32>()
    }

    /// Frees what wider levels than this one needed.
    #[cold]
    fn free_spare_room(&mut self) {
        self.children = Vec::new();
        self.kept.shrink_to_fit();
        if self.seen.len() > (4 * self.kept.len()).max(FEWEST_SEEN) {
            self.seen = Vec::new();
        }
    }

    /// Adds a level to the history, and returns the bytes that it takes.
    fn record(&mut self, origins: usize) -> u64 {
        let mut bits = vec![0; origins.div_ceil(64)];
        for child in &self.kept {
            bits[child.origin as usize / 64] |= 1 << (child.origin % 64);
        }
        self.history.push(bits);
        origins as u64 / 8
    }

    /// The moves that lead to `child`, which is `level` moves from the start.
    fn trace<const PUSHES: usize>(&self, child: Child, level: usize) -> Vec<Move> {
        let mut moves = Vec::new();
        let mut origin = child.origin;
        for earlier in (0..level).rev() {
            let (parent, step, pushed) = decode::<PUSHES>(origin);
            moves.extend(std::iter::repeat_n(Move::ALL[step], pushed));
            if earlier > 0 {
                origin = nth_set_bit(&self.history[earlier - 1], parent);
            }
        }
        moves.reverse();
        moves
    }
}

fn nth_set_bit(bits: &[u64], mut skip: usize) -> u32 {
    let mut index = 0;
    while skip >= bits[index].count_ones() as usize {
        skip -= bits[index].count_ones() as usize;
        index += 1;
    }
    (index * 64 + set_bits(bits[index]).nth(skip).expect("the word has more ones")) as u32
}
