//! The words in class names and ids, and a quick map to look them up in.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hasher, RandomState};

use tureen_core::{Attribute, Node};

/// An attribute's value as written, which is enough for finding words in it.
#[inline(always)]
pub(crate) fn written<'d>(element: Node<'d>, name: &str) -> Option<&'d str> {
    element.find_attributes([name])[0].map(Attribute::raw_value)
}

/// [`written`] for several names at once.
#[inline(always)]
pub(crate) fn all_written<'d, const N: usize>(
    element: Node<'d>,
    names: [&str; N],
) -> [Option<&'d str>; N] {
    let (found, mut values) = (element.find_attributes(names), [None; N]);
    for index in 0..N {
        values[index] = found[index].map(Attribute::raw_value);
    }
    values
}

/// The last twelve letters of an ASCII word, in lower case, with five bits for each.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Word(u64);

impl Word {
    const EMPTY: Word = Word(0);

    pub const fn new(letters: &str) -> Word {
        let (mut word, mut index) = (Word::EMPTY, 0);
        while index < letters.len() {
            word = word.followed_by(letters.as_bytes()[index]);
            index += 1;
        }
        word
    }

    #[inline]
    pub const fn followed_by(self, letter: u8) -> Word {
        Word((self.0 << 5 | (letter & 31) as u64) & ((1 << 60) - 1))
    }

    pub fn spelling(self) -> String {
        let letters = (0..12).rev().map(|index| (self.0 >> (5 * index)) as u8 & 31);
        letters.filter(|&letter| letter != 0).map(|letter| char::from(letter | 0x60)).collect()
    }
}

/// Calls `found` with `post`, `meta` and `date` for `postMeta__date-2`. Single letters are no words.
#[inline]
pub(crate) fn each_word(name: &str, mut found: impl FnMut(Word)) {
    let (mut word, mut follows_lower_case) = (Word::EMPTY, false);
    for &byte in name.as_bytes() {
        let is_lower_case = byte.is_ascii_lowercase();
        if !is_lower_case && (follows_lower_case || !byte.is_ascii_uppercase()) {
            if word.0 >= 32 {
                found(word);
            }
            word = Word::EMPTY;
        }
        if byte.is_ascii_alphabetic() {
            word = word.followed_by(byte);
        }
        follows_lower_case = is_lower_case;
    }
    if word.0 >= 32 {
        found(word);
    }
}

/// Only the letters and digits, in lower case, so that punctuation and spacing do not count.
pub(crate) fn key(text: &str) -> String {
    let mut key = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_ascii_alphanumeric() {
            key.push(character.to_ascii_lowercase());
        } else if !character.is_ascii() && character.is_alphanumeric() {
            key.extend(character.to_lowercase());
        }
    }
    key
}

/// A hash map for short keys. Its seed is random, so a page cannot choose keys that collide.
pub(crate) type QuickMap<K, V> = HashMap<K, V, QuickHasher>;

#[derive(Clone, Copy)]
pub(crate) struct QuickHasher {
    state: u64,
    multiplier: u64,
}

impl Default for QuickHasher {
    fn default() -> QuickHasher {
        let random = RandomState::new();
        QuickHasher { state: random.hash_one(0), multiplier: random.hash_one(1) | 1 << 63 | 1 }
    }
}

impl QuickHasher {
    /// For fingerprints, which must be the same on every run.
    pub const FIXED: QuickHasher =
        QuickHasher { state: 0x243F_6A88_85A3_08D3, multiplier: 0x9E37_79B9_7F4A_7C15 };
}

impl BuildHasher for QuickHasher {
    type Hasher = QuickHasher;

    fn build_hasher(&self) -> QuickHasher {
        *self
    }
}

impl Hasher for QuickHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (chunks, rest) = bytes.as_chunks::<8>();
        for chunk in chunks {
            self.write_u64(u64::from_le_bytes(*chunk));
        }
        self.write_u64(rest.iter().fold(rest.len() as u64, |all, &it| all << 8 | u64::from(it)));
    }

    #[inline]
    fn write_u64(&mut self, value: u64) {
        let product = u128::from(self.state ^ value) * u128::from(self.multiplier);
        self.state = product as u64 ^ (product >> 64) as u64;
    }

    /// A `str` ends with one of these. It is what [`Hasher::write`] would add.
    #[inline]
    fn write_u8(&mut self, value: u8) {
        self.write_u64(1 << 8 | u64::from(value));
    }

    #[inline]
    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.state
    }
}
