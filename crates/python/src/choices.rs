//! Hands, with the rules that a call chooses or leaves to a dealt hand.

use std::borrow::Cow;

use parlour_base::records::{self, Row, Schema};
use parlour_numbers::batch as hands;
use parlour_numbers::{Extras, Hand, Options, Sheet};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyString};

use crate::arguments::{self, Object, extra, items, number, optional, text, wrong_type};
use crate::error::{Error, Result};
use crate::records::{Reading, is_bare};

/// The target, and then the options of [`REMEMBERED`].
pub type Game<'py> = (Object<'py>, Object<'py>, Object<'py>, Object<'py>, Object<'py>, Object<'py>);

type Setter = fn(&mut Options, &Object) -> Result<()>;

/// The options that a `parlour.Hand` has as attributes.
const REMEMBERED: [(&str, Setter); 5] = [
    ("rules", |options, rules| {
        let is_number = rules.is_instance_of::<PyInt>();
        let name = if is_number { rules.to_string().into() } else { text("rules", rules)? };
        options.rules = name.parse()?;
        Ok(())
    }),
    ("ops", |options, ops| {
        options.ops = text("ops", ops)?.parse()?;
        Ok(())
    }),
    ("no_fractions", |options, flag| {
        options.no_fractions = flag.extract()?;
        Ok(())
    }),
    ("allow", |options, names| {
        options.allow = extras(names)?;
        Ok(())
    }),
    ("in_order", |options, flag| {
        options.in_order = flag.extract()?;
        Ok(())
    }),
];

/// Text such as `"power,root"`, or any collection of such texts.
fn extras(names: &Object) -> Result<Extras> {
    /// So that an endless iterator is no hang.
    const MOST: usize = 100;
    let read = |names: &Object| Ok(text("allow", names)?.parse::<Extras>()?);
    match names.try_iter() {
        Ok(listed) if !names.is_instance_of::<PyString>() => {
            listed.take(MOST).map(|name| read(&name?)).collect()
        }
        _ => read(names),
    }
}

#[derive(Clone)]
pub struct Choices {
    pub options: Options,
    /// Which of [`REMEMBERED`] the call left as `None`.
    is_open: [bool; REMEMBERED.len()],
}

impl Choices {
    pub fn new((target, rules, ops, no_fractions, allow, in_order): Game) -> Result<Self> {
        let mut options = Options::default();
        options.target = optional(&target, |target| number("target", target))?;
        let given = [rules, ops, no_fractions, allow, in_order];
        for ((_, set), value) in REMEMBERED.iter().zip(&given) {
            optional(value, |value| set(&mut options, value))?;
        }
        Ok(Self { options, is_open: given.map(|value| value.is_none()) })
    }

    pub fn for_hand(&self, hand: &Object) -> Result<Cow<'_, Options>> {
        let mut options = Cow::Borrowed(&self.options);
        if !arguments::has_extras(hand) {
            return Ok(options);
        }
        for ((name, set), _) in REMEMBERED.iter().zip(self.is_open).filter(|&(_, open)| open) {
            if let Some(value) = extra(hand, &PyString::new(hand.py(), name))? {
                optional(&value, |value| set(options.to_mut(), value))?;
            }
        }
        Ok(options)
    }

    pub fn single_hand(&self, numbers: &Object) -> Result<(Hand, Cow<'_, Options>)> {
        let hand = one_hand(numbers)?;
        hand.require_one_target(self.options.target.as_ref())?;
        Ok((hand, self.for_hand(numbers)?))
    }

    /// The hands of one sheet, which share their rules.
    pub fn sheet(&self, hands: &Object) -> Result<(Vec<Hand>, Options)> {
        let listed = items(hands).ok_or_else(|| wrong_type("hands", "a list", hands))?;
        let (mut hands, mut shared) = (Vec::new(), None);
        for numbers in listed {
            if hands.len() == Sheet::MAX_HANDS {
                return Err(Error::value(format!(
                    "a sheet has at most {} hands",
                    Sheet::MAX_HANDS
                )));
            }
            let numbers = numbers?;
            hands.push(one_hand(&numbers)?);
            let options = self.for_hand(&numbers)?;
            if *shared.get_or_insert_with(|| options.clone()) != options {
                return Err(Error::value(
                    "the hands have different rules: choose with rules, ops, allow and the like",
                ));
            }
        }
        Ok((hands, shared.map_or_else(|| self.options.clone(), Cow::into_owned)))
    }
}

pub fn reading() -> Reading {
    Reading::new(hands::schema(), |cards| Ok(arguments::hand(cards)?.to_string()))
}

/// The hand of a record or else of bare `numbers`, and the answer that a record brings.
pub fn hand_and_answer(
    numbers: &Object,
    row: Option<Row>,
    schema: &Schema,
) -> Result<(Hand, Option<String>)> {
    let Some(row) = row else { return Ok((arguments::hand(numbers)?, None)) };
    let record = records::Record::read(&row, schema);
    Ok((hands::hand(&record).map_err(Error::value)?, hands::answer(&record).map(Into::into)))
}

fn one_hand(numbers: &Object) -> Result<Hand> {
    if is_bare(numbers) {
        return arguments::hand(numbers);
    }
    // The answer is given beside the record, whose own may be anything.
    let reading = reading().choose(Some("answer="))?;
    Ok(hand_and_answer(numbers, reading.row(numbers)?, &reading.schema)?.0)
}
