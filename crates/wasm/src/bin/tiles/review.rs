//! Where the moves just played were longer than they had to be.

use parlour_tiles::{Mistake, Notation};
use parlour_wasm::{Result, record};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::play::describe;
use crate::search::{Reporter, with_solver};
use crate::{board_of, letters, options, play, slide};

/// Reviews `moves`. If they stop short of the goal, the solver's own finish them first.
#[wasm_bindgen]
pub fn review(start: &str, goal: &str, metric: &str, moves: &str) -> Result<String> {
    let (start, mut end) = (board_of(start)?, board_of(start)?);
    let (options, played) = (options(&start, goal, metric)?, play(&mut end, moves)?);
    let check = with_solver(&start, &options, |solver| {
        let rest = solver.solve(&end, &options, &())?.moves.unwrap_or_default();
        let whole = letters(&[&played[..], &rest].concat());
        solver.review(&start, &whole, Notation::Tile, &options, &Reporter)
    })?;
    let Some(review) = check.review else {
        return Err(JsError::new("no way was found to finish these moves"));
    };
    let pushes: Vec<_> = options.metric.split(&played).collect();
    let is_own = |mistake: &&Mistake| mistake.through.unwrap_or(mistake.number) <= pushes.len();
    let fields = |mistake: &Mistake| {
        let mut board = start.clone();
        slide(&mut board, &pushes[..mistake.number - 1].concat());
        let is_single = mistake.through.is_none();
        let push = |push: &[_]| {
            (is_single && !push.is_empty()).then(|| describe(&mut board.clone(), push))
        };
        json!({
            "move": mistake.number,
            "through": mistake.through,
            "played": push(&mistake.played),
            "best": push(&mistake.best),
            "cost": mistake.cost,
        })
    };
    Ok(record(json!({
        "length": pushes.len(),
        "mistakes": review.mistakes.iter().filter(is_own).map(fields).collect::<Value>(),
        "unproved": review.unproved.min(pushes.len()),
        "shorter": {
            "moves": letters(&review.shorter),
            "optimal": check.excess.is_some(),
            "lower_bound": check.lower_bound,
        },
    })))
}
