//! A tree for people to read: one node on each line.

use std::io::{self, Write};

use tureen::{Document, NodeKind, Origin};

use crate::terminal::Quoted;

/// Deeper nodes are labelled with their depth, which keeps the output linear.
const DEEPEST_INDENT: usize = 60;

pub fn print(document: &Document, out: &mut impl Write) -> io::Result<()> {
    for (depth, node) in super::with_depths(document) {
        write!(out, "{:1$}", "", 2 * depth.min(DEEPEST_INDENT))?;
        if depth > DEEPEST_INDENT {
            write!(out, "[{depth}] ")?;
        }
        let data = node.data().unwrap_or_default();
        let data = Quoted(&data);
        match node.kind() {
            NodeKind::Element => {
                write!(out, "{}", node.name().escape_debug())?;
                for attribute in node.attributes() {
                    let (name, value) = (attribute.name(), attribute.value());
                    write!(out, " {}={}", name.escape_debug(), Quoted(&value))?;
                }
            }
            NodeKind::Text => write!(out, "{data}")?,
            NodeKind::Fragment => write!(out, "#content")?,
            NodeKind::ProcessingInstruction => {
                write!(out, "{} {} {data}", node.name(), node.target().unwrap_or_default())?;
            }
            _ => write!(out, "{} {data}", node.name())?,
        }
        match node.origin() {
            Origin::Implied if node.is_element() => writeln!(out, " (implied)")?,
            Origin::Cloned => writeln!(out, " (cloned)")?,
            _ => writeln!(out)?,
        }
    }
    Ok(())
}
