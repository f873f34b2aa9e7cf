//! The protocol, with an editor that sends bytes and runs the server until it has nothing to do.

mod features;
mod robustness;
mod settings;

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;
use std::sync::mpsc;

use lsp_server::Message;
use serde_json::{Value, json};
use tempfile::TempDir;
use tureen::project::editor::Choices;

use crate::buffer::uri_of;
use crate::server::Server;
use crate::transport;

#[derive(Clone, Default)]
struct Pipe(Rc<RefCell<Vec<u8>>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Editor {
    server: Server<Pipe>,
    output: Pipe,
    folder: TempDir,
    /// Of the file that was opened last.
    uri: String,
    /// The result of `initialize`.
    offer: Value,
    /// What the server has shown to the user, and the diagnostics that it published last.
    shown: Vec<String>,
    diagnostics: Vec<Value>,
}

fn frame(body: impl AsRef<[u8]>) -> Vec<u8> {
    [format!("Content-Length: {}\r\n\r\n", body.as_ref().len()).as_bytes(), body.as_ref()].concat()
}

fn notification(method: &str, params: Value) -> Vec<u8> {
    frame(json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string())
}

fn request(id: i32, method: &str, params: Value) -> Vec<u8> {
    frame(json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string())
}

fn position(line: u32, character: u32) -> Value {
    json!({"line": line, "character": character})
}

fn range([line, column, end_line, end_column]: [u32; 4]) -> Value {
    json!({"start": position(line, column), "end": position(end_line, end_column)})
}

impl Editor {
    fn unstarted(choices: Choices) -> Editor {
        let (output, folder) = (Pipe::default(), TempDir::new().unwrap());
        let (uri, offer, shown, diagnostics) = Default::default();
        Editor {
            server: Server::new(output.clone(), choices),
            output,
            folder,
            uri,
            offer,
            shown,
            diagnostics,
        }
    }

    fn with(capabilities: Value) -> Editor {
        let mut editor = Editor::unstarted(Choices::default());
        let parameters = json!({"rootUri": editor.uri_of(""), "capabilities": capabilities});
        editor.offer = editor.ask("initialize", parameters)["result"].take();
        editor
    }

    fn new() -> Editor {
        Editor::with(json!({}))
    }

    fn uri_of(&self, name: &str) -> String {
        uri_of(&self.folder.path().canonicalize().unwrap().join(name)).unwrap().0
    }

    fn save(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    /// Sends the bytes all at once, and gives every message that comes back.
    fn send(&mut self, mut bytes: &[u8]) -> Vec<Value> {
        let (sender, receiver) = mpsc::channel();
        std::iter::from_fn(|| transport::read(&mut bytes)).for_each(|it| sender.send(it).unwrap());
        assert!(self.server.work_off(&receiver).unwrap());
        let output = String::from_utf8(self.output.0.take()).unwrap();
        let mut messages = Vec::new();
        for framed in output.split("Content-Length: ").skip(1) {
            let (length, body) = framed.split_once("\r\n\r\n").unwrap();
            assert_eq!(length.parse(), Ok(body.len()));
            let message: Value = serde_json::from_str(body).unwrap();
            assert!(message["id"].is_null() || serde_json::from_str::<Message>(body).is_ok());
            assert_eq!(message["jsonrpc"], "2.0");
            let params = &message["params"];
            match message["method"].as_str() {
                Some("window/showMessage") => {
                    self.shown.push(params["message"].as_str().unwrap().into())
                }
                Some("textDocument/publishDiagnostics") => {
                    self.diagnostics.clone_from(params["diagnostics"].as_array().unwrap());
                }
                _ => {}
            }
            messages.push(message);
        }
        messages
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        let mut messages = self.send(&request(7, method, params)).into_iter();
        messages.find(|it| it["id"] == 7 && it["method"].is_null()).unwrap()
    }

    /// The result of a request about the open file.
    fn result(&mut self, method: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": self.uri});
        let mut response = self.ask(&format!("textDocument/{method}"), params);
        assert!(response.get("result").is_some(), "{response}");
        response["result"].take()
    }

    fn at(&mut self, method: &str, line: u32, character: u32) -> Value {
        self.result(method, json!({"position": position(line, character)}))
    }

    fn open(&mut self, name: &str, text: &str) {
        self.uri = if name.starts_with("untitled:") { name.into() } else { self.uri_of(name) };
        let item = json!({"uri": self.uri, "languageId": "html", "version": 1, "text": text});
        self.send(&notification("textDocument/didOpen", json!({"textDocument": item})));
    }

    fn change(&self, version: i32, changes: Value) -> Vec<u8> {
        let document = json!({"uri": self.uri, "version": version});
        notification(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": changes}),
        )
    }

    fn format(&mut self) -> Value {
        self.result("formatting", json!({"options": {"tabSize": 8, "insertSpaces": true}}))
    }

    fn codes(&self) -> Vec<&str> {
        self.diagnostics.iter().map(|it| it["code"].as_str().unwrap()).collect()
    }
}

/// The offset of a position in UTF-16 units, worked out the plain way.
fn offset(text: &str, position: &Value) -> usize {
    let (mut line, mut column) = (0, 0);
    for (at, character) in
        text.char_indices().filter(|&(at, it)| it != '\n' || !text[..at].ends_with('\r'))
    {
        if position["line"] == line && position["character"] == column {
            return at;
        }
        (line, column) = match character {
            '\r' | '\n' => (line + 1, 0),
            _ => (line, column + character.len_utf16()),
        };
    }
    assert!(position["line"] == line && position["character"] == column, "{position} in {text:?}");
    text.len()
}

fn applied(text: &str, edits: &Value) -> String {
    let mut result = text.to_owned();
    for edit in edits.as_array().unwrap().iter().rev() {
        let [start, end] = ["start", "end"].map(|it| offset(text, &edit["range"][it]));
        result.replace_range(start..end, edit["newText"].as_str().unwrap());
    }
    result
}
