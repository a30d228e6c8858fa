//! A search tree that grows from left to right, with a column for each *g*.

use std::fmt::Write;

use super::Picture;
use super::style::{FRAME, MUTED, PAPER};
use super::svg::{document, frame, hex, write_board};
use crate::model::trace::{Cost, Step};
use crate::{Board, Move};

/// Steps are drawn until the tree has this many nodes.
const MAX_NODES: usize = 400;
/// A larger board is drawn as an empty box.
const MAX_CELLS: usize = 25;
const BOX_HEIGHT: usize = 60;
/// About the width of a letter in a caption.
const LETTER: usize = 18;

const MARGIN: usize = 60;
/// The room for the titles and the key, and for each column's heading.
const HEADER: usize = 266;
const FOOTER: usize = 80;
/// The room for the edges between two columns, and for a caption between two rows.
const BETWEEN_COLUMNS: usize = 116;
const BETWEEN_ROWS: usize = 72;
/// The titles and the key need this much.
const LEAST_WIDTH: usize = 1600;
const SCALE: f32 = 0.5;
const PATH_COLOR: &str = "#d9482b";

/// A node, or a successor that was dropped.
struct Twig<'a> {
    parent: Option<usize>,
    slides: &'a [Move],
    board: Option<&'a Board>,
    /// Only the start of a search without steps has none.
    cost: Option<Cost>,
    /// The step that expanded it, counting from 1.
    step: Option<usize>,
    on_path: bool,
    /// Why it is in neither list.
    discarded: Option<&'static str>,
}

impl Twig<'_> {
    fn caption(&self) -> String {
        let values = self.cost.map(|Cost { h, f, .. }| format!("h={h} f={f}"));
        self.discarded.map(String::from).or(values).unwrap_or_default()
    }

    fn depth(&self) -> usize {
        self.cost.map_or(0, |cost| cost.g)
    }
}

/// Parents come before their children.
fn grow<'a>(start: &'a Board, steps: &'a [Step]) -> Vec<Twig<'a>> {
    let (cost, on_path) =
        (steps.first().map(|it| it.cost), steps.first().is_some_and(|it| it.on_path));
    let board = Some(start);
    let mut twigs =
        vec![Twig { parent: None, slides: &[], board, cost, step: None, on_path, discarded: None }];
    let mut by_node = vec![0];
    for (number, step) in (1..).zip(steps) {
        if twigs.len() >= MAX_NODES {
            break;
        }
        let parent = by_node[step.node];
        twigs[parent].step = Some(number);
        for successor in step.generated() {
            if successor.node.is_some() {
                by_node.push(twigs.len());
                if let Some(known) = successor.known.filter(|known| !known.closed) {
                    twigs[by_node[known.node]].discarded = Some("replaced");
                }
            }
            twigs.push(Twig {
                parent: Some(parent),
                slides: &successor.slides,
                board: successor.board.as_ref(),
                cost: Some(successor.cost),
                step: None,
                on_path: successor.on_path,
                discarded: successor.node.is_none().then_some("dropped"),
            });
        }
    }
    twigs
}

/// Each twig's row, from 0. Siblings' subtrees are pushed together until their outlines touch, and
/// their parent is centred beside them (Reingold and Tilford 1981).
fn rows(twigs: &[Twig]) -> Vec<f32> {
    let mut children = vec![Vec::new(); twigs.len()];
    for (index, twig) in twigs.iter().enumerate() {
        twig.parent.iter().for_each(|&parent| children[parent].push(index));
    }
    // By twig, and then by column from its own: its subtree's first and last row, from its own.
    let mut outlines = vec![Vec::<(f32, f32)>::new(); twigs.len()];
    let mut rows = vec![0.0; twigs.len()];
    for (parent, children) in children.iter().enumerate().rev() {
        let (mut outline, mut row) = (Vec::<(f32, f32)>::new(), 0.0);
        for &child in children {
            let own = std::mem::take(&mut outlines[child]);
            row = outline
                .iter()
                .zip(&own)
                .map(|(above, own)| above.1 + 1.0 - own.0)
                .fold(0.0, f32::max);
            rows[child] = row;
            for (column, (first, last)) in own.into_iter().enumerate() {
                match outline.get_mut(column) {
                    Some(span) => span.1 = last + row,
                    None => outline.push((first + row, last + row)),
                }
            }
        }
        let middle = row / 2.0;
        children.iter().for_each(|&child| rows[child] -= middle);
        let centred = outline.iter().map(|(first, last)| (first - middle, last - middle));
        outlines[parent] = [(0.0, 0.0)].into_iter().chain(centred).collect();
    }
    rows[0] = -outlines[0].iter().map(|span| span.0).fold(0.0, f32::min);
    for (index, twig) in twigs.iter().enumerate() {
        rows[index] += twig.parent.map_or(0.0, |parent| rows[parent]);
    }
    rows
}

impl Picture<'_> {
    /// The tree of `steps`, for a picture whose moves are the solution that they led to. The
    /// whole search `expanded` this many nodes.
    pub(crate) fn tree(&self, steps: &[Step], expanded: u64, title: &str, summary: &str) -> String {
        let twigs = grow(self.start, steps);
        let size = self.start.size();
        let caption = twigs.iter().map(|twig| twig.caption().len()).max().unwrap_or(0) * LETTER;
        let (wide, high) =
            if size.cells() <= MAX_CELLS { frame(size) } else { (caption, BOX_HEIGHT) };
        let across = wide.max(caption) + BETWEEN_COLUMNS;
        let left = |depth| MARGIN + depth * across + caption.saturating_sub(wide) / 2;
        let top = |row: f32| HEADER + (row * (high + BETWEEN_ROWS) as f32) as usize;
        let corners: Vec<_> = twigs
            .iter()
            .zip(rows(&twigs))
            .map(|(twig, row)| (left(twig.depth()), top(row)))
            .collect();
        let columns = twigs.iter().map(Twig::depth).max().unwrap_or(0) + 1;
        let width = (2 * MARGIN + columns * across - BETWEEN_COLUMNS).max(LEAST_WIDTH);
        let height =
            corners.iter().map(|it| it.1).max().unwrap_or(0) + high + BETWEEN_ROWS + FOOTER + 20;

        let (paper, ink, muted) = (hex(PAPER), hex(FRAME), hex(MUTED));
        let part = match twigs.iter().filter_map(|twig| twig.step).max() {
            Some(last) if (last as u64) < expanded => format!(". The tree after step {last}"),
            _ => String::new(),
        };
        let mut body = format!(
            r#"<rect width="{width}" height="{height}" rx="28" fill="{paper}"/>
<text x="{MARGIN}" y="90" font-size="52" text-anchor="start" fill="{ink}">{title}</text>
<text x="{MARGIN}" y="140" font-size="30" font-weight="400" text-anchor="start" fill="{muted}">{summary}{part}</text>
"#
        );
        for depth in 0..columns {
            let (x, y) = (left(depth) + wide / 2, HEADER - 58);
            let _ = writeln!(
                body,
                r#"<text x="{x}" y="{y}" font-size="28" fill="{muted}">g = {depth}</text>"#
            );
        }
        for (twig, &(x, y)) in twigs.iter().zip(&corners) {
            let Some((from_x, from_y)) = twig.parent.map(|parent| corners[parent]) else {
                continue;
            };
            write_edge(&mut body, twig, (from_x + wide, from_y + high / 2), (x, y + high / 2));
        }
        for (twig, (x, y)) in twigs.iter().zip(corners) {
            let _ = writeln!(body, r#"<g transform="translate({x} {y})">"#);
            self.write_twig(&mut body, twig, (wide, high));
            body.push_str("</g>\n");
        }
        write_key(&mut body, &twigs, height - FOOTER + 20);
        document(self, &format!("The search tree of {title}"), (width, height), SCALE, &body)
    }

    fn write_twig(&self, out: &mut String, twig: &Twig, (wide, high): (usize, usize)) {
        if twig.on_path {
            let (wide, high) = (wide + 14, high + 14);
            let _ = writeln!(
                out,
                r#"<rect x="-7" y="-7" width="{wide}" height="{high}" rx="19" fill="{PATH_COLOR}"/>"#
            );
        }
        out.push_str(if twig.discarded.is_some() { r#"<g opacity=".3">"# } else { "<g>" });
        match twig.board.filter(|board| board.size().cells() <= MAX_CELLS) {
            Some(board) => {
                let mut before = board.clone();
                let undone = twig.slides.iter().filter_map(|step| before.slide(step.opposite()));
                write_board(out, self, board, &undone.collect::<Vec<_>>());
            }
            None => {
                _ = write!(
                    out,
                    r##"<rect width="{wide}" height="{high}" rx="13" fill="#cdbd9f"/>"##
                )
            }
        }
        out.push_str("</g>\n");
        let color = hex(if twig.discarded.is_some() { MUTED } else { FRAME });
        let (x, y, caption) = (wide / 2, high + 38, twig.caption());
        let _ = writeln!(
            out,
            r#"<text x="{x}" y="{y}" font-size="27" fill="{color}">{caption}</text>"#
        );
        match twig.step {
            Some(step) => write_badge(out, (-8, -6), &step.to_string()),
            None if twig.on_path && twig.depth() == self.metric.length(self.moves) => {
                write_badge(out, (14, -12), "goal");
            }
            None => {}
        }
    }
}

fn write_edge(
    out: &mut String,
    twig: &Twig,
    (from_x, from_y): (usize, usize),
    (x, y): (usize, usize),
) {
    let (color, style) = match twig {
        Twig { on_path: true, .. } => (PATH_COLOR.into(), r#"stroke-width="8""#),
        Twig { discarded: Some(_), .. } => {
            (hex(MUTED), r#"stroke-width="3" stroke-dasharray="8 7""#)
        }
        _ => (hex(MUTED), r#"stroke-width="3""#),
    };
    let (bend, label_x, paper) = (from_x + 34, x - 36, hex(PAPER));
    let count = if twig.slides.len() > 1 { twig.slides.len().to_string() } else { String::new() };
    let _ = writeln!(
        out,
        r#"<path d="M{from_x} {from_y}C{bend} {from_y} {} {y} {} {y}H{x}" fill="none" stroke="{color}" {style}/><circle cx="{label_x}" cy="{y}" r="19" fill="{paper}"/><text x="{label_x}" y="{y}" dy=".35em" font-size="26" fill="{color}">{}{count}</text>"#,
        from_x + 20,
        from_x + 62,
        twig.slides[0],
    );
}

fn write_badge(out: &mut String, (x, y): (isize, isize), text: &str) {
    let width = (20 + 16 * text.len() as isize).max(44);
    let (left, top, ink) = (x - width / 2, y - 22, hex(FRAME));
    let _ = writeln!(
        out,
        r##"<rect x="{left}" y="{top}" width="{width}" height="44" rx="22" fill="#fff" stroke="{ink}" stroke-width="3"/><text x="{x}" y="{y}" dy=".35em" font-size="25" fill="{ink}">{text}</text>"##
    );
}

fn write_key(out: &mut String, twigs: &[Twig], y: usize) {
    let muted = hex(MUTED);
    let mut x = MARGIN;
    let mut say = |out: &mut String, indent: usize, words: &str| {
        let _ = writeln!(
            out,
            r#"<text x="{}" y="{y}" dy=".35em" font-size="27" font-weight="400" text-anchor="start" fill="{muted}">{words}</text>"#,
            x + indent
        );
        x += indent + 15 * words.len() + 20;
        x
    };
    write_badge(out, (MARGIN as isize + 22, y as isize), "1");
    let mut next = say(out, 58, "expanded, in this order; the rest are open");
    if twigs[0].on_path {
        let _ =
            writeln!(out, r#"<path d="M{next} {y}h56" stroke="{PATH_COLOR}" stroke-width="8"/>"#);
        next = say(out, 70, "the solution");
    }
    if twigs.iter().any(|twig| twig.discarded.is_some()) {
        let dashed = r#"stroke-width="3" stroke-dasharray="8 7""#;
        let _ = writeln!(out, r#"<path d="M{next} {y}h56" stroke="{muted}" {dashed}/>"#);
        say(out, 70, "a board met twice");
    }
}
