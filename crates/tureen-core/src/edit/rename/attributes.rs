//! Renaming the attributes of one tag, also those that a framework binds.

use std::collections::{HashMap, HashSet};

use super::patterns::{Kind, OpenSides, Verdict};
use super::words::{Word, words_in};
use super::{Branch, Tag};
use crate::edit::error::excerpt;
use crate::edit::plan::is_name;
use crate::edit::{EditError, EditErrorKind};
use crate::source::Span;
use crate::{Attribute, Quote};

/// What stands before and after a name in a framework's attribute, what that name is, and whether
/// any other name would work there too.
const DIRECTIVES: [(&str, &str, Kind, bool); 9] = [
    ("class:", "", Kind::Class, true),
    ("[class.", "]", Kind::Class, true),
    ("[attr.", "]", Kind::Attribute, true),
    (":", "", Kind::Attribute, true),
    ("v-bind:", "", Kind::Attribute, true),
    ("x-bind:", "", Kind::Attribute, true),
    ("[", "]", Kind::Attribute, false),
    ("bind:", "", Kind::Attribute, false),
    ("th:", "", Kind::Attribute, false),
];

/// More branches than this that each give one name are not told apart, which keeps the time linear.
const MOST_NAMESAKES: usize = 64;

struct Name<'d> {
    attribute: Attribute<'d>,
    span: Span,
    branch: Branch,
    new: Option<String>,
}

impl<'d> Tag<'_, 'd> {
    pub(super) fn rename_all(&mut self) -> Result<(), EditError> {
        let (text, mut names) = (self.text(), Vec::new());
        for attribute in self.element.written_attributes() {
            for word in words_in(attribute.record.name, text, self.page.pieces) {
                if word.is_code {
                    self.in_piece(word, Kind::Attribute);
                    continue;
                }
                let (span, new) = (word.span, self.new_name(word, attribute));
                names.push(Name { attribute, span, branch: self.branch_at(span), new });
            }
        }
        let merged = self.merge_namesakes(&names)?;
        for name in names.iter().filter(|it| !merged.contains(&it.span.start)) {
            if let Some(new) = &name.new {
                self.page.escaper.check_encodable(self.element, new)?;
                self.replace(name.span, new);
            }
            if has_value(name.attribute, name.span) {
                self.rename_classes(name.span.of(text), name.attribute)?;
            }
        }
        Ok(())
    }

    fn new_name(&mut self, word: Word, attribute: Attribute<'_>) -> Option<String> {
        let written = word.span.of(self.text());
        let whole = self.tables(Kind::Attribute).judge(written, word.open);
        let (kind, verdict) = match whole {
            Verdict::Stays => self.in_directive(word, attribute)?,
            _ => (Kind::Attribute, whole),
        };
        match verdict {
            Verdict::Becomes(new) => return Some(new),
            Verdict::Unsure => self.warn_unsure(word.span, kind),
            Verdict::Stays => {}
        }
        None
    }

    fn in_directive(&self, word: Word, attribute: Attribute<'_>) -> Option<(Kind, Verdict)> {
        let written = word.span.of(self.text());
        DIRECTIVES.iter().find_map(|&(before, after, kind, takes_any_name)| {
            let name = written.strip_prefix(before)?.strip_suffix(after)?;
            // In `class:hot` and `:id` with no value, the name is a variable's too.
            let is_sure = takes_any_name
                && has_value(attribute, word.span)
                && word.open == OpenSides::default();
            let verdict = match self.tables(kind).judge(name, OpenSides::default()) {
                Verdict::Becomes(new) if is_sure && is_name(&new) => {
                    Verdict::Becomes([before, &new, after].concat())
                }
                Verdict::Stays => Verdict::Stays,
                _ => Verdict::Unsure,
            };
            Some((kind, verdict))
        })
    }

    /// Drops each renamed attribute that the tag has under its new name with the same value, and
    /// gives the starts of their names. With another value, one of the two would be lost.
    fn merge_namesakes(&mut self, names: &[Name<'d>]) -> Result<HashSet<u32>, EditError> {
        let (text, mut merged) = (self.text(), HashSet::new());
        let (renamed, kept): (Vec<_>, Vec<_>) = names.iter().partition(|it| it.new.is_some());
        if renamed.is_empty() {
            return Ok(merged);
        }
        let (mut holders, mut seen) = (HashMap::<String, Vec<&Name<'d>>>::new(), HashSet::new());
        for name in kept.into_iter().chain(renamed) {
            let old = name.span.of(text);
            let new = name.new.as_deref().unwrap_or(old);
            let others = holders.entry(new.to_ascii_lowercase()).or_default();
            let clashes = |other: &&Name<'_>| {
                let are_apart = other.span.of(text).eq_ignore_ascii_case(old)
                    || self.are_exclusive(other.branch, name.branch);
                !are_apart || others.len() > MOST_NAMESAKES
            };
            match name.new.as_ref().and_then(|_| others.iter().copied().find(clashes)) {
                Some(other) => {
                    self.merge(name, other, new)?;
                    merged.insert(name.span.start);
                }
                None if seen.insert((old.to_ascii_lowercase(), name.branch)) => others.push(name),
                None => {}
            }
        }
        Ok(merged)
    }

    fn merge(&mut self, name: &Name<'_>, other: &Name<'_>, new: &str) -> Result<(), EditError> {
        let (text, whole) = (self.text(), name.attribute.record.span(self.text()));
        let (old, new) = (excerpt(name.span.of(text)), excerpt(new));
        let is_plain = |it: &Name<'_>| it.span == it.attribute.record.name && it.branch.is_none();
        if !is_plain(name) || !is_plain(other) {
            let reason = format!("{old} cannot become {new}, which the template may give it too");
            return Err(EditErrorKind::Template.at(self.element, reason));
        }
        if name.attribute.value() != other.attribute.value() {
            let reason =
                format!("{old} cannot become {new}, which it would also have with another value");
            return Err(EditErrorKind::Overlap.at(self.element, reason));
        }
        let takes_space = text[whole.end as usize..].starts_with([' ', '\t', '\r', '\n', '>']);
        let before = &text[..whole.start as usize];
        let start = if takes_space { before.trim_ascii_end().len() } else { before.len() };
        self.replace(Span { start: start as u32, ..whole }, "");
        self.found.dropped.insert(whole.start);
        self.warn(name.span, format!("{old} is merged with {new}, which has the same value"));
        Ok(())
    }
}

/// Whether a value follows this word of the attribute's name.
fn has_value(attribute: Attribute<'_>, word: Span) -> bool {
    word.end == attribute.record.name.end && attribute.quote() != Quote::NoValue
}
