//! Lookups for code that asks something of every element of a page.

use super::ElementName;
use crate::tokenizer::{NameKey, decode_name};
use crate::{Attribute, Document, Node, probe};

/// With more attributes than this, one is better found in the document's index.
const MOST_TO_SEARCH: usize = 64;

impl Document {
    /// The [`Node::element_name`] of each node, by its [index](crate::NodeId::index). Searching
    /// this list is several times as fast as going through the nodes. It is made at first need.
    ///
    /// ```
    /// use tureen::{Document, render::ElementName};
    ///
    /// let document = Document::parse("<p>Leek<p>Miso")?;
    /// assert_eq!(document.element_names().iter().filter(|&&it| it == ElementName::P).count(), 2);
    /// # Ok::<(), tureen::Error>(())
    /// ```
    #[doc(hidden)]
    pub fn element_names(&self) -> &[ElementName] {
        let list = || self.tree.nodes.iter().map(|node| ElementName(node.name)).collect();
        self.render_caches().names.get_or_init(list)
    }

    /// Whether any tag has the attribute `name`. That is far quicker than asking each element.
    #[doc(hidden)]
    pub fn has_attribute_anywhere(&self, name: &str) -> bool {
        let (source, key) = (self.source(), NameKey::of(name));
        self.tree.tape.attributes.iter().any(|record| record.is_named(source, name, key))
    }
}

impl<'d> Node<'d> {
    /// [`Node::find_attribute`] for each of `names`, in one pass over the attributes.
    ///
    /// ```
    /// let document = tureen::Document::parse("<body ID=pho>")?;
    /// let [class, id] = document.body().unwrap().find_attributes(["class", "id"]);
    /// assert!(class.is_none() && id.is_some_and(|id| id.value() == "pho"));
    /// # Ok::<(), tureen::Error>(())
    /// ```
    #[inline(always)]
    #[doc(hidden)]
    pub fn find_attributes<const N: usize>(self, names: [&str; N]) -> [Option<Attribute<'d>>; N] {
        let (mut found, attributes) = ([None; N], self.all_attributes());
        let mut is_ordinary = attributes.len() <= MOST_TO_SEARCH && !probe::plain();
        // U+FFFD may be written as NUL, so only an ASCII name has the length of its spelling.
        for name in names {
            is_ordinary &= name.bytes().all(|byte| byte.is_ascii());
        }
        if !is_ordinary {
            for index in 0..N {
                found[index] = self.find_one_attribute(names[index]);
            }
            return found;
        }
        for attribute in attributes {
            probe::step();
            for index in 0..N {
                if is_named(self.document, attribute, names[index]) && found[index].is_none() {
                    found[index] = Some(attribute);
                }
            }
        }
        found
    }

    /// The [`Node::attributes`] whose names, as written, pass `test`. Where most do not, this is
    /// faster than a filter. `test` is also asked about names that are repeated.
    #[inline(always)]
    #[doc(hidden)]
    pub fn attributes_if(
        self,
        mut test: impl FnMut(&str) -> bool,
    ) -> impl Iterator<Item = Attribute<'d>> {
        let mut seen = 0_u64;
        self.all_attributes().filter(
            #[inline(always)]
            move |attribute| {
                probe::step();
                // Equal names start with one letter, and their lengths are both odd or both even.
                let (first, length) = (attribute.record.opening[0], attribute.record.name.len());
                let bit = 1 << (usize::from(first) % 32 + 32 * (length % 2));
                let is_new = seen & bit == 0;
                seen |= bit;
                test(attribute.raw_name())
                    && (is_new & first.is_ascii_alphabetic() || self.has_first(*attribute))
            },
        )
    }

    /// Whether the attribute is the first of its name.
    fn has_first(self, attribute: Attribute<'d>) -> bool {
        let first = self.find_one_attribute(&decode_name(attribute.raw_name()));
        first.is_some_and(|it| std::ptr::eq(it.record, attribute.record))
    }

    #[inline(never)]
    fn find_one_attribute(self, name: &str) -> Option<Attribute<'d>> {
        self.find_attribute(name)
    }
}

/// `name` is ASCII.
#[inline(always)]
fn is_named(document: &Document, attribute: Attribute<'_>, name: &str) -> bool {
    let (record, name) = (attribute.record, name.as_bytes());
    record.name.len() == name.len()
        && name.first().is_some_and(|first| (first ^ record.opening[0]) & !0x20 == 0)
        && {
            let written = &document.source().as_bytes()[record.name.start as usize..][..name.len()];
            written == name || is_spelling_of(written, name)
        }
}

#[inline(never)]
fn is_spelling_of(written: &[u8], name: &[u8]) -> bool {
    written.eq_ignore_ascii_case(name)
}
