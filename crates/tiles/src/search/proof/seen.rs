//! Remembers the boards that a round has entered.
//!
//! Where tiles are alike, a great many paths lead to each board. A round looks for a shortest
//! solution, which reaches each of its boards by the fewest moves. So a board that was entered
//! before by as few can be left: whatever follows it is searched already, or waits in a branch.

use parlour_base::ledger::Lease;

use super::explorer::Mission;
use crate::Board;
use crate::model::loose_goal::LooseGoal;
use crate::request::Budget;
use crate::search::textbook::heuristic::Slide;

/// What an explorer remembers of the boards that it has entered. `()` remembers nothing.
pub(super) trait Recall<'a>: Send {
    type Key: Copy + Send + Default;

    fn new(mission: Mission<'a>) -> Self;

    fn key(&self, _board: &Board) -> Self::Key {
        Self::Key::default()
    }

    fn key_after(&self, key: Self::Key, _slide: Slide) -> Self::Key {
        key
    }

    /// Notes a board that `cost` moves reach, and says whether as few did before.
    fn is_repeat(&mut self, _key: Self::Key, _cost: u32) -> bool {
        false
    }

    fn forget(&mut self, _key: Self::Key) {}
}

impl Recall<'_> for () {
    type Key = ();

    fn new(_: Mission) {}
}

/// A slot is a whole key over a byte for the cost plus 1, so two boards are never confused.
const KEY_BITS: usize = 120;
const FIRST_SLOTS: usize = 1 << 10;
const MOST_SLOTS: usize = 1 << 24;

/// How a key holds the tiles of one kind.
#[derive(Clone, Copy)]
enum Field {
    /// They are wherever the others are not.
    Implied,
    /// The one tile's cell, from this bit on.
    Cell(usize),
    /// A bit for each cell, from this bit on.
    Cells(usize),
    /// Each cell has this many bits for its kind.
    Digits(usize),
}

/// A hash table in which a new board replaces any that has its slot.
pub(super) struct Seen<'a> {
    goal: &'a LooseGoal,
    /// By kind. There are none if a board is too large for a key, and then nothing is remembered.
    fields: Vec<Field>,
    slots: Vec<u128>,
    /// The boards noted since the table last grew.
    noted: usize,
    budget: &'a Budget<'a>,
    lease: Lease,
}

fn fields(goal: &LooseGoal) -> Vec<Field> {
    let (cells, kinds) = (goal.size.cells(), &goal.kinds);
    let bits = |values: usize| values.next_power_of_two().ilog2() as usize;
    if cells * bits(kinds.len()) <= KEY_BITS {
        return vec![Field::Digits(bits(kinds.len())); kinds.len()];
    }
    let largest = (1..kinds.len()).max_by_key(|&kind| kinds[kind].tiles.len());
    let mut end = 0;
    let field = |kind: usize| {
        let (field, width) = match kinds[kind].tiles.len() {
            _ if Some(kind) == largest => (Field::Implied, 0),
            1 => (Field::Cell(end), bits(cells)),
            _ => (Field::Cells(end), cells),
        };
        end += width;
        (end <= KEY_BITS).then_some(field)
    };
    (0..kinds.len()).map(field).collect::<Option<_>>().unwrap_or_default()
}

impl Seen<'_> {
    #[inline]
    fn code(&self, tile: usize, cell: usize) -> u128 {
        let kind = self.goal.kind(tile);
        match self.fields.get(kind) {
            None | Some(Field::Implied) => 0,
            Some(Field::Cell(first)) => (cell as u128) << first,
            Some(Field::Cells(first)) => 1 << (first + cell),
            Some(Field::Digits(bits)) => (kind as u128) << (bits * cell),
        }
    }

    #[inline]
    fn slot(&mut self, key: u128) -> &mut u128 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = (key as u64 ^ ((key >> 64) as u64).wrapping_mul(GOLDEN_RATIO))
            .wrapping_mul(GOLDEN_RATIO);
        let hash = (mixed ^ mixed >> 32).wrapping_mul(GOLDEN_RATIO);
        let index = hash >> (64 - self.slots.len().ilog2());
        &mut self.slots[index as usize]
    }

    /// Makes the table four times as large, if it may be. It leaves most of the memory to others.
    #[cold]
    fn grow(&mut self) {
        self.noted = 0;
        let (budget, len, mut slots) = (self.budget, 4 * self.slots.len(), Vec::new());
        let bytes = |slots: usize| (slots * size_of::<u128>()) as u64;
        if len <= MOST_SLOTS
            && bytes(len) <= budget.share() / 4 / budget.threads as u64
            && budget.try_resize(&mut self.lease, bytes(len + self.slots.len()))
            && slots.try_reserve_exact(len).is_ok()
        {
            slots.resize(len, 0);
            for held in std::mem::replace(&mut self.slots, slots) {
                *self.slot(held >> 8) = held;
            }
        }
        self.lease.shrink_to(bytes(self.slots.len()));
    }
}

impl<'a> Recall<'a> for Seen<'a> {
    type Key = u128;

    fn new(Mission { task, .. }: Mission<'a>) -> Self {
        let goal = task.goal.loose().expect("only such a goal has this explorer");
        let (slots, lease) = (vec![0; FIRST_SLOTS], task.budget.empty_lease());
        Self { goal, fields: fields(goal), slots, noted: 0, budget: task.budget, lease }
    }

    fn key(&self, board: &Board) -> u128 {
        let cells = board.tiles().iter().enumerate();
        cells.fold(0, |key, (cell, &tile)| key ^ self.code(tile.into(), cell))
    }

    #[inline]
    fn key_after(&self, key: u128, Slide { tile, from, to }: Slide) -> u128 {
        key ^ self.code(tile, from) ^ self.code(tile, to) ^ self.code(0, from) ^ self.code(0, to)
    }

    #[inline]
    fn is_repeat(&mut self, key: u128, cost: u32) -> bool {
        let (Ok(cost), false) = (u8::try_from(cost + 1), self.fields.is_empty()) else {
            return false;
        };
        let slot = self.slot(key);
        if *slot >> 8 == key && (1..=cost).contains(&(*slot as u8)) {
            return true;
        }
        *slot = key << 8 | u128::from(cost);
        self.noted += 1;
        if 2 * self.noted > self.slots.len() {
            self.grow();
        }
        false
    }

    fn forget(&mut self, key: u128) {
        *self.slot(key) = 0;
    }
}
