//! What the editor can do, and what the server offers it.

use std::path::PathBuf;

use gen_lsp_types::Uri;
use serde_json::{Value, json};

use crate::buffer::path_of;
use crate::text::Encoding;

#[derive(Default)]
pub struct Client {
    pub encoding: Encoding,
    /// The project's folder, whose settings hold for a buffer that has no name.
    pub folder: PathBuf,
    /// Pushing is preferred, as the server knows best when to check. An editor that was offered
    /// both would show everything twice.
    pub only_pulls_diagnostics: bool,
    pub refreshes_diagnostics: bool,
    pub takes_related_places: bool,
    pub takes_snippets: bool,
    pub takes_markdown: bool,
    pub takes_nested_symbols: bool,
    prepares_rename: bool,
}

impl Client {
    /// The parameters of `initialize` are read loosely, so that one capability in a form that is
    /// older or newer than ours does not cost the user the whole server.
    pub fn new(parameters: &Value) -> Client {
        let capabilities = &parameters["capabilities"];
        let document = &capabilities["textDocument"];
        let lists =
            |list: &Value, item: &str| list.as_array().is_some_and(|it| it.contains(&item.into()));
        let offers_utf8 = lists(&capabilities["general"]["positionEncodings"], "utf-8");
        let folder =
            parameters["workspaceFolders"][0]["uri"].as_str().or(parameters["rootUri"].as_str());
        Client {
            encoding: if offers_utf8 { Encoding::Utf8 } else { Encoding::Utf16 },
            folder: folder.and_then(|it| path_of(&Uri::from(it))).unwrap_or_else(|| ".".into()),
            only_pulls_diagnostics: document["diagnostic"].is_object()
                && !document["publishDiagnostics"].is_object(),
            refreshes_diagnostics: capabilities["workspace"]["diagnostics"]["refreshSupport"]
                == true,
            takes_related_places: document["publishDiagnostics"]["relatedInformation"] == true
                || document["diagnostic"]["relatedInformation"] == true,
            takes_snippets: document["completion"]["completionItem"]["snippetSupport"] == true,
            takes_markdown: lists(&document["hover"]["contentFormat"], "markdown"),
            takes_nested_symbols: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"]
                == true,
            prepares_rename: document["rename"]["prepareSupport"] == true,
        }
    }

    /// The result of `initialize`.
    pub fn offer(&self) -> Value {
        let mut capabilities = json!({
            "positionEncoding": if self.encoding == Encoding::Utf8 { "utf-8" } else { "utf-16" },
            "textDocumentSync": {"openClose": true, "change": 2},
            "codeActionProvider": {"codeActionKinds": ["quickfix", crate::requests::FIX_ALL]},
            "completionProvider": {"triggerCharacters": ["<", "/", " ", "\"", "'", "#"]},
            "definitionProvider": true,
            "documentFormattingProvider": true,
            "documentHighlightProvider": true,
            "documentLinkProvider": {"resolveProvider": false},
            "documentRangeFormattingProvider": true,
            "documentSymbolProvider": true,
            "foldingRangeProvider": true,
            "hoverProvider": true,
            "linkedEditingRangeProvider": true,
            "referencesProvider": true,
            "renameProvider": true,
            "selectionRangeProvider": true,
        });
        if self.prepares_rename {
            capabilities["renameProvider"] = json!({"prepareProvider": true});
        }
        if self.only_pulls_diagnostics {
            capabilities["diagnosticProvider"] =
                json!({"interFileDependencies": false, "workspaceDiagnostics": false});
        }
        let about = json!({"name": "tureen", "version": env!("CARGO_PKG_VERSION")});
        json!({"capabilities": capabilities, "serverInfo": about})
    }
}
