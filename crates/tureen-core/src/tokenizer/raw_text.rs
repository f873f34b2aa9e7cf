//! Where the text of `script`, `style`, `title` and the like ends.

use super::tag::ends_name;
use crate::scan::Scanner;

/// Whether `rest` starts with the tag name `name`, and that name ends there.
#[inline]
fn starts_with_name(rest: &[u8], name: &[u8]) -> bool {
    !name.is_empty()
        && rest.get(name.len()).is_some_and(|&byte| ends_name(byte))
        && rest[..name.len()].eq_ignore_ascii_case(name)
}

/// The RCDATA and RAWTEXT states: the start of the end tag for `name`, or the end of the input.
#[inline(always)]
pub(crate) fn end(scanner: impl Scanner, bytes: &[u8], mut at: usize, name: &[u8]) -> usize {
    loop {
        at = scanner.find_pair(bytes, at, b'<', *b"//");
        if at == bytes.len() || starts_with_name(&bytes[at + 2..], name) {
            return at;
        }
        at += 2;
    }
}

/// The script data states. Also tells whether the input ended inside a `<!--`.
#[inline(always)]
pub(crate) fn script_end(
    scanner: impl Scanner,
    bytes: &[u8],
    mut at: usize,
    name: &[u8],
) -> (usize, bool) {
    loop {
        at = scanner.find_pair(bytes, at, b'<', *b"/!");
        match &bytes[at..] {
            [] => return (at, false),
            [_, b'/', rest @ ..] if starts_with_name(rest, name) => return (at, false),
            [_, b'!', b'-', b'-', ..] => match escaped_end(bytes, at + 4, name) {
                Some(end) => at = end,
                None => return (bytes.len(), true),
            },
            _ => at += 2,
        }
    }
}

/// The escaped and double escaped states, in which `<script>` hides the next `</script>`.
/// Returns the position after `-->`, or that of the script's end tag.
#[inline(never)]
fn escaped_end(bytes: &[u8], from: usize, name: &[u8]) -> Option<usize> {
    let mut double = false;
    for at in memchr::memchr2_iter(b'<', b'>', &bytes[from..]).map(|at| from + at) {
        match &bytes[at..] {
            [b'>', ..] if bytes[..at].ends_with(b"--") => return Some(at + 1),
            [b'<', b'/', rest @ ..] if double => double = !starts_with_name(rest, b"script"),
            [b'<', b'/', rest @ ..] if starts_with_name(rest, name) => return Some(at),
            [b'<', rest @ ..] if starts_with_name(rest, b"script") => double = true,
            _ => {}
        }
    }
    None
}
