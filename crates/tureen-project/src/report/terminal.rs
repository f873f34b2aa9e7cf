//! A stranger's text on one line, in a form that cannot drive a terminal.

use std::borrow::Cow;

use percent_encoding::{CONTROLS, utf8_percent_encode};

/// Control characters, and the marks that break a line or reorder it.
fn can_drive(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// `text` on one line, with the characters escaped that could drive a terminal.
#[doc(hidden)]
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if can_drive(c) { shown.extend(c.escape_debug()) } else { shown.push(c) }
    }
    shown
}

/// A URL that did not parse is a stranger's text. This percent-encodes its control characters.
#[doc(hidden)]
pub fn printable_url(url: &str) -> Cow<'_, str> {
    if url.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~')) {
        return url.into();
    }
    let mut encoded = String::new();
    for character in url.chars() {
        match character.is_control() {
            true => encoded.extend(utf8_percent_encode(&character.to_string(), CONTROLS)),
            false => encoded.push(character),
        }
    }
    encoded.into()
}

/// One character in place of one, for text under which columns are marked.
pub fn harmless(character: char) -> char {
    match character {
        // The symbols for the control characters.
        '\0'..='\x1F' => char::from_u32(0x2400 + u32::from(character)).unwrap_or(character),
        _ if can_drive(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}
