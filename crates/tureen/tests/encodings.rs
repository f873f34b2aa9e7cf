//! Finding a page's encoding, and keeping its bytes.

use std::path::Path;

use encoding_rs::Encoding;
use tureen::{Document, EncodingSource, Error, Parser, Selector};

fn read(bytes: &[u8]) -> (&'static str, String) {
    let document = Document::parse_bytes(bytes).unwrap();
    let dumped: Vec<u8> = document.tokens().flat_map(|token| token.as_bytes()).copied().collect();
    assert_eq!(dumped, bytes);
    (document.encoding(), document.text().into())
}

#[test]
fn a_byte_order_mark_names_its_own_encoding() {
    assert_eq!(read(b"\xFF\xFE<\0p\0>\0\x0D\x01"), ("UTF-16LE", "č".into()));
    assert_eq!(read(b"\xFE\xFF\0<\0p\0>\x01\x0D"), ("UTF-16BE", "č".into()));
    assert_eq!(read(b"\xEF\xBB\xBF<meta charset=latin1>\xC4\x8D"), ("UTF-8", "č".into()));
}

#[test]
fn an_undeclared_page_is_utf8_if_valid_and_otherwise_guessed() {
    let text = "Crème brûlée, café et thé: 4 € la pièce";
    assert_eq!(read(format!("<p>{text}").as_bytes()), ("UTF-8", text.into()));
    let legacy = b"<p>Cr\xE8me br\xFBl\xE9e, caf\xE9 et th\xE9: 4 \x80 la pi\xE8ce";
    assert_eq!(read(legacy), ("windows-1252", text.into()));
}

#[test]
fn a_late_declaration_restarts_the_parse() {
    let padding = format!("<!--{}-->", " ".repeat(2000));
    let page = [padding.as_bytes(), b"<meta charset=koi8-r>\xD3\xD5\xD0"].concat();
    assert_eq!(read(&page), ("KOI8-R", "суп".into()));
}

#[test]
fn the_callers_label_beats_a_declaration() {
    let parser = Parser::new().encoding(" Latin1 ").unwrap();
    let document = parser.parse_bytes(b"<meta charset=koi8-r>\xE9").unwrap();
    assert_eq!((&*document.text(), document.encoding_source()), ("é", EncodingSource::Caller));
    assert_eq!(Parser::new().encoding("utf-9").err(), Some(Error::UnknownEncoding("utf-9".into())));
}

#[test]
fn spans_index_the_file_and_columns_count_characters() {
    let utf16: Vec<u8> =
        "\u{FEFF}<p>\r\nžluť🍲<i>x</i>".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(&[u8], _, _); 4] = [
        ("<p>žluť</p><i>x</i>".as_bytes(), 13..21, "1:12"),
        (&utf16, 24..40, "2:6"),
        (b"<meta charset=sjis>\r\x83\x58\x81\x5B<i>x</i>", 24..32, "2:3"),
        (b"<meta charset=utf-8>\n\xFF\xE2\x82<i>x</i>", 24..32, "2:3"),
    ];
    for (bytes, span, position) in cases {
        let document = Document::parse_bytes(bytes).unwrap();
        let italic = document.select_one(&Selector::parse("i").unwrap()).unwrap();
        assert_eq!(document.position(span.start).to_string(), position);
        assert_eq!(italic.span(), Some(span));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn html5lib_encodings() {
    let suite = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/suites/html5lib");
    let mut count = 0;
    for name in ["tests1.dat", "tests2.dat", "test-yahoo-jp.dat"] {
        // Each byte becomes one character, so that the file can be split as text.
        let file = std::fs::read(suite.join("encoding").join(name)).unwrap();
        let file: String = file.into_iter().map(char::from).collect();
        for case in file.split("#data\n").skip(1) {
            let (data, label) = case.split_once("\n#encoding\n").unwrap();
            let bytes: Vec<u8> = data.chars().map(|byte| byte as u8).collect();
            let document = Document::parse_bytes(bytes).unwrap();
            let is_declared = document.encoding_source() != EncodingSource::Detection;
            let declared = if is_declared { document.encoding() } else { "windows-1252" };
            assert_eq!(declared, Encoding::for_label(label.as_bytes()).unwrap().name(), "{data}");
            count += 1;
        }
    }
    assert_eq!(count, 82);
    assert_eq!(
        read(&std::fs::read(suite.join("encoding/chardet/test_big5.txt")).unwrap()).0,
        "Big5"
    );
}

#[test]
fn an_escape_sequence_with_no_text_still_has_a_token() {
    let parser = Parser::new().encoding("iso-2022-jp").unwrap();
    let document = parser.parse_bytes(b"\x1B(B").unwrap();
    assert_eq!(document.errors().len(), Document::parse("").unwrap().errors().len());
    for view in [document.as_written(), document] {
        assert_eq!(view.tokens().map(|token| token.as_bytes()).collect::<Vec<_>>(), [b"\x1B(B"]);
        assert_eq!(view.text(), "");
    }
}

#[test]
fn half_a_character_at_the_end_rules_out_no_encoding() {
    for (encoding, text) in [
        (encoding_rs::UTF_8, "Суп дня: борщ со сметаной"),
        (encoding_rs::UTF_8, "Café 🍲"),
        (encoding_rs::SHIFT_JIS, "今日のスープは、かぼちゃのスープです。とてもおいしい"),
        (encoding_rs::EUC_KR, "오늘의 수프는 호박 수프입니다. 아주 맛있습니다"),
        (encoding_rs::GBK, "今天的汤是南瓜汤，非常好喝，欢迎大家来品尝"),
    ] {
        let bytes = encoding.encode(text).0;
        let document = Document::parse_bytes(&bytes[..bytes.len() - 1]).unwrap();
        assert_eq!(document.encoding(), encoding.name(), "{text}");
    }
    // One byte beyond ASCII is no evidence of a cut.
    assert_eq!(Document::parse_bytes(b"<p>Au caf\xE9").unwrap().text(), "Au café");
}
