//! What the checker hands back.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::Rule;
use super::draft::{Draft, DraftFix, Words};
use super::fixing::{self, Key, Verification};
use super::intent::IntendedTree;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The markup is broken, is not allowed, or keeps some people from using the page.
    Error,
    /// The markup is read as it is written, but is unwise.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One mistake. Its code is stable; its wording may improve, and holds no control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    rule: Rule,
    severity: Severity,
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
        self.0.severity
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The markup at fault. [`Document::position`](crate::Document::position) gives its column.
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

/// A change that mends a [`Diagnostic`].
///
/// Apply either its [`edits`](Fix::edits), or its one [`replacement`](Fix::replacement) for its
/// [`span`](Fix::span). The text comes out the same.
#[derive(Clone)]
pub struct Fix {
    edits: Vec<Edit>,
    /// All the edits as one, if there are several.
    joined: Option<Edit>,
    /// Who can tell whether it passes. `None` if its rule is not sure of it.
    verification: Option<(Arc<Verification>, Key)>,
}

impl Fix {
    fn new(
        draft: DraftFix,
        tree: &IntendedTree<'_>,
        verification: Option<(Arc<Verification>, Key)>,
    ) -> Fix {
        let edit = |(span, replacement)| Edit {
            span: tree.document().source.file_range(span),
            replacement,
        };
        let joined = (draft.edits.len() > 1).then(|| {
            let (mut text, mut copied) = (String::new(), draft.span().start as usize);
            for (span, replacement) in &draft.edits {
                text.extend([&tree.text()[copied..span.start as usize], replacement]);
                copied = span.end as usize;
            }
            edit((draft.span(), text.into()))
        });
        Fix { edits: draft.edits.into_iter().map(edit).collect(), joined, verification }
    }

    fn as_one(&self) -> &Edit {
        self.joined.as_ref().unwrap_or(&self.edits[0])
    }

    /// The bytes to replace, from the first edit to the last. It is empty for an insertion.
    pub fn span(&self) -> Range<usize> {
        self.as_one().span()
    }

    /// The new text for all of [`Fix::span`]. It is empty for a removal.
    pub fn replacement(&self) -> &str {
        self.as_one().replacement()
    }

    /// The smallest changes that make the fix: one or more, in order, and never overlapping.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// Whether the markup has no other reading, and the fix passes verification.
    /// [`Checker::fix`](super::Checker::fix) applies these and no others.
    ///
    /// The first such question about the diagnostics of one check tries their fixes out, which
    /// costs at least another parse and check.
    pub fn is_sure(&self) -> bool {
        self.verification.as_ref().is_some_and(|(verification, key)| verification.passes(*key))
    }
}

impl PartialEq for Fix {
    fn eq(&self, other: &Fix) -> bool {
        self.edits == other.edits && self.is_sure() == other.is_sure()
    }
}

impl Eq for Fix {}

impl fmt::Debug for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fix").field("edits", &self.edits).field("is_sure", &self.is_sure()).finish()
    }
}

/// Text to put in place of a span, as part of a [`Fix`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    span: Range<usize>,
    replacement: Words,
}

impl Edit {
    /// The bytes to replace. It is empty for an insertion.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The new text. It is empty for a removal.
    pub fn replacement(&self) -> &str {
        &self.replacement
    }
}

impl Diagnostic {
    /// Finishes a draft, giving its spans as offsets in the file.
    pub(super) fn new(
        draft: Draft,
        severity: Severity,
        tree: &IntendedTree<'_>,
        verification: Option<&Arc<Verification>>,
    ) -> Diagnostic {
        let in_file = |span| tree.document().source.file_range(span);
        let label = |(span, message)| Label { span: in_file(span), message };
        let verification =
            draft.sure_fix().and(verification).map(|it| (it.clone(), fixing::key(&draft)));
        Diagnostic(Box::new(Details {
            rule: draft.rule,
            severity,
            message: draft.message,
            span: in_file(draft.span),
            line: tree.line(draft.span.start),
            label: draft.label,
            related: draft.related.into_iter().map(label).collect(),
            help: draft.help,
            fix: draft.fix.map(|fix| Fix::new(fix, tree, verification)),
            is_guess: draft.is_guess,
        }))
    }
}
