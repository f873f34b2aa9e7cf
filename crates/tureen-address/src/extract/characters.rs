//! What a character means to a reader of prose.

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};

fn is_in(c: char, group: GeneralCategoryGroup) -> bool {
    group.contains(CodePointMapData::<GeneralCategory>::new().get(c))
}

/// Never part of a link.
pub(super) fn ends_link(c: char) -> bool {
    match c {
        '\0'..=' ' | '<' | '>' | '"' | '`' | '\x7F'..='\u{A0}' => true,
        '!'..='~' => false,
        // Quotes, the em dash, the ellipsis and the bullet. An en dash is common in page names.
        '«' | '»' | '‹' | '›' | '‘' | '“'..='‟' | '—' | '―' | '…' | '•' | '⟨' | '⟩' => {
            true
        }
        // The Arabic comma, semicolon and question mark, and the Indic full stop.
        '\u{60C}' | '\u{61B}' | '\u{61F}' | '\u{964}' => true,
        // Marks of writing direction, and the byte-order mark of a file that was appended.
        '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => true,
        '\u{FEFF}' => true,
        // The lines of a drawn table.
        '\u{2500}'..='\u{257F}' => true,
        // CJK and full-width punctuation, among which stand some letters.
        '\u{3000}'..='\u{303F}' | '\u{FE10}'..='\u{FE6F}' | '\u{FF01}'..='\u{FF65}' => {
            !is_letter(c)
        }
        _ => c.is_whitespace(),
    }
}

/// Belongs to the sentence if it stands at the end of a link.
pub(super) fn is_trailing_punctuation(c: char) -> bool {
    match c {
        '?' | '!' | '.' | ',' | ':' | ';' | '*' | '_' | '~' | '\'' | '|' | '(' | '[' | '{' => true,
        // The selector that makes an emoji of a symbol.
        '\u{FE0F}' => true,
        char::REPLACEMENT_CHARACTER => false,
        _ => !c.is_ascii() && !is_letter(c),
    }
}

/// Soft hyphens and the like, which only steer line breaking, wherever a typesetter put them.
pub(super) const INVISIBLE: [char; 3] = ['\u{AD}', '\u{200B}', '\u{2060}'];

/// An emoji, a currency sign or the like, outside ASCII.
pub(super) fn is_symbol(c: char) -> bool {
    !c.is_ascii() && is_in(c, GeneralCategoryGroup::Symbol)
}

/// A letter, a digit or an accent, in any script.
pub(super) fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || !c.is_ascii() && is_in(c, GeneralCategoryGroup::Mark)
}

/// A letter that would continue a Latin word. Those of scripts that are written without spaces do
/// not. One that could not be decoded might.
pub(super) fn continues_word(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_alphanumeric();
    }
    let is_unspaced = matches!(c,
        // Thai to Hangul jamo, and Khmer.
        '\u{E00}'..='\u{11FF}' | '\u{1780}'..='\u{17FF}'
        // Kana, Han and Hangul.
        | '\u{2E80}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7FF}' | '\u{F900}'..='\u{FAFF}'
        | '\u{FF66}'..='\u{FFDC}' | '\u{20000}'..='\u{3FFFF}');
    is_letter(c) && !is_unspaced && c != '\u{FE0F}' || c == char::REPLACEMENT_CHARACTER
}
