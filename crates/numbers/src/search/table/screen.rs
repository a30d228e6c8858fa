//! Quick tests that spare the search most of its branches.

use rustc_hash::FxHashSet;

use super::filter::{Bit, Filter};
use super::sieve::{Row, TRIPLE_ROWS, may_hold};
use super::{Subset, Table};
use crate::expression::Value;
use crate::request::Domain;

impl<V: Value> Table<'_, V> {
    /// Gives each pair of four cards its row, and each triple its rows.
    pub(super) fn add_sieves(&mut self) {
        const PAIRS: [(usize, usize); 6] = [(0, 1), (0, 2), (1, 2), (0, 3), (1, 3), (2, 3)];
        let cards: [_; 4] = std::array::from_fn(|card| self.values[card].residues());
        self.sieve.reserve(PAIRS.len() + 4 * TRIPLE_ROWS);
        for (a, b) in PAIRS {
            self.entries[1 << a | 1 << b].slot = self.sieve.len() as u16;
            self.sieve.push(Row::of_pair(cards[a], cards[b]));
        }
        for [a, b, c] in [[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]] {
            let triple = 1 << a | 1 << b | 1 << c;
            if self.is_subset_of_size(triple, 3) {
                self.entries[triple].slot = self.sieve.len() as u16;
                for card in [a, b, c] {
                    let pair = self.sieve[usize::from(self.entries[triple ^ 1 << card].slot)];
                    self.sieve.extend(pair.with(cards[card]));
                }
            }
        }
    }

    /// A test that fails only for values that `subset` can't make. It saves work, and decides
    /// nothing except for single cards.
    #[inline(always)]
    pub fn test(&self, subset: Subset) -> Test<'_, V> {
        let slot = usize::from(self.entries[subset].slot);
        let rows = if V::CANONICAL { &[] } else { self.sieve.get(slot..).unwrap_or(&[]) };
        match (self.size(subset), self.is_stored(subset)) {
            (_, true) if V::CANONICAL => {
                Test::Filter(&self.filters[slot], &self.index, subset as u16)
            }
            (1, _) => Test::Card(&self.stored(subset)[0]),
            (2, true) if let Some(row) = rows.first_chunk() => Test::Pair(row, self.stored(subset)),
            (3, _) if let Some(rows) = rows.first_chunk() => Test::Triple(rows, self.domain),
            _ => Test::Rules(self.domain),
        }
    }

    /// A quick test that fails only for an `a` that no value of `subset` joins to make `target`.
    #[inline(always)]
    pub fn partner_test(&self, subset: Subset, target: &V) -> impl Fn(&V) -> bool {
        let positive =
            |value: &V| u32::try_from(value.small_whole()?).ok().filter(|&whole| whole > 0);
        let applies = V::CANONICAL && self.screens_partners && self.is_stored(subset);
        let filter = applies.then(|| &self.filters[usize::from(self.entries[subset].slot)]);
        let known = filter.zip(positive(target));
        let pair = match self.test(subset) {
            Test::Pair([row], _) => Some((row, target.residues())),
            _ => None,
        };
        move |a| match pair {
            Some((row, target)) if !V::CANONICAL => may_hold(&row.with(a.residues()), target),
            _ => known
                .zip(positive(a))
                .is_none_or(|((filter, target), a)| filter.may_complete(a, target)),
        }
    }
}

/// See [`Table::test`].
pub(in crate::search) enum Test<'t, V> {
    Filter(&'t Filter, &'t FxHashSet<(u16, V)>, u16),
    Card(&'t V),
    Pair(&'t [Row; 1], &'t [V]),
    Triple(&'t [Row; TRIPLE_ROWS], Domain),
    Rules(Domain),
}

impl<V: Value> Test<'_, V> {
    #[inline(always)]
    pub fn passes(&self, value: &V) -> bool {
        match *self {
            Self::Filter(filter, index, subset) => {
                let bit = Bit::of(value);
                filter.has(bit) && (bit.is_exact() || index.contains(&(subset, value.clone())))
            }
            Self::Card(card) => card == value,
            Self::Pair(row, values) => may_hold(row, value.residues()) && values.contains(value),
            Self::Triple(rows, domain) => domain.admits(value) && may_hold(rows, value.residues()),
            Self::Rules(domain) => domain.admits(value),
        }
    }
}
