//! Chooses the patterns for a goal, for each size of table.
//!
//! Where most tiles differ and count, tables of their own moves add up to the best estimate. Where
//! many are alike or free, most moves only bring the blank to the next tile, so tables count every
//! move, and the search heeds the largest.

use parlour_base::sorting;

use super::pattern::{Counting, Group, NO_GROUP, Pattern, binomial};
use crate::Metric;
use crate::model::loose_goal::LooseGoal;

pub(crate) const MAX_TABLES: usize = 12;
/// The most entries that a table has on each rung, and that all its tables have together.
const ENTRIES: [f64; 5] = [7e4, 1.1e6, 1.7e7, 6e7, 2.7e8];
const MOST_ENTRIES: f64 = 1.1e9;
/// These keep the names of tables short enough for files.
const MAX_CELLS: usize = 1024;
const MAX_GROUP: usize = 16;

/// A table, with how a goal reads it.
#[derive(Clone, PartialEq)]
pub(super) struct Choice {
    pub pattern: Pattern,
    /// Whether its distance adds to the sum that ends with the table before.
    pub adds: bool,
    pub group_by_kind: Vec<u8>,
}

/// The kinds in each group of a pattern.
type Grouping = Vec<Vec<usize>>;

/// Whether there are tables for `goal`.
pub(crate) fn fits(goal: &LooseGoal) -> bool {
    goal.size.cells() <= MAX_CELLS
        && !goal.size.is_track()
        && ENTRIES.iter().any(|&entries| Chooser::new(goal, Metric::Single, entries).covers())
}

/// The tables of each rung, weakest first.
pub(super) fn rungs(goal: &LooseGoal, metric: Metric) -> Vec<Vec<Choice>> {
    let choosers = ENTRIES.map(|entries| fits(goal).then(|| Chooser::new(goal, metric, entries)));
    let choosers = choosers.into_iter().flatten().filter(Chooser::covers);
    let mut rungs: Vec<_> = choosers.map(|chooser| chooser.tables()).collect();
    rungs.dedup();
    rungs
}

struct Chooser<'a> {
    goal: &'a LooseGoal,
    metric: Metric,
    /// The most for one table.
    entries: f64,
    decisive: Vec<usize>,
}

impl<'a> Chooser<'a> {
    fn new(goal: &'a LooseGoal, metric: Metric, entries: f64) -> Self {
        Self { goal, metric, entries, decisive: goal.decisive_kinds() }
    }

    fn tiles(&self, kinds: &[usize]) -> usize {
        kinds.iter().map(|&kind| self.goal.kinds[kind].tiles.len()).sum()
    }

    fn has_room(&self, grouping: &[Vec<usize>]) -> bool {
        let (cells, groups) = (self.goal.size.cells(), grouping.iter().map(|of| self.tiles(of)));
        groups.clone().all(|tiles| tiles <= MAX_GROUP)
            && groups.map(|tiles| binomial(cells, tiles)).product::<f64>() * cells as f64
                <= self.entries
    }

    /// Whether a rung can follow every tile that counts. If not, it may do worse than no tables.
    fn covers(&self) -> bool {
        self.decisive.iter().all(|&kind| self.has_room(&[vec![kind]]))
            && self.split(&self.decisive).len() <= MAX_TABLES
    }

    fn tables(&self) -> Vec<Choice> {
        let every_move =
            if self.metric == Metric::Single { Counting::Slides } else { Counting::Pushes };
        let parts = self.split(&self.decisive);
        if parts.len() <= 1 {
            return vec![self.choice(&parts.concat(), every_move, false)];
        }
        let all = (1..self.goal.kinds.len()).filter(|&kind| self.has_room(&[vec![kind]]));
        let all: Vec<usize> = all.filter(|&of| !self.goal.kinds[of].homes.is_empty()).collect();
        let orders = [0, 1].map(|axis| self.ordered(&all, axis));
        let largest = self.goal.kinds.iter().map(|kind| kind.tiles.len()).max().unwrap_or(0);
        let is_additive = self.metric == Metric::Single
            && 3 * largest <= self.goal.size.cells()
            && 2 * all.len() > self.goal.size.cells();
        let mut sums: Vec<Vec<Choice>> = Vec::new();
        if is_additive {
            sums.extend(orders.iter().map(|order| self.sum(order)));
            sums.retain(|sum| is_affordable(sum.iter()));
        }
        if sums.is_empty() {
            let mut groupings: Vec<Grouping> = self.windows(&orders[0]).collect();
            groupings.extend(self.windows(&orders[1]));
            groupings.extend(orders.iter().filter_map(|order| self.bands(order)));
            groupings.extend(self.windows(&spread(&orders[0])));
            sums.extend(
                groupings.iter().map(|groups| vec![self.choice(groups, every_move, false)]),
            );
        }
        let mut tables: Vec<Choice> = Vec::new();
        for (index, sum) in sums.iter().enumerate() {
            if is_affordable(tables.iter().chain(sum)) && !sums[..index].contains(sum) {
                tables.extend_from_slice(sum);
            }
        }
        tables
    }

    /// `kinds` by the middle of their homes: along the rows (axis 0) or down the columns (axis 1).
    fn ordered(&self, kinds: &[usize], axis: usize) -> Vec<usize> {
        let width = self.goal.size.width();
        let mut kinds = kinds.to_vec();
        sorting::sort_by_key(&mut kinds, |&kind| {
            let homes = &self.goal.kinds[kind].homes;
            let sum = |of: fn(usize, usize) -> usize| {
                homes.iter().map(|&at| of(at, width)).sum::<usize>()
            };
            let middle = [sum(|at, width| at / width), sum(|at, width| at % width)];
            [middle[axis], middle[1 - axis]].map(|sum| (2 * sum + homes.len()) / (2 * homes.len()))
        });
        kinds
    }

    /// Cuts `order` into runs that each fill a table.
    fn split(&self, order: &[usize]) -> Vec<Grouping> {
        let mut runs: Vec<Grouping> = Vec::new();
        for &kind in order {
            match runs.last_mut() {
                Some(run) if self.has_room(&[&run[..], &[vec![kind]]].concat()) => {
                    run.push(vec![kind])
                }
                _ => runs.push(vec![vec![kind]]),
            }
        }
        runs
    }

    fn sum(&self, order: &[usize]) -> Vec<Choice> {
        let runs = self.split(order).into_iter().enumerate();
        runs.map(|(index, run)| self.choice(&run, Counting::OwnSlides, index > 0)).collect()
    }

    /// The runs of `order`, with the last reaching back until it too fills a table.
    fn windows(&self, order: &[usize]) -> impl Iterator<Item = Grouping> + use<> {
        let (mut runs, backward) = (self.split(order), order.iter().rev().copied());
        runs.pop();
        runs.into_iter().chain(self.split(&backward.collect::<Vec<_>>()).into_iter().take(1))
    }

    /// All the kinds of `order`, made alike in as many bands as a table has room for.
    fn bands(&self, order: &[usize]) -> Option<Grouping> {
        let is_whole = self.tiles(order) + 1 == self.goal.size.cells();
        let banded = |count: usize| {
            let band = |nth: usize| {
                order[nth * order.len() / count..(nth + 1) * order.len() / count].to_vec()
            };
            // If there are no other tiles, one band is where the rest are not.
            (0..count).filter(|&nth| !is_whole || nth != count / 2).map(band).collect::<Grouping>()
        };
        let counts = (1 + usize::from(is_whole)..=order.len().min(4)).rev();
        counts.map(banded).find(|grouping| self.has_room(grouping))
    }

    fn choice(&self, grouping: &[Vec<usize>], counting: Counting, adds: bool) -> Choice {
        let (goal, mut grouping) = (self.goal, grouping.to_vec());
        sorting::sort_by_key(&mut grouping, |kinds| kinds.iter().min().copied());
        let mut group_by_kind = vec![NO_GROUP; goal.kinds.len()];
        let mut groups = Vec::new();
        for (kinds, group) in grouping.iter().zip(0..) {
            kinds.iter().for_each(|&kind| group_by_kind[kind] = group);
            let mut homes: Vec<_> =
                kinds.iter().flat_map(|&of| goal.kinds[of].homes.clone()).collect();
            sorting::sort(&mut homes);
            groups.push(Group { tiles: self.tiles(kinds), homes });
        }
        Choice {
            pattern: Pattern::new(goal.size, counting, goal.blank(), groups),
            adds,
            group_by_kind,
        }
    }
}

/// Whether one rung may have all of `tables`.
fn is_affordable<'a>(tables: impl Iterator<Item = &'a Choice> + Clone) -> bool {
    tables.clone().count() <= MAX_TABLES
        && tables.map(|table| table.pattern.entries() as f64).sum::<f64>() <= MOST_ENTRIES
}

/// Every other kind of `order`, and then the rest, so that a run holds tiles from all over.
fn spread(order: &[usize]) -> Vec<usize> {
    order.iter().step_by(2).chain(order.iter().skip(1).step_by(2)).copied().collect()
}
