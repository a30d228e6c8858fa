//! `scramble`, `check`, `compare`, `render`, `tables` and `completions`.

use std::fs;

use serde_json::json;

use super::program::{CLASSIC, HOPELESS, Sandbox, puzzle};

#[test]
fn scrambles_follow_their_seed_and_read_back() {
    puzzle("scramble --seed 1").prints("2 3 13 7 15 14 11 1 8 4 9 0 10 6 12 5\n");
    assert_ne!(puzzle("scramble").stdout, puzzle("scramble").stdout);
    puzzle("scramble 0 --size 2x2 --count 2 --format grid")
        .prints(" 1  2\n 3  0\n\n 1  2\n 3  0\n");
    for size in ["8x2", "4x1", "1x4", "1x1", "200x200"] {
        let board = puzzle(&format!("scramble --size {size} --goal snail")).stdout;
        let record = Sandbox::new().run("check -i - --goal snail -f json", board).exits(0).record();
        assert_eq!(format!("{}x{}", record["width"], record["height"]), size);
    }
}

#[test]
fn a_scramble_at_a_distance_is_that_far() {
    let boards = puzzle("scramble --size 4x3 --distance 33 --count 3 --seed 1").exits(0).stdout;
    assert_eq!(Sandbox::new().run("batch -", boards).column("length"), json!([33, 33, 33]));
    puzzle("scramble --size 3x3 --distance 32").exits(2).says("more than 31 moves");
    puzzle("scramble --distance 80 --time-limit 0.1").exits(3).prints("").says("--time-limit");
}

#[test]
fn check_judges_boards_and_moves() {
    let check = |flags: &str| puzzle(&format!("check 1 2 3/4 5 6/0 7 8 {flags}"));
    check("").exits(0).prints("solvable\n");
    check("--moves '7 8' --notation numbers").exits(0).prints("right: 2 moves, optimal\n");
    check("--moves L").exits(1);
    check("--moves LX").exits(2).says("\"X\" in \"LX\" is not a move");
    assert!(check("--moves RR").exits(1).stdout.contains("--notation blank"));
    assert_eq!(check("--moves LLL -f json").exits(1).record()["illegal_move"], 3);
    assert_eq!(check("--moves DUL2 -f json").exits(0).record()["excess"], 2);
    Sandbox::new().run("check 1 2/0 3 --moves-file -", "L\r\n").exits(0);
    assert_eq!(puzzle("check 812043765 -f json").exits(1).record()["status"], "unsolvable");
}

#[test]
fn compare_gives_a_row_for_each_search() {
    let rows = puzzle("compare 8 7 0/6 5 4/3 2 1 -f json").exits(0).records();
    assert!(rows.len() >= 4 && rows.iter().all(|row| row["length"] == 26));
    assert!(rows[0]["expanded"].as_u64() > rows[1]["expanded"].as_u64());
    let stopped = puzzle(&format!("compare {HOPELESS} --heuristic manhattan --time-limit 0.05"));
    assert_eq!(stopped.exits(3).stdout.matches(">= ").count(), 2);
    puzzle("compare 812043765").exits(1).prints("no solution\n");
}

#[test]
fn render_writes_a_picture_only_when_it_has_one() {
    let sandbox = Sandbox::new();
    for (name, start) in [("steps.svg", "<svg"), ("steps.GIF", "GIF89a")] {
        sandbox.run(&format!("render {CLASSIC} --output {name}"), "").exits(0);
        assert!(fs::read(sandbox.path(name)).unwrap().starts_with(start.as_bytes()));
    }
    sandbox.run("render 812043765 --output none.svg", "").exits(1);
    sandbox.run("render 1 2/0 3 --moves R --output none.svg", "").exits(2).says("illegal");
    assert!(!sandbox.path("none.svg").exists());
    sandbox.run("render 1 2/0 3 --output steps.png", "").exits(2).says(".svg or .gif");
    sandbox.run("render 1 2/0 3 --output nowhere/steps.svg", "").exits(2).says("can't write");
}

#[test]
fn the_picture_in_the_docs_is_current() {
    let sandbox = Sandbox::new();
    sandbox.run("render 4 1 3/7 2 6/0 5 8 --moves DDLUUL --output steps.svg", "").exits(0);
    let drawn = fs::read_to_string(sandbox.path("steps.svg")).unwrap();
    assert!(drawn.lines().eq(include_str!("../../../../../docs/images/steps.svg").lines()));
}

#[test]
fn tables_are_built_verified_and_cleared() {
    let sandbox = Sandbox::new();
    let tables = |action: &str| sandbox.run(&format!("tables {action} --size 4x3 -f json"), "");
    tables("list").exits(0).prints("");
    let built = tables("build").exits(0);
    tables("verify").exits(0).prints(&built.stdout);
    sandbox.run("tables list", "").exits(0).prints("").says("--all-sizes");

    let files = fs::read_dir(sandbox.path("cache")).unwrap().map(|entry| entry.unwrap().path());
    let largest = files.max_by_key(|path| path.metadata().unwrap().len()).unwrap();
    let mut bytes = fs::read(&largest).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(&largest, &bytes).unwrap();
    assert_eq!(tables("verify").exits(1).stdout.matches("damage").count(), 1);
    assert!(fs::read(&largest).unwrap() == bytes);

    tables("clear").exits(0);
    tables("list").prints("");
}

#[test]
fn help_has_examples_and_completions_have_choices() {
    for command in ["", "batch", "scramble", "check", "explain", "compare", "render", "tables"] {
        assert!(puzzle(&format!("{command} --help")).exits(0).stdout.contains("Examples:"));
    }
    for shell in ["bash", "zsh", "fish"] {
        assert!(
            puzzle(&format!("completions {shell}")).exits(0).stdout.contains("linear-conflict")
        );
    }
}
