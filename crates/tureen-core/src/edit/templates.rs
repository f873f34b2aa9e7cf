//! Refusing edits whose meaning depends on the branch that a template takes.

use super::plan::{NodeEdit, Plan, TagEdit};
use super::{EditError, EditErrorKind};
use crate::reading::template::{Blocks, Pieces};
use crate::source::Span;
use crate::{Attribute, Dialect, Document, Node};

pub(super) fn check(
    document: &Document,
    plan: &Plan<'_>,
    pieces: &Pieces,
) -> Result<(), EditError> {
    if let Some(tag) = plan.tags().find(|tag| is_made_by_code(tag, pieces)) {
        let reason = "the template's code makes that attribute, so change it there";
        return Err(EditErrorKind::Template.at(tag.owner, reason));
    }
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

/// Whether an edited attribute is on the tag in a form that the edit cannot reach.
fn is_made_by_code(tag: &TagEdit<'_>, pieces: &Pieces) -> bool {
    let (text, edits) = (tag.owner.document.source(), &tag.attributes);
    let in_svelte = |attribute: Attribute<'_>| {
        let (name, value) = (attribute.record.name.of(text), attribute.record.value.of(text));
        let shorthand = name.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
        // An array or an object of classes works only as the whole value.
        let is_list = value.strip_prefix('{').is_some_and(|it| it.trim().starts_with(['[', '{']));
        shorthand.or(name.strip_prefix("bind:")).is_some_and(|it| edits.concerns(it.trim()))
            || name == "class" && is_list && edits.toggles_any()
    };
    let in_blade = |attribute: Attribute<'_>| {
        let mut inside = pieces.touching(attribute.record.name).iter();
        inside
            .any(|piece| printed_by_blade(piece.span.of(text)).iter().any(|it| edits.concerns(it)))
    };
    match pieces.dialect {
        Some(Dialect::Svelte) => tag.owner.written_attributes().any(in_svelte),
        Some(Dialect::Blade) => tag.owner.written_attributes().any(in_blade),
        _ => false,
    }
}

/// The attributes that `@class([…])` or `{{ $attributes->merge(['class' => 'a']) }}` prints.
fn printed_by_blade(piece: &str) -> Vec<&str> {
    const DIRECTIVES: [&str; 7] =
        ["class", "style", "checked", "selected", "disabled", "readonly", "required"];
    if let Some(directive) = piece.strip_prefix('@') {
        let name = directive.split('(').next().unwrap_or_default().trim();
        return Vec::from_iter(DIRECTIVES.into_iter().find(|&it| it == name));
    }
    if !piece.contains("$attributes") {
        return Vec::new();
    }
    let is_quote = |it: char| matches!(it, '"' | '\'');
    let keys = (piece.rsplit("=>").skip(1))
        .filter_map(|before| before.trim_end().strip_suffix(is_quote)?.rsplit(is_quote).next());
    let methods = [("->class(", "class"), ("->style(", "style")].into_iter();
    keys.chain(methods.filter(|it| piece.contains(it.0)).map(|it| it.1)).collect()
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
