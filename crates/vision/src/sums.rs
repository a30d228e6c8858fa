//! Sums, averages and rankings.

const LANES: usize = 8;

/// The sum of `term` over two lists of one length. It is kept in several parts, since the compiler
/// may not reorder a single sum to use vector instructions.
#[inline]
pub fn sum_of_pairs(first: &[f32], second: &[f32], term: impl Fn(f32, f32) -> f32) -> f32 {
    let (first, second) = (first.as_chunks::<LANES>(), second.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in first.0.iter().zip(second.0) {
        sums = std::array::from_fn(|lane| sums[lane] + term(a[lane], b[lane]));
    }
    first.1.iter().zip(second.1).map(|(&a, &b)| term(a, b)).chain(sums).sum()
}

/// The mean squared difference.
pub fn difference(first: &[f32], second: &[f32]) -> f32 {
    sum_of_pairs(first, second, |a, b| (a - b) * (a - b)) / first.len() as f32
}

pub fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    sum / count.max(1) as f32
}

/// The middle of some values, of which there must be one.
pub fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    let middle = values.len() / 2;
    *values.select_nth_unstable_by(middle, f32::total_cmp).1
}

/// The item with the least key.
pub fn least<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> f32) -> Option<T> {
    let keyed = items.into_iter().map(|item| (key(&item), item));
    keyed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

/// Keeps the `count` items of least key, in order, leaving out each that repeats a better one.
pub fn best<T: Copy>(
    items: &[T],
    count: usize,
    key: impl Fn(&T) -> f32,
    repeats: impl Fn(&T, &T) -> bool,
) -> Vec<T> {
    let mut kept: Vec<T> = Vec::new();
    for item in sorted(items, key) {
        if kept.len() < count && !kept.iter().any(|better| repeats(&item, better)) {
            kept.push(item);
        }
    }
    kept
}

pub fn sorted<T: Copy>(items: &[T], key: impl Fn(&T) -> f32) -> Vec<T> {
    let mut order: Vec<(f32, usize)> = items.iter().map(key).zip(0..).collect();
    sort(&mut order);
    order.into_iter().map(|(_, at)| items[at]).collect()
}

/// Apart from [`sorted`], so that a sort is compiled once and not for each of its callers.
fn sort(keyed: &mut [(f32, usize)]) {
    keyed.sort_by(|a, b| a.0.total_cmp(&b.0));
}
