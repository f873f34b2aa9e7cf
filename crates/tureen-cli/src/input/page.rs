//! One parsed document, and where it came from.

use std::path::Path;

use tureen::Document;
use tureen_archive::{Kind, Record};

use crate::terminal::shown;

/// A file, standard input, or one record of an archive.
pub struct Page<'a> {
    pub document: Document,
    /// Whether the run may have other pages, so that plain output should name this one.
    pub is_one_of_several: bool,
    pub(super) name: &'a str,
    pub(super) input_name: &'a str,
    pub(super) path: Option<&'a Path>,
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
        self.path
    }

    /// Whether the file's name says that it must stay well-formed XML.
    pub fn is_xml(&self) -> bool {
        let extension = Path::new(self.input_name).extension().unwrap_or_default();
        ["xhtml", "xht", "svg", "xml"].iter().any(|xml| extension.eq_ignore_ascii_case(xml))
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
    format!("{input_name}[{}]", shown(record.url().unwrap_or(record.name())))
}
