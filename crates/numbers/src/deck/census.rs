//! Solving every hand of a deck.

use serde::Serialize;

use super::countdown::Reach;
use super::{Deck, hand_of};
use crate::game::Game;
use crate::search::solvable_in;
use crate::watch::{Budget, Quiet};
use crate::{Error, Hand, Options, Progress, Rules, Watcher};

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
}

/// Solves every hand of a deck for each of its targets.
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
    census_by_hand(deck, watcher, &mut |_, _| {})
}

/// A [`census`] that also shows `visit` each hand, in order, with how many targets it makes.
///
/// # Errors
/// As for [`census`].
pub fn census_by_hand(
    deck: &Deck,
    watcher: &dyn Watcher,
    visit: &mut dyn FnMut(&Hand, u64),
) -> Result<Census, Error> {
    let (hands, targets) = (deck.hands()?, deck.targets());
    let options = Options { target: targets.first().cloned(), ..deck.options() };
    let mut census = Census {
        hands: hands.count(),
        rounds: hands.count() * targets.len() as u64,
        solvable: 0,
        need_fraction: (deck.rules == Rules::TwentyFour && !deck.no_fractions).then_some(0),
        reach_every_target: (targets.len() > 1).then_some(0),
    };
    let is_all_of_countdown = deck.rules == Rules::Countdown && deck.target.is_none();
    let mut reach = is_all_of_countdown.then(|| Reach::new(deck.ops));
    let quiet = Quiet(watcher);
    let budget = Budget::new(&quiet, None, None);

    for index in 0..hands.count() {
        if index % 64 == 0 && watcher.cancelled() {
            return Err(Error::Cancelled);
        }
        let cards = hands.cards(index);
        let hand = hand_of(&cards);
        let mut made = 0;
        if let Some(reach) = &mut reach {
            made = reach.count_targets(&cards);
        } else {
            let mut game = Game::new(&hand, &options)?;
            for target in &targets {
                game.target = target.clone();
                let domain = solvable_in(&game, &budget).map_err(|_| Error::Cancelled)?;
                made += u64::from(domain.is_some());
                count_if(&mut census.need_fraction, domain.is_some_and(|domain| domain.fractions));
            }
        }
        census.solvable += made;
        count_if(&mut census.reach_every_target, made == targets.len() as u64);
        visit(&hand, made);
        if index % 64 == 63 || index + 1 == hands.count() {
            watcher.progress(&Progress { done: index + 1, total: Some(hands.count()) });
        }
    }
    Ok(census)
}

fn count_if(count: &mut Option<u64>, condition: bool) {
    if let Some(count) = count {
        *count += u64::from(condition);
    }
}
