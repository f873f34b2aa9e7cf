//! Content security policies and permissions policies.
//!
//! <https://www.w3.org/TR/CSP3/#framework-policy>

use super::super::{INVALID_POLICY, SUSPICIOUS_VALUE};
use super::numbers::is_digits;
use super::words::{is_among, is_base64, is_hash};
use super::{Flaw, Verdict, require, urls};
use crate::check::rules::near_miss::{NearMiss, near_miss};
use crate::check::rules::wording::quote;

#[rustfmt::skip]
const WITH_SOURCES: &[&str] = &[
    "default-src", "script-src", "script-src-attr", "script-src-elem", "style-src", "style-src-attr",
    "style-src-elem", "img-src", "font-src", "connect-src", "media-src", "object-src", "frame-src",
    "child-src", "worker-src", "manifest-src", "prefetch-src", "fenced-frame-src", "base-uri",
    "form-action",
];

const WITHOUT_VALUES: &[&str] = &["upgrade-insecure-requests", "block-all-mixed-content"];
const WITH_OTHER_VALUES: &[&str] =
    &["report-to", "trusted-types", "require-trusted-types-for", "webrtc"];
const ONLY_IN_A_HEADER: &[&str] = &["frame-ancestors", "report-uri", "sandbox"];

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "'self'", "'none'", "'unsafe-inline'", "'unsafe-eval'", "'unsafe-hashes'", "'strict-dynamic'",
    "'wasm-unsafe-eval'", "'trusted-types-eval'", "'report-sample'", "'report-sha256'",
    "'report-sha384'", "'report-sha512'", "'unsafe-allow-redirects'", "'inline-speculation-rules'",
    "'unsafe-webtransport-hashes'",
];

pub fn content_security(value: &str) -> Verdict {
    let flaws = value.split([';', ',']).filter_map(|it| directive(it).err());
    // An error comes before any warning.
    match flaws.min_by_key(|flaw| flaw.rule == SUSPICIOUS_VALUE) {
        Some(flaw) if flaw.rule == SUSPICIOUS_VALUE => Err(flaw),
        Some(flaw) => Err(flaw.of(INVALID_POLICY)),
        None => Ok(()),
    }
}

/// For what the grammar allows, but does not do what its author meant.
fn suspicious(why: String) -> Flaw {
    Flaw::new(why).of(SUSPICIOUS_VALUE)
}

fn directive(written: &str) -> Verdict {
    require(written.is_ascii(), || "a policy holds only ASCII")?;
    let mut words = written.split_ascii_whitespace();
    let Some(name) = words.next().filter(|it| !is_among(it, WITH_OTHER_VALUES)) else {
        return Ok(());
    };
    if is_among(name, WITHOUT_VALUES) {
        return require(words.next().is_none(), || format!("{name} takes no value"));
    }
    if is_among(name, ONLY_IN_A_HEADER) {
        return Err(suspicious(format!("{name} works only in an HTTP header")));
    }
    if !is_among(name, WITH_SOURCES) {
        let why = format!("\"{}\" is no directive", quote(name));
        require(is_name(name), || why.clone())?;
        let known = [WITH_SOURCES, WITHOUT_VALUES, WITH_OTHER_VALUES].into_iter().flatten();
        return Err(respelt(suspicious(why), near_miss(name, known.copied())));
    }
    let has_several = words.clone().nth(1).is_some();
    words.try_for_each(|word| {
        let is_none = word.eq_ignore_ascii_case("'none'");
        require(!(is_none && has_several), || format!("'none' must be alone in {name}"))?;
        source(word)
    })
}

/// It offers no fix, since a mended policy may block what the page needs.
fn respelt(flaw: Flaw, miss: Option<NearMiss>) -> Flaw {
    match miss {
        Some(miss) => flaw.help(format!("did you mean {}?", miss.meant)),
        None => flaw,
    }
}

fn is_name(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-')
}

fn source(word: &str) -> Verdict {
    let shown = quote(word);
    if let Some(inner) = word.strip_prefix('\'').and_then(|it| it.strip_suffix('\'')) {
        let is_nonce = inner.strip_prefix("nonce-").is_some_and(is_base64);
        if is_among(word, KEYWORDS) || is_nonce || is_hash(inner) {
            return Ok(());
        }
        let flaw = Flaw::new(format!("{shown} is no keyword, nonce or hash"));
        return Err(respelt(flaw, near_miss(word, KEYWORDS.iter().copied())));
    }
    if KEYWORDS.iter().any(|it| it.trim_matches('\'') == word) {
        return Err(suspicious(format!("without single quotes, {shown} is the name of a host")));
    }
    if is_among(word, WITH_SOURCES) {
        return Err(suspicious(format!("a semicolon must come before {shown}")));
    }
    require(is_scheme_or_host(word), || format!("\"{shown}\" is no scheme or host"))
}

/// `https:`, or `https://*.example.com:443/path` with all but the host optional.
fn is_scheme_or_host(word: &str) -> bool {
    let after_scheme = urls::scheme_of(word).map(|scheme| &word[scheme.len() + 1..]);
    let rest = after_scheme.and_then(|it| it.strip_prefix("//")).unwrap_or(word);
    let authority = rest.split('/').next().unwrap_or_default();
    let (host, port) = authority.split_once(':').unwrap_or((authority, "*"));
    let name = host.strip_prefix("*.").unwrap_or(host);
    let is_host = host == "*" || name.strip_suffix('.').unwrap_or(name).split('.').all(is_name);
    after_scheme == Some("") || is_host && (port == "*" || is_digits(port))
}

/// The `allow` of an `iframe`. Browsers keep adding features, so any name will do.
pub fn permissions(value: &str) -> Verdict {
    let features = value.split(';').filter_map(|it| it.split_ascii_whitespace().next());
    features.into_iter().try_for_each(|name| {
        require(is_name(name), || {
            format!("\"{}\" is no name of a feature; semicolons go between them", quote(name))
        })
    })
}
