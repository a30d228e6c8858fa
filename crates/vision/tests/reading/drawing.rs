//! Boards in a typeface of dots that the network never saw, and boards of a painted picture.

use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};
use parlour_vision::{Error, Hints, Pixels, Reading, read_picture};

pub type Colour = [u8; 3];
pub const WHITE: Colour = [255; 3];
pub const BLACK: Colour = [0; 3];

/// Seven rows of five dots for each digit.
const DIGITS: [[u8; 7]; 10] = [
    [14, 17, 17, 17, 17, 17, 14],
    [4, 12, 4, 4, 4, 4, 14],
    [14, 17, 1, 2, 4, 8, 31],
    [14, 17, 1, 6, 1, 17, 14],
    [2, 6, 10, 18, 31, 2, 2],
    [31, 16, 30, 1, 1, 17, 14],
    [6, 8, 16, 30, 17, 17, 14],
    [31, 1, 2, 4, 8, 8, 8],
    [14, 17, 17, 14, 17, 17, 14],
    [14, 17, 17, 15, 1, 2, 12],
];

pub fn random(seed: u64) -> impl FnMut() -> u32 {
    let mut state = seed;
    move || {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as u32
    }
}

/// The tiles after a long walk from the goal.
pub fn shuffled(width: u32, height: u32, seed: u64) -> Vec<u8> {
    let mut tiles: Vec<u8> = (1..(width * height) as u8).chain([0]).collect();
    let (mut next, mut x, mut y) = (random(seed), width - 1, height - 1);
    for _ in 0..5000 {
        let steps = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
        let (column, row) = steps[next() as usize % 4];
        if column < width && row < height {
            tiles.swap((y * width + x) as usize, (row * width + column) as usize);
            (x, y) = (column, row);
        }
    }
    tiles
}

pub fn plain(width: u32, height: u32, colour: Colour) -> RgbImage {
    RgbImage::from_pixel(width, height, Rgb(colour))
}

pub fn paste(image: &mut RgbImage, part: &RgbImage, x: u32, y: u32) {
    imageops::replace(image, part, x.into(), y.into());
}

/// A tile of 56 pixels.
pub fn numbered_tile(number: u8, ink: Colour, ground: Colour) -> RgbImage {
    let (mut tile, text) = (plain(56, 56, ground), number.to_string());
    for (at, digit) in (0..).zip(text.bytes()) {
        let left = 29 + 18 * at - 9 * text.len() as u32;
        for (y, row) in (0..).zip(DIGITS[usize::from(digit - b'0')]) {
            for x in (0..5).filter(|x| row >> (4 - x) & 1 == 1) {
                paste(&mut tile, &plain(4, 4, ink), left + 3 * x, 17 + 3 * y);
            }
        }
    }
    imageops::blur(&tile, 0.7)
}

/// Tiles of one size, which `draw` gives, with gutters between them.
pub fn board(
    tiles: &[u8],
    width: u32,
    gutter: u32,
    ground: Colour,
    draw: impl Fn(u8) -> RgbImage,
) -> RgbImage {
    let (pitch, height) = (draw(1).width() + gutter, tiles.len() as u32 / width);
    let mut image = plain(width * pitch + gutter, height * pitch + gutter, ground);
    for (cell, &tile) in (0..).zip(tiles).filter(|(_, tile)| **tile != 0) {
        paste(
            &mut image,
            &draw(tile),
            cell % width * pitch + gutter,
            cell / width * pitch + gutter,
        );
    }
    image
}

/// Black on white, at a pitch of 60 pixels.
pub fn numbered(tiles: &[u8], width: u32) -> RgbImage {
    board(tiles, width, 4, [90, 110, 160], |tile| numbered_tile(tile, BLACK, WHITE))
}

/// The board at 100,80 in a window that has a toolbar and a score.
pub fn in_window(board: &RgbImage) -> RgbImage {
    let mut window = plain(board.width() + 180, board.height() + 120, [225, 228, 232]);
    paste(&mut window, &plain(board.width() + 180, 24, [40, 44, 60]), 0, 0);
    paste(&mut window, &numbered_tile(12, BLACK, [250, 220, 120]), 8, 34);
    paste(&mut window, board, 100, 80);
    window
}

/// Smooth blots of colour.
pub fn painting(side: u32, seed: u64) -> RgbImage {
    let mut next = random(seed);
    let blots = RgbImage::from_fn(9, 9, |_, _| Rgb([0; 3].map(|_| 30 + (next() % 190) as u8)));
    resized(&blots, side)
}

pub fn resized(image: &RgbImage, width: u32) -> RgbImage {
    imageops::resize(image, width, width * image.height() / image.width(), FilterType::CatmullRom)
}

/// The piece whose home is the cell `home` of a square picture that is cut `width` times each way.
pub fn piece(picture: &RgbImage, width: u32, home: u8) -> RgbImage {
    let (side, home) = (picture.width() / width, u32::from(home));
    imageops::crop_imm(picture, home % width * side, home / width * side, side, side).to_image()
}

pub fn pixels(image: &RgbImage) -> Pixels {
    let rgba: Vec<u8> = image.pixels().flat_map(|&Rgb([r, g, b])| [r, g, b, 255]).collect();
    Pixels::from_rgba(image.width(), image.height(), &rgba).unwrap()
}

pub fn read(image: &RgbImage, hint: impl FnOnce(&mut Hints)) -> Result<Reading, Error> {
    let mut hints = Hints::default();
    hint(&mut hints);
    read_picture(&pixels(image), &hints)
}

pub fn tiles(reading: &Reading) -> Vec<u8> {
    reading.cells.iter().map(|cell| cell.tile).collect()
}

#[track_caller]
pub fn assert_sure(reading: &Reading, expected: &[u8]) {
    assert_eq!((tiles(reading), reading.warning()), (expected.to_vec(), None));
}
