//! Finding pieces by the delimiters that many languages share, when the language is not known.

use super::languages::php;
use super::lexer::{Lexer, Search};
use super::{Markup, Piece, Role, Side};
use crate::probe;
use crate::scan::{self, BLOCK, Job, Scanner, window};
use crate::source::{BOM, Span};
use crate::tokenizer::{Lexeme, Tape};

/// The pieces that may hold anything but their closer.
const FREE_FORM: [(&str, &str, Role); 13] = [
    ("{#", "#}", Role::Comment),
    ("{{!--", "--}}", Role::Comment),
    ("{{!", "}}", Role::Comment),
    ("{{/*", "*/", Role::Comment),
    ("{{- /*", "*/", Role::Comment),
    ("<%--", "--%>", Role::Comment),
    ("<%", "%>", Role::Statement),
    ("{{~!--", "--~}}", Role::Comment),
    ("<# ", "#>", Role::Statement),
    ("<#\n", "#>", Role::Statement),
    ("<#\r", "#>", Role::Statement),
    ("{{{{", "{{{{/", Role::Output),
    ("<![CDATA[", "]]>", Role::Output),
];

struct Ends<'t> {
    text: &'t str,
    is_whole_file: bool,
    closers: [Search<'t>; FREE_FORM.len()],
    /// How far a scan that minds strings and braces has run in vain.
    scanned: usize,
    /// For the end of PHP, which only its own lexer can tell.
    php: Lexer<'t>,
    /// How far that has run in vain in search of a closer.
    php_scanned: usize,
    /// The place of the last `{{{{/`, and the end of that tag.
    raw_end: (usize, Option<usize>),
}

pub(super) fn pieces(markup: &Markup<'_>, with_cdata: bool) -> Vec<Piece> {
    pieces_within(markup, Span::new(0, markup.text.len()), with_cdata)
}

pub(super) fn pieces_within(markup: &Markup<'_>, span: Span, with_cdata: bool) -> Vec<Piece> {
    let (text, from) = (&markup.text[..span.end as usize], span.start as usize);
    let is_whole_file = span.len() == markup.text.len();
    let mut cdata = with_cdata.then(|| Search::new(text, "<![CDATA["));
    let (mut next, mut ends) = (next_opener(text.as_bytes(), from), None);
    let front = is_whole_file.then(|| front_matter(text)).flatten();
    let (mut pieces, mut at) =
        (Vec::from_iter(front), front.map_or(from, |it| it.span.end as usize));
    loop {
        probe::step();
        if next.is_some_and(|next| next < at) {
            next = next_opener(text.as_bytes(), at);
        }
        let next_cdata = cdata.as_mut().and_then(|it| it.from(at));
        let Some(start) = next.into_iter().chain(next_cdata).min() else { return pieces };
        at = start + 1;
        let ends = ends.get_or_insert_with(|| Ends::new(text, is_whole_file));
        let Some((end, role)) = ends.of(start) else { continue };
        let enclosure_end = enclosure_end(markup.tape, start, &pieces);
        let is_enclosed = enclosure_end.is_some_and(|limit| end <= limit);
        // In `<code>{#</code> … <code>#}</code>`, a page only tells of a template's comment.
        let is_braced_comment = role == Role::Comment && text[start..].starts_with('{');
        if is_braced_comment && !is_enclosed && markup.leaves_sample(start, end) {
            continue;
        }
        // Braces in a script are likelier to be the script's own than to reach out of it.
        if enclosure_end.is_none() || is_enclosed || text[start..].starts_with("<?") {
            let piece = Piece::new(Span::new(start, end), role);
            pieces.push(Piece { is_enclosed, is_guessed: true, ..piece });
            at = end;
        }
    }
}

/// The next `{` or `<` that comes before a `{`, `%`, `#` or `?`. Every page is searched for these,
/// so it is one pass in vector instructions.
fn next_opener(bytes: &[u8], from: usize) -> Option<usize> {
    let mut at = from;
    scan::run(SkipToOpener { bytes, at: &mut at });
    let is_opener = |pair: &[u8]| matches!(pair, [b'{' | b'<', b'{' | b'%' | b'#' | b'?']);
    bytes.get(at..)?.windows(2).position(is_opener).map(|distance| at + distance)
}

/// Moves `at` to the first opener, or to the last bytes, which fill no block.
struct SkipToOpener<'a> {
    bytes: &'a [u8],
    at: &'a mut usize,
}

impl Job for SkipToOpener<'_> {
    #[inline(always)]
    fn run(self, scanner: impl Scanner) {
        let (bytes, mut at) = (self.bytes, *self.at);
        while let (Some(block), Some(next)) = (window(bytes, at), window(bytes, at + 1)) {
            probe::step();
            let openers = scanner.pairs(block, *b"{<", next, *b"{%#?");
            if openers != 0 {
                at += openers.trailing_zeros() as usize;
                break;
            }
            at += BLOCK;
        }
        *self.at = at;
    }
}

/// The settings that site generators read from between two fences at the top of a file.
pub(super) fn front_matter(text: &str) -> Option<Piece> {
    let body = text.trim_start_matches(BOM);
    let fence = ["---", "+++"].into_iter().find(|fence| body.starts_with(fence))?;
    let mut lines = body.split_inclusive('\n');
    let mut end =
        text.len() - body.len() + lines.next().filter(|it| it.trim_ascii_end() == fence)?.len();
    for line in lines {
        if line.trim_ascii_end() == fence {
            let span = Span::new(text.len() - body.len(), end + fence.len());
            return Some(Piece { after: Side::Fixed, ..Piece::new(span, Role::Comment) });
        }
        end += line.len();
    }
    None
}

/// Whether a piece lies in a script, a style or a comment, given the tape of the masked text.
pub(super) fn is_enclosed(tape: &Tape, piece: Span) -> bool {
    enclosure_end(tape, piece.start as usize, &[]).is_some()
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

impl<'t> Ends<'t> {
    fn new(text: &'t str, is_whole_file: bool) -> Ends<'t> {
        let closers = FREE_FORM.map(|(_, closer, _)| Search::new(text, closer));
        Ends {
            text,
            is_whole_file,
            closers,
            scanned: 0,
            php: Lexer::new(text),
            php_scanned: 0,
            raw_end: (0, None),
        }
    }

    fn of(&mut self, start: usize) -> Option<(usize, Role)> {
        let rest = &self.text.as_bytes()[start..];
        let opens = |opener: &str| {
            rest.get(..opener.len()).is_some_and(|it| it.eq_ignore_ascii_case(opener.as_bytes()))
        };
        if opens("<?") {
            let is_long = opens("<?php");
            (is_long || rest.get(2).is_some_and(|it| b"= \t\r\n$".contains(it))).then_some(())?;
            return self.php_end(start, !(is_long && self.is_whole_file));
        }
        if let Some(kind) = FREE_FORM.iter().position(|(opener, ..)| opens(opener)) {
            let (opener, closer, role) = FREE_FORM[kind];
            return match self.closers[kind].end_from(start + opener.len()) {
                Some(end) if closer == "*/" => {
                    let mut tails = ["}}", " -}}", " }}"].into_iter();
                    let tail = tails.find(|tail| self.text[end..].starts_with(tail))?;
                    Some((end + tail.len(), role))
                }
                Some(end) if closer == "{{{{/" => Some((self.raw_block_end(end)?, role)),
                end => Some((end?, role)),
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

    /// PHP lets the last block of a file go without its closer. A bare `<?` is no sure sign of it.
    fn php_end(&mut self, start: usize, needs_closer: bool) -> Option<(usize, Role)> {
        if needs_closer && start < self.php_scanned {
            return None;
        }
        let end = php::read_piece(&mut self.php, start)?;
        // If the only closer is in an unclosed string, it is still likelier PHP than not.
        if needs_closer && !self.text[start..end].contains("?>") {
            self.php_scanned = end;
            return None;
        }
        Some((end, Role::Statement))
    }

    /// `name` is where the name of a `{{{{/name}}}}` starts. Many openers can share one.
    fn raw_block_end(&mut self, name: usize) -> Option<usize> {
        if self.raw_end.0 != name {
            let is_in_name = |it: char| it.is_alphanumeric() || it == '-';
            let rest = self.text[name..].trim_start_matches(is_in_name);
            probe::steps(self.text.len() - rest.len() - name);
            self.raw_end = (name, rest.strip_prefix("}}}}").map(|it| self.text.len() - it.len()));
        }
        self.raw_end.1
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
