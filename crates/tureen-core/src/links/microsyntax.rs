//! The URLs inside `srcset`, `ping` and the `content` of a refresh, as ranges of the value.

use std::ops::Range;

fn skip(bytes: &[u8], from: usize, test: impl Fn(u8) -> bool) -> usize {
    from + bytes[from..].iter().take_while(|&&byte| test(byte)).count()
}

fn skip_space(bytes: &[u8], from: usize) -> usize {
    skip(bytes, from, |byte| byte.is_ascii_whitespace())
}

pub(super) fn words(value: &str, mut found: impl FnMut(Range<usize>)) {
    let bytes = value.as_bytes();
    let mut start = skip_space(bytes, 0);
    while start < bytes.len() {
        let end = skip(bytes, start, |byte| !byte.is_ascii_whitespace());
        found(start..end);
        start = skip_space(bytes, end);
    }
}

/// A URL may hold commas, so only whitespace ends it. Descriptors are not judged.
///
/// <https://html.spec.whatwg.org/multipage/images.html#parse-a-srcset-attribute>
pub(super) fn srcset(value: &str, mut found: impl FnMut(Range<usize>)) {
    let bytes = value.as_bytes();
    let mut at = 0;
    loop {
        let start = skip(bytes, at, |byte| byte == b',' || byte.is_ascii_whitespace());
        if start == bytes.len() {
            return;
        }
        at = skip(bytes, start, |byte| !byte.is_ascii_whitespace());
        let end = start + value[start..at].trim_end_matches(',').len();
        found(start..end);
        if end == at {
            at = end_of_descriptors(bytes, at);
        }
    }
}

fn end_of_descriptors(bytes: &[u8], mut at: usize) -> usize {
    loop {
        at = skip(bytes, at, |byte| byte != b',' && byte != b'(');
        if bytes.get(at) != Some(&b'(') {
            return at;
        }
        at = skip(bytes, at, |byte| byte != b')');
    }
}

/// <https://html.spec.whatwg.org/multipage/semantics.html#shared-declarative-refresh-steps>
pub(super) fn refresh(value: &str) -> Option<Range<usize>> {
    let bytes = value.as_bytes();
    let time = skip_space(bytes, 0);
    let after_time = skip(bytes, time, |byte| byte.is_ascii_digit() || byte == b'.');
    let mut at = skip_space(bytes, after_time);
    if matches!(bytes.get(at)?, b';' | b',') {
        at = skip_space(bytes, at + 1);
    }
    if after_time == time || at == after_time {
        return None;
    }
    if bytes.get(at..at + 3).is_some_and(|word| word.eq_ignore_ascii_case(b"url")) {
        let equals = skip_space(bytes, at + 3);
        if bytes.get(equals) == Some(&b'=') {
            at = skip_space(bytes, equals + 1);
        }
    }
    Some(match *bytes.get(at)? {
        quote @ (b'"' | b'\'') => at + 1..skip(bytes, at + 1, |byte| byte != quote),
        _ => at..bytes.len(),
    })
}
