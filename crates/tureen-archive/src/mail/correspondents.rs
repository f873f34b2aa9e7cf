//! Who a message is from and to, as a text of its own.

use crate::headers::{self, Headers};

/// The originator and destination fields of RFC 5322. `Message-ID`, `References` and `Received`
/// hold things that only look like addresses.
const FIELDS: [&str; 6] = ["from", "sender", "reply-to", "to", "cc", "bcc"];

/// A line for each such field, unfolded and with its names decoded.
pub fn lines(headers: &Headers<'_>) -> String {
    let is_wanted = |name: &str| {
        let name = name.to_ascii_lowercase();
        FIELDS.contains(&name.strip_prefix("resent-").unwrap_or(&name))
    };
    let wanted = headers.written().filter(|(name, _)| is_wanted(name));
    wanted.map(|(name, value)| format!("{name}: {}\n", headers::decode_words(&value))).collect()
}
