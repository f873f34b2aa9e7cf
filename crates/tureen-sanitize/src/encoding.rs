//! What a `meta` may say about the encoding: of a snippet that is read, and of a page that is written.

use encoding_rs::{Encoding, REPLACEMENT, UTF_8, WINDOWS_1252};
use tureen_core::render::ElementName;
use tureen_core::{Document, EncodingSource, Node};

/// The encoding in which to read a snippet again, if it has declared one that it may not. Its
/// author does not choose how it was stored, so a declaration is only a hint for bytes that are not
/// UTF-8, and never one for the encoding that makes all text one U+FFFD.
pub(crate) fn overruling(snippet: &Document, bytes: &[u8]) -> Option<&'static str> {
    let declared = snippet.encoding();
    // UTF-16 is found from the bytes of an XML declaration, and not from what that says.
    if snippet.encoding_source() != EncodingSource::Declaration || declared.starts_with("UTF-") {
        return None;
    }
    match std::str::from_utf8(bytes) {
        Ok(_) => Some(UTF_8.name()),
        Err(_) => (declared == REPLACEMENT.name()).then(|| WINDOWS_1252.name()),
    }
}

/// The value that declares UTF-8, if this attribute declares anything else.
#[inline]
pub(crate) fn as_utf8(element: Node<'_>, attribute: &str, value: &str) -> Option<&'static str> {
    if element.element_name() != ElementName::META {
        return None;
    }
    let is_utf8 = |label: &str| Encoding::for_label(label.as_bytes()) == Some(UTF_8);
    match attribute {
        "charset" => (!is_utf8(value)).then_some("utf-8"),
        "content" if crate::attributes::words(element, "http-equiv") == ["content-type"] => {
            let value = value.to_ascii_lowercase();
            let (_, label) = value.split_once("charset")?;
            let label = label.trim_matches([' ', '=', '"', '\'', ';']);
            (!is_utf8(label)).then_some("text/html; charset=utf-8")
        }
        _ => None,
    }
}
