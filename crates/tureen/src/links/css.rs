//! The URLs in CSS: `url()`, `src()`, the strings of `image-set()`, and `@import`.
//!
//! Only the tokens that can hold or hide a URL are read. The name of a function is read backward
//! from its bracket, so that the bytes between such tokens cost one look each.
//!
//! <https://drafts.csswg.org/css-syntax/#tokenization>

use std::borrow::Cow;
use std::fmt::Write;

use super::mapped::{Mapped, Mark};
use crate::probe;

/// Calls `found` with each URL, its escapes read, and the quote around it.
pub(super) fn urls<'d>(
    css: &Mapped<'d>,
    is_sheet: bool,
    found: impl FnMut(Mapped<'d>, Option<u8>),
) {
    let bytes = css.text.as_bytes();
    if memchr::memchr2(b'(', b'@', bytes).is_some() {
        let (image_sets, place) = (Vec::new(), Place::Body);
        Scanner { css, bytes, is_sheet, at: 0, depth: 0, image_sets, place, found }.run();
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Body,
    /// At the first token after `@import`.
    Import,
    /// Before an at-rule's block, where a URL is only a name or a test: `@namespace`, `@supports`.
    Prelude,
}

struct Scanner<'s, 'd, F> {
    css: &'s Mapped<'d>,
    bytes: &'s [u8],
    is_sheet: bool,
    at: usize,
    /// How many round brackets are open, and the depths of those that are an `image-set(`.
    depth: usize,
    image_sets: Vec<usize>,
    place: Place,
    found: F,
}

static MATTERS: [bool; 256] = super::byte_set(b"/\"'()@\\{};");

impl<'s, 'd, F: FnMut(Mapped<'d>, Option<u8>)> Scanner<'s, 'd, F> {
    fn run(mut self) {
        while let Some(gap) = self.bytes[self.at..].iter().position(|&it| MATTERS[it as usize]) {
            probe::steps(gap + 1);
            let (floor, here) = (self.at, self.at + gap);
            self.at = here + 1;
            match self.bytes[here] {
                b'/' => self.skip_comment(),
                quote @ (b'"' | b'\'') => {
                    let is_image = self.image_sets.last() == Some(&self.depth);
                    self.string(quote, is_image || self.place == Place::Import);
                }
                b'(' | b'\\' => self.word_or_function(floor, here),
                b')' => {
                    self.image_sets.pop_if(|depth| *depth == self.depth);
                    self.depth = self.depth.saturating_sub(1);
                }
                b'@' => self.at_rule(),
                _ if self.depth == 0 || self.bytes[here] != b';' => self.place = Place::Body,
                _ => {}
            }
        }
    }

    fn skip_comment(&mut self) {
        if let [b'*', rest @ ..] = &self.bytes[self.at..] {
            let end = memchr::memmem::find(rest, b"*/");
            self.at = end.map_or(self.bytes.len(), |end| self.at + end + 3);
        }
    }

    fn skip_space(&mut self) {
        self.at = self.bytes.len() - self.bytes[self.at..].trim_ascii_start().len();
    }

    fn at_rule(&mut self) {
        let name = self.name();
        if self.is_sheet && self.depth == 0 && !name.is_empty() {
            let is_import = self.place == Place::Body && name.eq_ignore_ascii_case("import");
            self.place = if is_import { Place::Import } else { Place::Prelude };
        }
    }

    fn name(&mut self) -> Cow<'s, str> {
        let start = self.at;
        loop {
            match self.bytes[self.at..] {
                [b'\\', next, ..] if !is_newline(next) => self.skip_escape(),
                [byte, ..] if is_name_byte(byte) => self.at += 1,
                _ => break,
            }
        }
        let written = &self.css.text[start..self.at];
        if written.contains('\\') { unescape(written).0.into() } else { written.into() }
    }

    fn skip_escape(&mut self) {
        self.at += escape(&self.css.text[self.at..]).1;
    }

    /// Reads the word that leads up to, or has its first escape at, `here`.
    fn word_or_function(&mut self, floor: usize, here: usize) {
        let before = self.bytes[floor..here].iter().rev();
        self.at = here - before.take_while(|&&byte| is_name_byte(byte)).count();
        let is_hash = self.bytes[floor..self.at].ends_with(b"#");
        let name = self.name();
        if self.bytes.get(self.at) != Some(&b'(') {
            self.at = self.at.max(here + 1);
            return;
        }
        self.at += 1;
        self.depth += 1;
        let is = |wanted: &str| !is_hash && name.eq_ignore_ascii_case(wanted);
        if is("image-set") || is("-webkit-image-set") {
            self.image_sets.push(self.depth);
        } else if is("url") || is("src") {
            self.skip_space();
            if let Some(&quote @ (b'"' | b'\'')) = self.bytes.get(self.at) {
                self.at += 1;
                self.string(quote, true);
            } else if is("url") {
                self.depth -= 1;
                self.bare_url();
            }
        }
    }

    fn string(&mut self, quote: u8, is_url: bool) {
        let start = self.at;
        loop {
            match self.bytes.get(self.at) {
                Some(b'\\') => self.skip_escape(),
                Some(&byte) if is_newline(byte) => return,
                Some(&byte) if byte != quote => self.at += 1,
                _ => break,
            }
        }
        if is_url {
            self.report(start, self.at, Some(quote));
        }
        self.at = self.bytes.len().min(self.at + 1);
    }

    fn bare_url(&mut self) {
        let start = self.at;
        loop {
            match self.bytes[self.at..] {
                [b'\\', next, ..] if is_newline(next) => break,
                [b'\\', ..] => self.skip_escape(),
                [] | [0..=b' ' | 0x7F | b'"' | b'\'' | b'(' | b')', ..] => break,
                _ => self.at += 1,
            }
        }
        let end = self.at;
        self.skip_space();
        if matches!(self.bytes.get(self.at), None | Some(b')')) {
            self.report(start, end, None);
        }
        // A bad URL runs to the bracket too.
        while let Some(&byte) = self.bytes.get(self.at) {
            if byte == b'\\' {
                self.skip_escape();
            } else {
                self.at += 1;
            }
            if byte == b')' {
                break;
            }
        }
    }

    fn report(&mut self, start: usize, end: usize, quote: Option<u8>) {
        match self.place {
            Place::Prelude => return,
            Place::Import => self.place = Place::Prelude,
            Place::Body => {}
        }
        let mut url = self.css.slice(start..end);
        if url.text.contains('\\') {
            let (text, marks) = unescape(&url.text);
            url = url.decoded(text, marks);
        }
        (self.found)(url, quote);
    }
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | 0x80..)
}

fn is_newline(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r' | 0x0C)
}

/// What the escape at the start of `text` stands for, and its length.
fn escape(text: &str) -> (Option<char>, usize) {
    let space = |rest: &[u8]| match rest {
        [b'\r', b'\n', ..] => 2,
        _ => usize::from(rest.first().is_some_and(u8::is_ascii_whitespace)),
    };
    let bytes = text.as_bytes();
    let end = 1 + bytes[1..].iter().take(6).take_while(|it| it.is_ascii_hexdigit()).count();
    if let Ok(code) = u32::from_str_radix(&text[1..end], 16) {
        let character = char::from_u32(code).filter(|_| code != 0);
        return (character.or(Some(char::REPLACEMENT_CHARACTER)), end + space(&bytes[end..]));
    }
    match text[1..].chars().next() {
        Some(next) if !is_newline(bytes[1]) => (Some(next), 1 + next.len_utf8()),
        _ => (None, 1 + space(&bytes[1..])),
    }
}

fn unescape(written: &str) -> (String, Vec<Mark>) {
    let (mut text, mut read) = (String::new(), 0);
    let mut marks = vec![Mark { written: 0, decoded: 0 }];
    while let Some(gap) = written[read..].find('\\') {
        text += &written[read..read + gap];
        marks.push(Mark { written: read + gap, decoded: text.len() });
        let (character, length) = escape(&written[read + gap..]);
        text.extend(character);
        read += gap + length;
        marks.push(Mark { written: read, decoded: text.len() });
    }
    (text + &written[read..], marks)
}

/// Writes a part of a URL for a string with this quote, or for a bare `url()`.
pub(super) fn escaped(text: &str, quote: Option<u8>, can_write: impl Fn(char) -> bool) -> String {
    let mut written = String::with_capacity(text.len());
    for character in text.chars() {
        let would_end_it = match quote {
            Some(quote) => character == char::from(quote),
            None => matches!(character, ' ' | '"' | '\'' | '(' | ')'),
        };
        // No backslash hides `</style>` or `]]>` from the HTML parser.
        if matches!(character, '<' | '>') || !can_write(character) {
            _ = write!(written, "\\{:x} ", u32::from(character));
        } else {
            written.extend((would_end_it || character == '\\').then_some('\\'));
            written.push(character);
        }
    }
    written
}
