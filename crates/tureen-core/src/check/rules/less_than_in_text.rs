//! A `<` in text, as in `i<n` or `List<String>`, looks like several mistakes and is one.

use super::names::UNKNOWN_ELEMENT;
use super::tags::UNCLOSED_TAG;
use super::unclosed::UNCLOSED_ELEMENT;
use crate::check::Rule;
use crate::check::draft::Draft;
use crate::check::rule::RuleSet;

const SYMPTOMS: [Rule; 3] = [UNCLOSED_TAG, UNCLOSED_ELEMENT, UNKNOWN_ELEMENT];

/// The symptoms run together, or ignoring one would bring out another.
pub fn is_needed_by_another(rule: Rule, rules: &RuleSet) -> bool {
    SYMPTOMS.contains(&rule) && SYMPTOMS.iter().any(|&other| rules.has(other))
}

/// Merges the diagnostics about a tag that is never closed, and is also cut short or unknown.
pub fn merge(drafts: &mut Vec<Draft>) {
    drafts.dedup_by(|later, first| {
        let rules = [first.rule, later.rule];
        if later.span.start != first.span.start || !rules.iter().all(|it| SYMPTOMS.contains(it)) {
            return false;
        }
        if rules.contains(&UNCLOSED_ELEMENT) {
            first.offer_other_reading("if the `<` is meant as text, write `&lt;`");
        }
        first.sure_fix().is_none()
    });
}
