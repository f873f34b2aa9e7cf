//! Extraction from input of any size, through a window that slides over its text.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::iter::FusedIterator;

use encoding_rs::{Decoder, Encoding};

use super::colours::Shown;
use super::locator::{Locator, Place};
use super::scanner::{AHEAD, Scanner};
use super::{Extractor, Find};

const CHUNK: usize = 64 << 10;
const LONGEST_BOM: usize = 3;

/// A [`Find`] in a [`Stream`], with the line and column at which it starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Located {
    find: Find,
    line: usize,
    column: usize,
}

impl Located {
    /// The candidate.
    pub fn find(&self) -> &Find {
        &self.find
    }

    /// The line, from 1. LF, CRLF and a lone CR each end one.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, from 1. It counts characters, and a byte-order mark is not one.
    pub fn column(&self) -> usize {
        self.column
    }
}

/// The candidates in what a reader gives. See [`Extractor::stream`]. An error ends it.
pub struct Stream<R> {
    extractor: Extractor,
    reader: R,
    chunk: Vec<u8>,
    /// Made when the first bytes have told the encoding.
    window: Option<Window>,
    ready: VecDeque<Located>,
    has_ended: bool,
}

impl<R: Read> Stream<R> {
    pub(super) fn new(extractor: Extractor, reader: R) -> Stream<R> {
        let (chunk, ready) = (vec![0; CHUNK], VecDeque::new());
        Stream { extractor, reader, chunk, window: None, ready, has_ended: false }
    }

    fn read_chunk(&mut self) -> io::Result<()> {
        let least = if self.window.is_some() { 1 } else { LONGEST_BOM };
        let mut length = 0;
        while length < least && !self.has_ended {
            match self.reader.read(&mut self.chunk[length..]) {
                Ok(0) => self.has_ended = true,
                Ok(read) => length += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        let mut bytes = &self.chunk[..length];
        let window = self.window.get_or_insert_with(|| {
            let (encoding, bom) = Encoding::for_bom(bytes).unwrap_or((self.extractor.encoding, 0));
            bytes = &bytes[bom..];
            Window::new(encoding, bom)
        });
        let limit = window.push(bytes, self.has_ended);
        let Window { scanner, text, shown, .. } = window;
        let finds = std::iter::from_fn(|| scanner.next(&self.extractor, shown.text(text), limit));
        let finds = finds.map(|find| shown.as_written(text, find)).collect();
        window.locate(finds, &mut self.ready);
        window.slide();
        Ok(())
    }
}

impl<R> std::fmt::Debug for Stream<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Stream").finish_non_exhaustive()
    }
}

impl<R: Read> Iterator for Stream<R> {
    type Item = io::Result<Located>;

    fn next(&mut self) -> Option<io::Result<Located>> {
        while self.ready.is_empty() && !self.has_ended {
            if let Err(error) = self.read_chunk() {
                self.has_ended = true;
                return Some(Err(error));
            }
        }
        self.ready.pop_front().map(Ok)
    }
}

impl<R: Read> FusedIterator for Stream<R> {}

struct Window {
    decoder: Decoder,
    decoded: String,
    text: String,
    /// What the scanner reads, and in which its offsets count.
    shown: Shown,
    scanner: Scanner,
    locator: Locator,
    /// Where the locator stands in `text`.
    located: usize,
}

impl Window {
    fn new(encoding: &'static Encoding, offset: usize) -> Window {
        Window {
            decoder: encoding.new_decoder_without_bom_handling(),
            decoded: String::new(),
            text: String::new(),
            shown: Shown::default(),
            scanner: Scanner::default(),
            locator: Locator::new(encoding, offset),
            located: 0,
        }
    }

    /// Adds input, and tells up to where more input cannot change what a trigger gives.
    fn push(&mut self, bytes: &[u8], is_last: bool) -> usize {
        self.locator.feed(bytes);
        self.decoded.clear();
        self.decoded.reserve(self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
        _ = self.decoder.decode_to_string(bytes, &mut self.decoded, is_last);
        let start = self.shown.text(&self.text).len();
        self.text += &self.decoded;
        self.shown.catch_up(&self.text, is_last);
        let shown = self.shown.text(&self.text);
        match shown[start..].bytes().rposition(|byte| byte.is_ascii_whitespace()) {
            _ if is_last => shown.len(),
            Some(space) => start + space,
            None => shown.floor_char_boundary(shown.len().saturating_sub(AHEAD)),
        }
    }

    /// The locator only moves on, and an address inside a link starts before the link ends. So the
    /// scanner's finds are located by their sorted edges.
    fn locate(&mut self, finds: Vec<Find>, ready: &mut VecDeque<Located>) {
        let mut edges: Vec<_> =
            finds.iter().flat_map(|it| [it.span().start, it.span().end]).collect();
        edges.sort_unstable();
        let places: Vec<_> = edges.iter().map(|&edge| self.advance_to(edge)).collect();
        let place = |offset| places[edges.partition_point(|&edge| edge < offset)];
        ready.extend(finds.into_iter().map(|find| {
            let (start, end) = (place(find.span().start), place(find.span().end));
            let find = find.with_span(start.offset..end.offset);
            Located { find, line: start.line, column: start.column }
        }));
    }

    fn advance_to(&mut self, offset: usize) -> Place {
        let from = std::mem::replace(&mut self.located, offset);
        self.locator.advance(&self.text[from..offset])
    }

    /// Waits until half of the text can go, so that moving the rest costs linear time in all.
    fn slide(&mut self) {
        let shown = self.shown.text(&self.text);
        let length = shown.floor_char_boundary(self.scanner.done_with());
        if length > shown.len() / 2 {
            self.scanner.shift(shown, length);
            let written = self.shown.written_end(length);
            self.shown.shift(length);
            self.advance_to(written.max(self.located));
            self.text.drain(..written);
            self.located -= written;
        }
    }
}
