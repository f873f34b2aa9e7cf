//! Start and end tags: the tag name state and the attribute states.
//!
//! [`read`] takes the common shapes (`<name>`, ` name="value"`, ` name=value`) from vector masks,
//! and falls back on [`next_part`], its plain twin, one attribute at a time.

use super::errors::Report;
use super::{AttributeRange, AttributeRecord, Tape};
use crate::probe;
use crate::scan::{Scanner, byte_set, window};
use crate::source::Span;
use crate::spec::Name;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tag {
    pub name: Name,
    pub attributes: AttributeRange,
    pub self_closing: bool,
}

impl Tag {
    pub fn bare(name: Name) -> Tag {
        Tag { name, attributes: AttributeRange::default(), self_closing: false }
    }
}

/// Reads the tag whose name starts at `from`, and returns it with its end. Returns `None` if
/// the input ends first.
#[inline(always)]
pub(crate) fn read(
    scanner: impl Scanner,
    text: &str,
    from: usize,
    tape: &mut Tape,
) -> Option<(Tag, usize)> {
    let bytes = text.as_bytes();
    let (name, mut at) = match known_name(bytes, from) {
        Some(found) => found,
        None => any_name(text, from, tape),
    };
    let first = tape.attributes.len();
    let self_closing = loop {
        if bytes.get(at) == Some(&b'>') {
            at += 1;
            break false;
        }
        if let Some((attribute, end)) = quoted_attribute(scanner, bytes, at) {
            tape.attributes.push(attribute);
            at = end;
            continue;
        }
        match window(bytes, at) {
            Some([b'/', b'>', _] | [b' ', b'/', b'>']) => {
                at += if bytes[at] == b' ' { 3 } else { 2 };
                break true;
            }
            // The indentation of an attribute that has a line of its own.
            Some([b'\n' | b'\r', b' ' | b'\t' | b'\n', _]) if !probe::plain() => {
                at = skip(bytes, at, |byte| byte.is_ascii_whitespace()) - 1;
                continue;
            }
            _ => {}
        }
        if let Some((attribute, end)) = other_attribute(scanner, bytes, at) {
            tape.attributes.push(attribute);
            at = end;
            continue;
        }
        let part;
        (part, at) = any_part(bytes, at);
        match part {
            Part::Attribute(attribute) => tape.attributes.push(attribute),
            Part::End { self_closing } => break self_closing,
            Part::EndOfInput => {
                tape.attributes.truncate(first);
                return None;
            }
        }
    };
    let attributes = AttributeRange { start: first as u32, end: tape.attributes.len() as u32 };
    Some((Tag { name, attributes, self_closing }, at))
}

/// A known name of up to eight bytes. Word arithmetic answers sooner than a vector mask.
#[inline(always)]
fn known_name(bytes: &[u8], from: usize) -> Option<(Name, usize)> {
    const LETTER_BITS: u64 = u64::from_ne_bytes([0x40; 8]);
    let block: &[u8; 9] = window(bytes, from).filter(|_| !probe::plain())?;
    let word = u64::from_le_bytes(*block.first_chunk()?);
    // Marks each byte that is neither like a letter (x1xxxxxx) nor like a digit up to 7 (xxx10xxx).
    let others = !word & (!word << 2 | word << 3) & LETTER_BITS;
    let before_others = ((others & others.wrapping_neg()) >> 6).wrapping_sub(1);
    let name = Name::from_word((word | (word & LETTER_BITS) >> 1) & before_others)?;
    let length = others.trailing_zeros() as usize / 8;
    ends_name(block[length]).then_some((name, from + length))
}

#[cold]
#[inline(never)]
fn any_name(text: &str, from: usize, tape: &mut Tape) -> (Name, usize) {
    let end = name_end(text.as_bytes(), from);
    (tape.names.intern(&text[from..end]), end)
}

/// One space or tab, and then `name="value"`.
#[inline(always)]
fn quoted_attribute(
    scanner: impl Scanner,
    bytes: &[u8],
    at: usize,
) -> Option<(AttributeRecord, usize)> {
    let block = after_space(bytes, at)?;
    // The next attribute waits only for the quotes. The name is checked on the side.
    let quotes = scanner.equal(block, b'"');
    let length = scanner.name_ends(block.first_chunk()?).trailing_zeros() as usize;
    if (length == 0) | (quotes.trailing_zeros() as usize != length + 1) | (block[length] != b'=') {
        return None;
    }
    let start = at + 1;
    let value_end = match quotes & (quotes - 1) {
        0 => {
            Some(scanner.find(bytes, start + block.len(), b'"')).filter(|&end| end < bytes.len())?
        }
        later => start + later.trailing_zeros() as usize,
    };
    let (name, value) =
        (Span::new(start, start + length), Span::new(start + length + 2, value_end));
    Some((AttributeRecord { name, value, opening: *block.first_chunk()? }, value_end + 1))
}

/// One space or tab, and then `name='value'`, or `name=value` as minifiers write it.
#[inline(always)]
fn other_attribute(
    scanner: impl Scanner,
    bytes: &[u8],
    at: usize,
) -> Option<(AttributeRecord, usize)> {
    let block = after_space(bytes, at)?;
    let length = scanner.name_ends(block.first_chunk()?).trailing_zeros() as usize;
    let (name, start) = (Span::new(at + 1, at + 1 + length), at + length + 2);
    let (value, end) = match block[length..] {
        _ if length == 0 => return None,
        [b'=', b'\'', ..] => {
            let end = Some(scanner.find(bytes, start + 1, b'\'')).filter(|&it| it < bytes.len())?;
            (Span::new(start + 1, end), end + 1)
        }
        [b'=', first, ..] if first > b'"' => {
            let end = end_of_bare_value(scanner, bytes, start)?;
            (Span::new(start, end), end)
        }
        _ => return None,
    };
    Some((AttributeRecord { name, value, opening: *block.first_chunk()? }, end))
}

/// `None` if a control character or the end of the input is in the way.
#[inline(always)]
fn end_of_bare_value(scanner: impl Scanner, bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        let ends = scanner.value_ends(window(bytes, at)?);
        at += ends.trailing_zeros() as usize;
        if ends != 0 {
            return ends_name(bytes[at]).then_some(at);
        }
    }
}

#[inline(always)]
fn after_space(bytes: &[u8], at: usize) -> Option<&[u8; 64]> {
    let [first, block @ ..]: &[u8; 65] = window(bytes, at).filter(|_| !probe::plain())?;
    matches!(first, b' ' | b'\t').then_some(block)
}

/// Out of line, it leaves the registers to the common shapes.
#[cold]
#[inline(never)]
fn any_part(bytes: &[u8], at: usize) -> (Part, usize) {
    next_part(bytes, at, &mut |_, _| {})
}

#[inline(always)]
fn skip(bytes: &[u8], mut at: usize, skipped: impl Fn(u8) -> bool) -> usize {
    while bytes.get(at).is_some_and(|&byte| skipped(byte)) {
        at += 1;
    }
    at
}

#[inline(always)]
pub(crate) fn ends_name(byte: u8) -> bool {
    static ENDS_NAME: [bool; 256] = byte_set(b" \t\n\x0C\r/>");
    ENDS_NAME[usize::from(byte)]
}

/// The end of the tag name that starts at `from`.
#[inline]
pub(crate) fn name_end(bytes: &[u8], from: usize) -> usize {
    skip(bytes, from, |byte| !ends_name(byte))
}

/// The name in the start or end tag at `tag`.
pub(crate) fn name_span(text: &str, tag: Span) -> Span {
    let bytes = text.as_bytes();
    let start = tag.start as usize + 1;
    let start = start + usize::from(bytes[start] == b'/');
    Span::new(start, name_end(bytes, start))
}

pub(crate) enum Part {
    Attribute(AttributeRecord),
    End { self_closing: bool },
    EndOfInput,
}

/// Reads on from the "before attribute name" state. Returns what it finds, and where that ends.
#[inline(always)]
pub(crate) fn next_part(bytes: &[u8], mut at: usize, report: &mut impl Report) -> (Part, usize) {
    loop {
        at = skip(bytes, at, |byte| byte.is_ascii_whitespace());
        match bytes[at..] {
            [] | [b'/'] => return (Part::EndOfInput, bytes.len()),
            [b'>', ..] => return (Part::End { self_closing: false }, at + 1),
            [b'/', b'>', ..] => return (Part::End { self_closing: true }, at + 2),
            [b'/', ..] => report("unexpected-solidus-in-tag", Span::new(at, at + 1)),
            _ => break,
        }
        at += 1;
    }
    // The first character belongs to the name even if it is `=`.
    let name = Span::new(at, skip(bytes, at + 1, |byte| !ends_name(byte) && byte != b'='));
    at = skip(bytes, name.end as usize, |byte| byte.is_ascii_whitespace());
    if bytes.get(at) != Some(&b'=') {
        let value = Span { start: name.end, end: name.end };
        return (Part::Attribute(AttributeRecord::new(bytes, name, value)), name.end as usize);
    }
    at = skip(bytes, at + 1, |byte| byte.is_ascii_whitespace());
    let (value, end) = match bytes[at..] {
        [quote @ (b'"' | b'\''), ref rest @ ..] => match memchr::memchr(quote, rest) {
            Some(length) => (Span::new(at + 1, at + 1 + length), at + length + 2),
            None => (Span::new(at + 1, bytes.len()), bytes.len()),
        },
        _ => {
            let end = skip(bytes, at, |byte| !byte.is_ascii_whitespace() && byte != b'>');
            (Span::new(at, end), end)
        }
    };
    (Part::Attribute(AttributeRecord::new(bytes, name, value)), end)
}
