//! One walk that cuts a page's text into blocks, and notes the elements that hold them.
//!
//! A block is a paragraph, a heading, a list item, a row of plain cells or the like. It is kept or
//! dropped as a whole.

use std::borrow::Cow;
use std::hash::Hasher;
use std::ops::{AddAssign, Range};

use tureen_core::render::{Display, ElementName as Name, NodeSet, ShownEdge, ShownNode};
use tureen_core::{Node, NodeId};

use super::characters::{Characters, Ending, is_blank};
use crate::words::{QuickHasher, written};

/// A cell with more nodes than this is taken to lay out the page, and is no part of a row's block.
const MOST_NODES_IN_PLAIN_CELL: usize = 12;

/// Text outside links counts as prose from this length of block on.
const SHORTEST_PROSE: u32 = 60;

pub(super) struct Outline<'d> {
    /// The elements that hold text, in tree order. The first is where the walk started.
    pub elements: Vec<Element<'d>>,
    pub blocks: Vec<Block>,
    /// The text nodes that are not blank, in tree order.
    pub texts: Vec<Text<'d>>,
    pub hidden: Hidden,
}

/// What to make of elements that the page hides.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hidden {
    /// Being hidden speaks against them, but a folded tab may still be content.
    Doubted,
    AsShown,
}

pub(super) struct Text<'d> {
    pub id: NodeId,
    /// Without the ASCII whitespace around it.
    pub data: Cow<'d, str>,
    /// The element that it is a child of.
    pub parent: usize,
}

pub(super) struct Element<'d> {
    pub node: Node<'d>,
    /// The first element is its own parent.
    pub parent: usize,
    /// The blocks that lie wholly inside. A link in a sentence has none.
    pub blocks: Range<usize>,
    pub tally: Tally,
}

/// What an element or a group of them holds.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub length: u32,
    pub linked: u32,
    pub prose: u32,
    pub blocks: u32,
    pub headings: u32,
    pub prices: u32,
    pub images: u32,
    pub controls: u32,
    pub times: u32,
}

impl AddAssign for Tally {
    #[inline]
    fn add_assign(&mut self, other: Tally) {
        self.length += other.length;
        self.linked += other.linked;
        self.prose += other.prose;
        self.blocks += other.blocks;
        self.headings += other.headings;
        self.prices += other.prices;
        self.images += other.images;
        self.controls += other.controls;
        self.times += other.times;
    }
}

#[derive(Clone, Default)]
pub(super) struct Block {
    /// The innermost element around all of its text, which may be an inline one.
    pub holder: usize,
    /// The innermost element around it that is not inline.
    pub container: usize,
    pub texts: Range<usize>,
    pub characters: Characters,
    pub ending: Ending,
    /// 1 to 6 in a heading, and otherwise 0.
    pub heading_level: u8,
    /// How much of the length is in links, in links within the page, and so on.
    pub linked: u32,
    pub linked_within_page: u32,
    pub bold: u32,
    pub italic: u32,
    pub code: u32,
    pub links: u32,
    pub starts_with_link: bool,
    pub line_breaks: u32,
    /// How many images have come since the text before it.
    pub images_before: u32,
    /// Equal for blocks with equal text.
    pub fingerprint: u64,
}

impl Block {
    pub fn length(&self) -> u32 {
        self.characters.length
    }

    pub fn prose(&self) -> u32 {
        let unlinked = self.length() - self.linked;
        if unlinked >= SHORTEST_PROSE { unlinked } else { 0 }
    }

    fn tally(&self) -> Tally {
        Tally {
            length: self.length(),
            linked: self.linked,
            prose: self.prose(),
            blocks: 1,
            headings: u32::from(self.heading_level > 0),
            prices: u32::from(self.characters.currencies > 0 && self.length() < SHORTEST_PROSE),
            ..Tally::default()
        }
    }
}

/// Whether the element is never part of the content, whatever stands around it.
pub(super) fn is_control(name: Name) -> bool {
    matches!(name, Name::SELECT | Name::TEXTAREA | Name::INPUT | Name::SVG)
}

/// Whether the element is worth keeping although it has no text.
pub(super) fn is_media(name: Name) -> bool {
    matches!(name, Name::IMG | Name::VIDEO | Name::AUDIO | Name::IFRAME)
}

pub(super) fn heading_level(name: Name) -> u8 {
    let levels = [Name::H1, Name::H2, Name::H3, Name::H4, Name::H5, Name::H6];
    levels.iter().position(|&level| level == name).map_or(0, |index| index as u8 + 1)
}

/// An element that the walk is in, and what its text inherits.
#[derive(Clone, Copy, Default)]
struct Open {
    element: usize,
    container: usize,
    texts_before: usize,
    ends_block: bool,
    heading_level: u8,
    is_link: bool,
    is_link_within_page: bool,
    is_bold: bool,
    is_italic: bool,
    is_code: bool,
    /// In a `pre` or a formula, which is one block whatever it holds.
    is_unbreakable: bool,
}

struct Builder<'d> {
    outline: Outline<'d>,
    open: Vec<Open>,
    block: Block,
    /// How many elements have stayed open since the block's first text.
    shared_depth: usize,
    breaks_since_text: u32,
    images_since_text: u32,
    link_is_new: bool,
}

impl<'d> Outline<'d> {
    pub fn new(top: Node<'d>, left_out: &NodeSet) -> Outline<'d> {
        let nodes = top.index_range().len();
        let outline = Outline {
            elements: Vec::with_capacity(nodes / 3),
            blocks: Vec::with_capacity(nodes / 6),
            texts: Vec::with_capacity(nodes / 4),
            hidden: Hidden::Doubted,
        };
        let mut builder = Builder {
            outline,
            open: Vec::new(),
            block: Block::default(),
            shared_depth: 0,
            breaks_since_text: 0,
            images_since_text: 0,
            link_is_new: false,
        };
        let mut walk = top.shown().with_hidden().without(left_out);
        while let Some(edge) = walk.next() {
            match edge {
                ShownEdge::Enter(element) => {
                    builder.enter(element);
                    if is_control(element.name()) {
                        walk.skip_children();
                    }
                }
                ShownEdge::Text(text) if text.is_indentation() => {}
                ShownEdge::Text(text) => builder.text(text),
                ShownEdge::Leave(_) => builder.leave(),
            }
        }
        builder.outline.sum_up();
        builder.outline
    }

    fn sum_up(&mut self) {
        for (index, block) in self.blocks.iter().enumerate() {
            let holder = &mut self.elements[block.holder];
            holder.tally += block.tally();
            holder.blocks = joined(&holder.blocks, &(index..index + 1));
        }
        for index in (1..self.elements.len()).rev() {
            let Element { parent, tally, ref blocks, .. } = self.elements[index];
            self.elements[parent].blocks = joined(&self.elements[parent].blocks, blocks);
            self.elements[parent].tally += tally;
        }
    }

    /// The pieces of a block's text, each without the whitespace around it.
    pub fn pieces(&self, block: &Block) -> impl Iterator<Item = &str> {
        self.texts[block.texts.clone()].iter().map(|text| &*text.data)
    }

    pub fn name(&self, element: usize) -> Name {
        self.elements[element].node.element_name()
    }
}

#[inline]
fn trimmed(text: Cow<'_, str>) -> Cow<'_, str> {
    match text {
        Cow::Borrowed(text) => text.trim_ascii().into(),
        Cow::Owned(mut text) => {
            text.truncate(text.trim_ascii_end().len());
            text.drain(..text.len() - text.trim_ascii_start().len());
            text.into()
        }
    }
}

fn joined(one: &Range<usize>, other: &Range<usize>) -> Range<usize> {
    match (one.is_empty(), other.is_empty()) {
        (true, _) => other.clone(),
        (_, true) => one.clone(),
        _ => one.start.min(other.start)..one.end.max(other.end),
    }
}

fn ends_block(element: ShownNode<'_>) -> bool {
    match element.display() {
        Display::Block | Display::RowGroup | Display::Row => true,
        Display::Float => !element.name().is_void(),
        Display::Cell => element.node().index_range().len() > MOST_NODES_IN_PLAIN_CELL,
        _ => matches!(element.name(), Name::BUTTON | Name::NOSCRIPT),
    }
}

impl<'d> Builder<'d> {
    fn enter(&mut self, shown: ShownNode<'d>) {
        let (node, element) = (shown.node(), self.outline.elements.len());
        let parent = self.open.last().copied().unwrap_or_default();
        let ends_block = element == 0 || !parent.is_unbreakable && ends_block(shown);
        let container = if ends_block { element } else { parent.container };
        let texts_before = self.outline.texts.len();
        let mut open = Open { element, container, texts_before, ends_block, ..parent };
        let mut tally = Tally::default();
        if ends_block {
            self.end_block();
        }
        match shown.name() {
            Name::A => {
                if let Some(address) = written(node, "href") {
                    (open.is_link, self.link_is_new) = (true, true);
                    open.is_link_within_page = address.len() > 1 && address.starts_with('#');
                }
            }
            Name::B | Name::STRONG => open.is_bold = true,
            Name::I | Name::EM | Name::SMALL | Name::CITE => open.is_italic = true,
            Name::CODE | Name::KBD | Name::SAMP | Name::TT => open.is_code = true,
            Name::PRE | Name::MATH => (open.is_code, open.is_unbreakable) = (true, true),
            Name::BR if !parent.is_unbreakable => self.line_break(),
            Name::INPUT | Name::SELECT | Name::TEXTAREA | Name::BUTTON => tally.controls = 1,
            Name::TIME => tally.times = 1,
            name if is_media(name) => {
                tally.images = 1;
                self.images_since_text += 1;
            }
            name if name.is_heading() => open.heading_level = heading_level(name),
            _ => {}
        }
        self.outline.elements.push(Element { node, parent: parent.element, blocks: 0..0, tally });
        self.open.push(open);
    }

    /// Two in a row end a paragraph.
    fn line_break(&mut self) {
        self.breaks_since_text += 1;
        if self.breaks_since_text == 2 {
            self.end_block();
        }
    }

    fn leave(&mut self) {
        let Some(open) = self.open.pop() else { return };
        self.shared_depth = self.shared_depth.min(self.open.len());
        if open.ends_block {
            self.end_block();
        }
        let has_text = self.outline.texts.len() > open.texts_before;
        if !has_text
            && open.element > 0
            && let Some(empty) = self.outline.elements.pop()
        {
            self.outline.elements[empty.parent].tally += empty.tally;
        }
    }

    fn text(&mut self, shown: ShownNode<'d>) {
        let (node, text) = (shown.node(), trimmed(shown.text()));
        if is_blank(&text) {
            return;
        }
        let Some(&open) = self.open.last() else { return };
        let block = &mut self.block;
        if block.texts.is_empty() {
            self.shared_depth = self.open.len();
            block.texts.start = self.outline.texts.len();
            (block.container, block.heading_level) = (open.container, open.heading_level);
            (block.images_before, block.starts_with_link) = (self.images_since_text, open.is_link);
        } else {
            block.line_breaks += self.breaks_since_text;
        }
        (self.breaks_since_text, self.images_since_text) = (0, 0);
        block.holder = self.open[self.shared_depth - 1].element;

        let length_before = block.length();
        block.characters.add(&text);
        let length = block.length() - length_before;
        block.linked += length * u32::from(open.is_link);
        block.linked_within_page += length * u32::from(open.is_link_within_page);
        block.bold += length * u32::from(open.is_bold);
        block.italic += length * u32::from(open.is_italic);
        block.code += length * u32::from(open.is_code);
        block.links += u32::from(std::mem::take(&mut self.link_is_new) && open.is_link);
        self.outline.texts.push(Text { id: node.id(), data: text, parent: open.element });
        block.texts.end = self.outline.texts.len();
    }

    #[inline]
    fn end_block(&mut self) {
        if self.block.texts.is_empty() {
            return;
        }
        let mut block = std::mem::take(&mut self.block);
        let first = self.outline.texts[block.texts.start].data.as_bytes();
        let mut hasher = QuickHasher::FIXED;
        hasher.write(&first[..first.len().min(48)]);
        hasher.write_u64(block.length().into());
        block.fingerprint = hasher.finish();
        block.ending = Ending::of(&self.outline.texts[block.texts.end - 1].data);
        self.outline.blocks.push(block);
    }
}
