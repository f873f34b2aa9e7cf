//! Writing a user's text so that it is read back as that text, in the document's encoding and
//! with its line ends.

use std::fmt::Write;

use encoding_rs::Encoding;

use super::{EditError, EditErrorKind};
use crate::splice::{can_encode, line_end_of};
use crate::{Document, Node};

pub(super) struct Escaper {
    encoding: &'static Encoding,
    pub line_end: &'static str,
}

impl Escaper {
    pub fn new(document: &Document) -> Escaper {
        Escaper { encoding: document.source.encoding(), line_end: line_end_of(document.source()) }
    }

    /// Appends text, or with `quote` a value, for a place where references work.
    pub fn text(
        &self,
        node: Node<'_>,
        text: &str,
        quote: Option<char>,
        out: &mut String,
    ) -> Result<(), EditError> {
        for character in text.chars() {
            match character {
                '&' => *out += "&amp;",
                '<' => *out += "&lt;",
                '>' => *out += "&gt;",
                '"' if quote == Some('"') => *out += "&quot;",
                '\'' if quote == Some('\'') => *out += "&#39;",
                '\r' => *out += "&#13;",
                '\n' => *out += self.line_end,
                '\0' => return Err(no_nul(node)),
                _ => self.character(node, character, out)?,
            }
        }
        Ok(())
    }

    pub fn character(
        &self,
        node: Node<'_>,
        character: char,
        out: &mut String,
    ) -> Result<(), EditError> {
        if can_encode(self.encoding, character) {
            out.push(character);
        } else if character.is_control() {
            // References to C1 controls are read as windows-1252.
            return Err(self.lacks(node, character));
        } else {
            _ = write!(out, "&#{};", u32::from(character));
        }
        Ok(())
    }

    /// Text for a place where nothing can be escaped. All its line ends become the file's.
    pub fn raw(&self, node: Node<'_>, text: &str) -> Result<String, EditError> {
        if text.contains('\0') {
            return Err(no_nul(node));
        }
        self.check_encodable(node, text)?;
        Ok(self.with_line_ends(text))
    }

    pub fn with_line_ends(&self, text: &str) -> String {
        normalize_line_ends(text).replace('\n', self.line_end)
    }

    pub fn check_encodable(&self, node: Node<'_>, text: &str) -> Result<(), EditError> {
        match text.chars().find(|&character| !can_encode(self.encoding, character)) {
            Some(character) => Err(self.lacks(node, character)),
            None => Ok(()),
        }
    }

    fn lacks(&self, node: Node<'_>, character: char) -> EditError {
        let encoding = self.encoding.name();
        let reason = format!("{encoding} has no {character:?}, and no reference works there");
        EditErrorKind::Encoding.at(node, reason)
    }
}

pub(super) fn normalize_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn no_nul(node: Node<'_>) -> EditError {
    EditErrorKind::Unwritable.at(node, "HTML cannot hold the character NUL")
}
