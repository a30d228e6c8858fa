use serde_json::{Value, json};

use super::{Ran, make24, piped};

fn column(ran: &Ran, field: &str) -> Value {
    ran.records().iter().map(|record| record[field].clone()).collect()
}

#[test]
fn every_line_gets_a_record_in_order() {
    let ran = piped("batch -", "3 3 8 8\n# comment\n1 1 1 1\n1 2 x\n\n2 3 = 6\n");
    assert_eq!(column(&ran, "status"), json!(["solved", "unsolvable", "invalid", "solved"]));
    assert_eq!(column(&ran, "line"), json!([null, null, 4, null]));
    assert_eq!(ran.code, 2);
}

#[test]
fn unsolvable_and_wrong_are_answers_but_a_limit_is_not() {
    assert_eq!(piped("batch -", "1 1 1 1\n").code, 0);
    assert_eq!(piped("batch -", "numbers,answer\n3 8,3+8\n").code, 0);
    assert_eq!(piped("batch - --time-limit 0", "3 8\n2 3 5 7 11 13 17 19 = 1000000007\n").code, 3);
    make24("batch no-such-file.txt").assert_refused("no-such-file.txt");
}

#[test]
fn json_lines_are_solved_or_checked_and_keep_their_other_fields() {
    let input = r#"{"id": 1, "nums": [44, 19, 35], "target": 98}
{"numbers": ["1/2", 48], "answer": "48*.5"}
{"numbers": "3 8", "answer": null}
{"numbers": [3, 8], "target": "many"}
{"numbers": "3 8 = 11", "target": 24}"#;
    let ran = piped("batch -", input);
    assert_eq!(column(&ran, "status"), json!(["solved", "right", "wrong", "invalid", "invalid"]));
    let expected = json!({
        "numbers": [44, 19, 35], "target": 98, "status": "solved", "expression": "19+35+44",
        "input": {"id": 1},
    });
    assert_eq!(ran.records()[0], expected);
}

#[test]
fn spreadsheets_are_read_as_they_are_saved() {
    let ran = piped("batch -", "\u{feff}Class 4\r\nn1;n2;n3;Target\r\n1;3;8.0;2.4E+01\r\n");
    assert_eq!(column(&ran, "expression"), json!(["1*3*8"]));
}

#[test]
fn a_decimal_comma_is_never_guessed_at() {
    let error = |input| piped("batch -", input).records()[0]["error"].to_string();
    assert!(error("id;numbers\n1;0,5 6 8\n").contains("'0,5' could be"));
    assert!(error("n1;n2;n3\n1,500;6;8\n").contains("'1,500' could be"));
}

#[test]
fn no_cell_can_run_as_a_formula() {
    let ran =
        piped("batch - --format csv", "pupil,numbers,answer\n@Ann,-3 -8,-3*-8\nBo,3 8,=3*8\n");
    let rows: Vec<_> = ran.stdout.lines().collect();
    assert_eq!(
        rows[0],
        "pupil,numbers,target,status,expression,answer,reason,value,limit,line,error"
    );
    assert_eq!(rows[1], "'@Ann,'-3 -8,24,right,,'-3*-8,,,,,");
    assert_eq!(rows[2], "Bo,3 8,24,right,,'=3*8,,,,,");
}

#[test]
fn csv_has_a_column_for_each_thing_asked_for() {
    let ran = piped("batch - --format csv --rules countdown --steps --all", "2 3 = 9\n");
    let row = "2 3,9,unsolvable,,6,2*3,,2 * 3 = 6 (left: 6),,,,,,";
    assert_eq!(ran.stdout.lines().nth(1), Some(row));
}

#[test]
fn an_index_or_a_target_is_never_taken_for_a_card() {
    for input in ["n1,n2,target\n3,8,24\n", ",0,1,2\n7,1,3,8\n"] {
        assert_eq!(column(&piped("batch -", input), "status"), json!(["solved"]), "{input}");
    }
    let error = piped("batch -", "id,w,x,y,z\n").records()[0]["error"].to_string();
    assert!(error.contains("name the hand's column"), "{error}");
}
