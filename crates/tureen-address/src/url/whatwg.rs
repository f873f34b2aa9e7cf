//! The URL Standard's parser, which is the `url` crate with two faults mended.
//!
//! <https://url.spec.whatwg.org/#url-parsing>

use std::fmt;
use std::str::FromStr;

use super::{SKIPPED, drive_letters, is_trimmed};
use crate::Reason;

/// An absolute URL, parsed as a browser parses it.
///
/// ```
/// let page = tureen_address::Url::parse("HTTPS://Shop.Example:443/soups/leek")?;
/// assert_eq!(page.join("../cart?n=1")?.as_str(), "https://shop.example/cart?n=1");
/// assert_eq!(page.join("///pay.test/x")?.host(), Some("pay.test"));
/// # Ok::<(), tureen_address::UrlError>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Url(url::Url);

impl Url {
    /// Parses an absolute URL.
    pub fn parse(text: &str) -> Result<Url, UrlError> {
        drive_letters::parse(None, text).map(Url).map_err(UrlError)
    }

    /// Resolves a relative or absolute `reference` with this URL as the base.
    pub fn join(&self, reference: &str) -> Result<Url, UrlError> {
        let trimmed = reference.trim_start_matches(is_trimmed);
        let mut start = trimmed.chars().filter(|c| !SKIPPED.contains(c));
        // The `url` crate takes the third slash of `///host` for the end of an empty host.
        if self.default_port().is_some() && [start.next(), start.next()] == [Some('/'); 2] {
            return Url::parse(&format!("{}:{trimmed}", self.scheme()));
        }
        drive_letters::parse(Some(&self.0), reference).map(Url).map_err(UrlError)
    }

    /// The URL, rebuilt from its parts.
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    /// The scheme, in lower case.
    pub fn scheme(&self) -> &str {
        self.0.scheme()
    }

    /// The user name, percent-encoded. It is empty if there is none.
    pub fn username(&self) -> &str {
        self.0.username()
    }

    /// The password, percent-encoded.
    pub fn password(&self) -> Option<&str> {
        self.0.password()
    }

    /// The host, in ASCII. An IPv6 address has its brackets.
    pub fn host(&self) -> Option<&str> {
        self.0.host_str()
    }

    /// The port, unless it is the scheme's default.
    pub fn port(&self) -> Option<u16> {
        self.0.port()
    }

    /// The path, percent-encoded.
    pub fn path(&self) -> &str {
        self.0.path()
    }

    /// The query, without its `?`.
    pub fn query(&self) -> Option<&str> {
        self.0.query()
    }

    /// The fragment, without its `#`.
    pub fn fragment(&self) -> Option<&str> {
        self.0.fragment()
    }

    /// The same URL with no fragment.
    #[must_use]
    pub fn without_fragment(mut self) -> Url {
        self.0.set_fragment(None);
        self
    }

    pub(crate) fn has_credentials(&self) -> bool {
        !self.username().is_empty() || self.password().is_some()
    }

    /// Only the standard's special schemes have one, and of those all but `file`.
    pub(super) fn default_port(&self) -> Option<u16> {
        match self.scheme() {
            "http" | "ws" => Some(80),
            "https" | "wss" => Some(443),
            "ftp" => Some(21),
            _ => None,
        }
    }
}

impl FromStr for Url {
    type Err = UrlError;

    fn from_str(text: &str) -> Result<Url, UrlError> {
        Url::parse(text)
    }
}

impl fmt::Display for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Url {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Url").field(&self.as_str()).finish()
    }
}

impl From<Url> for String {
    fn from(url: Url) -> String {
        url.0.into()
    }
}

/// Why a browser cannot parse a URL.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UrlError(url::ParseError);

impl UrlError {
    /// [`Reason::BadPort`] or [`Reason::InvalidUrl`].
    pub fn reason(&self) -> Reason {
        if self.0 == url::ParseError::InvalidPort { Reason::BadPort } else { Reason::InvalidUrl }
    }

    /// Whether the text is a relative URL, which only lacks a base that it can be resolved against.
    pub fn is_relative(&self) -> bool {
        use url::ParseError::{RelativeUrlWithCannotBeABaseBase, RelativeUrlWithoutBase};
        matches!(self.0, RelativeUrlWithoutBase | RelativeUrlWithCannotBeABaseBase)
    }
}

impl fmt::Display for UrlError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            url::ParseError::IdnaError => f.write_str("invalid host name"),
            error => error.fmt(f),
        }
    }
}

impl std::error::Error for UrlError {}
