//! Telling the `From ` line that starts a mailbox's message from a line of prose.
//!
//! Not every writer quotes `From ` in a body, and writers differ in what follows it: Thunderbird
//! may write nothing, and others a time without seconds.

use super::lines::split_line;
use crate::headers;

/// Fields with which a stored message starts, besides those named `X-…`.
const FIRST_FIELDS: [&str; 12] = [
    "return-path",
    "delivered-to",
    "received",
    "envelope-to",
    "from",
    "to",
    "date",
    "subject",
    "message-id",
    "mime-version",
    "content-type",
    "status",
];
const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/// Whether the bytes start with the line before a message.
pub fn starts_message(bytes: &[u8], follows_blank: bool) -> bool {
    let Some(rest) = bytes.strip_prefix(b"From ") else { return false };
    let (line, next) = split_line(rest);
    let line = String::from_utf8_lossy(line);
    let words: Vec<_> = line.split_whitespace().collect();
    let has_time = line
        .as_bytes()
        .windows(4)
        .any(|it| matches!(it, [b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9']));
    let has_year = line.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() == 4);
    if !headers::starts_field(next) {
        // A message may have no headers, but then only the classic `Mon Jan  1 09:30:00 2024` will do.
        let has_weekday = words.get(1).is_some_and(|word| WEEKDAYS.contains(word));
        return follows_blank && has_weekday && has_time && has_year;
    }
    let names_sender = words.first().is_some_and(|word| {
        word.contains('@') || ["-", "MAILER-DAEMON"].contains(word) || words.len() == 1
    });
    words.is_empty()
        || has_time && has_year
        || (names_sender || has_time && follows_blank) && starts_mail_field(next)
}

/// Whether the bytes are the start of a mailbox beyond doubt.
pub fn starts_mailbox(bytes: &[u8]) -> bool {
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    starts_message(bytes.trim_ascii_start(), false)
}

fn starts_mail_field(line: &[u8]) -> bool {
    let name = line.split(|&byte| byte == b':').next().unwrap_or_default().to_ascii_lowercase();
    name.starts_with(b"x-") || FIRST_FIELDS.iter().any(|field| field.as_bytes() == name)
}
