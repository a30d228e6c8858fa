//! A finite automaton that forbids sequences of moves with an earlier twin (Taylor and Korf 1993).
//!
//! Two sequences from one cell are twins if they have the same effect. The earlier is the shorter,
//! or else the first in the order of [`Move::ALL`]. The earliest of a board's shortest solutions
//! holds no forbidden sequence, whatever the automaton's depth, so a search may change automata
//! midway and still finds it.
//!
//! A state is written as a word that also holds what the search asks of it:
//!
//! ```text
//! | state: 23 bits | the blank's cell: 5 | a bit for each allowed move: 4 |
//! ```

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::request::{Budget, Stop};
use crate::tables::store::{Memory, Store, name_prefix};
use crate::{Move, Size};

const NONE: u32 = u32::MAX;

pub(crate) struct Automaton {
    /// The word after each move from each state, at `state * 4 + move`, and then the word for each
    /// starting cell.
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
                let words = tabulate(&enumerate(size, 1 << reach, budget)?, size.cells(), budget)?;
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

    pub fn start(&self, blank: usize) -> u32 {
        self.words()[self.words().len() - self.size.cells() + blank]
    }

    /// The word after `step`, if that is allowed.
    pub fn after(&self, word: u32, step: Move) -> Option<u32> {
        (word >> step as u32 & 1 == 1)
            .then(|| self.words()[(word >> 9) as usize * 4 + step as usize])
    }

    pub fn blank(word: u32) -> usize {
        (word >> 4 & 31) as usize
    }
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
        classes[state] << 9 | u32::from(states[state].blank) << 4 | allowed.sum::<u32>()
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
fn enumerate(size: Size, enough: usize, budget: &Budget) -> Result<Vec<Sequence>, Stop> {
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
