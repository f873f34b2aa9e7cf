//! Where the three readings of a string differ, and why.

use std::fmt;

use super::readings::{has_idna_deviation, is_same_host};
use super::{Readings, SKIPPED, Url, Urlsplit, is_trimmed};

const BACKSLASH: &str = "a browser reads a backslash as a slash; the others keep it as text";
const SKIPS: &str = "a browser and Python skip tabs and line breaks; RFC 3986 keeps them";
const TRIMS: &str =
    "a browser trims spaces and controls at both ends, Python at the start, RFC 3986 nowhere";
const ENCODES: &str = "a browser percent-encodes some characters; the others keep them";

/// A part of a URL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// All of it: a parser fails.
    Whole,
    /// The scheme.
    Scheme,
    /// The user name.
    Username,
    /// The host.
    Host,
    /// The port.
    Port,
    /// The path.
    Path,
    /// The query.
    Query,
    /// The fragment.
    Fragment,
}

impl Part {
    /// A stable name, such as `host`.
    pub fn name(self) -> &'static str {
        match self {
            Part::Whole => "whole",
            Part::Scheme => "scheme",
            Part::Username => "username",
            Part::Host => "host",
            Part::Port => "port",
            Part::Path => "path",
            Part::Query => "query",
            Part::Fragment => "fragment",
        }
    }
}

/// A part in which [`Readings`] differ. It displays as the explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    part: Part,
    why: String,
}

impl Difference {
    /// The part that differs.
    pub fn part(&self) -> Part {
        self.part
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.why)
    }
}

impl Readings<'_> {
    /// Every part in which the readings differ, harmlessly or not. With a base, only the host is
    /// compared, since only the browser's reading is resolved.
    pub fn differences(&self) -> Vec<Difference> {
        let (Ok(url), Ok(split)) = (self.whatwg(), self.urlsplit()) else { return self.failures() };
        let parts = [
            (Part::Scheme, self.scheme_difference(url)),
            (Part::Username, self.username_difference(url, split)),
            (Part::Host, self.host_difference(url, split)),
            (Part::Port, self.port_difference(url, split)),
            (Part::Path, self.path_difference(url, split)),
            (Part::Query, self.text_difference(url.query(), split.query(), self.rfc3986().query())),
            (
                Part::Fragment,
                self.text_difference(url.fragment(), split.fragment(), self.rfc3986().fragment()),
            ),
        ];
        let compared = parts.into_iter().filter(|it| self.base.is_none() || it.0 == Part::Host);
        compared.filter_map(|(part, why)| Some(Difference { part, why: why?.into() })).collect()
    }

    fn failures(&self) -> Vec<Difference> {
        let browser = self.whatwg().err().map(|error| format!("a browser refuses it: {error}"));
        let python = match self.urlsplit() {
            Ok(split) => split.port().err().map(|it| format!("Python fails only on `.port`: {it}")),
            Err(error) => Some(format!("Python refuses it: {error}")),
        };
        browser.into_iter().chain(python).map(|why| Difference { part: Part::Whole, why }).collect()
    }

    fn scheme_difference(&self, url: &Url) -> Option<&'static str> {
        let written = self.rfc3986().scheme()?;
        let is_only_case = written.eq_ignore_ascii_case(url.scheme());
        (written != url.scheme()).then_some(match is_only_case {
            true => "a browser and Python lower the case; RFC 3986 keeps it",
            false if written.starts_with(is_trimmed) => TRIMS,
            false => SKIPS,
        })
    }

    fn username_difference(&self, url: &Url, split: &Urlsplit) -> Option<&'static str> {
        (url.username() != split.username().unwrap_or_default())
            .then(|| self.authority_cause(url, split).unwrap_or(ENCODES))
    }

    /// Why the parsers do not even take the same text for the authority.
    fn authority_cause(&self, url: &Url, split: &Urlsplit) -> Option<&'static str> {
        let authority = self.rfc3986().authority();
        let is_special = url.default_port().is_some() || url.scheme() == "file";
        let before_host = authority.filter(|it| !it.is_empty()).unwrap_or(split.path());
        if is_special && before_host.contains('\\') {
            Some(BACKSLASH)
        } else if split.host().is_none() && url.host().is_some() {
            Some("a browser finds a host after any number of slashes; the others need two")
        } else {
            None
        }
    }

    fn host_difference(&self, url: &Url, split: &Urlsplit) -> Option<&'static str> {
        let (parsed, python) = (url.host().unwrap_or_default(), split.host().unwrap_or_default());
        if !self.agree() {
            return Some(self.authority_cause(url, split).unwrap_or(disputed_host(parsed, python)));
        }
        let written = self.rfc3986().host().or(self.base.map(|_| parsed)).unwrap_or_default();
        if has_idna_deviation(python) {
            Some("the same name, but Python's `idna` codec would encode it as another host")
        } else if written == parsed {
            None
        } else if !is_same_host(parsed, written) {
            Some(if written.contains('\\') { BACKSLASH } else { SKIPS })
        } else if !written.is_ascii() {
            Some("the same host: a browser gives its ASCII form")
        } else {
            Some("the same host: a browser gives its normal form")
        }
    }

    fn port_difference(&self, url: &Url, split: &Urlsplit) -> Option<&'static str> {
        match split.port() {
            Ok(port) if port == url.port() => None,
            Ok(port) if port == url.default_port() && url.port().is_none() => {
                Some("the same port: a browser leaves out the default")
            }
            _ => Some(self.authority_cause(url, split).unwrap_or(TRIMS)),
        }
    }

    fn path_difference(&self, url: &Url, split: &Urlsplit) -> Option<&'static str> {
        let why =
            self.text_difference(Some(url.path()), split.path(), Some(self.rfc3986().path()))?;
        let is_dots = |segment: &str| {
            [".", ".."].contains(&&*segment.to_ascii_lowercase().replace("%2e", "."))
        };
        self.authority_cause(url, split).or(Some(match split.path() {
            path if path.contains('\\') && !url.path().contains('\\') => BACKSLASH,
            path if path.split('/').any(is_dots) => "a browser resolves `.` and `..` segments",
            "" if url.path() == "/" => "a browser writes an empty path as `/`",
            _ => why,
        }))
    }

    fn text_difference(
        &self,
        browser: Option<&str>,
        python: &str,
        written: Option<&str>,
    ) -> Option<&'static str> {
        let browser = browser.unwrap_or_default();
        if browser != python {
            Some(if browser == python.trim_end_matches(is_trimmed) { TRIMS } else { ENCODES })
        } else if written.unwrap_or_default() != python {
            Some(if self.input.contains(SKIPPED) { SKIPS } else { TRIMS })
        } else {
            None
        }
    }
}

fn disputed_host(browser: &str, python: &str) -> &'static str {
    if browser.is_empty() {
        "a browser gives a local `file:` URL no host"
    } else if python.contains('%') {
        "a browser decodes percent escapes in the host; the others keep them"
    } else if python.ends_with(is_trimmed) {
        TRIMS
    } else if browser.parse::<std::net::Ipv4Addr>().is_ok() {
        "a browser reads hexadecimal, octal and short numbers as an IPv4 address"
    } else if browser.contains('%') {
        ENCODES
    } else {
        "a browser and Python map this host to different names"
    }
}
