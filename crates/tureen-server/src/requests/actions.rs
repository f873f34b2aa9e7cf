//! Diagnostics, and what can be done about them.

use gen_lsp_types::{self as lsp, CodeAction, CodeActionKind, CodeActionTriggerKind, MessageType};
use serde_json::{Value, json};
use tureen::check::assist::{self, Change};
use tureen::check::{Diagnostic, Severity};

use super::{File, Result};

pub const FIX_ALL: &str = "source.fixAll.tureen";

/// With a whole page selected, a menu of every diagnostic's actions would be of no use.
const MOST_DIAGNOSTICS_IN_MENU: usize = 50;

pub(super) fn diagnostics(file: File<'_>) -> Vec<lsp::Diagnostic> {
    file.snapshot.diagnostics().iter().map(|it| diagnostic(file, it)).collect()
}

fn diagnostic(file: File<'_>, found: &Diagnostic) -> lsp::Diagnostic {
    let related = found.related().iter().map(|label| lsp::DiagnosticRelatedInformation {
        location: file.location(label.span()),
        message: label.message().to_owned(),
    });
    let message = match found.help() {
        Some(help) => [found.message(), "\nhelp: ", help].concat(),
        None => found.message().to_owned(),
    };
    let severity = match found.severity() {
        Severity::Error => lsp::DiagnosticSeverity::Error,
        _ => lsp::DiagnosticSeverity::Warning,
    };
    let has_related = file.session.client.takes_related_places && !found.related().is_empty();
    lsp::Diagnostic {
        range: file.positions.range(found.span()),
        severity: Some(severity),
        code: Some(lsp::Code::String(found.code().to_owned())),
        code_description: None,
        source: Some("tureen".to_owned()),
        message: lsp::Message::String(message),
        tags: None,
        related_information: has_related.then(|| related.collect()),
        data: None,
    }
}

pub(super) fn pull_diagnostics(file: File<'_>, _: lsp::DocumentDiagnosticParams) -> Result<Value> {
    Ok(json!({"kind": "full", "items": diagnostics(file)}))
}

pub(super) fn code_actions(
    file: File<'_>,
    parameters: lsp::CodeActionParams,
) -> Result<Vec<CodeAction>> {
    let only = parameters.context.only;
    let is_wanted = |kind: &str| {
        // `source` asks for `source.fixAll` too.
        let covers = |wanted: &CodeActionKind| {
            let rest = kind.strip_prefix(&wanted.to_string());
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        only.as_ref().is_none_or(|kinds| kinds.iter().any(covers))
    };
    let mut actions = Vec::new();
    if is_wanted("quickfix") {
        actions = quick_fixes(file, file.text.span(parameters.range));
    }
    // An editor asks unprompted whenever the cursor moves, and fixing a page takes several parses.
    let is_prompted =
        only.is_some() || parameters.context.trigger_kind != Some(CodeActionTriggerKind::Automatic);
    if is_wanted(FIX_ALL)
        && is_prompted
        && file.snapshot.diagnostics().iter().any(|it| it.fix().is_some())
    {
        match file.snapshot.fix_all() {
            Ok(changes) if changes.is_empty() => {}
            Ok(changes) => actions.push(CodeAction {
                title: "Apply all of tureen's sure fixes".to_owned(),
                kind: Some(CodeActionKind::new(FIX_ALL)),
                edit: Some(file.workspace_edit(file.positions.edits(changes))),
                ..CodeAction::default()
            }),
            Err(cause) if only.is_some() => {
                file.session.tell(MessageType::Warning, format!("not fixed: {cause}"))
            }
            Err(_) => {}
        }
    }
    Ok(actions)
}

/// The fixes come before the ways to silence a rule.
fn quick_fixes(file: File<'_>, span: std::ops::Range<usize>) -> Vec<CodeAction> {
    let touches = |it: &&Diagnostic| it.span().start <= span.end && span.start <= it.span().end;
    let found = file.snapshot.diagnostics().iter().filter(touches);
    let found: Vec<_> = found.take(MOST_DIAGNOSTICS_IN_MENU).collect();
    let action = |title: String, about: &Diagnostic, changes: Vec<Change>| CodeAction {
        title,
        kind: Some(CodeActionKind::QuickFix),
        diagnostics: Some(vec![diagnostic(file, about)]),
        edit: Some(file.workspace_edit(file.positions.edits(changes))),
        ..CodeAction::default()
    };
    let mut actions = Vec::new();
    for (&about, fix) in found.iter().filter_map(|it| Some((it, it.fix()?))) {
        let edits = fix.edits().iter();
        let changes = edits.map(|it| Change { span: it.span(), text: it.replacement().to_owned() });
        let lead = if fix.is_sure() { "Fix" } else { "Possible fix" };
        let title = format!("{lead}: {}", about.help().unwrap_or(about.message()));
        actions.push(CodeAction {
            is_preferred: Some(fix.is_sure()),
            ..action(title, about, changes.collect())
        });
    }
    for (&about, silencers) in found.iter().zip(assist::silencers(file.document, &found)) {
        for (reach, change) in [("here", silencers.here), ("in this file", silencers.in_file)] {
            let Some(change) = change else { continue };
            let new = action(format!("Ignore {} {reach}", about.code()), about, vec![change]);
            if !actions.iter().any(|it| it.edit == new.edit) {
                actions.push(new);
            }
        }
    }
    actions
}
