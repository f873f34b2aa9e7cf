//! From the blocks that are kept to the nodes that are left out.
//!
//! Blocks only speak for text. Images, rules, line breaks and empty cells go with the text
//! around them.

use tureen_core::Node;
use tureen_core::render::{Display, ElementName as Name, NodeSet, ShownEdge, ShownNode};

use super::features::Page;
use super::marks::{Mark, Marks, is_hidden, written};
use super::outline::{Hidden, is_control, is_media};

/// Classes that frameworks use for text that is not drawn, and that generators of documentation
/// use for the links beside each heading.
const UNSEEN_CLASSES: [&str; 9] = [
    "sr-only",
    "visually-hidden",
    "visuallyhidden",
    "screen-reader-text",
    "show-for-sr",
    "headerlink",
    "header-anchor",
    "hash-link",
    "mw-editsection",
];

const NO_ILLUSTRATION: Marks = Marks::of(&[Mark::Advert, Mark::Related, Mark::Share, Mark::Byline]);

struct Pruner<'a> {
    page: &'a Page<'a, 'a>,
    kept: &'a [bool],
    /// For each element of the outline, whether it holds kept text or an illustration.
    is_wanted: Vec<bool>,
    is_illustration: Vec<bool>,
    /// The index of the node after the last illustration that was entered.
    illustration_end: usize,
    next_element: usize,
    /// The block of the next text.
    block: usize,
    next_text: usize,
    /// Whether kept text stands on the current line.
    line_has_text: bool,
    left_out: NodeSet,
}

/// Adds to `left_out` the outermost nodes that are not content.
pub(super) fn prune(page: &Page<'_, '_>, kept: &[bool], left_out: &NodeSet) -> NodeSet {
    let outline = page.outline;
    let elements = 0..outline.elements.len();
    let is_illustration: Vec<_> = elements.map(|at| is_illustration(page, kept, at)).collect();
    let mut pruner = Pruner {
        page,
        kept,
        is_wanted: wanted_elements(page, kept, &is_illustration),
        is_illustration,
        illustration_end: 0,
        next_element: 0,
        block: 0,
        next_text: 0,
        line_has_text: false,
        left_out: left_out.clone(),
    };
    let mut walk = outline.elements[0].node.shown().with_hidden().without(left_out);
    while let Some(edge) = walk.next() {
        match edge {
            ShownEdge::Enter(element) if walk.depth() > 1 && !pruner.keeps(element) => {
                pruner.left_out.insert(element.node());
                walk.skip_children();
            }
            ShownEdge::Text(text) => pruner.text(text.node()),
            ShownEdge::Enter(element) | ShownEdge::Leave(element) => {
                let ends_line = matches!(element.display(), Display::Block | Display::Cell);
                pruner.line_has_text &= !ends_line || pruner.left_out.contains(element.node());
            }
        }
    }
    pruner.left_out
}

fn wanted_elements(page: &Page<'_, '_>, kept: &[bool], is_illustration: &[bool]) -> Vec<bool> {
    let outline = page.outline;
    let mut is_wanted = is_illustration.to_vec();
    for (block, _) in outline.blocks.iter().zip(kept).filter(|(_, kept)| **kept) {
        for text in &outline.texts[block.texts.clone()] {
            is_wanted[text.parent] = true;
        }
    }
    for (index, element) in outline.elements.iter().enumerate().rev() {
        is_wanted[element.parent] |= is_wanted[index];
    }
    is_wanted
}

/// Whether it is a picture with a caption, in the middle of the content. The picture is kept even
/// if the caption is not.
fn is_illustration(page: &Page<'_, '_>, kept: &[bool], index: usize) -> bool {
    let (element, marks) = (&page.outline.elements[index], page.structure.places[index].marks);
    let (blocks, is_kept) = (&element.blocks, |at: usize| kept.get(at) == Some(&true));
    element.tally.images > 0
        && (1..=3).contains(&blocks.len())
        && marks.has_any(Marks::of(&[Mark::FigureElement, Mark::Caption]))
        && !marks.has_any(NO_ILLUSTRATION)
        && !marks.has(Mark::Hidden)
        && element.tally.linked * 2 <= element.tally.length
        && is_kept(blocks.start.wrapping_sub(1))
        && is_kept(blocks.end)
}

fn is_unseen(element: Node<'_>) -> bool {
    let classes = written(element, "class").unwrap_or_default();
    let has_unseen_class = classes.split_ascii_whitespace().any(|it| UNSEEN_CLASSES.contains(&it));
    // A hidden formula is the source of the picture beside it.
    let is_formula = || element.children().any(|child| child.element_name() == Name::MATH);
    (has_unseen_class || is_hidden(element)) && !is_formula()
}

impl Pruner<'_> {
    /// Moves on to the first text at or after `node`.
    fn advance_to(&mut self, node: Node<'_>) {
        let outline = self.page.outline;
        while outline.texts.get(self.next_text).is_some_and(|text| text.id < node.id()) {
            self.next_text += 1;
        }
        while outline.blocks.get(self.block).is_some_and(|it| it.texts.end <= self.next_text) {
            self.block += 1;
        }
    }

    /// `None` if the element has no text. Call this in tree order: it never looks back.
    fn place_in_outline(&mut self, element: Node<'_>) -> Option<usize> {
        let elements = &self.page.outline.elements;
        while elements.get(self.next_element)?.node.id() < element.id() {
            self.next_element += 1;
        }
        (elements[self.next_element].node.id() == element.id()).then_some(self.next_element)
    }

    /// Whether the text before this point is kept, and whether the text after it is.
    fn neighbours_are_kept(&self) -> (bool, bool) {
        let is_kept = |block: usize| self.kept.get(block) == Some(&true);
        let block = self.page.outline.blocks.get(self.block);
        let is_inside = block.is_some_and(|block| block.texts.start < self.next_text);
        (is_kept(self.block.wrapping_sub(usize::from(!is_inside))), is_kept(self.block))
    }

    fn text(&mut self, node: Node<'_>) {
        self.advance_to(node);
        let next = self.page.outline.texts.get(self.next_text);
        if next.is_some_and(|text| text.id == node.id()) {
            if self.kept[self.block] {
                self.line_has_text = true;
            } else {
                self.left_out.insert(node);
            }
        }
    }

    fn keeps(&mut self, element: ShownNode<'_>) -> bool {
        let (node, name) = (element.node(), element.name());
        let outline = self.page.outline;
        let in_outline = self.place_in_outline(node);
        if in_outline.is_some_and(|at| self.is_illustration[at]) {
            self.illustration_end = self.illustration_end.max(node.index_range().end);
        }
        if let Some(at) = in_outline.filter(|&at| self.is_wanted[at]) {
            let is_within_block = outline.elements[at].blocks.is_empty();
            return !(outline.hidden == Hidden::Doubted && is_within_block && is_unseen(node));
        }
        self.advance_to(node);
        let (follows_content, precedes_content) = self.neighbours_are_kept();
        let is_box = name == Name::INPUT && written(node, "type") == Some("checkbox");
        match element.display() {
            // Without one cell, those after it would move to another column.
            Display::Cell => true,
            Display::LineBreak => follows_content,
            _ if is_control(name) => is_box && precedes_content,
            _ if node.id().index() < self.illustration_end => {
                name != Name::NOSCRIPT && (is_media(name) || holds_media(node))
            }
            // An emptied block stays if it is all that parts two lines of content.
            display if in_outline.is_some() => self.line_has_text && display == Display::Block,
            _ if is_hidden(node) || matches!(name, Name::BUTTON | Name::NOSCRIPT) => false,
            Display::Row | Display::RowGroup => follows_content || precedes_content,
            _ if name == Name::HR => follows_content && precedes_content,
            _ if is_media(name) => self.stands_with_content(node),
            Display::Block => {
                self.line_has_text || holds_media(node) && self.stands_with_content(node)
            }
            _ => true,
        }
    }

    /// Whether a node without text stands next to content in its own parent.
    fn stands_with_content(&self, node: Node<'_>) -> bool {
        let Some(parent) = node.parent() else { return true };
        let (follows_content, precedes_content) = self.neighbours_are_kept();
        let is_in_parent = |text: usize| {
            let text = self.page.outline.texts.get(text);
            text.is_some_and(|text| parent.index_range().contains(&text.id.index()))
        };
        let has_text_before = is_in_parent(self.next_text.wrapping_sub(1));
        match (has_text_before, is_in_parent(self.next_text)) {
            (true, true) => follows_content || precedes_content,
            (true, false) => follows_content,
            (false, true) => precedes_content,
            (false, false) => true,
        }
    }
}

/// Only the start of a large element is searched, which keeps deep nests linear.
fn holds_media(element: Node<'_>) -> bool {
    element.descendants().take(64).any(|node| is_media(node.element_name()))
}
