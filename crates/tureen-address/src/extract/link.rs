//! Where a link starts and ends: GitHub's autolink rules, extended for brackets, quotes, Markdown,
//! JSON and CJK punctuation.
//!
//! Only what belongs to the sentence is left out. What makes a link bad stays in, so that stage two
//! drops the whole of it.
//!
//! <https://github.github.com/gfm/#autolinks-extension->

use std::mem::take;

use super::characters::{continues_word, ends_link, is_letter, is_symbol, is_trailing_punctuation};
use super::runs::{escape_tail, leading, starts_with_in_any_case, steps, trailing};
use super::{Extractor, address, tld};
use crate::url::is_scheme_character;

/// The longest URL that Chromium opens.
pub(super) const MAX_LINK: usize = 2 << 20;
pub(super) const MAX_SCHEME: usize = 64;
const MAX_HOST: usize = 255;
/// What parts the items of a list or the cells of a row.
const SEPARATORS: [char; 3] = [',', ';', '|'];

/// The scheme with which `before` ends. It is empty if there is none.
pub(super) fn scheme<'t>(extractor: &Extractor, before: &'t str) -> &'t str {
    let word = trailing(before, is_scheme_character);
    let word = &word[escape_tail(&before[..before.len() - word.len()], word)..];
    let word = word.trim_start_matches(|c: char| !c.is_ascii_alphabetic());
    if extractor.wants(word) {
        return word;
    }
    // `here.https://` lacks a space, but `git+https://` and `shttp://` are other schemes.
    let last_word = trailing(word, |c| c.is_ascii_alphabetic() || c == '+');
    if extractor.wants(last_word) || word.len() > MAX_SCHEME { last_word } else { word }
}

/// Whether a `www.` after `before` starts a name, and is not the middle of a name or a path.
pub(super) fn can_start_host(before: &str) -> bool {
    let word = trailing(before, continues_word);
    if !word.is_empty() {
        return escape_tail(&before[..before.len() - word.len()], word) == word.len();
    }
    !before.ends_with('@')
        && !before
            .strip_suffix(['.', '-', '_', '/', '\\'])
            .is_some_and(|it| it.ends_with(continues_word))
}

/// A link that is being grown from the start of its authority.
pub(super) struct Link<'t> {
    /// From the authority on.
    rest: &'t str,
    /// The character before the link, whose partner ends it.
    opener: Option<char>,
    /// Whether it stands between double quotes, where `\n` is a line break.
    is_in_string: bool,
    /// What else ends it in this kind of text, as a comma does in a table.
    more_ends: Option<[char; 2]>,
    /// What closes the markup around it that says exactly where it ends: `<…>`, `](…)` or `="…"`.
    explicit_end: Option<char>,
}

impl<'t> Link<'t> {
    pub fn new(
        before: &str,
        rest: &'t str,
        is_in_string: bool,
        more_ends: Option<[char; 2]>,
    ) -> Link<'t> {
        let explicit_end = match before.as_bytes() {
            [.., b'<'] => Some('>'),
            [.., b']', b'('] => Some(')'),
            [.., b'=', b'"'] => Some('"'),
            _ => None,
        };
        Link { rest, opener: before.chars().next_back(), is_in_string, more_ends, explicit_end }
    }

    /// Whether `c` ends the link wherever it stands.
    fn is_end(&self, c: char) -> bool {
        match c {
            _ if self.more_ends.is_some_and(|ends| ends.contains(&c)) => true,
            // A cell of a table, or the label in Slack's `<url|label>`.
            '|' => matches!(self.opener, Some('|' | '<')),
            // Curly quotes that were decoded with the wrong encoding.
            char::REPLACEMENT_CHARACTER => self.opener == Some(c),
            _ => ends_link(c),
        }
    }

    /// The authority as a browser would take it, if that has a user name. Passwords hold all kinds
    /// of punctuation, so the rules for a host would cut it short.
    pub fn authority_with_user(&self) -> Option<&'t str> {
        let after_host = &self.rest[self.authority().len()..];
        if after_host.strip_prefix(SEPARATORS).is_some_and(address::starts_with_one) {
            return None;
        }
        let is_closer = |c| match self.opener {
            Some('\'') => c == '\'',
            Some('(') => c == ')',
            Some('[') => c == ']',
            _ => false,
        };
        let in_authority = |c| !self.is_end(c) && !is_closer(c) && !matches!(c, '/' | '?' | '#');
        let user = leading(self.rest, in_authority).rfind('@')? + 1;
        Some(&self.rest[..user + Link { rest: &self.rest[user..], ..*self }.authority().len()])
    }

    /// The host and port, up to the path or to the punctuation of the sentence.
    pub fn authority(&self) -> &'t str {
        let is_ipv6 = |c: char| c.is_ascii_hexdigit() || matches!(c, ':' | '.');
        let literal = self.rest.strip_prefix('[').map(|rest| leading(rest, is_ipv6).len() + 1);
        let start = literal.map_or(0, |end| end + usize::from(self.rest[end..].starts_with(']')));
        let (mut has_placeholder, mut reads_escape) = (false, self.is_in_string);
        for (at, c) in self.rest[start..].char_indices() {
            steps(1);
            has_placeholder |= c == '{';
            let (before, after) = self.rest.split_at(start + at);
            let is_end = match c {
                '/' | '?' | '#' | ',' | ';' | '!' | '\'' | '’' | '&' | '|' | '~' | '(' | ')' => {
                    true
                }
                // `shop[.]example` is a link that someone has disarmed, and `*.shop` a pattern.
                '[' => !after.starts_with("[.]"),
                ']' => !before.ends_with("[."),
                '*' => !after.starts_with("*.") || !(before.is_empty() || before.ends_with('.')),
                '}' => !has_placeholder,
                '\\' => take(&mut reads_escape) && is_escaped_break(after, true),
                '.' if after.starts_with("...") && !before.ends_with('.') => {
                    is_prose_after_host(before, after.trim_start_matches('.'))
                }
                _ if self.is_end(c) => true,
                _ => !c.is_ascii() && !continues_word(c) && is_prose_after_host(before, after),
            };
            if is_end {
                return before;
            }
        }
        self.rest
    }

    /// All of the link from its `authority` on.
    pub fn grow(&self, authority: &str) -> &'t str {
        let after = &self.rest[authority.len()..];
        let has_path = after.starts_with(['/', '?', '#']);
        if has_path && let Some(length) = self.explicit_length(after) {
            return &self.rest[..authority.len() + length];
        }
        let (length, closed) = if has_path { self.path(after) } else { (0, 0) };
        let mut end = authority.len() + length;
        // In a JSON string, the backslash belongs to the quote.
        if self.rest[end..].starts_with(['"', '\'']) {
            end -= trailing(&self.rest[..end], |c| c == '\\').len();
        }
        let kept = if closed > 0 { authority.len() + closed } else { 0 };
        // Quotes and angle brackets show where the link ends, whatever is open in it.
        if has_path && !self.rest[end..].starts_with(['"', '\'', '`', '>']) {
            end -= aside(&self.rest[authority.len() + closed..end]);
        }
        &self.rest[..kept + trim(&self.rest[kept..end], has_path).len()]
    }

    /// The length of the path, query and fragment, if the markup around the link closes after them.
    fn explicit_length(&self, text: &str) -> Option<usize> {
        let end = self.explicit_end?;
        let mut depth = 0_usize;
        for (at, c) in text.char_indices() {
            steps(1);
            match c {
                _ if c == end && depth == 0 => return Some(at),
                // Slack's label follows the bar.
                '|' if end == '>' => return Some(at),
                // An escape, or the start of another link.
                '\\' => return None,
                '(' if text[..at].ends_with(']') => return None,
                '(' if end == ')' => depth += 1,
                ')' if end == ')' => depth -= 1,
                _ if self.is_end(c) => return None,
                _ => {}
            }
        }
        None
    }

    /// The length of the path, query and fragment, and of that up to the last quote it closes.
    fn path(&self, text: &str) -> (usize, usize) {
        let mut pairs = Pairs::default();
        let mut is_in_fragment = false;
        let (mut closed, mut is_in_query, mut reads_escape) = (0, false, self.is_in_string);
        for (at, c) in text.char_indices() {
            steps(1);
            if c.is_ascii_alphanumeric() {
                continue;
            }
            is_in_query |= c == '?';
            is_in_fragment |= c == '#';
            let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
            let is_end = match c {
                _ if self.is_end(c) => true,
                '\'' if pairs.is_quoted => {
                    (pairs.is_quoted, closed) = (false, at + 1);
                    false
                }
                '\'' if self.opener != Some(c) && before.ends_with(['=', '(']) => {
                    pairs.is_quoted = true;
                    false
                }
                '\'' | '’' => self.is_closing_quote(after),
                ')' | ']' | '}' => {
                    !pairs.close(c) && (c != ')' || self.is_closing_parenthesis(after))
                }
                '\\' => take(&mut reads_escape) && is_escaped_break(&text[at..], false),
                '[' if is_footnote(before, after) || is_forum_tag(after) => true,
                '[' if (is_in_fragment || !is_in_query) && is_label(before, after) => true,
                _ if SEPARATORS.contains(&c) => starts_next_item(after, is_in_query),
                '&' => ["lt;", "gt;", "quot;", "nbsp;"].iter().any(|it| after.starts_with(it)),
                '*' => self.opener == Some('*') && after.starts_with('*'),
                _ => {
                    pairs.open(c);
                    false
                }
            };
            if is_end {
                return (at, closed);
            }
        }
        (text.len(), closed)
    }

    /// As against an apostrophe.
    fn is_closing_quote(&self, after: &str) -> bool {
        match self.opener {
            Some('\'' | '‘') => !after.starts_with(continues_word),
            _ => after.starts_with([',', ';', ':', ')', ']', '}']),
        }
    }

    /// For a `)` with no partner inside the link. GitHub keeps one in the middle.
    fn is_closing_parenthesis(&self, after: &str) -> bool {
        let goes_on = |c: char| c.is_ascii_alphanumeric() || "+/=&%#".contains(c);
        self.opener == Some('(') || !after.starts_with(goes_on)
    }
}

/// The brackets and the quote that were opened inside the link.
#[derive(Default)]
struct Pairs {
    depths: [usize; 3],
    is_quoted: bool,
}

impl Pairs {
    fn open(&mut self, c: char) {
        if let Some(kind) = "([{".find(c) {
            self.depths[kind] += 1;
        }
    }

    /// Whether `c` has a partner.
    fn close(&mut self, c: char) -> bool {
        let kind = ")]}".find(c).filter(|&kind| self.depths[kind] > 0);
        kind.map(|kind| self.depths[kind] -= 1).is_some()
    }
}

/// Whether `text`, at a link's first backslash, starts with `\n`, `\r` or `\t` and then with what
/// cannot be more of the link, as the rest of `docs\readme.txt` or of `pay.test\t.shop.test` can.
fn is_escaped_break(text: &str, is_in_host: bool) -> bool {
    let mut rest = text;
    while let [b'\\', b'n' | b'r' | b't', ..] = rest.as_bytes() {
        steps(2);
        rest = &rest[2..];
    }
    let word = leading(rest, |c| is_letter(c) || "-_.%".contains(c));
    let goes_on = match rest.as_bytes()[word.len()..] {
        [b'\\', b'n' | b'r' | b't' | b'u' | b'"', ..] => false,
        [b'\\' | b'/' | b'@', ..] | [b':', b'0'..=b'9', ..] => true,
        _ => false,
    };
    let is_prose = !goes_on && !word.trim_end_matches('.').contains('.');
    let is_next_item =
        || !is_in_host && (starts_with_in_any_case(rest, "www.") || address::starts_with_one(rest));
    rest.len() < text.len() && (is_prose || is_next_item())
}

/// Whether the `[` between `before` and `after` starts a mark such as `[^note]`, or `[2]` after
/// punctuation. Without that, `[2]` may be an index.
fn is_footnote(before: &str, after: &str) -> bool {
    let rest = match after.strip_prefix('^') {
        Some(label) if !before.ends_with('=') => {
            &label[leading(label, |c| is_letter(c) || c == '-' || c == '_').len()..]
        }
        _ if before.ends_with(['.', ',', ';', ':', '!', '?', ')']) => {
            &after[leading(after, |c| c.is_ascii_digit()).len()..]
        }
        _ => return false,
    };
    let goes_on = |c: char| c.is_ascii_alphanumeric() || "/=&%#".contains(c);
    rest.len() < after.len() && rest.strip_prefix(']').is_some_and(|it| !it.starts_with(goes_on))
}

/// Whether `after` is the rest of a BBCode tag such as `[/url]` or `[b]`.
fn is_forum_tag(after: &str) -> bool {
    const TAGS: [&str; 9] = ["url", "img", "quote", "code", "color", "size", "br", "hr", "*"];
    let rest = after.strip_prefix('/').unwrap_or(after);
    let name = leading(rest, |c| c.is_ascii_alphabetic() || c == '*');
    let follows = rest[name.len()..].strip_prefix(']');
    if rest.len() < after.len() {
        return !name.is_empty() && follows.is_some();
    }
    // A query may name a field `image[url]=`.
    TAGS.iter().any(|tag| tag.eq_ignore_ascii_case(name))
        && follows
            .map_or(rest[name.len()..].starts_with('='), |it| !it.starts_with(['=', '[', '&']))
        && follows.is_none_or(|it| it.starts_with(|c| !ends_link(c) && c != '.'))
}

/// Whether the `[` between `before` and `after` starts AsciiDoc's label, as in `/menu[prices]`, and
/// not a part of a name, as in `/[id]/menu` or `/menu[2].pdf`.
fn is_label(before: &str, after: &str) -> bool {
    let word = leading(after, |c| !ends_link(c) && c != '[' && c != ']');
    match after[word.len()..].strip_prefix(']') {
        _ if before.ends_with(['=', '_', '-', ']']) => false,
        Some(_) if !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()) => false,
        // A route's placeholder is a whole segment, in lower case.
        Some(_) if before.ends_with('/') && word.starts_with(|c: char| !c.is_uppercase()) => false,
        Some(rest) => {
            let rest = &rest
                [leading(rest, |c| c != '[' && is_trailing_punctuation(c) || c == ')').len()..];
            rest.chars().next().is_none_or(ends_link)
        }
        None => !after[word.len()..].starts_with(['[', '"', '\'', '>']),
    }
}

/// The length of the unclosed bracket and word with which `path` ends, as in `/x(see below)`.
fn aside(path: &str) -> usize {
    let word = trailing(path, |c| is_letter(c) || ".,:;!?'’-@".contains(c));
    let before = path[..path.len() - word.len()].strip_suffix(['(', '[', '{']);
    // After `=`, the bracket is part of a value.
    before.filter(|it| !it.ends_with('=')).map_or(0, |it| path.len() - it.len())
}

/// Whether `after`, which follows an ellipsis, or starts with a symbol or in a script that needs no
/// spaces, is the sentence going on after the complete host `before`, and not more of a name.
fn is_prose_after_host(before: &str, after: &str) -> bool {
    let label = trailing(before, |c| c.is_ascii_alphanumeric());
    let is_number = !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_digit());
    let is_complete = match before[..before.len() - label.len()].chars().next_back() {
        Some(':') => return true,
        Some('.') => is_number || !label.is_empty() && tld::is_known(label),
        Some(']') => true,
        _ => before == "localhost",
    };
    is_complete && {
        let after = &after[..after.floor_char_boundary(MAX_HOST)];
        let more = leading(after, |c| {
            !ends_link(c) && (!c.is_ascii() || is_letter(c) || c == '.' || c == '-')
        });
        let last_label = more.trim_end_matches('.').rsplit_once('.').map(|(_, last)| last);
        more.contains("www.") || !last_label.is_some_and(tld::is_known)
    }
}

/// Whether `text`, after a separator, is another link or address. A query can list addresses itself.
fn starts_next_item(text: &str, is_in_query: bool) -> bool {
    ["http://", "https://"].iter().any(|scheme| starts_with_in_any_case(text, scheme))
        || !is_in_query && address::starts_with_one(text)
}

/// Takes off the punctuation of the sentence, and anything like `&hl;`.
fn trim(mut link: &str, has_path: bool) -> &str {
    while let Some(last) = link.chars().next_back() {
        if !is_trailing_punctuation(last) && (has_path || last != '-') {
            break;
        }
        steps(1);
        let shorter = &link[..link.len() - last.len_utf8()];
        if is_symbol(last) && shorter.ends_with(['/', '=']) {
            // It is all of a page's name or of a value.
            break;
        }
        link = shorter;
        if last == ';' {
            let name = trailing(link, |c| c.is_ascii_alphanumeric());
            let before_entity = link[..link.len() - name.len()].strip_suffix('&');
            link = before_entity.filter(|_| !name.is_empty()).unwrap_or(link);
        }
    }
    link
}
