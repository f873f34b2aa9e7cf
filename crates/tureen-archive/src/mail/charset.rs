//! The character encodings that mail and saved pages use and the web does not.

use mail_parser::decoders::base64::base64_decode;

use crate::{Error, ErrorKind, Kind, Record};

/// The escapes of ISO-2022-JP that switch between character sets.
const JAPANESE_ESCAPES: [&[u8]; 5] = [b"\x1B(B", b"\x1B(J", b"\x1B(I", b"\x1B$B", b"\x1B$@"];

/// Mailers name some encodings by a code page or a variant, which is no label on the web.
pub fn web_label(charset: String) -> String {
    match &*charset.to_ascii_lowercase() {
        "cp874" => "windows-874".to_owned(),
        "cp932" => "Shift_JIS".to_owned(),
        "cp936" => "GBK".to_owned(),
        "cp949" => "EUC-KR".to_owned(),
        "cp950" => "Big5".to_owned(),
        "cp50220" | "cp50221" | "csiso2022jp" => "ISO-2022-JP".to_owned(),
        label if label.starts_with("iso-2022-jp-") => "ISO-2022-JP".to_owned(),
        _ => charset,
    }
}

/// Brings a part's text into a form that a web decoder reads rightly. It fails if there is none,
/// and gives an error to follow the record if some characters stay in doubt. Errors are at offset 0.
pub fn settle(part: &mut Record) -> Result<Option<Error>, Error> {
    if part.kind == Kind::Other {
        return Ok(None);
    }
    let label = part.charset.as_deref().unwrap_or_default().to_ascii_lowercase();
    let has = |escape: &[u8]| memchr::memmem::find(&part.bytes, escape).is_some();
    match (&*label, &*part.bytes) {
        ("utf-7" | "utf7" | "unicode-1-1-utf-7" | "csunicode11utf7", bytes) => {
            part.bytes = decode_utf7(bytes);
            part.charset = Some("UTF-8".to_owned());
        }
        ("", [b'<', 0, ..]) => return Ok(mend_saved_utf16(part, "UTF-16LE", [b'\n', 0])),
        ("", [0, b'<', ..]) => return Ok(mend_saved_utf16(part, "UTF-16BE", [0, b'\n'])),
        ("iso-2022-jp", _) => mend_japanese(part)?,
        ("" | "us-ascii", bytes) if has(b"\x1B$B") && bytes.is_ascii() => mend_japanese(part)?,
        ("iso-2022-kr" | "csiso2022kr" | "iso-2022-cn" | "iso-2022-cn-ext", _) if has(b"\x0E") => {
            return Err(not_decoded(&label));
        }
        ("hz-gb-2312", _) if has(b"~{") => return Err(not_decoded(&label)),
        _ => {}
    }
    Ok(None)
}

fn not_decoded(what: &str) -> Error {
    Error::new(ErrorKind::Unsupported, 0, format!("its text is in {what}, which is not decoded"))
}

/// Drops each escape that another follows at once. Mailers write them where they join two pieces
/// of text, and a web decoder gives U+FFFD for them.
fn mend_japanese(part: &mut Record) -> Result<(), Error> {
    let is_escape = |bytes: &[u8]| JAPANESE_ESCAPES.iter().any(|it| bytes.starts_with(it));
    let mut mended = Vec::with_capacity(part.bytes.len());
    let mut copied = 0;
    for at in memchr::memchr_iter(0x1B, &part.bytes) {
        let rest = &part.bytes[at..];
        if is_escape(rest) && is_escape(&rest[3..]) {
            mended.extend_from_slice(&part.bytes[copied..at]);
            copied = at + 3;
        } else if matches!(rest, [_, b'$', b'A' | b'(', ..] | [_, b'.', b'A' | b'F', ..]) {
            return Err(not_decoded("an extension of ISO-2022-JP"));
        }
    }
    mended.extend_from_slice(&part.bytes[copied..]);
    part.bytes = mended;
    part.charset = Some("ISO-2022-JP".to_owned());
    Ok(())
}

/// Chromium saves a UTF-16 page with no byte-order mark and no charset. It also writes CRLF for
/// every byte 0x0A or 0x0D, even one that is half of a character, so 上 and 不 become the same.
fn mend_saved_utf16(part: &mut Record, label: &str, line_feed: [u8; 2]) -> Option<Error> {
    let mut mended = Vec::with_capacity(part.bytes.len());
    let mut line_breaks = Vec::new();
    let mut copied = 0;
    for at in memchr::memmem::find_iter(&part.bytes, b"\r\n") {
        mended.extend_from_slice(&part.bytes[copied..at]);
        line_breaks.push(mended.len());
        copied = at + 1;
    }
    mended.extend_from_slice(&part.bytes[copied..]);
    let is_in_doubt = |at: &&usize| !mended[**at & !1..].starts_with(&line_feed);
    let doubts = line_breaks.iter().filter(is_in_doubt).count();
    part.bytes = mended;
    part.charset = Some(label.to_owned());
    (doubts > 0).then(|| {
        let message = format!(
            "the browser saved this UTF-16 page with line breaks inside characters, \
             so {doubts} of them may be wrong"
        );
        Error::new(ErrorKind::Corrupt, 0, message)
    })
}

/// UTF-7 (RFC 2152) to UTF-8. The decoder of `mail-parser` misreads `+-`, and drops the character
/// that ends a run of base64.
fn decode_utf7(mut rest: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(rest.len());
    while let Some(plus) = memchr::memchr(b'+', rest) {
        text.extend_from_slice(&rest[..plus]);
        rest = &rest[plus + 1..];
        let length = rest.iter().take_while(|&&byte| super::transfer::is_digit(byte)).count();
        let (digits, after) = rest.split_at(length);
        if digits.is_empty() {
            text.push(b'+');
        }
        let padded = [digits, &b"==="[..length.wrapping_neg() % 4]].concat();
        let bytes = base64_decode(&padded).unwrap_or_default();
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(u16::from_be_bytes).collect();
        text.extend_from_slice(String::from_utf16_lossy(&units).as_bytes());
        rest = after.strip_prefix(b"-").unwrap_or(after);
    }
    text.extend_from_slice(rest);
    text
}
