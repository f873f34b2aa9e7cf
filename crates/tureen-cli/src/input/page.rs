//! One parsed document, and where it came from.

use std::path::Path;

use tureen::Document;
use tureen::iter::Links;
use tureen::project::report::printable;
use tureen::project::site::Sites;
use tureen::project::{Loader, Settings};
use tureen_archive::{Kind, Record};

use crate::outcome::{Failure, Result};

/// A file, standard input, or one record of an archive.
pub struct Page<'a> {
    pub document: Document,
    /// Whether the run may have other pages, so that plain output should name this one.
    pub is_one_of_several: bool,
    pub(super) name: &'a str,
    pub(super) input_name: &'a str,
    pub(super) settings: &'a Settings,
    /// The file or archive that it was read from.
    pub(super) file: Option<&'a Path>,
    pub(super) is_packed: bool,
    pub(super) record: Option<&'a Record>,
}

impl Page<'_> {
    /// What people are shown: the path, and for a record its URL or name in brackets.
    pub fn name(&self) -> &str {
        self.name
    }

    /// The path of the file or archive as it was given, or `-`.
    pub fn input_name(&self) -> &str {
        self.input_name
    }

    /// The file on disk whose bytes are the document's. Standard input, compressed files and
    /// records have none.
    pub fn path(&self) -> Option<&Path> {
        self.file.filter(|_| !self.is_packed)
    }

    /// The file or archive that it was read from.
    pub fn file(&self) -> Option<&Path> {
        self.file
    }

    /// What `--config` or the nearest `tureen.toml` says about it. For a record, and for standard
    /// input that has no name, the search starts in the current folder.
    pub fn settings(&self) -> &Settings {
        self.settings
    }

    /// For a value in the settings that turns out to be unusable, here and for other pages.
    pub fn fault_in_settings(&self, cause: impl std::fmt::Display) -> Failure {
        let file = self.settings.path().unwrap_or(Path::new(Settings::FILE_NAME));
        Failure::shared(format!("{}: {cause}", file.display()))
    }

    /// Refuses a script, an image or the like, unless a flag or a setting names its dialect.
    pub fn require_markup(&self, loader: &Loader) -> Result {
        let name = Path::new(self.input_name);
        Ok(loader.with_settings(self.settings).require_markup(name, &self.document)?)
    }

    /// The links of `document`, a reading of this page, resolved against the page's address.
    pub fn links<'d>(&self, document: &'d Document, sites: &Sites) -> Result<Links<'d>> {
        let address = match self.record {
            Some(record) => sites.address_of_record(record),
            None => sites.address_of(self.file)?,
        };
        Ok(address.map_or_else(|| document.links(), |address| document.links_at(&address)))
    }

    /// The record, if the page is from an archive. Its bytes have moved to the document.
    pub fn record(&self) -> Option<&Record> {
        self.record
    }

    /// The address that the page came from, which is the base for its links.
    pub fn url(&self) -> Option<&str> {
        self.record?.url()
    }

    /// Whether the record is plain text. The document is then one text node, and its source is
    /// the text.
    pub fn is_plain_text(&self) -> bool {
        self.record.is_some_and(|record| record.kind() != Kind::Html)
    }
}

/// See [`Page::name`].
pub(super) fn record_label(input_name: &str, record: &Record) -> String {
    format!("{input_name}[{}]", printable(record.url().unwrap_or(record.name())))
}
