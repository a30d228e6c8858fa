//! Numbering the hands of a deck, so that any one can be had without listing the others.

use num_integer::binomial;

/// The different hands that a supply of cards gives, numbered in lexicographic order.
pub(super) struct Hands {
    /// Each card, rising, and the most copies of it in a hand.
    supply: Vec<(u32, usize)>,
    size: usize,
    /// `ways[kind][size]` counts the hands of that size from `supply[kind..]`.
    ways: Vec<Vec<u64>>,
    /// Where the order counts, how many rows of cards there are. Each is then a hand of its own.
    rows: Option<u64>,
}

impl Hands {
    pub fn new(supply: Vec<(u32, usize)>, size: usize, in_order: bool) -> Self {
        let mut ways = vec![vec![0; size + 1]; supply.len() + 1];
        ways[supply.len()][0] = 1;
        for (kind, &(_, copies)) in supply.iter().enumerate().rev() {
            for size in 0..=size {
                ways[kind][size] = ways[kind + 1][size.saturating_sub(copies)..=size].iter().sum();
            }
        }
        let rows = in_order.then(|| count_rows(&supply, size));
        Self { supply, size, ways, rows }
    }

    pub fn count(&self) -> u64 {
        self.rows.unwrap_or(self.ways[0][self.size])
    }

    pub fn cards(&self, mut index: u64) -> Vec<u32> {
        if self.rows.is_some() {
            return self.row(index);
        }
        let mut cards = Vec::with_capacity(self.size);
        let mut kind = 0;
        while let missing @ 1.. = self.size - cards.len() {
            // The hands without a card come after those with it, so a count from the end finds
            // the next card that this hand has.
            let from_end = self.ways[kind][missing] - index;
            kind += self.ways[kind + 1..].partition_point(|ways| ways[missing] >= from_end);
            index = self.ways[kind][missing] - from_end;
            let (card, copies) = self.supply[kind];
            for taken in (1..=copies.min(missing)).rev() {
                let hands = self.ways[kind + 1][missing - taken];
                if index < hands {
                    cards.extend(std::iter::repeat_n(card, taken));
                    break;
                }
                index -= hands;
            }
            kind += 1;
        }
        cards
    }

    fn row(&self, mut index: u64) -> Vec<u32> {
        let (mut supply, mut cards) = (self.supply.clone(), Vec::with_capacity(self.size));
        if is_plentiful(&supply, self.size) {
            let kinds = supply.len() as u64;
            let card = |later| supply[(index / kinds.pow(later) % kinds) as usize].0;
            return (0..self.size as u32).rev().map(card).collect();
        }
        for later in (0..self.size).rev() {
            for kind in 0..supply.len() {
                let Some(fewer) = supply[kind].1.checked_sub(1) else { continue };
                supply[kind].1 = fewer;
                let rows = count_rows(&supply, later);
                if index < rows {
                    cards.push(supply[kind].0);
                    break;
                }
                index -= rows;
                supply[kind].1 += 1;
            }
        }
        cards
    }
}

/// Whether no card can run out.
fn is_plentiful(supply: &[(u32, usize)], size: usize) -> bool {
    supply.iter().all(|&(_, copies)| copies >= size)
}

/// Adds one kind at a time: its copies take any of the places in a longer row.
fn count_rows(supply: &[(u32, usize)], size: usize) -> u64 {
    let mut rows = vec![0; size + 1];
    rows[0] = 1;
    for &(_, copies) in supply {
        for length in (1..=size).rev() {
            let with = |taken| binomial(length as u64, taken as u64) * rows[length - taken];
            rows[length] = (0..=copies.min(length)).map(with).sum();
        }
    }
    rows[size]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hands_and_rows_are_numbered_in_order() {
        for supply in [vec![(1, 3), (2, 3), (5, 3)], vec![(1, 2), (2, 1), (5, 2)]] {
            let copies = |row: &[u32], card| row.iter().filter(|&&own| own == card).count();
            let all = (0..216).map(|index| vec![index / 36, index / 6 % 6, index % 6]);
            let fits = |row: &Vec<u32>| {
                supply.iter().map(|&(card, most)| copies(row, card).min(most)).sum::<usize>() == 3
            };
            let hands = Hands::new(supply.clone(), 3, true);
            assert!(
                (0..hands.count()).map(|index| hands.cards(index)).eq(all.clone().filter(fits))
            );
            let (hands, rising) =
                (Hands::new(supply.clone(), 3, false), all.filter(|row| row.is_sorted()));
            assert!((0..hands.count()).map(|index| hands.cards(index)).eq(rising.filter(fits)));
        }
    }
}
