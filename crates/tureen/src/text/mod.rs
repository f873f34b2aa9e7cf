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
        let mut renderer = Renderer { flow: Flow::default(), open: Vec::new(), omitted };
        let mut parts = vec![None; document.node_count()];
        let mut edges = document.root().traverse();
        while let Some(edge) = edges.next() {
            match edge {
                Edge::Enter(node) => {
                    let style = match renderer.open.last_mut() {
                        None => Style::ROOT,
                        Some(_) if (renderer.omitted)(node.id) => Style::HIDDEN,
                        Some(parent) => parent.style_of_child(node),
                    };
                    parts[node.id as usize] = (style.display != Display::None).then_some(0..0);
                    renderer.enter(node, style);
                    if style.holds == Holds::Nothing {
                        edges.skip_children();
                    }
                }
                Edge::Leave(node) => renderer.leave(node),
            }
        }
        let text = renderer.flow.finish(document, &mut parts);
        Rendering { text, parts }
    }

    pub fn text_of(&self, node: Node<'_>) -> Option<&str> {
        Some(&self.text[self.parts[node.id as usize].clone()?])
    }
}

struct Renderer<F> {
    flow: Flow,
    open: Vec<Style>,
    omitted: F,
}

impl<F: Fn(u32) -> bool> Renderer<F> {
    fn enter(&mut self, node: Node<'_>, style: Style) {
        self.open.push(style);
        match style.display {
            Display::None => return,
            Display::Inline if node.kind() == NodeKind::Text => return self.text(node, style),
            Display::Inline => {}
            Display::Quoted => self.flow.object(),
            Display::BreakOpportunity => self.flow.break_opportunity(),
            Display::LineBreak if style.in_ruby => {
                self.flow.object();
                self.flow.push("\n", node.id);
            }
            Display::LineBreak => {
                self.flow.end_line();
                self.flow.push("\n", node.id);
            }
            Display::InlineBlock => self.flow.enter_box(),
            Display::Float => self.flow.enter_float(),
            Display::Block | Display::RowGroup | Display::Row | Display::Cell => {
                self.flow.end_line()
            }
        }
        self.flow.require_breaks(breaks_around(node, style));
        if style.holds == Holds::Label {
            self.label(node);
        }
    }

    fn label(&mut self, option: Node<'_>) {
        let is_script = |node: Node<'_>| node.record().name.local() == Name::SCRIPT;
        for text in option.descendants().filter(|node| node.kind() == NodeKind::Text) {
            if !text.parent().is_some_and(is_script) && !(self.omitted)(text.id) {
                self.flow.collapsed(&text.text_data(), option.id);
            }
        }
    }

    fn text(&mut self, node: Node<'_>, style: Style) {
        let data = node.text_data();
        match style.in_identifier.then(|| display::math_italic(&data)).flatten() {
            Some(italic) => self.flow.verbatim(italic.encode_utf8(&mut [0; 4]), node.id),
            None if !style.keeps_whitespace => self.flow.collapsed(&data, node.id),
            None if style.in_ruby => self.flow.verbatim(&data.replace('\n', " "), node.id),
            None => self.flow.verbatim(&data, node.id),
        }
    }

    fn leave(&mut self, node: Node<'_>) {
        let Some(style) = self.open.pop() else { return };
        match style.display {
            Display::None => return,
            Display::Inline | Display::BreakOpportunity | Display::LineBreak => {}
            Display::Quoted => self.flow.object(),
            Display::InlineBlock => self.flow.leave_box(),
            Display::Float => self.flow.leave_float(),
            Display::Block | Display::RowGroup | Display::Row | Display::Cell => {
                self.flow.end_line()
            }
        }
        self.flow.require_breaks(breaks_around(node, style));
        let parent = node.record().parent;
        let is_kept = |node: Node<'_>| !(self.omitted)(node.id);
        match style.display {
            Display::Cell if display::has_later_cell(node, is_kept) => self.flow.push("\t", parent),
            Display::Row if display::has_later_row(node, is_kept) => self.flow.push("\n", parent),
            _ => {}
        }
    }
}

fn breaks_around(node: Node<'_>, style: Style) -> usize {
    let name = node.record().name;
    match style.display {
        _ if name == Name::P && style.holds != Holds::Options => 2,
        _ if name == Name::OPTION => 1,
        Display::Block | Display::Float => 1,
        _ => 0,
    }
}
