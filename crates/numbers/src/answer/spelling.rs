//! The characters that phones, word processors and other alphabets put for the plain ones.

use parlour_base::letters::{is_invisible, narrow};

use super::latex::without_latex;

/// The zeros of the Arabic, Persian, Devanagari, Bengali and Thai digits.
const ZEROS: [char; 5] = ['\u{660}', '\u{6f0}', '\u{966}', '\u{9e6}', '\u{e50}'];
const SMILEYS: [&str; 5] = [" :)", " :-)", " ;)", " :D", " :("];

/// What a reader sees in `text`, in the characters that the parser knows. A decoration becomes a
/// space, so that dropping it never joins two numbers into one.
pub(super) fn respelt(text: &str) -> String {
    let translated = text.contains(['\\', '$']).then(|| without_latex(text));
    let mut plain = String::with_capacity(text.len());
    for letter in translated.as_deref().unwrap_or(text).chars() {
        if letter.is_ascii() || !is_invisible(letter) {
            match vulgar_fraction(letter) {
                Some(fraction) => push_fraction(&mut plain, fraction),
                None => plain.push(plain_letter(letter)),
            }
        }
    }
    if let Some(calm) = SMILEYS.iter().find_map(|smiley| plain.trim_end().strip_suffix(smiley)) {
        plain.truncate(calm.len());
    }
    plain
}

/// Straight after a digit, a fraction is part of a mixed number and not a factor.
pub(super) fn push_fraction(plain: &mut String, fraction: &str) {
    if ends_in_digit(plain) {
        plain.truncate(plain.trim_end_matches(' ').len());
        plain.extend([" ", fraction]);
    } else {
        plain.extend(["(", fraction, ")"]);
    }
}

fn ends_in_digit(plain: &str) -> bool {
    plain.trim_end_matches(' ').ends_with(char::is_numeric)
}

fn vulgar_fraction(letter: char) -> Option<&'static str> {
    const LATIN: [&str; 3] = ["1/4", "1/2", "3/4"];
    const OTHERS: [&str; 15] = [
        "1/7", "1/9", "1/10", "1/3", "2/3", "1/5", "2/5", "3/5", "4/5", "1/6", "5/6", "1/8", "3/8",
        "5/8", "7/8",
    ];
    match letter {
        '¼'..='¾' => Some(LATIN[letter as usize - '¼' as usize]),
        '⅐'..='⅞' => Some(OTHERS[letter as usize - '⅐' as usize]),
        _ => None,
    }
}

fn plain_letter(letter: char) -> char {
    match letter {
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\n' => letter,
        '"' | '\'' | '`' | '‘' | '’' | '“' | '”' => ' ',
        _ if letter.is_whitespace() => ' ',
        _ if letter.is_ascii() => letter,
        _ if narrow(letter) != letter => plain_letter(narrow(letter)),
        '‐' | '‑' | '‒' | '—' | '﹣' | '➖' => '-',
        '➕' => '+',
        // Among them the Cyrillic, Greek and italic letters that look like an x.
        '✖' | '⨯' | '⨉' | '╳' | 'х' | 'Х' | 'χ' | '⋆' | '𝑥' => '×',
        '➗' | '∶' => '÷',
        '◦' | '▪' | '‣' => ';',
        '【' | '〔' => '[',
        '】' | '〕' => ']',
        '、' | '،' => ',',
        '。' | '∴' | '①'..='⑳' => ';',
        '⇒' | '⟶' | '⟹' | '➡' | '➔' | '➜' | '➝' | '⇨' | '↦' => '→',
        '✓' | '✔' | '✅' | '☑' | '⭐' | '✨' | '☺' | '❤' | '○' | '◯' | '⭕' => {
            ' '
        }
        '\u{1f300}'..='\u{1f64f}' | '\u{1f680}'..='\u{1f6ff}' | '\u{1f910}'..='\u{1f9ff}' => ' ',
        _ => {
            let digit =
                |zero: char| char::from_digit((letter as u32).checked_sub(zero as u32)?, 10);
            ZEROS.into_iter().find_map(digit).unwrap_or(letter)
        }
    }
}
