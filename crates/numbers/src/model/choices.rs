//! The options that are chosen by name.

use parlour_base::choice;

choice! {
    /// A game's rules.
    #[derive(Default)]
    Rules {
        /// `24`: every number once, with fractions and negative values allowed along the way.
        #[default]
        TwentyFour = "24",
        /// `countdown`: any of the numbers, the fewer the better, with positive whole values only.
        Countdown = "countdown",
        /// `krypto`: every number once, with whole values that are never negative.
        Krypto = "krypto",
        /// `countdown-task`: the "Countdown" that language models train on. Every number once, with
        /// any values along the way, and negation.
        CountdownTask = "countdown-task",
    }
}

choice! {
    /// A way to search. Both give the same answers.
    #[derive(Default)]
    Algorithm {
        /// `auto`: work back from the target, through tables of what a few numbers can make.
        #[default]
        Auto = "auto",
        /// `enumerate`: try every order, operator and bracketing. Takes up to 6 numbers.
        Enumerate = "enumerate",
    }
}

choice! {
    /// A band of the difficulty rating.
    #[derive(PartialOrd, Ord)]
    Difficulty {
        /// `easy`: about the easiest 30% of a game's solvable hands.
        Easy = "easy",
        /// `medium`: about the next 35%.
        Medium = "medium",
        /// `hard`: about the next 25%.
        Hard = "hard",
        /// `expert`: about the hardest 10%.
        Expert = "expert",
    }
}
