//! Why something is refused.

use std::fmt;

/// Why a URL is refused, or a candidate in text is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// It holds a backslash, which only some parsers read as a slash.
    Backslash,
    /// It has a user name, a password or just an `@` before the host.
    Userinfo,
    /// It holds a control character, which only some parsers skip.
    ControlCharacter,
    /// Parsers could read it differently in some other way.
    Ambiguous,
    /// It is not a URL with a host.
    InvalidUrl,
    /// Its port is not a number from 0 to 65535.
    BadPort,
    /// Its scheme is not one that was asked for.
    Scheme,
    /// Its host is not allowed.
    Host,
    /// Its host is allowed, but not on this port.
    Port,
    /// It fails the HTML Standard's rule for an email address.
    InvalidAddress,
    /// Its domain has no dot.
    NoDot,
    /// Its top-level domain is neither real nor reserved.
    UnknownTld,
    /// It looks like an address, but is part of a URL or of a git remote.
    InsideUrl,
    /// It is an address of over 254 bytes, or a link of over 2 MiB.
    TooLong,
}

impl Reason {
    /// A stable name, such as `bad-port`.
    pub fn code(self) -> &'static str {
        self.code_and_message().0
    }

    fn code_and_message(self) -> (&'static str, &'static str) {
        match self {
            Reason::Backslash => ("backslash", "only some parsers read a backslash as a slash"),
            Reason::Userinfo => ("userinfo", "a user name before the host can pass for the host"),
            Reason::ControlCharacter => {
                ("control-character", "only some parsers skip a control character")
            }
            Reason::Ambiguous => ("ambiguous", "parsers could read it differently"),
            Reason::InvalidUrl => ("invalid-url", "it is not a valid absolute URL with a host"),
            Reason::BadPort => ("bad-port", "the port is not a number from 0 to 65535"),
            Reason::Scheme => ("scheme", "the scheme is not allowed"),
            Reason::Host => ("host", "the host is not allowed"),
            Reason::Port => ("port", "the host is not allowed on this port"),
            Reason::InvalidAddress => ("invalid-address", "it fails the HTML rule for addresses"),
            Reason::NoDot => ("no-dot", "the domain has no dot"),
            Reason::UnknownTld => ("unknown-tld", "there is no such top-level domain"),
            Reason::InsideUrl => ("inside-url", "it is part of a URL or a git remote"),
            Reason::TooLong => ("too-long", "it is too long to be used"),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code_and_message().1)
    }
}

impl std::error::Error for Reason {}

/// An origin, a scheme, a rule or an encoding that cannot be used as a setting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SettingError {
    message: String,
}

impl SettingError {
    pub(crate) fn new(setting: &str, value: &str, why: impl fmt::Display) -> SettingError {
        SettingError { message: format!("invalid {setting} {value:?}: {why}") }
    }
}

impl fmt::Display for SettingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for SettingError {}
