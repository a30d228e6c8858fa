//! The complete search of a basic game in one domain, on the fastest arithmetic that is safe for the hand.

use super::backward::{ROOT, Visitor, Walker};
use super::distinct::Distinct;
use super::meter::{Meter, Stop, Walk, found};
use super::route::{Features, features};
use super::table::Table;
use crate::expression::{Tree, Unreduced, Value, Written, weight};
use crate::model::Number;
use crate::request::{Domain, Game};

/// Evaluates `$body`, a `Result`, with `$search` bound to a [`Search`] of the right kind of value.
macro_rules! with_search {
    ($game:expr, $domain:expr, $meter:expr, |$search:ident| $body:expr) => {{
        use $crate::expression::Unreduced;
        use $crate::model::Number;
        use $crate::search::complete::{Kind, Search};
        match Kind::fastest($game, $domain) {
            Kind::Whole => with_search!(i64, $game, $domain, $meter, |$search| $body),
            Kind::Unreduced => with_search!(Unreduced, $game, $domain, $meter, |$search| $body),
            Kind::Exact => with_search!(Number, $game, $domain, $meter, |$search| $body),
        }
    }};
    ($kind:ty, $game:expr, $domain:expr, $meter:expr, |$search:ident| $body:expr) => {
        match Search::<$kind>::new($game, $domain, $meter) {
            Ok(ref mut $search) => $body,
            Err(stop) => Err(stop),
        }
    };
}
pub(super) use with_search;

/// The types that implement [`Value`].
pub(super) enum Kind {
    Whole,
    Unreduced,
    Exact,
}

impl Kind {
    pub fn fastest(game: &Game, domain: Domain) -> Self {
        let numbers = || game.cards.iter().chain([&game.target]);
        let fit_a_word = || weight(game.cards).and(weight([&game.target])).is_some();
        // Only `weight` shows that the faster kinds lose nothing.
        if !domain.fractions && numbers().all(Number::is_whole) && fit_a_word() {
            Self::Whole
        } else if game.cards.len() <= 4
            && weight(numbers()).is_some_and(|weight| weight <= Unreduced::MAX_WEIGHT)
        {
            Self::Unreduced
        } else {
            Self::Exact
        }
    }
}

/// Whether a basic game has a solution.
///
/// The walk alone uses each card at most twice, but the target only once. So unreduced fractions
/// serve here for larger hands than where its trees are worked on, such as four cards below 100.
pub(super) fn has_solution(game: &Game, meter: &Meter) -> Result<bool, Stop> {
    let domain = game.widest();
    let uses = game.cards.iter().chain(game.cards).chain([&game.target]);
    let first = if domain.fractions && game.cards.len() <= 4 && weight(uses).is_some() {
        Search::<Unreduced>::new(game, domain, meter)?.first()
    } else {
        with_search!(game, domain, meter, |search| search.first())
    };
    Ok(first?.is_some())
}

/// How far from the target values are asked for one by one, before all values are scanned. The
/// spare room of [`weight`] covers it.
const NEARBY: i64 = 4;

pub(super) struct Search<'a, V> {
    game: &'a Game<'a>,
    table: Table<'a, V>,
    target: V,
}

impl<'a, V: Value> Search<'a, V> {
    pub fn new(game: &'a Game<'a>, domain: Domain, meter: &'a Meter<'a>) -> Result<Self, Stop> {
        assert!(game.is_basic(), "the shortcuts of this search would miss solutions");
        let table = Table::new(game.cards, domain, meter)?;
        Ok(Self { game, table, target: V::from_number(&game.target) })
    }

    /// Visits the trees that make the target from `size` cards.
    fn walk(&mut self, size: usize, chains_only: bool, visit: &mut Visitor<V>) -> Walk {
        self.grow_for(size)?;
        Walker::new(&self.table, chains_only, visit).walk(size, &self.target)
    }

    /// Stores as much as balances the cost of building the table against that of asking it.
    fn grow_for(&mut self, size: usize) -> Walk {
        let cards = self.game.cards.len();
        self.table.grow(match size {
            0..=2 => 1,
            3 => 2,
            4 if cards == 4 => 2,
            4 | 5 => 3,
            8.. if cards <= 10 => 5,
            _ => 4,
        })
    }

    /// Whether every solution has a more elegant twin whose sums and products are plain chains.
    fn chains_suffice(&self) -> bool {
        let ops = self.table.domain.ops;
        self.game.cards.iter().all(|card| card.is_whole() && card.sign() >= 0)
            && self.table.domain.least_sign >= 0
            && ops.iter().all(|operator| operator.commutes() || ops.has(operator.inverse()))
    }

    /// Any solution with the fewest cards.
    pub fn first(&mut self) -> Result<Option<Tree>, Stop> {
        let mut first = None;
        found(self.game.sizes().try_for_each(|size| {
            self.walk(size, false, &mut |nodes| {
                first = Some(Tree::new(nodes, ROOT));
                Err(Stop::Found)
            })
        }))?;
        Ok(first)
    }

    /// The most elegant solution, given that the more elegant domains have none.
    pub fn most_elegant(&mut self) -> Result<Option<String>, Stop> {
        let chains_only = self.chains_suffice();
        let (mut best, mut candidate) = (None::<Written>, Written::default());
        for size in self.game.sizes() {
            self.walk(size, chains_only, &mut |nodes| {
                candidate.rewrite(nodes, ROOT);
                let best = best.get_or_insert_with(|| candidate.clone());
                if candidate < *best {
                    std::mem::swap(best, &mut candidate);
                }
                Ok(best.parentheses)
            })?;
            if best.is_some() {
                break;
            }
        }
        Ok(best.map(Written::into_text))
    }

    /// The distinct solutions, and whether the walk saw them all.
    pub fn distinct(&mut self) -> (Vec<String>, Walk) {
        let chains_only = self.chains_suffice();
        let meter = self.table.meter;
        let mut distinct = Distinct::new();
        let walk = self.game.sizes().try_for_each(|size| {
            self.grow_for(size)?;
            let table_bytes = self.table.bytes();
            self.walk(size, chains_only, &mut |nodes| {
                distinct.add(nodes, ROOT)?;
                meter.hold(table_bytes + distinct.bytes()).map(|()| u8::MAX)
            })
        });
        (distinct.into_sorted(), walk)
    }

    /// Visits the features of every way to the target.
    pub fn routes(&mut self, visit: &mut dyn FnMut(&Features)) -> Walk {
        self.game.sizes().try_for_each(|size| {
            self.walk(size, false, &mut |nodes| {
                visit(&features(nodes, ROOT));
                Ok(u8::MAX)
            })
        })
    }

    /// The value nearest to a target that can't be made, the lower of two as near. Only for rules
    /// with whole values and any number of cards.
    pub fn closest(&mut self) -> Result<Number, Stop> {
        let target = self.target.clone();
        for offset in (1..=NEARBY).flat_map(|distance| [-distance, distance]) {
            let nearby = target.plus(&V::from_number(&offset.into()));
            self.target = nearby.expect("a sum has a value");
            if let Some(mut tree) = self.first()? {
                return Ok(tree.nodes.swap_remove(tree.root).value);
            }
        }
        self.target = target;
        self.scan_for_closest()
    }

    fn scan_for_closest(&mut self) -> Result<Number, Stop> {
        self.table.grow(self.game.cards.len().saturating_sub(2).min(6))?;
        let minus = |a: &V, b: &V| a.minus(b).expect("a difference has a value");
        let mut closest = V::from_number(&self.game.cards[0]);
        let mut least_distance = minus(&closest, &self.target).magnitude();
        for subset in self.game.sizes().flat_map(|size| self.table.subsets(size)) {
            self.table.each_value(subset, &mut |value| {
                let offset = minus(value, &self.target);
                let order = offset.magnitude().compare(&least_distance);
                if order.is_lt() || (order.is_eq() && offset.sign() < 0) {
                    (closest, least_distance) = (value.clone(), offset.magnitude());
                }
                Ok(())
            })?;
        }
        Ok(closest.to_number())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Hand;
    use crate::request::Options;
    use crate::search::Random;

    /// The tests' overflow checks watch the bound.
    #[test]
    fn hands_at_the_edge_of_unreduced_fractions_get_the_exact_verdict() {
        let (mut random, meter, mut solvable) = (Random::new(1), Meter::new(&(), None, None), 0);
        for _ in 0..4000 {
            let cards = [(); 4].map(|()| 90 + random.below(25) as i64);
            let hand = Hand::new(cards).unwrap().with_target(random.below(130) as i64 - 10);
            let game = Game::new(&hand, &Options::default()).unwrap();
            let exact = Search::<Number>::new(&game, game.domain, &meter)
                .and_then(|mut exact| exact.first());
            let expected = exact.is_ok_and(|tree| tree.is_some());
            assert_eq!(has_solution(&game, &meter).ok(), Some(expected), "{hand}");
            solvable += usize::from(expected);
        }
        assert!(solvable > 100, "{solvable}");
    }
}
