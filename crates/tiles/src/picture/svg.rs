//! The steps of a solution, side by side.

use std::fmt::Write;

use super::Picture;
use super::style::{CORNER, Color, EDGE, FONTS, FRAME, GAP, MUTED, PAPER, Tone};
use crate::{Board, Move, Size};

const MAX_BOARDS: usize = 120;
/// Browsers slow down past this many tiles.
const MAX_TILES: usize = 50_000;

/// From one cell to the next, in the picture's units. Everything else is measured against it.
const PITCH: usize = 50;
const BORDER: usize = 6;
const SPACING: usize = 30;
const CAPTION: usize = 36;
const WIDEST_ROW: usize = 1400;
/// The size on screen of one of the picture's units, when it has several boards.
const STEPS_SCALE: f32 = 0.64;

/// One board of the picture.
struct Step {
    board: Board,
    caption: String,
    moved: Vec<u16>,
}

impl Picture<'_> {
    /// A self-contained SVG of the board after each move. A long solution shows evenly spaced
    /// steps, 120 at most.
    pub fn svg(&self) -> String {
        draw(self)
    }
}

fn draw(picture: &Picture) -> String {
    let size = picture.start.size();
    let (frame_width, frame_height) = frame(size);
    let title = match picture.metric.length(picture.moves) {
        0 => format!("A {size} sliding-tile board"),
        1 => format!("A {size} sliding-tile board and 1 move"),
        length => format!("A {size} sliding-tile board and {length} moves"),
    };
    let mut body = String::new();
    if picture.moves.is_empty() {
        write_board(&mut body, picture, picture.start, &[]);
        return document(picture, &title, (frame_width, frame_height), 1.0, &body);
    }
    let steps = steps(picture);
    let (across, down) =
        (frame_width.max(3 * PITCH) + SPACING, frame_height + CAPTION + SPACING / 2);
    let rows = steps.len().div_ceil((WIDEST_ROW / across).max(1));
    let columns = steps.len().div_ceil(rows);
    let (width, height) = (columns * across + SPACING, rows * down + SPACING);
    let _ = writeln!(
        body,
        r#"<rect width="{width}" height="{height}" rx="20" fill="{}"/>"#,
        hex(PAPER)
    );
    for (index, step) in steps.iter().enumerate() {
        let x = index % columns * across + (across + SPACING - frame_width) / 2;
        let y = index / columns * down + SPACING;
        let _ = writeln!(body, r#"<g transform="translate({x} {y})">"#);
        write_board(&mut body, picture, &step.board, &step.moved);
        let (x, y, caption) = (frame_width / 2, frame_height + 26, &step.caption);
        let _ =
            writeln!(body, r#"<text x="{x}" y="{y}" class="tiles-caption">{caption}</text></g>"#);
    }
    document(picture, &title, (width, height), STEPS_SCALE, &body)
}

pub(super) fn frame(size: Size) -> (usize, usize) {
    (size.width() * PITCH + 2 * BORDER, size.height() * PITCH + 2 * BORDER)
}

fn steps(picture: &Picture) -> Vec<Step> {
    let length = picture.metric.length(picture.moves);
    let most = (MAX_TILES / picture.start.size().cells()).clamp(2, MAX_BOARDS);
    let stride = length.div_ceil(most - 1);
    let mut board = picture.start.clone();
    let mut steps = vec![Step { board: board.clone(), caption: "Start".into(), moved: Vec::new() }];
    for (number, push) in (1_usize..).zip(picture.metric.split(picture.moves)) {
        let moved: Vec<u16> = push.iter().filter_map(|&step| board.slide(step)).collect();
        if stride == 1 {
            let caption = caption(number, &board, &moved, push[0]);
            steps.push(Step { board: board.clone(), caption, moved });
        } else if number.is_multiple_of(stride) || number == length {
            let caption = format!("After move {number}");
            steps.push(Step { board: board.clone(), caption, moved: Vec::new() });
        }
    }
    steps
}

fn caption(number: usize, board: &Board, moved: &[u16], step: Move) -> String {
    let way = ["up", "down", "left", "right"][step as usize];
    let verb = if moved.len() > 1 { "Push" } else { "Slide" };
    let far_tile = escape(&board.label(moved[moved.len() - 1]));
    format!(r#"<tspan class="tiles-count">{number}.</tspan> {verb} {far_tile} {way}"#)
}

pub(super) fn write_board(out: &mut String, picture: &Picture, board: &Board, moved: &[u16]) {
    let (width, height) = frame(board.size());
    let frame = hex(FRAME);
    let _ = writeln!(out, r#"<rect width="{width}" height="{height}" rx="13" fill="{frame}"/>"#);
    for (cell, &tile) in board.tiles().iter().enumerate().filter(|(_, tile)| **tile != 0) {
        let tone =
            if moved.contains(&tile) { Tone::Moved } else { picture.resting_tone(cell, tile) };
        let centre = |line| BORDER + line * PITCH + PITCH / 2;
        let (x, y) = (centre(cell % board.size().width()), centre(cell / board.size().width()));
        let tile = escape(&board.label(tile));
        let (tone, ink) = (tone as usize, hex(tone.colors()[2]));
        let _ = writeln!(
            out,
            r##"<use href="#tile{tone}" x="{x}" y="{y}"/><text x="{x}" y="{y}" dy=".29em" fill="{ink}">{tile}</text>"##
        );
    }
}

pub(super) fn document(
    picture: &Picture,
    title: &str,
    (width, height): (usize, usize),
    scale: f32,
    body: &str,
) -> String {
    let units = |part: f32| (part * PITCH as f32).round();
    let (side, corner, type_size) = (units(1.0 - GAP), units(CORNER), units(picture.type_size()));
    let shape = format!(r#"x="{0}" y="{0}" width="{side}" rx="{corner}""#, -side / 2.0);
    let tiles = Tone::ALL.map(|tone| {
        let [face, edge, _] = tone.colors().map(hex);
        format!(
            r#"<g id="tile{}"><rect {shape} height="{side}" fill="{edge}"/><rect {shape} height="{}" fill="{face}"/></g>"#,
            tone as usize,
            side - units(EDGE),
        )
    });
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{:.0}" height="{:.0}" viewBox="0 0 {width} {height}" role="img" font-family="{FONTS}" font-size="{type_size}" font-weight="600" text-anchor="middle">
<title>{title}</title>
<style>.tiles-caption{{font-size:18px;font-weight:500;fill:{}}}.tiles-count{{fill:{}}}</style>
<defs>{}</defs>
{body}</svg>
"##,
        width as f32 * scale,
        height as f32 * scale,
        hex(FRAME),
        hex(MUTED),
        tiles.concat(),
    )
}

/// `text` as the content of an element.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub(super) fn hex([red, green, blue]: Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
