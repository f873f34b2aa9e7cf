//! From text as written to text as the tree holds it: character references, line ends and NUL.

use std::borrow::Cow;

use super::markup::{CDATA_END, CDATA_START};
use super::{Lexeme, reference};
use crate::scan::contains_any;
use crate::source::Span;

/// Every decoding turns CRLF and CR into LF.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decoding {
    /// References are read and NUL is dropped.
    Data,
    /// References are read and NUL becomes U+FFFD.
    Rcdata,
    /// Like `Rcdata`, with the attribute rule for references that lack a semicolon.
    Attribute,
    /// NUL is dropped.
    Cdata,
    /// NUL becomes U+FFFD.
    Raw,
    /// NUL stays.
    Instruction,
}

impl Decoding {
    #[inline(always)]
    fn reads_references(self) -> bool {
        matches!(self, Decoding::Data | Decoding::Rcdata | Decoding::Attribute)
    }

    /// The decoding that the same text has in SVG or MathML, where NUL is not dropped.
    pub fn in_foreign_content(self) -> Decoding {
        match self {
            Decoding::Data => Decoding::Rcdata,
            Decoding::Cdata => Decoding::Raw,
            other => other,
        }
    }

    #[inline]
    pub fn may_change(self, written: &str) -> bool {
        match self.reads_references() {
            true => contains_any(written.as_bytes(), *b"&\r\0"),
            false => memchr::memchr2(b'\r', 0, written.as_bytes()).is_some(),
        }
    }

    #[inline]
    pub fn apply(self, written: &str) -> Cow<'_, str> {
        if !self.may_change(written) {
            return Cow::Borrowed(written);
        }
        let mut decoded = String::with_capacity(written.len());
        self.append(written, &mut decoded);
        Cow::Owned(decoded)
    }

    pub fn append(self, written: &str, decoded: &mut String) {
        self.append_mapped(written, decoded, |_, _| {});
    }

    /// Before and after each change, tells `mark` how much is read and how long `decoded` is.
    #[inline]
    pub fn append_mapped(
        self,
        written: &str,
        decoded: &mut String,
        mut mark: impl FnMut(usize, usize),
    ) {
        let mut rest = written;
        let ampersand = if self.reads_references() { b'&' } else { 0 };
        while let Some(at) = memchr::memchr3(ampersand, b'\r', 0, rest.as_bytes()) {
            decoded.push_str(&rest[..at]);
            mark(written.len() - rest.len() + at, decoded.len());
            rest = &rest[at + self.append_special(&rest.as_bytes()[at..], decoded)..];
            mark(written.len() - rest.len(), decoded.len());
        }
        decoded.push_str(rest);
    }

    /// Decodes the `&`, CR or NUL that `rest` starts with, and returns how many bytes that took.
    fn append_special(self, rest: &[u8], decoded: &mut String) -> usize {
        match rest {
            [b'\r', b'\n', ..] => {}
            [b'\r', ..] => decoded.push('\n'),
            [0, ..] => match self {
                Decoding::Data | Decoding::Cdata => {}
                Decoding::Instruction => decoded.push('\0'),
                _ => decoded.push(char::REPLACEMENT_CHARACTER),
            },
            _ => match reference::read(rest, self == Decoding::Attribute, &mut |_, _| {}) {
                Some(reference) => {
                    decoded.push(reference.characters.0);
                    decoded.extend(reference.characters.1);
                    return reference.length;
                }
                None => decoded.push('&'),
            },
        }
        1
    }
}

/// The name of a tag, an attribute or a doctype: lower case, with U+FFFD for NUL.
#[inline]
pub(crate) fn decode_name(written: &str) -> Cow<'_, str> {
    if written.bytes().any(|byte| byte.is_ascii_uppercase() || byte == 0) {
        Cow::Owned(written.to_ascii_lowercase().replace('\0', "\u{FFFD}"))
    } else {
        Cow::Borrowed(written)
    }
}

/// A stretch of text that is decoded on its own: the standard's character tokens, in bulk.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub span: Span,
    pub decoding: Decoding,
}

impl Run {
    /// The characters that a token stands for.
    pub fn of_token(text: &str, lexeme: Lexeme, mut span: Span) -> Run {
        let decoding = match lexeme {
            Lexeme::Text => Decoding::Data,
            Lexeme::Rcdata => Decoding::Rcdata,
            Lexeme::Cdata => {
                span.start += CDATA_START.len() as u32;
                if span.of(text).ends_with(CDATA_END) {
                    span.end -= CDATA_END.len() as u32;
                }
                Decoding::Cdata
            }
            _ => Decoding::Raw,
        };
        Run { span, decoding }
    }

    #[inline]
    pub fn decode(self, text: &str) -> Cow<'_, str> {
        self.decoding.apply(self.span.of(text))
    }

    /// The first character, if it is ASCII, and the run after it.
    #[inline]
    fn split_first(self, text: &str) -> Option<(u8, Run)> {
        let rest = &text.as_bytes()[self.span.range()];
        let (first, length) = match rest {
            [b'\r', b'\n', ..] => (b'\n', 2),
            [b'\r', ..] => (b'\n', 1),
            [b'&', ..] if self.decoding.reads_references() => {
                let reference = reference::read(rest, false, &mut |_, _| {})?;
                (u8::try_from(reference.characters.0).ok()?, reference.length)
            }
            _ => (*rest.first()?, 1),
        };
        Some((first, self.from(self.span.start + length as u32)))
    }

    fn from(self, start: u32) -> Run {
        Run { span: Span { start, ..self.span }, ..self }
    }

    /// The leading characters that pass `test`, which only sees ASCII, and the rest.
    #[inline]
    fn split_while(self, text: &str, test: impl Fn(u8) -> bool) -> (Run, Run) {
        let is_literal = |&&byte: &&u8| byte != b'&' && test(byte);
        let literal = text.as_bytes()[self.span.range()].iter().take_while(is_literal).count();
        let mut rest = self.from(self.span.start + literal as u32);
        while let Some((_, after)) = rest.split_first(text).filter(|(first, _)| test(*first)) {
            rest = after;
        }
        (Run { span: Span { end: rest.span.start, ..self.span }, ..self }, rest)
    }

    /// The leading whitespace and the rest. `&#32;` is whitespace too.
    pub fn split_space(self, text: &str) -> (Run, Run) {
        self.split_while(text, |byte| byte.is_ascii_whitespace())
    }

    /// The run from its first whitespace on.
    pub fn skip_to_space(mut self, text: &str) -> Run {
        let is_space = |(first, _): (u8, Run)| first.is_ascii_whitespace();
        while !self.span.is_empty() && !self.split_first(text).is_some_and(is_space) {
            self.span.start += 1;
        }
        self
    }

    pub fn without_leading_newline(self, text: &str) -> Run {
        self.split_first(text).filter(|(first, _)| *first == b'\n').map_or(self, |(_, rest)| rest)
    }

    /// Whether the run holds only whitespace and NUL.
    pub fn is_blank(self, text: &str) -> bool {
        self.split_while(text, |byte| byte.is_ascii_whitespace() || byte == 0).1.span.is_empty()
    }

    /// Whether decoding leaves nothing.
    #[inline]
    pub fn is_void(self, text: &str) -> bool {
        let drops_nul = matches!(self.decoding, Decoding::Data | Decoding::Cdata);
        text.as_bytes()[self.span.range()].iter().all(|&byte| drops_nul && byte == 0)
    }
}
