//! The members of a compressed file, one after another, and the way to the next after a bad one.
//!
//! A Zstandard frame is a member just as gzip's is.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

use super::ahead::Ahead;
use super::window::Window;
use super::{Input, read_some};
use crate::zstd;

pub const GZIP_MAGIC: &[u8] = b"\x1F\x8B\x08";

/// A bad member can run on into good ones before it fails, so this much is kept to go back to.
pub const MAX_REWIND: usize = 2 << 20;

/// Whether the content of one of the first gzip members in `bytes` starts with `prefix`.
pub fn holds_member(bytes: &[u8], prefix: &[u8]) -> bool {
    let mut start = vec![0; prefix.len()];
    let mut places = memchr::memmem::find_iter(bytes, GZIP_MAGIC).take(16);
    places.any(|at| GzDecoder::new(&bytes[at..]).read_exact(&mut start).is_ok() && start == prefix)
}

/// The compressed bytes.
struct Packed<'r> {
    input: Ahead<'r>,
    window: Window,
    member_start: u64,
    /// Whether the input itself failed, and not its decoding.
    has_failed: bool,
    /// A failure of the input that waits until the bytes before it have been used.
    failure: Option<io::Error>,
}

impl<'r> Packed<'r> {
    fn new(input: Input<'r>, threads: usize) -> Packed<'r> {
        Packed {
            input: Ahead::new(input, threads),
            window: Window::default(),
            member_start: 0,
            has_failed: false,
            failure: None,
        }
    }

    fn peek(&mut self, length: usize) -> io::Result<&[u8]> {
        while self.window.unread().len() < length {
            if self.read_block() == 0 {
                let Some(failure) = self.failure.take() else { break };
                self.has_failed = true;
                return Err(failure);
            }
        }
        Ok(self.window.unread())
    }

    /// Fills the window's room however the input arrives, and tells how much that was.
    ///
    /// The decoder drops what it made in a call that fails. If its calls followed a pipe's pieces,
    /// the same damaged file would give different records from one run to the next.
    fn read_block(&mut self) -> usize {
        let kept = self.window.position().saturating_sub(self.member_start);
        let room = self.window.room(kept.min(MAX_REWIND as u64) as usize);
        let mut filled = 0;
        while filled < room.len() && self.failure.is_none() {
            match read_some(&mut self.input, &mut room[filled..]) {
                Ok(0) => break,
                Ok(read) => filled += read,
                Err(failure) => self.failure = Some(failure),
            }
        }
        self.window.commit(filled);
        filled
    }
}

impl Read for Packed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

impl BufRead for Packed<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.peek(1)
    }

    fn consume(&mut self, length: usize) {
        self.window.consume(length);
    }
}

enum Decoder<'r> {
    Gzip(Box<GzDecoder<Packed<'r>>>),
    Zstd(Box<zstd::Frame<Packed<'r>>>),
}

impl<'r> Decoder<'r> {
    fn get_ref(&self) -> &Packed<'r> {
        match self {
            Decoder::Gzip(member) => member.get_ref(),
            Decoder::Zstd(frame) => &frame.input,
        }
    }

    fn get_mut(&mut self) -> &mut Packed<'r> {
        match self {
            Decoder::Gzip(member) => member.get_mut(),
            Decoder::Zstd(frame) => &mut frame.input,
        }
    }

    fn content(&mut self) -> &mut dyn Read {
        match self {
            Decoder::Gzip(member) => member,
            Decoder::Zstd(frame) => frame,
        }
    }

    fn start_next(&mut self) {
        match self {
            Decoder::Gzip(member) => {
                // Resetting keeps the decoder's memory, but works only by swapping its input.
                let packed = member.reset(Packed::new(Box::new(io::empty()), 0));
                *member.get_mut() = packed;
            }
            Decoder::Zstd(frame) => frame.start_next(),
        }
    }
}

pub struct Members<'r> {
    decoder: Decoder<'r>,
    /// How many bytes were read twice. It stays in proportion to the file, for linear time.
    rewound: u64,
    /// The content of the current member, if another thread has inflated it.
    inflated: Option<io::Cursor<Vec<u8>>>,
}

impl<'r> Members<'r> {
    /// `threads` inflate members ahead of the reader.
    pub fn gzip(input: Input<'r>, threads: usize) -> Members<'r> {
        Members::of(Decoder::Gzip(Box::new(GzDecoder::new(Packed::new(input, threads)))))
    }

    pub fn zstd(input: Input<'r>) -> Members<'r> {
        Members::of(Decoder::Zstd(Box::new(zstd::Frame::new(Packed::new(input, 0)))))
    }

    fn of(decoder: Decoder<'r>) -> Members<'r> {
        Members { decoder, rewound: 0, inflated: None }
    }

    /// What to call the data in a message.
    pub fn description(&self) -> &'static str {
        match self.decoder {
            Decoder::Gzip(_) => "gzip data",
            Decoder::Zstd(_) => "Zstandard data",
        }
    }

    /// The offset in the file of the current member.
    pub fn member_start(&self) -> u64 {
        self.decoder.get_ref().member_start
    }

    pub fn bytes_read(&self) -> u64 {
        self.decoder.get_ref().window.position()
    }

    pub fn has_input_failed(&self) -> bool {
        self.decoder.get_ref().has_failed
    }

    /// Reads from the current member. It gives 0 at its end, once its checksum has passed.
    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.inflated {
            Some(content) => content.read(buffer),
            None => self.decoder.content().read(buffer),
        }
    }

    /// Starts the member that follows a good one, past any padding. Tells whether there is one.
    pub fn advance(&mut self) -> io::Result<bool> {
        self.inflated = None;
        if !self.skip_to(1, |bytes| bytes.iter().position(|&byte| byte != 0))? {
            return Ok(false);
        }
        let packed = self.decoder.get_mut();
        match packed.input.member_at(packed.member_start) {
            Some(member) => {
                packed.peek(member.packed_length)?;
                packed.consume(member.packed_length);
                self.inflated = Some(io::Cursor::new(member.content));
            }
            None => self.decoder.start_next(),
        }
        Ok(true)
    }

    /// After a bad member, finds one whose content starts with `prefix`, and reads that into
    /// `start`. Others may be chance, or compressed bodies inside the bad member.
    pub fn search(&mut self, prefix: &[u8], start: &mut [u8]) -> io::Result<bool> {
        while !self.has_input_failed() && self.start_at_magic()? {
            match self.decoder.content().read_exact(start) {
                Ok(()) if start == prefix => return Ok(true),
                Err(cause) if self.has_input_failed() => return Err(cause),
                _ => {}
            }
        }
        Ok(false)
    }

    /// Starts at the next bytes that look like a member, after the start of the current one.
    fn start_at_magic(&mut self) -> io::Result<bool> {
        let packed = self.decoder.get_mut();
        let position = packed.window.position();
        if self.rewound < 2 * position + MAX_REWIND as u64 {
            packed.window.rewind(packed.member_start + 1);
            self.rewound += position - packed.window.position();
        }
        if packed.window.position() == packed.member_start {
            packed.window.consume(1);
        }
        let magic = if let Decoder::Gzip(_) = self.decoder { GZIP_MAGIC } else { zstd::MAGIC };
        let is_found = self.skip_to(magic.len(), |bytes| memchr::memmem::find(bytes, magic))?;
        if is_found {
            self.decoder.start_next();
        }
        Ok(is_found)
    }

    /// Takes the first match of `find` for the start of a member. A match is `width` bytes long.
    fn skip_to(&mut self, width: usize, find: impl Fn(&[u8]) -> Option<usize>) -> io::Result<bool> {
        let packed = self.decoder.get_mut();
        loop {
            let bytes = packed.peek(width)?;
            if bytes.len() < width {
                return Ok(false);
            }
            let found = find(bytes);
            let skipped = found.unwrap_or(bytes.len() + 1 - width);
            packed.consume(skipped);
            packed.member_start = packed.window.position();
            if found.is_some() {
                return Ok(true);
            }
        }
    }
}
