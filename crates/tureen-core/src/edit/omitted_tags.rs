//! Writing out the tags that an author left out, where an edit needs them.
//!
//! An omitted tag relies on what follows it. When an edit changes that, the tag is written out,
//! unless the new neighbour serves as well.

use std::collections::HashSet;

use super::extents::{is_implied_container, is_left_open};
use crate::rewrite::splice::Splices;
use crate::spec::{Name, Traits};
use crate::{Node, NodeKind, Origin};

/// What comes next in the intended tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Next {
    Element(Name),
    Text {
        is_blank: bool,
        starts_with_newline: bool,
    },
    /// A comment, or the element that a stray `</p>` or `</br>` makes.
    Other,
    EndOf(Name),
    EndOfInput,
}

impl Next {
    pub fn text(data: &str) -> Next {
        Next::Text {
            is_blank: data.trim_ascii().is_empty(),
            starts_with_newline: data.starts_with('\n'),
        }
    }

    /// The first thing that is written for a node.
    pub fn first_in(node: Node<'_>) -> Option<Next> {
        let mut nodes = (node.id..node.record().end).map(|id| node.document.at(id));
        let first = nodes.find(|&node| !is_implied_container(node) && node.id != 0)?;
        Some(match first.kind() {
            NodeKind::Element if first.origin() != Origin::Implied => {
                Next::Element(first.record().name)
            }
            NodeKind::Text => Next::text(&first.text_data()),
            _ => Next::Other,
        })
    }
}

/// An element that has ended in the intended tree, with no end tag to say so.
pub(super) struct Unclosed {
    pub name: Name,
    pub written_name: Box<str>,
    pub at: u32,
    /// Whether an edit made it, or gave it its name.
    pub is_new: bool,
    /// The token that opened it, unless it is part of inserted markup.
    pub start_tag: Option<u32>,
}

/// An implied element that is waiting for its first child.
pub(super) struct UnwrittenStart {
    pub name: Name,
    pub at: u32,
    /// Whether content is put into it by name, which must then be in it and nowhere else.
    pub is_target: bool,
    /// Its index in the intended tree.
    pub item: usize,
}

/// The omitted tags that rely on whatever comes next.
#[derive(Default)]
pub(super) struct OmittedTags {
    /// Innermost first.
    unclosed: Vec<Unclosed>,
    /// Whether the source has changed since the last token that is kept.
    pub is_changed: bool,
    pub unwritten_start: Option<UnwrittenStart>,
    /// The start of a `pre` that has no content yet, where a newline would be dropped.
    pub empty_pre: Option<u32>,
    /// The start tags of formatting elements that the parser will not reopen after the edits, as
    /// they are removed or have been given an end tag.
    pub no_longer_cloned: HashSet<u32>,
    line_end: &'static str,
}

impl OmittedTags {
    pub fn new(line_end: &'static str) -> OmittedTags {
        OmittedTags { line_end, ..OmittedTags::default() }
    }

    /// Writes the tags that `next` needs before it. If one is the start tag of an implied element,
    /// returns that element's index in the intended tree.
    pub fn prepare_for(&mut self, next: Next, splices: &mut Splices, cause: u32) -> Option<usize> {
        let is_changed = std::mem::take(&mut self.is_changed);
        if is_changed && !self.is_closed_by(next) {
            for open in &self.unclosed {
                splices.insert(open.at, &format!("</{}>", open.written_name), cause);
                if open.name.is(Traits::FORMATTING) {
                    self.no_longer_cloned.extend(open.start_tag);
                }
            }
        }
        self.unclosed.clear();
        if let Some(at) = self.empty_pre.take().filter(|_| is_changed)
            && let Next::Text { starts_with_newline: true, .. } = next
        {
            splices.insert(at, self.line_end, cause);
        }
        let unwritten_start = self.unwritten_start.take().filter(|_| is_changed)?;
        let needs_tag = match next {
            Next::Element(child) => !unwritten_start.name.is_implied_by(child),
            Next::Text { is_blank: true, .. } if !unwritten_start.is_target => {
                (self.unwritten_start, self.is_changed) = (Some(unwritten_start), true);
                return None;
            }
            _ => unwritten_start.is_target,
        };
        let name = crate::spec::Interner::default().text(unwritten_start.name).to_owned();
        needs_tag.then(|| splices.insert(unwritten_start.at, &format!("<{name}>"), cause))?;
        Some(unwritten_start.item)
    }

    fn is_closed_by(&self, next: Next) -> bool {
        let Some(outermost) = self.unclosed.last() else { return true };
        let mut pairs = self.unclosed.windows(2);
        let end_together = pairs.all(|pair| pair[0].name.is_ended_with(pair[1].name));
        match next {
            Next::EndOfInput => {
                self.unclosed.iter().all(|it| !it.is_new || it.name.has_optional_end())
            }
            Next::Element(sibling) => end_together && outermost.name.is_ended_by_sibling(sibling),
            Next::EndOf(parent) => end_together && outermost.name.is_ended_with(parent),
            // The parser moves whitespace around these anyway.
            Next::Text { is_blank, .. } => {
                is_blank
                    && self
                        .unclosed
                        .iter()
                        .all(|it| matches!(it.name, Name::HEAD | Name::BODY | Name::HTML))
            }
            Next::Other => false,
        }
    }

    pub fn has_unclosed(&self) -> bool {
        !self.unclosed.is_empty()
    }

    pub fn leave_open(&mut self, element: Unclosed) {
        self.is_changed |= element.is_new;
        self.unclosed.push(element);
    }

    /// Notes the elements that are still open where a subtree ends.
    pub fn leave_subtree(&mut self, root: Node<'_>, at: u32, is_new: bool) {
        let is_open = |node: &Node<'_>| node.id == 0 || is_left_open(*node);
        let chain = std::iter::successors(Some(root).filter(is_open), |node| {
            node.last_child().filter(is_open)
        });
        let chain: Vec<_> =
            chain.filter(|&node| node.id != 0 && !is_implied_container(node)).collect();
        for &node in chain.iter().rev() {
            self.leave_open(Unclosed {
                name: node.record().name,
                written_name: written_name(node).into(),
                at,
                is_new,
                start_tag: (!is_new).then_some(node.record().open),
            });
        }
    }
}

pub(super) fn written_name(element: Node<'_>) -> &str {
    let span = element.start_tag().and_then(|tag| tag.tag_name_span());
    span.map_or(element.name(), |span| span.of(element.document.source()))
}
