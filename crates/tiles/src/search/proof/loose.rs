//! Goals of alike or free tiles, in either metric, with tables that are made for the goal.

use std::sync::Arc;

use super::explorer::{ALL_MOVES, Explorer, Method, Mission};
use super::plain::PlainExplorer;
use super::seen::Seen;
use crate::Metric;
use crate::model::fitted_goal::FittedGoal;
use crate::model::loose_goal::LooseGoal;
use crate::search::Task;
use crate::search::textbook::heuristic::{Estimator, LoosePatterns, Transport};
use crate::tables::ladder::Rung;
use crate::tables::loose::{Plan, metric};

pub(super) struct Loose<const MULTI: bool> {
    patterns: LoosePatterns<MULTI>,
    estimate: usize,
}

fn loose(goal: &FittedGoal) -> &LooseGoal {
    goal.loose().expect("only such a goal has this method")
}

impl<const MULTI: bool> Method for Loose<MULTI> {
    const METRIC: Metric = metric(MULTI);
    type Plan = Plan<MULTI>;
    type Plain = Transport;
    type Recall<'a> = Seen<'a>;

    fn plain(goal: &FittedGoal) -> Transport {
        Transport::new(loose(goal), Self::METRIC)
    }

    fn first_moves(_: Task) -> u8 {
        ALL_MOVES
    }

    fn new(task: Task, rung: Arc<Rung<Plan<MULTI>>>) -> Self {
        let patterns = LoosePatterns::of(rung, loose(task.goal));
        let estimate = patterns.value(&patterns.start(task.start)) as usize;
        Self { patterns, estimate }
    }

    fn estimate(&self) -> usize {
        self.estimate
    }

    fn fits(&self, _bound: usize) -> bool {
        true
    }

    fn explorer<'a>(&'a self, mission: Mission<'a>) -> Option<impl Explorer + 'a> {
        Some(PlainExplorer::<Self, _>::new(mission, &self.patterns))
    }
}
