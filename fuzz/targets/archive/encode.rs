//! The encodings in which archives hold their bodies.

use std::io::Read;

use flate2::Compression;
use flate2::bufread::{DeflateEncoder, GzEncoder, ZlibEncoder};

fn to_end(mut encoder: impl Read) -> Vec<u8> {
    let mut encoded = Vec::new();
    encoder.read_to_end(&mut encoded).unwrap();
    encoded
}

pub fn gzip(bytes: &[u8], level: u32) -> Vec<u8> {
    to_end(GzEncoder::new(bytes, Compression::new(level)))
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    to_end(ZlibEncoder::new(bytes, Compression::fast()))
}

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    to_end(DeflateEncoder::new(bytes, Compression::fast()))
}

/// One raw block, for fewer than 256 bytes.
pub fn zstd(bytes: &[u8]) -> Vec<u8> {
    let length = u8::try_from(bytes.len()).unwrap();
    let block_header = (u32::from(length) << 3 | 1).to_le_bytes();
    [b"\x28\xB5\x2F\xFD\x20", &[length][..], &block_header[..3], bytes].concat()
}

pub fn chunks(bytes: &[u8]) -> Vec<u8> {
    let frame = |it: &[u8]| [format!("{:x}\r\n", it.len()).as_bytes(), it, b"\r\n"].concat();
    bytes.chunks(27).chain([&[][..]]).flat_map(frame).collect()
}

pub fn base64(bytes: &[u8]) -> Vec<u8> {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let group = |three: &[u8]| {
        let bits = (0..3).fold(0, |bits, at| bits << 8 | usize::from(*three.get(at).unwrap_or(&0)));
        let digit = |at| if at > three.len() { b'=' } else { DIGITS[bits >> (18 - 6 * at) & 63] };
        [0, 1, 2, 3].map(digit)
    };
    let line = |bytes: &[u8]| bytes.chunks(3).flat_map(group).chain(*b"\r\n").collect::<Vec<_>>();
    bytes.chunks(57).flat_map(line).collect()
}

/// Every line ends with a soft break, so that spaces need no escape.
pub fn quoted_printable(bytes: &[u8]) -> Vec<u8> {
    let escape = |&byte: &u8| match byte {
        b'\t' | b' '..=b'<' | b'>'..=b'~' => vec![byte],
        _ => format!("={byte:02X}").into_bytes(),
    };
    let line = |bytes: &[u8]| bytes.iter().flat_map(escape).chain(*b"=\r\n").collect::<Vec<_>>();
    bytes.chunks(25).flat_map(line).collect()
}
