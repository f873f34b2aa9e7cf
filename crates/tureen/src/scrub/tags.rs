//! Scrubbing the inside of each tag: letter case, quotes and spaces.

use super::{Case, Quotes, Scrubber};
use crate::names::foreign::{mixed_case_attribute, mixed_case_element};
use crate::names::{Name, Traits};
use crate::source::Span;
use crate::splice::Splices;
use crate::template::Masked;
use crate::tree_builder::record::NO_NODE;
use crate::written::nodes_of_tokens;
use crate::{Attribute, Namespace, Quote, Token, TokenKind};

struct TagScrubber<'s> {
    page: &'s Masked<'s>,
    options: &'s Scrubber,
    splices: &'s mut Splices,
}

pub(super) fn normalize(page: &Masked<'_>, options: &Scrubber, splices: &mut Splices) {
    let nodes = nodes_of_tokens(&page.document);
    let mut scrubber = TagScrubber { page, options, splices };
    for tag in page.document.tokens() {
        let Some(name) = tag.tag_name_span() else { continue };
        let element = match nodes[tag.index as usize] {
            NO_NODE => Name::NONE,
            node => page.document.record(node).name,
        };
        scrubber.tag(tag, name, element);
    }
}

impl TagScrubber<'_> {
    fn is_opaque(&self, span: Span) -> bool {
        !self.page.pieces.touching(span).is_empty()
    }

    fn make(&mut self, span: Span, text: &str) {
        if !self.is_opaque(span) {
            self.splices.make(self.page.text(), span, text);
        }
    }

    fn tag(&mut self, tag: Token<'_>, name: Span, element: Name) {
        let text = self.page.text();
        let lower_case = name.of(text).to_ascii_lowercase();
        self.name(name, mixed_case_element(Namespace::Svg, &lower_case));
        let drops_slash = self.options.shortens
            && !self.options.is_strict
            && tag.kind() == TokenKind::StartTag
            && element.is(Traits::VOID);
        let slash = u32::from(tag.is_self_closing());
        let close = tag.text_span().end - 1 - slash;
        // Template syntax between attributes may take the whitespace beside it away.
        let has_logic = tag.attributes().any(|it| self.is_opaque(it.record.name));
        let (mut end, mut is_bare) = (name.end, false);
        for attribute in tag.attributes() {
            self.space(Span { start: end, end: attribute.record.name.start }, " ", has_logic);
            end = attribute.record.span(tag.document.source()).end;
            let written = attribute.raw_name();
            let proper = mixed_case_attribute(element.namespace(), written)
                .or(mixed_case_attribute(Namespace::Svg, written).filter(|it| *it == written));
            self.name(attribute.record.name, proper);
            let is_followed_well = match text.as_bytes()[end as usize] {
                b'/' => end == close && drops_slash,
                next => next == b'>' || next.is_ascii_whitespace(),
            };
            is_bare = self.value(attribute, is_followed_well && !has_logic);
        }
        let trailing = Span { start: end, end: close };
        if drops_slash && slash == 1 {
            self.make(Span { end: close + 1, ..trailing }, "");
        } else if slash == 0 || self.options.shortens && !is_bare && !has_logic {
            self.space(trailing, "", false);
        } else {
            self.space(trailing, " ", true);
        }
    }

    fn name(&mut self, span: Span, proper: Option<&str>) {
        let written = span.of(self.page.text());
        // Frameworks read names such as `[ngModel]`, `:fooBar` and `v-on:keyUp` from the source.
        let is_plain = |it: char| it.is_alphanumeric() || matches!(it, '-' | '_' | ':' | '.');
        let is_bound = !written.chars().all(is_plain)
            || written.starts_with([':', '.'])
            || written.starts_with("v-");
        match self.options.case {
            _ if self.options.is_strict || is_bound => {}
            Case::Keep => {}
            Case::Lower => self.make(span, proper.unwrap_or(&written.to_ascii_lowercase())),
            Case::Upper => self.make(span, &written.to_ascii_uppercase()),
        }
    }

    fn space(&mut self, span: Span, wanted: &str, may_be_empty: bool) {
        let is_space = span.of(self.page.text()).trim_ascii().is_empty();
        if self.options.tidy_tags && is_space && !(may_be_empty && span.is_empty()) {
            self.make(span, wanted);
        }
    }

    /// Tells whether the value ends up without quotes.
    fn value(&mut self, attribute: Attribute<'_>, may_be_bare: bool) -> bool {
        let (text, Span { start, end }) = (self.page.text(), attribute.record.value);
        let old = match attribute.quote() {
            Quote::NoValue => return false,
            Quote::Double => "\"",
            Quote::Single => "'",
            Quote::Unquoted => "",
        };
        let value = attribute.record.value.of(text);
        let opening = Span { start: start - old.len() as u32, end: start };
        let closing = Span { start: end, end: end + old.len() as u32 };
        let equals = Span { start: attribute.record.name.end, end: opening.start };
        let may_be_bare = may_be_bare && !self.options.is_strict;
        let is_opaque =
            self.is_opaque(Span { start: attribute.record.name.start, end: closing.end });
        let new = match self.options.quotes {
            _ if is_opaque => old,
            Quotes::Minimal if may_be_bare && value.is_empty() && self.options.shortens => {
                self.make(Span { start: equals.start, end: closing.end }, "");
                return false;
            }
            Quotes::Minimal if may_be_bare && can_be_bare(value) => "",
            Quotes::Double if !value.contains('"') => "\"",
            Quotes::Single if !value.contains('\'') => "'",
            _ => old,
        };
        if self.options.tidy_tags {
            self.make(equals, "=");
        }
        self.make(opening, new);
        self.make(closing, new);
        new.is_empty()
    }
}

fn can_be_bare(value: &str) -> bool {
    !value.is_empty()
        && !value.contains(|it: char| it.is_ascii_whitespace() || "\"'=<>`".contains(it))
}
