//! Why a request was refused.

/// Why a request was refused. The message names the cause and, where there is one, the cure.
///
/// An unsolvable board or a limit that ran out is not an error: see [`Status`](crate::Status).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The tiles or the text don't describe a board.
    #[error("{0}")]
    Board(String),
    /// The moves can't be read or played.
    #[error("{0}")]
    Moves(String),
    /// An option is malformed, or doesn't fit the board or another option.
    #[error("{0}")]
    Options(String),
    /// A file can't be read or written, or holds something else.
    #[error("{0}")]
    File(String),
    /// A result failed the check that each must pass, and is withheld. This is a bug in Parlour.
    #[error("a bug in Parlour gave a wrong result, which is withheld: {0}")]
    Internal(String),
}

impl Error {
    pub(crate) fn unknown_choice(noun: &str, text: &str, words: &str) -> Self {
        Self::Options(format!("unknown {noun} {text:?}: choose from {words}"))
    }
}
