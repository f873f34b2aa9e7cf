//! The attributes of elements and tags.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::{Document, Node};
use crate::spec::foreign;
use crate::tokenizer::{AttributeRange, AttributeRecord, NameKey, decode_name};
use crate::{Namespace, probe};

/// Up to this many attributes, comparing with the earlier ones beats hashing.
const FEW: usize = 24;
/// Above this many attributes, one is found by its name in an index.
const MANY: usize = 64;

/// For each tag with [`MANY`] attributes, by their range on the tape, where each name first stands.
pub(super) type LongTags = HashMap<(u32, u32), HashMap<String, usize>>;

fn index_long_tags(document: &Document) -> LongTags {
    let mut tags = LongTags::new();
    for range in document.tree.nodes.iter().map(|node| node.attributes) {
        let records = document.tree.tape.attributes_in(range);
        let name = |record: &AttributeRecord| decode_name(record.name.of(document.source())).into();
        // Going backwards, the first of several with one name is entered last.
        let index = || records.iter().enumerate().rev().map(|(at, it)| (name(it), at)).collect();
        if records.len() > MANY {
            tags.entry((range.start, range.end)).or_insert_with(index);
        }
    }
    tags
}

/// One attribute, with its place in the source.
///
/// ```
/// let document = tureen::Document::parse("<p TITLE='Leek &amp; ale'>")?;
/// let title = document.body().unwrap().first_child().unwrap().find_attribute("title").unwrap();
/// assert_eq!((title.name(), title.value()), ("title".into(), "Leek & ale".into()));
/// assert_eq!((title.raw_name(), title.raw_value()), ("TITLE", "Leek &amp; ale"));
/// assert_eq!((title.quote(), title.value_span()), (tureen::Quote::Single, 10..24));
/// # Ok::<(), tureen::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Attribute<'d> {
    document: &'d Document,
    pub(crate) record: &'d AttributeRecord,
    /// That of its element.
    namespace: Namespace,
}

/// How an attribute's value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quote {
    /// `name="value"`
    Double,
    /// `name='value'`
    Single,
    /// `name=value`
    Unquoted,
    /// `name`
    NoValue,
}

impl<'d> Attribute<'d> {
    /// The name: in lower case, or for SVG in its proper case, such as `viewBox`.
    #[inline]
    pub fn name(self) -> Cow<'d, str> {
        let written = self.raw_name();
        foreign::mixed_case_attribute(self.namespace, written)
            .map_or_else(|| decode_name(written), Cow::Borrowed)
    }

    /// The value, with character references decoded. It is empty if none is written.
    #[inline]
    pub fn value(self) -> Cow<'d, str> {
        self.record.decoded_value(self.document.source())
    }

    /// The name as written.
    #[inline]
    pub fn raw_name(self) -> &'d str {
        self.record.name.of(self.document.source())
    }

    /// The value as written, without its quotes.
    #[inline]
    pub fn raw_value(self) -> &'d str {
        self.record.value.of(self.document.source())
    }

    /// How the value is written.
    pub fn quote(self) -> Quote {
        match self.record.quote(self.document.source()) {
            Some(b'"') => Quote::Double,
            Some(_) => Quote::Single,
            None if self.record.value.start == self.record.name.end => Quote::NoValue,
            None => Quote::Unquoted,
        }
    }

    /// The whole attribute, from its name to its closing quote.
    pub fn span(self) -> Range<usize> {
        self.document.source.file_range(self.record.span(self.document.source()))
    }

    /// The name.
    pub fn name_span(self) -> Range<usize> {
        self.document.source.file_range(self.record.name)
    }

    /// The value, without its quotes. If none is written, the empty span after the name.
    pub fn value_span(self) -> Range<usize> {
        self.document.source.file_range(self.record.value)
    }
}

impl std::fmt::Debug for Attribute<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}={:?}", self.name(), self.value())
    }
}

/// Attributes in source order. See [`Node::attributes`] and [`Token::attributes`](crate::Token::attributes).
#[derive(Clone)]
pub struct Attributes<'d> {
    document: &'d Document,
    records: &'d [AttributeRecord],
    next: usize,
    namespace: Namespace,
    skips_duplicates: bool,
    /// The names so far, for a tag with many.
    #[allow(clippy::box_collection)]
    seen: Option<Box<HashSet<Cow<'d, str>>>>,
}

impl<'d> Attributes<'d> {
    #[inline]
    pub(super) fn as_written(document: &'d Document, range: AttributeRange) -> Attributes<'d> {
        let records = document.tree.tape.attributes_in(range);
        let namespace = Namespace::Html;
        Attributes { document, records, next: 0, namespace, skips_duplicates: false, seen: None }
    }

    #[inline]
    fn is_duplicate(&mut self, index: usize) -> bool {
        let text = self.document.source();
        let name = self.records[index].name;
        if probe::use_index(self.records.len() > FEW) {
            return !self.seen.get_or_insert_default().insert(decode_name(name.of(text)));
        }
        probe::steps(index);
        // NUL reads as U+FFFD, so names of different lengths can be equal, if only two apart.
        self.records[..index].iter().any(|earlier| {
            (earlier.name.len() ^ name.len()) & 1 == 0
                && same_name(earlier.name.of(text), name.of(text))
        })
    }
}

#[inline]
fn same_name(a: &str, b: &str) -> bool {
    let plain = |byte: u8| byte != 0 && byte.is_ascii();
    match a.bytes().zip(b.bytes()).find(|(a, b)| !a.eq_ignore_ascii_case(b)) {
        None => a.len() == b.len(),
        Some((a, b)) if plain(a) || plain(b) => false,
        Some(_) => decode_name(a) == decode_name(b),
    }
}

impl<'d> Iterator for Attributes<'d> {
    type Item = Attribute<'d>;

    #[inline]
    fn next(&mut self) -> Option<Attribute<'d>> {
        loop {
            let record = self.records.get(self.next)?;
            self.next += 1;
            if !(self.skips_duplicates && self.is_duplicate(self.next - 1)) {
                return Some(Attribute {
                    document: self.document,
                    record,
                    namespace: self.namespace,
                });
            }
        }
    }
}

impl<'d> Node<'d> {
    /// An element's attributes, in source order. Of several with one name, only the first counts.
    #[inline]
    pub fn attributes(self) -> Attributes<'d> {
        let record = self.record();
        let all = Attributes::as_written(self.document, record.attributes);
        Attributes { namespace: record.name.namespace(), skips_duplicates: true, ..all }
    }

    pub(crate) fn written_attributes(self) -> Attributes<'d> {
        Attributes::as_written(self.document, self.record().attributes)
    }

    /// [`Node::attributes`] with those whose names are repeated, as a loop over a slice.
    #[inline(always)]
    pub(crate) fn all_attributes(self) -> impl ExactSizeIterator<Item = Attribute<'d>> {
        let (document, namespace) = (self.document, self.record().name.namespace());
        let records = document.tree.tape.attributes_in(self.record().attributes);
        records.iter().map(move |record| Attribute { document, record, namespace })
    }

    /// The decoded value of the attribute `name`, which may be given in any case.
    #[inline]
    pub fn attribute(self, name: &str) -> Option<Cow<'d, str>> {
        self.find_attribute(name).map(Attribute::value)
    }

    /// The attribute `name`, with its spans and the way it is written.
    #[inline]
    pub fn find_attribute(self, name: &str) -> Option<Attribute<'d>> {
        self.find_keyed(name, NameKey::of(name))
    }

    #[inline(always)]
    pub(crate) fn find_keyed(self, name: &str, key: NameKey) -> Option<Attribute<'d>> {
        let (document, element) = (self.document, self.record());
        let records = document.tree.tape.attributes_in(element.attributes);
        let record = match records.len() > MANY && !probe::plain() {
            true => &records[self.place_in_long_tag(name)?],
            false => records.iter().find(|record| record.is_named(document.source(), name, key))?,
        };
        Some(Attribute { document, record, namespace: element.name.namespace() })
    }

    #[cold]
    fn place_in_long_tag(self, name: &str) -> Option<usize> {
        let tags = self.document.long_tags.get_or_init(|| index_long_tags(self.document));
        let range = self.record().attributes;
        tags.get(&(range.start, range.end))?.get(&name.to_ascii_lowercase()).copied()
    }

    /// Whether the element has the attribute `name`.
    #[inline]
    pub fn has_attribute(self, name: &str) -> bool {
        self.find_attribute(name).is_some()
    }

    /// The words of the element's `class` attribute, in order and each once.
    pub fn classes(self) -> Vec<String> {
        let (all, mut seen) = (self.attribute("class").unwrap_or_default(), HashSet::new());
        all.split_ascii_whitespace().filter(|&class| seen.insert(class)).map(Into::into).collect()
    }

    /// Whether `class` is one of the words of the element's `class` attribute.
    pub fn has_class(self, class: &str) -> bool {
        self.attribute("class")
            .is_some_and(|all| all.split_ascii_whitespace().any(|it| it == class))
    }

    /// Whether the attribute `name` is `value`, in any case.
    pub(crate) fn attribute_is(self, name: &str, value: &str) -> bool {
        self.attribute(name).is_some_and(|found| found.eq_ignore_ascii_case(value))
    }
}
