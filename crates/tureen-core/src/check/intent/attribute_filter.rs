//! Telling that a tag lacks an attribute without reading the tag.
//!
//! The rules ask every element for attributes that few have. So each name stands for one of 32
//! bits, by its first letter and its length, and each tag keeps the bits of its attributes.

use crate::probe;
use crate::tokenizer::AttributeRecord;

#[derive(Clone, Copy, Debug, Default)]
pub struct AttributeFilter(u32);

impl AttributeFilter {
    pub fn of(attributes: &[AttributeRecord]) -> AttributeFilter {
        let mut filter = AttributeFilter::default();
        for attribute in attributes {
            filter.insert(attribute);
        }
        filter
    }

    /// Tells whether the name is surely not among the earlier ones.
    #[inline(always)]
    pub fn insert(&mut self, attribute: &AttributeRecord) -> bool {
        let before = self.0;
        self.0 |= bit(attribute.opening[0], attribute.name.len());
        self.0 != before && !probe::plain()
    }

    /// A name that is not ASCII may be written at another length, with NUL for U+FFFD.
    #[inline(always)]
    pub fn may_have(self, name: &str) -> bool {
        let first = name.as_bytes().first().copied().unwrap_or(0);
        self.0 & bit(first, name.len()) != 0 || !name.is_ascii() || probe::plain()
    }
}

/// A letter's two cases differ by 32, and so share their bit. With the factor 3, `class`, `href`,
/// `id` and `style` each have their own.
#[inline(always)]
fn bit(first: u8, length: usize) -> u32 {
    1 << (usize::from(first).wrapping_add(length.wrapping_mul(3)) % 32)
}
