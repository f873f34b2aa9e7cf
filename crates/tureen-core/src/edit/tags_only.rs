//! The quick way to verify a batch that changes only attributes. Its twin is [`super::verify`].
//!
//! Every byte outside the splices is a copy. So if each token of the result starts where the
//! splices before it put it, only the edited tags need to be read again, and the trees can be
//! compared by their shape.

use super::plan::Plan;
use super::verify::is_edited_as;
use crate::rewrite::splice::Splices;
use crate::tokenizer::Lexeme;
use crate::tree_builder::record::NodeRecord;
use crate::{Document, NodeKind, probe};

/// Whether the result is certainly the intended tree. If not, it may still be.
pub(super) fn is_as_intended(
    old: &Document,
    plan: &Plan<'_>,
    splices: &Splices,
    new: &Document,
) -> bool {
    let (old_nodes, new_nodes) = (&old.tree.nodes, &new.tree.nodes);
    probe::steps(old_nodes.len());
    !probe::plain()
        && plan.nodes.is_empty()
        && old_nodes.len() == new_nodes.len()
        && old.tree.runs.len() == new.tree.runs.len()
        && has_the_same_tokens(old, splices, new)
        && old_nodes.iter().zip(new_nodes).all(|(old, new)| has_the_same_shape(old, new))
        && plan.edited_elements().all(|(id, tag)| is_edited_as(old.at(id), tag, new.at(id)))
}

/// Whether the splices lie inside start tags, and have only moved the tokens after them.
fn has_the_same_tokens(old: &Document, splices: &Splices, new: &Document) -> bool {
    let (old, new) = (&old.tree.tape.tokens, &new.tree.tape.tokens);
    if old.len() != new.len() {
        return false;
    }
    let (mut next, mut shift) = (0, 0u32);
    let mut compare_up_to = |offset: u32, shift: u32| {
        let mut is_alike = true;
        for (old, new) in old[next..].iter().zip(&new[next..]).take_while(|it| it.0.start < offset)
        {
            is_alike &= (old.lexeme == new.lexeme) & (old.start.wrapping_add(shift) == new.start);
            next += 1;
        }
        is_alike.then_some(next)
    };
    for splice in &splices.list {
        let Some(after @ 1..) = compare_up_to(splice.span.start, shift) else { return false };
        let is_inside = old.get(after).is_some_and(|it| splice.span.end < it.start);
        if !is_inside || old[after - 1].lexeme != Lexeme::StartTag {
            return false;
        }
        let (added, removed) = (splices.text_of(splice).len(), splice.span.len());
        shift = shift.wrapping_add(added as u32).wrapping_sub(removed as u32);
    }
    compare_up_to(u32::MAX, shift).is_some()
}

/// A text has offsets where other nodes have tokens, and only its length stays.
fn has_the_same_shape(old: &NodeRecord, new: &NodeRecord) -> bool {
    let extent = |node: &NodeRecord| node.close.wrapping_sub(node.open);
    (old.kind == new.kind)
        & (old.name == new.name)
        & (old.parent == new.parent)
        & (extent(old) == extent(new))
        & ((old.kind == NodeKind::Text) | (old.open == new.open))
}
