//! Repairs at the place where new and old content meet.
//!
//! An omitted tag relies on what follows it. When an edit changes that, the tag is written out,
//! unless the new neighbour serves as well.

use super::places::{is_left_open, is_scaffolding};
use crate::names::Name;
use crate::splice::Splices;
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
        let first = nodes.find(|&node| !is_scaffolding(node) && node.id != 0)?;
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
pub(super) struct Dangling {
    pub name: Name,
    pub written_name: Box<str>,
    pub at: u32,
    /// Whether an edit made it, or gave it its name.
    pub is_new: bool,
}

/// An implied element that is waiting for its first child.
pub(super) struct Awaiting {
    pub name: Name,
    pub at: u32,
    /// Whether content is put into it by name, which must then be in it and nowhere else.
    pub is_target: bool,
    pub item: usize,
}

#[derive(Default)]
pub(super) struct Seam {
    /// Innermost first.
    dangling: Vec<Dangling>,
    /// Whether the source has changed since the last token that is kept.
    pub is_changed: bool,
    pub awaiting: Option<Awaiting>,
    /// The start of a `pre` that has no content yet, where a newline would be dropped.
    pub fresh_pre: Option<u32>,
    pub line_end: &'static str,
}

impl Seam {
    pub fn new(line_end: &'static str) -> Seam {
        Seam { line_end, ..Seam::default() }
    }

    /// Makes the repairs that `next` needs. Returns the item of an implied element that has got
    /// its start tag.
    pub fn meet(&mut self, next: Next, splices: &mut Splices, cause: u32) -> Option<usize> {
        let is_changed = std::mem::take(&mut self.is_changed);
        if is_changed && !self.is_closed_by(next) {
            for open in &self.dangling {
                splices.insert(open.at, &format!("</{}>", open.written_name), cause);
            }
        }
        self.dangling.clear();
        if let Some(at) = self.fresh_pre.take().filter(|_| is_changed)
            && let Next::Text { starts_with_newline: true, .. } = next
        {
            splices.insert(at, self.line_end, cause);
        }
        let awaiting = self.awaiting.take().filter(|_| is_changed)?;
        let needs_tag = match next {
            Next::Element(child) => !awaiting.name.is_implied_by(child),
            Next::Text { is_blank: true, .. } if !awaiting.is_target => {
                (self.awaiting, self.is_changed) = (Some(awaiting), true);
                return None;
            }
            _ => awaiting.is_target,
        };
        let name = crate::names::Interner::default().text(awaiting.name).to_owned();
        needs_tag.then(|| splices.insert(awaiting.at, &format!("<{name}>"), cause))?;
        Some(awaiting.item)
    }

    fn is_closed_by(&self, next: Next) -> bool {
        let Some(outermost) = self.dangling.last() else { return true };
        let mut pairs = self.dangling.windows(2);
        let goes_as_one = pairs.all(|pair| pair[0].name.is_ended_with(pair[1].name));
        match next {
            Next::EndOfInput => {
                self.dangling.iter().all(|it| !it.is_new || it.name.has_optional_end())
            }
            Next::Element(sibling) => goes_as_one && outermost.name.is_ended_by_sibling(sibling),
            Next::EndOf(parent) => goes_as_one && outermost.name.is_ended_with(parent),
            // The parser moves whitespace around these anyway.
            Next::Text { is_blank, .. } => {
                is_blank
                    && self
                        .dangling
                        .iter()
                        .all(|it| matches!(it.name, Name::HEAD | Name::BODY | Name::HTML))
            }
            Next::Other => false,
        }
    }

    pub fn has_dangling(&self) -> bool {
        !self.dangling.is_empty()
    }

    pub fn leave_open(&mut self, element: Dangling) {
        self.is_changed |= element.is_new;
        self.dangling.push(element);
    }

    /// Notes the elements that are still open where a subtree ends.
    pub fn leave_subtree(&mut self, root: Node<'_>, at: u32, is_new: bool) {
        let is_open = |node: &Node<'_>| node.id == 0 || is_left_open(*node);
        let chain = std::iter::successors(Some(root).filter(is_open), |node| {
            node.last_child().filter(is_open)
        });
        let chain: Vec<_> = chain.filter(|&node| node.id != 0 && !is_scaffolding(node)).collect();
        for &node in chain.iter().rev() {
            self.leave_open(Dangling {
                name: node.record().name,
                written_name: written_name(node).into(),
                at,
                is_new,
            });
        }
    }
}

pub(super) fn written_name(element: Node<'_>) -> &str {
    let span = element.start_tag().and_then(|tag| tag.tag_name_span());
    span.map_or(element.name(), |span| span.of(element.document.source()))
}
