//! Parts what a language model says to its user from its prompt, its thoughts and its tokens.

/// What chat templates put before the model's turn.
const TURNS: [&str; 8] = [
    "Assistant:",
    "<|im_start|>assistant",
    "<|start_header_id|>assistant<|end_header_id|>",
    "<start_of_turn>model",
    "<|assistant|>",
    "<｜Assistant｜>",
    "[/INST]",
    // A template's own marks may have been dropped in decoding.
    "\nassistant\n",
];

/// Tokens that end a turn, besides those of the form `<|…|>`.
const ENDINGS: [&str; 5] = ["</s>", "<eos>", "<pad>", "<end_of_turn>", "<｜end▁of▁sentence｜>"];

/// The part of `reply` in which an answer counts.
pub(super) fn spoken(reply: &str) -> String {
    let turn = TURNS.iter().filter_map(|turn| Some(reply.rfind(turn)? + turn.len())).max();
    let reply = &reply[turn.unwrap_or(0)..];
    let mut spoken = String::with_capacity(reply.len());
    let (mut rest, mut is_thinking) = (reply, false);
    while !rest.is_empty() {
        let (text, tagged) = rest.split_at(rest.find('<').unwrap_or(rest.len()));
        if !is_thinking {
            spoken += text;
        }
        rest = if let Some(rest) = after_any(tagged, &["<think>", "<thinking>"]) {
            is_thinking = true;
            rest
        } else if let Some(rest) = after_any(tagged, &["</think>", "</thinking>"]) {
            // The prompt may have opened the thoughts, and then all so far was part of them.
            if !std::mem::take(&mut is_thinking) {
                spoken.clear();
            }
            spoken.push('\n');
            rest
        } else if let Some(rest) = after_any(tagged, &ENDINGS).or_else(|| after_token(tagged)) {
            spoken.push('\n');
            rest
        } else if let Some(rest) = after_example(&spoken, tagged) {
            spoken.truncate(spoken.rfind('\n').map_or(0, |end| end + 1));
            rest
        } else {
            let (bracket, rest) = tagged.split_at(tagged.len().min(1));
            if !is_thinking {
                spoken += bracket;
            }
            rest
        };
    }
    spoken
}

fn after_any<'a>(text: &'a str, tags: &[&str]) -> Option<&'a str> {
    tags.iter().find_map(|tag| {
        let (start, rest) = text.split_at_checked(tag.len())?;
        start.eq_ignore_ascii_case(tag).then_some(rest)
    })
}

fn after_token(text: &str) -> Option<&str> {
    let name = text.strip_prefix("<|")?;
    name.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '_')
        .strip_prefix("|>")
}

/// What follows the example in an instruction such as "…in <answer> </answer> tags, for example
/// <answer> (1 + 2) / 3 </answer>". `before` is the text up to `tagged`.
fn after_example<'a>(before: &str, tagged: &'a str) -> Option<&'a str> {
    const NEAR: usize = 60;
    let example = after_any(tagged, &["<answer>"])?;
    let near =
        before[before.ceil_char_boundary(before.len().saturating_sub(NEAR))..].to_lowercase();
    let near = near.trim_end_matches([' ', ',', ':', '\n']);
    let is_example = ["example", "e.g.", "like this"].iter().any(|words| near.ends_with(words))
        && (near.contains("tag") || near.contains("format"));
    after_any(&example[example.find('<').filter(|_| is_example)?..], &["</answer>"])
}
