//! What still names a site after its links have moved to another.

use tureen_address::Url;
use tureen_core::{Document, Position, Unit};

/// The host that a site is leaving. Scripts, `data-` attributes and other spellings of a URL are
/// not rewritten, so they are for the user to change.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct OldHost(String);

impl OldHost {
    /// The host of `from`, if moving URLs from that prefix to `to` leaves it altogether.
    pub fn of_move(from: &str, to: &str) -> Option<OldHost> {
        let site = Url::parse(from).ok().filter(|url| url.path() == "/")?;
        site.host().filter(|host| !to.contains(host)).map(|host| OldHost(host.to_owned()))
    }

    /// The host, in lower case.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Where a URL in the document still has this host, as in `fetch("//old.example/a")`.
    pub fn mentions(&self, document: &Document) -> Vec<Position> {
        let (source, host) = (document.source().to_ascii_lowercase(), self.as_str());
        let goes_on = |rest: &str| {
            let rest = rest.strip_prefix('.').unwrap_or(rest);
            rest.starts_with(|it: char| it.is_alphanumeric() || it == '-')
        };
        source
            .match_indices(host)
            .map(|(at, _)| at)
            .filter(|&at| source[..at].ends_with('/') && !goes_on(&source[at + host.len()..]))
            .map(|at| document.position(document.offset_of_index(at, Unit::Utf8)))
            .collect()
    }
}
