//! Searching a short text that stands alone, such as a value or a decoded paragraph.
//!
//! A [`Stretch`](super::Stretch) reads past its own end, and here there may be nothing to read. So
//! the last block overlaps the one before it, and a text of less than a block is read from both
//! ends. Asking the CPU for wider instructions would cost more than they save.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16};

/// The offset of the first byte at or after `at` that is below `limit` or is one of `others`.
#[doc(hidden)]
#[inline(always)]
pub fn find_any<const N: usize>(
    bytes: &[u8],
    mut at: usize,
    limit: u8,
    others: [u8; N],
) -> Option<usize> {
    let first = |at: usize, mask: u32| (mask != 0).then(|| at + mask.trailing_zeros() as usize);
    let Some(last) = bytes.last_chunk() else {
        let (ends, width) = both_ends(bytes)?;
        let (found, half) = (mask(&ends, limit, others), (1 << width) - 1);
        return first(at, (found & half | (found >> 8 & half) << (bytes.len() - width)) >> at);
    };
    while let Some(block) = bytes[at..].first_chunk() {
        if let Some(found) = first(at, mask(block, limit, others)) {
            return Some(found);
        }
        at += block.len();
    }
    first(at, mask(last, limit, others) >> (at + last.len() - bytes.len()))
}

/// Whether `bytes` holds any of `needles`.
#[inline]
pub(crate) fn contains_any<const N: usize>(bytes: &[u8], needles: [u8; N]) -> bool {
    find_any(bytes, 0, 0, needles).is_some()
}

/// A block whose halves start with the first and the last bytes of a text of 1 to 15, and how many
/// each has. Together they cover the text.
#[inline(always)]
fn both_ends(bytes: &[u8]) -> Option<([u8; 16], usize)> {
    #[inline(always)]
    fn of_width<const WIDTH: usize>(bytes: &[u8]) -> Option<(u64, u64, usize)> {
        let word = |part: &[u8; WIDTH]| {
            let mut word = [0; 8];
            word[..WIDTH].copy_from_slice(part);
            u64::from_le_bytes(word)
        };
        Some((word(bytes.first_chunk()?), word(bytes.last_chunk()?), WIDTH))
    }
    let (first, last, width) = match bytes.len() {
        8.. => of_width::<8>(bytes),
        4.. => of_width::<4>(bytes),
        2.. => of_width::<2>(bytes),
        _ => of_width::<1>(bytes),
    }?;
    Some(((u128::from(last) << 64 | u128::from(first)).to_le_bytes(), width))
}

#[inline(always)]
fn mask<const N: usize>(block: &[u8; 16], limit: u8, others: [u8; N]) -> u32 {
    dispatch!(Level::baseline(), simd => mask_with(simd, block, limit, others))
}

#[inline(always)]
fn mask_with<S: Simd, const N: usize>(
    simd: S,
    block: &[u8; 16],
    limit: u8,
    others: [u8; N],
) -> u32 {
    let bytes = u8x16::from_slice(simd, block);
    let mut found = bytes.simd_lt(limit);
    for other in others {
        found |= bytes.simd_eq(other);
    }
    found.to_bitmask() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_search_agrees_with_a_byte_loop_at_every_length_and_offset() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in (0..70).cycle().take(7000) {
            let rarity = random.usize(6..60);
            let byte = |_| *b"<~\t\0 \xC3".get(random.usize(..rarity)).unwrap_or(&b'a');
            let bytes: Vec<u8> = (0..length).map(byte).collect();
            for at in 0..=length {
                let plain = (at..length).find(|&it| matches!(bytes[it], ..b' ' | b'<' | b'~'));
                assert_eq!(find_any(&bytes, at, b' ', *b"<~"), plain, "{bytes:?} {at}");
            }
            assert_eq!(contains_any(&bytes, *b"\0"), bytes.contains(&0), "{bytes:?}");
        }
    }
}
