use serde_json::json;

use super::{make24, piped};

#[test]
fn no_solution_with_extras_comes_with_its_bound() {
    for command in [
        "1 1 --allow power",
        "check 1 1 --allow power --answer none",
        "census --max 1 --allow power",
    ] {
        assert!(make24(command).stderr.contains("above 10^18"), "{command}");
    }
    let record = &make24("1 1 --allow power --format json").records()[0];
    assert_eq!(
        (&record["status"], &record["bound"]),
        (&json!("unsolvable"), &json!(10u64.pow(18)))
    );
    assert_eq!(make24("4 --allow factorial").stderr, "");
}

#[test]
fn extras_may_be_listed_or_repeated() {
    for flags in ["--allow root,factorial", "--allow root --allow Factorial", "--allow all"] {
        assert_eq!(make24(&format!("16 {flags}")).outcome(), (0, "sqrt(16)!=24\n"));
    }
    make24("16 --allow sqrt").assert_refused("choose from power, factorial, root");
    make24("1 2 3 4 --allow power --rate").assert_refused("no difficulty rating");
}

#[test]
fn a_run_of_targets_gives_a_line_or_a_record_for_each() {
    let text = "2-3=-1\nNo solution for 0\n3-2=1\nMade 2 of 3. Not made: 0\n";
    assert_eq!(make24("2 3 --targets -1-1").outcome(), (0, text));
    let ran = make24("2 3 --targets 1-6 --format json");
    let targets: Vec<_> = ran.records().iter().map(|record| record["target"].clone()).collect();
    assert_eq!(targets, [1, 2, 3, 4, 5, 6]);
    assert!(ran.stderr.contains("Made 3 of 6. Not made: 2, 3, 4"));
    assert_eq!(make24("2 3 --targets 7-99").code, 1);
    assert_eq!(make24("2 3 5 7 8 9 --allow all --targets 982451653982451653-982451653982451654 --time-limit 0.01").code, 3);
    make24("2 3 --targets 9-1").assert_refused("the lower first");
    make24("2 3 = 5 --targets 1-9").assert_refused("one or the other");
    make24("2 3 --targets 1-100001").assert_refused("from 1 to 100000");
}

#[test]
fn a_batch_takes_extras_and_targets() {
    let rows = "numbers,answer\n1 2 5,5²-1\n1 2 5,2^5-1\n1 2 5,\n";
    let records = piped("batch - --allow power", rows).records();
    assert_eq!((&records[0]["status"], &records[1]["value"]), (&json!("right"), &json!(31)));
    let covered = &piped("batch - --targets 5-8 --allow power", "2 3\n").records()[0];
    assert_eq!((&covered["made"], &covered["missing"]), (&json!(3), &json!([7])));
    assert_eq!(covered["results"][3]["expression"], "2^3");
    let table = piped("batch - --targets 5-8 --allow power --format csv", "2 3\n").stdout;
    assert!(table.contains("made,missing") && table.contains("2^3=8"), "{table}");
}

#[test]
fn what_is_dealt_with_extras_is_solved_with_them() {
    let rules = "--allow factorial,join --in-order";
    let dealt = make24(&format!("deal --count 40 --cards 3 --seed 1 {rules}")).stdout;
    let solved =
        |rules| piped(&format!("batch - {rules}"), &dealt).stdout.matches("\"solved\"").count();
    assert!(solved(rules) == 40 && solved("") < 40);
    assert!(make24(&format!("worksheet {rules}")).stdout.contains(rules));
}

#[test]
fn a_worksheet_of_given_cards_and_targets_is_a_challenge() {
    let given = make24("worksheet 4 4 4 4 --targets 0-9").stdout;
    assert_eq!(given.matches("class=\"blank\"").count(), 10);
    assert_eq!(piped("worksheet --hands - --targets 0-9", "4 4 4 4\n").stdout, given);
    make24("worksheet 4 4 4 4").assert_refused("--targets");
    make24("worksheet 4 4 4 4 --targets 1-1001").assert_refused("from 1 to 1000");
}

#[test]
fn a_challenge_claims_no_more_than_is_proved_and_has_room_for_its_answers() {
    let fours = make24("worksheet 4 4 4 4 --allow join,root --targets 16-20").stdout;
    assert!(fours.contains("At least 4 of the 5") && fours.contains("4 − √4 = 18"), "{fours}");
    assert!(make24("worksheet 2 3 --targets 1-6").stdout.contains("possible to make 3 of the 6"));
    let root_first = make24("worksheet 9 --allow root,factorial --targets 6-6").stdout;
    assert!(root_first.contains("√(9)! = 6"), "{root_first}");
    let nine = make24("worksheet 1 2 3 4 5 6 7 8 9 --in-order --targets 1-2").stdout;
    assert!(fours.contains("--columns: 3") && nine.contains("--columns: 1"));
}

#[test]
fn a_year_typed_as_one_number_is_spelt_out() {
    assert!(make24("2027 --allow all --targets 1-9").stderr.contains("as in 2 0 2 7"));
    make24("worksheet 2027 --allow all --targets 1-9").assert_refused("as in 2 0 2 7");
}

#[test]
fn roots_and_powers_may_be_words() {
    let record = r#"{"nums":[9,2,15],"answer":"root 9 to the power of 2 plus 15"}"#;
    assert_eq!(super::piped("batch - --allow root,power", record).records()[0]["status"], "right");
    assert_eq!(super::piped("batch -", record).records()[0]["status"], "wrong");
}
