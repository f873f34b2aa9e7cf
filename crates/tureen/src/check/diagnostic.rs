//! What the checker hands back, and the draft of it that the rules fill in.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::Rule;
use super::page::Page;
use crate::Document;
use crate::source::Span;
use crate::template::Pieces;

type Words = Cow<'static, str>;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The markup is broken, and a browser may not read it as it was meant.
    Error,
    /// The markup is read as it is written, but is unwise.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        })
    }
}

/// One mistake. Its code is stable; its wording may improve, and holds no control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    rule: Rule,
    message: Words,
    span: Range<usize>,
    line: usize,
    label: Option<Words>,
    related: Vec<Label>,
    help: Option<Words>,
    fix: Option<Fix>,
    is_guess: bool,
}

impl Diagnostic {
    /// The [`Rule`]'s code, such as `unclosed-element`.
    pub fn code(&self) -> &'static str {
        self.0.rule.code()
    }

    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.0.rule.severity()
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The markup at fault. [`Document::position`] gives its column.
    pub fn span(&self) -> Range<usize> {
        self.0.span.clone()
    }

    /// The line on which the span starts, from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// A few words to show beside the span.
    pub fn label(&self) -> Option<&str> {
        self.0.label.as_deref()
    }

    /// The other places that explain the mistake.
    pub fn related(&self) -> &[Label] {
        &self.0.related
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// A change that would mend it.
    pub fn fix(&self) -> Option<&Fix> {
        self.0.fix.as_ref()
    }

    /// Whether another place could as well be the cause. That there is a mistake is certain.
    pub fn is_guess(&self) -> bool {
        self.0.is_guess
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}[{}]: {}", self.line(), self.severity(), self.code(), self.message())
    }
}

impl std::error::Error for Diagnostic {}

/// A place in the source, and what it has to do with a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    span: Range<usize>,
    message: Words,
}

impl Label {
    /// The place.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What to say beside it.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// Text to put in place of a span.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    span: Range<usize>,
    replacement: Words,
    is_sure: bool,
}

impl Fix {
    /// The bytes to replace. It is empty for an insertion.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The new text. It is empty for a removal.
    pub fn replacement(&self) -> &str {
        &self.replacement
    }

    /// Whether it can be applied unseen. [`Checker::fix`](super::Checker::fix) applies no others.
    pub fn is_sure(&self) -> bool {
        self.is_sure
    }
}

pub(super) struct Edit {
    pub span: Span,
    pub text: Words,
    pub is_sure: bool,
}

/// A diagnostic in the making. Its spans index the text, not the file.
#[must_use]
pub(super) struct Finding {
    pub rule: Rule,
    pub span: Span,
    pub edit: Option<Edit>,
    message: Words,
    label: Option<Words>,
    related: Vec<(Span, Words)>,
    help: Option<Words>,
    is_guess: bool,
}

impl Finding {
    pub fn new(rule: Rule, span: Span, message: impl Into<Words>) -> Finding {
        let (edit, label, related, help, is_guess) = Default::default();
        Finding { rule, span, edit, message: message.into(), label, related, help, is_guess }
    }

    pub fn at(self, span: Span) -> Finding {
        Finding { span, ..self }
    }

    pub fn label(self, label: impl Into<Words>) -> Finding {
        Finding { label: Some(label.into()), ..self }
    }

    pub fn related(mut self, span: Span, label: impl Into<Words>) -> Finding {
        self.related.push((span, label.into()));
        self
    }

    pub fn help(self, help: impl Into<Words>) -> Finding {
        Finding { help: Some(help.into()), ..self }
    }

    pub fn replace(self, span: Span, text: impl Into<Words>, is_sure: bool) -> Finding {
        Finding { edit: Some(Edit { span, text: text.into(), is_sure }), ..self }
    }

    pub fn insert(self, at: u32, text: impl Into<Words>, is_sure: bool) -> Finding {
        self.replace(Span { start: at, end: at }, text, is_sure)
    }

    /// Offers another reading, which makes the fix no more than a suggestion.
    pub fn doubt(&mut self, reading: &str) {
        let help = self.help.take().map_or(reading.to_owned(), |help| format!("{help}; {reading}"));
        self.help = Some(help.into());
        self.edit.iter_mut().for_each(|edit| edit.is_sure = false);
    }

    pub fn guess(mut self, is_guess: bool) -> Finding {
        if is_guess {
            self.message.to_mut().push_str(" (a guess: the layout does not show which)");
        }
        Finding { is_guess, ..self }
    }

    /// Without its fix, if that would change template syntax or repeat a garbled name.
    pub fn sparing(mut self, pieces: &Pieces) -> Finding {
        let is_garbled = |it: char| it.is_control() && !it.is_ascii_whitespace();
        self.edit.take_if(|edit| {
            !pieces.touching(edit.span).is_empty() || edit.text.contains(is_garbled)
        });
        self
    }

    pub fn publish(self, document: &Document, page: &Page<'_>) -> Diagnostic {
        let in_file = |span| document.source.file_range(span);
        let label = |(span, message)| Label { span: in_file(span), message };
        let fix =
            |Edit { span, text, is_sure }| Fix { span: in_file(span), replacement: text, is_sure };
        Diagnostic(Box::new(Details {
            rule: self.rule,
            message: self.message,
            span: in_file(self.span),
            line: page.line(self.span.start),
            label: self.label,
            related: self.related.into_iter().map(label).collect(),
            help: self.help,
            fix: self.edit.map(fix),
            is_guess: self.is_guess,
        }))
    }
}

/// A page's own words, made fit for a message: short, and with nothing that drives a terminal.
pub(super) fn quote(written: &str) -> Cow<'_, str> {
    const LONGEST: usize = 60;
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if written.len() <= LONGEST && !written.contains(is_unsafe) {
        return written.into();
    }
    let mut characters = written.chars().map(|c| match c {
        _ if c.is_ascii_whitespace() => ' ',
        _ if is_unsafe(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    });
    let mut shown: String = characters.by_ref().take(LONGEST).collect();
    shown.extend(characters.next().map(|_| '…'));
    shown.into()
}
