//! Kinds of text in which a link ends differently than in prose.

use super::runs::steps;
use crate::SettingError;

/// The kind of a text, for [`Extractor::syntax`](super::Extractor::syntax).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Syntax {
    /// Prose, logs, Markdown, JSON and whatever else has no rules of its own.
    #[default]
    Text,
    /// A table, in which a link ends with its cell. Commas, semicolons or bars part the cells.
    Csv,
    /// AsciiDoc, in which the brackets after a link hold its label.
    AsciiDoc,
}

impl Syntax {
    /// The syntax that a file's name stands for, in any letter case and compressed or not.
    pub fn of_file_name(name: &str) -> Syntax {
        let name = name.to_ascii_lowercase();
        let name = name.trim_end_matches(".gz").trim_end_matches(".zst");
        match name.rsplit_once('.').map(|(_, extension)| extension) {
            Some("csv") => Syntax::Csv,
            Some("adoc" | "asciidoc") => Syntax::AsciiDoc,
            _ => Syntax::Text,
        }
    }

    /// The syntax that a media type in lower case stands for.
    pub fn of_media_type(media_type: &str) -> Syntax {
        if media_type == "text/csv" { Syntax::Csv } else { Syntax::Text }
    }
}

impl std::str::FromStr for Syntax {
    type Err = SettingError;

    fn from_str(name: &str) -> Result<Syntax, SettingError> {
        match &*name.to_ascii_lowercase() {
            "text" => Ok(Syntax::Text),
            "csv" => Ok(Syntax::Csv),
            "asciidoc" => Ok(Syntax::AsciiDoc),
            _ => Err(SettingError::new("syntax", name, "give text, csv or asciidoc")),
        }
    }
}

const SEPARATORS: &[u8] = b",;|\t";

/// Follows a table forwards, to know what would end the cell at a place.
#[derive(Clone, Debug, Default)]
pub(super) struct Cells {
    read: usize,
    /// The first one outside quotes, which is as a rule in the header.
    separator: Option<u8>,
    is_quoted: bool,
    /// A quote opens nothing here, as in `12" pan`.
    is_in_bare_cell: bool,
}

impl Cells {
    /// The characters that end a link which starts at `at`. There are none inside quotes.
    pub fn ends_at(&mut self, text: &str, at: usize) -> Option<[char; 2]> {
        let bytes = text.as_bytes().get(self.read..at).unwrap_or_default();
        steps(bytes.len());
        self.read += bytes.len();
        for &byte in bytes {
            match byte {
                b'"' if !self.is_in_bare_cell => self.is_quoted = !self.is_quoted,
                _ if self.is_quoted => {}
                b'\r' | b'\n' => self.is_in_bare_cell = false,
                _ if SEPARATORS.contains(&byte) => {
                    self.separator.get_or_insert(byte);
                    self.is_in_bare_cell = false;
                }
                _ => self.is_in_bare_cell |= byte != b' ',
            }
        }
        // The first may have been a decimal comma, so the one before the link counts too.
        let before = text.as_bytes()[..at].last().copied().filter(|it| SEPARATORS.contains(it));
        let ends = self.separator.map_or([b',', b';'], |first| [first, before.unwrap_or(first)]);
        (!self.is_quoted).then(|| ends.map(char::from))
    }

    /// Notes that `length` bytes are about to be taken off the start of `text`.
    pub fn shift(&mut self, text: &str, length: usize) {
        self.ends_at(text, length);
        self.read -= length;
    }
}
