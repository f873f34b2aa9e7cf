//! The bytes of an archive, unzipped if need be, with any amount of lookahead.
//!
//! A failure looks like the end of the data. It waits as a [`Fault`] until the bytes before it
//! have been used, so that nothing that came before is lost.

mod ahead;
mod members;
mod window;

use std::collections::VecDeque;
use std::io::{self, Read};

pub use self::members::GZIP_MAGIC;
use self::members::Members;
use self::window::Window;
use crate::{Error, ErrorKind, zstd};

pub type Input<'r> = Box<dyn Read + Send + 'r>;

enum Stream<'r> {
    Plain(Input<'r>),
    Compressed(Box<Members<'r>>),
}

pub struct Fault {
    pub error: Error,
    /// The position from which the bytes may be wrong: the start of the bad member.
    pub since: u64,
}

pub struct Source<'r> {
    stream: Stream<'r>,
    window: Window,
    /// The position and the file offset of the current compressed member and of those after it.
    members: VecDeque<(u64, u64)>,
    /// What is added to every offset; see [`Source::starting_at`].
    origin: u64,
    has_ended: bool,
    fault: Option<Fault>,
}

impl<'r> Source<'r> {
    /// Knowing how each record starts, it also finds gzip members behind a damaged first one.
    /// `threads` inflate members ahead of the reader.
    pub fn new(input: Input<'r>, record_start: Option<&[u8]>, threads: usize) -> Source<'r> {
        let mut source = Source::plain(input);
        let is_zstd = zstd::starts_frame(source.peek(zstd::MAGIC.len()));
        let is_gzip = source.peek(GZIP_MAGIC.len()) == GZIP_MAGIC
            || record_start.is_some_and(|prefix| {
                source.peek(prefix.len()) != prefix
                    && members::holds_member(source.peek(members::MAX_REWIND), prefix)
            });
        if !is_gzip && !is_zstd {
            return source;
        }
        let Stream::Plain(rest) = source.stream else { return source };
        let whole = Box::new(io::Cursor::new(source.window.unread().to_vec()).chain(rest));
        let members = if is_zstd { Members::zstd(whole) } else { Members::gzip(whole, threads) };
        Source::of(Stream::Compressed(Box::new(members)))
    }

    /// For input that is a part of a larger file: offsets count from that file's start.
    pub fn starting_at(self, origin: u64) -> Source<'r> {
        Source { origin, ..self }
    }

    pub fn plain(input: Input<'r>) -> Source<'r> {
        Source::of(Stream::Plain(input))
    }

    fn of(stream: Stream<'r>) -> Source<'r> {
        let members = VecDeque::from([(0, 0)]);
        Source {
            stream,
            window: Window::default(),
            members,
            origin: 0,
            has_ended: false,
            fault: None,
        }
    }

    pub fn is_compressed(&self) -> bool {
        matches!(self.stream, Stream::Compressed(_))
    }

    /// How much of the underlying input has been used.
    pub fn bytes_read(&self) -> u64 {
        let read = match &self.stream {
            Stream::Plain(_) => self.window.position(),
            Stream::Compressed(members) => members.bytes_read(),
        };
        self.origin + read
    }

    /// How many bytes have been consumed.
    pub fn position(&self) -> u64 {
        self.window.position()
    }

    /// The offset by which users know the next byte; see [`crate::Record::offset`].
    pub fn offset(&self) -> u64 {
        match self.members.front() {
            Some(&(position, in_file)) if position == self.position() => self.origin + in_file,
            _ => self.origin + self.position(),
        }
    }

    /// The next `length` bytes, or fewer if the data ends.
    pub fn peek(&mut self, length: usize) -> &[u8] {
        let bytes = self.peek_at_least(length);
        &bytes[..length.min(bytes.len())]
    }

    /// As [`Source::peek`], with any more bytes that are at hand.
    pub fn peek_at_least(&mut self, length: usize) -> &[u8] {
        while self.window.unread().len() < length && !self.has_ended {
            if let Err(cause) = self.fill() {
                self.fail(&cause);
            }
        }
        self.window.unread()
    }

    /// Passes over bytes that have been peeked.
    pub fn consume(&mut self, length: usize) {
        self.window.consume(length);
        while self.members.get(1).is_some_and(|&(start, _)| start <= self.position()) {
            self.members.pop_front();
        }
    }

    /// Hands the next `length` bytes to `take` in pieces. Returns how many there were.
    pub fn stream(&mut self, length: u64, mut take: impl FnMut(&[u8])) -> u64 {
        let mut left = length;
        while left > 0 {
            let bytes = self.peek_at_least(1);
            let piece = left.min(bytes.len() as u64) as usize;
            if piece == 0 {
                break;
            }
            take(&bytes[..piece]);
            self.consume(piece);
            left -= piece as u64;
        }
        length - left
    }

    /// Passes over the bytes for which `is_skipped` holds.
    pub fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) {
        while self.peek(1).first().is_some_and(|&byte| is_skipped(byte)) {
            self.consume(1);
        }
    }

    /// Why the bytes that can be peeked are the last.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    pub fn take_fault(&mut self) -> Option<Fault> {
        self.fault.take()
    }

    /// After a fault, goes on at the next member whose content starts with `prefix`.
    pub fn resume_at(&mut self, prefix: &[u8]) {
        self.consume(self.window.unread().len());
        let Stream::Compressed(members) = &mut self.stream else { return };
        let room = &mut self.window.room(0)[..prefix.len()];
        match members.search(prefix, room) {
            Ok(true) => {
                let start = members.member_start();
                self.members = VecDeque::from([(self.window.position(), start)]);
                self.window.commit(prefix.len());
                self.has_ended = false;
            }
            Ok(false) => {}
            Err(cause) => self.fail(&cause),
        }
    }

    fn fill(&mut self) -> io::Result<()> {
        let read = match &mut self.stream {
            Stream::Plain(input) => read_some(input, self.window.room(0))?,
            Stream::Compressed(members) => members.read(self.window.room(0))?,
        };
        self.window.commit(read);
        if read > 0 {
            return Ok(());
        }
        if let Stream::Compressed(members) = &mut self.stream
            && members.advance()?
        {
            let position = self.window.end_position();
            self.members.pop_back_if(|&mut (start, _)| start == position);
            self.members.push_back((position, members.member_start()));
        } else {
            self.has_ended = true;
        }
        Ok(())
    }

    fn fail(&mut self, cause: &io::Error) {
        self.has_ended = true;
        self.fault = Some(match (&self.stream, self.members.back()) {
            (Stream::Compressed(members), Some(&(since, in_file)))
                if !members.has_input_failed() =>
            {
                Fault {
                    error: Error::undecodable(self.origin + in_file, members.description(), cause),
                    since,
                }
            }
            _ => {
                let since = self.window.end_position();
                let offset =
                    if self.is_compressed() { self.bytes_read() } else { self.origin + since };
                Fault { error: Error::new(ErrorKind::Io, offset, cause), since }
            }
        });
    }
}

fn read_some(input: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match input.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
