use std::io::{self, Read};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;

use parlour_base::records::{Field, Puzzles};
use serde_json::{Value, json};

use super::*;

struct Words;

impl Puzzles for Words {
    fn is_puzzle(&self, _: &str) -> bool {
        false
    }
}

fn schema() -> Schema {
    Schema::new(&["word"], &[Field { name: "times", is_loose: false, is_kept: false }], Words)
}

fn echo(record: &Record) -> Result<(Value, Exit)> {
    let times = record.field("times").map_or(Ok(1), str::parse)?;
    let echo = record.text.trim().repeat(times);
    Ok((json!({"echo": echo, "size": {"bytes": echo.len()}}), Exit::No))
}

fn batch(
    bytes: impl Read + Send + 'static,
    format: Format,
    answer: impl Fn(&Record) -> Result<(Value, Exit)> + Send + Sync + 'static,
) -> (String, Exit) {
    let mut out = Vec::new();
    let print = |spool: &mut Spool| Ok(spool.copy_to(&mut out)?);
    let columns = vec!["status", "echo", "size_bytes"];
    let output = Output { format, columns, numbers_as_text: false };
    let input = Input::new("it".into(), None, bytes);
    let exit = stream(input, output, schema(), 3, move |record, _| answer(record), print);
    (String::from_utf8(out).unwrap(), exit.unwrap())
}

fn csv(text: &'static str) -> String {
    batch(text.as_bytes(), Format::Csv, echo).0
}

fn echoes(out: &str) -> Vec<String> {
    let echo = |line| serde_json::from_str::<Value>(line).unwrap()["echo"].as_str().map(Into::into);
    out.lines().map(|line| echo(line).unwrap_or("invalid".into())).collect()
}

#[test]
fn others_carry_on_past_a_slow_record_and_order_is_kept() {
    let numbers: Vec<String> = (0..30_000).map(|number| number.to_string()).collect();
    let answered = AtomicUsize::new(0);
    let (out, exit) = batch(io::Cursor::new(numbers.join("\n")), Format::Json, move |record| {
        while record.line == 1 && answered.load(SeqCst) < 10_000 {
            thread::yield_now();
        }
        answered.fetch_add(1, SeqCst);
        echo(record)
    });
    assert_eq!((echoes(&out), exit), (numbers, Exit::Yes));
}

#[test]
#[should_panic]
fn a_panic_in_a_worker_ends_the_batch() {
    batch(&b"1\n2\n"[..], Format::Json, |_| panic!("on purpose"));
}

#[test]
#[should_panic(expected = "on purpose")]
fn a_panic_in_the_reader_ends_the_batch() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("on purpose")
        }
    }
    batch(Broken, Format::Json, echo);
}

#[test]
fn any_line_ending_and_encoding_is_read() {
    let text = "\u{feff}1\r\n\r\n# comment\r2 # comment\n,,\né";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes().to_vec(), utf16] {
        assert_eq!(echoes(&batch(io::Cursor::new(bytes), Format::Json, echo).0), ["1", "2", "é"]);
    }
}

#[test]
fn a_long_line_is_refused_and_the_next_is_read() {
    let input = io::repeat(b'1').take(5 << 20).chain(&b"\n2\n"[..]);
    let (out, exit) = batch(input, Format::Json, echo);
    assert_eq!((echoes(&out), exit), (vec!["invalid".into(), "2".into()], Exit::Invalid));
}

#[test]
fn json_fields_pass_through_as_written() {
    let input = r#"{"z":12345678901234567890123,"word":"a","times":2,"a":[1.50]}"#;
    assert_eq!(
        batch(input.as_bytes(), Format::Json, echo).0.trim(),
        r#"{"echo":"aa","size":{"bytes":2},"input":{"z":12345678901234567890123,"a":[1.50]}}"#
    );
}

#[test]
fn a_spreadsheet_is_read_and_no_formula_is_written() {
    assert_eq!(
        csv("My words;;\n;;\nstatus;Word;=note\n-5;a;\"=1\n\n\"\"\"\n#2;b;@x\n"),
        "input_status,'=note,status,echo,size_bytes,line,error\n\
         -5,\"'=1\n\n\"\"\",,a,1,,\n#2,'@x,,b,1,,\n"
    );
}

#[test]
fn numbered_columns_are_joined_in_the_order_of_their_numbers() {
    assert!(csv("t10,id,t2,t1\nc,7,b,a").ends_with("\n7,,\"a,b,c\",5,,\n"));
    assert!(csv("id,t1,t2,t3\n7,1,,2").ends_with("\n7,,\"1,,2\",4,,\n"));
}

#[test]
fn late_json_fields_are_kept_in_csv() {
    let out = csv("{\"id\":1,\"word\":\"a\"}\n{\"word\":\"b\",\"new\":2}");
    assert!(out.ends_with("error,input\n1,,a,1,,,\n,,b,1,,,\"{\"\"new\"\":2}\"\n"), "{out}");
}

#[test]
fn broken_rows_name_their_line() {
    let out = csv("id,word\n1,a,b\n2,\"c\n3,d");
    assert!(out.contains("1,invalid,,,2,\"the row has 3 cells"), "{out}");
    assert!(out.contains(",invalid,,,3,a quotation mark is never closed"), "{out}");
    assert!(out.ends_with("\n3,,d,1,,\n"), "{out}");
}
