//! From a URL as the page has it to the one that a browser asks for.
//!
//! <https://html.spec.whatwg.org/multipage/urls-and-fetching.html#document-base-urls>

use std::borrow::Cow;
use std::fmt::Write;
use std::sync::OnceLock;

use encoding_rs::{EncoderResult, Encoding, UTF_8};
use tureen_address::{Url, UrlError};

use super::label::Clones;
use crate::names::Name;
use crate::{Document, Node};

/// What a link is resolved against.
#[derive(Clone, Copy)]
pub(super) enum Against {
    Base,
    /// What the base would be with no `base` element.
    Fallback,
    Address,
}

/// What all the links of a page share.
pub(super) struct Scope {
    address: Option<Url>,
    fallback: Option<Url>,
    base: Option<Url>,
    pub encoding: &'static Encoding,
    pub clones: OnceLock<Clones>,
}

impl Scope {
    pub fn new(document: &Document, address: Option<&Url>) -> Scope {
        Scope::with_fallback(document, address.cloned(), address.cloned())
    }

    /// The page in a `srcdoc` has no address, and inherits the base of the page around it.
    pub fn of_frame(&self, page: &Document) -> Scope {
        Scope::with_fallback(page, Url::parse("about:srcdoc").ok(), self.base.clone())
    }

    fn with_fallback(document: &Document, address: Option<Url>, fallback: Option<Url>) -> Scope {
        let encoding = document.source.encoding().output_encoding();
        let is_base = |node: &Node<'_>| node.record().name == Name::BASE;
        let href =
            document.root().descendants().filter(is_base).find_map(|it| it.attribute("href"));
        let base = href
            .and_then(|href| parse(&href, fallback.as_ref(), encoding).ok())
            .filter(|base| !matches!(base.scheme(), "data" | "javascript"))
            .or_else(|| fallback.clone());
        Scope { address, fallback, base, encoding, clones: OnceLock::new() }
    }

    pub fn base(&self, against: Against) -> Option<&Url> {
        match against {
            Against::Base => self.base.as_ref(),
            Against::Fallback => self.fallback.as_ref(),
            Against::Address => self.address.as_ref(),
        }
    }
}

/// A query is sent in the page's encoding, and all else in UTF-8.
pub(super) fn parse(
    text: &str,
    base: Option<&Url>,
    encoding: &'static Encoding,
) -> Result<Url, UrlError> {
    let join = |text: &str| base.map_or_else(|| Url::parse(text), |base| base.join(text));
    let url = join(text)?;
    if encoding == UTF_8 || !matches!(url.scheme(), "http" | "https" | "ftp" | "file") {
        return Ok(url);
    }
    let text = text.trim_matches(|it| it <= ' ');
    let (head, fragment) = text.split_at(text.find('#').unwrap_or(text.len()));
    match head.split_once('?').filter(|(_, query)| !query.is_ascii()) {
        Some((path, query)) => join(&format!("{path}?{}{fragment}", encode_query(query, encoding))),
        None => Ok(url),
    }
}

fn encode_query(query: &str, encoding: &'static Encoding) -> String {
    let query = query.replace(['\t', '\n', '\r'], "");
    let (mut encoder, mut rest, mut encoded) = (encoding.new_encoder(), &*query, String::new());
    let mut buffer = [0; 256];
    loop {
        let (result, read, written) =
            encoder.encode_from_utf8_without_replacement(rest, &mut buffer, true);
        rest = &rest[read..];
        for &byte in &buffer[..written] {
            match byte {
                ..=b' ' | b'#' | 0x7F.. => _ = write!(encoded, "%{byte:02X}"),
                _ => encoded.push(byte.into()),
            }
        }
        match result {
            EncoderResult::InputEmpty => return encoded,
            EncoderResult::OutputFull => {}
            EncoderResult::Unmappable(it) => _ = write!(encoded, "%26%23{}%3B", u32::from(it)),
        }
    }
}

/// The bytes that no part of a web URL changes or gives a meaning beyond the usual one.
static PLAIN: [bool; 256] = super::byte_set(
    b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~!$&()*+,;=:@/?#%",
);
static IN_HOST: [bool; 256] = super::byte_set(b"abcdefghijklmnopqrstuvwxyz0123456789-.");

/// The fast path of [`parse`]: most links are already in the form that the parser would give, so
/// they resolve to a start of the base and then themselves. This gives that start.
#[inline]
pub(super) fn plain_prefix<'b>(text: &str, base: Option<&'b Url>) -> Option<&'b str> {
    if !is_plain(text.as_bytes()) {
        return None;
    }
    if let Some(rest) = text.strip_prefix("https://").or_else(|| text.strip_prefix("http://")) {
        return starts_with_plain_host(rest).then_some("");
    }
    let base = base.filter(|base| matches!(base.scheme(), "https" | "http"))?;
    let length = |part: Option<&str>| part.map_or(0, |part| part.len() + 1);
    let whole = base.as_str();
    let query_end = whole.len() - length(base.fragment());
    let path_end = query_end - length(base.query());
    let end = match text.as_bytes() {
        [b'/', b'/', ..] => {
            starts_with_plain_host(&text[2..]).then_some(base.scheme().len() + 1)?
        }
        [b'/', ..] => path_end - base.path().len(),
        [] | [b'#', ..] => query_end,
        [b'?', ..] => path_end,
        _ if text.contains(':') => return None,
        _ => whole[..path_end].rfind('/')? + 1,
    };
    Some(&whole[..end])
}

/// Whether nothing needs escaping, and no segment can be `.` or `..`, which `%2e` spells too.
#[inline]
fn is_plain(bytes: &[u8]) -> bool {
    let may_be_dot = |byte: u8| (byte == b'.') | (byte == b'%');
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    bytes.iter().fold(true, |all, &byte| all & PLAIN[byte as usize])
        && !bytes.first().is_some_and(|&first| may_be_dot(first))
        && !pairs.fold(false, |any, (&first, &next)| any | (first == b'/') & may_be_dot(next))
}

/// A host that needs no mapping and is no number, and then the slash of a path.
fn starts_with_plain_host(text: &str) -> bool {
    let bytes = text.as_bytes();
    let (host, rest) = bytes.split_at(bytes.iter().take_while(|&&it| IN_HOST[it as usize]).count());
    let last_label = host.rsplit(|&byte| byte == b'.').next().unwrap_or_default();
    rest.starts_with(b"/")
        && last_label.first().is_some_and(u8::is_ascii_lowercase)
        && !host.windows(2).any(|pair| pair == b"--")
}

/// A URL that cannot be resolved is given without what the parser would have skipped.
pub(super) fn unresolved(text: &str) -> Cow<'_, str> {
    const SKIPPED: [char; 3] = ['\t', '\n', '\r'];
    if text.contains(SKIPPED) { text.replace(SKIPPED, "").into() } else { text.into() }
}
