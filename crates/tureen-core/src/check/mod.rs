//! Finding the mistakes in a page, a snippet or a template, each once and at its cause.
//!
//! ```
//! use tureen::{Document, check::Checker};
//!
//! let page = "<div>\n  <div class=card>\n    <p>Soup</p>\n</div>\n";
//! let document = Document::parse(page)?;
//!
//! let found = Checker::new().check(&document);
//! assert_eq!((found[0].code(), found[0].line()), ("unclosed-element", 2));
//!
//! let fixed = Checker::new().fix(&document)?;
//! assert_eq!(fixed.source(), "<div>\n  <div class=card>\n    <p>Soup</p>\n  </div>\n</div>\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// `intent` finds the tree that was meant and its faults, `rules` words them and other mistakes as
// drafts, `diagnostic` is what callers get, and `fixing` verifies and applies the fixes.
#[doc(hidden)]
pub mod assist;
mod diagnostic;
mod draft;
mod fixing;
mod intent;
mod rule;
mod rules;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

pub use self::diagnostic::{Diagnostic, Edit, Fix, Label, Severity};
use self::draft::Draft;
use self::fixing::{Survey, Verification};
use self::intent::{Input, IntendedTree};
use self::rule::RuleSet;
pub use self::rule::{Group, Rule};
use crate::Document;
use crate::rewrite::splice::SpliceError;

/// Fixes that overlap wait for the next pass, and one fix can uncover another.
const FIX_PASSES: usize = 4;

/// Checks documents, and applies the fixes that are sure.
///
/// ```
/// use tureen::check::{Checker, Rule};
///
/// let document = tureen::Document::parse("<ul><li><font>Leek</font></ul>")?;
/// let checker = Checker::new().ignore(Rule::from_code("obsolete-element").unwrap());
/// assert!(checker.check(&document).is_empty());
/// assert_eq!(checker.strict(true).check(&document).len(), 1);
/// # Ok::<(), tureen::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Checker {
    is_strict: bool,
    is_xml: bool,
    rules: RuleSet,
    /// By code, for the rules that are not to have their own.
    severities: BTreeMap<&'static str, Severity>,
}

impl Checker {
    /// A checker for HTML, with the [default](Rule::is_default) rules on.
    pub fn new() -> Checker {
        Checker::default()
    }

    /// Wants every element that is not void closed by its own end tag, even where HTML lets it
    /// be left out.
    pub fn strict(mut self, strict: bool) -> Checker {
        self.is_strict = strict;
        self
    }

    /// Says that the document is served as XML, where `<div/>` and CDATA sections are fine and
    /// no end tag is optional.
    pub fn xml(mut self, xml: bool) -> Checker {
        self.is_xml = xml;
        self
    }

    /// Switches on a rule that is off by default. [`Checker::ignore`] wins, in either order.
    ///
    /// ```
    /// use tureen::check::{Checker, Group};
    ///
    /// let checker = Group::Accessibility.rules().fold(Checker::new(), Checker::enable);
    /// ```
    pub fn enable(mut self, rule: Rule) -> Checker {
        self.rules.enable(rule);
        self
    }

    /// Neither reports nor fixes what this rule finds.
    pub fn ignore(mut self, rule: Rule) -> Checker {
        self.rules.ignore(rule);
        self
    }

    /// Gives what this rule finds another severity. It does not switch the rule on, and it does
    /// not change which fixes are sure.
    ///
    /// ```
    /// use tureen::check::{Checker, Rule, Severity};
    ///
    /// let rule = Rule::from_code("obsolete-element").unwrap();
    /// let checker = Checker::new().severity(rule, Severity::Error);
    /// let found = checker.check(&tureen::Document::parse("<tt>Leek</tt>")?);
    /// assert_eq!(found[0].severity(), Severity::Error);
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn severity(mut self, rule: Rule, severity: Severity) -> Checker {
        self.severities.insert(rule.code(), severity);
        self
    }

    /// Takes the attributes whose names fit this pattern for your own, so that they are neither
    /// unknown nor obsolete. A `*` stands for any run of characters, and letter case is ignored.
    ///
    /// ```
    /// use tureen::check::{Checker, Group};
    ///
    /// let document = tureen::Document::parse("<a href=/soup up-follow>Soup</a>")?;
    /// let checker = Group::Conformance.rules().fold(Checker::new(), Checker::enable);
    /// assert_eq!(checker.check(&document)[0].code(), "unknown-attribute");
    /// assert!(checker.allow_attribute("up-*").check(&document).is_empty());
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn allow_attribute(mut self, pattern: &str) -> Checker {
        self.rules.allow_attribute(pattern);
        self
    }

    /// The document's mistakes, in source order. Bad input is never a failure.
    #[must_use]
    pub fn check(&self, document: &Document) -> Vec<Diagnostic> {
        let input = Input::new(document, self.is_xml);
        let tree = IntendedTree::read(&input);
        let drafts = self.drafts(&tree, &self.rules);
        let has_sure_fix = drafts.iter().any(|draft| draft.sure_fix().is_some());
        let verification = has_sure_fix.then(|| Arc::new(Verification::new(self, &tree, &drafts)));
        let wants_conformance = !drafts.is_empty() && self.rules.enables(Group::Conformance);
        let finish = |draft: Draft| {
            let chosen = self.severities.get(draft.rule.code()).copied();
            let is_raised = wants_conformance && rules::breaks_conformance(&tree, &draft);
            let own = if is_raised { Severity::Error } else { draft.rule.severity() };
            let severity = chosen.unwrap_or(own);
            Diagnostic::new(draft, severity, &tree, verification.as_ref())
        };
        drafts.into_iter().map(finish).collect()
    }

    /// The document with every sure fix applied. All other bytes are kept.
    ///
    /// The result is parsed and checked again. A fix is withdrawn if its diagnostic stays, if it
    /// breaks the markup, or if it changes template syntax or loses text. Check the result to see
    /// what is left: a fix that was withdrawn is not [sure](Fix::is_sure) there.
    ///
    /// # Errors
    ///
    /// If the file's encoding cannot be edited, or the result passes a limit of the parser.
    pub fn fix(&self, document: &Document) -> Result<Document, FixError> {
        let (mut fixed, mut survey) = (None, Survey::of(self, document));
        for _ in 0..FIX_PASSES {
            let current = fixed.as_ref().unwrap_or(document);
            let Some(next) = fixing::apply(self, current, &survey).map_err(FixError)? else {
                break;
            };
            (fixed, survey) = (Some(next.document), next.survey);
        }
        Ok(fixed.unwrap_or_else(|| document.clone()))
    }

    fn drafts(&self, tree: &IntendedTree<'_>, rules: &RuleSet) -> Vec<Draft> {
        rules::run(tree, rules, self.is_strict)
    }
}

impl Document {
    /// The [as-written tree](Document::as_written), provided that the markup has no error and
    /// every element that is not void has its own end tag.
    ///
    /// ```
    /// use tureen::Document;
    ///
    /// assert!(Document::parse("<ul><li>Leek</li></ul>")?.as_written_strict().is_ok());
    /// let error = Document::parse("<ul><li>Leek</ul>")?.as_written_strict().unwrap_err();
    /// assert_eq!((error.code(), error.span()), ("unclosed-element", 4..8));
    /// # Ok::<(), tureen::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first error that a [strict](Checker::strict) check finds. Warnings do not count.
    pub fn as_written_strict(&self) -> Result<Document, Diagnostic> {
        let found = Checker::new().strict(true).check(self);
        let error = found.into_iter().find(|it| it.severity() == Severity::Error);
        error.map_or_else(|| Ok(self.as_written()), Err)
    }
}

/// For each missing end tag, the readings that were weighed and their evidence. It is for the
/// trainer in `tools/lost_end_tags`, and is no part of the stable API.
#[doc(hidden)]
pub fn lost_end_tag_samples(document: &Document) -> Vec<Vec<intent::Sample>> {
    let mut log = Vec::new();
    IntendedTree::read_and_log(&Input::new(document, false), Some(&mut log));
    log
}

/// Why [`Checker::fix`] could not write its fixes into a document.
#[derive(Debug)]
pub struct FixError(SpliceError);

impl fmt::Display for FixError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            SpliceError::Limit(error) => write!(f, "the fixed document would be refused: {error}"),
            SpliceError::Stateful => {
                f.write_str("a file in this encoding cannot be edited; convert it to UTF-8")
            }
            SpliceError::Misread => f.write_str(
                "the fixed file would be read in another encoding; declare the encoding at its top",
            ),
        }
    }
}

impl std::error::Error for FixError {}

#[cfg(test)]
mod tests;
