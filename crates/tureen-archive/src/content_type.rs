//! The media type of an HTTP response, as a browser finds it.

use data_url::mime::Mime;

use crate::http;

pub const UNKNOWN: &str = "application/octet-stream";

/// What starts a page that came without a type, if a space or `>` follows.
const PAGE_STARTS: [&str; 17] = [
    "<!doctype html",
    "<html",
    "<head",
    "<script",
    "<iframe",
    "<h1",
    "<div",
    "<font",
    "<table",
    "<a",
    "<style",
    "<title",
    "<b",
    "<body",
    "<br",
    "<p",
    "<!--",
];

/// The media type and the charset that the values of `Content-Type` fields amount to.
///
/// <https://fetch.spec.whatwg.org/#concept-header-extract-mime-type>
pub fn extract<'v>(fields: impl Iterator<Item = &'v str>) -> Option<(String, Option<String>)> {
    let mut found: Option<(String, Option<String>)> = None;
    // The charset of the first in a run of equal types, which those after it inherit.
    let mut inherited = None;
    for mime in fields.flat_map(split_at_commas).filter_map(parse) {
        let media_type = format!("{}/{}", mime.type_, mime.subtype);
        if media_type == "*/*" {
            continue;
        }
        let charset = mime.get_parameter("charset").map(str::to_owned);
        if found.as_ref().is_none_or(|(last, _)| *last != media_type) {
            inherited.clone_from(&charset);
        }
        found = Some((media_type, charset.or_else(|| inherited.clone())));
    }
    found
}

/// Browsers also end the type at a space, as in `text/html charset=utf-8`.
fn parse(value: &str) -> Option<Mime> {
    value.parse().ok().or_else(|| value.split_whitespace().next()?.parse().ok())
}

fn split_at_commas(value: &str) -> impl Iterator<Item = &str> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    value.split(move |c| {
        is_quoted ^= c == '"' && !is_escaped;
        is_escaped = is_quoted && c == '\\' && !is_escaped;
        c == ',' && !is_quoted
    })
}

/// Whether the type says nothing, so that the body must tell.
pub fn is_unknown(media_type: &str) -> bool {
    matches!(media_type, "unknown/unknown" | "application/unknown" | "*/*")
}

/// The media type of a body that came without one, as far as it tells pages, text and the rest
/// apart.
///
/// <https://mimesniff.spec.whatwg.org/#rules-for-identifying-an-unknown-mime-type>
pub fn sniff(body: &[u8]) -> &'static str {
    let start = body.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(body).trim_ascii_start();
    let starts_page = |tag: &&str| match start.split_at_checked(tag.len()) {
        Some((name, [after, ..])) => {
            name.eq_ignore_ascii_case(tag.as_bytes())
                && (*after == b'>' || after.is_ascii_whitespace() || *tag == "<!--")
        }
        _ => false,
    };
    match start {
        _ if PAGE_STARTS.iter().any(starts_page) => "text/html",
        [b'<', b'?', b'x', b'm', b'l', ..] => "text/xml",
        [b'%', b'P', b'D', b'F', b'-', ..] => "application/pdf",
        [0xFE, 0xFF, ..] | [0xFF, 0xFE, ..] => "text/plain",
        [_, ..] if http::is_text(body) => "text/plain",
        _ => UNKNOWN,
    }
}
