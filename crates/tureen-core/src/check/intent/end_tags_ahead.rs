//! Counting, for each tag, the end tags of its name that are still to come.
//!
//! When an end tag does not match the innermost element, a stack alone cannot tell whether that
//! element lost its end tag, the end tag is one too many, or the two are swapped. The tags that
//! follow can.

use std::hint::select_unpredictable;

use super::page::{ItemId, Kind, Page};
use crate::spec::Name;

/// The end tags of one name that lie ahead and that no start tag ahead claims. After the first
/// tag of `<b><b></b></b>`, that is the last.
///
/// It is one word, since reading two fields as one just after writing them stalls a CPU.
#[derive(Clone, Copy, Default)]
pub struct Unclaimed(u64);

impl Unclaimed {
    #[inline]
    fn new(count: u32, first: ItemId) -> Unclaimed {
        Unclaimed(u64::from(count) << 32 | first.index() as u64)
    }

    #[inline]
    pub fn count(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline]
    pub fn first(self) -> Option<ItemId> {
        (self.count() > 0).then(|| ItemId::new(self.index_of_first()))
    }

    #[inline]
    fn index_of_first(self) -> usize {
        self.0 as u32 as usize
    }
}

/// What is unclaimed at the top of the page, by [`Name::index`], and just after each item, of
/// that item's name.
pub fn count(page: &Page<'_>) -> (Vec<Unclaimed>, Vec<Unclaimed>) {
    let mut by_name = vec![Unclaimed::default(); Name::KNOWN_COUNT];
    let mut after_item = vec![Unclaimed::default(); page.items.len()];
    for (index, item) in page.items.iter().enumerate().rev() {
        if item.name.index() >= by_name.len() {
            by_name.resize(item.name.index() + 1, Unclaimed::default());
        }
        let unclaimed = &mut by_name[item.name.index()];
        after_item[index] = *unclaimed;
        // A start tag claims the first end tag. The kinds come in no order that a branch could learn.
        let claims = (item.kind == Kind::Start) & (unclaimed.count() > 0);
        let rest = after_item[select_unpredictable(claims, unclaimed.index_of_first(), index)];
        let with_this = Unclaimed::new(rest.count() + 1, item.id);
        *unclaimed = select_unpredictable(item.kind == Kind::End, with_this, rest);
    }
    (by_name, after_item)
}
