use parlour_numbers::{Options, Rules, Verdict, check};

use crate::{hand, under, with};

fn reason(text: &str, answer: &str, options: &Options) -> Option<String> {
    let check = check(&hand(text), answer, options).unwrap();
    assert_eq!(check.status == Verdict::Wrong, check.reason.is_some());
    check.reason
}

#[test]
fn accepts_right_answers_however_they_are_written() {
    for (text, answer) in [
        ("4 8 7 8", "7*8-4*8"),
        ("4 8 7 8", "(7-8/8)*(4)"),
        ("1 2 3 4", "(1+2+3)×4 = 24"),
        ("1 2 3 4", "24 = 1x2X3·4"),
        ("3 3 8 8", " 8 ÷ [3 − {8 ÷ 3}]\n"),
        ("3 8", "=3*8"),
        ("1 4 7", "4(7-1)"),
        ("1 4 7", "(7-1)4"),
        ("1 2 3 5", "(1+2)(3+5)"),
        ("1 2 3 12", "12/2(3+1)"),
        ("A 2 Q", "Qx2xA"),
        ("1/2 48", "48*.5"),
        ("1/2 48", "1/2*48"),
        ("1/2 1 2 96", "(1/2)*(1/2)*96"),
        ("1/2 1 2 96", "(1/2)*0.5*96"),
        ("-3 -8", "-3*-8"),
        ("-1/2 -48", "(-1/2)*(-48)"),
        ("1 2 3 4", "(1+2\u{200b}+3)*4\u{200b}"),
        ("1 2 3\u{200b} \u{200e}4", "\u{feff}(1+2+3)\u{2060}*\u{ad}4\u{202c}"),
        ("2 12", "1\u{200d}2*2"),
        ("1 2 3 4", "(1+2+3)*4 ="),
        ("1 2 3 4", "(1+2+3)*4 = ?"),
        ("1 2 3 4", "(1+2+3)*4 == 24"),
        ("1 2 3 4", "(1+2+3)*4 = 24 ✓"),
        ("1 2 3 4", "(1+2+3)✖️4 = 24 ✔️🎉"),
        ("1 2 3 4", "(1+2+3)*4 = 24!"),
        ("1 2 3 4", "(1+2+3)*4 = 24 (correct)"),
        ("1 2 3 4", "(1+2+3)*4 = **24**."),
        ("1 2 3 4", "\"(1+2+3)*4\""),
        ("1 2 3 4", "'=(1+2+3)*4"),
        ("1 2 3 4", "Answer: (1+2+3)*4"),
        ("1 2 3 4", "1) (1+2+3)*4"),
        ("1 2 3 4", "1. (1+2+3)*4"),
        ("1 2 3 4", "(1+2+3)\n*4"),
        ("1 2 3 4", "(1+2+3)×\n4 ✓"),
        ("1 2 3 4", "【１＋２＋３】×４＝２４。"),
        ("1 2 3 4", r"$(1+2+3) \times 4 = 24$"),
        ("3 8", "٣ х ٨"),
        ("3 8", "3 times 8 is 24"),
        ("3 8", "3*8 = 2.4E+01"),
        ("1 25", "25 — 1"),
        ("48 2", "24 = 48/2"),
        ("48 2", "48/2 = 24"),
        ("48 2", "48:2"),
        ("48 1 2", "48×½"),
        ("1/2 12", "12 ÷ 1/2"),
        ("1/2 48", "48*1/2"),
        ("1.5 16", "1,5*16"),
        ("1.5 16", "16 × 1 1/2"),
        ("1000 976", "1,000 - 976"),
        ("1 3 12 = -24", "(1-3)*12 = -24"),
    ] {
        assert_eq!(reason(text, answer, &Options::default()), None, "{answer}");
    }
}

#[test]
fn says_what_is_wrong() {
    for (text, answer, expected) in [
        ("4 3 4 6", "4*6", "3 and 4 are not used"),
        ("3 3 8 8", "1*2*3*4", "1, 2 and 4 are not in the hand; 3, 8 and 8 are not used"),
        ("3 8 1", "3*8*1*1", "1 is used too many times"),
        ("1 2 7 7", "7*7/2*1", "it makes 49/2, not 24"),
        ("1 2 3 4", "4/(1+2-3)", "it divides by zero, in 4 / 0"),
        ("1 1 2 5", "5**2-1*1", "'**' (a power) is not allowed"),
        ("9 9 9", "9**9**9", "'**' (a power) is not allowed"),
        ("1 2 7 7", "7*7//2*1", "'//' (a division that rounds) is not allowed"),
        ("49 25", "49%25", "'%' (a remainder) is not allowed"),
        ("4", "4!", "'!' (a factorial) is not allowed"),
        ("1 2 5", "5^2-1", "'^' (a power) is not allowed"),
        ("5 12", "12/.5", "1/2 is not in the hand"),
        ("3 64", "sqrt(64)*3", "'sqrt' is not allowed"),
        ("65536 65536 24", "65536*65536+24", "it makes 4294967320, not 24"),
        ("1 25", "-1+25", "a minus sign must stand between two numbers"),
        ("0 24", "-0+24", "a minus sign must stand between two numbers"),
        ("1 25", "-(1-25)", "a minus sign must stand between two numbers"),
        ("2 4", "24", "24 is not in the hand"),
        ("2 4", "2 4", "a sign such as + or * is missing before 4"),
        ("1/2 48", "(2/4)*48", "2 and 4 are not in the hand"),
        ("3 8", "3*8 = 25", "it makes 24, but says that it makes 25"),
        ("3 8", "3+8 = 24", "it makes 11, not 24"),
        ("3 8", "3+8 = 3*8", "step 1: 3+8 is 11, but 3*8 is 24"),
        ("48 1 2 1", "48½*1", "97/2 is not in the hand"),
        ("1/2 12", "12/1/2", "1 and 2 are not in the hand"),
        ("2 4", "2\u{200b}4", "24 is not in the hand"),
        ("2 4", "2✓4", "a sign such as + or * is missing before 4"),
        ("3 8", "3*\u{202e}8", "'U+202E' is not allowed"),
        ("3 8", "3*8 ≠ 24", "'≠' is not allowed"),
        ("3 8", "3+8 or 3*8", "step 2: 3 and 8 are used too many times"),
        ("3 8", "3*8 or 3+8", "it makes 11"),
        ("3 8", "", "the answer is empty"),
        ("3 8", "3*8*", "a number is missing after '*'"),
        ("3 8", "+3*8", "a number is missing before '+'"),
        ("3 8", "3*8()", "a number is missing before ')'"),
        ("3 8", "(3*8", "a '(' is never closed"),
        ("3 8", "3*8)", "a ')' has no opening bracket"),
        ("3 8", "(3*8]", "a '(' is closed by ']'"),
        ("3 8", "3*8.0.0", "'8.0.0' is not a number"),
    ] {
        let reason = reason(text, answer, &Options::default()).expect(answer);
        assert!(reason.starts_with(expected), "{answer}: {reason}");
    }
}

#[test]
fn the_rules_apply_to_an_answer_as_it_is_written() {
    let (countdown, krypto) = (under(Rules::Countdown), under(Rules::Krypto));
    assert_eq!(reason("3 6 4 9 = 2", "3*4/6", &countdown), None);
    assert!(reason("3 6 4 9 = 2", "3/6*4", &countdown).unwrap().starts_with("3 / 6 is 1/2, but"));
    assert!(reason("3 3 4 = 4", "3-3+4", &countdown).unwrap().ends_with("above zero"));
    assert_eq!(reason("3 3 4 = 4", "3-3+4", &krypto), None);
    assert!(reason("3 4 5 = 4", "3-4+5", &krypto).unwrap().starts_with("3 - 4 is -1"));
    let sums = with(|options| options.ops = "+-".parse().unwrap());
    assert!(reason("1 4 7", "4(7-1)", &sums).unwrap().starts_with("'*' is not allowed here"));
}

#[test]
fn length_and_nesting_have_limits() {
    let nested = |depth| format!("{}3*8{}", "(".repeat(depth), ")".repeat(depth));
    let reason = |answer: &str| reason("3 8", answer, &Options::default());
    assert_eq!(reason(&nested(100)), None);
    assert!(reason(&nested(101)).unwrap().contains("nested too deep"));
    assert_eq!(reason(&format!("{:10000}", "3*8")), None);
    assert!(reason(&format!("{:10001}", "3*8")).unwrap().contains("too long"));
    assert!(reason(&"9".repeat(5000)).unwrap().len() < 100);
}

#[test]
fn no_solution_is_right_only_when_that_is_proved() {
    let options = Options::default();
    for claim in [
        "No solution",
        "IMPOSSIBLE!",
        "There is no way to make 24.",
        "It can’t be done",
        "Cannot make 24",
        "There isn't a solution",
    ] {
        assert_eq!(reason("9 7 7 6", claim, &options), None, "{claim}");
        assert_eq!(reason("3 3 8 8", claim, &options).unwrap(), "there is a solution");
    }
    for other in [
        "no",
        "I can't",
        "not impossible",
        "no solution?",
        "no solution or 9+7+7+6",
        "no way to 25",
    ] {
        assert!(reason("9 7 7 6", other, &options).is_some(), "{other}");
    }
    assert_eq!(reason("3 3 8 8", "none", &with(|options| options.no_fractions = true)), None);
    let hurried = with(|options| options.time_limit = Some(std::time::Duration::from_nanos(1)));
    let large = hand("2 3 5 7 11 13 17 19 23 29 = 1000000007");
    assert_eq!(check(&large, "No solution", &hurried).unwrap().status, Verdict::Limit);
}

#[test]
fn a_hand_names_what_may_be_a_slip() {
    let refusal = "1\u{200b}2 3".parse::<parlour_numbers::Hand>().unwrap_err().to_string();
    assert!(refusal.starts_with("'1U+200B2' is not a number"), "{refusal}");
    let note = |text| crate::solved(&hand(text), &Options::default()).note;
    assert!(note("3388").unwrap().ends_with("as in 3 3 8 8"));
    assert!(note("25510").unwrap().ends_with("as in 2 5 5 10"));
    assert_eq!([note("7"), note("24"), note("33 88")], [None, None, None]);
    assert!(reason("38", "3*8", &Options::default()).unwrap().ends_with("as in 3 8)"));
}
