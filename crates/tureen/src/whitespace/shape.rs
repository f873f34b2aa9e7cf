//! How a node takes part in the lines around it and inside it, at worst.

use super::css::Doubts;
use super::is_blank;
use crate::names::{Name, Traits};
use crate::tokenizer::Content;
use crate::{Attribute, Namespace, Node, NodeKind};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Outside {
    /// Ends the line before it, and its own.
    Block,
    /// Either a block or nothing: hidden, floated, a comment, or whitespace.
    Skipped,
    #[default]
    Inline,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    pub outside: Outside,
    /// Whether its content starts and ends a line.
    pub has_block_edges: bool,
    /// Whether it is never styled by being empty, as with `head`.
    pub has_only_blocks: bool,
    /// Inline, with nothing generated at its edges.
    pub is_plain_inline: bool,
    pub preserves: bool,
    /// In a `ruby` or an `option`, blocks become inline.
    flattens: bool,
}

impl Shape {
    pub const ROOT: Shape = Shape::new(Outside::Block, true);

    const fn new(outside: Outside, has_block_edges: bool) -> Shape {
        Shape {
            outside,
            has_block_edges,
            has_only_blocks: false,
            is_plain_inline: false,
            preserves: false,
            flattens: false,
        }
    }

    pub fn of_child(self, node: Node<'_>, doubts: Doubts) -> Shape {
        let text = node.document.source();
        let own = match node.kind() {
            NodeKind::Element if self.flattens => Shape {
                preserves: element(node, doubts).preserves,
                ..Shape::new(Outside::Inline, false)
            },
            NodeKind::Element => element(node, doubts),
            NodeKind::Text if node.runs().all(|run| is_blank(run.span.of(text))) => {
                Shape::new(Outside::Skipped, false)
            }
            NodeKind::Text | NodeKind::Fragment => Shape::new(Outside::Inline, false),
            // In a part of a page, it closes an element that another part has opened.
            NodeKind::StrayEndTag if ends_block(node) => Shape::new(Outside::Block, false),
            NodeKind::StrayEndTag => Shape::new(Outside::Inline, false),
            _ => Shape::new(Outside::Skipped, false),
        };
        Shape {
            preserves: own.preserves || self.preserves,
            flattens: own.flattens || self.flattens,
            ..own
        }
    }
}

fn ends_block(stray: Node<'_>) -> bool {
    let name = stray.data().and_then(|name| stray.document.tree.tape.names.find(&name));
    name.is_some_and(|name| name.is(Traits::BLOCK | Traits::TABLE_PART) || name == Name::HEAD)
}

fn element(node: Node<'_>, doubts: Doubts) -> Shape {
    let name = node.record().name;
    let mut shape = match name.namespace() {
        Namespace::Html => html(node),
        _ => foreign(node),
    };
    if name == Name::HEAD || name == Name::HTML {
        // The parser itself drops and moves the whitespace around these.
        return Shape { preserves: doubts.has(Doubts::PRESERVES), ..shape };
    }
    if doubts.has(Doubts::INLINE_OUTSIDE) && !name.is(Traits::HIDDEN) {
        shape.outside = Outside::Inline;
    } else if doubts.has(Doubts::SKIPPED) && shape.outside == Outside::Block {
        shape.outside = Outside::Skipped;
    }
    shape.has_block_edges &= !doubts.has(Doubts::INLINE_INSIDE);
    shape.is_plain_inline = name.is(Traits::FORMATTING) || name == Name::SPAN;
    shape.is_plain_inline &= !doubts.has(Doubts::INLINE_INSIDE);
    shape.preserves |= doubts.has(Doubts::PRESERVES);
    shape
}

fn hides(attribute: Attribute<'_>) -> bool {
    let name = &attribute.record.name;
    matches!(name.len(), 6 | 7)
        && ["hidden", "popover"].iter().any(|it| it.eq_ignore_ascii_case(attribute.raw_name()))
}

fn html(node: Node<'_>) -> Shape {
    let name = node.record().name;
    let parent = node.document.record(node.record().parent).name;
    let is_block = name.is(Traits::BLOCK | Traits::TABLE_PART) || name == Name::BR;
    let outside = match name {
        // These are drawn apart from the text around them.
        Name::LEGEND | Name::SUMMARY | Name::DIALOG => Outside::Skipped,
        Name::TABLE if node.has_attribute("align") => Outside::Skipped,
        Name::SOURCE | Name::TRACK if parent != Name::PICTURE => Outside::Skipped,
        _ if parent == Name::HEAD || name.is(Traits::HIDDEN) => Outside::Skipped,
        _ if is_block && node.written_attributes().any(hides) => Outside::Skipped,
        _ if is_block => Outside::Block,
        _ => Outside::Inline,
    };
    let has_block_edges = is_block
        || name.is(Traits::INLINE_BLOCK)
        || matches!(name, Name::HEAD | Name::DATALIST | Name::VIDEO | Name::AUDIO)
        || name == Name::NOSCRIPT && parent == Name::HEAD;
    Shape {
        has_only_blocks: matches!(name, Name::HTML | Name::HEAD | Name::BODY),
        preserves: name.is(Traits::PREFORMATTED)
            || Content::of(name, node.document.parser.scripting) != Content::Data,
        flattens: matches!(name, Name::RUBY | Name::OPTION),
        ..Shape::new(outside, has_block_edges)
    }
}

/// Between the parts of a drawing or a formula whitespace means nothing, and in their text, much.
fn foreign(node: Node<'_>) -> Shape {
    let name = node.record().name;
    let parent = node.document.record(node.record().parent).name;
    let holds_text = name.is(Traits::BOUNDS_SCOPE)
        || matches!(
            name.local(),
            Name::TEXT | Name::TSPAN | Name::STYLE | Name::SCRIPT | Name::ANNOTATION
        );
    let is_part = parent.is(Traits::FOREIGN) && name.local() != Name::MATH;
    let outside = if is_part { Outside::Block } else { Outside::Inline };
    Shape { preserves: holds_text, ..Shape::new(outside, true) }
}
