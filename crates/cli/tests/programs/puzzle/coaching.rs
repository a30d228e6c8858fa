//! First moves, reviews, and scrambles for a physical puzzle.

use std::collections::HashSet;

use serde_json::json;

use super::program::{HOPELESS, Sandbox, puzzle, replay};

#[test]
fn first_moves_are_letters_in_records_and_a_last_line_in_text() {
    assert_eq!(puzzle("0 3/2 1 --first-moves -f json").exits(0).record()["first_moves"], "UL");
    let text = puzzle("0 3/2 1 --first-moves --all -f moves --notation numbers").exits(0).stdout;
    assert_eq!(text.lines().skip(2).collect::<Vec<_>>(), ["First moves: 2 3"]);
    puzzle("1 2/3 0 --first-moves -f moves").prints("\nFirst moves: none\n");
    puzzle("1 2/0 3 --first-moves --fast").exits(2).says("needs proofs");
    puzzle(&format!("{HOPELESS} --first-moves --time-limit 0.05")).exits(3).prints("");

    let boards = "0 3/2 1\n1 2/3 0\n2 1/3 0\n";
    let batch = Sandbox::new().run("batch - --first-moves", boards).exits(0);
    assert_eq!(batch.column("first_moves"), json!(["UL", "", null]));
    let csv = Sandbox::new().run("batch - --first-moves -f csv", boards).exits(0).stdout;
    let mut rows = csv.lines().map(|row| row.split(','));
    let mut columns = rows.next().unwrap().zip(rows.next().unwrap());
    assert!(columns.any(|column| column == ("first_moves", "UL")), "{csv}");
}

#[test]
fn a_review_s_record_is_in_tile_notation() {
    let review = "check 1 2 3/4 5 6/0 7 8 --review -f json";
    let record = puzzle(&format!("{review} --moves UDRR --notation blank")).exits(0).record();
    assert_eq!(record["mistakes"], json!([{"move": 1, "played": "D", "best": "L", "cost": 2}]));
    assert_eq!((&record["shorter"], &record["excess"]), (&json!("LL"), &json!(2)));
    let wrong = puzzle(&format!("{review} --moves L")).exits(1).record();
    assert_eq!((wrong.get("mistakes"), wrong.get("shorter")), (None, None));
    puzzle(review).exits(2).says("--moves");
}

#[test]
fn scramble_moves_lead_to_the_seed_s_boards() {
    for (side, flags) in [(3, ""), (4, "30"), (3, "--distance 9"), (6, "--time-limit 0.02")] {
        let scramble = format!("scramble --size {side}x{side} --seed 2 --count 3 {flags}");
        let goal: Vec<_> = (1..side * side).chain([0]).collect();
        let play = |moves| {
            let tiles = replay(&json!({"board": goal, "width": side, "moves": moves}));
            tiles.iter().map(u64::to_string).collect::<Vec<_>>().join(" ") + "\n"
        };
        let moves = puzzle(&format!("{scramble} -f moves")).exits(0).stdout;
        puzzle(&scramble).prints(&moves.lines().map(play).collect::<String>());
    }
    let line = "scramble --size 4x1 3 -f moves";
    puzzle(&format!("{line} --notation numbers")).prints("3 2 1\n");
    puzzle(&format!("{line} --notation blank --metric multi")).prints("L3\n");
}

#[test]
fn unique_scrambles_differ_or_are_refused() {
    let boards = puzzle("scramble --size 2x2 --unique --count 12").exits(0).stdout;
    assert_eq!(boards.lines().collect::<HashSet<_>>().len(), 12);
    puzzle("scramble --size 2x2 --unique --count 13").exits(2).prints("").says("only 12 boards");
}
