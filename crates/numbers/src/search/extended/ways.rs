//! The last operations by which a group can make a value, found by working back from it.

use std::cell::Cell;

use super::costs::{Costs, Part, Values};
use super::groups::size;
use crate::expression::{Numeral, Operator, Preimages, Side, Slot, Unary};
use crate::request::Domain;
use crate::search::meter::Walk;
use crate::search::table::Subset;

#[derive(Clone, Copy)]
pub(super) enum Way {
    Card,
    Numeral(Numeral),
    Unary(Unary, Part),
    /// Where the order is free, `+` and `*` come in one order only.
    Binary(Operator, Part, Part),
}

/// Sees a way, and the fewest extras with which the value can be made by it.
pub(super) type Visitor<'v> = dyn FnMut(Way, u8) -> Walk + 'v;

/// Which ways to look for.
pub(super) struct Wanted {
    /// The most that they may cost. A visitor may lower it.
    pub budget: Cell<u8>,
    /// What operations may give. It is no wider than the game's own domain.
    pub tier: Domain,
    /// Where they have to be able to stand.
    pub slot: Slot,
}

impl Wanted {
    pub fn within(budget: u8, tier: Domain) -> Self {
        Self { budget: budget.into(), tier, slot: Slot::OPEN }
    }
}

/// The larger side of a split, which is asked for what the smaller side's values lack.
struct Asked<'v> {
    group: Subset,
    values: Option<&'v Values>,
}

impl Costs<'_> {
    pub fn each_way(&self, part: Part, wanted: &Wanted, visit: &mut Visitor) -> Walk {
        self.each_base_way(part, wanted, visit)?;
        if !wanted.tier.admits(&part.value) {
            return Ok(());
        }
        for unary in self.unaries().filter(|unary| wanted.slot.admits(unary.precedence())) {
            for operand in unary.preimages(part.value).map(|value| Part { value, ..part }) {
                if let Some(rest) = wanted.budget.get().checked_sub(1)
                    && let Some(cost) = self.cost(operand, rest)?
                {
                    visit(Way::Unary(unary, operand), cost + 1)?;
                }
            }
        }
        Ok(())
    }

    /// The ways that don't end in a unary operator.
    pub fn each_base_way(&self, part: Part, wanted: &Wanted, visit: &mut Visitor) -> Walk {
        if self.groups.card(part.group) == Some(part.value) {
            visit(Way::Card, 0)?;
        }
        if !wanted.tier.admits(&part.value) {
            return Ok(());
        }
        for numeral in self.groups.numerals_for(part.group, part.value, wanted.budget.get()) {
            if numeral.extras() <= wanted.budget.get() {
                visit(Way::Numeral(numeral), numeral.extras())?;
            }
        }
        self.groups
            .splits(part.group)
            .into_iter()
            .try_for_each(|split| self.undo_split(part, split, wanted, visit))
    }

    fn undo_split(
        &self,
        part: Part,
        (first, second): (Subset, Subset),
        wanted: &Wanted,
        visit: &mut Visitor,
    ) -> Walk {
        let (small, large, place) = match size(first) <= size(second) {
            true => (first, second, Side::Right),
            false => (second, first, Side::Left),
        };
        let is_free = !self.groups.is_ordered() && first != second;
        let (small_values, large_values) = (self.table(small)?, self.table_so_far(large));
        let asked = Asked { group: large, values: large_values.as_deref() };
        let is_card = size(small) == 1;
        self.meter.spend(1)?;
        for &(value, known_cost) in &small_values.rising {
            if known_cost > wanted.budget.get() {
                break;
            }
            if !is_card && !wanted.tier.admits(&value) {
                continue;
            }
            self.meter.spend(1)?;
            let known = (Part { group: small, value }, known_cost);
            Operator::try_all(
                #[inline(always)]
                |operator| {
                    if !self.domain.allows(operator) || !wanted.slot.admits(operator.precedence()) {
                        return Ok(());
                    }
                    self.undo(part, (operator, place), known, &asked, wanted, visit)?;
                    match is_free && !operator.commutes() {
                        true => {
                            self.undo(part, (operator, Side::Left), known, &asked, wanted, visit)
                        }
                        false => Ok(()),
                    }
                },
            )?;
        }
        Ok(())
    }

    /// Looks for the operand on the `unknown` side that makes `part` with the known one.
    #[inline(always)]
    fn undo(
        &self,
        part: Part,
        (operator, unknown): (Operator, Side),
        (known, known_cost): (Part, u8),
        asked: &Asked,
        wanted: &Wanted,
        visit: &mut Visitor,
    ) -> Walk {
        let spent = known_cost + operator.extras();
        let mut offer = |value, cost: u8| {
            let other = Part { group: asked.group, value };
            let (left, right) = if unknown == Side::Left { (other, known) } else { (known, other) };
            // Undoing alone would let `a/x = 0` suggest a division by zero.
            let holds = operator.apply(&left.value, &right.value) == Some(part.value);
            match holds && spent + cost <= wanted.budget.get() {
                true => visit(Way::Binary(operator, left, right), spent + cost),
                false => Ok(()),
            }
        };
        let Some(rest) = wanted.budget.get().checked_sub(spent) else { return Ok(()) };
        let is_wanted = |value: &_| wanted.tier.admits(value) || size(asked.group) == 1;
        match operator.preimages(part.value, known.value, unknown) {
            Preimages::These(values) => {
                for value in values.into_iter().flatten().filter(is_wanted) {
                    let cost = match asked.values {
                        Some(values) => values.costs.get(&value).copied(),
                        None => self.cost(Part { group: asked.group, value }, rest)?,
                    };
                    cost.map_or(Ok(()), |cost| offer(value, cost))?;
                }
            }
            Preimages::Endless => {
                for &(value, cost) in &self.table(asked.group)?.rising {
                    if spent + cost > wanted.budget.get() {
                        break;
                    }
                    self.meter.spend(1)?;
                    if is_wanted(&value) {
                        offer(value, cost)?;
                    }
                }
            }
        }
        Ok(())
    }
}
