//! `tureen.Diagnostic`: the mistakes in a page.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use tureen::check::Checker;
use tureen::project::CheckSettings;

use crate::document::Document;
use crate::errors::bad_option;
use crate::input::strings;
use crate::offsets::Place;
use crate::value::value;

value! {
    /// One mistake that `Document.check` found.
    placed struct Diagnostic {
        /// A stable code, such as `unclosed-element`.
        code: String,
        /// `error` or `warning`.
        severity: String,
        /// What is wrong, in one line.
        message: String,
        /// A few words to show beside its place.
        label: Option<String>,
        /// The other places that explain it.
        related: Vec<Label>,
        /// What to do about it.
        help: Option<String>,
        /// A change that would mend it.
        fix: Option<Fix>,
        /// Whether another place could as well be the cause. That there is a mistake is certain.
        guess: bool,
    }

    fn __str__(&self) -> String {
        let Diagnostic { line, column, severity, code, message, .. } = self;
        format!("{line}:{column}: {severity}[{code}]: {message}")
    }
}

value! {
    /// A place that has to do with a `Diagnostic`.
    placed struct Label {
        /// What to say beside it.
        message: String,
    }
}

value! {
    /// Text to put in place of a part of the input.
    placed struct Fix {
        /// The new text, which is empty for a removal.
        replacement: String,
        /// Whether it can be applied unseen. `Document.fix` applies no others.
        sure: bool,
    }
}

impl Diagnostic {
    pub fn new(document: &Document, diagnostic: &tureen::check::Diagnostic) -> Diagnostic {
        let related = diagnostic.related().iter().map(|label| {
            let Place { start, end, line, column } = document.place(label.span());
            Label { message: label.message().into(), start, end, line, column }
        });
        let fix = diagnostic.fix().map(|fix| {
            let Place { start, end, line, column } = document.place(fix.span());
            let (replacement, sure) = (fix.replacement().into(), fix.is_sure());
            Fix { replacement, sure, start, end, line, column }
        });
        let Place { start, end, line, column } = document.place(diagnostic.span());
        Diagnostic {
            code: diagnostic.code().into(),
            severity: diagnostic.severity().to_string(),
            message: diagnostic.message().into(),
            label: diagnostic.label().map(Into::into),
            related: related.collect(),
            help: diagnostic.help().map(Into::into),
            fix,
            guess: diagnostic.is_guess(),
            start,
            end,
            line,
            column,
        }
    }
}

/// The keywords of `Document.check` and `Document.fix`.
pub struct Keywords<'a, 'py> {
    pub strict: bool,
    pub xml: bool,
    pub ignore: Option<&'a Bound<'py, PyAny>>,
    pub enable: Option<&'a Bound<'py, PyAny>>,
    pub severity: Option<BTreeMap<String, String>>,
    pub attributes: Option<&'a Bound<'py, PyAny>>,
}

impl Keywords<'_, '_> {
    pub fn checker(self) -> PyResult<Checker> {
        let rules = |name: &String| CheckSettings::rules(name).map_err(bad_option);
        let listed = |given: Option<&Bound<'_, PyAny>>| given.map_or(Ok(Vec::new()), strings);
        let named = |names: Vec<String>| names.iter().map(rules).collect::<PyResult<Vec<_>>>();
        let severities = self.severity.iter().flatten().map(|(name, level)| {
            let level = level.parse().map_err(|error| bad_option(format!("a severity {error}")))?;
            Ok((rules(name)?, level))
        });
        let mut settings = CheckSettings::default();
        settings.enable = named(listed(self.enable)?)?.concat();
        settings.ignore = named(listed(self.ignore)?)?.concat();
        settings.attributes = listed(self.attributes)?;
        settings.add_severities(severities.collect::<PyResult<Vec<_>>>()?);
        Ok(settings.checker().strict(self.strict).xml(self.xml))
    }
}
