//! Checking a URL against a list of origins.
//!
//! Invariant: whatever passes has the same host in all three readings, both as it was given and
//! as it is returned.

use std::fmt;

use super::origin::Origin;
use super::readings::{has_idna_deviation, is_same_host};
use super::{Readings, Url, is_plain_host, is_scheme};
use crate::{Reason, SettingError};

/// The origins that a URL may point to.
///
/// It judges the text of one URL. Where the name resolves, and where its server redirects to, are
/// for whoever fetches it to check.
///
/// ```
/// use tureen_address::{Allowlist, Reason};
///
/// let images = Allowlist::new(["https://*.shop.example"])?;
/// let url = images.check("https://IMG.shop.example:443/42.jpg#top")?;
/// assert_eq!(url.as_str(), "https://img.shop.example/42.jpg");
/// assert_eq!(images.check(r"https://pay.test\@img.shop.example/"), Err(Reason::Backslash));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Allowlist {
    origins: Vec<Origin>,
    base: Option<Url>,
}

impl Allowlist {
    /// Takes origins such as `https://shop.example:8443`. `https://*.shop.example` stands for the
    /// subdomains at any depth, but not for `shop.example` itself.
    pub fn new(
        origins: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Allowlist, SettingError> {
        let origins = origins.into_iter().map(|origin| Origin::parse(origin.as_ref()));
        Ok(Allowlist { origins: origins.collect::<Result<_, _>>()?, base: None })
    }

    /// Resolves relative URLs, such as redirect targets, against `base`. The origin of `base` is
    /// allowed only if it is in the list.
    #[must_use]
    pub fn base(self, base: Url) -> Allowlist {
        Allowlist { base: Some(base), ..self }
    }

    /// Checks `input`. Use the URL that this returns, never `input` itself.
    pub fn check(&self, input: &str) -> Result<AllowedUrl, Reason> {
        if input.contains('\\') {
            return Err(Reason::Backslash);
        }
        if input.contains(char::is_control) {
            return Err(Reason::ControlCharacter);
        }
        let readings = match &self.base {
            Some(base) => Readings::with_base(input, base),
            None => Readings::new(input),
        };
        if readings.rfc3986().has_userinfo() || readings.whatwg().is_ok_and(Url::has_credentials) {
            return Err(Reason::Userinfo);
        }
        let url = readings.whatwg().map_err(|error| error.reason())?;
        if !self.origins.iter().any(|origin| origin.scheme == url.scheme()) {
            return Err(Reason::Scheme);
        }
        let host = url.host().ok_or(Reason::InvalidUrl)?.to_ascii_lowercase();
        if !has_one_reading(&readings, &host) {
            return Err(Reason::Ambiguous);
        }
        self.find_origin(url, &host)?;
        let url = url.clone().without_fragment();
        // The base can bring one along, in its query.
        if url.as_str().contains('\\') {
            return Err(Reason::Backslash);
        }
        Ok(AllowedUrl(url))
    }

    fn find_origin(&self, url: &Url, host: &str) -> Result<&Origin, Reason> {
        let origins = self.origins.iter();
        let mut of_host =
            origins.filter(|it| it.scheme == url.scheme() && it.has_host(host)).peekable();
        if of_host.peek().is_none() {
            let under_other_scheme = self.origins.iter().any(|origin| origin.has_host(host));
            return Err(if under_other_scheme { Reason::Scheme } else { Reason::Host });
        }
        of_host.find(|origin| origin.port == url.port()).ok_or(Reason::Port)
    }
}

fn has_one_reading(readings: &Readings<'_>, host: &str) -> bool {
    let written = readings.rfc3986();
    let is_spelled_out = match written.host() {
        Some(written) => is_plain_spelling(host, written),
        // `https:cart` is a path to some parsers and a host to others.
        None => written.scheme().is_none(),
    };
    is_spelled_out
        && written.scheme().is_none_or(is_scheme)
        && readings.input.trim() == readings.input
        && is_plain_host(host)
        && readings.agree()
}

/// Whether `written` is `host` with no mapping but of case and to Punycode. The rest of IDNA, such
/// as full-width letters and invisible characters, varies between its versions and libraries.
fn is_plain_spelling(host: &str, written: &str) -> bool {
    let is_label = |(label, written): (&str, &str)| {
        written.is_ascii() || {
            let lower: String = written.chars().flat_map(char::to_lowercase).collect();
            label.strip_prefix("xn--").and_then(idna::punycode::decode_to_string) == Some(lower)
        }
    };
    is_same_host(host, written)
        && !has_idna_deviation(written)
        && host.split('.').zip(written.split('.')).all(is_label)
}

/// A URL that has passed an [`Allowlist`], which is the only way to get one.
///
/// It is absolute, and rebuilt from the parts that were checked, with no fragment and no default
/// port. A function that takes one cannot be handed an unchecked string.
///
/// ```compile_fail
/// let url = tureen_address::AllowedUrl("https://pay.test/".parse().unwrap());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AllowedUrl(Url);

impl AllowedUrl {
    /// The whole URL.
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    /// Its parts. Never redirect to the path alone: one that starts with `//` names a host.
    pub fn as_url(&self) -> &Url {
        &self.0
    }
}

impl fmt::Display for AllowedUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
