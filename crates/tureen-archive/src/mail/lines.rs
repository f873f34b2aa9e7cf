//! The lines that divide a stream of mail: multipart delimiters and a mailbox's `From ` lines.
//!
//! `mail-parser` can split a message too, but it needs all of it in memory, and takes a boundary
//! anywhere in a line: the boundary `b` would cut a page at the CSS property `--bg`.

use std::collections::HashMap;

use super::postmark;
use crate::source::Source;

/// No dividing line is longer, and a longer line passes in pieces.
const LOOKAHEAD: usize = 2000;

/// What ends a stretch of lines.
#[derive(Clone, Copy, PartialEq)]
pub enum Divider {
    /// A part of the multipart at this depth follows.
    Part(usize),
    /// The multipart at this depth is complete.
    Close(usize),
    /// The mailbox's next message follows.
    Message,
    End,
}

pub struct Lines {
    pub is_mailbox: bool,
    /// The depths of the open multiparts that use each boundary.
    depths: HashMap<Vec<u8>, Vec<usize>>,
    follows_blank: bool,
}

impl Lines {
    pub fn new(is_mailbox: bool) -> Lines {
        Lines { is_mailbox, depths: HashMap::new(), follows_blank: true }
    }

    pub fn open(&mut self, boundary: &[u8], depth: usize) {
        self.depths.entry(boundary.to_vec()).or_default().push(depth);
    }

    pub fn close(&mut self, boundary: &[u8]) {
        let depths = self.depths.get_mut(boundary);
        if depths.is_some_and(|depths| depths.pop().is_some() && depths.is_empty()) {
            self.depths.remove(boundary);
        }
    }

    /// The divider that the next line is, if it is one.
    pub fn divider(&self, source: &mut Source<'_>) -> Option<Divider> {
        match source.peek(LOOKAHEAD) {
            [] => Some(Divider::End),
            [b'-', b'-', rest @ ..] => {
                let depth = |boundary: &[u8]| self.depths.get(boundary)?.last().copied();
                let boundary = split_line(rest).0.trim_ascii_end();
                let close = || depth(boundary.strip_suffix(b"--")?).map(Divider::Close);
                depth(boundary).map(Divider::Part).or_else(close)
            }
            bytes if self.is_mailbox => {
                postmark::starts_message(bytes, self.follows_blank).then_some(Divider::Message)
            }
            _ => None,
        }
    }

    /// Hands the next line to `take` in pieces, without a mailbox's quoting. Tells whether it is
    /// empty.
    pub fn pass_line(&mut self, source: &mut Source<'_>, mut take: impl FnMut(&[u8])) -> bool {
        let start = source.peek(LOOKAHEAD);
        self.follows_blank = matches!(start, [b'\n', ..] | [b'\r', b'\n', ..]);
        let quotes = start.iter().take_while(|&&byte| byte == b'>').count();
        if self.is_mailbox && quotes > 0 && start[quotes..].starts_with(b"From ") {
            source.consume(1);
        }
        loop {
            let bytes = source.peek_at_least(1);
            let end = memchr::memchr(b'\n', bytes);
            let length = end.map_or(bytes.len(), |end| end + 1);
            take(&bytes[..length]);
            source.consume(length);
            if end.is_some() || length == 0 {
                return self.follows_blank;
            }
        }
    }

    /// Hands lines to `take` up to the next divider, which stays unread.
    pub fn pass_body(&mut self, source: &mut Source<'_>, mut take: impl FnMut(&[u8])) -> Divider {
        loop {
            if let Some(divider) = self.divider(source) {
                return divider;
            }
            self.pass_line(source, &mut take);
        }
    }
}

pub fn split_line(bytes: &[u8]) -> (&[u8], &[u8]) {
    bytes.split_at(memchr::memchr(b'\n', bytes).map_or(bytes.len(), |end| end + 1))
}
