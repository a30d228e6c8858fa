//! Options that are chosen by name.

/// An enum that reads and prints as the words of its flag.
pub trait Choice: Copy + 'static {
    /// Each value, with its word.
    const NAMED: &[(Self, &str)];

    /// The words, in order.
    fn words() -> impl Iterator<Item = &'static str> {
        Self::NAMED.iter().map(|&(_, word)| word)
    }

    /// The value that `text` names, in either case.
    fn named(text: &str) -> Option<Self> {
        let named = Self::NAMED.iter().find(|(_, word)| word.eq_ignore_ascii_case(text.trim()));
        named.map(|&(value, _)| value)
    }
}

/// Defines a [`Choice`], with `Display`. Given a noun and an error, it also calls [`parse_choice!`].
#[macro_export]
macro_rules! choice {
    (
        $(#[$attribute:meta])* $name:ident $(, $noun:literal, $error:ty)? {
            $($(#[$about:meta])* $variant:ident = $word:literal,)+
        }
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $(#[$attribute])*
        #[non_exhaustive]
        pub enum $name {
            $($(#[$about])* $variant,)+
        }

        #[doc(hidden)]
        impl $crate::choice::Choice for $name {
            const NAMED: &[(Self, &str)] = &[$((Self::$variant, $word)),+];
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(match self {
                    $(Self::$variant => $word,)+
                })
            }
        }

        $($crate::parse_choice!($name, $noun, $error);)?
    };
}

/// Gives a [`Choice`] its `FromStr`. A word that names nothing gives
/// `$error::unknown_choice(noun, text, words)`.
#[macro_export]
macro_rules! parse_choice {
    ($name:ty, $noun:literal, $error:ty) => {
        impl std::str::FromStr for $name {
            type Err = $error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                use $crate::choice::Choice;
                Self::named(text).ok_or_else(|| {
                    let words: Vec<_> = Self::words().collect();
                    <$error>::unknown_choice($noun, text, &words.join(", "))
                })
            }
        }
    };
}
