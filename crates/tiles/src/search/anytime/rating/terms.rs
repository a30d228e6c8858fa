//! The terms of the learned rating, and the number of each one's weight.
//!
//! A term is indexed by offsets and never by the board's size, so one set of weights serves every
//! shape and goal. Entries that a turn or a reflection takes to each other share a weight. The
//! order of the numbers is that of the weights' files, so a change here needs new training.

use std::sync::LazyLock;

/// Columns to the right, and rows down.
pub type Offset = [i32; 2];

#[inline]
pub fn minus([x, y]: Offset, [other_x, other_y]: Offset) -> Offset {
    [x - other_x, y - other_y]
}

/// Sorts offsets into classes, in reading order. Those beyond this reach count as at its edge.
#[derive(Clone, Copy)]
pub struct Reach(pub i32);

/// A tile's offset from home is its *drift*.
pub const DRIFT: Reach = Reach(3);
/// The drift of a cell outside the window.
pub const WALL: usize = DRIFT.classes();
pub const DRIFTS: usize = WALL + 1;

/// A tile's *bearing* is the signs of its drift. A wall and the blank have one each.
pub const BEARING: Reach = Reach(1);
pub const BLANK: usize = BEARING.classes() + 1;
pub const BEARINGS: usize = BLANK + 1;

/// From one tile to another, in the goal and now.
pub const APART_IN_GOAL: Reach = Reach(5);
pub const APART: Reach = Reach(4);

/// The cells that the blank looks at, which are those within three steps.
pub const SIGHT: Reach = Reach(3);
pub const IN_SIGHT: [Offset; 24] = {
    let (mut offsets, mut count, mut class) = ([[0; 2]; 24], 0, 0);
    while class < SIGHT.classes() {
        let [x, y] = SIGHT.offset(class);
        if matches!(x.abs() + y.abs(), 1..=3) {
            offsets[count] = [x, y];
            count += 1;
        }
        class += 1;
    }
    offsets
};

/// Where the blank goes by each move.
pub const STEPS: [Offset; 4] = [[0, 1], [0, -1], [1, 0], [-1, 0]];
/// One cell along each axis.
pub const UNITS: [Offset; 2] = [[1, 0], [0, 1]];
/// The cells of a block.
pub const CORNERS: [Offset; 4] = [[0, 0], [1, 0], [0, 1], [1, 1]];

impl Reach {
    pub const fn side(self) -> usize {
        2 * self.0 as usize + 1
    }

    pub const fn classes(self) -> usize {
        self.side() * self.side()
    }

    /// The class of an offset along one axis.
    #[inline]
    pub fn rank(self, along: i32) -> usize {
        (along.clamp(-self.0, self.0) + self.0) as usize
    }

    #[inline]
    pub fn class(self, [x, y]: Offset) -> usize {
        self.rank(y) * self.side() + self.rank(x)
    }

    pub const fn offset(self, class: usize) -> Offset {
        [(class % self.side()) as i32 - self.0, (class / self.side()) as i32 - self.0]
    }

    /// Walls and the blank stay as they are.
    fn turn(self, class: usize, symmetry: u8) -> usize {
        if class < self.classes() { self.class(turn(self.offset(class), symmetry)) } else { class }
    }
}

#[inline(always)]
pub fn bearing(drift: usize) -> usize {
    const BY_DRIFT: [u8; 256] = {
        let (mut bearings, mut drift) = ([BEARING.classes() as u8; 256], 0);
        while drift < WALL {
            let [x, y] = DRIFT.offset(drift);
            bearings[drift] = (3 * y.signum() + x.signum() + 4) as u8;
            drift += 1;
        }
        bearings
    };
    BY_DRIFT[drift % 256].into()
}

/// One of the square's eight symmetries.
fn turn([x, y]: Offset, symmetry: u8) -> Offset {
    let [x, y] = [if symmetry & 1 == 0 { x } else { -x }, if symmetry & 2 == 0 { y } else { -y }];
    if symmetry & 4 == 0 { [x, y] } else { [y, x] }
}

/// A term with `D` indices.
pub struct Term<const D: usize> {
    sides: [usize; D],
    numbers: Vec<u16>,
}

impl<const D: usize> Term<D> {
    /// Numbers the entries from `next` on, giving an entry and its `image`s the same number.
    fn new(
        next: &mut u16,
        sides: [usize; D],
        image: impl Fn([usize; D], u8) -> [usize; D],
    ) -> Self {
        let mut term = Self { sides, numbers: vec![u16::MAX; sides.iter().product()] };
        for entry in 0..term.numbers.len() {
            if term.numbers[entry] == u16::MAX {
                let mut rest = entry;
                let indices = sides.map(|side| {
                    let index = rest % side;
                    rest /= side;
                    index
                });
                for symmetry in 0..8 {
                    let entry = term.entry(image(indices, symmetry));
                    term.numbers[entry] = *next;
                }
                *next += 1;
            }
        }
        term
    }

    /// For indices that no symmetry changes.
    fn plain(next: &mut u16, sides: [usize; D]) -> Self {
        Self::new(next, sides, |indices, _| indices)
    }

    #[inline]
    fn entry(&self, indices: [usize; D]) -> usize {
        let digits = indices.into_iter().zip(self.sides).rev();
        digits.fold(0, |entry, (index, side)| entry * side + index.min(side - 1))
    }

    /// The number of an entry's weight. An index past its side counts as the last.
    #[inline]
    pub fn at(&self, indices: [usize; D]) -> usize {
        self.numbers[self.entry(indices)].into()
    }
}

/// A tile's drift along one axis, counted towards something.
pub const TOWARDS: Reach = Reach(5);

pub struct Terms {
    /// Multiples of a tile's squared distance from home, of that distance, and of the blank's.
    pub square: usize,
    pub distance: usize,
    pub blank_distance: usize,
    /// By the shorter and the longer part of a tile's offset from home.
    pub offset: Term<2>,
    /// For a tile and an axis: by its home's distance from the nearer wall, its drift towards the
    /// middle, and how far it has drifted on the other axis.
    pub wall: Term<3>,
    /// The same, but with its home's distance from the sink and its drift towards that.
    pub sink: Term<3>,
    /// By the distances from a tile's home to the sink and to the tile.
    pub outer: Term<2>,
    /// By the shorter and the longer part of the blank's offset from the sink.
    pub blank: Term<2>,
    /// By the blank's distances from the nearer walls, the lesser first.
    pub blank_wall: Term<2>,
    /// For a settled cell: whether it is in line with the sink, how far from it, and by how many
    /// walls.
    pub settled: Term<3>,
    /// For any two tiles: by how they lie [`APART`] now, and [`APART_IN_GOAL`].
    pub pairs: Term<2>,
    /// For two cells side by side: by the drift of the first and of the second, and the axis.
    pub neighbours: Term<3>,
    /// The same for two tiles that are side by side in the goal.
    pub partners: Term<3>,
    /// For a square of four cells: by the bearings at its [`CORNERS`].
    pub blocks: Term<4>,
    /// For a cell that was [`IN_SIGHT`] before the last move: by its drift then, its place in that
    /// list, and the move.
    pub outlook: Term<3>,
    /// How many weights there are.
    pub count: usize,
}

pub static TERMS: LazyLock<Terms> = LazyLock::new(|| {
    let position = |list: &[Offset], offset| {
        list.iter().position(|&other| other == offset).expect("the list is symmetric")
    };
    let side_by_side = |[first, second, axis]: [usize; 3], symmetry| {
        let [first, second] = [first, second].map(|drift| DRIFT.turn(drift, symmetry));
        let [x, y] = turn(UNITS[axis], symmetry);
        let axis = usize::from(x == 0);
        if x + y > 0 { [first, second, axis] } else { [second, first, axis] }
    };
    let next = &mut 3;
    Terms {
        square: 0,
        distance: 1,
        blank_distance: 2,
        offset: Term::plain(next, [9, 9]),
        wall: Term::plain(next, [4, TOWARDS.side(), 3]),
        sink: Term::plain(next, [7, TOWARDS.side(), 3]),
        outer: Term::plain(next, [13, 7]),
        blank: Term::plain(next, [7, 7]),
        blank_wall: Term::plain(next, [3, 3]),
        settled: Term::plain(next, [2, 7, 3]),
        pairs: Term::new(next, [APART, APART_IN_GOAL].map(Reach::classes), |[now, goal], how| {
            [APART.turn(now, how), APART_IN_GOAL.turn(goal, how)]
        }),
        neighbours: Term::new(next, [DRIFTS, DRIFTS, 2], side_by_side),
        partners: Term::new(next, [DRIFTS, DRIFTS, 2], side_by_side),
        blocks: Term::new(next, [BEARINGS; 4], |bearings, symmetry| {
            let mut turned = [0; 4];
            for (corner, bearing) in CORNERS.into_iter().zip(bearings) {
                let [x, y] = turn(corner.map(|at| 2 * at - 1), symmetry);
                turned[usize::from(x > 0) + 2 * usize::from(y > 0)] =
                    BEARING.turn(bearing, symmetry);
            }
            turned
        }),
        outlook: Term::new(next, [DRIFTS, IN_SIGHT.len(), 4], |[drift, cell, step], symmetry| {
            let cell = position(&IN_SIGHT, turn(IN_SIGHT[cell], symmetry));
            [DRIFT.turn(drift, symmetry), cell, position(&STEPS, turn(STEPS[step], symmetry))]
        }),
        count: usize::from(*next),
    }
});
