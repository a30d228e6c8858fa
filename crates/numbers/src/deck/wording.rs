//! The rules and the answers as a worksheet prints them.

use super::Deck;
use crate::expression::{Bounded, Operator};
use crate::model::{Extra, Number, Rules};
use crate::request::Domain;
use crate::solver::Solution;

pub(super) fn instructions(deck: &Deck) -> String {
    let signs: Vec<_> =
        deck.ops.iter().map(|operator| operator.school_sign().to_string()).collect();
    let (cards, values) = match deck.rules {
        Rules::Countdown => ("at most", "Every step must give a whole number above zero."),
        Rules::Krypto => ("exactly", "Every step must give a whole number, never below zero."),
        Rules::TwentyFour | Rules::CountdownTask if deck.no_fractions => {
            ("exactly", "Every step must give a whole number.")
        }
        Rules::TwentyFour | Rules::CountdownTask => {
            ("exactly", "Fractions are allowed along the way.")
        }
    };
    let order = if deck.in_order { "in the order shown" } else { "in any order" };
    let extras: Vec<_> = Domain::new(&deck.options()).extras.iter().map(describe).collect();
    let extras = match &extras[..] {
        [] => String::new(),
        [only] => format!(" You may also use {only}."),
        [others @ .., last] => format!(" You may also use {} and {last}.", others.join(", ")),
    };
    format!(
        "Make the number after the = sign. Use each card {cards} once, {order}, with {} and \
         brackets.{extras} {values}",
        signs.join(" ")
    )
}

fn describe(extra: Extra) -> &'static str {
    match extra {
        Extra::Power => "powers with a whole exponent made from the cards (2<sup>3</sup>)",
        Extra::Factorial => "factorials (4! is 4 × 3 × 2 × 1)",
        Extra::Root => "square roots that come out exactly (√9)",
        Extra::Join => "one-digit cards side by side (4 and 7 as 47)",
        Extra::Point => "a decimal point (4 as .4)",
        Extra::Minus => "a minus sign in front (−4)",
    }
}

/// What the key says of a solution.
pub(super) fn key_entry(solution: &Solution) -> String {
    let equation =
        |expression, value| format!("{} = {}", typeset(expression), typeset_number(value));
    match (&solution.expression, &solution.closest) {
        (Some(expression), _) => equation(expression, &solution.target),
        (_, Some(closest)) => {
            format!("No solution. Closest: {}", equation(&closest.expression, &closest.value))
        }
        _ => "No solution".into(),
    }
}

/// What the key says under its answers, if any "No solution" rests on a bound.
pub(super) fn bound_remark(solutions: &[Solution]) -> String {
    let power = Bounded::POWER_OF_TEN;
    match solutions.iter().any(|solution| solution.bound.is_some()) {
        true => format!(
            "<p><small>“No solution” means that there is none whose numerators and denominators \
             all stay within 10<sup>{power}</sup>.</small></p>\n"
        ),
        false => String::new(),
    }
}

pub(super) fn typeset_number(number: &Number) -> String {
    number.to_string().replace('-', "−")
}

/// With the signs that schools use. The sign of a negative card stays close to it.
fn typeset(expression: &str) -> String {
    let expression = with_root_signs(expression);
    let (mut text, mut rest) = (String::new(), expression.as_str());
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        match (letter, Operator::from_sign(letter).map(Operator::school_sign)) {
            ('^', _) => {
                let exponent;
                (exponent, rest) = rest.split_at(operand_length(rest));
                let inside = exponent.strip_prefix('(').and_then(|inside| inside.strip_suffix(')'));
                text += &format!("<sup>{}</sup>", typeset(inside.unwrap_or(exponent)));
            }
            (_, Some(sign)) if text.is_empty() || text.ends_with('(') => text.push(sign),
            (_, Some(sign)) => text.extend([' ', sign, ' ']),
            (_, None) => text.push(letter),
        }
    }
    text
}

/// The root of a bare number needs no brackets, unless a power or a factorial follows it.
fn with_root_signs(expression: &str) -> String {
    let mut parts = expression.split("sqrt(");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| {
        let after =
            part.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
        match after.strip_prefix(')').filter(|rest| !rest.starts_with(['^', '!'])) {
            Some(rest) => format!("{text}√{}{rest}", &part[..part.len() - after.len()]),
            None => format!("{text}√({part}"),
        }
    })
}

/// Where the exponent that begins `text` ends: at a sign or a bracket that isn't its own.
fn operand_length(text: &str) -> usize {
    let mut depth = 0;
    let end = text.find(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth < 0 || (depth == 0 && Operator::from_sign(letter).is_some())
    });
    end.unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exponents_are_raised() {
        assert_eq!(
            typeset("-(2^3!-1)^(4-1^2)"),
            "−(2<sup>3!</sup> − 1)<sup>4 − 1<sup>2</sup></sup>"
        );
        assert_eq!(typeset("(4^sqrt(4))/.4^(1+1)!"), "(4<sup>√4</sup>) ÷ .4<sup>(1 + 1)!</sup>");
    }
}
