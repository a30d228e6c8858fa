//! Builds a beam's boards, and scores their children without building those.

use super::scene::{Scene, Slide};
use super::window::{ESTIMATE_SHIFT, Window};
use crate::Metric;
use crate::lanes::{Kernel, Lanes, dispatch};

/// A board that is scored but not yet built. Most never are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Child {
    pub score: i32,
    /// The part of `score` that belongs to the last move, and isn't handed down.
    pub outlook: i32,
    pub hash: u32,
    /// See [`Origins`].
    pub origin: u32,
}

impl Child {
    /// The hash breaks ties, and does so alike for duplicates.
    pub fn rank(self) -> i64 {
        i64::from(self.score) << 32 | i64::from(self.hash.rotate_left(16))
    }

    #[inline(always)]
    fn after<L: Lanes>(self, scene: &Scene, slide: Slide, outlook: i16, origin: u32) -> Self {
        let hash = rehash(self.hash, slide.tile, slide.source, scene.blank);
        let outlook = i32::from(outlook) << ESTIMATE_SHIFT;
        let score = self.score - self.outlook + scene.change::<L>(slide) + outlook;
        Self { score, outlook, hash, origin }
    }
}

/// How a child's origin is packed. From the top: its parent, two bits for the move, and the tiles
/// pushed less one.
#[derive(Clone, Copy)]
pub(super) struct Origins {
    push_bits: u32,
}

impl Origins {
    pub fn new(metric: Metric) -> Self {
        Self { push_bits: if metric == Metric::Multi { 4 } else { 0 } }
    }

    pub fn pushes(self) -> bool {
        self.push_bits > 0
    }

    /// A bit for each move that is pointless after `last`. A push goes as far as it will at once,
    /// so the next one must turn.
    #[inline(always)]
    pub fn barred(self, last: usize) -> u8 {
        if self.pushes() { 3 << (last & 2) } else { 1 << (last ^ 1) }
    }

    /// How many each parent has.
    pub fn each(self) -> usize {
        4 << self.push_bits
    }

    #[inline(always)]
    pub fn first(self, parent: usize, step: usize) -> u32 {
        ((parent * 4 + step) << self.push_bits) as u32
    }

    /// The parent, the move and the tiles pushed.
    #[inline(always)]
    pub fn decode(self, origin: u32) -> (usize, usize, usize) {
        let (upper, pushed) = (origin >> self.push_bits, origin & ((1 << self.push_bits) - 1));
        (upper as usize / 4, upper as usize % 4, pushed as usize + 1)
    }
}

/// The work of building some boards of a level, and scoring their children.
pub(super) struct Brood<'a> {
    pub origins: Origins,
    /// The level before. `None` asks for the start, with no move played.
    pub parents: Option<&'a [u8]>,
    /// What to build, and the number of the first in its level.
    pub kept: &'a [Child],
    pub first: usize,
    pub boards: &'a mut [u8],
    /// To be extended in the order of their origins.
    pub children: &'a mut Vec<Child>,
}

/// The boards that a beam searches.
pub(super) trait Space {
    /// The first board, which is as long as any other, and its score.
    fn start(&self) -> (&[u8], i32);

    fn breed(&self, brood: Brood);
}

impl Space for Window<'_> {
    fn start(&self) -> (&[u8], i32) {
        (&self.start, self.score)
    }

    fn breed(&self, brood: Brood) {
        dispatch((self, brood), false);
    }
}

impl Kernel for (&Window<'_>, Brood<'_>) {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let (window, Brood { origins, parents, kept, first, boards, children }) = self;
        let (stride, pushes) = (window.start.len(), origins.pushes());
        let mut scene = Scene::new(window);
        for (number, (&built, board)) in (first..).zip(kept.iter().zip(boards.chunks_mut(stride))) {
            let (parent, last, pushed) = origins.decode(built.origin);
            let (parent, pushed, barred) = match parents {
                Some(parents) => (&parents[parent * stride..], pushed, origins.barred(last)),
                None => (&window.start[..], 0, 0),
            };
            scene.load::<L>(&parent[..stride], board);
            for _ in 0..pushed {
                scene.play_on(board, last);
            }
            let first_outlook = scene.outlook();
            for step in set_bits((scene.legal() & !barred).into()) {
                let (mut child, mut outlook, mut played) = (built, first_outlook.of(step), 0);
                loop {
                    let (slide, origin) = (scene.slide(step), origins.first(number, step) + played);
                    child = child.after::<L>(&scene, slide, outlook, origin);
                    children.push(child);
                    if !pushes || window.legal[usize::from(slide.source)] & 1 << step == 0 {
                        break;
                    }
                    scene.play(slide);
                    (outlook, played) = (scene.outlook().of(step), played + 1);
                }
                for _ in 0..played {
                    scene.play(scene.slide(step ^ 1));
                }
            }
        }
    }
}

/// Keeps the children that pass `test`, without branching on each result.
#[inline(always)]
pub(super) fn sift(children: &mut Vec<Child>, mut test: impl FnMut(Child) -> bool) {
    let (all, mut passed) = (&mut children[..], 0);
    for index in 0..all.len() {
        let child = all[index];
        all[passed] = child;
        passed += usize::from(test(child));
    }
    children.truncate(passed);
}

/// The positions of the ones, lowest first.
#[inline(always)]
pub(super) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let lowest = bits.trailing_zeros() as usize % 64;
        bits &= bits - 1;
        lowest
    })
}

/// The hash of a board after `tile` has moved.
#[inline(always)]
pub(super) fn rehash(hash: u32, tile: usize, from: u8, to: u8) -> u32 {
    let shift = KEYS[usize::from(to)].wrapping_sub(KEYS[usize::from(from)]);
    hash.wrapping_add(KEYS[256 + tile % 256].wrapping_mul(shift))
}

/// Keys for 256 cells and then 256 tiles. A hash sums each tile's key times its cell's.
static KEYS: [u32; 512] = {
    let mut keys = [0; 512];
    let mut index = 0;
    while index < keys.len() {
        keys[index] = scatter(!(index as u32)) | (index >= 256) as u32;
        index += 1;
    }
    keys
};

/// Turns consecutive numbers into unrelated ones.
pub(super) const fn scatter(number: u32) -> u32 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = (number as u64).wrapping_mul(GOLDEN_RATIO);
    ((mixed ^ mixed >> 29).wrapping_mul(GOLDEN_RATIO) >> 32) as u32
}
