//! Renaming an element in both its tags, or an id with the references to it.

use std::ops::Range;

use super::pairs::{may_have_other_tags, name_spans, named_at};
use super::urls::kind_of;
use super::{Change, has_cursor, ids, raw_text, start_tags, with_tree};
use crate::Document;
use crate::check::intent::{Element, IntendedTree};
use crate::source::Span;
use crate::spec::attributes::ValueKind;
use crate::tokenizer::AttributeRecord;

const NOTHING_THERE: &str = "only an element or an id can be renamed";

/// The outcome of [`rename`].
#[derive(Debug)]
pub struct Renamed {
    /// In order.
    pub changes: Vec<Change>,
    /// What may have to be changed by hand.
    pub warning: Option<String>,
}

/// The name that [`rename`] would change at the cursor.
///
/// # Errors
///
/// Why nothing can be renamed there.
pub fn renamed_span(document: &Document, cursor: usize) -> Result<Range<usize>, String> {
    with_tree(document, |tree| {
        if let Some(element) = named_at(tree, cursor) {
            let names = tag_names(element)?;
            let is_on_end_tag =
                element.end_tag().is_some_and(|it| it.span().start as usize <= cursor);
            return Ok(names[usize::from(is_on_end_tag)].range());
        }
        let mut spans = ids::mentions_at(tree, cursor).into_iter().map(|it| it.span);
        spans.find(|it| has_cursor(Span::new(it.start, it.end), cursor)).ok_or(NOTHING_THERE.into())
    })
}

/// Gives the element or the id at the cursor a new name.
///
/// # Errors
///
/// If nothing can be renamed there, or not to that name.
pub fn rename(document: &Document, cursor: usize, new: &str) -> Result<Renamed, String> {
    let is_in_name = |it: char| it.is_alphanumeric() || "-_.:".contains(it);
    if new.is_empty() || !new.chars().all(is_in_name) {
        return Err("the new name may have only letters, digits, `-`, `_`, `.` and `:`".into());
    }
    let change = |span| Change { span, text: new.to_owned() };
    with_tree(document, |tree| {
        if let Some(element) = named_at(tree, cursor) {
            if !new.starts_with(|it: char| it.is_ascii_alphabetic()) {
                return Err("the name of an element starts with a letter from a to z".into());
            }
            let changes = tag_names(element)?.into_iter().map(|it| change(it.range())).collect();
            return Ok(Renamed { changes, warning: None });
        }
        let mentions = ids::mentions_at(tree, cursor);
        let old = &mentions.first().ok_or(NOTHING_THERE)?.name;
        if let Some(taken) = ids::target(tree, new).filter(|_| old != new) {
            return Err(format!("line {} already has the id {new}", tree.line(taken.start as u32)));
        }
        let in_code = line_in_code(tree, old).map(|line| ("script or style", line));
        let place = in_code.or_else(|| Some(("attribute", line_in_attribute(tree, old)?)));
        let warning = place.map(|(what, line)| {
            format!("the {what} on line {line} seems to name this id, and was not changed")
        });
        Ok(Renamed { changes: mentions.into_iter().map(|it| change(it.span)).collect(), warning })
    })
}

fn tag_names(element: Element<'_>) -> Result<Vec<Span>, String> {
    if may_have_other_tags(element) {
        return Err("this element has tags in several branches of the template".into());
    }
    Ok(name_spans(element))
}

/// The first line on which a script or a style has `#id`, `"id"` or `'id'`.
fn line_in_code(tree: &IntendedTree<'_>, id: &str) -> Option<usize> {
    let text = tree.text();
    start_tags(tree).filter_map(raw_text).find_map(|code| {
        let mut starts = code.of(text).match_indices(id).map(|it| code.start as usize + it.0);
        let is_whole = |&start: &usize| {
            text[..start].ends_with(['#', '"', '\''])
                && !text[start + id.len()..].starts_with(goes_on)
        };
        starts.find(is_whole).map(|start| tree.line(start as u32))
    })
}

fn goes_on(next: char) -> bool {
    next.is_alphanumeric() || "-_".contains(next)
}

/// The first line on which an attribute names the id in a way that is no mention: in a branch of a
/// template, or as the start of an animation.
fn line_in_attribute(tree: &IntendedTree<'_>, id: &str) -> Option<usize> {
    let text = tree.text();
    let names_it = |element: Element<'_>, attribute: &AttributeRecord| {
        let value = attribute.value.of(text);
        value.match_indices(id).any(|(at, _)| {
            let (before, after) = (&value[..at], &value[at + id.len()..]);
            let is_whole = !before.ends_with(goes_on)
                && !after.starts_with(goes_on)
                && !after.starts_with("{{");
            let takes_ids = || {
                let kind = kind_of(element, attribute);
                matches!(kind, Some(ValueKind::IdReference | ValueKind::IdReferences))
            };
            let is_in_branch = || {
                tree.template_pieces().around(attribute.value.start + at as u32).is_none()
                    && (before.ends_with(['}', '>']) && takes_ids()
                        || before.ends_with("}#")
                        || before.ends_with(">#"))
            };
            let is_timing =
                matches!(attribute.name.of(text), "begin" | "end") && after.starts_with('.');
            is_whole && (is_timing || is_in_branch())
        })
    };
    start_tags(tree).find_map(|element| {
        let found = element.attributes().iter().find(|it| names_it(element, it))?;
        Some(tree.line(found.value.start))
    })
}
