//! Boards from the pictures in `docs/examples`.

use serde_json::json;

use super::program::{Sandbox, assert_solved};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/examples");

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["screenshot.png", "pieces.png", "solved.png"] {
        std::fs::copy(format!("{EXAMPLES}/{name}"), sandbox.path(name)).unwrap();
    }
    sandbox
}

#[test]
fn a_screenshot_is_a_board_for_every_command() {
    let (sandbox, note) = (sandbox(), "the picture shows '4 1 3/7 2 6/0 5 8'");
    let picture = std::fs::read(sandbox.path("screenshot.png")).unwrap();
    let record = sandbox.run("--input - --format json", picture).exits(0).says(note).record();
    assert_eq!(record["board"], json!([4, 1, 3, 7, 2, 6, 0, 5, 8]));
    assert_solved(&record);
    sandbox.run("check --input screenshot.png", "").exits(0).says(note).prints("solvable\n");
    sandbox.run("render --input screenshot.png --output steps.svg", "").exits(0).says(note);
    assert!(sandbox.path("steps.svg").is_file());
}

#[test]
fn an_unsolvable_reading_names_a_pair() {
    let ran = sandbox().run("--input screenshot.png --goal '2 1 3/4 5 6/7 8 0'", "");
    ran.exits(1).prints("no solution\n").says("the likeliest pair to swap is");
}

#[test]
fn alike_pieces_are_solved_for_their_own_goal_which_can_be_passed_back() {
    let sandbox = sandbox();
    let ran = sandbox.run("--input pieces.png --solved solved.png -f json", "").exits(0);
    let typed = ran.stderr.trim().strip_prefix("note: the picture shows ").unwrap();
    assert!(typed.ends_with("--goal '1 1 3/4 5 6/7 8 0'"), "{typed}");
    let again = sandbox.run(&format!("{typed} -f json"), "").exits(0).record();
    assert_eq!(
        [&again["board"], &again["length"]],
        [&ran.record()["board"], &ran.record()["length"]]
    );
}

#[test]
fn a_doubtful_reading_exits_2_with_a_guess_that_can_be_passed_back() {
    let sandbox = sandbox();
    let ran = sandbox.run("--input pieces.png -f json", "").exits(2).says("guess").says("--solved");
    let record = ran.record();
    assert_eq!([&record["status"], &record["reading"]["doubt"]], ["invalid", "guess"]);
    let typed = ran.stderr.lines().last().unwrap();
    assert_eq!(
        sandbox.run(&format!("{typed} -f json"), "").exits(0).record()["board"],
        record["board"]
    );
}

#[test]
fn what_cannot_be_read_is_named() {
    let sandbox = sandbox();
    std::fs::write(sandbox.path("board.txt"), "1 2/3 0").unwrap();
    std::fs::write(sandbox.path("photo.heic"), b"\0\0\0\x18ftypheic\0\0\0\0").unwrap();
    std::fs::write(sandbox.path("cut.png"), b"\x89PNG\r\n\x1a\n\0\0").unwrap();
    for (arguments, words) in [
        ("-i solved.png", "solved.png: no sliding puzzle was found"),
        ("-i photo.heic", "photo.heic: this is not a PNG, JPEG or WebP"),
        ("-i cut.png", "cut.png: the picture is damaged"),
        ("-i pieces.png --solved board.txt", "board.txt: this is not a PNG"),
        ("-i pieces.png --solved lost.png", "can't read lost.png"),
        ("-i pieces.png --solved solved.png --goal snail", "leave out --goal"),
        ("-i screenshot.png --crop 0,0,9000,9000", "outside the picture"),
        ("-i screenshot.png --corners -1,2,3", "four corners"),
        ("-i screenshot.png --size 9x9", "from 2x2 to 8x8"),
        ("-i board.txt --crop 0,0,90,90", "need --input with a PNG"),
        ("1 2/3 0 --solved solved.png", "--input"),
        ("screenshot.png", "--input screenshot.png"),
    ] {
        sandbox.run(arguments, "").exits(2).says(words).prints("");
    }
}
