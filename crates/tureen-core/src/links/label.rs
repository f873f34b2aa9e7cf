//! The text of a link.

use std::collections::HashMap;

use crate::spec::Name;
use crate::{Document, Node, Origin, probe};

/// For the start tag of each misnested `a`, the copies that hold the rest of its content.
pub(super) type Clones = HashMap<u32, Vec<u32>>;

pub(super) fn clones(document: &Document) -> Clones {
    let mut clones = Clones::new();
    for (record, id) in document.tree.nodes.iter().zip(0..) {
        if record.origin == Origin::Cloned && record.name == Name::A {
            clones.entry(record.open).or_default().push(id);
        }
    }
    clones
}

pub(super) fn of_anchor(anchor: Node<'_>, clones: &Clones) -> String {
    let copies = clones.get(&anchor.record().open).into_iter().flatten();
    let parts = || std::iter::once(anchor).chain(copies.clone().map(|&id| anchor.document.at(id)));
    let text = on_one_line(parts().map(Node::text));
    if text.is_empty() { on_one_line(parts().flat_map(image_texts)) } else { text }
}

/// An `a` inside another has the images from there on, so that no node is read twice.
fn image_texts(anchor: Node<'_>) -> impl Iterator<Item = impl AsRef<str>> {
    let own = anchor.descendants().take_while(|node| node.record().name.local() != Name::A);
    own.filter(|node| node.record().name == Name::IMG).filter_map(|image| image.attribute("alt"))
}

pub(super) fn on_one_line(parts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut line = String::new();
    for part in parts {
        for word in part.as_ref().split_ascii_whitespace() {
            probe::step();
            line.extend([if line.is_empty() { "" } else { " " }, word]);
        }
    }
    line
}
