//! From a URL as the page has it to the one that a browser asks for.
//!
//! <https://html.spec.whatwg.org/multipage/urls-and-fetching.html#document-base-urls>

use std::borrow::Cow;
use std::fmt::Write;
use std::sync::OnceLock;

use encoding_rs::{EncoderResult, Encoding, UTF_8};
use tureen_address::{Url, UrlError};

use super::label::Clones;
use super::{Syntax, urls_in};
use crate::document::mapped::Mapped;
use crate::scan::window;
use crate::spec::Name;
use crate::{Document, Node, ValueKind, css, probe};

/// What a link is resolved against.
#[derive(Clone, Copy)]
pub(super) enum Against {
    Base,
    /// What the base would be with no `base` element.
    Fallback,
    Address,
}

/// What all the links of a page share.
pub(super) struct PageContext {
    address: Option<Url>,
    fallback: Option<Url>,
    base: Option<Url>,
    pub encoding: &'static Encoding,
    pub clones: OnceLock<Clones>,
}

impl PageContext {
    pub fn new(document: &Document, address: Option<&Url>) -> PageContext {
        PageContext::with_fallback(document, address.cloned(), address.cloned())
    }

    /// The page in a `srcdoc` has no address, and inherits the base of the page around it.
    pub fn of_frame(&self, page: &Document) -> PageContext {
        PageContext::with_fallback(page, Url::parse("about:srcdoc").ok(), self.base.clone())
    }

    fn with_fallback(
        document: &Document,
        address: Option<Url>,
        fallback: Option<Url>,
    ) -> PageContext {
        let encoding = document.source.encoding().output_encoding();
        let is_base = |node: &Node<'_>| node.record().name == Name::BASE;
        // Few pages have one, and the bare records are quicker to search than the tree.
        let has_base = document.tree.nodes.iter().any(|node| node.name == Name::BASE);
        let first_href =
            || document.root().descendants().filter(is_base).find_map(|it| it.attribute("href"));
        let href = has_base.then(first_href).flatten();
        let base = href
            .and_then(|href| parse(&href, fallback.as_ref(), encoding).ok())
            .filter(|base| !matches!(base.scheme(), "data" | "javascript"))
            .or_else(|| fallback.clone());
        PageContext { address, fallback, base, encoding, clones: OnceLock::new() }
    }

    pub fn base(&self, against: Against) -> Option<&Url> {
        match against {
            Against::Base => self.base.as_ref(),
            Against::Fallback => self.fallback.as_ref(),
            Against::Address => self.address.as_ref(),
        }
    }
}

/// The text of the URL that `parse` gives for `value`, found without it where that is possible.
#[inline]
pub(super) fn text_of<'v>(
    value: &'v str,
    base: Option<&Url>,
    parse: impl FnOnce() -> Result<Url, UrlError>,
) -> Cow<'v, str> {
    match plain_prefix(value, base).filter(|_| !probe::plain()) {
        Some("") => value.into(),
        Some(prefix) => [prefix, value].concat().into(),
        None => parse().map_or_else(|_| unresolved(value), |url| String::from(url).into()),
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

/// A list of URLs, some CSS or the like, with each URL resolved where it stands.
pub(super) fn each_url<'v>(
    value: Cow<'v, str>,
    kind: ValueKind,
    page: &PageContext,
) -> Cow<'v, str> {
    let (mut resolved, mut copied) = (String::new(), 0);
    urls_in(kind, Mapped::plain(&value), |link, syntax| {
        let is_css = matches!(syntax, Syntax::Css { .. });
        // `url(#a)` names a part of the page, whatever its base.
        if link.text.is_empty() || is_css && link.text.starts_with('#') {
            return;
        }
        let encoding = if is_css { UTF_8 } else { page.encoding };
        let Ok(url) = parse(&link.text, page.base(Against::Base), encoding) else { return };
        let place = link.span().range();
        resolved.push_str(&value[copied..place.start]);
        match syntax {
            Syntax::Css { quote } => {
                resolved.push_str(&css::escaped_url(url.as_str(), quote, |_| true))
            }
            Syntax::Whole | Syntax::Word => resolved.push_str(url.as_str()),
        }
        copied = place.end;
    });
    if copied == 0 { value } else { (resolved + &value[copied..]).into() }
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

static IN_HOST: [bool; 256] = crate::scan::byte_set(b"abcdefghijklmnopqrstuvwxyz0123456789-.");

/// The fast path of [`parse`]: most links are already in the form that the parser would give, so
/// they resolve to a start of the base and then themselves. This gives that start.
#[inline]
pub(super) fn plain_prefix<'b>(text: &str, base: Option<&'b Url>) -> Option<&'b str> {
    if let Some(data) = text.strip_prefix("data:") {
        return is_plain_data(data).then_some("");
    } else if !is_plain(text.as_bytes()) {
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
    // The bytes that no part of a web URL changes or gives a meaning beyond the usual one. Written
    // as comparisons, and folded with no early exit, this compiles to vector instructions.
    let is_kept = |byte: u8| {
        let within = |first: u8, last: u8| byte.wrapping_sub(first) <= last - first;
        within(b'a', b'z')
            | within(b'?', b'Z')
            | within(b'(', b';')
            | within(b'#', b'&')
            | (byte == b'!')
            | (byte == b'=')
            | (byte == b'_')
            | (byte == b'~')
    };
    let may_be_dot = |byte: u8| (byte == b'.') | (byte == b'%');
    let may_follow = |before: u8, byte: u8| is_kept(byte) & !((before == b'/') & may_be_dot(byte));
    let are_plain =
        |block: &[u8; 17]| (0..16).fold(true, |all, at| all & may_follow(block[at], block[at + 1]));
    bytes.first().is_none_or(|&first| may_follow(b'/', first))
        && match bytes.last_chunk() {
            Some(last) => {
                (0..).map_while(|it| window(bytes, 16 * it)).all(are_plain) && are_plain(last)
            }
            None => bytes.windows(2).all(|pair| may_follow(pair[0], pair[1])),
        }
}

/// An image that is written into the page can be longer than all its other links together.
fn is_plain_data(data: &str) -> bool {
    let is_kept = |byte: u8| byte.is_ascii_graphic() & (byte != b'?') & (byte != b'#');
    !data.starts_with('/') && data.bytes().fold(true, |all, byte| all & is_kept(byte))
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
