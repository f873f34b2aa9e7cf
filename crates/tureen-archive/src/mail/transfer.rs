//! Undoing a part's `Content-Transfer-Encoding`.
//!
//! The library's decoders give up on a whole body for one stray byte. RFC 2045 asks for less, so
//! such bytes are dealt with first.

use mail_parser::decoders::base64::base64_decode;
use mail_parser::decoders::quoted_printable::quoted_printable_decode;

use crate::headers::Headers;

#[derive(Clone, Copy, PartialEq)]
pub enum Transfer {
    Plain,
    Base64,
    QuotedPrintable,
}

impl Transfer {
    pub fn of(headers: &Headers<'_>) -> Transfer {
        let value = headers.text("Content-Transfer-Encoding").unwrap_or_default();
        let name = value.split(['"', ';', '(', ' ']).find(|word| !word.is_empty());
        match &*name.unwrap_or_default().to_ascii_lowercase() {
            "base64" => Transfer::Base64,
            "quoted-printable" => Transfer::QuotedPrintable,
            _ => Transfer::Plain,
        }
    }

    pub fn decode(self, body: Vec<u8>) -> Option<Vec<u8>> {
        match self {
            Transfer::Plain => Some(body),
            Transfer::Base64 => {
                let data = without_footer(&body);
                base64_decode(data).or_else(|| base64_decode(&only_digits(data)))
            }
            Transfer::QuotedPrintable => quoted_printable_decode(&escape_stray_signs(&body)),
        }
    }
}

pub fn is_digit(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'+' || byte == b'/'
}

/// Leaves out the plain words that a mailing list put after the data. Some mailers pad every line,
/// so padding alone is not the end.
fn without_footer(body: &[u8]) -> &[u8] {
    /// No line of words has so long a run of digits, and a line of data with a stray byte does.
    const LONG_RUN: usize = 24;
    let (mut length, mut width) = (0, 0);
    let (mut is_padded, mut follows_blank) = (false, false);
    for line in body.split_inclusive(|&byte| byte == b'\n') {
        let text = line.trim_ascii();
        if !text.is_empty() {
            let is_data = text.iter().all(|&byte| is_digit(byte) || byte == b'=');
            let is_footer = if width == 0 {
                false
            } else if is_padded || follows_blank {
                let is_like_first = text.len() == width || text.ends_with(b"=");
                let is_new_block = is_like_first || text.len() >= LONG_RUN || !is_padded;
                !(is_data && is_digit(text[0]) && text.len().is_multiple_of(4) && is_new_block)
            } else {
                !is_data
                    && !text.ends_with(b"=")
                    && text.split(|&byte| !is_digit(byte)).all(|run| run.len() < LONG_RUN)
            };
            // A line of padding alone belongs to the line before it.
            if is_footer && !matches!(text, b"=" | b"==") {
                break;
            }
            width = if width == 0 { text.len() } else { width };
            is_padded = text.ends_with(b"=");
        }
        follows_blank = text.is_empty();
        length += line.len();
    }
    &body[..length]
}

fn only_digits(body: &[u8]) -> Vec<u8> {
    let mut digits: Vec<u8> =
        body.iter().copied().filter(|&byte| is_digit(byte) || byte == b'=').collect();
    digits.extend_from_slice(&b"==="[..digits.len().wrapping_neg() % 4]);
    digits
}

/// Escapes each `=` that starts neither an escape nor a soft line break.
fn escape_stray_signs(body: &[u8]) -> Vec<u8> {
    let mut escaped = Vec::with_capacity(body.len());
    let mut copied = 0;
    for after in memchr::memchr_iter(b'=', body).map(|at| at + 1) {
        let rest = &body[after..];
        let is_escape = rest.get(..2).is_some_and(|pair| pair.iter().all(u8::is_ascii_hexdigit));
        let next = rest.iter().find(|byte| !b" \t\r".contains(byte));
        if !is_escape && next.is_some_and(|&byte| byte != b'\n') {
            escaped.extend_from_slice(&body[copied..after]);
            escaped.extend_from_slice(b"3D");
            copied = after;
        }
    }
    escaped.extend_from_slice(&body[copied..]);
    escaped
}
