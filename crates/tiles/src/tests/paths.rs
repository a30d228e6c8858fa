//! Judging the boards that a program printed.

use crate::Verdict::{Right, Wrong};
use crate::tests::support::{Random, board, size};
use crate::{Board, Check, Error, Goal, Metric, Move, Options, Reader, Solver};

fn judge(text: &str, given: Option<&str>, options: &Options) -> Result<Check, Error> {
    let path = Reader::new(None, "blank-last")?.path(text, given.map(board).as_ref())?;
    Solver::without_cache().check_path(&path, options, &())
}

fn say(text: &str, given: Option<&str>) -> String {
    judge(text, given, &Options::default())
        .map_or_else(|error| format!("error: {error}"), |check| check.to_string())
}

fn print(board: &Board, between: &str, around_row: (&str, &str)) -> String {
    let row = |row: &[u16]| row.iter().map(u16::to_string).collect::<Vec<_>>().join(between);
    board
        .tiles()
        .chunks(board.size().width())
        .map(|it| format!("{}{}{}", around_row.0, row(it), around_row.1))
        .collect()
}

#[test]
fn any_spacing_and_either_direction_give_the_verdict_on_the_moves() {
    let styles: [fn(usize, &Board) -> String; 16] = [
        |_, board| print(board, "  ", (" ", " \n")) + "\n",
        |_, board| print(board, "\t", ("", "\r\n")),
        |_, board| print(board, " ", ("", "\n\n")) + "* * *\n",
        |_, board| print(board, " | ", ("| ", " |\n+---+---+\n")),
        |_, board| print(board, ", ", ("[", "]\n")) + "  |\n  V\n",
        |step, board| {
            format!("Move {step}: left\n{}g = {step}, h = 2\n", print(board, " ", ("", "\n")))
        },
        |step, board| format!("{step}\n{}", print(board, " ", ("", "\n"))),
        |step, board| format!("Step {step}: {board}  g={step} h=1\n"),
        |_, board| format!("[{}]\n", print(board, ", ", ("[", "],"))),
        |_, board| print(board, " ", (" ", " \n")).replace(" 0 ", " _ "),
        |_, board| format!("{board}\n"),
        |step, board| format!("{step}) {board}\n"),
        |step, board| format!("{step} [{}]\n", print(board, ", ", ("[", "],"))),
        |_, board| format!("{board} Left\n"),
        |step, board| format!("Step {step}/7\n{}", print(board, " ", ("", "\n"))),
        |_, board| format!("array([{}])\n1,234,567 nodes\n", print(board, ", ", ("[", "],\n"))),
    ];
    let (mut random, solver) = (Random::new(2), Solver::without_cache());
    for (width, height) in [(2, 2), (3, 2), (2, 3), (3, 3), (4, 4), (5, 3)] {
        let mut boards = vec![Goal::BlankLast.board(size(width, height)).unwrap()];
        while boards.len() < 8 {
            let next = boards[0].after(&[Move::ALL[random.below(4)]]);
            if next != boards[0] {
                boards.insert(0, next);
            }
        }
        let shortest = solver.solve(&boards[0], &Options::default(), &()).unwrap().length.unwrap();
        for (style, is_reversed) in styles.iter().flat_map(|style| [(style, false), (style, true)])
        {
            let listed =
                (0..8).map(|step| style(step, &boards[if is_reversed { 7 - step } else { step }]));
            let text =
                format!("Solved in 7 moves\n{}Nodes expanded: 1234\n", listed.collect::<String>());
            for given in [None, Some(boards[0].to_string())] {
                let check = judge(&text, given.as_deref(), &Options::default()).expect(&text);
                let found = (check.status, &check.board, check.excess, check.reversed);
                assert_eq!(
                    found,
                    (Right, &boards[0], Some(7 - shortest), Some(is_reversed)),
                    "{text}{check}"
                );
            }
        }
    }
    for text in [
        "1 2 3 4 5 6 7 0 8\n1 2 3 4 5 6 7 8 0",
        "123456708\n123456780",
        "123\n456\n7_8\n\n123\n456\n78_",
        "1\n0\n2\n\n1\n2\n0",
        "1 2 0 3\n1 2 3 0",
        "[(1, 2, 3, 4, 5, 6, 7, 0, 8), (1, 2, 3, 4, 5, 6, 7, 8, 0)]",
        "Start:\n1 2\n0 3\nGoal:\n1 2\n3 0\nSolution:\n1 2\n0 3\n\n1 2\n3 0",
        "Start:\n1 2\n0 3\nSolution:\n1 2\n3 0",
        "123456708 L\n123456780",
        "123456708 -> 123456780",
        "Path: 1 2 3 4 5 6 7 0 8 --> 1 2 3 4 5 6 7 8 0",
        "(None, (1, 2, 3, 4, 5, 6, 7, 0, 8))\n('right', (1, 2, 3, 4, 5, 6, 7, 8, 0))",
        "[array([[1, 2, 3],\n [4, 5, 6],\n [7, 0, 8]]), array([[1, 2, 3],\n [4, 5, 6],\n [7, 8, 0]])]",
        "1 2 3 4\n5 6 7 8\n9 A B C\nD E 0 F\n\nMove D\n1 2 3 4\n5 6 7 8\n9 A B C\nD E F 0",
        "123456789abcde0f\n123456789abcdef0",
        "Unsolvable: False\n1 2\n0 3\n\n1 2\n3 0\nGenerated 1,234",
    ] {
        assert_eq!(say(text, None), "right: 1 move, optimal", "{text}");
    }
}

#[test]
fn the_first_board_that_does_not_follow_is_named() {
    for (second, why) in [
        ("1 2 3/4 5 6/0 7 8", "doesn't follow from the one before: nothing moved"),
        ("1 2 3/4 0 6/5 7 8", "the blank jumped from row 3, column 1 to row 2, column 2"),
        ("2 1 3/4 5 6/7 0 8", "row 1, column 1 should hold 1, and holds 2"),
        ("1 2 3/4 5 6/8 7 0", "row 3, column 1 should hold 7, and holds 8"),
        ("1 2 3/4 5 6/7 8 0", "2 tiles slid at once"),
        ("1 2 3/4 5 6/7 0 7", "is not a board: 7 is there twice"),
        ("1 2 3/4 5 6/7 O 8", "is not a board"),
        ("1 2 3/4 5 6/7 0 8 oops 9", "is not a board"),
    ] {
        let text = format!("1 2 3/4 5 6/0 7 8\n\n{second}\n\n1 2 3/4 5 6/7 8 0").replace('/', "\n");
        let check = judge(&text, None, &Options::default()).unwrap();
        assert_eq!(
            (check.status, check.illegal_board, check.illegal_move),
            (Wrong, Some(2), Some(1))
        );
        let reason = check.reason.unwrap();
        assert!(reason.starts_with("board 2 (line 5) ") && reason.contains(why), "{reason}");
    }
    assert!(say("1 2\n0 3\n\n1 2\n3 0\n\n1 2", None).starts_with("wrong: board 3 (line 7)"));
    assert!(say("1 2 0/3 4 5\n1 2 5/3 4 0", None).contains("out of place"));
    assert!(say("1 0/2 3\n0 1/2 3", None).ends_with("right with the goal blank-first"));
    // Around the edge of the frame.
    assert!(say("1 2 0/3 4 5\n1 2 3/0 4 5", None).contains("jumped"));
    let multi = Options { metric: Metric::Multi, ..Options::default() };
    assert_eq!(judge("1 2 3/0 4 5\n1 2 3/4 5 0", None, &multi).unwrap().length, Some(1));
}

#[test]
fn a_path_must_start_at_the_board_given() {
    assert!(say("1 2/0 3\n1 2/3 0", Some("0 2/1 3")).contains("print that board too"));
    assert!(say("1 2/3 0", Some("0 2/1 3")).starts_with("wrong: the path starts at 1 2/3 0"));
    assert!(say("1 2/3 0\n1 2/0 3", Some("1 2/3 0")).starts_with("wrong: the moves are legal"));
    assert!(say("1 2/0 3\n1 2/3 0", Some("1 2 3/4 0 5")).starts_with("error: in the first board"));
}

#[test]
fn a_claim_of_no_solution_is_judged() {
    assert!(say("no solution\n", Some("2 1/3 0")).starts_with("right: there is no solution"));
    assert!(say("No Solution!", Some("1 2/0 3")).starts_with("wrong"));
    assert!(say("2 1\n3 0\nThis puzzle is unsolvable", None).starts_with("right"));
    assert!(say("Solvable: False", Some("1 2/0 3")).starts_with("wrong"));
    assert!(say("no solution", None).contains("give the board"));
    assert!(say("Path (length=1):\n1 2/3 0\nno solution", None).contains("remove one"));
}

#[test]
fn a_heading_is_held_against_the_boards_and_bad_texts_are_refused() {
    let note = |length| {
        let text = format!("Goal:\n1 2\n3 0\nPath (length={length}):\n1 2\n0 3\n\n1 2\n3 0\n");
        let check = judge(&text, None, &Options::default()).unwrap();
        assert_eq!((check.status, check.length), (Right, Some(1)));
        check.note
    };
    assert!(note(2).is_none() && note(1).unwrap().contains("there are 2"));
    for (text, words) in [
        ("", "there is no path"),
        ("RRUULLUL", "checked as moves"),
        ("Board: 1 2 3\n4 5 6\n7 0 8\n\n1 2 3\n4 5 6\n7 8 0", "in the first board, on line 2"),
        ("Path (length=1):\n1 0/\nPath (length=1):\n1 0/", "lines 1 and 3"),
        ("1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 14", "14 is there twice"),
        (&"1 0\n".repeat(1_000_001), "a million lines"),
    ] {
        let said = say(text, None);
        assert!(said.starts_with("error") && said.contains(words), "{said}");
    }
}

#[test]
fn alike_tiles_follow_by_their_labels() {
    let reader = Reader::new(None, "R R/G 0").unwrap();
    let path = reader.path("Path (length=2):\nR R\n0 G\n\nR R\nG 0\n", None).unwrap();
    let options = Options { goal: reader.goal(path.size()).unwrap(), ..Options::default() };
    assert_eq!(Solver::without_cache().check_path(&path, &options, &()).unwrap().excess, Some(0));
}

#[test]
fn labels_that_the_goal_leaves_open_are_learned_from_the_first_board() {
    let reader = Reader::new(None, "? ? car/? ? ?").unwrap();
    let options = Options { goal: reader.goal(size(3, 2)).unwrap(), ..Options::default() };
    for text in [
        "Here we go\nbox car 0\nbox bus box\n\nbox 0 car\nbox bus box\nThat is all",
        "Step 0: box car 0/box bus box\nStep 1: box 0 car/box bus box",
    ] {
        let path = reader.path(text, None).unwrap();
        let check = Solver::without_cache().check_path(&path, &options, &()).unwrap();
        assert_eq!((check.status, check.length), (Right, Some(1)), "{text}");
    }
}
