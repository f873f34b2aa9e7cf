//! Offsets that slice what the user passed in: code points for `str`, bytes for `bytes`.
//!
//! A document maps its own offsets. These helpers are for text that is no document.

/// Turns byte offsets into code points. Each costs its distance from the one before, so ask in
/// about rising order.
#[derive(Default)]
pub struct CharacterCounter {
    offset: usize,
    characters: usize,
}

impl CharacterCounter {
    pub fn index_at(&mut self, bytes: &[u8], offset: usize) -> usize {
        if offset >= self.offset {
            self.characters += count_characters(&bytes[self.offset..offset]);
        } else {
            self.characters -= count_characters(&bytes[offset..self.offset]);
        }
        self.offset = offset;
        self.characters
    }
}

pub fn count_characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| starts_character(byte)).count()
}

fn starts_character(byte: u8) -> bool {
    byte & 0xC0 != 0x80
}

/// Where something stands in the input.
pub struct Place {
    pub start: usize,
    pub end: usize,
    pub line: usize,
    pub column: usize,
}
