//! Splitting CSS at its braces and semicolons.
//!
//! Stylesheets are a good part of many pages, and only a few properties matter here, so this
//! skips what a tokenizer would take apart.

use memchr::{memchr, memchr3, memmem};

pub(super) enum Statement<'c> {
    /// A property and its value.
    Declaration(&'c str, &'c str),
    /// What stands before a `{`.
    Open(&'c str),
    Close,
}

pub(super) struct Statements<'c> {
    rest: &'c str,
}

const IS_SPECIAL: [bool; 256] = {
    let (mut table, special) = ([false; 256], b"{};\"'\\/()");
    let mut index = 0;
    while index < special.len() {
        table[special[index] as usize] = true;
        index += 1;
    }
    table
};

impl<'c> Statements<'c> {
    pub fn new(css: &'c str) -> Statements<'c> {
        Statements { rest: css }
    }

    fn skip_comments(&mut self) {
        loop {
            self.rest = self.rest.trim_ascii_start();
            let length = match self.rest.as_bytes() {
                [b'/', b'*', ..] => comment_length(self.rest.as_bytes()),
                [b'<', b'!', b'-', b'-', ..] => 4,
                [b'-', b'-', b'>', ..] => 3,
                _ => return,
            };
            self.rest = &self.rest[length..];
        }
    }

    /// The offset of the next brace or semicolon that is not in a string, a comment or parentheses.
    fn end(&self) -> usize {
        let (bytes, mut at, mut depth) = (self.rest.as_bytes(), 0, 0usize);
        loop {
            let rest = bytes.get(at..).unwrap_or_default();
            let Some(skipped) = rest.iter().position(|&byte| IS_SPECIAL[usize::from(byte)]) else {
                return bytes.len();
            };
            at += skipped;
            at += match bytes[at..] {
                [b'{' | b'}' | b';', ..] if depth == 0 => return at,
                [b'"' | b'\'', ..] => string_length(&bytes[at..]),
                [b'/', b'*', ..] => comment_length(&bytes[at..]),
                [b'\\', ..] => 2,
                [b'(', next, ..] if !b"\"' ".contains(&next) && ends_with_url(&bytes[..at]) => {
                    memchr(b')', &bytes[at..]).map_or(bytes.len(), |end| end + 1)
                }
                [byte, ..] => {
                    depth = (depth + usize::from(byte == b'('))
                        .saturating_sub(usize::from(byte == b')'));
                    1
                }
                [] => return at,
            };
        }
    }
}

fn ends_with_url(before: &[u8]) -> bool {
    before.last_chunk::<3>().is_some_and(|name| name.eq_ignore_ascii_case(b"url"))
}

fn comment_length(rest: &[u8]) -> usize {
    memmem::find(&rest[2..], b"*/").map_or(rest.len(), |end| end + 4)
}

/// A line end cuts a string short.
fn string_length(rest: &[u8]) -> usize {
    let mut at = 1;
    while let Some(skipped) = memchr3(rest[0], b'\\', b'\n', rest.get(at..).unwrap_or_default()) {
        at += skipped + 1;
        if rest[at - 1] != b'\\' {
            return at;
        }
        at += 1;
    }
    rest.len()
}

impl<'c> Iterator for Statements<'c> {
    type Item = Statement<'c>;

    fn next(&mut self) -> Option<Statement<'c>> {
        loop {
            self.skip_comments();
            if let Some(rest) = self.rest.strip_prefix('}') {
                self.rest = rest;
                return Some(Statement::Close);
            } else if self.rest.is_empty() {
                return None;
            }
            let (head, rest) = self.rest.split_at(self.end());
            self.rest = rest.strip_prefix([';', '{']).unwrap_or(rest);
            if rest.starts_with('{') {
                return Some(Statement::Open(head));
            } else if let Some(colon) = head.bytes().position(|byte| byte == b':') {
                let name_end = head.bytes().position(|byte| matches!(byte, b':' | b'/' | ..=b' '));
                return Some(Statement::Declaration(
                    &head[..name_end.unwrap_or(colon)],
                    &head[colon + 1..],
                ));
            }
        }
    }
}
