//! Finds the answer in a language model's reply.

use std::ops::Range;

use super::claim::claims_no_solution;
use super::judge::MAX_LENGTH;
use super::latex::without_latex;
use super::lines::{Punctuation, lines};
use super::parse::parse;
use super::spelling::respelt;
use super::transcript::spoken;
use crate::request::Game;

const OPENING: &str = "<answer>";
const CLOSING: &str = "</answer>";

/// A reply may repeat the bare target this often after its answer. The bound keeps the time linear.
const MOST_REPEATS: usize = 4;

/// The last answer in `reply`, as [`check_reply`](crate::check_reply) describes it, and whether it
/// [is marked](crate::Check::is_marked).
pub(crate) fn find_answer(reply: &str, game: &Game) -> Option<(String, bool)> {
    let reply = spoken(reply);
    // Lowering ASCII letters moves no byte, so places in the copy are places in the reply.
    let lower = reply.to_ascii_lowercase();
    let (mut end, mut repeat) = (reply.len(), None);
    for _ in 0..=MOST_REPEATS {
        let finder = Finder { reply: &reply[..end], lower: &lower[..end], game };
        let Some(Marked { mark, text, is_formal }) = finder.last_marked() else {
            return finder.closing_lines().map(|answer| (answer, false)).or(repeat);
        };
        let answer = finder.answer_in(text);
        // The bare target says what the answer before it makes. Its label may be left hanging.
        if answer.parse().as_ref() == Ok(&game.target) {
            repeat = Some((answer, is_formal));
        } else if repeat.is_none() || answer.contains(char::is_numeric) {
            return Some((answer, is_formal));
        }
        end = mark;
    }
    repeat
}

/// An answer that a tag, a box or a label marks.
struct Marked {
    /// Where that begins.
    mark: usize,
    text: Range<usize>,
    /// Unlike a tag that is cut off, or "the answer is" in a sentence.
    is_formal: bool,
}

struct Finder<'a> {
    reply: &'a str,
    lower: &'a str,
    game: &'a Game<'a>,
}

impl Finder<'_> {
    fn last_marked(&self) -> Option<Marked> {
        let candidates = [self.tagged(), self.cut_off(), self.boxed(), self.labelled()];
        let last = candidates.into_iter().flatten().max_by_key(|marked| marked.text.start);
        last.or_else(|| self.labelled_in_prose())
    }

    fn answer_in(&self, text: Range<usize>) -> String {
        let past_label = after_label(self.lower[text.clone()].trim_start());
        plain(&self.reply[past_label.map_or(text.start, |rest| text.end - rest.len())..text.end])
    }

    fn tagged(&self) -> Option<Marked> {
        let mark = self.lower[..self.lower.rfind(CLOSING)?].rfind(OPENING)?;
        let start = mark + OPENING.len();
        Some(Marked {
            mark,
            text: start..start + self.lower[start..].find(CLOSING)?,
            is_formal: true,
        })
    }

    /// A tag that is never closed counts if what it holds is whole.
    fn cut_off(&self) -> Option<Marked> {
        let mark = self.lower.rfind(OPENING)?;
        let start = mark + OPENING.len();
        let rest = Some(&self.lower[start..]).filter(|rest| !rest.contains(CLOSING))?;
        let text = start..start + rest.find('<').unwrap_or(rest.len());
        self.is_readable(&self.reply[text.clone()]).then_some(Marked {
            mark,
            text,
            is_formal: false,
        })
    }

    fn boxed(&self) -> Option<Marked> {
        // Going backwards, the braces that close a box have been seen by the time that it opens.
        let mut closings = Vec::new();
        for (place, byte) in self.lower.bytes().enumerate().rev() {
            if byte == b'}' {
                closings.push(place);
            } else if byte == b'{'
                && let Some(end) = closings.pop()
                && let Some(before) = self.lower[..place].trim_end().strip_suffix("\\boxed")
            {
                return Some(Marked { mark: before.len(), text: place + 1..end, is_formal: true });
            }
        }
        None
    }

    /// What follows `Answer:` or `Final answer:` at the start of a line.
    fn labelled(&self) -> Option<Marked> {
        let mut starts = self.lower.rmatch_indices('\n').map(|(place, _)| place + 1).chain([0]);
        let (mark, rest) = starts.find_map(|start| {
            let line = self.lower[start..].trim_start_matches([' ', '\t', '*', '#', '-', '>', '_']);
            Some((start, after_label(line.strip_prefix("final ").unwrap_or(line))?))
        })?;
        Some(Marked { mark, text: self.labelled_text(rest)?, is_formal: true })
    }

    fn labelled_in_prose(&self) -> Option<Marked> {
        let (mark, rest) = self.lower.rmatch_indices("answer").find_map(|(place, word)| {
            let after = &self.lower[place + word.len()..];
            let stated = after.strip_prefix(" is").map(|rest| rest.trim_start_matches(':'));
            Some((place, after_label(&self.lower[place..]).or(stated)?))
        })?;
        let text = self.labelled_text(rest)?;
        // "The answer is" also begins sentences that give none.
        let is_given = self.lower[..self.lower.len() - rest.len()].ends_with([':', '：'])
            || self.is_readable(&self.reply[text.clone()]);
        is_given.then_some(Marked { mark, text, is_formal: false })
    }

    /// The place of the answer in `after_label`, which ends the reply: the rest of the label's
    /// line, or else the lines of working under it.
    fn labelled_text(&self, after_label: &str) -> Option<Range<usize>> {
        let fillers = after_label.split_inclusive('\n').take_while(|line| is_filler(line));
        let skipped = fillers.map(str::len).sum::<usize>();
        let start = self.reply.len() - after_label.len() + skipped;
        let mut lines = self.reply[start..].split_inclusive('\n');
        let first = lines.next()?;
        let line = &first[..first.find("</").unwrap_or(first.len())];
        let mut end = start + self.without_remark(line).len();
        if skipped > 0 && end == start + first.len() {
            let more = lines.take_while(|line| line.contains('=') && self.is_readable(line));
            end += more.map(str::len).sum::<usize>();
        }
        Some(start..end)
    }

    /// A line without the explanation that may follow its answer.
    fn without_remark<'t>(&self, line: &'t str) -> &'t str {
        const REMARKS: [&str; 9] =
            [" which ", " because ", " since ", " using ", " (us", ". ", "\",", "\"}", "\" }"];
        let remarks = REMARKS.iter().filter_map(|remark| line.find(remark));
        let answer = remarks.min().map(|end| line[..end].trim_end_matches(','));
        answer.filter(|answer| !self.is_readable(line) && self.is_readable(answer)).unwrap_or(line)
    }

    /// With nothing marked, the working or the expression that ends the reply.
    fn closing_lines(&self) -> Option<String> {
        let (mut start, mut end) = (self.reply.len(), None);
        let mut line_start = start;
        for line in self.reply.split_inclusive('\n').rev() {
            line_start -= line.len();
            if is_filler(line) {
                continue;
            }
            let from = if self.is_readable(line) { Some(0) } else { self.after_lead_in(line) };
            let Some(from) = from else { break };
            start = line_start + from;
            if *end.get_or_insert(line_start + line.len()) - start > MAX_LENGTH || from > 0 {
                break;
            }
        }
        let answer = plain(&self.reply[start..end?]);
        answer.parse::<i64>().is_err().then_some(answer)
    }

    /// Where the arithmetic starts in a line such as "One way is 4*6 = 24."
    fn after_lead_in(&self, line: &str) -> Option<usize> {
        let ends =
            [": ", "：", " is ", ":** ", "#### "].map(|lead| Some(line.find(lead)? + lead.len()));
        ends.into_iter().flatten().find(|&end| self.is_readable(&line[end..]))
    }

    /// Whether text is arithmetic and nothing else, right or wrong, or says that there is none.
    fn is_readable(&self, text: &str) -> bool {
        if text.len() > MAX_LENGTH {
            return false;
        }
        let (text, extras) = (respelt(text), self.game.domain.extras);
        let lines = lines(text.trim_start().trim_start_matches("- "), Punctuation::usual(extras));
        let mut sides = lines.iter().flat_map(|line| &line.sides);
        (!lines.is_empty() && sides.all(|side| parse(side, extras).is_ok()))
            || claims_no_solution(&text, self.game.cards, &self.game.target)
    }
}

/// What follows `answer:`, or a heading that is the word alone.
fn after_label(text: &str) -> Option<&str> {
    let rest = text.strip_prefix("answer")?;
    let rest = rest.strip_prefix("**").or(rest.strip_prefix('"')).unwrap_or(rest);
    rest.strip_prefix([':', '：']).or(rest.starts_with(['\n', '\r']).then_some(rest))
}

/// Whether a line only opens or closes emphasis, a formula or a code block.
fn is_filler(line: &str) -> bool {
    let line = line.trim();
    matches!(line, "" | "**" | "$" | "$$" | "\\[" | "\\]" | "\\(" | "}")
        || line.strip_prefix("```").is_some_and(|name| name.chars().all(char::is_alphabetic))
}

/// Without LaTeX, and the emphasis, quotes and full stop around it.
fn plain(text: &str) -> String {
    let translated = without_latex(text);
    let mut text = translated.as_str();
    if let Some((fence, code)) = text.trim_start().split_once('\n')
        && is_filler(fence)
        && fence.starts_with("```")
    {
        text = code;
    }
    loop {
        let trimmed = text.trim().trim_matches(['`', '"']).trim_end_matches(['.', '。']);
        let trimmed = trimmed.trim_start_matches("**").trim_end_matches("**");
        if trimmed.len() == text.len() {
            return text.into();
        }
        text = trimmed;
    }
}
