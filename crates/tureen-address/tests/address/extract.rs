use std::io::{self, Read};

use serde_json::{Value, json};
use tureen_address::{Extractor, Find, Kind, Syntax};

use crate::{cases, list, reported, text, texts};

fn of_kind(finds: &[Find], kind: Kind, show: fn(&Find) -> Option<&str>) -> Vec<&str> {
    finds.iter().filter(|find| find.is_kept() && find.kind() == kind).filter_map(show).collect()
}

fn assert_kept(finds: &[Find], expected: &Value, show: fn(&Find) -> Option<&str>) {
    assert_eq!(of_kind(finds, Kind::Url, show), texts(&expected["urls"]));
    assert_eq!(of_kind(finds, Kind::Email, show), texts(&expected["emails"]));
}

fn candidates(text: &str) -> Vec<Find> {
    Extractor::new().candidates(text).collect()
}

fn dropped(text: &str) -> Value {
    candidates(text).iter().filter_map(|it| Some((it.text(), it.reason()?.code()))).collect()
}

#[test]
fn values() {
    for case in list(&cases("extract")) {
        let input = text(&case["text"]);
        assert_kept(&Extractor::new().extract(input), case, Find::value);
        if let Some(expected) = case.get("dropped") {
            assert_eq!(&dropped(input), expected);
        }
        if let Some(expected) = case.get("emails_with_any_tld") {
            let finds = Extractor::new().any_tld(true).extract(input);
            assert_eq!(of_kind(&finds, Kind::Email, Find::value), texts(expected));
        }
    }
}

#[test]
fn prose() {
    for case in list(&cases("extract-prose")) {
        assert_kept(&candidates(text(&case["text"])), case, |find| Some(find.text()));
    }
}

#[test]
fn reported_faults() {
    for case in reported("extract") {
        let (input, expected) = (text(&case["input"]), &case["expected"]);
        assert_kept(&candidates(input), expected, |find| Some(find.text()));
        for drop in expected.get("dropped").map_or(&[][..], list) {
            assert_eq!(dropped(input), json!({ text(&drop["text"]): drop["reason"] }));
        }
    }
}

/// Each line of the file is a text, with `⟦kept⟧` and `⟦dropped→reason⟧` marked in it.
#[test]
fn edges() {
    let mut wrong = Vec::new();
    for line in include_str!("cases/edges.txt").lines() {
        let line = line.replace('␛', "\x1B");
        let pieces = line.split(['⟦', '⟧']);
        let input: String = pieces.map(|piece| piece.split('→').next().unwrap()).collect();
        let (mut marked, mut end) = (String::new(), 0);
        // One that lies inside a link has a test of its own.
        for find in candidates(&input) {
            let Some(between) = input.get(end..find.span().start) else { continue };
            let reason = find.reason().map(|it| format!("→{}", it.code())).unwrap_or_default();
            marked += &format!("{between}⟦{}{reason}⟧", find.text());
            end = find.span().end;
        }
        marked += &input[end..];
        if marked != line {
            wrong.push(format!("expected {line}\n   found {marked}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn an_address_inside_a_link_is_reported() {
    let input = "https://a.test/unsub?id=1&email=ann@b.test&next=www.c.test";
    assert_eq!(dropped(input), json!({ "ann@b.test": "inside-url" }));
    assert_eq!(Extractor::new().extract(input).len(), 1);
}

#[test]
fn invisible_breaks_do_not_cut_a_find() {
    let finds = candidates("\u{200B}ann\u{200B}.lee@\u{AD}a.test\u{200B} www.a.test/lo\u{AD}ng");
    let values: Vec<_> = finds.iter().filter_map(Find::value).collect();
    assert_eq!(values, ["ann.lee@a.test", "http://www.a.test/long"]);
}

#[test]
fn whole_urls() {
    let verdicts = |url| -> Vec<String> {
        let finds = Extractor::new().candidates_in_url(url);
        finds
            .iter()
            .map(|it| it.value().unwrap_or_else(|| it.reason().unwrap().code()).into())
            .collect()
    };
    assert_eq!(verdicts(" https://a.test/b c\n/d). "), ["https://a.test/b%20c/d)."]);
    assert_eq!(verdicts("mailto:Ann%40A.test,root@localhost"), ["Ann@a.test", "no-dot"]);
    assert_eq!(verdicts("https://a.test@b.test/"), ["userinfo"]);
    assert_eq!(verdicts("ftp://a.test/"), ["scheme"]);
    for url in ["", "/a", "a@b.test", "?next=https://a.test", "javascript:go('https://a.test')"] {
        assert!(verdicts(url).is_empty(), "{url}");
    }
}

fn places(extractor: &Extractor, bytes: &[u8]) -> Vec<(usize, usize, usize, usize)> {
    let finds = extractor.stream(bytes).map(Result::unwrap);
    finds.map(|it| (it.find().span().start, it.find().span().end, it.line(), it.column())).collect()
}

#[test]
fn a_stream_counts_the_bytes_of_its_input() {
    let extractor = Extractor::new();
    let text = "\u{FEFF}a@b.test\r\n\r𝕏 é www.c.test/é";
    assert_eq!(places(&extractor, text.as_bytes()), [(3, 11, 1, 1), (22, 35, 3, 5)]);
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(places(&extractor, &bytes), [(2, 18, 1, 1), (34, 58, 3, 5)]);
    }
    assert_eq!(places(&extractor, b"\xFF\xE2\x82 \xE9https://b.test"), [(5, 19, 1, 5)]);
    assert_eq!(places(&extractor, b"\xE9\xE2\x80\x9Ca@b.test\xE9\xE2\x80\x9D"), [(4, 13, 1, 3)]);
    let japanese = extractor.encoding("shift_jis").unwrap();
    assert_eq!(places(&japanese, b"\x93\xFA\x96\x7Ba@b.test\x82\xDC"), [(4, 12, 1, 3)]);
}

#[test]
fn places_hold_far_into_a_stream() {
    let line = b"caf\xE9 \xE6\x97\xA5 ann@shop.test and some more words\r\n";
    let expected = (0..20_000).map(|n| (n * line.len() + 9, n * line.len() + 22, n + 1, 8));
    assert!(places(&Extractor::new(), &line.repeat(20_000)).into_iter().eq(expected));
}

#[test]
fn a_stream_gives_finds_before_its_input_ends() {
    let endless = b"see https://a.test/b\"".chain(io::repeat(b'x'));
    let first = Extractor::new().stream(endless).next().unwrap().unwrap();
    assert_eq!(first.find().value(), Some("https://a.test/b"));
}

#[test]
fn only_a_mailto_is_percent_decoded() {
    let finds = candidates("mailto:ann%2Btag@a.test?cc=%2B1@a.test bo%2Btag@a.test");
    let values: Vec<_> = finds.iter().filter_map(Find::value).collect();
    assert_eq!(values, ["ann+tag@a.test", "+1@a.test", "bo%2Btag@a.test"]);
}

#[test]
fn a_link_ends_with_its_cell_or_before_its_label() {
    let cases = [
        ("a.csv", "name,page\nLeek,https://a.test/x;y,4.50", "https://a.test/x;y"),
        ("a.CSV.gz", "name;page\nLeek;https://a.test/@1,2;4,50", "https://a.test/@1,2"),
        ("a.csv", "4,50;https://a.test/x;hot", "https://a.test/x"),
        ("a.csv", "https://a.test/x,hot", "https://a.test/x"),
        ("a.csv", "a,b\n12\" pan,https://a.test/x,hot", "https://a.test/x"),
        ("a.csv", "a,\"say \"\"hi\"\"\nhttps://a.test/@1,2\",hot", "https://a.test/@1,2"),
        ("a.csv", "a,https://a.test,Ann,ann@b.test", "https://a.test/"),
        ("a.adoc", "https://a.test/?q=1[2]", "https://a.test/?q=1"),
        ("a.txt", "https://a.test/@1,2", "https://a.test/@1,2"),
    ];
    for (name, input, link) in cases {
        let finds = Extractor::new().syntax(Syntax::of_file_name(name)).extract(input);
        assert_eq!(of_kind(&finds, Kind::Url, Find::value), [link], "{input}");
    }
}
