//! Judging one URL: its scheme, its host, and whether it may be relative.

use std::borrow::Cow;

use tureen_address::{Allowlist, Url};

use crate::builder::Draft;
use crate::error::refuse;
use crate::script::SCRIPT_SCHEMES;
use crate::{PolicyError, Reason};

/// What becomes of a URL such as `/soups` or `//shop.example`. One that is only a fragment, such
/// as `#note`, points into the snippet and always stays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum RelativeUrls {
    /// It stays, and means whatever it does on the page that shows it.
    #[default]
    Keep,
    /// It is removed with its attribute.
    Remove,
    /// It is resolved against this URL, and then judged like any other.
    Resolve(Url),
}

impl std::str::FromStr for RelativeUrls {
    type Err = PolicyError;

    /// Reads `keep`, `remove` or a URL.
    fn from_str(text: &str) -> Result<RelativeUrls, PolicyError> {
        match (&*text.to_ascii_lowercase(), Url::parse(text)) {
            ("keep", _) => Ok(RelativeUrls::Keep),
            ("remove", _) => Ok(RelativeUrls::Remove),
            (_, Ok(base)) => Ok(RelativeUrls::Resolve(base)),
            _ => refuse!("{text:?} is not keep, remove or an absolute URL to resolve against"),
        }
    }
}

/// What a URL is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// A reader may follow it.
    Link,
    /// A form is sent to it.
    Form,
    /// The browser fetches it by itself, as an image, a sound or a video, which loads nothing more.
    Media,
    /// The browser fetches it by itself, and it may be a page, a script or a style sheet.
    Resource,
}

/// These have a host however few slashes are written, and take `\` for `/`.
const SPECIAL_SCHEMES: [&str; 6] = ["https", "http", "ftp", "wss", "ws", "file"];

pub(crate) struct UrlRules {
    schemes: Option<Vec<String>>,
    hosts: Option<Allowlist>,
    resource_hosts: Option<Allowlist>,
    relative: RelativeUrls,
    pub id_prefix: String,
    pub keeps_javascript_urls: bool,
    is_strict: bool,
    /// Whether `http`, `https` and relative URLs all stay as they are.
    keeps_web_urls: bool,
}

/// Whether the settings say where URLs may lead, beyond their schemes.
pub(crate) fn limits_places(draft: &Draft) -> bool {
    draft.hosts.is_some()
        || draft.resource_hosts.is_some()
        || draft.relative_urls != RelativeUrls::Keep
}

impl UrlRules {
    pub fn new(draft: &Draft) -> Result<UrlRules, PolicyError> {
        let read = |all: &Vec<String>| all.iter().map(|it| read_scheme(it, draft)).collect();
        let schemes: Option<Vec<String>> = draft.schemes.as_ref().map(read).transpose()?;
        let lists_javascript = schemes.iter().flatten().any(|it| it == "javascript");
        let mut rules = UrlRules {
            is_strict: schemes.is_some() || limits_places(draft) || !draft.id_prefix.is_empty(),
            keeps_web_urls: false,
            schemes,
            hosts: None,
            resource_hosts: None,
            relative: draft.relative_urls.clone(),
            id_prefix: draft.id_prefix.clone(),
            keeps_javascript_urls: draft.is_unsafe
                && (draft.keeps_javascript_urls || lists_javascript),
        };
        rules.keeps_web_urls = rules.has_scheme("http")
            && rules.has_scheme("https")
            && !limits_places(draft)
            && rules.id_prefix.is_empty();
        if !rules.id_prefix.chars().all(|it| it.is_ascii_alphanumeric() || "-_.:".contains(it)) {
            refuse!("the prefix {:?} may have only letters, digits and -_.:", rules.id_prefix);
        }
        rules.hosts = draft.hosts.as_ref().map(|hosts| rules.allowlist(hosts)).transpose()?;
        rules.resource_hosts = match &draft.resource_hosts {
            Some(hosts) => Some(rules.allowlist(hosts)?),
            None => rules.hosts.clone(),
        };
        if let RelativeUrls::Resolve(base) = &rules.relative {
            if base.host().is_none() || SCRIPT_SCHEMES.contains(&base.scheme()) {
                refuse!("nothing can be resolved against {:?}", base.as_str());
            }
            let verdict = |purpose| rules.check(base.as_str(), purpose).map(drop);
            if let Err(reason) = verdict(Purpose::Link).or_else(|_| verdict(Purpose::Resource)) {
                refuse!("the base {:?} would itself be removed: {reason}", base.as_str());
            }
        }
        Ok(rules)
    }

    fn allowlist(&self, hosts: &[String]) -> Result<Allowlist, PolicyError> {
        let mut origins = Vec::new();
        for host in hosts {
            let mut spellings = match host.contains("://") {
                true => vec![host.clone()],
                false => vec![format!("https://{host}"), format!("http://{host}")],
            };
            Allowlist::new(&spellings).map_err(PolicyError::new)?;
            spellings.retain(|it| split_scheme(it).is_some_and(|(it, _)| self.has_scheme(&it)));
            if spellings.is_empty() {
                refuse!("the host {host:?} is allowed, but its scheme is not");
            }
            origins.extend(spellings);
        }
        Allowlist::new(origins).map_err(PolicyError::new)
    }

    /// Whether any URL may be refused or changed. The standard's sanitizer looks at none but
    /// those that navigate.
    #[inline]
    pub fn is_strict(&self) -> bool {
        self.is_strict
    }

    fn has_scheme(&self, scheme: &str) -> bool {
        self.schemes.as_ref().is_none_or(|all| all.iter().any(|it| it == scheme))
    }

    /// Whether the start of a value, with its references not yet decoded, shows that
    /// [`UrlRules::check`] leaves it as it is and that it runs no script.
    #[inline]
    pub fn plainly_keeps(&self, written: &str) -> bool {
        let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_.".contains(byte);
        let is_relative =
            || written.bytes().find(|it| !is_in_name(it)).is_none_or(|it| b"/?#".contains(&it));
        self.keeps_web_urls
            && (written.starts_with("https:") || written.starts_with("http:") || is_relative())
    }

    /// The URL to write in place of `url`, if that is another one.
    pub fn check(&self, url: &str, purpose: Purpose) -> Result<Option<String>, Reason> {
        let url = url.trim_matches(|it| it <= ' ');
        if let Some(id) = url.strip_prefix('#') {
            // A browser follows these with no element of that name: to the top, and to some text.
            let names_nothing = id.eq_ignore_ascii_case("top") || id.starts_with(":~:");
            let prefixed =
                self.prefixed(id).filter(|_| !(names_nothing && purpose == Purpose::Link));
            return Ok(prefixed.map(|id| format!("#{id}")));
        }
        let scheme = split_scheme(url);
        if let Some((scheme, _)) = &scheme {
            // No check would see the URLs inside a page or a style sheet that is written as a URL.
            let is_data_page = scheme == "data" && purpose != Purpose::Media;
            let has_limits = self.schemes.is_some() || self.resource_hosts.is_some();
            if !self.has_scheme(scheme) || is_data_page && has_limits {
                return Err(Reason::Scheme);
            }
        }
        let hosts = if purpose == Purpose::Link { &self.hosts } else { &self.resource_hosts };
        if hosts.is_none() && self.relative == RelativeUrls::Keep {
            return Ok(None);
        }
        let is_special = scheme.as_ref().is_some_and(|(it, _)| SPECIAL_SCHEMES.contains(&&**it));
        let has_slashes = starts_with_two_slashes(scheme.as_ref().map_or(url, |(_, rest)| rest));
        // On a page of the same scheme, `https:soups` is relative too.
        let is_relative = scheme.is_none() || is_special && !has_slashes;
        let absolute: Cow<'_, str> = match &self.relative {
            RelativeUrls::Remove if is_relative => return Err(Reason::RelativeUrl),
            RelativeUrls::Resolve(base) if is_relative => {
                String::from(base.join(url).map_err(|_| Reason::InvalidUrl)?).into()
            }
            _ if !is_special && !has_slashes => return Ok(None),
            _ if scheme.is_none() => format!("https:{url}").into(),
            _ => url.into(),
        };
        let checked = match hosts {
            Some(hosts) => allowed_by(hosts, &absolute)?.into(),
            None => absolute,
        };
        Ok((checked != url).then(|| checked.into_owned()))
    }

    /// An id with the prefix, unless it needs none.
    pub fn prefixed(&self, id: &str) -> Option<String> {
        (!id.is_empty() && !id.starts_with(&self.id_prefix)).then(|| [&self.id_prefix, id].concat())
    }
}

fn read_scheme(text: &str, draft: &Draft) -> Result<String, PolicyError> {
    let with_colon = format!("{}:", text.trim_end_matches([':', '/']));
    let Some((scheme, "")) = split_scheme(&with_colon) else {
        refuse!("{text:?} is not a scheme such as \"https\"");
    };
    if SCRIPT_SCHEMES.contains(&&*scheme) && !draft.is_unsafe {
        refuse!("{scheme}: URLs run script, so only a policy that is called unsafe may have them");
    }
    Ok(scheme.into_owned())
}

/// The URL as the allowlist rebuilds it, with the fragment that the allowlist leaves off.
fn allowed_by(hosts: &Allowlist, url: &str) -> Result<String, Reason> {
    let allowed = hosts.check(url).map_err(|_| Reason::Host)?;
    let fragment = url.find('#').map_or("", |at| &url[at..]);
    Ok([allowed.as_str(), fragment].concat())
}

/// A browser skips these anywhere in a URL.
fn is_skipped(byte: u8) -> bool {
    matches!(byte, b'\t' | b'\n' | b'\r')
}

fn starts_with_two_slashes(text: &str) -> bool {
    let mut bytes = text.bytes().filter(|&byte| !is_skipped(byte));
    [bytes.next(), bytes.next()].iter().all(|byte| matches!(byte, Some(b'/' | b'\\')))
}

/// The scheme that a browser finds, in lower case, and what follows its colon. This is the start
/// of the URL parser, whose other steps cost more than all the rest of sanitizing.
///
/// <https://url.spec.whatwg.org/#scheme-start-state>
#[inline]
pub(crate) fn split_scheme(url: &str) -> Option<(Cow<'_, str>, &str)> {
    let url = url.trim_start_matches(|it| it <= ' ');
    let is_plain = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'+' | b'-' | b'.');
    let goes_on = |byte: u8| is_plain(byte) || byte.is_ascii_uppercase() || is_skipped(byte);
    let (written, rest) = url.split_at(url.bytes().position(|byte| !goes_on(byte))?);
    let rest = rest.strip_prefix(':').filter(|_| url.as_bytes()[0].is_ascii_alphabetic())?;
    if written.bytes().all(is_plain) {
        return Some((written.into(), rest));
    }
    let letters = written.bytes().filter(|&byte| !is_skipped(byte));
    Some((letters.map(|byte| char::from(byte.to_ascii_lowercase())).collect(), rest))
}

/// Percent-encodes each of the ASCII characters in `special`.
pub(crate) fn percent_encoded(text: &str, special: impl Fn(char) -> bool) -> String {
    let mut encoded = String::with_capacity(text.len());
    for character in text.chars() {
        match character.is_ascii() && special(character) {
            true => encoded += &format!("%{:02X}", u32::from(character)),
            false => encoded.push(character),
        }
    }
    encoded
}
