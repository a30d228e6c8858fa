use image::{RgbImage, imageops};
use parlour_vision::{Doubt, Error, Hints, Kind, Reading, read_picture};

use crate::drawing::*;

fn cut_up(picture: &RgbImage, tiles: &[u8], gutter: u32, ground: Colour) -> RgbImage {
    let width = tiles.len().isqrt() as u32;
    board(tiles, width, gutter, ground, |tile| piece(picture, width, tile - 1))
}

fn matched(image: &RgbImage, solved: &RgbImage) -> Result<Reading, Error> {
    let (solved, mut hints) = (pixels(solved), Hints::default());
    hints.solved = Some(&solved);
    read_picture(&pixels(image), &hints)
}

#[test]
fn pieces_are_matched_at_another_scale_and_brightness_beside_any_blank() {
    for (width, gutter, ground) in
        [(2, 3, BLACK), (3, 0, WHITE), (4, 2, BLACK), (5, 4, [90, 60, 30])]
    {
        let (picture, tiles) = (painting(48 * width, 7), shuffled(width, width, 4));
        let image = cut_up(&imageops::brighten(&picture, -25), &tiles, gutter, ground);
        let reading = matched(&in_window(&image), &resized(&picture, 333)).unwrap();
        assert_sure(&reading, &tiles);
        assert_eq!((reading.kind, reading.goal), (Kind::Pieces, None));
    }
}

#[test]
fn what_the_two_pictures_share_around_the_board_is_no_board() {
    let (picture, tiles) = (painting(160, 2), shuffled(4, 4, 5));
    let window = |tiles: &[u8]| {
        let mut window = in_window(&plain(420, 240, WHITE));
        paste(&mut window, &cut_up(&picture, tiles, 2, BLACK), 110, 90);
        paste(&mut window, &cut_up(&painting(210, 3), &shuffled(3, 3, 1), 3, BLACK), 295, 85);
        window
    };
    let goal: Vec<u8> = (1..16).chain([0]).collect();
    assert_sure(&matched(&window(&tiles), &window(&goal)).unwrap(), &tiles);
}

#[test]
fn a_preview_of_the_solved_picture_is_no_board() {
    let (picture, tiles) = (painting(240, 2), shuffled(4, 4, 5));
    let mut window = in_window(&cut_up(&picture, &tiles, 0, BLACK));
    paste(&mut window, &resized(&picture, 88), 4, 150);
    assert_sure(&matched(&window, &picture).unwrap(), &tiles);
}

#[test]
fn pieces_that_look_the_same_are_alike_tiles() {
    let (mut picture, tiles) = (painting(200, 5), shuffled(4, 4, 6));
    paste(&mut picture, &plain(150, 50, [120, 170, 230]), 0, 0);
    let reading = matched(&in_window(&cut_up(&picture, &tiles, 3, BLACK)), &picture).unwrap();
    let alike: Vec<u8> =
        tiles.iter().map(|&tile| if tile <= 3 { tile.min(1) } else { tile }).collect();
    assert_sure(&reading, &alike);
    assert_eq!(reading.goal().unwrap(), "1 1 1 4/5 6 7 8/9 10 11 12/13 14 15 0");
}

#[test]
fn the_piece_that_is_left_out_need_not_be_the_last() {
    let (picture, tiles) = (painting(180, 8), shuffled(3, 3, 7));
    let image = board(&tiles, 3, 2, WHITE, |tile| piece(&picture, 3, tile));
    let reading = matched(&image, &picture).unwrap();
    assert_sure(&reading, &tiles);
    assert_eq!(reading.goal().unwrap(), "0 1 2/3 4 5/6 7 8");
}

#[test]
fn a_lit_tile_is_not_taken_for_the_blank_when_the_solved_board_shows_its_own() {
    let (picture, expected) = (painting(180, 8), shuffled(3, 3, 7));
    let solved = cut_up(&picture, &[1, 2, 3, 4, 5, 6, 7, 8, 0], 2, BLACK);
    for lit in [2, 5] {
        let image = board(&expected, 3, 2, BLACK, |tile| {
            imageops::brighten(&piece(&picture, 3, tile - 1), if tile == lit { 40 } else { 0 })
        });
        let reading = matched(&image, &solved).unwrap();
        assert_eq!((tiles(&reading), reading.goal), (expected.clone(), None));
    }
}

#[test]
fn a_plain_last_piece_is_a_tile_if_the_blank_is_like_no_piece() {
    let (mut picture, tiles) = (painting(180, 8), shuffled(3, 3, 7));
    paste(&mut picture, &plain(60, 60, [120, 170, 230]), 120, 120);
    // The last four cells hold the last four pieces, and so look like a 2x2 board with its blank.
    assert_eq!(tiles, [0, 6, 1, 2, 5, 4, 3, 7, 8]);
    let image = board(&tiles, 3, 2, BLACK, |tile| piece(&picture, 3, tile));
    assert_sure(&matched(&image, &picture).unwrap(), &tiles);
}

#[test]
fn marks_on_the_pieces_of_a_picture_are_no_small_board_of_numbers() {
    let (picture, tiles) = (painting(360, 9), shuffled(3, 3, 7));
    let mut image = cut_up(&picture, &tiles, 2, BLACK);
    for (number, x, y) in [(1, 255, 70), (3, 75, 250), (2, 255, 250)] {
        let mark =
            imageops::crop_imm(&numbered_tile(number, BLACK, WHITE), 14, 12, 28, 32).to_image();
        paste(&mut image, &mark, x, y);
    }
    let reading = read(&image, |_| ()).unwrap();
    assert_eq!((reading.kind, reading.doubt), (Kind::Guess, Some(Doubt::Guess)));
    assert_eq!((reading.width, reading.height), (3, 3));
}

#[test]
fn on_a_board_that_is_cut_off_a_tile_is_not_taken_for_the_blank() {
    let picture = painting(210, 4);
    let board = cut_up(&picture, &[4, 1, 5, 2, 8, 3, 6, 0, 7], 2, BLACK);
    let result = matched(&imageops::crop_imm(&board, 0, 0, 218, 146).to_image(), &picture);
    assert!(result.as_ref().map_or(true, |reading| reading.doubt.is_some()), "{result:?}");
}

#[track_caller]
fn assert_right_or_doubted(image: &RgbImage, solved: &RgbImage, expected: &[u8]) {
    let reading = matched(image, solved).unwrap();
    let is_doubted = reading.doubt == Some(Doubt::Frame);
    assert!(tiles(&reading) == expected || is_doubted, "{}", reading.board());
}

#[test]
fn the_part_of_a_board_that_was_played_in_is_not_taken_for_all_of_it() {
    // The last column is in place, and nothing parts its tiles.
    let tiles = [5, 1, 3, 2, 0, 6, 4, 7, 8];
    let picture = resized(&imageops::crop_imm(&painting(150, 4), 20, 20, 40, 40).to_image(), 150);
    assert_right_or_doubted(&cut_up(&picture, &tiles, 0, BLACK), &picture, &tiles);
}

#[test]
fn a_solved_board_is_sure_only_of_its_own_rows_and_columns() {
    let goal: Vec<u8> = (1..16).chain([0]).collect();
    let window = |seed, gutter| in_window(&cut_up(&painting(160, seed), &goal, gutter, BLACK));
    for image in [window(1, 3), window(3, 5)] {
        assert_right_or_doubted(&image, &image, &goal);
    }
    assert_sure(&matched(&window(2, 4), &window(2, 4)).unwrap(), &goal);
}

#[test]
fn a_banner_above_the_board_is_no_row_of_it() {
    let (picture, tiles) = (painting(150, 3), shuffled(3, 3, 2));
    for gutter in [0, 2] {
        let window = |tiles: &[u8]| {
            let board = cut_up(&picture, tiles, gutter, BLACK);
            let mut panel = plain(board.width(), board.height() + 50 + gutter, WHITE);
            paste(&mut panel, &painting(board.width(), 1), 0, 0);
            paste(&mut panel, &board, 0, 50 + gutter);
            in_window(&panel)
        };
        assert_right_or_doubted(&window(&tiles), &window(&[1, 2, 3, 4, 5, 6, 7, 8, 0]), &tiles);
    }
}

#[test]
fn rows_that_are_in_place_and_a_logo_in_the_blank_raise_no_doubt() {
    let picture = painting(160, 6);
    let goal: Vec<u8> = (1..16).chain([0]).collect();
    let tiles = [1, 2, 3, 4, 10, 13, 5, 15, 8, 0, 14, 6, 12, 7, 9, 11];
    for gutter in [0, 2] {
        let window = |tiles: &[u8]| in_window(&cut_up(&picture, tiles, gutter, BLACK));
        let mut image = window(&tiles);
        assert_sure(&matched(&image, &window(&goal)).unwrap(), &tiles);
        paste(&mut image, &plain(10, 10, [90; 3]), 155 + 2 * gutter, 175 + 3 * gutter);
        assert_sure(&matched(&image, &picture).unwrap(), &tiles);
    }
}

#[test]
fn a_whole_picture_in_a_window_is_no_puzzle() {
    for seed in [1, 4, 5] {
        assert_eq!(read(&in_window(&painting(200, seed)), |_| ()), Err(Error::NoPuzzle));
    }
}

#[test]
fn a_few_numbers_on_a_picture_with_no_tiles_are_not_sure() {
    let mut image = painting(160, 9);
    for (number, x, y) in [(1, 96, 34), (3, 36, 94), (2, 96, 94)] {
        let mark =
            imageops::crop_imm(&numbered_tile(number, BLACK, WHITE), 17, 13, 22, 29).to_image();
        paste(&mut image, &mark, x, y);
    }
    assert_eq!(read(&image, |_| ()).unwrap().doubt, Some(Doubt::Frame));
    assert_sure(&read(&image, |hints| hints.size = Some((2, 2))).unwrap(), &[0, 1, 3, 2]);
}

#[test]
fn the_pieces_of_another_picture_are_refused() {
    let image = in_window(&cut_up(&painting(200, 1), &shuffled(4, 4, 1), 2, BLACK));
    for other in
        [painting(200, 2), plain(200, 200, WHITE), plain(1, 1, BLACK), plain(3, 700, BLACK)]
    {
        assert_eq!(matched(&image, &other), Err(Error::NoMatch), "{:?}", other.dimensions());
    }
}

#[test]
fn without_the_solved_picture_the_order_is_a_guess_whose_pieces_can_be_cut_out() {
    let (picture, expected) = (painting(240, 9), shuffled(3, 3, 8));
    let image = in_window(&cut_up(&picture, &expected, 0, BLACK));
    let reading = read(&image, |_| ()).unwrap();
    assert_eq!((tiles(&reading), reading.kind), (expected, Kind::Guess));
    assert_eq!(reading.doubt, Some(Doubt::Guess));
    for cell in reading.cells.iter().filter(|cell| cell.tile != 0) {
        assert!(cell.is_doubtful());
        let (cut, own) =
            (pixels(&image).piece(&cell.corners, 80), piece(&picture, 3, cell.tile - 1));
        let middle = &cut[4 * (40 * 80 + 40)..];
        assert!(own[(40, 40)].0.iter().zip(middle).all(|(a, &b)| a.abs_diff(b) < 12));
    }
}
