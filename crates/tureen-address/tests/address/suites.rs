//! The public suites. `docs/addresses.md` gives the reason for each difference that is listed here.

use std::collections::BTreeMap;

use serde_json::Value;
use tureen_address::{Address, Extractor, Kind, Rule, Url};

use crate::{list, text, texts};

/// A lone surrogate, which a `str` cannot hold, is read as U+FFFD.
fn suite(path: &str) -> Value {
    let path = format!("{}/../../../shared/suites/{path}", env!("CARGO_MANIFEST_DIR"));
    let json = std::fs::read_to_string(path).unwrap();
    let is_surrogate = |it: &str| u16::from_str_radix(&it[..4], 16).is_ok_and(|n| n >> 11 == 0x1B);
    let mut pieces = json.split("\\u").peekable();
    let mut mended = pieces.next().unwrap().to_owned();
    while let Some(piece) = pieces.next() {
        let is_high = is_surrogate(piece) && piece[..2].to_ascii_lowercase().as_str() < "dc";
        match pieces.next_if(|low| is_high && piece.len() == 4 && is_surrogate(low)) {
            Some(low) => mended += &format!("\\u{piece}\\u{low}"),
            None if is_surrogate(piece) => mended += &format!("\\uFFFD{}", &piece[4..]),
            None => mended += &format!("\\u{piece}"),
        }
    }
    serde_json::from_str(&mended).unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn isemail() {
    let cases = suite("email/isemail/tests.json");
    let mut differing = Vec::new();
    for case in list(&cases) {
        let category = text(&case["category"]).trim_start_matches("ISEMAIL_");
        let is_mailbox = ["VALID_CATEGORY", "DNSWARN", "RFC5321"].contains(&category);
        for (rule, label) in [(Rule::Rfc5321, is_mailbox), (Rule::Rfc5322, category != "ERR")] {
            if Address::parse(text(&case["address"]), rule).is_ok() != label {
                differing.push(format!("{} {}", case["id"], rule.name()));
            }
        }
    }
    assert_eq!(list(&cases).len(), 164);
    assert_eq!(differing, ["30 rfc5322", "31 rfc5322", "102 rfc5322"]);
}

#[test]
#[ignore = "needs ../shared"]
fn json_schema() {
    for (file, rule, count) in [("email", Rule::Rfc5321, 21), ("idn-email", Rule::Rfc6531, 12)] {
        let groups = suite(&format!("email/json-schema/{file}.json"));
        let tests = list(&groups).iter().flat_map(|group| list(&group["tests"]));
        let tests: Vec<_> = tests.filter(|test| test["data"].is_string()).collect();
        assert_eq!(tests.len(), count);
        for test in tests {
            assert_eq!(Address::parse(text(&test["data"]), rule).is_ok(), test["valid"], "{test}");
        }
    }
}

fn tally(outcomes: impl Iterator<Item = &'static str>) -> Vec<(&'static str, usize)> {
    let mut counts = BTreeMap::new();
    outcomes.for_each(|outcome| *counts.entry(outcome).or_default() += 1);
    counts.into_iter().collect()
}

fn url_outcome(case: &Value) -> &'static str {
    let input = text(&case["input"]);
    let found = match case["base"].as_str() {
        Some(base) => Url::parse(base).and_then(|base| base.join(input)),
        None => Url::parse(input),
    };
    let (found, expected) = (found.ok(), case["href"].as_str());
    let is_file = |url: &str| url.starts_with("file:");
    match (&found, expected) {
        _ if found.as_ref().map(Url::as_str) == expected => "same",
        (_, Some(href)) if is_file(href) => "file",
        (None, Some(href)) if href.contains("xn--") => "refused xn--",
        (Some(url), Some(_)) if !["http", "https", "ws", "wss", "ftp"].contains(&url.scheme()) => {
            "other scheme"
        }
        _ => panic!("{case}: {found:?}"),
    }
}

#[test]
#[ignore = "needs ../shared"]
fn url_parsing() {
    let cases = suite("url/urltestdata.json");
    let outcomes = list(&cases).iter().filter(|case| case.is_object()).map(url_outcome);
    assert_eq!(
        tally(outcomes),
        [("file", 36), ("other scheme", 8), ("refused xn--", 7), ("same", 840)]
    );
}

fn host_outcome(case: &Value) -> &'static str {
    let input = text(&case["input"]);
    let url = Url::parse(&format!("https://{input}/x")).ok();
    match (url.as_ref().and_then(Url::host), case["output"].as_str()) {
        (found, expected) if found == expected => "same",
        _ if input.is_empty() => "empty",
        (None, Some(_)) if input.is_ascii() && input.to_lowercase().contains("xn--") => {
            "refused xn--"
        }
        (Some(_), None) if input.contains('\u{3E8AC}') => "newer Unicode",
        (found, _) => panic!("{case}: {found:?}"),
    }
}

#[test]
#[ignore = "needs ../shared"]
fn hosts_to_ascii() {
    let [to_ascii, idna] = ["toascii", "IdnaTestV2"].map(|name| {
        let cases = suite(&format!("url/{name}.json"));
        tally(list(&cases).iter().filter(|case| case.is_object()).map(host_outcome))
    });
    assert_eq!(to_ascii, [("refused xn--", 7), ("same", 80)]);
    assert_eq!(idna, [("empty", 1), ("newer Unicode", 2), ("refused xn--", 757), ("same", 1911)]);
}

fn kept(extractor: &Extractor, text: &str, kind: Option<Kind>) -> Vec<String> {
    let finds = extractor.candidates(text).filter(|it| kind.is_none_or(|kind| it.kind() == kind));
    finds.filter(|it| it.is_kept()).map(|it| it.text().to_owned()).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn github_autolinks() {
    let extractor = Extractor::new().scheme("ftp").unwrap().any_tld(true);
    let mut links = 0;
    for case in list(&suite("autolink/gfm/autolinks.json")) {
        let expected: Vec<_> =
            list(&case["links"]).iter().map(|link| text(&link["text"])).collect();
        assert_eq!(kept(&extractor, text(&case["markdown"]), None), expected);
        links += expected.len();
    }
    assert_eq!(links, 19);
}

fn twitter_outcome(case: &Value) -> &'static str {
    let input = text(&case["text"]);
    let found = kept(&Extractor::new(), input, Some(Kind::Url));
    let all: Vec<_> =
        list(&case["expected"]).iter().map(|it| text(it.get("url").unwrap_or(it))).collect();
    let marked: Vec<_> =
        all.iter().copied().filter(|it| it.contains("://") || it.starts_with("www.")).collect();
    match () {
        () if found == all => "same",
        () if found == marked => "bare domain",
        () if input.contains("twitter.com/これ") => "CJK in the path",
        () if input.starts_with(['#', '$']) => "hashtag",
        () if input.contains("http://t.co/") => "t.co",
        () if marked.iter().all(|it| found.contains(&it.to_string())) => "stricter host",
        () => panic!("{case}: {found:?}"),
    }
}

#[test]
#[ignore = "needs ../shared"]
fn twitter_text() {
    let sections = suite("autolink/twitter-text/extract-urls.json");
    let outcomes = sections.as_object().unwrap().values().flat_map(list).map(twitter_outcome);
    let expected = [
        ("CJK in the path", 2),
        ("bare domain", 16),
        ("hashtag", 2),
        ("same", 66),
        ("stricter host", 18),
        ("t.co", 4),
    ];
    assert_eq!(tally(outcomes), expected);
}

#[test]
#[ignore = "needs ../shared"]
fn twitter_text_top_level_domains() {
    let sections = suite("autolink/twitter-text/tlds.json");
    let cases: Vec<_> = sections.as_object().unwrap().values().flat_map(list).collect();
    assert_eq!(cases.len(), 1574);
    for case in cases {
        assert_eq!(kept(&Extractor::new(), text(&case["text"]), None), texts(&case["expected"]));
    }
}
