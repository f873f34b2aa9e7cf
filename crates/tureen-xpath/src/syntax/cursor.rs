//! Reading the tokens of an expression.
//!
//! What `*` or `div` is depends on where it stands, so the parser asks for the token that it expects.

use std::ops::Range;

use crate::error::{Result, XPathError};
use crate::number::{self, is_space};

/// Invariant: it never rests on whitespace.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'t> {
    text: &'t str,
    /// Where the next token starts.
    pub at: usize,
    /// Where the last one ended.
    end: usize,
}

/// A name with its prefix. The local part of a prefixed one may be `*`.
#[derive(Clone, Copy)]
pub(super) struct Name<'t> {
    pub prefix: Option<&'t str>,
    pub local: &'t str,
}

impl<'t> Cursor<'t> {
    pub fn new(text: &'t str) -> Cursor<'t> {
        let mut cursor = Cursor { text, at: 0, end: 0 };
        cursor.take(0);
        cursor
    }

    pub fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    /// From `start` to the end of the last token.
    pub fn span_from(&self, start: usize) -> Range<usize> {
        start..self.end
    }

    fn take(&mut self, length: usize) -> &'t str {
        let (token, after) = self.rest().split_at(length);
        self.end = self.at + length;
        self.at = self.text.len() - after.trim_start_matches(is_space).len();
        token
    }

    /// Takes a symbol, or a word such as `and`, if it is next.
    pub fn eat(&mut self, token: &str) -> bool {
        let is_word = token.starts_with(starts_name);
        let is_next = self.rest().starts_with(token) && (!is_word || word(self.rest()) == token);
        if is_next {
            self.take(token.len());
        }
        is_next
    }

    /// Takes the first of these tokens that is next, and gives its meaning.
    pub fn eat_one_of<T: Copy>(&mut self, tokens: &[(&str, T)]) -> Option<T> {
        tokens.iter().find(|(token, _)| self.eat(token)).map(|&(_, meaning)| meaning)
    }

    pub fn name(&mut self) -> Option<Name<'t>> {
        let first = Some(word(self.rest())).filter(|it| !it.is_empty())?;
        let second = self.rest()[first.len()..]
            .strip_prefix(':')
            .map(|after| if after.starts_with('*') { "*" } else { word(after) });
        Some(match second.filter(|it| !it.is_empty()) {
            Some(local) => {
                self.take(first.len() + 1 + local.len());
                Name { prefix: Some(first), local }
            }
            None => Name { prefix: None, local: self.take(first.len()) },
        })
    }

    pub fn number(&mut self) -> Option<f64> {
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let whole = digits(self.rest());
        let fraction = self.rest()[whole..].strip_prefix('.').map(digits);
        let length = whole + fraction.map_or(0, |digits| 1 + digits);
        (whole + fraction.unwrap_or(0) > 0).then(|| number::parse(self.take(length)))
    }

    pub fn literal(&mut self) -> Result<Option<&'t str>> {
        let Some(quote) = self.rest().chars().next().filter(|it| matches!(it, '"' | '\'')) else {
            return Ok(None);
        };
        match self.rest()[1..].find(quote) {
            Some(length) => Ok(Some(&self.take(length + 2)[1..=length])),
            None => Err(XPathError::new("this string is never closed", self.at..self.text.len())),
        }
    }

    /// Takes the bracket that closes the one at `opened`.
    pub fn close(&mut self, bracket: &str, opened: usize) -> Result<()> {
        if self.eat(bracket) {
            Ok(())
        } else if self.rest().is_empty() {
            let span = opened..opened + 1;
            Err(XPathError::new(
                format!("this `{}` is never closed", &self.text[span.clone()]),
                span,
            ))
        } else {
            Err(self.expected(&format!("an operator or `{bracket}`")))
        }
    }

    /// The error for a next token that is not `wanted`. It knows the habits of other languages.
    pub fn expected(&self, wanted: &str) -> XPathError {
        const HABITS: [(&str, &str); 9] = [
            ("==", "XPath compares with one `=`"),
            ("&&", "XPath has `and` for this"),
            ("||", "XPath has `or` for this"),
            ("%", "XPath has `mod` for this"),
            ("AND", "`and` is written in lower case"),
            ("OR", "`or` is written in lower case"),
            ("#", "XPath finds an id with `//*[@id='name']`"),
            (
                "\\",
                "XPath has no escapes; put a quote inside quotes of the other kind, or use a variable",
            ),
            ("!", "XPath has `not(...)` and `!=`"),
        ];
        let Some(next) = self.rest().chars().next() else {
            return XPathError::new(format!("expected {wanted} at the end"), self.at..self.at);
        };
        let mut after = *self;
        let message = match after.eat_one_of(&HABITS) {
            Some(advice) => advice.to_owned(),
            None => {
                let found = after.take(word(self.rest()).len().max(next.len_utf8()));
                match next {
                    '‘' | '’' | '“' | '”' => {
                        "a string needs straight quotes: ' or \"".to_owned()
                    }
                    '\'' | '"' => format!("expected {wanted}, found a string"),
                    _ => format!("expected {wanted}, found `{}`", found.escape_debug()),
                }
            }
        };
        XPathError::new(message, after.span_from(self.at))
    }
}

/// The name without a colon that `text` starts with, which may be empty.
fn word(text: &str) -> &str {
    if !text.starts_with(starts_name) {
        return "";
    }
    &text[..text.find(|it| !continues_name(it)).unwrap_or(text.len())]
}

/// <https://www.w3.org/TR/xml/#NT-NameStartChar>, without the colon.
pub(super) fn starts_name(character: char) -> bool {
    matches!(character,
        'A'..='Z' | '_' | 'a'..='z' | '\u{C0}'..='\u{D6}' | '\u{D8}'..='\u{F6}'
        | '\u{F8}'..='\u{2FF}' | '\u{370}'..='\u{37D}' | '\u{37F}'..='\u{1FFF}'
        | '\u{200C}'..='\u{200D}' | '\u{2070}'..='\u{218F}' | '\u{2C00}'..='\u{2FEF}'
        | '\u{3001}'..='\u{D7FF}' | '\u{F900}'..='\u{FDCF}' | '\u{FDF0}'..='\u{FFFD}'
        | '\u{10000}'..='\u{EFFFF}')
}

fn continues_name(character: char) -> bool {
    starts_name(character)
        || matches!(character,
            '-' | '.' | '0'..='9' | '\u{B7}' | '\u{300}'..='\u{36F}' | '\u{203F}'..='\u{2040}')
}
