//! The searches, and the choice between them.

mod backward;
mod complete;
mod distinct;
mod enumerate;
mod findings;
mod large;
mod meter;
mod random;
mod route;
mod table;

use complete::with_search;
pub(crate) use findings::Findings;
pub(crate) use large::COMPLETE_NUMBERS;
use meter::Walk;
pub(crate) use meter::{Meter, Stop};
pub(crate) use random::Random;
pub use route::Features;

use crate::expression::tidy;
use crate::model::{Algorithm, Number};
use crate::request::{Domain, Game};

/// Up to this many numbers, the answer is the most elegant.
pub(crate) const ELEGANT_NUMBERS: usize = 6;

pub(crate) fn search(game: &Game, algorithm: Algorithm, all: bool, meter: &Meter) -> Findings {
    let game = &game.plain();
    if algorithm == Algorithm::Enumerate {
        return enumerate::search(game, all, meter);
    }
    let mut findings = Findings::default();
    if all {
        let domain = game.widest();
        let (distinct, walk) = with_search!(game, domain, meter, |search| Ok(search.distinct()))
            .unwrap_or_else(|stop| (Vec::new(), Err(stop)));
        findings.best = distinct.first().cloned();
        (findings.distinct, findings.stop) = (distinct, walk.err());
    } else {
        match best(game, meter) {
            Ok(best) => findings.best = best,
            Err(stop) => findings.stop = Some(stop),
        }
    }
    if findings.best.is_none() && findings.stop.is_none() && !game.uses_every_card {
        match closest(game, meter) {
            Ok(closest) => findings.closest = closest,
            Err(stop) => findings.closest_stop = Some(stop),
        }
    }
    findings
}

fn best(game: &Game, meter: &Meter) -> Result<Option<String>, Stop> {
    if game.cards.len() > ELEGANT_NUMBERS {
        return Ok(large::first(game, meter)?.map(|tree| tidy(&tree, game.domain.ops)));
    }
    for domain in game.tiers() {
        if let Some(best) = with_search!(game, domain, meter, |search| search.most_elegant())? {
            return Ok(Some(best));
        }
    }
    Ok(None)
}

fn closest(game: &Game, meter: &Meter) -> Result<Option<(Number, String)>, Stop> {
    let target = with_search!(game, game.domain, meter, |search| search.closest())?;
    let nearer = Game { target, ..*game };
    Ok(best(&nearer, meter)?.map(|expression| (nearer.target, expression)))
}

/// The most elegant domain in which the game has a solution.
pub(crate) fn solvable_in(game: &Game, meter: &Meter) -> Result<Option<Domain>, Stop> {
    let game = &game.plain();
    for domain in game.tiers() {
        if with_search!(game, domain, meter, |search| search.first())?.is_some() {
            return Ok(Some(domain));
        }
    }
    Ok(None)
}

/// Visits the features of every way to the target.
pub(crate) fn each_route(game: &Game, meter: &Meter, visit: &mut dyn FnMut(&Features)) -> Walk {
    let game = &game.plain();
    let domain = game.widest();
    with_search!(game, domain, meter, |search| search.routes(visit))
}

/// Whether the game has a solution, however inelegant.
pub(crate) fn is_solvable(game: &Game, meter: &Meter) -> Result<bool, Stop> {
    let game = &game.simplified();
    if !game.is_basic() {
        return Ok(solvable_in(game, meter)?.is_some());
    }
    if game.cards.len() > ELEGANT_NUMBERS {
        return Ok(large::first(game, meter)?.is_some());
    }
    let domain = game.widest();
    Ok(with_search!(game, domain, meter, |search| search.first())?.is_some())
}
