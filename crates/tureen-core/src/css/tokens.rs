//! The tokenizer. Its tokens tile the text, comments included, and it never fails.
//!
//! <https://drafts.csswg.org/css-syntax/#tokenization>

use std::borrow::Cow;
use std::ops::Range;

use super::escapes::{self, is_newline};
use crate::document::mapped::Mapped;
use crate::probe;
use crate::scan::Stretch;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Whitespace,
    Comment,
    Ident,
    /// A name and its opening bracket: `rgb(`.
    Function,
    AtKeyword,
    Hash,
    String,
    /// A string that a line end cuts short.
    BadString,
    /// `url(a.png)`. With quotes, it is a function and a string instead.
    Url,
    BadUrl,
    /// A number, with its unit or percent sign if it has one.
    Number,
    /// `<!--` or `-->`, which once hid a style sheet from browsers that knew none.
    HtmlCommentMark,
    /// Any other character, which is always ASCII.
    Symbol(u8),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
    /// The name without its `@`, `#` or bracket, or the content of a string or a URL.
    pub value: Range<usize>,
}

impl Token {
    /// The token's value in `css`, with its escapes read.
    #[inline]
    pub fn value<'c>(&self, css: &'c str) -> Cow<'c, str> {
        let written = &css[self.value.clone()];
        if Stretch::new(css, self.value.clone()).has(|chunk| chunk.any_of(*b"\\")) {
            return escapes::unescaped(Mapped::plain(written)).text;
        }
        written.into()
    }

    /// Whether the token is whitespace or a comment.
    pub fn is_blank(&self) -> bool {
        matches!(self.kind, Kind::Whitespace | Kind::Comment)
    }

    /// The bracket that ends the block that this token opens.
    #[inline]
    pub fn closing_bracket(&self) -> Option<u8> {
        match self.kind {
            Kind::Function | Kind::Symbol(b'(') => Some(b')'),
            Kind::Symbol(b'[') => Some(b']'),
            Kind::Symbol(b'{') => Some(b'}'),
            _ => None,
        }
    }
}

const fn with_bytes(mut set: [bool; 256], mut bytes: &[u8]) -> [bool; 256] {
    while let [first, rest @ ..] = bytes {
        (set[*first as usize], bytes) = (true, rest);
    }
    set
}

/// NUL is among them because it is read as U+FFFD.
static IS_IN_NAMES: [bool; 256] = {
    let (mut set, mut byte) = ([true; 256], 0u8);
    while byte.is_ascii() {
        set[byte as usize] = byte.is_ascii_alphanumeric();
        byte += 1;
    }
    with_bytes(set, b"-_\0")
};

#[inline(always)]
fn is_in_names(byte: u8) -> bool {
    IS_IN_NAMES[usize::from(byte)]
}

#[inline(always)]
fn starts_escape(rest: &[u8]) -> bool {
    rest.first() == Some(&b'\\') && rest.get(1).is_none_or(|&next| !is_newline(next))
}

#[inline(always)]
fn starts_ident(rest: &[u8]) -> bool {
    let rest = rest.strip_prefix(b"-").unwrap_or(rest);
    rest.first().is_some_and(|&it| is_in_names(it) && !it.is_ascii_digit()) || starts_escape(rest)
}

fn starts_number(rest: &[u8]) -> bool {
    let rest = if let [b'+' | b'-', unsigned @ ..] = rest { unsigned } else { rest };
    rest.strip_prefix(b".").unwrap_or(rest).first().is_some_and(u8::is_ascii_digit)
}

#[derive(Clone)]
pub(crate) struct Tokens<'c> {
    css: &'c str,
    pub(super) at: usize,
}

impl<'c> Tokens<'c> {
    pub fn new(css: &'c str) -> Tokens<'c> {
        Tokens { css, at: 0 }
    }

    /// The next token that is neither whitespace nor a comment.
    #[inline]
    pub fn next_solid(&mut self) -> Option<Token> {
        loop {
            self.skip_whitespace();
            match self.next() {
                Some(token) if token.is_blank() => {}
                token => return token,
            }
        }
    }

    /// The offset of the next of the `wanted` bytes, or of one that starts something inside which
    /// they would mean nothing, or else of the end.
    #[inline(always)]
    pub(super) fn next_stop<const N: usize>(&self, wanted: [u8; N]) -> usize {
        let unread = Stretch::new(self.css, self.at..self.css.len());
        let stop = unread.find(|chunk| chunk.any_of(*b"\"'/\\(") | chunk.any_of(wanted));
        probe::steps(stop - self.at);
        stop
    }

    /// The token that has the [next stop](Tokens::next_stop) in it. The bytes before that are not
    /// read as tokens.
    #[inline(always)]
    pub(super) fn skip_to<const N: usize>(&mut self, wanted: [u8; N]) -> Option<Token> {
        let (rest, stop) = (self.rest(), self.next_stop(wanted));
        let gap = stop - self.at;
        if gap == rest.len() {
            self.at = stop;
            return None;
        }
        if !probe::plain() {
            self.at = stop;
            match rest[gap] {
                symbol @ (b';' | b'{' | b'}' | b')') => return Some(self.symbol(symbol)),
                // These two can be in the middle of a token, so go back to where one starts.
                // `#url(` and `<!--url(` are not the functions `url(` and `--url(`.
                b'(' | b'\\' => {
                    let may_join = |&&byte: &&u8| is_in_names(byte) || b"#@<!.+".contains(&byte);
                    self.at -= rest[..gap].iter().rev().take_while(may_join).count();
                }
                _ => {}
            }
        }
        self.find(|token| token.span.end > stop)
    }

    #[inline(always)]
    fn rest(&self) -> &'c [u8] {
        &self.css.as_bytes()[self.at..]
    }

    #[inline(always)]
    fn skip_while(&mut self, test: impl Fn(u8) -> bool) {
        let rest = self.rest();
        self.at += rest.iter().position(|&byte| !test(byte)).unwrap_or(rest.len());
    }

    #[inline(always)]
    pub(super) fn skip_whitespace(&mut self) {
        self.skip_while(|byte| byte.is_ascii_whitespace());
    }

    fn skip_escape(&mut self) {
        self.at += escapes::read(&self.css[self.at..]).1;
    }

    #[inline(always)]
    fn symbol(&mut self, symbol: u8) -> Token {
        self.at += 1;
        self.token(Kind::Symbol(symbol), self.at - 1, self.at..self.at)
    }

    /// The token from `start` to here.
    #[inline(always)]
    fn token(&self, kind: Kind, start: usize, value: Range<usize>) -> Token {
        probe::steps(self.at - start);
        Token { kind, span: start..self.at, value }
    }

    #[inline(always)]
    fn name(&mut self) -> Range<usize> {
        let start = self.at;
        self.skip_while(is_in_names);
        while starts_escape(self.rest()) {
            self.skip_escape();
            self.skip_while(is_in_names);
        }
        start..self.at
    }

    #[inline(always)]
    fn ident_or_function(&mut self) -> Token {
        let name = self.name();
        if self.rest().first() != Some(&b'(') {
            return self.token(Kind::Ident, name.start, name);
        }
        self.at += 1;
        let function = self.token(Kind::Function, name.start, name);
        let is_bare_url = function.value(self.css).eq_ignore_ascii_case("url")
            && !matches!(self.rest().trim_ascii_start(), [b'"' | b'\'', ..]);
        if is_bare_url { self.bare_url(function.span.start) } else { function }
    }

    fn bare_url(&mut self, start: usize) -> Token {
        /// A NUL is allowed, as it is read as U+FFFD.
        static ENDS_URL: [bool; 256] = {
            let (mut set, mut byte) = (with_bytes([false; 256], b"\"'()\\\x7F"), 1);
            while byte <= b' ' {
                set[byte as usize] = true;
                byte += 1;
            }
            set
        };
        self.skip_whitespace();
        let value_start = self.at;
        self.skip_while(|byte| !ENDS_URL[usize::from(byte)]);
        while starts_escape(self.rest()) {
            self.skip_escape();
            self.skip_while(|byte| !ENDS_URL[usize::from(byte)]);
        }
        let value = value_start..self.at;
        self.skip_whitespace();
        let kind = if matches!(self.rest(), [] | [b')', ..]) { Kind::Url } else { Kind::BadUrl };
        // A bad URL runs to the bracket too.
        self.skip_while(|byte| byte != b')' && byte != b'\\');
        while self.rest().first() == Some(&b'\\') {
            self.skip_escape();
            self.skip_while(|byte| byte != b')' && byte != b'\\');
        }
        self.at = self.css.len().min(self.at + 1);
        self.token(kind, start, value)
    }

    fn string(&mut self, quote: u8) -> Token {
        static MAY_END_STRING: [bool; 256] = with_bytes([false; 256], b"\"'\\\n\r\x0C");
        let start = self.at;
        self.at += 1;
        let (kind, closing_length) = loop {
            self.skip_while(|byte| !MAY_END_STRING[usize::from(byte)]);
            match self.rest().first() {
                None => break (Kind::String, 0),
                Some(b'\\') => self.skip_escape(),
                Some(&byte) if byte == quote => break (Kind::String, 1),
                Some(&byte) if is_newline(byte) => break (Kind::BadString, 0),
                Some(_) => self.at += 1,
            }
        };
        let value = start + 1..self.at;
        self.at += closing_length;
        self.token(kind, start, value)
    }

    fn skip_number(&mut self) {
        let is_digit = |byte: u8| byte.is_ascii_digit();
        self.at += usize::from(matches!(self.rest(), [b'+' | b'-', ..]));
        self.skip_while(is_digit);
        self.at += usize::from(matches!(self.rest(), [b'.', b'0'..=b'9', ..]));
        self.skip_while(is_digit);
        self.at += match self.rest() {
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => 2,
            [b'e' | b'E', b'0'..=b'9', ..] => 1,
            _ => 0,
        };
        self.skip_while(is_digit);
        if starts_ident(self.rest()) {
            self.name();
        } else if self.rest().starts_with(b"%") {
            self.at += 1;
        }
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    #[inline]
    fn next(&mut self) -> Option<Token> {
        let (start, rest) = (self.at, self.rest());
        let kind = match *rest {
            [] => return None,
            [b'a'..=b'z', ..] => return Some(self.ident_or_function()),
            [symbol @ (b':' | b';' | b',' | b'{' | b'}' | b')'), ..] => {
                return Some(self.symbol(symbol));
            }
            [quote @ (b'"' | b'\''), ..] => return Some(self.string(quote)),
            [b' ' | b'\t' | b'\n' | b'\r' | b'\x0C', ..] => {
                self.skip_whitespace();
                Kind::Whitespace
            }
            [b'/', b'*', ..] => {
                let inside = memchr::memmem::find(&rest[2..], b"*/");
                self.at += inside.map_or(rest.len(), |length| length + "/**/".len());
                Kind::Comment
            }
            [b'<', b'!', b'-', b'-', ..] | [b'-', b'-', b'>', ..] => {
                self.at += if rest[0] == b'<' { "<!--".len() } else { "-->".len() };
                Kind::HtmlCommentMark
            }
            [b'@', ..] if starts_ident(&rest[1..]) => {
                self.at += 1;
                let name = self.name();
                return Some(self.token(Kind::AtKeyword, start, name));
            }
            [b'#', next, ..] if is_in_names(next) || starts_escape(&rest[1..]) => {
                self.at += 1;
                let name = self.name();
                return Some(self.token(Kind::Hash, start, name));
            }
            _ if starts_ident(rest) => return Some(self.ident_or_function()),
            _ if starts_number(rest) => {
                self.skip_number();
                Kind::Number
            }
            [symbol, ..] => return Some(self.symbol(symbol)),
        };
        Some(self.token(kind, start, start..self.at))
    }
}
