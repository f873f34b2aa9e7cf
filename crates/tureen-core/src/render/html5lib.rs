//! A tree in the format of the html5lib conformance suites.

use std::fmt::{self, Formatter};

use crate::spec::foreign::namespaced_attribute;
use crate::{Document, Edge, Namespace, Node, NodeKind};

/// The format indents every line by its depth, so a deep tree's output is quadratic.
const INDENTATION_LIMIT: usize = 1 << 30;

impl Document {
    /// The tree in the format of the html5lib suites. The error is the limit on its indentation,
    /// in bytes.
    #[doc(hidden)]
    pub fn html5lib_tree(&self) -> Result<impl fmt::Display, usize> {
        let indentation = with_depths(self)
            .map(|(depth, node)| (2 * depth).saturating_mul(1 + node.attributes().count()))
            .fold(0, usize::saturating_add);
        if indentation > INDENTATION_LIMIT {
            return Err(INDENTATION_LIMIT);
        }
        Ok(fmt::from_fn(|out| print(self, out)))
    }
}

/// Each node below the root, template contents included, with its depth from 0.
fn with_depths(document: &Document) -> impl Iterator<Item = (usize, Node<'_>)> {
    let mut open = 0;
    document.root().traverse().with_template_contents().skip(1).filter_map(move |edge| match edge {
        Edge::Enter(node) => {
            open += 1;
            Some((open - 1, node))
        }
        Edge::Leave(_) => {
            open = usize::saturating_sub(open, 1);
            None
        }
    })
}

fn print(document: &Document, out: &mut Formatter<'_>) -> fmt::Result {
    let mut margin = "| ".to_owned();
    for (depth, node) in with_depths(document) {
        margin.truncate(2 + 2 * depth);
        out.write_str(&margin)?;
        print_node(node, out)?;
        margin.push_str("  ");
        print_attributes(node, &margin, out)?;
    }
    Ok(())
}

fn print_node(node: Node<'_>, out: &mut Formatter<'_>) -> fmt::Result {
    let data = node.data().unwrap_or_default();
    match node.kind() {
        NodeKind::Element => match node.namespace().filter(|&it| it != Namespace::Html) {
            Some(namespace) => writeln!(out, "<{} {}>", namespace.name(), node.name()),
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

fn print_attributes(node: Node<'_>, margin: &str, out: &mut Formatter<'_>) -> fmt::Result {
    let namespace = node.namespace().unwrap_or(Namespace::Html);
    let label = |name: &str| match namespaced_attribute(namespace, name) {
        Some(local) => format!("{} {local}", name.split(':').next().unwrap_or(name)),
        None => name.to_owned(),
    };
    let mut attributes: Vec<_> =
        node.attributes().map(|it| (label(&it.name()), it.value())).collect();
    attributes.sort_by(|a, b| a.0.encode_utf16().cmp(b.0.encode_utf16()));
    attributes.iter().try_for_each(|(name, value)| writeln!(out, "{margin}{name}=\"{value}\""))
}
