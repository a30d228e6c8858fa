use super::*;
use crate::Move::{Down, Left, Right, Up};
use crate::tests::support::board;

fn options(metric: Metric) -> Options {
    Options { metric, ..Options::default() }
}

fn numbers_drawn(svg: &str) -> String {
    let tiles = svg.lines().filter(|line| line.starts_with("<use"));
    tiles.filter_map(|line| line.strip_suffix("</text>")?.rsplit('>').next()).collect()
}

#[test]
fn an_svg_shows_the_board_after_each_move() {
    let start = board("1 2 3/0 4 5");
    let svg = |moves, metric| Picture::new(&start, moves, &options(metric)).unwrap().svg();
    assert_eq!(numbers_drawn(&svg(&[], Metric::Single)), "12345");
    assert_eq!(numbers_drawn(&svg(&[Down, Left], Metric::Single)), "123452314523145");
    assert!(svg(&[Down, Left], Metric::Single).contains("2.</tspan> Slide 2 left"));
    assert_eq!(numbers_drawn(&svg(&[Left, Left], Metric::Multi)), "1234512345");
    assert!(Picture::new(&start, &[Up], &Options::default()).is_err());
}

#[test]
fn a_long_solution_is_thinned_but_keeps_its_end() {
    let (start, moves) = (board("1 2/3 0"), [Right, Down, Left, Up].repeat(5001));
    let picture = Picture::new(&start, &moves, &Options::default()).unwrap();
    let svg = picture.svg();
    assert!(svg.contains("After move 20004") && numbers_drawn(&svg).len() <= 3 * 120);
    #[cfg(feature = "gif")]
    assert!(picture.gif().is_err());
}

/// The screen after the last frame.
#[cfg(feature = "gif")]
fn last_screen(gif: &[u8]) -> Vec<u8> {
    let mut decoder = gif::Decoder::new(gif).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![u8::MAX; width * usize::from(decoder.height())];
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
            screen[y * width + usize::from(frame.left)..][..row.len()].copy_from_slice(row);
        }
    }
    screen
}

#[cfg(feature = "gif")]
#[test]
fn an_animation_ends_on_the_picture_of_its_last_board() {
    let start = board("1 2 3/4 5 6/7 8 0");
    let moves = [Right, Right, Down, Down, Left, Up, Up, Left];
    let mut end = start.clone();
    assert!(moves.iter().all(|&step| end.slide(step).is_some()));
    for metric in [Metric::Single, Metric::Multi] {
        let screen = |board, moves| {
            last_screen(&Picture::new(board, moves, &options(metric)).unwrap().gif().unwrap())
        };
        assert!(screen(&start, &moves) == screen(&end, &[]));
        assert!(screen(&start, &moves) != screen(&start, &[]));
    }
}

#[cfg(feature = "gif")]
#[test]
fn the_widest_numbers_fit_their_tiles() {
    for (width, height) in [(1, 1), (200, 1), (4, 200), (200, 6), (101, 100)] {
        let start = crate::Goal::Snail.board(crate::tests::support::size(width, height)).unwrap();
        assert!(Picture::new(&start, &[], &Options::default()).unwrap().gif().is_ok());
    }
}
