//! How a front end words the advice in a message. Not a stable interface.
//!
//! A refusal or a note is a sentence of the library's, and whatever it tells the user to change is
//! a [`Term`]. The front end says what that is called there: a flag, a keyword or plain words.

use std::fmt;

use crate::{Algorithm, Heuristic, Notation, Size};

/// Something that a message advises, or blames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// As in "give *the size 4x3*".
    Size(Size),
    /// As in "with *the goal snail*".
    Goal(&'static str),
    /// As in "use *the notation numbers*".
    Notation(Notation),
    /// As in "use *the algorithm idastar*".
    Algorithm(Algorithm),
    /// As in "choose *the heuristic auto*".
    Heuristic(Heuristic),
    /// As in "leave out *the weight*".
    Weight,
    /// As in "use *the fast search*".
    FastSearch,
    /// "*Allow more time*", to start a sentence.
    MoreTime,
    /// "*Allow more memory*", to start a sentence.
    MoreMemory,
    /// "*solve them as a batch*", of several boards.
    Batch,
}

/// The plain words, which suit any front end.
impl fmt::Display for Term {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size(size) => write!(formatter, "the size {size}"),
            Self::Goal(name) => write!(formatter, "the goal {name}"),
            Self::Notation(notation) => write!(formatter, "the notation {notation}"),
            Self::Algorithm(algorithm) => write!(formatter, "the algorithm {algorithm}"),
            Self::Heuristic(heuristic) => write!(formatter, "the heuristic {heuristic}"),
            Self::Weight => formatter.write_str("the weight"),
            Self::FastSearch => formatter.write_str("the fast search"),
            Self::MoreTime => formatter.write_str("Allow more time"),
            Self::MoreMemory => formatter.write_str("Allow more memory"),
            Self::Batch => formatter.write_str("solve them as a batch"),
        }
    }
}

/// A front end's words for each term. The default is the plain ones.
#[derive(Clone, Copy, Debug)]
pub struct Wording(pub fn(Term) -> String);

impl Wording {
    pub(crate) fn of(self, term: Term) -> String {
        self.0(term)
    }
}

impl Default for Wording {
    fn default() -> Self {
        Self(|term| term.to_string())
    }
}
