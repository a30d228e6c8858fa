use parlour_numbers::{Algorithm, Difficulty, Hand, Number, Ops, Rules};

use crate::hand;

#[test]
fn reads_hands_as_people_write_them() {
    for text in [
        "1 3 8 12",
        "1e0 0.3E+01 80e-1 12",
        "[1, 3, 8, 12]",
        "1,3,8,12",
        " 1;3;8;12 ",
        "1\t3\t8\t12\r\n",
        "(A, 3, 8, q)",
        "['1', '3', '8', '12']",
        "01 +3 8.0 24/2",
        "1，3，8，12",
    ] {
        assert_eq!(hand(text), Hand::new([1, 3, 8, 12]).unwrap(), "{text}");
    }
    assert_eq!(hand("(1/2) -3 .25 −0.5=-7/2").to_string(), "1/2 -3 1/4 -1/2 = -7/2");
}

#[test]
fn names_what_is_wrong_with_a_hand() {
    let long = "9".repeat(101);
    let many = "1 ".repeat(17);
    for (text, cause) in [
        ("", "no numbers"),
        ("= 24", "no numbers"),
        ("1 2 three", "'three' is not a number"),
        ("1 2 0x10", "'0x10' is not a number"),
        ("1e999999999", "is not a number"),
        ("1e120", "at most 100 characters"),
        ("1,000, 25", "'1,000' could be one number or several"),
        ("1 . 2", "'.' is not a number"),
        ("1_000 2", "'1_000' is not a number"),
        ("1 --2", "'--2' is not a number"),
        ("1 2/0", "divides by zero"),
        ("1,5 2 3", "'1,5' could be one number or several"),
        ("1 2 = 1,000", "one number, the target"),
        ("1 2 =", "one number, the target"),
        ("1 2 = 3 = 3", "one number, the target"),
        ("1 \u{1b}[2J", "'\\u{1b}'"),
        (&long, "at most 100 characters"),
        (&many, "at most 16"),
    ] {
        let message = text.parse::<Hand>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn only_whole_numbers_from_zero_up_are_json_numbers() {
    let hand = hand("0 7 -3 0.5 100000000000000000000 -100000000000000000000");
    assert_eq!(
        serde_json::to_string(hand.numbers()).unwrap(),
        r#"[0,7,"-3","1/2",100000000000000000000,"-100000000000000000000"]"#
    );
}

#[test]
fn numbers_keep_their_order_and_identity_across_the_word_size() {
    let number = |text: &str| text.parse::<Number>().unwrap();
    assert_eq!(number("-9223372036854775808"), Number::from(i64::MIN));
    assert_eq!(number("18446744073709551616/4").to_i64(), Some(1 << 62));
    assert!(number("9223372036854775808") > Number::from(i64::MAX));
    assert!(number("1/3") < number("0.33333333333333333333334"));
}

#[test]
fn options_are_spelled_as_the_flags_are() {
    assert_eq!("24".parse(), Ok(Rules::TwentyFour));
    assert_eq!(Rules::Countdown.to_string().parse(), Ok(Rules::Countdown));
    assert_eq!("enumerate".parse(), Ok(Algorithm::Enumerate));
    assert_eq!("Expert".parse(), Ok(Difficulty::Expert));
    assert!("chess".parse::<Rules>().unwrap_err().to_string().contains("24, countdown, krypto"));
    assert_eq!("× +".parse::<Ops>().unwrap().to_string(), "+*");
    for bad in ["", "+^", "**"] {
        assert!(bad.parse::<Ops>().is_err(), "{bad}");
    }
}
