//! An index of the classes and ids of a document, for when it is queried more than once.

use std::sync::OnceLock;

use super::ast::{AttributeTest, Compound, Condition, Operator};
use crate::{Document, probe};

const INDEXED: [&str; 2] = ["id", "class"];

/// One word of an indexed attribute.
#[derive(Clone, Copy)]
pub(super) struct IndexEntry {
    pub hash: u32,
    pub node: u32,
}

#[derive(Clone, Default)]
struct Indexes([Index; INDEXED.len()]);

#[derive(Clone, Default)]
struct Index {
    /// A single query is faster without the index, so the first one only sets this.
    was_wanted: OnceLock<()>,
    entries: OnceLock<Vec<IndexEntry>>,
}

/// Ignores letter case, for quirks mode. A collision only adds a candidate.
fn hash(word: &str) -> u32 {
    word.bytes().fold(0, |hash: u32, byte| hash.wrapping_mul(33) ^ u32::from(byte | 0x20))
}

impl AttributeTest {
    /// The index that lists every element that passes, and the hash to look for in it.
    fn index_key(&self) -> Option<(usize, u32)> {
        let index = INDEXED.iter().position(|&name| self.name == name)?;
        let word = self.value.split_ascii_whitespace().next()?;
        let needs_word = matches!(self.operator, Operator::Equals | Operator::HasWord);
        (needs_word && !self.any_namespace).then(|| (index, hash(word)))
    }
}

impl Document {
    /// Entries in tree order, and a hash that every match of `compound` has among them.
    pub(super) fn index_entries_for(&self, compound: &Compound) -> Option<(&[IndexEntry], u32)> {
        let (index, wanted) = compound.iter().find_map(|condition| match condition {
            Condition::Attribute(test) => test.index_key(),
            _ => None,
        })?;
        let Index { was_wanted, entries } = &self.words.get_or_init(Indexes::default).0[index];
        let list_all = || {
            let mut entries = Vec::new();
            for node in self.root().descendants() {
                let Some(value) = node.attribute(INDEXED[index]) else { continue };
                let words = value.split_ascii_whitespace();
                entries.extend(words.map(|word| IndexEntry { hash: hash(word), node: node.id }));
            }
            entries
        };
        probe::use_index(was_wanted.set(()).is_err())
            .then(|| (&entries.get_or_init(list_all)[..], wanted))
    }
}
