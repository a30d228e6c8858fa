//! Reads an expression in one pass with no recursion (Dijkstra's shunting yard).

use crate::expression::Operator;
use crate::model::{MAX_DIGITS, Number, excerpt};

const MAX_NESTING: usize = 100;

/// Why an answer is wrong, in words that a child can act on.
pub(super) type Reason = String;

/// An expression is a list of these, each operator after its two operands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Item {
    Number(Number),
    Operator(Operator),
}

/// Reads an expression with the usual precedence.
pub(super) fn parse(expression: &str) -> Result<Vec<Item>, Reason> {
    Parser::new(expression, None).parse()
}

/// Reads an expression in which a fraction with no space in it stands as if in brackets, if
/// `is_grouped` says so of its value: `8 ÷ 1/3`. In `8/1/3` nothing sets a fraction apart.
pub(super) fn parse_grouping(
    expression: &str,
    is_grouped: &dyn Fn(&Number) -> bool,
) -> Result<Vec<Item>, Reason> {
    Parser::new(expression, Some(is_grouped)).parse()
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
    is_grouped: Option<&'a dyn Fn(&Number) -> bool>,
    items: Vec<Item>,
    pending: Vec<Pending>,
    nesting: usize,
    last: Last,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, is_grouped: Option<&'a dyn Fn(&Number) -> bool>) -> Self {
        let (items, pending) = (Vec::with_capacity(16), Vec::with_capacity(16));
        Self { text, rest: text, is_grouped, items, pending, nesting: 0, last: Last::Nothing }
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
                return Err(forbidden(next, from_here));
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
        if let Some(part) = self.mixed_part(text) {
            number = number.plus(&part);
        }
        match self.last {
            Last::Number => {
                return Err(format!("a sign such as + or * is missing before {}", excerpt(text)));
            }
            Last::Closing => self.push_operator(Operator::Multiply),
            _ if negative && number.sign() == 0 => return Err(LEADING_MINUS.into()),
            _ => {}
        }
        self.items.push(Item::Number(if negative { number.negated() } else { number }));
        self.last = Last::Number;
        if let Some(is_grouped) = self.is_grouped
            && !self.text[..self.text.len() - from_here.len()].ends_with('/')
            && let Some((top, bottom, rest)) = leading_fraction(from_here)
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

    fn operator(&mut self, operator: Operator, sign: char) -> Result<(), Reason> {
        if self.after_operand() {
            self.push_operator(operator);
            self.last = Last::Sign(sign);
            return Ok(());
        }
        self.rest = self.rest.trim_start();
        match (self.last, sign) {
            // A negative number. Whether the hand has it is for the checker to say.
            _ if operator == Operator::Subtract && starts_number(self.rest) => self.number(true),
            _ if operator == Operator::Subtract => Err(LEADING_MINUS.into()),
            (Last::Sign('*'), '*') => Err(not_allowed("'**' (a power)")),
            (Last::Sign('/'), '/') => Err(not_allowed("'//' (a division that rounds)")),
            _ => Err(format!("a number is missing before '{sign}'")),
        }
    }

    fn push_operator(&mut self, operator: Operator) {
        self.flush(|earlier| earlier.precedence() >= operator.precedence());
        self.pending.push(Pending::Operator(operator));
    }

    /// Moves pending operators to the output while they are `due`, and shows what is then on top.
    fn flush(&mut self, due: impl Fn(Operator) -> bool) -> Option<Pending> {
        while let Some(&Pending::Operator(operator)) = self.pending.last()
            && due(operator)
        {
            self.items.push(Item::Operator(operator));
            self.pending.pop();
        }
        self.pending.last().copied()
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

fn forbidden(sign: char, from_here: &str) -> Reason {
    let meaning = match sign {
        '^' | '²' | '³' => " (a power)",
        '%' => " (a remainder)",
        '!' => " (a factorial)",
        '√' => " (a root)",
        _ => "",
    };
    let word = from_here.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or("");
    let text = if word.is_empty() { &from_here[..sign.len_utf8()] } else { word };
    not_allowed(&format!("'{}'{meaning}", excerpt(text)))
}

fn not_allowed(what: &str) -> Reason {
    format!("{what} is not allowed: use only the numbers, + - * / and brackets")
}
