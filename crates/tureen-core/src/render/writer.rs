//! The standard's serialization, which writes the tree and forgets how the source was written.
//! A [`Policy`] decides what becomes of each node and attribute on the way.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments>

use super::Trace;
use super::output::Output;
use crate::spec::{Name, Traits};
use crate::tokenizer::Decoding;
use crate::tree_builder::record::ROOT;
use crate::{Attribute, Node, NodeKind, Origin, Token, probe};

/// What [`Node::outer_html_with`] writes for each node and attribute. By default it keeps all.
///
/// ```
/// use tureen::render::{Action, AttributeWriter, ElementName, Policy};
/// use tureen::{Document, Node};
///
/// struct Plain;
///
/// impl<'d> Policy<'d> for Plain {
///     fn action(&mut self, node: Node<'d>) -> Action {
///         match node.element_name() {
///             ElementName::FONT => Action::Unwrap,
///             ElementName::IMG => Action::Drop,
///             _ => Action::Keep,
///         }
///     }
///
///     fn attributes(&mut self, element: Node<'d>, writer: &mut AttributeWriter<'_>) {
///         for attribute in element.attributes().filter(|it| it.name() != "style") {
///             writer.keep(attribute);
///         }
///     }
/// }
///
/// let document = Document::parse("<p id=a style=color:red><font>Pho</font><img src=x>")?;
/// assert_eq!(document.body().unwrap().inner_html_with(&mut Plain), r#"<p id="a">Pho</p>"#);
/// # Ok::<(), tureen::Error>(())
/// ```
///
/// Text and values are always escaped for where they land. Even so, a policy is not a sanitizer:
/// what it writes can parse into a different tree, as when a `table` is unwrapped around its rows.
pub trait Policy<'d> {
    /// Called once for each element, text, comment and so on, in tree order, including those in
    /// templates. It is not called for anything inside a node that is dropped.
    #[inline]
    fn action(&mut self, _node: Node<'d>) -> Action {
        Action::Keep
    }

    /// Writes the attributes of an element that is kept. What it does not write is dropped.
    #[inline]
    fn attributes(&mut self, element: Node<'d>, writer: &mut AttributeWriter<'_>) {
        element.attributes().for_each(|attribute| writer.keep(attribute));
    }

    /// Writes a text node that is kept. It is not called for the raw text of a kept `script`,
    /// `style` or the like, which has no escapes and so cannot be changed safely.
    #[inline]
    fn text(&mut self, node: Node<'d>, writer: &mut TextWriter<'_>) {
        writer.keep(node);
    }

    /// Called after all that an element holds, with what [`Policy::action`] gave for it.
    #[inline]
    fn leave(&mut self, _element: Node<'d>, _action: Action) {}

    /// Whether to write line breaks so that parsing gives them back, which `outerHTML` does not:
    /// CR becomes `&#13;`, and a newline at the start of a `pre` or `textarea` is doubled.
    #[inline]
    fn protects_line_breaks(&self) -> bool {
        false
    }
}

/// What a [`Policy`] does with a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Writes the node.
    Keep,
    /// Writes only what an element holds, or a template's contents. Any other node is dropped.
    Unwrap,
    /// Writes an element's tags, or a whole comment, as text that a reader sees, and goes on with
    /// what the element holds. It shows what the author typed, so a tag that is only implied is
    /// left out.
    Escape,
    /// Writes neither the node nor what it holds.
    Drop,
}

/// The policy of [`Node::outer_html`].
struct KeepAll;

impl Policy<'_> for KeepAll {}

impl<'d> Node<'d> {
    /// The node as a browser's `outerHTML` gives it. For the author's text, use [`Node::source`].
    pub fn outer_html(self) -> String {
        self.outer_html_with(&mut KeepAll)
    }

    /// The node's children as a browser's `innerHTML` gives them.
    pub fn inner_html(self) -> String {
        self.inner_html_with(&mut KeepAll)
    }

    /// Like [`Node::outer_html`], with the changes that `policy` asks for.
    pub fn outer_html_with(self, policy: &mut (impl Policy<'d> + ?Sized)) -> String {
        Writer::new(policy, self, None).write(self, true).0
    }

    /// Like [`Node::inner_html`], with the changes that `policy` asks for. It is not asked about
    /// this node.
    pub fn inner_html_with(self, policy: &mut (impl Policy<'d> + ?Sized)) -> String {
        Writer::new(policy, self, None).write(self, false).0
    }

    /// Like [`Node::inner_html_with`], with a [`Trace`] that tells whether the text parses back.
    #[doc(hidden)]
    pub fn traced_html_with(self, policy: &mut (impl Policy<'d> + ?Sized)) -> (String, Trace) {
        let trace = Trace::with_capacity(self.index_range().len());
        let (html, trace) = Writer::new(policy, self, Some(trace)).write(self, false);
        (html, trace.expect("the writer gives back its trace"))
    }
}

/// Writes the attributes of one start tag, in the order of the calls. See [`Policy::attributes`].
/// If a name is written twice, a parser takes the first.
#[derive(Debug)]
pub struct AttributeWriter<'w> {
    output: &'w mut Output,
    /// That of the document that is being written.
    source: &'w str,
}

impl AttributeWriter<'_> {
    /// Writes an attribute as it is.
    #[inline]
    pub fn keep(&mut self, attribute: Attribute<'_>) {
        let (name, value) = (attribute.name(), attribute.record.value);
        let is_of_source = |it: &str| std::ptr::eq(it, attribute.raw_value());
        match self.source.get(value.range()).is_some_and(is_of_source) {
            true => self.output.undecoded_attribute(&name, self.source, value),
            false => self.output.attribute(&name, &attribute.value()),
        }
    }

    /// Writes an attribute with another value.
    #[inline]
    pub fn change(&mut self, attribute: Attribute<'_>, value: &str) {
        self.output.attribute(&attribute.name(), value);
    }

    /// Writes a new attribute, and tells whether it could. A name has no escapes, so one that is
    /// empty or has a space, a control character, a quote or any of `<>/=` is refused.
    #[must_use]
    pub fn add(&mut self, name: &str, value: &str) -> bool {
        let is_forbidden = |it: char| it.is_control() || " \"'<>/=".contains(it);
        let is_valid = !name.is_empty() && !name.contains(is_forbidden);
        if is_valid {
            self.output.attribute(name, value);
        }
        is_valid
    }
}

/// Writes what stands for one text node. See [`Policy::text`].
#[derive(Debug)]
pub struct TextWriter<'w>(&'w mut Output);

impl TextWriter<'_> {
    /// Writes the text of a text node, escaped.
    #[inline]
    pub fn keep(&mut self, node: Node<'_>) {
        if node.kind() == NodeKind::Text {
            self.0.text_node(node);
        }
    }

    /// Writes text, escaped.
    #[inline]
    pub fn write(&mut self, text: &str) {
        self.0.text(text);
    }

    /// Writes text inside a new `a` element, whose attributes `attributes` writes.
    #[doc(hidden)]
    pub fn write_link(&mut self, text: &str, attributes: impl FnOnce(&mut AttributeWriter<'_>)) {
        self.0.push("<a");
        attributes(&mut AttributeWriter { output: self.0, source: "" });
        self.0.push(">");
        self.0.text(text);
        self.0.push("</a>");
    }
}

/// An element that has been entered and not left.
#[derive(Clone, Copy)]
struct Open {
    id: u32,
    end: u32,
    action: Action,
    /// The text of a `<style>` whose tags are not written must be escaped like any other.
    holds_raw_text: bool,
    /// The id in the written tree of the innermost element that is kept.
    written_id: u32,
}

struct Writer<'p, P: ?Sized> {
    policy: &'p mut P,
    output: Output,
    trace: Option<Trace>,
    /// The length of the output after the latest text.
    text_end: Option<usize>,
}

impl<'d, 'p, P: Policy<'d> + ?Sized> Writer<'p, P> {
    fn new(policy: &'p mut P, top: Node<'d>, trace: Option<Trace>) -> Self {
        const BYTES_FOR_A_NODE: usize = 24;
        let capacity = BYTES_FOR_A_NODE * top.index_range().len();
        let output = Output::new(capacity, policy.protects_line_breaks());
        Writer { policy, output, trace, text_end: None }
    }

    fn write(mut self, top: Node<'d>, with_top: bool) -> (String, Option<Trace>) {
        let (document, mut next) = (top.document, top.id + u32::from(!with_top));
        let around = if with_top { top.parent() } else { Some(top) };
        let mut inner = Open {
            id: top.id,
            end: top.record().end,
            action: Action::Keep,
            holds_raw_text: around.is_some_and(holds_raw_text),
            written_id: ROOT,
        };
        let mut outer = Vec::new();
        loop {
            probe::step();
            if next == inner.end {
                let Some(parent) = outer.pop() else { return (self.output.finish(), self.trace) };
                self.leave(document.at(inner.id), inner.action, parent);
                inner = parent;
                continue;
            }
            let node = document.at(next);
            next += 1;
            match node.kind() {
                NodeKind::Text => self.text(node, inner),
                NodeKind::Element => {
                    let open = self.enter(node, inner);
                    if open.action == Action::Drop {
                        self.policy.leave(node, Action::Drop);
                        next = open.end;
                    } else {
                        outer.push(std::mem::replace(&mut inner, open));
                    }
                }
                NodeKind::Document | NodeKind::Fragment => {}
                _ => self.other_markup(node, inner),
            }
        }
    }

    #[inline(always)]
    fn text(&mut self, node: Node<'d>, parent: Open) {
        if matches!(self.policy.action(node), Action::Drop | Action::Unwrap) {
            return;
        }
        let (start, drops_newline) = (self.output.len(), self.output.drops_newline());
        match parent.holds_raw_text {
            true => self.output.push(&node.text_data()),
            false => self.policy.text(node, &mut TextWriter(&mut self.output)),
        }
        let is_doubled = drops_newline && self.output.has_newline_at(start);
        self.trace_text(start + usize::from(is_doubled), parent);
    }

    #[inline(always)]
    fn trace_text(&mut self, start: usize, parent: Open) {
        let (Some(trace), end) = (&mut self.trace, self.output.len()) else { return };
        match self.text_end.replace(end) == Some(start) {
            true => trace.extend_text(end),
            false => _ = trace.add(Name::NONE, parent.written_id, start, end),
        }
    }

    /// Gives the id in the written tree of the node whose markup began at `start`.
    #[inline(always)]
    fn trace_markup(&mut self, node: Node<'d>, start: usize, parent: Open) -> u32 {
        let (name, end) = (node.record().name, self.output.len());
        self.trace.as_mut().map_or(ROOT, |trace| trace.add(name, parent.written_id, start, end))
    }

    #[inline(always)]
    fn enter(&mut self, element: Node<'d>, parent: Open) -> Open {
        let (action, end) = (self.policy.action(element), element.record().end);
        let mut open = Open { id: element.id, end, action, holds_raw_text: false, ..parent };
        if action == Action::Keep {
            let (start, source) = (self.output.len(), element.document.source());
            self.output.open_start_tag(element);
            let mut writer = AttributeWriter { output: &mut self.output, source };
            self.policy.attributes(element, &mut writer);
            self.output.close_start_tag(element);
            open.holds_raw_text = holds_raw_text(element);
            open.written_id = self.trace_markup(element, start, parent);
        } else if action == Action::Escape && element.origin() == Origin::Written {
            self.as_text(element.opening_token(), parent);
        }
        open
    }

    #[inline(always)]
    fn leave(&mut self, element: Node<'d>, action: Action, parent: Open) {
        if action == Action::Keep {
            self.output.end_tag(element);
        } else if action == Action::Escape
            && let Some(tag) = element.end_tag()
        {
            self.as_text(tag, parent);
        }
        self.policy.leave(element, action);
    }

    /// A comment, a doctype or the like.
    fn other_markup(&mut self, node: Node<'d>, parent: Open) {
        match self.policy.action(node) {
            Action::Keep => {
                let start = self.output.len();
                self.output.other_markup(node);
                self.trace_markup(node, start, parent);
            }
            Action::Escape if node.origin() == Origin::Written => {
                self.as_text(node.opening_token(), parent);
            }
            _ => {}
        }
    }

    /// Writes a token's source, escaped.
    fn as_text(&mut self, token: Token<'_>, parent: Open) {
        let start = self.output.len();
        self.output.text(&Decoding::Raw.apply(token.source()));
        self.trace_text(start, parent);
    }
}

#[inline]
fn holds_raw_text(element: Node<'_>) -> bool {
    let name = element.record().name;
    name.is(Traits::RAW_TEXT) || name == Name::NOSCRIPT && element.document.parser.scripting
}
