//! Collapsing whitespace as a browser does, for text that is written elsewhere.

use tureen_core::render::ElementName;

/// Whether the character puts no ink on the page.
pub(crate) fn is_blank(character: char) -> bool {
    character <= ' ' || character.is_whitespace() || matches!(character, '\u{200B}' | '\u{FEFF}')
}

/// Divides `text` into the blanks at its start, its words, and the blanks at its end.
#[inline]
pub(crate) fn split_blanks(text: &str) -> (&str, &str, &str) {
    let is_ink = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic);
    match is_ink(text.as_bytes().first()) && is_ink(text.as_bytes().last()) {
        true => ("", text, ""),
        false => split_any_blanks(text),
    }
}

fn split_any_blanks(text: &str) -> (&str, &str, &str) {
    // Indentation can be passed eight bytes at a time.
    let is_ascii_blank = |bytes: &&[u8; 8]| bytes.iter().fold(true, |all, &it| all & (it <= b' '));
    let passed = 8 * text.as_bytes().as_chunks().0.iter().take_while(is_ascii_blank).count();
    let start = text.len() - text[passed..].trim_start_matches(is_blank).len();
    let (before, rest) = text.split_at(start);
    let (words, after) = rest.split_at(rest.trim_end_matches(is_blank).len());
    (before, words, after)
}

/// The one space that stands for some blanks, if they take any room. A no-break space or the like
/// is kept where it stands alone.
#[inline]
pub(crate) fn space_for(blanks: &str) -> Option<char> {
    if blanks.bytes().any(|byte| byte <= b' ') {
        return Some(' ');
    }
    blanks.chars().find(|it| it.is_whitespace())
}

/// Appends `words` with one space for each run of ASCII whitespace. Control characters, which
/// could drive a terminal, count as whitespace.
pub(crate) fn push_collapsed(output: &mut String, mut words: &str) {
    while let Some(at) = first_to_collapse(words.as_bytes()) {
        output.push_str(&words[..at]);
        output.push(' ');
        words = &words[at + words[at..].bytes().take_while(|&byte| byte <= b' ').count()..];
    }
    output.push_str(words);
}

/// Whether [`push_collapsed`] would change nothing.
pub(crate) fn is_collapsed(words: &str) -> bool {
    first_to_collapse(words.as_bytes()).is_none()
}

/// The start of the first whitespace that is not a single space.
#[inline]
fn first_to_collapse(bytes: &[u8]) -> Option<usize> {
    let mut start = 0;
    while bytes[start..].first_chunk().is_some_and(is_clean::<17>) {
        start += 16;
    }
    // The rest is looked at in windows that overlap.
    let is_rest_clean = match bytes.last_chunk() {
        Some(last) => bytes.len() - start < 17 && is_clean::<17>(last),
        None => {
            [bytes.first_chunk(), bytes.last_chunk()].iter().all(|it| it.is_some_and(is_clean::<9>))
        }
    };
    if is_rest_clean && bytes.last().is_some_and(|&last| last >= b' ') {
        return None;
    }
    (start..bytes.len())
        .find(|&at| collapses(bytes[at], bytes.get(at + 1).copied().unwrap_or(b'x')))
}

#[inline(always)]
fn collapses(byte: u8, next: u8) -> bool {
    (byte < b' ') | (byte == b' ') & (next <= b' ')
}

/// Whether nothing before the last byte collapses. With no branch for each byte, this compiles to
/// vector instructions.
#[inline(always)]
fn is_clean<const N: usize>(window: &[u8; N]) -> bool {
    !(0..N - 1).fold(false, |any, at| any | collapses(window[at], window[at + 1]))
}

/// The words of an attribute's value, on one line.
pub(crate) fn on_one_line(text: &str) -> String {
    let mut line = String::new();
    push_collapsed(&mut line, split_blanks(text).1);
    line
}

/// Whether pages use the element for labels that only their CSS keeps apart.
#[inline]
pub(crate) fn is_label(name: ElementName) -> bool {
    matches!(name, ElementName::SPAN | ElementName::A | ElementName::TIME | ElementName::LABEL)
}

/// Whether a space belongs between two labels. Editors also cut words into spans, so one goes only
/// before what starts a new word.
pub(crate) fn starts_new_label(before: &str, next: &str) -> bool {
    let mut before = before.chars().rev();
    let (Some(last), Some(first)) = (before.next(), next.chars().next()) else { return false };
    let is_initial = last.is_uppercase() && !before.next().is_some_and(char::is_alphanumeric);
    let ends_word = last.is_alphanumeric() && !is_initial || matches!(last, ':' | ')' | '%');
    ends_word && (first.is_uppercase() || first.is_ascii_digit() || "$€£".contains(first))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcuts_agree_with_a_look_at_each_character() {
        let mut random = fastrand::Rng::with_seed(2);
        for length in (0..60).cycle().take(6000) {
            let character =
                |_| [' ', ' ', '\n', '\u{A0}'].get(random.usize(..40)).map_or('a', |it| *it);
            let text: String = (0..length).map(character).collect();
            let bytes = text.as_bytes();
            let next = |at: usize| bytes.get(at + 1).copied().unwrap_or(b'x');
            let first = (0..bytes.len()).find(|&at| collapses(bytes[at], next(at)));
            assert_eq!(first_to_collapse(bytes), first, "{text:?}");
            assert_eq!(split_blanks(&text).1, text.trim_matches(is_blank), "{text:?}");
        }
    }
}
