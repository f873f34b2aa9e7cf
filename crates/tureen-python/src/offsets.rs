//! Offsets that slice what the user passed in: code points for `str`, bytes for `bytes`.
//!
//! Counting from the start for each offset would be quadratic, so the index holds the count at
//! every `STRIDE`th byte.

const STRIDE: usize = 64;

/// Maps the offsets of one input, whose bytes each call is given again.
pub struct Offsets {
    /// Empty if Python counts as Rust does.
    characters_before: Vec<usize>,
}

impl Offsets {
    pub fn new(bytes: &[u8], is_text: bool) -> Offsets {
        let mut characters_before = Vec::new();
        if is_text && !bytes.is_ascii() {
            characters_before.push(0);
            for (index, chunk) in bytes.chunks_exact(STRIDE).enumerate() {
                characters_before.push(characters_before[index] + count_characters(chunk));
            }
        }
        Offsets { characters_before }
    }

    pub fn to_python(&self, bytes: &[u8], offset: usize) -> usize {
        let mark = offset / STRIDE;
        let Some(before) = self.characters_before.get(mark) else { return offset };
        before + count_characters(&bytes[mark * STRIDE..offset])
    }

    /// `None` past the end.
    pub fn to_rust(&self, bytes: &[u8], offset: usize) -> Option<usize> {
        let marks = self.characters_before.partition_point(|&before| before <= offset);
        let Some(mark) = marks.checked_sub(1) else {
            return (offset <= bytes.len()).then_some(offset);
        };
        let starts = (mark * STRIDE..bytes.len()).filter(|&at| starts_character(bytes[at]));
        starts.chain([bytes.len()]).nth(offset - self.characters_before[mark])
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
