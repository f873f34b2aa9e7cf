//! Changes to a whole page. Each gives only the new source, which is parsed when it is next used.

use std::collections::HashMap;

use serde_json::{Value, json};
use tureen::project::report::LeftAloneReport;
use tureen::project::{FormatSettings, ScrubSettings};
use tureen::{Document, Rewritten};
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::options;
use crate::page::Page;
use crate::view::links_at;

#[wasm_bindgen]
pub struct Changed {
    bytes: Vec<u8>,
    /// What was left undone.
    notes: Value,
}

impl Changed {
    pub fn new(document: &Document) -> Changed {
        Changed::with_notes(document, Value::Null)
    }

    pub fn with_notes(document: &Document, notes: Value) -> Changed {
        Changed { bytes: document.as_bytes().into(), notes }
    }
}

#[wasm_bindgen]
impl Changed {
    pub fn notes(&self) -> String {
        self.notes.to_string()
    }

    /// This frees the object.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

#[wasm_bindgen]
impl Page {
    pub fn format(&self, options: &str, verbatim: &str) -> Result<Changed> {
        let (mut settings, is_xml) = options::settings::<FormatSettings>(options)?;
        settings.verbatim = options::read(verbatim)?;
        Ok(self
            .rewritten(&settings.formatter()?.xml(is_xml).format_with_report(self.understood()?)?))
    }

    pub fn scrub(&self, options: &str, verbatim: &str) -> Result<Changed> {
        let (mut settings, is_xml) = options::settings::<ScrubSettings>(options)?;
        settings.verbatim = options::read(verbatim)?;
        Ok(self.rewritten(&settings.scrubber().xml(is_xml).scrub_with_report(self.understood()?)?))
    }

    /// `urls` has the new URL for each link that changes, by the index at which the link starts.
    pub fn rewrite_links(&self, base: Option<String>, urls: &str) -> Result<Changed> {
        let urls: HashMap<usize, String> = options::read::<Vec<_>>(urls)?.into_iter().collect();
        let links = links_at(self.understood()?, self.address(base.as_deref())?.as_ref());
        Ok(Changed::new(&links.rewrite(|link| urls.get(&self.slice(link.span())[0]).cloned())?))
    }
}

impl Page {
    fn rewritten(&self, rewritten: &Rewritten) -> Changed {
        let (report, document) = (LeftAloneReport::in_result(rewritten), rewritten.document());
        let places = report.places().map(|(span, reason)| {
            self.placed_in(document, span, json!({ "message": reason.to_string() }))
        });
        let notes = json!({ "places": Value::from_iter(places), "warnings": report.warnings() });
        Changed::with_notes(document, notes)
    }
}
