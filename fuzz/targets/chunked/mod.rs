//! A reader that gives its bytes in uneven pieces, as a pipe may.

use std::io::{self, Read};

pub struct Chunked<'b> {
    bytes: &'b [u8],
    /// Used in turn. A size of 0 is an interrupted call.
    sizes: [usize; 3],
}

impl Chunked<'_> {
    pub fn new(bytes: &[u8], pattern: u8) -> Chunked<'_> {
        let (first, second) = (usize::from(pattern % 16), usize::from(pattern / 16));
        Chunked { bytes, sizes: [1, first, second * second] }
    }
}

impl Read for Chunked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.sizes.rotate_left(1);
        match self.sizes[0] {
            0 => Err(io::ErrorKind::Interrupted.into()),
            size => (&mut self.bytes).take(size as u64).read(buffer),
        }
    }
}
