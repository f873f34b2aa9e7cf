//! Scrubbing the inside of each tag: letter case, quotes and spaces.

use std::cell::OnceCell;
use std::collections::HashSet;

use super::gone::Gone;
use super::{Case, Quotes, Scrubber};
use crate::document::nodes_of_markup;
use crate::reading::Reading;
use crate::reading::template::is_angular_attribute;
use crate::rewrite::LaterAttributes;
use crate::rewrite::splice::Splices;
use crate::scan::{Chunk, Stretch};
use crate::source::{Span, same};
use crate::spec::foreign::{mixed_case_attribute, mixed_case_element};
use crate::spec::{Name, Traits};
use crate::tokenizer::{AttributeRecord, Lexeme};
use crate::tree_builder::record::NO_NODE;
use crate::{Attribute, Dialect, Namespace, Token, probe};

struct TagScrubber<'s> {
    page: &'s Reading<'s>,
    options: &'s Scrubber,
    splices: &'s mut Splices,
    /// Whether a program other than a browser reads the current tag, and minds its spelling.
    is_compiled: bool,
    /// Whether the current tag has template syntax.
    has_pieces: bool,
    /// Whether a second pass is known to find nothing to do in the tags so far.
    is_final: bool,
    /// The names, as written, of the tags that have a `:prop` or an `@event`.
    bound_names: OnceCell<HashSet<&'s str>>,
}

/// Tells whether the pass is known to find nothing to do in its own result.
pub(super) fn normalize(
    page: &Reading<'_>,
    options: &Scrubber,
    gone: &Gone,
    splices: &mut Splices,
) -> bool {
    let (nodes, mut attributes) =
        (nodes_of_markup(&page.masked), LaterAttributes::new(&page.masked));
    let (is_compiled, has_pieces, bound_names) = Default::default();
    let mut scrubber = TagScrubber {
        page,
        options,
        splices,
        is_compiled,
        has_pieces,
        is_final: true,
        bound_names,
    };
    for tag in page.masked.tokens() {
        if !matches!(tag.lexeme(), Lexeme::StartTag | Lexeme::EndTag) || gone.has_token(tag.index) {
            continue;
        }
        let element = match nodes[tag.index as usize] {
            NO_NODE => Name::NONE,
            node => page.masked.record(node).name,
        };
        if !scrubber.is_only_a_name(tag, element) {
            scrubber.tag(tag, attributes.of(tag.text_span()), element);
        }
    }
    scrubber.is_final
}

#[inline(always)]
fn capitals(chunk: Chunk<'_>) -> u32 {
    chunk.not_ascii_from(b'Z' + 1) & !chunk.not_ascii_from(b'A')
}

impl TagScrubber<'_> {
    #[inline(always)]
    fn stretch(&self, span: Span) -> Stretch<'_> {
        Stretch::new(self.page.text(), span.range())
    }

    #[inline(always)]
    fn is_opaque(&self, span: Span) -> bool {
        self.has_pieces && !self.page.pieces.touching(span).is_empty()
    }

    #[inline(always)]
    fn make(&mut self, span: Span, text: &str) {
        if !self.is_opaque(span) {
            self.splices.make(self.page.text(), span, text);
        }
    }

    /// Most tags are like `<p>` and `</div>`, and have nothing to change.
    #[inline(always)]
    fn is_only_a_name(&self, tag: Token<'_>, element: Name) -> bool {
        let Span { start, end } = tag.text_span();
        let start = start + 1 + u32::from(tag.lexeme() == Lexeme::EndTag);
        let is_no_small_letter = |it: Chunk<'_>| it.not_ascii_from(b'a');
        !self.stretch(Span { start, end: end - 1 }).has(is_no_small_letter)
            && element.is_html()
            && self.options.case != Case::Upper
            && !probe::plain()
    }

    fn tag(&mut self, tag: Token<'_>, attributes: &[AttributeRecord], element: Name) {
        let (text, pieces, whole) = (self.page.text(), &self.page.pieces, tag.text_span());
        self.has_pieces = !pieces.all().is_empty() && !pieces.touching(whole).is_empty();
        self.is_final &= !self.has_pieces;
        let Some(name) = tag.tag_name_span() else { return };
        if self.has_pieces && pieces.bind_tag(tag) {
            return;
        }
        self.is_compiled = self.page.is_xml || self.is_for_a_compiler(name.of(text));
        // To Angular, `<P>` is no component but the element of HTML.
        let is_plain_html = pieces.dialect == Some(Dialect::Angular) && element.is_html();
        if !self.is_compiled || is_plain_html && !self.page.is_xml {
            let proper = || mixed_case_element(Namespace::Svg, name.of(text));
            self.name(name, if element.is_html() { None } else { proper() });
        }
        let drops_slash = self.options.shortens
            && !self.is_compiled
            && tag.lexeme() == Lexeme::StartTag
            && element.is(Traits::VOID);
        let masked = tag.document.source();
        let slash = u32::from(tag.ends_in_slash(attributes));
        let close = whole.end - 1 - slash;
        // Template syntax between attributes may take the whitespace beside it away.
        let has_logic = self.has_pieces && attributes.iter().any(|it| self.is_opaque(it.name));
        let (mut end, mut is_bare) = (name.end, false);
        for attribute in attributes {
            self.space(Span { start: end, end: attribute.name.start }, " ", has_logic);
            end = attribute.span(masked).end;
            if !self.is_compiled {
                self.attribute_name(attribute.name, name, element.namespace());
            }
            let is_followed_well = match text.as_bytes()[end as usize] {
                b'/' => end == close && drops_slash,
                next => next == b'>' || next.is_ascii_whitespace(),
            };
            // In `<a b="c"d>` the quotes can go only once there is a space after them.
            self.is_final &= is_followed_well || end == close;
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

    /// Besides a dialect's own components, there are `<esi:include>` and, in a template, `<Card>`.
    fn is_for_a_compiler(&self, name: &str) -> bool {
        let (pieces, names) = (&self.page.pieces, &self.page.masked.tree.tape.names);
        let is_mixed_case =
            || name.contains(char::is_uppercase) && name.contains(char::is_lowercase);
        let is_unknown = || names.find(&name.to_ascii_lowercase()).is_none_or(|it| !it.is_known());
        pieces.dialect.is_some_and(|it| it.has_components() || it.is_component(name))
            || name.starts_with("esi:")
            || self.page.is_template && (name.contains(':') || is_mixed_case() && is_unknown())
            || name.starts_with(|it: char| it.is_ascii_uppercase()) && self.has_bindings(name)
    }

    /// `<Button :size="a">` shows that each `Button` of the file is a component.
    fn has_bindings(&self, name: &str) -> bool {
        let page = self.page;
        let find = || {
            let is_bound = |it: Attribute<'_>| it.raw_name().starts_with([':', '@']);
            let tags = page.masked.tokens().filter(|tag| tag.attributes().any(is_bound));
            tags.filter_map(|tag| Some(tag.tag_name_span()?.of(page.text()))).collect()
        };
        self.bound_names.get_or_init(find).contains(name)
    }

    #[inline(always)]
    fn attribute_name(&mut self, span: Span, tag_name: Span, namespace: Namespace) {
        let is_lower_case = namespace == Namespace::Html && !self.stretch(span).has(capitals);
        if is_lower_case && self.options.case != Case::Upper && !probe::plain() {
            return;
        }
        let written = span.of(self.page.masked.source());
        let proper = mixed_case_attribute(namespace, written).or_else(|| {
            let may_be_mixed = self.stretch(span).has(capitals);
            may_be_mixed
                .then(|| mixed_case_attribute(Namespace::Svg, written))?
                .filter(|it| *it == written)
        });
        // `cupSize` may be for a compiler that nothing in the file has shown, unlike `onClick`.
        let is_camel_case = || {
            written.starts_with(char::is_lowercase)
                && written.contains(char::is_uppercase)
                && !written.starts_with("on")
        };
        let is_custom = || self.stretch(tag_name).bytes().contains(&b'-');
        if !((self.page.is_template || is_custom()) && is_camel_case()) {
            self.name(span, proper);
        }
    }

    #[inline(always)]
    fn name(&mut self, span: Span, proper: Option<&str>) {
        let is_lower_case = proper.is_none() && !self.stretch(span).has(capitals);
        if !(self.options.case == Case::Lower && is_lower_case) {
            self.set_case(span, proper);
        }
    }

    fn set_case(&mut self, span: Span, proper: Option<&str>) {
        let written = span.of(self.page.text());
        // Frameworks read names such as `[ngModel]`, `:fooBar` and `v-on:keyUp` from the source.
        let is_plain = |it: char| it.is_alphanumeric() || matches!(it, '-' | '_' | ':' | '.');
        let is_bound = !written.chars().all(is_plain)
            || written.starts_with([':', '.'])
            || written.starts_with("v-")
            || is_angular_attribute(written);
        match self.options.case {
            _ if is_bound => {}
            Case::Keep => {}
            Case::Lower => self.make(span, proper.unwrap_or(&written.to_ascii_lowercase())),
            Case::Upper => self.make(span, &written.to_ascii_uppercase()),
        }
    }

    #[inline(always)]
    fn space(&mut self, span: Span, wanted: &str, may_be_empty: bool) {
        let written = self.stretch(span).bytes();
        if !same(written, wanted)
            && self.options.tidy_tags
            && written.trim_ascii().is_empty()
            && !(may_be_empty && span.is_empty())
        {
            self.make(span, wanted);
        }
    }

    /// Mail is full of `font-family:&quot;Calibri&quot;`, which is shorter between single quotes.
    fn has_escaped_font_names(&self, attribute: &AttributeRecord) -> bool {
        let value = || attribute.value.of(self.page.text());
        self.options.embedded.css
            && attribute.name.of(self.page.masked.source()).eq_ignore_ascii_case("style")
            && value().contains("&quot;")
            && !value().contains('\'')
    }

    /// Tells whether the value ends up without quotes.
    #[inline(always)]
    fn value(&mut self, attribute: &AttributeRecord, may_be_bare: bool) -> bool {
        let (text, Span { start, end }) = (self.page.text(), attribute.value);
        let old = match attribute.quote(self.page.masked.source()) {
            Some(b'"') => "\"",
            Some(_) => "'",
            None if start == attribute.name.end => return false,
            None => "",
        };
        let value = Stretch::new(text, attribute.value.range());
        let opening = Span { start: start - old.len() as u32, end: start };
        let closing = Span { start: end, end: end + old.len() as u32 };
        let equals = Span { start: attribute.name.end, end: opening.start };
        let may_be_bare = may_be_bare && !self.is_compiled;
        let is_opaque = self.is_opaque(Span { start: attribute.name.start, end: closing.end });
        let new = match self.options.quotes {
            _ if is_opaque => old,
            Quotes::Minimal if may_be_bare && value.is_empty() && self.options.shortens => {
                self.make(Span { start: equals.start, end: closing.end }, "");
                return false;
            }
            Quotes::Minimal if may_be_bare && self.has_escaped_font_names(attribute) => {
                for (at, reference) in attribute.value.of(text).match_indices("&quot;") {
                    let at = start as usize + at;
                    self.make(Span::new(at, at + reference.len()), "\"");
                }
                "'"
            }
            Quotes::Minimal
                if may_be_bare && !old.is_empty() && can_be_bare(text, attribute.value) =>
            {
                ""
            }
            Quotes::Double if !value.has(|it| it.any_of(*b"\"")) => "\"",
            Quotes::Single if !value.has(|it| it.any_of(*b"'")) => "'",
            _ => old,
        };
        if self.options.tidy_tags && equals.len() > 1 {
            self.make(equals, "=");
        }
        if !same(old, new) {
            self.make(opening, new);
            self.make(closing, new);
        }
        new.is_empty()
    }
}

fn can_be_bare(text: &str, span: Span) -> bool {
    let value = Stretch::new(text, span.range());
    let has_sign =
        || matches!(value.bytes()[0], b'@' | b'_') || value.has(|it| it.any_of(*b"{$[*%"));
    let may_grow = || has_sign() && has_placeholder(span.of(text));
    !value.is_empty() && !value.has(|it| it.any_of(*b" \t\n\x0C\r\"'=<>`")) && !may_grow()
}

/// Whether a program may put something else, with a space in it, in place of a part of the value:
/// `${a}`, `$a`, `{0}`, `[[a]]`, `@a`, `*|A|*`, `%s`, `%A%` or `__A__`.
fn has_placeholder(value: &str) -> bool {
    let is_escape = |rest: &str| {
        rest.as_bytes().get(..2).is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit))
    };
    let is_percentage = value.strip_suffix('%').is_some_and(|it| it.parse::<f32>().is_ok());
    value.contains(['{', '$'])
        || value.starts_with('@')
        || value.starts_with("__") && value.ends_with("__")
        || value.contains("[[")
        || value.contains("*|")
        || !is_percentage && !value.split('%').skip(1).all(is_escape)
}
