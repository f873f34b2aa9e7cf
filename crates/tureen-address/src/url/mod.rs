//! URLs: three parsers, the comparison of their readings, and the allowlist built on it.

mod allowlist;
mod differences;
mod drive_letters;
mod origin;
mod readings;
mod rfc3986;
mod urlsplit;
mod whatwg;

pub use self::allowlist::{AllowedUrl, Allowlist};
pub use self::differences::{Difference, Part};
pub use self::readings::Readings;
pub use self::rfc3986::Rfc3986;
pub use self::urlsplit::{Urlsplit, UrlsplitError};
pub use self::whatwg::{Url, UrlError};

/// What a browser trims from both ends of a URL: C0 controls and the space.
pub(crate) fn is_trimmed(c: char) -> bool {
    c <= ' '
}

/// What a browser skips anywhere in a URL.
pub(crate) const SKIPPED: [char; 3] = ['\t', '\n', '\r'];

pub(crate) fn is_scheme_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '+' | '-' | '.')
}

pub(crate) fn is_scheme(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic()) && text.chars().all(is_scheme_character)
}

/// Whether a parsed host is an IP address or has only the labels that DNS names have in practice.
/// Browsers also take `$`, `{`, `;` and more, at which other software stops.
pub(crate) fn is_plain_host(host: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_';
    let mut labels = host.strip_suffix('.').unwrap_or(host).split('.');
    host.starts_with('[') || labels.all(|label| !label.is_empty() && label.bytes().all(is_plain))
}

/// `text` before the first `mark`, and what follows the mark if there is one.
fn split_off(text: &str, mark: char) -> (&str, Option<&str>) {
    text.split_once(mark).map_or((text, None), |(before, after)| (before, Some(after)))
}
