use std::io::{self, Read};

use proptest::prelude::*;

use super::*;

struct Digits;

impl Puzzles for Digits {
    fn is_puzzle(&self, text: &str) -> bool {
        let text = if text.starts_with('[') { &text.replace(['[', ',', ']'], " ") } else { text };
        text.chars().all(|sign| sign.is_ascii_digit() || sign == ' ') && !text.trim().is_empty()
    }
}

fn schema() -> Schema {
    Schema::new(&["hand"], &[Field { name: "answer", is_loose: true, is_kept: false }], Digits)
}

/// Each record's line and all that it holds, and then the notes.
fn read(bytes: impl Read, schema: Schema) -> (Vec<(u64, String)>, Vec<String>) {
    let mut rows = Rows::new(decoded(bytes), schema);
    let mut records = Vec::new();
    while let Some(row) = rows.next() {
        let row = match row {
            Ok(row) => row,
            Err(error) => return (records, vec![error.to_string()]),
        };
        let record = rows.read(&row);
        let mut parts = vec![record.fault.clone().unwrap_or(record.text.trim().into())];
        parts.extend(record.field("answer").map(|answer| format!("answer={answer}")));
        parts.extend(record.others.iter().map(|(name, value)| format!("{name}={}", value.text())));
        records.push((record.line, parts.join("|")));
    }
    (records, rows.take_notes())
}

#[track_caller]
fn assert_reads(text: &str, choices: &str, expected: &[&str]) {
    let schema = if choices.is_empty() { schema() } else { schema().choose(choices).unwrap() };
    let (records, notes) = read(text.as_bytes(), schema);
    let records: Vec<_> = records.iter().map(|(_, text)| text).collect();
    assert_eq!(records, expected, "{text:?} with the notes {notes:?}");
}

#[test]
fn a_header_is_found_only_above_the_first_puzzle() {
    assert_reads("1 2\nhand\n3 4", "", &["1 2", "hand", "3 4"]);
    assert_reads("1 2 # set 1\n3 4 # see p1, p2, p3, p4\n5", "", &["1 2", "3 4", "5"]);
    assert_reads("#see p1, p2, p3, p4\n1 2", "", &["1 2"]);
    assert_reads("Week 1\n======\n\nHand;\nid;hand\n7;1 2", "", &["1 2|id=7"]);
    assert_reads("| id | hand |\n|---|---|\n| 7 | 1 2 |", "", &["1 2|id=7"]);
}

#[test]
fn a_row_that_fills_the_columns_is_no_comment() {
    assert_reads("#,hand\n# 8 Bo,1 2\n# note\n# note,\n#9,x", "", &["1 2|#=# 8 Bo", "x|#=#9"]);
    assert_reads("id,hand,note\n# 8,1 2\n# well, well", "", &["1 2|id=# 8|note="]);
}

#[test]
fn a_stray_quotation_mark_costs_one_row() {
    let broken = "a quotation mark is never closed|note=a\n";
    assert_reads("hand,note\n1,\"a\n2,\"b\"\n3,c", "", &[broken, "2|note=b", "3|note=c"]);
    assert_reads("hand,note\n1,\"a\n2,\"b", "", &[broken, &broken.replace("=a", "=b")]);
    assert_reads("hand,note\r\n1,\"a\r\n\r\n# b\"\r\n", "", &["1|note=a\n\n# b"]);
}

#[test]
fn fields_are_known_by_their_usual_names() {
    for name in ["Answers", "Pupil answer", "pupilAnswer", "Student's answer:", "Answer 1"] {
        assert_reads(&format!("hand,{name}\n1,x"), "", &["1|answer=x"]);
    }
    for name in ["Correct answer", "answer_count", "has_answer", "Number of answers"] {
        assert_reads(&format!("hand,{name}\n1,x"), "", &[&format!("1|{name}=x")]);
    }
    let (_, notes) = read(&b"hand,Ann's answer,Bo's answer\n1,x,y"[..], schema());
    assert!(notes[0].contains("could be \"Ann's answer\" or \"Bo's answer\""), "{notes:?}");
}

#[test]
fn columns_can_be_chosen() {
    assert_reads(r#"{"input":"2 3","output":5}"#, "input,answer=output", &["2 3|answer=5"]);
    assert_reads(
        "Ann;1 2;x\nBo;3;y",
        "2,answer=3",
        &["1 2|answer=x|column_1=Ann", "3|answer=y|column_1=Bo"],
    );
    assert_reads("Class 4\nname,a,b\nAnn,1,2", "2-3", &["1,2|name=Ann"]);
    assert_reads("a,b,answer\n1,2,x", "b,a,answer=", &["2,1|answer=x"]);
    let (_, notes) = read(&b"id,cards\n1,2 3"[..], schema().choose("crads").unwrap());
    assert!(notes[0].contains("line 1 is \"id,cards\""), "{notes:?}");
    assert!(schema().choose("colour=2").is_err());
}

#[test]
fn json_may_span_lines_or_share_one() {
    let expected = ["1 2|note=a\"]}", "[3,4]"];
    let objects = [r#"{"hand": "1 2", "note": "a\"]}"}"#, r#"{"hand": [3,4]}"#];
    let pretty = objects.map(|object| object.replacen('{', "{\n  ", 1).replace(", ", ",\n  "));
    assert_reads(&format!("[{}]", objects.join(", ")), "", &expected);
    assert_reads(&format!("[\n{}\n]\n", pretty.join(",\n")), "", &expected);
    assert_reads(&pretty.join("\n"), "", &expected);
    assert_reads(
        "[[1, 2], \"3 4\"",
        "",
        &["[1,2]", "3 4", "the JSON list is cut off before its `]`"],
    );
    let long = format!("[{}{{\"hand\":\"2\"}}]", "{\"hand\":\"ééé\"},".repeat(150_000));
    let (records, notes) = read(long.as_bytes(), schema());
    assert_eq!((records.len(), notes.len()), (150_001, 0));
    assert!(records[..150_000].iter().all(|(_, text)| text == "ééé"));
}

#[test]
fn a_plain_table_reads_what_was_written() {
    let mut text = b"Class 4\n".to_vec();
    let row = ["Zo\u{eb}; \"Z\"", "=1+2", "-1/2", "a\tb\nc"];
    write_row_to(&mut text, &["pupil", "1", "2", "3"]).unwrap();
    write_row_to(&mut text, &row).unwrap();
    let mut table = Table::new(&text[..], |cells| cells.len() > 1).unwrap().unwrap();
    assert_eq!(table.take_notes(), ["line 1 was skipped as a title"]);
    let read = table.next().unwrap().unwrap();
    assert_eq!((&read.cells[1], [0, 1, 2, 3].map(|column| read.get(column))), ("'=1+2", row));
    assert!(table.next().is_none());
}

/// Gives its bytes in pieces of these lengths, over and over.
struct Pieces<'a>(&'a [u8], std::iter::Cycle<std::vec::IntoIter<usize>>);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.1.next().unwrap_or(1).min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

/// Lines of every kind. `@` stands for a mark that tells each line from the others.
const LINES: [&str; 18] = [
    "1 2 @",
    "3 @ # see p1, p2, p3",
    "Title é@",
    "# comment @",
    "",
    ",,",
    "id,hand",
    "id;hand",
    "hand",
    "@,1 2",
    "Ann;@",
    "# @ Bo,1 2",
    "7,\"@",
    "@\"",
    "\"@\",\"1,2\"",
    "{\"hand\":\"@\"}",
    "{\"id\":@,",
    "x,y,z,@",
];

fn marked(kinds: &[usize]) -> Vec<String> {
    kinds
        .iter()
        .zip(9001..)
        .map(|(&kind, mark)| LINES[kind].replace('@', &mark.to_string()))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_line_is_a_record_a_header_a_comment_or_a_title_in_a_note(
        kinds in prop::collection::vec(0..LINES.len(), 0..10),
    ) {
        let lines = marked(&kinds);
        let (records, notes) = read(lines.join("\n").as_bytes(), schema());
        let words = notes.iter().filter(|note| note.contains("title")).flat_map(|note| note.split([' ', ',']));
        let titles: Vec<u64> = words.flat_map(str::parse).collect();
        prop_assert!(records.is_sorted_by(|a, b| a.0 < b.0));
        let mut header = None;
        for (number, line) in (1..).zip(&lines) {
            let mark = (9000 + number).to_string();
            let starts_record = records.iter().any(|record| record.0 == number);
            // The text of a record with too many cells isn't shown, so a quoted cell is known by its marks.
            let record = records.iter().rfind(|record| record.0 < number);
            let is_quoted = record.is_some_and(|record| {
                lines[record.0 as usize - 1].starts_with("7,\"")
                    && !record.1.contains("never closed")
                    && (record.1.contains(if line.contains(&mark) { &mark } else { line })
                        || record.1.contains("cells"))
            });
            let is_title = titles.contains(&number);
            prop_assert!(!(starts_record && is_title));
            let is_comment = ["", ",,"].contains(&&**line)
                || line.starts_with("# comment")
                || (line.starts_with('#') && header != Some("id,hand"));
            if !(starts_record || is_quoted || is_title || is_comment) {
                prop_assert!(!line.contains(&mark), "line {} of {:?} is lost", number, lines);
                prop_assert_eq!(*header.get_or_insert(line), line);
            }
        }
    }

    #[test]
    fn how_the_input_is_cut_into_reads_never_matters(
        kinds in prop::collection::vec(0..LINES.len(), 0..10),
        start in "\u{feff}?(\\[|\\{\n)?",
        ending in "\n|\r\n|\r",
        is_wide: bool,
        lengths in prop::collection::vec(1..9_usize, 1..6),
    ) {
        let text = start + &marked(&kinds).join(&ending);
        let wide = || format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let bytes: Vec<u8> = if is_wide { wide() } else { text.clone().into_bytes() };
        let pieces = Pieces(&bytes, lengths.into_iter().cycle());
        prop_assert_eq!(read(pieces, schema()), read(&bytes[..], schema()));
    }
}
