//! A tree as one JSON array. The children of a `template` are its contents.

use std::io::{self, Write};

use tureen::{Edge, Namespace, Node, NodeKind};

use crate::input::Page;
use crate::json::Object;

pub fn print(page: &Page<'_>, tops: &[Node<'_>], out: &mut impl Write) -> io::Result<()> {
    let mut follows_sibling = false;
    out.write_all(b"[")?;
    let edges = tops
        .iter()
        .flat_map(|&top| top.traverse().with_template_contents().map(move |it| (top, it)));
    for (top, edge) in edges {
        match edge {
            Edge::Enter(node) | Edge::Leave(node)
                if matches!(node.kind(), NodeKind::Document | NodeKind::Fragment) => {}
            Edge::Enter(node) => {
                if std::mem::take(&mut follows_sibling) {
                    out.write_all(b",")?;
                }
                open(node, (node == top).then_some(page), out)?;
            }
            Edge::Leave(node) => {
                out.write_all(if node.is_element() { b"]}" } else { b"}" })?;
                follows_sibling = true;
            }
        }
    }
    out.write_all(b"]\n")
}

/// Leaves the node's object open, and an element's array of children too. The array has no
/// place for the name of a record, so the nodes at the top of a `page` carry it.
fn open(node: Node<'_>, page: Option<&Page<'_>>, out: &mut impl Write) -> io::Result<()> {
    let mut object = Object::start(out)?;
    let data = node.data();
    match node.kind() {
        NodeKind::Element => {
            object.text("tag", node.name())?;
            if let Some(namespace) = node.namespace().filter(|&it| it != Namespace::Html) {
                object.text("namespace", namespace.name())?;
            }
            object.attributes(node.attributes())?;
        }
        NodeKind::Doctype => {
            object.text("doctype", data.as_deref())?;
            object.text("public_id", node.public_id().as_deref())?;
            object.text("system_id", node.system_id().as_deref())?;
        }
        NodeKind::ProcessingInstruction => {
            object.text("processing_instruction", node.target().as_deref())?;
            object.text("data", data.as_deref())?;
        }
        NodeKind::Comment => object.text("comment", data.as_deref())?,
        NodeKind::StrayEndTag => object.text("end_tag", data.as_deref())?,
        _ => object.text("text", data.as_deref())?,
    }
    page.map_or(Ok(()), |page| object.record(page))?;
    object.span(node.span().as_ref())?;
    if node.is_element() {
        return object.key("children")?.write_all(b"[");
    }
    let pieces: Vec<_> = node.spans().iter().map(|span| [span.start, span.end]).collect();
    if pieces.len() > 1 {
        serde_json::to_writer(object.key("spans")?, &pieces)?;
    }
    Ok(())
}
