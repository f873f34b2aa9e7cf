//! URLs as authors must write them, which is stricter than what a browser can parse.
//!
//! <https://url.spec.whatwg.org/#url-writing>

use std::net::Ipv4Addr;

use tureen_address::Url;

use super::super::{NONCONFORMING_URL, SUSPICIOUS_VALUE};
use super::words::is_among;
use super::{Flaw, Verdict, mime};
use crate::check::rules::urls::is_plainly_fine;

/// The schemes that always have a host.
const SPECIAL: [&str; 5] = ["https", "http", "ftp", "ws", "wss"];

/// The ASCII characters that a URL may hold as they are.
static IS_UNIT: [bool; 256] = {
    let (mut all, mut byte) = ([false; 256], 0u8);
    while byte < 128 {
        all[byte as usize] = byte.is_ascii_alphanumeric()
            || matches!(
                byte,
                b'!' | b'$' | b'&'..=b'/' | b':' | b';' | b'=' | b'?' | b'@' | b'_' | b'~'
            );
        byte += 1;
    }
    all
};

/// Passes most URLs at a glance, as they are written. The others may still be valid.
#[inline]
pub fn is_plain(written: &str) -> bool {
    let bytes = written.as_bytes();
    // An `&` could start a reference to any character.
    let is_plain = |byte: &u8| IS_UNIT[usize::from(*byte)] & (*byte != b'&');
    matches!(bytes.first(), Some(b'/' | b'h'))
        && bytes.iter().fold(true, |all, byte| all & is_plain(byte))
        && is_plainly_fine(bytes)
        && !written.contains("..")
}

fn flaw(why: impl Into<crate::check::draft::Words>) -> Flaw {
    Flaw::new(why).of(NONCONFORMING_URL)
}

pub fn scheme_of(url: &str) -> Option<&str> {
    let is_in_scheme = |it: &u8| it.is_ascii_alphanumeric() || b"+-.".contains(it);
    let (scheme, rest) = url.split_at(url.bytes().take_while(is_in_scheme).count());
    (rest.starts_with(':') && scheme.starts_with(|it: char| it.is_ascii_alphabetic()))
        .then_some(scheme)
}

pub fn non_empty(value: &str) -> Verdict {
    if value.trim_ascii().is_empty() { Err(flaw("it cannot be empty")) } else { url(value) }
}

pub fn absolute(value: &str) -> Verdict {
    scheme_of(value).ok_or_else(|| flaw("expected a whole URL, with its scheme"))?;
    url(value)
}

pub fn web_urls(value: &str) -> Verdict {
    value.split_ascii_whitespace().try_for_each(|word| match scheme_of(word) {
        Some(scheme) if !is_among(scheme, &SPECIAL[..2]) => Err(flaw("expected http or https")),
        _ => url(word).map_err(Flaw::in_part),
    })
}

/// A URL, which may be relative or empty and may have whitespace around it.
pub fn url(value: &str) -> Verdict {
    let url = value.trim_ascii();
    let scheme = scheme_of(url);
    let is = |name: &str| scheme.is_some_and(|it| it.eq_ignore_ascii_case(name));
    let mut rest = scheme.map_or(url, |scheme| &url[scheme.len() + 1..]);
    let is_special = scheme.is_some_and(|it| is_among(it, &SPECIAL));
    if is("javascript") {
        // It holds code, which nobody writes with percent signs.
        return Ok(());
    }
    if let Some(after_slashes) = rest.strip_prefix("//") {
        let end = after_slashes.bytes().position(|it| matches!(it, b'/' | b'?' | b'#'));
        let host;
        (host, rest) = after_slashes.split_at(end.unwrap_or(after_slashes.len()));
        if !host.is_empty() || is_special || scheme.is_none() {
            authority(host, scheme.unwrap_or("https"))?;
        }
    } else if is_special || is("file") {
        return Err(flaw("two slashes must follow the scheme"));
    }
    let (before, fragment) = rest.split_once('#').unwrap_or((rest, ""));
    if let Some(wrong) = first_non_unit(before).or_else(|| first_non_unit(fragment)) {
        let is_web = is_special || scheme.is_none();
        return Err(match wrong {
            // A browser sends a space so.
            ' ' if is_web => unescaped(wrong).meant(url.replace(' ', "%20"), true),
            _ => unescaped(wrong),
        });
    }
    if is("data") { data(before, before.len() < rest.len()) } else { Ok(()) }
}

fn first_non_unit(text: &str) -> Option<char> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    loop {
        at += bytes[at..].iter().position(|&byte| !IS_UNIT[usize::from(byte)])?;
        let character = text[at..].chars().next()?;
        let is_fine = match u32::from(character) {
            0x25 => {
                bytes.get(at + 1..at + 3).is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit))
            }
            ..0xA0 | 0xFDD0..=0xFDEF => false,
            code => code & 0xFFFE != 0xFFFE,
        };
        if !is_fine {
            return Some(character);
        }
        at += character.len_utf8();
    }
}

fn unescaped(character: char) -> Flaw {
    let bytes = character.to_string().into_bytes();
    let escape: String = bytes.iter().map(|byte| format!("%{byte:02X}")).collect();
    let shown = match character {
        '%' => return flaw("two hex digits must follow %").help("write the sign itself as %25"),
        '\\' => return flaw("a URL cannot hold a backslash").help("write / or %5C"),
        '\t' | '\n' | '\r' => return flaw("a URL cannot hold a tab or a line end"),
        ' ' => "a space".to_owned(),
        '#' => "a second #".to_owned(),
        _ if character.is_ascii_graphic() => character.to_string(),
        _ => format!("U+{:04X}", u32::from(character)),
    };
    flaw(format!("a URL cannot hold {shown}")).help(format!("write it as {escape}"))
}

/// A host with its port.
fn authority(written: &str, scheme: &str) -> Verdict {
    let is_name = |it: u8| it.is_ascii_alphanumeric() || matches!(it, b'-' | b'.' | b'_');
    if written.starts_with('.') || written.contains("..") {
        return Err(flaw("a part of its host's name is empty"));
    }
    let last_label = written.rsplit('.').next().unwrap_or_default();
    if written.bytes().all(is_name)
        && last_label.starts_with(|it: char| it.is_ascii_alphabetic())
        && !written.contains("--")
    {
        return Ok(());
    }
    if written.contains('@') {
        return Err(flaw("a URL cannot hold a user's name or password"));
    }
    let mut parts = written.split(['[', ']']);
    if let Some(wrong) = parts.find_map(first_non_unit) {
        return Err(unescaped(wrong));
    }
    let parsed = Url::parse(&format!("{scheme}://{written}/"));
    let parsed = parsed.map_err(|error| flaw(format!("its host cannot be read: {error}")))?;
    match parsed.host() {
        Some(host)
            if host.parse::<Ipv4Addr>().is_ok() && written.split(':').next() != Some(host) =>
        {
            Err(flaw(format!("write the address as {host}")))
        }
        _ => Ok(()),
    }
}

/// <https://www.rfc-editor.org/rfc/rfc2397>
fn data(content: &str, has_fragment: bool) -> Verdict {
    let expected = || flaw("expected a type, a comma and the data: data:text/plain,soup");
    let (header, body) = content.split_once(',').ok_or_else(expected)?;
    let kind = header.split(';').next().unwrap_or_default();
    if !kind.is_empty() {
        mime::mime_type(kind).map_err(|_| expected())?;
    }
    let is_in_base64 =
        |it: u8| it.is_ascii_alphanumeric() || matches!(it, b'+' | b'/' | b'=' | b'%');
    if header.ends_with(";base64") && !body.bytes().all(is_in_base64) {
        return Err(flaw("the data is not base64"));
    }
    if has_fragment {
        return Err(flaw("the data ends at the #").of(SUSPICIOUS_VALUE).help("write it as %23"));
    }
    Ok(())
}
