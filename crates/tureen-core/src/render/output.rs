//! The text that the writer makes: tags, and text and values with their escapes.
//!
//! Most pieces are a few bytes long, and a copy of unknown length costs more than its bytes do. So
//! a whole block is copied, and the output is then cut back to where the piece ends.

use std::sync::LazyLock;

use super::block::BLOCK;
use crate::scan::mask;
use crate::source::Span;
use crate::spec::{Interner, Name, Namespace, Traits};
use crate::tokenizer::Decoding;
use crate::{Node, NodeKind, probe, scan};

/// The bytes that decoding or escaping may change. 0xC2 starts a no-break space.
const SPECIAL: [u8; 7] = *b"&<>\"\r\0\xC2";

/// Up to a block of text.
#[derive(Clone, Copy)]
struct Piece {
    block: [u8; BLOCK],
    length: usize,
}

impl Piece {
    fn new(bytes: &[u8]) -> Piece {
        let mut block = [0; BLOCK];
        block[..bytes.len()].copy_from_slice(bytes);
        Piece { block, length: bytes.len() }
    }
}

/// `<name` and the end tag of each HTML element that is known in advance, by [`Name::index`].
static TAGS: LazyLock<Vec<[Piece; 2]>> = LazyLock::new(|| {
    let names = Interner::default();
    let tags = |name: Name| {
        let text = names.text(name);
        let end = if name.is(Traits::VOID) { String::new() } else { format!("</{text}>") };
        [format!("<{text}"), end].map(|tag| Piece::new(tag.as_bytes()))
    };
    std::iter::once(Name::NONE).chain(Name::known()).map(tags).collect()
});

#[inline]
fn known_tags(element: Node<'_>) -> Option<&'static [Piece; 2]> {
    let name = element.record().name;
    TAGS.get(name.index()).filter(|_| name.namespace() == Namespace::Html && !probe::plain())
}

/// Where escaped text lands.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Text,
    Value,
}

#[derive(Debug)]
pub(super) struct Output {
    /// Whole characters, although a block that is being cut back may end in part of one.
    html: Vec<u8>,
    protects_line_breaks: bool,
    /// The length of `html` after the latest start tag that makes a parser drop a newline.
    drops_newline_at: Option<usize>,
    /// Kept for its allocation.
    decoded: String,
}

impl Output {
    pub fn new(capacity: usize, protects_line_breaks: bool) -> Output {
        let html = Vec::with_capacity(capacity + BLOCK);
        Output { html, protects_line_breaks, drops_newline_at: None, decoded: String::new() }
    }

    pub fn finish(self) -> String {
        scan::into_utf8(self.html).expect("only whole characters are written")
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.html.len()
    }

    /// Writes markup as it is.
    #[inline]
    pub fn push(&mut self, markup: &str) {
        self.html.extend_from_slice(markup.as_bytes());
    }

    #[inline(always)]
    fn push_start_of(&mut self, block: &[u8; BLOCK], length: usize) {
        let end = self.html.len() + length;
        self.html.extend_from_slice(block);
        self.html.truncate(end);
    }

    /// Writes a start tag up to its attributes.
    #[inline]
    pub fn open_start_tag(&mut self, element: Node<'_>) {
        match known_tags(element) {
            Some([tag, _]) => self.push_start_of(&tag.block, tag.length),
            None => self.push_all(&["<", element.name()]),
        }
    }

    #[inline]
    pub fn close_start_tag(&mut self, element: Node<'_>) {
        self.push(">");
        if matches!(element.record().name, Name::PRE | Name::LISTING | Name::TEXTAREA)
            && self.protects_line_breaks
        {
            self.drops_newline_at = Some(self.html.len());
        }
    }

    #[inline]
    pub fn end_tag(&mut self, element: Node<'_>) {
        match known_tags(element) {
            Some([_, tag]) => self.push_start_of(&tag.block, tag.length),
            None if element.record().name.is(Traits::VOID) => {}
            None => self.push_all(&["</", element.name(), ">"]),
        }
    }

    /// The whole of a comment, a doctype or the like.
    pub fn other_markup(&mut self, node: Node<'_>) {
        let data = node.data().unwrap_or_default();
        match node.kind() {
            NodeKind::Comment => self.push_all(&["<!--", &data, "-->"]),
            NodeKind::ProcessingInstruction => {
                self.push_all(&["<?", &node.target().unwrap_or_default(), " ", &data, "?>"]);
            }
            NodeKind::Doctype => self.push_all(&["<!DOCTYPE ", &data, ">"]),
            NodeKind::StrayEndTag => self.push_all(&["</", &data, ">"]),
            NodeKind::Document | NodeKind::Fragment | NodeKind::Element | NodeKind::Text => {}
        }
    }

    fn push_all(&mut self, parts: &[&str]) {
        parts.iter().for_each(|part| self.push(part));
    }

    pub fn attribute(&mut self, name: &str, value: &str) {
        self.attribute_with(name, |output| output.escape(value, Place::Value));
    }

    /// Like [`Output::attribute`], for a value that stands in `source` and is not yet decoded.
    #[inline]
    pub fn undecoded_attribute(&mut self, name: &str, source: &str, value: Span) {
        self.attribute_with(name, |output| {
            output.decode_and_escape(source, value, Decoding::Attribute, Place::Value);
        });
    }

    #[inline]
    fn attribute_with(&mut self, name: &str, value: impl FnOnce(&mut Output)) {
        self.push(" ");
        self.push(name);
        self.push("=\"");
        value(self);
        self.push("\"");
    }

    /// Whether a parser would drop a newline that is written next.
    #[inline]
    pub fn drops_newline(&self) -> bool {
        self.drops_newline_at == Some(self.html.len())
    }

    pub fn has_newline_at(&self, offset: usize) -> bool {
        self.html.get(offset) == Some(&b'\n')
    }

    pub fn text(&mut self, text: &str) {
        if self.drops_newline() && text.starts_with('\n') {
            self.push("\n");
        }
        self.escape(text, Place::Text);
    }

    #[inline]
    pub fn text_node(&mut self, node: Node<'_>) {
        match node.record().only_run() {
            Some(run) if !self.drops_newline() => {
                self.decode_and_escape(node.document.source(), run.span, run.decoding, Place::Text);
            }
            _ => self.text(&node.text_data()),
        }
    }

    /// Most text needs neither, which one look at it shows.
    #[inline(always)]
    fn decode_and_escape(&mut self, source: &str, span: Span, decoding: Decoding, place: Place) {
        let copied = self.copy_ordinary(&source.as_bytes()[span.start as usize..], span.len());
        if copied < span.len() {
            self.decode_and_escape_rest(&span.of(source)[copied..], decoding, place);
        }
    }

    #[inline(never)]
    fn decode_and_escape_rest(&mut self, written: &str, decoding: Decoding, place: Place) {
        let mut decoded = std::mem::take(&mut self.decoded);
        decoded.clear();
        decoding.append(written, &mut decoded);
        self.escape(&decoded, place);
        self.decoded = decoded;
    }

    /// Copies up to `most` bytes, stopping at one that is [`SPECIAL`], and tells how many.
    #[inline(always)]
    fn copy_ordinary(&mut self, bytes: &[u8], most: usize) -> usize {
        let mut copied = 0;
        while let Some(block) = scan::window(bytes, copied).filter(|_| !probe::plain()) {
            let length = (mask(block, SPECIAL).trailing_zeros() as usize).min(most - copied);
            self.push_start_of(block, length);
            copied += length;
            if length < BLOCK {
                return copied;
            }
        }
        copied + self.copy_ordinary_bytes(&bytes[copied..most])
    }

    fn copy_ordinary_bytes(&mut self, bytes: &[u8]) -> usize {
        let is_special = |byte: &u8| SPECIAL.iter().any(|special| special == byte);
        let length = bytes.iter().position(is_special).unwrap_or(bytes.len());
        self.html.extend_from_slice(&bytes[..length]);
        length
    }

    fn escape(&mut self, text: &str, place: Place) {
        let mut rest = text.as_bytes();
        loop {
            rest = &rest[self.copy_ordinary(rest, rest.len())..];
            let (reference, length): (&[u8], _) = match rest {
                [] => return,
                [b'&', ..] => (b"&amp;", 1),
                [b'<', ..] => (b"&lt;", 1),
                [b'>', ..] => (b"&gt;", 1),
                [b'"', ..] if place == Place::Value => (b"&quot;", 1),
                [b'\r', ..] if self.protects_line_breaks => (b"&#13;", 1),
                [0xC2, 0xA0, ..] => (b"&nbsp;", 2),
                _ => (&rest[..1], 1),
            };
            self.html.extend_from_slice(reference);
            rest = &rest[length..];
        }
    }
}
