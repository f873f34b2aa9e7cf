//! Edits that must be right with scripts on and off.
//!
//! With scripts off, the `img` of `<head><noscript><img></noscript>` lands in the body. Removing
//! that tree's `noscript` would leave the image live for everyone. So where the content of a
//! `noscript` leaks, before the edit or after it, the batch is applied to the
//! [tree in which it does not](crate::reading), and verified there.

use std::collections::HashMap;

use super::batch::{self, Blame, Queue};
use super::plan::Change;
use super::{EditError, EditErrorKind};
use crate::scan::contains_any;
use crate::spec::Name;
use crate::tree_builder::attributes_shape_the_tree;
use crate::{Document, Edge, Node, NodeKind, Origin, probe};

pub(super) fn apply(
    document: &Document,
    queue: &Queue<'_>,
    blame: Blame,
) -> Result<Document, EditError> {
    let is_ours = |(node, _): &(Node<'_>, Change)| std::ptr::eq(node.document, document);
    if queue.is_empty() || !document.may_leak_noscript() || !queue.iter().all(is_ours) {
        return batch::apply(document, queue, blame);
    }
    if queue.iter().all(|(node, change)| is_alike_with_scripts_on(*node, change)) {
        return batch::apply(document, queue, blame);
    }
    if document.leaks_noscript() {
        // A node that only the leak made, such as a clone, can be edited only where it exists.
        return contained(document, queue, blame)
            .unwrap_or_else(|| batch::apply(document, queue, blame));
    }
    match batch::apply(document, queue, blame) {
        Ok(result) if !result.leaks_noscript() => Ok(result),
        Err(error) if !queue.iter().any(|(node, change)| concerns_noscript(*node, change)) => {
            Err(error)
        }
        outcome => contained(document, queue, blame).unwrap_or(outcome),
    }
}

/// Whether a change can neither end a `noscript` nor alter a tree, so that one reading is as good
/// as the other. That holds for the attributes of most tags, since their new values are escaped.
fn is_alike_with_scripts_on(node: Node<'_>, change: &Change) -> bool {
    let has_no_tag = |text: &str| !contains_any(text.as_bytes(), *b"<");
    let is_plain = match change {
        Change::SetAttribute(_, value) => has_no_tag(value),
        Change::AddClass(classes) => has_no_tag(classes),
        Change::RemoveAttribute(_) | Change::RemoveClass(_) => true,
        _ => false,
    };
    is_plain
        && !probe::plain()
        && node.origin() == Origin::Written
        && !attributes_shape_the_tree(node.record().name)
        && node
            .start_tag()
            .is_some_and(|tag| has_no_tag(&tag.text_span().of(node.document.source())[1..]))
}

/// Whether a change that is misplaced with scripts off may be in its place with scripts on.
fn concerns_noscript(node: Node<'_>, change: &Change) -> bool {
    let is_noscript = |node: Node<'_>| node.record().name == Name::NOSCRIPT;
    let markup = match change {
        Change::SetContent(it) | Change::Prepend(it) | Change::Append(it) => &it.source,
        Change::Before(it) | Change::After(it) | Change::Replace(it) => &it.source,
        Change::Wrap(markup) => markup,
        _ => return false,
    };
    is_noscript(node)
        || node.parent().is_some_and(is_noscript)
        || markup.to_ascii_lowercase().contains("<noscript")
}

/// `None` if an edited node has no counterpart in the tree without leaks.
fn contained(
    document: &Document,
    queue: &Queue<'_>,
    blame: Blame,
) -> Option<Result<Document, EditError>> {
    let limit = |error| EditErrorKind::Limit.at(queue[0].0, error);
    let contained = match document.with_noscript_contained() {
        Ok(contained) => contained,
        Err(error) => return Some(Err(limit(error))),
    };
    let all = contained.root().traverse().with_template_contents();
    let by_place: HashMap<_, _> = all
        .filter_map(|edge| match edge {
            Edge::Enter(node) => Some((Identity::of(node)?, node)),
            Edge::Leave(_) => None,
        })
        .collect();
    let moved = queue
        .iter()
        .map(|(node, change)| Some((*by_place.get(&Identity::of(*node)?)?, change.clone())));
    let moved: Vec<_> = moved.collect::<Option<_>>()?;
    Some(match batch::apply(&contained, &moved, blame) {
        Ok(result) => result.parsed_again(&document.parser).map_err(limit),
        Err(error) => {
            let blamed = moved.iter().position(|(node, _)| node.id() == error.node());
            Err(error.blaming(queue[blamed.unwrap_or(0)].0))
        }
    })
}

/// What tells a node in any tree of one source.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Root,
    /// `html`, `head` or `body`, which one tree may imply before the tag that the other uses.
    Frame(Name),
    /// The offset of its opening token.
    Markup(u32),
    /// Where its first and its last run lie.
    Text(u32, u32),
    /// An implied `tbody` or the like, by the offset of the tag that implied it.
    Implied(Name, u32),
}

impl Identity {
    fn of(node: Node<'_>) -> Option<Identity> {
        let name = node.record().name;
        let start = || node.opening_token().text_span().start;
        Some(match (node.kind(), node.origin()) {
            _ if node.id == 0 => Identity::Root,
            _ if matches!(name, Name::HTML | Name::HEAD | Name::BODY) => Identity::Frame(name),
            (NodeKind::Fragment, _) | (_, Origin::Cloned) => return None,
            (NodeKind::Text, _) => {
                Identity::Text(node.runs().next()?.span.start, node.runs().last()?.span.end)
            }
            (_, Origin::Implied) => Identity::Implied(name, start()),
            _ => Identity::Markup(start()),
        })
    }
}
