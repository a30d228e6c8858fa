//! How hard a hand is for people.
//!
//! A *route* is one order of operations that makes the target. Its features give it a cost, and a
//! player hits on it with a chance that goes as `exp(-cost)`. Those chances add up to the hand's
//! *ease*, and the time to solve it is a fixed time for reading and answering plus a power of
//! `1 / ease`. The weights are fitted to players' times at 4nums.com by the benchmark.

use crate::game::Game;
use crate::operator::Operator;
use crate::search::each_route;
use crate::tree::{Node, Operation};
use crate::value::Value;
use crate::watch::{Budget, Stop};
use crate::{Difficulty, Rules};

const FEATURE_COUNT: usize = 6;

/// What a route is like. [`Model::FITTED`] names the entries.
pub type Features = [f64; FEATURE_COUNT];

/// The numbers that turn routes into seconds.
#[derive(Clone, Copy, Debug)]
pub struct Model {
    /// The logarithm of the thinking time at an ease of 1.
    pub intercept: f64,
    /// How steeply the thinking time falls as the ease grows.
    pub power: f64,
    /// The cost of each feature.
    pub weights: Features,
}

impl Model {
    /// The seconds that even the easiest hand takes.
    pub const BASE_SECONDS: f64 = 4.0;

    /// The model in use.
    pub const FITTED: Self = Self {
        intercept: 0.02,
        power: 0.44,
        weights: [
            0.76,  // each different number among the cards used
            0.80,  // the size of each value on the way: ln(1 + value), no more than the target's
            -1.14, // each value on the way that is a factor of the target
            1.58,  // each division, except by 1 or of a number by itself
            4.02,  // any fraction
            1.33,  // a multiplication as the last step
        ],
    };

    /// A route's share of the ease.
    pub fn ease(&self, route: &Features) -> f64 {
        (-self.weights.iter().zip(route).map(|(weight, feature)| weight * feature).sum::<f64>())
            .exp()
    }

    /// The time to solve a hand whose routes add up to `ease`.
    pub fn seconds(&self, ease: f64) -> f64 {
        Self::BASE_SECONDS + (self.intercept - self.power * ease.ln()).exp()
    }
}

/// The features of the route that `nodes` make up.
pub(crate) fn features<V: Value>(nodes: &[Node<V>], root: usize) -> Features {
    let target = &nodes[root].value;
    let size = |value: &V| value.to_f64().abs().min(target.to_f64().abs()).min(1e9).ln_1p();
    let [mut different, mut sizes, mut factors, mut divisions, mut fraction] = [0.0; 5];
    for (place, Node { value, operation }) in nodes.iter().enumerate() {
        let Some(Operation { operator, right, .. }) = *operation else {
            let is_twin = |other: &Node<V>| other.operation.is_none() && other.value == *value;
            different += f64::from(!nodes[..place].iter().any(is_twin));
            continue;
        };
        let is_trivial = value.is_one() || nodes[right].value.is_one();
        divisions += f64::from(operator == Operator::Divide && !is_trivial);
        if !value.is_whole() {
            fraction = 1.0;
        }
        if place != root {
            sizes += size(value);
            let cofactor = target.apply(Operator::Divide, value);
            factors +=
                f64::from(value.is_whole() && cofactor.is_some_and(|other| other.is_whole()));
        }
    }
    let ends_in_product = f64::from(nodes[root].operator() == Some(Operator::Multiply));
    [different, sizes, factors, divisions, fraction, ends_in_product]
}

/// The rating, to two decimals, or `None` for a hand with no solution.
pub(crate) fn rate(game: &Game, budget: &Budget) -> Result<Option<f64>, Stop> {
    let model = &Model::FITTED;
    let mut ease = 0.0;
    each_route(game, budget, &mut |route| ease += model.ease(route))?;
    Ok((ease > 0.0).then(|| (model.seconds(ease) * 100.0).round() / 100.0))
}

impl Difficulty {
    /// The band of a [`Solution::difficulty`](crate::Solution::difficulty) under these rules.
    pub fn of(rating: f64, rules: Rules) -> Self {
        let edges = match rules {
            Rules::TwentyFour => [7.5, 10.0, 17.0],
            Rules::Krypto => [4.43, 4.77, 5.26],
            Rules::Countdown => [30.0, 140.0, 640.0],
        };
        let bands = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];
        bands[edges.partition_point(|&edge| edge <= rating)]
    }
}

/// The features of each route of a hand.
///
/// # Errors
/// If the hand doesn't fit the rules.
#[cfg(feature = "fitting")]
pub fn routes(hand: &crate::Hand, options: &crate::Options) -> Result<Vec<Features>, crate::Error> {
    let mut routes = Vec::new();
    let budget = Budget::new(&(), None, None);
    each_route(&Game::new(hand, options)?, &budget, &mut |route| routes.push(*route))
        .map_err(|_| crate::Error::Cancelled)?;
    Ok(routes)
}
