//! Refusing edits whose meaning depends on the branch that a template takes.

use super::plan::{NodeEdit, Plan, TagEdit};
use super::{EditError, EditErrorKind};
use crate::source::Span;
use crate::template::{Blocks, Pieces};
use crate::{Document, Node};

pub(super) fn check(
    document: &Document,
    plan: &Plan<'_>,
    pieces: &Pieces,
) -> Result<(), EditError> {
    if !pieces.has_logic() {
        return Ok(());
    }
    let blocks = Blocks::new(pieces);
    for (&id, edit) in &plan.nodes {
        let node = document.at(id);
        let is_split = node.outer().is_some_and(|span| id != 0 && !blocks.is_balanced(span));
        if is_split && needs_both_ends(node, edit, plan.tag(id)) {
            let reason = "it does not end in the branch of the template that it starts in";
            return Err(EditErrorKind::Template.at(node, reason));
        }
    }
    match plan.tags().find(|tag| is_conditional(tag, pieces, &blocks)) {
        Some(tag) => {
            let reason = "the template decides whether it has that attribute or class";
            Err(EditErrorKind::Template.at(tag.owner, reason))
        }
        None => Ok(()),
    }
}

fn needs_both_ends(node: Node<'_>, edit: &NodeEdit<'_>, tag: Option<&TagEdit<'_>>) -> bool {
    let needs_end = !edit.appended.is_empty() || !edit.after.is_empty();
    needs_end && node.end_tag().is_none()
        || edit.replacement.is_some()
        || edit.content.is_some()
        || !edit.wrappers.is_empty()
        || tag.is_some_and(|tag| tag.is_unwrapped || tag.name.is_some())
}

fn is_conditional(tag: &TagEdit<'_>, pieces: &Pieces, blocks: &Blocks<'_>) -> bool {
    let Some(start_tag) = tag.owner.start_tag().map(|it| it.text_span()) else { return false };
    if pieces.touching(start_tag).is_empty() {
        return false;
    }
    // The words outside template syntax that are in a branch, or glued to a statement.
    let doubtful_words = |span: Span| {
        let inside = pieces.touching(span);
        let starts = std::iter::once(span.start).chain(inside.iter().map(|it| it.span.end));
        let ends = inside.iter().map(|it| it.span.start).chain([span.end]);
        let parts = starts.zip(ends).filter(|(start, end)| start < end);
        parts.flat_map(move |(start, end)| {
            let part = Span { start, end }.of(tag.owner.document.source());
            let is_in_branch = !blocks.is_balanced(Span { end: start, ..start_tag });
            let is_glued = move |word: &str| {
                start > span.start && part.starts_with(word)
                    || end < span.end && part.ends_with(word)
            };
            part.split_ascii_whitespace().filter(move |word| is_in_branch || is_glued(word))
        })
    };
    tag.owner.written_attributes().any(|attribute| {
        doubtful_words(attribute.record.name).any(|name| tag.attributes.concerns(name))
            || attribute.raw_name().eq_ignore_ascii_case("class")
                && doubtful_words(attribute.record.value).any(|class| tag.attributes.toggles(class))
    })
}
