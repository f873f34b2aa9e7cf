//! Finding the encoding that a page declares, and guessing one when it declares none.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#determining-the-character-encoding>

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252, X_USER_DEFINED};
use memchr::memmem;

pub(crate) const PRESCAN_LENGTH: usize = 1024;
/// So many bytes beyond ASCII are a few whole characters of any East Asian encoding.
const ENOUGH_BYTES: usize = 6;

/// What decided a document's encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EncodingSource {
    /// The file starts with a byte-order mark.
    ByteOrderMark,
    /// The caller named the encoding, or passed text.
    Caller,
    /// A `<meta>` element or an XML declaration.
    Declaration,
    /// Nothing did: the bytes are valid UTF-8, or the encoding is a guess from their statistics.
    Detection,
}

/// The encoding declared in the first kilobyte.
pub(crate) fn prescan(bytes: &[u8]) -> Option<&'static Encoding> {
    let bytes = &bytes[..bytes.len().min(PRESCAN_LENGTH)];
    match bytes {
        [b'<', 0, b'?', 0, b'x', 0, ..] => Some(UTF_16LE),
        [0, b'<', 0, b'?', 0, b'x', ..] => Some(UTF_16BE),
        _ => Prescan(bytes).find_meta().or_else(|| from_xml_declaration(bytes)),
    }
}

/// The likeliest encoding of bytes that are not valid UTF-8.
///
/// Crawlers cut long pages off at a fixed size, so half a character at the end rules nothing out.
pub(crate) fn guess(bytes: &[u8]) -> &'static Encoding {
    // `caf\xE9` also ends in half a character, so there must be whole ones to go by.
    let only_ends_badly = |error: std::str::Utf8Error| {
        error.error_len().is_none() && !bytes[..error.valid_up_to()].is_ascii()
    };
    if std::str::from_utf8(bytes).is_err_and(only_ends_badly) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, false);
    let if_cut = detector.guess(None, Utf8Detection::Deny);
    let has_evidence = || bytes.iter().filter(|byte| !byte.is_ascii()).nth(ENOUGH_BYTES).is_some();
    if !if_cut.is_single_byte() && has_evidence() {
        return if_cut;
    }
    detector.feed(&[], true);
    detector.guess(None, Utf8Detection::Deny)
}

/// The encoding that a parsed `<meta>` declares, given a way to read its attributes.
pub(crate) fn from_meta<'t>(
    attribute: impl Fn(&str) -> Option<Cow<'t, str>>,
) -> Option<&'static Encoding> {
    attribute("charset").and_then(|label| from_meta_label(label.as_bytes())).or_else(|| {
        attribute("http-equiv").filter(|pragma| pragma.eq_ignore_ascii_case("content-type"))?;
        from_meta_content(attribute("content")?.as_bytes())
    })
}

/// The encoding to use for a label in a `<meta>`, which could only be read as it is not UTF-16.
fn from_meta_label(label: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_label(label).map(|encoding| match encoding {
        _ if encoding == UTF_16LE || encoding == UTF_16BE => UTF_8,
        _ if encoding == X_USER_DEFINED => WINDOWS_1252,
        _ => encoding,
    })
}

/// "The algorithm for extracting a character encoding from a meta element".
fn from_meta_content(mut rest: &[u8]) -> Option<&'static Encoding> {
    const KEY: &[u8] = b"charset";
    let value = loop {
        let at = rest.windows(KEY.len()).position(|word| word.eq_ignore_ascii_case(KEY))?;
        rest = rest[at + KEY.len()..].trim_ascii_start();
        if let Some(value) = rest.strip_prefix(b"=") {
            break value.trim_ascii_start();
        }
    };
    from_meta_label(match value {
        [quote @ (b'"' | b'\''), rest @ ..] => &rest[..memchr::memchr(*quote, rest)?],
        _ => value.split(|&byte| byte.is_ascii_whitespace() || byte == b';').next()?,
    })
}

fn from_xml_declaration(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.strip_prefix(b"<?xml")?;
    let declaration = &declaration[..memchr::memchr(b'>', declaration)?];
    let mut scan = Prescan(declaration);
    scan.skip_past(b"encoding")?;
    (scan.skip_while(|byte| byte <= b' ')? == b'=').then(|| scan.skip(1))?;
    let quote = scan.skip_while(|byte| byte <= b' ').filter(|quote| b"\"'".contains(quote))?;
    scan.skip(1);
    let label = scan.take_until(|byte| byte == quote)?;
    let encoding = Encoding::for_label(label).filter(|_| label.iter().all(|&byte| byte > b' '))?;
    Some(if encoding == UTF_16LE || encoding == UTF_16BE { UTF_8 } else { encoding })
}

/// The bytes that are left. Methods return `None` when they run out, which ends the prescan.
struct Prescan<'a>(&'a [u8]);

impl<'a> Prescan<'a> {
    fn find_meta(&mut self) -> Option<&'static Encoding> {
        loop {
            self.skip_past(b"<")?;
            match self.0 {
                [b'!', b'-', b'-', ..] => self.skip_past(b"-->")?,
                [b'm' | b'M', b'e' | b'E', b't' | b'T', b'a' | b'A', next, ..]
                    if next.is_ascii_whitespace() || *next == b'/' =>
                {
                    self.skip(4);
                    if let Some(encoding) = self.meta()? {
                        return Some(encoding);
                    }
                }
                [b'/', letter, ..] | [letter, ..] if letter.is_ascii_alphabetic() => {
                    self.take_until(|byte| byte.is_ascii_whitespace() || byte == b'>')?;
                    while self.attribute()?.is_some() {}
                }
                [b'!' | b'/' | b'?', ..] => self.skip_past(b">")?,
                _ => {}
            }
        }
    }

    fn meta(&mut self) -> Option<Option<&'static Encoding>> {
        let (mut pragma, mut content, mut charset) = (None, None, None);
        while let Some((name, value)) = self.attribute()? {
            let first = match name {
                _ if name.eq_ignore_ascii_case(b"http-equiv") => &mut pragma,
                _ if name.eq_ignore_ascii_case(b"content") => &mut content,
                _ if name.eq_ignore_ascii_case(b"charset") => &mut charset,
                _ => continue,
            };
            first.get_or_insert(value);
        }
        let has_pragma = pragma.is_some_and(|value| value.eq_ignore_ascii_case(b"content-type"));
        Some(match charset {
            Some(label) => from_meta_label(label),
            None => content.filter(|_| has_pragma).and_then(from_meta_content),
        })
    }

    /// "Get an attribute": its name and value, unless the tag ends.
    fn attribute(&mut self) -> Option<Option<(&'a [u8], &'a [u8])>> {
        if self.skip_while(|byte| byte.is_ascii_whitespace() || byte == b'/')? == b'>' {
            return Some(None);
        }
        let start = self.0;
        self.skip(1);
        let rest = self.take_until(|byte| byte.is_ascii_whitespace() || b"/>=".contains(&byte))?;
        let name = &start[..=rest.len()];
        if self.skip_while(|byte| byte.is_ascii_whitespace())? != b'=' {
            return Some(Some((name, b"")));
        }
        self.skip(1);
        let value = match self.skip_while(|byte| byte.is_ascii_whitespace())? {
            quote @ (b'"' | b'\'') => {
                self.skip(1);
                let value = self.take_until(|byte| byte == quote)?;
                self.skip(1);
                value
            }
            _ => self.take_until(|byte| byte.is_ascii_whitespace() || byte == b'>')?,
        };
        Some(Some((name, value)))
    }

    fn skip(&mut self, count: usize) {
        self.0 = &self.0[count..];
    }

    fn skip_past(&mut self, needle: &[u8]) -> Option<()> {
        let at = match needle {
            [byte] => memchr::memchr(*byte, self.0),
            _ => memmem::find(self.0, needle),
        };
        self.skip(at? + needle.len());
        Some(())
    }

    /// Returns the byte that it stops at.
    fn skip_while(&mut self, skip: impl Fn(u8) -> bool) -> Option<u8> {
        self.take_until(|byte| !skip(byte)).map(|_| self.0[0])
    }

    fn take_until(&mut self, stop: impl Fn(u8) -> bool) -> Option<&'a [u8]> {
        let (taken, rest) = self.0.split_at(self.0.iter().position(|&byte| stop(byte))?);
        self.0 = rest;
        Some(taken)
    }
}
