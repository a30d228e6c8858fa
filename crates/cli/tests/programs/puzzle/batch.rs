//! `puzzle batch`.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use super::program::{HOPELESS, Ran, Sandbox, assert_solved, puzzle};

fn batch(flags: &str, input: &str) -> Ran {
    Sandbox::new().run(&format!("batch - {flags}"), input)
}

#[test]
fn order_and_lengths_are_the_same_on_any_number_of_threads() {
    let boards = puzzle("scramble --size 3x3 --count 3000 --seed 1").stdout;
    let [one, four] = ["--threads 1", "--threads 4"].map(|flags| batch(flags, &boards).exits(0));
    assert_eq!(one.column("length"), four.column("length"));
    let records = four.records();
    assert_eq!(records.len(), 3000);
    for (line, record) in boards.lines().zip(&records) {
        assert_eq!(record["board"].to_string(), format!("[{}]", line.replace(' ', ",")));
        assert_solved(record);
    }
}

#[test]
fn every_record_is_answered_and_the_worst_sets_the_exit_code() {
    let good = "# two boards\n1 2/0 3 # easy\n\n2 1/3 0\n";
    assert_eq!(batch("", good).exits(0).column("status"), json!(["solved", "unsolvable"]));
    let flags = "--optimal --time-limit 0.1";
    batch(flags, &format!("{good}{HOPELESS}")).exits(3);
    let ran = batch(flags, &format!("{good}1 1 2 0\n{HOPELESS}")).exits(2).says("line 5");
    assert_eq!(ran.column("status"), json!(["solved", "unsolvable", "invalid", "limit"]));
    assert_eq!(
        ran.records()[2],
        json!({"status": "invalid", "line": 5, "error": "1 is there twice and 3 is missing. If tiles are meant to be alike, give a goal that has the same ones"})
    );
    assert!(batch("", "id,layout").exits(2).stdout.contains("name the board's column"));
    batch("", "").exits(0).prints("").says("no records");
    puzzle("batch missing.txt").exits(2).says("can't read missing.txt");
    batch("--checkpoint saved", good).exits(2).says("one board");
    assert_eq!(batch("", "[\n0,\n1]").exits(2).column("status"), json!(["invalid", "invalid"]));
}

#[test]
fn a_record_may_bring_its_own_size_and_goal() {
    let input = r#"{"id":7,"board":[1,0,2,3,4,5],"width":3,"height":2,"goal":"blank-first"}"#;
    let record = batch("", input).exits(0).record();
    assert_eq!((&record["moves"], &record["input"]), (&json!("R"), &json!({"id": 7})));
}

#[test]
fn its_own_output_can_be_read_again() {
    for format in ["json", "csv"] {
        let first = batch(&format!("--format {format}"), "1 2/3 4/0 5\n0 1/3 2").stdout;
        assert_eq!(batch("", &first).exits(0).column("length"), json!([1, 2]));
    }
}

#[test]
fn a_spreadsheet_keeps_its_columns_and_runs_nothing() {
    let ran = batch("--format csv", "Week 1;;;;\nname;t1;t2;t3;t4\n=A1;1;2;;3\n").exits(0);
    let row = ran.stdout.lines().nth(1).unwrap();
    assert!(ran.stdout.starts_with("name,board,width,"), "{ran:?}");
    assert!(row.starts_with("'=A1,1 2 0 3,2,2,solved,1,L,true,"), "{row}");
}

#[test]
fn all_adds_a_list() {
    let record = batch("--all", "0 3/2 1").exits(0).record();
    assert_eq!(record["solutions"].as_array().unwrap().len(), 2);
}

#[test]
fn answers_come_while_the_input_is_still_open() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("batch -").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (board, moves) in [("1 2/0 3", r#""L""#), ("1 0/3 2", r#""U""#)] {
        writeln!(stdin, "{board}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(moves));
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_header_that_pandas_writes_is_not_a_board() {
    let ran = Sandbox::new().run("batch -", ",0,1,2,3\n0,1,2,0,3\n1,1,2,3,0\n").exits(0);
    assert_eq!(ran.column("length"), json!([1, 0]));
}
