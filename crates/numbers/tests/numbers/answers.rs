use parlour_numbers::{Options, Rules, Verdict, check, check_reply};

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
        ("3 8", "3+8 = 3*8", "write one expression"),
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
fn finds_the_last_answer_in_a_reply() {
    let verdict = |reply| check_reply(&hand("3 3 8 8"), reply, &Options::default()).unwrap().status;
    for reply in [
        "<think>3+3+8+8 is 22</think><answer>8/(3-8/3)</answer>",
        "<answer>3+3+8+8</answer> No, wait. <ANSWER>\n8/(3-8/3) = 24\n</ANSWER>",
        "Put it in <answer> tags: <answer>8/(3-8/3)</answer> <answer>cut off",
        r"So $\boxed{8 \div \left(3 - \frac{8}{3}\right) = 24}$.",
        r"\boxed{\dfrac{8}{3-\frac83}} and then \boxed{3",
        r"<answer>\boxed{8/(3-8/3)}</answer>",
        "Answer: 3+3+8+8\nThat is wrong.\nFinal answer: 8 / (3 - 8 / 3) = 24.\nEnjoy!",
        "**Answer:** `8/(3-8/3)`",
        "**Answer**: **8/(3-8/3)**",
        "**Answer:**\n\n$$\n8 \\div (3 - 8 \\div 3)\n$$",
        "<answer>Answer: \\(8/(3-8/3)\\)</answer>",
        "İ answer: 8/(3-8/3)",
        "<answer>8/(3-8/3)</answer> That is my answer: I hope it is right.",
    ] {
        assert_eq!(verdict(reply), Verdict::Right, "{reply}: {:?}", find_answer(reply));
    }
    for reply in [
        "8/(3-8/3)",
        "<answer>8/(3-8/3)</answer> <answer>3+3+8+8</answer>",
        "\\boxed{8/(3-8/3)}\nAnswer: 24",
        r"\boxed{\sqrt{8*8}*3+3}",
        "<answer></answer>",
    ] {
        assert_eq!(verdict(reply), Verdict::Wrong, "{reply}");
    }
    assert_eq!(find_answer(r"\boxed{2\times3\cdot 4}").as_deref(), Some("2*3* 4"));
    assert_eq!(find_answer(r"\boxed{2\,4}").as_deref(), Some("2 4"));
}

/// Anything worse than linear would not end on these.
#[test]
fn long_replies_of_one_repeated_thing_are_wrong() {
    for piece in
        ["<answer>", "</answer>", r"\boxed{", "{ }", r"\frac", r"\frac{", "answer", "** .", "\n"]
    {
        let body = piece.repeat(300_000);
        for reply in [format!("Answer: {body}"), format!("<answer>{body}</answer>"), body] {
            let check = check_reply(&hand("3 8"), &reply, &Options::default()).unwrap();
            assert_eq!(check.status, Verdict::Wrong);
        }
    }
}

fn find_answer(reply: &str) -> Option<String> {
    check_reply(&"1".parse().unwrap(), reply, &Options::default()).unwrap().answer
}
