use proptest::prelude::*;

use crate::tests::support::{Random, board, size};
use crate::{Board, Goal, Reader};

#[track_caller]
fn assert_reads(expected: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(text.parse(), Ok(board(expected)), "{text:?}");
        assert_eq!(Board::parse_listed(text, None), Ok(board(expected)), "listed {text:?}");
    }
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let message = text.parse::<Board>().expect_err(text).to_string();
    assert!(message.contains(cause), "{text:?} gave {message:?}");
}

#[test]
fn separators() {
    let texts = [
        "8 1 2 0 4 3 7 6 5",
        "8,1,2,0,4,3,7,6,5,",
        "8;1;2;0;4;3;7;6;5",
        "8\t1\t2\n0\t4\t3\n7\t6\t5\n",
        "8 1 2 / 0 4 3 / 7 6 5",
        "[8 1 2; 0 4 3; 7 6 5]",
        "8,1,2|0,4,3|7,6,5",
        "```text\n8，1，2\n0，4，3\n7，6，5\n```",
        "812043765",
        "812/_43/765",
        "812 043 765",
        "812\r043\r765",
        "\u{feff}8 1 2\r\n\r\n0\u{a0}4 3\r\n7 6 5\r\n",
        "+---+---+---+\n| 8 | 1 | 2 |\n|   | 4 | 3 |\n| 7 | 6 | 5 |\n+---+---+---+",
    ];
    assert_reads("8 1 2/0 4 3/7 6 5", &texts);
}

#[test]
fn source_code() {
    let texts = [
        "{{1,2,3},{4,0,5}}",
        "((1, 2, 3), (4, None, 5))",
        "int board[2][3] = {\n  {1, 2, 3},\n  {4, 0, 5},\n};",
        "np.array([[1., 2., 3.],\n          [4., 0., 5.]])",
        "[[\"1\",\"2\",\"3\"],[\"4\",\"\",\"5\"]]",
        "[1, 2, 3,\n 4, 0, 5]",
    ];
    assert_reads("1 2 3/4 0 5", &texts);
    let wrapped = "[1, 2, 3, 4, 5, 6, 7, 8,\n 9, 10, 11, 12, 13, 14, 0, 15]";
    assert_reads("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15", &[wrapped]);
}

#[test]
fn blanks() {
    let texts = ["1 _ 3 2", "1 x 3 2", "1 . 3 2", "1 -1 3 2", "1 4 3 2", "0 -1 2 1", "1,,3,2"];
    assert_reads("1 0/3 2", &texts);
    assert_reads("1 2/3 0", &["1 2/3", "1 2\n3", "1,2\n3,", "1,2,3,", "1,2,\n3,4,", "12/3"]);
    assert_reads("0 1/3 2", &[",1,3,2", ",1\n3,2", ",,1,\n,3,2,"]);
}

#[test]
fn course_files_and_spreadsheets() {
    let texts = [
        "3\n 0  1  3\n 4  2  5\n 7  8  6\n",
        "# This puzzle is solvable\n3 # side\n0 1 3 # top\n4 2 5\n7 8 6",
        "3\n0 1 3 4 2 5 7 8 6",
        "sep=;\nPuzzle of 12/03/2024;;\n;;\nA;B;C\n;1;3\n4;2;5\n;;\n7;8;6\n;;\n",
        "t1,t2,t3,t4,t5,t6,t7,t8,t9\n0,1,3,4,2,5,7,8,6",
    ];
    assert_reads("0 1 3/4 2 5/7 8 6", &texts);
}

#[test]
fn a_row_number_is_read_only_in_a_list() {
    for text in ["12 1 2 3 4 5 6 7 0 8", "9. 1 2 3 4 5 6 7 0 8", "3: 1 2 3/4 5 6/7 0 8"] {
        assert_eq!(Board::parse_listed(text, None), Ok(board("1 2 3/4 5 6/7 0 8")));
        assert!(text.parse::<Board>().is_err());
    }
    for (text, cause) in [("5 1 2/3 0", "differ in length"), ("1 2 3 4 5 6 7 8 9 0", "5x2")] {
        assert!(Board::parse_listed(text, None).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn mistakes_are_named() {
    assert_refused(" # nothing", "there is no board");
    assert_refused("1 2 3 4 5 6 7 8 9 10 11 12 13 14 14 0", "14 is there twice and 15 is missing");
    assert_refused("1 2 3 4 5 6 7 8 9 10 11 0", "4x3, 3x4, 6x2, 2x6, 12x1 or 1x12");
    assert_refused("1 2 3 4 5 6 7 8", "no blank");
    assert_refused("1 2 3 4 5 7 8 0", "6 is missing");
    assert_refused("1 2 3 4 5 6 7 9 0", "9 is out of range");
    assert_refused("1 2 -3 0", "\"-3\" is out of range");
    assert_refused("1 2 99999999999 0", "out of range");
    assert_refused("1 two 3 0", "\"two\" is not a tile");
    assert_refused("1,2,#N/A,4\n5,6,7,0", "\"#N\" on line 1 is not a tile");
    assert_refused("1 cm,2,3\n4,5,6\n7,8,0", "line 1 has words");
    assert_refused("1 _ 3 0", "the blank (0) is there twice");
    assert_refused("1 2 3/4 5/7 8 6", "row 2 has 2");
    assert_refused("4\n1 2 3\n4 5 6\n7 8 0", "a side of 4");
    assert_refused("1 2 3 0\n1 2 0 3", "list of boards");
    assert_refused(&"1 ".repeat(40_002), "too many");
    assert_refused("1 2 3 0 2", "2 is repeated");
    assert_refused(&"1/".repeat(400_000), "too many rows");
    assert_refused(&"1/".repeat(201), "from 1 to 200");
    assert_refused(&" ".repeat(2 << 20), "1 MiB");
    let error = Board::parse("1 2 3/4 0 5", Some(size(2, 3))).unwrap_err();
    assert!(error.to_string().contains("a 3x2 board, not 2x3"));
}

#[test]
fn two_readings_are_not_guessed_between() {
    assert_refused("1 2 3\n4 5 6\n7   8", "gap in the last row");
    assert_refused("1 2 3\n4 5 6\n  7 8", "gap in the last row");
    assert_refused("1\n2\n0\n3", "2x2 or 1x4");
    assert_eq!(Board::parse("1\n2\n0\n3", Some(size(2, 2))), Ok(board("1 2/0 3")));
    assert_refused("6 7 B\n1 2 3\n4 5 0", "\"B\" on line 1 is not a tile");
}

#[test]
fn a_size_may_come_first() {
    let texts = ["3 3\n1 2 3\n4 5 6\n7 0 8", "3,3,\n1,2,3\n4,5,6\n7,,8", "3 3\n1 2 3 4 5 6 7 0 8"];
    assert_reads("1 2 3/4 5 6/7 0 8", &texts);
    assert_reads("1 2 3/4 0 5", &["2 3\n1 2 3\n4 0 5", "3 2\n1 2 3\n4 0 5"]);
    assert_reads("1 2/3 4/0 5", &["3 2\n1 2\n3 4\n0 5"]);
    assert_reads("3 2/1 4/5 6/0 7", &["3 2\n1 4\n5 6\n0 7"]);
    assert_refused("2 3\n1 2 3 4 0 5", "2 rows or 2 columns");
    assert_refused("3 3\n1 2 3\n4 5 0", "need 9 cells, but 6 follow");
}

#[test]
fn a_first_row_that_ends_in_the_blank_is_no_size() {
    assert_reads("2 3 0/1 4 5/7 8 6", &["2,3,\n1,4,5\n7,8,6"]);
}

#[test]
fn a_grid_from_pandas_or_markdown() {
    let texts = [
        ",0,1,2\n0,1,2,3\n1,4,,5\n",
        "0,1,2\r\n1,2,3\r\n4,0,5\r\n",
        "| | | |\n|-|-|-|\n|1|2|3|\n|4| |5|",
    ];
    assert_reads("1 2 3/4 0 5", &texts);
    assert_reads("0 1 2/3 4 5", &["0,1,2\n3,4,5"]);
    assert_refused("0,1,2,3\n1,2,3,0", "list of boards");
}

#[test]
fn tiles_may_have_exponents() {
    let texts = ["1.000e+00 2E+00 3 4/5 6 7 8/9 1E+01 1.100e+01 0.000e+00"];
    assert_reads("1 2 3 4/5 6 7 8/9 10 11 0", &texts);
    assert_reads("1 2/0 3", &["1.0,2.0,,3.0"]);
    for slip in ["1.5e+00", "e+00", "+1", "1e+99"] {
        assert_refused(&format!("{slip} 2/3 0"), "is not a tile");
    }
}

#[test]
fn letters_for_tiles_and_other_blanks() {
    let texts = [
        "123456789ABCDE0F",
        "0x123456789abcde0f",
        "1234 5678 9ABC DE_F",
        "My board\n4\n1 2 3 4\n5 6 7 8\n9 A B C\nD E 0 F",
        "1 2 3 4 5 6 7 8 9 10 11 12 13 14 b 15",
    ];
    assert_reads("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15", &texts);
    let texts = [
        "123 456 7b8",
        "[[1,2,3],[4,5,6],[7,[],8]]",
        "1 2 3\n4 5 6\n7 blank 8",
        "[1] [2] [3]\n[4] [5] [6]\n[7] [ ] [8]",
        "[1][2][3]\n[4][5][6]\n[7][0][8]",
    ];
    assert_reads("1 2 3/4 5 6/7 0 8", &texts);
    assert_refused("123456789ABCDD0F", "B as 11 and so on, 13 is there twice and 14");
    assert_refused("1 2 3/4 5 6/7 0 B", "\"B\" is not a tile");
}

#[test]
fn slips_and_other_formats_are_named() {
    let short = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 0";
    assert_refused(short, "15 is missing. For another shape");
    assert_refused("(define (problem p)\n (:init (at t1 p1 p2)))", "PDDL");
    for text in ["1 2 3 4 5 6 7 0 8 1", "1 2 3 1/4 5 6/7 0 8"] {
        let message = Board::parse_listed(text, None).unwrap_err().to_string();
        assert!(message.contains("a row number, or the last 1"), "{message}");
    }
    assert_eq!(Board::parse_listed("1: 2 3 0 1", None), Ok(board("2 3/0 1")));
}

#[test]
fn a_start_and_its_goal() {
    let read = |text| Reader::new(None, "blank-last").unwrap().start_and_goal(text);
    for text in [
        "1 2 3\n4 0 5\n\n1 2 3\n0 4 5",
        "2 3\n1 2 3\n4 0 5\n1 2 3\n0 4 5",
        "Start state:\r\n1,2,3\r\n4,0,5\r\nGoal state:\r\n1,2,3\r\n0,4,5\r\n",
        "Goal\n1 2 3\n0 4 5\nStart\n1 2 3\n4 0 5",
        "start = [[1,2,3],[4,0,5]]\ngoal = [[1,2,3],[0,4,5]]",
    ] {
        let pair = (board("1 2 3/4 0 5"), Some(Goal::Board(board("1 2 3/0 4 5"))));
        assert_eq!(read(text), Ok(pair), "{text:?}");
    }
    assert_eq!(read("1 2\n\n0 3"), Ok((board("1 2/0 3"), None)));
    for (text, cause) in [
        ("1 2/0 3\n1 0/3 2", "If the second is the goal"),
        ("1 2/0 3\n1 0/3 2\n1 2/3 0", "a list of 3 boards"),
        ("1 2 3\n4 0 5\n\n1 2 3\n0 4 4", "in the goal, 4 is there twice"),
        ("1 2 3\n4 5 0\n6 7 5", "5 is there twice"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{text:?} gave {message:?}");
    }
}

#[test]
fn goals() {
    assert_eq!("snail".parse(), Ok(Goal::Snail));
    assert_eq!(Goal::parse("0 1 2 3 4 5", Some(size(3, 2))), Ok(Goal::Board(board("0 1 2/3 4 5"))));
    assert!("spiral".parse::<Goal>().unwrap_err().to_string().contains("blank-first"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_gives_a_board_or_an_error(
        text in "([0-4]|[0-4] |-1|[ ,;/|\t\r\n#=_x.\"\\[\\]{}()é│a]){0,16}|\\PC{0,30}",
        sides in proptest::option::of((1..4_usize, 1..4_usize)),
    ) {
        let size = sides.map(|(width, height)| size(width, height));
        for board in [Board::parse(&text, size), Board::parse_listed(&text, size)].into_iter().flatten() {
            prop_assert!(size.is_none_or(|size| size == board.size()));
            prop_assert_eq!(board.to_string().parse(), Ok(board));
        }
    }

    #[test]
    fn printing_then_reading_gives_the_same_board(width in 1..12_usize, height in 1..12_usize, seed: u64) {
        let board = Random::new(seed).arrangement(size(width, height));
        let text = board.to_string();
        let nested = format!("[[{}]]", text.replace(' ', ", ").replace('/', "], ["));
        for text in [&text, &nested] {
            prop_assert_eq!(&Board::parse_listed(text, None), &Ok(board.clone()));
        }
        for text in [text.replace('/', " "), text.replace('/', "\r\n").replace(' ', ";")] {
            prop_assert_eq!(&Board::parse(&text, Some(board.size())), &Ok(board.clone()));
        }
    }

    #[test]
    fn a_dropped_or_doubled_tile_is_never_another_board(side in 2..6_usize, seed: u64, double: bool) {
        let mut random = Random::new(seed);
        let mut tiles = random.arrangement(size(side, side)).tiles().to_vec();
        let cell = random.below(tiles.len());
        if double { tiles.insert(cell, tiles[cell]) } else { tiles.remove(cell); }
        let text: Vec<_> = tiles.iter().map(u16::to_string).collect();
        prop_assert!(text.join(" ").parse::<Board>().is_err());
    }
}
