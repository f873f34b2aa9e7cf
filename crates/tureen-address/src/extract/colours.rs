//! Reading through a terminal's colour codes, which logs put even inside a link's port.

use std::ops::Range;

use super::Find;

const ESCAPE: u8 = 0x1B;
const LONGEST_CODE: usize = 64;
/// More codes than this in one place are left in the text, so that a stream of nothing else still
/// takes bounded memory.
const MAX_IN_A_ROW: usize = 16;

/// A text as a terminal shows it, and the way back to the text as it is written.
#[derive(Clone, Debug, Default)]
pub(super) struct Shown {
    /// A copy, which is made only once there is a code.
    text: String,
    /// For each code, where it would stand in `text` and how many bytes all codes up to it take.
    codes: Vec<(usize, usize)>,
    /// How much of the written text has been read.
    read: usize,
}

impl Shown {
    pub fn of(written: &str) -> Shown {
        let mut shown = Shown::default();
        shown.catch_up(written, true);
        shown
    }

    pub fn text<'t>(&'t self, written: &'t str) -> &'t str {
        if self.codes.is_empty() { &written[..self.read] } else { &self.text }
    }

    /// Reads what has been added to `written`, up to a code that may not have arrived whole.
    pub fn catch_up(&mut self, written: &str, is_last: bool) {
        while let Some(found) = memchr::memchr(ESCAPE, &written.as_bytes()[self.read..]) {
            self.keep(written, found);
            let at = self.text(written).len();
            let is_crowded =
                self.codes.iter().rev().nth(MAX_IN_A_ROW - 1).is_some_and(|it| it.0 == at);
            match code_length(&written.as_bytes()[self.read..]) {
                None if !is_last => return,
                Some(length @ 1..) if !is_crowded => {
                    if self.codes.is_empty() {
                        written[..self.read].clone_into(&mut self.text);
                    }
                    self.read += length;
                    self.codes.push((at, self.read - at));
                }
                _ => self.keep(written, 1),
            }
        }
        self.keep(written, written.len() - self.read);
    }

    fn keep(&mut self, written: &str, length: usize) {
        if !self.codes.is_empty() {
            self.text += &written[self.read..self.read + length];
        }
        self.read += length;
    }

    /// How many bytes the first `count` codes take.
    fn hidden_by(&self, count: usize) -> usize {
        self.codes[..count].last().map_or(0, |&(_, total)| total)
    }

    /// The written offset that follows the character before `at`, ahead of any codes there.
    pub fn written_end(&self, at: usize) -> usize {
        at + self.hidden_by(self.codes.partition_point(|code| code.0 < at))
    }

    /// Gives a find in the shown text its place and its spelling in the written one.
    pub fn as_written(&self, written: &str, find: Find) -> Find {
        if self.codes.is_empty() {
            return find;
        }
        let Range { start, end } = find.span();
        let start = start + self.hidden_by(self.codes.partition_point(|code| code.0 <= start));
        find.in_text(written, start..self.written_end(end))
    }

    /// Forgets the first `length` bytes that show, and so [`Shown::written_end`] written ones.
    pub fn shift(&mut self, length: usize) {
        let hidden = self.written_end(length) - length;
        self.read -= length + hidden;
        if !self.codes.is_empty() {
            self.text.drain(..length);
        }
        self.codes.retain(|code| code.0 >= length);
        self.codes.iter_mut().for_each(|code| *code = (code.0 - length, code.1 - hidden));
    }
}

/// The length of the code that starts with the escape at the start of `bytes`: 0 if it starts
/// none, and `None` if the bytes end too soon to tell.
fn code_length(bytes: &[u8]) -> Option<usize> {
    match bytes.get(1)? {
        // `tput sgr0` also resets the character set.
        b'(' => Some(if *bytes.get(2)? == b'B' { 3 } else { 0 }),
        b'[' => {
            let is_parameter = |byte: &&u8| matches!(byte, b'0'..=b'9' | b';' | b':');
            let last = 2 + bytes[2..].iter().take(LONGEST_CODE).take_while(is_parameter).count();
            // `grep` follows each colour with `K`, which clears the rest of the line.
            Some(if matches!(bytes.get(last)?, b'm' | b'K') { last + 1 } else { 0 })
        }
        _ => Some(0),
    }
}
