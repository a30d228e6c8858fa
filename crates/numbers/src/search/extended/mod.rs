//! The search for games with extras or with the cards in order, and for many targets at once.
//!
//! It runs in *rounds*, each with a higher cap on the extras that an answer may use. Most targets
//! fall to an early round, whose tables are small. Only the last, with no cap, shows that a target
//! can't be made, and then only with values within [`Bounded::BOUND`].

mod costs;
mod elegance;
mod groups;
mod trees;
mod ways;

use self::costs::{ANY_COST, Costs, Part};
use self::elegance::Elegance;
use self::groups::Groups;
use self::trees::{Lister, any_tree};
use super::findings::Findings;
use super::meter::{Meter, Stop, Walk};
use super::random::Random;
use super::table::Subset;
use super::{ELEGANT_NUMBERS, large};
use crate::expression::{Bounded, Slot, Tree, Unary, Value, Written, tidy};
use crate::model::{Extra, Number};
use crate::request::{Domain, Game, Limit};

/// Up to this many numbers, the search with extras is run to its end.
pub(crate) const EXTENDED_NUMBERS: usize = 5;

/// Likewise for numbers in order, with no extra but `join`. Their answers are the most elegant.
pub(crate) const ORDERED_NUMBERS: usize = 9;

const FIRST_TRIALS: u64 = 8;
const FIRST_RATION: u64 = 200_000;

/// How far from the target values are asked for one by one, before all values are scanned.
const NEARBY: i64 = 16;

/// What is found for each of `targets`. They and the cards must be within the bound.
pub(super) fn search(game: &Game, targets: &[Number], all: bool, meter: &Meter) -> Vec<Findings> {
    let mut findings: Vec<_> = targets.iter().map(|_| Findings::default()).collect();
    let walk = Search::new(game, meter).and_then(|search| {
        let mut open: Vec<_> =
            targets.iter().map(Bounded::from_number).zip(&mut findings).collect();
        match game.in_order || game.cards.len() <= EXTENDED_NUMBERS {
            true => search.rounds(&mut open)?,
            false => search.rounds_and_trials(&mut open)?,
        }
        if all || !game.uses_every_card {
            search.add_lists_and_closest(targets, &mut findings, all);
        }
        Ok(())
    });
    if let Err(stop) = walk {
        let cut_short = findings.iter_mut().filter(|found| all || found.best.is_none());
        cut_short.for_each(|found| found.stop = Some(stop));
    }
    // A list that was cut short may lack the best of all.
    for found in findings.iter_mut().filter(|_| all) {
        if let Some(best) = found.best.clone().filter(|best| !found.distinct.contains(best)) {
            found.distinct.insert(0, best);
        }
    }
    findings
}

/// Whether each of `targets` can be made.
pub(super) fn makes(game: &Game, targets: &[Number], meter: &Meter) -> Result<Vec<bool>, Stop> {
    let search = Search::new(game, meter)?;
    let mut made = vec![false; targets.len()];
    for &cap in search.caps() {
        let costs = search.costs(cap);
        for (target, made) in targets.iter().zip(&mut made).filter(|(_, made)| !**made) {
            *made = !search.cheapest(&costs, Bounded::from_number(target))?.is_empty();
        }
    }
    Ok(made)
}

/// A quick try at the small hand that a trial leaves. Its numbers are not digits to be joined.
pub(super) fn finish_trial(small: &Game, meter: &Meter) -> Result<Option<Tree>, Stop> {
    const CAP: u8 = 2;
    let extras = small.domain.extras.without(Extra::Join).without(Extra::Point);
    let fits = small.cards.iter().all(|card| Bounded::new(card).is_some());
    let Some(target) = Bounded::new(&small.target).filter(|_| fits && !extras.is_empty()) else {
        return Ok(None);
    };
    let small = Game { domain: Domain { extras, ..small.domain }, ..small.clone() };
    let search = Search::new(&small, meter)?;
    let costs = search.costs(CAP);
    search.cheapest(&costs, target)?.first().map(|&part| any_tree(&costs, part)).transpose()
}

/// The targets that have no answer yet.
type Open<'f> = Vec<(Bounded, &'f mut Findings)>;

struct Search<'a> {
    game: &'a Game<'a>,
    groups: Groups<'a>,
    /// The groups that a whole answer may use, smallest first.
    roots: Vec<Subset>,
    meter: &'a Meter<'a>,
}

impl<'a> Search<'a> {
    fn new(game: &'a Game<'a>, meter: &'a Meter<'a>) -> Result<Self, Stop> {
        let groups = Groups::new(game, meter)?;
        let roots = game.sizes().flat_map(|size| groups.of_size(size)).collect();
        Ok(Self { game, groups, roots, meter })
    }

    fn costs(&self, cap: u8) -> Costs<'_> {
        Costs::new(&self.groups, self.game.domain, cap, self.meter)
    }

    fn caps(&self) -> &'static [u8] {
        let extras = self.game.domain.extras;
        let has_unary = Unary::ALL.into_iter().any(|unary| extras.has(unary.extra()));
        match self.game.cards.len() {
            _ if extras.is_empty() => &[ANY_COST],
            ..=4 if has_unary => &[1, 3, ANY_COST],
            ..=4 => &[ANY_COST],
            _ => &[0, 1, 2, 3, 5, ANY_COST],
        }
    }

    /// The groups that make `value` with the fewest extras, and then with the fewest cards.
    fn cheapest(&self, costs: &Costs, value: Bounded) -> Result<Vec<Part>, Stop> {
        let (mut cheapest, mut least) = (Vec::<Part>::new(), costs.cap);
        for part in self.roots.iter().map(|&group| Part { group, value }) {
            let is_larger = cheapest
                .first()
                .is_some_and(|first| groups::size(first.group) < groups::size(part.group));
            let Some(budget) = least.checked_sub(is_larger.into()) else { break };
            if let Some(cost) = costs.cost(part, budget)? {
                if cost < least {
                    cheapest.clear();
                }
                cheapest.push(part);
                least = cost;
            }
        }
        Ok(cheapest)
    }

    /// Answers all that it can of `open`, and removes those.
    fn rounds(&self, open: &mut Open) -> Walk {
        self.caps().iter().try_for_each(|&cap| {
            let costs = self.costs(cap);
            let mut tiers = self.tiers(&costs);
            let round = open.iter_mut().try_for_each(|(target, found)| {
                found.best = self.answer(&costs, &mut tiers, *target)?;
                Ok(())
            });
            open.retain(|(_, found)| found.best.is_none());
            round
        })
    }

    /// Every tier, since the game's own target may be only one of many.
    fn tiers<'c>(&self, costs: &'c Costs<'c>) -> Vec<Elegance<'c>> {
        costs.domain.tiers().map(|tier| Elegance::new(costs, tier)).collect()
    }

    fn answer(
        &self,
        costs: &Costs,
        tiers: &mut [Elegance],
        value: Bounded,
    ) -> Result<Option<String>, Stop> {
        let parts = self.cheapest(costs, value)?;
        let Some(&first) = parts.first() else { return Ok(None) };
        if self.game.cards.len()
            > if self.game.in_order { ORDERED_NUMBERS } else { ELEGANT_NUMBERS }
        {
            return Ok(Some(self.text(&any_tree(costs, first)?)));
        }
        for tier in tiers {
            let texts = parts.iter().map(|&part| tier.best(part, Slot::OPEN));
            if let Some(best) = texts.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().min() {
                return Ok(Some(Written::clone(&best).into_text()));
            }
        }
        unreachable!("the last tier is the game's own domain")
    }

    fn text(&self, tree: &Tree) -> String {
        match !self.game.in_order && tree.nodes.iter().all(|node| node.origin.extras() == 0) {
            true => tidy(tree, self.game.domain.ops),
            false => Written::of_tree(&tree.nodes, tree.root, false).into_text(),
        }
    }

    /// For larger hands the rounds take turns with trials, each turn twice the one before.
    fn rounds_and_trials(&self, open: &mut Open) -> Walk {
        let mut random = Random::new(0);
        let mut fits_in_memory = true;
        let is_elegant = self.game.cards.len() <= ELEGANT_NUMBERS;
        if is_elegant && self.game.is_basic() {
            return self.rounds(open);
        }
        for scale in (0u32..).map(|turn| 1u64 << turn.min(32)) {
            // Where fewer cards are better, or the best answer is in reach, the rounds go first.
            if self.game.uses_every_card && !is_elegant {
                self.trials(&self.game.plain(), open, 4 * FIRST_TRIALS * scale, &mut random)?;
            }
            if fits_in_memory {
                let ration = FIRST_RATION * scale * (open.len() as u64 + 1).isqrt();
                let outcome = self.meter.rationed(ration, || self.rounds(open));
                self.meter.release();
                match outcome {
                    Err(Stop::Ration) => {}
                    // Only a basic game of this size has no time limit to end its trials.
                    Err(Stop::Limit(Limit::Memory)) if !self.game.is_basic() => {
                        fits_in_memory = false
                    }
                    outcome => return outcome,
                }
            }
            self.trials(self.game, open, FIRST_TRIALS * scale, &mut random)?;
            if open.is_empty() {
                break;
            }
        }
        Ok(())
    }

    fn trials(&self, game: &Game, open: &mut Open, count: u64, random: &mut Random) -> Walk {
        // Whole values are far quicker to search, and more elegant.
        let domain = game.domain.tiers().next().expect("a domain has a tier");
        for trial in 0..count {
            for (target, found) in open.iter_mut() {
                let game = Game { target: target.to_number(), ..game.clone() };
                let domain = if trial % 4 == 3 { game.domain } else { domain };
                found.best =
                    large::trial(&game, domain, random, self.meter)?.map(|tree| self.text(&tree));
            }
            open.retain(|(_, found)| found.best.is_none());
        }
        Ok(())
    }

    fn add_lists_and_closest(&self, targets: &[Number], findings: &mut [Findings], all: bool) {
        let costs = self.costs(ANY_COST);
        let mut tiers = self.tiers(&costs);
        for (value, found) in targets.iter().map(Bounded::from_number).zip(findings) {
            if all && found.best.is_some() {
                let mut lister = Lister::new(&costs);
                found.stop = self
                    .roots
                    .iter()
                    .try_for_each(|&group| lister.list(Part { group, value }))
                    .err();
                found.distinct = lister.distinct.into_sorted();
            } else if found.best.is_none() && !self.game.uses_every_card {
                let closest = self.closest(&costs, value).and_then(|closest| {
                    Ok(self
                        .answer(&costs, &mut tiers, closest)?
                        .map(|text| (closest.to_number(), text)))
                });
                (found.closest_stop, found.closest) =
                    (closest.as_ref().err().copied(), closest.ok().flatten());
            }
        }
    }

    /// The value nearest to a target that can't be made, the lower of two as near. Only for rules
    /// with whole values.
    fn closest(&self, costs: &Costs, target: Bounded) -> Result<Bounded, Stop> {
        let offsets = (1..=NEARBY).flat_map(|distance| [-distance, distance]);
        for value in offsets.filter_map(|offset| target.plus(&Bounded::fraction(offset, 1))) {
            if !self.cheapest(costs, value)?.is_empty() {
                return Ok(value);
            }
        }
        let nearness = |value: &Bounded| {
            value
                .small_whole()
                .zip(target.small_whole())
                .map(|(value, target)| (value.abs_diff(target), value))
        };
        let mut closest = None;
        for &group in &self.roots {
            let values = costs.table(group)?;
            self.meter.spend(values.rising.len())?;
            closest =
                values.rising.iter().map(|&(value, _)| value).chain(closest).min_by_key(nearness);
        }
        Ok(closest.expect("a card makes itself"))
    }
}
