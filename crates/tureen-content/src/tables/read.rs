//! Reading a table and those nested in it, in one walk.
//!
//! A cell's text includes that of the tables in it. So all text goes into one buffer, of which
//! each cell is a range, and deep nesting costs no more than its markup.

use std::ops::Range;

use tureen_core::Node;
use tureen_core::render::{Display, ElementName, NodeSet, ShownEdge, ShownNode};

use super::grid::Outline;
use crate::scripts::Scripts;
use crate::spaces::{push_collapsed, space_for, split_blanks};
use crate::style::{Hiding, hiding};

/// A table whose cells have no slots yet.
pub(super) struct Draft<'d> {
    pub node: Node<'d>,
    pub caption: Option<Piece<'d>>,
    pub outline: Outline<Piece<'d>>,
    /// The cell or caption that the walk is in.
    open: Option<Piece<'d>>,
}

/// An element, and where its text is in the buffer.
#[derive(Clone, Debug)]
pub(super) struct Piece<'d> {
    pub node: Node<'d>,
    pub text: Range<usize>,
}

/// The buffer of text, and `table` with all the tables that show in it, innermost first.
pub(super) fn read<'d>(table: Node<'d>, left_out: &NodeSet) -> (String, Vec<Draft<'d>>) {
    let mut walk = table.shown().with_folded().without(left_out);
    let mut reader = Reader::default();
    while let Some(edge) = walk.next() {
        match edge {
            ShownEdge::Text(text) => reader.text.add(text),
            ShownEdge::Leave(element) => reader.leave(element),
            ShownEdge::Enter(element) => {
                match hiding(element.node()).filter(|_| walk.depth() > 1) {
                    None => reader.enter(element),
                    Some(Hiding::Invisible) if element.display() == Display::Cell => {
                        reader.enter(element);
                        walk.skip_children();
                    }
                    Some(_) => {
                        walk.skip_children();
                        walk.next();
                    }
                }
            }
        }
    }
    (reader.text.buffer, reader.finished)
}

#[derive(Default)]
struct Reader<'d> {
    text: Text,
    scripts: Scripts,
    open: Vec<Draft<'d>>,
    finished: Vec<Draft<'d>>,
}

impl<'d> Reader<'d> {
    fn enter(&mut self, element: ShownNode<'d>) {
        self.text.part_at(element);
        let (node, start) = (element.node(), self.text.buffer.len());
        self.scripts.enter(element, &self.text.buffer);
        if element.name() == ElementName::TABLE {
            self.open.push(Draft { node, caption: None, outline: Outline::new(), open: None });
        } else if let Some(table) = self.open.last_mut().filter(|it| it.open.is_none()) {
            match element.name() {
                ElementName::TD | ElementName::TH | ElementName::CAPTION => {
                    self.scripts.forget();
                    table.open = Some(Piece { node, text: start..start });
                }
                _ => table.outline.enter(node),
            }
        }
    }

    fn leave(&mut self, element: ShownNode<'d>) {
        match element.display() {
            Display::LineBreak => self.text.line_ends += 1,
            _ => self.text.part_at(element),
        }
        self.scripts.leave(element, &mut self.text.buffer);
        let node = element.node();
        let Some(table) = self.open.last_mut() else { return };
        if let Some(mut piece) = table.open.take_if(|it| it.node == node) {
            piece.text.end = self.text.buffer.len();
            match element.name() {
                ElementName::CAPTION => _ = table.caption.get_or_insert(piece),
                _ => table.outline.add_cell(node, piece),
            }
        } else if node == table.node {
            self.finished.extend(self.open.pop());
        } else if element.display() == Display::RowGroup && table.open.is_none() {
            table.outline.end_group();
        }
    }
}

/// Text laid out in lines. What separates two words is held back until the second has come.
#[derive(Default)]
struct Text {
    buffer: String,
    line_ends: usize,
    space: Option<char>,
}

impl Text {
    /// Notes what the start or the end of an element puts between words.
    fn part_at(&mut self, element: ShownNode<'_>) {
        match element.display() {
            _ if element.name() == ElementName::P => self.line_ends = self.line_ends.max(2),
            Display::Cell => self.space = Some('\t'),
            _ if element.name().namespace() != tureen_core::Namespace::Html => {}
            Display::Block | Display::Row => self.line_ends = self.line_ends.max(1),
            Display::Float if element.name() != ElementName::IMG => {
                self.line_ends = self.line_ends.max(1);
            }
            _ => {}
        }
    }

    fn add(&mut self, text: ShownNode<'_>) {
        let data = text.text();
        if text.keeps_whitespace() {
            self.separate();
            let is_kept = |it: &char| *it >= ' ' || matches!(it, '\n' | '\t');
            return self.buffer.extend(data.chars().filter(is_kept));
        }
        let (before, words, after) = split_blanks(&data);
        self.space = self.space.or_else(|| space_for(before));
        if !words.is_empty() {
            self.separate();
            push_collapsed(&mut self.buffer, words);
            self.space = space_for(after);
        }
    }

    fn separate(&mut self) {
        match (std::mem::take(&mut self.line_ends), self.space.take()) {
            (0, space) => self.buffer.extend(space),
            (count, _) => self.buffer.extend(std::iter::repeat_n('\n', count)),
        }
    }
}
