//! Recognises the answer that there is no solution.

use crate::model::Number;

/// Words that add nothing to the claim. None of them can negate it or hedge it.
const FILLERS: &str = "a all an and answer are be cards exist exists final for found from given hand \
                       has have i is it make numbers of one problem puzzle reach s so target that \
                       the there therefore these think this to using valid with";

const CLAIMS: &[&str] = &[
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
    "no sol",
    "no-solution",
    "no possible",
    "no possible solutions",
    "no possible way",
    "no expression",
    "no combination",
    "not solveable",
    "unsolveable",
    "keine lösung",
    "pas de solution",
    "sin solución",
    "no hay solución",
    "无解",
];

/// Whether respelt text says that `cards` can't make `target`, and nothing else.
pub(crate) fn claims_no_solution(text: &str, cards: &[Number], target: &Number) -> bool {
    const LONGEST: usize = 200;
    if text.len() > LONGEST
        || !text.contains(|letter: char| letter.is_alphabetic() && letter != 'x')
    {
        return false;
    }
    let (text, target) = (text.to_lowercase(), target.to_string());
    let words = text.split([' ', '\n', '.', ',', ';', ':', '!', '*', '_', '(', ')']);
    let is_card = |word: &str| cards.iter().any(|card| card.to_string() == word);
    let is_filler = |word: &str| {
        word.is_empty()
            || word == target
            || is_card(word)
            || FILLERS.split(' ').any(|filler| filler == word)
    };
    let claim = words.filter(|word| !is_filler(word)).collect::<Vec<_>>().join(" ");
    // A bare "I can't" only gives up.
    let names_target = || text.contains(&format!("make {target}"));
    CLAIMS.contains(&&*claim)
        || (claim == "isn t" && text.starts_with("there "))
        || (["cannot", "can t", "you can t"].contains(&&*claim) && names_target())
}
