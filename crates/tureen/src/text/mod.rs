//! Text as a browser's `innerText` gives it under the default stylesheet.
//!
//! Whether a space shows depends on what stands around it, so the whole document is rendered,
//! once. The text of any node is then a slice of the result.
//!
//! <https://html.spec.whatwg.org/multipage/dom.html#the-innertext-idl-attribute>

pub(crate) mod display;
mod flow;

use std::borrow::Cow;
use std::ops::Range;

use self::display::{Display, Holds, Style};
use self::flow::Flow;
use crate::names::{Name, Traits};
use crate::{Document, Edge, Node, NodeKind};

#[derive(Clone)]
pub(crate) struct Rendering {
    text: String,
    /// For each node that is rendered, its part of the text.
    parts: Vec<Option<Range<usize>>>,
}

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
        let rendering = document.rendering.get_or_init(|| Rendering::new(document, |_| false));
        rendering.text_of(self).map_or_else(|| self.text_content(), Cow::Borrowed)
    }
}

impl Rendering {
    pub fn new(document: &Document, omitted: impl Fn(u32) -> bool) -> Rendering {
        let mut renderer = Renderer { flow: Flow::new(document.node_count()), open: Vec::new() };
        let mut edges = document.root().traverse();
        while let Some(edge) = edges.next() {
            match edge {
                Edge::Enter(node) => {
                    let style = match renderer.open.last_mut() {
                        None => Style::ROOT,
                        Some(_) if omitted(node.id) => Style::HIDDEN,
                        Some(parent) => parent.style_of_child(node),
                    };
                    renderer.enter(node, style);
                    if style.holds == Holds::Nothing {
                        edges.skip_children();
                    }
                }
                Edge::Leave(node) => renderer.leave(node),
            }
        }
        let (text, parts) = renderer.flow.finish(document);
        Rendering { text, parts }
    }

    pub fn text_of(&self, node: Node<'_>) -> Option<&str> {
        Some(&self.text[self.parts[node.id as usize].clone()?])
    }
}

struct Renderer {
    flow: Flow,
    open: Vec<Style>,
}

impl Renderer {
    fn enter(&mut self, node: Node<'_>, style: Style) {
        self.open.push(style);
        if style.display == Display::None {
            return;
        }
        self.flow.mark_rendered(node.id);
        if node.kind() == NodeKind::Text {
            return self.text(node, style);
        }
        match style.display {
            Display::LineBreak => self.flow.end_line_with("\n", node.id),
            Display::InlineBlock => self.flow.enter_box(),
            _ => self.edge(node, style),
        }
        if style.holds == Holds::Label {
            self.flow.collapsed(&node.text_content(), node.id);
        }
    }

    fn text(&mut self, node: Node<'_>, style: Style) {
        let data = node.text_data();
        let is_identifier = node.parent().is_some_and(|parent| {
            parent.record().name == Name::MI.within(crate::Namespace::MathMl)
                && !parent.attribute_is("mathvariant", "normal")
        });
        match display::math_italic(&data).filter(|_| is_identifier) {
            Some(italic) => self.flow.verbatim(italic.encode_utf8(&mut [0; 4]), node.id),
            None if style.keeps_whitespace => self.flow.verbatim(&data, node.id),
            None => self.flow.collapsed(&data, node.id),
        }
    }

    fn leave(&mut self, node: Node<'_>) {
        let Some(style) = self.open.pop() else { return };
        self.edge(node, style);
        let parent = node.record().parent;
        match style.display {
            Display::InlineBlock => self.flow.leave_box(),
            Display::Cell if display::has_later_cell(node) => self.flow.end_line_with("\t", parent),
            Display::Row if display::has_later_row(node) => self.flow.end_line_with("\n", parent),
            _ => {}
        }
    }

    /// What both ends of an element do to the flow.
    fn edge(&mut self, node: Node<'_>, style: Style) {
        match style.display {
            Display::Block if node.record().name == Name::P => self.flow.require_breaks(2),
            Display::Block => self.flow.require_breaks(1),
            Display::Float => self.flow.require_breaks_out_of_flow(),
            Display::Cell | Display::Row | Display::TablePart => self.flow.require_breaks(0),
            Display::Quoted => self.flow.object(),
            _ => {}
        }
    }
}
