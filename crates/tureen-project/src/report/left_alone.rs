//! Warnings about the places that the formatter, the scrubber or an edit did not dare to change.

use std::fmt::Display;
use std::ops::Range;

use tureen_core::{Document, EditWarning, LeftAlone, Rewritten};

/// More than this many places in one file are only counted.
const MOST_NAMED: usize = 5;

/// What a rewrite left alone, placed in the document that the user will look at.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct LeftAloneReport<'a> {
    rewritten: &'a Rewritten,
    document: &'a Document,
    span_of: fn(&LeftAlone) -> Range<usize>,
}

impl<'a> LeftAloneReport<'a> {
    /// For a result that is saved or printed.
    pub fn in_result(rewritten: &'a Rewritten) -> LeftAloneReport<'a> {
        let document = rewritten.document();
        LeftAloneReport { rewritten, document, span_of: LeftAlone::span_in_result }
    }

    /// For a result that is only compared with its input.
    pub fn in_input(rewritten: &'a Rewritten, input: &'a Document) -> LeftAloneReport<'a> {
        LeftAloneReport { rewritten, document: input, span_of: LeftAlone::span }
    }

    /// The document that the places are in.
    pub fn document(&self) -> &'a Document {
        self.document
    }

    /// Every place, with its reason.
    pub fn places(&self) -> impl Iterator<Item = (Range<usize>, &'a LeftAlone)> {
        self.rewritten.left_alone().iter().map(|place| ((self.span_of)(place), place))
    }

    /// A line for each of the first few places, and one that counts the rest.
    pub fn warnings(&self) -> Vec<String> {
        let describe =
            |(span, reason): (Range<usize>, &LeftAlone)| placed(self.document, span, reason);
        let named = self
            .places()
            .enumerate()
            .filter(|(index, (_, place))| *index < MOST_NAMED || place.gave_up());
        let mut warnings: Vec<_> = named.map(|(_, place)| describe(place)).collect();
        match self.rewritten.left_alone().len() - warnings.len() {
            0 => {}
            1 => warnings.push("1 more place is left alone".to_owned()),
            more => warnings.push(format!("{more} more places are left alone")),
        }
        warnings
    }
}

/// A warning with its line and column in `document`, the one before the edit.
#[doc(hidden)]
pub fn describe_warning(document: &Document, warning: &EditWarning) -> String {
    placed(document, warning.span(), warning)
}

fn placed(document: &Document, span: Range<usize>, message: impl Display) -> String {
    let at = document.position(span.start);
    format!("line {}, column {}: {message}", at.line(), at.column())
}
