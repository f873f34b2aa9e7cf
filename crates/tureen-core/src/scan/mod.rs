//! Looking at many bytes at once. This is the only module that may use `unsafe`.
//!
//! The tokenizer is generic over a [`Scanner`]. [`run`] asks the CPU once which vector
//! instructions it has, and runs the copy of the tokenizer that was compiled for them.

mod short;
mod stretch;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u8x64};

pub(crate) use self::short::contains_any;
pub use self::short::find_any;
#[cfg(feature = "rewrite")]
pub(crate) use self::stretch::Chunk;
pub(crate) use self::stretch::{Stretch, mask};
use crate::probe;

pub(crate) const BLOCK: usize = 64;

/// Turns bytes into masks, in which bit `i` describes byte `i`.
pub(crate) trait Scanner: Copy {
    /// The bytes that equal `byte`.
    fn equal(self, block: &[u8; BLOCK], byte: u8) -> u64;

    /// The bytes that may end a name: `/`, `>`, `=`, space and everything below space.
    fn name_ends(self, block: &[u8; 32]) -> u32;

    /// The bytes that may end a value without quotes: `>`, space and everything below space.
    fn value_ends(self, block: &[u8; 32]) -> u32;

    /// The bytes that may start a noncharacter, or a control character other than tab, LF and CR.
    fn unprintable(self, block: &[u8; BLOCK]) -> u64;

    /// The bytes of `block` that are one of `first`, where that of `next` is one of `second`.
    fn pairs(self, block: &[u8; BLOCK], first: [u8; 2], next: &[u8; BLOCK], second: [u8; 4])
    -> u64;

    /// The first `byte` at or after `from`, or the length of `bytes`.
    #[inline(always)]
    fn find(self, bytes: &[u8], mut from: usize, byte: u8) -> usize {
        while let Some(block) = window(bytes, from) {
            let mask = self.equal(block, byte);
            if mask != 0 {
                return from + mask.trailing_zeros() as usize;
            }
            from += BLOCK;
        }
        find_in_tail(bytes, from, byte)
    }

    /// The first `first` at or after `from` that has either of `second` right after it, or the
    /// length of `bytes`.
    #[inline(always)]
    fn find_pair(self, bytes: &[u8], mut from: usize, first: u8, second: [u8; 2]) -> usize {
        while let Some(both) = window::<{ BLOCK + 1 }>(bytes, from) {
            let ([block @ .., _], [_, next @ ..]) = (both, both);
            let mask = self.equal(block, first)
                & (self.equal(next, second[0]) | self.equal(next, second[1]));
            if mask != 0 {
                return from + mask.trailing_zeros() as usize;
            }
            from += BLOCK;
        }
        let is_pair = |pair: &[u8]| pair[0] == first && second.contains(&pair[1]);
        bytes[from..].windows(2).position(is_pair).map_or(bytes.len(), |at| from + at)
    }
}

/// The `N` bytes at `from`, unless the input ends before that.
#[inline(always)]
pub(crate) fn window<const N: usize>(bytes: &[u8], from: usize) -> Option<&[u8; N]> {
    // No text is longer than 32 bits can count. Saying so spares a check for overflow.
    let from = from as u32 as usize;
    bytes.get(from..from + N)?.try_into().ok()
}

/// A table that tells whether a byte is one of these.
pub(crate) const fn byte_set(mut bytes: &[u8]) -> [bool; 256] {
    let mut set = [false; 256];
    while let [first, rest @ ..] = bytes {
        (set[*first as usize], bytes) = (true, rest);
    }
    set
}

#[cold]
fn find_in_tail(bytes: &[u8], from: usize, byte: u8) -> usize {
    bytes[from..].iter().position(|&found| found == byte).map_or(bytes.len(), |at| from + at)
}

/// The twin of [`Vector`] that looks at one byte at a time.
#[derive(Clone, Copy)]
pub(crate) struct Plain;

impl Scanner for Plain {
    fn pairs(
        self,
        block: &[u8; BLOCK],
        first: [u8; 2],
        next: &[u8; BLOCK],
        second: [u8; 4],
    ) -> u64 {
        let is_pair = |at: usize| first.contains(&block[at]) && second.contains(&next[at]);
        (0..BLOCK).rev().fold(0, |mask, at| mask << 1 | u64::from(is_pair(at)))
    }

    fn equal(self, block: &[u8; BLOCK], byte: u8) -> u64 {
        block.iter().rev().fold(0, |mask, &found| mask << 1 | u64::from(found == byte))
    }

    fn unprintable(self, block: &[u8; BLOCK]) -> u64 {
        let is_one = |byte| matches!(byte, 0..=8 | 11 | 12 | 14..=31 | 0x7F | 0xC2 | 0xEF..=0xFF);
        block.iter().rev().fold(0, |mask, &byte| mask << 1 | u64::from(is_one(byte)))
    }

    fn name_ends(self, block: &[u8; 32]) -> u32 {
        let ends_name = |byte| matches!(byte, 0..=b' ' | b'/' | b'>' | b'=');
        block.iter().rev().fold(0, |mask, &byte| mask << 1 | u32::from(ends_name(byte)))
    }

    fn value_ends(self, block: &[u8; 32]) -> u32 {
        block
            .iter()
            .rev()
            .fold(0, |mask, &byte| mask << 1 | u32::from(matches!(byte, 0..=b' ' | b'>')))
    }
}

#[derive(Clone, Copy)]
struct Vector<S>(S);

impl<S: Simd> Scanner for Vector<S> {
    #[inline(always)]
    fn pairs(
        self,
        block: &[u8; BLOCK],
        first: [u8; 2],
        next: &[u8; BLOCK],
        second: [u8; 4],
    ) -> u64 {
        let (block, next) = (u8x64::from_slice(self.0, block), u8x64::from_slice(self.0, next));
        let [a, b, c, d] = second;
        let seconds = next.simd_eq(a) | next.simd_eq(b) | next.simd_eq(c) | next.simd_eq(d);
        ((block.simd_eq(first[0]) | block.simd_eq(first[1])) & seconds).to_bitmask()
    }

    #[inline(always)]
    fn equal(self, block: &[u8; BLOCK], byte: u8) -> u64 {
        u8x64::from_slice(self.0, block).simd_eq(byte).to_bitmask()
    }

    #[inline(always)]
    fn unprintable(self, block: &[u8; BLOCK]) -> u64 {
        let bytes = u8x64::from_slice(self.0, block);
        // Adding moves the bytes from 0xEF up to just below the controls.
        let outer = (bytes + 0x11).simd_le(0x1F + 0x11);
        let inner = bytes.simd_eq(0x7F) | bytes.simd_eq(0xC2);
        let blanks = bytes.simd_eq(b'\t') | bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r');
        ((outer ^ blanks) | inner).to_bitmask()
    }

    #[inline(always)]
    fn name_ends(self, block: &[u8; 32]) -> u32 {
        let bytes = u8x32::from_slice(self.0, block);
        let ends =
            bytes.simd_le(b' ') | bytes.simd_eq(b'/') | bytes.simd_eq(b'>') | bytes.simd_eq(b'=');
        ends.to_bitmask() as u32
    }

    #[inline(always)]
    fn value_ends(self, block: &[u8; 32]) -> u32 {
        let bytes = u8x32::from_slice(self.0, block);
        (bytes.simd_le(b' ') | bytes.simd_eq(b'>')).to_bitmask() as u32
    }
}

/// Work that needs a scanner. `run` must be `#[inline(always)]`, down to each call of the
/// scanner, or it is compiled without the vector instructions.
pub(crate) trait Job {
    fn run(self, scanner: impl Scanner);
}

pub(crate) fn run(job: impl Job) {
    if probe::plain() {
        job.run(Plain);
    } else {
        dispatch!(Level::new(), simd => job.run(Vector(simd)));
    }
}

/// A set of bytes for [`for_each`]. It does not hold the space.
pub(crate) trait ByteSet {
    fn mask(&self, scanner: impl Scanner, block: &[u8; BLOCK]) -> u64;
}

/// LF and CR.
pub(crate) struct LineEnds;

impl ByteSet for LineEnds {
    #[inline(always)]
    fn mask(&self, scanner: impl Scanner, block: &[u8; BLOCK]) -> u64 {
        scanner.equal(block, b'\n') | scanner.equal(block, b'\r')
    }
}

/// See [`Scanner::unprintable`].
pub(crate) struct Unprintable;

impl ByteSet for Unprintable {
    #[inline(always)]
    fn mask(&self, scanner: impl Scanner, block: &[u8; BLOCK]) -> u64 {
        scanner.unprintable(block)
    }
}

/// Calls `found` with the offset of each byte of the set, in rising order.
#[inline]
pub(crate) fn for_each(bytes: &[u8], set: impl ByteSet, found: impl FnMut(usize)) {
    struct ForEach<'a, S, F>(&'a [u8], S, F);

    impl<S: ByteSet, F: FnMut(usize)> Job for ForEach<'_, S, F> {
        #[inline(always)]
        fn run(self, scanner: impl Scanner) {
            let ForEach(bytes, set, mut found) = self;
            let (blocks, tail) = bytes.as_chunks::<BLOCK>();
            let mut last = [b' '; BLOCK];
            last[..tail.len()].copy_from_slice(tail);
            for index in 0..=blocks.len() {
                let mut mask = set.mask(scanner, blocks.get(index).unwrap_or(&last));
                while mask != 0 {
                    found(index * BLOCK + mask.trailing_zeros() as usize);
                    mask &= mask - 1;
                }
            }
        }
    }

    run(ForEach(bytes, set, found));
}

/// Takes `bytes` as text without copying them, or gives them back if they are not UTF-8.
#[allow(unsafe_code)]
pub(crate) fn into_utf8(bytes: Vec<u8>) -> Result<String, Vec<u8>> {
    if simdutf8::basic::from_utf8(&bytes).is_err() {
        return Err(bytes);
    }
    // SAFETY: the bytes were just validated. The standard library's check is several times
    // slower on text that is not ASCII.
    Ok(unsafe { String::from_utf8_unchecked(bytes) })
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Compare<'a>(&'a [u8]);

    impl Job for Compare<'_> {
        fn run(self, scanner: impl Scanner) {
            let bytes = self.0;
            for from in 0..=bytes.len() {
                let first = |found: &dyn Fn(usize) -> bool| {
                    (from..bytes.len()).find(|&at| found(at)).unwrap_or(bytes.len())
                };
                if let (Some(block), Some(next)) = (window(bytes, from), window(bytes, from + 1)) {
                    let (first, second) = (*b"<>", *b"/!= ");
                    let plain = Plain.pairs(block, first, next, second);
                    assert_eq!(scanner.pairs(block, first, next, second), plain);
                    assert_eq!(scanner.unprintable(block), Plain.unprintable(block));
                }
                assert_eq!(scanner.find(bytes, from, b'<'), first(&|at| bytes[at] == b'<'));
                assert_eq!(
                    scanner.find_pair(bytes, from, b'<', *b"/!"),
                    first(&|at| matches!(bytes[at..], [b'<', b'/' | b'!', ..]))
                );
                assert_eq!(contains_any(&bytes[from..], *b"<"), bytes[from..].contains(&b'<'));
                if let Some(block) = window(bytes, from) {
                    assert_eq!(scanner.name_ends(block), Plain.name_ends(block));
                    assert_eq!(scanner.value_ends(block), Plain.value_ends(block));
                }
            }
        }
    }

    #[test]
    fn every_scanner_agrees_with_a_byte_loop_at_every_length_and_offset() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..300 {
            let byte = |_| match random.u8(..60) {
                0 => b'<',
                1..10 => b'/',
                _ => random.u8(..),
            };
            let bytes: Vec<u8> = (0..length).map(byte).collect();
            Compare(&bytes).run(Plain);
            run(Compare(&bytes));
            dispatch!(Level::baseline(), simd => Compare(&bytes).run(Vector(simd)));
            #[cfg(target_arch = "x86_64")]
            if let Some(avx2) = Level::new().as_avx2() {
                Compare(&bytes).run(Vector(avx2));
            }
        }
    }

    /// Each input fills its allocation exactly, so that valgrind sees any read past its end.
    #[test]
    fn input_may_end_at_every_offset_of_a_vector_and_of_a_character() {
        for start in ["", "<", "<a ", "<a b='", "<!--", "<script>", "<title>", "<svg><![CDATA["] {
            for length in 0..=2 * BLOCK + 1 {
                let page = format!("{start}{}🍲", "x".repeat(length));
                for end in page.len() - 4..=page.len() {
                    let bytes = page.as_bytes()[..end].to_vec();
                    assert_eq!(
                        into_utf8(bytes.clone()).ok(),
                        String::from_utf8(bytes.clone()).ok()
                    );
                    let document = crate::Parser::new().parse_bytes(bytes).unwrap();
                    let last = document.tokens().last();
                    assert_eq!(last.map_or(0, |token| token.span().end), end);
                }
            }
        }
    }
}
