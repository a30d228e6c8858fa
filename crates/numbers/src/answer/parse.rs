//! Reads an expression in one pass with no recursion (Dijkstra's shunting yard).

use super::signs::{after_root, forbidden, is_raised_or_factorial, not_allowed, superscript};
use crate::expression::{Numeral, Operator, Precedence, Unary};
use crate::model::{Extra, Extras, MAX_DIGITS, Number, excerpt};

const MAX_NESTING: usize = 100;

/// No card limits how many negations, factorials and roots an expression has, so this does.
const MAX_UNARIES: usize = 200;

/// Why an answer is wrong, in words that a child can act on.
pub(super) type Reason = String;

/// An expression is a list of these, each operator after its operands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Item {
    Number(Number),
    /// A number that the rules let digit cards write. It may be negative.
    Numeral(Number, Numeral),
    Operator(Operator),
    Unary(Unary),
}

impl Item {
    pub fn number(&self) -> Option<&Number> {
        match self {
            Self::Number(number) | Self::Numeral(number, _) => Some(number),
            Self::Operator(_) | Self::Unary(_) => None,
        }
    }
}

/// Reads an expression with the usual precedence.
pub(super) fn parse(expression: &str, extras: Extras) -> Result<Vec<Item>, Reason> {
    Parser::new(expression, extras, None).parse()
}

/// Reads an expression in which a fraction with no space in it stands as if in brackets, if
/// `is_grouped` says so of its value: `8 ÷ 1/3`. In `8/1/3` nothing sets a fraction apart.
pub(super) fn parse_grouping(
    expression: &str,
    extras: Extras,
    is_grouped: &dyn Fn(&Number) -> bool,
) -> Result<Vec<Item>, Reason> {
    Parser::new(expression, extras, Some(is_grouped)).parse()
}

/// The top and bottom of the fraction, such as `1/3`, that begins the text, and what follows it.
pub(super) fn leading_fraction(text: &str) -> Option<(Number, Number, &str)> {
    let (top, rest) = split_number(text);
    let (bottom, rest) = split_number(rest.strip_prefix(['/', '⁄'])?);
    let whole = |digits| Number::unsigned(digits).filter(|_| !digits.contains('.'));
    Some((whole(top)?, whole(bottom)?, rest))
}

fn split_number(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(|&byte| byte.is_ascii_digit() || byte == b'.').count())
}

#[derive(Clone, Copy)]
enum Pending {
    Operator(Operator),
    /// A negation, or a root whose operand isn't in brackets. Both take in a power that follows.
    Prefix(Unary),
    /// A root, under the bracket that ends it.
    Call,
    /// An open bracket, and the one that closes it.
    Bracket(char, char),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Nothing,
    Sign(char),
    Opening,
    Number,
    Closing,
}

const BRACKETS: [(char, char); 4] = [('(', ')'), ('[', ']'), ('{', '}'), ('（', '）')];

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    extras: Extras,
    is_grouped: Option<&'a dyn Fn(&Number) -> bool>,
    items: Vec<Item>,
    pending: Vec<Pending>,
    nesting: usize,
    unaries: usize,
    last: Last,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, extras: Extras, is_grouped: Option<&'a dyn Fn(&Number) -> bool>) -> Self {
        let (items, pending) = (Vec::with_capacity(16), Vec::with_capacity(16));
        let last = Last::Nothing;
        Self { text, rest: text, extras, is_grouped, items, pending, nesting: 0, unaries: 0, last }
    }

    fn parse(mut self) -> Result<Vec<Item>, Reason> {
        while let Some(next) = self.rest.chars().next() {
            if starts_number(self.rest) {
                self.number(false)?;
                continue;
            }
            let from_here = self.rest;
            self.rest = &self.rest[next.len_utf8()..];
            if let Some(operator) = Operator::from_sign(next) {
                self.operator(operator, next)?;
            } else if let Some(&(_, closer)) = BRACKETS.iter().find(|pair| pair.0 == next) {
                self.open(next, closer)?;
            } else if BRACKETS.iter().any(|pair| pair.1 == next) {
                self.close(next)?;
            } else if !next.is_whitespace() {
                self.extra(next, from_here)?;
            }
        }
        match self.last {
            Last::Nothing => return Err(EMPTY.into()),
            Last::Sign(sign) => return Err(format!("a number is missing after '{sign}'")),
            _ => {}
        }
        match self.flush(|_| true) {
            Some(Pending::Bracket(opener, closer)) => {
                Err(format!("a '{opener}' is never closed: add a '{closer}'"))
            }
            _ => Ok(self.items),
        }
    }

    fn after_operand(&self) -> bool {
        matches!(self.last, Last::Number | Last::Closing)
    }

    fn number(&mut self, negative: bool) -> Result<(), Reason> {
        let from_here = self.rest;
        let (text, rest) = from_here.split_at(split_number(from_here).0.len().max(1));
        self.rest = rest;
        if text.len() > MAX_DIGITS {
            return Err(format!("{} is too long to be in the hand", excerpt(text)));
        }
        let mut number =
            Number::unsigned(text).ok_or_else(|| format!("'{}' is not a number", excerpt(text)))?;
        let mut form =
            if self.extras.has_numerals() { Numeral::of_text(text, self.extras) } else { None };
        if let Some(part) = self.mixed_part(text) {
            (number, form) = (number.plus(&part), None);
        }
        let is_operand_of_extra = matches!(
            self.pending.last(),
            Some(Pending::Operator(Operator::Power) | Pending::Prefix(Unary::Root))
        );
        match self.last {
            Last::Number => {
                return Err(format!("a sign such as + or * is missing before {}", excerpt(text)));
            }
            Last::Closing => self.push_operator(Operator::Multiply),
            _ if negative && number.sign() == 0 => self.negation('-')?,
            _ => {}
        }
        let number = if negative { number.negated() } else { number };
        self.items.push(match form {
            Some(form) => Item::Numeral(number, form),
            None => Item::Number(number),
        });
        self.last = Last::Number;
        if let Some(is_grouped) = self.is_grouped
            && !self.text[..self.text.len() - from_here.len()].ends_with('/')
            && let Some((top, bottom, rest)) = leading_fraction(from_here)
            && !is_operand_of_extra
            && !is_raised_or_factorial(rest, self.extras)
            && let Some(size) = top.over(&bottom)
            && is_grouped(&if negative { size.negated() } else { size })
        {
            self.items.extend([Item::Number(bottom), Item::Operator(Operator::Divide)]);
            self.rest = rest;
        }
        Ok(())
    }

    /// Reads the fraction of a mixed number such as `2 2/3`, after its `whole` part.
    #[inline]
    fn mixed_part(&mut self, whole: &str) -> Option<Number> {
        let after_space = self.rest.strip_prefix(' ')?;
        after_space.bytes().next().filter(u8::is_ascii_digit)?;
        let (top, bottom, rest) = leading_fraction(after_space)?;
        let is_mixed = whole.bytes().all(|byte| byte.is_ascii_digit()) && top < bottom;
        top.over(&bottom).filter(|part| is_mixed && part.sign() > 0).inspect(|_| self.rest = rest)
    }

    fn operator(&mut self, mut operator: Operator, sign: char) -> Result<(), Reason> {
        if self.after_operand() {
            if sign == '*'
                && self.extras.has(Extra::Power)
                && let Some(rest) = self.rest.strip_prefix('*')
            {
                (operator, self.rest) = (Operator::Power, rest);
            }
            self.push_operator(operator);
            self.last = Last::Sign(sign);
            return Ok(());
        }
        self.rest = self.rest.trim_start();
        match (self.last, sign) {
            _ if operator == Operator::Subtract => self.minus(sign),
            (Last::Sign('*'), '*') if !self.extras.has(Extra::Power) => {
                Err(not_allowed("'**' (a power)", self.extras))
            }
            (Last::Sign('/'), '/') => {
                Err(not_allowed("'//' (a division that rounds)", self.extras))
            }
            _ => Err(format!("a number is missing before '{sign}'")),
        }
    }

    /// A minus sign with no operand before it.
    fn minus(&mut self, sign: char) -> Result<(), Reason> {
        const UNBRACKETED: &str = "a minus sign before a power or a factorial negates all of it, \
                                   which is not allowed: put a negative card in brackets";
        if !starts_number(self.rest) {
            return self.negation(sign);
        }
        let after_number = &self.rest[split_number(self.rest).0.len().max(1)..];
        match is_raised_or_factorial(after_number, self.extras) {
            true if self.extras.has(Extra::Minus) => self.negation(sign),
            true => Err(UNBRACKETED.into()),
            // A negative number. Whether the hand has it is for the checker to say.
            false => self.number(true),
        }
    }

    fn negation(&mut self, sign: char) -> Result<(), Reason> {
        if !self.extras.has(Extra::Minus) {
            return Err(LEADING_MINUS.into());
        }
        self.pending.push(Pending::Prefix(Unary::Negate));
        self.last = Last::Sign(sign);
        self.count_unary()
    }

    fn count_unary(&mut self) -> Result<(), Reason> {
        self.unaries += 1;
        match self.unaries {
            ..=MAX_UNARIES => Ok(()),
            _ => Err(format!(
                "there are too many minus signs, factorials and roots: the limit is {MAX_UNARIES}"
            )),
        }
    }

    /// Reads a sign that only an extra allows.
    #[cold]
    fn extra(&mut self, sign: char, from_here: &'a str) -> Result<(), Reason> {
        let allows = |extra| self.extras.has(extra);
        if let Some(rest) = after_root(from_here).filter(|_| allows(Extra::Root)) {
            return self.root(rest);
        }
        let raised = superscript(from_here).filter(|_| allows(Extra::Power));
        match (sign, raised) {
            ('^', _) if allows(Extra::Power) => self.operator(Operator::Power, sign),
            ('!', _) if allows(Extra::Factorial) => self.factorial(),
            (_, Some((exponent, rest))) if self.after_operand() => {
                self.items.extend(parse(&exponent, self.extras)?);
                self.items.push(Item::Operator(Operator::Power));
                (self.rest, self.last) = (rest, Last::Closing);
                Ok(())
            }
            (_, Some(_)) => Err(format!("a number is missing before '{sign}'")),
            _ => Err(forbidden(sign, from_here, self.extras)),
        }
    }

    fn root(&mut self, rest: &'a str) -> Result<(), Reason> {
        if self.after_operand() {
            self.push_operator(Operator::Multiply);
        }
        (self.rest, self.last) = (rest, Last::Sign('√'));
        let is_call = rest.trim_start().starts_with(BRACKETS.map(|(opener, _)| opener));
        self.pending.push(if is_call { Pending::Call } else { Pending::Prefix(Unary::Root) });
        self.count_unary()
    }

    fn factorial(&mut self) -> Result<(), Reason> {
        if !self.after_operand() {
            return Err("a number is missing before '!'".into());
        }
        if self.rest.trim_start().starts_with('!') {
            return Err(
                "'!!' is a double factorial, which is not allowed: for the factorial of a \
                        factorial, write it as in (3!)!"
                    .into(),
            );
        }
        // `√9!` takes the root first. No factorial but 1 is a square, so that loses nothing.
        while self.pending.pop_if(|last| matches!(last, Pending::Prefix(Unary::Root))).is_some() {
            self.items.push(Item::Unary(Unary::Root));
        }
        self.items.push(Item::Unary(Unary::Factorial));
        self.last = Last::Closing;
        self.count_unary()
    }

    fn push_operator(&mut self, operator: Operator) {
        // Powers are worked out from right to left, and before any sign that opens them.
        if operator != Operator::Power {
            self.flush(|earlier| earlier >= operator.precedence());
        }
        self.pending.push(Pending::Operator(operator));
    }

    /// Moves pending operators to the output while they are `due`, and shows what is then on top.
    fn flush(&mut self, due: impl Fn(Precedence) -> bool) -> Option<Pending> {
        loop {
            self.items.push(match *self.pending.last()? {
                Pending::Operator(operator) if due(operator.precedence()) => {
                    Item::Operator(operator)
                }
                Pending::Prefix(unary) => Item::Unary(unary),
                top => return Some(top),
            });
            self.pending.pop();
        }
    }

    fn open(&mut self, opener: char, closer: char) -> Result<(), Reason> {
        if self.nesting == MAX_NESTING {
            return Err(format!("the brackets are nested too deep: the limit is {MAX_NESTING}"));
        }
        if self.after_operand() {
            self.push_operator(Operator::Multiply);
        }
        self.pending.push(Pending::Bracket(opener, closer));
        self.nesting += 1;
        self.last = Last::Opening;
        Ok(())
    }

    fn close(&mut self, bracket: char) -> Result<(), Reason> {
        let Some(Pending::Bracket(opener, closer)) = self.flush(|_| true) else {
            return Err(format!("a '{bracket}' has no opening bracket"));
        };
        if !self.after_operand() {
            return Err(format!("a number is missing before '{bracket}'"));
        }
        if closer != bracket {
            return Err(format!("a '{opener}' is closed by '{bracket}': use '{closer}'"));
        }
        self.pending.pop();
        if self.pending.pop_if(|last| matches!(last, Pending::Call)).is_some() {
            self.items.push(Item::Unary(Unary::Root));
        }
        self.nesting -= 1;
        self.last = Last::Closing;
        Ok(())
    }
}

pub(super) const EMPTY: &str = "the answer is empty";
pub(super) const LEADING_MINUS: &str =
    "a minus sign must stand between two numbers: take one away from the other";

/// Whether the text starts with a digit, a decimal point, or a card's letter that begins no word.
fn starts_number(text: &str) -> bool {
    match text.as_bytes() {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => true,
        [letter, rest @ ..] if b"AJQKajqk".contains(letter) => {
            rest.first().is_none_or(|next| !next.is_ascii_alphabetic() || b"xX".contains(next))
        }
        _ => false,
    }
}
