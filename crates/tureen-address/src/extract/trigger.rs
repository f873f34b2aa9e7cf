//! The scan for the bytes that every link and address must have.

use super::runs::steps;

/// Bytes tested at once. The test has no branch, so the compiler turns it into vector instructions.
const BLOCK: usize = 32;

/// `@`, the start of `://` or of `:\`, or the end of `www.`.
#[inline(always)]
fn is_trigger(first: u8, second: u8, third: u8) -> bool {
    let is_w = |byte: u8| byte | 0x20 == b'w';
    (first == b'@')
        | (first == b':') & ((second == b'/') | (second == b'\\'))
        | is_w(first) & is_w(second) & (third == b'.')
}

/// The first trigger that starts in `from..limit`.
pub(super) fn find(bytes: &[u8], from: usize, limit: usize) -> Option<usize> {
    let mut at = from;
    while at < limit
        && let Some(block) = bytes[at..].first_chunk::<{ BLOCK + 2 }>()
        && !has_trigger(block)
    {
        steps(BLOCK);
        at += BLOCK;
    }
    find_plainly(bytes, at, limit)
}

#[inline(always)]
fn has_trigger(block: &[u8; BLOCK + 2]) -> bool {
    let mut found = 0;
    for at in 0..BLOCK {
        found |= u8::from(is_trigger(block[at], block[at + 1], block[at + 2]));
    }
    found != 0
}

pub(super) fn find_plainly(bytes: &[u8], from: usize, limit: usize) -> Option<usize> {
    let byte = |at: usize| bytes.get(at).copied().unwrap_or(0);
    (from..limit)
        .inspect(|_| steps(1))
        .find(|&at| is_trigger(bytes[at], byte(at + 1), byte(at + 2)))
}
