//! Reading the masked text into marks.
//!
//! The browser's tokens will not do: one missing quote or `-->` makes it swallow the tags that
//! follow, and each of those would be reported as lost. This loop uses the tokenizer's parts,
//! and where one of them has run away, [`recover`](super::recover) says where it was meant to end.

use super::diagnostic::Finding;
use super::page::{Kind, Mark, Page, starts_with};
use super::{syntax, vocabulary};
use crate::names::{Name, Namespace, Traits};
use crate::probe;
use crate::scan::{self, Scanner};
use crate::source::{BOM, Span};
use crate::tokenizer::{Content, Lexeme, Tag, errors, markup, raw_text, tag};

pub(super) struct Lexer<'a, 'd> {
    pub page: &'a mut Page<'d>,
    pub found: &'a mut Vec<Finding>,
    pub text: &'d str,
    /// The open `svg` and `math` elements, and the places in them that hold HTML again.
    islands: Vec<Name>,
    /// No `&` lies between the place last searched and here.
    next_ampersand: usize,
    /// How many more bytes may be read twice. It keeps recovery linear.
    patience: usize,
}

pub(super) fn read(page: &mut Page<'_>, found: &mut Vec<Finding>) {
    let text = page.masked;
    let islands = match page.parser.context {
        Some((Namespace::Svg, _)) => vec![Name::SVG],
        Some((Namespace::MathMl, _)) => vec![Name::MATH],
        _ => Vec::new(),
    };
    scan::run(Lexer { page, found, text, islands, next_ampersand: 0, patience: 16 * text.len() });
}

impl scan::Job for Lexer<'_, '_> {
    #[inline(always)]
    fn run(mut self, scanner: impl Scanner) {
        let bytes = self.text.as_bytes();
        let mut at = if self.text.starts_with(BOM) { BOM.len() } else { 0 };
        if let Some((Namespace::Html, context)) = &self.page.parser.context
            && Content::of(self.page.tape.names.intern(context), false) != Content::Data
        {
            return;
        }
        while at < bytes.len() {
            probe::step();
            at = match bytes[at..] {
                [b'<', b'/', letter, ..] if letter.is_ascii_alphabetic() => {
                    self.tag(scanner, at, at + 2)
                }
                [b'<', letter, ..] if letter.is_ascii_alphabetic() => self.tag(scanner, at, at + 1),
                [b'<', b'!' | b'?', ..] => self.markup(at),
                [b'<', ..] => self.no_tag(at),
                _ => {
                    let end = scanner.find(bytes, at, b'<');
                    self.text_run(Span::new(at, end));
                    end
                }
            };
        }
    }
}

/// The methods that read something return where the next thing starts.
impl Lexer<'_, '_> {
    pub fn push(&mut self, kind: Kind, span: Span) {
        self.page.marks.push(Mark::plain(kind, span));
    }

    /// Whether so many bytes may be read again.
    pub fn can_reread(&mut self, length: usize) -> bool {
        self.patience = self.patience.saturating_sub(length);
        probe::steps(if self.patience > 0 { length / 8 } else { 0 });
        self.patience > 0
    }

    #[inline(always)]
    fn text_run(&mut self, span: Span) {
        if self.page.is_template() {
            return self.templated_text_run(span);
        }
        self.words(span);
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
            let (page, found) = (&*self.page, &mut *self.found);
            let mut report = |code, span| found.extend(syntax::in_reference(page, code, span));
            errors::in_references(self.text, span, in_attribute, &mut report);
        }
    }

    #[inline(always)]
    fn tag(&mut self, scanner: impl Scanner, open: usize, name_start: usize) -> usize {
        let is_end = name_start == open + 2;
        let read = tag::read(scanner, self.text, name_start, &mut self.page.tape);
        let (tag, end) = match read {
            Some((tag, end))
                if syntax::is_regular(self.page, tag, is_end, Span::new(name_start, end)) =>
            {
                (tag, end)
            }
            _ => match self.irregular_tag(open, name_start, read) {
                Some(recovered) => recovered,
                None => return self.text.len(),
            },
        };
        let span = Span::new(open, end);
        if self.has_ampersand(span) {
            for index in tag.attributes.start..tag.attributes.end {
                self.references(self.page.tape.attributes[index as usize].value, true);
            }
        }
        match self.push_tag(tag, is_end, span) {
            Content::Data => end,
            content => self.raw_text(scanner, content, end),
        }
    }

    /// Returns what kind of content follows.
    #[inline(always)]
    pub fn push_tag(&mut self, tag: Tag, is_end: bool, span: Span) -> Content {
        let Tag { name, attributes, self_closing } = tag;
        let mut mark = Mark { span, kind: Kind::End, name, attributes, is_foreign: false };
        if !self.islands.is_empty() || !vocabulary::is_html(name) {
            mark.is_foreign = self.follow_islands(name, is_end, self_closing);
        }
        if !is_end {
            mark.kind = self.kind_of_start_tag(&mark, self_closing);
        } else if self.page.is_xml && name.is(Traits::VOID) {
            mark.kind = Kind::Opaque;
        }
        self.page.marks.push(mark);
        if self.page.is_template() {
            self.hide_computed_name();
        }
        let rest = || self.text.as_bytes()[span.end as usize..].trim_ascii_start();
        match Content::of(name, false) {
            Content::Data => Content::Data,
            _ if mark.is_foreign && name == Name::TITLE => Content::Data,
            // Whatever a browser makes of it, the author of `noframes` wrote markup there.
            _ if matches!(name, Name::NOFRAMES | Name::NOEMBED) => Content::Data,
            content if mark.kind == Kind::Start => content,
            content if mark.kind == Kind::Slashed && !rest().starts_with(b"<") => {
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
        let name = self.page.lower_case_name(self.page.len() - 1);
        let is_closed = rest.get(end_tag + 2..).is_some_and(|rest| starts_with(rest, name));
        if is_closed { content } else { Content::Data }
    }

    #[inline(always)]
    fn kind_of_start_tag(&self, mark: &Mark, self_closing: bool) -> Kind {
        if mark.name.is(Traits::VOID) {
            Kind::Empty
        } else if self_closing {
            // A prefixed name is for a program other than a browser, such as Word or JSP.
            let is_prefixed = self.page.tape.names.text(mark.name).contains(':');
            let is_fine = mark.is_foreign || self.page.is_xml || is_prefixed;
            if is_fine { Kind::Empty } else { Kind::Slashed }
        } else if mark.is_foreign && mark.span.of(self.text).ends_with("/>") {
            Kind::Slashed
        } else {
            Kind::Start
        }
    }

    /// Tells whether the tag is SVG's or MathML's.
    fn follow_islands(&mut self, name: Name, is_end: bool, self_closing: bool) -> bool {
        let is_root = |name| matches!(name, Name::SVG | Name::MATH);
        let is_inside = self.islands.last().is_some_and(|&last| is_root(last));
        if is_end && self.islands.last() == Some(&name) {
            self.islands.pop();
            return true;
        }
        if is_inside && vocabulary::is_only_html(name) {
            self.islands.pop();
            return false;
        }
        let holds_html = name.within(Namespace::Svg).is(Traits::BOUNDS_SCOPE)
            || name.within(Namespace::MathMl).is(Traits::BOUNDS_SCOPE);
        if !is_end && !self_closing && (is_root(name) || is_inside && holds_html) {
            self.islands.push(name);
        }
        is_inside || vocabulary::is_only_foreign(name, self.page.tape.names.text(name))
    }

    /// Nothing is known of `<h{{ level }}>`.
    #[inline(never)]
    fn hide_computed_name(&mut self) {
        let index = self.page.len() - 1;
        let mut name = self.page.name_span(index);
        name.end += u32::from(self.page.name(index).key() >= Name::KNOWN_KEYS);
        if self.page.has_template_syntax(name) {
            self.page.marks[index as usize].kind = Kind::Opaque;
        }
    }

    #[inline(always)]
    fn raw_text(&mut self, scanner: impl Scanner, content: Content, start: usize) -> usize {
        let bytes = self.text.as_bytes();
        let name = &bytes[self.page.name_span(self.page.len() - 1).range()];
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
        let allows_cdata = self.page.is_xml || !self.islands.is_empty();
        let (lexeme, length) = markup::read(rest, allows_cdata, self.page.parser.legacy_comments);
        let mut span = Span::new(open, open + length);
        let written = span.of(self.text);
        let meant_end =
            (lexeme == Lexeme::Comment).then(|| self.end_of_runaway_comment(span)).flatten();
        span.end = meant_end.unwrap_or(span.end);
        let closer = if allows_cdata && written.starts_with("<![CDATA[") { "]]>" } else { ">" };
        self.page.is_cut_short |= meant_end.is_none() && !written.ends_with(closer);
        match lexeme {
            _ if meant_end.is_some() => {}
            Lexeme::Comment if length >= "<!---->".len() && written.ends_with("-->") => {}
            Lexeme::Doctype if self.page.is_xml && written.contains('[') => {
                let subset_end = memchr::memmem::find(rest, b"]>");
                span.end = (open + subset_end.map_or(rest.len(), |at| at + 2)) as u32;
                self.page.is_cut_short |= subset_end.is_none();
            }
            _ if self.is_for_another_reader(lexeme, written) => {}
            _ => {
                let finding = syntax::in_markup(self.page, lexeme, span);
                self.page.is_cut_short |=
                    finding.as_ref().is_some_and(|it| it.rule.code().starts_with("eof-"));
                self.found.extend(finding);
            }
        }
        self.push(if lexeme == Lexeme::Doctype { Kind::Doctype } else { Kind::Opaque }, span);
        span.end as usize
    }

    /// Outlook's conditions, Word's namespaces, XML's declarations and PHP's short tags.
    fn is_for_another_reader(&self, lexeme: Lexeme, written: &str) -> bool {
        let opens = |opener| starts_with(written.as_bytes(), opener);
        let is_first = self.page.marks.is_empty() || self.page.is_xml || self.page.is_template();
        lexeme == Lexeme::BogusComment
            && written.ends_with('>')
            && (opens("<![if ")
                || opens("<![endif")
                || opens("<?xml:")
                || opens("<?xml") && is_first
                || opens("<?") && self.page.is_template())
    }
}
