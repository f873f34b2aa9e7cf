//! The loop that takes messages in turn, and checks the files when none is waiting.

use std::collections::{HashSet, VecDeque};
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use gen_lsp_types::{
    DidCloseTextDocumentParams, DidOpenTextDocumentParams, LogMessageParams, MessageType,
    PublishDiagnosticsParams, Uri,
};
use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde::Serialize;
use serde_json::{Value, from_value, json};
use tureen::project::editor::Choices;

use crate::capabilities::Client;
use crate::requests::{self, Failure};
use crate::session::Session;
use crate::transport::{self, Incoming};

/// How often the files of settings are looked at while nothing is typed.
const SETTINGS_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Starting,
    Serving,
    ShutDown,
}

pub struct Server<W> {
    output: W,
    session: Session,
    stage: Stage,
    waiting: VecDeque<Incoming>,
    /// The requests that the editor has taken back while they were waiting.
    cancelled: HashSet<RequestId>,
    requests_sent: i32,
}

impl<W: Write> Server<W> {
    pub fn new(output: W, choices: Choices) -> Server<W> {
        let (session, stage) = (Session::new(choices), Stage::Starting);
        let (waiting, cancelled, requests_sent) = Default::default();
        Server { output, session, stage, waiting, cancelled, requests_sent }
    }

    /// Tells whether the editor said `shutdown` before it left.
    pub fn run(&mut self, incoming: &Receiver<Incoming>) -> io::Result<bool> {
        let mut next_look = Instant::now() + SETTINGS_INTERVAL;
        while self.work_off(incoming)? {
            match incoming.recv_timeout(next_look.saturating_duration_since(Instant::now())) {
                Ok(message) => self.line_up(message),
                Err(RecvTimeoutError::Timeout) => {
                    self.refresh_settings(None)?;
                    next_look = Instant::now() + SETTINGS_INTERVAL;
                }
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(self.stage == Stage::ShutDown)
    }

    /// Does all there is to do, and tells whether to go on. A file is checked only when no message
    /// is waiting, so the keystrokes that came during one check cost one more check between them.
    pub fn work_off(&mut self, incoming: &Receiver<Incoming>) -> io::Result<bool> {
        loop {
            self.show_messages()?;
            incoming.try_iter().for_each(|message| self.line_up(message));
            match self.waiting.pop_front() {
                Some(Ok(Message::Notification(it))) if it.method == "exit" => return Ok(false),
                Some(Ok(Message::Notification(it))) => self.take_notification(it)?,
                Some(Ok(Message::Request(request))) => self.answer(request)?,
                Some(Ok(Message::Response(_))) => {}
                Some(Err(it)) => {
                    let error = json!({"code": it.code as i32, "message": it.cause});
                    transport::write(&mut self.output, json!({"id": it.id, "error": error}))?;
                }
                None => {
                    self.cancelled.clear();
                    if !self.check_one()? {
                        return Ok(true);
                    }
                }
            }
        }
    }

    fn line_up(&mut self, message: Incoming) {
        match message {
            Ok(Message::Notification(it)) if it.method == "$/cancelRequest" => {
                self.cancelled.extend(from_value::<RequestId>(it.params["id"].clone()));
            }
            _ => self.waiting.push_back(message),
        }
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        let outcome = match (self.stage, &*method) {
            (Stage::Starting, "initialize") => {
                (self.session.client, self.stage) = (Client::new(&params), Stage::Serving);
                Ok(self.session.client.offer())
            }
            (Stage::Starting, _) => {
                Err(Failure::new(ErrorCode::ServerNotInitialized, "send initialize first"))
            }
            (Stage::ShutDown, _) => {
                Err(Failure::new(ErrorCode::InvalidRequest, "the server has shut down"))
            }
            (_, "initialize") => {
                Err(Failure::new(ErrorCode::InvalidRequest, "already initialized"))
            }
            (_, "shutdown") => {
                // A script may send all its messages at once, and is still owed its diagnostics.
                while self.check_one()? {}
                self.stage = Stage::ShutDown;
                Ok(Value::Null)
            }
            _ if self.cancelled.remove(&id) => {
                Err(Failure::new(ErrorCode::RequestCanceled, "cancelled"))
            }
            _ => {
                if let Some(uri) = params["textDocument"]["uri"].as_str() {
                    self.refresh_settings(Some(&uri.into()))?;
                }
                let outcome = unless_panic(|| requests::answer(&self.session, &method, params));
                outcome.unwrap_or_else(|cause| Err(Failure::new(ErrorCode::InternalError, cause)))
            }
        };
        self.show_messages()?;
        let response = Response { id, response_result: outcome.map_err(|failure| failure.0) };
        transport::write(&mut self.output, response)
    }

    fn take_notification(
        &mut self,
        Notification { method, params }: Notification,
    ) -> io::Result<()> {
        if self.stage != Stage::Serving {
            return Ok(());
        }
        let session = &mut self.session;
        let outcome = match &*method {
            "textDocument/didOpen" => unless_panic(|| {
                let opened: DidOpenTextDocumentParams = parameters(params)?;
                session.open(opened.text_document);
                Ok(())
            }),
            "textDocument/didChange" => unless_panic(|| {
                require_ranges(&params)?;
                session.change(parameters(params)?)
            }),
            "textDocument/didClose" => match parameters::<DidCloseTextDocumentParams>(params) {
                Ok(closed) => return self.close(closed.text_document.uri),
                Err(cause) => Err(cause),
            },
            "workspace/didChangeWatchedFiles" | "workspace/didChangeConfiguration" => {
                return self.refresh_settings(None);
            }
            _ => return Ok(()),
        };
        let Err(cause) = outcome.flatten() else { return Ok(()) };
        let message = format!("{method} was ignored: {cause}");
        self.notify("window/logMessage", LogMessageParams { kind: MessageType::Error, message })
    }

    fn close(&mut self, uri: Uri) -> io::Result<()> {
        if self.session.buffers.remove(&uri).is_none() || self.session.client.only_pulls_diagnostics
        {
            return Ok(());
        }
        let none = PublishDiagnosticsParams { uri, version: None, diagnostics: Vec::new() };
        self.notify("textDocument/publishDiagnostics", none)
    }

    fn refresh_settings(&mut self, only: Option<&Uri>) -> io::Result<()> {
        let has_changed = self.stage == Stage::Serving && self.session.refresh_settings(only);
        let client = &self.session.client;
        if !(has_changed && client.only_pulls_diagnostics && client.refreshes_diagnostics) {
            return Ok(());
        }
        self.requests_sent = self.requests_sent.wrapping_add(1);
        let request =
            Request::new(self.requests_sent.into(), "workspace/diagnostic/refresh".into(), ());
        transport::write(&mut self.output, request)
    }

    /// Checks one of the files that need it, and tells whether there was any.
    fn check_one(&mut self) -> io::Result<bool> {
        let Some(uri) =
            self.session.buffers.values().find(|it| it.needs_check).map(|it| it.uri.clone())
        else {
            return Ok(false);
        };
        self.refresh_settings(Some(&uri))?;
        let (client, buffer) = (&self.session.client, &self.session.buffers[&uri]);
        let checked = unless_panic(|| {
            let snapshot = buffer.snapshot().map_err(|limit| limit.to_string())?;
            match snapshot.unsupported() {
                Some(language) => Err(language.to_string()),
                None if client.only_pulls_diagnostics => Ok(Vec::new()),
                None => Ok(requests::diagnostics(&self.session, buffer)),
            }
        });
        let (diagnostics, refusal) = match checked.flatten() {
            Ok(diagnostics) => (diagnostics, None),
            Err(cause) => (Vec::new(), Some(cause)),
        };
        if let Some(cause) = refusal.as_ref().filter(|_| refusal != buffer.told) {
            let name = buffer.path.as_ref().map_or(uri.to_string(), |it| it.display().to_string());
            self.session.tell(MessageType::Warning, format!("{name} is not checked: {cause}"));
        }
        let (version, pushes) = (Some(buffer.version), !client.only_pulls_diagnostics);
        if let Some(buffer) = self.session.buffers.get_mut(&uri) {
            (buffer.needs_check, buffer.told) = (false, refusal);
        }
        if pushes {
            let found = PublishDiagnosticsParams { uri, version, diagnostics };
            self.notify("textDocument/publishDiagnostics", found)?;
        }
        Ok(true)
    }

    fn show_messages(&mut self) -> io::Result<()> {
        let mut messages = self.session.take_messages().into_iter();
        messages.try_for_each(|message| self.notify("window/showMessage", message))
    }

    fn notify(&mut self, method: &str, params: impl Serialize) -> io::Result<()> {
        #[derive(Serialize)]
        struct Typed<'a, T> {
            method: &'a str,
            params: T,
        }

        transport::write(&mut self.output, Typed { method, params })
    }
}

fn parameters<T: serde::de::DeserializeOwned>(value: Value) -> Result<T, String> {
    from_value(value).map_err(|error| error.to_string())
}

/// A change whose range cannot be read would otherwise pass for one that replaces the whole text.
fn require_ranges(change: &Value) -> Result<(), String> {
    let changes = change["contentChanges"].as_array().into_iter().flatten();
    let mut ranges = changes.map(|it| &it["range"]).filter(|it| !it.is_null());
    ranges.try_for_each(|range| parameters::<gen_lsp_types::Range>(range.clone()).map(drop))
}

/// The panic itself has been written to standard error, which editors keep in a log.
fn unless_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|_| "a bug in tureen; its log has the place".into())
}
