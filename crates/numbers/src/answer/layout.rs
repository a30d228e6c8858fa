//! Which cards an expression uses, where equal numbers can't stand in for each other.
//!
//! With extras, `44` may be a card, a result or two cards joined, and `-3` a card or a negation. In
//! order, it matters which of two equal cards is meant. Only later steps may tell, so every way is
//! kept: each is a [`Reading`], and leaves a [`Layout`] of its own.

use std::cell::Cell;

use rustc_hash::FxHashSet;

use super::evaluate::{Supply, evaluate};
use super::parse::{Item, Reason};
use crate::expression::{Numeral, Operator, Unary, Value};
use crate::model::{Extra, Number, joined};
use crate::request::Game;

/// A bit for each piece of a layout.
pub(super) type Places = u32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    /// Only these can be written in a numeral.
    Card,
    Result,
    /// A step has reached over it, so it would now be out of order.
    Passed,
}

/// The numbers on the table. In order a result lies where its cards lay, and otherwise last.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Layout(Vec<(Number, Kind)>);

/// One way for an expression to take its numbers.
pub(super) struct Reading {
    /// Each [`Item::Number`] is one piece, and each [`Item::Numeral`] is written with cards.
    pub items: Vec<Item>,
    /// What each of those takes.
    pub places: Vec<Places>,
    pub taken: Places,
}

/// The work that is left for reading one answer. Honest answers take a small part of it.
pub(super) struct Effort(Cell<u32>);

impl Effort {
    pub fn new() -> Self {
        Self(Cell::new(100_000))
    }

    fn spend(&self) -> Result<(), Reason> {
        const SPENT: &str = "the steps can take their numbers in too many ways to follow: write \
                             the answer as one expression";
        self.0.set(self.0.get().checked_sub(1).ok_or(SPENT)?);
        Ok(())
    }
}

impl Layout {
    pub fn new(cards: &[Number]) -> Self {
        Self(cards.iter().map(|card| (card.clone(), Kind::Card)).collect())
    }

    pub fn numbers(&self) -> Vec<Number> {
        self.0.iter().map(|(number, _)| number.clone()).collect()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The numbers that can still be used, and a bit for each of those that is a result.
    pub fn usable(&self) -> (Vec<Number>, u32) {
        let usable = || self.0.iter().filter(|(_, kind)| *kind != Kind::Passed);
        let results =
            usable().rfold(0, |bits, (_, kind)| bits << 1 | u32::from(*kind != Kind::Card));
        (usable().map(|(number, _)| number.clone()).collect(), results)
    }

    /// The readings of an expression that take different pieces.
    pub(super) fn readings(
        &self,
        game: &Game,
        items: &[Item],
        effort: &Effort,
    ) -> Result<Vec<Reading>, Reason> {
        let (so_far, places, seen, found) = Default::default();
        let mut reader = Reader { layout: self, game, effort, so_far, places, seen, found };
        reader.read(items, 0)?;
        Ok(reader.found)
    }

    /// The table once the pieces that are `taken` have made `result`.
    pub(super) fn after(&self, taken: Places, result: &Number, in_order: bool) -> Self {
        let span = taken.trailing_zeros() as usize..=taken.ilog2() as usize;
        let mut pieces = Vec::with_capacity(self.len());
        for (place, (number, kind)) in self.0.iter().enumerate() {
            if taken >> place & 1 == 0 {
                let is_passed = in_order && span.contains(&place);
                pieces.push((number.clone(), if is_passed { Kind::Passed } else { *kind }));
            }
        }
        let place = if in_order { *span.start() } else { pieces.len() };
        pieces.insert(place, (result.clone(), Kind::Result));
        Self(pieces)
    }

    /// Why an expression has no reading that will do. `supply` holds the same numbers.
    pub(super) fn fault(
        &self,
        game: &Game,
        supply: Supply,
        items: Vec<Item>,
        needs_all: bool,
    ) -> Reason {
        let freely = Game { in_order: false, ..game.clone() };
        let readings = self.readings(&freely, &items, &Effort::new()).unwrap_or_default();
        let fullest = readings.into_iter().max_by_key(|reading| reading.taken.count_ones());
        let has_numbers = fullest.is_some();
        let items = fullest.map_or_else(
            || supply.likeliest(supply.join_fractions(items), game.domain.extras),
            |reading| reading.items,
        );
        let spelt: Vec<_> = items.iter().flat_map(spelt_out).collect();
        let plain_fault = supply.without(&spelt, needs_all).err();
        plain_fault.or_else(|| evaluate(items, game.domain, |_| Ok(())).err()).unwrap_or_else(
            || {
                if game.in_order
                    && (has_numbers || self.0.iter().any(|piece| piece.1 == Kind::Passed))
                {
                    let rule = if game.uses_every_card { ", with no gap" } else { "" };
                    format!(
                        "the numbers must keep the order {}{rule}",
                        joined(&self.usable().0, " ")
                    )
                } else {
                    "only the hand's own cards can be joined or take a point, and results can't"
                        .into()
                }
            },
        )
    }
}

/// A numeral as its cards.
fn spelt_out(item: &Item) -> Vec<Item> {
    match item {
        Item::Numeral(value, form) => form.cards(value).map(Item::Number).collect(),
        _ => vec![item.clone()],
    }
}

struct Reader<'a> {
    layout: &'a Layout,
    game: &'a Game<'a>,
    effort: &'a Effort,
    so_far: Vec<Item>,
    places: Vec<Places>,
    /// How many items were left, and what was taken. Nothing else bears on what can follow.
    seen: FxHashSet<(usize, Places)>,
    found: Vec<Reading>,
}

impl Reader<'_> {
    fn read(&mut self, items: &[Item], taken: Places) -> Result<(), Reason> {
        if !self.seen.insert((items.len(), taken)) {
            return Ok(());
        }
        self.effort.spend()?;
        let may_divide = self.game.domain.allows(Operator::Divide);
        match items {
            [] => {
                let (items, places) = (self.so_far.clone(), self.places.clone());
                self.found.push(Reading { items, places, taken });
            }
            // Without division, `1/2` can only have been a piece.
            [Item::Operator(Operator::Divide), ..] if !may_divide => {}
            [sign @ (Item::Operator(_) | Item::Unary(_)), rest @ ..] => {
                self.so_far.push(sign.clone());
                self.read(rest, taken)?;
                self.so_far.pop();
            }
            [Item::Number(value) | Item::Numeral(value, _), rest @ ..] => {
                if let [bottom, Item::Operator(Operator::Divide), rest @ ..] = rest
                    && let Some(fraction) = bottom.number().and_then(|bottom| value.over(bottom))
                    && !fraction.is_whole()
                {
                    // A result may be left unreduced, but a card is written as it is.
                    let is_reduced = fraction.to_big().numer() == value.to_big().numer();
                    self.signed(&fraction, Spelling::Fraction { is_reduced }, rest, taken)?;
                }
                let spelling = match items[0] {
                    Item::Numeral(_, form) => Spelling::Digits(form),
                    _ => Spelling::Plain,
                };
                self.signed(value, spelling, rest, taken)?;
            }
        }
        Ok(())
    }

    /// Takes `value` as it is, and then as the negation of its size.
    fn signed(
        &mut self,
        value: &Number,
        spelling: Spelling,
        rest: &[Item],
        taken: Places,
    ) -> Result<(), Reason> {
        for (item, more) in self.ways(value, spelling, taken) {
            self.go_on(&[item], more ^ taken, rest, more)?;
        }
        if value.sign() < 0 && self.game.domain.extras.has(Extra::Minus) {
            for (item, more) in self.ways(&value.magnitude(), spelling, taken) {
                self.go_on(&[item, Item::Unary(Unary::Negate)], more ^ taken, rest, more)?;
            }
        }
        Ok(())
    }

    fn go_on(
        &mut self,
        items: &[Item],
        places: Places,
        rest: &[Item],
        taken: Places,
    ) -> Result<(), Reason> {
        self.so_far.extend_from_slice(items);
        self.places.push(places);
        self.read(rest, taken)?;
        self.places.pop();
        self.so_far.truncate(self.so_far.len() - items.len());
        Ok(())
    }

    /// What `value` can be, each with all that is then taken.
    fn ways(&self, value: &Number, spelling: Spelling, taken: Places) -> Vec<(Item, Places)> {
        let kinds: &[Kind] = match spelling {
            Spelling::Fraction { is_reduced: false } => &[Kind::Result],
            // A card can do all that an equal result can, so it is kept for later.
            _ => &[Kind::Result, Kind::Card],
        };
        let pieces = self.take(value, kinds, taken).into_iter();
        let mut ways: Vec<_> = pieces.map(|more| (Item::Number(value.clone()), more)).collect();
        if let (Spelling::Digits(form), 0..) = (spelling, value.sign()) {
            let written = form.cards(value).fold(vec![taken], |so_far, digit| {
                so_far
                    .into_iter()
                    .flat_map(|taken| self.take(&digit, &[Kind::Card], taken))
                    .collect()
            });
            ways.extend(written.into_iter().map(|more| (Item::Numeral(value.clone(), form), more)));
        }
        ways
    }

    /// `taken` and one more piece, for each choice of it that can make a difference.
    fn take(&self, value: &Number, kinds: &[Kind], taken: Places) -> Vec<Places> {
        let pieces = &self.layout.0;
        let fits = |place: &usize| pieces[*place].0 == *value && kinds.contains(&pieces[*place].1);
        let with = |place: usize| taken | 1 << place;
        if !self.game.in_order {
            let free = (0..pieces.len()).filter(|place| taken >> place & 1 == 0).filter(fits);
            return free
                .min_by_key(|&at| pieces[at].1 == Kind::Card)
                .map(with)
                .into_iter()
                .collect();
        }
        let Some(last) = taken.checked_ilog2() else {
            return (0..pieces.len()).filter(fits).map(with).collect();
        };
        let reach = if self.game.uses_every_card { 1 } else { pieces.len() };
        (last as usize + 1..pieces.len()).take(reach).find(fits).map(with).into_iter().collect()
    }
}

/// How a number was written.
#[derive(Clone, Copy)]
enum Spelling {
    Plain,
    Digits(Numeral),
    Fraction { is_reduced: bool },
}

/// The reading of one expression on the whole hand.
pub(super) fn read_on_hand(
    game: &Game,
    items: Vec<Item>,
    needs_all: bool,
) -> Result<Reading, Reason> {
    let layout = Layout::new(game.cards);
    let readings = layout.readings(game, &items, &Effort::new())?.into_iter();
    let count = |reading: &Reading| reading.taken.count_ones() as usize;
    let fullest = readings.rev().max_by_key(count);
    fullest
        .filter(|reading| !needs_all || count(reading) == layout.len())
        .ok_or_else(|| layout.fault(game, Supply::of_hand(game.cards), items, needs_all))
}
