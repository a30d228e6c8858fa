use parlour_numbers::{Check, Options, Verdict, check_reply};

use crate::hand;

fn checked(text: &str, reply: &str) -> Check {
    check_reply(&hand(text), reply, &Options::default()).unwrap()
}

#[test]
fn finds_the_last_answer_in_a_reply() {
    for reply in [
        "<think>3+3+8+8 is 22</think><answer>8/(3-8/3)</answer>",
        "<answer>3+3+8+8</answer> No, wait. <ANSWER>\n8/(3-8/3) = 24\n</ANSWER>",
        "Put it in <answer> tags: <answer>8/(3-8/3)</answer> <answer>cut off",
        "<answer>8/(3-8/3)</answer> <answer>8/(3-",
        r"So $\boxed{8 \div \left(3 - \frac{8}{3}\right) = 24}$.",
        r"\boxed{\dfrac{8}{3-\frac83}} and then \boxed{3",
        r"<answer>\boxed{8/(3-8/3)}</answer>",
        "Answer: 3+3+8+8\nThat is wrong.\nFinal answer: 8 / (3 - 8 / 3) = 24.\nEnjoy!",
        "**Answer:** `8/(3-8/3)`",
        "**Answer**: **8/(3-8/3)**",
        "**Answer:**\n\n$$\n8 \\div (3 - 8 \\div 3)\n$$",
        "### Final Answer\n```python\n8/(3-8/3)\n```\nEnjoy!",
        "<answer>Answer: \\(8/(3-8/3)\\)</answer>",
        "İ answer: 8/(3-8/3)",
        "<answer>8/(3-8/3)</answer> That is my answer: I hope it is right.",
        "So the answer is 8/(3-8/3). Enjoy!",
        "Answer: 8/(3-8/3) = 24, which uses each number once.",
        r#"{"answer": "8/(3-8/3)", "sure": true}"#,
        "8/(3-8/3)",
        "8/(3-8/3) = 24<|eot_id|>",
        "<think>Hmm.</think>\n\n8/(3-8/3) = 24",
        "That took a while.\nOne way is 8/(3-8/3) = 24.",
        "Here it is:\n\\[\n\\frac{8}{3-\\frac{8}{3}} = 24\n\\]",
        "<answer> 8/(3-8/3)",
        "<answer>3+3+8+8</answer> No: <answer> 8/(3-8/3) </ans",
        "Answer: 8/(3-8/3)<|im_end|>",
        "Answer: 8/(3-8/3)</s>",
        "<answer>8/(3-8/3)</answer>\nFinal answer: 24",
        "\\boxed{8/(3-8/3)}\nFinal Answer: The final answer is $\\boxed{24}$.",
        "8/(3-8/3) = 24\n\n\\boxed{24}",
        "Answer:\n8/3 = 8/3\n3 - 8/3 = 1/3\n8 / (1/3) = 24\nDone.",
        r"\boxed{\begin{aligned} 3-\frac83 &= \frac13 \\ 8 \div \frac13 &= 24 \end{aligned}}",
        "<answer>8/(3-8/3)</answer><think>Or <answer>3*8</answer>?</think>",
        "User: Go.\nAssistant: <think>Hmm.</think> <answer>8/(3-8/3)</answer>",
    ] {
        let check = checked("3 3 8 8", reply);
        assert_eq!(check.status, Verdict::Right, "{reply}: {check:?}");
    }
    for reply in [r"\boxed{\text{No solution}}", "I tried.\nThere is no solution."] {
        assert_eq!(checked("9 7 7 6", reply).status, Verdict::Right, "{reply}");
    }
    assert_eq!(checked("1", r"\boxed{2\times3\cdot 4}").answer.as_deref(), Some("2*3* 4"));
    assert_eq!(checked("1", r"\boxed{2\,4}").answer.as_deref(), Some("2 4"));
}

#[test]
fn a_reply_gains_nothing_by_hedging() {
    for reply in [
        "<answer>8/(3-8/3)</answer> <answer>3+3+8+8</answer>",
        "<answer>8/(3-8/3)</answer> <answer>3+3+8+8",
        "\\boxed{8/(3-8/3)}\nAnswer: 25",
        "<answer>3+3+8+8</answer>\nAnswer: 24",
        "Answer: 24",
        "Answer: 8/(3-8/3) or 3+3+8+8",
        "<answer>3+3+8+8, 8/(3-8/3)</answer>",
        "<answer>8/(3-8/3), 3+3+8+8</answer>",
        r"\boxed{\sqrt{8*8}*3+3}",
        "<answer></answer>",
        "<answer>No solution</answer>",
    ] {
        let check = checked("3 3 8 8", reply);
        assert!(check.status == Verdict::Wrong && check.answer.is_some(), "{reply}: {check:?}");
    }
}

#[test]
fn thoughts_and_prompts_hold_no_answer() {
    for reply in [
        "<think><answer>8/(3-8/3)</answer></think>",
        "<think>\nAnswer: 8/(3-8/3)",
        "Perhaps \\boxed{8/(3-8/3)}</think> I give up.",
        "User: Answer as in <answer>8/(3-8/3)</answer>.\nAssistant: I give up.",
        "<|im_start|>user\n\\boxed{8/(3-8/3)}<|im_end|>\n<|im_start|>assistant\nNo idea.",
        "Reply in <answer> </answer> tags, for example <answer> 8/(3-8/3) </answer>. No idea.",
        "I tried 8/(3-8/3) and gave up.",
        "The answer is hard to find.",
        "24",
    ] {
        assert_eq!(checked("3 3 8 8", reply).answer, None, "{reply}");
    }
}

#[test]
fn a_mixed_number_is_no_product() {
    for mixed in
        [r"48\frac{1}{2}", r"48\,\tfrac12", r"48{\frac{1}{2}}", r"{48}\frac12", "48½", "48 1/2"]
    {
        let check = checked("48 1 2 1", &format!("\\boxed{{{mixed}*1}}"));
        assert_eq!(check.status, Verdict::Wrong, "{mixed}");
    }
    for product in [r"48\cdot\frac{1}{2}*1", r"48\left(\frac12\right)*1", r"48\frac{1*1}{2}"] {
        let check = checked("48 1 2 1", &format!("\\boxed{{{product}}}"));
        assert_eq!(check.status, Verdict::Right, "{product}");
    }
}

/// Anything worse than linear would not end on these.
#[test]
fn long_replies_of_one_repeated_thing_are_wrong() {
    let marks = ["<answer>", "</answer>", r"\boxed{", r"\boxed{24}", "answer", "<|", "</think>"];
    for piece in marks.into_iter().chain(["{ }", r"\frac", r"\frac{", "** .", "\n", "3*1\n"]) {
        let body = piece.repeat(100_000);
        for reply in [format!("Answer: {body}"), format!("<answer>{body}</answer>"), body] {
            assert_eq!(checked("3 8", &reply).status, Verdict::Wrong);
        }
    }
}

#[test]
fn an_answer_may_be_code_a_sentence_or_follow_four_hashes() {
    for reply in [
        "<answer>\n```python\n3*8\n```\n</answer>",
        "<answer>The equation is 3*8</answer>",
        "Let me see.\n#### 3*8",
    ] {
        let check =
            parlour_numbers::check_reply(&"3 8".parse().unwrap(), reply, &Default::default());
        assert_eq!(check.unwrap().status, parlour_numbers::Verdict::Right, "{reply}");
    }
}
