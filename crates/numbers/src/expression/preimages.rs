//! Undoing each operator of the table, where that can have several answers.

use super::bounded::Bounded;
use super::operator::{Operator, Side, Unary};
use super::value::Value;

/// The operands that give some result.
pub(crate) enum Preimages {
    These([Option<Bounded>; 2]),
    /// Endlessly many, as for `0*x = 0` and `1^x = 1`, so each candidate has to be tried.
    Endless,
}

impl Operator {
    /// The operands on the `unknown` side that make `result` with `known` on the other.
    #[inline(always)]
    pub fn preimages(self, result: Bounded, known: Bounded, unknown: Side) -> Preimages {
        let endless_if =
            |holds| if holds { Preimages::Endless } else { Preimages::These([None; 2]) };
        let (is_zero, gives_zero) = (known.sign() == 0, result.sign() == 0);
        match (self, unknown) {
            (Self::Multiply, _) | (Self::Divide, Side::Right) if is_zero => endless_if(gives_zero),
            (Self::Power, Side::Left) if is_zero => endless_if(result.is_one()),
            (Self::Power, Side::Left) => Preimages::These(result.bases(known)),
            (Self::Power, Side::Right) if is_zero || known.magnitude().is_one() => {
                endless_if(result == known || result == known.magnitude())
            }
            (Self::Power, Side::Right) => Preimages::These([result.exponent(known), None]),
            _ => Preimages::These([self.preimage(&result, &known, unknown), None]),
        }
    }
}

impl Unary {
    /// The operands that give `result`.
    pub fn preimages(self, result: Bounded) -> impl Iterator<Item = Bounded> {
        let operands = match self {
            Self::Negate => [Some(result.negated()), None],
            Self::Factorial => result.factorial_of(),
            Self::Root => [result.times(&result).filter(|_| result.sign() >= 0), None],
        };
        operands.into_iter().flatten()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Number;

    fn values() -> Vec<Bounded> {
        let sizes = "0 1 2 3 4 6 19 20 59 60 1/2 2/3 9/4 5/6 1e6 1e9 999999999 1e18 1e-18 \
                     999999999999999999/1e18 999999998000000001 121645100408832000 7/6e17";
        let sizes = sizes.split(' ').map(|size| Bounded::new(&size.parse().unwrap()).unwrap());
        sizes.flat_map(|size| [size, size.negated()]).collect()
    }

    fn bounded(exact: Option<Number>) -> Option<Bounded> {
        exact.as_ref().and_then(Bounded::new)
    }

    #[test]
    fn bounded_values_and_their_preimages_agree_with_exact_arithmetic() {
        for a in values() {
            for unary in Unary::ALL {
                let result = unary.apply(&a);
                assert_eq!(result, bounded(unary.apply(&a.to_number())), "{unary:?} {a:?}");
                assert!(result.is_none_or(|result| unary.preimages(result).any(|x| x == a)));
                assert!(unary.preimages(a).all(|x| unary.apply(&x) == Some(a)));
            }
            for (b, operator) in values().into_iter().flat_map(|b| Operator::ALL.map(|op| (b, op)))
            {
                let result = operator.apply(&a, &b);
                let exact = operator.apply(&a.to_number(), &b.to_number());
                assert_eq!(result, bounded(exact), "{a:?} {operator:?} {b:?}");
                for (known, other, unknown) in [(a, b, Side::Right), (b, a, Side::Left)] {
                    let Some(result) = result else { continue };
                    if let Preimages::These(these) = operator.preimages(result, known, unknown) {
                        assert!(these.contains(&Some(other)), "{a:?} {operator:?} {b:?}");
                    }
                }
            }
        }
    }
}
