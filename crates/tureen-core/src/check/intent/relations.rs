//! How items nest and pair: what [`pairing`](super::pairing) builds and
//! [`blame`](super::blame) corrects.

use super::page::ItemId;

/// The place of one item in the tree.
#[derive(Clone, Copy)]
pub struct Relations {
    /// The element around it.
    pub parent: Option<ItemId>,
    /// The first item after it, its content and its end tag. It may be the end of the page.
    pub after: ItemId,
    /// An element's end tag, or an end tag's element.
    pub partner: Option<ItemId>,
    /// Whether a fault involves it, which then explains whatever else looks odd there.
    pub is_at_fault: bool,
}

impl Relations {
    /// The first item after an element's content.
    pub fn content_end(&self) -> ItemId {
        self.partner.map_or(self.after, |end_tag| end_tag.min(self.after))
    }
}
