//! Chooses where the ends meet, and what the filter holds, from a sample of each end's tree.
//!
//! Nothing here bears on whether a proof is right. Costs are in nodes of the two-ended search.

use serde::{Deserialize, Serialize};

use super::filter::{Layout, false_hits};
use super::sample::{Census, FARTHEST};

/// What it costs to enter a board in the filter, and to have a word of it zeroed and cached.
const ENTRY_COST: f64 = 0.4;
const WORD_COST: f64 = 0.15;
/// About the nodes below a board that passes the filter.
const PASSING_COST: f64 = 50.0;
/// A sample may miss the few deepest boards, so each depth is taken to have this share of the last.
const THINNING: f64 = 0.6;
const LARGEST_POWER: u8 = 30;

/// All that the two ends must agree on, beside their tables.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::search::proof) struct Terms {
    pub bound: usize,
    /// Whether the start fills the filter, and the round's branches are from the goal.
    pub backward: bool,
    pub threshold: i32,
    pub layout: Layout,
    pub narrow: Option<Narrow>,
}

/// What makes a pass [narrow](super::hunt), so that it proves nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::search::proof) struct Narrow {
    /// For the probing and the filling end, by depth: the drift from which boards are dropped.
    pub ceilings: [Vec<i8>; 2],
    /// Each end gives up after so many, since a sample may have missed a board with many below it.
    pub most_nodes: u64,
}

impl Terms {
    pub fn is_narrow(&self) -> bool {
        self.narrow.is_some()
    }

    /// Whether an end that has made `nodes` should give up. In a whole pass none ever does.
    pub fn is_spent(&self, nodes: u64) -> bool {
        self.narrow.as_ref().is_some_and(|narrow| nodes > narrow.most_nodes)
    }

    /// Whether they come to the usual search from the start.
    pub fn is_one_ended(&self) -> bool {
        self.layout.is_open() && !self.backward
    }
}

/// Terms, and the nodes that they should take if the round finds nothing.
#[derive(Clone, Debug)]
pub(in crate::search::proof) struct Forecast {
    pub terms: Terms,
    pub filling: f64,
    pub probing: f64,
    pub cost: f64,
}

impl Forecast {
    pub fn nodes(&self) -> f64 {
        self.filling + self.probing
    }
}

#[derive(Clone, Copy)]
pub(super) struct Room {
    pub bytes: u64,
    /// How many times each word of the filter will be made.
    pub copies: f64,
    /// The most nodes that filling may take.
    pub filling: f64,
}

/// The trees of one round, with the ends in one of the two roles.
pub(super) struct Trees<'a> {
    pub bound: usize,
    pub backward: bool,
    pub filler: &'a Census,
    pub prober: &'a Census,
    /// The boards at each depth of each end that the samples may have missed.
    pub doubt: f64,
}

impl Trees<'_> {
    /// The cheapest terms that fit `room`.
    pub fn best(&self, room: Room) -> Forecast {
        let least = |threshold| self.prober.nodes(threshold) + self.filler.nodes(1 - threshold);
        let mut thresholds: Vec<_> = (3 - FARTHEST..FARTHEST - 1).collect();
        thresholds.retain(|threshold| self.filler.nodes(1 - threshold) <= room.filling);
        thresholds.sort_by(|&one, &other| least(one).total_cmp(&least(other)));
        let layout = Layout(Vec::new());
        let terms = Terms {
            bound: self.bound,
            backward: self.backward,
            threshold: 0,
            layout,
            narrow: None,
        };
        let alone = self.prober.all_nodes();
        let mut best = Forecast { terms, filling: 0.0, probing: alone, cost: alone };
        for threshold in thresholds {
            if least(threshold) < best.cost {
                let forecast = self.within(threshold, room);
                if forecast.cost < best.cost && forecast.terms.layout.bytes() <= room.bytes {
                    best = forecast;
                }
            }
        }
        best
    }

    /// Raises the price of a word until the filter fits.
    pub fn within(&self, threshold: i32, Room { bytes, copies, .. }: Room) -> Forecast {
        let mut price = WORD_COST * copies;
        loop {
            let forecast = self.at_price(threshold, price);
            if forecast.terms.layout.bytes() <= bytes || forecast.terms.layout.is_open() {
                return forecast;
            }
            price *= 1.5;
        }
    }

    /// Gives each depth the region that costs least, if a word costs `price`.
    fn at_price(&self, threshold: i32, price: f64) -> Forecast {
        let Self { bound, backward, filler, prober, doubt } = *self;
        let (filling, mut probing) = (filler.nodes(1 - threshold), prober.nodes(threshold));
        let (mut powers, mut entries, mut upkeep) = (Vec::new(), 0.0, 0.0);
        for depth in 0..=bound {
            entries = filler.entries(depth, 1 - threshold).max(entries * THINNING);
            let beyond = prober.beyond(bound - depth, threshold) + doubt * PASSING_COST;
            let entries = entries + doubt;
            let option = |power: u8| {
                let words = Layout::words(power) as f64;
                let passing = beyond * false_hits((entries + 4.0) / words);
                (power, passing, entries * ENTRY_COST, words)
            };
            let cost = |&(_, passing, entering, words): &(u8, f64, f64, f64)| {
                passing + entering + words * price
            };
            let options = (4..=LARGEST_POWER).map(option).chain([(0, beyond, 0.0, 0.0)]);
            let (power, passing, entering, words) =
                options.min_by(|one, other| cost(one).total_cmp(&cost(other))).unwrap_or_default();
            powers.push(power);
            probing += passing;
            upkeep += entering + words * WORD_COST;
        }
        let terms = Terms { bound, backward, threshold, layout: Layout(powers), narrow: None };
        Forecast { terms, filling, probing, cost: filling + probing + upkeep }
    }
}
