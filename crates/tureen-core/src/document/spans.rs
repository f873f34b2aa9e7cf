//! Where each node stands in the source.

use std::ops::Range;

use super::{Node, Token};
use crate::source::Span;
use crate::spec::Traits;
use crate::{NodeKind, Origin};

impl<'d> Node<'d> {
    pub(crate) fn opening_token(self) -> Token<'d> {
        self.document.token(self.record().open)
    }

    /// An element's start tag. An implied element has none, and a clone shares its original's.
    pub fn start_tag(self) -> Option<Token<'d>> {
        (self.is_element() && self.origin() != Origin::Implied).then(|| self.opening_token())
    }

    /// An element's end tag, if the source has one for it.
    pub fn end_tag(self) -> Option<Token<'d>> {
        let record = self.record();
        (self.is_element() && record.has_end_tag).then(|| self.document.token(record.close))
    }

    /// Whether the slash of `<x/>` made the element empty.
    #[inline]
    pub(crate) fn is_self_closed(self) -> bool {
        let record = self.record();
        (record.name.is(Traits::FOREIGN) || self.document.parser.as_written)
            && !record.has_end_tag
            && self.start_tag().is_some_and(Token::is_self_closing)
    }

    /// The node's place in the input. Implied and cloned nodes have none.
    ///
    /// An element runs from its start tag to its end tag, or to whatever closed it. In misnested
    /// markup the parser may have moved part of that range elsewhere in the tree. Text that is
    /// put together from several pieces runs from the first to the last: see [`Node::spans`].
    pub fn span(self) -> Option<Range<usize>> {
        Some(self.document.source.file_range(self.outer()?))
    }

    /// Like [`Node::span`], but with a span for each piece of text that has several.
    ///
    /// ```
    /// let document = tureen::Document::parse("<p>ka</x>le")?;
    /// let text = document.root().descendants().last().unwrap();
    /// assert_eq!((text.data().unwrap(), text.spans()), ("kale".into(), vec![3..5, 9..11]));
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn spans(self) -> Vec<Range<usize>> {
        if self.kind() == NodeKind::Text && self.origin() == Origin::Written {
            return self.runs().map(|run| self.document.source.file_range(run.span)).collect();
        }
        self.span().into_iter().collect()
    }

    /// The place of what lies between an element's tags.
    pub fn inner_span(self) -> Option<Range<usize>> {
        Some(self.document.source.file_range(self.inner()?))
    }

    /// The node as written: the text of [`Node::span`].
    pub fn source(self) -> Option<&'d str> {
        Some(self.outer()?.of(self.document.source()))
    }

    /// An element's content as written: the text of [`Node::inner_span`].
    pub fn inner_source(self) -> Option<&'d str> {
        Some(self.inner()?.of(self.document.source()))
    }

    pub(crate) fn outer(self) -> Option<Span> {
        let (record, tree) = (self.record(), &self.document.tree);
        match (record.kind, record.origin) {
            (NodeKind::Document | NodeKind::Fragment, _) => self.inner(),
            (_, Origin::Implied | Origin::Cloned) => None,
            (NodeKind::Text, _) => Some(match record.only_run() {
                Some(run) => run.span,
                None => Span {
                    start: tree.runs[record.open as usize].run.span.start,
                    end: tree.runs[record.close as usize].run.span.end,
                },
            }),
            _ => Some(Span {
                start: tree.tape.start(record.open),
                end: tree.tape.start(record.close + u32::from(record.has_end_tag)),
            }),
        }
    }

    pub(crate) fn inner(self) -> Option<Span> {
        let (record, tape) = (self.record(), &self.document.tree.tape);
        match (record.kind, record.origin) {
            _ if self == self.document.root() => Some(Span::new(0, self.document.source().len())),
            (NodeKind::Fragment, _) => self.document.at(record.parent).inner(),
            (NodeKind::Element, Origin::Written) => {
                Some(Span { start: tape.start(record.open + 1), end: tape.start(record.close) })
            }
            _ => None,
        }
    }
}
