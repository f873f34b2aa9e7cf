//! The standard's serialization, which writes the tree and forgets how the source was written.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#serialising-html-fragments>

use super::{Edge, Node};
use crate::NodeKind;
use crate::names::{Name, Traits};

impl Node<'_> {
    /// The node as a browser's `outerHTML` gives it. For the author's text, use [`Node::source`].
    pub fn outer_html(self) -> String {
        self.serialize(true, |_| false)
    }

    /// The node's children as a browser's `innerHTML` gives them.
    pub fn inner_html(self) -> String {
        self.serialize(false, |_| false)
    }

    pub(crate) fn serialize(self, with_self: bool, omitted: impl Fn(u32) -> bool) -> String {
        let mut html = String::new();
        let mut edges = self.traverse().with_template_contents();
        while let Some(edge) = edges.next() {
            match edge {
                Edge::Enter(node) | Edge::Leave(node) if node == self && !with_self => {}
                Edge::Enter(node) | Edge::Leave(node) if omitted(node.id) => {
                    if edge == Edge::Enter(node) {
                        edges.skip_children();
                    }
                }
                Edge::Enter(node) => node.write_opening(&mut html),
                Edge::Leave(node) if node.is_element() && !node.record().name.is(Traits::VOID) => {
                    html.extend(["</", node.name(), ">"]);
                }
                Edge::Leave(_) => {}
            }
        }
        html
    }

    fn write_opening(self, html: &mut String) {
        let data = self.data().unwrap_or_default();
        match self.kind() {
            NodeKind::Element => {
                html.extend(["<", self.name()]);
                for attribute in self.attributes() {
                    html.extend([" ", &attribute.name(), "=\""]);
                    escape(&attribute.value(), true, html);
                    html.push('"');
                }
                html.push('>');
            }
            NodeKind::Text if self.is_in_raw_text() => html.push_str(&data),
            NodeKind::Text => escape(&data, false, html),
            NodeKind::Comment => html.extend(["<!--", &data, "-->"]),
            NodeKind::ProcessingInstruction => {
                html.extend(["<?", &self.target().unwrap_or_default(), " ", &data, "?>"]);
            }
            NodeKind::Doctype => html.extend(["<!DOCTYPE ", &data, ">"]),
            NodeKind::StrayEndTag => html.extend(["</", &data, ">"]),
            NodeKind::Document | NodeKind::Fragment => {}
        }
    }

    fn is_in_raw_text(self) -> bool {
        let parent = self.document.record(self.record().parent).name;
        parent.is(Traits::RAW_TEXT) || parent == Name::NOSCRIPT && self.document.parser.scripting
    }
}

fn escape(text: &str, in_attribute: bool, html: &mut String) {
    let mut copied = 0;
    for (at, byte) in text.bytes().enumerate() {
        let (reference, length) = match byte {
            b'&' => ("&amp;", 1),
            b'<' => ("&lt;", 1),
            b'>' => ("&gt;", 1),
            b'"' if in_attribute => ("&quot;", 1),
            0xC2 if text[at..].starts_with('\u{A0}') => ("&nbsp;", 2),
            _ => continue,
        };
        html.extend([&text[copied..at], reference]);
        copied = at + length;
    }
    html.push_str(&text[copied..]);
}
