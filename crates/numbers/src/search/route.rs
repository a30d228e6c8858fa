//! What a route, one order of operations that makes the target, is like for a player.

use crate::expression::{Node, Operation, Operator, Origin, Value};

/// What a route is like. The difficulty model's weights name the entries.
pub type Features = [f64; 6];

/// The features of the route that `nodes` make up.
pub(super) fn features<V: Value>(nodes: &[Node<V>], root: usize) -> Features {
    let target = &nodes[root].value;
    let size = |value: &V| value.to_f64().abs().min(target.to_f64().abs()).min(1e9).ln_1p();
    let [mut different, mut sizes, mut factors, mut divisions, mut fraction] = [0.0; 5];
    for (place, Node { value, origin }) in nodes.iter().enumerate() {
        let Operation { operator, right, .. } = match *origin {
            Origin::Card => {
                let is_twin = |other: &Node<V>| other.is_card() && other.value == *value;
                different += f64::from(!nodes[..place].iter().any(is_twin));
                continue;
            }
            Origin::Binary(operation) => operation,
            Origin::Numeral(_) | Origin::Unary(..) => unreachable!("a basic game has no extras"),
        };
        let is_trivial = value.is_one() || nodes[right].value.is_one();
        divisions += f64::from(operator == Operator::Divide && !is_trivial);
        if !value.is_whole() {
            fraction = 1.0;
        }
        if place != root {
            sizes += size(value);
            let cofactor = target.over(value);
            factors +=
                f64::from(value.is_whole() && cofactor.is_some_and(|other| other.is_whole()));
        }
    }
    let ends_in_product = f64::from(nodes[root].operator() == Some(Operator::Multiply));
    [different, sizes, factors, divisions, fraction, ends_in_product]
}
