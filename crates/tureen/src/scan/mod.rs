//! Looking at many bytes at once. This is the only module that may use `unsafe`.
//!
//! The tokenizer is generic over a [`Scanner`]. [`run`] asks the CPU once which vector
//! instructions it has, and runs the copy of the tokenizer that was compiled for them.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u8x64};

use crate::probe;

pub(crate) const BLOCK: usize = 64;

/// Turns bytes into masks, in which bit `i` describes byte `i`.
pub(crate) trait Scanner: Copy {
    /// The bytes that equal `byte`.
    fn equal(self, block: &[u8; BLOCK], byte: u8) -> u64;

    /// The bytes that may end a name: `/`, `>`, `=`, space and everything below space.
    fn name_ends(self, block: &[u8; 32]) -> u32;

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
        while let (Some(block), Some(next)) = (window(bytes, from), window(bytes, from + 1)) {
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
    bytes.get(from..from + N)?.try_into().ok()
}

#[cold]
fn find_in_tail(bytes: &[u8], from: usize, byte: u8) -> usize {
    bytes[from..].iter().position(|&found| found == byte).map_or(bytes.len(), |at| from + at)
}

/// The twin of [`Vector`] that looks at one byte at a time.
#[derive(Clone, Copy)]
pub(crate) struct Plain;

impl Scanner for Plain {
    fn equal(self, block: &[u8; BLOCK], byte: u8) -> u64 {
        block.iter().rev().fold(0, |mask, &found| mask << 1 | u64::from(found == byte))
    }

    fn name_ends(self, block: &[u8; 32]) -> u32 {
        let ends_name = |byte| matches!(byte, 0..=b' ' | b'/' | b'>' | b'=');
        block.iter().rev().fold(0, |mask, &byte| mask << 1 | u32::from(ends_name(byte)))
    }
}

#[derive(Clone, Copy)]
struct Vector<S>(S);

impl<S: Simd> Scanner for Vector<S> {
    #[inline(always)]
    fn equal(self, block: &[u8; BLOCK], byte: u8) -> u64 {
        u8x64::from_slice(self.0, block).simd_eq(byte).to_bitmask()
    }

    #[inline(always)]
    fn name_ends(self, block: &[u8; 32]) -> u32 {
        let bytes = u8x32::from_slice(self.0, block);
        let ends =
            bytes.simd_le(b' ') | bytes.simd_eq(b'/') | bytes.simd_eq(b'>') | bytes.simd_eq(b'=');
        ends.to_bitmask() as u32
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

/// Whether `bytes` holds any of `needles`. Made for the short strings of values and text, where
/// choosing instructions at run time would cost more than the search.
#[inline]
pub(crate) fn contains_any<const N: usize>(bytes: &[u8], needles: [u8; N]) -> bool {
    // Folding without an early exit lets the compiler use the baseline vector instructions.
    let hit = |byte: u8| needles.iter().fold(false, |hit, &needle| hit | (byte == needle));
    let any = |chunk: &[u8; 16]| chunk.iter().fold(false, |any, &byte| any | hit(byte));
    match bytes.last_chunk() {
        Some(last) => bytes.as_chunks().0.iter().any(any) || any(last),
        None => bytes.iter().any(|&byte| hit(byte)),
    }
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
                assert_eq!(scanner.find(bytes, from, b'<'), first(&|at| bytes[at] == b'<'));
                assert_eq!(
                    scanner.find_pair(bytes, from, b'<', *b"/!"),
                    first(&|at| matches!(bytes[at..], [b'<', b'/' | b'!', ..]))
                );
                assert_eq!(contains_any(&bytes[from..], *b"<"), bytes[from..].contains(&b'<'));
                if let Some(block) = window(bytes, from) {
                    assert_eq!(scanner.name_ends(block), Plain.name_ends(block));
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
