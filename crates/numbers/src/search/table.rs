//! The values that each small subset of the cards can make.

use rustc_hash::FxHashSet;

use super::filter::{Bit, Filter};
use super::sieve::{Row, TRIPLE_ROWS, may_hold};
use crate::Number;
use crate::game::Domain;
use crate::operator::Operator;
use crate::value::Value;
use crate::watch::{Budget, Walk};

/// A bit for each card, in sorted order. Among equal cards a subset takes the lowest bits, so
/// each choice of numbers has one spelling and is worked on once.
pub(super) type Subset = usize;

/// The subsets of the first eight cards have their splits listed in advance.
const LISTED: Subset = 1 << 8;

/// The proper parts of `subset` that come after `part`, counting up.
fn parts(subset: Subset, mut part: Subset) -> impl Iterator<Item = Subset> {
    std::iter::from_fn(move || {
        part = part.wrapping_sub(subset) & subset;
        (part != subset).then_some(part)
    })
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The proper spelling of this choice of cards.
    spelling: u16,
    size: u16,
    /// Where its values are in `Table::values`.
    start: u32,
    end: u32,
    /// The place of its filter, or of its first row in the sieve.
    slot: u16,
    /// Where its list starts in `Table::splits`.
    splits: u16,
}

pub(super) struct Table<'a, V> {
    pub domain: Domain,
    pub budget: &'a Budget<'a>,
    entries: Vec<Entry>,
    splits: Vec<(u8, u8)>,
    values: Vec<V>,
    /// Canonical values are found through `filters` and `index`, and others through `sieve`.
    filters: Vec<Filter>,
    index: FxHashSet<(u16, V)>,
    sieve: Vec<Row>,
    /// Subsets up to this size are stored.
    depth: usize,
    heap_bytes: usize,
    /// Whether every value is whole and none is negative.
    is_natural: bool,
}

impl<'a, V: Value> Table<'a, V> {
    pub fn new(cards: &[Number], domain: Domain, budget: &'a Budget<'a>) -> Self {
        let mut values = Vec::with_capacity(48);
        values.extend(cards.iter().map(V::from_number));
        values.sort_unstable_by(V::compare);

        let mut entries = vec![Entry::default(); 1 << cards.len()];
        let mut first_equal = 0;
        for card in 0..cards.len() {
            if values[card] != values[first_equal] {
                first_equal = card;
            }
            for lower in 0..1 << card {
                let Entry { spelling, size, .. } = entries[lower];
                let free_bit =
                    1 << (first_equal as u32 + (spelling >> first_equal).trailing_ones());
                entries[lower | 1 << card] = Entry {
                    spelling: spelling | free_bit,
                    size: size + 1,
                    start: card as u32,
                    end: card as u32 + 1,
                    slot: card as u16,
                    splits: 0,
                };
            }
        }
        let (splits, filters, index, sieve) = Default::default();
        let mut table = Self {
            domain,
            budget,
            entries,
            splits,
            values,
            filters,
            index,
            sieve,
            depth: 1,
            heap_bytes: 0,
            is_natural: !domain.fractions
                && domain.least_sign >= 0
                && cards.iter().all(|card| card.is_whole() && card.sign() >= 0),
        };
        table.list_splits();
        if V::CANONICAL {
            table.filters.reserve((1 << cards.len()).min(64));
            for card in 0..cards.len() {
                table.filters.push(Filter::default());
                table.record(1 << card, &table.values[card].clone());
            }
        } else if cards.len() == 4 {
            table.add_sieves();
        }
        table
    }

    /// Gives each pair of four cards its row, and each triple its rows.
    fn add_sieves(&mut self) {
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

    pub fn card_count(&self) -> usize {
        self.entries.len().ilog2() as usize
    }

    pub fn size(&self, subset: Subset) -> usize {
        self.entries[subset].size.into()
    }

    pub fn is_stored(&self, subset: Subset) -> bool {
        self.size(subset) <= self.depth
    }

    /// The values of a stored subset.
    pub fn stored(&self, subset: Subset) -> &[V] {
        let Entry { start, end, .. } = self.entries[subset];
        &self.values[start as usize..end as usize]
    }

    /// A test that fails only for values that `subset` can't make. It saves work, and decides nothing
    /// except for single cards.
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
        let applies = V::CANONICAL && self.is_natural && self.is_stored(subset);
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

    pub fn subsets(&self, size: usize) -> impl Iterator<Item = Subset> {
        (1..self.entries.len()).filter(move |&subset| self.is_subset_of_size(subset, size))
    }

    fn is_subset_of_size(&self, subset: Subset, size: usize) -> bool {
        self.size(subset) == size && usize::from(self.entries[subset].spelling) == subset
    }

    /// Each way to cut `subset` in two, once, with the smaller part first.
    #[inline]
    pub fn splits(&self, subset: Subset) -> impl Iterator<Item = (Subset, Subset)> {
        let mut cursor = self.first_split(subset);
        std::iter::from_fn(move || self.next_split(subset, &mut cursor))
    }

    fn first_split(&self, subset: Subset) -> usize {
        if subset < LISTED { self.entries[subset].splits.into() } else { 0 }
    }

    /// The cursor is a place in the list or, for a subset that isn't listed, its last part.
    #[inline]
    fn next_split(&self, subset: Subset, cursor: &mut usize) -> Option<(Subset, Subset)> {
        if subset < LISTED {
            let (small, large) = self.splits[*cursor];
            *cursor += 1;
            return (small != 0).then_some((small.into(), large.into()));
        }
        let part = parts(subset, *cursor).find(|&part| self.is_split(subset, part))?;
        *cursor = part;
        Some((part, self.entries[subset ^ part].spelling.into()))
    }

    fn is_split(&self, subset: Subset, part: Subset) -> bool {
        let order = |entry: &Entry| u32::from(entry.size) << 16 | u32::from(entry.spelling);
        let (small, large) = (&self.entries[part], &self.entries[subset ^ part]);
        (usize::from(small.spelling) == part) & (order(small) <= order(large))
    }

    /// Each list ends with an empty split.
    fn list_splits(&mut self) {
        let listed = self.entries.len().min(LISTED);
        let mut splits = vec![(0, 0); 3usize.pow(listed.ilog2()) / 2 + listed];
        let mut end = 0;
        for subset in 1..listed {
            if usize::from(self.entries[subset].spelling) == subset {
                self.entries[subset].splits = end as u16;
                // Writing every part and counting only the good ones needs no branch.
                for part in parts(subset, 0) {
                    splits[end] = (part as u8, self.entries[subset ^ part].spelling as u8);
                    end += usize::from(self.is_split(subset, part));
                }
                splits[end] = (0, 0);
                end += 1;
            }
        }
        self.splits = splits;
    }

    /// Stores every subset of up to `depth` cards.
    pub fn grow(&mut self, depth: usize) -> Walk {
        while self.depth < depth {
            let size = self.depth + 1;
            if size > 2 {
                self.reserve(size)?;
            }
            for subset in 1..self.entries.len() {
                if self.is_subset_of_size(subset, size) {
                    self.store(subset)?;
                }
            }
            self.depth = size;
        }
        Ok(())
    }

    /// Makes room for a small level at once, since rehashing would be much of a short search.
    fn reserve(&mut self, size: usize) -> Walk {
        let typical_values = if size == 3 { 24 } else { 160 };
        let more = (self.subsets(size).count() * typical_values).min(4096);
        self.budget.hold(self.bytes_with(more))?;
        self.index.reserve(more / 2);
        self.values.reserve(more);
        Ok(())
    }

    fn store(&mut self, subset: Subset) -> Walk {
        let start = self.values.len();
        if V::CANONICAL {
            self.entries[subset].slot = self.filters.len() as u16;
            self.filters.push(Filter::default());
        }
        let mut cursor = self.first_split(subset);
        while let Some((small, large)) = self.next_split(subset, &mut cursor) {
            let (small, large) = (self.entries[small], self.entries[large]);
            let count = (large.end - large.start) as usize;
            for first in small.start..small.end {
                self.budget.spend(count)?;
                self.budget.hold(self.bytes_with(6 * count))?;
                let first = self.values[first as usize].clone();
                for second in large.start..large.end {
                    let second = self.values[second as usize].clone();
                    combine(
                        self.domain,
                        &first,
                        &second,
                        #[inline(always)]
                        |value| {
                            if !V::CANONICAL || self.record(subset, &value) {
                                self.keep(start, value);
                            }
                            Ok(())
                        },
                    )?;
                }
            }
        }
        self.entries[subset].start = start as u32;
        self.entries[subset].end = self.values.len() as u32;
        Ok(())
    }

    /// Enters a canonical value in the filter and the index, and tells whether it is new.
    #[inline(always)]
    fn record(&mut self, subset: Subset, value: &V) -> bool {
        let (bit, filter) =
            (Bit::of(value), &mut self.filters[usize::from(self.entries[subset].slot)]);
        let was_clear = !filter.has(bit);
        filter.set(bit);
        if bit.is_exact() { was_clear } else { self.index.insert((subset as u16, value.clone())) }
    }

    #[inline(always)]
    fn keep(&mut self, start: usize, value: V) {
        if V::CANONICAL || !self.values[start..].contains(&value) {
            self.heap_bytes += 2 * value.heap_bytes();
            self.values.push(value);
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes_with(0)
    }

    /// The peak with `more` values. While it doubles, a collection takes three times its content.
    fn bytes_with(&self, more: usize) -> usize {
        let each = 3 * (size_of::<V>() + size_of::<(u16, V)>() + 1);
        let fixed = self.heap_bytes + 3 * size_of_val(&self.filters[..]);
        (self.values.len() + more).saturating_mul(each).saturating_add(fixed)
    }

    /// Visits every value of any subset. Those of a subset that isn't stored may repeat.
    pub fn each_value(&self, subset: Subset, visit: &mut dyn FnMut(&V) -> Walk) -> Walk {
        if self.is_stored(subset) {
            self.budget.spend(self.stored(subset).len())?;
            return self.stored(subset).iter().try_for_each(visit);
        }
        self.splits(subset).try_for_each(|(small, large)| {
            self.budget.spend(1)?;
            self.each_value(small, &mut |first| {
                self.each_value(large, &mut |second| {
                    combine(self.domain, first, second, |value| visit(&value))
                })
            })
        })
    }
}

/// See [`Table::test`].
pub(super) enum Test<'t, V> {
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

/// Visits the result of each legal operation on two values.
#[inline(always)]
fn combine<V: Value>(domain: Domain, a: &V, b: &V, mut visit: impl FnMut(V) -> Walk) -> Walk {
    macro_rules! attempt {
        ($($left:ident $operator:ident $right:ident),+) => {$(
            if let Some(value) = domain.apply($left, Operator::$operator, $right) {
                visit(value)?;
            }
        )+};
    }
    attempt!(a Add b, a Multiply b, a Subtract b, b Subtract a, a Divide b, b Divide a);
    Ok(())
}
