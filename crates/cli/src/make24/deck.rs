//! The commands that work on a whole deck.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use parlour_base::records::Rows;
use parlour_numbers::{DealOptions, Deck, Error, Hand, Number, Rules, Sheet};
use parlour_numbers::{batch, census_by_hand, worksheet_with};
use serde::Serialize;

use super::arguments::{Census, CensusFormat, Deal, Dealer, Format, Worksheet};
use super::hand::{explained, note_bound, read};
use crate::common::input::Input;
use crate::common::quantity::grouped;
use crate::common::{Exit, Limits, Terminal, interrupt, output};

#[derive(Serialize)]
struct Dealt<'a> {
    numbers: &'a [Number],
    target: &'a Number,
}

pub fn deal(arguments: &Deal) -> Result<Exit> {
    let options = deal_options(&arguments.dealer, arguments.count, u64::MAX);
    unless_cancelled(parlour_numbers::deal(&options, &Terminal::start()), |hands| {
        let usual_target = 24.into();
        output::print(|out| {
            hands.iter().try_for_each(|hand| match arguments.format {
                Format::Text => writeln!(out, "{hand}"),
                Format::Json => {
                    let target = hand.target().unwrap_or(&usual_target);
                    arguments.json.write(&mut *out, &Dealt { numbers: hand.numbers(), target })
                }
            })
        })
    })
}

pub fn worksheet(arguments: &Worksheet) -> Result<Exit> {
    let path = arguments.output.as_deref().filter(|&path| path != Path::new("-"));
    ensure!(
        !path.and_then(Path::extension).is_some_and(|ending| ending.eq_ignore_ascii_case("pdf")),
        "a worksheet is a web page: write it to a .html file, and print that to PDF in a browser"
    );
    let options = deal_options(&arguments.dealer, arguments.count, Sheet::SHORT_SEEDS);
    let mut sheet = Sheet::default();
    sheet.hands = arguments.hands.as_deref().map(read_hands).transpose()?;
    if !arguments.numbers.is_empty() {
        sheet.hands = Some(vec![read(&arguments.numbers, &options.deck.options())?]);
    }
    sheet.title.clone_from(&arguments.title);
    unless_cancelled(worksheet_with(&options, &sheet, &Terminal::start()), |page| match path {
        Some(path) => output::save(path, page.as_bytes()),
        None => output::print(|out| out.write_all(page.as_bytes())),
    })
}

/// The hands of a sheet. One bad record refuses them all, since it would renumber the rest.
pub fn read_hands(path: &Path) -> Result<Vec<Hand>> {
    let Input { name, reader, .. } = Input::open(path)?;
    let (mut rows, mut hands) = (Rows::new(reader, batch::schema()), Vec::new());
    loop {
        let row = rows.next().transpose().with_context(|| format!("can't read {name}"))?;
        rows.take_notes().iter().for_each(|note| output::note(format!("in {name}, {note}")));
        let Some(row) = row else { break };
        let most = Sheet::MAX_HANDS;
        ensure!(hands.len() < most, "{name} has more than the {most} hands that a sheet may have");
        let hand = batch::hand(&rows.read(&row));
        hands.push(hand.map_err(|fault| anyhow!("line {} of {name}: {fault}", row.line()))?);
    }
    ensure!(!hands.is_empty(), "{name} has no hands");
    Ok(hands)
}

pub fn census(arguments: &Census) -> Result<Exit> {
    let deck = arguments.cards.deck();
    let threads = Limits { threads: arguments.threads, ..Limits::default() }.thread_count();
    let watcher = Terminal::start();
    if arguments.format == CensusFormat::Csv {
        return list_hands(&deck, threads, &watcher);
    }
    unless_cancelled(census_by_hand(&deck, threads, &watcher, &mut |_, _| {}), |census| {
        match arguments.format {
            CensusFormat::Json => output::print_json(&census),
            _ => output::print(|out| write_summary(&census, &deck, out)),
        }?;
        note_bound(census.bound.as_ref());
        Ok(())
    })
}

/// Writes rows as they come, since a deck can have millions of hands.
fn list_hands(deck: &Deck, threads: usize, watcher: &Terminal) -> Result<Exit> {
    const CHUNK: usize = 1 << 16;
    let print = |rows: &str| output::print(|out| out.write_all(rows.as_bytes()));
    let (mut rows, mut printed) = (String::from("numbers,solvable\n"), Ok(()));
    let census = census_by_hand(deck, threads, watcher, &mut |hand, made| {
        rows += &format!("{hand},{made}\n");
        if rows.len() > CHUNK && printed.is_ok() {
            printed = print(&std::mem::take(&mut rows)).inspect_err(|_| interrupt::raise());
        }
    });
    printed?;
    unless_cancelled(census, |census| print(&rows).map(|()| note_bound(census.bound.as_ref())))
}

fn deal_options(dealer: &Dealer, count: usize, random_seeds: u64) -> DealOptions {
    let mut options = DealOptions::default();
    options.deck = dealer.cards.deck();
    options.count = count;
    options.seed = dealer.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % random_seeds);
    options.difficulty = dealer.difficulty;
    options.cards.clone_from(&dealer.sizes);
    options.targets = dealer.targets;
    options
}

fn unless_cancelled<T>(
    result: Result<T, Error>,
    show: impl FnOnce(T) -> Result<()>,
) -> Result<Exit> {
    if let Err(Error::Cancelled) = result {
        output::note("Ctrl-C stopped the work");
        return Ok(Exit::Limit);
    }
    show(result.map_err(explained)?).map(|()| Exit::Yes)
}

fn write_summary(
    census: &parlour_numbers::Census,
    deck: &Deck,
    out: &mut dyn Write,
) -> io::Result<()> {
    let has_many_targets = census.rounds != census.hands;
    let rows = [
        (
            if deck.rules == Rules::Countdown { "Selections" } else { "Hands" },
            Some(census.hands),
            None,
        ),
        ("Rounds", has_many_targets.then_some(census.rounds), None),
        ("Solvable", Some(census.solvable), Some(census.rounds)),
        ("Unsolvable", Some(census.rounds - census.solvable), Some(census.rounds)),
        ("Need a fraction", census.need_fraction, Some(census.rounds)),
        ("Reach every target", census.reach_every_target, Some(census.hands)),
    ];
    let width = grouped(census.rounds).len();
    for (label, count, whole) in rows {
        let Some(count) = count else { continue };
        let share = whole.map(|whole| format!("  {:5.1}%", 100.0 * count as f64 / whole as f64));
        writeln!(out, "{label:20}{:>width$}{}", grouped(count), share.unwrap_or_default())?;
    }
    Ok(())
}
