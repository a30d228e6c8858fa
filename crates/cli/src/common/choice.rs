//! The libraries' named choices as flags.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use parlour_base::choice::Choice;

/// Reads a `T`, and offers its words to help and completions.
pub fn choice<T: Choice + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::words()).map(|word| T::named(&word).expect("it is one of them"))
}
