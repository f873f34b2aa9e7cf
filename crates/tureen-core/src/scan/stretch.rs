//! Searching the short stretches of a text: a word, a tag, the whitespace before one.
//!
//! A byte loop over these mostly waits for the branch that ends it, and choosing instructions at
//! run time costs more than the search. So a [`Stretch`] keeps the whole text at hand, reads past
//! its own end, and uses the vector instructions that every CPU of the target has.
#![cfg_attr(not(feature = "rewrite"), allow(dead_code))]

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x32, u8x32};

const LANES: usize = 32;
/// How many bytes past each of its own a [`Chunk`] can see.
const LOOKAHEAD: usize = 2;

/// Bit `i` tells whether byte `i` is one of `wanted`.
#[inline(always)]
pub(crate) fn mask<const N: usize>(block: &[u8; LANES], wanted: [u8; N]) -> u32 {
    dispatch!(Level::baseline(), simd => {
        let bytes = u8x32::from_slice(simd, block);
        let mut found = bytes.simd_eq(wanted[0]);
        for byte in &wanted[1..] {
            found |= bytes.simd_eq(*byte);
        }
        found.to_bitmask() as u32
    })
}

/// Thirty-two bytes, to be turned into masks in which bit `i` describes byte `i`. Past the end of
/// the text they are NUL.
#[derive(Clone, Copy)]
pub(crate) struct Chunk<'c>(&'c [u8]);

impl Chunk<'_> {
    /// The chunk that starts one or two bytes later.
    #[inline(always)]
    pub fn ahead(self, distance: usize) -> Self {
        Chunk(&self.0[distance..])
    }

    #[inline(always)]
    pub fn any_of<const N: usize>(self, wanted: [u8; N]) -> u32 {
        mask(self.0.first_chunk().expect("a chunk has all its lanes"), wanted)
    }

    /// The bytes that are below `limit`, or are not ASCII.
    #[inline(always)]
    pub fn not_ascii_from(self, limit: u8) -> u32 {
        dispatch!(Level::baseline(), simd => {
            let signed: i8x32<_> = u8x32::from_slice(simd, &self.0[..LANES]).bitcast();
            signed.simd_lt(limit as i8).to_bitmask() as u32
        })
    }

    #[inline(always)]
    fn differences(self, other: Chunk<'_>) -> u32 {
        dispatch!(Level::baseline(), simd => {
            let ours = u8x32::from_slice(simd, &self.0[..LANES]);
            !(ours.simd_eq(u8x32::from_slice(simd, &other.0[..LANES])).to_bitmask() as u32)
        })
    }
}

/// A range of a text.
#[derive(Clone, Copy)]
pub(crate) struct Stretch<'t> {
    text: &'t [u8],
    pub start: usize,
    pub end: usize,
}

impl<'t> Stretch<'t> {
    #[inline(always)]
    pub fn new(text: &'t str, range: std::ops::Range<usize>) -> Stretch<'t> {
        Stretch { text: text.as_bytes(), start: range.start, end: range.end }
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.end - self.start
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    #[inline(always)]
    pub fn bytes(self) -> &'t [u8] {
        &self.text[self.start..self.end]
    }

    /// The part from an offset of the text on.
    #[inline(always)]
    pub fn from(self, start: usize) -> Stretch<'t> {
        Stretch { start, ..self }
    }

    /// The part up to an offset of the text.
    #[inline(always)]
    pub fn until(self, end: usize) -> Stretch<'t> {
        Stretch { end, ..self }
    }

    #[inline(always)]
    fn with_chunk(self, at: usize, mask: impl FnOnce(Chunk<'_>) -> u32) -> u32 {
        let copy;
        let bytes = match self.text.get(at..).and_then(<[u8]>::first_chunk) {
            Some(bytes) => bytes,
            None => {
                copy = padded(self.text, at);
                &copy
            }
        };
        mask(Chunk(bytes))
    }

    /// The offset in the text of the first byte whose bit is set, or else the end.
    #[inline(always)]
    pub fn find(self, mask: impl Fn(Chunk<'_>) -> u32) -> usize {
        let mut at = self.start;
        loop {
            let found = self.with_chunk(at, &mask);
            at += found.trailing_zeros() as usize;
            if found != 0 || at >= self.end {
                return at.min(self.end);
            }
        }
    }

    /// The offset just after the last byte whose bit is set, or else the start.
    #[inline(always)]
    pub fn find_end(self, mask: impl Fn(Chunk<'_>) -> u32) -> usize {
        let mut end = self.end;
        while end > self.start {
            let at = end.saturating_sub(LANES);
            let found = self.with_chunk(at, &mask) << (LANES - (end - at));
            if found != 0 {
                return (end - found.leading_zeros() as usize).max(self.start);
            }
            end = at;
        }
        self.start
    }

    #[inline(always)]
    pub fn has(self, mask: impl Fn(Chunk<'_>) -> u32) -> bool {
        self.find(mask) < self.end
    }

    /// How many bytes the two start with alike.
    #[inline(always)]
    pub fn common_length(self, other: Stretch<'_>) -> usize {
        let (mut length, most) = (0, self.len().min(other.len()));
        loop {
            let found = self.with_chunk(self.start + length, |ours| {
                other.with_chunk(other.start + length, |theirs| ours.differences(theirs))
            });
            length += found.trailing_zeros() as usize;
            if found != 0 || length >= most {
                return length.min(most);
            }
        }
    }
}

#[cold]
fn padded(text: &[u8], at: usize) -> [u8; LANES + LOOKAHEAD] {
    let (tail, mut bytes) = (&text[at..], [0; LANES + LOOKAHEAD]);
    bytes[..tail.len()].copy_from_slice(tail);
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_search_agrees_with_a_byte_loop() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let (length, rarity) = (random.usize(..100), random.usize(4..60));
            let character = |_| *['<', 'é', '\n', '/'].get(random.usize(..rarity)).unwrap_or(&'a');
            let text: String = (0..length).map(character).collect();
            let (bytes, start) = (text.as_bytes(), random.usize(..=text.len()));
            let end = random.usize(start..=text.len());
            let stretch = Stretch::new(&text, start..end);
            let first = |is: &dyn Fn(usize) -> bool| (start..end).find(|&at| is(at)).unwrap_or(end);

            let is_mark = |at: usize| b"</".contains(&bytes[at]);
            assert_eq!(stretch.find(|it| it.any_of(*b"</")), first(&is_mark));
            let after_last = (start..end).rfind(|&at| is_mark(at)).map_or(start, |at| at + 1);
            assert_eq!(stretch.find_end(|it| it.any_of(*b"</")), after_last);
            let is_unusual = |at: usize| !(b' '..0x80).contains(&bytes[at]);
            assert_eq!(stretch.find(|it| it.not_ascii_from(b' ')), first(&is_unusual));
            let is_ahead = |at: usize| bytes.get(at + 2) == Some(&b'/');
            assert_eq!(stretch.find(|it| it.ahead(2).any_of(*b"/")), first(&is_ahead));

            let other = Stretch::new(&text, random.usize(..=text.len())..text.len());
            let alike = stretch.bytes().iter().zip(other.bytes()).take_while(|(a, b)| a == b);
            assert_eq!(stretch.common_length(other), alike.count());
        }
    }
}
