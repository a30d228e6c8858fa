//! `explain`, `compare --batch` and `check --path`.

use std::fs;

use serde_json::json;

use super::program::{CLASSIC, HOPELESS, Sandbox, puzzle};

#[test]
fn explain_gives_as_many_steps_as_are_asked_for() {
    let record = puzzle(&format!("explain {CLASSIC} --steps 3 -f json")).exits(0).record();
    let estimates = json!({"misplaced": 8, "manhattan": 8, "linear-conflict": 8, "patterns": 8});
    assert_eq!((&record["estimates"], &record["length"]), (&estimates, &json!(8)));
    let steps = record["steps"].as_array().unwrap();
    assert_eq!((steps.len(), &steps[0]["board"], &steps[2]["f"]), (3, &record["board"], &json!(8)));
    assert_eq!(
        puzzle(&format!("explain {CLASSIC} --steps 0")).exits(0).stdout.matches("Step").count(),
        0
    );
    puzzle(&format!("explain {HOPELESS} --steps 100000000 --memory-limit 2M"))
        .exits(3)
        .says("memory limit");
    puzzle("explain 812043765").exits(1).says("parity");
    puzzle("explain 1 2/0 3 --algorithm idastar").exits(2).says("--algorithm idastar keeps none");
    puzzle("explain 1 2/0 3 --output tree.png").exits(2).says(".svg");
}

#[test]
fn the_tree_in_the_docs_is_current() {
    let sandbox = Sandbox::new();
    sandbox.run("explain 4 1 3/7 5 0/8 2 6 --output tree.svg", "").exits(0);
    let drawn = fs::read_to_string(sandbox.path("tree.svg")).unwrap();
    assert!(drawn.lines().eq(include_str!("../../../../../docs/images/tree.svg").lines()));
}

#[test]
fn compare_sums_up_a_batch_and_accounts_for_every_record() {
    let sandbox = Sandbox::new();
    let boards = "id,board\na,8 6 7/2 5 4/3 0 1\nb,1 2 3/4 5 6/0 7 8\nc,2 1/3 0\nd,1 1/3 0\n";
    let flags = "--algorithm bfs,astar --heuristic manhattan --memory-limit 2M";
    let run = |more: &str| sandbox.run(&format!("compare --batch - {flags} {more}"), boards);
    let ran =
        run("-f json -o plot.svg").exits(2).says("line 5: 1 is there twice").says("1 board had no");
    assert_eq!(
        (ran.column("length"), ran.column("limited")),
        (json!([2, 2, 31, 31]), json!([0, 0, 1, 0]))
    );
    assert!(fs::read_to_string(sandbox.path("plot.svg")).unwrap().contains("A* with manhattan"));
    assert!(run("-f csv").stdout.contains("\n2,astar,manhattan,,1,0,4.0,2.0,1.56"));
    assert_eq!(run("").says("after >=").stdout.matches(">= ").count(), 3);
    sandbox.run("compare --batch - --weight 0", boards).exits(2).prints("").says("--weight must");
    sandbox.run("compare --batch - -o none.svg", "").exits(0).says("no plot");
    puzzle("compare 1 2/0 3 --output plot.svg").exits(2).says("--batch");
}

#[test]
fn check_reads_the_programs_own_output() {
    let sandbox = Sandbox::new();
    for (board, flags) in [
        (CLASSIC, ""),
        (CLASSIC, "--metric multi"),
        ("1 2/3 0", ""),
        ("0/1/2", ""),
        ("0 1 2 3/", "--size 4x1"),
        ("812043765", ""),
        ("1 8 7/4 3 2/6 5 0", "--goal snail"),
        ("8 6 7/2 5 4/3 0 1", "--only row"),
        ("R G B/G B R/B 0 R", "--goal 'R R R/G G B/B B 0'"),
    ] {
        let printed = puzzle(&format!("{board} {flags}")).stdout;
        let verdict =
            sandbox.run(&format!("check {board} {flags} --path -"), &printed[..]).exits(0).stdout;
        if printed.starts_with("Path") {
            assert!(verdict.ends_with("optimal\n"), "{verdict}");
            sandbox.run(&format!("check {flags} --path -"), printed).exits(0).prints(&verdict);
        }
    }
}

#[test]
fn check_words_its_verdict_on_a_path() {
    let check =
        |flags: &str, text: &str| Sandbox::new().run(&format!("check --path - {flags}"), text);
    assert_eq!(check("-f json", "1 2/0 3\n2 1/3 0").exits(1).record()["illegal_board"], 2);
    assert!(check("", "1 2/3 0\n1 2/0 3").exits(0).stdout.contains("in reverse"));
    let detour = "1 2/0 3\n0 2/1 3\n1 2/0 3\n1 2/3 0";
    assert_eq!(check("--review -f json", detour).exits(0).record()["mistakes"][0]["move"], 1);
    check("1 2/0 3", "no solution").exits(1);
    check("", "no solution").exits(2).says("give the board");
    check("--input -", "").exits(2).says("not both");
}
