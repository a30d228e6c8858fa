use parlour_numbers::{Algorithm, Hand, Options, Rules, Status, check, check_reply, solve, steps};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{hand, solved};

pub fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(24),
        failure_persistence: None,
        ..Default::default()
    }
}

fn number(options: &Options) -> BoxedStrategy<String> {
    let mut odd = vec!["1", "25", "100", "3000000000", "9223372036854775807"];
    if options.rules != Rules::Countdown {
        odd.extend(["0", "0"]);
    }
    if options.rules == Rules::TwentyFour {
        odd.extend(["-1", "-4"]);
        if !options.no_fractions {
            odd.extend(["1/2", "-2/3"]);
        }
    }
    prop_oneof![5 => (1..13u8).prop_map(|card| card.to_string()), 1 => select(odd).prop_map(String::from)]
        .boxed()
}

pub fn games(sizes: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = (Hand, Options)> {
    let rules = select(vec![Rules::TwentyFour, Rules::TwentyFour, Rules::Countdown, Rules::Krypto]);
    let ops = prop_oneof![
        Just(vec!["+", "-", "*", "/"]),
        proptest::sample::subsequence(vec!["+", "-", "*", "/"], 1..=3)
    ];
    (rules, ops, prop::bool::weighted(0.2)).prop_flat_map(move |(rules, ops, no_fractions)| {
        let mut options = Options::default();
        (options.rules, options.no_fractions) = (rules, no_fractions);
        options.ops = ops.concat().parse().unwrap();
        let numbers = prop::collection::vec(number(&options), sizes.clone());
        (numbers, number(&options)).prop_map(move |(numbers, target)| {
            (hand(&format!("{} = {target}", numbers.join(" "))), options.clone())
        })
    })
}

pub fn agrees_with_enumeration(hand: &Hand, mut options: Options) {
    options.steps = true;
    let best = solved(hand, &options);
    options.all = true;
    let mut all = solved(hand, &options);
    options.algorithm = Algorithm::Enumerate;
    assert_eq!(all, solved(hand, &options), "{options:?}");
    (all.solutions, all.note) = (None, all.note.filter(|_| all.status != Status::Solved));
    assert_eq!(best, all, "{options:?}");
}

proptest! {
    #![proptest_config(cases(2500))]

    #[test]
    fn the_fast_search_agrees_with_enumeration((hand, options) in games(1..=4)) {
        agrees_with_enumeration(&hand, options);
    }

    #[test]
    fn no_text_makes_a_reader_panic(text in r"\PC{0,30}|([0-9.AQx=()\[\]{}+*/ ÷−é,;-]){0,30}") {
        let _ = text.parse::<Hand>();
        let (hand, options) = (hand("1 2 1/2 -3"), Options::default());
        prop_assert!(check(&hand, &text, &options).is_ok());
        let _ = steps(&hand, &text, &options);
    }

    #[test]
    fn no_reply_makes_the_checker_panic(
        reply in r"(<answer>|</answer>|\\boxed\{|\\frac|\\left|\\|Answer:|\*\*|[{}\n$é1 .(]){0,14}"
    ) {
        prop_assert!(check_reply(&hand("1 1"), &reply, &Options::default()).is_ok());
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn it_agrees_on_five_numbers((hand, options) in games(5..=5)) {
        agrees_with_enumeration(&hand, options);
    }

    #[test]
    fn the_checker_accepts_answers_for_large_hands((hand, mut options) in games(7..=16)) {
        options.time_limit = Some(std::time::Duration::from_millis(20));
        options.steps = true;
        solved(&hand, &options);
    }

    /// Adding a 1 to a hand of six loses no solution, and takes it to the search for large hands.
    #[test]
    fn seven_numbers_solve_what_six_do((six, mut options) in games(6..=6)) {
        options.ops = format!("*{}", options.ops.to_string().replace('*', "")).parse().unwrap();
        if solved(&six, &options).status == Status::Solved {
            let seven = hand(&format!("1 {six}"));
            prop_assert_eq!(solve(&seven, &options, &()).unwrap().status, Status::Solved);
        }
    }
}

#[test]
fn it_agrees_on_six_numbers() {
    let mut options = Options::default();
    options.rules = Rules::Countdown;
    for round in ["2 2 7 7 25 100 = 613", "1 1 4 4 9 9 = 919"] {
        agrees_with_enumeration(&hand(round), options.clone());
    }
}
