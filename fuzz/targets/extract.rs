//! Extraction from a text, a stream, a URL and a page: spans hold their text, streams equal the
//! whole, and the real parsers accept what is kept.
//!
//! The input is a byte of settings, a byte that picks the chunking, and the text.

#![no_main]

mod chunked;

use std::collections::HashSet;

use encoding_rs::{Encoding, GB18030, ISO_2022_JP};
use tureen::Parser;
use tureen::address::{Address, Extractor, Find, Kind, Reason, Rule, Url};

use crate::chunked::Chunked;

#[rustfmt::skip]
const ENCODINGS: [&str; 16] = [
    "utf-8", "utf-8", "utf-8", "utf-8", "utf-8", "utf-8", "utf-8", "latin1", "utf-16le", "utf-16be",
    "shift_jis", "euc-jp", "euc-kr", "big5", "gb18030", "iso-2022-jp",
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let &[settings, chunking, ref bytes @ ..] = input else { return };
    let label = ENCODINGS[usize::from(settings % 16)];
    let [is_lenient, is_page] = [16, 32].map(|bit| settings & bit != 0);
    let mut extractor = Extractor::new().encoding(label).unwrap();
    if is_lenient {
        extractor = extractor.any_tld(true).scheme("ftp").unwrap().scheme("app").unwrap();
    }
    let finds = if is_page {
        check_page(&extractor, bytes, label)
    } else {
        let (text, encoding, _) = Encoding::for_label(label.as_bytes()).unwrap().decode(bytes);
        let finds = check_text(&extractor, &text);
        check_stream(&extractor, Chunked::new(bytes, chunking), bytes, encoding, &text, &finds);
        [finds, check_url(&extractor, &text)].concat()
    };
    finds.iter().for_each(|find| check_verdict(find, is_lenient));
});

fn check_text(extractor: &Extractor, text: &str) -> Vec<Find> {
    let finds: Vec<_> = extractor.candidates(text).collect();
    let (mut link, mut end) = (0..0, 0);
    for find in &finds {
        let span = find.span();
        assert_eq!(text.get(span.clone()), Some(find.text()));
        assert!(!find.text().is_empty() && !find.text().contains(char::is_whitespace), "{find:?}");
        assert!(span.start >= end, "{find:?} overlaps the last");
        if span.start < link.end {
            assert!(span.start > link.start && span.end <= link.end, "{find:?} leaves its link");
            assert_eq!((find.kind(), find.reason()), (Kind::Email, Some(Reason::InsideUrl)));
        }
        match find.kind() {
            Kind::Url => link = span,
            _ => end = span.end,
        }
    }
    assert_eq!(extractor.extract(text), first_of_each_value(&finds));
    finds
}

fn check_stream(
    extractor: &Extractor,
    reader: Chunked<'_>,
    bytes: &[u8],
    encoding: &'static Encoding,
    text: &str,
    finds: &[Find],
) {
    let streamed: Vec<_> = extractor.stream(reader).map(Result::unwrap).collect();
    assert_eq!(streamed, extractor.stream(bytes).map(Result::unwrap).collect::<Vec<_>>());
    assert_eq!(streamed.len(), finds.len());
    for (located, find) in streamed.iter().zip(finds) {
        assert_eq!(&located.find().clone().with_span(find.span()), find);
        assert_eq!((located.line(), located.column()), place_after(&text[..find.span().start]));
        let written = &bytes[located.find().span()];
        // A stretch of a stateful encoding cannot be decoded alone, nor a broken four-byte code.
        let is_broken = encoding == GB18030 && find.text().contains('\u{FFFD}');
        if encoding != ISO_2022_JP && !is_broken {
            assert_eq!(encoding.decode_without_bom_handling(written).0, find.text());
        }
    }
}

fn check_url(extractor: &Extractor, url: &str) -> Vec<Find> {
    let finds = extractor.candidates_in_url(url);
    let mut end = 0;
    for find in &finds {
        assert_eq!(url.get(find.span()), Some(find.text()));
        assert!(find.span().start >= end && !find.text().is_empty(), "{find:?}");
        end = find.span().end;
    }
    finds
}

fn check_page(extractor: &Extractor, bytes: &[u8], label: &str) -> Vec<Find> {
    let document = Parser::new().encoding(label).unwrap().parse_bytes(bytes).unwrap();
    let finds = document.extract_candidates(extractor);
    assert!(finds.is_sorted_by_key(|find| find.span().start));
    let page = str::from_utf8(bytes).ok().filter(|_| label == "utf-8");
    for find in &finds {
        assert!(!find.span().is_empty() && find.span().end <= bytes.len(), "{find:?}");
        let Some(written) = page.map(|page| &page[find.span()]) else { continue };
        if !written.contains(['<', '&', '\r', '\0']) {
            assert_eq!(written, find.text());
        }
    }
    assert_eq!(document.extract(extractor), first_of_each_value(&finds));
    finds
}

fn check_verdict(find: &Find, is_lenient: bool) {
    let Some(value) = find.value() else {
        let reasons = match find.kind() {
            Kind::Url => "scheme backslash userinfo bad-port invalid-url no-dot too-long",
            _ if is_lenient => "invalid-address no-dot inside-url too-long",
            _ => "invalid-address no-dot unknown-tld inside-url too-long",
        };
        assert!(reasons.split(' ').any(|it| it == find.reason().unwrap().code()), "{find:?}");
        return;
    };
    if find.kind() == Kind::Url {
        let url = Url::parse(value).unwrap();
        assert_eq!(url.as_str(), value);
        let schemes =
            if is_lenient { &["http", "https", "ftp", "app"][..] } else { &["http", "https"] };
        assert!(schemes.contains(&url.scheme()) && url.host().is_some(), "{find:?}");
        assert_eq!((url.username(), url.password()), ("", None));
        assert!(!find.text().contains(['\\', char::REPLACEMENT_CHARACTER]), "{find:?}");
    } else {
        let address = Address::parse(value, Rule::Html).unwrap();
        assert_eq!(address.as_str(), value);
        assert!(address.domain().contains('.') && value.len() <= 254, "{find:?}");
    }
}

fn first_of_each_value(finds: &[Find]) -> Vec<Find> {
    let mut seen = HashSet::new();
    finds.iter().filter(|find| find.value().is_some_and(|it| seen.insert(it))).cloned().collect()
}

/// The line and the column.
fn place_after(text: &str) -> (usize, usize) {
    let breaks = text.matches(['\r', '\n']).count() - text.matches("\r\n").count();
    (breaks + 1, text.rsplit(['\r', '\n']).next().unwrap().chars().count() + 1)
}
