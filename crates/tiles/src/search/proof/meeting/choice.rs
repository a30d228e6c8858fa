//! Gets each end its tables, and chooses among their views for the board in hand.
//!
//! No partition is the best for every board. A long search therefore holds a knockout among all
//! the views that it can afford: each is sampled, and the better half again with a wider sample.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Terms;
use super::ends::{END_VIEWS, End, Ends, View};
use super::sample::{Census, Sampling, Tree};
use crate::Board;
use crate::model::fitted_goal::FittedGoal;
use crate::request::Stop;
use crate::search::Task;
use crate::search::proof::explorer::Branch;
use crate::tables::additive::{Collection, Plan};
use crate::tables::ladder::{Ladder, Plan as _, Price, Rung};

/// The share of a round's time that the second end is counted on to save.
const SAVING: f64 = 0.5;
/// The shares of a search's time that each end may spend on rival tables, and on sampling them.
const TABLES_SHARE: f64 = 0.08;
const SAMPLING_SHARE: f64 = 0.03;
/// One thread's time for an end's knockout, for each board of width in its first stage.
const SECONDS_A_WIDTH: f64 = 0.012;
/// A narrower sample would choose by chance, and a wider one no better.
const WIDTHS: (f64, f64) = (24.0, 300.0);
/// The knockout is held again once the search has come to be this many times longer.
const LONGER: f64 = 12.0;
const FINALISTS: usize = 3;
/// How much longer a node takes for a second view of an end, as measured on seeded scrambles.
const SECOND_VIEW: f64 = 1.5;

/// A view, by its collection and its place in that. Collection 0 is the rung's, and the rest are
/// the goal's rivals.
type Pick = (usize, usize);

/// Names the views in use, so that another process can take the same. The goal's come first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::search::proof) struct Choice {
    heights: [usize; 2],
    picks: [Vec<Pick>; 2],
    /// The seconds that were at stake when they were chosen.
    stake: f64,
}

pub(in crate::search::proof) struct Equipment {
    pub ends: Ends,
    pub choice: Choice,
    /// While they are held, their ladders stay where they are.
    rungs: [Arc<Rung<Plan>>; 2],
}

fn boards<'a>(task: Task<'a>) -> [&'a Board; 2] {
    [task.goal.arrangement(), task.start]
}

impl Equipment {
    /// The best tables of both ends that `seconds` of one thread's search pay for, if both have
    /// any. With no `seconds`, they must have some.
    pub fn earn(task: Task, old: Option<Self>, seconds: Option<f64>) -> Result<Option<Self>, Stop> {
        let rung = |end: &Board| {
            let end = end.into();
            let ladder = Ladder::<Plan>::of(&end, task.store, task.budget)?;
            let Some(seconds) = seconds else { return ladder.modest().map(Some) };
            match ladder.review(seconds * SAVING).map(|height| ladder.climb(height)) {
                None | Some(Ok(_) | Err(Stop::Memory)) => Ok(ladder.current()),
                Some(Err(stop)) => Err(stop),
            }
        };
        let [goal, start] = boards(task);
        let Some(goal) = rung(goal)? else { return Ok(None) };
        let Some(start) = rung(start)? else { return Ok(None) };
        let heights = [goal.height, start.height];
        if let Some(old) = old.filter(|old| old.choice.heights == heights) {
            return Ok(Some(old));
        }
        let first_views = |rung: &Arc<Rung<Plan>>| {
            (0..rung.tables.collection.views().min(END_VIEWS)).map(|view| (0, view)).collect()
        };
        let picks = [&goal, &start].map(first_views);
        Self::of(task, &Choice { heights, picks, stake: 0.0 }).map(Some)
    }

    /// Loads what `choice` names, and builds what the cache lacks.
    pub fn of(task: Task, choice: &Choice) -> Result<Self, Stop> {
        let equip = |side: usize| {
            let (board, goal) = (boards(task)[side], boards(task)[side].into());
            let rung =
                Ladder::<Plan>::of(&goal, task.store, task.budget)?.climb(choice.heights[side])?;
            let view = |&(collection, index): &Pick| {
                let collection = match collection.checked_sub(1) {
                    None => Arc::clone(&rung.tables.collection),
                    Some(rival) => load(task, &Plan::rivals(&goal)[rival])?,
                };
                Ok(View { collection, index })
            };
            let views = choice.picks[side].iter().map(view).collect::<Result<_, Stop>>()?;
            Ok((End { board: board.clone(), views }, rung))
        };
        let ((goal, goal_rung), (start, start_rung)) = (equip(0)?, equip(1)?);
        let ends = Ends { start, goal, automaton: goal_rung.tables.automaton.clone() };
        Ok(Self { ends, choice: choice.clone(), rungs: [goal_rung, start_rung] })
    }

    fn collections(&self) -> impl Iterator<Item = &Collection> {
        let views = self.ends.start.views.iter().chain(&self.ends.goal.views);
        views
            .map(|view| &*view.collection)
            .chain(self.rungs.iter().map(|rung| &*rung.tables.collection))
    }

    /// The memory that the tables take.
    pub fn bytes(&self) -> u64 {
        Collection::bytes_of(self.collections()) + size_of_val(self.ends.automaton.words()) as u64
    }

    /// Looks for better views for rounds like that of `terms`, as far as `seconds` of one thread's
    /// search repay. Returns whether it looked.
    pub fn improve(&mut self, task: Task, terms: &Terms, seconds: f64) -> Result<bool, Stop> {
        let width = (seconds * SAMPLING_SHARE / SECONDS_A_WIDTH).min(WIDTHS.1);
        if width < WIDTHS.0 || seconds < self.choice.stake * LONGER {
            return Ok(false);
        }
        self.choice.stake = seconds;
        for side in 0..2 {
            let field = self.field(task, side, seconds * TABLES_SHARE)?;
            let knockout = Knockout { task, ends: &self.ends, side, terms, field: &field };
            let picks = knockout.winners(&self.choice.picks[side], width as usize)?;
            self.ends = knockout.ends(&picks, END_VIEWS);
            self.choice.picks[side] = picks;
        }
        Ok(true)
    }

    /// An end's collections: its rung's, and the first rivals, as many as `seconds` and the memory
    /// allow. Those in use are always among them.
    fn field(
        &self,
        task: Task,
        side: usize,
        mut seconds: f64,
    ) -> Result<Vec<Arc<Collection>>, Stop> {
        let mut field = vec![Arc::clone(&self.rungs[side].tables.collection)];
        let last_in_use = self.choice.picks[side].iter().map(|pick| pick.0).max().unwrap_or(0);
        for rival in Plan::rivals(&FittedGoal::from(boards(task)[side])) {
            let Price { load: loading, build, kept, scratch } = rival.price(task.store);
            let held = Collection::bytes_of(self.collections().chain(field.iter().map(|it| &**it)));
            seconds -= loading + build;
            let is_too_dear = seconds < 0.0 || held + kept + scratch > task.budget.share() / 8 * 7;
            if is_too_dear && field.len() > last_in_use {
                break;
            }
            match load(task, &rival) {
                Err(Stop::Memory) if field.len() > last_in_use => break,
                loaded => field.push(loaded?),
            }
        }
        Ok(field)
    }
}

fn load(task: Task, plan: &Plan) -> Result<Arc<Collection>, Stop> {
    task.budget.on_tables(|| plan.collection(task.store, task.budget)).map(Arc::new)
}

/// The choice of one end's views.
struct Knockout<'a> {
    task: Task<'a>,
    ends: &'a Ends,
    side: usize,
    terms: &'a Terms,
    field: &'a [Arc<Collection>],
}

impl Knockout<'_> {
    fn winners(&self, holders: &[Pick], mut width: usize) -> Result<Vec<Pick>, Stop> {
        let views = |(place, collection): (usize, &Arc<Collection>)| {
            (0..collection.views()).map(move |view| vec![(place, view)])
        };
        let mut left: Vec<_> = self.field.iter().enumerate().flat_map(views).collect();
        while left.len() > FINALISTS {
            left = self.ranked(left, width)?;
            left.truncate((left.len() / 2).max(FINALISTS));
            width *= 2;
        }
        let pairs = (0..left.len()).flat_map(|one| (0..one).map(move |other| (other, one)));
        let pairs: Vec<_> = pairs.map(|(one, other)| vec![left[one][0], left[other][0]]).collect();
        left.truncate(2);
        left.extend(pairs);
        if !left.iter().any(|picks| picks == holders) {
            left.push(holders.to_vec());
        }
        Ok(self.ranked(left, width.div_ceil(2))?.swap_remove(0))
    }

    /// The ends with `picks` at this one, and at most so many views at the other.
    fn ends(&self, picks: &[Pick], other_views: usize) -> Ends {
        let mut ends = self.ends.clone();
        let (this, other) = if self.side == 0 {
            (&mut ends.goal, &mut ends.start)
        } else {
            (&mut ends.start, &mut ends.goal)
        };
        let view =
            |&(place, index): &Pick| View { collection: Arc::clone(&self.field[place]), index };
        this.views = picks.iter().map(view).collect();
        other.views.truncate(other_views);
        ends
    }

    /// The `entrants` by the time that the round would take, quickest first.
    fn ranked(&self, entrants: Vec<Vec<Pick>>, width: usize) -> Result<Vec<Vec<Pick>>, Stop> {
        let Terms { bound, backward, threshold, .. } = *self.terms;
        let all = entrants.into_iter().map(|picks| (self.ends(&picks, 1), picks));
        let all: Vec<_> = all.filter(|(ends, _)| ends.fit(bound)).collect();
        let whole = [Branch::WHOLE];
        let both_ways = all.iter().flat_map(|(ends, _)| {
            [(backward, threshold), (!backward, 1 - threshold)].map(|(backward, limit)| Tree {
                course: ends.course(backward, bound),
                branches: &whole,
                sampling: Sampling::Below { limit, width },
            })
        });
        let counts = Census::take_each(&both_ways.collect::<Vec<_>>(), self.task.budget)?;
        // Another threshold would even the two trees out, so it is their product that counts.
        let time = |both: &[Census], picks: &[Pick]| {
            (both[0].all_nodes() * both[1].all_nodes()).sqrt()
                * SECOND_VIEW.powi(picks.len() as i32)
        };
        let times = counts.chunks(2).zip(all).map(|(both, (_, picks))| (time(both, &picks), picks));
        let mut times: Vec<_> = times.collect();
        times.sort_by(|one, other| one.0.total_cmp(&other.0));
        Ok(times.into_iter().map(|(_, picks)| picks).collect())
    }
}

/// Prepares the tables that any start may use, and the rivals, as far as memory allows two ends.
pub(in crate::search::proof) fn build_tables(task: Task) -> Result<(), Stop> {
    if !super::applies(task) {
        return Ok(());
    }
    let (goal, store) = (task.goal.arrangement(), task.store);
    for blank in 0..goal.size().cells() {
        let mut tiles = goal.tiles().to_vec();
        tiles.swap(goal.blank(), blank);
        let start = FittedGoal::from(&goal.with_tiles(tiles));
        for plan in Plan::for_goal(&start).into_iter().chain(Plan::rivals(&start)) {
            let Price { build, kept, scratch, .. } = plan.price(store);
            // They are not needed in memory, so a store with no folder has no use for them yet.
            if store.folder.is_some() && build > 0.0 && 2 * kept + scratch <= task.budget.memory {
                match load(task, &plan) {
                    Ok(_) | Err(Stop::Memory) => {}
                    Err(stop) => return Err(stop),
                }
            }
        }
    }
    Ok(())
}
