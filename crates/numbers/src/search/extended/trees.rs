//! The trees that make a value: any one of them, or all.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::costs::{Costs, Part};
use super::ways::{Wanted, Way};
use crate::expression::{Node, Operation, Operator, Origin, Tree, Unary, Value};
use crate::model::Number;
use crate::search::distinct::Distinct;
use crate::search::meter::{Stop, Walk, found};

/// A tree with the fewest extras, for a part that can be made.
pub(super) fn any_tree(costs: &Costs, part: Part) -> Result<Tree, Stop> {
    let mut nodes = Vec::new();
    let root = grow(costs, part, &mut nodes)?;
    Ok(Tree { nodes, root })
}

fn grow(costs: &Costs, part: Part, nodes: &mut Vec<Node<Number>>) -> Result<usize, Stop> {
    let cost = costs.cost(part, costs.cap)?.expect("the part can be made");
    let mut first = None;
    found(costs.each_way(part, &Wanted::within(cost, costs.domain), &mut |way, _| {
        first = Some(way);
        Err(Stop::Found)
    }))?;
    let origin = match first.expect("some way has the part's cost") {
        Way::Card => Origin::Card,
        Way::Numeral(numeral) => Origin::Numeral(numeral),
        Way::Unary(unary, operand) => Origin::Unary(unary, grow(costs, operand, nodes)?),
        Way::Binary(operator, left, right) => {
            let (left, right) = (grow(costs, left, nodes)?, grow(costs, right, nodes)?);
            Origin::Binary(Operation { operator, left, right })
        }
    };
    nodes.push(Node { value: part.value.to_number(), origin });
    Ok(nodes.len() - 1)
}

/// A node whose value is chosen, but not yet the way to make it.
#[derive(Clone, Copy)]
struct Goal<'g> {
    node: usize,
    part: Part,
    /// It is added or subtracted, where the other of the two signs would save negating it.
    needs_no_minus: bool,
    /// The unary operator that takes it as an operand.
    under: Option<&'g Goal<'g>>,
    /// The goal to go on with once this one is made.
    next: Option<&'g Goal<'g>>,
}

/// Walks every tree but those in which a run of unary operators comes back to a value, as in `--4`
/// and `1!`: there is no end to those.
pub(super) struct Lister<'a> {
    costs: &'a Costs<'a>,
    ways: FxHashMap<Part, Rc<[Way]>>,
    nodes: Vec<Node<Number>>,
    pub distinct: Distinct<Number>,
}

impl<'a> Lister<'a> {
    pub fn new(costs: &'a Costs<'a>) -> Self {
        Self { costs, ways: FxHashMap::default(), nodes: Vec::new(), distinct: Distinct::new() }
    }

    pub fn list(&mut self, part: Part) -> Walk {
        self.nodes.clear();
        let root = self.goal(part, None);
        self.make(Some(&root))
    }

    fn goal<'g>(&mut self, part: Part, next: Option<&'g Goal<'g>>) -> Goal<'g> {
        self.nodes.push(Node::card(part.value.to_number()));
        Goal { node: self.nodes.len() - 1, part, needs_no_minus: false, under: None, next }
    }

    fn ways(&mut self, part: Part) -> Result<Rc<[Way]>, Stop> {
        if let Some(ways) = self.ways.get(&part) {
            return Ok(Rc::clone(ways));
        }
        let (costs, mut ways) = (self.costs, Vec::new());
        costs.each_way(part, &Wanted::within(costs.cap, costs.domain), &mut |way, cost| {
            ways.push((cost, way));
            costs.keep(3 * size_of::<(u8, Way)>())
        })?;
        // If a limit cuts the list short, it then holds the plainer solutions.
        ways.sort_by_key(|&(cost, _)| cost);
        costs.keep(3 * size_of::<(Part, Rc<[Way]>)>())?;
        Ok(Rc::clone(self.ways.entry(part).or_insert(ways.iter().map(|&(_, way)| way).collect())))
    }

    fn make(&mut self, goal: Option<&Goal>) -> Walk {
        let costs = self.costs;
        costs.meter.spend(1)?;
        let Some(goal) = goal else {
            self.distinct.add_extended(&self.nodes, 0, costs.groups.is_ordered())?;
            return costs.meter.hold(costs.bytes() + self.distinct.bytes());
        };
        let size = self.nodes.len();
        for &way in self.ways(goal.part)?.iter() {
            self.make_by(goal, way)?;
            self.nodes.truncate(size);
        }
        Ok(())
    }

    fn make_by(&mut self, goal: &Goal, way: Way) -> Walk {
        let (operand, then);
        let (origin, next) = match way {
            Way::Card => (Origin::Card, goal.next),
            Way::Numeral(numeral) => (Origin::Numeral(numeral), goal.next),
            Way::Unary(unary, part) => {
                let mut run = std::iter::successors(Some(goal), |goal| goal.under);
                if run.any(|goal| goal.part == part)
                    || (unary == Unary::Negate && goal.needs_no_minus)
                {
                    return Ok(());
                }
                operand = Goal { under: Some(goal), ..self.goal(part, goal.next) };
                (Origin::Unary(unary, operand.node), Some(&operand))
            }
            Way::Binary(operator, left, right) => {
                let is_sum = matches!(operator, Operator::Add | Operator::Subtract);
                let needs_no_minus = is_sum && self.costs.domain.allows(operator.inverse());
                then = Goal { needs_no_minus, ..self.goal(right, goal.next) };
                operand = self.goal(left, Some(&then));
                let operation = Operation { operator, left: operand.node, right: then.node };
                (Origin::Binary(operation), Some(&operand))
            }
        };
        self.nodes[goal.node].origin = origin;
        self.make(next)
    }
}
