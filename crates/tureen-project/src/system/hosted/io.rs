//! [`std::io`], with the host's standard streams.
#![allow(missing_docs, reason = "see the items of the same names in std")]

pub use std::io::*;

use super::host;

/// A standard stream. It has no buffer, and with one thread it needs no lock.
#[derive(Clone, Copy, Debug)]
pub struct Stream(u32);

pub fn stdin() -> Stream {
    Stream(0)
}

pub fn stdout() -> Stream {
    Stream(1)
}

pub fn stderr() -> Stream {
    Stream(2)
}

impl Stream {
    pub fn lock(self) -> Stream {
        self
    }
}

pub trait IsTerminal {
    fn is_terminal(&self) -> bool;
}

impl IsTerminal for Stream {
    fn is_terminal(&self) -> bool {
        host().is_ok_and(|host| host.is_terminal(self.0))
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        host()?.read(self.0, buffer)
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        host()?.write(self.0, bytes)
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}
