//! The walk that decides what each element becomes.

use std::ops::Range;

use tureen_core::render::{Display, ElementName, Shown, ShownEdge, ShownNode};
use tureen_core::{Namespace, Node, NodeId};

use super::Markdown;
use super::blocks::{Blocks, ContainerId, Kind};
use super::inline::Inline;
use super::layout::is_layout;
use super::links::Targets;
use super::lists::OpenList;
use super::marks::Style;
use super::math::MathSources;
use super::output::Output;
use super::places::Collected;
use crate::spaces::{is_blank, is_label, split_blanks, starts_new_label};
use crate::style::{declared, hiding};
use crate::tables::grid::SHARED_SLOTS;

pub(super) type Walk<'d, 's> = Shown<'d, 's>;

/// What the text that is being collected will be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Collecting {
    Paragraph,
    /// This and a cell are one line, so the blocks in them are only parted by a space or `<br>`.
    Heading(usize),
    Cell,
}

/// Labels such as `<span>Size</span><span>Large</span>` are kept apart only by CSS. The main
/// content puts a space between them, as its text does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    None,
    Ended,
    Next,
}

/// What is restored when an element ends.
struct Frame {
    element: NodeId,
    container: ContainerId,
    lists: usize,
}

pub(super) struct Converter<'m, 'd> {
    pub options: &'m Markdown<'d>,
    pub output: Output<'d>,
    pub inline: Inline,
    pub collecting: Collecting,
    pub lists: Vec<OpenList>,
    frames: Vec<Frame>,
    /// Whether the checkbox that starts the open list item is ticked, until the item has text.
    pub task: Option<bool>,
    /// The latest `dt` or `summary`, whose text is set in bold.
    term: Option<NodeId>,
    label: Label,
    pub targets: Targets<'m, 'd>,
    pub math: MathSources<'d>,
    pub shared_slots: usize,
    /// The document is one text node, as a record of plain text is, so its lines are kept.
    is_plain_text: bool,
}

impl<'m, 'd> Converter<'m, 'd> {
    pub fn new(options: &'m Markdown<'d>, chunk_size: Option<usize>) -> Converter<'m, 'd> {
        let document = options.node.document();
        Converter {
            options,
            output: Output::new(options.node, chunk_size),
            inline: Inline::new(chunk_size.is_some()),
            collecting: Collecting::Paragraph,
            lists: Vec::new(),
            frames: Vec::new(),
            task: None,
            term: None,
            label: Label::None,
            targets: Targets::new(document, options.base.as_ref()),
            math: MathSources::default(),
            shared_slots: SHARED_SLOTS,
            is_plain_text: document.nodes().len() == 2,
        }
    }

    pub fn convert(&mut self, root: Node<'d>, mut walk: Walk<'d, '_>) {
        self.math = MathSources::within(root, &self.options.left_out);
        while let Some(edge) = walk.next() {
            self.take(edge, &mut walk);
        }
        self.end_block();
    }

    #[inline(always)]
    pub fn take(&mut self, edge: ShownEdge<'d>, walk: &mut Walk<'d, '_>) {
        if self.math.has_scripts() {
            self.add_math_scripts_before(edge);
        }
        match edge {
            ShownEdge::Text(text) => self.text(text),
            ShownEdge::Enter(element) if self.is_passed_over(element.node(), walk) => skip(walk),
            ShownEdge::Enter(element) => self.enter(element, walk),
            ShownEdge::Leave(element) => self.leave(element),
        }
    }

    /// The node that the walk starts from counts as shown.
    #[inline]
    pub fn is_passed_over(&self, element: Node<'d>, walk: &Walk<'d, '_>) -> bool {
        let is_hidden = !self.options.hidden && hiding(element).is_some();
        (is_hidden || self.math.is_rendering(element)) && walk.depth() > 1
    }

    #[inline]
    fn text(&mut self, text: ShownNode<'d>) {
        let node = text.node();
        let keeps_lines = text.keeps_whitespace() || self.is_plain_text;
        // Most text nodes only indent the source, and need no decoding.
        if !keeps_lines && text.is_indentation() {
            return self.inline.space();
        }
        let data = text.text();
        if self.inline.is_run_empty() && self.collecting == Collecting::Paragraph {
            self.inline.add_indent(&data, node.id());
        }
        if std::mem::replace(&mut self.label, Label::None) == Label::Next
            && self.inline.innermost(Style::Code).is_none()
            && starts_new_label(&self.inline.text, &data)
        {
            self.inline.space();
        }
        if keeps_lines {
            for (index, line) in data.split('\n').enumerate() {
                if index > 0 {
                    self.line_break();
                }
                self.inline.add_text(line, node.id());
            }
        } else {
            self.inline.add_text(&data, node.id());
        }
    }

    fn enter(&mut self, element: ShownNode<'d>, walk: &mut Walk<'d, '_>) {
        use ElementName as E;
        let (node, name) = (element.node(), element.name());
        if self.label == Label::Ended && is_label(name) {
            self.label = Label::Next;
        }
        match name {
            E::SPAN | E::DIV if self.add_delimited_math(node, walk) => {}
            E::A => self.enter_link(node, walk),
            E::IMG => self.add_image(node),
            E::BR => self.line_break(),
            E::B | E::STRONG => self.begin_emphasis(Style::Strong, node),
            E::I | E::EM => self.begin_emphasis(Style::Emphasis, node),
            E::S | E::DEL | E::STRIKE => self.inline.begin(Style::Strike, node.id()),
            E::CODE | E::KBD | E::SAMP | E::TT => self.inline.begin(Style::Code, node.id()),
            E::SUB if is_script(node) => self.inline.begin(Style::Subscript, node.id()),
            E::SUP if is_script(node) => self.inline.begin(Style::Superscript, node.id()),
            E::Q => self.inline.add_text("“", node.id()),
            E::RT => self.inline.add_text("(", node.id()),
            E::INPUT => self.enter_input(node),
            E::SELECT => self.add_options(node, walk),
            E::MATH => self.enter_math(node, walk),
            _ if is_block(element) => self.enter_block(node, walk),
            _ if stands_apart(element) => self.inline.space(),
            _ => {}
        }
    }

    fn enter_block(&mut self, node: Node<'d>, walk: &mut Walk<'d, '_>) {
        use ElementName as E;
        let name = node.element_name();
        let is_code = matches!(name, E::PRE | E::LISTING | E::XMP | E::PLAINTEXT);
        // No heading holds these, so its end tag is missing.
        if matches!(self.collecting, Collecting::Heading(_))
            && (is_code || matches!(name, E::TABLE | E::UL | E::OL | E::BLOCKQUOTE))
            && !self.inline.is_run_empty()
        {
            self.end_heading();
        }
        self.end_block();
        if is_code {
            return self.add_code(node, walk);
        }
        match name {
            _ if self.collecting != Collecting::Paragraph => {}
            E::P if node.parent().is_some_and(|it| it.element_name() == E::LI) => {
                self.output.blocks.loosen(self.output.container);
            }
            E::UL | E::OL | E::MENU | E::DIR => self.enter_list(node),
            E::LI => self.enter_item(node),
            E::BLOCKQUOTE => {
                self.save(node);
                self.output.container = self.output.blocks.add_quote(self.output.container);
                self.keep_if_empty(node);
            }
            E::DT | E::SUMMARY if self.inline.innermost(Style::Strong).is_none() => {
                self.term = Some(node.id());
                self.inline.begin(Style::Strong, node.id());
            }
            E::HR => self.add_rule(node),
            E::TABLE if !is_layout(node) => self.add_table(walk),
            E::TD if super::code::is_gutter(node) => skip(walk),
            _ if name.is_heading() => self.enter_heading(node),
            _ => {}
        }
    }

    #[inline]
    fn leave(&mut self, element: ShownNode<'d>) {
        let node = element.node();
        match element.name() {
            ElementName::A => self.leave_link(node),
            ElementName::Q => self.inline.add_closing('”', node.id()),
            ElementName::RT => self.inline.add_closing(')', node.id()),
            _ if is_block(element) => self.leave_block(node),
            _ if stands_apart(element) => self.inline.space(),
            _ => {}
        }
        self.inline.end(node.id());
        if self.options.not_main.is_some() && is_label(element.name()) {
            self.label = Label::Ended;
        }
    }

    fn leave_block(&mut self, node: Node<'d>) {
        let Some(frame) = self.frames.pop_if(|it| it.element == node.id()) else {
            return self.end_block();
        };
        self.end_heading();
        self.output.container = frame.container;
        self.lists.truncate(frame.lists);
        self.task = None;
    }

    /// Has the container and the open lists put back when `element` ends.
    pub fn save(&mut self, element: Node<'d>) {
        let (container, lists) = (self.output.container, self.lists.len());
        self.frames.push(Frame { element: element.id(), container, lists });
    }

    /// Parts what has been collected from what comes next.
    #[inline]
    pub fn end_block(&mut self) {
        match self.collecting {
            Collecting::Paragraph => self.write_block(Kind::Paragraph),
            Collecting::Heading(_) => self.inline.space(),
            Collecting::Cell => _ = self.inline.line_break(),
        }
    }

    #[inline]
    fn write_block(&mut self, kind: Kind) {
        if !self.inline.is_run_empty() {
            let run = self.inline.end_run();
            self.write_run(run, kind);
            self.inline.clear();
        }
    }

    pub fn write_run(&mut self, run: Range<usize>, kind: Kind) {
        let collected = Collected { text: &self.inline.text, anchors: &self.inline.anchors };
        self.output.add_run(collected, run, kind, self.task.take());
    }

    /// Two line breaks in a row are how many pages end a paragraph.
    fn line_break(&mut self) {
        if self.inline.line_break() && self.collecting == Collecting::Paragraph {
            self.end_block();
        }
    }

    fn enter_heading(&mut self, node: Node<'d>) {
        let level = usize::from(node.name().as_bytes()[1] - b'0');
        if let Some(term) = self.term.take() {
            self.inline.end(term);
        }
        self.save(node);
        self.collecting = Collecting::Heading(level);
        if is_bare(node) {
            self.output.add_plain(&"######"[..level], Kind::Fenced, node);
        }
    }

    fn end_heading(&mut self) {
        match std::mem::replace(&mut self.collecting, Collecting::Paragraph) {
            Collecting::Heading(level) => self.write_block(Kind::Heading(level)),
            _ => self.write_block(Kind::Paragraph),
        }
    }

    /// An item or quote that the author left empty is kept. One that is empty because it holds
    /// only an icon or the like is not.
    pub fn keep_if_empty(&mut self, node: Node<'d>) {
        // Three markers alone on a line would be a rule.
        if is_bare(node) && self.output.blocks.depth(self.output.container) < 3 {
            self.output.add_plain("", Kind::Empty, node);
        }
    }

    fn add_rule(&mut self, node: Node<'d>) {
        // Dashes would start front matter at the top, and would merge with the marker of an item.
        let takes_dashes =
            self.output.container == Blocks::PAGE && !self.output.blocks.all.is_empty();
        self.output.add_plain(if takes_dashes { "---" } else { "___" }, Kind::Fenced, node);
    }

    fn begin_emphasis(&mut self, style: Style, node: Node<'d>) {
        // `em` in `em` is more emphasis, while `b` in `strong` shows no more than either alone.
        let adds_nothing = self.inline.innermost(style).is_some_and(|outer| {
            let outer = node.document().node(outer).map(Node::element_name);
            outer != Some(node.element_name())
                || matches!(outer, Some(ElementName::B | ElementName::I))
        });
        // Word processors wrap whole pages in a `b` that is styled not to be bold.
        let is_undone = |it: &str| {
            style == Style::Strong && matches!(declared(it, "font-weight"), Some("normal" | "400"))
        };
        if !adds_nothing
            && !node.find_attributes(["style"])[0].is_some_and(|it| is_undone(&it.value()))
        {
            self.inline.begin(style, node.id());
        }
    }

    /// Lists the choices of a `select` on one line.
    fn add_options(&mut self, select: Node<'d>, walk: &mut Walk<'d, '_>) {
        let (depth, mut has_option) = (walk.depth(), false);
        self.inline.space();
        while let Some(edge) = walk.next().filter(|_| walk.depth() >= depth) {
            let ShownEdge::Text(text) = edge else { continue };
            let data = text.node().data().unwrap_or_default();
            if data.chars().all(is_blank) {
                continue;
            }
            if std::mem::replace(&mut has_option, true) {
                self.inline.add_closing(',', select.id());
                self.inline.space();
            }
            self.inline.add_text(&data, text.node().id());
        }
        self.inline.space();
    }
}

/// Passes over the element that the walk has just entered, and over the edge that leaves it.
#[inline]
pub(super) fn skip(walk: &mut Walk<'_, '_>) {
    walk.skip_children();
    walk.next();
}

/// The parts of a formula or a drawing are laid out as blocks, but belong to the line.
#[inline]
pub(super) fn is_block(element: ShownNode<'_>) -> bool {
    let has_lines = match element.display() {
        Display::Block | Display::RowGroup | Display::Row | Display::Cell => true,
        Display::Float => element.name() != ElementName::IMG,
        _ => false,
    };
    has_lines && element.name().namespace() == Namespace::Html
}

/// Whether its words never run into those beside it.
#[inline]
fn stands_apart(element: ShownNode<'_>) -> bool {
    element.name() == ElementName::BUTTON
        || element.name().namespace() != Namespace::Html && element.display() == Display::Block
}

/// The parent, if the node comes early in it. Reading a parent's attributes for each of any number
/// of children would be quadratic.
pub(super) fn wrapper_of(node: Node<'_>) -> Option<Node<'_>> {
    const EARLY: usize = 32;
    node.parent().filter(|parent| node.id().index() - parent.id().index() <= EARLY)
}

/// Whether the element has no attributes and no content.
fn is_bare(element: Node<'_>) -> bool {
    is_empty(element) && element.attributes().next().is_none()
}

pub(super) fn is_empty(element: Node<'_>) -> bool {
    !element.children().any(Node::is_element)
        && element.children().all(|it| it.data().is_some_and(|it| it.trim_ascii().is_empty()))
}

/// Whether a `sub` or `sup` changes the meaning, as in 10³. Markdown has no syntax for those, so
/// they stay HTML. A footnote's link, an ordinal's ending and a sign such as ® read well without.
fn is_script(element: Node<'_>) -> bool {
    let text = element
        .subtree()
        .take(4)
        .take_while(|it| it.element_name() != ElementName::A)
        .find_map(Node::data);
    text.is_some_and(|text| {
        let words = split_blanks(&text).1;
        !matches!(words, "st" | "nd" | "rd" | "th" | "TM")
            && !words.starts_with(['[', '('])
            && words.contains(|it: char| it.is_alphanumeric() || matches!(it, '+' | '-' | '−'))
    })
}
