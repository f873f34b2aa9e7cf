//! What the string functions do to text. Positions count characters, from 1.
//!
//! <https://www.w3.org/TR/xpath-10/#section-String-Functions>

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use regex::Captures;

use crate::number::{is_space, round};

pub(super) fn slice(text: Cow<'_, str>, part: Range<usize>) -> Cow<'_, str> {
    match text {
        Cow::Borrowed(text) => Cow::Borrowed(&text[part]),
        Cow::Owned(text) => Cow::Owned(text[part].to_owned()),
    }
}

/// The bytes of `substring(text, start, length)`.
pub(super) fn substring(text: &str, start: f64, length: Option<f64>) -> Range<usize> {
    let start = round(start);
    let end = length.map_or(f64::INFINITY, |length| start + round(length));
    let offset = |position: f64| {
        // The cast takes what is negative to 0, and infinity to the largest number.
        text.char_indices().nth((position - 1.0) as usize).map_or(text.len(), |(offset, _)| offset)
    };
    if start < end { offset(start)..offset(end) } else { 0..0 }
}

pub(super) fn normalize_space(text: Cow<'_, str>) -> Cow<'_, str> {
    let start = text.len() - text.trim_start_matches(is_space).len();
    let inner = text[start..].trim_end_matches(is_space);
    let is_odd = |pair: &[u8]| matches!(pair, [b'\t' | b'\r' | b'\n', _] | [b' ', b' ']);
    if !inner.as_bytes().windows(2).any(is_odd) {
        let end = start + inner.len();
        return slice(text, start..end);
    }
    let mut normal = String::with_capacity(inner.len());
    for word in inner.split(is_space).filter(|word| !word.is_empty()) {
        normal.push_str(word);
        normal.push(' ');
    }
    normal.pop();
    Cow::Owned(normal)
}

pub(super) fn translate(text: &str, from: &str, to: &str) -> String {
    // `None` keeps a character, and `Some(None)` drops it.
    let (mut ascii, mut others) = ([None; 128], HashMap::new());
    let mut replacements = to.chars();
    for character in from.chars() {
        let slot = match ascii.get_mut(character as usize) {
            Some(slot) => slot,
            None => others.entry(character).or_default(),
        };
        slot.get_or_insert(replacements.next());
    }
    let translated = |character: char| {
        let slot = ascii.get(character as usize).or_else(|| others.get(&character));
        slot.copied().flatten().unwrap_or(Some(character))
    };
    let mut result = String::with_capacity(text.len());
    result.extend(text.chars().filter_map(translated));
    result
}

/// Whether `word` stands in the list. As in parsel, it may be several words in a row.
pub(super) fn has_word(list: &str, word: &str) -> bool {
    if !word.contains(' ') {
        return list.split_ascii_whitespace().any(|it| it == word);
    }
    let padded =
        |text: &str| format!(" {} ", Vec::from_iter(text.split_ascii_whitespace()).join(" "));
    !word.trim().is_empty() && padded(list).contains(&padded(word))
}

/// Whether `tag` is the language `wanted`, or a kind of it: `en-GB` is `en`.
pub(super) fn is_language(tag: &str, wanted: &str) -> bool {
    !tag.is_empty()
        && tag.split_at_checked(wanted.len()).is_some_and(|(start, rest)| {
            start.eq_ignore_ascii_case(wanted) && (rest.is_empty() || rest.starts_with('-'))
        })
}

/// The pieces of a replacement, in which `\1` to `\9` are groups and `\\` is a backslash.
pub(super) fn expand<'t>(
    mut rest: &'t str,
    groups: &'t Captures<'t>,
) -> impl Iterator<Item = &'t str> {
    std::iter::from_fn(move || {
        let (piece, length) = match rest.as_bytes() {
            [] => return None,
            [b'\\', digit @ b'1'..=b'9', ..] => {
                (groups.get(usize::from(digit - b'0')).map_or("", |group| group.as_str()), 2)
            }
            [b'\\', b'\\', ..] => ("\\", 2),
            [_, after @ ..] => {
                let length = 1 + after.iter().take_while(|&&byte| byte != b'\\').count();
                (&rest[..length], length)
            }
        };
        rest = &rest[length..];
        Some(piece)
    })
}
