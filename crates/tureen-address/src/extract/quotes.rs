//! Whether a place is inside a double-quoted string, as in JSON.

use super::runs::steps;

/// Follows the text forwards, so a string may open any way back. No string outlasts its line.
#[derive(Clone, Debug, Default)]
pub(super) struct Quotes {
    read: usize,
    is_open: bool,
    is_escaped: bool,
}

impl Quotes {
    pub fn is_open_at(&mut self, text: &str, at: usize) -> bool {
        let mut bytes = text.as_bytes().get(self.read..at).unwrap_or_default();
        steps(bytes.len());
        self.read += bytes.len();
        if let Some(line_end) = memchr::memrchr2(b'\n', b'\r', bytes) {
            (self.is_open, self.is_escaped, bytes) = (false, false, &bytes[line_end + 1..]);
        }
        for &byte in bytes {
            self.is_open ^= byte == b'"' && !self.is_escaped;
            self.is_escaped = byte == b'\\' && !self.is_escaped;
        }
        self.is_open
    }

    /// Notes that `length` bytes are about to be taken off the start of `text`.
    pub fn shift(&mut self, text: &str, length: usize) {
        self.is_open_at(text, length);
        self.read -= length;
    }
}
