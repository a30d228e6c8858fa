//! Numbered tiles: marks → words → a lattice → an assignment of numbers to its cells.

mod lattice;
mod marks;
mod network;
mod words;

use crate::assignment::Assignment;
use crate::frame::{between, cross, distance};
use crate::raster::Raster;
use crate::sums::{best, least, mean, median};
use crate::{Corners, Doubt, Kind, Reading, Size, TINY};
use lattice::Window;
use marks::Plane;
use words::Word;

const BRIGHTNESS: [u16; 3] = [77, 150, 29];
const USUAL: Attempt =
    Attempt { pixels: 1_100_000, step: 11, mixes: &[BRIGHTNESS], sharpens: false };
/// Most pictures need only the first. The others find a small board on a large screen, faint ink,
/// blurred ink, and ink as bright as its tile.
const ATTEMPTS: [Attempt; 5] = [
    USUAL,
    Attempt { pixels: 4_200_000, ..USUAL },
    Attempt { step: 4, ..USUAL },
    Attempt { step: 6, sharpens: true, ..USUAL },
    Attempt { mixes: &[BRIGHTNESS, [256, 0, 0], [0, 0, 256]], ..USUAL },
];
/// The network is never trusted to rule a number out by more than this.
const LEAST_CHANCE: f32 = 1e-4;
/// Below this a cell has its number only because no other was left.
const UNSUPPORTED: f32 = 0.01;
/// The levels by which the colour of a plain tile varies.
const PLAIN: f32 = 16.0;

/// A way to look for numbers.
struct Attempt {
    /// The most to work on.
    pixels: usize,
    /// The levels from one threshold to the next.
    step: usize,
    /// The weights of red, green and blue in each plane.
    mixes: &'static [[u16; 3]],
    sharpens: bool,
}

/// A reading, and how much speaks for it.
pub struct Candidate {
    pub reading: Reading,
    evidence: f32,
    is_tidy: bool,
}

impl Candidate {
    /// Whether these may be blots that happen to look like numbers.
    pub fn may_be_chance(&self, view: &Raster) -> bool {
        let cells = &self.reading.cells;
        let unclear = cells.iter().filter(|cell| cell.is_doubtful()).count();
        let are_few = cells.len() <= if self.is_tidy { TINY } else { 2 * TINY };
        let is_busy = || cells.iter().any(|cell| !is_plain(view, &cell.corners));
        4 * unclear > cells.len() || are_few && (self.reading.doubt.is_some() || is_busy())
    }

    /// Whether they are few, and most stand on no plain tile.
    pub fn looks_like_blots(&self, view: &Raster) -> bool {
        let cells = &self.reading.cells;
        let busy = cells.iter().filter(|cell| !is_plain(view, &cell.corners));
        cells.len() <= 2 * TINY && 2 * busy.count() > cells.len()
    }
}

/// Whether most of a cell, whose corners are in parts of the view, has one colour.
fn is_plain(view: &Raster, corners: &Corners) -> bool {
    let whole = Corners::upright([0.0; 2], [view.width as f32, view.height as f32]);
    let middle = corners.place(&Corners::upright([0.1; 2], [0.9; 2]));
    let cell = view.straightened(&whole.place(&middle), 12, 12);
    (0..3).all(|channel| {
        let levels = || cell.pixels().iter().map(|pixel| f32::from(pixel[channel]));
        let usual = median(levels());
        median(levels().map(|level| (level - usual).abs())) < PLAIN
    })
}

pub fn read(view: &Raster, size: Option<Size>) -> Option<Candidate> {
    let mut leader: Option<Candidate> = None;
    for Attempt { pixels, step, mixes, sharpens } in ATTEMPTS {
        let factor = view.factor_for(pixels);
        if pixels != USUAL.pixels && factor == view.factor_for(USUAL.pixels) {
            continue;
        }
        let raster = view.shrunk(factor);
        let planes = mixes.iter().map(|&mix| Plane::new(&raster, mix));
        let planes = planes.map(|plane| if sharpens { plane.sharpened() } else { plane });
        let words: Vec<Word> = planes.flat_map(|plane| words::find(&plane, step)).collect();
        let extent = [view.width, view.height].map(|side| side as f32 / factor as f32);
        let found = choose(&words, extent, size);
        let merit =
            |each: &Candidate| each.evidence + if each.reading.doubt.is_none() { 2.0 } else { 0.0 };
        leader = least(leader.into_iter().chain(found), |each| -merit(each));
        if leader.as_ref().is_some_and(|Candidate { reading, .. }| {
            reading.doubt.is_none() && reading.cells.len() > TINY
        }) {
            break;
        }
    }
    leader
}

/// The board that `words` show best.
fn choose(words: &[Word], extent: [f32; 2], size: Option<Size>) -> Option<Candidate> {
    let numbers = words::numbers(words);
    let lattices = lattice::find(&numbers);
    let mut windows: Vec<Window> =
        lattices.iter().filter_map(|each| each.best_window(size)).collect();
    windows.retain(|window| !is_crowded(window, &numbers));
    let windows = best(&windows, 12, |window| -window.score, |_, _| false);
    let mut found: Vec<_> = windows.iter().filter_map(|each| judge(each, words, extent)).collect();
    // Beside a board there may be its goal, or a small copy.
    let is_goal = |each: &Candidate| is_in_order(&each.reading) && each.reading.doubt.is_none();
    if found.iter().any(|each| {
        each.reading.doubt.is_none() && !is_goal(each) && each.reading.cells.len() > TINY
    }) {
        found.retain(|each| !is_goal(each));
    }
    let first = least(0..found.len(), |&at| -found[at].evidence - area(&found[at].reading).sqrt())?;
    let mut leader = found.swap_remove(first);
    let is_rival = |Candidate { reading, evidence, .. }: &Candidate| {
        !leader.reading.corners.surround(&reading.corners)
            && (*evidence > 0.6 * leader.evidence
                || reading.doubt.is_none() && reading.cells.len() > TINY)
            && reading.board() != leader.reading.board()
    };
    if found.iter().any(is_rival) {
        leader.reading.doubt = Some(Doubt::SeveralBoards);
    }
    Some(leader)
}

/// Whether so many numbers lie between the window's own that they line up by chance, as in gravel.
fn is_crowded(window: &Window, numbers: &[Word]) -> bool {
    let peers = numbers.iter().filter(|word| lattice::is_of_height(word, window.lattice.height));
    peers.filter(|word| window.covers(word)).count() > 3 * window.size.0 * window.size.1
}

fn is_in_order(reading: &Reading) -> bool {
    (1..).zip(&reading.cells[..reading.cells.len() - 1]).all(|(tile, cell)| cell.tile == tile)
}

fn area(reading: &Reading) -> f32 {
    let [a, b, _, d] = reading.corners.0;
    cross(between(a, b), between(a, d))
}

/// Reads a window as a board, unless too little of it fits.
fn judge(window: &Window, words: &[Word], extent: [f32; 2]) -> Option<Candidate> {
    let (lattice, count) = (window.lattice, window.size.0 * window.size.1);
    let usual = median(
        window.places().filter_map(|place| Some(lattice.numbers.get(&place)?.steadiness as f32)),
    );
    let peers = words.iter().filter(|word| lattice::is_of_height(word, lattice.height));
    let located: Vec<_> = peers.filter_map(|word| Some((lattice.locate(word)?.0, word))).collect();
    let at = |place| {
        located.iter().filter(|each| each.0 == place).map(|each| each.1).collect::<Vec<_>>()
    };
    let chances: Vec<_> =
        window.places().map(|place| chances(&at(place), lattice.height, usual)).collect();

    let assignment =
        Assignment::new(count, |cell, tile| -chances[cell][tile].max(LEAST_CHANCE).ln());
    let own = |cell: usize| chances[cell][assignment.tiles[cell]];
    let unsupported = (0..count).filter(|&cell| own(cell) < UNSUPPORTED).count();
    if 3 * unsupported > count - 2 {
        return None;
    }
    // One smudge is mended by elimination. But a number that plainly says something else may be
    // what the picture really shows.
    let may_mend = count > TINY && unsupported <= count.div_ceil(16);
    let ceiling = |cell: usize| {
        let plainest = chances[cell][1..].iter().copied().fold(0.0, f32::max);
        let is_denied = plainest > 0.98 && own(cell) < LEAST_CHANCE;
        // On a keypad, the only cell left for the blank is the 9.
        let is_filled = assignment.tiles[cell] == 0 && plainest > 0.3;
        let needed = if count > TINY { UNSUPPORTED } else { 0.2 };
        if !is_filled && (own(cell) >= needed || may_mend && !is_denied) { 1.0 } else { 0.5 }
    };
    let (first, size) = (window.first.map(|part| part as f32 - 0.5), window.size);
    let frame = Corners::upright(first, [first[0] + size.0 as f32, first[1] + size.1 as f32]);
    let points = frame.0.map(|corner| lattice.point(corner));
    let is_tidy = is_tidy(window, &points);
    if count <= TINY && !is_tidy {
        return None;
    }
    let corners = Corners(points.map(|[x, y]| [x / extent[0], y / extent[1]]));
    let tiles: Vec<u8> = assignment.tiles.iter().map(|&tile| tile as u8).collect();
    let regrets = assignment.regrets();
    let margin = |cell: usize, other: usize| regrets[cell][other];
    let mut reading = Reading::new(Kind::Numbers, size, corners, &tiles, margin, ceiling);
    // Grain and text can stand in rows by chance, but then little of it is clear.
    let is_clear = |cell: usize| own(cell) > 0.5 && !reading.cells[cell].is_doubtful();
    let is_murky = 2 * (0..count).filter(|&cell| is_clear(cell)).count() < count;
    if reading.doubt.is_some() && is_murky && !is_tidy {
        return None;
    }
    if goes_on(window) {
        reading.doubt = Some(Doubt::Frame);
    }
    let evidence = (0..count).map(|cell| 1.0 - assignment.cost(cell) / 5.0).sum();
    Some(Candidate { reading, evidence, is_tidy })
}

/// The chance of each number below 100 in a cell that holds `words`. No number counts as 0.
fn chances(words: &[&Word], usual_height: f32, usual_steadiness: f32) -> [f32; 100] {
    // Grain and shadows are fainter than the numbers are, and a tile's own outline is taller.
    let presence = |word: &Word| {
        let contrast = (2.5 * word.steadiness as f32 / usual_steadiness).min(1.0);
        contrast.powi(2) * (1.3 * usual_height / word.mark.height()).min(1.0).powi(8)
    };
    let bulk = |word: &Word| (word.mark.width() * word.mark.height().min(usual_height)).powi(3);
    let merit = |word: &Word| bulk(word) * word.odds.of_any() * presence(word);
    let whole = words.iter().map(|word| merit(word)).fold(f32::MIN_POSITIVE, f32::max);
    let mut chances = [0.0_f32; 100];
    let mut empty = 1.0_f32;
    for word in words {
        // A single digit of a number counts for little, and so does a hole in one.
        let weight = (bulk(word) * presence(word) / whole).min(1.0) * presence(word);
        for (number, chance) in chances.iter_mut().enumerate() {
            *chance = chance.max(weight * word.odds.of(number));
        }
        empty = empty.min(1.0 - presence(word) * word.odds.of_any());
    }
    chances[0] = chances[0].max(empty);
    chances
}

/// Whether the numbers are as even, and as large for their cells, as on real tiles.
fn is_tidy(window: &Window, [a, b, _, d]: &[[f32; 2]; 4]) -> bool {
    let lattice = window.lattice;
    let across = distance(*a, *b) / window.size.0 as f32;
    let down = distance(*a, *d) / window.size.1 as f32;
    let words = window.places().filter_map(|place| lattice.numbers.get(&place));
    let unevenness = mean(words.map(|word| (word.mark.height() / lattice.height).ln().abs()));
    let lean = ((b[1] - a[1]) / (b[0] - a[0]) + (d[0] - a[0]) / (d[1] - a[1])).abs();
    (0.6..1.7).contains(&(across / down))
        && lattice.height > 0.09 * down
        && unevenness < 0.13
        && lean < 0.12
}

/// Whether a row or column beside the window looks like more of a larger board.
fn goes_on(window: &Window) -> bool {
    let ([left, top], (width, height)) = (window.first, window.size);
    let row = |y| (left..).take(width).map(|x| [x, y]).collect::<Vec<_>>();
    let column = |x| (top..).take(height).map(|y| [x, y]).collect::<Vec<_>>();
    let sides =
        [row(top - 1), row(top + height as i32), column(left - 1), column(left + width as i32)];
    sides.iter().any(|side| {
        let words = side.iter().filter_map(|place| window.lattice.numbers.get(place));
        2 * words.filter(|word| word.number >= width * height).count() > side.len()
    })
}
