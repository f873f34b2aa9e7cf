//! Goes through a text from trigger to trigger, and can go on when more of it has arrived.
//!
//! Candidates do not overlap, but for addresses inside a link, and growing backwards stops at the
//! last candidate or `@`. So each byte is read a bounded number of times.

use std::borrow::Cow;
use std::ops::Range;

use percent_encoding::percent_decode_str;

use super::characters::{INVISIBLE, ends_link};
use super::link::{self, Link, MAX_LINK};
use super::quotes::Quotes;
use super::runs::{leading, starts_with_in_any_case};
use super::syntax::Cells;
use super::{Extractor, Find, Kind, Syntax, address, trigger};
use crate::Reason;

/// How far the rules look back from a trigger.
pub(super) const BEHIND: usize = 512;
/// How far the rules look on from a trigger: enough to see that a link is too long.
pub(super) const AHEAD: usize = MAX_LINK + 512;

#[derive(Clone, Debug, Default)]
pub(super) struct Scanner {
    /// Where the search for a trigger goes on.
    next: usize,
    /// No candidate starts before this.
    floor: usize,
    /// The end of the last link, up to which an `@` is inside it.
    link_end: usize,
    /// Whether `next` is in the rest of a link that is too long.
    is_skipping: bool,
    quotes: Quotes,
    /// Only in a table.
    cells: Option<Cells>,
}

/// The text around a trigger that the rules may see.
struct View<'t> {
    /// Ends where the rules must stop.
    text: &'t str,
    start: usize,
    /// `start`, or the scanner's floor if that is later.
    floor: usize,
    trigger: usize,
}

impl Scanner {
    /// The next candidate whose trigger starts before `limit`.
    pub fn next(&mut self, extractor: &Extractor, text: &str, limit: usize) -> Option<Find> {
        if extractor.syntax == Syntax::Csv {
            self.cells.get_or_insert_default();
        }
        if self.is_skipping && self.next < limit {
            self.next += leading(&text[self.next..limit], |c| !ends_link(c)).len();
            (self.floor, self.is_skipping) = (self.next, self.next == limit);
        }
        // A link's inside comes out with the link, even past the limit.
        let limit = limit.max(self.link_end);
        while let Some(at) = trigger::find(text.as_bytes(), self.next, limit) {
            self.next = at + 1;
            let is_in_link = at < self.link_end;
            let end = if is_in_link { self.link_end } else { text.floor_char_boundary(at + AHEAD) };
            let start = text.ceil_char_boundary(at.saturating_sub(BEHIND));
            let view =
                View { text: &text[..end], start, floor: start.max(self.floor), trigger: at };
            let find = match text.as_bytes()[at] {
                b'@' => self.address(extractor, &view),
                _ if is_in_link => None,
                b':' => self.link(extractor, &view),
                _ => self.schemeless_link(extractor, &view),
            };
            if find.is_some() {
                return find;
            }
        }
        self.next = self.next.max(limit);
        None
    }

    /// How much of the start of the text is no longer needed.
    pub fn done_with(&self) -> usize {
        self.next.saturating_sub(BEHIND)
    }

    /// Notes that `length` bytes are about to be taken off the start of `text`.
    pub fn shift(&mut self, text: &str, length: usize) {
        self.quotes.shift(text, length);
        if let Some(cells) = &mut self.cells {
            cells.shift(text, length);
        }
        for offset in [&mut self.next, &mut self.floor, &mut self.link_end] {
            *offset = offset.saturating_sub(length);
        }
    }

    fn link(&mut self, extractor: &Extractor, view: &View<'_>) -> Option<Find> {
        let View { text, trigger, .. } = *view;
        let slashes = leading(&text[trigger + 1..], |c| c == '/' || c == '\\');
        if slashes.len() < 2 {
            return None;
        }
        let scheme = link::scheme(extractor, &text[view.floor.max(self.link_end)..trigger]);
        // `C:\\Users` is no link, but a browser would follow `https:\\host`.
        if scheme.is_empty() || !slashes.starts_with("//") && !extractor.wants(scheme) {
            return None;
        }
        let (start, authority_start) = (trigger - scheme.len(), trigger + 1 + slashes.len());
        let link = self.start_link(extractor, view, start, authority_start);
        let authority = link.authority_with_user().unwrap_or_else(|| link.authority());
        let span = start..authority_start + link.grow(authority).len();
        let verdict = extractor.judge_link(&as_seen(&text[span.clone()]));
        Some(self.take_link(text, span, authority_start + authority.len(), verdict))
    }

    fn schemeless_link(&mut self, extractor: &Extractor, view: &View<'_>) -> Option<Find> {
        let text = view.text;
        let start = view.trigger.checked_sub(1).filter(|&start| start >= view.floor)?;
        let rest = text.get(start..).filter(|rest| starts_with_in_any_case(rest, "www."))?;
        let before = &text[view.start..start];
        if !rest[4..].starts_with(char::is_alphanumeric) || !link::can_start_host(before) {
            return None;
        }
        let link = self.start_link(extractor, view, start, start);
        let authority = link.authority();
        if let Some(at_sign) = authority.find('@')
            && !authority[..at_sign].contains([':', '\\'])
            && !rest[authority.len()..].starts_with('/')
        {
            // It is an address, such as `www.admin@shop.test`.
            self.next = start + at_sign;
            return None;
        }
        let span = start..start + link.grow(authority).len();
        let verdict = extractor.judge_schemeless_link(&as_seen(&text[span.clone()]));
        Some(self.take_link(text, span, start + authority.len(), verdict))
    }

    fn start_link<'t>(
        &mut self,
        extractor: &Extractor,
        view: &View<'t>,
        start: usize,
        authority_start: usize,
    ) -> Link<'t> {
        let text = view.text;
        let more_ends = match &mut self.cells {
            Some(cells) => cells.ends_at(text, start),
            None => (extractor.syntax == Syntax::AsciiDoc).then_some(['['; 2]),
        };
        let is_in_string = self.quotes.is_open_at(text, start);
        Link::new(&text[view.start..start], &text[authority_start..], is_in_string, more_ends)
    }

    /// The search goes on in the link's path, for addresses to report as being inside it.
    fn take_link(
        &mut self,
        text: &str,
        span: Range<usize>,
        path_start: usize,
        verdict: Result<String, Reason>,
    ) -> Find {
        self.is_skipping = span.len() > MAX_LINK;
        let verdict = if self.is_skipping { Err(Reason::TooLong) } else { verdict };
        self.link_end = span.end;
        self.next = if self.is_skipping { span.end } else { path_start.min(span.end) };
        self.floor = self.next;
        Find::new(Kind::Url, text, span, verdict)
    }

    fn address(&mut self, extractor: &Extractor, view: &View<'_>) -> Option<Find> {
        let View { text, trigger, .. } = *view;
        let is_in_link = trigger < self.link_end;
        let floor = if is_in_link { view.floor } else { view.floor.max(self.link_end) };
        // This `@` may yet start a handle such as `@ann@social.example`, but nothing before it can.
        self.floor = trigger;
        let (local_part, is_sure) = address::local_part(&text[floor..trigger]);
        if local_part.is_empty() {
            return None;
        }
        let domain = address::domain(&text[trigger + 1..]);
        if domain.is_empty() {
            return None;
        }
        let emphasis = address::emphasis(local_part, domain);
        let end = trigger + 1 + domain.len() - emphasis;
        let path = address::remote_path(local_part, &text[end..]);
        let outer = if is_in_link { "" } else { address::rest_of_outer(&text[end..]) };
        let mut span = trigger - local_part.len() + emphasis..end + path.len() + outer.len();
        let before = &text[floor..span.start];
        let starts_in_escape = before.ends_with('%');
        let verdict = if is_in_link || !path.is_empty() || address::ends_with_user(before) {
            Err(Reason::InsideUrl)
        } else if (starts_in_escape || local_part.contains('%'))
            && address::is_in_mailto(&text[view.start..span.start])
        {
            span.start -= usize::from(starts_in_escape);
            let written = as_seen(&text[span.clone()]);
            extractor.judge_address(percent_decode_str(&written).decode_utf8_lossy().trim())
        } else {
            let verdict = extractor.judge_address(&as_seen(&text[span.clone()]));
            verdict.and_then(|value| if is_sure { Ok(value) } else { Err(Reason::Ambiguous) })
        };
        (self.next, self.floor) = (span.end, span.end);
        Some(Find::new(Kind::Email, text, span, verdict))
    }
}

fn as_seen(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { Cow::Borrowed(text) } else { Cow::Owned(text.replace(INVISIBLE, "")) }
}
