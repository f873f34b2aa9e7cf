//! URLs that a browser cannot follow, or that parsers take to different hosts.

use std::sync::LazyLock;

use tureen_address::{Address, Mailto, Readings, Url};

use super::diagnostic::{Finding, quote};
use super::page::{Mark, Page, starts_with};
use super::rules;
use crate::names::Name;
use crate::tokenizer::AttributeRecord;

/// Stands for the page's own address, which the checker does not know.
static BASE: LazyLock<Option<Url>> = LazyLock::new(|| Url::parse("https://page.invalid/").ok());

/// The placeholders of mailing tools and of templates that are filled in by scripts.
const PLACEHOLDERS: [&str; 8] = ["{", "*|", "%%", "[[", "[%", "$", "<", "%7B"];

fn url_attributes(name: Name) -> &'static [&'static str] {
    match name {
        Name::A | Name::AREA | Name::LINK | Name::BASE | Name::USE | Name::IMAGE => &["href"],
        Name::IMG | Name::SCRIPT | Name::IFRAME | Name::FRAME | Name::EMBED => &["src"],
        Name::AUDIO | Name::SOURCE | Name::TRACK => &["src"],
        Name::VIDEO => &["src", "poster"],
        Name::FORM => &["action"],
        Name::INPUT | Name::BUTTON => &["src", "formaction"],
        Name::OBJECT => &["data"],
        Name::BLOCKQUOTE | Name::Q | Name::INS | Name::DEL => &["cite"],
        _ => &[],
    }
}

#[inline]
pub(super) fn report(page: &Page<'_>, element: u32, mark: &Mark, found: &mut Vec<Finding>) {
    for name in url_attributes(mark.name) {
        if let Some(attribute) = page.attribute(element, name)
            && !is_plainly_fine(attribute.value.of(page.text).as_bytes())
            && !page.has_template_syntax(attribute.value)
        {
            found.extend(examine(page, attribute));
        }
    }
}

/// A path, or a web URL whose host is an ordinary name. Parsing those would cost more than all
/// the other rules together.
fn is_plainly_fine(url: &[u8]) -> bool {
    let is_ordinary =
        |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_');
    let openings = [&b"https://"[..], b"http://", b"//"];
    let after_slashes = openings.iter().find_map(|opening| url.strip_prefix(*opening));
    let rest = after_slashes.unwrap_or(url.strip_prefix(b"/").unwrap_or(url));
    let (first, after) = rest.split_at(rest.iter().take_while(|byte| is_ordinary(byte)).count());
    if !matches!(after.first(), None | Some(b'/' | b'?' | b'#')) {
        return starts_with(url, "data:") || starts_with(url, "javascript:");
    }
    let last_label = first.rsplit(|&byte| byte == b'.').next().unwrap_or_default();
    after_slashes.is_none()
        || last_label.first().is_some_and(u8::is_ascii_alphabetic)
            && !first.windows(2).any(|pair| pair == b"--")
}

fn examine(page: &Page<'_>, attribute: &AttributeRecord) -> Option<Finding> {
    let (value, span) = (attribute.decoded_value(page.text), attribute.value);
    let before_query = value.split('?').next().unwrap_or_default();
    let is_display_name = starts_with(value.as_bytes(), "mailto:") && before_query.contains('@');
    if PLACEHOLDERS.iter().any(|it| before_query.contains(it)) && !is_display_name {
        return None;
    }
    if let Some(mailto) = Mailto::parse(&value) {
        return mailto.recipients().iter().find_map(|recipient| {
            let address = recipient.as_str();
            let error = Address::parse(address, tureen_address::Rule::Rfc6531).err()?;
            let is_excused = PLACEHOLDERS.iter().any(|it| address.contains(it))
                || Address::parse(address, tureen_address::Rule::Html).is_ok();
            let message = format!("\"{}\" is not an email address", quote(address));
            let finding = Finding::new(rules::INVALID_MAILTO, span, message);
            (!is_excused).then(|| finding.label(error.to_string().replace(char::is_control, " ")))
        });
    }
    let readings = Readings::with_base(value.trim_ascii(), BASE.as_ref()?);
    let url = match readings.whatwg() {
        Ok(url) => url,
        Err(error) => {
            let message = format!("a browser cannot follow \"{}\": {error}", quote(&value));
            return Some(Finding::new(rules::INVALID_URL, span, message));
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
    let finding = Finding::new(rules::AMBIGUOUS_URL, span, message);
    Some(finding.help("write the scheme, two slashes and the plain host name"))
}
