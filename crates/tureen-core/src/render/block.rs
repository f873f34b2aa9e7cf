//! Looking at a short text in one step. A text of the source has other bytes after it, so a whole
//! block can be read from its start.

use crate::source::Span;
use crate::{probe, scan};

pub(super) const BLOCK: usize = 32;

/// Whether `stops` marks no byte of the span. Near the end of the source it is always false.
#[inline(always)]
pub(super) fn is_surely_free(
    source: &str,
    span: Span,
    stops: impl Fn(&[u8; BLOCK]) -> u32,
) -> bool {
    let mut at = span.start as usize;
    while let Some(block) = scan::window(source.as_bytes(), at).filter(|_| !probe::plain()) {
        let free = stops(block).trailing_zeros() as usize;
        at += free;
        if at >= span.end as usize || free < BLOCK {
            return at >= span.end as usize;
        }
    }
    false
}
