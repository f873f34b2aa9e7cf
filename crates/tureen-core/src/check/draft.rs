//! A diagnostic as a rule builds it. Its spans index the text, not yet the file.

use std::borrow::Cow;

use super::Rule;
use crate::source::Span;

pub(super) type Words = Cow<'static, str>;

#[must_use]
pub(super) struct Draft {
    pub rule: Rule,
    pub span: Span,
    pub message: Words,
    pub label: Option<Words>,
    pub related: Vec<(Span, Words)>,
    pub help: Option<Words>,
    pub fix: Option<DraftFix>,
    pub is_guess: bool,
    /// The name of the attribute or element that it is about, for other rules to recognize.
    pub subject: Option<&'static str>,
}

#[derive(Clone)]
pub(super) struct DraftFix {
    /// Each span with the text to put there. They are in order and apart, and there is at least one.
    pub edits: Vec<(Span, Words)>,
    /// Whether the rule sees no other reading. The fix must still pass verification.
    pub is_sure: bool,
    /// The errors that this one keeps from being reported, and the markup that they would be in.
    pub hides: Option<(&'static [Rule], Span)>,
}

impl DraftFix {
    /// From the start of the first edit to the end of the last.
    pub fn span(&self) -> Span {
        Span { start: self.edits[0].0.start, end: self.edits[self.edits.len() - 1].0.end }
    }
}

impl Rule {
    /// A diagnostic of this rule.
    pub(super) fn at(self, span: Span, message: impl Into<Words>) -> Draft {
        let (label, related, help, fix, is_guess, subject) = Default::default();
        Draft {
            rule: self,
            span,
            message: message.into(),
            label,
            related,
            help,
            fix,
            is_guess,
            subject,
        }
    }

    /// A diagnostic whose message is the rule's summary.
    pub(super) fn summary_at(self, span: Span) -> Draft {
        self.at(span, self.summary())
    }
}

impl Draft {
    pub fn label(self, label: impl Into<Words>) -> Draft {
        Draft { label: Some(label.into()), ..self }
    }

    pub fn about(self, subject: &'static str) -> Draft {
        Draft { subject: Some(subject), ..self }
    }

    pub fn related(mut self, span: Span, label: impl Into<Words>) -> Draft {
        self.related.push((span, label.into()));
        self
    }

    pub fn help(self, help: impl Into<Words>) -> Draft {
        Draft { help: Some(help.into()), ..self }
    }

    /// Adds an edit to the fix, after any that it has. The fix is sure if all its edits are.
    pub fn replace(mut self, span: Span, text: impl Into<Words>, is_sure: bool) -> Draft {
        let fix = self.fix.get_or_insert(DraftFix { edits: Vec::new(), is_sure, hides: None });
        debug_assert!(fix.edits.last().is_none_or(|(last, _)| last.end <= span.start));
        fix.edits.push((span, text.into()));
        fix.is_sure &= is_sure;
        self
    }

    pub fn insert(self, at: u32, text: impl Into<Words>, is_sure: bool) -> Draft {
        self.replace(Span { start: at, end: at }, text, is_sure)
    }

    /// Says that errors of `rules` in `span` go unreported until this one is fixed, so that
    /// verification does not take them for the fix's doing. Call it after the edits.
    pub fn hiding(mut self, rules: &'static [Rule], span: Span) -> Draft {
        if let Some(fix) = &mut self.fix {
            fix.hides = Some((rules, span));
        }
        self
    }

    /// Adds another reading to the help, which makes the fix no more than a suggestion.
    pub fn offer_other_reading(&mut self, reading: &str) {
        let help = self.help.take().map_or(reading.to_owned(), |help| format!("{help}; {reading}"));
        self.help = Some(help.into());
        if let Some(fix) = &mut self.fix {
            fix.is_sure = false;
        }
    }

    pub fn guess(mut self, is_guess: bool) -> Draft {
        if is_guess {
            self.message.to_mut().push_str(" (a guess: the layout does not show which)");
        }
        Draft { is_guess, ..self }
    }

    pub fn sure_fix(&self) -> Option<&DraftFix> {
        self.fix.as_ref().filter(|fix| fix.is_sure)
    }
}
