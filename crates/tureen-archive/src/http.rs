//! An HTTP response as a crawler stored it.
//!
//! Some crawlers decode the body and keep the headers that call it encoded. So a body that fails
//! to decode from its start, and reads as text, is taken as it is.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::bufread::{DeflateDecoder, GzDecoder, ZlibDecoder};

use crate::headers::{self, Headers};
use crate::source::GZIP_MAGIC;
use crate::{Error, ErrorKind, zstd};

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
            start += status_line_start(&block[start..])?;
            let rest = &block[start..];
            let head = &rest[..headers::length(rest).unwrap_or(rest.len())];
            let fields = headers::after_first_line(head);
            let line = &head[..head.len() - fields.len()];
            let code = String::from_utf8_lossy(line).split_whitespace().nth(1).map(str::parse);
            let status = code.and_then(Result::ok);
            start += head.len();
            if !matches!(status, Some(100..200)) || status_line_start(&block[start..]).is_none() {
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

/// Browsers take a status line in any letter case, and after up to four stray bytes.
fn status_line_start(bytes: &[u8]) -> Option<usize> {
    bytes.windows(5).take(5).position(|start| start.eq_ignore_ascii_case(b"HTTP/"))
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
                ErrorKind::Truncated if is_declared_cut => {}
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
    let usual_growth = if coding == "chunked" { 1 } else { 4 };
    decoded.reserve(body.len().saturating_mul(usual_growth).min(limit));
    let mut read = |decoder: &mut dyn Read| {
        let room = limit.saturating_add(1).saturating_sub(decoded.len());
        decoder.take(room as u64).read_to_end(decoded).map(|length| length < room)
    };
    // A body may be several gzip members or Zstandard frames, one after another.
    match coding {
        "gzip" | "x-gzip" => {
            let mut member = GzDecoder::new(body);
            while read(&mut member)? && member.get_ref().starts_with(GZIP_MAGIC) {
                let rest = *member.get_ref();
                member.reset(rest);
            }
        }
        "zstd" => {
            let mut frame = zstd::Frame::new(body);
            while read(&mut frame)? && !frame.input.trim_ascii().is_empty() {
                frame.start_next();
            }
        }
        "deflate" if has_zlib_header(body) => _ = read(&mut ZlibDecoder::new(body))?,
        "deflate" => _ = read(&mut DeflateDecoder::new(body))?,
        "br" => _ = read(&mut brotli_decompressor::Decompressor::new(body.chain(End), 1 << 15))?,
        "chunked" => join_chunks(body, decoded)?,
        "" | "identity" | "none" => _ = read(&mut &*body)?,
        _ => return Err(io::ErrorKind::Unsupported.into()),
    }
    Ok(())
}

/// Fails when it is read. The Brotli decoder would take the end of its input for corruption.
struct End;

impl Read for End {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::UnexpectedEof.into())
    }
}

fn join_chunks(mut body: &[u8], joined: &mut Vec<u8>) -> io::Result<()> {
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
