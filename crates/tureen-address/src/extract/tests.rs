//! Properties of the scanner, on seeded text.

use std::io::{self, Read};

use super::link::MAX_LINK;
use super::runs::STEPS;
use super::{Extractor, Find, trigger};
use crate::Reason;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "https://", "http://", "ftp://", "://", ":\\/", "www.", "WWW.", "w", "@", "@", "a", "ann", "git",
    "shop.test", "x.com", ".com", ".", "...", "/", "//", "?", "=", "#", ":", "80", ",", ";", "&",
    "&lt;", "(", ")", "[", "]", "[.]", "[::1]", "{", "}", "'", "\"", "\\", "\\n", "|", "*", "_", "-",
    "--", "+", "<", "é", "日", "。", "’", "👍", "\u{FFFD}", "\x1B[", "1m", "\x1B[0m", "](", "[/", "\u{AD}", " ", "\r\n",
];

fn soup(random: &mut fastrand::Rng, pieces: usize) -> String {
    (0..pieces).map(|_| PIECES[random.usize(..PIECES.len())]).collect()
}

/// Gives at most `step` bytes at a time.
struct Trickle<'a> {
    bytes: &'a [u8],
    step: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.step.min(buffer.len());
        self.bytes.read(&mut buffer[..length])
    }
}

fn whole(text: &str) -> Vec<Find> {
    Extractor::new().candidates(text).collect()
}

fn streamed(text: &str, step: usize) -> Vec<Find> {
    let stream = Extractor::new().stream(Trickle { bytes: text.as_bytes(), step });
    stream.map(|located| located.unwrap().find().clone()).collect()
}

#[test]
fn the_block_scan_equals_the_plain_one() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let text = "x".repeat(random.usize(..100)) + &soup(&mut random, 6) + &"x".repeat(40);
        let (bytes, limit) = (text.as_bytes(), random.usize(..=text.len()));
        assert_eq!(
            trigger::find(bytes, 0, limit),
            trigger::find_plainly(bytes, 0, limit),
            "{text}"
        );
    }
}

#[test]
fn finds_are_in_order_and_overlap_only_inside_a_link() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..30_000 {
        let text = soup(&mut random, 20);
        let (mut start, mut end) = (0, 0);
        for find in whole(&text) {
            assert_eq!(&text[find.span()], find.text());
            let floor = if find.reason() == Some(Reason::InsideUrl) { start } else { end };
            assert!(find.span().start >= floor && !find.span().is_empty(), "{text:?}");
            (start, end) = (find.span().start, end.max(find.span().end));
        }
    }
}

#[test]
fn a_stream_equals_the_whole_text() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..500 {
        let text = soup(&mut random, 1500);
        assert_eq!(streamed(&text, random.usize(1..200)), whole(&text), "{text:?}");
    }
}

#[test]
fn a_stream_of_a_table_equals_the_whole_text() {
    let mut random = fastrand::Rng::with_seed(6);
    let extractor = Extractor::new().syntax(super::Syntax::Csv);
    for _ in 0..200 {
        let text = soup(&mut random, 1500);
        let input = Trickle { bytes: text.as_bytes(), step: random.usize(1..200) };
        let streamed = extractor.stream(input).map(|located| located.unwrap().find().clone());
        assert!(streamed.eq(extractor.candidates(&text)), "{text:?}");
    }
}

#[test]
fn a_stream_needs_no_whitespace() {
    let piece = soup(&mut fastrand::Rng::with_seed(4), 20_000).replace([' ', '\r', '\n'], "\"");
    let text = piece.repeat(3 * MAX_LINK / piece.len());
    assert!(streamed(&text, 50_001) == whole(&text));
}

#[test]
fn a_link_that_is_too_long_is_dropped_whole() {
    let long = "/x?next=https://b.test".repeat(MAX_LINK / 7);
    let text = format!("https://a.test{long} https://c.test");
    let finds = whole(&text);
    let verdicts: Vec<_> = finds.iter().map(|find| (find.reason(), find.value())).collect();
    assert_eq!(verdicts, [(Some(Reason::TooLong), None), (None, Some("https://c.test/"))]);
    assert!(streamed(&text, 50_001) == finds);
}

fn assert_linear(start: &str, unit: &str, end: &str) {
    let [small, large] = [1000, 4000].map(|count| {
        STEPS.set(0);
        whole(&format!("{start}{}{end}", unit.repeat(count)));
        STEPS.get()
    });
    assert!(large <= 6 * small, "{start:?} {unit:?} {end:?}: {small} steps, then {large}");
}

#[test]
fn steps_are_linear_on_runs() {
    let more = [
        "a@",
        "a@a.com ",
        "www.a,",
        "=www.a",
        "www.a.com日",
        "a://",
        "&a;",
        "a.com--",
        "a@a:",
        ",a@a.a",
        "\"https://a.test/b\\n",
        "\\nwww.a.test/b",
        "(www.a.test/",
        "www.a.test...",
        ".[1",
        "](https://a.test/b,",
        "<https://a.test/b,",
        "a[b",
        "a[b].",
        "mailto:%41@a.test,",
    ];
    for start in ["", "https://", "https://shop.test/", "www.", "ann@"] {
        for unit in PIECES.iter().chain(&more) {
            ["", "@shop.test"].iter().for_each(|end| assert_linear(start, unit, end));
        }
    }
}

#[test]
fn steps_are_linear_on_repeated_soup() {
    let mut random = fastrand::Rng::with_seed(5);
    for round in 0..600 {
        let [start, unit, end] = [2, 2 + round % 4, 2].map(|pieces| soup(&mut random, pieces));
        assert_linear(&start, &unit, &end);
    }
}

#[test]
fn a_string_may_open_far_before_its_link() {
    let text = format!(r#""{}https://a.test/b\nThanks""#, "word ".repeat(1000));
    assert_eq!(whole(&text)[0].value(), Some("https://a.test/b"));
    assert_eq!(streamed(&text, 100), whole(&text));
}
