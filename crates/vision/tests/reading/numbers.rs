use image::{Rgb, RgbImage, imageops};
use parlour_vision::{Corners, Doubt, Error, Kind, Region};

use crate::drawing::*;

const TILES: [u8; 16] = [10, 13, 9, 12, 0, 11, 1, 7, 15, 4, 14, 5, 3, 6, 8, 2];

#[test]
fn boards_of_any_shape_and_colours_are_found_in_a_window() {
    let styles = [(BLACK, WHITE, 4), (WHITE, [30, 30, 70], 0), ([250, 220, 0], [160, 40, 40], 2)];
    let sizes = [(2, 2), (3, 2), (2, 4), (3, 3), (4, 4), (5, 5), (8, 3), (6, 7), (8, 8)];
    for ((width, height), &(ink, ground, gutter)) in sizes.into_iter().zip(styles.iter().cycle()) {
        let tiles = shuffled(width, height, 1);
        let image = board(&tiles, width, gutter, ground, |tile| numbered_tile(tile, ink, ground));
        let reading = read(&in_window(&image), |_| ()).unwrap();
        assert_sure(&reading, &tiles);
        assert_eq!((reading.width, reading.kind), (width as usize, Kind::Numbers));
    }
}

#[test]
fn corners_are_in_the_pixels_of_the_whole_picture() {
    let window = in_window(&numbered(&TILES, 4));
    for region in [Region::Whole, Region::crop("90,70,270,270").unwrap()] {
        let reading = read(&window, |hints| hints.region = region).unwrap();
        let is_near = |Corners([first, _, last, _]): Corners, expected: [f32; 4]| {
            [first, last].as_flattened().iter().zip(expected).all(|(a, b)| (a - b).abs() < 3.0)
        };
        assert!(is_near(reading.corners, [102.0, 82.0, 342.0, 322.0]), "{reading:?}");
        assert!(is_near(reading.cells[6].corners, [222.0, 142.0, 282.0, 202.0]), "{reading:?}");
    }
}

#[test]
fn a_photo_is_straightened_by_its_corners() {
    let board = numbered(&TILES, 4);
    // The board's point u,v is seen at 60 + (2u + v/2) / w, 40 + 2v / w, where w = 1 + u/500.
    let photo = RgbImage::from_fn(560, 560, |x, y| {
        let (x, y) = (x as f32 - 60.0, y as f32 - 40.0);
        let u = (x - y / 4.0) / (2.0 - (x - y / 4.0) / 500.0);
        let seen = imageops::interpolate_bilinear(&board, u, y * (1.0 + u / 500.0) / 2.0);
        Rgb(seen
            .map_or([70, 50, 30], |seen| seen.0)
            .map(|level| (f32::from(level) * (1.0 - y / 1200.0)) as u8))
    });
    let corners = "60,40,388,40,470,368,182,528".parse().unwrap();
    assert_sure(&read(&photo, |hints| hints.region = Region::Corners(corners)).unwrap(), &TILES);
}

/// The board of `TILES`, with other faces on some of them.
fn defaced(face: impl Fn(u8) -> Option<RgbImage>) -> RgbImage {
    board(&TILES, 4, 4, WHITE, |tile| {
        face(tile).unwrap_or_else(|| numbered_tile(tile, BLACK, WHITE))
    })
}

#[test]
fn a_worn_number_is_the_one_that_is_left() {
    let mut worn = numbered_tile(8, BLACK, WHITE);
    paste(&mut worn, &plain(7, 5, WHITE), 30, 21);
    assert_sure(&read(&defaced(|tile| (tile == 8).then(|| worn.clone())), |_| ()).unwrap(), &TILES);
}

#[test]
fn two_numbers_that_look_the_same_are_a_doubt_and_the_likeliest_swap() {
    let image = defaced(|tile| (tile == 3).then(|| numbered_tile(8, BLACK, WHITE)));
    let reading = read(&image, |_| ()).unwrap();
    assert!(reading.cells[12].is_doubtful() && reading.cells[14].is_doubtful());
    assert!(!reading.cells[0].is_doubtful());
    assert_eq!((reading.doubt, reading.likeliest_swap), (Some(Doubt::Cells), Some([3, 8])));
    assert!(reading.warning().unwrap().contains("in row 4, column 3"));
}

#[test]
fn a_number_that_does_not_belong_is_not_mended_in_silence() {
    let image = defaced(|tile| (tile == 7).then(|| numbered_tile(42, BLACK, WHITE)));
    assert_eq!(read(&image, |_| ()).unwrap().doubt, Some(Doubt::Cells));
}

#[test]
fn a_keypad_is_never_a_board_whose_blank_is_the_nine() {
    for keys in [[1, 2, 3, 4, 5, 6, 7, 8, 9], [7, 8, 9, 4, 5, 6, 1, 2, 3]] {
        let result = read(&numbered(&keys, 3), |_| ());
        assert!(result.as_ref().map_or(true, |reading| reading.doubt.is_some()), "{result:?}");
    }
}

#[test]
fn of_two_boards_one_must_be_chosen_unless_it_is_the_goal() {
    let beside = |other: &[u8]| {
        let mut image = plain(620, 260, WHITE);
        paste(&mut image, &numbered(other, 4), 8, 8);
        paste(&mut image, &numbered(&TILES, 4), 350, 8);
        image
    };
    let image = beside(&shuffled(4, 4, 2));
    assert_eq!(read(&image, |_| ()).unwrap().doubt, Some(Doubt::SeveralBoards));
    let crop = Region::Crop([330, 0, 290, 260]);
    assert_sure(&read(&image, |hints| hints.region = crop).unwrap(), &TILES);
    let goal: Vec<u8> = (1..16).chain([0]).collect();
    assert_sure(&read(&beside(&goal), |_| ()).unwrap(), &TILES);
}

#[test]
fn a_board_that_is_cut_off_or_of_another_size_is_never_sure() {
    let image = numbered(&[1, 2, 3, 4, 5, 6, 0, 7, 9, 10, 12, 8, 13, 14, 15, 11], 4);
    let hinted = read(&image, |hints| hints.size = Some((4, 2)));
    let cut = read(&image, |hints| hints.region = Region::Crop([0, 0, 244, 184]));
    for result in [hinted, cut] {
        assert!(result.as_ref().map_or(true, |reading| reading.doubt.is_some()), "{result:?}");
    }
}

#[test]
fn a_picture_with_no_puzzle_says_so() {
    let mut next = random(3);
    let noise = RgbImage::from_fn(300, 300, |_, _| Rgb([next() as u8; 3]));
    let chequers =
        RgbImage::from_fn(320, 320, |x, y| Rgb([((x / 40 + y / 40) % 2 * 255) as u8; 3]));
    let slivers = [(1, 1), (2, 900), (9000, 3)].map(|(width, height)| plain(width, height, WHITE));
    let repeats = numbered(&[2, 4, 2, 0, 2, 32, 4, 64, 2], 3);
    let others = [noise, chequers, repeats, painting(400, 1), in_window(&plain(200, 200, WHITE))];
    for (at, image) in slivers.iter().chain(&others).enumerate() {
        assert_eq!(read(image, |_| ()), Err(Error::NoPuzzle), "picture {at}");
    }
}

#[test]
fn hints_that_make_no_sense_are_named() {
    let image = numbered(&TILES, 4);
    assert_eq!(read(&image, |hints| hints.size = Some((9, 2))), Err(Error::Size(9, 2)));
    let corners = |text: &str| text.parse().map(Region::Corners);
    for (region, words) in [
        (Region::crop("1,2,3"), "X,Y,W,H"),
        (Region::crop("200,0,100,100"), "outside the picture, which is 244x244"),
        (Region::crop("4294967295,0,4294967295,100"), "outside the picture"),
        (Region::crop("0,0,0,100"), "at least 16"),
        (corners("0,0,1,1"), "four corners"),
        (corners("0,0,0,240,240,240,240,0"), "go round the board"),
        (corners("0,0,240,0,900,240,0,240"), "outside the picture"),
        (corners("0,0,240,0,NaN,240,0,240"), "outside the picture"),
    ] {
        let error = region.and_then(|region| read(&image, |hints| hints.region = region));
        assert!(error.unwrap_err().to_string().contains(words), "{words}");
    }
}
