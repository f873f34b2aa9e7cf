//! A stranger's text on one line, in a form that cannot drive a terminal.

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

/// One character in place of one, for text under which columns are marked.
pub fn harmless(character: char) -> char {
    match character {
        // The symbols for the control characters.
        '\0'..='\x1F' => char::from_u32(0x2400 + u32::from(character)).unwrap_or(character),
        _ if can_drive(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}
