//! Judges a whole answer: one expression, working, or the claim that there is no solution.

use super::claim::claims_no_solution;
use super::counts::without_counts;
use super::evaluate::{Supply, add_fault, evaluate};
use super::layout::{Effort, Layout, read_on_hand};
use super::lines::{Line, Punctuation, lines};
use super::parse::{EMPTY, Item, Reason, parse, parse_grouping};
use super::spelling::respelt;
use super::table::Table;
use crate::model::{Number, has_bare_comma};
use crate::request::Game;

/// The longest answer, in bytes. Sixteen of the longest numbers take less than half of it.
pub(super) const MAX_LENGTH: usize = 10_000;

/// What an answer comes to, as far as that can be told without a search.
pub(crate) enum Outcome {
    Right,
    Wrong(Fault),
    ClaimsNoSolution,
}

/// Why an answer is wrong.
#[derive(Debug)]
pub(crate) struct Fault {
    pub reason: Reason,
    /// In working, the first step that fails, counting from 1.
    pub step: Option<usize>,
    /// What the answer makes, when it keeps the rules but misses the target.
    pub value: Option<Number>,
    /// How far a reading came. Of several that fail, the furthest is the one that was meant.
    reach: usize,
}

impl From<Reason> for Fault {
    fn from(reason: Reason) -> Self {
        Self { reason, step: None, value: None, reach: 0 }
    }
}

impl Fault {
    fn or_further(self, other: Self) -> Self {
        if other.reach > self.reach { other } else { self }
    }
}

pub(crate) fn judge(game: &Game, answer: &str) -> Outcome {
    let verdict = require_short(answer).map_err(Fault::from).and_then(|()| {
        if let Some(verdict) = judge_plain(game, answer) {
            return verdict.map(|()| Outcome::Right);
        }
        let text = respelt(answer);
        if claims_no_solution(&text, game.cards, &game.target) {
            return Ok(Outcome::ClaimsNoSolution);
        }
        in_any_reading(game, &text, |lines, groups_fractions| match lone_expression(lines) {
            Some((expression, stated)) => {
                let is_card = |fraction: &Number| groups_fractions && game.cards.contains(fraction);
                let items = parse_grouping(expression, game.domain.extras, &is_card)?;
                let reach = usize::from(groups_fractions);
                judge_expression(game, items, stated).map_err(|fault| Fault { reach, ..fault })
            }
            None => follow(game, lines, groups_fractions, true).map(drop),
        })
        .map(|()| Outcome::Right)
    });
    verdict.unwrap_or_else(Outcome::Wrong)
}

/// Follows working that need not reach the target, and gives each way that it may leave the table.
pub(crate) fn follow_unfinished(game: &Game, working: &str) -> Result<Vec<Layout>, Fault> {
    require_short(working)?;
    in_any_reading(game, &respelt(working), |lines, groups_fractions| {
        follow(game, lines, groups_fractions, false)
    })
}

pub(super) fn require_short(answer: &str) -> Result<(), Reason> {
    match answer.len() {
        ..=MAX_LENGTH => Ok(()),
        _ => Err(format!("the answer is too long: the limit is {MAX_LENGTH} bytes")),
    }
}

/// Most answers are an expression, perhaps with its result, and need no respelling or cutting.
/// `None` if this one may be something else.
fn judge_plain(game: &Game, answer: &str) -> Option<Result<(), Fault>> {
    let (expression, stated) = match answer.split_once('=') {
        // In `.4 = 2/5` the cards may be on the left.
        Some((left, right)) if left.contains('.') => (left, Some(right.parse().ok()?)),
        Some((left, right)) => (left, Some(right.trim().parse::<i64>().ok()?.into())),
        None => (answer, None),
    };
    let has_one_reading =
        || !expression.contains(['\n', '\r', '.']) && game.cards.iter().all(Number::is_whole);
    match parse(expression, game.domain.extras) {
        Ok(items) => Some(judge_expression(game, items, stated))
            .filter(|verdict| verdict.is_ok() || has_one_reading()),
        Err(reason) => {
            let is_sum =
                |byte| matches!(byte, b'0'..=b'9' | b'+' | b'-' | b'*' | b'/' | b'(' | b')');
            let is_marked = expression.starts_with('*')
                || expression.starts_with("1)")
                || expression.ends_with('*');
            (expression.bytes().all(is_sum) && !is_marked).then(|| Err(reason.into()))
        }
    }
}

/// Tries the few readings that text can have, until `attempt` accepts one. That is safe because
/// each is checked in full: a reading can only find a solution that is really there.
fn in_any_reading<T>(
    game: &Game,
    text: &str,
    attempt: impl Fn(&[Line], bool) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let read_text = |text: &str, punctuation| {
        let lines = lines(text, punctuation);
        let may_have_fractions = lines.len() > 1 || !game.cards.iter().all(Number::is_whole);
        attempt(&lines, false).or_else(|fault| match may_have_fractions && text.contains('/') {
            true => attempt(&lines, true).map_err(|other| fault.or_further(other)),
            false => Err(fault),
        })
    };
    let uncounted = without_counts(text);
    let read = |punctuation| match &uncounted {
        Some(uncounted) => read_text(uncounted, punctuation)
            .or_else(|fault| read_text(text, punctuation).map_err(|other| fault.or_further(other))),
        None => read_text(text, punctuation),
    };
    let usual = Punctuation::usual(game.domain.extras);
    let with_commas = |commas_in_numbers| {
        let first = Punctuation { commas_in_numbers, ..usual };
        read(first).or_else(|fault| match !first.exclaims && text.contains('!') {
            true => read(Punctuation { exclaims: true, ..first })
                .map_err(|other| fault.or_further(other)),
            false => Err(fault),
        })
    };
    with_commas(false).or_else(|fault| match has_bare_comma(text) {
        true => with_commas(true).map_err(|other| fault.or_further(other)),
        false => Err(fault),
    })
}

/// The expression and its stated result, if the answer is no more than that.
pub(super) fn lone_expression(lines: &[Line]) -> Option<(&str, Option<Number>)> {
    let [Line { sides, left: None }] = lines else { return None };
    match &sides[..] {
        [expression] => Some((expression, None)),
        [left, right] => match (left.parse(), right.parse()) {
            // A lone fraction reads as a number, but in `24 = 48/2` it is the expression.
            (Ok(stated), Ok(_)) if right.contains('/') && !left.contains('/') => {
                Some((right, Some(stated)))
            }
            (_, Ok(stated)) => Some((left, Some(stated))),
            (Ok(stated), _) if !left.contains('/') => Some((right, Some(stated))),
            _ => None,
        },
        _ => None,
    }
}

fn judge_expression(game: &Game, items: Vec<Item>, stated: Option<Number>) -> Result<(), Fault> {
    let hand = Supply::of_hand(game.cards);
    let items = if game.is_basic() {
        let items = hand.join_fractions(items);
        hand.without(&items, game.uses_every_card)?;
        items
    } else if !game.in_order
        && hand.holds_exactly(&items)
        && game.cards.iter().all(Number::is_whole)
    {
        items
    } else {
        read_on_hand(game, items, game.uses_every_card)?.items
    };
    let value = evaluate(items, game.domain, |_| Ok(()))?;
    match stated {
        _ if value != game.target => Err(missed(game, value)),
        Some(stated) if stated != value => {
            Err(format!("it makes {value}, but says that it makes {stated}").into())
        }
        _ => Ok(()),
    }
}

fn missed(game: &Game, value: Number) -> Fault {
    let reason = format!("it makes {value}, not {}", game.target);
    Fault { value: Some(value), ..reason.into() }
}

/// Follows the steps, and gives each way that they may leave the table.
///
/// Once they have solved the hand they may solve it again, as when an expression sums them up. So
/// steps that fail after a solution get one more try, from the whole hand.
fn follow(
    game: &Game,
    lines: &[Line],
    groups_fractions: bool,
    must_solve: bool,
) -> Result<Vec<Layout>, Fault> {
    let effort = Effort::new();
    let (mut start, mut furthest) = (0, None::<Fault>);
    loop {
        let mut table = Table::new(game, groups_fractions, &effort);
        let mut solved_until = start;
        let taken = lines.iter().enumerate().skip(start).try_for_each(|(place, line)| {
            table.take(line, must_solve && lines.len() == 1).map_err(|slip| {
                // A chain on its own counts its equalities as steps.
                let step = if lines.len() == 1 { slip.equality } else { place + 1 };
                let reason = format!("step {step}: {}", slip.reason);
                let reach = 2 * place + usize::from(!slip.lacks_numbers);
                Fault { reason, step: Some(step), value: None, reach }
            })?;
            if table.is_solved() {
                solved_until = place + 1;
            }
            Ok(())
        });
        let fault = match taken {
            Err(fault) => fault,
            Ok(()) if lines.is_empty() => Reason::from(EMPTY).into(),
            Ok(()) if table.is_solved() || !must_solve => return Ok(table.into_layouts()),
            Ok(()) => unfinished(game, &table, lines),
        };
        let fault = match furthest {
            Some(earlier) => earlier.or_further(fault),
            None => fault,
        };
        if solved_until == start {
            return Err(fault);
        }
        (start, furthest) = (solved_until, Some(fault));
    }
}

/// The fault of true steps that solve nothing. It is put down to the last of them.
fn unfinished(game: &Game, table: &Table, lines: &[Line]) -> Fault {
    let (result, others) = table.left.split_last().expect("a step leaves its result");
    let fault = if game.uses_every_card && !others.is_empty() {
        let mut reason = Reason::new();
        add_fault(&mut reason, &others.iter().collect::<Vec<_>>(), "not used");
        reason.into()
    } else {
        missed(game, result.clone())
    };
    let step = match lines {
        [chain] => (chain.sides.len() - 1).max(1),
        _ => lines.len(),
    };
    Fault { step: Some(step), reach: 2 * lines.len(), ..fault }
}
