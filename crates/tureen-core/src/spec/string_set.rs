//! Numbers for strings from the input, with no allocation for each.
//!
//! The strings lie end to end in one buffer, which the standard `HashMap` cannot use as its keys.
//! So this is a small table with linear probing. The hash is keyed, so input cannot be chosen to
//! collide, and the table is at most half full, so a search ends after a few slots.

use std::hash::{BuildHasher, RandomState};

use crate::probe;

#[derive(Clone, Default)]
pub(crate) struct StringSet {
    joined: String,
    ends: Vec<usize>,
    /// Its length is zero or a power of two.
    slots: Vec<Slot>,
    hasher: RandomState,
}

#[derive(Clone, Copy)]
struct Slot {
    /// Keeping the hash lets the table grow without reading the strings.
    hash: u32,
    number: u32,
}

impl Slot {
    const EMPTY: Slot = Slot { hash: 0, number: u32::MAX };

    fn is_empty(self) -> bool {
        self.number == Slot::EMPTY.number
    }
}

impl StringSet {
    pub fn get(&self, number: usize) -> &str {
        &self.joined[number.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[number]]
    }

    pub fn find(&self, text: &str) -> Option<usize> {
        if self.slots.is_empty() {
            return None;
        }
        let slot = self.slots[self.position_of(text, self.hasher.hash_one(text) as u32)];
        (!slot.is_empty()).then_some(slot.number as usize)
    }

    /// The string's number. New strings count up from 0.
    pub fn insert(&mut self, text: &str) -> usize {
        if 2 * self.ends.len() >= self.slots.len() {
            self.grow();
        }
        let hash = self.hasher.hash_one(text) as u32;
        let position = self.position_of(text, hash);
        if self.slots[position].is_empty() {
            self.slots[position] = Slot { hash, number: self.ends.len() as u32 };
            self.joined.push_str(text);
            self.ends.push(self.joined.len());
        }
        self.slots[position].number as usize
    }

    /// The slot that holds `text`, or the empty one where it would go.
    fn position_of(&self, text: &str, hash: u32) -> usize {
        self.search(hash, |slot| slot.hash == hash && self.get(slot.number as usize) == text)
    }

    fn search(&self, hash: u32, is_wanted: impl Fn(Slot) -> bool) -> usize {
        let mask = self.slots.len() - 1;
        let mut position = hash as usize & mask;
        while !self.slots[position].is_empty() && !is_wanted(self.slots[position]) {
            probe::step();
            position = (position + 1) & mask;
        }
        position
    }

    fn grow(&mut self) {
        let larger = vec![Slot::EMPTY; (2 * self.slots.len()).max(32)];
        for slot in std::mem::replace(&mut self.slots, larger) {
            if !slot.is_empty() {
                let position = self.search(slot.hash, |_| false);
                self.slots[position] = slot;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_keep_their_numbers_as_the_table_grows() {
        let mut set = StringSet::default();
        assert_eq!(set.find(""), None);
        let texts: Vec<_> = (0..20_000).map(|number| format!("x-{number}")).collect();
        let steps = probe::count_steps(|| {
            for (number, text) in texts.iter().enumerate() {
                assert_eq!((set.find(text), set.insert(text)), (None, number));
            }
        });
        assert!(steps < 4 * texts.len(), "{steps} collisions");
        for (number, text) in texts.iter().enumerate() {
            assert_eq!((set.find(text), set.insert(text)), (Some(number), number));
            assert_eq!(set.get(number), text);
        }
    }
}
