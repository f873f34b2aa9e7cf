//! Offsets in the decoded text against offsets in a file that is not UTF-8.
//!
//! The decoder is fed one byte at a time to see which bytes give which characters. A stretch of
//! characters with the same size on both sides is one segment.

use encoding_rs::{Encoding, ISO_2022_JP, UTF_16BE, UTF_16LE};

#[derive(Clone, Copy, Default, PartialEq)]
struct Pair {
    text: u32,
    file: u32,
}

#[derive(Clone, Copy)]
struct Segment {
    start: Pair,
    /// The size of each character in the segment.
    step: Pair,
}

#[derive(Clone, Default)]
pub(super) struct OffsetMap {
    segments: Vec<Segment>,
    end: Pair,
}

impl OffsetMap {
    pub fn new(bytes: &[u8], encoding: &'static Encoding) -> OffsetMap {
        let ascii_size = if encoding == UTF_16LE || encoding == UTF_16BE { 2 } else { 1 };
        let mut decoder = encoding.new_decoder_without_bom_handling();
        let mut map = OffsetMap::default();
        let mut output = [0; 32];
        let mut read = 0;
        let mut between_characters = true;
        while read < bytes.len() {
            if between_characters && encoding.is_ascii_compatible() {
                let count = Encoding::ascii_valid_up_to(&bytes[read..]);
                map.push(Pair { text: 1, file: 1 }, count as u32);
                read += count;
            }
            let next = (read + 1).min(bytes.len());
            let (_, _, written, _) =
                decoder.decode_to_utf8(&bytes[read..next], &mut output, next == bytes.len());
            read = next;
            let output = &output[..written];
            between_characters = output.last().is_some_and(u8::is_ascii);
            if written == 0 {
                continue;
            }
            // After an invalid sequence the decoder may read some bytes again as ASCII. They
            // can be markup, so each needs an offset of its own.
            let ascii = output.iter().rev().take_while(|byte| byte.is_ascii()).count() as u32;
            let pending = read as u32 - map.end.file;
            let other = Pair {
                text: written as u32 - ascii,
                file: pending.saturating_sub(ascii * ascii_size),
            };
            debug_assert!(other.text > 0 || other.file == 0 || encoding == ISO_2022_JP);
            map.push(other, u32::from(other != Pair::default()));
            map.push(Pair { text: 1, file: ascii_size }, ascii);
        }
        map.end.file = bytes.len() as u32;
        map
    }

    fn push(&mut self, step: Pair, count: u32) {
        if count > 0 && self.segments.last().is_none_or(|last| last.step != step) {
            self.segments.push(Segment { start: self.end, step });
        }
        self.end.text += step.text * count;
        self.end.file += step.file * count;
    }

    pub fn to_file(&self, offset: u32) -> u32 {
        self.convert(offset, |pair| pair.text, |pair| pair.file)
    }

    pub fn to_text(&self, offset: u32) -> u32 {
        self.convert(offset, |pair| pair.file, |pair| pair.text)
    }

    fn convert(&self, offset: u32, from: fn(Pair) -> u32, to: fn(Pair) -> u32) -> u32 {
        // The ends are pinned, so that escape sequences there belong to the first or last token.
        if offset == 0 {
            return 0;
        }
        if offset >= from(self.end) {
            return to(self.end);
        }
        let after = self.segments.partition_point(|segment| from(segment.start) <= offset);
        let Some(&Segment { start, step }) = self.segments[..after].last() else { return 0 };
        let characters = (offset - from(start)).checked_div(from(step)).unwrap_or(0);
        to(start) + characters * to(step)
    }
}
