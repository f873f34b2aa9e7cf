//! Hover, matching places, and the way from a reference to its target.

use std::path::Path;

use gen_lsp_types::{self as lsp, DocumentHighlightKind, Location, MarkupKind, Uri};
use tureen::Unit;
use tureen::check::Rule;
use tureen::check::assist;
use tureen::project::site::Target;

use super::{File, Result};
use crate::buffer::{Buffer, uri_of};
use crate::text::Positions;

/// The word under the cursor is described, and then each rule that reports that place.
pub(super) fn hover(file: File<'_>, parameters: lsp::HoverParams) -> Result<Option<lsp::Hover>> {
    let cursor = file.cursor(&parameters.text_document_position_params);
    let (mut span, mut parts) = (None, Vec::new());
    if let Some(hover) = assist::hover(file.document, cursor) {
        (span, parts) = (Some(hover.span), vec![hover.markdown]);
    }
    let here = file.snapshot.diagnostics().iter().filter(|it| it.span().contains(&cursor));
    for explanation in here.filter_map(|it| Rule::from_code(it.code())).map(assist::explain) {
        if !parts.contains(&explanation) {
            parts.push(explanation);
        }
    }
    let kind = if file.session.client.takes_markdown {
        MarkupKind::Markdown
    } else {
        MarkupKind::PlainText
    };
    Ok((!parts.is_empty()).then(|| lsp::Hover {
        contents: lsp::MarkupContent { kind, value: parts.join("\n\n---\n\n") }.into(),
        range: span.map(|it| file.positions.range(it)),
    }))
}

pub(super) fn highlights(
    file: File<'_>,
    parameters: lsp::DocumentHighlightParams,
) -> Result<Vec<lsp::DocumentHighlight>> {
    let spans =
        assist::matching(file.document, file.cursor(&parameters.text_document_position_params));
    let highlight = |span| {
        lsp::DocumentHighlight::new(file.positions.range(span), Some(DocumentHighlightKind::Text))
    };
    Ok(spans.into_iter().map(highlight).collect())
}

pub(super) fn references(
    file: File<'_>,
    parameters: lsp::ReferenceParams,
) -> Result<Vec<Location>> {
    let mentions =
        assist::mentions(file.document, file.cursor(&parameters.text_document_position_params));
    let wanted =
        mentions.into_iter().filter(|it| !it.is_target || parameters.context.include_declaration);
    Ok(wanted.map(|it| file.location(it.span)).collect())
}

/// An id may be given more than once, as in each branch of a template.
pub(super) fn definition(
    file: File<'_>,
    parameters: lsp::DefinitionParams,
) -> Result<Vec<Location>> {
    let cursor = file.cursor(&parameters.text_document_position_params);
    let mentions = assist::mentions(file.document, cursor);
    if !mentions.is_empty() {
        return Ok(mentions
            .into_iter()
            .filter(|it| it.is_target)
            .map(|it| file.location(it.span))
            .collect());
    }
    let in_other_file = |(_, target)| match target {
        Target::File(path, fragment) => place_in(file, &path, fragment.as_deref()),
        Target::Web(_) => None,
    };
    Ok(file.snapshot.links(Some(cursor)).into_iter().filter_map(in_other_file).collect())
}

/// The element that the fragment names, or else the top. What is open counts before what is saved.
fn place_in(from: File<'_>, path: &Path, fragment: Option<&str>) -> Option<Location> {
    let is_it = |it: &&Buffer| {
        it.path.as_ref().is_some_and(|it| it.canonicalize().is_ok_and(|it| it == path))
    };
    if let Some(buffer) = from.session.buffers.values().find(is_it) {
        let file = File::new(from.session, buffer).ok()?;
        return Some(
            file.location(
                fragment.and_then(|it| assist::anchor(file.document, it)).unwrap_or(0..0),
            ),
        );
    }
    let saved = || {
        let (fragment, document) = (fragment?, from.snapshot.open_linked(path).ok()?);
        let span = assist::anchor(&document, fragment)?;
        let positions = Positions { document: &document, ..from.positions };
        let position = |it| positions.in_saved_file(document.offset_of_index(it, Unit::Utf8));
        Some(lsp::Range::new(position(span.start), position(span.end)))
    };
    Some(Location::new(uri_of(path)?, saved().unwrap_or_default()))
}

pub(super) fn links(file: File<'_>, _: lsp::DocumentLinkParams) -> Result<Vec<lsp::DocumentLink>> {
    let link = |(span, target)| {
        let target = match target {
            Target::File(path, _) => uri_of(&path)?,
            Target::Web(url) => Uri(url),
        };
        Some(lsp::DocumentLink {
            range: file.positions.range(span),
            target: Some(target),
            tooltip: None,
            data: None,
        })
    };
    Ok(file.snapshot.links(None).into_iter().filter_map(link).collect())
}
