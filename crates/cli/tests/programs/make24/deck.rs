use std::io::{BufRead, BufReader};

use serde_json::json;

use super::{make24, piped, program};

#[test]
fn what_is_dealt_is_solved_by_a_batch() {
    for rules in ["24", "countdown", "krypto"] {
        for format in ["text", "json"] {
            let dealt = make24(&format!("deal --count 20 --rules {rules} --format {format}"));
            let records = piped(&format!("batch - --rules {rules}"), &dealt.stdout).records();
            assert_eq!(records.iter().filter(|record| record["status"] == "solved").count(), 20);
        }
    }
}

#[test]
fn only_a_seed_repeats_a_deal() {
    let deal = |seed| make24(&format!("deal --count 30 {seed}")).stdout;
    assert_eq!(deal("--seed 1"), deal("--seed 1"));
    assert_ne!(deal("--seed 1"), deal("--seed 2"));
    assert_ne!(deal(""), deal(""));
}

#[test]
fn deal_says_when_there_are_not_enough_hands() {
    make24("deal --count 600").assert_refused("600 wanted, but only 566");
    make24("deal --max 2").assert_refused("only 0");
    make24("deal --count 0").assert_refused("count must be from 1");
}

#[test]
fn countdown_says_that_it_ignores_max() {
    for command in ["deal", "worksheet"] {
        let deal = |max| make24(&format!("{command} --rules countdown --seed 1 {max}"));
        assert!(deal("--max 99").stderr.contains("--max is ignored"));
        assert_eq!(deal("").stderr, "");
    }
}

#[test]
fn one_command_deals_a_data_set() {
    let flags = "--rules countdown-task --cards 3-4 --max 99 --targets 10-100 --count 200";
    let dealt = make24(&format!("deal {flags} --format json")).stdout;
    let records = piped("batch - --rules countdown-task", &dealt).records();
    assert_eq!(records.iter().filter(|record| record["status"] == "solved").count(), 200);
    make24("deal --cards three").assert_refused("a range such as 3-4");
    make24("deal --cards 9").assert_refused("cards must be from 1 to 8");
}

#[test]
fn a_worksheet_holds_the_hands_of_its_seed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sheet.html");
    assert!(program("worksheet --seed 5 --output").arg(&path).status().unwrap().success());
    let page = std::fs::read_to_string(&path).unwrap();
    let hands = make24("deal --seed 5 --count 12").stdout;
    assert_eq!(hands.lines().filter(|hand| page.contains(&hand.replace(' ', ", "))).count(), 12);
    make24("worksheet --output sheet.pdf").assert_refused("print that to PDF");
    make24("worksheet --output no-such-folder/sheet.html").assert_refused("can't write");
}

#[test]
fn a_census_is_the_same_on_any_number_of_threads() {
    let expected = json!({"hands": 1820, "rounds": 1820, "solvable": 1362, "need_fraction": 16});
    assert_eq!(make24("census --max 13 --format json").records(), [expected]);
    let rows =
        |threads| make24(&format!("census --max 13 --format csv --threads {threads}")).stdout;
    assert!(rows(1).starts_with("numbers,solvable\n1 1 1 1,0\n"));
    assert_eq!(rows(1), rows(3));
}

#[test]
fn a_closed_pipe_ends_a_long_census_quietly() {
    let mut child = program("census --max 100 --format csv").spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &[][..]));
}

#[cfg(unix)]
#[test]
fn ctrl_c_exits_3() {
    let mut child = program("census --max 100 --format csv").spawn().unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
    rows.next().unwrap().unwrap();
    let mut kill = std::process::Command::new("sh");
    assert!(kill.args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    rows.for_each(drop);
    assert_eq!(child.wait().unwrap().code(), Some(3));
}
