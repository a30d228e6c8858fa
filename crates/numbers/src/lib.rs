//! Exact solvers and checkers for the 24 game, Countdown and Krypto.
//!
//! ```
//! use parlour_numbers::{Hand, Options, Rules, Status, Verdict, check, solve};
//!
//! let hand = Hand::new([3, 3, 8, 8])?;
//! let mut options = Options::default();
//! assert_eq!(solve(&hand, &options, &())?.expression.as_deref(), Some("8/(3-8/3)"));
//! assert_eq!(check(&hand, "8 ÷ (3 − 8 ÷ 3) = 24", &options)?.status, Verdict::Right);
//!
//! options.rules = Rules::Countdown;
//! let round: Hand = "25 50 75 100 3 6 = 952".parse()?;
//! assert_eq!(solve(&round, &options, &())?.status, Status::Solved);
//! # Ok::<(), parlour_numbers::Error>(())
//! ```
//!
//! | To | Call |
//! |---|---|
//! | solve a hand, list its distinct solutions or rate it | [`solve`], with [`Options`] |
//! | make each of a run of targets, as in four fours | [`solve_targets`] |
//! | help a player | [`hint`], [`steps`] |
//! | check an answer | [`check`], or [`check_reply`] for a language model's whole reply |
//! | judge unfinished working | [`check_step`] |
//! | set puzzles | [`deal`], [`worksheet`] |
//! | mark a class | [`mark`] |
//! | solve a whole deck | [`census`] |
//!
//! Long work takes a [`Watcher`], for which `&()` will do. Nothing here prints or touches a file,
//! and the crate builds for WebAssembly.

// Each folder imports only from those that come later in this order: `deck`, `solver`, `search`,
// `answer`, `request`, `expression`, `model`.
mod answer;
#[cfg(feature = "records")]
#[doc(hidden)]
pub mod batch;
mod deck;
#[allow(dead_code, reason = "the checker and the search take up the extras next")]
mod expression;
#[allow(dead_code, unused_imports, reason = "likewise")]
mod model;
#[allow(dead_code, reason = "likewise")]
mod request;
mod search;
mod solver;

pub use answer::{Step, steps};
pub use deck::{Census, DealOptions, Deck, census, census_by_hand, deal, worksheet};
pub use deck::{Marks, Sheet, mark, worksheet_with};
pub use expression::Ops;
pub use model::{Algorithm, Difficulty, Error, Extras, Hand, Number, Rules, Targets};
pub use request::{Limit, Options, Progress, Watcher};
pub use solver::{Check, StepCheck, Verdict, check, check_reply, check_step};
pub use solver::{Closest, Coverage, Solution, Status, hint, solve, solve_targets};

/// The difficulty model's insides, for the benchmark that refits it. Not a stable interface.
#[cfg(feature = "fitting")]
#[doc(hidden)]
pub mod fitting {
    pub use crate::search::Features;
    pub use crate::solver::difficulty::{Model, routes};
}
