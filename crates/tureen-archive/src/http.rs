//! An HTTP response as a crawler stored it.
//!
//! Some crawlers decode the body and keep the headers that call it encoded. So a body that fails
//! to decode from its start, and reads as text, is taken as it is.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::bufread::{DeflateDecoder, GzDecoder, ZlibDecoder};

use crate::headers::{self, Headers};
use crate::{Error, ErrorKind};

/// Each coding may grow the body to the size limit, so their number bounds the work.
const MAX_CODINGS: usize = 5;

pub struct Response<'b> {
    pub status: Option<u16>,
    pub headers: Headers<'b>,
    /// The bytes before the body.
    pub head_length: usize,
}

impl Response<'_> {
    /// Reads the head that starts a block, past any interim responses.
    pub fn parse(block: &[u8]) -> Option<Response<'_>> {
        let mut start = 0;
        loop {
            let rest = Some(&block[start..]).filter(|rest| rest.starts_with(b"HTTP/"))?;
            let head = &rest[..headers::length(rest).unwrap_or(rest.len())];
            let (line, fields) = head.split_at(memchr::memchr(b'\n', head).map_or(0, |at| at + 1));
            let code = String::from_utf8_lossy(line).split_whitespace().nth(1).map(str::parse);
            let status = code.and_then(Result::ok);
            start += head.len();
            if !matches!(status, Some(100..200)) || !block[start..].starts_with(b"HTTP/") {
                let headers = Headers::parse(&fields[..fields.len().min(headers::MAX_LENGTH)]);
                return Some(Response { status, headers, head_length: start });
            }
        }
    }

    /// What was done to the body, in order.
    pub fn codings(&self) -> Vec<String> {
        let mut codings = self.headers.list("Content-Encoding");
        codings.extend(self.headers.list("Transfer-Encoding"));
        codings
    }
}

/// A decoded body. If it was cut short, `cut` says so and `bytes` is what there is.
pub struct Body {
    pub bytes: Vec<u8>,
    pub cut: Option<Error>,
}

/// Undoes the codings. For a body that `is_declared_cut`, ending early is no fault. Errors are
/// at offset 0.
pub fn decode(
    stored: &[u8],
    codings: &[String],
    is_declared_cut: bool,
    limit: usize,
) -> Result<Body, Error> {
    if codings.len() > MAX_CODINGS {
        return Err(Error::new(ErrorKind::Unsupported, 0, "the body has too many encodings"));
    }
    let mut body = Cow::Borrowed(stored);
    let mut cut = None;
    for coding in codings.iter().rev() {
        let mut decoded = Vec::new();
        let outcome = undo(coding, &body, limit, &mut decoded);
        if decoded.len() > limit {
            return Err(Error::too_large(0, limit));
        }
        if let Err(cause) = outcome {
            let was_not_encoded =
                if coding == "chunked" { decoded.is_empty() } else { is_text(&body) };
            if was_not_encoded {
                continue;
            }
            if cause.kind() == io::ErrorKind::Unsupported {
                let message = format!("the body has the unknown encoding {coding:?}");
                return Err(Error::new(ErrorKind::Unsupported, 0, message));
            }
            let error = Error::undecodable(0, &format!("{coding} body"), &cause);
            match error.kind() {
                _ if is_declared_cut && !decoded.is_empty() => {}
                ErrorKind::Truncated => cut = cut.or(Some(error)),
                _ if cut.is_some() => {}
                _ => return Err(error),
            }
        }
        body = decoded.into();
    }
    Ok(Body { bytes: body.into_owned(), cut })
}

/// Decodes to at most one byte over the limit.
fn undo(coding: &str, body: &[u8], limit: usize, decoded: &mut Vec<u8>) -> io::Result<()> {
    let decoder: Box<dyn Read + '_> = match coding {
        "chunked" => return join_chunks(body, decoded),
        "gzip" | "x-gzip" => Box::new(GzDecoder::new(body)),
        "deflate" if has_zlib_header(body) => Box::new(ZlibDecoder::new(body)),
        "deflate" => Box::new(DeflateDecoder::new(body)),
        "br" => Box::new(brotli_decompressor::Decompressor::new(body, 1 << 15)),
        "zstd" => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(body).map_err(io::Error::other)?)
        }
        "" | "identity" | "none" => Box::new(body),
        _ => return Err(io::ErrorKind::Unsupported.into()),
    };
    decoded.reserve(body.len().saturating_mul(4).min(limit));
    decoder.take((limit as u64).saturating_add(1)).read_to_end(decoded).map(drop)
}

fn join_chunks(mut body: &[u8], joined: &mut Vec<u8>) -> io::Result<()> {
    joined.reserve(body.len());
    loop {
        let line_end = memchr::memchr(b'\n', body).ok_or(io::ErrorKind::UnexpectedEof)?;
        let (line, rest) = body.split_at(line_end + 1);
        body = rest;
        let size = match line.trim_ascii() {
            [] => continue,
            // Servers also end these lines with a bare line feed.
            line => match httparse::parse_chunk_size(&[line, b"\r\n"].concat()) {
                Ok(httparse::Status::Complete((_, 0))) => return Ok(()),
                Ok(httparse::Status::Complete((_, size))) => size,
                _ => return Err(io::ErrorKind::InvalidData.into()),
            },
        };
        let (chunk, rest) = body.split_at(size.min(body.len() as u64) as usize);
        joined.extend_from_slice(chunk);
        body = rest;
    }
}

/// `deflate` means zlib, but servers also send the bare stream.
fn has_zlib_header(body: &[u8]) -> bool {
    matches!(*body, [method, flags, ..]
        if method & 0x0F == 8 && u16::from_be_bytes([method, flags]).is_multiple_of(31))
}

/// Whether the start is free of the control bytes that compressed data is full of.
pub fn is_text(bytes: &[u8]) -> bool {
    !bytes.iter().take(512).any(|byte| matches!(byte, 0..=8 | 0x0E..=0x1A | 0x1C..=0x1F))
}
