//! Estimates the tree of a round by sampling (Knuth 1975, Chen 1992).
//!
//! It goes level by level, keeps a few boards of each drift, and gives each survivor the weight of
//! those that it stands for. One sample serves for every threshold.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parlour_base::threads::in_parallel;
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{RngCore, SeedableRng};

use super::ends::{Course, Spot};
use crate::Move;
use crate::request::{Budget, Stop};
use crate::search::proof::explorer::Branch;

/// Drifts farther from 0 than this are counted as this far.
pub(super) const FARTHEST: i32 = 15;
const DRIFTS: usize = 2 * FARTHEST as usize + 1;
/// A tree that is only to be compared ends where a level has shrunk to this share of the largest.
const TAIL: f64 = 0.2;

/// A narrow tree's ceiling rises no faster than this. Else the few boards of least drift, which a
/// sample misses, would have a vast tree below them.
const LEVELS_A_RISE: usize = 3;

fn slot(drift: i32) -> usize {
    (drift.clamp(-FARTHEST, FARTHEST) + FARTHEST) as usize
}

/// What to sample. The `width` is how many boards to keep of each drift at each depth. With enough,
/// the counts are exact.
#[derive(Clone, Copy)]
pub(super) enum Sampling {
    Whole {
        width: usize,
    },
    /// The bulk of the boards whose drift is below `limit`.
    Below {
        limit: i32,
        width: usize,
    },
    /// A tree with no more than a `crowd` of those at any depth: the ones of least drift.
    Narrow {
        limit: i32,
        width: usize,
        crowd: f64,
    },
}

pub(super) struct Tree<'a> {
    pub course: Course<'a>,
    pub branches: &'a [Branch],
    pub sampling: Sampling,
}

#[derive(Clone, Copy)]
struct Sampled {
    spot: Spot,
    weight: f64,
    drift: u8,
    /// For each drift up to its own, the depth at which its path reached that.
    reached: [u8; DRIFTS],
}

impl Sampled {
    /// The children of the boards that it stands for.
    fn nodes(&self) -> f64 {
        self.weight * f64::from(self.spot.state.moves().count_ones())
    }
}

/// One end's tree. The counts are by depth and then by drift.
pub(super) struct Census {
    boards: Vec<[f64; DRIFTS]>,
    /// The children of those boards.
    nodes: Vec<[f64; DRIFTS]>,
    /// The nodes below the boards at which paths reach that drift.
    beyond: Vec<[f64; DRIFTS]>,
    /// By depth, the drift from which a narrow tree has no boards.
    pub ceilings: Vec<i8>,
}

impl Census {
    /// Samples the trees side by side.
    pub fn take_each(trees: &[Tree], budget: &Budget) -> Result<Vec<Self>, Stop> {
        let results: Vec<_> = trees.iter().map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        in_parallel(budget.threads.min(trees.len()), |_| {
            let places = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            for place in places.take_while(|&place| place < trees.len()) {
                let _ = results[place].set(Self::take(&trees[place], budget));
            }
        });
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }

    pub fn take(Tree { course, branches, sampling }: &Tree, budget: &Budget) -> Result<Self, Stop> {
        let (Sampling::Whole { width }
        | Sampling::Below { width, .. }
        | Sampling::Narrow { width, .. }) = *sampling;
        let counts = vec![[0.0; DRIFTS]; course.bound + 1];
        let ceilings = vec![i8::MAX; course.bound + 1];
        let mut census =
            Self { boards: counts.clone(), nodes: counts.clone(), beyond: counts, ceilings };
        let mut random = Pcg64Mcg::seed_from_u64(course.bound as u64);
        let (mut level, mut next) = (Vec::<Sampled>::new(), Vec::new());
        let (mut lease, mut largest) = (budget.empty_lease(), 0_f64);
        for depth in 0..course.bound {
            budget.check()?;
            budget.resize(&mut lease, (8 * level.len() * size_of::<Sampled>()) as u64)?;
            let mut admit = |spot: Spot, parent: Option<&Sampled>| {
                let drift = course.drift(&spot);
                if matches!(*sampling, Sampling::Below { limit, .. } if drift >= limit) {
                    return;
                }
                let (weight, mut reached) =
                    parent.map_or((1.0, [0; DRIFTS]), |it| (it.weight, it.reached));
                let first = parent.map_or(0, |parent| usize::from(parent.drift) + 1);
                reached[first..=slot(drift)].fill(depth as u8);
                next.push(Sampled { spot, weight, drift: slot(drift) as u8, reached });
            };
            for parent in &level {
                let children =
                    Move::ALL.iter().filter_map(|&step| course.after(&parent.spot, step));
                children.for_each(|child| admit(child, Some(parent)));
            }
            let starting = branches.iter().filter(|branch| branch.path.len() == depth);
            starting.filter_map(|branch| course.follow(branch)).for_each(|spot| admit(spot, None));

            if let Sampling::Narrow { limit, crowd, .. } = *sampling {
                let earlier = depth.checked_sub(LEVELS_A_RISE).map(|depth| census.ceilings[depth]);
                let highest = earlier.map_or(i8::MAX, |ceiling| ceiling.saturating_add(1));
                let ceiling = crowded(&next, limit, crowd).min(highest);
                if i32::from(ceiling) < limit {
                    census.ceilings[depth] = ceiling;
                    next.retain(|board| usize::from(board.drift) < slot(ceiling.into()));
                }
            }
            let is_traced = !matches!(sampling, Sampling::Below { .. });
            next.iter().for_each(|board| census.count(depth, board, is_traced));
            let nodes: f64 = census.nodes[depth].iter().sum();
            largest = largest.max(nodes);
            if !is_traced && nodes < largest * TAIL {
                break;
            }
            thin(&mut next, width, &mut random);
            level.clear();
            std::mem::swap(&mut level, &mut next);
        }
        Ok(census)
    }

    fn count(&mut self, depth: usize, board: &Sampled, is_traced: bool) {
        let (drift, nodes) = (usize::from(board.drift), board.nodes());
        self.boards[depth][drift] += board.weight;
        self.nodes[depth][drift] += nodes;
        if is_traced {
            for (drift, &reached) in board.reached[..=drift].iter().enumerate() {
                self.beyond[usize::from(reached)][drift] += nodes;
            }
        }
    }

    /// The nodes of a search that goes on while its drift is below `limit`.
    pub fn nodes(&self, limit: i32) -> f64 {
        self.nodes.iter().flat_map(|nodes| &nodes[..slot(limit)]).sum()
    }

    /// The nodes of all that was sampled.
    pub fn all_nodes(&self) -> f64 {
        self.nodes.iter().flatten().sum()
    }

    /// The boards at `depth` that such a search enters in the filter.
    pub fn entries(&self, depth: usize, limit: i32) -> f64 {
        self.boards[depth][slot(limit - 2)..slot(limit)].iter().sum()
    }

    /// Its further nodes if every board that reaches `limit` at `depth` passes the filter.
    pub fn beyond(&self, depth: usize, limit: i32) -> f64 {
        self.beyond[depth][slot(limit)]
    }
}

/// The least drift below `limit` whose boards would make more than a `crowd`, with those below it.
fn crowded(boards: &[Sampled], limit: i32, crowd: f64) -> i8 {
    let mut counts = [0.0; DRIFTS];
    boards.iter().for_each(|board| counts[usize::from(board.drift)] += board.weight);
    let mut below = 0.0;
    let is_too_many = |count: &f64| {
        let has_some = below > 0.0;
        below += count;
        has_some && below > crowd
    };
    let cut = counts[..slot(limit)].iter().position(is_too_many);
    cut.map_or(i8::MAX, |cut| cut as i8 - FARTHEST as i8)
}

/// Keeps about `width` boards of each drift, at even steps through their children.
fn thin(boards: &mut Vec<Sampled>, width: usize, random: &mut Pcg64Mcg) {
    let mut strata = [(0, 0.0, 0.0); DRIFTS];
    for board in boards.iter() {
        let (count, nodes, _) = &mut strata[usize::from(board.drift)];
        (*count, *nodes) = (*count + 1, *nodes + board.nodes());
    }
    for (.., credit) in &mut strata {
        *credit = f64::from(random.next_u32()) / 2_f64.powi(32);
    }
    boards.retain_mut(|board| {
        let (count, nodes, credit) = &mut strata[usize::from(board.drift)];
        let chance = width as f64 * board.nodes() / nodes.max(1.0);
        if *count <= width || chance >= 1.0 {
            return true;
        }
        board.weight /= chance;
        *credit += chance;
        let is_kept = *credit >= 1.0;
        *credit -= f64::from(u8::from(is_kept));
        is_kept
    });
}
