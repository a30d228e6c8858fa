//! Dealing solvable hands.

use rustc_hash::FxHashMap;

use super::{Deck, hand_of};
use crate::model::{Difficulty, Error, Hand, Refusal, Rules};
use crate::request::{Game, Progress, Quiet, Watcher};
use crate::search::{Meter, Random, Stop, solvable_in};
use crate::solver::difficulty;

const MAX_COUNT: usize = 1_000_000;

/// A large deck is given up on after this many unfit hands in a row.
const PATIENCE: u64 = 50_000;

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
}

impl Default for DealOptions {
    fn default() -> Self {
        Self { deck: Deck::default(), count: 1, seed: 0, difficulty: None }
    }
}

/// Deals different solvable hands, each as likely as any other. A hand names its own target,
/// unless that is the 24 of the 24 game. A larger count begins with the hands of a smaller one.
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
    let (hands, targets, rules) = (deck.hands()?, deck.targets(), deck.options());
    let mut random = Random::new(options.seed);
    let mut pile = Pile { size: hands.count() * targets.len() as u64, moved: FxHashMap::default() };
    let quiet = Quiet(watcher);
    let meter = Meter::new(&quiet, None, None);

    let (mut dealt, mut misses) = (Vec::new(), 0);
    while dealt.len() < *count {
        let Some(round) = pile.draw(&mut random).filter(|_| misses < PATIENCE) else {
            let exhausted = misses < PATIENCE;
            return Err(
                Refusal::NotEnoughHands { wanted: *count, found: dealt.len(), exhausted }.into()
            );
        };
        let mut hand = hand_of(&hands.cards(round % hands.count()));
        let target = &targets[(round / hands.count()) as usize];
        if deck.rules != Rules::TwentyFour || target.to_i64() != Some(24) {
            hand = hand.with_target(target.clone());
        }
        let game = Game::new(&hand, &rules)?;
        if fits(&game, deck.rules, *difficulty, &meter).map_err(|_| Error::Cancelled)? {
            dealt.push(hand);
            misses = 0;
            watcher.progress(&Progress { done: dealt.len() as u64, total: Some(*count as u64) });
        } else {
            misses += 1;
        }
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
        None => solvable_in(game, meter)?.is_some(),
        Some(_) => {
            difficulty::rate(game, meter)?.map(|rating| Difficulty::of(rating, rules)) == wanted
        }
    })
}

/// The numbers below `size`, drawn without repeats. It is a Fisher-Yates shuffle that stores only
/// the places that have changed, since a deck can have billions of rounds.
struct Pile {
    size: u64,
    moved: FxHashMap<u64, u64>,
}

impl Pile {
    fn draw(&mut self, random: &mut Random) -> Option<u64> {
        let last = self.size.checked_sub(1)?;
        let place = random.below(self.size);
        self.size = last;
        let top = self.moved.remove(&last).unwrap_or(last);
        Some(if place == last { top } else { self.moved.insert(place, top).unwrap_or(place) })
    }
}
