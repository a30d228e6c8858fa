//! The extras as their definitions read, sharing no code with the library.

use std::collections::HashMap;

use num_bigint::BigInt;
use num_rational::BigRational as Ratio;
use num_traits::{One, Signed, ToPrimitive, Zero};
use parlour_numbers::{Options, Rules};

pub const EXTRAS: [&str; 6] = ["power", "factorial", "root", "join", "point", "minus"];

pub fn allows(options: &Options, extra: &str) -> bool {
    options.allow.to_string().contains(extra)
        || (extra == "minus" && options.rules == Rules::CountdownTask)
}

pub fn whole(number: i64) -> Ratio {
    BigInt::from(number).into()
}

pub fn is_legal(value: &Ratio, options: &Options) -> bool {
    match options.rules {
        Rules::Countdown => value.is_integer() && value.is_positive(),
        Rules::Krypto => value.is_integer() && !value.is_negative(),
        _ => value.is_integer() || !options.no_fractions,
    }
}

/// `Err` if it is too large to be worth working out, and `Ok(None)` if it has no value.
pub type Worked = Result<Option<Ratio>, ()>;

pub fn binary(left: &Ratio, sign: char, right: &Ratio) -> Worked {
    Ok(match sign {
        '+' => Some(left + right),
        '-' => Some(left - right),
        '*' => Some(left * right),
        '/' => (!right.is_zero()).then(|| left / right),
        _ if !right.is_integer() => None,
        _ if left.is_zero() => right.is_positive().then(Ratio::zero),
        _ if left.abs().is_one() => Some(left.pow(right.numer().bit(0).into())),
        _ => {
            let size = left.numer().bits().max(left.denom().bits()) - 1;
            let exponent = right.to_i32().filter(|n| u64::from(n.unsigned_abs()) * size < 64);
            Some(left.pow(exponent.ok_or(())?))
        }
    })
}

pub fn unary(extra: &str, operand: &Ratio) -> Worked {
    Ok(match extra {
        "minus" => Some(-operand),
        _ if operand.is_negative() => None,
        "root" => Some(Ratio::new(operand.numer().sqrt(), operand.denom().sqrt()))
            .filter(|root| root * root == *operand),
        _ if !operand.is_integer() => None,
        _ => {
            let last = operand.to_i64().filter(|&last| last < 30).ok_or(())?;
            Some((1..=last).map(whole).product())
        }
    })
}

/// Each value with the fewest extras that make it.
pub type Costs = HashMap<Ratio, usize>;

/// All that the cards make, with every numerator and denominator within 10^18.
pub fn values(cards: &[i64], options: &Options) -> Costs {
    let mut rows: Vec<Vec<usize>> = vec![Vec::new()];
    let (mut known, mut all) = (HashMap::new(), Costs::new());
    for size in 1..=cards.len() {
        let longer = |row: &Vec<usize>| {
            let is_next = |place: &usize| match options.in_order {
                true => row.last() < Some(place),
                false => !row.contains(place),
            };
            let places = (0..cards.len()).filter(is_next);
            places.map(|place| [&row[..], &[place]].concat()).collect::<Vec<_>>()
        };
        rows = rows.iter().flat_map(longer).collect();
        for row in &rows {
            let row: Vec<i64> = row.iter().map(|&place| cards[place]).collect();
            if !known.contains_key(&row) {
                known.insert(row.clone(), values_in_order(&row, &known, options));
            }
            if size == cards.len() || options.rules == Rules::Countdown {
                for (value, &cost) in &known[&row] {
                    lower(&mut all, value, cost);
                }
            }
        }
    }
    all
}

fn values_in_order(row: &[i64], shorter: &HashMap<Vec<i64>, Costs>, options: &Options) -> Costs {
    let mut open = Vec::new();
    if let [card] = row {
        open.push((whole(*card), 0));
    }
    if row.iter().all(|card| (0..10).contains(card)) && (row.len() == 1 || allows(options, "join"))
    {
        let digits = row.iter().fold(0, |digits, card| 10 * digits + card);
        for decimals in 0..=if allows(options, "point") { row.len() } else { 0 } {
            if row[0] > 0 || row.len() - decimals < 2 {
                let value = whole(digits) / whole(10).pow(decimals as i32);
                open.push((value, row.len() - 1 + decimals.min(1)));
            }
        }
    }
    let signs = format!("{}{}", options.ops, if allows(options, "power") { "^" } else { "" });
    for cut in 1..row.len() {
        for (left, left_cost) in &shorter[&row[..cut]] {
            for (right, right_cost) in &shorter[&row[cut..]] {
                for sign in signs.chars() {
                    let cost = left_cost + right_cost + usize::from(sign == '^');
                    open.extend(
                        binary(left, sign, right).ok().flatten().map(|value| (value, cost)),
                    );
                }
            }
        }
    }
    let unaries: Vec<_> =
        ["minus", "factorial", "root"].into_iter().filter(|extra| allows(options, extra)).collect();
    let (bound, mut costs) = (BigInt::from(10).pow(18), Costs::new());
    while let Some((value, cost)) = open.pop() {
        let is_within = value.numer().abs() <= bound && *value.denom() <= bound;
        if is_within && is_legal(&value, options) && lower(&mut costs, &value, cost) {
            let results = unaries.iter().filter_map(|extra| unary(extra, &value).ok().flatten());
            open.extend(results.map(|result| (result, cost + 1)));
        }
    }
    costs
}

/// Whether the cost is news.
fn lower(costs: &mut Costs, value: &Ratio, cost: usize) -> bool {
    let is_lower = costs.get(value).is_none_or(|&known| cost < known);
    if is_lower {
        costs.insert(value.clone(), cost);
    }
    is_lower
}
