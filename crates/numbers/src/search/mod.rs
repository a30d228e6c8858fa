//! The searches, and the choice between them.

mod backward;
mod complete;
mod distinct;
mod enumerate;
mod large;
mod table;

use complete::with_search;
pub(crate) use large::COMPLETE_NUMBERS;

use crate::difficulty::Features;
use crate::game::{Domain, Game};
use crate::watch::{Budget, Stop, Walk};
use crate::writing::tidy;
use crate::{Algorithm, Number};

/// Up to this many numbers, the answer is the most elegant.
pub(crate) const ELEGANT_NUMBERS: usize = 6;

#[derive(Default)]
pub(crate) struct Findings {
    pub best: Option<String>,
    /// Filled only when asked for.
    pub distinct: Vec<String>,
    pub closest: Option<(Number, String)>,
    /// What cut the search for solutions short. If nothing did, having none is a proof.
    pub stop: Option<Stop>,
    /// What cut the search for the closest value short.
    pub closest_stop: Option<Stop>,
}

pub(crate) fn search(game: &Game, algorithm: Algorithm, all: bool, budget: &Budget) -> Findings {
    if algorithm == Algorithm::Enumerate {
        return enumerate::search(game, all, budget);
    }
    let mut findings = Findings::default();
    if all {
        let domain = game.widest();
        let (distinct, walk) = with_search!(game, domain, budget, |search| search.distinct());
        findings.best = distinct.first().cloned();
        (findings.distinct, findings.stop) = (distinct, walk.err());
    } else {
        match best(game, budget) {
            Ok(best) => findings.best = best,
            Err(stop) => findings.stop = Some(stop),
        }
    }
    if findings.best.is_none() && findings.stop.is_none() && !game.uses_every_card {
        match closest(game, budget) {
            Ok(closest) => findings.closest = closest,
            Err(stop) => findings.closest_stop = Some(stop),
        }
    }
    findings
}

fn best(game: &Game, budget: &Budget) -> Result<Option<String>, Stop> {
    if game.cards.len() > ELEGANT_NUMBERS {
        return Ok(large::first(game, budget)?.map(|tree| tidy(&tree, game.domain.ops)));
    }
    for domain in game.tiers() {
        if let Some(best) = with_search!(game, domain, budget, |search| search.most_elegant())? {
            return Ok(Some(best));
        }
    }
    Ok(None)
}

fn closest(game: &Game, budget: &Budget) -> Result<Option<(Number, String)>, Stop> {
    let target = with_search!(game, game.domain, budget, |search| search.closest())?;
    let nearer = Game { target, ..*game };
    Ok(best(&nearer, budget)?.map(|expression| (nearer.target, expression)))
}

/// The most elegant domain in which the game has a solution.
pub(crate) fn solvable_in(game: &Game, budget: &Budget) -> Result<Option<Domain>, Stop> {
    for domain in game.tiers() {
        if with_search!(game, domain, budget, |search| search.first())?.is_some() {
            return Ok(Some(domain));
        }
    }
    Ok(None)
}

/// Visits the features of every way to the target.
pub(crate) fn each_route(game: &Game, budget: &Budget, visit: &mut dyn FnMut(&Features)) -> Walk {
    let domain = game.widest();
    with_search!(game, domain, budget, |search| search.routes(visit))
}
