use serde_json::json;

use super::{Ran, make24, piped};

const HANDS: &str = "1 4 6 8\n9 7 7 6\n";

fn marked(hands: &str, answers: impl AsRef<[u8]>, flags: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("answers.csv");
    std::fs::write(&path, answers).unwrap();
    piped(&format!("mark {} --hands - {flags}", path.display()), hands)
}

#[test]
fn the_commands_on_a_sheets_key_give_its_hands_and_mark_them() {
    for flags in ["", "--rules countdown", "--difficulty easy --max 13 --no-fractions --target 12"]
    {
        let page = make24(&format!("worksheet --count 3 {flags}")).stdout;
        let after = |text, end| page.split_once(text).unwrap().1.split_once(end).unwrap().0;
        let hands = make24(after("again: make24 ", " &gt;")).stdout;
        let key = page
            .split("<li><small>")
            .skip(1)
            .map(|item| item.split_once("</small>").unwrap().1.split_once("</li>").unwrap().0);
        let answers = format!("Name,1,2,3\nKey,{}\n", key.collect::<Vec<_>>().join(","));
        let rules = after("--hands hands.txt", "</small>");
        assert_eq!(marked(&hands, answers, rules).outcome(), (0, "Key: 3 of 3\n"), "{flags}");
    }
}

#[test]
fn a_mark_that_rests_on_the_bound_names_it() {
    let noted = |answer| marked("24 23\n", format!("Name,1\nAnn,{answer}\n"), "--allow factorial");
    assert!(noted("No solution").stderr.contains("above 10^18"));
    assert_eq!(noted("24!/23!").outcome(), (0, "Ann: 1 of 1\n"));
    assert_eq!(noted("24!/23!").stderr, "");
}

#[test]
fn each_way_to_save_the_answers_gives_the_same_marks() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let files = [
        "Name,1,2\nZoë,\"8-4=4, 4×6×1=24\",9+7+7+6\n".into(),
        "\u{feff}Year 5,,\r\n,,\r\nName,Q1,Q2\r\nZoë,\"8-4=4\n4×6×1=24\",9+7+7+6\r\n,,\r\n".into(),
        "Élève;Question 2;Question 1 (hard);\nZoë;9+7+7+6;8-4=4, 4x6x1=24;".into(),
        ",1,2\nZoë,'=(8-4)*6*1,9+7+7+6\n".into(),
        "Name,8 6 4 1,9 7 7 6\nZoë,(8-4)*6*1,9+7+7+6\n".into(),
        "Name,first,second\rZoë,(8-4)*6*1,9+7+7+6\r".into(),
        utf16("\u{feff}Name\t1\t2\r\nZoë\t(8-4)×6×1\t9+7+7+6\r\n"),
    ];
    for file in files {
        let ran = marked(HANDS, &file, "");
        let expected = "Zoë: 1 of 2\n  2. Wrong: it makes 29, not 24\n";
        assert_eq!(ran.outcome(), (0, expected), "{ran:?} {}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn columns_that_do_not_pair_off_with_the_hands_are_refused() {
    for (header, cause) in [
        ("Name,1", "question 2 has no column: for these hands, head the columns Name,1,2"),
        ("Name,1,2,3", "there is no hand for the column '3'"),
        ("Name,1,Q1,2", "'Q1' repeats a question"),
        ("Name,Class,first,second", "there are 3 columns after the pupil's name"),
        ("Name,9 7 7 6,1 4 6 8", "the column '9 7 7 6' stands where the hand is 1 4 6 8"),
        ("Question,Ann,Bo", "each must be a pupil"),
        ("Ann,impossible,No solution", "none of its first lines is a header"),
    ] {
        let ran = marked(HANDS, format!("{header}\nBo,(8-4)*6*1,none\n"), "--format csv");
        ran.assert_refused(cause);
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn the_csv_is_for_excel_and_runs_nothing() {
    let ran = marked(HANDS, "Name,Set,1,2\n=Zoë,A,=(8-4)*6*1\n", "--format csv");
    let (heading, row) = ran.stdout.split_once('\n').unwrap();
    assert!(heading.starts_with("\u{feff}Name,Set,total,Q1 answer,Q1 status,Q1 reason,Q2 answer,"));
    assert!(row.starts_with("'=Zoë,A,1,'=(8-4)*6*1,right,,,wrong,"), "{row}");
}

#[test]
fn a_row_that_cannot_be_trusted_is_not_marked_but_the_rest_are() {
    let rows = b"Name,1,2,\nAnn,8-4=4, 4x6x1=24,none\nBo,(8-4)\xd76\xd71,none\nCy,8-4=5,none\n";
    let ran = marked(HANDS, rows, "--format json");
    ran.assert_refused("line 2 is not marked: 'none' is in a column that has no heading");
    ran.assert_refused("line 3 is not marked: answer 1 has lost a character");
    let records = ran.records();
    assert_eq!([&records[0]["status"], &records[1]["line"]], [&json!("invalid"), &json!(3)]);
    assert_eq!([&records[2]["input"], &records[2]["total"]], [&json!({"Name": "Cy"}), &json!(1)]);
    assert_eq!(records[2]["questions"][1]["status"], "right");
}

#[test]
fn an_answer_that_a_spreadsheet_worked_out_gets_a_note() {
    assert!(marked(HANDS, "Name,1,2\nAnn,24,\n", "").stderr.contains("starts with ="));
    assert_eq!(marked(HANDS, "Name,1,2\nAnn,48/2,23\n", "").stderr, "");
}

#[test]
fn bad_hands_are_refused_whole() {
    for (hands, flags, cause) in [
        ("3 8\n3 eight\n".into(), "", "line 2 of standard input"),
        ("3 8\n1/2 48\n".into(), "--no-fractions", "question 2: 1/2 is not allowed"),
        ("3 8\n4 6\n".into(), "--rules krypto", "give --target"),
        (String::new(), "", "has no hands"),
        ("3 8\n".repeat(1001), "", "more than the 1000 hands"),
    ] {
        marked(&hands, "Name,1,2\n", flags).assert_refused(cause);
        piped(&format!("worksheet --hands - {flags}"), &hands).assert_refused(cause);
    }
    make24("mark - --hands -").assert_refused("only one of");
    make24("worksheet --hands - --seed 1").assert_refused("cannot be used with");
}

#[test]
fn a_worksheet_prints_a_files_hands_under_a_title() {
    let page = piped("worksheet --hands - --title <Friday>", "numbers,target\n2 3,6\n").stdout;
    assert!(page.contains("<h1>&lt;Friday&gt;</h1>") && page.contains("2 × 3 = 6"), "{page}");
}

#[test]
fn a_spreadsheet_that_saves_semicolons_gets_them_back() {
    let ran = marked("3 8\n", "Name;total;Aufgabe 1\nBo, A;;3×8\n", "--format csv");
    let heading = "\u{feff}Name;input_total;total;Q1 answer;Q1 status;Q1 reason;error\n";
    assert_eq!(ran.stdout, format!("{heading}\"Bo, A\";;1;3×8;right;;\n"));
    let written = |format| piped(&format!("batch - --format {format}"), "id;numbers\n7;3 8").stdout;
    assert!(written("excel").contains("\n7;3 8;24;") && written("csv").contains("\n7,3 8,24,"));
}

#[test]
fn each_command_that_writes_hands_can_write_their_numbers_as_text() {
    let flags = "--format json --numbers-as-text";
    let marks = &marked("3 8\n", "Name,1\nBo,3+8\n", flags).records()[0];
    assert_eq!([&marks["total"], &marks["questions"][0]["value"]], [&json!(0), &json!("11")]);
    for command in
        ["3 8", "3 8 --targets 24-25", "deal", "check 3 8 --answer 3", "check 3 8 --step 3+8"]
    {
        assert_eq!(make24(&format!("{command} {flags}")).records()[0]["target"], "24", "{command}");
    }
}
