//! One stable sort for all the lists that are off the hot paths.
//!
//! The standard sorts compile to several kilobytes for each type and closure, which the web page
//! would have to download. These share a single copy.

use std::cmp::Ordering;

/// Like [`slice::sort`].
pub fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

/// Like [`slice::sort_by_key`].
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |one, other| key(one).cmp(&key(other)));
}

fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    // Each round of an easy board sorts its one branch, and mustn't allocate for that.
    if items.len() < 2 {
        return;
    }
    let swaps = swaps(items.len(), &|one, other| compare(&items[one], &items[other]));
    swaps.into_iter().enumerate().for_each(|(place, other)| items.swap(place, other));
}

/// For each place in turn, the one to swap it with.
#[inline(never)]
fn swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..len).collect();
    let (mut place_of, mut item_at) = (order.clone(), order.clone());
    order.sort_unstable_by(|&one, &other| compare(one, other).then(one.cmp(&other)));
    for (place, wanted) in order.iter_mut().enumerate() {
        let (from, displaced) = (place_of[*wanted], item_at[place]);
        (place_of[displaced], item_at[from], *wanted) = (from, displaced, from);
    }
    order
}

#[cfg(test)]
mod tests {
    proptest::proptest! {
        #[test]
        fn it_agrees_with_the_standard_stable_sort(mut items: Vec<u8>) {
            let mut expected = items.clone();
            expected.sort_by_key(|item| item % 7);
            super::sort_by_key(&mut items, |item| item % 7);
            assert_eq!(items, expected);
        }
    }
}
