//! The recipients of a `mailto:` URL (RFC 6068).

use std::ops::Range;

use percent_encoding::percent_decode_str;

use crate::url::is_trimmed;

/// The recipients that a `mailto:` URL names, before the `?` and in `to`, `cc` and `bcc`.
///
/// They are not checked: give each to [`Address::parse`](crate::Address::parse).
///
/// ```
/// let mailto = tureen_address::Mailto::parse("mailto:ann%40shop.test?cc=bo@shop.test").unwrap();
/// let recipients: Vec<_> = mailto.recipients().iter().map(|it| it.as_str()).collect();
/// assert_eq!(recipients, ["ann@shop.test", "bo@shop.test"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mailto {
    recipients: Vec<Recipient>,
}

/// One recipient of a [`Mailto`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipient {
    decoded: String,
    span: Range<usize>,
}

impl Mailto {
    /// `None` if `url` has another scheme.
    pub fn parse(url: &str) -> Option<Mailto> {
        let (scheme, rest) = url.trim_end_matches(is_trimmed).split_once(':')?;
        if !scheme.trim_start_matches(is_trimmed).eq_ignore_ascii_case("mailto") {
            return None;
        }
        let rest = rest.split_once('#').map_or(rest, |(rest, _)| rest);
        let (list, query) = rest.split_once('?').unwrap_or((rest, ""));
        let mut mailto = Mailto { recipients: Vec::new() };
        let mut at = scheme.len() + 1;
        mailto.add_list(list, at);
        at += list.len() + 1;
        for field in query.split('&') {
            if let Some((name, list)) = field.split_once('=')
                && ["to", "cc", "bcc"].iter().any(|it| name.eq_ignore_ascii_case(it))
            {
                mailto.add_list(list, at + name.len() + 1);
            }
            at += field.len() + 1;
        }
        Some(mailto)
    }

    /// The recipients, in order. A link that only shares a page has none.
    pub fn recipients(&self) -> &[Recipient] {
        &self.recipients
    }

    /// Mail programs also take semicolons and escaped commas between recipients.
    fn add_list(&mut self, list: &str, offset: usize) {
        let (mut start, mut at, mut is_quoted, mut is_escaped) = (0, 0, false, false);
        while at < list.len() {
            let rest = &list.as_bytes()[at..];
            let is_encoded = matches!(
                rest,
                [b'%', b'2', b'2' | b'c' | b'C', ..] | [b'%', b'5', b'c' | b'C', ..]
            );
            let length = if is_encoded { 3 } else { 1 };
            match &rest[..length] {
                _ if std::mem::take(&mut is_escaped) => {}
                b"\\" | b"%5c" | b"%5C" => is_escaped = is_quoted,
                b"\"" | b"%22" => is_quoted = !is_quoted,
                b"," | b";" | b"%2c" | b"%2C" if !is_quoted => {
                    self.add(&list[start..at], offset + start);
                    start = at + length;
                }
                _ => {}
            }
            at += length;
        }
        self.add(&list[start..], offset + start);
    }

    fn add(&mut self, written: &str, offset: usize) {
        let start = offset + written.len() - written.trim_start().len();
        let written = written.trim();
        let decoded = percent_decode_str(written).decode_utf8_lossy();
        let decoded = decoded.trim();
        let after_name = decoded.strip_suffix('>').and_then(|it| it.rsplit_once('<'));
        let decoded = after_name.map_or(decoded, |(_, address)| address).to_owned();
        if !decoded.is_empty() {
            self.recipients.push(Recipient { decoded, span: start..start + written.len() });
        }
    }
}

impl Recipient {
    /// The address, percent-decoded. Of `Ann <ann@shop.test>`, it is the part in brackets.
    pub fn as_str(&self) -> &str {
        &self.decoded
    }

    /// Its bytes in the URL.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}
