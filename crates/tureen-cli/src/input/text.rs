//! Plain text, which is streamed and so has no size limit.

use std::io::{self, Read};

use crate::outcome::Result;
use crate::pipeline::Output;
use crate::progress::Progress;

/// Takes the input's name and its bytes, and tells whether it found what the command looks for.
pub type TextWork<'w> = dyn Fn(&str, &mut dyn Read, &mut Output<'_>) -> Result<bool> + Sync + 'w;

pub type Text = Box<dyn Read + Send>;

/// Moves the progress bar as it is read.
pub struct Counted<'p> {
    pub stream: Text,
    pub progress: &'p Progress<'p>,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer).inspect(|&length| self.progress.add_bytes(length as u64))
    }
}
