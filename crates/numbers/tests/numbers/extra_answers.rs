//! Checking answers and working with extras and in order.

use num_rational::BigRational as Ratio;
use parlour_numbers::{Hand, Options, Rules, Verdict, check, check_reply, check_step, steps};
use proptest::prelude::*;
use proptest::sample::select;

use crate::extras::rules_with_extras;
use crate::plain::{self, Worked, allows};
use crate::properties::cases;
use crate::{allowing, hand, under};

/// Extras, and perhaps the word `order`.
fn rules(words: &str) -> Options {
    let mut options = allowing(&words.replace("order", ""));
    options.in_order = words.contains("order");
    options
}

#[test]
fn accepts_extras_however_they_are_written() {
    for (text, extras, answer) in [
        ("1 2 5", "power", "5^2-1"),
        ("1 2 5", "power", "5**2 - 1 = 24"),
        ("1 2 5", "power", "5²−1"),
        ("1 2 5", "power", r"$5^{2}-1$"),
        ("2 3 2 = 512", "power", "2^3^2"),
        ("2 1 0 = 1024", "power,join", "2¹⁰"),
        ("2 1 48", "power,minus", "48×2⁻¹"),
        ("2 2 = -4", "power,minus", "-2^2"),
        ("-2 2 = 4", "power", "(-2)^2"),
        ("4", "factorial", "4!=24"),
        ("4 6", "factorial", "4*6 = 24!"),
        ("1 3", "factorial", "(1+3)! = 4! = 24!"),
        ("3 = 720", "factorial", "(3!)!"),
        ("3 64", "root", "3√64"),
        ("3 64", "root", r"3\sqrt{64}"),
        ("3 64", "root", "SQRT (64) x 3"),
        ("9 4", "root,factorial", "√9!×4"),
        ("2 4 = 4", "root,power", "√2^4"),
        ("256 6", "root", "√√256*6"),
        ("2 4", "join", "24"),
        ("44 4 4 = 88", "join", "44+44"),
        ("4 0 6", "join,point", "4.0*6"),
        ("1/2 0 5 = 1/4", "join,point", "0.5*.5"),
        ("1/2 1 2 96", "point", "(1/2)*0.5*96"),
        ("4 = 2/5", "point", ".4=2/5"),
        ("3 -3 = 9", "minus", "-3*-3"),
        ("1 25", "minus", "-(1-25)"),
        ("0 24", "minus", "-0+24"),
        ("4 4 20", "join,minus", "-(-44+20)"),
        ("1 2 3 4", "order", "1*2*3*4"),
        ("1 2 3 = 4", "order,join", "12/3"),
        ("1 2 3", "factorial", "3! = 3x2x1 = 6, 6-2 = 4, 4! = 24, 24x1 = 24"),
        ("4 4 4 4 = 16", "all", "√4 = 2, 4/.4 = 10, 10-2 = 8, 4! = 24, 24-8 = 16"),
        ("1 2 3 4", "join", "3*4=12, 12+12=24"),
        ("2 2 4 = 8", "join", "2+2=4, 4+4=8"),
        ("1 1 2 1 1 = 6", "order", "1+1=2, 2+2=4, 1+1=2, 2+4=6"),
        ("1 1 5 1 1 = 11", "order", "1+1=2, 5*2=10, 1*1=1, 1+10=11"),
        ("3 3 8 8", "minus", "8/3=8/3, 3-8/3=1/3, 8 ÷ 1/3=24"),
    ] {
        let check = check(&hand(text), answer, &rules(extras)).unwrap();
        assert_eq!(check.status, Verdict::Right, "{check:?}");
    }
    let reply = r"So \boxed{\sqrt{4}^{2} \times 3!}";
    assert_eq!(check_reply(&hand("2 3 4"), reply, &rules("all")).unwrap().status, Verdict::Right);
    let task = under(Rules::CountdownTask);
    assert_eq!(check(&hand("3 5 = 2"), "-3 + 5", &task).unwrap().status, Verdict::Right);
}

#[test]
fn says_what_is_wrong_with_extras() {
    for (text, extras, answer, expected) in [
        ("9 9 9", "all", "9^9^9!", "9 ^ 362880 is too large"),
        ("9", "all", "(9!)!", "362880! is too large"),
        ("0 0", "all", "0^0", "0 ^ 0 has no value"),
        ("4 5", "all", "4^.5", "an exponent must be whole"),
        ("2", "all", "sqrt(2)", "sqrt(2) is not a whole number or a fraction"),
        ("1 2", "all", "(1/2)!", "(1/2)! has no value"),
        ("3", "all", "3!!", "'!!' is a double factorial"),
        ("1 5", "all", "5²-1", "2 is not in the hand"),
        ("4 4", "all", r"\sqrt[4]{4}", r"'\' is not allowed"),
        (
            "4",
            "power",
            "4!",
            "'!' (a factorial) is not allowed: use only the numbers, + - * / ^ and",
        ),
        ("-2 2 = 4", "power", "-2^2", "a minus sign before a power"),
        ("2 2 = 4", "power,minus", "-2^2", "it makes -4, not 4"),
        ("0 4 6", "join", "04*6", "0 is not used"),
        ("2 4 6", "join", "24", "6 is not used"),
        ("2 4 4", "join", "44-24", "4 is used too many times"),
        ("2 4", "join", "35", "35 is not in the hand"),
        ("12 4 = 124", "join", "124", "124 is not in the hand"),
        ("4 4 = 22/5", "point", "4.4", "22/5 is not in the hand"),
        ("1 1 4", "join", "1+1=2, 24=24", "step 2: only the hand's own cards can be joined"),
        ("2 3 12", "point", "2+3=5, 12/.5=24", "step 2: only the hand's own cards"),
        ("1 2 3 4", "order", "4*3*2*1", "the numbers must keep the order 1 2 3 4"),
        ("1 2 3 4", "order", "1*3=3, 3*2*4=24", "step 1: the numbers must keep the order"),
        ("4 2", "order,join", "24", "the numbers must keep the order 4 2"),
    ] {
        let reason = check(&hand(text), answer, &rules(extras)).unwrap().reason.expect(answer);
        assert!(reason.starts_with(expected), "{answer}: {reason}");
    }
}

#[test]
fn no_answer_takes_unbounded_work() {
    let reason = |text: &str, extras, answer: &str| {
        check(&hand(text), answer, &rules(extras)).unwrap().reason.unwrap()
    };
    assert!(reason("4", "all", &format!("{}4", "-√".repeat(1000))).contains("the limit is 200"));
    assert!(reason("4 6", "all", "4*6 = 9^9^9^9 = 24").contains("too large"));
    let idle = "1!=1, ".repeat(1500);
    assert!(reason(&"1 ".repeat(16), "all,order", &idle).contains("too many ways"));
    let pairs = "1+1=2, ".repeat(8) + &"2+2=4, ".repeat(4) + "4+4=8, 4+4=8, 8+8=16";
    let ones = hand(&format!("{}= 16", "1 ".repeat(16)));
    assert_eq!(check(&ones, &pairs, &rules("order")).unwrap().reason, None);
}

#[test]
fn a_step_leaves_a_solution_only_if_the_rules_still_allow_it() {
    let solvable =
        |text, extras, step| check_step(&hand(text), step, &rules(extras)).unwrap().solvable;
    assert_eq!(solvable("1 1 4", "join", "1+1=2"), Some(false));
    assert_eq!(solvable("1 1 2 2 = 24", "join", "1+1=2"), Some(true));
    assert_eq!(solvable("1 1 2 3 = 25", "join", "1+1=2"), Some(true));
    assert_eq!(solvable("1 1 2 3 = 66", "join", "1+1=2"), Some(false));
    assert_eq!(solvable("1 1 8 = 4", "order", "1+1=2"), Some(false));
    assert_eq!(solvable("1 1 8 1 1 = 5", "order", "1+1=2"), Some(true));
    assert_eq!(solvable("9 99 2", "power", "9^99"), None);
}

#[test]
fn steps_show_each_extra() {
    let working = steps(&hand("4 4 4 9"), "-44/.4+sqrt(9)!", &rules("all,order")).unwrap();
    let expected = [
        "-(44) = -44 (left: -44 4 9)",
        "(-44) / .4 = -110 (left: -110 9)",
        "sqrt(9) = 3 (left: -110 3)",
        "3! = 6 (left: -110 6)",
        "(-110) + 6 = -104 (left: -104)",
    ];
    assert_eq!(working.iter().map(ToString::to_string).collect::<Vec<_>>(), expected);
    let record = serde_json::to_string(&working[3]).unwrap();
    assert_eq!(record, r#"{"operands":[3],"operator":"!","result":6,"left":["-110",6]}"#);
}

#[derive(Clone, Debug)]
enum Tree {
    /// Digit cards, and how many of them follow the point.
    Digits(Vec<i64>, usize),
    Unary(&'static str, Box<Tree>),
    Binary(Box<Tree>, char, Box<Tree>),
}

fn trees() -> impl Strategy<Value = Tree> {
    let numeral = (prop::collection::vec(1..10_i64, 1..=2), 0..=2_usize);
    let leaf = prop_oneof![
        6 => (1..5_i64).prop_map(|card| Tree::Digits(vec![card], 0)),
        1 => numeral.prop_map(|(cards, decimals)| Tree::Digits(cards.clone(), decimals.min(cards.len()))),
    ];
    leaf.prop_recursive(3, 8, 2, |part| {
        let (extra, sign) = (select(&["minus", "factorial", "root"][..]), select(&['+', '-', '*', '/', '^'][..]));
        prop_oneof![
            1 => (extra, part.clone()).prop_map(|(extra, part)| Tree::Unary(extra, part.into())),
            2 => (part.clone(), sign, part).prop_map(|(a, sign, b)| Tree::Binary(a.into(), sign, b.into())),
        ]
    })
}

impl Tree {
    fn cards(&self) -> Vec<i64> {
        match self {
            Self::Digits(cards, _) => cards.clone(),
            Self::Unary(_, part) => part.cards(),
            Self::Binary(left, _, right) => [left.cards(), right.cards()].concat(),
        }
    }

    /// With only the brackets that Python would need, in a place that binds as tightly as `level`.
    fn text(&self, level: u8) -> String {
        let (own, text) = match self {
            Self::Digits(cards, decimals) => {
                let mut text: String = cards.iter().map(i64::to_string).collect();
                if *decimals > 0 {
                    text.insert(cards.len() - decimals, '.');
                }
                (5, text)
            }
            Self::Unary("minus", part) => (2, format!("-{}", part.text(2))),
            Self::Unary("root", part) => (5, format!("sqrt({})", part.text(0))),
            Self::Unary(_, part) => (4, format!("{}!", part.text(5))),
            Self::Binary(left, '^', right) => (3, format!("{}**{}", left.text(4), right.text(2))),
            Self::Binary(left, sign, right) => {
                let own = u8::from("*/".contains(*sign));
                (own, format!("{}{sign}{}", left.text(own), right.text(own + 1)))
            }
        };
        if own < level { format!("({text})") } else { text }
    }

    /// It has none if it breaks the rules.
    fn value(&self, options: &Options) -> Worked {
        let value = match self {
            Self::Digits(cards, decimals) => {
                let is_allowed = (cards.len() == 1 || allows(options, "join"))
                    && (*decimals == 0 || allows(options, "point"));
                let digits = cards.iter().fold(0, |digits, card| 10 * digits + card);
                is_allowed.then(|| Ratio::new(digits.into(), 10i64.pow(*decimals as u32).into()))
            }
            Self::Unary(extra, part) => match part.value(options)? {
                Some(part) if allows(options, extra) => plain::unary(extra, &part)?,
                _ => None,
            },
            Self::Binary(left, sign, right) => {
                let is_allowed = options.ops.to_string().contains(*sign)
                    || (*sign == '^' && allows(options, "power"));
                match left.value(options)?.zip(right.value(options)?) {
                    Some((left, right)) if is_allowed => plain::binary(&left, *sign, &right)?,
                    _ => None,
                }
            }
        };
        Ok(value.filter(|value| plain::is_legal(value, options)))
    }
}

proptest! {
    #![proptest_config(cases(8000))]

    #[test]
    fn the_checker_agrees_with_an_independent_evaluator(
        tree in trees(),
        mut options in rules_with_extras(),
        allows_all in any::<bool>(),
        turn in 0..3_usize,
    ) {
        if allows_all {
            options.allow = parlour_numbers::Extras::ALL;
        }
        let (written, mut cards) = (tree.cards(), tree.cards());
        cards.rotate_left(turn % written.len());
        if let Ok(value) = tree.value(&options) {
            // No tree makes this target, so the checker has to give the value of any that is legal.
            let hand = Hand::new(cards.clone()).unwrap().with_target(1_000_000_007);
            let check = check(&hand, &tree.text(0), &options).unwrap();
            let expected = value.filter(|_| !options.in_order || cards == written);
            let found = check.value.as_ref().map(ToString::to_string);
            prop_assert_eq!(found, expected.map(|value| value.to_string()), "{:?}", check);
        }
    }

    /// Whatever the reading, working that passes proves a solution, and these hands have none.
    #[test]
    fn no_text_with_extras_solves_a_hand_that_has_no_solution(
        text in r"([1237]|[12][-+*/^][12]|11|\.|!|√|²|⁻|sqrt|\\sqrt|\*\*|-|=|=7|, |\n| |\(|\)|\{|\}|é){0,12}",
        extras in select(&["all", "all,order"][..]),
    ) {
        let (hand, options) = (hand("1 1 = 7"), rules(extras));
        prop_assert_eq!(check(&hand, &text, &options).unwrap().status, Verdict::Wrong);
        prop_assert_ne!(check_step(&hand, &text, &options).unwrap().solvable, Some(true));
        prop_assert!(check_reply(&hand, &text, &options).is_ok());
        let _ = steps(&hand, &text, &options);
    }
}
