//! Marks, alone and in pairs, with what they may say.

use super::marks::{self, Mark, Plane};
use super::network::Odds;
use crate::sums::{best, least};

/// Bounds the work on a page of text.
const MAX_PAIRS: usize = 2500;
const MAX_NUMBERS: usize = 500;

#[derive(Clone, Copy, Debug)]
pub struct Word {
    pub mark: Mark,
    pub odds: Odds,
    /// Its likeliest number.
    pub number: usize,
    /// At how many thresholds it shows, which measures its contrast.
    pub steadiness: usize,
}

impl Word {
    pub fn is_number(&self) -> bool {
        self.odds.of_any() > 0.5
    }
}

pub fn find(plane: &Plane, step: usize) -> Vec<Word> {
    let marks = marks::find(plane, step);
    let mut pairs = Vec::new();
    for (at, &(first, steadiness)) in marks.iter().enumerate() {
        let near =
            marks[at + 1..].iter().take_while(|(mark, _)| mark.left < first.right + first.height());
        let seconds = near.filter(|(second, _)| are_digits_of_one_number(&first, second));
        pairs.extend(seconds.map(|(second, other)| (first.joined(second), steadiness.min(*other))));
    }
    let pairs = best(&pairs, MAX_PAIRS, |&(_, steadiness)| -(steadiness as f32), |_, _| false);
    let word = |(mark, steadiness): (Mark, usize)| {
        let odds = Odds::new(plane, &mark);
        let number = least(0..100, |&number| -odds.of(number)).unwrap_or(0);
        Word { mark, odds, number, steadiness }
    };
    marks.into_iter().chain(pairs).map(word).filter(|word| word.odds.of_any() > 1e-3).collect()
}

/// Loose enough for old-style figures, which differ in height and hang below the line.
fn are_digits_of_one_number(first: &Mark, second: &Mark) -> bool {
    let height = first.height().max(second.height());
    let shared = first.bottom.min(second.bottom) - first.top.max(second.top);
    let (gap, advance) = (second.left - first.right, second.centre()[0] - first.centre()[0]);
    first.is_light == second.is_light
        && first.width().max(second.width()) < 1.25 * height
        && shared > 0.55 * height
        && gap > -0.2 * height
        && advance > 0.25 * height
        && (advance < 1.1 * height || gap < 0.4 * height)
}

/// One word for each place that shows a number: not its digits, their strokes or their holes.
pub fn numbers(words: &[Word]) -> Vec<Word> {
    let numbers: Vec<Word> = words.iter().copied().filter(Word::is_number).collect();
    let merit = |word: &Word| word.odds.of(word.number) * word.steadiness as f32;
    let is_part = |part: &Word, whole: &Word| {
        whole.mark.covers(part.mark.centre())
            && whole.mark.height() < 1.6 * part.mark.height()
            && 3.0 * merit(whole) > merit(part)
    };
    let whole = best(&numbers, usize::MAX, |word| -word.mark.area(), is_part);
    let overlap = |a: &Word, b: &Word| is_part(b, a) || is_part(a, b);
    best(&whole, MAX_NUMBERS, |word| -merit(word) * word.mark.height().min(24.0), overlap)
}
