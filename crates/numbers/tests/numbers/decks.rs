use std::collections::HashSet;

use parlour_numbers::{
    DealOptions, Deck, Difficulty, Error, Hand, Rules, Sheet, Status, Watcher, census,
    census_by_hand, deal, solve, worksheet, worksheet_with,
};

use crate::{hand, solved, with};

fn deck(rules: Rules, max: u32) -> Deck {
    let mut deck = Deck::default();
    (deck.rules, deck.max) = (rules, max);
    deck
}

fn dealing(rules: Rules, count: usize, difficulty: Option<Difficulty>) -> DealOptions {
    let mut options = DealOptions::default();
    (options.deck.rules, options.count, options.difficulty) = (rules, count, difficulty);
    options
}

#[test]
fn the_census_finds_the_known_counts() {
    for (max, expected) in [(9, (495, 404, 7)), (10, (715, 566, 10)), (13, (1820, 1362, 16))] {
        let census = census(&deck(Rules::TwentyFour, max), &()).unwrap();
        assert_eq!((census.hands, census.solvable, census.need_fraction.unwrap()), expected);
    }
    let census = census(&deck(Rules::Countdown, 10), &()).unwrap();
    assert_eq!((census.hands, census.rounds, census.solvable), (13_243, 11_918_700, 10_871_986));
    assert_eq!(census.reach_every_target, Some(1226));
}

#[test]
fn the_countdown_census_agrees_with_the_solver() {
    for ops in ["+-*/", "+*", "-*", "*/"] {
        let mut deck = deck(Rules::Countdown, 10);
        deck.ops = ops.parse().unwrap();
        let mut counts = Vec::new();
        census_by_hand(&deck, 2, &(), &mut |hand, made| counts.push((hand.clone(), made))).unwrap();
        for (hand, made) in counts.iter().rev().step_by(4001) {
            let status = |target: i64| {
                solve(&hand.clone().with_target(target), &deck.options(), &()).unwrap().status
            };
            let expected = (100..=999).filter(|&target| status(target) == Status::Solved).count();
            assert_eq!(*made, expected as u64, "{hand} with {ops}");
        }
    }
}

#[test]
fn dealing_the_whole_deck_gives_each_solvable_hand_once() {
    let hands = deal(&dealing(Rules::TwentyFour, 566, None), &()).unwrap();
    assert_eq!(hands.iter().collect::<HashSet<_>>().len(), 566);
    assert!(hands.iter().all(|hand| solved(hand, &Default::default()).status == Status::Solved));
    assert_eq!(
        deal(&dealing(Rules::TwentyFour, 567, None), &()),
        Err(Error::Options(
            "there are not enough such hands: 567 wanted, but only 566 in the whole deck. Ask for \
             fewer, for larger numbers or for another difficulty"
                .into()
        ))
    );
}

#[test]
fn a_seed_never_changes_meaning() {
    let dealt = |rules, difficulty| {
        let mut options = dealing(rules, 2, difficulty);
        options.seed = 7;
        deal(&options, &()).unwrap().iter().map(Hand::to_string).collect::<Vec<_>>().join(", ")
    };
    let hands =
        [Rules::TwentyFour, Rules::Krypto, Rules::Countdown].map(|rules| dealt(rules, None));
    assert_eq!(
        hands,
        [
            "2 2 6 6, 4 6 7 9",
            "3 4 7 7 7 = 4, 3 8 8 8 10 = 7",
            "5 5 7 10 25 75 = 353, 2 2 8 8 9 10 = 496"
        ]
    );
}

#[test]
fn every_game_has_hands_of_every_difficulty() {
    for rules in [Rules::TwentyFour, Rules::Krypto, Rules::Countdown] {
        for level in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Expert] {
            for hand in deal(&dealing(rules, 5, Some(level)), &()).unwrap() {
                let options = with(|options| (options.rules, options.rate) = (rules, true));
                assert_eq!(
                    Difficulty::of(solved(&hand, &options).difficulty.unwrap(), rules),
                    level
                );
            }
        }
    }
}

#[test]
fn a_worksheet_has_the_answers_on_the_key_alone() {
    let mut options = dealing(Rules::TwentyFour, 1, None);
    (options.deck.max, options.deck.target) = (1, Some(3.into()));
    let page = worksheet(&options, &()).unwrap();
    let (puzzles, key) = page.split_once("Answer key").unwrap();
    let answer = "1 × 1 + 1 + 1 = 3";
    assert!(puzzles.contains(&"<b>1</b>".repeat(4)) && !puzzles.contains(answer));
    assert!(key.contains(answer), "{key}");
    assert!(!page.contains("http") && !page.contains("<script"));
}

#[test]
fn work_on_a_deck_can_be_refused_or_cancelled() {
    struct Cancelled;
    impl Watcher for Cancelled {
        fn cancelled(&self) -> bool {
            true
        }
    }
    assert_eq!(census(&Deck::default(), &Cancelled), Err(Error::Cancelled));
    assert_eq!(deal(&dealing(Rules::TwentyFour, 500, None), &Cancelled), Err(Error::Cancelled));
    for max in [0, 101] {
        let refusal = Error::Options("max must be from 1 to 100".into());
        assert_eq!(census(&deck(Rules::TwentyFour, max), &()), Err(refusal));
    }
}

fn tasks(count: usize, cards: std::ops::RangeInclusive<usize>, targets: &str) -> DealOptions {
    let mut options = dealing(Rules::CountdownTask, count, None);
    (options.cards, options.targets) = (Some(cards), Some(targets.parse().unwrap()));
    options
}

#[test]
fn tasks_are_solvable_different_and_of_each_size() {
    let mut options = tasks(2000, 3..=4, "10-100");
    options.deck.max = 99;
    let hands = deal(&options, &()).unwrap();
    assert_eq!(hands.iter().collect::<HashSet<_>>().len(), 2000);
    for hand in &hands {
        assert_eq!(solved(hand, &options.deck.options()).status, Status::Solved, "{hand}");
        assert!((10..=100).contains(&hand.target().unwrap().to_i64().unwrap()));
    }
    let of_three = hands.iter().filter(|hand| hand.numbers().len() == 3).count();
    assert!((900..1100).contains(&of_three), "{of_three}");
    options.count = 10;
    assert_eq!(deal(&options, &()).unwrap(), hands[..10]);
    assert_eq!(deal(&tasks(2, 8..=8, "1-50"), &()).unwrap()[1].numbers().len(), 8);
}

#[test]
fn dealing_every_task_gives_those_that_enumeration_solves() {
    let mut options = tasks(1, 2..=3, "1-12");
    options.deck.max = 4;
    let mut plain = options.deck.options();
    plain.algorithm = parlour_numbers::Algorithm::Enumerate;
    let mut expected = HashSet::new();
    for code in 0..125 {
        let mut cards: Vec<i64> = [code % 5, code / 5 % 5, code / 25].into();
        cards.retain(|&card| card > 0);
        cards.sort_unstable();
        for target in (1..=12).filter(|_| cards.len() > 1) {
            let hand = Hand::new(cards.clone()).unwrap().with_target(target);
            if solve(&hand, &plain, &()).unwrap().status == Status::Solved {
                expected.insert(hand);
            }
        }
    }
    options.count = expected.len();
    assert_eq!(HashSet::from_iter(deal(&options, &()).unwrap()), expected);
    options.count += 1;
    assert!(deal(&options, &()).unwrap_err().to_string().contains("in the whole deck"));
}

#[test]
fn cards_and_targets_have_limits() {
    let refusal = |options: DealOptions| deal(&options, &()).unwrap_err().to_string();
    assert_eq!(refusal(tasks(1, 0..=4, "1-9")), "cards must be from 1 to 8");
    assert_eq!(refusal(tasks(1, 9..=9, "1-9")), "cards must be from 1 to 8");
    assert!(refusal(tasks(1, 4..=4, "0-9223372036854775807")).contains("count of targets"));
    let mut options = tasks(1, 4..=4, "0-9");
    options.deck.rules = Rules::Countdown;
    assert!(refusal(options.clone()).starts_with("0 is not allowed"));
    options.deck.target = Some(5.into());
    assert!(refusal(options).starts_with("there are two targets"));
}

#[test]
fn a_worksheet_takes_a_teachers_own_hands_and_title() {
    let mut sheet = Sheet::default();
    sheet.title = Some("<b>Year 5</b> & co".into());
    sheet.hands = Some(vec![hand("9 7 7 6"), hand("-3 2 = -6")]);
    let page = worksheet_with(&DealOptions::default(), &sheet, &()).unwrap();
    let (puzzles, key) = page.split_once("Answer key").unwrap();
    assert!(puzzles.contains("<h1>&lt;b&gt;Year 5&lt;/b&gt; &amp; co</h1>"));
    assert!(key.contains("</small>No solution") && key.contains("(−3) × 2 = −6"), "{key}");
    assert!(!page.contains("sheet 0") && !page.contains("make24 deal"));
    let mut whole = DealOptions::default();
    whole.deck.no_fractions = true;
    sheet.hands = Some(vec![hand("3 8"), hand("1/2 48")]);
    let refusal = worksheet_with(&whole, &sheet, &()).unwrap_err().to_string();
    assert!(refusal.starts_with("question 2: 1/2 is not allowed"), "{refusal}");
}
