//! Solving with extras, in order, and for many targets.

use std::time::Duration;

use parlour_numbers::{Coverage, DealOptions, Deck, Difficulty, Hand, Limit, Number, Options};
use parlour_numbers::{Rules, Sheet, Status, Verdict};
use parlour_numbers::{census, check, check_step, deal, solve, solve_targets, worksheet_with};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::plain::{self, EXTRAS, allows};
use crate::properties::{agrees_with_enumeration, cases};
use crate::{allowing, hand, solved, with};

fn in_order(extras: &str) -> Options {
    let mut options = allowing(extras);
    options.in_order = true;
    options
}

/// Has the checker confirm every expression.
fn covered(cards: &Hand, targets: &str, options: &Options) -> Coverage {
    let coverage = solve_targets(cards, targets.parse().unwrap(), options, &()).unwrap();
    for result in &coverage.results {
        if let Some(expression) = &result.expression {
            let check =
                check(&cards.clone().with_target(result.target.clone()), expression, options);
            assert_eq!(check.as_ref().unwrap().status, Verdict::Right, "{check:?}");
        }
    }
    coverage
}

#[test]
fn four_fours_and_the_year_game_reach_the_known_counts() {
    let fours = |targets, extras| covered(&hand("4 4 4 4"), targets, &allowing(extras));
    assert_eq!(fours("0-300", "").made, 26);
    assert_eq!(fours("1-100", "join,point").made, 47);
    let missing = fours("1-100", "power,factorial,root,join,point").missing;
    assert!(missing.iter().all(|target| [73, 77, 87, 93, 99].map(Number::from).contains(target)));
    assert!(covered(&hand("2 0 2 7"), "1-100", &allowing("all")).made >= 95);
}

#[test]
fn rows_of_four_digits_make_ten_as_often_as_is_known() {
    let count = |options: &Options| {
        let rows = (0..10_000).map(|row| [row / 1000, row / 100 % 10, row / 10 % 10, row % 10]);
        let hands = rows.map(|row| Hand::new(row).unwrap().with_target(10));
        hands.filter(|hand| solved(hand, options).status == Status::Solved).count()
    };
    assert_eq!((count(&Options::default()), count(&in_order(""))), (8147, 5878));
}

#[test]
fn the_census_with_powers_finds_the_known_counts() {
    let mut deck = Deck::default();
    deck.allow = "power".parse().unwrap();
    for (max, solvable) in [(10, 586), (13, 1414)] {
        deck.max = max;
        let census = census(&deck, &()).unwrap();
        assert_eq!((census.solvable, census.bound), (solvable, Some(10i64.pow(18).into())));
    }
    let hands = crate::hands_of_four(13);
    let results = hands.iter().map(|hand| solved(hand, &deck.options()));
    assert_eq!(results.filter(|result| result.status == Status::Solved).count(), 1414);
}

#[test]
fn the_answer_has_the_fewest_extras() {
    for (text, extras, expected) in [
        ("3 3 8 8", "all", "8/(3-8/3)"),
        ("1 1 1 1", "all", "(1+1+1+1)!"),
        ("2 1 3 = 1/4", "power", "2^(1-3)"),
        ("3 = 720", "factorial", "(3!)!"),
        ("2 2 = -4", "minus", "-2*2"),
        ("0 4 = 1/25", "join,point", ".04"),
        ("4 4 = 11/25", "join,point", ".44"),
        ("81 = 3", "root", "sqrt(sqrt(81))"),
    ] {
        assert_eq!(solved(&hand(text), &allowing(extras)).expression.unwrap(), expected);
    }
}

#[test]
fn no_solution_names_its_bound() {
    for (text, extras) in [
        ("0 0 = 1", "power"),
        ("0 4 = 4/100", "point"),
        ("10 4 = 104", "join"),
        ("2 2 = 3", "root"),
    ] {
        let result = solved(&hand(text), &allowing(extras));
        assert_eq!(result.status, Status::Unsolvable, "{result:?}");
        assert!(result.note.unwrap().contains("10^18"));
        assert_eq!(check(&hand(text), "none", &allowing(extras)).unwrap().bound, result.bound);
    }
    assert_eq!(solved(&hand("1 2 3 = 100"), &in_order("")).bound, None);
    assert_eq!(solved(&hand("10 18 = 1e18"), &allowing("power")).status, Status::Solved);
    let refusal = solve(&hand("10 19 = 1e19"), &allowing("power"), &()).unwrap_err();
    assert!(refusal.to_string().contains("at most 10^18"));
}

#[test]
fn nine_digits_in_order_make_a_hundred() {
    let digits = hand("1 2 3 4 5 6 7 8 9 = 100");
    assert_eq!(solved(&digits, &in_order("join")).expression.unwrap(), "1*2*3*4+5+6+7*8+9");
    let mut sums = in_order("join");
    (sums.ops, sums.all) = ("+-".parse().unwrap(), true);
    // Dudeney's puzzle has eleven answers without brackets.
    let solutions = solved(&digits, &sums).solutions.unwrap();
    assert!(solutions.contains(&"123-45-67+89".to_owned()));
    assert_eq!(solutions.iter().filter(|text| !text.contains('(')).count(), 11);
}

#[test]
fn large_hands_get_a_first_answer_or_a_limit() {
    let mut patient = allowing("all");
    patient.time_limit = Some(Duration::from_secs(600));
    for text in
        ["1 1 1 1 1 1 = 720", "1 1 1 1 1 1 1 1 = 1000", &format!("{}= 100", "0 ".repeat(16))]
    {
        assert_eq!(solved(&hand(text), &patient).status, Status::Solved, "{text}");
    }
    let far = hand("2 3 5 7 8 9 = 982451653982451653");
    let (mut hurried, mut cramped) = (allowing("all"), allowing("all"));
    hurried.time_limit = Some(Duration::from_millis(30));
    assert_eq!(solved(&far, &hurried).limit, Some(Limit::Time));
    cramped.memory_limit = Some(100_000);
    let coverage = covered(&hand("2 0 2 7"), "1-100", &cramped);
    assert_eq!((coverage.limit, coverage.missing.len()), (Some(Limit::Memory), 0));
}

#[test]
fn what_does_not_carry_over_is_refused() {
    let mut rated = allowing("power");
    rated.rate = true;
    assert!(
        solve(&hand("1 2 3 4"), &rated, &()).unwrap_err().to_string().contains("no difficulty")
    );
    let mut options = DealOptions::default();
    (options.deck.in_order, options.difficulty) = (true, Some(Difficulty::Easy));
    assert!(deal(&options, &()).unwrap_err().to_string().contains("no difficulty"));
    let mut deck = Deck::default();
    (deck.rules, deck.allow) = (Rules::Countdown, "power".parse().unwrap());
    assert!(census(&deck, &()).unwrap_err().to_string().contains("at most 5"));
    (deck.rules, deck.target) = (Rules::TwentyFour, "1e30".parse().ok());
    assert!(census(&deck, &()).unwrap_err().to_string().contains("too large"));
    let twice = solve_targets(&hand("1 2 = 3"), "1-5".parse().unwrap(), &Options::default(), &());
    assert!(twice.unwrap_err().to_string().contains("one or the other"));
}

#[test]
fn a_deck_in_order_deals_each_solvable_row_once() {
    let mut options = DealOptions::default();
    (options.deck.max, options.deck.in_order) = (4, true);
    options.deck.allow = "join".parse().unwrap();
    let rules = options.deck.options();
    let rows = (0..256).map(|row| Hand::new([6, 4, 2, 0].map(|at| 1 + (row >> at) % 4)).unwrap());
    let mut solvable: Vec<_> =
        rows.filter(|row| solved(row, &rules).expression.is_some()).collect();
    assert_eq!(census(&options.deck, &()).unwrap().solvable, solvable.len() as u64);
    options.count = solvable.len();
    let mut dealt = deal(&options, &()).unwrap();
    dealt.sort_by_key(Hand::to_string);
    solvable.sort_by_key(Hand::to_string);
    assert_eq!(dealt, solvable);
}

#[test]
fn a_challenge_has_a_blank_for_each_target_and_its_answers_on_the_key() {
    let (mut options, mut sheet) = (DealOptions::default(), Sheet::default());
    options.deck.allow = "join,root".parse().unwrap();
    options.targets = "10-20".parse().ok();
    sheet.hands = Some(vec![hand("4 4 4 4")]);
    let page = worksheet_with(&options, &sheet, &()).unwrap();
    let (front, key) = page.split_once("Answer key").unwrap();
    assert_eq!(front.matches("class=\"blank\"").count(), 11);
    assert!(
        front.contains("square roots") && front.contains("10 of the 11") && !front.contains("44")
    );
    assert!(key.contains("(44 − 4) ÷ 4 = 10") && key.contains("19: No solution"));
    assert!(key.contains("10<sup>18</sup>"));
}

pub fn rules_with_extras() -> impl Strategy<Value = Options> {
    let usual = Rules::TwentyFour;
    let rules = select(vec![usual, usual, Rules::Countdown, Rules::Krypto, Rules::CountdownTask]);
    let signs = vec!["+", "-", "*", "/"];
    let ops = prop_oneof![2 => Just(signs.clone()), 1 => subsequence(signs, 1..=3)];
    let switches = (prop::bool::weighted(0.2), prop::bool::weighted(0.3));
    (rules, ops, subsequence(&EXTRAS, 0..=6), switches).prop_map(
        |(rules, ops, extras, switches)| {
            with(|options| {
                (options.rules, (options.no_fractions, options.in_order)) = (rules, switches);
                options.ops = ops.concat().parse().unwrap();
                options.allow = extras.join(",").parse().unwrap();
            })
        },
    )
}

/// Cards, the last of which is a target, that the rules allow.
fn numbers(options: &Options, count: usize) -> impl Strategy<Value = Vec<i64>> + use<> {
    let mut pool: Vec<i64> = (0..10).chain([0, 1, 2, 4, 10, 12, 16, 24, 44, -1, -4]).collect();
    pool.retain(|&number| plain::is_legal(&plain::whole(number), options));
    prop::collection::vec(select(pool), count)
}

/// Games whose hands have as many cards as `size` gives for their count of unary operators.
fn games(size: fn(usize) -> usize) -> impl Strategy<Value = (Vec<i64>, i64, Options)> {
    (rules_with_extras(), prop::bool::weighted(0.2)).prop_flat_map(move |(options, is_smaller)| {
        let unaries =
            ["minus", "factorial", "root"].iter().filter(|&e| allows(&options, e)).count();
        let size = size(unaries + usize::from(allows(&options, "point"))) - usize::from(is_smaller);
        numbers(&options, size + 1)
            .prop_map(move |numbers| (numbers[1..].to_vec(), numbers[0], options.clone()))
    })
}

fn hand_of(cards: &[i64]) -> Hand {
    Hand::new(cards.iter().copied()).unwrap()
}

/// The extras of an expression whose cards are all one digit.
fn count_extras(expression: &str) -> usize {
    let signs = expression.matches(['^', '!', 'q', '.']).count();
    let numerals = expression.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
    let joins: usize = numerals.map(|text| text.replace('.', "").len().saturating_sub(1)).sum();
    signs + joins + format!("({expression}").matches("(-").count()
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn the_search_with_extras_agrees_with_enumeration(
        (cards, target, options) in games(|unaries| [4, 3, 3, 2, 2][unaries]),
    ) {
        agrees_with_enumeration(&hand_of(&cards).with_target(target), options);
    }

    #[test]
    fn the_solvers_own_steps_with_extras_are_right(
        (cards, target, mut options) in games(|unaries| [5, 4, 4, 3, 3][unaries]),
    ) {
        options.steps = true;
        let hand = hand_of(&cards).with_target(target);
        let solution = solved(&hand, &options);
        let steps: Vec<_> = solution.steps.iter().flatten().map(ToString::to_string).collect();
        if let Some(expression) = solution.expression.filter(|_| !steps.is_empty()) {
            for working in [format!("{expression}={target}\n{}", steps.join("\n")), steps.join("; ")] {
                let check = check(&hand, &working, &options).unwrap();
                prop_assert_eq!(check.status, Verdict::Right, "{:?}", check);
            }
            let first = check_step(&hand, &steps[0], &options).unwrap();
            prop_assert_eq!(first.solvable, Some(true), "{:?} {:?}", steps, first);
        }
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn many_targets_agree_with_a_list_of_all_values_and_with_one_at_a_time(
        (cards, _, options) in games(|unaries| [5, 4, 3, 3, 3][unaries]),
    ) {
        let cards = &cards[..cards.len().min(if options.allow.is_empty() { 5 } else { 4 })];
        let costs = plain::values(cards, &options);
        let first = (-10..).find(|&first| plain::is_legal(&plain::whole(first), &options)).unwrap();
        let coverage = covered(&hand_of(cards), &format!("{first}-130"), &options);
        for (target, result) in (first..).zip(&coverage.results) {
            let cost = costs.get(&plain::whole(target)).copied();
            prop_assert_eq!(result.expression.is_some(), cost.is_some(), "{:?}", result);
            if cards.iter().all(|card| (0..10).contains(card)) {
                prop_assert_eq!(result.expression.as_deref().map(count_extras), cost, "{:?}", result);
            }
            if target % 10 == 7 {
                prop_assert_eq!(result, &solved(&hand_of(cards).with_target(target), &options));
            }
        }
    }
}
