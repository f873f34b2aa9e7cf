//! Finding where each piece of template syntax starts and ends.

use memchr::memmem::Finder;

use super::{Piece, Role};
use crate::probe;
use crate::source::{BOM, Span};
use crate::tokenizer::{Lexeme, Tape};

/// The next place of one string. Asked with rising offsets, it reads the text once.
struct Search<'t> {
    text: &'t [u8],
    finder: Finder<'static>,
    next: Option<Option<usize>>,
}

impl<'t> Search<'t> {
    fn new(text: &'t str, needle: &'static str) -> Search<'t> {
        Search { text: text.as_bytes(), finder: Finder::new(needle), next: None }
    }

    fn from(&mut self, from: usize) -> Option<usize> {
        if self.next.is_none_or(|next| next.is_some_and(|next| next < from)) {
            let rest = self.text.get(from..).unwrap_or_default();
            self.next = Some(self.finder.find(rest).map(|at| from + at));
        }
        self.next.flatten()
    }

    fn end_from(&mut self, from: usize) -> Option<usize> {
        Some(self.from(from)? + self.finder.needle().len())
    }
}

/// The pieces that may hold anything but their closer.
const FREE_FORM: [(&str, &str, Role); 12] = [
    ("{#", "#}", Role::Comment),
    ("{{!--", "--}}", Role::Comment),
    ("{{!", "}}", Role::Comment),
    ("{{/*", "*/", Role::Comment),
    ("{{- /*", "*/", Role::Comment),
    ("<%--", "--%>", Role::Comment),
    ("<%", "%>", Role::Statement),
    ("<?=", "?>", Role::Output),
    ("<?php", "?>", Role::Statement),
    ("<? ", "?>", Role::Statement),
    ("{{{{", "{{{{/", Role::Output),
    ("<![CDATA[", "]]>", Role::Output),
];

struct Ends<'t> {
    text: &'t str,
    closers: [Search<'t>; FREE_FORM.len()],
    /// How far a scan that minds strings and braces has run in vain.
    scanned: usize,
}

pub(super) fn pieces(text: &str, tape: &Tape, with_cdata: bool) -> Vec<Piece> {
    let mut openers = ["{{", "{%", "{#", "<%", "<?", "<![CDATA["].map(|it| Search::new(text, it));
    let openers = &mut openers[..if with_cdata { 6 } else { 5 }];
    let closers = FREE_FORM.map(|(_, closer, _)| Search::new(text, closer));
    let mut ends = Ends { text, closers, scanned: 0 };
    let front =
        front_matter(text).map(|span| Piece { span, role: Role::Comment, is_enclosed: false });
    let (mut pieces, mut at) = (Vec::from_iter(front), front.map_or(0, |it| it.span.end as usize));
    while let Some(start) = openers.iter_mut().filter_map(|opener| opener.from(at)).min() {
        probe::step();
        at = start + 1;
        let Some((end, role)) = ends.of(start) else { continue };
        let enclosure_end = enclosure_end(tape, start, &pieces);
        let is_enclosed = enclosure_end.is_some_and(|limit| end <= limit);
        // Braces in a script are likelier to be the script's own than to reach out of it.
        if enclosure_end.is_none() || is_enclosed || text[start..].starts_with("<?") {
            pieces.push(Piece { span: Span::new(start, end), role, is_enclosed });
            at = end;
        }
    }
    pieces
}

/// The settings that site generators read from between two fences at the top of a file.
fn front_matter(text: &str) -> Option<Span> {
    let body = text.trim_start_matches(BOM);
    let fence = ["---", "+++"].into_iter().find(|fence| body.starts_with(fence))?;
    let mut lines = body.split_inclusive('\n');
    let mut end =
        text.len() - body.len() + lines.next().filter(|it| it.trim_ascii_end() == fence)?.len();
    for line in lines {
        if line.trim_ascii_end() == fence {
            return Some(Span::new(text.len() - body.len(), end + fence.len()));
        }
        end += line.len();
    }
    None
}

fn enclosure_end(tape: &Tape, offset: usize, earlier: &[Piece]) -> Option<usize> {
    let token = tape.token_at(offset as u32);
    let opener = match tape.lexeme(token) {
        Lexeme::Script | Lexeme::RawText => tape.start(token.saturating_sub(1)),
        Lexeme::Comment => tape.start(token),
        _ => return None,
    };
    // Only a browser sees a script start in `{# <script> #}`.
    let before = earlier[..earlier.partition_point(|it| it.span.start < opener)].last();
    before.is_none_or(|it| it.span.end <= opener).then(|| tape.span(token).end as usize)
}

impl Ends<'_> {
    fn of(&mut self, start: usize) -> Option<(usize, Role)> {
        let rest = &self.text.as_bytes()[start..];
        let opens = |opener: &str| {
            rest.get(..opener.len()).is_some_and(|it| it.eq_ignore_ascii_case(opener.as_bytes()))
        };
        if let Some(kind) = FREE_FORM.iter().position(|(opener, ..)| opens(opener)) {
            let (opener, closer, role) = FREE_FORM[kind];
            return match self.closers[kind].end_from(start + opener.len()) {
                Some(end) if closer == "*/" => {
                    let mut tails = ["}}", " -}}", " }}"].into_iter();
                    let tail = tails.find(|tail| self.text[end..].starts_with(tail))?;
                    Some((end + tail.len(), role))
                }
                Some(end) if closer == "{{{{/" => {
                    let rest = self.text[end..]
                        .trim_start_matches(|it: char| it.is_alphanumeric() || it == '-');
                    Some((self.text.len() - rest.strip_prefix("}}}}")?.len(), role))
                }
                Some(end) => Some((end, role)),
                // PHP lets the last block of a file go without its closer.
                None => (opener == "<?php").then_some((self.text.len(), role)),
            };
        }
        let (closer, role) = match rest {
            [b'{', b'{', ..] => (*b"}}", Role::Output),
            [b'{', b'%', ..] => (*b"%}", Role::Statement),
            _ => return None,
        };
        let end = self.balanced_end(start, closer).or_else(|| first_end(rest, closer, start))?;
        Some((end, role))
    }

    /// The closer that stands outside strings and nested braces.
    fn balanced_end(&mut self, start: usize, closer: [u8; 2]) -> Option<usize> {
        if start < self.scanned {
            return None;
        }
        let bytes = self.text.as_bytes();
        let (mut at, mut depth, mut quote) = (start + 2, 0usize, None);
        while let [byte, next, ..] = bytes[at.min(bytes.len())..] {
            probe::step();
            match (quote, byte) {
                (Some(_), b'\\') => at += 1,
                (Some(open), _) => quote = quote.filter(|_| byte != open),
                _ if depth == 0 && [byte, next] == closer => return Some(at + 2),
                (_, b'"' | b'\'' | b'`') => quote = Some(byte),
                (_, b'<') if next == b'/' => break,
                (_, b'{') if matches!(next, b'{' | b'%') => break,
                (_, b'{') => depth += 1,
                (_, b'}') => depth = depth.saturating_sub(1),
                _ => {}
            }
            at += 1;
        }
        self.scanned = at;
        None
    }
}

/// The first closer, unless an end tag or another opener comes before it.
fn first_end(rest: &[u8], closer: [u8; 2], start: usize) -> Option<usize> {
    let stops = |pair: &[u8]| {
        probe::step();
        pair == closer || matches!(pair, b"</" | b"{{" | b"{%")
    };
    let at = 2 + rest[2..].windows(2).position(stops)?;
    rest[at..].starts_with(&closer).then_some(start + at + 2)
}
