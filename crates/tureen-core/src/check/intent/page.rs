//! A document as a flat list of items: the tags, texts and comments that its author wrote.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use super::attribute_filter::AttributeFilter;
use super::faults::SyntaxFault;
use super::layout::{self, Layout};
use crate::reading::Language;
use crate::reading::template::{Pieces, Role};
use crate::source::Span;
use crate::spec::Name;
use crate::tokenizer::{AttributeRange, AttributeRecord, NameKey, Tape, tag};
use crate::{Document, QuirksMode, TokenKind};

/// A document and how it is to be read. It owns what an intended tree borrows.
pub struct Input<'d> {
    document: &'d Document,
    language: Language,
    masked: Option<String>,
}

impl<'d> Input<'d> {
    pub fn new(document: &'d Document, is_served_as_xml: bool) -> Input<'d> {
        let language = Language::of(document, is_served_as_xml);
        Input { document, masked: language.pieces.mask(document.source()), language }
    }
}

/// The position of an item in its page. Later items have greater ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ItemId(NonZeroU32);

impl ItemId {
    pub const FIRST: ItemId = ItemId(NonZeroU32::MIN);
    /// Later than any item.
    pub const NEVER: ItemId = ItemId(NonZeroU32::MAX);

    #[inline]
    pub fn new(index: usize) -> ItemId {
        ItemId(NonZeroU32::new(index as u32 + 1).unwrap_or(NonZeroU32::MAX))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    /// After the last item, this is [`Page::end`].
    #[inline]
    pub fn next(self) -> ItemId {
        ItemId(self.0.saturating_add(1))
    }

    #[inline]
    pub fn previous(self) -> Option<ItemId> {
        NonZeroU32::new(self.0.get() - 1).map(ItemId)
    }
}

impl<T> Index<ItemId> for Vec<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: ItemId) -> &T {
        &self[id.index()]
    }
}

impl<T> IndexMut<ItemId> for Vec<T> {
    #[inline]
    fn index_mut(&mut self, id: ItemId) -> &mut T {
        &mut self[id.index()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `<div>`
    Start,
    /// A start tag that needs no end tag: `<br>`, or `<path/>` in SVG.
    Empty,
    /// A start tag that ends in `/>` to no effect: `<div/>`. It may or may not have an end tag.
    Slashed,
    /// `</div>`
    End,
    /// A run of text, without the whitespace around it.
    Text,
    Doctype,
    /// A comment, template syntax, or anything else that has no part in the structure.
    Opaque,
}

#[derive(Clone, Copy, Debug)]
pub struct ItemRecord {
    pub id: ItemId,
    pub span: Span,
    pub kind: Kind,
    /// In the HTML namespace, even for a foreign element. `Name::NONE` for what is no tag.
    pub name: Name,
    pub attributes: AttributeRange,
    pub filter: AttributeFilter,
    /// Whether it is a tag of SVG or MathML.
    pub is_foreign: bool,
}

const _: () = assert!(size_of::<ItemRecord>() == 32);

impl ItemRecord {
    #[inline]
    pub fn plain(id: ItemId, kind: Kind, span: Span) -> ItemRecord {
        let (attributes, filter) = Default::default();
        ItemRecord { id, span, kind, name: Name::NONE, attributes, filter, is_foreign: false }
    }

    #[inline]
    pub fn is_element(&self) -> bool {
        matches!(self.kind, Kind::Start | Kind::Empty | Kind::Slashed)
    }
}

pub struct Page<'d> {
    pub document: &'d Document,
    pub text: &'d str,
    /// The text with its template syntax masked. The offsets are the same.
    pub masked: &'d str,
    pub pieces: &'d Pieces,
    /// Whether XML's syntax is fine: the caller or a declaration says so.
    pub is_xml: bool,
    /// Whether an XML parser will read it, for which no end tag is optional.
    pub is_served_as_xml: bool,
    /// Whether it is a whole page in which, as of old, a paragraph can hold a table.
    pub is_in_quirks_mode: bool,
    /// Holds the attributes and the names, and no tokens.
    pub tape: Tape,
    pub items: Vec<ItemRecord>,
    pub faults: Vec<SyntaxFault>,
    /// Whether the end of the file is inside a tag or a comment, which hides what is missing.
    pub is_cut_short: bool,
    /// From here on a browser sees the inside of a script or a style, whose end is only guessed.
    pub guessed_from: Option<u32>,
    layouts: OnceCell<Vec<Layout>>,
}

impl Index<ItemId> for Page<'_> {
    type Output = ItemRecord;

    #[inline]
    fn index(&self, id: ItemId) -> &ItemRecord {
        &self.items[id]
    }
}

impl<'d> Page<'d> {
    pub fn new(input: &'d Input<'d>) -> Page<'d> {
        let (document, text) = (input.document, input.document.source());
        let mut tape = Tape::default();
        tape.attributes.reserve(document.tree.tape.attributes.len());
        let is_opening = |kind| matches!(kind, TokenKind::Doctype | TokenKind::StartTag);
        let first = document.tokens().find(|token| is_opening(token.kind()));
        let starts_as_page =
            first.and_then(|token| token.name()).is_some_and(|name| name == "html");
        Page {
            document,
            text,
            masked: input.masked.as_deref().unwrap_or(text),
            pieces: &input.language.pieces,
            is_xml: input.language.is_xml,
            is_served_as_xml: input.language.is_served_as_xml,
            is_in_quirks_mode: document.quirks_mode() == QuirksMode::Quirks && starts_as_page,
            tape,
            items: Vec::with_capacity(document.tree.tape.tokens.len()),
            faults: Vec::new(),
            is_cut_short: false,
            guessed_from: None,
            layouts: OnceCell::new(),
        }
    }

    /// The id after that of the last item.
    #[inline]
    pub fn end(&self) -> ItemId {
        ItemId::new(self.items.len())
    }

    /// The item that was read last. There must be one.
    #[inline]
    pub fn newest(&self) -> ItemId {
        ItemId::new(self.items.len() - 1)
    }

    /// The item after this one in the source.
    #[inline]
    pub fn following(&self, id: ItemId) -> Option<ItemId> {
        Some(id.next()).filter(|&next| next < self.end())
    }

    #[inline]
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = ItemId> + use<> {
        (0..self.items.len()).map(ItemId::new)
    }

    #[inline]
    pub fn lower_case_name(&self, id: ItemId) -> &str {
        self.tape.names.text(self[id].name)
    }

    pub fn name_span(&self, id: ItemId) -> Span {
        let (tag, name) = (self[id].span, self.lower_case_name(id));
        let written = &self.masked.as_bytes()[tag.range()];
        let lead = written.iter().position(u8::is_ascii_alphabetic).unwrap_or(written.len());
        // A NUL is one byte as written, and three in the name.
        let is_as_written = name.len() > 64 || name.is_ascii();
        let end = if is_as_written { lead + name.len() } else { tag::name_end(written, lead) };
        let in_text = |at: usize| self.text.floor_char_boundary(tag.start as usize + at);
        Span::new(in_text(lead), in_text(end.min(written.len())))
    }

    #[inline]
    pub fn attribute(&self, id: ItemId, name: &str) -> Option<&AttributeRecord> {
        self.attribute_of(&self[id], name)
    }

    /// Inlined, so that a constant name's bit and key are worked out when compiling.
    #[inline(always)]
    pub fn attribute_of(&self, tag: &ItemRecord, name: &str) -> Option<&AttributeRecord> {
        if tag.filter.may_have(name) {
            self.find_attribute(tag, name, NameKey::of(name))
        } else {
            None
        }
    }

    #[inline(never)]
    fn find_attribute(
        &self,
        tag: &ItemRecord,
        name: &str,
        key: NameKey,
    ) -> Option<&AttributeRecord> {
        let mut attributes = self.tape.attributes_in(tag.attributes).iter();
        attributes.find(|it| it.is_named(self.masked, name, key))
    }

    pub fn attribute_count(&self, id: ItemId) -> u32 {
        self[id].attributes.end - self[id].attributes.start
    }

    pub fn value(&self, id: ItemId, name: &str) -> Option<Cow<'d, str>> {
        Some(self.attribute(id, name)?.decoded_value(self.text))
    }

    #[inline]
    pub fn has_template_syntax(&self, span: Span) -> bool {
        !self.pieces.all().is_empty() && !self.pieces.touching(span).is_empty()
    }

    /// Whether what is written in `span` depends on a template's conditions.
    pub fn has_logic(&self, span: Span) -> bool {
        self.pieces.touching(span).iter().any(|piece| piece.role != Role::Output)
    }

    #[inline]
    pub fn is_template(&self) -> bool {
        self.pieces.dialect.is_some() || !std::ptr::eq(self.text, self.masked)
    }

    pub fn line_starts(&self) -> &'d [u32] {
        self.document.source.line_starts()
    }

    /// Call this only once the lexer has read the whole page: all layouts are worked out at once.
    #[inline]
    pub fn layout(&self, id: ItemId) -> Layout {
        self.layouts.get_or_init(|| layout::of_all(self.text, self.line_starts(), &self.items))[id]
    }
}

/// Whether `bytes` start with `prefix`, in any case.
pub fn starts_with(bytes: &[u8], prefix: &str) -> bool {
    bytes.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
}
