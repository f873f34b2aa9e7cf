//! Minifying and laying out JSON by its whitespace alone.
//!
//! No value is read, so numbers, escapes, the order of keys and repeated keys all stay as written.
//! Only a string can hold a `<`, so no change here can make a `</script`.
//!
//! <https://www.rfc-editor.org/rfc/rfc8259>

use super::layout::Layout;
use crate::rewrite::splice::Splices;
use crate::source::Span;

/// What may come next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expected {
    Value,
    Key,
    Colon,
    CommaOrEnd,
}

/// The tokens of `json`, or the offset of a syntax error.
pub(super) fn tokens(json: &str) -> Result<Vec<Span>, usize> {
    let bytes = json.as_bytes();
    let (mut tokens, mut closers) = (Vec::new(), Vec::new());
    let (mut at, mut expected, mut has_just_opened) = (0, Expected::Value, false);
    loop {
        at += bytes[at..].iter().take_while(|it| b" \t\n\r".contains(it)).count();
        let Some(&first) = bytes.get(at) else {
            let is_whole = closers.is_empty() && expected == Expected::CommaOrEnd;
            return if is_whole { Ok(tokens) } else { Err(json.trim_ascii_end().len()) };
        };
        let may_close = has_just_opened || expected == Expected::CommaOrEnd;
        let length;
        (length, expected) = match (expected, first) {
            _ if may_close && closers.pop_if(|it| *it == first).is_some() => {
                (1, Expected::CommaOrEnd)
            }
            (Expected::CommaOrEnd, b',') if closers.last() == Some(&b'}') => (1, Expected::Key),
            (Expected::CommaOrEnd, b',') if !closers.is_empty() => (1, Expected::Value),
            (Expected::Colon, b':') => (1, Expected::Value),
            (Expected::Key, b'"') => (string_length(&bytes[at..]).ok_or(at)?, Expected::Colon),
            (Expected::Value, b'{') => {
                closers.push(b'}');
                (1, Expected::Key)
            }
            (Expected::Value, b'[') => {
                closers.push(b']');
                (1, Expected::Value)
            }
            (Expected::Value, _) => (scalar_length(&bytes[at..]).ok_or(at)?, Expected::CommaOrEnd),
            _ => return Err(at),
        };
        has_just_opened = matches!(first, b'{' | b'[');
        tokens.push(Span::new(at, at + length));
        at += length;
    }
}

fn string_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += match bytes.get(at..)? {
            [b'"', ..] => return Some(at + 1),
            [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => 2,
            [b'\\', b'u', rest @ ..] if rest.get(..4)?.iter().all(u8::is_ascii_hexdigit) => 6,
            [] | [b'\\' | ..b' ', ..] => return None,
            _ => 1,
        };
    }
}

fn scalar_length(bytes: &[u8]) -> Option<usize> {
    if bytes[0] == b'"' {
        return string_length(bytes);
    }
    let words = ["true", "false", "null"];
    if let Some(word) = words.iter().find(|it| bytes.starts_with(it.as_bytes())) {
        return Some(word.len());
    }
    let is_at = |at: usize, any: &[u8]| bytes.get(at).is_some_and(|it| any.contains(it));
    let after_digits = |at: usize| {
        let count = bytes[at..].iter().take_while(|it| it.is_ascii_digit()).count();
        (count > 0).then_some(at + count)
    };
    let mut at = usize::from(is_at(0, b"-"));
    at = if is_at(at, b"0") { at + 1 } else { after_digits(at)? };
    if is_at(at, b".") {
        at = after_digits(at + 1)?;
    }
    if is_at(at, b"eE") {
        at = after_digits(at + 1 + usize::from(is_at(at + 1, b"+-")))?;
    }
    Some(at)
}

/// The whitespace before the token with this index, or after the last one.
fn gap(json: &str, tokens: &[Span], index: usize) -> Span {
    let start = tokens[..index].last().map_or(0, |it| it.end);
    Span { start, end: tokens.get(index).map_or(json.len() as u32, |it| it.start) }
}

pub(super) fn minify(json: &str, tokens: &[Span]) -> Splices {
    let mut splices = Splices::default();
    (0..=tokens.len()).for_each(|index| splices.make(json, gap(json, tokens, index), ""));
    splices
}

/// A line for each member and each entry, except in an array of plain values that fits on one.
pub(super) fn format(json: &str, tokens: &[Span], layout: &Layout<'_>) -> Splices {
    let mut splices = Splices::default();
    let (mut level, mut column, mut is_on_one_line, mut before) = (1, 0, false, "");
    for (index, token) in tokens.iter().enumerate() {
        let text = token.of(json);
        level -= usize::from(matches!(text, "}" | "]"));
        let space = match (before, text) {
            (_, "," | ":") | ("{", "}") | ("[", "]") => Some(""),
            (":", _) => Some(" "),
            (",", _) if is_on_one_line => Some(" "),
            _ => is_on_one_line.then_some(""),
        };
        let gap = gap(json, tokens, index);
        match space {
            Some(space) => splices.make(json, gap, space),
            None => splices.make(json, gap, &layout.new_line(level, 1)),
        }
        column = space.map_or_else(|| layout.indentation(level), |it| column + it.len());
        if text == "[" {
            let width = width_of_plain_array(json, &tokens[index + 1..]);
            is_on_one_line = width.is_some_and(|it| column + it + ",".len() <= layout.limit(level));
        }
        is_on_one_line &= text != "]";
        level += usize::from(matches!(text, "{" | "["));
        (column, before) = (column + text.chars().count(), text);
    }
    splices.make(json, gap(json, tokens, tokens.len()), &layout.new_line(0, 1));
    splices
}

/// `rest` starts after the `[`. Gives `None` if the array holds an array or an object.
fn width_of_plain_array(json: &str, rest: &[Span]) -> Option<usize> {
    let entries = rest.iter().map(|it| it.of(json)).take_while(|&it| it != "]");
    let widths = entries.map(|text| match text {
        "{" | "[" => None,
        "," => Some(", ".len()),
        _ => Some(text.chars().count()),
    });
    Some("[]".len() + widths.sum::<Option<usize>>()?)
}
