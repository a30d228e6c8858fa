//! Moves as text.

use std::fmt::{self, Display, Write};

use parlour_base::sorting;

use crate::request::wording::{Term, Wording};
use crate::text::read::quote;
use crate::{Board, Error, Metric, Move, Notation};

/// Over twice the moves that the largest board needs.
const MAX_MOVES: usize = 1 << 26;
/// In the order of [`Move`].
const WAYS: [&str; 4] = ["up", "down", "left", "right"];
/// Words that stand between directions, and move nothing.
const LINKS: [&str; 4] = ["then", "and", "move", "slide"];

/// Moves that were played as far as they were legal.
pub(crate) struct Played {
    pub moves: Vec<Move>,
    pub end: Board,
    /// What is wrong with the next move.
    pub fault: Option<String>,
}

impl Notation {
    /// Writes `moves`, which start from `board`. For multi-tile moves, letters take a count, as
    /// in `R2D3`. Fails if a move is illegal.
    pub fn write(self, board: &Board, moves: &[Move], metric: Metric) -> Result<String, Error> {
        Ok(self.display(board, moves, metric)?.to_string())
    }

    /// [`Notation::write`], without holding all the text at once. Not a stable interface.
    #[doc(hidden)]
    pub fn display(
        self,
        board: &Board,
        moves: &[Move],
        metric: Metric,
    ) -> Result<impl Display, Error> {
        let mut end = board.clone();
        if let Some(index) = moves.iter().position(|&step| end.slide(step).is_none()) {
            return Err(Error::Moves(self.blocked(index + 1, moves[index])));
        }
        Ok(fmt::from_fn(move |out| {
            if self == Self::Numbers {
                let mut board = board.clone();
                return in_pieces(out, moves.iter().enumerate(), |text, (index, &step)| {
                    text.push_str(if index > 0 { " " } else { "" });
                    slide_and_name(&mut board, step, text)
                });
            }
            in_pieces(out, metric.split(moves), |text, push| {
                text.push(self.turn(push[0]).letter());
                if push.len() > 1 { write!(text, "{}", push.len()) } else { Ok(()) }
            })
        }))
    }

    /// Reads moves that start from `board`, as single-tile moves. Fails if one is illegal.
    ///
    /// Letters, or words such as `left`, may be of either case, take a count (`R2D3`), and be split
    /// by spaces or commas. For multi-tile moves, a number may name the far tile of a push. A
    /// labelled board has labels for numbers, and where two alike tiles could move, the direction
    /// follows: `red:L`.
    ///
    /// ```
    /// use parlour_tiles::{Metric, Notation};
    ///
    /// let board = "1 2 3/4 5 6/0 7 8".parse()?;
    /// let moves = Notation::Tile.read(&board, "L2", Metric::Single)?;
    /// assert_eq!(Notation::Blank.write(&board, &moves, Metric::Single)?, "RR");
    /// assert_eq!(Notation::Numbers.write(&board, &moves, Metric::Single)?, "7 8");
    /// # Ok::<(), parlour_tiles::Error>(())
    /// ```
    pub fn read(self, board: &Board, text: &str, metric: Metric) -> Result<Vec<Move>, Error> {
        self.read_worded(board, text, metric, Wording::default())
    }

    /// [`Notation::read`], with a front end's words in its advice. Not a stable interface.
    #[doc(hidden)]
    pub fn read_worded(
        self,
        board: &Board,
        text: &str,
        metric: Metric,
        wording: Wording,
    ) -> Result<Vec<Move>, Error> {
        let Played { moves, fault, .. } = self.play(board, text, metric, wording)?;
        fault.map_or(Ok(moves), |fault| Err(Error::Moves(fault)))
    }

    /// Fails only if `text` can't be read, even past an illegal move.
    pub(crate) fn play(
        self,
        board: &Board,
        text: &str,
        metric: Metric,
        wording: Wording,
    ) -> Result<Played, Error> {
        let mut played = Played { moves: Vec::new(), end: board.clone(), fault: None };
        // Among words an arrow only leads from one move to the next.
        let has_words = text.contains(['e', 'E', 'p', 'P', 'o', 'O', 'i', 'I']);
        let is_separator = |sign: char| match sign {
            ',' | ';' | '[' | ']' | '(' | ')' | '"' | '\'' | '\u{feff}' | '\u{200b}' => true,
            '-' | '>' | '.' => self != Self::Numbers,
            '→' => has_words,
            _ => sign.is_whitespace(),
        };
        for whole in text.split(is_separator) {
            let is_link = |link: &&str| link.eq_ignore_ascii_case(whole);
            if self != Self::Numbers && LINKS.iter().any(is_link) {
                continue;
            }
            let mut word = whole;
            while !word.is_empty() {
                if self == Self::Numbers && board.is_labelled() {
                    played.slide_label(std::mem::take(&mut word), metric)?;
                } else if self == Self::Numbers {
                    played.slide_tile(read_tile(std::mem::take(&mut word), wording)?, metric);
                } else {
                    let (letter, count) = take_letter(&mut word, whole, wording)?;
                    played.push(self.turn(letter), count, self);
                }
                if played.moves.len() > MAX_MOVES {
                    return Err(Error::Moves(format!("there are more than {MAX_MOVES} moves")));
                }
            }
        }
        Ok(played)
    }

    /// Converts between a move and the direction that is written for it, either way.
    fn turn(self, step: Move) -> Move {
        if self == Self::Blank { step.opposite() } else { step }
    }

    fn blocked(self, number: usize, step: Move) -> String {
        let written = self.turn(step);
        let way = WAYS[written as usize];
        let cause = if self == Self::Blank { "the blank can't go" } else { "no tile can slide" };
        format!("move {number} ({written}) is illegal: {cause} {way} there")
    }
}

/// Makes a legal move, and writes its tile. If one like it could move too, `:` and a letter follow.
fn slide_and_name(board: &mut Board, step: Move, text: &mut String) -> fmt::Result {
    let (size, blank) = (board.size(), board.blank());
    let tile = board.slide(step).ok_or(fmt::Error)?;
    if !board.is_labelled() {
        return write!(text, "{tile}");
    }
    let others = Move::ALL.into_iter().filter_map(|other| size.source(blank, other));
    let label = board.label(tile);
    text.push_str(&label);
    let has_twin = others.into_iter().any(|cell| board.label(board.tiles()[cell]) == label);
    if has_twin { write!(text, ":{step}") } else { Ok(()) }
}

/// A letter for each move, as records have them.
pub(crate) fn letters(moves: &[Move]) -> impl Display {
    fmt::from_fn(move |out| {
        in_pieces(out, moves.iter(), |text, step| text.write_char(step.letter()))
    })
}

/// Writes `items` some thousands at a time, since each write to `out` is slow.
fn in_pieces<T>(
    out: &mut fmt::Formatter,
    items: impl Iterator<Item = T>,
    mut write: impl FnMut(&mut String, T) -> fmt::Result,
) -> fmt::Result {
    const PIECE: usize = 8 << 10;
    let mut text = String::with_capacity(64);
    for item in items {
        write(&mut text, item)?;
        if text.len() >= PIECE {
            out.write_str(&text)?;
            text.clear();
        }
    }
    out.write_str(&text)
}

fn read_tile(word: &str, wording: Wording) -> Result<usize, Error> {
    word.parse().map_err(|_| {
        Error::Moves(format!(
            "{} is not a tile's number: for letters, use {} or blank",
            quote(word),
            wording.of(Term::Notation(Notation::Tile))
        ))
    })
}

/// Takes a letter or a word, and its count from the front of `word`, which is the rest of `whole`.
fn take_letter(word: &mut &str, whole: &str, wording: Wording) -> Result<(Move, usize), Error> {
    let mut rest = word.chars();
    let step = match rest.next().map(|letter| letter.to_ascii_uppercase()) {
        Some('U' | '↑') => Move::Up,
        Some('D' | '↓') => Move::Down,
        Some('L' | '←') => Move::Left,
        Some('R' | '→') => Move::Right,
        _ => {
            let place =
                if *word == whole { String::new() } else { format!(" in {}", quote(whole)) };
            return Err(Error::Moves(format!(
                "{}{place} is not a move: write U, D, L or R, or use {}",
                quote(word),
                wording.of(Term::Notation(Notation::Numbers))
            )));
        }
    };
    let name = WAYS[step as usize];
    let is_named = word.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
    let rest = if is_named { &word[name.len()..] } else { rest.as_str() };
    let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(usize::MAX) };
    if count == 0 {
        return Err(Error::Moves(format!("{} moves nothing: counts start at 1", quote(word))));
    }
    *word = rest;
    Ok((step, count))
}

impl Played {
    fn push(&mut self, step: Move, count: usize, notation: Notation) {
        for _ in 0..count {
            if self.fault.is_some() {
                return;
            }
            match self.end.slide(step) {
                Some(_) => self.moves.push(step),
                None => self.fault = Some(notation.blocked(self.moves.len() + 1, step)),
            }
        }
    }

    /// Moves the nearest tile that `word` names. Fails if that could be either of two.
    fn slide_label(&mut self, word: &str, metric: Metric) -> Result<(), Error> {
        if self.fault.is_some() {
            return Ok(());
        }
        let (label, letter) = word.split_once(':').unwrap_or((word, ""));
        let (board, number) = (&self.end, self.moves.len() + 1);
        let reach = if metric == Metric::Single { 1 } else { usize::MAX };
        let push = |step: Move| {
            let line =
                std::iter::successors(Some(board.blank()), |&at| board.size().source(at, step));
            let mut labels = line.skip(1).take(reach).map(|cell| board.label(board.tiles()[cell]));
            labels.position(|held| held == label).map(|before| (before + 1, step))
        };
        let is_named =
            |step: &Move| letter.is_empty() || letter.eq_ignore_ascii_case(&step.to_string());
        let mut pushes: Vec<_> = Move::ALL.into_iter().filter(is_named).filter_map(push).collect();
        sorting::sort(&mut pushes);
        match pushes[..] {
            [] => {
                let word = quote(word);
                self.fault =
                    Some(format!("move {number} ({word}) is illegal: no such tile can slide"));
            }
            [(count, one), (next, other), ..] if count == next || count > 1 => {
                return Err(Error::Moves(format!(
                    "move {number} could be either of two alike tiles: write {label}:{one} or \
                     {label}:{other}, with the way that it slides"
                )));
            }
            [(count, step), ..] => self.push(step, count, Notation::Numbers),
        }
        Ok(())
    }

    fn slide_tile(&mut self, tile: usize, metric: Metric) {
        if self.fault.is_some() {
            return;
        }
        let (size, tiles) = (self.end.size(), self.end.tiles());
        let reach = if metric == Metric::Single { 1 } else { usize::MAX };
        let push = Move::ALL.into_iter().find_map(|step| {
            let line = std::iter::successors(Some(self.end.blank()), |&at| size.source(at, step));
            let found = line.skip(1).take(reach).position(|cell| usize::from(tiles[cell]) == tile);
            found.map(|before| (step, before + 1))
        });
        let cause = match push {
            Some((step, count)) => return self.push(step, count, Notation::Numbers),
            None if tile == 0 || tile >= size.cells() => "there is no such tile",
            None if metric == Metric::Single => "that tile isn't next to the blank",
            None => "that tile isn't in the blank's row or column",
        };
        self.fault = Some(format!("move {} ({tile}) is illegal: {cause}", self.moves.len() + 1));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Move::{Down, Left, Up};
    use crate::tests::support::{Random, board, size};

    const NOTATIONS: [Notation; 3] = [Notation::Tile, Notation::Blank, Notation::Numbers];

    #[test]
    fn each_notation_names_the_same_moves() {
        let start = board("1 2 3/0 4 5/7 8 6");
        for (notation, text) in NOTATIONS.into_iter().zip(["L2U", "R2D", "4 5 6"]) {
            assert_eq!(notation.write(&start, &[Left, Left, Up], Metric::Multi).unwrap(), text);
        }
        for text in [
            " l, L u",
            "left left up",
            "['Left', 'Left', 'Up']",
            "LEFT -> LEFT -> UP.",
            "left → left → up",
            "left2 up",
            "Move left, then left and slide up",
        ] {
            let moves = Notation::Tile.read(&start, text, Metric::Single);
            assert_eq!(moves, Ok(vec![Left, Left, Up]), "{text}");
        }
        assert_eq!(
            Notation::Numbers.read(&start, "5 3", Metric::Multi),
            Ok(vec![Left, Left, Down])
        );
    }

    #[test]
    fn faults_are_named() {
        let start = board("1 2 3/0 4 5/7 8 6");
        for (notation, text, cause) in [
            (Notation::Tile, "L99999999999999999999999", "move 3 (L) is illegal"),
            (Notation::Blank, "UU", "move 2 (U) is illegal: the blank can't go up"),
            (Notation::Numbers, "5", "isn't next to the blank"),
            (Notation::Numbers, "4 0", "no such tile"),
            (Notation::Numbers, "L", "not a tile's number"),
            (Notation::Tile, "RRRX", "\"X\" in \"RRRX\" is not a move"),
            (Notation::Tile, "lef up", "is not a move"),
            (Notation::Tile, "L0", "counts start at 1"),
        ] {
            let message = notation.read(&start, text, Metric::Single).unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { failure_persistence: None, ..Default::default() })]

        #[test]
        fn writing_then_reading_gives_the_same_moves(
            width in 1..7_usize, height in 1..7_usize, seed: u64,
            steps in proptest::collection::vec(0..4_usize, 0..60),
        ) {
            let start = Random::new(seed).arrangement(size(width, height));
            let mut end = start.clone();
            let mut moves: Vec<_> = steps.into_iter().map(|step| Move::ALL[step]).collect();
            moves.retain(|&step| end.slide(step).is_some());
            for notation in NOTATIONS {
                for metric in [Metric::Single, Metric::Multi] {
                    let text = notation.write(&start, &moves, metric).unwrap();
                    prop_assert_eq!(&notation.read(&start, &text, metric).unwrap(), &moves);
                }
            }
        }

        #[test]
        fn any_text_gives_legal_moves_or_an_error(text in "[UDLRud→0-9 ,é]{0,8}") {
            let start = board("1 2 3/4 0 5/7 8 6");
            for notation in NOTATIONS {
                let moves = notation.read(&start, &text, Metric::Multi).unwrap_or_default();
                let mut end = start.clone();
                prop_assert!(moves.iter().all(|&step| end.slide(step).is_some()));
            }
        }
    }
}
