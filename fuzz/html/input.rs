//! Reading a fuzzer's bytes. Options come off the end, so any HTML file is a seed.

use std::borrow::Cow;

use tureen::{Document, Error, Parser};

/// The unit separator, which stands before each selector, name or text.
const SEPARATOR: u8 = 0x1F;

#[rustfmt::skip]
const ENCODINGS: [&str; 12] = [
    "utf-8", "windows-1252", "koi8-r", "shift_jis", "euc-jp", "iso-2022-jp", "big5", "gb18030",
    "euc-kr", "utf-16le", "utf-16be", "iso-2022-kr",
];

#[rustfmt::skip]
const CONTEXTS: [&str; 18] = [
    "div", "template", "html", "head", "frameset", "table", "tbody", "tr", "td", "colgroup",
    "select", "pre", "textarea", "script", "svg", "svg desc", "math", "math mi",
];

pub struct Input<'a>(pub &'a [u8]);

impl<'a> Input<'a> {
    pub fn byte(&mut self) -> u8 {
        self.0.split_off_last().copied().unwrap_or(0)
    }

    pub fn flags(&mut self) -> [bool; 8] {
        let byte = self.byte();
        std::array::from_fn(|bit| byte >> bit & 1 == 1)
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.byte()) % choices.len()]
    }

    /// Nothing for an ASCII byte, so that most inputs keep the default.
    pub fn rarely_one_of<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        self.byte().checked_sub(0x80).map(|index| choices[usize::from(index) % choices.len()])
    }

    /// What follows the last separator, if there is one.
    pub fn text(&mut self) -> Cow<'a, str> {
        let Some(at) = self.0.iter().rposition(|&byte| byte == SEPARATOR) else { return "".into() };
        let text = String::from_utf8_lossy(&self.0[at + 1..]);
        self.0 = &self.0[..at];
        text
    }

    /// Takes the parser's options, and all the rest as the page.
    pub fn page(mut self) -> Page<'a> {
        let mut parser = Parser::new();
        if let Some(label) = self.rarely_one_of(&ENCODINGS) {
            parser = parser.encoding(label).unwrap();
        }
        let context = self.rarely_one_of(&CONTEXTS);
        if let Some(context) = context {
            parser = parser.fragment(context).unwrap();
        }
        let [scripting, legacy_comments, .., as_written] = self.flags();
        let parser = parser.scripting(scripting).legacy_comments(legacy_comments);
        Page { bytes: self.0, parser: parser.as_written(as_written), context, as_written }
    }
}

pub struct Page<'a> {
    pub bytes: &'a [u8],
    pub parser: Parser,
    pub context: Option<&'static str>,
    pub as_written: bool,
}

impl Page<'_> {
    /// `None` at a stated limit, which is the only way that parsing may fail.
    pub fn parse(&self) -> Option<Document> {
        match self.parser.parse_bytes(self.bytes) {
            Ok(document) => Some(document),
            Err(Error::TooManyCopies { .. } | Error::TooManyPatches { .. }) => None,
            Err(error) => panic!("{error}"),
        }
    }

    /// Parses a result from its bytes, as whoever opens the written file does.
    pub fn reopen(&self, result: &Document) -> Document {
        self.parser.parse_bytes(result.as_bytes()).unwrap()
    }
}
