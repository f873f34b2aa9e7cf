//! URLs that a browser cannot follow, or that parsers take to different hosts.

use std::borrow::Cow;
use std::sync::LazyLock;

use tureen_address::{Address, Mailto, Readings, Url};

use super::wording::quote;
use super::{Context, Family, Report};
use crate::check::draft::Draft;
use crate::check::intent::{Element, starts_with};
use crate::check::rule::declare_rules;
use crate::document::mapped::Mapped;
use crate::links::urls_in;
use crate::scan::{byte_set, contains_any};
use crate::source::Span;
use crate::spec::attributes::{self, ValueKind};
use crate::tokenizer::AttributeRecord;

declare_rules! {
    Markup, on by default;
    Error "invalid-url" as INVALID_URL: "a browser cannot parse this URL" {
        reason: "The link leads nowhere, or the resource is never fetched. URLs are checked in \
            every attribute that holds them, such as `srcset`, `ping` and `style`.",
        bad: r#"<a href="https://shop.example:port/">Leek</a>"#,
        good: r#"<a href="https://shop.example:8080/">Leek</a>"#,
    }
    Warning "ambiguous-url" as AMBIGUOUS_URL: "parsers disagree on the host of this URL" {
        reason: "A browser goes to one host while a server or a filter may see another, which is \
            how allowlists are bypassed.",
        bad: r#"<a href="https://pay.test\@shop.example/">Pay</a>"#,
        good: r#"<a href="https://pay.test/">Pay</a>"#,
    }
    Error "invalid-mailto" as INVALID_MAILTO: "a `mailto:` link names no valid address" {
        reason: "The visitor's mail program opens with an address that cannot be delivered to.",
        bad: r#"<a href="mailto:cook.shop.example">Write</a>"#,
        good: r#"<a href="mailto:cook@shop.example">Write</a>"#,
    }
}

/// Stands for the page's own address, which the checker does not know.
static BASE: LazyLock<Option<Url>> = LazyLock::new(|| Url::parse("https://page.invalid/").ok());

/// The placeholders of mailing tools and of templates that are filled in by scripts.
const PLACEHOLDERS: [&str; 8] = ["{", "*|", "%%", "[[", "[%", "$", "<", "%7B"];

pub struct Urls;

impl<'t> Family<'t> for Urls {
    fn new(_: Context<'t>) -> Self {
        Urls
    }

    #[inline]
    fn element(&mut self, element: Element<'t>, report: &mut Report) {
        let text = element.tree().masked_text().as_bytes();
        for attribute in element.attributes() {
            let is_plain_link = || {
                matches!(&text[attribute.name.range()], b"href" | b"src")
                    && is_plainly_fine(&element.tree().text().as_bytes()[attribute.value.range()])
            };
            if attribute.may_hold_urls() && !is_plain_link() {
                in_attribute(element, attribute, report);
            }
        }
    }
}

/// Whether these rules report an error in the attribute, which others then need not.
pub(super) fn finds_error_in(element: Element<'_>, attribute: &AttributeRecord) -> bool {
    let mut found = Report::default();
    in_attribute(element, attribute, &mut found);
    found.0.iter().any(|draft| draft.rule != AMBIGUOUS_URL)
}

fn in_attribute(element: Element<'_>, attribute: &AttributeRecord, report: &mut Report) {
    let tree = element.tree();
    let (name, written) = (attribute.name.of(tree.masked_text()), attribute.value.of(tree.text()));
    // Most styles have no `url(`, and need not be read.
    let is_style = name.eq_ignore_ascii_case("style");
    if is_style && !contains_any(written.as_bytes(), *b"(&") {
        return;
    }
    let owner = element.name().within(element.namespace());
    let Some(kind) = attributes::url_kind(owner, name.as_bytes(), |it| element.value(it)) else {
        return;
    };
    if kind == ValueKind::Url && is_plainly_fine(written.as_bytes())
        || tree.has_template_syntax(attribute.value)
    {
        return;
    }
    let (value, mut drafts) = (attribute.decoded_value(tree.text()), Vec::new());
    if kind == ValueKind::Url {
        drafts.extend(examine(&value, attribute.value));
    } else {
        urls_in(kind, Mapped::plain(&value), |url, _| {
            if !is_plainly_fine(url.text.as_bytes()) {
                // Character references shift the offsets, and then the whole value is marked.
                let (part, start) = (url.span(), attribute.value.start);
                let exact = Span { start: start + part.start, end: start + part.end };
                let is_exact = matches!(value, Cow::Borrowed(_));
                drafts.extend(examine(&url.text, if is_exact { exact } else { attribute.value }));
            }
        });
    }
    // A browser ignores a repeated attribute, which is reported as that.
    if !drafts.is_empty()
        && element.attribute(&name.to_ascii_lowercase()).is_some_and(|it| it.name == attribute.name)
    {
        report.extend(drafts);
    }
}

/// A path, or a web URL whose host is an ordinary name. Parsing those would cost more than all
/// the other rules together.
pub(super) fn is_plainly_fine(url: &[u8]) -> bool {
    let (rest, has_host) = match url {
        [b'/', letter, ..] if letter.is_ascii_alphanumeric() => return true,
        [b'h', b't', b't', b'p', b's', b':', b'/', b'/', rest @ ..]
        | [b'h', b't', b't', b'p', b':', b'/', b'/', rest @ ..]
        | [b'/', b'/', rest @ ..] => (rest, true),
        [b'/', rest @ ..] | rest => (rest, false),
    };
    let length = rest.iter().position(|&byte| !IS_IN_ORDINARY_NAMES[usize::from(byte)]);
    let (first, after) = rest.split_at(length.unwrap_or(rest.len()));
    if !matches!(after.first(), None | Some(b'/' | b'?' | b'#')) {
        return starts_with(url, "data:") || starts_with(url, "javascript:");
    }
    let last_label = || first.rsplit(|&byte| byte == b'.').next().unwrap_or_default();
    !has_host
        || last_label().first().is_some_and(u8::is_ascii_alphabetic)
            && !(contains_any(first, *b"-") && first.windows(2).any(|pair| pair == b"--"))
}

static IS_IN_ORDINARY_NAMES: [bool; 256] =
    byte_set(b"-._0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");

fn examine(value: &str, span: Span) -> Option<Draft> {
    let before_query = value.split('?').next().unwrap_or_default();
    let is_display_name = starts_with(value.as_bytes(), "mailto:") && before_query.contains('@');
    if PLACEHOLDERS.iter().any(|it| before_query.contains(it)) && !is_display_name {
        return None;
    }
    if let Some(mailto) = Mailto::parse(value) {
        return mailto.recipients().iter().find_map(|recipient| {
            let address = recipient.as_str();
            let error = Address::parse(address, tureen_address::Rule::Rfc6531).err()?;
            let is_excused = PLACEHOLDERS.iter().any(|it| address.contains(it))
                || Address::parse(address, tureen_address::Rule::Html).is_ok();
            let message = format!("\"{}\" is not an email address", quote(address));
            let draft = INVALID_MAILTO.at(span, message);
            (!is_excused).then(|| draft.label(error.to_string().replace(char::is_control, " ")))
        });
    }
    let readings = Readings::with_base(value.trim_ascii(), BASE.as_ref()?);
    let url = match readings.whatwg() {
        Ok(url) => url,
        Err(error) => {
            let message = format!("a browser cannot follow \"{}\": {error}", quote(value));
            return Some(INVALID_URL.at(span, message));
        }
    };
    if readings.agree() || !matches!(url.scheme(), "http" | "https" | "ftp" | "ws" | "wss") {
        return None;
    }
    let host = url.host().filter(|&host| host != "page.invalid").unwrap_or("the page's own host");
    let other = match readings.urlsplit().map(|split| split.host()) {
        Ok(Some(other)) => format!("read the host as {}", quote(other)),
        Ok(None) => "find no host".to_owned(),
        Err(_) => "refuse it".to_owned(),
    };
    let message = format!("a browser takes this URL to {}, but other parsers {other}", quote(host));
    let draft = AMBIGUOUS_URL.at(span, message);
    Some(draft.help("write the scheme, two slashes and the plain host name"))
}
