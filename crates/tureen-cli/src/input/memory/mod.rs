//! Refusing a page that needs more memory than there is, before it ends the whole run.
//!
//! A failed allocation aborts the process, and no estimate is close: a byte costs from 3 to some
//! hundreds, by the page and the command. So a generous bound only picks out the pages in doubt,
//! and each of those is [tried](trial) in a process of its own.

mod free;
pub mod trial;

use std::path::Path;
use std::sync::OnceLock;

use indicatif::HumanBytes;

use super::Purpose;
use crate::outcome::{Failure, Result};
use crate::pipeline::Output;

/// A page of up to this size is not worth asking the system about.
const SMALL_PAGE: u64 = 64 << 10;

/// The most memory for each byte of a page, by what the byte may start. These must stay well above
/// what `tools/growth/memory.py` finds.
struct Costs {
    plain: u64,
    /// Whitespace and punctuation: a word to lay out, an attribute, a link or a diagnostic.
    mark: u64,
    tag: u64,
    /// For each node that the parser may make with no tag, by opening a formatting element again.
    clone: u64,
}

const READING: Costs = Costs { plain: 20, mark: 60, tag: 3000, clone: 130 };
const CHANGING: Costs = Costs { plain: 30, mark: 1200, tag: 3000, clone: 300 };

/// The memory of one run.
#[derive(Default)]
pub struct Memory {
    free_at_start: OnceLock<Option<u64>>,
    jobs: OnceLock<usize>,
}

impl Memory {
    pub fn share_among(&self, jobs: usize) {
        _ = self.jobs.set(jobs);
    }

    fn free_at_start(&self) -> Option<u64> {
        *self.free_at_start.get_or_init(free::bytes)
    }

    /// The size past which a page need not even be read, as a buffer that grows takes up to twice
    /// what it holds, and the smaller ones before it may not have been given back.
    pub fn largest_page(&self) -> u64 {
        self.free_at_start().map_or(u64::MAX, |free| (free / 4).max(SMALL_PAGE))
    }

    pub fn admit_length(&self, length: u64) -> Result {
        if length > SMALL_PAGE && length > self.largest_page() {
            return Err(self.refusal());
        }
        Ok(())
    }

    /// Call this before parsing `page`, the content of a file of this name.
    pub fn admit(&self, name: &Path, page: &[u8], purpose: Purpose, out: &Output<'_>) -> Result {
        let length = page.len() as u64;
        let Some(free) = (length > SMALL_PAGE).then(|| self.free_at_start()).flatten() else {
            return Ok(());
        };
        let costs = if purpose.only_reads() { READING } else { CHANGING };
        let share = free / self.jobs.get().map_or(1, |&jobs| jobs as u64);
        if length * costs.tag + most_clones(length) * costs.clone <= share {
            return Ok(());
        }
        let bound = costs.of(page);
        if bound <= share {
            return Ok(());
        }
        // Pages that may need more than one job's share take turns.
        out.wait_for_turn()?;
        match free::bytes() {
            Some(free) if bound > free && trial::runs_out(name, page, free) => Err(self.refusal()),
            _ => Ok(()),
        }
    }

    pub fn refusal(&self) -> Failure {
        let free = HumanBytes(self.free_at_start().unwrap_or_default());
        Failure::new(format!("it needs more memory than the {free} that are free"))
    }
}

impl Costs {
    fn of(&self, page: &[u8]) -> u64 {
        let cost = |&byte: &u8| match byte {
            b'<' => self.tag,
            _ if byte.is_ascii_alphanumeric() || !byte.is_ascii() => self.plain,
            _ => self.mark,
        };
        // Each tag can clone each one before it.
        let tags = page.iter().filter(|&&byte| byte == b'<').count() as u64;
        let clones = tags.saturating_mul(tags).min(most_clones(page.len() as u64));
        page.iter().map(cost).sum::<u64>() + clones * self.clone
    }
}

/// The parser's own limit.
fn most_clones(length: u64) -> u64 {
    1_000_000 + length / 2
}
