//! The classes and ids of a page, by their hashes. A collision only costs a search.

use std::collections::HashSet;

use crate::tokenizer::NameKey;
use crate::{Document, NodeKind, Origin, probe};

/// Stands for all the names of a clone. One long tag can have thousands of clones.
const ANY: u16 = 0;

pub(super) struct Names {
    /// A bit for each hash.
    is_used: Vec<u64>,
    /// The hash of each name, and its element, in tree order. No selector reaches the contents of a
    /// template, so those are left out.
    hashes: Vec<u16>,
    elements: Vec<u32>,
}

impl Names {
    pub fn new(document: &Document) -> Names {
        let (text, tape) = (document.source(), &document.tree.tape);
        let (mut is_used, mut hashes, mut elements) = (vec![0; 1 << 10], Vec::new(), Vec::new());
        let ([class, id], mut contents_end) = (["class", "id"].map(NameKey::of), 0);
        let mut cloned_tags = HashSet::new();
        for (node, record) in (0..).zip(&document.tree.nodes) {
            if record.kind == NodeKind::Fragment && node > 0 {
                contents_end = record.end.max(contents_end);
            }
            let attributes = tape.attributes_in(record.attributes);
            if record.origin == Origin::Cloned
                && !attributes.is_empty()
                && !cloned_tags.insert(record.open)
            {
                if node >= contents_end {
                    hashes.push(ANY);
                    elements.push(node);
                }
                continue;
            }
            for attribute in attributes {
                if !attribute.is_named(text, "class", class) && !attribute.is_named(text, "id", id)
                {
                    continue;
                }
                for hash in attribute.decoded_value(text).split_ascii_whitespace().map(hash) {
                    probe::step();
                    is_used[usize::from(hash / 64)] |= 1 << (hash % 64);
                    if node >= contents_end {
                        hashes.push(hash);
                        elements.push(node);
                    }
                }
            }
        }
        Names { is_used, hashes, elements }
    }

    /// An id can have a space in it, as in `#a\ b`, and was then recorded as two names.
    pub fn may_have(&self, name: &str) -> bool {
        probe::step();
        let hash = hash(name);
        self.is_used[usize::from(hash / 64)] & 1 << (hash % 64) != 0
            || name.bytes().any(|byte| byte.is_ascii_whitespace())
    }

    /// The ids of the elements that may have the name, in order. One may come several times.
    pub fn elements_with(&self, name: &str) -> impl Iterator<Item = u32> {
        let wanted = hash(name);
        let all = self.hashes.iter().zip(&self.elements);
        all.filter(move |(hash, _)| **hash == wanted || **hash == ANY).map(|(_, &element)| element)
    }
}

/// Letter case is ignored, as it is in quirks mode.
fn hash(name: &str) -> u16 {
    const FNV_PRIME: u32 = 0x0100_0193;
    const LOWER_CASE_BIT: u8 = 0x20;
    let mix =
        |hash: u32, byte: u8| (hash ^ u32::from(byte | LOWER_CASE_BIT)).wrapping_mul(FNV_PRIME);
    (name.bytes().fold(0, mix) >> u16::BITS) as u16
}
