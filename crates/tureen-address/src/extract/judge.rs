//! Stage two: the real parsers decide on a candidate, as a whole.

use super::{Extractor, link, tld};
use crate::email::MAX_ADDRESS;
use crate::url::is_plain_host;
use crate::{Address, Reason, Rfc3986, Rule, Url};

impl Extractor {
    pub(super) fn judge_link(&self, text: &str) -> Result<String, Reason> {
        let written = Rfc3986::split(text);
        if !written.scheme().is_some_and(|scheme| self.wants(scheme)) {
            return Err(Reason::Scheme);
        }
        parse_link(text, written).map(String::from)
    }

    /// For a link that starts with `www.`, which does not count as a dot of its domain.
    pub(super) fn judge_schemeless_link(&self, text: &str) -> Result<String, Reason> {
        let text = format!("http://{text}");
        let url = parse_link(&text, Rfc3986::split(&text))?;
        let labels = url.host().unwrap_or_default().split_terminator('.').count();
        if labels < 3 { Err(Reason::NoDot) } else { Ok(url.into()) }
    }

    pub(super) fn judge_address(&self, text: &str) -> Result<String, Reason> {
        let address = Address::parse(text, Rule::Html).map_err(|_| Reason::InvalidAddress)?;
        match address.domain().rsplit_once('.') {
            None => Err(Reason::NoDot),
            Some((_, last)) if !self.any_tld && !tld::is_known(last) => Err(Reason::UnknownTld),
            Some(_) if text.len() > MAX_ADDRESS => Err(Reason::TooLong),
            Some(_) => Ok(address.into()),
        }
    }
}

fn parse_link(text: &str, written: Rfc3986<'_>) -> Result<Url, Reason> {
    if text.len() > link::MAX_LINK {
        return Err(Reason::TooLong);
    }
    if text.contains('\\') {
        return Err(Reason::Backslash);
    }
    if written.has_userinfo() {
        return Err(Reason::Userinfo);
    }
    // U+FFFD stands for bytes that could not be decoded, so the link is not the one that was meant.
    if written.authority().is_none_or(str::is_empty) || text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Reason::InvalidUrl);
    }
    let url = Url::parse(text).map_err(|error| error.reason())?;
    if url.host().is_some_and(is_plain_host) { Ok(url) } else { Err(Reason::InvalidUrl) }
}
