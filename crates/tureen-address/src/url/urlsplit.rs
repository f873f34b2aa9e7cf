//! The reading of Python's `urllib.parse.urlsplit`, as of Python 3.11.7.

use std::fmt;
use std::net::Ipv6Addr;

use icu_normalizer::ComposingNormalizerBorrowed;

use super::{SKIPPED, is_scheme, is_trimmed, split_off};

/// What Python 3.11's `urlsplit` makes of a string. As there, a missing scheme, query or fragment
/// is empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Urlsplit {
    scheme: String,
    username: Option<String>,
    host: Option<String>,
    port: String,
    path: String,
    query: String,
    fragment: String,
}

/// Why Python raises a `ValueError`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UrlsplitError(&'static str);

impl Urlsplit {
    pub(super) fn parse(text: &str) -> Result<Urlsplit, UrlsplitError> {
        let text = text.trim_start_matches(is_trimmed).replace(SKIPPED, "");
        let (scheme, rest) =
            text.split_once(':').filter(|it| is_scheme(it.0)).unwrap_or(("", &text));
        let (authority, rest) = match rest.strip_prefix("//") {
            Some(rest) => rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len())),
            None => ("", rest),
        };
        check_brackets(authority)?;
        check_normalization(authority)?;
        let (rest, fragment) = split_off(rest, '#');
        let (path, query) = split_off(rest, '?');
        let (username, host_and_port) = match authority.rsplit_once('@') {
            Some((userinfo, rest)) => (Some(split_off(userinfo, ':').0), rest),
            None => (None, authority),
        };
        let (host, port) = split_host_and_port(host_and_port);
        Ok(Urlsplit {
            scheme: scheme.to_ascii_lowercase(),
            username: username.map(str::to_owned),
            host: (!host.is_empty()).then(|| lower_case_up_to_zone(host)),
            port: port.unwrap_or_default().to_owned(),
            path: path.to_owned(),
            query: query.unwrap_or_default().to_owned(),
            fragment: fragment.unwrap_or_default().to_owned(),
        })
    }

    /// The scheme, in lower case.
    pub fn scheme(&self) -> &str {
        &self.scheme
    }

    /// The user name, as written.
    pub fn username(&self) -> Option<&str> {
        self.username.as_deref()
    }

    /// Python's `hostname`: in lower case, and without the brackets of an IPv6 address.
    pub fn host(&self) -> Option<&str> {
        self.host.as_deref()
    }

    /// The port, even if it is the default. Python finds a bad one only when asked for it.
    pub fn port(&self) -> Result<Option<u16>, UrlsplitError> {
        match self.port.parse() {
            _ if self.port.is_empty() => Ok(None),
            Ok(port) if !self.port.starts_with('+') => Ok(Some(port)),
            _ => Err(UrlsplitError("the port is not a number from 0 to 65535")),
        }
    }

    /// The path, as written.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The query, as written.
    pub fn query(&self) -> &str {
        &self.query
    }

    /// The fragment, as written.
    pub fn fragment(&self) -> &str {
        &self.fragment
    }
}

/// Whatever stands around brackets is ignored.
fn split_host_and_port(text: &str) -> (&str, Option<&str>) {
    let Some((_, bracketed)) = text.split_once('[') else { return split_off(text, ':') };
    let (host, rest) = split_off(bracketed, ']');
    (host, rest.and_then(|rest| split_off(rest, ':').1))
}

fn lower_case_up_to_zone(host: &str) -> String {
    let (name, zone) = host.split_at(host.find('%').unwrap_or(host.len()));
    name.to_lowercase() + zone
}

/// Only the first pair is checked, even if it stands in the user name.
fn check_brackets(authority: &str) -> Result<(), UrlsplitError> {
    match (authority.split_once('['), authority.contains(']')) {
        (None, false) => Ok(()),
        (Some((_, rest)), true) if is_bracketed_host(split_off(rest, ']').0) => Ok(()),
        (Some(_), true) => Err(UrlsplitError("the brackets do not hold an IPv6 address")),
        _ => Err(UrlsplitError("a bracket in the authority has no partner")),
    }
}

fn is_bracketed_host(host: &str) -> bool {
    if let Some(future) = host.strip_prefix('v') {
        return future.split_once('.').is_some_and(|(version, rest)| {
            !version.is_empty()
                && version.bytes().all(|b| b.is_ascii_hexdigit())
                && !rest.is_empty()
        });
    }
    let (address, zone) = split_off(host, '%');
    address.parse::<Ipv6Addr>().is_ok() && zone.is_none_or(|it| !it.is_empty() && !it.contains('%'))
}

/// A delimiter never composes with its neighbours, so each character can be checked alone.
fn check_normalization(authority: &str) -> Result<(), UrlsplitError> {
    let normalizer = ComposingNormalizerBorrowed::new_nfkc();
    let hides_delimiter =
        |c| normalizer.normalize_iter([c].into_iter()).any(|c| "/?#@:".contains(c));
    if authority.chars().any(|c| !c.is_ascii() && hides_delimiter(c)) {
        return Err(UrlsplitError("a character in the authority becomes a delimiter under NFKC"));
    }
    Ok(())
}

impl fmt::Display for UrlsplitError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for UrlsplitError {}
