//! The searches, and the choice between them.

mod backward;
mod complete;
mod distinct;
mod enumerate;
mod extended;
mod findings;
mod large;
mod meter;
mod random;
mod route;
mod table;

use complete::with_search;
pub(crate) use extended::{EXTENDED_NUMBERS, ORDERED_NUMBERS};
pub(crate) use findings::Findings;
pub(crate) use large::COMPLETE_NUMBERS;
use meter::Walk;
pub(crate) use meter::{Meter, Stop};
pub(crate) use random::Random;
pub use route::Features;

use crate::expression::{Bounded, tidy, weight};
use crate::model::{Algorithm, Number};
use crate::request::{Domain, Game};

/// Up to this many numbers, the answer is the most elegant.
pub(crate) const ELEGANT_NUMBERS: usize = 6;

pub(crate) fn search(game: &Game, algorithm: Algorithm, all: bool, meter: &Meter) -> Findings {
    let game = &game.simplified();
    if algorithm == Algorithm::Enumerate {
        return enumerate::search(game, all, meter);
    }
    if game.is_basic() {
        return search_basic(game, all, meter);
    }
    // An answer without extras is the most elegant, and far quicker to find.
    if !all && !game.in_order && game.cards.len() <= ELEGANT_NUMBERS {
        match best(&game.plain(), meter) {
            Ok(None) => {}
            Ok(best) => return Findings { best, ..Findings::default() },
            Err(stop) => return Findings { stop: Some(stop), ..Findings::default() },
        }
    }
    extended::search(game, std::slice::from_ref(&game.target), all, meter).swap_remove(0)
}

/// What is found for each of `targets`, of which the game's own is the lowest.
pub(crate) fn search_targets(
    game: &Game,
    targets: &[Number],
    algorithm: Algorithm,
    all: bool,
    meter: &Meter,
) -> Vec<Findings> {
    let game = &game.simplified();
    let can_share = !game.is_basic()
        || (!all
            && !may_pass_bound(game)
            && targets.iter().all(|target| Bounded::new(target).is_some()));
    if algorithm == Algorithm::Auto && can_share {
        return extended::search(game, targets, all, meter);
    }
    let each = |target: &Number| match meter.check() {
        Ok(()) => search(&Game { target: target.clone(), ..game.clone() }, algorithm, all, meter),
        Err(stop) => Findings { stop: Some(stop), ..Findings::default() },
    };
    targets.iter().map(each).collect()
}

/// Whether `+ - * /` alone might take the cards past the bound of the search with extras.
pub(crate) fn may_pass_bound(game: &Game) -> bool {
    weight(game.cards).is_none_or(|weight| weight > Bounded::BOUND)
}

fn search_basic(game: &Game, all: bool, meter: &Meter) -> Findings {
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
    let game = &game.simplified();
    if !game.is_basic() {
        return Ok(solvable_with_extras(game, std::slice::from_ref(&game.target), meter)?[0]);
    }
    for domain in game.tiers() {
        if with_search!(game, domain, meter, |search| search.first())?.is_some() {
            return Ok(Some(domain));
        }
    }
    Ok(None)
}

/// For each of `targets`, a domain in which a game that isn't basic makes it: one without fractions
/// if there is any. The targets share their searches.
pub(crate) fn solvable_with_extras(
    game: &Game,
    targets: &[Number],
    meter: &Meter,
) -> Result<Vec<Option<Domain>>, Stop> {
    let mut domains = vec![None; targets.len()];
    if let ([target], false) = (targets, game.in_order) {
        let plain = Game { target: target.clone(), ..game.plain() };
        domains[0] = solvable_in(&plain, meter)?.filter(|domain| !domain.fractions);
    }
    let whole = Domain { fractions: false, ..game.domain };
    let has_whole_cards = game.cards.iter().all(Number::is_whole);
    for domain in
        [whole, game.domain].into_iter().skip(usize::from(whole == game.domain || !has_whole_cards))
    {
        let open: Vec<_> = (0..targets.len()).filter(|&place| domains[place].is_none()).collect();
        if open.is_empty() {
            break;
        }
        let asked: Vec<_> = open.iter().map(|&place| targets[place].clone()).collect();
        let made = extended::makes(&Game { domain, ..game.clone() }, &asked, meter)?;
        for (place, made) in open.into_iter().zip(made) {
            domains[place] = made.then_some(domain);
        }
    }
    Ok(domains)
}

/// Visits the features of every way to the target.
pub(crate) fn each_route(game: &Game, meter: &Meter, visit: &mut dyn FnMut(&Features)) -> Walk {
    let game = &game.simplified();
    let domain = game.widest();
    with_search!(game, domain, meter, |search| search.routes(visit))
}

/// Whether the game has a solution, however inelegant.
pub(crate) fn is_solvable(game: &Game, meter: &Meter) -> Result<bool, Stop> {
    let game = &game.simplified();
    if !game.is_basic() {
        let (target, is_small) =
            (std::slice::from_ref(&game.target), game.cards.len() <= ELEGANT_NUMBERS);
        // Trials solve most large hands at once, but would take a result for a digit.
        if !is_small && game.results == 0 && game.uses_every_card {
            let found = extended::search(game, target, false, meter).swap_remove(0);
            return found.stop.map_or(Ok(found.best.is_some()), Err);
        }
        // An answer without extras is far quicker to find.
        return Ok((is_small && !game.in_order && is_solvable(&game.plain(), meter)?)
            || extended::makes(game, target, meter)?[0]);
    }
    if game.cards.len() > ELEGANT_NUMBERS {
        return Ok(large::first(game, meter)?.is_some());
    }
    complete::has_solution(game, meter)
}
