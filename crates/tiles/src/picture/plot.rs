//! Nodes against solution length, on a log scale.

use std::fmt::Write;

use super::style::{FONTS, FRAME, MUTED, PAPER};
use super::svg::hex;
use crate::{Algorithm, Heuristic};

const WIDTH: f64 = 1120.0;
const HEIGHT: f64 = 630.0;
/// The edges of the part that holds the lines.
const LEFT: f64 = 120.0;
const RIGHT: f64 = 750.0;
const TOP: f64 = 90.0;
const BOTTOM: f64 = 540.0;

/// One search's means, by rising length.
pub(crate) struct Line {
    pub name: String,
    pub algorithm: Algorithm,
    pub heuristic: Option<Heuristic>,
    pub points: Vec<Point>,
}

pub(crate) struct Point {
    pub length: usize,
    /// At least 1.
    pub nodes: f64,
    /// Whether a limit stopped any of its searches.
    pub is_cut_short: bool,
}

impl Line {
    /// From Okabe and Ito's palette, which colour-blind readers can tell apart.
    fn color(&self) -> &'static str {
        match self.heuristic {
            None => "#233142",
            Some(Heuristic::Misplaced) => "#d55e00",
            Some(Heuristic::Manhattan) => "#0072b2",
            Some(Heuristic::LinearConflict) => "#e69f00",
            Some(Heuristic::Patterns) => "#009e73",
            Some(Heuristic::Auto) => "#cc79a7",
        }
    }

    fn draw(&self, out: &mut String, corners: &[(f64, f64)]) {
        let dashes = match self.algorithm {
            Algorithm::IdaStar => "9 6",
            Algorithm::Greedy => "2 5",
            _ => "none",
        };
        let corners: Vec<_> = corners.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
        let (corners, color) = (corners.join(" "), self.color());
        let _ = writeln!(
            out,
            r#"<polyline points="{corners}" fill="none" stroke="{color}" stroke-width="2.5" stroke-linejoin="round" stroke-dasharray="{dashes}"/>"#
        );
    }
}

/// The lengths at the two ends and between marks, and the powers of ten from bottom to top.
struct Axes {
    first: usize,
    last: usize,
    stride: usize,
    decades: u32,
}

impl Axes {
    fn around(lines: &[Line]) -> Self {
        let points = || lines.iter().flat_map(|line| &line.points);
        let shortest = points().map(|point| point.length).min().unwrap_or(0);
        let longest = points().map(|point| point.length).max().unwrap_or(0);
        let mut strides = (0..).flat_map(|power| [1, 2, 5].map(|it| it * 10_usize.pow(power)));
        let stride = strides.find(|stride| longest - shortest <= 15 * stride).unwrap_or(1);
        let first = shortest / stride * stride;
        let most = points().map(|point| point.nodes).fold(10.0, f64::max);
        let last = longest.next_multiple_of(stride).max(first + stride);
        Self { first, last, stride, decades: most.log10().ceil() as u32 }
    }

    fn x(&self, length: usize) -> f64 {
        LEFT + (RIGHT - LEFT) * (length - self.first) as f64 / (self.last - self.first) as f64
    }

    fn y(&self, nodes: f64) -> f64 {
        BOTTOM - (BOTTOM - TOP) * nodes.log10() / f64::from(self.decades)
    }

    fn draw(&self, out: &mut String) {
        let muted = hex(MUTED);
        for power in 0..=self.decades {
            let y = self.y(10_f64.powi(power as i32));
            let unit = ["", "k", "M", "G", "T"].get(power as usize / 3).unwrap_or(&"P");
            let (number, x) = (10_u32.pow(power % 3), LEFT - 14.0);
            let _ = writeln!(
                out,
                r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#e2dccd"/><text x="{x}" y="{y:.1}" dy=".35em" text-anchor="end">{number}{unit}</text>"##
            );
        }
        for length in (self.first..=self.last).step_by(self.stride) {
            let (x, y) = (self.x(length), BOTTOM + 28.0);
            let _ = writeln!(
                out,
                r#"<path d="M{x:.1} {BOTTOM}v7" stroke="{muted}"/><text x="{x:.1}" y="{y}" text-anchor="middle">{length}</text>"#
            );
        }
        let (across, down) = ((LEFT + RIGHT) / 2.0, (TOP + BOTTOM) / 2.0);
        let _ = writeln!(
            out,
            r#"<path d="M{LEFT} {BOTTOM}H{RIGHT}" stroke="{muted}"/>
<text x="{across}" y="{}" text-anchor="middle">Moves in a shortest solution</text>
<text transform="translate(46 {down}) rotate(-90)" text-anchor="middle">Mean nodes generated, log scale</text>"#,
            BOTTOM + 62.0
        );
    }
}

/// A self-contained SVG. Colours tell the heuristics apart, and dashes the algorithms.
pub(crate) fn plot(lines: &[Line]) -> String {
    let (axes, mut body) = (Axes::around(lines), String::new());
    axes.draw(&mut body);
    let place = |point: &Point| (axes.x(point.length), axes.y(point.nodes));
    for line in lines {
        line.draw(&mut body, &line.points.iter().map(place).collect::<Vec<_>>());
        line.points.iter().for_each(|it| dot(&mut body, place(it), line.color(), it.is_cut_short));
    }
    write_key(&mut body, lines);
    let (paper, ink, title) = (hex(PAPER), hex(FRAME), "How the work grows with the solution");
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" font-family="{FONTS}" font-size="18" fill="{ink}">
<title>{title}</title>
<rect width="{WIDTH}" height="{HEIGHT}" rx="14" fill="{paper}"/>
<text x="32" y="52" font-size="28" font-weight="600">{title}</text>
{body}</svg>
"#
    )
}

/// Names the lines in the order of their right ends.
fn write_key(out: &mut String, lines: &[Line]) {
    let end = |line: &Line| line.points.last().map_or(0.0, |point| point.nodes);
    let mut lines: Vec<_> = lines.iter().collect();
    lines.sort_by(|a, b| end(b).total_cmp(&end(a)));
    let (x, pitch) = (RIGHT + 30.0, ((BOTTOM - TOP) / lines.len() as f64).min(34.0));
    let name = |out: &mut String, y: f64, name: &str| {
        let size = if name.len() > 28 { 14 } else { 18 };
        let _ = writeln!(
            out,
            r#"<text x="{}" y="{y:.1}" dy=".35em" font-size="{size}">{name}</text>"#,
            x + 50.0
        );
    };
    let mut y = TOP;
    for line in &lines {
        line.draw(out, &[(x, y), (x + 39.0, y)]);
        name(out, y, &line.name);
        y += pitch;
    }
    if lines.iter().flat_map(|line| &line.points).any(|point| point.is_cut_short) {
        dot(out, (x + 20.0, y + 10.0), &hex(MUTED), true);
        name(out, y + 10.0, "Too low: a limit was met");
    }
}

fn dot(out: &mut String, (x, y): (f64, f64), color: &str, is_hollow: bool) {
    let (radius, fill) = if is_hollow { (5.5, hex(PAPER)) } else { (2.5, color.into()) };
    let _ = writeln!(
        out,
        r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{fill}" stroke="{color}" stroke-width="2"/>"#
    );
}
