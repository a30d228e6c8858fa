use parlour_base::records::{Record, Rows};

use super::batch::{board, schema};
use crate::{Board, Goal, Reader, Scrambler};

/// One of 64 ways to save a board as a grid, with a bit for each choice.
fn saved(board: &Board, way: usize) -> String {
    let has = |bit: usize| way >> bit & 1 == 1;
    let delimiter = [" ", ",", ";", "\t"][way % 4];
    let (width, height) = (board.size().width(), board.size().height());
    let blank = if has(2) && delimiter != " " { "" } else { "0" };
    let end = if has(3) && blank == "0" { [delimiter, "\r\n"].concat() } else { "\n".into() };
    let cell = |&tile: &u16| if tile == 0 { blank.into() } else { tile.to_string() };
    let row = |row: &[u16]| row.iter().map(cell).collect::<Vec<_>>().join(delimiter) + &end;
    let title = if has(4) { "My board\n" } else { "" };
    let size = if has(5) { format!("{height}{delimiter}{width}{end}") } else { String::new() };
    format!("{title}{size}{}", board.tiles().chunks(width).map(row).collect::<String>())
}

#[test]
fn a_grid_is_read_however_it_is_saved() {
    let reader = Reader::new(None, "blank-last").unwrap();
    let listed = |text: &str| -> Vec<_> {
        let rows: Vec<_> = Rows::new(text.as_bytes(), schema(&reader)).flatten().collect();
        let read = |row| board(&reader, &Record::read(row, &schema(&reader))).map(|read| read.0);
        rows.iter().map(read).collect()
    };
    for size in ["3x3", "4x4", "5x5", "3x2", "2x3", "4x3", "3x4", "4x2", "2x2"] {
        let mut random = Scrambler::new(size.parse().unwrap(), &Goal::default(), 1).unwrap();
        for way in (0..64).cycle().take(64 * 10) {
            let boards = [random.uniform(), random.uniform()];
            let [one, two] = [0, 1].map(|place| saved(&boards[place], way));
            assert_eq!(reader.start_and_goal(&one), Ok((boards[0].clone(), None)), "{one:?}");
            let list = format!("{one}\n{two}");
            assert_eq!(listed(&list), boards.clone().map(Ok), "{list:?}");
            let spaced = list.replace("\r\n", "\n").replace('\n', "\r\r\n");
            let read = listed(&spaced);
            // A row of two tiles may be a size, and then double spacing may be refused.
            let has_pair = |board: &Board| {
                let top = &board.tiles()[..board.size().width()];
                top.len() == 2 || (top.len() == 3 && top.contains(&0) && way & 4 > 0)
            };
            let is_refused = boards.iter().any(has_pair) && read.iter().any(Result::is_err);
            assert!(is_refused || read == boards.map(Ok), "{spaced:?} gave {read:?}");
        }
    }
}
