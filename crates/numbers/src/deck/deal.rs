//! Dealing solvable hands.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::{Deck, Hands, hand_of, stopped};
use crate::model::{Difficulty, Error, Hand, Number, Refusal, Rules, Targets};
use crate::request::{Domain, Game, Progress, Quiet, Watcher};
use crate::search::{COMPLETE_NUMBERS, ELEGANT_NUMBERS, Meter, Random, Stop, is_solvable};
use crate::solver::difficulty;
use crate::solver::limits::{most_searched_completely, require_searchable};

const MAX_COUNT: usize = 1_000_000;

/// So many targets, times the hands of the largest deck, still fit in 64 bits.
const MAX_TARGETS: u64 = 10_000_000;

/// A large deck is given up on after this many unfit hands in a row.
const PATIENCE: u64 = 50_000;

/// A hand too large to search completely is passed over after this much work, and counts as this
/// many unfit ones.
const RATION: (u64, u64) = (2_000_000, 500);

/// What to deal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DealOptions {
    /// The rules and the cards.
    pub deck: Deck,
    /// How many hands: 1 by default, and at most a million.
    pub count: usize,
    /// The same seed and options always give the same hands.
    pub seed: u64,
    /// Only hands of this difficulty.
    pub difficulty: Option<Difficulty>,
    /// How many cards a hand has, up to 8, in place of the game's own number. Each number in the
    /// range is as likely as any other, while there are hands of it.
    pub cards: Option<RangeInclusive<usize>>,
    /// The targets to draw from, in place of the game's own. The deck may then name no target.
    pub targets: Option<Targets>,
}

impl Default for DealOptions {
    fn default() -> Self {
        Self {
            deck: Deck::default(),
            count: 1,
            seed: 0,
            difficulty: None,
            cards: None,
            targets: None,
        }
    }
}

impl DealOptions {
    fn sizes(&self) -> Result<RangeInclusive<usize>, Error> {
        let usual = self.deck.hand_size();
        let sizes = self.cards.clone().unwrap_or(usual..=usual);
        if sizes.is_empty() || *sizes.start() == 0 || *sizes.end() > COMPLETE_NUMBERS {
            let limit = COMPLETE_NUMBERS as u64;
            return Err(Refusal::OutOfRange { option: "cards", limit }.into());
        }
        if self.difficulty.is_some() && *sizes.end() > ELEGANT_NUMBERS {
            let work = "rating the difficulty";
            return Err(Refusal::TooManyNumbers { work, limit: ELEGANT_NUMBERS }.into());
        }
        Ok(sizes)
    }

    /// The lowest target, and how many whole steps from it are targets.
    fn targets(&self) -> Result<(Number, u64), Error> {
        let targets = match (&self.deck.target, self.targets) {
            (Some(target), None) => return Ok((target.clone(), 1)),
            (Some(one), Some(run)) => {
                return Err(Refusal::TwoTargets(one.to_string(), run.to_string()).into());
            }
            (None, targets) => targets.unwrap_or_else(|| self.deck.usual_targets()),
        };
        let lowest = targets.first().into();
        Domain::new(&self.deck.options()).require(&lowest)?;
        match targets.last().abs_diff(targets.first()) {
            span @ ..MAX_TARGETS => Ok((lowest, span + 1)),
            _ => {
                Err(Refusal::OutOfRange { option: "the count of targets", limit: MAX_TARGETS }
                    .into())
            }
        }
    }
}

/// Deals different solvable hands, each as likely as any other of its size. A hand names its own
/// target, unless that is the 24 of the 24 game. A larger count begins with a smaller one's hands.
///
/// ```
/// use parlour_numbers::{DealOptions, Difficulty, deal};
///
/// let mut options = DealOptions::default();
/// options.count = 5;
/// options.difficulty = Some(Difficulty::Hard);
/// assert_eq!(deal(&options, &())?.len(), 5);
/// # Ok::<(), parlour_numbers::Error>(())
/// ```
///
/// # Errors
/// If the deck hasn't enough such hands, an option is out of range, or the watcher cancels.
pub fn deal(options: &DealOptions, watcher: &dyn Watcher) -> Result<Vec<Hand>, Error> {
    let DealOptions { deck, count, difficulty, .. } = options;
    if !(1..=MAX_COUNT).contains(count) {
        return Err(Refusal::OutOfRange { option: "count", limit: MAX_COUNT as u64 }.into());
    }
    let sizes = options.sizes()?.map(|size| deck.hands_of(size)).collect::<Result<Vec<_>, _>>()?;
    let ((lowest, targets), rules) = (options.targets()?, deck.options());
    let mut piles: Vec<_> =
        sizes.into_iter().map(|hands| Pile::new(hands, targets)).collect::<Result<_, _>>()?;
    let mut random = Random::new(options.seed);
    let quiet = Quiet(watcher);
    let meter = Meter::new(&quiet, None, None);

    // The next hand of a pile that fits.
    let next = |pile: &mut Pile, random: &mut Random| {
        let mut unfit = 0;
        while unfit < PATIENCE {
            let Some((hand, place)) = pile.draw(random) else { break };
            let target = lowest.plus(&(place as i64).into());
            let is_usual = deck.rules == Rules::TwentyFour && target.to_i64() == Some(24);
            let hand = if is_usual { hand } else { hand.with_target(target) };
            let game = Game::new(&hand, &rules)?.simplified();
            require_searchable(&game, difficulty.is_some())?;
            let is_large = game.cards.len() > most_searched_completely(&game);
            let fits = || fits(&game, deck.rules, *difficulty, &meter);
            match if is_large { meter.rationed(RATION.0, fits) } else { fits() } {
                Ok(true) => return Ok(Some(hand)),
                Ok(false) => unfit += 1,
                Err(Stop::Ration) => (unfit, pile.has_passed_over) = (unfit + RATION.1, true),
                Err(stop) => return Err(stopped(stop)),
            }
        }
        Ok::<_, Error>(None)
    };
    let (mut dealt, mut exhausted) = (Vec::new(), true);
    while dealt.len() < *count {
        let place = match piles.len() {
            0 => {
                let (wanted, found) = (*count, dealt.len());
                return Err(Refusal::NotEnoughHands { wanted, found, exhausted }.into());
            }
            // Drawing for a single pile would change what seeds mean.
            1 => 0,
            several => random.below(several as u64) as usize,
        };
        match next(&mut piles[place], &mut random)? {
            Some(hand) => dealt.push(hand),
            None => {
                let pile = piles.remove(place);
                exhausted &= pile.size == 0 && !pile.has_passed_over;
            }
        }
        watcher.progress(&Progress { done: dealt.len() as u64, total: Some(*count as u64) });
    }
    Ok(dealt)
}

fn fits(
    game: &Game,
    rules: Rules,
    wanted: Option<Difficulty>,
    meter: &Meter,
) -> Result<bool, Stop> {
    Ok(match wanted {
        None => is_solvable(game, meter)?,
        Some(_) => {
            difficulty::rate(game, meter)?.map(|rating| Difficulty::of(rating, rules)) == wanted
        }
    })
}

/// The rounds, each a hand and a target, drawn without repeats. It is a Fisher-Yates shuffle that
/// stores only the places that have changed, since a deck can have billions of them.
struct Pile {
    hands: Hands,
    size: u64,
    moved: FxHashMap<u64, u64>,
    /// Whether a hand was dropped before its search had ended.
    has_passed_over: bool,
}

impl Pile {
    fn new(hands: Hands, targets: u64) -> Result<Self, Error> {
        // Only rows of cards in order can be so many.
        let limit = u64::MAX / hands.count().max(1);
        let too_many = Refusal::OutOfRange { option: "the count of targets", limit };
        let size = hands.count().checked_mul(targets).ok_or(too_many)?;
        Ok(Self { size, hands, moved: FxHashMap::default(), has_passed_over: false })
    }

    /// A hand, and the place of its target among the targets.
    fn draw(&mut self, random: &mut Random) -> Option<(Hand, u64)> {
        let last = self.size.checked_sub(1)?;
        let place = random.below(self.size);
        self.size = last;
        let top = self.moved.remove(&last).unwrap_or(last);
        let round =
            if place == last { top } else { self.moved.insert(place, top).unwrap_or(place) };
        let count = self.hands.count();
        Some((hand_of(&self.hands.cards(round % count)), round / count))
    }
}
