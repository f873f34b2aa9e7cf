//! Walking over text. Every walk counts its steps in test builds, so that growth can be checked.

#[cfg(test)]
thread_local! {
    pub(super) static STEPS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

#[inline(always)]
pub(super) fn steps(_count: usize) {
    #[cfg(test)]
    STEPS.set(STEPS.get() + _count);
}

/// The longest start of `text` whose characters pass `test`.
pub(super) fn leading(text: &str, test: impl Fn(char) -> bool) -> &str {
    let length = text.len() - text.trim_start_matches(test).len();
    steps(length);
    &text[..length]
}

/// The longest end of `text` whose characters pass `test`.
pub(super) fn trailing(text: &str, test: impl Fn(char) -> bool) -> &str {
    let start = text.trim_end_matches(test).len();
    steps(text.len() - start);
    &text[start..]
}

pub(super) fn starts_with_in_any_case(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start))
}

/// How much of `word` is the tail of a JSON escape that begins in `before`: the `n` of `\n`, or the
/// `u003c` of `\u003c`.
pub(super) fn escape_tail(before: &str, word: &str) -> usize {
    let is_escaped = trailing(before, |c| c == '\\').len() % 2 == 1;
    match word.as_bytes() {
        _ if !is_escaped => 0,
        [b'n' | b'r' | b't', ..] => 1,
        [b'u', hex @ ..] if hex.iter().take(4).filter(|b| b.is_ascii_hexdigit()).count() == 4 => 5,
        _ => 0,
    }
}
