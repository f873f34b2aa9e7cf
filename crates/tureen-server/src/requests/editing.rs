//! Completion, formatting and renaming.

use gen_lsp_types::{self as lsp, CompletionItemKind, InsertTextFormat, MessageType, TextEdit};
use tureen::check::assist::{self, Completion, CompletionKind};

use super::{Failure, File, Result};

/// How many of a formatter's warnings are shown in its one message.
const MOST_WARNINGS: usize = 3;

pub(super) fn completion(
    file: File<'_>,
    parameters: lsp::CompletionParams,
) -> Result<lsp::CompletionList> {
    let found =
        assist::completions(file.document, file.cursor(&parameters.text_document_position_params));
    let range = file.positions.range(found.span);
    let item = |(rank, completion): (usize, Completion)| {
        let Completion { kind, label, suffix, description } = completion;
        // Only the names from our own tables have a place to go on typing, so no `$` needs escaping.
        let (text, format) = match suffix {
            (before, "") => ([&label, before].concat(), None),
            (before, after) if file.session.client.takes_snippets => {
                (format!("{label}{before}$1{after}"), Some(InsertTextFormat::Snippet))
            }
            _ => (label.clone(), None),
        };
        lsp::CompletionItem {
            label,
            kind: Some(match kind {
                CompletionKind::Element | CompletionKind::EndTag => CompletionItemKind::Property,
                CompletionKind::Attribute => CompletionItemKind::Field,
                CompletionKind::Keyword => CompletionItemKind::Value,
                CompletionKind::Id => CompletionItemKind::Reference,
            }),
            documentation: description.map(|it| lsp::Documentation::String(it.to_owned())),
            sort_text: Some(format!("{rank:06}")),
            insert_text_format: format,
            text_edit: Some(TextEdit::new(range, text).into()),
            ..lsp::CompletionItem::default()
        }
    };
    let items = found.all.into_iter().enumerate().map(item).collect();
    Ok(lsp::CompletionList { items, ..lsp::CompletionList::default() })
}

/// The editor's own options, such as its width of a tab, are not used: the result is to pass
/// `tureen fmt --check`.
pub(super) fn format(
    file: File<'_>,
    _: lsp::DocumentFormattingParams,
) -> Result<Option<Vec<TextEdit>>> {
    Ok(formatted(file, None))
}

pub(super) fn format_range(
    file: File<'_>,
    parameters: lsp::DocumentRangeFormattingParams,
) -> Result<Option<Vec<TextEdit>>> {
    Ok(formatted(file, Some(parameters.range)))
}

/// A refusal is shown as a message, since some editors pass over an error in formatting.
fn formatted(file: File<'_>, range: Option<lsp::Range>) -> Option<Vec<TextEdit>> {
    let formatted = file.snapshot.format(range.map(|it| file.text.span(it)));
    let warn = |message: String| file.session.tell(MessageType::Warning, message);
    let formatted = formatted.map_err(|cause| warn(format!("not formatted: {cause}"))).ok()?;
    match formatted.warnings.split_at(formatted.warnings.len().min(MOST_WARNINGS)) {
        ([], _) => {}
        (shown, []) => warn(shown.join("\n")),
        (shown, rest) => warn(format!("{}\nand {} more", shown.join("\n"), rest.len())),
    }
    Some(file.positions.edits(formatted.changes))
}

pub(super) fn linked_ranges(
    file: File<'_>,
    parameters: lsp::LinkedEditingRangeParams,
) -> Result<Option<lsp::LinkedEditingRanges>> {
    let names =
        assist::linked_names(file.document, file.cursor(&parameters.text_document_position_params));
    Ok(names.map(|names| lsp::LinkedEditingRanges {
        ranges: names.map(|it| file.positions.range(it)).into(),
        // Without it, an editor would stop at the `-` of a custom element.
        word_pattern: Some("[A-Za-z0-9_.:-]*".to_owned()),
    }))
}

pub(super) fn prepare_rename(
    file: File<'_>,
    parameters: lsp::PrepareRenameParams,
) -> Result<lsp::Range> {
    let span =
        assist::renamed_span(file.document, file.cursor(&parameters.text_document_position_params));
    Ok(file.positions.range(span.map_err(Failure::refusal)?))
}

pub(super) fn rename(file: File<'_>, parameters: lsp::RenameParams) -> Result<lsp::WorkspaceEdit> {
    let cursor = file.cursor(&parameters.text_document_position_params);
    let renamed =
        assist::rename(file.document, cursor, &parameters.new_name).map_err(Failure::refusal)?;
    for warning in [renamed.warning, link_by_file_name(&file, cursor)].into_iter().flatten() {
        file.session.tell(MessageType::Warning, warning);
    }
    Ok(file.workspace_edit(file.positions.edits(renamed.changes)))
}

/// A warning if a link such as `a.html#id`, in a.html, names the id at the cursor.
fn link_by_file_name(file: &File<'_>, cursor: usize) -> Option<String> {
    let id = assist::mentions(file.document, cursor).into_iter().next()?.name;
    let end = format!("{}#{id}", file.buffer.path.as_ref()?.file_name()?.to_str()?);
    let mut urls = assist::urls(file.document).all.into_iter().map(|(_, url)| url);
    let url = urls.find(|url| url.rsplit('/').next() == Some(&*end))?;
    Some(format!("the link to {url} seems to name this id, and was not changed"))
}
