//! How a node takes part in the lines around it and inside it, at worst.

use std::iter::successors;

use super::css::Doubts;
use super::is_blank_text;
use crate::spec::display::{DefaultDisplay, HIDING_ATTRIBUTES};
use crate::spec::{Name, Traits};
use crate::tokenizer::Content;
use crate::{Attribute, Dialect, Namespace, Node, NodeKind};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Outside {
    /// Ends the line before it, and its own.
    Block,
    /// Either a block or nothing: hidden, floated, a comment, or whitespace.
    Skipped,
    #[default]
    Inline,
}

impl Outside {
    /// Whether there is an edge on one side of the node, given whether there is one on the other.
    #[inline(always)]
    pub fn passes(self, has_edge: bool) -> bool {
        (self == Outside::Block) | (self == Outside::Skipped) & has_edge
    }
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
    /// The root of a file that may be printed in mid-line.
    pub const PART_OF_LINE: Shape = Shape::new(Outside::Inline, false);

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

    #[inline(always)]
    pub fn of_element(self, child: Node<'_>, doubts: Doubts) -> Shape {
        self.around(match element(child, doubts) {
            Shape { preserves, .. } if self.flattens => {
                Shape { preserves, ..Shape::new(Outside::Inline, false) }
            }
            own => own,
        })
    }

    #[inline(always)]
    pub fn of_other_child(self, node: Node<'_>) -> Shape {
        self.around(match node.kind() {
            NodeKind::Text if is_blank_text(node) => Shape::new(Outside::Skipped, false),
            NodeKind::Text | NodeKind::Fragment => Shape::new(Outside::Inline, false),
            // In a part of a page, it closes an element that another part has opened.
            NodeKind::StrayEndTag if ends_block(node) => Shape::new(Outside::Block, false),
            NodeKind::StrayEndTag => Shape::new(Outside::Inline, false),
            _ => Shape::new(Outside::Skipped, false),
        })
    }

    /// A child's own shape, with what it inherits.
    #[inline(always)]
    fn around(self, own: Shape) -> Shape {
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

#[inline(always)]
fn element(node: Node<'_>, doubts: Doubts) -> Shape {
    let name = node.record().name;
    let dialect = node.document.parser.template_dialect().filter(|it| it.has_components());
    if dialect.is_some() && name.local() == Name::TEMPLATE {
        // It stands for its content, or at the top of a file of Vue's, is the component.
        let is_whole = dialect == Some(Dialect::Vue) && is_whole_component(node);
        return if is_whole { Shape::ROOT } else { Shape::PART_OF_LINE };
    }
    let mut shape = match name.namespace() {
        Namespace::Html => html(node),
        _ => foreign(node),
    };
    if dialect.is_some()
        && shape.outside == Outside::Block
        && node.written_attributes().any(may_hide)
    {
        shape.outside = Outside::Skipped;
    }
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

/// Whether a `template` is all the markup of its file, and not a `<template v-if>` in a snippet.
fn is_whole_component(template: Node<'_>) -> bool {
    // Where only the content shows Vue, an unknown element is likelier a component than a block.
    let has_custom_blocks = template.document.parser.dialect == Some(Dialect::Vue);
    let shows_nothing = |node: Node<'_>| match node.kind() {
        NodeKind::Element => match node.record().name {
            Name::SCRIPT | Name::STYLE => true,
            name => has_custom_blocks && !name.is_known(),
        },
        NodeKind::Comment => true,
        _ => is_blank_text(node),
    };
    template.record().parent == 0
        && !template.written_attributes().any(may_hide)
        && successors(template.previous_sibling(), |it| it.previous_sibling()).all(shows_nothing)
        && successors(template.next_sibling(), |it| it.next_sibling()).all(shows_nothing)
}

#[inline(always)]
fn has_hiding_attribute(element: Node<'_>) -> bool {
    let (tape, text) = (&element.document.tree.tape, element.document.source());
    tape.attributes_in(element.record().attributes).iter().any(|attribute| {
        let is = |name: &&str| attribute.name.of(text).eq_ignore_ascii_case(name);
        matches!(attribute.name.len(), 6 | 7) && HIDING_ATTRIBUTES.iter().any(is)
    })
}

/// Whether a component's compiler may leave the element out for this attribute.
fn may_hide(attribute: Attribute<'_>) -> bool {
    const DIRECTIVES: [&str; 7] =
        ["v-if", "v-else-if", "v-else", "v-for", "v-show", ":hidden", "[hidden]"];
    attribute.raw_name().starts_with('*') || DIRECTIVES.contains(&attribute.raw_name())
}

#[inline(always)]
fn html(node: Node<'_>) -> Shape {
    let name = node.record().name;
    let parent = node.document.record(node.record().parent).name;
    let display = name.default_display();
    let is_block = display.ends_lines();
    let outside = match name {
        // These are drawn apart from the text around them.
        Name::LEGEND | Name::SUMMARY | Name::DIALOG => Outside::Skipped,
        Name::TABLE if node.has_attribute("align") => Outside::Skipped,
        Name::SOURCE | Name::TRACK if parent != Name::PICTURE => Outside::Skipped,
        _ if parent == Name::HEAD || display == DefaultDisplay::None => Outside::Skipped,
        _ if is_block && has_hiding_attribute(node) => Outside::Skipped,
        _ if is_block => Outside::Block,
        _ => Outside::Inline,
    };
    let has_block_edges = is_block
        || display == DefaultDisplay::InlineBlock
        || matches!(name, Name::HEAD | Name::DATALIST | Name::VIDEO | Name::AUDIO)
        || name == Name::NOSCRIPT && parent == Name::HEAD;
    Shape {
        has_only_blocks: name.is_skeleton(),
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
