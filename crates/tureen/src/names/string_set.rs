//! Numbers for strings from the input, with no allocation for each.
//!
//! The hash is keyed, so input cannot be chosen to collide.

use std::hash::{BuildHasher, RandomState};

use hashbrown::HashTable;

#[derive(Clone, Default)]
pub(crate) struct StringSet {
    joined: String,
    ends: Vec<usize>,
    /// Each string's hash and number. Keeping the hash lets the table grow without reading them.
    table: HashTable<(u32, u32)>,
    hasher: RandomState,
}

fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash.rotate_left(16))
}

impl StringSet {
    pub fn get(&self, number: usize) -> &str {
        &self.joined[number.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[number]]
    }

    pub fn find(&self, text: &str) -> Option<usize> {
        self.find_hashed(text, self.hasher.hash_one(text) as u32)
    }

    fn find_hashed(&self, text: &str, hash: u32) -> Option<usize> {
        let is_same =
            |&(other, number): &(u32, u32)| other == hash && self.get(number as usize) == text;
        self.table.find(widen(hash), is_same).map(|&(_, number)| number as usize)
    }

    /// The string's number. New strings count up from 0.
    pub fn insert(&mut self, text: &str) -> usize {
        let hash = self.hasher.hash_one(text) as u32;
        self.find_hashed(text, hash).unwrap_or_else(|| {
            let number = self.ends.len();
            self.joined.push_str(text);
            self.ends.push(self.joined.len());
            self.table.insert_unique(widen(hash), (hash, number as u32), |&(hash, _)| widen(hash));
            number
        })
    }
}
