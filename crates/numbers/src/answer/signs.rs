//! The signs beyond `+ - * /`: how people write them, and what to say when one isn't allowed.

use super::parse::Reason;
use crate::model::{Extra, Extras, excerpt};

const RAISED: [char; 11] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹', '⁻'];

/// The plain text of the raised digits that begin `text`, and what follows them.
pub(super) fn superscript(text: &str) -> Option<(String, &str)> {
    let rest = text.trim_start_matches(RAISED);
    let lowered = |raised| Some(b"0123456789-"[RAISED.iter().position(|&own| own == raised)?]);
    let plain = text[..text.len() - rest.len()].chars().filter_map(lowered).map(char::from);
    // A run of minus signs would escape the parser's count of negations.
    Some((plain.collect::<String>(), rest))
        .filter(|(plain, _)| !plain.is_empty() && !plain.contains("--"))
}

/// What follows the sign of a root, if `text` begins with one.
pub(super) fn after_root(text: &str) -> Option<&str> {
    let word = text.split_at_checked(4).filter(|(word, _)| word.eq_ignore_ascii_case("sqrt"));
    text.strip_prefix('√').or(word.map(|(_, rest)| rest))
}

/// Whether the number before `text` is the operand of a power or a factorial that is allowed.
#[inline]
pub(super) fn is_raised_or_factorial(text: &str, extras: Extras) -> bool {
    let text = text.trim_start();
    let is_raised = || text.starts_with('^') || text.starts_with("**") || text.starts_with(RAISED);
    (extras.has(Extra::Power) && is_raised())
        || (extras.has(Extra::Factorial) && text.starts_with('!'))
}

pub(super) fn forbidden(sign: char, from_here: &str, extras: Extras) -> Reason {
    let meaning = match sign {
        _ if sign == '^' || RAISED.contains(&sign) => " (a power)",
        '%' => " (a remainder)",
        '!' => " (a factorial)",
        '√' => " (a root)",
        _ => "",
    };
    let word = from_here.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or("");
    let text = if word.is_empty() { &from_here[..sign.len_utf8()] } else { word };
    not_allowed(&format!("'{}'{meaning}", excerpt(text)), extras)
}

pub(super) fn not_allowed(what: &str, extras: Extras) -> Reason {
    let signs = [(Extra::Power, " ^"), (Extra::Factorial, " !"), (Extra::Root, " sqrt")];
    let more: String =
        signs.iter().filter(|(extra, _)| extras.has(*extra)).map(|sign| sign.1).collect();
    format!("{what} is not allowed: use only the numbers, + - * /{more} and brackets")
}
