//! The members of a gzip file, one after another, and the way to the next after a bad one.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

use super::window::Window;
use super::{Input, read_some};

pub const MAGIC: &[u8] = b"\x1F\x8B\x08";

/// A bad member can run on into good ones before it fails, so this much is kept to go back to.
pub const MAX_REWIND: usize = 2 << 20;

/// Whether the content of one of the first members in `bytes` starts with `prefix`.
pub fn holds_member(bytes: &[u8], prefix: &[u8]) -> bool {
    let mut start = vec![0; prefix.len()];
    let mut places = memchr::memmem::find_iter(bytes, MAGIC).take(16);
    places.any(|at| GzDecoder::new(&bytes[at..]).read_exact(&mut start).is_ok() && start == prefix)
}

/// The compressed bytes.
struct Packed<'r> {
    input: Input<'r>,
    window: Window,
    member_start: u64,
    /// Whether the input itself failed, and not its decoding.
    has_failed: bool,
}

impl<'r> Packed<'r> {
    fn new(input: Input<'r>) -> Packed<'r> {
        Packed { input, window: Window::default(), member_start: 0, has_failed: false }
    }

    fn peek(&mut self, length: usize) -> io::Result<&[u8]> {
        while self.window.unread().len() < length {
            let kept = self.window.position().saturating_sub(self.member_start);
            let room = self.window.room(kept.min(MAX_REWIND as u64) as usize);
            match read_some(&mut self.input, room).inspect_err(|_| self.has_failed = true)? {
                0 => break,
                read => self.window.commit(read),
            }
        }
        Ok(self.window.unread())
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

pub struct Members<'r> {
    decoder: GzDecoder<Packed<'r>>,
    /// How many bytes were read twice. It stays in proportion to the file, for linear time.
    rewound: u64,
}

impl<'r> Members<'r> {
    pub fn new(input: Input<'r>) -> Members<'r> {
        Members { decoder: GzDecoder::new(Packed::new(input)), rewound: 0 }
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
        self.decoder.read(buffer)
    }

    /// Starts the member that follows a good one, past any padding. Tells whether there is one.
    pub fn advance(&mut self) -> io::Result<bool> {
        self.start_after(1, |bytes| bytes.iter().position(|&byte| byte != 0))
    }

    /// After a bad member, finds one whose content starts with `prefix`, and reads that into
    /// `start`. Others may be chance, or compressed bodies inside the bad member.
    pub fn search(&mut self, prefix: &[u8], start: &mut [u8]) -> io::Result<bool> {
        while !self.has_input_failed() && self.start_at_magic()? {
            match self.decoder.read_exact(start) {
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
        self.start_after(MAGIC.len(), |bytes| memchr::memmem::find(bytes, MAGIC))
    }

    /// Starts a member where `find` first matches. A match is `width` bytes long.
    fn start_after(&mut self, width: usize, find: fn(&[u8]) -> Option<usize>) -> io::Result<bool> {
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
                break;
            }
        }
        // Resetting keeps the decoder's memory, but works only by swapping its input.
        let packed = self.decoder.reset(Packed::new(Box::new(io::empty())));
        *self.decoder.get_mut() = packed;
        Ok(true)
    }
}
