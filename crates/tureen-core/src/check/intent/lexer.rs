//! Reading the masked text into items.
//!
//! The browser's tokens will not do: one missing quote or `-->` makes it swallow the tags that
//! follow, and each of those would be reported as lost. This loop takes only the regular tags from
//! them. It reads the rest with the tokenizer's parts, and where one of those has run away,
//! [`recover`](super::recover) says where it was meant to end.

use super::attribute_filter::AttributeFilter;
use super::browser_tokens::{BrowserTokens, common_name};
use super::faults::SyntaxFault;
use super::page::{ItemRecord, Kind, Page, starts_with};
use super::regular_tag::is_regular;
use crate::scan::{self, Scanner};
use crate::source::{BOM, Span};
use crate::spec::{Name, Namespace, Traits};
use crate::tokenizer::{Content, Lexeme, Tag, errors, markup, raw_text, tag};
use crate::{Dialect, probe};

pub struct Lexer<'a, 'd> {
    pub page: &'a mut Page<'d>,
    pub text: &'d str,
    /// The open `svg` and `math` elements, and the places in them that hold HTML again.
    foreign_context: Vec<Name>,
    /// No `&` lies between the place last searched and here.
    next_ampersand: usize,
    /// How many more bytes may be read twice. It keeps recovery linear.
    reread_budget: usize,
}

pub fn read(page: &mut Page<'_>) {
    let text = page.masked;
    let foreign_context = match page.document.parser.context {
        Some((Namespace::Svg, _)) => vec![Name::SVG],
        Some((Namespace::MathMl, _)) => vec![Name::MATH],
        _ => Vec::new(),
    };
    scan::run(Lexer {
        page,
        text,
        foreign_context,
        next_ampersand: 0,
        reread_budget: 16 * text.len(),
    });
}

impl scan::Job for Lexer<'_, '_> {
    #[inline(always)]
    fn run(mut self, scanner: impl Scanner) {
        let bytes = self.text.as_bytes();
        let mut at = if self.text.starts_with(BOM) { BOM.len() } else { 0 };
        if let Some((Namespace::Html, context)) = &self.page.document.parser.context
            && Content::of(self.page.tape.names.intern(context), false) != Content::Data
        {
            return;
        }
        let mut browser = BrowserTokens::lend_to(self.page);
        while at < bytes.len() {
            probe::step();
            let known_end = match browser.starting_at(at) {
                Some((Lexeme::Text, end)) if skip_indentation(scanner, bytes, at) == end => {
                    Some(end)
                }
                Some((Lexeme::StartTag, end)) => {
                    self.known_start_tag(scanner, &mut browser, Span::new(at, end))
                }
                Some((Lexeme::EndTag, end)) => self.known_end_tag(Span::new(at, end)),
                _ => None,
            };
            at = match known_end {
                Some(end) => end,
                None => self.item(scanner, at),
            };
        }
    }
}

/// The methods that read something return where the next thing starts.
impl Lexer<'_, '_> {
    #[inline]
    pub fn push(&mut self, kind: Kind, span: Span) {
        self.page.items.push(ItemRecord::plain(self.page.end(), kind, span));
    }

    /// Whether so many bytes may be read again.
    pub fn can_reread(&mut self, length: usize) -> bool {
        self.reread_budget = self.reread_budget.saturating_sub(length);
        probe::steps(if self.reread_budget > 0 { length / 8 } else { 0 });
        self.reread_budget > 0
    }

    #[inline(always)]
    fn item(&mut self, scanner: impl Scanner, at: usize) -> usize {
        let bytes = self.text.as_bytes();
        let name_start = match bytes[at..] {
            [b'<', b'/', letter, ..] if letter.is_ascii_alphabetic() => at + 2,
            [b'<', letter, ..] if letter.is_ascii_alphabetic() => at + 1,
            [b'<', b'!' | b'?', ..] => return self.markup(at),
            [b'<', ..] => return self.no_tag(at),
            _ => return self.text_run(scanner, at),
        };
        self.tag(scanner, at, name_start)
    }

    #[inline(always)]
    fn text_run(&mut self, scanner: impl Scanner, start: usize) -> usize {
        let bytes = self.text.as_bytes();
        let end = scanner.find(bytes, start, b'<');
        if self.page.is_template() {
            self.templated_text_run(Span::new(start, end));
        } else {
            self.words(Span::new(skip_indentation(scanner, bytes, start), end));
        }
        end
    }

    #[inline(never)]
    fn templated_text_run(&mut self, mut rest: Span) {
        for piece in self.page.pieces.touching(rest) {
            let start = piece.span.start.max(rest.start);
            let end = piece.span.end.min(rest.end);
            self.words(Span { end: start, ..rest });
            self.push(Kind::Opaque, Span { start, end });
            rest.start = end;
        }
        self.words(rest);
    }

    #[inline(always)]
    fn words(&mut self, span: Span) {
        let rest = self.text.as_bytes()[span.range()].trim_ascii_start();
        if !rest.is_empty() {
            let start = span.end as usize - rest.len();
            let span = Span::new(start, start + rest.trim_ascii_end().len());
            self.push(Kind::Text, span);
            self.references(span, false);
        }
    }

    #[inline(always)]
    fn has_ampersand(&mut self, span: Span) -> bool {
        if self.next_ampersand < span.start as usize {
            let rest = &self.text.as_bytes()[span.start as usize..];
            self.next_ampersand =
                span.start as usize + memchr::memchr(b'&', rest).unwrap_or(rest.len());
        }
        self.next_ampersand < span.end as usize
    }

    #[inline(always)]
    fn references(&mut self, span: Span, in_attribute: bool) {
        if self.has_ampersand(span) {
            let mut report =
                |code, span| self.page.faults.push(SyntaxFault::Reference { code, span });
            errors::in_references(self.text, span, in_attribute, &mut report);
        }
    }

    /// Takes a tag from the browser's tokens, if it has a common name and is regular.
    #[inline(always)]
    fn known_start_tag(
        &mut self,
        scanner: impl Scanner,
        browser: &mut BrowserTokens<'_>,
        span: Span,
    ) -> Option<usize> {
        let inside = Span { start: span.start + 1, ..span };
        let tag = browser.start_tag(self.text.as_bytes(), inside)?;
        let mut filter = AttributeFilter::default();
        if !is_regular(self.page, tag, false, inside, &mut filter) {
            return None;
        }
        Some(self.finish_tag(scanner, tag, false, span, filter))
    }

    /// Takes an end tag that is nothing but a common name.
    #[inline(always)]
    fn known_end_tag(&mut self, span: Span) -> Option<usize> {
        let inside = Span { start: span.start + 2, end: span.end - 1 };
        let name = common_name(self.text.as_bytes(), inside)?;
        self.push_tag(Tag::bare(name), true, span, AttributeFilter::default());
        Some(span.end as usize)
    }

    #[inline(always)]
    fn tag(&mut self, scanner: impl Scanner, open: usize, name_start: usize) -> usize {
        let is_end = name_start == open + 2;
        let read = tag::read(scanner, self.text, name_start, &mut self.page.tape);
        let mut filter = AttributeFilter::default();
        let inside = |end| Span::new(name_start, end);
        let (tag, end) = match read {
            Some((tag, end)) if is_regular(self.page, tag, is_end, inside(end), &mut filter) => {
                (tag, end)
            }
            _ => match self.irregular_tag(open, name_start, read) {
                Some((tag, end)) => {
                    filter = AttributeFilter::of(self.page.tape.attributes_in(tag.attributes));
                    (tag, end)
                }
                None => return self.text.len(),
            },
        };
        self.finish_tag(scanner, tag, is_end, Span::new(open, end), filter)
    }

    #[inline(always)]
    fn finish_tag(
        &mut self,
        scanner: impl Scanner,
        tag: Tag,
        is_end: bool,
        span: Span,
        filter: AttributeFilter,
    ) -> usize {
        let end = span.end as usize;
        if tag.attributes.start < tag.attributes.end && self.has_ampersand(span) {
            for index in tag.attributes.start..tag.attributes.end {
                self.references(self.page.tape.attributes[index as usize].value, true);
            }
        }
        match self.push_tag(tag, is_end, span, filter) {
            Content::Data => end,
            content => self.raw_text(scanner, content, end),
        }
    }

    /// Returns what kind of content follows.
    #[inline(always)]
    pub fn push_tag(
        &mut self,
        mut tag: Tag,
        is_end: bool,
        span: Span,
        filter: AttributeFilter,
    ) -> Content {
        if let Some(dialect) = self.page.pieces.dialect {
            let (start, tape) = (span.start as usize, &mut self.page.tape);
            tag = match self.text[start..].strip_prefix("</") {
                Some(rest) => Tag { name: dialect.name_of_tag(rest, tag.name, tape), ..tag },
                None => dialect.start_tag(self.text, start, tag, tape),
            };
        }
        let Tag { name, attributes, self_closing } = tag;
        let is_foreign = (!self.foreign_context.is_empty() || !name.is_html())
            && self.follow_foreign_context(name, is_end, self_closing);
        let kind = match is_end {
            true if self.page.is_xml && name.is(Traits::VOID) => Kind::Opaque,
            true => Kind::End,
            false => self.kind_of_start_tag(tag, span, is_foreign),
        };
        let id = self.page.end();
        self.page.items.push(ItemRecord { id, span, kind, name, attributes, filter, is_foreign });
        if self.page.is_template() {
            self.hide_computed_name();
        }
        if is_end {
            return Content::Data;
        }
        let rest = || self.text.as_bytes()[span.end as usize..].trim_ascii_start();
        match Content::of(name, false) {
            Content::Data => Content::Data,
            _ if is_foreign && name == Name::TITLE => Content::Data,
            _ if name.holds_fallback_markup() => Content::Data,
            content if kind == Kind::Start => content,
            content if kind == Kind::Slashed && !rest().starts_with(b"<") => {
                self.slashed_raw_text(content, span.end as usize)
            }
            _ => Content::Data,
        }
    }

    /// In `<script/>code</script>` the code is still code.
    #[cold]
    fn slashed_raw_text(&mut self, content: Content, from: usize) -> Content {
        let rest = &self.text.as_bytes()[from..];
        if !self.can_reread(0) {
            return Content::Data;
        }
        let end_tag = memchr::memmem::find(rest, b"</").unwrap_or(rest.len());
        self.can_reread(end_tag);
        let name = self.page.lower_case_name(self.page.newest());
        let is_closed = rest.get(end_tag + 2..).is_some_and(|rest| starts_with(rest, name));
        if is_closed { content } else { Content::Data }
    }

    #[inline(always)]
    fn kind_of_start_tag(&self, tag: Tag, span: Span, is_foreign: bool) -> Kind {
        if tag.name.is(Traits::VOID) {
            Kind::Empty
        } else if tag.self_closing {
            // A prefixed name is for a program other than a browser, such as Word or JSP.
            let is_prefixed = || self.page.tape.names.text(tag.name).contains(':');
            let is_fine = is_foreign
                || self.page.is_xml
                || is_prefixed()
                || self.may_close_itself(tag.name, span);
            if is_fine { Kind::Empty } else { Kind::Slashed }
        } else if is_foreign && span.of(self.text).ends_with("/>") {
            Kind::Slashed
        } else {
            Kind::Start
        }
    }

    /// Whether the template's compiler honours the `/>` of this tag.
    #[cold]
    fn may_close_itself(&self, name: Name, span: Span) -> bool {
        let length = self.page.tape.names.text(name).len();
        let written = span.of(self.text).get(1..=length).unwrap_or_default();
        match self.page.pieces.dialect {
            Some(Dialect::Vue | Dialect::Svelte) => true,
            Some(Dialect::Angular) => !name.is_html(),
            dialect => dialect.is_some_and(|it| it.is_component(written)),
        }
    }

    /// Tells whether the tag is SVG's or MathML's.
    fn follow_foreign_context(&mut self, name: Name, is_end: bool, self_closing: bool) -> bool {
        let is_root = |name: Name| name.opens_namespace().is_some();
        let is_inside = self.foreign_context.last().is_some_and(|&last| is_root(last));
        if is_end && self.foreign_context.last() == Some(&name) {
            self.foreign_context.pop();
            return true;
        }
        if is_inside && name.is_only_html() {
            self.foreign_context.pop();
            return false;
        }
        let holds_html = name.within(Namespace::Svg).returns_to_html()
            || name.within(Namespace::MathMl).returns_to_html();
        if !is_end && !self_closing && (is_root(name) || is_inside && holds_html) {
            self.foreign_context.push(name);
        }
        is_inside || name.is_only_foreign(self.page.tape.names.text(name))
    }

    /// Nothing is known of `<h{{ level }}>`.
    #[inline(never)]
    fn hide_computed_name(&mut self) {
        let id = self.page.newest();
        let mut name = self.page.name_span(id);
        name.end += u32::from(!self.page[id].name.is_known());
        if self.page.has_template_syntax(name) {
            self.page.items[id].kind = Kind::Opaque;
        }
    }

    #[inline(always)]
    fn raw_text(&mut self, scanner: impl Scanner, content: Content, start: usize) -> usize {
        let bytes = self.text.as_bytes();
        let name = &bytes[self.page.name_span(self.page.newest()).range()];
        let end = match content {
            Content::Plaintext => bytes.len(),
            Content::Script => raw_text::script_end(scanner, bytes, start, name).0,
            _ => raw_text::end(scanner, bytes, start, name),
        };
        let end = self.end_of_raw_text(content, Span::new(start, end));
        if content == Content::Rcdata {
            self.references(Span::new(start, end), false);
        }
        end
    }

    /// Comments, doctypes, CDATA sections and processing instructions.
    #[inline(never)]
    pub fn markup(&mut self, open: usize) -> usize {
        let rest = &self.text.as_bytes()[open..];
        let allows_cdata = self.page.is_xml || !self.foreign_context.is_empty();
        let (lexeme, length) =
            markup::read(rest, allows_cdata, self.page.document.parser.legacy_comments);
        let mut span = Span::new(open, open + length);
        let written = span.of(self.text);
        let is_comment = lexeme == Lexeme::Comment;
        if is_comment && let Some(meant_end) = self.end_of_runaway_comment(span) {
            span.end = meant_end;
        } else if lexeme == Lexeme::Doctype && self.page.is_xml && written.contains('[') {
            // XML's doctype may hold declarations: `<!DOCTYPE a [<!ENTITY b "c">]>`.
            let subset_end = memchr::memmem::find(rest, b"]>").map(|at| at + 2);
            span.end = (open + subset_end.unwrap_or(rest.len())) as u32;
            self.page.is_cut_short |= subset_end.is_none();
        } else {
            self.page.is_cut_short |= !is_terminated(lexeme, written);
            let is_plain = is_comment && length >= "<!---->".len() && written.ends_with("-->");
            if !is_plain && !self.is_for_another_reader(lexeme, written) {
                self.page.faults.push(SyntaxFault::IrregularMarkup { lexeme, span });
            }
        }
        self.push(if lexeme == Lexeme::Doctype { Kind::Doctype } else { Kind::Opaque }, span);
        span.end as usize
    }

    /// Outlook's conditions, Word's namespaces, XML's declarations and PHP's short tags.
    fn is_for_another_reader(&self, lexeme: Lexeme, written: &str) -> bool {
        let opens = |opener| starts_with(written.as_bytes(), opener);
        let is_first = self.page.items.is_empty() || self.page.is_xml || self.page.is_template();
        lexeme == Lexeme::BogusComment
            && written.ends_with('>')
            && (opens("<![if ")
                || opens("<![endif")
                || opens("<?xml:")
                || opens("<?xml") && is_first
                || opens("<?") && self.page.is_template())
    }
}

/// Skips whitespace from `at`, though not always all of it. Most text between tags is a line end
/// and indentation, and a loop over its bytes would end at a branch that is hard to predict.
#[inline(always)]
fn skip_indentation(scanner: impl Scanner, bytes: &[u8], at: usize) -> usize {
    let Some(block) = scan::window(bytes, at).filter(|_| !probe::plain()) else { return at };
    let in_line = scanner.equal(block, b' ') | scanner.equal(block, b'\t');
    let line_ends = scanner.equal(block, b'\n') | scanner.equal(block, b'\r');
    at + (in_line | line_ends).trailing_ones() as usize
}

/// Whether markup ends in its own closer, and not because the file does.
fn is_terminated(lexeme: Lexeme, written: &str) -> bool {
    match lexeme {
        Lexeme::Cdata => written.ends_with("]]>"),
        Lexeme::Comment => written.ends_with("-->") || written["<!--".len()..].ends_with("--!>"),
        _ => written.ends_with('>'),
    }
}
