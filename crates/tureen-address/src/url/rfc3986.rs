//! The split that the regular expression in Appendix B of RFC 3986 makes.

use super::split_off;

/// The five parts that RFC 3986, Appendix B, finds in any string. It checks and changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rfc3986<'t> {
    scheme: Option<&'t str>,
    authority: Option<&'t str>,
    path: &'t str,
    query: Option<&'t str>,
    fragment: Option<&'t str>,
}

impl<'t> Rfc3986<'t> {
    pub(crate) fn split(text: &'t str) -> Rfc3986<'t> {
        let (rest, fragment) = split_off(text, '#');
        let (rest, query) = split_off(rest, '?');
        let (scheme, rest) = match rest.split_once(':') {
            Some((scheme, rest)) if !scheme.is_empty() && !scheme.contains('/') => {
                (Some(scheme), rest)
            }
            _ => (None, rest),
        };
        let (authority, path) = match rest.strip_prefix("//") {
            Some(rest) => {
                let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
                (Some(authority), path)
            }
            None => (None, rest),
        };
        Rfc3986 { scheme, authority, path, query, fragment }
    }

    /// What stands before the first `:`, if no `/`, `?` or `#` comes earlier.
    pub fn scheme(&self) -> Option<&'t str> {
        self.scheme
    }

    /// What stands between `//` and the path: user, host and port.
    pub fn authority(&self) -> Option<&'t str> {
        self.authority
    }

    /// The path, which may be empty.
    pub fn path(&self) -> &'t str {
        self.path
    }

    /// The query, without its `?`.
    pub fn query(&self) -> Option<&'t str> {
        self.query
    }

    /// The fragment, without its `#`.
    pub fn fragment(&self) -> Option<&'t str> {
        self.fragment
    }

    pub(crate) fn has_userinfo(&self) -> bool {
        self.authority.is_some_and(|authority| authority.contains('@'))
    }

    /// The authority without its user and port.
    pub(super) fn host(&self) -> Option<&'t str> {
        let authority = self.authority?;
        let rest = authority.rsplit_once('@').map_or(authority, |(_, rest)| rest);
        let port = rest.rsplit_once(':').filter(|(_, port)| !port.contains(']'));
        Some(port.map_or(rest, |(host, _)| host))
    }
}
