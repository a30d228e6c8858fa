//! The values that each small subset of the cards can make.

use rustc_hash::FxHashSet;

use crate::Number;
use crate::game::Domain;
use crate::operator::Operator;
use crate::value::Value;
use crate::watch::{Budget, Walk};

/// A bit for each card, in sorted order. Among equal cards a subset takes the lowest bits, so
/// each choice of numbers has one spelling and is worked on once.
pub(super) type Subset = usize;

/// Subsets up to this size have so few values that scanning them beats hashing.
const SCANNED_SIZE: usize = 2;

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The proper spelling of this choice of cards.
    spelling: u16,
    size: u16,
    /// Where its values are in `Table::values`.
    start: u32,
    end: u32,
}

pub(super) struct Table<'a, V> {
    pub domain: Domain,
    pub budget: &'a Budget<'a>,
    entries: Vec<Entry>,
    values: Vec<V>,
    index: FxHashSet<(u16, V)>,
    /// Subsets up to this size are stored.
    depth: usize,
    heap_bytes: usize,
}

impl<'a, V: Value> Table<'a, V> {
    pub fn new(cards: &[Number], domain: Domain, budget: &'a Budget<'a>) -> Self {
        let mut sorted: Vec<&Number> = cards.iter().collect();
        sorted.sort_unstable();
        let mut values = Vec::with_capacity(40);
        values.extend(sorted.iter().map(|card| V::from_number(card)));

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
                };
            }
        }
        Self {
            domain,
            budget,
            entries,
            values,
            index: FxHashSet::default(),
            depth: 1,
            heap_bytes: 0,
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

    /// False only if `subset` can't make `value`. Exact for stored subsets.
    #[inline(always)]
    pub fn may_make(&self, subset: Subset, value: &V) -> bool {
        let size = self.size(subset);
        if size > self.depth {
            self.domain.admits(value)
        } else if size <= SCANNED_SIZE {
            self.stored(subset).iter().any(|stored| stored == value)
        } else {
            self.index.contains(&(subset as u16, value.clone()))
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
        let mut cursor = 0;
        std::iter::from_fn(move || self.next_split(subset, &mut cursor))
    }

    /// Counts `part` up through the submasks of `subset`, as far as the next split.
    #[inline]
    fn next_split(&self, subset: Subset, part: &mut Subset) -> Option<(Subset, Subset)> {
        loop {
            *part = part.wrapping_sub(subset) & subset;
            if *part == subset {
                return None;
            }
            let (small, large) = (self.entries[*part], self.entries[subset ^ *part]);
            if usize::from(small.spelling) == *part
                && (small.size, small.spelling) <= (large.size, large.spelling)
            {
                return Some((*part, large.spelling.into()));
            }
        }
    }

    /// Stores every subset of up to `depth` cards.
    pub fn grow(&mut self, depth: usize) -> Walk {
        while self.depth < depth {
            let size = self.depth + 1;
            if size > SCANNED_SIZE {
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
        self.index.reserve(more);
        self.values.reserve(more);
        Ok(())
    }

    fn store(&mut self, subset: Subset) -> Walk {
        let start = self.values.len();
        let scanned = self.size(subset) <= SCANNED_SIZE;
        let mut cursor = 0;
        while let Some((small, large)) = self.next_split(subset, &mut cursor) {
            let (small, large) = (self.entries[small], self.entries[large]);
            for first in small.start..small.end {
                let count = (large.end - large.start) as usize;
                self.budget.spend(count)?;
                if !scanned {
                    self.budget.hold(self.bytes_with(6 * count))?;
                }
                for second in large.start..large.end {
                    let first = self.values[first as usize].clone();
                    let second = self.values[second as usize].clone();
                    combine(self.domain, &first, &second, |value| {
                        let is_new = if scanned {
                            !self.values[start..].contains(&value)
                        } else {
                            self.index.insert((subset as u16, value.clone()))
                        };
                        if is_new {
                            self.heap_bytes += 2 * value.heap_bytes();
                            self.values.push(value);
                        }
                        Ok(())
                    })?;
                }
            }
        }
        self.entries[subset].start = start as u32;
        self.entries[subset].end = self.values.len() as u32;
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.bytes_with(0)
    }

    /// The peak with `more` values. While it doubles, a collection takes three times its content.
    fn bytes_with(&self, more: usize) -> usize {
        let each = 3 * (size_of::<V>() + size_of::<(u16, V)>() + 1);
        (self.values.len() + more).saturating_mul(each).saturating_add(self.heap_bytes)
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

/// Visits the result of each legal operation on two values.
#[inline(always)]
fn combine<V: Value>(domain: Domain, a: &V, b: &V, mut visit: impl FnMut(V) -> Walk) -> Walk {
    let mut attempt =
        |left, operator, right| domain.apply(left, operator, right).map_or(Ok(()), &mut visit);
    attempt(a, Operator::Add, b)?;
    attempt(a, Operator::Multiply, b)?;
    attempt(a, Operator::Subtract, b)?;
    attempt(b, Operator::Subtract, a)?;
    attempt(a, Operator::Divide, b)?;
    attempt(b, Operator::Divide, a)
}
