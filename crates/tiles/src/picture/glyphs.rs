//! Digits and letters as pen strokes, so that an animation needs no font.

/// Across and down. A glyph fills the box from (0, 0) to (`WIDTH`, 1).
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

/// The line that the pen follows for `sign`, without lifting. Small letters are small capitals.
pub(super) fn stroke(sign: char) -> Option<Vec<Point>> {
    let small = |(x, y): Point| (0.06 + 0.8 * x, 0.28 + 0.72 * y);
    match sign {
        '0'..='9' => Some(digit_stroke(sign as u8 - b'0')),
        'a'..='z' => Some(stroke(sign.to_ascii_uppercase())?.into_iter().map(small).collect()),
        _ => {
            let (_, points) = CAPITALS
                .split(',')
                .filter_map(|entry| entry.split_once(' '))
                .find(|entry| entry.0.starts_with(sign))?;
            let point = |pair: &str| [0, 1].map(|axis| f32::from(pair.as_bytes()[axis] - b'0'));
            Some(points.split(' ').map(point).map(|[x, y]| (x / 6.0 * WIDTH, y / 8.0)).collect())
        }
    }
}

/// Each sign, and then its points: across from 0 to 6, and down from 0 to 8.
const CAPITALS: &str = "A 08 30 55 15 55 68,B 04 44 65 67 48 08 00 40 51 53 44,\
    C 61 40 20 02 06 28 48 67,D 00 30 51 63 65 57 38 08 00,E 60 00 04 54 04 08 68,\
    F 60 00 04 54 04 08,G 61 40 20 02 06 28 48 67 64 34,H 00 08 04 64 60 68,\
    I 10 50 30 38 18 58,J 50 56 47 38 28 07,K 00 08 05 60 24 68,L 00 08 68,M 08 00 35 60 68,\
    N 08 00 68 60,O 20 40 62 66 48 28 06 02 20,P 08 00 40 61 63 44 04,\
    Q 48 28 06 02 20 40 62 66 48 57 36 69,R 08 00 40 61 63 44 04 34 68,\
    S 61 40 20 01 03 24 44 65 67 48 28 07,T 00 60 30 38,U 00 06 28 48 66 60,V 00 38 60,\
    W 00 18 33 58 60,X 00 68 34 60 08,Y 00 34 60 34 38,Z 00 60 08 68,? 01 20 40 61 63 35 36,\
    - 14 54,+ 04 64 34 31 37";

fn digit_stroke(digit: u8) -> Vec<Point> {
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
        _ => vec![digit_stroke(6).into_iter().map(|(x, y)| (WIDTH - x, 1.0 - y)).collect()],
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
