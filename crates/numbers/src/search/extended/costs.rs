//! The fewest extras with which a group of cards makes a value: that value's *cost*.
//!
//! A group answers either by working back from the value, or from a table of all that it makes.
//! It starts with the first, and builds its table once the questions have taken as much work as
//! that will. So one target builds few tables, and many targets share them.

use std::cell::{Cell, RefCell};
use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::groups::{Groups, size};
use super::ways::Wanted;
use crate::expression::{Bounded, Operator, Unary};
use crate::request::Domain;
use crate::search::meter::{Meter, Stop, Walk, found};
use crate::search::table::Subset;

/// More extras than any value can need.
pub(super) const ANY_COST: u8 = 200;

/// An entry of a hash table, when that is at its emptiest and the one before is not yet freed.
const ENTRY_BYTES: usize = 3 * (size_of::<(Part, Known)>() + 1);

/// A value, and the cards that are to make it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Part {
    pub group: Subset,
    pub value: Bounded,
}

/// All that a group makes.
#[derive(Default)]
pub(super) struct Values {
    pub costs: FxHashMap<Bounded, u8>,
    /// The same, cheapest first.
    pub rising: Vec<(Bounded, u8)>,
}

impl Values {
    pub fn within(&self, cost: u8) -> &[(Bounded, u8)] {
        &self.rising[..self.rising.partition_point(|&(_, own)| own <= cost)]
    }
}

#[derive(Default)]
struct Group {
    values: Option<Rc<Values>>,
    /// The work that its questions have taken, and that at which to consider a table again.
    spent: u64,
    next_review: u64,
}

#[derive(Clone, Copy)]
enum Known {
    Exactly(u8),
    Above(u8),
}

pub(super) struct Costs<'a> {
    pub groups: &'a Groups<'a>,
    pub domain: Domain,
    pub meter: &'a Meter<'a>,
    /// Whatever costs more is left out.
    pub cap: u8,
    by_group: RefCell<FxHashMap<Subset, Group>>,
    /// What groups without a table have answered.
    answers: RefCell<FxHashMap<Part, Known>>,
    bytes: Cell<usize>,
}

impl<'a> Costs<'a> {
    pub fn new(groups: &'a Groups<'a>, domain: Domain, cap: u8, meter: &'a Meter<'a>) -> Self {
        let (by_group, answers, bytes) = Default::default();
        Self { groups, domain, meter, cap, by_group, answers, bytes }
    }

    pub fn bytes(&self) -> usize {
        self.bytes.get()
    }

    /// Counts memory that is kept for as long as the costs are.
    pub fn keep(&self, bytes: usize) -> Walk {
        self.bytes.set(self.bytes.get() + bytes);
        self.meter.hold(self.bytes.get())
    }

    /// A part's cost, if it is at most `budget`.
    pub fn cost(&self, part: Part, budget: u8) -> Result<Option<u8>, Stop> {
        let budget = budget.min(self.cap);
        if let Some(values) = self.table_if_worthwhile(part.group)? {
            return Ok(values.costs.get(&part.value).copied().filter(|&cost| cost <= budget));
        }
        match self.answers.borrow().get(&part) {
            Some(&Known::Exactly(cost)) => return Ok((cost <= budget).then_some(cost)),
            Some(&Known::Above(floor)) if floor >= budget => return Ok(None),
            _ => {}
        }
        let before = self.meter.work();
        let cost = self.work_back(part, budget)?;
        self.by_group.borrow_mut().entry(part.group).or_default().spent +=
            self.meter.work() - before;
        // Answers only save time, so they leave room for what can't be done without.
        if self.meter.has_room_for(self.bytes() as u64) {
            let mut answers = self.answers.borrow_mut();
            self.keep(ENTRY_BYTES)?;
            answers.try_reserve(1)?;
            answers.insert(part, cost.map_or(Known::Above(budget), Known::Exactly));
        }
        Ok(cost)
    }

    /// Undoes ever longer runs of unary operators, and asks how else each value on the way is made.
    fn work_back(&self, part: Part, mut budget: u8) -> Result<Option<u8>, Stop> {
        let mut least = None;
        let (mut run, mut next) = (vec![(part.value, 0)], 0);
        while let Some(&(value, undone)) = run.get(next).filter(|&&(_, undone)| undone <= budget) {
            next += 1;
            if !self.domain.admits(&value) {
                continue;
            }
            let wanted = Wanted::within(budget - undone, self.domain);
            found(self.each_base_way(Part { value, ..part }, &wanted, &mut |_, cost| {
                least = Some(cost + undone);
                wanted.budget.set(cost.checked_sub(1).ok_or(Stop::Found)?);
                Ok(())
            }))?;
            match least {
                Some(0) => break,
                Some(cost) => budget = cost - 1,
                None => {}
            }
            for operand in self.unaries().flat_map(|unary| unary.preimages(value)) {
                if run.iter().all(|&(seen, _)| seen != operand) {
                    run.push((operand, undone + 1));
                }
            }
        }
        Ok(least)
    }

    pub fn unaries(&self) -> impl Iterator<Item = Unary> {
        Unary::ALL.into_iter().filter(|unary| self.domain.extras.has(unary.extra()))
    }

    pub fn table_so_far(&self, group: Subset) -> Option<Rc<Values>> {
        self.by_group.borrow().get(&group)?.values.clone()
    }

    fn table_if_worthwhile(&self, group: Subset) -> Result<Option<Rc<Values>>, Stop> {
        if size(group) <= 2 {
            return self.table(group).map(Some);
        }
        let spent = match self.by_group.borrow_mut().entry(group).or_default() {
            Group { values: Some(values), .. } => return Ok(Some(Rc::clone(values))),
            Group { spent, next_review, .. } if *spent > *next_review => {
                *next_review = *spent + *spent / 2;
                *spent
            }
            _ => return Ok(None),
        };
        // Each pair gives a few new values.
        let bytes = |pairs: u64| pairs.saturating_mul(4 * ENTRY_BYTES as u64);
        let pairs = self.pairs_to_combine(group).filter(|&pairs| pairs <= spent);
        match pairs.filter(|&pairs| {
            self.meter.has_room_for(bytes(pairs).saturating_add(self.bytes() as u64))
        }) {
            Some(_) => self.table(group).map(Some),
            None => Ok(None),
        }
    }

    /// The work of building a group's table, once all its parts have theirs.
    fn pairs_to_combine(&self, group: Subset) -> Option<u64> {
        self.groups.splits(group).into_iter().try_fold(0, |pairs, (first, second)| {
            let (first, second) = (self.table_so_far(first)?, self.table_so_far(second)?);
            let alike = first.rising.chunk_by(|a, b| a.1 == b.1);
            let partners = |cost: u8| second.within(self.cap - cost).len() as u64;
            Some(pairs + alike.map(|run| run.len() as u64 * partners(run[0].1)).sum::<u64>())
        })
    }

    /// A group's table, which is built if need be.
    pub fn table(&self, group: Subset) -> Result<Rc<Values>, Stop> {
        if let Some(values) = self.table_so_far(group) {
            return Ok(values);
        }
        let values = Rc::new(self.build(group)?);
        self.by_group.borrow_mut().entry(group).or_default().values = Some(Rc::clone(&values));
        Ok(values)
    }

    fn build(&self, group: Subset) -> Result<Values, Stop> {
        let mut costs = FxHashMap::default();
        if let Some(card) = self.groups.card(group) {
            self.enter(&mut costs, card, 0);
        }
        self.groups.each_numeral(group, self.cap, &mut |numeral, value| {
            if self.domain.admits(&value) {
                self.enter(&mut costs, value, numeral.extras());
            }
            self.make_room(&mut costs)
        })?;
        for (first, second) in self.groups.splits(group) {
            let is_free = !self.groups.is_ordered() && first != second;
            let (first, second) = (self.table(first)?, self.table(second)?);
            for &(a, a_cost) in &first.rising {
                for &(b, b_cost) in second.within(self.cap - a_cost) {
                    self.make_room(&mut costs)?;
                    self.combine(&mut costs, (a, b), a_cost + b_cost, is_free);
                }
            }
        }
        let mut rising = Vec::new();
        rising.try_reserve_exact(costs.len())?;
        rising.extend(costs.iter().map(|(&value, &cost)| (value, cost)));
        rising.sort_unstable_by_key(|&(_, cost)| cost);
        self.keep(costs.len() * ENTRY_BYTES)?;
        Ok(Values { costs, rising })
    }

    /// Accounts for one more pair of operands, and all that they can lead to.
    #[inline(always)]
    fn make_room(&self, costs: &mut FxHashMap<Bounded, u8>) -> Walk {
        const MOST_FROM_A_PAIR: usize = 64;
        self.meter.spend(1)?;
        self.meter.hold(self.bytes() + (costs.len() + MOST_FROM_A_PAIR) * ENTRY_BYTES)?;
        Ok(costs.try_reserve(MOST_FROM_A_PAIR.min(8 + costs.len()))?)
    }

    #[inline(always)]
    fn combine(
        &self,
        costs: &mut FxHashMap<Bounded, u8>,
        (a, b): (Bounded, Bounded),
        cost: u8,
        either_order: bool,
    ) {
        let _ = Operator::try_all::<()>(
            #[inline(always)]
            |operator| {
                let cost = cost + operator.extras();
                if cost > self.cap {
                    return Ok(());
                }
                if let Some(value) = self.domain.apply(&a, operator, &b) {
                    self.enter(costs, value, cost);
                }
                if either_order
                    && !operator.commutes()
                    && let Some(value) = self.domain.apply(&b, operator, &a)
                {
                    self.enter(costs, value, cost);
                }
                Ok(())
            },
        );
    }

    /// Enters a value, and if it is news, what the unary operators make of it.
    fn enter(&self, costs: &mut FxHashMap<Bounded, u8>, value: Bounded, cost: u8) {
        match costs.entry(value) {
            Entry::Occupied(known) if *known.get() <= cost => return,
            entry => drop(entry.insert_entry(cost)),
        }
        if cost < self.cap {
            for unary in Unary::ALL {
                if let Some(result) = self.domain.apply_unary(unary, &value) {
                    self.enter(costs, result, cost + 1);
                }
            }
        }
    }
}
