//! The four rules for an address: each refusal has a reason and a place, the normal form is stable,
//! and the rules relate as their standards do. The input is also read as the rest of a `mailto:`.

#![no_main]

use tureen::address::{Address, AddressError, Mailto, Rule};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = &*String::from_utf8_lossy(input);
    let rules = [Rule::Html, Rule::Rfc5322, Rule::Rfc5321, Rule::Rfc6531];
    let [html, header, smtp, international] = rules.map(|rule| {
        Address::parse(text, rule)
            .inspect(|address| check_address(text, rule, address))
            .inspect_err(|error| check_refusal(text, error))
            .ok()
    });

    assert_eq!(html.is_some(), matches_the_html_pattern(text));
    assert_eq!(smtp, international.clone().filter(|_| text.is_ascii()));
    if let Some(address) = &smtp {
        assert_eq!(header, smtp);
        assert_eq!(html.is_some(), !address.as_str().contains(['"', '[']));
    }
    if let Some(address) = &html {
        let has_sound_dots = !address.local_part().split('.').any(str::is_empty);
        let is_short = address.local_part().len() <= 64 && text.len() <= 254;
        assert_eq!(header, html.clone().filter(|_| has_sound_dots));
        assert_eq!(smtp, html.clone().filter(|_| has_sound_dots && is_short));
    }
    if let Some(address) = &international {
        assert!(address.local_part().len() <= 64 && text.len() <= 254);
    }
    assert!(header.is_none() || text.is_ascii());
    check_mailto(&format!("mailto:{text}"));
});

fn check_address(text: &str, rule: Rule, address: &Address) {
    let (local_part, domain) = (address.local_part(), address.domain());
    assert!(!local_part.is_empty() && !domain.is_empty());
    assert_eq!(address.as_str(), format!("{local_part}@{domain}"));
    assert_eq!(domain, domain.to_lowercase());
    if rule != Rule::Rfc5322 {
        let written = text.strip_prefix(local_part).unwrap().strip_prefix('@').unwrap();
        assert!(written.chars().flat_map(char::to_lowercase).eq(domain.chars()));
    }
    // A few letters, such as `İ`, take more octets in lower case.
    if rule != Rule::Rfc6531 || address.as_str().len() <= 254 {
        assert_eq!(Address::parse(address.as_str(), rule).as_ref(), Ok(address));
    }
}

fn check_refusal(text: &str, error: &AddressError) {
    let rest = text.get(error.offset()..).unwrap();
    let is_in_place = match error.code() {
        "empty" => rest.is_empty() || rest.starts_with('@'),
        "no-at-sign" => rest.is_empty(),
        "second-at-sign" => rest.starts_with('@') && text[..error.offset()].contains('@'),
        "misplaced-dot" => rest.starts_with('.'),
        "misplaced-hyphen" => rest.starts_with('-'),
        "unclosed" => rest.starts_with(['"', '(', '[']),
        "bad-fold" => rest.starts_with(['\r', '\n']),
        "bad-literal" => rest.starts_with('['),
        "unexpected-character" | "bad-international-label" | "too-long" => !rest.is_empty(),
        code => panic!("unknown code {code}"),
    };
    assert!(is_in_place, "{error:?}");
    // It is printed on one line of a terminal.
    assert!(!error.to_string().contains(char::is_control), "{error:?}");
}

/// The regular expression that the HTML Standard gives.
fn matches_the_html_pattern(text: &str) -> bool {
    let is_made_of = |part: &str, signs: &str| {
        !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric() || signs.contains(c))
    };
    let is_label = |it: &str| is_made_of(it, "-") && it.len() <= 63 && it.trim_matches('-') == it;
    text.split_once('@').is_some_and(|(local_part, domain)| {
        is_made_of(local_part, ".!#$%&'*+/=?^_`{|}~-") && domain.split('.').all(is_label)
    })
}

fn check_mailto(url: &str) {
    let mut end = "mailto:".len();
    for recipient in Mailto::parse(url).unwrap().recipients() {
        let written = &url[recipient.span()];
        assert!(recipient.span().start >= end && !recipient.as_str().is_empty(), "{recipient:?}");
        if !written.contains(['%', '<']) {
            assert_eq!(recipient.as_str(), written);
        }
        end = recipient.span().end;
    }
}
