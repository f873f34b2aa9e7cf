//! A buffer that slides over a stream.
//!
//! ```text
//! | kept for a rewind | unread | free |
//!                   start     end
//! ```

/// How much is asked of a stream at once: small enough to stay in the processor's cache.
const STEP: usize = 128 << 10;

#[derive(Default)]
pub struct Window {
    data: Vec<u8>,
    start: usize,
    end: usize,
    /// The stream's offset of `data[0]`.
    origin: u64,
}

impl Window {
    pub fn unread(&self) -> &[u8] {
        &self.data[self.start..self.end]
    }

    /// The stream's offset of the first unread byte.
    pub fn position(&self) -> u64 {
        self.origin + self.start as u64
    }

    pub fn end_position(&self) -> u64 {
        self.origin + self.end as u64
    }

    pub fn consume(&mut self, length: usize) {
        self.start = (self.start + length).min(self.end);
    }

    /// Goes back to an earlier position, or as near to it as the window still holds.
    pub fn rewind(&mut self, position: u64) {
        self.start = self.start.min(position.saturating_sub(self.origin) as usize);
    }

    /// Room to read into, made without dropping the last `kept` bytes that were consumed.
    pub fn room(&mut self, kept: usize) -> &mut [u8] {
        let dead = self.start.saturating_sub(kept);
        // Moving no more than is dropped keeps the cost linear.
        if dead > 0 && dead >= self.end - dead {
            self.data.copy_within(dead..self.end, 0);
            self.origin += dead as u64;
            self.start -= dead;
            self.end -= dead;
        }
        // A small input should not pay for a large buffer.
        let step = (self.end_position().min(STEP as u64) as usize).max(16 << 10);
        if self.data.len() < self.end + step {
            self.data.resize(self.end + step, 0);
        }
        &mut self.data[self.end..self.end + step]
    }

    /// Marks that much of the room as read.
    pub fn commit(&mut self, length: usize) {
        self.end += length;
    }
}
