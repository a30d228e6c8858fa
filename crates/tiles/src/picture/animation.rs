//! A solution as an animated GIF. Each frame holds only the cells that changed.

use std::borrow::Cow;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::sprites::{Sprites, palette};
use super::style::Tone;
use super::{Picture, glyphs};
use crate::{Board, Error, Move};

const MAX_MOVES: usize = 10_000;
/// The board aims for this many pixels along its longer side.
const SIDE: usize = 400;
/// In hundredths of a second. Browsers stretch a delay shorter than `FRAME_DELAY`.
const FRAME_DELAY: u16 = 2;
const START_DELAY: u16 = 120;
const END_DELAY: u16 = 250;

impl Picture<'_> {
    /// A looping animation of the moves. Fails past 10,000 moves, or for a label that isn't made of
    /// digits and the letters A to Z. Needs the feature `gif`.
    pub fn gif(&self) -> Result<Vec<u8>, Error> {
        let count = self.moves.len();
        if count > MAX_MOVES {
            return Err(Error::Options(format!(
                "an animation holds at most {MAX_MOVES} moves, and this one has {count}: draw an SVG"
            )));
        }
        if let Some(sign) = signs(self.start).chars().find(|&sign| glyphs::stroke(sign).is_none()) {
            return Err(Error::Options(format!(
                "an animation can show digits and the letters A to Z, but not {sign:?}: draw an SVG"
            )));
        }
        animate(self).map_err(|error| Error::File(format!("can't encode the GIF: {error}")))
    }
}

/// The characters of the labels, each once.
fn signs(board: &Board) -> String {
    let all: String = board.labels().collect();
    all.chars().collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

fn animate(picture: &Picture) -> Result<Vec<u8>, EncodingError> {
    // The longer the solution, the quicker each move.
    let (glide_frames, rest) = match picture.moves.len() {
        ..=30 => (7, 24),
        31..=120 => (5, 12),
        121..=600 => (2, 4),
        _ => (0, FRAME_DELAY),
    };
    let mut film = Film::new(picture)?;
    let mut board = picture.start.clone();
    film.show_all(&board, START_DELAY)?;
    for push in picture.metric.split(picture.moves) {
        let mut cells = vec![board.blank()];
        for &step in push {
            board.slide(step);
            cells.push(board.blank());
        }
        for frame in 1..=glide_frames {
            let time = frame as f32 / (glide_frames + 1) as f32;
            let eased = time * time * (3.0 - 2.0 * time);
            film.show(&board, &cells, Some((push[0], 1.0 - eased)), FRAME_DELAY)?;
        }
        film.show(&board, &cells, None, rest)?;
    }
    film.show(&board, &[board.blank()], None, END_DELAY)?;
    film.encoder.into_inner()
}

struct Film<'a> {
    picture: &'a Picture<'a>,
    encoder: Encoder<Vec<u8>>,
    sprites: Sprites,
    pitch: usize,
    border: usize,
}

impl<'a> Film<'a> {
    fn new(picture: &'a Picture) -> Result<Self, EncodingError> {
        let size = picture.start.size();
        let pitch = (SIDE / size.width().max(size.height())).clamp(32, 96);
        let border = pitch / 8;
        let side = |cells| (cells * pitch + 2 * border) as u16;
        let mut encoder =
            Encoder::new(Vec::new(), side(size.width()), side(size.height()), &palette())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let sprites = Sprites::new(pitch, picture.type_size(), &signs(picture.start));
        Ok(Self { picture, encoder, sprites, pitch, border })
    }

    fn show_all(&mut self, board: &Board, delay: u16) -> Result<(), EncodingError> {
        let cells: Vec<_> = (0..board.size().cells()).collect();
        self.write(board, &cells, None, delay, self.border)
    }

    /// Redraws `cells`, which fill a rectangle. With `glide`, their tiles still have that part of
    /// that move to go.
    fn show(
        &mut self,
        board: &Board,
        cells: &[usize],
        glide: Option<(Move, f32)>,
        delay: u16,
    ) -> Result<(), EncodingError> {
        self.write(board, cells, glide, delay, 0)
    }

    fn write(
        &mut self,
        board: &Board,
        cells: &[usize],
        glide: Option<(Move, f32)>,
        delay: u16,
        margin: usize,
    ) -> Result<(), EncodingError> {
        let columns = board.size().width();
        let corner = |cell: usize| (cell % columns * self.pitch, cell / columns * self.pitch);
        let ends = [cells[0], cells[cells.len() - 1]];
        let (first, last) = (corner(ends[0].min(ends[1])), corner(ends[0].max(ends[1])));
        let width = last.0 - first.0 + self.pitch + 2 * margin;
        let height = last.1 - first.1 + self.pitch + 2 * margin;
        let lag = glide.map_or(0, |(step, left)| {
            let pixels = (left * self.pitch as f32).round() as isize;
            pixels * [width as isize, -(width as isize), 1, -1][step as usize]
        });
        let mut pixels = vec![0; width * height];
        for &cell in cells.iter().filter(|&&cell| cell != board.blank()) {
            let (tile, (x, y)) = (board.tiles()[cell], corner(cell));
            let tone = glide.map_or(self.picture.resting_tone(cell, tile), |_| Tone::Moved);
            let start = (y - first.1 + margin) * width + x - first.0 + margin;
            self.sprites.draw(
                &mut pixels[start.saturating_add_signed(lag)..],
                width,
                &board.label(tile),
                tone,
            );
        }
        self.encoder.write_frame(&Frame {
            left: (first.0 + self.border - margin) as u16,
            top: (first.1 + self.border - margin) as u16,
            width: width as u16,
            height: height as u16,
            delay,
            dispose: DisposalMethod::Keep,
            buffer: Cow::Owned(pixels),
            ..Frame::default()
        })
    }
}
