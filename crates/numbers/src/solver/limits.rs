//! What a search refuses, how long it may take, and what it proves.

use std::time::Duration;

use super::solve::Status;
use crate::expression::Bounded;
use crate::model::{Algorithm, Error, Extra, Number, Refusal, excerpt, run_together};
use crate::request::{Game, Options, Watcher};
use crate::search::{
    COMPLETE_NUMBERS, ELEGANT_NUMBERS, EXTENDED_NUMBERS, Meter, ORDERED_NUMBERS, may_pass_bound,
};

/// Work that can't be sure of its end would otherwise have none.
const DEFAULT_TIME_FOR_LONG_WORK: Duration = Duration::from_secs(10);

/// A basic hand of up to this many numbers takes too little memory to crowd out another.
const SLIGHT_NUMBERS: usize = 5;

/// The meter for the search of a game.
///
/// # Errors
/// If the game is too large for what is asked.
pub(super) fn meter_for<'a>(
    game: &Game,
    options: &Options,
    watcher: &'a dyn Watcher,
) -> Result<Meter<'a>, Error> {
    let game = &game.simplified();
    refuse_oversized(game, options)?;
    let default_time = may_run_long(game, options).then_some(DEFAULT_TIME_FOR_LONG_WORK);
    let meter = Meter::new(watcher, options.time_limit.or(default_time), options.memory_limit);
    let is_slight = game.cards.len() <= SLIGHT_NUMBERS - usize::from(!game.is_basic());
    Ok(if is_slight { meter } else { meter.sharing() })
}

fn may_run_long(game: &Game, options: &Options) -> bool {
    let lists_with_extras =
        !game.is_basic() && (options.all || options.algorithm == Algorithm::Enumerate);
    lists_with_extras || game.cards.len() > most_searched_completely(game)
}

/// Up to how many numbers a [simplified](Game::simplified) game's search is run to its end.
pub(crate) fn most_searched_completely(game: &Game) -> usize {
    match game.domain.extras.without(Extra::Join).is_empty() {
        _ if game.is_basic() => COMPLETE_NUMBERS,
        true if game.in_order => ORDERED_NUMBERS,
        _ => EXTENDED_NUMBERS,
    }
}

/// Refuses what only a basic game can have: a rating, or numbers of any size.
pub(crate) fn require_searchable(game: &Game, is_rated: bool) -> Result<(), Error> {
    match game.simplified().is_basic() {
        true => Ok(()),
        false if is_rated => Err(Refusal::Unrated.into()),
        false => game.cards.iter().chain([&game.target]).try_for_each(require_within_bound),
    }
}

fn refuse_oversized(game: &Game, options: &Options) -> Result<(), Error> {
    require_searchable(game, options.rate)?;
    let most_listed = if game.in_order { ORDERED_NUMBERS } else { COMPLETE_NUMBERS };
    let limits = [
        (options.algorithm == Algorithm::Enumerate, "plain enumeration", ELEGANT_NUMBERS),
        (options.rate, "rating the difficulty", ELEGANT_NUMBERS),
        (options.all, "listing all solutions", most_listed),
    ];
    match limits.into_iter().find(|&(asked, _, limit)| asked && game.cards.len() > limit) {
        Some((_, work, limit)) => Err(Refusal::TooManyNumbers { work, limit }.into()),
        None => Ok(()),
    }
}

pub(super) fn require_within_bound(number: &Number) -> Result<(), Error> {
    match Bounded::new(number) {
        Some(_) => Ok(()),
        None => Err(Refusal::PastBound(excerpt(&number.to_string()), Bounded::POWER_OF_TEN).into()),
    }
}

/// The bound on values that a finding of no solution rests on, if it rests on one.
pub(crate) fn bound(game: &Game, options: &Options) -> Option<Number> {
    let is_bounded =
        !options.allow.is_empty() || (!game.simplified().is_basic() && may_pass_bound(game));
    is_bounded.then(|| Bounded::BOUND.into())
}

/// What a reader has to know to take a result rightly.
pub(super) fn note(game: &Game, options: &Options, status: Status) -> Option<String> {
    const DISTINCT: &str = "with extras or in order, solutions count as distinct unless they only \
                            rearrange sums and products: no law of powers, roots or factorials is used";
    let bounded = |_| {
        let power = Bounded::POWER_OF_TEN;
        format!(
            "the search is bounded: it tries no value with a numerator or denominator above 10^{power}"
        )
    };
    match status {
        Status::Unsolvable => {
            let notes =
                [run_together(game.cards, options.allow), bound(game, options).map(bounded)];
            notes.into_iter().flatten().reduce(|first, second| format!("{first}; {second}"))
        }
        Status::Solved if options.all && !game.simplified().is_basic() => Some(DISTINCT.into()),
        _ => None,
    }
}
