//! The tree as its author wrote it: tags paired, and nothing implied or moved.
//!
//! [`pairing`] runs the tokenizer and pairs each end tag with a start tag. Only then is the tree
//! built, so an optional end tag counts as left out only if it really is: `<p><div></div></p>`
//! nests, and `<p>a<div></div>` does not.

mod optional_end;
mod pairing;
#[cfg(test)]
mod tests;

use self::optional_end::SearchLimits;
use self::pairing::{TagRole, WrittenTag};
use crate::spec::Name;
use crate::tokenizer::{DoctypeFields, Lexeme, Run, Tape};
use crate::tree_builder::draft::{Draft, Place};
use crate::tree_builder::record::{NodeRecord, ROOT};
use crate::tree_builder::{Tree, quirks};
use crate::{Document, NodeKind, Parser, QuirksMode, probe};

impl Document {
    /// The same source, read as its author wrote it.
    ///
    /// Each end tag pairs with the nearest open start tag of its name, and nothing is implied,
    /// moved or dropped, so there may be several top-level nodes. Void elements and `<x/>` are
    /// empty. An element whose optional end tag is left out ends where HTML says. An end tag
    /// with no start tag is a [`NodeKind::StrayEndTag`], and an unfinished tag is text.
    ///
    /// ```
    /// let document = tureen::Document::parse("<td>1<td>2</td><x:y/></b>")?.as_written();
    /// let top: Vec<_> = document.root().children().map(|node| node.source().unwrap()).collect();
    /// assert_eq!(top, ["<td>1", "<td>2</td>", "<x:y/>", "</b>"]);
    /// # Ok::<(), tureen::Error>(())
    /// ```
    #[must_use]
    pub fn as_written(&self) -> Document {
        let parser = self.parser.clone().as_written(true);
        let masked = parser.masked(self.source(), &self.tree);
        let mut tree = build(masked.as_deref().unwrap_or(self.source()), &parser);
        if masked.is_some() {
            tree.tape.unmask(self.source());
        }
        Document::new(self.source.clone(), tree, parser, self.encoding_source())
    }
}

/// The tokens that an as-written tree of the text has. Of the parser's options, only the context
/// and its way of ending comments count.
pub(super) fn tape_of(text: &str, parser: &Parser) -> Tape {
    let mut plain = Parser::new().legacy_comments(parser.legacy_comments);
    plain.context.clone_from(&parser.context);
    pairing::pair(text, &plain).tape
}

pub(crate) fn build(text: &str, parser: &Parser) -> Tree {
    let paired = pairing::pair(text, parser);
    let root = NodeRecord::new(NodeKind::Fragment, 0);
    let mut builder = WrittenTreeBuilder {
        tree: Draft::new(root, text.len()),
        open: vec![Open::ROOT],
        tops: Vec::new(),
        is_quirks_mode: parser.context.is_none() && starts_in_quirks_mode(text, &paired.tape),
    };
    builder.read(text, &paired.tape, &paired.tags);
    let (nodes, runs) = builder.tree.finish();
    Tree {
        tape: paired.tape,
        nodes,
        runs,
        errors: Vec::new(),
        quirks_mode: QuirksMode::NoQuirks,
        declared_encoding: paired.declared_encoding,
    }
}

/// A doctype counts only if nothing but whitespace and comments comes before it.
fn starts_in_quirks_mode(text: &str, tape: &Tape) -> bool {
    for token in 0..tape.newest() {
        match tape.lexeme(token) {
            Lexeme::Doctype => {
                let fields = DoctypeFields::read(tape.span(token).of(text), &mut |_| {});
                return quirks::mode_for(&fields) == QuirksMode::Quirks;
            }
            Lexeme::StartTag | Lexeme::EndTag => break,
            Lexeme::Bom | Lexeme::Instruction => {}
            Lexeme::Comment | Lexeme::LegacyComment | Lexeme::BogusComment => {}
            lexeme if Run::of_token(text, lexeme, tape.span(token)).is_blank(text) => {}
            _ => break,
        }
    }
    true
}

#[derive(Clone, Copy)]
struct Open {
    node: u32,
    name: Name,
    /// The index of its start tag among the tags.
    tag: u32,
    /// The position of the next open element of the same name, further out, or 0.
    same_name_below: u32,
    limits: SearchLimits,
}

impl Open {
    const ROOT: Open = Open {
        node: ROOT,
        name: Name::NONE,
        tag: u32::MAX,
        same_name_below: 0,
        limits: SearchLimits::NONE,
    };
}

struct WrittenTreeBuilder {
    tree: Draft,
    open: Vec<Open>,
    /// The position in `open` of the topmost element of each name.
    tops: Vec<u32>,
    /// Whether a browser reads the page in quirks mode, where `<p>a<table>` nests.
    is_quirks_mode: bool,
}

impl WrittenTreeBuilder {
    fn read(&mut self, text: &str, tape: &Tape, tags: &[WrittenTag]) {
        self.tops.resize(Name::KNOWN_KEYS, 0);
        let mut tags = tags.iter().zip(0..);
        for token in 0..tape.newest() {
            let kind = match tape.lexeme(token) {
                Lexeme::Bom | Lexeme::End => continue,
                Lexeme::StartTag | Lexeme::EndTag => {
                    if let Some((tag, index)) = tags.next() {
                        self.tag(tag, index, token);
                    }
                    continue;
                }
                Lexeme::Doctype => NodeKind::Doctype,
                Lexeme::Comment | Lexeme::LegacyComment | Lexeme::BogusComment => NodeKind::Comment,
                Lexeme::Instruction => NodeKind::ProcessingInstruction,
                lexeme => {
                    let mut run = Run::of_token(text, lexeme, tape.span(token));
                    run.decoding = run.decoding.in_foreign_content();
                    if !run.span.is_empty() {
                        self.tree.insert_text(Place::last_in(self.current().node), run);
                    }
                    continue;
                }
            };
            self.tree.append(self.current().node, NodeRecord::new(kind, token));
        }
        self.close_through(1, tape.newest());
    }

    fn current(&self) -> &Open {
        &self.open[self.open.len() - 1]
    }

    fn tag(&mut self, tag: &WrittenTag, index: u32, token: u32) {
        match tag.role {
            TagRole::Stray => {
                self.tree
                    .append(self.current().node, NodeRecord::new(NodeKind::StrayEndTag, token));
            }
            TagRole::Closes(start_tag) => {
                while self.current().tag != start_tag {
                    self.close_current(token, false);
                }
                self.close_current(token, true);
            }
            TagRole::Empty | TagRole::Paired | TagRole::Unpaired => {
                self.start_tag(tag, index, token)
            }
        }
    }

    fn start_tag(&mut self, tag: &WrittenTag, index: u32, token: u32) {
        let limits = self.current().limits;
        if let Some(position) =
            limits.lowest_closed_by(tag.name, self.is_quirks_mode, |name| self.tops[name.key()])
        {
            self.close_through(position, token);
        }
        let record = NodeRecord::new(NodeKind::Element, token);
        let record = NodeRecord { name: tag.name, attributes: tag.attributes, ..record };
        let node = self.tree.append(self.current().node, record);
        if tag.role != TagRole::Empty {
            let position = self.open.len() as u32;
            let limits =
                self.current().limits.inside(tag.name, position, tag.role == TagRole::Paired);
            let top = self.tops.get_mut(tag.name.key());
            let same_name_below = top.map_or(0, |top| std::mem::replace(top, position));
            self.open.push(Open { node, name: tag.name, tag: index, same_name_below, limits });
        }
    }

    fn close_through(&mut self, position: u32, token: u32) {
        while self.open.len() > position as usize {
            self.close_current(token, false);
        }
    }

    fn close_current(&mut self, token: u32, has_end_tag: bool) {
        probe::step();
        let Some(open) = self.open.pop() else { return };
        if let Some(top) = self.tops.get_mut(open.name.key()) {
            *top = open.same_name_below;
        }
        let end = self.tree.len();
        let record = &mut self.tree[open.node];
        (record.end, record.close, record.has_end_tag) = (end, token, has_end_tag);
    }
}
