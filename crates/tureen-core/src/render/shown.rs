//! The one walk over what a browser shows. Text, extraction and converters are all built on it.

use std::borrow::Cow;

use super::block::is_surely_free;
use super::display::{Display, Flags, Holds, Reveal, Style};
use super::{ElementName, NodeSet};
use crate::scan::mask;
use crate::{Document, Node, NodeKind, probe};

static NO_NODES: NodeSet = NodeSet::new();

/// A step of [`Node::shown`]. Every node that is entered is also left.
///
/// There will be no other kind of step: a new way of showing is a new [`Display`].
#[derive(Clone, Copy, Debug)]
#[allow(clippy::exhaustive_enums)]
pub enum ShownEdge<'d> {
    /// Before the children of an element or of the root.
    Enter(ShownNode<'d>),
    /// A text node. Its whitespace is not yet collapsed.
    Text(ShownNode<'d>),
    /// After the children.
    Leave(ShownNode<'d>),
}

/// A node that is shown, and how.
#[derive(Clone, Copy, Debug)]
pub struct ShownNode<'d> {
    pub(super) node: Node<'d>,
    pub(super) style: Style,
}

impl<'d> ShownNode<'d> {
    /// The node.
    #[inline]
    pub fn node(self) -> Node<'d> {
        self.node
    }

    /// Short for [`Node::element_name`].
    #[inline]
    pub fn name(self) -> ElementName {
        self.node.element_name()
    }

    /// How it takes part in the lines around it.
    #[inline]
    pub fn display(self) -> Display {
        self.style.display
    }

    /// Whether spaces and line breaks show as they are here, as in `pre`.
    #[inline]
    pub fn keeps_whitespace(self) -> bool {
        self.style.has(Flags::KEEPS_WHITESPACE)
    }

    /// The [`Node::data`] of a text, and nothing for an element.
    #[inline(always)]
    pub fn text(self) -> Cow<'d, str> {
        let source = self.node.document.source();
        match self.node.record().only_run() {
            Some(run) if is_surely_free(source, run.span, |it| mask(it, *b"&\r\0")) => {
                Cow::Borrowed(run.span.of(source))
            }
            _ => decoded(self.node),
        }
    }

    /// Whether it is a text that is written as a line end and ASCII whitespace, as most are.
    /// Telling that takes less than [`ShownNode::text`] does.
    #[inline(always)]
    #[doc(hidden)]
    pub fn is_indentation(self) -> bool {
        is_indentation(self.node)
    }
}

#[inline(never)]
fn decoded(node: Node<'_>) -> Cow<'_, str> {
    node.data().unwrap_or_default()
}

#[inline(always)]
pub(super) fn is_indentation(node: Node<'_>) -> bool {
    let source = node.document.source();
    let Some(span) = node.record().only_run().map(|run| run.span) else { return false };
    matches!(source.as_bytes().get(span.start as usize), Some(b'\n' | b'\r'))
        && (is_surely_free(source, span, |it| !mask(it, *b" \n\t\r"))
            || source.as_bytes()[span.range()].iter().rev().all(u8::is_ascii_whitespace))
}

/// A node that has been entered and not left.
#[derive(Clone, Copy)]
struct Open {
    id: u32,
    end: u32,
    style: Style,
}

/// See [`Node::shown`]. Set its options before taking the first step.
#[derive(Clone)]
pub struct Shown<'d, 's> {
    document: &'d Document,
    has_started: bool,
    open: Vec<Open>,
    /// The id of the next node to look at.
    next: u32,
    pub(super) left_out: &'s NodeSet,
    pub(super) reveal: Reveal,
}

impl<'d> Node<'d> {
    /// Walks this node and what a browser shows of it under the default stylesheet, in tree order.
    ///
    /// Comments, scripts, styles, templates, the head and hidden elements are passed over. The
    /// page's own CSS is not read. The node that the walk starts from counts as shown even if it
    /// is hidden or lies in something hidden. The [module](crate::render) has an example.
    #[inline]
    pub fn shown(self) -> Shown<'d, 'static> {
        let (left_out, reveal) = (&NO_NODES, Reveal::NOTHING);
        let Node { document, id } = self;
        Shown { document, has_started: false, open: Vec::new(), next: id, left_out, reveal }
    }
}

impl<'d> Shown<'d, '_> {
    /// Passes over these nodes and all that they hold.
    #[must_use]
    pub fn without(self, nodes: &NodeSet) -> Shown<'d, '_> {
        let Shown { document, has_started, open, next, reveal, .. } = self;
        Shown { document, has_started, open, next, left_out: nodes, reveal }
    }

    /// Also enters what a reader can unfold: a closed `details`, and `hidden="until-found"`.
    #[must_use]
    pub fn with_folded(self) -> Self {
        self.revealing(Reveal::FOLDED)
    }

    /// Also enters what is folded, and what a script could show: elements with `hidden` or
    /// `popover`, and a closed `dialog`. Scripts, styles, templates and the head stay out.
    #[must_use]
    pub fn with_hidden(self) -> Self {
        self.revealing(Reveal::HIDDEN)
    }

    pub(crate) fn revealing(self, more: Reveal) -> Self {
        Shown { reveal: self.reveal.or(more), ..self }
    }

    /// Skips the rest of the innermost open node, so that the next edge leaves it.
    #[inline]
    pub fn skip_children(&mut self) {
        if let Some(open) = self.open.last() {
            self.next = open.end;
        }
    }

    /// How many nodes have been entered and not left.
    #[inline]
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    #[inline(never)]
    fn first_edge(&mut self) -> Option<ShownEdge<'d>> {
        const USUAL_DEPTH: usize = 32;
        if std::mem::replace(&mut self.has_started, true) {
            return None;
        }
        let node = Some(self.document.at(self.next)).filter(|&it| !self.left_out.contains(it))?;
        self.open.reserve(USUAL_DEPTH.min(node.index_range().len()));
        let style = node.surroundings().forced_style_of_child(node, self.reveal)?;
        Some(self.enter(ShownNode { node, style }))
    }

    #[inline(always)]
    fn enter(&mut self, shown: ShownNode<'d>) -> ShownEdge<'d> {
        let (id, record) = (shown.node.id, shown.node.record());
        if record.kind == NodeKind::Text {
            self.next = id + 1;
            return ShownEdge::Text(shown);
        }
        self.next = if shown.style.holds == Holds::Nothing { record.end } else { id + 1 };
        self.open.push(Open { id, end: record.end, style: shown.style });
        ShownEdge::Enter(shown)
    }
}

impl<'d> Iterator for Shown<'d, '_> {
    type Item = ShownEdge<'d>;

    #[inline(always)]
    fn next(&mut self) -> Option<ShownEdge<'d>> {
        let Some(parent) = self.open.last_mut() else { return self.first_edge() };
        let document = self.document;
        while self.next < parent.end {
            probe::step();
            let node = document.at(self.next);
            if !self.left_out.contains(node)
                && let Some(style) = parent.style.style_of_child(node, self.reveal)
            {
                return Some(self.enter(ShownNode { node, style }));
            }
            self.next = node.record().end;
        }
        let Open { id, style, .. } = self.open.pop()?;
        Some(ShownEdge::Leave(ShownNode { node: document.at(id), style }))
    }
}
