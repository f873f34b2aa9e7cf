//! Lines, columns, indexes, tokens and nodes at an offset, against plain counting.

use tureen::{Document, Unit};

const UNITS: [Unit; 3] = [Unit::Utf8, Unit::Utf16, Unit::Char];

fn width(character: char, unit: Unit) -> usize {
    match unit {
        Unit::Utf8 => character.len_utf8(),
        Unit::Utf16 => character.len_utf16(),
        _ => 1,
    }
}

/// Walks the text once, and asks about every character in both directions.
fn check_counts(document: &Document, bytes_of: fn(char) -> usize) {
    let text = document.source();
    for unit in UNITS {
        let (mut offset, mut index, mut line, mut column) = (0, 0, 1, 1);
        for (at, character) in text.char_indices() {
            for inside in offset..offset + bytes_of(character) {
                let position = document.position_in(inside, unit);
                assert_eq!((position.line(), position.column()), (line, column), "{text:?} {at}");
                assert_eq!(document.index_at(inside, unit), index);
                assert!(document.token_at(inside).unwrap().span().contains(&inside));
            }
            for inside in index..index + width(character, unit) {
                assert_eq!(document.offset_of_index(inside, unit), offset);
            }
            let is_bom = character == '\u{FEFF}';
            if !(is_bom || character == '\n' && text[..at].ends_with('\r')) {
                assert_eq!(document.offset_at(line, column, unit), Some(offset));
                if matches!(character, '\r' | '\n') {
                    assert_eq!(document.offset_at(line, usize::MAX, unit), Some(offset));
                }
            }
            (offset, index) = (offset + bytes_of(character), index + width(character, unit));
            if matches!(character, '\r' | '\n') && !text[at..].starts_with("\r\n") {
                (line, column) = (line + 1, 1);
            } else if !is_bom {
                column += width(character, unit);
            }
        }
        assert_eq!(document.index_at(usize::MAX, unit), index);
        assert_eq!(document.offset_of_index(usize::MAX, unit), offset);
        assert_eq!(document.offset_at(line, column, unit), Some(offset));
        for (line, column) in [(line + 1, 1), (0, 1), (1, 0)] {
            assert_eq!(document.offset_at(line, column, unit), None);
        }
        assert!(document.token_at(offset).is_none() && document.node_at(offset).is_none());
    }
}

#[test]
fn every_unit_counts_both_ways_in_every_encoding() {
    let parts = ["a", "<b>", "é", "語", "🥣", "🥣🥣🥣🥣🥣🥣🥣🥣", "\n", "\r", "\r\n"];
    let mut rng = fastrand::Rng::with_seed(1);
    for length in 0..120 {
        let text: String = (0..length).map(|_| parts[rng.usize(..parts.len())]).collect();
        let marked = format!("\u{FEFF}{text}");
        check_counts(&Document::parse(&*text).unwrap(), char::len_utf8);
        check_counts(&Document::parse(&*marked).unwrap(), char::len_utf8);
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        check_counts(&Document::parse_bytes(utf16).unwrap(), |it| it.len_utf16() * 2);
    }
    let latin = b"<meta charset=latin1>caf\xE9\r\x80<p>".to_vec();
    check_counts(&Document::parse_bytes(latin).unwrap(), |_| 1);
    check_counts(&Document::parse("a\r\nb\rc\n").unwrap(), |_| 1);
}

#[test]
fn each_byte_belongs_to_a_node() {
    // The bar marks the offset.
    for (marked, expected) in [
        ("<p>a<b |id=x>c</b>", "<b> at 4..17"),
        ("<p>a<b>c</|b>d", "<b> at 4..12"),
        ("<p>a<b>c</b>|d", "#text \"d\" at 12..13"),
        ("<p><b>a</b>|</x></p>", "<p> at 0..19"),
        ("<p><br>|</x></p>", "<p> at 0..15"),
        ("|</x><p>", "#document at 0..7"),
        ("<table><tr>|a<td>b", "#text \"a\" at 11..12"),
        ("<pre>|\na</pre>", "<pre> at 0..13"),
        ("<head>| a", "#text \" \" at 6..7"),
        ("<head> |a", "#text \"a\" at 7..8"),
        ("<template><!--|a--></template>", "#comment \"a\" at 10..18"),
    ] {
        let document = Document::parse(marked.replace('|', "")).unwrap();
        let node = document.node_at(marked.find('|').unwrap()).unwrap();
        assert_eq!(format!("{node:?}"), expected, "{marked}");
    }
}
