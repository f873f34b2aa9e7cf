//! What the server knows between messages: the open files and their settings.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use gen_lsp_types::{
    DidChangeTextDocumentParams, MessageType, ShowMessageParams, TextDocumentContentChangeEvent,
    TextDocumentItem, Uri,
};
use tureen::project::editor::{Choices, FileSettings};

use crate::buffer::{Buffer, path_of};
use crate::capabilities::Client;
use crate::text::Text;

pub struct Session {
    pub client: Client,
    pub buffers: HashMap<Uri, Buffer>,
    choices: Choices,
    /// The faults in settings that the user has been told of. Many files may share one.
    known_faults: HashSet<String>,
    /// What is still to be shown to the user.
    messages: RefCell<Vec<ShowMessageParams>>,
}

impl Session {
    pub fn new(choices: Choices) -> Session {
        let (client, buffers, known_faults, messages) = Default::default();
        Session { client, buffers, choices, known_faults, messages }
    }

    pub fn tell(&self, kind: MessageType, message: impl std::fmt::Display) {
        self.messages
            .borrow_mut()
            .push(ShowMessageParams { kind, message: format!("tureen: {message}") });
    }

    pub fn take_messages(&self) -> Vec<ShowMessageParams> {
        self.messages.take()
    }

    pub fn open(&mut self, item: TextDocumentItem) {
        let (text, settings) =
            (Text::new(&item.text, self.client.encoding), self.settings_for(&item.uri));
        self.buffers.insert(item.uri.clone(), Buffer::new(item.uri, item.version, text, settings));
        self.tell_of_new_faults();
    }

    pub fn change(&mut self, parameters: DidChangeTextDocumentParams) -> Result<(), String> {
        let uri = parameters.text_document.text_document_identifier.uri;
        let buffer = self.buffers.get_mut(&uri).ok_or_else(|| not_open(&uri))?;
        buffer.version = parameters.text_document.version;
        for change in parameters.content_changes {
            match change {
                TextDocumentContentChangeEvent::TextDocumentContentChangePartial(it) => {
                    buffer.change_text(Some(it.range), &it.text);
                }
                TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(it) => {
                    buffer.change_text(None, &it.text);
                }
            }
        }
        Ok(())
    }

    /// Reads the settings of this buffer, or of all, again if they have changed. Tells whether any had.
    pub fn refresh_settings(&mut self, only: Option<&Uri>) -> bool {
        let is_stale =
            |it: &&Buffer| only.is_none_or(|uri| *uri == it.uri) && it.settings().are_stale();
        let stale: Vec<_> =
            self.buffers.values().filter(is_stale).map(|it| it.uri.clone()).collect();
        for uri in &stale {
            let settings = self.settings_for(uri);
            if let Some(buffer) = self.buffers.get_mut(uri) {
                buffer.change_settings(settings);
            }
        }
        self.tell_of_new_faults();
        !stale.is_empty()
    }

    fn settings_for(&self, uri: &Uri) -> FileSettings {
        FileSettings::read(path_of(uri).as_deref(), &self.client.folder, &self.choices)
    }

    fn tell_of_new_faults(&mut self) {
        let faults: HashSet<_> =
            self.buffers.values().filter_map(|it| it.settings().fault()).collect();
        for fault in faults.difference(&self.known_faults) {
            self.tell(MessageType::Error, fault);
        }
        self.known_faults = faults;
    }
}

pub fn not_open(uri: &Uri) -> String {
    format!("{uri} is not open")
}
