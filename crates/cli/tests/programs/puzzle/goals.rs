//! Goals with labels, alike tiles and free cells, through each command.

use serde_json::json;

use super::program::{Sandbox, puzzle};

const COLOURS: &str = "RGB/GBR/B0R --goal RRR/GGB/BB0";

#[test]
fn alike_tiles_are_solved_listed_and_checked() {
    let record = puzzle(&format!("{COLOURS} -f json --first-moves")).exits(0).record();
    assert_eq!(record["board"], json!(["R", "G", "B", "G", "B", "R", "B", "0", "R"]));
    assert_eq!((&record["length"], &record["first_moves"]), (&json!(13), &json!("D")));
    puzzle(&format!("{COLOURS} --all --metric multi -f moves")).prints("D2LU2RD2LURUL\n");

    let check = format!("check {COLOURS} -f json --moves DU{}", record["moves"].as_str().unwrap());
    let review = puzzle(&format!("{check} --review")).exits(0).record();
    assert_eq!(review["mistakes"], json!([{"move": 2, "played": "U", "best": "D", "cost": 2}]));
    puzzle(&format!("{check}R")).exits(1);
}

#[test]
fn a_batch_takes_such_goals_from_its_flags_or_its_records() {
    let lengths = |flags, text| {
        Sandbox::new().run(&format!("batch - {flags}"), text).exits(0).column("length")
    };
    assert_eq!(lengths("--goal RRR/GGB/BB0", "R G B/G B R/B 0 R\nRGB/GBR/BR0\n"), json!([13, 14]));
    let csv = "board,goal\nR G B/G B R/B 0 R,R R R/G G B/B B 0\n867/254/301,1 2 3/? ? ?/? ? ?\n";
    assert_eq!(lengths("", csv), json!([13, 21]));
    assert_eq!(lengths("--only row", "board,goal\n867/254/301,blank-last\n"), json!([21]));
    let unread = Sandbox::new().run("batch -", "board,only\n867/254/301,row\n").exits(0);
    assert!(unread.stderr.contains("\"only\" isn't read"));
    let lists = r#"{"board": [["a", "b"], [0, "a"]], "goal": [["a", "b"], ["a", 0]]}"#;
    assert_eq!(lengths("", lists), json!([1]));
}

#[test]
fn a_batch_reads_its_own_labelled_records_and_scrambles() {
    for (goal, board) in [("RRR/GGB/BB0", "RGB/GBR/B0R"), ("??k/???", "kbb/b0b")] {
        let batch = |flags, text: &str| {
            Sandbox::new().run(&format!("batch - --goal {goal} {flags}"), text).exits(0)
        };
        let length = batch("", board).column("length");
        for format in ["", "-f csv"] {
            assert_eq!(batch("", &batch(format, board).stdout).column("length"), length);
        }
        for format in ["line", "grid"] {
            let scramble = format!("scramble --goal {goal} --distance 6 --count 2 -f {format}");
            let boards = puzzle(&scramble).exits(0).stdout;
            assert_eq!(batch("", &boards).column("length"), json!([6, 6]), "{boards}");
        }
    }
}

#[test]
fn a_repeated_tile_needs_a_goal_that_repeats_it() {
    puzzle("1 1 2/3 4 5/6 7 0").exits(2).says("If tiles are meant to be alike, give a goal");
    puzzle("1 1 2/3 4 5/6 7 0 --only row").exits(2).says("1 is there twice");
}

#[test]
fn labelled_grids_are_parted_by_empty_lines_alone() {
    let run =
        |command, text: &str| Sandbox::new().run(&format!("{command} --goal RRR/GGB/BB0"), text);
    let grid = "R G B\nG B R\nB _ R\n";
    assert_eq!(run("--input - -f json", grid).exits(0).record()["length"], 13);
    run("--input -", &[grid; 3].join("\n")).exits(2).says("a list of 3 boards");

    let list = format!("{grid}RGB/GBR/BR0\nRGB\nGBR\nB0R\n\n{grid}{grid}\nRGB/GBR/B_X\n");
    let batch = run("batch -", &list).exits(2);
    assert_eq!(batch.column("length"), json!([13, 14, 13, null, null]));
    assert!(batch.stdout.contains("must hold the goal's tiles"), "{}", batch.stdout);
}
