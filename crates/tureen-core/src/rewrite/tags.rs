//! Going through the tags of a document with their attributes.

use crate::Document;
use crate::source::Span;
use crate::tokenizer::AttributeRecord;

/// The attributes of the tags that are still to come. It spares each tag a search for its own.
pub(crate) struct LaterAttributes<'d>(&'d [AttributeRecord]);

impl<'d> LaterAttributes<'d> {
    pub fn new(document: &'d Document) -> LaterAttributes<'d> {
        LaterAttributes(document.tree.tape.written_attributes())
    }

    /// Call this with tags in source order: it never looks back.
    #[inline]
    pub fn of(&mut self, tag: Span) -> &'d [AttributeRecord] {
        let mut take_up_to = |offset: u32| {
            let count = self.0.iter().take_while(|it| it.name.start < offset).count();
            let taken;
            (taken, self.0) = self.0.split_at(count);
            taken
        };
        take_up_to(tag.start);
        take_up_to(tag.end)
    }
}
