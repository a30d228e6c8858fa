//! Characters that keyboards and word processors put into a puzzle's text.

/// The ASCII character that a full-width one stands for. Any other stays as it is.
pub fn narrow(letter: char) -> char {
    match letter {
        // The full-width forms run in the order of ASCII.
        '！'..='～' => char::from((letter as u32 - '！' as u32) as u8 + b'!'),
        _ => letter,
    }
}

/// Whether `text` has a character that [`narrow`] changes.
pub fn has_wide(text: &str) -> bool {
    !text.is_ascii() && text.contains(|letter| narrow(letter) != letter)
}

/// Whether a character shows nothing and changes nothing that is shown, as the zero-width spaces,
/// direction marks and variation selectors do that phones and web pages slip into text.
pub fn is_invisible(letter: char) -> bool {
    matches!(
        letter,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202d}' | '\u{2060}'..='\u{2069}' | '\u{20e3}'
            | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{fffc}'
    )
}
