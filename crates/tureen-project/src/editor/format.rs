//! Formatting an open text, or some of its lines.

use std::ops::Range;

use tureen_core::Formatter;
use tureen_core::check::assist::Change;
use tureen_core::check::{Checker, Diagnostic, Fix};

use super::{Snapshot, changes};
use crate::Error;

/// The changes that format a text, and what the user should know about them.
#[derive(Debug)]
pub struct Formatted {
    /// In order.
    pub changes: Vec<Change>,
    /// Each starts with its line.
    pub warnings: Vec<String>,
}

impl Snapshot {
    /// What `tureen fmt` changes, in the whole text or in the lines that `span` touches.
    ///
    /// # Errors
    ///
    /// If the file may not be changed, or those lines cannot be changed without the others.
    pub fn format(&self, span: Option<Range<usize>>) -> Result<Formatted, Error> {
        let (formatter, old) =
            (self.settings_for_change()?.fmt.formatter()?, self.document.source());
        let rewritten = formatter.format_with_report(&self.document)?;
        let new = rewritten.document().source();
        let (mut changes, found) =
            (changes::between(old, new), Checker::new().check(&self.document));
        let lines = span.map_or(0..old.len(), |span| changes::whole_lines(old, span));
        let count = changes.len();
        changes.retain(|it| lines.len() == old.len() || changes::is_within(it, old, &lines));
        if changes.len() < count {
            self.verify_part(&formatter, &changes, new)?;
        }
        let left = rewritten.left_alone().iter();
        let left = left.filter(|it| it.span().start <= lines.end && lines.start <= it.span().end);
        let line = |offset| self.document.position(offset).line();
        let mut warnings: Vec<_> =
            left.map(|it| format!("line {}: {it}", line(it.span().start))).collect();
        warnings.extend(lost_evidence(&found).filter(|_| !changes.is_empty()));
        Ok(Formatted { changes, warnings })
    }

    /// The formatter has verified only all its changes together. It keeps what a page means, so
    /// if it makes the same of two texts, they mean the same.
    fn verify_part(
        &self,
        formatter: &Formatter,
        part: &[Change],
        whole: &str,
    ) -> Result<(), Error> {
        let changed =
            Snapshot::parse(self.settings.clone(), Change::apply(part, self.document.source()))?;
        let is_same = formatter.format(&changed.document)?.source() == whole;
        is_same.then_some(()).ok_or_else(|| {
            Error::invalid(
                "this part cannot be changed alone; select more, or mend the markup first",
            )
        })
    }
}

/// The old indentation is what shows where an end tag belongs, and formatting takes it away.
fn lost_evidence(found: &[Diagnostic]) -> Option<String> {
    let mut unclosed = found.iter().filter(|it| it.code() == "unclosed-element");
    let first = unclosed.find(|it| it.fix().is_some_and(Fix::is_sure))?;
    let (line, message, help) = (first.line(), first.message(), first.help()?);
    Some(format!("line {line}, before formatting: {message}; {help}"))
}
