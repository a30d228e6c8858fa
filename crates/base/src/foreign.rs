//! Files that people bring in place of text.

const WORKBOOK: &str = "this is a workbook (.xlsx, .xls or .ods) or another packed document, not \
                        text: save the sheet as CSV";
const PICTURE: &str = "this is a picture, where text is wanted: type its numbers";

/// How each format starts, with U+FFFD for bytes that aren't UTF-8.
const FORMATS: [(&str, &str); 12] = [
    ("PK\u{3}\u{4}", WORKBOOK),
    ("\u{fffd}\u{fffd}\u{11}", WORKBOOK),
    ("\u{fffd}PNG", PICTURE),
    ("\u{fffd}\u{fffd}\u{fffd}\u{fffd}\0", PICTURE),
    ("GIF8", PICTURE),
    ("RIFF", PICTURE),
    ("<svg", PICTURE),
    ("%PDF-", "this is a PDF, not text: copy its numbers into a text file"),
    ("{\\rtf", "this is rich text (RTF): save it as plain text"),
    ("PAR1", "this is a Parquet file, not text: save it as CSV or JSON Lines"),
    ("\u{fffd}NUMPY", "this is a NumPy file, not text: write it with numpy.savetxt"),
    ("\u{1f}\u{fffd}", "this is compressed with gzip: unpack it first"),
];

/// What a text really is and what to do about it, if it starts as a format that nothing here reads.
pub fn refusal(text: &str) -> Option<&'static str> {
    let start = &text[..text.floor_char_boundary(4096)];
    if let Some((_, refusal)) = FORMATS.iter().find(|(mark, _)| start.starts_with(mark)) {
        return Some(refusal);
    }
    if start.contains('\0') {
        return Some("this isn't text: save it as plain text or CSV, in UTF-8");
    }
    let defines = |rest: &str| {
        rest.trim_start().get(..6).is_some_and(|word| word.eq_ignore_ascii_case("define"))
    };
    (start.lines().filter_map(|line| line.trim_start().strip_prefix('(')).any(defines))
        .then_some("this is PDDL, for a planner: write the puzzle's numbers row by row")
}

#[cfg(test)]
mod tests {
    use super::refusal;

    #[test]
    fn formats_are_named_by_their_first_bytes() {
        for (bytes, name) in [
            (&b"PK\x03\x04\x14\0"[..], "workbook"),
            (b"\xd0\xcf\x11\xe0\xa1\xb1", "workbook"),
            (b"\x89PNG\r\n", "picture"),
            (b"\xff\xd8\xff\xe0\0\x10JFIF", "picture"),
            (b"%PDF-1.7\n", "PDF"),
            (b"; eight\n(define (problem p01)\n", "PDDL"),
            (b"1\0 \x002\0", "isn't text"),
        ] {
            assert!(refusal(&String::from_utf8_lossy(bytes)).unwrap().contains(name), "{name}");
        }
        assert_eq!(refusal("PK 4\n(1, 2, 3, 0)"), None);
    }
}
