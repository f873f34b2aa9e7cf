//! One start tag under judgement, and the few things that a condition can say of it.

use super::values::{Flaw, Verdict};
use super::{INAPPLICABLE_ATTRIBUTE, MISSING_ATTRIBUTE, NONCONFORMING_URL};
use crate::check::Rule;
use crate::check::draft::Draft;
use crate::check::intent::Element;
use crate::check::rules::given::Given;
use crate::check::rules::wording::quote;
use crate::check::rules::{Report, urls};
use crate::source::Span;
use crate::tokenizer::AttributeRecord;

pub struct Tag<'t, 'r> {
    pub element: Element<'t>,
    pub report: &'r mut Report,
}

impl<'t> Tag<'t, '_> {
    #[inline]
    pub fn given(&self, name: &str) -> Given<'t> {
        self.element.given(name)
    }

    /// Whether the attribute is there however a template is filled in.
    #[inline(always)]
    pub fn has(&self, name: &str) -> bool {
        self.element.has(name)
    }

    /// Whether the attribute is absent however a template is filled in.
    #[inline(always)]
    pub fn lacks(&self, name: &str) -> bool {
        self.element.attribute(name).is_none() && self.element.lacks(name)
    }

    /// `why` ends the sentence "`<map>` needs `name` …".
    #[inline]
    pub fn need(&mut self, name: &'static str, why: &str) {
        if self.lacks(name) {
            self.report_missing(name, &format!("`{name}` {why}"));
        }
    }

    #[inline]
    pub fn need_either(&mut self, one: &'static str, other: &str) {
        if self.lacks(one) && self.lacks(other) {
            self.report_missing(one, &format!("`{one}` or `{other}`"));
        }
    }

    /// `what` ends the sentence "`<img>` needs …". If several attributes would do, `name` is the first.
    #[cold]
    pub fn report_missing(&mut self, name: &'static str, what: &str) {
        let message = format!("{} needs {what}", self.element.show());
        self.report.push(MISSING_ATTRIBUTE.at(self.element.span(), message).about(name));
    }

    /// `when` ends the sentence "`<a>` cannot have `target` …".
    #[inline]
    pub fn forbid(&mut self, name: &str, when: &str) {
        self.forbid_as(INAPPLICABLE_ATTRIBUTE, name, when);
    }

    #[inline]
    pub fn forbid_as(&mut self, rule: Rule, name: &str, when: &str) {
        if let Some(record) = self.element.attribute(name)
            && self.has(name)
        {
            let message = format!("{} cannot have `{name}` {when}", self.element.show());
            self.report.push(rule.at(self.span_of(record), message));
        }
    }

    /// Judges the attribute's value, if that is known. Tells whether nothing was wrong with it.
    #[inline]
    pub fn judge(&mut self, name: &str, judge: impl FnOnce(&str) -> Verdict) -> bool {
        let Some(record) = self.element.attribute(name) else { return true };
        let Some(Err(flaw)) = self.given(name).known().map(judge) else { return true };
        self.report_flaw(record, flaw);
        false
    }

    #[cold]
    pub fn report_flaw(&mut self, record: &AttributeRecord, flaw: Flaw) {
        let text = self.element.tree().text();
        let (name, written) = (record.name.of(text), record.value.of(text));
        // A template may hold a script's own template, as in `href="{url}"`.
        let has_braces =
            self.element.tree().is_template() && written.starts_with('{') && written.ends_with('}');
        if has_braces
            || has_placeholder(written)
            || flaw.rule == NONCONFORMING_URL && urls::finds_error_in(self.element, record)
        {
            return;
        }
        let (element, why) = (self.element.show(), &flaw.why);
        let message = format!("{}=\"{}\" on {element}: {why}", quote(name), quote(written));
        let mut draft = flaw.rule.at(self.span_of(record), message);
        draft.help = flaw.help;
        if let Some((meant, is_sure)) = flaw.meant {
            draft.help.get_or_insert_with(|| format!("did you mean \"{}\"?", quote(&meant)).into());
            let is_quoted = record.quote(text).is_some();
            let is_safe = |it: char| !"\"'&".contains(it) && (is_quoted || it.is_ascii_graphic());
            if !written.is_empty() && !meant.is_empty() && meant.chars().all(is_safe) {
                draft = draft.replace(record.value, meant, is_sure);
            }
        }
        self.report.push(draft);
    }

    pub fn span_of(&self, record: &AttributeRecord) -> Span {
        record.span(self.element.tree().masked_text())
    }

    /// Adds the fix that takes the attribute out, with the whitespace before it.
    pub fn removing(&self, draft: Draft, record: &AttributeRecord) -> Draft {
        let (text, span) = (self.element.tree().text(), self.span_of(record));
        let start = text[..span.start as usize].trim_ascii_end().len();
        // Without the space, what follows could join the name or the value before it.
        let is_followed = !text[span.end as usize..].starts_with([' ', '\t', '\r', '\n', '>']);
        let start = if is_followed { span.start } else { start as u32 };
        draft.replace(Span { start, ..span }, "", true)
    }

    /// From the end of the start tag to the start of the end tag, if there is one.
    pub fn content(&self) -> Option<Span> {
        Some(Span { start: self.element.span().end, end: self.element.end_tag()?.span().start })
    }
}

/// Whether some tool is still to fill in the value: `${name}`, `*|NAME|*`, `%PUBLIC_URL%/a.png`.
pub fn has_placeholder(value: &str) -> bool {
    let starts_with_variable = || {
        let (name, _) = value.strip_prefix('%')?.split_once('%')?;
        let is_in_name = |it: char| it.is_ascii_alphabetic() || it == '_' || it == '.';
        Some(name.len() > 2 && name.chars().all(is_in_name))
    };
    ["${", "{{", "{%", "*|", "<%", "<?", "[[", "[%", "%%", "#{"].iter().any(|it| value.contains(it))
        || starts_with_variable() == Some(true)
}
