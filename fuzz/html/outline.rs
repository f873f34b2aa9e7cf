//! A tree as a flat list, so that two can be compared with a stated tolerance.

use std::collections::BTreeMap;

use tureen::{Edge, Node, NodeKind};

pub type Attributes = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Open(String, Attributes),
    Close,
    Text(String),
    Comment(String),
    /// A doctype or a stray end tag.
    Other(String),
}

/// Names are in lower case.
pub fn attributes(element: Node<'_>) -> Attributes {
    element.attributes().map(|it| (it.name().to_ascii_lowercase(), it.value().into())).collect()
}

/// Everything below `root`, with the contents of templates.
pub fn outline(root: Node<'_>) -> Vec<Part> {
    let part = |edge| match edge {
        Edge::Enter(node) => part_of(node),
        Edge::Leave(node) => node.is_element().then_some(Part::Close),
    };
    root.traverse().with_template_contents().filter_map(part).collect()
}

pub fn part_of(node: Node<'_>) -> Option<Part> {
    Some(match node.kind() {
        NodeKind::Element => Part::Open(node.name().to_ascii_lowercase(), attributes(node)),
        NodeKind::Text => Part::Text(node.data()?.into()),
        NodeKind::Comment | NodeKind::ProcessingInstruction => Part::Comment(node.data()?.into()),
        _ => Part::Other(node.data()?.into()),
    })
}

/// Joins neighbouring texts, and has `reshape` change each, given the names of its ancestors.
pub fn with_texts(parts: Vec<Part>, reshape: impl Fn(&str, &[String]) -> String) -> Vec<Part> {
    let (mut reshaped, mut ancestors, mut text) = (Vec::new(), Vec::new(), String::new());
    for part in parts.into_iter().chain([Part::Close]) {
        if let Part::Text(more) = part {
            text += &more;
            continue;
        }
        let text = reshape(&std::mem::take(&mut text), &ancestors);
        reshaped.extend((!text.is_empty()).then_some(Part::Text(text)));
        match &part {
            Part::Open(name, _) => ancestors.push(name.clone()),
            Part::Close => _ = ancestors.pop(),
            _ => {}
        }
        reshaped.push(part);
    }
    reshaped
}

pub fn without_comments(mut parts: Vec<Part>) -> Vec<Part> {
    parts.retain(|part| !matches!(part, Part::Comment(_)));
    parts
}

/// The text without the whitespace that CSS collapses.
pub fn ink(text: &str) -> String {
    text.replace([' ', '\t', '\n', '\r'], "")
}
