//! One string, read by three parsers.

use std::net::Ipv6Addr;

use super::{Rfc3986, Url, UrlError, Urlsplit, UrlsplitError};

/// One string as RFC 3986, a browser and Python read it.
///
/// ```
/// let readings = tureen_address::Readings::new(r"https://pay.test\@shop.example/cart");
/// assert_eq!(readings.whatwg().unwrap().host(), Some("pay.test"));
/// assert_eq!(readings.urlsplit().unwrap().host(), Some("shop.example"));
/// assert!(!readings.agree());
/// ```
#[derive(Clone, Debug)]
pub struct Readings<'t> {
    pub(super) input: &'t str,
    pub(super) base: Option<&'t Url>,
    pub(super) whatwg: Result<Url, UrlError>,
    urlsplit: Result<Urlsplit, UrlsplitError>,
}

impl<'t> Readings<'t> {
    /// Reads `input` on its own, so that a browser refuses it if it is relative.
    pub fn new(input: &'t str) -> Readings<'t> {
        Readings { input, base: None, whatwg: Url::parse(input), urlsplit: Urlsplit::parse(input) }
    }

    /// Reads `input` as a link on the page `base`. The browser's reading is resolved. The others
    /// are not, but where they find no host, they are taken to mean that of `base`.
    pub fn with_base(input: &'t str, base: &'t Url) -> Readings<'t> {
        let (whatwg, urlsplit) = (base.join(input), Urlsplit::parse(input));
        Readings { input, base: Some(base), whatwg, urlsplit }
    }

    /// The split of RFC 3986, Appendix B, which never fails.
    pub fn rfc3986(&self) -> Rfc3986<'t> {
        Rfc3986::split(self.input)
    }

    /// A browser's reading.
    pub fn whatwg(&self) -> Result<&Url, &UrlError> {
        self.whatwg.as_ref()
    }

    /// Python's reading.
    pub fn urlsplit(&self) -> Result<&Urlsplit, &UrlsplitError> {
        self.urlsplit.as_ref()
    }

    /// Whether a browser and Python both parse it, and name the same host in ASCII form or none.
    pub fn agree(&self) -> bool {
        let (Ok(url), Ok(split)) = (self.whatwg(), self.urlsplit()) else { return false };
        let inherited = || self.base.filter(|base| ["", base.scheme()].contains(&split.scheme()));
        match (url.host(), split.host().or_else(|| inherited()?.host())) {
            (Some(parsed), Some(written)) => is_same_host(parsed, written),
            (parsed, written) => parsed.is_none() && written.is_none(),
        }
    }
}

/// Compares a browser's host with one as written. Other spellings of an IPv4 address and percent
/// escapes count as different, since Python hands them on undecoded.
pub(super) fn is_same_host(parsed: &str, written: &str) -> bool {
    let ipv6 = |host: &str| host.trim_matches(['[', ']']).parse::<Ipv6Addr>().ok();
    if parsed.starts_with('[') {
        ipv6(parsed) == ipv6(written)
    } else if written.is_ascii() {
        parsed.eq_ignore_ascii_case(written)
    } else {
        idna::domain_to_ascii(written).is_ok_and(|ascii| ascii == parsed)
    }
}

/// Whether IDNA2003, which Python's `idna` codec follows, gives `host` another ASCII form.
pub(super) fn has_idna_deviation(host: &str) -> bool {
    host.contains(['ß', 'ẞ', 'ς', '\u{200C}', '\u{200D}'])
}
