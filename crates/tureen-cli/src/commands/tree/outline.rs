//! A tree for people to read: one node on each line.

use std::fmt::Display;
use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};
use tureen::render::ElementName;
use tureen::{Edge, Node, NodeKind, Origin};

use crate::terminal::Quoted;

/// Deeper nodes are labelled with their depth, which keeps the output linear.
const DEEPEST_INDENT: usize = 60;
/// How many characters are left of a script that is shortened.
const SCRIPT_START: usize = 60;

const ELEMENT: Style = AnsiColor::Blue.on_default().bold();
const ATTRIBUTE: Style = AnsiColor::Cyan.on_default();
const VALUE: Style = AnsiColor::Green.on_default();
const REMARK: Style = Style::new().dimmed();

pub struct Outline {
    /// How many levels to print.
    pub levels: usize,
    pub shortens_scripts: bool,
    pub has_colour: bool,
}

impl Outline {
    /// Prints `top` and all that it holds.
    pub fn print(&self, top: Node<'_>, out: &mut impl Write) -> io::Result<()> {
        let (mut edges, mut depth) = (top.traverse().with_template_contents(), 0);
        while let Some(edge) = edges.next() {
            let Edge::Enter(node) = edge else {
                depth -= 1;
                continue;
            };
            write!(out, "{:1$}", "", 2 * DEEPEST_INDENT.min(depth))?;
            if depth > DEEPEST_INDENT {
                write!(out, "[{depth}] ")?;
            }
            self.node(node, out)?;
            depth += 1;
            let inside = node.index_range().len() - 1;
            if depth == self.levels && inside > 0 {
                let nodes = if inside == 1 { "node" } else { "nodes" };
                self.paint(REMARK, format_args!(" … {inside} {nodes}"), out)?;
                edges.skip_children();
            }
            writeln!(out)?;
        }
        Ok(())
    }

    fn paint(&self, style: Style, text: impl Display, out: &mut impl Write) -> io::Result<()> {
        if self.has_colour { write!(out, "{style}{text}{style:#}") } else { write!(out, "{text}") }
    }

    fn node(&self, node: Node<'_>, out: &mut impl Write) -> io::Result<()> {
        let data = node.data().unwrap_or_default();
        match node.kind() {
            NodeKind::Element => self.element(node, out),
            NodeKind::Text => self.text(node, &data, out),
            NodeKind::Fragment => self.paint(REMARK, "#content", out),
            NodeKind::ProcessingInstruction => {
                let target = node.target().unwrap_or_default();
                self.paint(REMARK, format_args!("{} {target} {}", node.name(), Quoted(&data)), out)
            }
            _ => self.paint(REMARK, format_args!("{} {}", node.name(), Quoted(&data)), out),
        }?;
        match node.origin() {
            Origin::Implied if node.is_element() => self.paint(REMARK, " (implied)", out),
            Origin::Cloned => self.paint(REMARK, " (cloned)", out),
            _ => Ok(()),
        }
    }

    fn element(&self, element: Node<'_>, out: &mut impl Write) -> io::Result<()> {
        self.paint(ELEMENT, element.name().escape_debug(), out)?;
        for attribute in element.attributes() {
            self.paint(ATTRIBUTE, format_args!(" {}=", attribute.name().escape_debug()), out)?;
            self.paint(VALUE, Quoted(&attribute.value()), out)?;
        }
        Ok(())
    }

    fn text(&self, node: Node<'_>, data: &str, out: &mut impl Write) -> io::Result<()> {
        let is_code =
            |it: Node<'_>| matches!(it.element_name(), ElementName::SCRIPT | ElementName::STYLE);
        let is_shortened = self.shortens_scripts && node.parent().is_some_and(is_code);
        let Some((end, _)) = data.char_indices().nth(SCRIPT_START).filter(|_| is_shortened) else {
            return write!(out, "{}", Quoted(data));
        };
        write!(out, "{}", Quoted(&data[..end]))?;
        self.paint(REMARK, format_args!(" … {} more characters", data[end..].chars().count()), out)
    }
}
