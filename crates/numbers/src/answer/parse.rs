//! Reads an expression in one pass with no recursion (Dijkstra's shunting yard).

use crate::expression::Operator;
use crate::model::{MAX_DIGITS, Number, excerpt};

/// The longest answer, in bytes. Sixteen of the longest numbers take less than half of it.
const MAX_LENGTH: usize = 10_000;
const MAX_NESTING: usize = 100;

/// Why an answer is wrong, in words that a child can act on.
pub(super) type Reason = String;

/// An expression is a list of these, each operator after its two operands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Item {
    Number(Number),
    Operator(Operator),
}

/// Reads `expression` or `expression = result`.
pub(super) fn parse(answer: &str) -> Result<(Vec<Item>, Option<Number>), Reason> {
    if answer.len() > MAX_LENGTH {
        return Err(format!("the answer is too long: the limit is {MAX_LENGTH} bytes"));
    }
    let Some((left, right)) = answer.split_once('=') else {
        return Ok((Parser::new(answer).parse()?, None));
    };
    // A formula as it is typed into a spreadsheet.
    if left.trim().is_empty() && !right.contains('=') {
        return Ok((Parser::new(right).parse()?, None));
    }
    match (right.parse(), left.parse()) {
        (Ok(result), _) => Ok((Parser::new(left).parse()?, Some(result))),
        (_, Ok(result)) if !right.trim().is_empty() => {
            Ok((Parser::new(right).parse()?, Some(result)))
        }
        _ => Err("write one expression, with nothing but its result after '='".into()),
    }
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
    rest: &'a str,
    items: Vec<Item>,
    pending: Vec<Pending>,
    nesting: usize,
    last: Last,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        let (items, pending) = (Vec::with_capacity(16), Vec::with_capacity(16));
        Self { rest: text, items, pending, nesting: 0, last: Last::Nothing }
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
            Last::Nothing => return Err("the answer is empty".into()),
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
        let digits = self.rest.bytes().take_while(|&byte| byte.is_ascii_digit() || byte == b'.');
        let (text, rest) = self.rest.split_at(digits.count().max(1));
        self.rest = rest;
        if text.len() > MAX_DIGITS {
            return Err(format!("{} is too long to be in the hand", excerpt(text)));
        }
        let number =
            Number::unsigned(text).ok_or_else(|| format!("'{}' is not a number", excerpt(text)))?;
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
        Ok(())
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
