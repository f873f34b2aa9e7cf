//! Where a tag, a comment or raw text that has run away was meant to end.

use memchr::{memchr_iter, memmem};

use super::attribute_filter::AttributeFilter;
use super::faults::SyntaxFault;
use super::lexer::Lexer;
use super::page::{ItemId, Kind, starts_with};
use crate::scan::Plain;
use crate::source::Span;
use crate::spec::Name;
use crate::tokenizer::tag::{self, Part};
use crate::tokenizer::{AttributeRange, AttributeRecord, Content, Tag};

/// What a tag lacks.
enum Lack {
    /// Its `>`, which belongs here.
    Bracket(usize),
    /// The closing quote of this attribute, which belongs before the `>` here.
    Quote(AttributeRecord, usize),
}

fn opens_markup(rest: &[u8]) -> bool {
    matches!(rest, [b'<', next, ..] if next.is_ascii_alphabetic() || matches!(next, b'/' | b'!'))
}

fn next_markup(bytes: &[u8], within: Span) -> Option<usize> {
    let start = within.start as usize;
    let mut opens = memchr_iter(b'<', &bytes[within.range()]).map(|at| start + at);
    opens.find(|&at| opens_markup(&bytes[at..]))
}

/// The text before `at`, without the blanks that it ends in.
fn before_blanks(bytes: &[u8], at: usize) -> &[u8] {
    let blanks = bytes[..at].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    &bytes[..at - blanks]
}

fn starts_line(bytes: &[u8], at: usize) -> bool {
    matches!(before_blanks(bytes, at), [.., b'\n' | b'\r'])
}

impl Lexer<'_, '_> {
    /// Notes what is wrong with a tag, and gives it as it was meant.
    #[cold]
    pub fn irregular_tag(
        &mut self,
        open: usize,
        name_start: usize,
        read: Option<(Tag, usize)>,
    ) -> Option<(Tag, usize)> {
        let span = Span::new(open, read.map_or(self.text.len(), |(_, end)| end));
        let is_too_long =
            next_markup(self.text.as_bytes(), Span::new(name_start, span.end as usize)).is_some()
                || read.is_none();
        if is_too_long
            && self.can_reread(span.len())
            && let Some(recovered) = self.cut_tag(open, name_start)
        {
            return Some(recovered);
        }
        if let Some((tag, end)) = read
            && let Some(name) = self.name_run_into_attribute(name_start)
        {
            return Some((Tag { self_closing: tag.self_closing, ..Tag::bare(name) }, end));
        }
        if read.is_some() {
            self.page.faults.push(SyntaxFault::IrregularTag(span));
        } else {
            let opening = Span::new(open, tag::name_end(self.text.as_bytes(), name_start));
            self.page.faults.push(SyntaxFault::FileEndsInTag(opening));
            self.page.is_cut_short = true;
        }
        read
    }

    /// The `a` of `<ahref="…">`.
    fn name_run_into_attribute(&mut self, name_start: usize) -> Option<Name> {
        const COMMON: [&str; 8] = ["href", "class", "id", "src", "style", "type", "name", "rel"];
        let written = &self.text[name_start..tag::name_end(self.text.as_bytes(), name_start)];
        let joined = written.split_once('=')?.0.to_ascii_lowercase();
        let element = COMMON.iter().find_map(|it| joined.strip_suffix(it))?;
        let name = self.page.tape.names.find(element).filter(|it| it.is_html())?;
        let element = Span::new(name_start, name_start + element.len());
        let attribute = Span::new(element.end as usize, name_start + joined.len());
        self.page.faults.push(SyntaxFault::NameRunsIntoAttribute { element, attribute });
        Some(name)
    }

    /// Ends a tag that has taken in the next one, where its `>` or its quote belongs.
    fn cut_tag(&mut self, open: usize, name_start: usize) -> Option<(Tag, usize)> {
        let bytes = self.text.as_bytes();
        let name = Span::new(name_start, tag::name_end(bytes, name_start));
        let mut kept = Vec::new();
        let (name, lack) = match next_markup(bytes, name) {
            Some(at) => (Span::new(name_start, at), Lack::Bracket(at)),
            None => (name, self.find_lack(name.end as usize, &mut kept)?),
        };
        let (fault, end) = match lack {
            Lack::Bracket(end) => {
                let ends_in_bare_word = kept.last().is_some_and(|it| it.quote(self.text).is_none());
                let tag = Span::new(open, end);
                (SyntaxFault::TagLacksBracket { tag, name, ends_in_bare_word }, end)
            }
            Lack::Quote(attribute, bracket) => {
                (SyntaxFault::ValueLacksQuote { attribute, bracket }, bracket + 1)
            }
        };
        let span = Span::new(open, end);
        // With logic, each branch may hold its own start of the tag.
        if !self.page.has_logic(Span { end: span.end + 1, ..span }) {
            self.page.faults.push(fault);
        }
        let tape = &mut self.page.tape;
        let start = tape.attributes.len() as u32;
        tape.attributes.extend(kept);
        let attributes = AttributeRange { start, end: tape.attributes.len() as u32 };
        let self_closing = span.of(self.text).trim_end_matches('>').ends_with(" /");
        Some((Tag { name: tape.names.intern(name.of(self.text)), attributes, self_closing }, end))
    }

    /// Reads attributes into `kept`, up to the first that has taken in markup.
    fn find_lack(&self, mut at: usize, kept: &mut Vec<AttributeRecord>) -> Option<Lack> {
        let bytes = self.text.as_bytes();
        loop {
            let (Part::Attribute(attribute), end) = tag::next_part(bytes, at, &mut |_, _| {})
            else {
                return None;
            };
            if let Some(next) = next_markup(bytes, attribute.name) {
                return Some(Lack::Bracket(bytes[..next].trim_ascii_end().len()));
            }
            let value = attribute.value.of(self.text);
            let is_followed_well = bytes.get(end).is_some_and(|&byte| tag::ends_name(byte));
            let took_a_quote = !is_followed_well || value.ends_with('=');
            if attribute.quote(self.text).is_some()
                && took_a_quote
                && let Some(bracket) = value.find('>')
                && !value[..bracket].contains('<')
            {
                return Some(Lack::Quote(attribute, attribute.value.start as usize + bracket));
            }
            kept.push(attribute);
            at = end;
        }
    }

    /// A `<` that a browser takes for text or a comment, though it may be meant as a tag.
    #[cold]
    pub fn no_tag(&mut self, open: usize) -> usize {
        if let Some(end) = self.tag_with_bad_opening(open) {
            return end;
        }
        let rest = &self.text[open..];
        if rest.starts_with("</") && rest.len() > 2 {
            return self.markup(open);
        }
        if rest.starts_with("<<<<<<< ") && (open == 0 || starts_line(self.text.as_bytes(), open)) {
            let marker = Span::new(open, open + "<<<<<<<".len());
            self.page.faults.push(SyntaxFault::MergeConflict(marker));
            self.push(Kind::Opaque, marker);
            return marker.end as usize;
        }
        let sign = Span::new(open, open + 1);
        if matches!(rest, "<" | "</") {
            self.page.faults.push(SyntaxFault::FileEndsBeforeName(sign));
            self.page.is_cut_short = true;
        } else if !self.page.has_template_syntax(Span::new(open, open + 2)) {
            self.page.faults.push(SyntaxFault::LessThanInText(sign));
        }
        self.push(Kind::Text, sign);
        open + 1
    }

    /// `< div>`, `</ div>`, `< /div>` or `<\div>`.
    fn tag_with_bad_opening(&mut self, open: usize) -> Option<usize> {
        const LONGEST: usize = 400;
        let near = &self.text[..self.text.floor_char_boundary(open + LONGEST)];
        let rest = near[open + 1..].trim_start_matches([' ', '/', '\\']);
        let name_start = near.len() - rest.len();
        let is_end = near[open..name_start].contains(['/', '\\']);
        if !rest.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return None;
        }
        let (tag, end) = tag::read(Plain, near, name_start, &mut self.page.tape)?;
        let attributes = self.page.tape.attributes_in(tag.attributes);
        let is_bare = tag::name_end(near.as_bytes(), name_start) + 1 == end;
        let has_quoted_value = attributes.first().is_some_and(|first| first.quote(near).is_some());
        if !tag.name.is_html() || !(is_bare || has_quoted_value && !is_end) {
            return None;
        }
        let (span, opening) = (Span::new(open, end), Span::new(open, name_start));
        let fault = SyntaxFault::BadTagOpening { tag: span, opening, is_end, has_quoted_value };
        self.page.faults.push(fault);
        self.push_tag(tag, is_end, span, AttributeFilter::of(attributes));
        Some(end)
    }

    /// For a comment that takes in the next one or the rest of the file.
    pub fn end_of_runaway_comment(&mut self, comment: Span) -> Option<u32> {
        let (written, start) = (comment.of(self.text), comment.start as usize);
        let opener = Span::new(start, start + 4);
        let nested = memmem::find(&written.as_bytes()[4..], b"<!--").map(|at| at + 4);
        let nested = nested.filter(|&at| &written[at..] != "<!-->");
        if nested.is_none() && written.ends_with("-->") {
            return None;
        }
        if written.starts_with("<!--[if") && written.ends_with("-->") {
            return Some(comment.end);
        }
        let own = Span::new(start + 4, start + nested.unwrap_or(written.len()));
        if !written.ends_with("--!>")
            && let Some((end, is_clear)) = meant_comment_end(self.text, own)
            && self.can_reread(comment.len())
        {
            self.page.faults.push(SyntaxFault::MalformedCommentEnd { opener, end, is_clear });
            return Some(end.end);
        }
        let inner = start + nested.filter(|_| written.ends_with("-->"))?;
        let inner = Span::new(inner, inner + 4);
        self.page.faults.push(SyntaxFault::NestedComment { opener, inner });
        let rest = &self.text[comment.end as usize..];
        let rest = &rest[..rest.find("<!--").unwrap_or(rest.len())];
        Some(comment.end + rest.find("-->").map_or(0, |at| at as u32 + 3))
    }

    /// Checks that the content of the newest item ends at an end tag of its own.
    #[inline(never)]
    pub fn end_of_raw_text(&mut self, content: Content, inside: Span) -> usize {
        let (bytes, element) = (self.text.as_bytes(), self.page.newest());
        let is_unended = inside.end as usize == bytes.len();
        let second_start = self.swallowed_start_tag(element, inside);
        if !is_unended && second_start.is_none() {
            return inside.end as usize;
        }
        self.page.items[element].kind = Kind::Empty;
        if content == Content::Plaintext {
            self.page.is_cut_short = true;
            return bytes.len();
        }
        if content == Content::Script
            && is_unended
            && let Some(end) = self.hidden_script_end(inside)
        {
            self.page.items[element].kind = Kind::Start;
            return end;
        }
        let is_code = matches!(self.page[element].name, Name::SCRIPT | Name::STYLE);
        let own = Span { end: second_start.unwrap_or(inside.end), ..inside };
        let mut end = meant_raw_text_end(bytes, own, is_code);
        if !self.can_reread(inside.len()) {
            self.page.items[element].kind = if is_unended { Kind::Empty } else { Kind::Start };
            end = inside.end as usize;
        }
        self.page.is_cut_short |= end == bytes.len();
        if is_code && is_unended {
            // A start tag that stands for the end tag is no guess, and is mended where it is.
            let past_typo = second_start.map_or(0, |at| at + 2);
            self.page.guessed_from.get_or_insert(inside.start.max(past_typo));
        }
        self.note_unclosed_raw_text(element, end)
    }

    fn note_unclosed_raw_text(&mut self, element: ItemId, end: usize) -> usize {
        let (page, bytes) = (&*self.page, self.text.as_bytes());
        let start_tag = ["<", page.name_span(element).of(page.text), ">"].concat();
        let text_end = bytes[..end].trim_ascii_end().len();
        let follows_text = text_end == end && end > page[element].span.end as usize;
        if follows_text && starts_with(&bytes[end..], &start_tag) {
            let typo = Span::new(end, end + start_tag.len());
            self.page.faults.push(SyntaxFault::RawTextEndLacksSlash { element, typo });
            return typo.end as usize;
        }
        let markup_starts_line = starts_line(bytes, end);
        let fault =
            SyntaxFault::UnclosedRawText { element, end: text_end as u32, markup_starts_line };
        self.page.faults.push(fault);
        end
    }

    /// A start tag of the element's own name in its content, which the end tag really belongs to.
    fn swallowed_start_tag(&self, element: ItemId, inside: Span) -> Option<u32> {
        let (bytes, name) = (self.text.as_bytes(), self.page.lower_case_name(element));
        let mut opens =
            memchr_iter(b'<', &bytes[inside.range()]).map(|at| inside.start as usize + at);
        let at = opens.find(|&at| {
            starts_with(&bytes[at + 1..], name)
                && matches!(bytes.get(at + 1 + name.len()), Some(b' ' | b'>' | b'\r' | b'\n'))
                && matches!(before_blanks(bytes, at), [.., b'\n' | b'\r' | b'>' | b';' | b'}'])
        })?;
        // A script that writes a script also writes its end tag, in some disguise: `'</scr' + 'ipt>'`.
        let before = self.text[inside.start as usize..at].trim_ascii();
        let rest = self.text[at + 1 + name.len()..inside.end as usize].to_ascii_lowercase();
        let may_be_string =
            !starts_line(bytes, at) || before.contains('`') || before.ends_with('\\');
        let starts_as_markup =
            before.is_empty() || opens_markup(before.as_bytes()) && !before.starts_with("<!");
        let is_quoted = may_be_string
            && !starts_as_markup
            && ["ipt>", "/scr'", "/scr\"", "/script'", "/script\""]
                .iter()
                .any(|end| rest.contains(end));
        // `<style>/* goes in a <style> element */`
        let is_comment =
            before.rfind("/*") > before.rfind("*/") && self.page[element].name == Name::STYLE;
        // `<script type=text/template>` and `<textarea>` may hold any markup as a sample.
        let is_sample = match self.page[element].name {
            Name::SCRIPT => self.page.value(element, "type").is_some_and(|kind| {
                !["javascript", "json", "module"].iter().any(|known| kind.contains(known))
            }),
            Name::TEXTAREA | Name::XMP => !self.text[inside.start as usize..at].contains("</"),
            _ => false,
        };
        (!is_quoted && !is_comment && !is_sample).then_some(at as u32)
    }

    /// After `<!--` and `<script`, a browser passes over `</script>`.
    fn hidden_script_end(&mut self, inside: Span) -> Option<usize> {
        let (bytes, start) = (self.text.as_bytes(), inside.start as usize);
        let mut opens = memchr_iter(b'<', &bytes[start..]).map(|at| start + at);
        let end = opens.find(|&at| starts_with(&bytes[at..], "</script>"))?;
        let opener = start + memmem::find(&bytes[start..end], b"<!--")?;
        if !self.can_reread(inside.len()) {
            return None;
        }
        self.page.faults.push(SyntaxFault::HiddenScriptEnd(Span::new(opener, opener + 4)));
        Some(end)
    }
}

/// The `-- >` or `->` that best looks like the end of a comment, and whether it surely is.
fn meant_comment_end(text: &str, inside: Span) -> Option<(Span, bool)> {
    let (bytes, start) = (text.as_bytes(), inside.start as usize);
    let mut arrow = None;
    for close in memchr_iter(b'>', &bytes[inside.range()]).map(|at| start + at) {
        let before = bytes[start..close].trim_ascii_end();
        if before.ends_with(b"--") {
            return Some((Span::new(start + before.len() - 2, close + 1), true));
        }
        if bytes[start..close].ends_with(b"-") {
            let span = Span::new(close - 1, close + 1);
            let after = text[close + 1..].trim_start_matches([' ', '\t']);
            if after.is_empty() || after.starts_with(['\r', '\n', '<']) {
                return Some((span, true));
            }
            arrow = arrow.or(Some((span, false)));
        }
    }
    arrow
}

/// Where markup seems to start again. Code has `<` of its own, so there it must start a line.
fn meant_raw_text_end(bytes: &[u8], inside: Span, is_code: bool) -> usize {
    let start = inside.start as usize;
    let opens = memchr_iter(b'<', &bytes[inside.range()]).map(|at| start + at);
    let mut tags = opens.filter(|&at| opens_markup(&bytes[at..]));
    if !is_code {
        return tags.next().unwrap_or(inside.end as usize);
    }
    let follows_code = |at: usize| {
        at == start || matches!(before_blanks(bytes, at), [.., b'\n' | b'\r' | b';' | b'}'])
    };
    let is_hiding_code =
        |at: usize| bytes[at + 1] == b'!' && bytes[start..at].trim_ascii_end().is_empty();
    let found = tags.clone().find(|&at| follows_code(at) && !is_hiding_code(at));
    let is_unended = inside.end as usize == bytes.len();
    found
        .or_else(|| tags.find(|&at| is_unended && bytes[at + 1] == b'/'))
        .unwrap_or(inside.end as usize)
}
