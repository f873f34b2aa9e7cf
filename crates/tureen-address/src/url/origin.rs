//! One entry of an allowlist.

use super::{Rfc3986, Url, is_plain_host};
use crate::SettingError;

/// Stands in for the `*` while the origin is parsed, which also rules out an IP address.
const ANY_LABEL: &str = "x";

#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub scheme: String,
    host: HostPattern,
    /// `None` for the scheme's default.
    pub port: Option<u16>,
}

#[derive(Clone, Debug)]
enum HostPattern {
    Exactly(String),
    /// With its leading dot.
    EndsWith(String),
}

impl Origin {
    pub fn parse(text: &str) -> Result<Origin, SettingError> {
        let invalid = |why: &str| SettingError::new("origin", text, why);
        let written = Rfc3986::split(text);
        let (Some(scheme), Some(authority)) = (written.scheme(), written.authority()) else {
            return Err(invalid("write a scheme and a host, as in https://shop.example"));
        };
        let has_more = written.query().or(written.fragment()).is_some() || written.has_userinfo();
        if has_more || written.path().len() > 1 || authority.contains('\\') {
            return Err(invalid("an origin is only a scheme, a host and a port"));
        }
        let parent = authority.strip_prefix("*.");
        if parent.unwrap_or(authority).contains('*') {
            return Err(invalid("`*` can only be the first label, as in https://*.shop.example"));
        }
        let sample = parent.map_or(authority.to_owned(), |parent| format!("{ANY_LABEL}.{parent}"));
        let url = Url::parse(&format!("{scheme}://{sample}"))
            .map_err(|error| invalid(&error.to_string()))?;
        let host = url.host().unwrap_or_default().to_ascii_lowercase();
        let host = match parent.and(host.strip_prefix(ANY_LABEL)) {
            Some(".") => return Err(invalid("`*.` needs a domain after it")),
            _ if !is_plain_host(&host) => return Err(invalid("the host is not a valid name")),
            Some(suffix) => HostPattern::EndsWith(suffix.to_owned()),
            None => HostPattern::Exactly(host),
        };
        Ok(Origin { scheme: url.scheme().to_owned(), host, port: url.port() })
    }

    /// `host` is plain, so that it has no empty label, and in lower case.
    pub fn has_host(&self, host: &str) -> bool {
        match &self.host {
            HostPattern::Exactly(name) => host == name,
            HostPattern::EndsWith(suffix) => host.ends_with(suffix),
        }
    }
}
