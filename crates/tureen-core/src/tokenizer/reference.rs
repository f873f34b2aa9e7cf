//! Character references.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#character-reference-state>

use std::collections::HashMap;
use std::sync::LazyLock;

/// The longest name that is recognised without a semicolon, such as `frac12`.
const LONGEST_LEGACY_NAME: usize = 6;
const MISSING_SEMICOLON: &str = "missing-semicolon-after-character-reference";

type Characters = (char, Option<char>);

pub(super) struct Reference {
    pub characters: Characters,
    /// In bytes, counting the `&`.
    pub length: usize,
}

static ENTITIES: LazyLock<HashMap<&[u8], Characters>> = LazyLock::new(|| {
    let entry = |line: &'static str| {
        let mut fields = line.split(' ');
        let name = fields.next().filter(|&name| name != "#")?;
        let mut character = || char::from_u32(u32::from_str_radix(fields.next()?, 16).ok()?);
        Some((name.as_bytes(), (character()?, character())))
    };
    let mut entities = HashMap::with_capacity(2231);
    entities.extend(include_str!("entities.txt").lines().filter_map(entry));
    entities
});

fn entity(name: &[u8]) -> Option<Characters> {
    // Most pages use no others, and so never build the table.
    let character = match name {
        b"amp;" => '&',
        b"lt;" => '<',
        b"gt;" => '>',
        b"quot;" => '"',
        b"nbsp;" => '\u{A0}',
        _ => return ENTITIES.get(name).copied(),
    };
    Some((character, None))
}

/// Reads the reference at the `&` that `rest` starts with, if there is one. Errors are reported
/// with their length.
#[inline]
pub(super) fn read(
    rest: &[u8],
    in_attribute: bool,
    report: &mut impl FnMut(&'static str, usize),
) -> Option<Reference> {
    match rest {
        [_, b'#', b'x' | b'X', ..] => numeric(rest, 3, 16, report),
        [_, b'#', ..] => numeric(rest, 2, 10, report),
        _ => named(rest, in_attribute, report),
    }
}

fn named(
    rest: &[u8],
    in_attribute: bool,
    report: &mut impl FnMut(&'static str, usize),
) -> Option<Reference> {
    let end = 1 + rest[1..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let has_semicolon = end > 1 && rest.get(end) == Some(&b';');
    if has_semicolon && let Some(characters) = entity(&rest[1..=end]) {
        return Some(Reference { characters, length: end + 1 });
    }
    // In an attribute `&copy=1` is a query parameter, whatever the table says.
    if in_attribute && rest.get(end) == Some(&b'=') {
        return None;
    }
    let mut lengths = (3..=end.min(1 + LONGEST_LEGACY_NAME)).rev();
    match lengths.find_map(|length| Some((entity(&rest[1..length])?, length))) {
        Some((_, length)) if in_attribute && length < end => None,
        Some((characters, length)) => {
            report(MISSING_SEMICOLON, length);
            Some(Reference { characters, length })
        }
        None => {
            if has_semicolon {
                report("unknown-named-character-reference", end + 1);
            }
            None
        }
    }
}

fn numeric(
    rest: &[u8],
    first_digit: usize,
    radix: u32,
    report: &mut impl FnMut(&'static str, usize),
) -> Option<Reference> {
    let mut length = first_digit;
    let mut code = 0u32;
    while let Some(digit) = rest.get(length).and_then(|&byte| char::from(byte).to_digit(radix)) {
        code = code.saturating_mul(radix).saturating_add(digit);
        length += 1;
    }
    if length == first_digit {
        report("absence-of-digits-in-numeric-character-reference", length);
        return None;
    }
    if rest.get(length) == Some(&b';') {
        length += 1;
    } else {
        report(MISSING_SEMICOLON, length);
    }
    let (character, error) = character_for(code);
    if let Some(code) = error {
        report(code, length);
    }
    Some(Reference { characters: (character, None), length })
}

/// The numeric character reference end state.
fn character_for(code: u32) -> (char, Option<&'static str>) {
    const REPLACEMENT: char = char::REPLACEMENT_CHARACTER;
    const CONTROL: Option<&str> = Some("control-character-reference");
    match char::from_u32(code) {
        Some('\0') => (REPLACEMENT, Some("null-character-reference")),
        None if code > 0x10FFFF => (REPLACEMENT, Some("character-reference-outside-unicode-range")),
        None => (REPLACEMENT, Some("surrogate-character-reference")),
        Some(c) if is_noncharacter(c) => (c, Some("noncharacter-character-reference")),
        Some(c @ '\u{80}'..='\u{9F}') => {
            // The standard's table for these is windows-1252.
            let byte = [c as u8];
            let decoded = encoding_rs::WINDOWS_1252.decode_without_bom_handling(&byte).0;
            (decoded.chars().next().unwrap_or(c), CONTROL)
        }
        Some(c) if c == '\r' || c.is_control() && !c.is_ascii_whitespace() => (c, CONTROL),
        Some(c) => (c, None),
    }
}

pub(super) fn is_noncharacter(c: char) -> bool {
    matches!(c, '\u{FDD0}'..='\u{FDEF}') || u32::from(c) & 0xFFFE == 0xFFFE
}
