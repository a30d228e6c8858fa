//! Files of hands as people save them.

use serde_json::{Value, json};

use super::piped;

fn column(flags: &str, input: &str, field: &str) -> Value {
    let records = piped(&format!("batch - {flags}"), input).records();
    records.iter().map(|record| record[field].clone()).collect()
}

#[test]
fn no_hand_is_taken_for_a_title_or_a_header() {
    let input = "A 2 3 4\nK Q J 1\nhand\n1 2 3 4";
    assert_eq!(column("", input, "status"), json!(["solved", "solved", "invalid", "solved"]));
    let input = "1 2 3 4 # set 1\n3 3 8 8 # see p1, p2, p3, p4\n4 6 1 1";
    assert_eq!(column("", input, "status"), json!(["solved", "solved", "solved"]));
    assert_eq!(column("", "name,numbers\n# 8 Bo,3 8", "expression"), json!(["3*8"]));
    assert_eq!(column("", r#"{"hand":7,"c1":1,"c2":3,"c3":8}"#, "numbers"), json!([[1, 3, 8]]));
    assert_eq!(column("", "hand,c1,c2,c3\n7,1,3,8", "numbers"), json!([[1, 3, 8]]));
}

#[test]
fn a_slip_never_becomes_another_hand() {
    for (input, cause) in [
        ("pupil;numbers;target\nPat;25 50 3 6;1.253", "could be 1253 or the decimal 1.253"),
        ("numbers,target\n25 50 3 6,\"1,253\"", "could be 1253 or the decimal 1.253"),
        ("pupil;numbers\nPat;1.000 2 3", "could be 1000"),
        ("pupil;numbers\nPat;1,5", "write 1.5, or 1 5"),
        ("pupil,n1,n2,n3,n4\nPat,,2,3,4", "n1 is empty"),
        ("pupil,n1,n2,n3,n4\nPat,1,2,3", "n4 is empty"),
        ("n1,n2,n3\n1 000,2,3", "in n1"),
        ("1,,3,4", "is empty"),
        ("1 2 3 4;24", "--column"),
        ("\"1,2,3,4\",24", "--column"),
        (r#"{"numbers": [[1, 2, 3, 4], [3, 3, 8, 8]]}"#, "one hand of 8"),
        (r#"{"columns": ["n1", "n2", "target"], "data": [[3, 8, 11], [4, 6, 10]]}"#, "--column"),
        ("[(1, 2, 3, 4), (3, 3, 8, 8)]", "one hand of 8"),
    ] {
        let errors = column("", input, "error").to_string();
        assert!(errors.contains(cause), "{input:?} gave {errors}");
    }
}

#[test]
fn a_list_may_be_numbered() {
    let numbers = column("", "1. 3 8\n2) 4 6\n(3)\t2 12\n4. 6.\n(4, 6)\na) 3 8", "numbers");
    assert_eq!(numbers, json!([[3, 8], [4, 6], [2, 12], [4, 6], [4, 6], [3, 8]]));
}

#[test]
fn a_likely_second_reading_is_noted_with_the_option_that_takes_it() {
    for (input, choice, field, expected) in [
        ("1,3,3,8,8\n2,1,5,5,5", "2-5", "numbers", json!([3, 3, 8, 8])),
        ("3,3,8,8,24", "1-4,target=5", "numbers", json!([3, 3, 8, 8])),
        ("44,19,35,98", "1-3,target=4", "target", json!(98)),
        ("Hand,A,B,C,D\n1,3,3,8,8", "2-5", "numbers", json!([3, 3, 8, 8])),
        ("numbers,Goal\n3 8,11", "target=Goal", "target", json!(11)),
        ("numbers,Solution\n3 8,3+8", "answer=Solution", "status", json!("wrong")),
        (r#"{"nums":[3,8],"response":"no"}"#, "answer=response", "status", json!("wrong")),
    ] {
        let note = piped("batch -", input).stderr;
        assert!(note.contains("--column") && note.contains(choice), "{input:?} gave {note:?}");
        let chosen = piped(&format!("batch - --column {choice}"), input);
        assert_eq!((&chosen.records()[0][field], &*chosen.stderr), (&expected, ""), "{input:?}");
    }
    assert!(piped("batch -", "0,1,2,3\n3,3,8,8").stderr.contains("header=False"));
    assert!(piped("batch -", "id,n1,n2,n3\n1,1,3,8\nTotal,1,3,8").stderr.contains("line 3 looks"));
    let twice = piped("batch -", "numbers,Target,target\n3 8,11,24");
    assert!(twice.stderr.contains("the first is read") && twice.records()[0]["target"] == 11);
    assert!(piped("batch -", r#"{"nums":[3],"truth":{"target":3}}"#).stderr.contains("inside"));
    for (input, note) in [
        ("x,y,z,target\n1,2,3,6", "no column is called `numbers`"),
        ("2\n1 2 3 4\n3 3 8 8", "if it is a count"),
        ("3388", "read as one number"),
        ("# n1,n2,n3,target\n1,2,3,6", "remove its #"),
        ("numbers,Pupil answer,Answer\n3 8,3+8,3*8", "\"Pupil answer\" isn't"),
    ] {
        assert!(piped("batch -", input).stderr.contains(note), "{input:?}");
    }
    for plain in ["1,2,3,4\n2,3,4,13", "date,numbers\n2024-01-02T10:00+01:00,3 8"] {
        assert_eq!(piped("batch -", plain).stderr, "", "{plain:?}");
    }
}

#[test]
fn an_answer_is_checked_under_any_usual_heading() {
    for name in ["Answers", "Pupil answer", "What is your answer?", "Answer (show working)"] {
        let input = format!("Name,Numbers,{name}\nAnn,1 4 6 8,8*4*6*1");
        assert_eq!(column("", &input, "status"), json!(["wrong"]));
    }
}

#[test]
fn hands_are_read_as_they_are_typed_or_wrapped() {
    for input in [
        "３　８\n４，６＝２４",
        "n1,n2,target\n３,８,２４\n4,6,",
        "\"name\", \"numbers\"\n\"Ann, \"\"A\"\"\", \"3,8\"\nBo 5\", \"4, 6\"",
        r#"{"puzzles": ["3 8", "4 6"]}"#,
        r#"{"hands": [[3, 8], [4, 6]]}"#,
    ] {
        assert_eq!(column("", input, "numbers"), json!([[3, 8], [4, 6]]), "{input}");
    }
}

#[test]
fn a_decimal_comma_alone_in_a_cell_is_read() {
    assert_eq!(column("", "n1;n2;target\n0,5;5;2,5", "expression"), json!(["(1/2)*5"]));
    assert_eq!(column("", "numbers;target\n0,5;0,5", "numbers"), json!([["1/2"]]));
}

#[test]
fn columns_are_chosen_as_the_refusal_suggests() {
    for (input, choice) in [
        (r#"{"input": "2,3,4", "output": "20"}"#, "numbers=input,target=output"),
        ("Ann,2 3 4,20", "numbers=2,target=3"),
        ("p,q,r,sum\n2,3,4,20", "1-3,target=sum"),
    ] {
        assert!(column("", input, "error").to_string().contains("--column"), "{input}");
        let expression = column(&format!("--column {choice}"), input, "expression");
        assert_eq!(expression, json!(["(2+3)*4"]), "{input}");
    }
}

#[test]
fn a_json_list_is_read_as_json_lines_are() {
    let list = json!([{"nums": [3, 8], "id": {"a": [1, 2]}}, {"nums": [2, 3], "target": 5}]);
    let lines = piped("batch -", &format!("{}\n{}", list[0], list[1])).records();
    assert_eq!(piped("batch -", &format!("{list:#}")).records(), lines);
    assert_eq!(lines[1]["expression"], "2+3");
    for list in ["[[3, 8], [4, 6]]", r#"["3 8", "4,6"]"#, "[\"3\", \"8\"]\n[4, 6]"] {
        assert_eq!(column("", list, "numbers"), json!([[3, 8], [4, 6]]), "{list}");
    }
}

#[test]
fn our_own_csv_is_read_back() {
    let input = "-1/2 1 = -1/2\n1 1";
    let written = piped("batch - --format csv", input).stdout;
    assert!(written.contains("'-1/2"), "{written}");
    for field in ["numbers", "target", "status", "expression"] {
        assert_eq!(column("", &written, field), column("", input, field));
    }
}

#[test]
fn numbers_can_all_be_text() {
    let input = "{\"id\": 7, \"nums\": [1e20, 0.5], \"target\": 3, \"answer\": \"1\"}\n1 x";
    let records = piped("batch - --numbers-as-text", input).records();
    assert_eq!(records[0]["numbers"], json!(["100000000000000000000", "1/2"]));
    assert_eq!((&records[0]["target"], &records[0]["input"]), (&json!("3"), &json!({"id": 7})));
    assert_eq!(records[1]["line"], 2);
}

#[test]
fn lettered_columns_hold_the_cards() {
    for input in ["A,B,C\n2,3,4", "name,a,b,c,target\nPat,2,3,4,9", r#"{"a":2,"b":3,"c":4}"#] {
        assert_eq!(column("", input, "numbers"), json!([[2, 3, 4]]), "{input}");
    }
}
