//! The tokenizer: finds where each token ends, writes it on the tape and hands it to a sink.
//!
//! The standard describes a machine that takes one character at a time. With the whole input at
//! hand, each kind of token is straight-line code instead. Nothing is copied or decoded here,
//! and parse errors are left to [`errors`], which reads the tape again when someone asks.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#tokenization>

mod decode;
mod doctype;
pub(crate) mod errors;
pub(crate) mod markup;
pub(crate) mod raw_text;
mod reference;
pub(crate) mod tag;
mod tape;

pub(crate) use decode::{Decoding, Run, decode_name};
pub(crate) use doctype::DoctypeFields;
pub(crate) use tag::Tag;
pub(crate) use tape::{AttributeRange, AttributeRecord, Lexeme, NameKey, Tape};

use crate::probe;
use crate::scan::{self, Scanner, window};
use crate::source::{BOM, Span};
use crate::spec::{Name, Traits};

/// What follows a start tag: the tokenizer states that the tree builder can switch to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Data,
    Rcdata,
    RawText,
    Script,
    Plaintext,
}

impl Content {
    /// What the HTML element of this name holds.
    pub fn of(name: Name, scripting: bool) -> Content {
        match name {
            Name::TITLE | Name::TEXTAREA => Content::Rcdata,
            Name::SCRIPT => Content::Script,
            Name::PLAINTEXT => Content::Plaintext,
            Name::NOSCRIPT if scripting => Content::RawText,
            _ if name.is(Traits::RAW_TEXT) => Content::RawText,
            _ => Content::Data,
        }
    }
}

/// Takes each token right after it is written on the tape.
pub(crate) trait Sink {
    fn tape(&mut self) -> &mut Tape;
    /// Takes text that is not empty.
    fn text(&mut self, run: Run);
    fn start_tag(&mut self, tag: Tag) -> Content;
    fn end_tag(&mut self, name: Name);
    /// Takes a doctype, a comment or a processing instruction.
    fn markup(&mut self, lexeme: Lexeme, span: Span);
    /// The name of the innermost open element: a guess at the next end tag.
    fn innermost(&self) -> Name;
    /// Whether `<![CDATA[` opens a section here, and not a comment.
    fn allows_cdata(&self) -> bool;
}

pub(crate) struct Tokenizer<'a, S> {
    pub text: &'a str,
    pub sink: &'a mut S,
    /// The state to start in, and the name of the end tag that leaves it, if any does.
    pub start: (Content, &'a str),
    pub legacy_comments: bool,
}

impl<S: Sink> scan::Job for Tokenizer<'_, S> {
    #[inline(always)]
    fn run(mut self, scanner: impl Scanner) {
        let bytes = self.text.as_bytes();
        let mut at = 0;
        if self.text.starts_with(BOM) {
            self.sink.tape().push(Lexeme::Bom, 0);
            at = BOM.len();
        }
        if self.start.0 != Content::Data {
            at = self.raw_text(scanner, at, self.start.0, self.start.1.as_bytes());
        }
        while at < bytes.len() {
            at = match bytes[at..] {
                [b'<', b'/', letter, ..] if letter.is_ascii_alphabetic() => {
                    self.end_tag(scanner, at)
                }
                [b'<', letter, ..] if letter.is_ascii_alphabetic() => self.start_tag(scanner, at),
                [b'<', b'/', _, ..] | [b'<', b'!' | b'?', ..] => self.markup(at),
                _ => self.data(scanner, at),
            };
        }
        self.sink.tape().push(Lexeme::End, bytes.len());
    }
}

/// For the byte after a `<`. Comparisons would branch on it, and be mispredicted.
static OPENS_MARKUP: [bool; 256] =
    scan::byte_set(b"/!?abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");

/// The next `<` that opens anything but text.
#[inline(always)]
fn find_markup(scanner: impl Scanner, bytes: &[u8], mut from: usize) -> usize {
    loop {
        let open = scanner.find(bytes, from, b'<');
        let opens = |next: u8| OPENS_MARKUP[usize::from(next)];
        match bytes[open..] {
            [_, next, _, ..] if opens(next) => return open,
            [_, next] if opens(next) && next != b'/' => return open,
            [] => return open,
            _ => from = open + 1,
        }
    }
}

/// Each method reads the token at `open` and returns where the next one starts.
impl<S: Sink> Tokenizer<'_, S> {
    pub fn run(self) {
        scan::run(self);
    }

    #[inline(always)]
    fn data(&mut self, scanner: impl Scanner, start: usize) -> usize {
        let end = find_markup(scanner, self.text.as_bytes(), start);
        self.sink.tape().push(Lexeme::Text, start);
        self.sink.text(Run { span: Span::new(start, end), decoding: Decoding::Data });
        end
    }

    #[inline(always)]
    fn start_tag(&mut self, scanner: impl Scanner, open: usize) -> usize {
        let Some((tag, end)) = tag::read(scanner, self.text, open + 1, self.sink.tape()) else {
            return self.unfinished(open);
        };
        self.sink.tape().push(Lexeme::StartTag, open);
        match self.sink.start_tag(tag) {
            Content::Data => end,
            content => {
                let bytes = self.text.as_bytes();
                let name = &bytes[open + 1..tag::name_end(bytes, open + 1)];
                self.raw_text(scanner, end, content, name)
            }
        }
    }

    #[inline(always)]
    fn end_tag(&mut self, scanner: impl Scanner, open: usize) -> usize {
        let (from, expected) = (open + 2, self.sink.innermost().local());
        let bytes = window(self.text.as_bytes(), from).filter(|_| !probe::plain());
        let (name, end) = match bytes.and_then(|&bytes| expected.closed_at(bytes)) {
            Some(length) => (expected, from + length + 1),
            None => match tag::read(scanner, self.text, from, self.sink.tape()) {
                Some((tag, end)) => (tag.name, end),
                None => return self.unfinished(open),
            },
        };
        self.sink.tape().push(Lexeme::EndTag, open);
        self.sink.end_tag(name);
        end
    }

    #[cold]
    fn unfinished(&mut self, open: usize) -> usize {
        self.sink.tape().push(Lexeme::Unfinished, open);
        self.text.len()
    }

    #[inline(always)]
    fn raw_text(&mut self, scanner: impl Scanner, at: usize, kind: Content, name: &[u8]) -> usize {
        let bytes = self.text.as_bytes();
        let (lexeme, end) = match kind {
            Content::Script => (Lexeme::Script, raw_text::script_end(scanner, bytes, at, name).0),
            Content::Plaintext => (Lexeme::RawText, bytes.len()),
            _ => (
                if kind == Content::Rcdata { Lexeme::Rcdata } else { Lexeme::RawText },
                raw_text::end(scanner, bytes, at, name),
            ),
        };
        if end > at {
            self.emit_text(lexeme, Span::new(at, end));
        }
        end
    }

    #[inline(never)]
    fn emit_text(&mut self, lexeme: Lexeme, span: Span) {
        self.sink.tape().push(lexeme, span.start as usize);
        let run = Run::of_token(self.text, lexeme, span);
        if !run.span.is_empty() {
            self.sink.text(run);
        }
    }

    #[inline(never)]
    fn markup(&mut self, open: usize) -> usize {
        let rest = &self.text.as_bytes()[open..];
        let (lexeme, length) = markup::read(rest, self.sink.allows_cdata(), self.legacy_comments);
        let span = Span::new(open, open + length);
        if lexeme == Lexeme::Cdata {
            self.emit_text(lexeme, span);
        } else {
            self.sink.tape().push(lexeme, open);
            if lexeme != Lexeme::Unfinished {
                self.sink.markup(lexeme, span);
            }
        }
        open + length
    }
}
