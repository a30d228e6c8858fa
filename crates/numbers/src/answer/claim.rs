//! Recognises the answer that there is no solution.

use crate::model::Number;

/// Words that add nothing to the claim. None of them can negate it or hedge it.
const FILLERS: &str = "a all an answer are be cards exist exists final for found from given hand \
                       has have i is it make numbers of one problem puzzle reach s so target that \
                       the there therefore these think this to using valid with";

const CLAIMS: [&str; 24] = [
    "no solution",
    "no solutions",
    "no possible solution",
    "no solution possible",
    "no way",
    "none",
    "impossible",
    "not possible",
    "unsolvable",
    "not solvable",
    "cannot done",
    "cannot made",
    "cannot solved",
    "can t done",
    "can t made",
    "can t solved",
    "cant done",
    "can not done",
    "can not made",
    "can not solved",
    "isn t solution",
    "isn t possible",
    "no soln",
    "无解",
];

/// Whether respelt text says that `target` can't be made, and nothing else.
pub(crate) fn claims_no_solution(text: &str, target: &Number) -> bool {
    const LONGEST: usize = 200;
    if text.len() > LONGEST
        || !text.contains(|letter: char| letter.is_alphabetic() && letter != 'x')
    {
        return false;
    }
    let (text, target) = (text.to_lowercase(), target.to_string());
    let words = text.split([' ', '\n', '.', ',', ';', ':', '!', '*', '_', '(', ')']);
    let is_filler = |word: &str| {
        word.is_empty() || word == target || FILLERS.split(' ').any(|filler| filler == word)
    };
    let claim = words.filter(|word| !is_filler(word)).collect::<Vec<_>>().join(" ");
    // A bare "I can't" only gives up.
    let names_target = || text.contains(&format!("make {target}"));
    CLAIMS.contains(&&*claim)
        || (["cannot", "can t", "you can t"].contains(&&*claim) && names_target())
}
