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
            Transfer::Base64 => base64_decode(&body).or_else(|| base64_decode(&only_digits(&body))),
            Transfer::QuotedPrintable => quoted_printable_decode(&escape_stray_signs(&body)),
        }
    }
}

/// The base64 digits up to the padding, after which mailing lists put their footers.
fn only_digits(body: &[u8]) -> Vec<u8> {
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/".contains(byte);
    body.iter().copied().take_while(|&byte| byte != b'=').filter(is_digit).collect()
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
