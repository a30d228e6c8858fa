//! The steps of A*, laid out for a page that walks through them.

use std::cmp::Reverse;

use parlour_tiles::explain::{Cost, Step};
use parlour_tiles::{Algorithm, Board};
use parlour_wasm::{Result, record};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::play::describe;
use crate::search::{Reporter, with_solver};
use crate::{board_of, letters, options};

/// How much of each step's open list is given.
const OPEN_SHOWN: usize = 6;

/// Runs A* with single-tile moves, and gives its first `steps` and what the whole search took.
#[wasm_bindgen]
pub fn explain(board: &str, goal: &str, heuristic: &str, steps: usize) -> Result<String> {
    let board = board_of(board)?;
    let mut options = options(&board, goal, "single")?;
    (options.algorithm, options.heuristic) = (Algorithm::AStar, heuristic.parse()?);
    let found = with_solver(&board, &options, |it| it.explain(&board, steps, &options, &Reporter))?;
    let estimate = found.estimates.iter().find(|(name, _)| *name == options.heuristic);
    let mut tree = Tree::default();
    let steps: Value = found.steps.iter().map(|step| tree.expand(step)).collect();
    Ok(record(json!({
        "nodes": tree.fields,
        "steps": steps,
        "estimate": estimate.map(|(_, value)| value),
        "expanded": found.expanded,
        "length": found.length,
        "lowerBound": found.lower_bound,
    })))
}

/// The nodes so far, by number.
#[derive(Default)]
struct Tree {
    fields: Vec<Value>,
    paths: Vec<String>,
    /// In A*'s order: the least *f*, then the least *h*, and then the newest.
    open: Vec<(usize, usize, Reverse<usize>)>,
}

impl Tree {
    fn add(&mut self, cost: Cost, path: String, parent: Option<usize>, push: Value) {
        let entry = (cost.g + cost.h, cost.h, Reverse(self.paths.len()));
        self.open.insert(self.open.partition_point(|other| *other < entry), entry);
        let Cost { g, h, .. } = cost;
        self.fields.push(json!({ "g": g, "h": h, "path": path, "parent": parent, "push": push }));
        self.paths.push(path);
    }

    fn remove(&mut self, node: usize) {
        self.open.retain(|entry| entry.2.0 != node);
    }

    fn expand(&mut self, step: &Step) -> Value {
        if self.paths.is_empty() {
            self.add(step.cost, String::new(), None, Value::Null);
        }
        self.remove(step.node);
        for child in &step.successors {
            child.known.inspect(|known| self.remove(known.node));
            let path = self.paths[step.node].clone() + &letters(&child.slides);
            let push = describe(&mut Board::clone(&step.board), &child.slides);
            self.add(child.cost, path, Some(step.node), push);
        }
        let front: Vec<_> = self.open.iter().take(OPEN_SHOWN).map(|entry| entry.2.0).collect();
        json!({
            "node": step.node,
            "nodes": self.paths.len(),
            "opened": step.successors.len(),
            "dropped": step.dropped.len(),
            "front": front,
            "open": step.open,
            "closed": step.closed,
        })
    }
}
