//! The blocks and classes whose whitespace counts, which only a project's author can know.

use std::sync::Arc;

use crate::reading::Reading;
use crate::{Attribute, Document, Error, Node};

#[derive(Clone, Debug, Default)]
pub(crate) struct Verbatim {
    /// The words that each block's opener starts with, such as `mjml` or `block subject`.
    pub blocks: Vec<String>,
    pub classes: Vec<String>,
}

impl Verbatim {
    /// Like [`Reading::new`], with these blocks among those that must stay as they are.
    pub fn read<'d>(&self, document: &'d Document, is_xml: bool) -> Result<Reading<'d>, Error> {
        let mut reading = Reading::new(document, is_xml)?;
        if !self.blocks.is_empty() {
            Arc::make_mut(&mut reading.pieces).add_literal_blocks(document.source(), &self.blocks);
        }
        Ok(reading)
    }

    /// Whether the element has one of the classes, or may get it from a branch or a binding. `text`
    /// is the document's source, unmasked.
    #[inline]
    pub(super) fn preserves(&self, element: Node<'_>, text: &str) -> bool {
        let names_class = |written: &str| self.classes.iter().any(|it| has_word(written, it));
        let gives_class = |attribute: Attribute<'_>| {
            let (name, value) = (attribute.record.name.of(text), attribute.record.value.of(text));
            name.to_ascii_lowercase().contains("class") && (names_class(value) || names_class(name))
        };
        !self.classes.is_empty()
            && element.is_element()
            && element.written_attributes().any(gives_class)
    }
}

/// Whether `word` is in the text, and is not a part of a longer name there.
fn has_word(text: &str, word: &str) -> bool {
    let is_in_name = |it: char| it.is_alphanumeric() || matches!(it, '-' | '_');
    let is_whole = |(start, _): (usize, &str)| {
        !text[..start].ends_with(is_in_name) && !text[start + word.len()..].starts_with(is_in_name)
    };
    !word.is_empty() && text.match_indices(word).any(is_whole)
}
