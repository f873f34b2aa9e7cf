//! Replacing parts of attribute values and of text, while the rest of each stays as written.
//!
//! The result is parsed again, and must have the same tree with the same values everywhere else.
//! What a patched value then means is for the caller to check, as it knows the syntax inside.

use std::collections::HashSet;
use std::fmt::Write;

use super::batch::check_bounds;
use super::escape::Escaper;
use super::{EditError, EditErrorKind, error};
use crate::reading::template::Pieces;
use crate::rewrite::splice::Splices;
use crate::rewrite::{Tolerance, first_difference};
use crate::source::Span;
use crate::tokenizer::Decoding;
use crate::{Attribute, Document, Node, Quote};

/// What a patch lies in.
#[derive(Clone, Copy)]
pub(crate) enum Holder<'d> {
    Value(Attribute<'d>),
    /// The element's own text, at a place that is decoded in this way.
    Text(Decoding),
}

pub(crate) struct Patch<'d> {
    pub element: Node<'d>,
    pub holder: Holder<'d>,
    pub span: Span,
    /// What is to be read there, once references are decoded.
    pub text: String,
}

pub(crate) fn apply(document: &Document, patches: &[Patch<'_>]) -> Result<Document, EditError> {
    let Some(first) = patches.first() else { return Ok(document.clone()) };
    let (escaper, pieces) = (Escaper::new(document), Pieces::of(document));
    let mut splices = Splices::default();
    for patch in patches {
        patch.check_keeps_templates(&pieces)?;
        splices.replace(patch.span, &patch.written(&escaper)?, patch.element.id);
    }
    splices.sort();
    check_bounds(document, &splices, &pieces)?;
    let result = splices.apply(document).map_err(|it| EditError::from_splice(first.element, it))?;
    let Some(fault) = first_fault(document, &result, patches) else { return Ok(result) };
    let blamed = patches.iter().rfind(|patch| patch.element.id <= fault).unwrap_or(first);
    Err(EditErrorKind::Misplaced.at(blamed.element, "to a browser, the markup around would change"))
}

/// For a text that the syntax inside a value cannot hold.
pub(crate) fn unwritable(element: Node<'_>, text: &str, reason: &str) -> EditError {
    EditErrorKind::Unwritable.at(element, format!("{} {reason}", error::excerpt(text)))
}

impl Patch<'_> {
    fn check_keeps_templates(&self, pieces: &Pieces) -> Result<(), EditError> {
        let is_covered = |span: &Span| self.span.start <= span.start && span.end <= self.span.end;
        let mut touched = pieces.touching(self.span).iter().map(|piece| piece.span);
        let Some(piece) = touched.find(is_covered) else { return Ok(()) };
        let shown = error::excerpt(piece.of(self.element.document.source()));
        let reason = format!("the edit would replace the template syntax {shown}");
        Err(EditErrorKind::Template.at(self.element, reason))
    }

    fn written(&self, escaper: &Escaper) -> Result<String, EditError> {
        let escaped = |quote| {
            let mut written = String::new();
            escaper.text(self.element, &self.text, quote, &mut written).map(|()| written)
        };
        let attribute = match self.holder {
            Holder::Text(Decoding::Data | Decoding::Rcdata) => return escaped(None),
            Holder::Text(_) => return escaper.raw(self.element, &self.text),
            Holder::Value(attribute) => attribute,
        };
        Ok(match attribute.quote() {
            Quote::Double => escaped(Some('"'))?,
            Quote::Single => escaped(Some('\''))?,
            Quote::NoValue => format!("=\"{}\"", escaped(Some('"'))?),
            Quote::Unquoted if self.text.is_empty() && self.span == attribute.record.value => {
                "\"\"".to_owned()
            }
            Quote::Unquoted => for_unquoted_value(&escaped(None)?),
        })
    }
}

/// Quotes would change bytes outside the patch, so references stand in for what needs them.
pub(crate) fn for_unquoted_value(text: &str) -> String {
    let mut written = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_ascii_whitespace() || "\"'=<>`".contains(character) {
            _ = write!(written, "&#{};", u32::from(character));
        } else {
            written.push(character);
        }
    }
    written
}

/// The first node that differs by more than its patches.
fn first_fault(old: &Document, new: &Document, patches: &[Patch<'_>]) -> Option<u32> {
    let (mut values, mut texts) = (HashSet::new(), HashSet::new());
    for patch in patches {
        // Clones share these places with their originals.
        match patch.holder {
            Holder::Value(attribute) => values.insert(attribute.record.name.start),
            Holder::Text(_) => texts.insert(patch.element.record().open),
        };
    }
    let tolerance = Tolerance::Patched { values: &values, texts: &texts };
    first_difference(old, new, tolerance).map(|node| node.id)
}
