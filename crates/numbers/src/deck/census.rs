//! Solving every hand of a deck.

use std::ops::Range;
use std::sync::Mutex;

use parlour_base::limits::Limits;
use parlour_base::machine;
use parlour_base::threads::{in_parallel, lock};
use serde::Serialize;

use super::countdown::Reach;
use super::{Deck, Hands, hand_of, stopped};
use crate::model::{Error, Hand, Number, Refusal, Rules};
use crate::request::{Domain, Game, Options, Progress, Quiet, Watcher};
use crate::search::{Meter, solvable_in, solvable_with_extras};
use crate::solver::limits::{bound, most_searched_completely, require_searchable};

/// What a deck holds. It serialises to the JSON record that `make24 census` prints.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Census {
    /// The different hands, which Countdown calls selections.
    pub hands: u64,
    /// The pairs of a hand and a target.
    pub rounds: u64,
    /// The rounds that have a solution.
    pub solvable: u64,
    /// The solvable rounds that have none without a fraction, where fractions are allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub need_fraction: Option<u64>,
    /// The hands that make every target, where there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reach_every_target: Option<u64>,
    /// With extras, the other rounds have no solution as far as this [bound](crate::Solution::bound).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<Number>,
}

/// Solves every hand of a deck for each of its targets, on the calling thread.
///
/// ```
/// use parlour_numbers::{Deck, census};
///
/// let census = census(&Deck::default(), &())?;
/// assert_eq!((census.hands, census.solvable, census.need_fraction), (715, 566, Some(10)));
/// # Ok::<(), parlour_numbers::Error>(())
/// ```
///
/// # Errors
/// If the deck's options are out of range, or the watcher cancels.
pub fn census(deck: &Deck, watcher: &dyn Watcher) -> Result<Census, Error> {
    census_by_hand(deck, 1, watcher, &mut |_, _| {})
}

/// A [`census`] on up to `threads` threads, which also shows `visit` each hand, in order, with how
/// many targets it makes. WebAssembly uses one thread.
///
/// # Errors
/// As for [`census`].
pub fn census_by_hand(
    deck: &Deck,
    threads: usize,
    watcher: &dyn Watcher,
    visit: &mut dyn FnMut(&Hand, u64),
) -> Result<Census, Error> {
    let (hands, targets) = (deck.hands()?, deck.targets());
    let total = hands.count();
    let largest = hand_of(&hands.cards(total - 1)).with_target(targets[0].clone());
    let game = Game::new(&largest, &deck.options())?.simplified();
    require_searchable(&game, false)?;
    let limit = most_searched_completely(&game);
    if game.cards.len() > limit {
        return Err(Refusal::TooManyNumbers { work: "a census with extras", limit }.into());
    }
    let mut census = Census {
        hands: total,
        rounds: total * targets.len() as u64,
        solvable: 0,
        need_fraction: (deck.rules == Rules::TwentyFour && !deck.no_fractions).then_some(0),
        reach_every_target: (targets.len() > 1).then_some(0),
        bound: bound(&game, &deck.options()),
    };
    let mut most_threads = MAX_THREADS;
    if deck.rules == Rules::Countdown {
        most_threads = most_threads.min(machine::usable_memory() / COUNTDOWN_BYTES);
    }
    let threads = Some(threads.min(most_threads as usize));
    let threads = Limits { threads, ..Limits::default() }.thread_count();
    let mut counters: Vec<_> = (0..threads).map(|_| Counter::new(deck, &hands, &targets)).collect();
    for start in (0..total).step_by(threads * SHARE) {
        let end = total.min(start + (threads * SHARE) as u64);
        for count in count_in_parallel(&mut counters, start..end, watcher)? {
            census.solvable += count.made;
            census.need_fraction = census.need_fraction.map(|sum| sum + count.need_fraction);
            let is_full = count.made == targets.len() as u64;
            census.reach_every_target =
                census.reach_every_target.map(|sum| sum + u64::from(is_full));
            visit(&count.hand, count.made);
        }
        watcher.progress(&Progress { done: end, total: Some(total) });
    }
    Ok(census)
}

/// The hands that a thread counts at a time.
const SHARE: usize = 512;
/// Each thread keeps its own Countdown values, so more would cost memory and gain little.
const MAX_THREADS: u64 = 16;
/// What those values come to.
const COUNTDOWN_BYTES: u64 = 32 << 20;

struct Count {
    hand: Hand,
    made: u64,
    need_fraction: u64,
}

/// Gives each counter a share of `indices`.
fn count_in_parallel(
    counters: &mut [Counter],
    indices: Range<u64>,
    watcher: &dyn Watcher,
) -> Result<Vec<Count>, Error> {
    let starts = indices.clone().step_by(SHARE);
    let shares = starts.map(|start| start..indices.end.min(start + SHARE as u64));
    let mut jobs: Vec<_> =
        counters.iter_mut().zip(shares).map(|job| (job, Ok(Vec::new()))).collect();
    let threads = jobs.len();
    let waiting = Mutex::new(jobs.iter_mut());
    let next = || lock(&waiting).next();
    in_parallel(threads, |_| {
        while let Some(((counter, share), counts)) = next() {
            *counts = counter.count_each(share.clone(), watcher);
        }
    });
    let mut all = Vec::new();
    for (_, counts) in jobs {
        all.append(&mut counts?);
    }
    Ok(all)
}

struct Counter<'a> {
    hands: &'a Hands,
    targets: &'a [Number],
    options: Options,
    /// Answers for all of Countdown's targets at once.
    reach: Option<Reach>,
}

impl<'a> Counter<'a> {
    fn new(deck: &Deck, hands: &'a Hands, targets: &'a [Number]) -> Self {
        let options = Options { target: targets.first().cloned(), ..deck.options() };
        let is_all_of_countdown =
            deck.rules == Rules::Countdown && deck.target.is_none() && !deck.in_order;
        let reach = is_all_of_countdown.then(|| Reach::new(deck.ops));
        Self { hands, targets, options, reach }
    }

    fn count_each(
        &mut self,
        indices: Range<u64>,
        watcher: &dyn Watcher,
    ) -> Result<Vec<Count>, Error> {
        let quiet = Quiet(watcher);
        let meter = Meter::new(&quiet, None, None);
        indices.map(|index| self.count(index, &meter)).collect()
    }

    fn count(&mut self, index: u64, meter: &Meter) -> Result<Count, Error> {
        meter.spend(32).map_err(|_| Error::Cancelled)?;
        let cards = self.hands.cards(index);
        let mut count = Count { hand: hand_of(&cards), made: 0, need_fraction: 0 };
        if let Some(reach) = &mut self.reach {
            return Ok(Count { made: reach.count_targets(&cards), ..count });
        }
        let mut game = Game::new(&count.hand, &self.options)?;
        let mut add = |domain: Option<Domain>| {
            count.made += u64::from(domain.is_some());
            count.need_fraction += u64::from(domain.is_some_and(|domain| domain.fractions));
        };
        if game.simplified().is_basic() {
            for target in self.targets {
                game.target = target.clone();
                add(solvable_in(&game, meter).map_err(stopped)?);
            }
        } else {
            let domains = solvable_with_extras(&game, self.targets, meter).map_err(stopped)?;
            domains.into_iter().for_each(add);
        }
        Ok(count)
    }
}
