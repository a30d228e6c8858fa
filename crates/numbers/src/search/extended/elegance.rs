//! The most elegant text of a value.
//!
//! An answer with the fewest extras makes each of its parts with the fewest, so only those ways are
//! followed. Parentheses add up, and rival texts of a part hold the same cards and as many extras,
//! so neither begins the other. The best text is therefore made of the best texts of its parts, and
//! each of those is found once for each kind of slot.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::costs::{Costs, Part};
use super::ways::{Wanted, Way};
use crate::expression::{Operator, Side, Slot, Written};
use crate::request::Domain;
use crate::search::meter::Stop;

type Text = Option<Rc<Written>>;

/// An entry while its table doubles, and its text.
const TEXT_BYTES: usize = 3 * size_of::<((Part, Slot), Text)>() + 128;

/// The best texts whose operations keep within one tier.
pub(super) struct Elegance<'a> {
    costs: &'a Costs<'a>,
    tier: Domain,
    texts: FxHashMap<(Part, Slot), Text>,
}

impl<'a> Elegance<'a> {
    pub fn new(costs: &'a Costs<'a>, tier: Domain) -> Self {
        Self { costs, tier, texts: FxHashMap::default() }
    }

    pub fn best(&mut self, part: Part, slot: Slot) -> Result<Text, Stop> {
        if let Some(text) = self.texts.get(&(part, slot)) {
            return Ok(text.clone());
        }
        let costs = self.costs;
        let Some(cost) = costs.cost(part, costs.cap)? else { return Ok(None) };
        let mut best: Option<Written> = None;
        let wanted = Wanted { budget: cost.into(), tier: self.tier, slot };
        costs.each_way(part, &wanted, &mut |way, _| self.improve(&mut best, part, way, slot))?;
        if slot != Slot::OPEN && best.as_ref().is_none_or(|best| best.parentheses > 0) {
            keep_better(&mut best, self.best(part, Slot::OPEN)?.map(|open| open.enclosed()));
        }
        costs.keep(TEXT_BYTES)?;
        self.texts.try_reserve(1)?;
        Ok(self.texts.entry((part, slot)).or_insert(best.map(Rc::new)).clone())
    }

    fn improve(
        &mut self,
        best: &mut Option<Written>,
        part: Part,
        way: Way,
        slot: Slot,
    ) -> Result<(), Stop> {
        let text = match way {
            Way::Card => Some(Written::card(&part.value)),
            Way::Numeral(numeral) => Some(Written::numeral(numeral, &part.value)),
            Way::Unary(unary, operand) => self
                .best(operand, Slot::under(unary))?
                .map(|operand| Written::unary(unary, &operand)),
            Way::Binary(operator, left, right) => {
                if operator.commutes() && !self.costs.groups.is_ordered() {
                    self.improve_by_pair(best, (right, operator, left), slot)?;
                }
                return self.improve_by_pair(best, (left, operator, right), slot);
            }
        };
        keep_better(best, text);
        Ok(())
    }

    fn improve_by_pair(
        &mut self,
        best: &mut Option<Written>,
        (left, operator, right): (Part, Operator, Part),
        slot: Slot,
    ) -> Result<(), Stop> {
        let most = best.as_ref().map_or(u8::MAX, |best| best.parentheses);
        let right = self.best(right, slot.beside(operator, Side::Right))?;
        if let Some(right) = right.filter(|right| right.parentheses <= most)
            && let Some(left) = self.best(left, slot.beside(operator, Side::Left))?
            && left.parentheses + right.parentheses <= most
        {
            keep_better(best, Some(Written::binary(&left, operator, &right)));
        }
        Ok(())
    }
}

fn keep_better(best: &mut Option<Written>, rival: Option<Written>) {
    *best = best.take().into_iter().chain(rival).min();
}
