//! From the spelling of a tag name to its [`Name`].
//!
//! Nearly every name is known and fits a machine word, so it is found with one load and a
//! perfect hash. The rest go into a [`StringSet`].

use super::{Name, StringSet, table};
use crate::probe;

const SLOT_BITS: u32 = 11;

/// The bytes of each known name as a word, or zero if it is too long for one.
static WORDS: [u64; 256] = words();
/// The index of the only known name that can have a given hash.
static SLOTS: [u8; 1 << SLOT_BITS] = PERFECT_HASH.1;
const PERFECT_HASH: (u64, [u8; 1 << SLOT_BITS]) = find_perfect_hash();

const fn words() -> [u64; 256] {
    let mut words = [0; 256];
    let mut index = 0;
    while index < table::COUNT {
        let text = table::TEXTS[index].as_bytes();
        let mut at = 0;
        while text.len() <= 8 && at < text.len() {
            words[index] |= (text[at] as u64) << (8 * at);
            at += 1;
        }
        index += 1;
    }
    words
}

const fn slot(word: u64, multiplier: u64) -> usize {
    (word.wrapping_mul(multiplier) >> (64 - SLOT_BITS)) as usize
}

const fn find_perfect_hash() -> (u64, [u8; 1 << SLOT_BITS]) {
    let words = words();
    let mut multiplier: u64 = 1;
    'search: loop {
        multiplier = multiplier.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mut slots = [0; 1 << SLOT_BITS];
        let mut index = 0;
        while index < table::COUNT {
            if words[index] != 0 {
                let slot = slot(words[index], multiplier);
                if slots[slot] != 0 {
                    continue 'search;
                }
                slots[slot] = index as u8;
            }
            index += 1;
        }
        return (multiplier, slots);
    }
}

impl Name {
    /// The known name that `word` spells in lower case, padded with zeros.
    #[inline(always)]
    pub(crate) fn from_word(word: u64) -> Option<Name> {
        let index = usize::from(SLOTS[slot(word, PERFECT_HASH.0)]);
        (WORDS[index] == word).then_some(Name::from_index(index))
    }

    /// The length of this name, if `bytes` start with it in lower case and then `>`.
    #[inline(always)]
    pub(crate) fn closed_at(self, bytes: [u8; 8]) -> Option<usize> {
        let Closer { word, mask, length } = *CLOSERS.get(self.index())?;
        (u64::from_le_bytes(bytes) & mask == word).then_some(length)
    }
}

/// A name and the `>` after it, as one word.
#[derive(Clone, Copy)]
struct Closer {
    word: u64,
    mask: u64,
    length: usize,
}

/// By index. That of a name of more than seven bytes matches nothing.
static CLOSERS: [Closer; table::COUNT] = {
    let (mut closers, mut index) = ([Closer { word: 1, mask: 0, length: 0 }; table::COUNT], 0);
    while index < table::COUNT {
        if let length @ 1..8 = 8 - WORDS[index].leading_zeros() as usize / 8 {
            let word = WORDS[index] | (b'>' as u64) << (8 * length);
            closers[index] = Closer { word, mask: u64::MAX >> (56 - 8 * length), length };
        }
        index += 1;
    }
    closers
};

/// The names of one document that are not known in advance.
#[derive(Clone, Default)]
pub(crate) struct Interner {
    others: StringSet,
    scratch: String,
}

impl Interner {
    /// The name for a tag name as it is written.
    pub fn intern(&mut self, written: &str) -> Name {
        let mut text = std::mem::take(&mut self.scratch);
        text.clear();
        text.push_str(written);
        text.make_ascii_lowercase();
        if text.contains('\0') {
            text = text.replace('\0', "\u{FFFD}");
        }
        let other = || Name::from_index(table::COUNT + self.others.insert(&text));
        let name = known(&text).unwrap_or_else(other);
        self.scratch = text;
        name
    }

    /// A name whose letter case counts, as that of the component `Link`. It is never a known one.
    pub fn intern_as_written(&mut self, written: &str) -> Name {
        Name::from_index(table::COUNT + self.others.insert(written))
    }

    pub fn find_as_written(&self, written: &str) -> Option<Name> {
        written.starts_with(|it: char| it.is_ascii_uppercase()).then_some(())?;
        Some(Name::from_index(table::COUNT + self.others.find(written)?))
    }

    pub fn find(&self, lower_case: &str) -> Option<Name> {
        let other = || Some(Name::from_index(table::COUNT + self.others.find(lower_case)?));
        known(lower_case).or_else(other)
    }

    /// The name in lower case.
    #[inline]
    pub fn text(&self, name: Name) -> &str {
        static TEXTS: [&str; table::COUNT] = table::TEXTS;
        let other = || self.others.get(name.index() - table::COUNT);
        TEXTS.get(name.index()).copied().unwrap_or_else(other)
    }
}

fn known(lower_case: &str) -> Option<Name> {
    let length = lower_case.len();
    if !(1..=8).contains(&length) || lower_case.contains('\0') || probe::plain() {
        return table::find(lower_case);
    }
    let mut bytes = [0; 8];
    bytes[..length].copy_from_slice(lower_case.as_bytes());
    Name::from_word(u64::from_le_bytes(bytes))
}
