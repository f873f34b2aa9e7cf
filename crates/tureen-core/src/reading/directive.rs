//! Comments that speak to a tool, such as `<!-- tureen-ignore duplicate-id -->`.

/// The first word of a comment, in HTML's syntax or a template language's, and what follows it.
pub(crate) fn directive(comment: &str) -> Option<(&str, &str)> {
    let opens = |it: char| "<!-{#%/*~+".contains(it) || it.is_ascii_whitespace();
    let closes = |it: char| ">-}#%/*~+".contains(it) || it.is_ascii_whitespace();
    let inside = comment.trim_start_matches(opens).trim_end_matches(closes);
    let is_in_word = |it: char| it.is_ascii_alphanumeric() || it == '-';
    let (word, rest) = inside.split_at(inside.find(|it| !is_in_word(it)).unwrap_or(inside.len()));
    (!word.is_empty()).then_some((word, rest))
}
