//! A finite automaton that forbids sequences of moves with an earlier twin (Taylor and Korf 1993).
//!
//! Two sequences from one cell are twins if they have the same effect. The earlier is the shorter,
//! or else the first in the order of [`Move::ALL`]. The earliest of a board's shortest solutions
//! holds no forbidden sequence, whatever the automaton's depth, so a search may change automata
//! midway and still finds it.

use std::sync::Arc;

use parlour_base::ledger::Lease;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::lanes::Lanes;
use crate::request::{Budget, Stop};
use crate::tables::store::{Memory, Store, name_prefix};
use crate::{Move, Size};

const NONE: u32 = u32::MAX;
const BLANK_SHIFT: u32 = 4;
const NUMBER_SHIFT: u32 = 9;
/// What the builder holds for a sequence: 28 bytes for itself, up to 40 for its effect in a hash
/// set, and 32 in a frontier. [`tabulate`] then needs less than the last two have freed.
const SEQUENCE_BYTES: u64 = 100;

/// A state, in a word that also holds what a search asks of it.
///
/// ```text
/// | its number: 23 bits | the blank's cell: 5 | a bit for each allowed move: 4 |
/// ```
///
/// A search clears the bits of the moves that it has tried.
#[derive(Clone, Copy, Default)]
pub(crate) struct State<L>(pub L);

impl<L: Lanes> State<L> {
    #[inline(always)]
    pub fn moves(self) -> L {
        self.0.masked(15)
    }

    /// The same with no moves but these.
    pub fn only(self, moves: u8) -> Self {
        Self(self.0.masked(u32::from(moves) | !15))
    }

    /// A bit for each lane that has a move.
    #[inline(always)]
    pub fn lanes_with_moves(self) -> u32 {
        !self.moves().equals(L::splat(0)).top_bits()
    }

    #[inline(always)]
    pub fn blank(self) -> L {
        self.0.down(BLANK_SHIFT).masked(31)
    }

    /// The first move, as its place in [`Move::ALL`], and the state without it. There must be one.
    #[inline(always)]
    pub fn take_move(self) -> (L, Self) {
        let rest = self.0 & (self.0 - L::splat(1));
        let bit = self.0 ^ rest;
        // This takes 1, 2, 4 and 8 to 0, 1, 2 and 3.
        (bit.down(1) - bit.down(3), Self(rest))
    }

    #[inline(always)]
    pub fn transition(self, step: L) -> Transition<L> {
        Transition(self.0.down(NUMBER_SHIFT).up(2) + step)
    }
}

/// A move from a state, as the place of the next state among [`Automaton::words`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Transition<L>(pub L);

impl<L: Lanes> Transition<L> {
    #[inline(always)]
    pub fn follow(self, words: &[u32]) -> State<L> {
        State(self.0.gather(words).little_endian())
    }
}

#[derive(Clone)]
pub(crate) struct Automaton {
    /// The word after each move from each state, at `state * 4 + move`, and then the word for each
    /// starting cell. They are little-endian, as in the file.
    words: Arc<Memory>,
    size: Size,
}

/// A sequence that is allowed. The first ones are the empty sequences, one for each cell.
struct Sequence {
    longer: [u32; 4],
    /// The same without its first move.
    suffix: u32,
    parent: u32,
    blank: u8,
    /// Whether a forbidden sequence starts with this one, so that it is worth a state.
    matters: bool,
}

impl Automaton {
    /// Knows the twins of as many moves as it takes to list 2<sup>`reach`</sup> sequences. The
    /// frame has at most 25 cells.
    pub fn new(size: Size, reach: u32, store: &Store, budget: &Budget) -> Result<Self, Stop> {
        let name = format!("{}single-duplicates-{size}-reach{reach}", name_prefix(size));
        let words =
            store.table_of_any_length(&name, &(size.cells() * 4..=64 << reach), budget, || {
                let mut words = build(size, reach, budget)?;
                words.iter_mut().for_each(|word| *word = word.to_le());
                let mut memory = Memory::zeroed(words.len() * 4, budget)?;
                memory.copy_from_slice(bytemuck::cast_slice(&words));
                Ok(memory)
            })?;
        Ok(Self { words, size })
    }

    #[inline(always)]
    pub fn words(&self) -> &[u32] {
        bytemuck::cast_slice(&self.words)
    }

    /// For each move, how many cells the blank goes back, wrapping where it goes on.
    pub fn retreats(&self) -> [u32; 4] {
        let width = self.size.width() as i32;
        [-width, width, -1, 1].map(i32::cast_unsigned)
    }

    pub fn start(&self, blank: usize) -> State<u32> {
        Transition((self.words().len() - self.size.cells() + blank) as u32).follow(self.words())
    }

    /// The state after `step`, if that is allowed.
    pub fn after(&self, state: State<u32>, step: Move) -> Option<State<u32>> {
        let is_allowed = state.moves() >> step as u32 & 1 == 1;
        is_allowed.then(|| state.transition(step as u32).follow(self.words()))
    }
}

fn build(size: Size, reach: u32, budget: &Budget) -> Result<Vec<u32>, Stop> {
    let mut lease = budget.empty_lease();
    tabulate(&enumerate(size, 1 << reach, &mut lease, budget)?, size.cells(), budget)
}

/// The automaton's words. Its state is the longest end of the path that is a sequence that matters.
fn tabulate(sequences: &[Sequence], cells: usize, budget: &Budget) -> Result<Vec<u32>, Stop> {
    let (mut states, mut state_of) = (Vec::new(), Vec::with_capacity(sequences.len()));
    for sequence in sequences {
        if sequence.matters {
            state_of.push(states.len() as u32);
            states.push(sequence);
        } else {
            state_of.push(state_of[sequence.suffix as usize]);
        }
    }
    let onward = |id: u32| if id == NONE { NONE } else { state_of[id as usize] };
    let next: Vec<[u32; 4]> = states.iter().map(|state| state.longer.map(onward)).collect();

    let classes =
        merge_alike(&next, states.iter().map(|state| state.blank.into()).collect(), budget)?;
    let word = |state: usize| {
        let allowed = (0..4).map(|step| u32::from(next[state][step] != NONE) << step);
        classes[state] << NUMBER_SHIFT
            | u32::from(states[state].blank) << BLANK_SHIFT
            | allowed.sum::<u32>()
    };
    let mut words = vec![0; classes.iter().max().map_or(0, |&last| last as usize + 1) * 4];
    for (state, onward) in next.iter().enumerate() {
        for (step, &onward) in onward.iter().enumerate().filter(|(_, onward)| **onward != NONE) {
            words[classes[state] as usize * 4 + step] = word(onward as usize);
        }
    }
    words.extend((0..cells).map(word));
    Ok(words)
}

/// Lists the allowed sequences, shortest first, by a breadth-first search from every cell.
fn enumerate(
    size: Size,
    enough: usize,
    lease: &mut Lease,
    budget: &Budget,
) -> Result<Vec<Sequence>, Stop> {
    let cells = size.cells();
    let empty = |cell| Sequence {
        longer: [NONE; 4],
        suffix: NONE,
        parent: NONE,
        blank: cell as u8,
        matters: true,
    };
    let mut sequences: Vec<_> = (0..cells).map(empty).collect();
    // An effect holds, in five bits for each cell, the cell that its tile came from.
    let unmoved: u128 = (0..cells).map(|cell| (cell as u128) << (5 * cell)).sum();
    let mut searches: Vec<_> = (0..cells as u32)
        .map(|id| (FxHashSet::from_iter([unmoved]), vec![(id, unmoved)]))
        .collect();
    while sequences.len() < enough && searches.iter().any(|(_, frontier)| !frontier.is_empty()) {
        for (start, (seen, frontier)) in searches.iter_mut().enumerate() {
            budget.check()?;
            let most = sequences.len() + Move::ALL.len() * frontier.len();
            budget.resize(lease, most as u64 * SEQUENCE_BYTES)?;
            for (id, effect) in std::mem::take(frontier) {
                for step in Move::ALL {
                    let Sequence { blank, suffix, .. } = sequences[id as usize];
                    let Some(source) = size.source(blank.into(), step) else { continue };
                    let suffix = match suffix {
                        NONE => source as u32,
                        suffix => sequences[suffix as usize].longer[step as usize],
                    };
                    if suffix == NONE {
                        continue;
                    }
                    let swap = (effect >> (5 * source) & 31) ^ start as u128;
                    let effect = effect ^ swap << (5 * source) ^ swap << (5 * blank);
                    if seen.insert(effect) {
                        let longer = sequences.len() as u32;
                        sequences[id as usize].longer[step as usize] = longer;
                        frontier.push((longer, effect));
                        sequences.push(Sequence {
                            suffix,
                            parent: id,
                            matters: false,
                            ..empty(source)
                        });
                        continue;
                    }
                    let mut prefix = id as usize;
                    while !std::mem::replace(&mut sequences[prefix].matters, true) {
                        prefix = sequences[prefix].parent as usize;
                    }
                }
            }
        }
    }
    Ok(sequences)
}

/// Splits `classes` until states share one only if they allow the same future (Moore's method).
/// Fewer states stay in the processor's cache.
fn merge_alike(
    next: &[[u32; 4]],
    mut classes: Vec<u32>,
    budget: &Budget,
) -> Result<Vec<u32>, Stop> {
    let mut count = 0;
    loop {
        budget.check()?;
        let mut numbers = FxHashMap::default();
        let class = |state: u32| if state == NONE { NONE } else { classes[state as usize] };
        let split = (next.iter().zip(&classes)).map(|(onward, &own)| {
            let fresh = numbers.len() as u32;
            *numbers.entry((own, onward.map(class))).or_insert(fresh)
        });
        classes = split.collect();
        if numbers.len() == std::mem::replace(&mut count, numbers.len()) {
            return Ok(classes);
        }
    }
}
