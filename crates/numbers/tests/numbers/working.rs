use num_rational::Rational64 as Ratio;
use parlour_numbers::{Hand, Options, Rules, Verdict, check, check_step};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::properties::{cases, games};
use crate::{hand, solved, under};

#[test]
fn accepts_right_working_however_it_is_written() {
    for (text, working) in [
        ("1 4 6 8", "8-4=4, 4x6=24, 24x1=24"),
        ("1 4 6 8", "8-4=4,4x6=24,24x1=24"),
        ("1 4 6 8", "8-4=4\r\n4x6=24\r\n\r\n24x1=24\r\n"),
        ("1 4 6 8", "8-4=4; 6x1=6; 4x6=24;"),
        ("1 4 6 8", "8-4=4 4x6=24 24x1=24"),
        ("1 4 6 8", "8-4=4 then 4x6=24, and then 24x1=24 ✓"),
        ("1 4 6 8", "First 8 minus 4 is 4. Next 4 times 6 makes 24. Finally 24/1, which is 24!"),
        ("1 4 6 8", "8-4=4 -> 4x6=24 → 24x1=24"),
        ("1 4 6 8", "8-4 → 4, 4x6x1 => 24"),
        ("1 4 6 8", "1. 8-4=4\n2. 4x6=24\n3) 24x1=24"),
        ("1 4 6 8", "(1) 8-4=4 (2) 4x6=24 (3) 24x1=24"),
        ("1 4 6 8", "1: 8-4=4\n2: 4x6=24\n3: 24x1=24"),
        ("2 2 4 6", "1: 2:2=1, 2: 6:1=6, 3: 4x6=24"),
        ("1 2 3 4", "(1) (2) (3) (4)"),
        ("1 4 6 8", "（1）8-4=4（2）4×6×1=24"),
        ("1 4 6 8", "1、8-4=4\n2、4x6x1=24"),
        ("1 4 6 8", "#1 8-4=4 #2 4x6x1=24"),
        ("1 4 6 8", "A. 8-4=4\nB. 4x6x1=24"),
        ("1 4 6 8", "(i) 8-4=4, (ii) 4x6=24, (iii) 24x1=24"),
        ("1 4 6 8", "1st step: 8 take 4 equal 4, 2nd step: 4x6x1=24 QED"),
        ("1 4 6 8", "8-4=4 --> 4x6=24...24x1=24"),
        ("1 4 6 8", "(8-4)x6x1 = 24 or 8/(1-4/6) = 24"),
        ("9 7 7 6", "There isn't one"),
        ("1 4 6 8", "① 8-4=4 ② 4x6=24 ③ 24x1=24 :)"),
        ("1 4 6 8", "First do 8-4=4, then I got 4x6x1=24"),
        ("9 7 7 6", "It's impossible to make 24 with 9, 7, 7 and 6 :("),
        ("9 7 7 6", "There are no possible solutions"),
        ("1 4 6 8", "- 8-4=4\n- 4x6=24\n- 24x1=24"),
        ("1 4 6 8", "**Step 1:** 8-4=4\n**Step 2:** 4x6x1=24\nAnswer: 24"),
        ("1 4 6 8", "8 - 4 = 4 | 4 x 6 = 24 & 24 x 1 = 24 🥳"),
        ("1 4 6 8", "8-4=4… 4•6=24 > 24 over 1 = 24 done"),
        ("1 4 6 8", "a) 8-4=4\nb) 4x6=24\nc) 24x1=24"),
        ("1 4 6 8", "I did 8 subtract 4 = 4, then times 6 = 24, then divide by 1 = 24"),
        ("1 4 6 8", "8-4=4\n×6=24\n÷1=24"),
        ("2 4 6 8", "8x4=32, -6=26, -2=24"),
        ("1 4 6 8", "Input: 1 4 6 8\nSteps:\n8 - 4 = 4 (left: 1 4 6)\n4 * 6 * 1 = 24 (left: 24)"),
        ("1 4 6 8", "4=8-4, 24=4x6, 24=24:1"),
        ("1 4 6 8", "8-4, 4x6, 24x1"),
        ("1 4 6 8", "(8-4)x6x1 = 4x6 = 24"),
        ("1 4 6 8", "(8-4)x6x1\n= 4x6x1\n= 24"),
        ("1 4 6 8", "24 = 4x6 = (8-4)x6x1"),
        ("1 4 6 8", "8-4=4, (8-4)x6=24, (8-4)x6x1=24"),
        ("1 4 6 8", "8-4=4, 4x6=24, 24x1=24, so (8-4)x6x1=24"),
        ("1 4 6 8", "8 - 4 = 4 (left: 1 4 6)\n4 * 6 = 24 (left: 1, 24)\n24 * 1 = 24 (left: 24)"),
        ("1 4 6 8", "8-4=4 [remaining: 6 and 1]; 4*6*1=24, left: 24"),
        ("3 3 8 8", "8/3=8/3, 3-8/3=1/3, 8 ÷ 1/3=24"),
        ("3 3 8 8", "8÷3 = 2 2/3, 3 - 2⅔ = ⅓, 8 ÷ ⅓ = 24"),
        ("3 3 8 8", "8/(3-8/3) = 8/(9/3-8/3) = 8 / 1/3 = 24"),
        ("1 3 4 6", "3/4 = 0.75, 1-0.75 = 0.25, 6/0.25 = 24"),
        ("1 3 4 6", "3:4 = 0,75; 1-0,75 = 0,25; 6:0,25 = 24"),
        ("1 6 6 8", "6/8 = 6/8, 1-6/8 = 2/8, 6/(2/8) = 24"),
        ("1 2 3 14", "1-3 = -2, 2-14 = −12, -2*-12 = 24"),
        ("25 40 1 = 999", "25*40 = 1,000, 1,000-1 = 999"),
        ("100 3 6 = 618", "100+3=103,103*6=618"),
    ] {
        let check = check(&hand(text), working, &Options::default()).unwrap();
        assert_eq!(check.status, Verdict::Right, "{check:?}");
    }
}

#[test]
fn names_the_first_step_that_fails() {
    let (usual, countdown) = (Options::default(), under(Rules::Countdown));
    let fails = |text, working, options, step, expected: &str| {
        let check = check(&hand(text), working, options).unwrap();
        assert_eq!(
            (check.step, check.reason.as_deref()),
            (Some(step), Some(expected)),
            "{working}"
        );
    };
    for (working, step, expected) in [
        ("8-4=5, 5x6=24, 24x1=24", 1, "step 1: 8-4 is 4, not 5"),
        ("8-4=4, 4x6=24, 24x1=25", 3, "step 3: 24x1 is 24, not 25"),
        ("a) 8-4=4 b) 4x6=24", 2, "1 is not used"),
        ("(1) 8-4=4 (2) 4x6=25", 2, "step 2: 4x6 is 24, not 25"),
        ("8-4=4, 8x6=48", 2, "step 2: 8 is used too many times"),
        ("8-4=4, 8-4=4, 4x6x1=24", 2, "step 2: 8 is used too many times"),
        ("8-4=4, 4x6x1=24, 24x1=24", 3, "step 3: 1 is used too many times"),
        ("8-4=4, 12x2=24", 2, "step 2: 12 and 2 are not in the hand, nor made by an earlier step"),
        ("8-4=4, 4x6=24", 2, "1 is not used"),
        ("8-4=4, 4x6=24, 24+1=25", 3, "it makes 25, not 24"),
        ("8-4=4, 4x6x1=24, (8-4)x6+1=24", 3, "step 3: (8-4)x6+1 is 25, not 24"),
        ("8-4=4, 6, 4x6x1", 2, "step 2: 6 stands alone: a sign such as + or * is missing"),
        ("8-4=4, x6=24, +1=24", 3, "step 3: 24 +1 is 25, not 24"),
        ("8-4=4, x6=24, x4=96", 3, "step 3: 4 is used too many times"),
        ("8-4=4, 4x=24", 2, "step 2: a number is missing after 'x'"),
        ("8-4=4 (left: 4 6 8), 4x6x1", 1, "step 1: the numbers left are 1 6 4, not 4 6 8"),
        ("(8-4)x6x1 = 5x6 = 24", 1, "step 1: (8-4)x6x1 is 24, but 5x6 is 30"),
        ("(8-4)x6x1 = 4x6 = 25", 2, "step 2: 4x6 is 24, not 25"),
        ("4x6 = 12x2 = 24", 2, "1 and 8 are not used"),
        (
            "8-4=4x6=24x1=24",
            1,
            "step 1: 8-4 is 4, but 4x6 is 24: start a new step after each result",
        ),
        ("8/6=1.33, 4-1=3", 1, "step 1: 8/6 is 4/3, not 1.33: keep it exact, as a fraction"),
    ] {
        fails("1 4 6 8", working, &usual, step, expected);
    }
    let negative = "step 2: 4 - 9 is -5, but these rules allow only whole numbers above zero";
    fails("4 8 1 3 = 24", "8+1=9, 4-9=-5", &countdown, 2, negative);
    fails("4 8 1 3 = 24", "8-4=4, 8*3=24", &countdown, 2, "step 2: 8 is used too many times");
    assert_eq!(check(&hand("3 8"), "3+8 = 24", &usual).unwrap().step, None);
}

#[test]
fn sixteen_equal_cards_need_no_search() {
    let steps: Vec<_> = (1..16).map(|sum| format!("{sum}+1={}", sum + 1)).collect();
    let (ones, working) = (hand(&format!("{}= 16", "1 ".repeat(16))), steps.join(", "));
    let step = |working: &str| check(&ones, working, &Options::default()).unwrap().step;
    assert_eq!(step(&working), None);
    assert_eq!(step(&format!("{working}, 16*1=16")), Some(16));
}

#[test]
fn a_step_is_judged_as_legal_and_as_leaving_a_solution() {
    let judged = |text, working, options| {
        let check = check_step(&hand(text), working, options).unwrap();
        (check.legal, check.solvable, check.step)
    };
    let (usual, countdown) = (Options::default(), under(Rules::Countdown));
    assert_eq!(judged("3 3 8 8", "8/3", &usual), (true, Some(true), None));
    assert_eq!(judged("3 3 8 8", "8/3=8/3, 3+8/3=17/3", &usual), (true, Some(false), None));
    assert_eq!(judged("3 3 8 8", "8/(3-8/3)=24", &usual), (true, Some(true), None));
    assert_eq!(judged("3 3 8 8", "8/3=8/3, 8*8=64", &usual), (false, None, Some(2)));
    assert_eq!(judged("3 3 8 8", "8", &usual), (false, None, Some(1)));
    assert_eq!(judged("3 3 8 8", "", &usual), (false, None, None));
    assert_eq!(judged("3 8 9 7 = 24", "9+7=16", &countdown), (true, Some(true), None));
    assert_eq!(judged("3 8 9 7 = 24", "8/3", &countdown), (false, None, Some(1)));
}

/// `left sign right = result`
#[derive(Clone, Debug)]
struct Sum {
    numbers: [Ratio; 3],
    sign: char,
}

fn apply(left: Ratio, sign: char, right: Ratio) -> Option<Ratio> {
    match sign {
        '+' => Some(left + right),
        '-' => Some(left - right),
        '*' => Some(left * right),
        _ => (right != 0.into()).then(|| left / right),
    }
}

fn is_allowed(value: Ratio, rules: Rules) -> bool {
    rules == Rules::TwentyFour
        || (value.is_integer() && value >= i64::from(rules == Rules::Countdown).into())
}

/// Right working for the cards, as far as the choices are legal.
fn play(cards: &[i64], choices: &[(Index, Index, char)], rules: Rules) -> Vec<Sum> {
    let mut table: Vec<Ratio> = cards.iter().map(|&card| card.into()).collect();
    let mut sums = Vec::new();
    for &(first, second, sign) in &choices[..cards.len() - 1] {
        let left = table.remove(first.index(table.len()));
        let right = table.remove(second.index(table.len()));
        let legal = apply(left, sign, right).filter(|&result| is_allowed(result, rules));
        let (sign, result) = legal.map_or(('+', left + right), |result| (sign, result));
        table.push(result);
        sums.push(Sum { numbers: [left, right, result], sign });
    }
    sums
}

/// The plain evaluator: the first step that fails, or the last if they solve nothing.
fn first_failure(cards: &[i64], target: Ratio, sums: &[Sum], rules: Rules) -> Option<usize> {
    let mut table: Vec<Ratio> = cards.iter().map(|&card| card.into()).collect();
    for (place, &Sum { numbers: [left, right, result], sign }) in sums.iter().enumerate() {
        for operand in [left, right] {
            let Some(at) = table.iter().position(|&number| number == operand) else {
                return Some(place + 1);
            };
            table.remove(at);
        }
        if apply(left, sign, right) != Some(result) || !is_allowed(result, rules) {
            return Some(place + 1);
        }
        table.push(result);
    }
    (table != [target]).then_some(sums.len())
}

fn operand(number: Ratio) -> String {
    if number.is_integer() && number >= 0.into() {
        number.to_string()
    } else {
        format!("({number})")
    }
}

fn choices() -> impl Strategy<Value = Vec<(Index, Index, char)>> {
    prop::collection::vec((any::<Index>(), any::<Index>(), select(&['+', '-', '*', '/'][..])), 5)
}

fn hand_for(cards: &[i64], target: Ratio) -> Hand {
    hand(&format!("{cards:?} = {target}"))
}

proptest! {
    #![proptest_config(cases(6000))]

    #[test]
    fn corrupted_steps_get_the_plain_evaluators_verdict(
        cards in prop::collection::vec(1..7_i64, 3..=6),
        choices in choices(),
        rules in select(&[Rules::TwentyFour, Rules::Countdown, Rules::Krypto][..]),
        (step, part) in (any::<Index>(), 0..4_usize),
        (number, sign) in (0..13_i64, select(&['+', '-', '*', '/'][..])),
        link in select(&[", ", ",", ";", "\n", " then ", ". "][..]),
    ) {
        let mut sums = play(&cards, &choices, rules);
        let target = sums[sums.len() - 1].numbers[2];
        let failure = |sums: &[Sum]| {
            let written = |&Sum { numbers: [left, right, result], sign }: &Sum| {
                format!("{}{sign}{}={result}", operand(left), operand(right))
            };
            let working = sums.iter().map(written).collect::<Vec<_>>().join(link);
            let check = check(&hand_for(&cards, target), &working, &under(rules)).unwrap();
            assert_eq!(check.status == Verdict::Right, check.step.is_none(), "{check:?}");
            check.step
        };
        prop_assert_eq!(failure(&sums), None, "{:?}", sums);

        let sum = step.get_mut(&mut sums);
        match sum.numbers.get_mut(part) {
            Some(part) => *part = number.into(),
            None => sum.sign = sign,
        }
        let (found, expected) = (failure(&sums), first_failure(&cards, target, &sums, rules));
        prop_assert_eq!(found.is_some(), expected.is_some(), "{:?}", sums);
        // The checker may rightly read on where the plain evaluator stops: it takes a fraction
        // for a division of two cards, and steps after the target for a second solution.
        let is_plain = |sum: &Sum| sum.numbers.iter().all(Ratio::is_integer);
        if sums.iter().all(is_plain) && sums.iter().rev().skip(1).all(|sum| sum.numbers[2] != target) {
            prop_assert_eq!(found, expected, "{:?}", sums);
        }
    }

    #[test]
    fn a_corrupted_chain_fails_at_its_first_false_equality(
        cards in prop::collection::vec(1..10_i64, 3..=5),
        signs in prop::collection::vec(select(&['+', '-', '*', '/'][..]), 4),
        (side, place) in (any::<Index>(), any::<Index>()),
        (number, sign, changes_sign) in (1..13_i64, select(&['+', '-', '*', '/'][..]), any::<bool>()),
    ) {
        // Each side is worked from left to right, and takes one more operation than the last.
        type Side = Vec<(char, Ratio)>;
        let value = |side: &[(char, Ratio)]| {
            side[1..].iter().fold(side[0].1, |left, &(sign, right)| apply(left, sign, right).unwrap())
        };
        let first: Side = ['+'].iter().chain(&signs).zip(&cards).map(|(&s, &c)| (s, c.into())).collect();
        let target = value(&first);
        let later = |done: usize| [&[('+', value(&first[..done]))], &first[done..]].concat();
        let mut sides: Vec<Side> = (1..=cards.len()).map(later).collect();
        let term = place.get_mut(&mut side.get_mut(&mut sides)[..]);
        if changes_sign { term.0 = sign } else { term.1 = number.into() }

        let written = |side: &Side| {
            let enclose = |text, &(sign, right): &(char, Ratio)| format!("({text}{sign}{right})");
            side[1..].iter().fold(operand(side[0].1), enclose)
        };
        let chain = sides.iter().map(written).collect::<Vec<_>>().join(" = ");
        let has_cards = sides[0].iter().map(|term| term.1).eq(first.iter().map(|term| term.1));
        let false_equality = sides.windows(2).position(|pair| value(&pair[0]) != value(&pair[1]));
        let check = check(&hand_for(&cards, target), &chain, &Options::default()).unwrap();
        if has_cards {
            prop_assert_eq!(check.step, false_equality.map(|place| place + 1), "{:?}", check);
        }
        if false_equality.is_some() || !sides[1].iter().any(|term| !term.1.is_integer()) {
            prop_assert_eq!(check.status == Verdict::Right, has_cards && false_equality.is_none(), "{:?}", check);
        }
    }
}

proptest! {
    #![proptest_config(cases(2500))]

    #[test]
    fn the_solvers_own_steps_are_right((hand, mut options) in games(2..=5)) {
        options.steps = true;
        let solution = solved(&hand, &options);
        let steps: Vec<_> = solution.steps.iter().flatten().map(ToString::to_string).collect();
        if let Some(expression) = solution.expression.filter(|_| !steps.is_empty()) {
            let printed = format!("{expression}={}\n{}\n", solution.target, steps.join("\n"));
            for working in [printed, steps.join("; ")] {
                let check = check(&hand, &working, &options).unwrap();
                prop_assert_eq!(check.status, Verdict::Right, "{:?}", check);
            }
            prop_assert_eq!(check_step(&hand, &steps[0], &options).unwrap().solvable, Some(true));
        }
    }

    /// Whatever the reading, working that passes proves a solution, and this hand has none.
    #[test]
    fn no_text_solves_a_hand_that_has_no_solution(
        text in r"([123]|[123][-+*/:][123]|1/2|=|=5|,|, |\n| |\(|\)|\(left: 1\)|½|é|\. |->|\||[*+-][12]=|then|\*\*|- |step|!){0,14}"
    ) {
        let hand = hand("1 2 = 5");
        prop_assert_eq!(check(&hand, &text, &Options::default()).unwrap().status, Verdict::Wrong);
        prop_assert_ne!(check_step(&hand, &text, &Options::default()).unwrap().solvable, Some(true));
    }
}

#[test]
fn a_count_is_no_card_and_a_failed_try_is_no_claim() {
    for (hand, answer) in [
        ("1 4 6 8", "[1] 8-4=4 [2] 4x6=24"),
        ("1 2 4 6", "(1) 4x6=24 (2) 24=24"),
        ("1 4 6 8", "4x6 or 8x1"),
        ("9 7 7 6", "9*7*7*6 isn't 24"),
    ] {
        let check = parlour_numbers::check(&hand.parse().unwrap(), answer, &Default::default());
        assert_eq!(check.unwrap().status, parlour_numbers::Verdict::Wrong, "{answer}");
    }
}
