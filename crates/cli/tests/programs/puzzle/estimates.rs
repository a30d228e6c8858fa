//! `--estimate`.

use serde_json::json;

use super::program::{HOPELESS, Sandbox, puzzle};

#[test]
fn an_easy_board_s_estimate_is_its_proof_and_needs_no_table() {
    let record = puzzle("1 2 3/4 5 6/0 7 8 --estimate -f json").exits(0).record();
    assert_eq!(record["status"], "estimated");
    assert_eq!((&record["lower_bound"], &record["upper_bound"]), (&json!(2), &json!(2)));
    assert!(record["nodes"].as_u64().unwrap() < 20 && record.get("moves").is_none(), "{record}");
    let text = puzzle("8 6 7/2 5 4/3 0 1 --estimate --metric multi").exits(0).stdout;
    assert!(text.starts_with("Length: 20 moves\nNodes:  about "), "{text}");
}

#[test]
fn a_hopeless_board_s_estimate_is_vast() {
    let record = puzzle(&format!("{HOPELESS} --estimate -f json")).exits(0).record();
    assert!(record["nodes"].as_f64().unwrap() > 1e11, "{record}");
    assert!(record["lower_bound"].as_u64() < record["upper_bound"].as_u64());
    puzzle(&format!("{HOPELESS} --estimate --time-limit 0.05")).exits(3).says("before there was");
}

#[test]
fn an_estimate_is_for_the_whole_of_the_default_proof() {
    for flags in ["--fast", "--algorithm astar", "--heuristic manhattan", "--checkpoint saved"] {
        puzzle(&format!("1 2/0 3 --estimate {flags}")).exits(2).says("leave out");
    }
    puzzle("1 2/0 3 --estimate --all").exits(2).says("--all");
    puzzle("2 1/3 0 --estimate").exits(1).prints("no solution\n");
}

#[test]
fn a_batch_gives_an_estimate_for_each_board() {
    let batch = Sandbox::new().run("batch - --estimate", "0 3/2 1\n1 2/3 0\n2 1/3 0\n").exits(0);
    assert_eq!(batch.column("status"), json!(["estimated", "estimated", "unsolvable"]));
    assert_eq!(batch.column("upper_bound"), json!([6, 0, null]));
}
