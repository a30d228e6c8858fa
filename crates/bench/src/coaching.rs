//! Reviews of a player's solution, and every first move of a shortest one.

use std::slice::from_ref;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::bench::Bench;
use crate::boards::{Boards, Listed};
use crate::programs::{Programs, Run};
use crate::puzzle::{build_tables, prove, solve};
use crate::sample::{Sample, median};

const PLAYED_MOVES: usize = 120;
/// Each move of this many boards is checked against a plain solve of the board after it.
const CHECKED_BOARDS: usize = 200;

pub fn run(bench: &Bench) -> Result<()> {
    let boards = Boards::random(4, bench.short_or_long(9, 31)).all;
    let play = |(seed, board)| play_badly(&bench.ours, board, seed);
    let games = boards.iter().enumerate().map(play).collect::<Result<Vec<_>>>()?;
    let work = format!(
        "Reviewing a {PLAYED_MOVES}-move solve of a random 4x4, empty cache, whole process, median \
         of {}",
        games.len()
    );
    bench.measure(&work, |build| {
        let times: Vec<_> = games.iter().map(|game| game.review(build)).collect::<Result<_>>()?;
        let (most, seconds) = (times.iter().copied().fold(0.0, f64::max), median(times));
        Ok(Sample::time(seconds, format!("{seconds:.3} s; the slowest {most:.3} s")))
    })?;

    bench.builds().try_for_each(|build| build_tables(build, "").map(drop))?;
    let boards = bench.boards("felner1000.txt", || Boards::random(4, 1000))?;
    let checked = &boards.all[..boards.all.len().min(CHECKED_BOARDS)];
    let expected = true_first_moves(&bench.ours, checked)?;
    bench.measure(&format!("`--first-moves` on {boards}, tables ready, one thread"), |build| {
        let plain = prove(build, &boards.all, "--threads 1")?;
        let mut expected = expected.iter();
        let all = solve(build, &boards.all, "--first-moves --threads 1", |board, record| {
            let is_right = expected.next().is_none_or(|letters| record["first_moves"] == **letters);
            ensure!(is_right, "these aren't the moves that lead nearer");
            board.confirm_shortest(record, false)
        })?;
        let text = format!(
            "{:.2} s of search, {:.1} times a plain solve; {:.1} times in all, and {:.1} times the \
             nodes",
            all.search,
            all.search / plain.search,
            all.run.seconds / plain.run.seconds,
            all.nodes as f64 / plain.nodes as f64
        );
        Ok(Sample::new("search", all.search, text))
    })?;
    Ok(())
}

/// The distance of each board, by plain solves.
fn distances(build: &Programs, boards: &[Listed]) -> Result<Vec<u64>> {
    prove(build, boards, "")?;
    boards.iter().map(|board| board.known[0].get().copied().context("no length")).collect()
}

fn true_first_moves(build: &Programs, boards: &[Listed]) -> Result<Vec<String>> {
    let children =
        |board: &Listed| "UDLR".chars().filter_map(|it| Some((it, board.after(it)?))).collect();
    let children: Vec<Vec<_>> = boards.iter().map(children).collect();
    let all: Vec<_> = children.iter().flatten().map(|(_, child)| child.clone()).collect();
    let mut after = distances(build, &all)?.into_iter();
    let nearer = |(children, before): (&Vec<(char, _)>, u64)| {
        let letters = children.iter().map(|(letter, _)| letter).zip(after.by_ref());
        letters.filter(|(_, after)| *after < before).map(|(letter, _)| letter).collect()
    };
    Ok(children.iter().zip(distances(build, boards)?).map(nearer).collect())
}

/// A solution, with the distance of each board on its way.
struct Game {
    start: Listed,
    moves: String,
    distances: Vec<u64>,
}

/// A solution of [`PLAYED_MOVES`], or of one more where parity demands it. It follows a shortest
/// one, but strays after every few moves, so that its mistakes lie all along its way.
fn play_badly(build: &Programs, start: &Listed, seed: usize) -> Result<Game> {
    let (mut boards, mut moves) = (vec![start.clone()], String::new());
    let mut board = start.clone();
    for turn in seed.. {
        let mut shortest = String::new();
        solve(build, from_ref(&board), "", |_, record| {
            shortest = record["moves"].as_str().context("not solved")?.into();
            Ok(())
        })?;
        let spare = PLAYED_MOVES.saturating_sub(moves.len() + shortest.len()).div_ceil(2);
        let kept = if spare == 0 { shortest.len() } else { shortest.len().min(8) };
        let strays = std::iter::repeat_n(None, spare.min(4));
        for (at, planned) in shortest[..kept].chars().map(Some).chain(strays).enumerate() {
            let is_onward = |letter: &char| {
                let is_new =
                    |next: Listed| boards.iter().rev().take(2).all(|it| it.tiles != next.tiles);
                board.after(*letter).is_some_and(is_new)
            };
            let stray = || "UDLR".chars().cycle().skip(turn * 7 + at * at).find(is_onward);
            let letter = planned.or_else(stray).context("no move")?;
            board = board.after(letter).context("a move is illegal")?;
            moves.push(letter);
            boards.push(board.clone());
        }
        if spare == 0 {
            break;
        }
    }
    Ok(Game { start: start.clone(), moves, distances: distances(build, &boards)? })
}

impl Game {
    /// The seconds of a review from an empty cache. Fails unless it names just the true mistakes.
    fn review(&self, build: &Programs) -> Result<f64> {
        build.empty_cache()?;
        let (board, moves) = (self.start.line(), &self.moves);
        let call = format!("puzzle check {board} --moves {moves} --review --threads 2 -f json");
        let run = Run::successful(&mut build.command(&call))?;
        let record = run.record()?;
        let is_away = |number: &usize| self.distances[*number] > self.distances[number - 1];
        let expected: Value = (1..=moves.len()).filter(is_away).collect();
        let mistakes = record["mistakes"].as_array().context("no mistakes")?;
        let named: Value = mistakes.iter().map(|mistake| mistake["move"].clone()).collect();
        let shorter = self.start.replay(&json!({"moves": record["shorter"]}))?;
        ensure!(named == expected && shorter == self.distances[0], "a wrong review: {record}");
        Ok(run.seconds)
    }
}
