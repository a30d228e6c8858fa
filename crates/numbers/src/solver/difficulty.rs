//! How hard a hand is for people.
//!
//! A *route* is one order of operations that makes the target. Its features give it a cost, and a
//! player hits on it with a chance that goes as `exp(-cost)`. Those chances add up to the hand's
//! *ease*, and the time to solve it is a fixed time for reading and answering plus a power of
//! `1 / ease`. The weights are fitted to players' times at 4nums.com by the benchmark.

use crate::model::{Difficulty, Rules};
use crate::request::Game;
use crate::search::{Features, Meter, Stop, each_route};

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

/// The rating, to two decimals, or `None` for a hand with no solution.
pub(crate) fn rate(game: &Game, meter: &Meter) -> Result<Option<f64>, Stop> {
    let model = &Model::FITTED;
    let mut ease = 0.0;
    each_route(game, meter, &mut |route| ease += model.ease(route))?;
    Ok((ease > 0.0).then(|| (model.seconds(ease) * 100.0).round() / 100.0))
}

impl Difficulty {
    /// The band of a [`Solution::difficulty`](crate::Solution::difficulty) under these rules.
    pub fn of(rating: f64, rules: Rules) -> Self {
        let edges = match rules {
            Rules::TwentyFour | Rules::CountdownTask => [7.5, 10.0, 17.0],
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
pub fn routes(
    hand: &crate::model::Hand,
    options: &crate::request::Options,
) -> Result<Vec<Features>, crate::model::Error> {
    let mut routes = Vec::new();
    let meter = Meter::new(&(), None, None);
    each_route(&Game::new(hand, options)?, &meter, &mut |route| routes.push(*route))
        .map_err(|_| crate::model::Error::Cancelled)?;
    Ok(routes)
}
