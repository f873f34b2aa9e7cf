//! Follows a stream's decoded text at a distance, to tell where each place is in the input.
//!
//! A decoder does not say which bytes gave which characters. So a second one reads the same bytes,
//! in bulk while the place is far and one at a time when it is near.

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_16BE, UTF_16LE};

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
    /// How many bytes the decoder has read past a broken sequence, to see that it is one.
    overread: usize,
    /// Its offset is that of the decoder.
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
            overread: 0,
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
        while decoded < text.len() && (self.read < self.bytes.len() || self.overread > 0) {
            let safe = ((text.len() - decoded) / MAX_GROWTH).saturating_sub(MAX_PENDING);
            decoded += self.decode(if self.overread > 0 { 0 } else { safe.clamp(1, MAX_STEP) });
        }
        self.surplus = decoded.saturating_sub(text.len());
        Place { offset: self.place.offset - self.overread, ..self.place }
    }

    /// Reads up to `length` bytes, and tells how much text they give.
    fn decode(&mut self, length: usize) -> usize {
        let step = &self.bytes[self.read..self.bytes.len().min(self.read + length)];
        let (result, read, written) =
            self.decoder.decode_to_utf8_without_replacement(step, &mut self.scratch, false);
        self.read += read;
        self.place.offset += read;
        if let DecoderResult::Malformed(_, after) = result {
            self.overread = after.into();
            return written + char::REPLACEMENT_CHARACTER.len_utf8();
        }
        let is_utf16 = [UTF_16LE, UTF_16BE].contains(&self.decoder.encoding());
        self.overread = match written {
            1.. if !is_utf16 => self.overread.saturating_sub(written),
            _ => 0,
        };
        written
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
