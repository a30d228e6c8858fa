//! The groups of cards that a part of an answer can be made from.

use crate::expression::{Bounded, Numeral, Value};
use crate::model::{Extras, Number};
use crate::request::Game;
use crate::search::meter::{Meter, Stop, Walk};
use crate::search::table::{Subset, Table};

pub(super) struct Groups<'a> {
    /// A [`Subset`] has a bit for each.
    cards: Vec<Bounded>,
    /// Those of the cards that can be written in a numeral.
    digit_cards: Subset,
    extras: Extras,
    /// Knows which subsets are alike when the order is free. It stores no values.
    unordered: Option<Table<'a, Number>>,
}

impl<'a> Groups<'a> {
    pub fn new(game: &Game, meter: &'a Meter<'a>) -> Result<Self, Stop> {
        let extras = game.domain.extras;
        let read = |(place, card): (usize, &Number)| {
            let is_digit = matches!(card.to_i64(), Some(0..=9)) && game.results >> place & 1 == 0;
            (Bounded::from_number(card), is_digit && extras.has_numerals())
        };
        let mut cards: Vec<_> = game.cards.iter().enumerate().map(read).collect();
        let mut unordered = None;
        if !game.in_order {
            cards.sort_unstable_by(|a, b| a.0.compare(&b.0).then(a.1.cmp(&b.1)));
            // The table only has to tell which cards are alike, so each is known by its rank.
            let rank = |card| cards.iter().take_while(|&other| other != card).count() as i64;
            let ranks: Vec<Number> = cards.iter().map(|card| rank(card).into()).collect();
            unordered = Some(Table::new(&ranks, game.domain.plain(), meter)?);
        }
        let digit_cards = cards.iter().rfold(0, |bits, card| bits << 1 | Subset::from(card.1));
        let cards = cards.into_iter().map(|(card, _)| card).collect();
        Ok(Self { cards, digit_cards, extras, unordered })
    }

    pub fn is_ordered(&self) -> bool {
        self.unordered.is_none()
    }

    pub fn of_size(&self, size: usize) -> Vec<Subset> {
        match &self.unordered {
            Some(table) => table.subsets(size).collect(),
            None => (1..1 << self.cards.len()).filter(|&group| self::size(group) == size).collect(),
        }
    }

    /// The card of a group that has only one.
    pub fn card(&self, group: Subset) -> Option<Bounded> {
        (size(group) == 1).then(|| self.cards[group.trailing_zeros() as usize])
    }

    /// Each way to cut a group in two, once. In order, the earlier cards come first.
    pub fn splits(&self, group: Subset) -> Vec<(Subset, Subset)> {
        match &self.unordered {
            Some(table) => table.splits(group).collect(),
            None => {
                let earlier = places(group & (group - 1)).map(|cut| group & ((1 << cut) - 1));
                // Late cuts come first, since an answer that leans left needs fewer brackets.
                earlier.rev().map(|earlier| (earlier, group ^ earlier)).collect()
            }
        }
    }

    fn digits(&self, group: Subset) -> impl Iterator<Item = i64> {
        places(group).filter_map(|place| self.cards[place].small_whole())
    }

    fn forms(&self, group: Subset, most_extras: u8) -> impl Iterator<Item = Numeral> {
        let digits = (group & !self.digit_cards == 0).then(|| size(group));
        let forms = digits.into_iter().flat_map(|digits| Numeral::each(digits, self.extras));
        forms.filter(move |form| form.extras() <= most_extras)
    }

    /// The forms in which the group's cards write `value`.
    pub fn numerals_for(
        &self,
        group: Subset,
        value: Bounded,
        most_extras: u8,
    ) -> impl Iterator<Item = Numeral> {
        // Five bits count each digit, so the sum is the same for every order of them.
        let tally = |digit: i64| 1u64 << (5 * digit);
        self.forms(group, most_extras).filter(move |form| {
            form.digits_of(&value).is_some_and(|whole| match self.is_ordered() {
                true => whole == self.digits(group).fold(0, |whole, digit| 10 * whole + digit),
                false => {
                    let written =
                        (0..form.digits.into()).map(|place| whole / 10i64.pow(place) % 10);
                    written.map(tally).sum::<u64>() == self.digits(group).map(tally).sum::<u64>()
                }
            })
        })
    }

    /// Visits each numeral that the group's cards write, with its value.
    pub fn each_numeral(
        &self,
        group: Subset,
        most_extras: u8,
        visit: &mut dyn FnMut(Numeral, Bounded) -> Walk,
    ) -> Walk {
        self.forms(group, most_extras).try_for_each(|form| {
            self.each_order(group, 0, &mut |whole| {
                let value = Bounded::fraction(whole, form.scale());
                if form.digits_of(&value).is_some() { visit(form, value) } else { Ok(()) }
            })
        })
    }

    /// Visits `start` followed by the digits of `rest`, in each order that is allowed.
    fn each_order(&self, rest: Subset, start: i64, visit: &mut dyn FnMut(i64) -> Walk) -> Walk {
        if rest == 0 {
            return visit(start);
        }
        let choices = if self.is_ordered() { 1 } else { usize::MAX };
        let mut last = None;
        for (place, digit) in places(rest).zip(self.digits(rest)).take(choices) {
            if last.replace(digit) != Some(digit) {
                self.each_order(rest ^ 1 << place, 10 * start + digit, visit)?;
            }
        }
        Ok(())
    }
}

pub(super) fn size(group: Subset) -> usize {
    group.count_ones() as usize
}

fn places(group: Subset) -> impl DoubleEndedIterator<Item = usize> {
    (0..Subset::BITS - group.leading_zeros())
        .map(|place| place as usize)
        .filter(move |place| group >> place & 1 == 1)
}
