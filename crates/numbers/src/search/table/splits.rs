//! The ways to cut a subset in two.

use super::{Entry, Subset, Table};
use crate::expression::Value;

/// The subsets of the first eight cards have their splits listed in advance.
const LISTED: Subset = 1 << 8;

/// The proper parts of `subset` that come after `part`, counting up.
fn parts(subset: Subset, mut part: Subset) -> impl Iterator<Item = Subset> {
    std::iter::from_fn(move || {
        part = part.wrapping_sub(subset) & subset;
        (part != subset).then_some(part)
    })
}

impl<V: Value> Table<'_, V> {
    /// Each way to cut `subset` in two, once, with the smaller part first.
    #[inline]
    pub fn splits(&self, subset: Subset) -> impl Iterator<Item = (Subset, Subset)> {
        let mut cursor = self.first_split(subset);
        std::iter::from_fn(move || self.next_split(subset, &mut cursor))
    }

    pub(super) fn first_split(&self, subset: Subset) -> usize {
        if subset < LISTED { self.entries[subset].splits.into() } else { 0 }
    }

    /// The cursor is a place in the list or, for a subset that isn't listed, its last part.
    #[inline]
    pub(super) fn next_split(
        &self,
        subset: Subset,
        cursor: &mut usize,
    ) -> Option<(Subset, Subset)> {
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
    pub(super) fn list_splits(&mut self) {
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
}
