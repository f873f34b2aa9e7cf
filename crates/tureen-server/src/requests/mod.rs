//! The answer to each request about a file.

mod actions;
mod editing;
mod navigation;
mod outline;

use gen_lsp_types::{self as lsp, TextDocumentPositionParams, Uri};
use lsp_server::{ErrorCode, ResponseError};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tureen::Document;
use tureen::project::editor::Snapshot;

pub use self::actions::FIX_ALL;
use crate::buffer::Buffer;
use crate::session::{Session, not_open};
use crate::text::{Positions, Text};

pub struct Failure(pub ResponseError);

impl Failure {
    pub fn new(code: ErrorCode, cause: impl ToString) -> Failure {
        Failure(ResponseError { code: code as i32, message: cause.to_string(), data: None })
    }

    fn refusal(cause: impl ToString) -> Failure {
        Failure::new(ErrorCode::RequestFailed, cause)
    }
}

type Result<T> = std::result::Result<T, Failure>;

/// The file that a request is about.
#[derive(Clone, Copy)]
struct File<'s> {
    session: &'s Session,
    buffer: &'s Buffer,
    text: &'s Text,
    positions: Positions<'s>,
    snapshot: &'s Snapshot,
    document: &'s Document,
}

impl<'s> File<'s> {
    fn new(session: &'s Session, buffer: &'s Buffer) -> Result<File<'s>> {
        let snapshot = buffer.snapshot().map_err(Failure::refusal)?;
        let (text, document) = (buffer.text(), snapshot.document());
        let positions = Positions { document, encoding: session.client.encoding };
        Ok(File { session, buffer, text, positions, snapshot, document })
    }

    fn cursor(self, parameters: &TextDocumentPositionParams) -> usize {
        self.text.offset(parameters.position)
    }

    fn location(self, span: std::ops::Range<usize>) -> lsp::Location {
        lsp::Location::new(self.buffer.uri.clone(), self.positions.range(span))
    }

    fn workspace_edit(self, edits: Vec<lsp::TextEdit>) -> lsp::WorkspaceEdit {
        let changes = Some([(self.buffer.uri.clone(), edits)].into());
        lsp::WorkspaceEdit { changes, ..lsp::WorkspaceEdit::default() }
    }
}

/// A text that cannot be parsed has none.
pub fn diagnostics(session: &Session, buffer: &Buffer) -> Vec<lsp::Diagnostic> {
    File::new(session, buffer).map(actions::diagnostics).unwrap_or_default()
}

pub fn answer(session: &Session, method: &str, parameters: Value) -> Result<Value> {
    let request = (session, parameters);
    match method {
        "textDocument/codeAction" => call(request, actions::code_actions),
        "textDocument/diagnostic" => call(request, actions::pull_diagnostics),
        "textDocument/completion" => call(request, editing::completion),
        "textDocument/formatting" => call(request, editing::format),
        "textDocument/rangeFormatting" => call(request, editing::format_range),
        "textDocument/linkedEditingRange" => call(request, editing::linked_ranges),
        "textDocument/prepareRename" => call(request, editing::prepare_rename),
        "textDocument/rename" => call(request, editing::rename),
        "textDocument/definition" => call(request, navigation::definition),
        "textDocument/documentHighlight" => call(request, navigation::highlights),
        "textDocument/documentLink" => call(request, navigation::links),
        "textDocument/hover" => call(request, navigation::hover),
        "textDocument/references" => call(request, navigation::references),
        "textDocument/documentSymbol" => call(request, outline::symbols),
        "textDocument/foldingRange" => call(request, outline::folds),
        "textDocument/selectionRange" => call(request, outline::selections),
        #[cfg(test)]
        "test/panic" => panic!("as the test asked"),
        _ => Err(Failure::new(ErrorCode::MethodNotFound, format!("no method is called {method}"))),
    }
}

fn call<P: DeserializeOwned, R: Serialize>(
    (session, parameters): (&Session, Value),
    handler: impl FnOnce(File<'_>, P) -> Result<R>,
) -> Result<Value> {
    let invalid = |cause: String| Failure::new(ErrorCode::InvalidParams, cause);
    let uri = Uri::from(parameters["textDocument"]["uri"].as_str().unwrap_or_default());
    let parameters = serde_json::from_value(parameters).map_err(|it| invalid(it.to_string()))?;
    let buffer = session.buffers.get(&uri).ok_or_else(|| invalid(not_open(&uri)))?;
    let result = handler(File::new(session, buffer)?, parameters)?;
    serde_json::to_value(result).map_err(|error| Failure::new(ErrorCode::InternalError, error))
}
