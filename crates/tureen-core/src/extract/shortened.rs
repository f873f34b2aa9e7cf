//! Link text that shows its target with a part left out, as forums write long URLs.

use std::ops::Range;

/// The words of `text`, from `start` on, that are `url` with an ellipsis in place of a part.
pub(super) fn words(text: &str, start: usize, url: &str) -> Vec<Range<usize>> {
    // A relative target is not extracted, so its text is no repeat.
    if !url.contains("://") {
        return Vec::new();
    }
    let (url, mut end) = (bare(url.trim()), start);
    let words = text[start..].split_inclusive(char::is_whitespace).filter_map(|word| {
        end += word.len();
        shortens(word.trim_end(), url).then_some(end - word.len()..end)
    });
    words.collect()
}

fn shortens(word: &str, url: &str) -> bool {
    let Some((head, tail)) = word.split_once("...").or_else(|| word.split_once('…')) else {
        return false;
    };
    let (head, tail) = (bare(head.trim_end_matches('[')), tail.trim_start_matches(['.', ']']));
    !head.is_empty() && url.strip_prefix(head).is_some_and(|rest| rest.ends_with(tail))
}

/// Without what is often left out in front.
fn bare(url: &str) -> &str {
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    rest.strip_prefix("www.").unwrap_or(rest)
}
