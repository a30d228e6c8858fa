//! The values that each small subset of the cards can make.

mod filter;
mod screen;
mod sieve;
mod splits;

use rustc_hash::FxHashSet;

use self::filter::{Bit, Filter};
use self::sieve::Row;
use super::meter::{FEW_BYTES, Meter, Stop, Walk};
use crate::expression::{Operator, Value};
use crate::model::Number;
use crate::request::Domain;

/// A bit for each card, in sorted order. Among equal cards a subset takes the lowest bits, so
/// each choice of numbers has one spelling and is worked on once.
pub(super) type Subset = usize;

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
    pub meter: &'a Meter<'a>,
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
    /// Whether [`Filter::may_complete`] holds for these values and operators.
    screens_partners: bool,
}

impl<'a, V: Value> Table<'a, V> {
    pub fn new(cards: &[Number], domain: Domain, meter: &'a Meter<'a>) -> Result<Self, Stop> {
        let mut values = Vec::with_capacity(48);
        values.extend(cards.iter().map(V::from_number));
        values.sort_unstable_by(V::compare);

        let entry_bytes = size_of::<Entry>() << cards.len();
        if entry_bytes > FEW_BYTES {
            meter.hold(entry_bytes)?;
        }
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
            meter,
            entries,
            splits,
            values,
            filters,
            index,
            sieve,
            depth: 1,
            heap_bytes: 0,
            screens_partners: !domain.fractions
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
        Ok(table)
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

    pub fn subsets(&self, size: usize) -> impl Iterator<Item = Subset> {
        (1..self.entries.len()).filter(move |&subset| self.is_subset_of_size(subset, size))
    }

    fn is_subset_of_size(&self, subset: Subset, size: usize) -> bool {
        self.size(subset) == size && usize::from(self.entries[subset].spelling) == subset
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
        self.meter.hold(self.bytes_with(more))?;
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
                self.meter.spend(count)?;
                self.make_room(6 * count)?;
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

    /// Fails unless both the limit and the system allow `more` values.
    #[inline]
    fn make_room(&mut self, more: usize) -> Walk {
        let bytes = self.bytes_with(more);
        self.meter.hold(bytes)?;
        if bytes > FEW_BYTES {
            self.values.try_reserve(more)?;
            self.index.try_reserve(more)?;
        }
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
        let fixed =
            self.heap_bytes + size_of_val(&self.entries[..]) + 3 * size_of_val(&self.filters[..]);
        (self.values.len() + more).saturating_mul(each).saturating_add(fixed)
    }

    /// Visits every value of any subset. Those of a subset that isn't stored may repeat.
    pub fn each_value(&self, subset: Subset, visit: &mut dyn FnMut(&V) -> Walk) -> Walk {
        if self.is_stored(subset) {
            self.meter.spend(self.stored(subset).len())?;
            return self.stored(subset).iter().try_for_each(visit);
        }
        self.splits(subset).try_for_each(|(small, large)| {
            self.meter.spend(1)?;
            self.each_value(small, &mut |first| {
                self.each_value(large, &mut |second| {
                    combine(self.domain, first, second, |value| visit(&value))
                })
            })
        })
    }
}

/// Visits the result of each legal operation on two values, those that commute first. The order
/// decides which answer a large hand gets.
#[inline(always)]
fn combine<V: Value>(domain: Domain, a: &V, b: &V, mut visit: impl FnMut(V) -> Walk) -> Walk {
    Operator::try_each(
        #[inline(always)]
        |operator| match operator.commutes() {
            true => attempt(domain, a, operator, b, &mut visit),
            false => Ok(()),
        },
    )?;
    Operator::try_each(
        #[inline(always)]
        |operator| {
            if operator.commutes() {
                return Ok(());
            }
            attempt(domain, a, operator, b, &mut visit)?;
            attempt(domain, b, operator, a, &mut visit)
        },
    )
}

#[inline(always)]
fn attempt<V: Value>(
    domain: Domain,
    left: &V,
    operator: Operator,
    right: &V,
    visit: &mut impl FnMut(V) -> Walk,
) -> Walk {
    match domain.apply(left, operator, right) {
        Some(value) => visit(value),
        None => Ok(()),
    }
}
