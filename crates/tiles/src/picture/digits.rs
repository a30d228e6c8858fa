//! The ten digits as pen strokes, so that an animation needs no font.

/// Across and down. A digit fills the box from (0, 0) to (`WIDTH`, 1).
pub(super) type Point = (f32, f32);

pub(super) const WIDTH: f32 = 0.6;
const ARC_SEGMENTS: usize = 24;

/// Part of an ellipse. Angles are in degrees, clockwise from the right.
fn arc(centre: Point, radii: Point, from: f32, to: f32) -> Vec<Point> {
    let point = |index| {
        let angle = (from + (to - from) * index as f32 / ARC_SEGMENTS as f32).to_radians();
        (centre.0 + radii.0 * angle.cos(), centre.1 + radii.1 * angle.sin())
    };
    (0..=ARC_SEGMENTS).map(point).collect()
}

/// The line that the pen follows for `digit`, without lifting.
pub(super) fn stroke(digit: u8) -> Vec<Point> {
    let parts = match digit {
        0 => vec![
            arc((0.3, 0.36), (0.3, 0.36), 180.0, 360.0),
            arc((0.3, 0.64), (0.3, 0.36), 0.0, 180.0),
            vec![(0.0, 0.36)],
        ],
        1 => vec![vec![(0.1, 0.2), (0.38, 0.0), (0.38, 1.0)]],
        2 => vec![arc((0.3, 0.27), (0.28, 0.27), 195.0, 400.0), vec![(0.02, 1.0), (0.6, 1.0)]],
        3 => vec![
            arc((0.29, 0.235), (0.26, 0.235), 205.0, 455.0),
            arc((0.29, 0.735), (0.3, 0.265), 265.0, 518.0),
        ],
        4 => vec![vec![(0.46, 1.0), (0.46, 0.0), (-0.02, 0.72), (0.63, 0.72)]],
        5 => vec![vec![(0.54, 0.0), (0.1, 0.0)], arc((0.28, 0.68), (0.31, 0.32), 222.0, 510.0)],
        6 => vec![
            arc((0.42, 0.6), (0.42, 0.6), 278.0, 180.0),
            arc((0.3, 0.69), (0.3, 0.31), 180.0, 540.0),
        ],
        7 => vec![vec![(0.0, 0.0), (0.6, 0.0), (0.2, 1.0)]],
        8 => vec![
            arc((0.3, 0.23), (0.26, 0.23), 90.0, 450.0),
            arc((0.3, 0.73), (0.3, 0.27), 270.0, 630.0),
        ],
        _ => vec![stroke(6).into_iter().map(|(x, y)| (WIDTH - x, 1.0 - y)).collect()],
    };
    parts.concat()
}

/// How far `point` is from the nearest part of `stroke`.
pub(super) fn distance(stroke: &[Point], (x, y): Point) -> f32 {
    let squared = stroke.windows(2).map(|ends| {
        let (along, offset) =
            ((ends[1].0 - ends[0].0, ends[1].1 - ends[0].1), (x - ends[0].0, y - ends[0].1));
        let length = (along.0 * along.0 + along.1 * along.1).max(f32::EPSILON);
        let part = ((offset.0 * along.0 + offset.1 * along.1) / length).clamp(0.0, 1.0);
        (offset.0 - part * along.0).powi(2) + (offset.1 - part * along.1).powi(2)
    });
    squared.fold(f32::MAX, f32::min).sqrt()
}
