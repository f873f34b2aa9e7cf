//! A `<` in prose, as in `i<n` or `List<String>`, looks like several faults and is one.

use super::diagnostic::Finding;
use super::rules;

/// Merges the findings about a tag that is never closed, and is also cut short or unknown.
pub(super) fn merge(found: &mut Vec<Finding>) {
    let symptoms = [rules::UNCLOSED_TAG, rules::UNCLOSED_ELEMENT, rules::UNKNOWN_ELEMENT];
    found.dedup_by(|later, first| {
        let is_one = later.span.start == first.span.start
            && symptoms.contains(&first.rule)
            && symptoms.contains(&later.rule);
        let is_unclosed = [first.rule, later.rule].contains(&rules::UNCLOSED_ELEMENT);
        if is_one && is_unclosed {
            first.doubt("if the `<` is meant as text, write `&lt;`");
        }
        is_one && (is_unclosed || first.edit.as_ref().is_none_or(|edit| !edit.is_sure))
    });
}
