//! A tree in the format of the html5lib conformance suites.

use std::io::{self, Write};

use tureen::{Document, Node, NodeKind};

use super::{foreign_namespace, with_depths};
use crate::outcome::{Failure, Result};

/// The format indents every line by its depth, so a deep tree's output is quadratic.
const INDENTATION_LIMIT: usize = 1 << 30;

/// The attributes that the parser puts in a namespace on SVG and MathML elements.
const NAMESPACED: [&str; 10] = [
    "xlink:actuate",
    "xlink:arcrole",
    "xlink:href",
    "xlink:role",
    "xlink:show",
    "xlink:title",
    "xlink:type",
    "xml:lang",
    "xml:space",
    "xmlns:xlink",
];

pub fn print(document: &Document, out: &mut impl Write) -> Result {
    let indentation = with_depths(document)
        .map(|(depth, node)| (2 * depth).saturating_mul(1 + node.attributes().count()))
        .fold(0, usize::saturating_add);
    if indentation > INDENTATION_LIMIT {
        return Err(Failure::new(format!(
            "too deep for --html5lib, which has a limit of {INDENTATION_LIMIT} bytes of \
             indentation; use --json"
        )));
    }
    let mut margin = "| ".to_owned();
    for (depth, node) in with_depths(document) {
        margin.truncate(2 + 2 * depth);
        out.write_all(margin.as_bytes())?;
        print_node(node, out)?;
        margin.push_str("  ");
        print_attributes(node, &margin, out)?;
    }
    Ok(())
}

fn print_node(node: Node<'_>, out: &mut impl Write) -> io::Result<()> {
    let data = node.data().unwrap_or_default();
    match node.kind() {
        NodeKind::Element => match foreign_namespace(node) {
            Some(namespace) => writeln!(out, "<{namespace} {}>", node.name()),
            None => writeln!(out, "<{}>", node.name()),
        },
        NodeKind::Doctype => {
            match [node.public_id(), node.system_id()].map(Option::unwrap_or_default) {
                ids if ids == ["", ""] => writeln!(out, "<!DOCTYPE {data}>"),
                [public, system] => writeln!(out, "<!DOCTYPE {data} \"{public}\" \"{system}\">"),
            }
        }
        NodeKind::Comment => writeln!(out, "<!-- {data} -->"),
        NodeKind::ProcessingInstruction => {
            writeln!(out, "<?{} {data}?>", node.target().unwrap_or_default())
        }
        NodeKind::StrayEndTag => writeln!(out, "</{data}>"),
        NodeKind::Fragment => writeln!(out, "content"),
        _ => writeln!(out, "\"{data}\""),
    }
}

fn print_attributes(node: Node<'_>, margin: &str, out: &mut impl Write) -> io::Result<()> {
    let is_foreign = foreign_namespace(node).is_some();
    let label = |name: &str| match name {
        "xmlns" if is_foreign => "xmlns xmlns".to_owned(),
        _ if is_foreign && NAMESPACED.contains(&name) => name.replace(':', " "),
        _ => name.to_owned(),
    };
    let mut attributes: Vec<_> =
        node.attributes().map(|it| (label(&it.name()), it.value())).collect();
    attributes.sort_by(|a, b| a.0.encode_utf16().cmp(b.0.encode_utf16()));
    attributes.iter().try_for_each(|(name, value)| writeln!(out, "{margin}{name}=\"{value}\""))
}
