//! Inflating gzip members on other threads, before the reader gets to them.
//!
//! Nothing says where a member starts. So the file is cut into stretches, and a thread tries each
//! place in its stretch that looks like a start. The reader takes a result only for the offset that
//! it has reached by itself, and inflates whatever has none: a member that crosses into the next
//! stretch, a huge one, a damaged one. A wrong guess therefore costs time, and nothing else.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use flate2::bufread::GzDecoder;

use super::{GZIP_MAGIC, Input};

/// Long enough that few members cross its end. Tests need many stretches from small files.
const STRETCH: usize = if cfg!(test) { 2 << 10 } else { 1 << 20 };
/// What the thread of one stretch may inflate, in vain or not.
const MOST_INFLATED: usize = 12 * STRETCH;
/// Each wrong guess may read the rest of the stretch.
const MOST_WRONG_GUESSES: usize = 8;

/// A member whose checksum has passed.
pub struct Inflated {
    /// Where it starts in the file, and its length there.
    start: u64,
    pub packed_length: usize,
    pub content: Vec<u8>,
}

struct Stretch {
    start: u64,
    bytes: Arc<Vec<u8>>,
}

/// An input that is read some stretches ahead of its reader.
pub struct Ahead<'r> {
    input: Input<'r>,
    threads: usize,
    /// The stretches that have not been read to their end, and the offset of the next byte.
    unread: VecDeque<Stretch>,
    position: u64,
    /// The offset after the last stretch, and what ended the input there.
    end: u64,
    ending: Option<io::Result<()>>,
    /// In order, each with the start of its stretch.
    running: VecDeque<(u64, JoinHandle<Vec<Inflated>>)>,
    done: VecDeque<Inflated>,
}

impl<'r> Ahead<'r> {
    /// With no `threads`, this only passes the input on.
    pub fn new(input: Input<'r>, threads: usize) -> Ahead<'r> {
        let (unread, running, done) = Default::default();
        Ahead { input, threads, unread, position: 0, end: 0, ending: None, running, done }
    }

    /// The member at this offset, if it has been inflated. Offsets must not go down.
    pub fn member_at(&mut self, offset: u64) -> Option<Inflated> {
        while let Some((_, thread)) = self.running.pop_front_if(|(start, _)| *start <= offset) {
            // What is left of earlier stretches lies before the offset.
            self.done = thread.join().unwrap_or_default().into();
        }
        while self.done.pop_front_if(|member| member.start < offset).is_some() {}
        self.done.pop_front_if(|member| member.start == offset)
    }

    fn read_stretch(&mut self) {
        let mut bytes = Vec::with_capacity(STRETCH);
        let outcome = self.input.by_ref().take(STRETCH as u64).read_to_end(&mut bytes);
        if bytes.len() < STRETCH || outcome.is_err() {
            self.ending = Some(outcome.map(drop));
        }
        let (start, bytes) = (self.end, Arc::new(bytes));
        self.end += bytes.len() as u64;
        self.unread.push_back(Stretch { start, bytes: bytes.clone() });
        // The reader has passed these without asking, so it is inside one long member.
        while self.running.pop_front_if(|it| it.0 + 3 * (STRETCH as u64) < self.position).is_some()
        {
        }
        if let Ok(thread) = thread::Builder::new().spawn(move || inflate_members(start, &bytes)) {
            self.running.push_back((start, thread));
        }
    }
}

impl Read for Ahead<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.threads == 0 {
            return self.input.read(buffer);
        }
        let position = self.position;
        let is_used = |it: &mut Stretch| it.start + it.bytes.len() as u64 <= position;
        while self.unread.pop_front_if(is_used).is_some() {}
        while self.unread.len() <= self.threads && self.ending.is_none() {
            self.read_stretch();
        }
        let Some(stretch) = self.unread.front().filter(|_| position < self.end) else {
            return self.ending.replace(Ok(())).unwrap_or(Ok(())).map(|()| 0);
        };
        let length = (&stretch.bytes[(position - stretch.start) as usize..]).read(buffer)?;
        self.position += length as u64;
        Ok(length)
    }
}

/// The good members that lie whole in `bytes`, which start at `offset` in the file.
fn inflate_members(offset: u64, bytes: &[u8]) -> Vec<Inflated> {
    let (mut members, mut at) = (Vec::new(), 0);
    let (mut room, mut wrong_guesses) = (MOST_INFLATED, 0);
    let (mut decoder, mut content) = (GzDecoder::new(&bytes[..0]), Vec::new());
    while room > 0
        && wrong_guesses < MOST_WRONG_GUESSES
        && let Some(distance) = memchr::memmem::find(&bytes[at..], GZIP_MAGIC)
    {
        at += distance;
        decoder.reset(&bytes[at..]);
        content.clear();
        let outcome = decoder.by_ref().take(room as u64).read_to_end(&mut content);
        room -= content.len();
        if outcome.is_ok() && room > 0 {
            let packed_length = bytes.len() - at - decoder.get_ref().len();
            let start = offset + at as u64;
            members.push(Inflated { start, packed_length, content: content.clone() });
            at += packed_length;
        } else {
            (at, wrong_guesses) = (at + 1, wrong_guesses + 1);
        }
    }
    members
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use flate2::Compression;
    use flate2::write::GzEncoder;

    use super::*;
    use crate::Reader;

    fn member(random: &mut fastrand::Rng) -> Vec<u8> {
        let length = [20, 300, 5_000, 40_000][random.usize(..4)];
        let mut body = Vec::from_iter((0..random.usize(..length)).map(|_| random.u8(b'a'..b'd')));
        body.extend(GZIP_MAGIC.repeat(random.usize(..3)));
        let level = Compression::new(random.u32(..2));
        let mut member = GzEncoder::new(Vec::new(), level);
        let fields = "WARC-Type: resource\r\nContent-Type: text/html\r\nContent-Length";
        write!(member, "WARC/1.1\r\n{fields}: {}\r\n\r\n", body.len()).unwrap();
        member.write_all(&[&body[..], b"\r\n\r\n"].concat()).unwrap();
        member.finish().unwrap()
    }

    #[test]
    fn threads_find_the_members_of_a_stretch() {
        let mut random = fastrand::Rng::with_seed(1);
        let small = std::iter::repeat_with(|| member(&mut random)).filter(|it| it.len() < 300);
        let members = Vec::from_iter(small.take(40));
        let mut ahead = Ahead::new(Box::new(io::Cursor::new(members.concat())), 2);
        let (mut offset, mut taken) = (0, 0);
        for member in &members {
            let mut bytes = vec![0; member.len()];
            ahead.read_exact(&mut bytes).unwrap();
            assert_eq!(&bytes, member);
            taken += usize::from(ahead.member_at(offset).is_some());
            offset += member.len() as u64;
        }
        assert!(taken >= members.len() - offset as usize / STRETCH, "only {taken} were inflated");
    }

    #[test]
    fn threads_change_no_record_and_no_error() {
        let mut random = fastrand::Rng::with_seed(2);
        for round in 0..150 {
            let mut file =
                Vec::from_iter((0..random.usize(1..30)).flat_map(|_| member(&mut random)));
            for _ in 0..round % 4 {
                let at = random.usize(..file.len());
                match random.u8(..3) {
                    0 => file[at] ^= 1 << random.u8(..8),
                    1 => _ = file.drain(at..(at + random.usize(..200)).min(file.len() - 1)),
                    _ => _ = file.splice(at..at, vec![0; random.usize(..50)]),
                }
            }
            let read = |threads| {
                let records = Reader::new().threads(threads).read(&file[..]);
                let describe = |it: crate::Record| (it.offset(), it.data().to_vec());
                Vec::from_iter(records.map(|it| it.map(describe).map_err(|it| it.to_string())))
            };
            assert!(read(1) == read(3), "round {round}");
        }
    }
}
