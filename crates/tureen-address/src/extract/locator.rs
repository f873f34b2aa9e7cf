//! Follows a stream's decoded text at a distance, to tell where each place is in the input.
//!
//! A decoder does not say which bytes gave which characters. So a second one reads the same bytes,
//! in bulk while the place is far and one at a time when it is near.

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE};

/// The most UTF-8 that one byte of input gives.
const MAX_GROWTH: usize = 3;
/// The most bytes that a decoder holds back.
const MAX_PENDING: usize = 4;
const MAX_STEP: usize = 4096;

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub offset: usize,
    pub line: usize,
    pub column: usize,
}

pub(super) struct Locator {
    decoder: Decoder,
    scratch: Vec<u8>,
    /// The input from some way before `place` on.
    bytes: Vec<u8>,
    /// How many of `bytes` the decoder has read.
    read: usize,
    /// How much text the decoder has given beyond `place`.
    surplus: usize,
    /// Its offset is that of the decoder, surplus included.
    place: Place,
    is_after_cr: bool,
}

impl Locator {
    pub fn new(encoding: &'static Encoding, offset: usize) -> Locator {
        Locator {
            decoder: encoding.new_decoder_without_bom_handling(),
            scratch: vec![0; (MAX_STEP + 2 * MAX_PENDING) * MAX_GROWTH],
            bytes: Vec::new(),
            read: 0,
            surplus: 0,
            place: Place { offset, line: 1, column: 1 },
            is_after_cr: false,
        }
    }

    pub fn feed(&mut self, bytes: &[u8]) {
        if self.read > self.bytes.len() / 2 {
            self.bytes.drain(..std::mem::take(&mut self.read));
        }
        self.bytes.extend_from_slice(bytes);
    }

    /// Moves over `text`, which is what comes next, and gives the place after it.
    pub fn advance(&mut self, text: &str) -> Place {
        self.count_lines(text);
        let mut decoded = self.surplus;
        while decoded < text.len() && self.read < self.bytes.len() {
            let safe = ((text.len() - decoded) / MAX_GROWTH).saturating_sub(MAX_PENDING);
            let end = self.bytes.len().min(self.read + safe.clamp(1, MAX_STEP));
            let step = &self.bytes[self.read..end];
            let (_, read, written, _) = self.decoder.decode_to_utf8(step, &mut self.scratch, false);
            self.read += read;
            self.place.offset += read;
            decoded += written;
        }
        // A broken sequence shows only at the next character, which the decoder then gives too.
        self.surplus = decoded.saturating_sub(text.len());
        let unit = if [UTF_16LE, UTF_16BE].contains(&self.decoder.encoding()) { 2 } else { 1 };
        Place { offset: self.place.offset.saturating_sub(self.surplus * unit), ..self.place }
    }

    /// LF, CRLF and a lone CR each end a line.
    fn count_lines(&mut self, text: &str) {
        let mut line_start = 0;
        for at in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()) {
            let is_lf = text.as_bytes()[at] == b'\n';
            self.place.line += usize::from(!(is_lf && self.is_after_cr && at == line_start));
            (self.place.column, self.is_after_cr, line_start) = (1, !is_lf, at + 1);
        }
        self.is_after_cr &= line_start == text.len();
        self.place.column += text[line_start..].chars().count();
    }
}
