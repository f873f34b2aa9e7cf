//! Where in the source an edit of a node goes, even if the node has no tags of its own.

use crate::source::{BOM, Span};
use crate::spec::{Name, Traits};
use crate::tokenizer::Lexeme;
use crate::{Document, Node, NodeKind, Origin, probe};

/// Whether the parser supplies the node as it needs it, like the `tbody` of `<table><tr>`, and no
/// tag shows it.
#[inline]
pub(super) fn is_implied_container(node: Node<'_>) -> bool {
    let record = node.record();
    let is_container = matches!(record.name, Name::HTML | Name::HEAD | Name::BODY)
        || record.name.is(Traits::TABLE_PART);
    record.kind == NodeKind::Fragment
        || record.origin == Origin::Implied
            && is_container
            && record.attributes.start == record.attributes.end
}

/// Whether it takes some later tag to end the element.
pub(super) fn is_left_open(node: Node<'_>) -> bool {
    let record = node.record();
    node.is_element()
        && !record.has_end_tag
        && !record.name.is(Traits::VOID)
        && !node.is_self_closed()
}

pub(super) fn drops_leading_newline(name: Name, document: &Document) -> bool {
    matches!(name, Name::PRE | Name::LISTING | Name::TEXTAREA) && !document.parser.as_written
}

/// The length of the line end that `text` starts with.
pub(super) fn leading_line_end(text: &str) -> usize {
    if text.starts_with("\r\n") { 2 } else { usize::from(text.starts_with(['\r', '\n'])) }
}

pub(super) struct Extents<'d> {
    document: &'d Document,
    /// The whitespace from here on follows `</body>`, though the tree has it in the body.
    tail: u32,
    /// The first written node after the one that was last asked about.
    next_written: u32,
}

impl<'d> Extents<'d> {
    pub fn new(document: &'d Document) -> Extents<'d> {
        let body = document.body().filter(|_| !document.parser.as_written);
        let tail = body.map_or(u32::MAX, |body| document.tree.tape.start(body.record().close));
        Extents { document, tail, next_written: 0 }
    }

    /// The offset of the `</body>` at which the content of the body ends.
    pub fn end_of_body(&self) -> u32 {
        self.tail
    }

    /// The stretches of source that a text is put together from, up to `</body>`.
    pub fn text_spans(&self, text: Node<'_>) -> Vec<Span> {
        let tape = &self.document.tree.tape;
        let with_markers = |span: Span| match tape.token_at(span.start) {
            token if tape.lexeme(token) == Lexeme::Cdata => tape.span(token),
            _ => span,
        };
        let mut pieces: Vec<_> = text.runs().map(|run| with_markers(run.span)).collect();
        pieces.truncate(pieces.iter().take_while(|it| it.start < self.tail).count().max(1));
        pieces
    }

    /// The spans of the whole node and of its content. Call this with nodes in tree order: it
    /// never looks back.
    pub fn outer_and_inner(&mut self, node: Node<'d>) -> (Span, Span) {
        let (record, tape, text) =
            (node.record(), &self.document.tree.tape, self.document.source());
        if node.id == 0 {
            let all = Span::new(if text.starts_with(BOM) { BOM.len() } else { 0 }, text.len());
            return (all, all);
        }
        if node.kind() == NodeKind::Text {
            let pieces = self.text_spans(node);
            let all = Span { start: pieces[0].start, end: pieces[pieces.len() - 1].end };
            return (all, all);
        }
        let (start, inner_start) = match record.origin {
            // To the parser `</br>` is a start tag.
            _ if record.origin == Origin::Written || record.name == Name::BR => {
                (tape.start(record.open), tape.start(record.open + 1))
            }
            _ => (self.first_content(node), self.first_content(node)),
        };
        let inner_end = tape.start(record.close.min(tape.newest())).max(inner_start);
        let end = if record.has_end_tag { tape.start(record.close + 1) } else { inner_end };
        (Span { start, end: end.max(inner_end) }, Span { start: inner_start, end: inner_end })
    }

    fn first_content(&mut self, node: Node<'d>) -> u32 {
        let (record, tape) = (node.record(), &self.document.tree.tape);
        self.next_written = self.next_written.max(node.id);
        let mut later = (self.next_written..record.end).map(|id| self.document.at(id));
        let first = later.find(|node| {
            probe::step();
            self.next_written = node.id;
            node.origin() == Origin::Written
        });
        match first {
            Some(text) if text.kind() == NodeKind::Text => self.text_spans(text)[0].start,
            Some(first) => tape.start(first.record().open),
            None => tape.start(record.close.min(tape.newest())),
        }
    }
}
