//! Unfolding calendars (RFC 5545) and contacts (RFC 6350), which break lines after 75 bytes, even
//! inside an address.

use memchr::memmem;

pub fn is_folded(media_type: &str, body: &[u8]) -> bool {
    // The first versions break lines only at a space, which belongs to the text.
    let is_old = |version: &str| memmem::find(body, version.as_bytes()).is_some();
    matches!(media_type, "text/calendar" | "text/vcard" | "text/x-vcard")
        && !["\nVERSION:1.0", "\nVERSION:2.1"].into_iter().any(is_old)
}

pub fn unfold(body: &[u8]) -> Vec<u8> {
    let mut whole = Vec::with_capacity(body.len());
    for line in body.split_inclusive(|&byte| byte == b'\n') {
        match line {
            [b' ' | b'\t', rest @ ..] if !whole.is_empty() => {
                whole.pop_if(|byte| *byte == b'\n');
                whole.pop_if(|byte| *byte == b'\r');
                whole.extend_from_slice(rest);
            }
            _ => whole.extend_from_slice(line),
        }
    }
    whole
}
