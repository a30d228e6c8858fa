//! Beam search: breadth-first search that keeps only the best-scored boards of each level.

use super::children::{Brood, Child, Origins, Space, scatter, set_bits, sift};
use super::pace::Pace;
use super::window::is_done;
use crate::Move;

/// About how many children are ranked to find the score that admits a level's width.
const SAMPLE: usize = 128;
/// The slots for the hashes of recent boards, however narrow the beam.
const FEWEST_SEEN: usize = 1 << 14;
/// The boards that are built between two looks at the pace.
const BROOD: usize = 1024;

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
    /// Returns the best moves found, and the last of them if they achieve the aim.
    /// `on_level` sees each level's boards, the start first, and what they were built from.
    pub fn search(
        &mut self,
        space: &dyn Space,
        limits: Limits,
        pace: &mut Pace,
        on_level: &mut dyn FnMut(&[u8], &[Child]),
    ) -> (Vec<Move>, Option<Child>) {
        // Each run starts from another hash, so that `seen` needs no clearing.
        self.runs += 1;
        let (start, score) = space.start();
        let mut best = Child { score, hash: scatter(self.runs), ..Child::default() };
        let (origins, mut best_level, mut history_bytes) = (Origins::new(pace.metric), 0, 0);
        let (mut boards, mut parents) = (Vec::new(), Vec::new());
        self.history.clear();
        self.kept.clear();
        self.kept.push(best);
        for level in 1..=limits.levels {
            std::mem::swap(&mut boards, &mut parents);
            if !self.build(space, (level > 1).then_some(&parents), &mut boards, pace) {
                break;
            }
            on_level(&boards, &self.kept);
            // Two levels of boards, their children, and their shares of `kept`, `seen` and
            // `history`.
            let built = self.kept.len();
            let children = (self.children.len().div_ceil(built) + 1) * size_of::<Child>();
            let history = (level + limits.patience) * origins.each() / 8;
            let each = 2 * start.len() + children + 16 + history;
            let held = (self.buffer_bytes() + boards.capacity() + parents.capacity()) as u64;
            let held = held + history_bytes;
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
            history_bytes += self.record(built * origins.each());
        }
        (self.trace(best, best_level, origins), is_done(best.score).then_some(best))
    }

    /// Builds the kept children as `boards` and scores theirs. Returns false if the time ran out.
    fn build(
        &mut self,
        space: &dyn Space,
        parents: Option<&[u8]>,
        boards: &mut Vec<u8>,
        pace: &mut Pace,
    ) -> bool {
        let (stride, origins) = (space.start().0.len(), Origins::new(pace.metric));
        boards.reserve_exact((self.kept.len() * stride).saturating_sub(boards.len()));
        boards.resize(self.kept.len() * stride, 0);
        self.children.clear();
        let mut broods = self.kept.chunks(BROOD).zip(boards.chunks_mut(BROOD * stride)).enumerate();
        broods.all(|(brood, (kept, boards))| {
            let (first, before, children) =
                (brood * BROOD, self.children.len(), &mut self.children);
            space.breed(Brood { origins, parents, kept, first, boards, children });
            pace.spend(kept.len(), self.children.len() - before)
        })
    }

    /// Keeps about `width` of the best children, in order, less those seen before.
    fn select(&mut self, width: usize) {
        let slots = (2 * width.min(self.children.len())).next_power_of_two().max(FEWEST_SEEN);
        if self.children.len() > width {
            // A stride that shares no factor with 3 or 2 favours no move.
            let stride = width / SAMPLE / 6 * 6 + if width / SAMPLE % 6 == 5 { 5 } else { 1 };
            self.sample.clear();
            self.sample.extend(self.children.iter().step_by(stride).map(|child| child.rank()));
            let worst = *self.sample.select_nth_unstable((width - 1) / stride).1;
            sift(&mut self.children, |child| child.rank() <= worst);
        }
        if self.seen.len() < slots {
            self.seen = vec![0; slots];
        }
        let (seen, shift) = (&mut self.seen[..], 32 - slots.ilog2());
        sift(&mut self.children, |child| {
            std::mem::replace(&mut seen[(child.hash >> shift) as usize], child.hash) != child.hash
        });
        self.kept.clear();
        self.kept.reserve_exact(self.children.len());
        self.kept.extend_from_slice(&self.children);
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
    fn trace(&self, child: Child, level: usize, origins: Origins) -> Vec<Move> {
        let mut moves = Vec::new();
        let mut origin = child.origin;
        for earlier in (0..level).rev() {
            let (parent, step, pushed) = origins.decode(origin);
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
