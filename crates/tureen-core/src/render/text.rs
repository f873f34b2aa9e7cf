//! Text as a browser's `innerText` gives it under the default stylesheet.
//!
//! Whether a space shows depends on what stands around it, so the whole document is rendered,
//! once. The text of any node is then a slice of the result.
//!
//! <https://html.spec.whatwg.org/multipage/dom.html#the-innertext-idl-attribute>

use std::borrow::Cow;
use std::ops::Range;

use super::display::{self, Display, Flags, Holds};
use super::flow::Flow;
use super::{NodeMap, Shown, ShownEdge, ShownNode};
use crate::spec::{Name, Traits};
use crate::{Document, Node, probe};

impl Document {
    /// The text that a reader sees. See [`Node::text`].
    pub fn text(&self) -> Cow<'_, str> {
        self.root().text()
    }
}

impl<'d> Node<'d> {
    /// The text that a reader sees: a browser's `innerText` under the default stylesheet.
    ///
    /// Blocks start new lines, whitespace collapses, and scripts, styles and hidden elements are
    /// left out. The page's own CSS is not read. As in a browser, a node that is itself not shown,
    /// such as `title`, gives its [`Node::text_content`].
    ///
    /// ```
    /// let document = tureen::Document::parse("<div>on<b>io</b>n</div> stock<br>  cube")?;
    /// assert_eq!(document.text(), "onion\nstock\ncube");
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn text(self) -> Cow<'d, str> {
        if self.record().name.is(Traits::HIDDEN) {
            return self.text_content();
        }
        let document = self.document;
        let render = || Rendering::new(document, document.root().shown());
        let rendering = document.render_caches().text.get_or_init(render);
        rendering.text_of(self).map_or_else(|| self.text_content(), Cow::Borrowed)
    }
}

impl Shown<'_, '_> {
    /// Lays out the walk as [`Node::text`] does, as if nothing stood around its first node.
    ///
    /// Each call does the work anew. For the text of many nested nodes, use
    /// [`Pruned::text`](super::Pruned::text), which does it once.
    ///
    /// ```
    /// let document = tureen::Document::parse("<details><summary>Salt?</summary>A pinch")?;
    /// assert_eq!(document.text(), "Salt?");
    /// assert_eq!(document.root().shown().with_folded().into_text(), "Salt?\nA pinch");
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn into_text(self) -> String {
        lay_out(self, |_| {}).finish(|_, _| {})
    }
}

/// The text of a whole document, and the part of it that each node gave.
pub(super) struct Rendering {
    pub text: String,
    /// `None` for a node that is not shown.
    pub parts: NodeMap<Option<Range<usize>>>,
}

impl Rendering {
    /// The walk must start at the root.
    pub fn new(document: &Document, walk: Shown<'_, '_>) -> Rendering {
        let mut parts = NodeMap::new(document, None);
        let flow = lay_out(walk, |node| parts[node] = Some(0..0));
        let text = flow.finish(|node, part| widen(&mut parts[node], part));
        for node in document.nodes().rev() {
            probe::step();
            if let Some(part) = parts[node].clone().filter(|part| !part.is_empty())
                && let Some(parent) = node.parent()
            {
                widen(&mut parts[parent], part);
            }
        }
        Rendering { text, parts }
    }

    pub fn text_of(&self, node: Node<'_>) -> Option<&str> {
        Some(&self.text[self.parts[node].clone()?])
    }
}

fn widen(part: &mut Option<Range<usize>>, more: Range<usize>) {
    *part = Some(match part.take().filter(|part| !part.is_empty()) {
        Some(part) => part.start.min(more.start)..part.end.max(more.end),
        None => more,
    });
}

fn lay_out<'d>(mut walk: Shown<'d, '_>, mut on_shown: impl FnMut(Node<'d>)) -> Flow {
    let mut flow = Flow::default();
    // The open `option`, and the depth of the walk in it. It shows its text and no markup.
    let mut option: Option<(Node<'d>, usize)> = None;
    while let Some(edge) = walk.next() {
        match (edge, option) {
            (ShownEdge::Text(text), Some((option, _))) => {
                flow.collapsed(&text.node.text_data(), option.id());
            }
            (_, Some((_, depth))) if walk.depth() >= depth => {}
            (ShownEdge::Text(text), _) => {
                on_shown(text.node);
                add_text(&mut flow, text);
            }
            (ShownEdge::Enter(element), _) => {
                on_shown(element.node);
                enter(&mut flow, element);
                if element.style.holds == Holds::Label {
                    option = Some((element.node, walk.depth()));
                }
            }
            (ShownEdge::Leave(element), _) => {
                option = None;
                leave(&mut flow, element, &walk);
            }
        }
    }
    flow
}

#[inline]
fn add_text(flow: &mut Flow, text: ShownNode<'_>) {
    let (ShownNode { node, style }, data) = (text, text.text());
    match style.has(Flags::IN_IDENTIFIER).then(|| display::math_italic(&data)).flatten() {
        Some(italic) => flow.verbatim(italic.encode_utf8(&mut [0; 4]), node.id()),
        None if !style.has(Flags::KEEPS_WHITESPACE) => flow.collapsed(&data, node.id()),
        None if style.has(Flags::IN_RUBY) => flow.verbatim(&data.replace('\n', " "), node.id()),
        None => flow.verbatim(&data, node.id()),
    }
}

#[inline]
fn enter(flow: &mut Flow, element: ShownNode<'_>) {
    match element.display() {
        Display::Inline => {}
        Display::Quoted => flow.object(),
        Display::BreakOpportunity => flow.break_opportunity(),
        Display::LineBreak => {
            if element.style.has(Flags::IN_RUBY) {
                flow.object()
            } else {
                flow.end_line()
            }
            flow.push("\n", element.node.id());
        }
        Display::InlineBlock => flow.enter_box(),
        Display::Float => flow.enter_float(),
        Display::Block | Display::RowGroup | Display::Row | Display::Cell => flow.end_line(),
    }
    flow.require_breaks(breaks_around(element));
}

#[inline]
fn leave(flow: &mut Flow, element: ShownNode<'_>, walk: &Shown<'_, '_>) {
    match element.display() {
        Display::Inline | Display::BreakOpportunity | Display::LineBreak => {}
        Display::Quoted => flow.object(),
        Display::InlineBlock => flow.leave_box(),
        Display::Float => flow.leave_float(),
        Display::Block | Display::RowGroup | Display::Row | Display::Cell => flow.end_line(),
    }
    flow.require_breaks(breaks_around(element));
    let node = element.node;
    let separator = match element.display() {
        Display::Cell if walk.depth() > 0 && has_later_cell(node, walk) => "\t",
        Display::Row if walk.depth() > 0 && has_later_row(node, walk) => "\n",
        _ => return,
    };
    flow.push(separator, node.parent().unwrap_or(node).id());
}

#[inline]
fn breaks_around(ShownNode { node, style }: ShownNode<'_>) -> usize {
    let name = node.record().name;
    match style.display {
        _ if name == Name::P && style.holds != Holds::Options => 2,
        _ if name == Name::OPTION => 1,
        Display::Block | Display::Float => 1,
        _ => 0,
    }
}

fn later_siblings(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(node.next_element_sibling(), |node| node.next_element_sibling())
}

fn is_shown_as(node: Node<'_>, display: Display, walk: &Shown<'_, '_>) -> bool {
    !walk.left_out.contains(node) && display::own_display(node, walk.reveal) == Some(display)
}

fn has_later_cell(cell: Node<'_>, walk: &Shown<'_, '_>) -> bool {
    later_siblings(cell).any(|node| is_shown_as(node, Display::Cell, walk))
}

fn has_later_row(row: Node<'_>, walk: &Shown<'_, '_>) -> bool {
    let is_row = |node: Node<'_>| is_shown_as(node, Display::Row, walk);
    let is_group = |node: Node<'_>| is_shown_as(node, Display::RowGroup, walk);
    let holds_row = |node: Node<'_>| is_group(node) && node.children().any(is_row);
    // Only the last row may look at its group, which can have any number of attributes. A walk
    // that started at the group does not reach the next one.
    let group = || row.parent().filter(|&parent| walk.depth() > 1 && is_group(parent));
    later_siblings(row).any(is_row) || group().is_some_and(|it| later_siblings(it).any(holds_row))
}
