//! Where an email address starts and ends.
//!
//! Letters of any spaced script are taken in, though the HTML rule refuses them: `renée@shop.test`
//! must be dropped, not cut to `e@shop.test`.

use super::characters::{INVISIBLE, continues_word, ends_link};
use super::runs::{escape_tail, leading, trailing};
use super::tld;

fn is_in_word(c: char) -> bool {
    continues_word(c) || INVISIBLE.contains(&c)
}

/// Whether `text` starts with an ordinary address that no path or port follows.
pub(super) fn starts_with_one(text: &str) -> bool {
    let local_part = leading(text, |c| c.is_ascii_alphanumeric() || ".-_+'".contains(c));
    let Some(after) = text[local_part.len()..].strip_prefix('@') else { return false };
    let domain = domain(after);
    !local_part.is_empty()
        && domain.rsplit_once('.').is_some_and(|(_, last)| tld::is_known(last))
        && !after[domain.len()..].starts_with(['/', '\\', ':', '?', '#'])
}

/// The local part with which `before` ends, and whether it is sure where that starts. It is empty
/// if there is none.
pub(super) fn local_part(before: &str) -> (&str, bool) {
    if let Some(quoted) = quoted_word(before) {
        return (quoted, true);
    }
    // A local part may hold `?`, `|`, `^`, braces and backticks too, but in text they are markup.
    let word = trailing(before, |c| is_in_word(c) || ".-_+'’=/&%#$!*~@".contains(c));
    let earlier = &before[..before.len() - word.len()];
    // The tail of `"ann".lee@shop.test` would be someone else's address.
    if word.strip_prefix('.').is_some_and(|rest| rest.starts_with(continues_word))
        && let Some(quoted) = quoted_word(earlier).or(earlier.ends_with('"').then_some("\""))
    {
        return (&before[earlier.len() - quoted.len()..], true);
    }
    let (word, is_sure) = without_prefix(&word[escape_tail(earlier, word)..]);
    let word = word.trim_start_matches(|c| !continues_word(c) && !matches!(c, '_' | '+' | '@'));
    (if word.contains(continues_word) { word } else { "" }, is_sure)
}

/// The `"word"` with which `before` ends.
fn quoted_word(before: &str) -> Option<&str> {
    let inside = before.strip_suffix('"')?;
    let content = trailing(inside, |c| !ends_link(c));
    let is_quoted = inside[..inside.len() - content.len()].ends_with('"');
    let is_word = content.ends_with(continues_word);
    (is_quoted && is_word).then(|| &before[inside.len() - content.len() - 1..])
}

/// The `"@shop.test` with which `after` starts, if what looked like an address before it is only
/// the quoted local part of another. It is empty otherwise.
pub(super) fn rest_of_outer(after: &str) -> &str {
    let outer = after.strip_prefix("\"@").map(domain).filter(|domain| domain.contains('.'));
    outer.map_or("", |domain| &after[..2 + domain.len()])
}

/// Leaves out what runs into an address: the key of `to=ann`, a folder, an ellipsis or bold type.
/// Also tells whether that is sure.
///
/// The address of a bounce or a gateway holds `=` itself, as in `list+ann=shop.test`.
fn without_prefix(word: &str) -> (&str, bool) {
    let after_last = |word, mark| str::rsplit_once(word, mark).map_or(word, |(_, rest)| rest);
    let mut word = after_last(after_last(word, "..."), "**");
    if let Some((left, rest)) = word.split_once('=')
        && rest.contains('=')
        && is_label(left)
        && !left.contains('+')
        && !is_of_bounce(left)
    {
        word = rest;
    }
    let Some((left, value)) = word.rsplit_once('=') else { return (after_last(word, "/"), true) };
    let key = trailing(left, |c| continues_word(c) || matches!(c, '_' | '-' | '.'));
    let before_key = &left[..left.len() - key.len()];
    let is_inside = before_key.ends_with(['+', '=', '/']) && !word.starts_with('/');
    let is_domain = value.rsplit_once('.').is_some_and(|(_, last)| tld::is_known(last));
    let is_numbered = key.split('-').any(|part| part.parse::<u64>().is_ok());
    if is_inside {
        (word, true)
    } else if is_of_bounce(key) || is_domain && is_numbered {
        (&word[before_key.len()..], true)
    } else if is_domain && before_key.is_empty() && is_plain_name(key) {
        // `ann=shop.test@list.test` may be one address, or a key and another.
        (word, false)
    } else {
        (value, true)
    }
}

/// Whether the word could be the start of a local part, and is not a flag or a usual label.
fn is_plain_name(word: &str) -> bool {
    word.starts_with(continues_word) && !is_label(word) && !word.contains("user")
}

/// Whether the word starts as the return address of a mailing list does: `bounce-ann`.
fn is_of_bounce(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    ["bounce-", "bounces-", "-return-"].iter().any(|mark| word.contains(mark))
        && !["-to", "-address", "mail"].iter().any(|end| word.ends_with(end))
}

/// Whether the word is one that usually stands before an address, such as `to` or `e-mail`.
fn is_label(word: &str) -> bool {
    const LABELS: &str = "to from cc bcc sender recipient contact address author owner reviewer \
        assignee maintainer support info help sales group smtp sip sips xmpp acct";
    let word = word.to_ascii_lowercase();
    word.contains("mail")
        || word.split(['_', '-']).any(|part| LABELS.split(' ').any(|label| label == part))
}

/// Whether what follows `before` is part of a `mailto:` URL, and so is percent-encoded.
pub(super) fn is_in_mailto(before: &str) -> bool {
    let url = trailing(before, |c| !ends_link(c) && !matches!(c, ')' | ']' | '|'));
    url.to_ascii_lowercase().contains("mailto:")
}

/// Whether `before` ends with the `user:` of `user:password@host`. Nothing but the word tells that
/// from a label, so it must look like an account: in lower case, and not a usual label.
pub(super) fn ends_with_user(before: &str) -> bool {
    let Some(before) = before.strip_suffix(':') else { return false };
    let word = trailing(before, |c| continues_word(c) || matches!(c, '_' | '-' | '.'));
    let word = &word[escape_tail(&before[..before.len() - word.len()], word)..];
    word.starts_with(|c: char| c.is_ascii_lowercase())
        && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-'))
        && !is_label(word)
        && !ends_with_vcard_property(before)
}

/// As in `EMAIL;type=work`, and Apple's `item1.EMAIL;type=pref`.
fn ends_with_vcard_property(before: &str) -> bool {
    let property = trailing(before, |c| c.is_ascii_alphanumeric() || "-;=,\"".contains(c));
    property.get(.."EMAIL;".len()).is_some_and(|it| it.eq_ignore_ascii_case("EMAIL;"))
}

/// The domain with which `after` starts, with any further `@`. It is empty if there is none.
pub(super) fn domain(after: &str) -> &str {
    if let Some(inside) = after.strip_prefix('[') {
        let length = leading(inside, |c| c.is_ascii_alphanumeric() || c == '.' || c == ':').len();
        let is_literal = inside[length..].starts_with(']') && inside[..length].contains(['.', ':']);
        return if is_literal { &after[..length + 2] } else { "" };
    }
    let mut length = 0;
    loop {
        length += leading(&after[length..], |c| is_in_word(c) || c == '_' || c == '@').len();
        let (name, rest) = after.split_at(length);
        if !rest.starts_with(['.', '-']) || rest.starts_with("...") || is_dash(name, rest) {
            let name = name.trim_end_matches(|c| c == '.' || INVISIBLE.contains(&c));
            return if name.contains(continues_word) { name } else { "" };
        }
        length += 1;
    }
}

/// Whether `rest` starts with two hyphens that are a dash after the complete domain `name`.
fn is_dash(name: &str, rest: &str) -> bool {
    rest.starts_with("--") && {
        let label = trailing(name, |c| c.is_ascii_alphabetic());
        name[..name.len() - label.len()].ends_with('.') && tld::is_known(label)
    }
}

/// How many underscores on each side are emphasis, as in `_ann@shop.test_`.
pub(super) fn emphasis(local_part: &str, domain: &str) -> usize {
    leading(local_part, |c| c == '_').len().min(trailing(domain, |c| c == '_').len())
}

/// The `:path` that makes an address a remote for git or scp. It is empty if there is none.
pub(super) fn remote_path<'t>(local_part: &str, after: &'t str) -> &'t str {
    let Some(rest) = after.strip_prefix(':') else { return "" };
    let path = leading(rest, |c| c.is_ascii_alphanumeric() || "._~/-".contains(c));
    let path = path.trim_end_matches('.');
    let is_path = path.contains(['/', '~']) || path.ends_with(".git") || local_part == "git";
    if is_path && !path.is_empty() { &after[..=path.len()] } else { "" }
}
