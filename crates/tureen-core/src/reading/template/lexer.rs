//! What the lexers of all languages share: searching, skipping strings, and noting pieces.

use memchr::memmem::Finder;

use super::nesting::{Event, Step};
use super::{Literal, Piece, Role, Side};
use crate::probe;
use crate::source::Span;

/// The next place of one string. Asked with rising offsets, it reads the text once.
pub(super) struct Search<'t> {
    text: &'t [u8],
    finder: Finder<'static>,
    /// Where the last search started, and what it found.
    last: Option<(usize, Option<usize>)>,
}

impl<'t> Search<'t> {
    pub fn new(text: &'t str, needle: &'static str) -> Search<'t> {
        Search { text: text.as_bytes(), finder: Finder::new(needle), last: None }
    }

    pub fn from(&mut self, from: usize) -> Option<usize> {
        match self.last {
            Some((start, next)) if start <= from && next.is_none_or(|it| from <= it) => next,
            _ => {
                let rest = self.text.get(from..).unwrap_or_default();
                let distance = self.finder.find(rest);
                probe::steps(distance.unwrap_or(rest.len()) / 8);
                self.last.insert((from, distance.map(|it| from + it))).1
            }
        }
    }

    pub fn end_from(&mut self, from: usize) -> Option<usize> {
        Some(self.from(from)? + self.finder.needle().len())
    }
}

pub(super) struct Lexer<'t> {
    pub text: &'t str,
    pub pieces: Vec<Piece>,
    pub events: Vec<Event<'t>>,
    pub literals: Vec<Literal>,
    /// Whether some code was beyond its lexer, so that blocks may only seem to be at fault.
    pub has_guessed: bool,
    searches: Vec<Search<'t>>,
    /// How many more bytes may be read by scans that fail.
    budget: usize,
}

impl<'t> Lexer<'t> {
    pub fn new(text: &'t str) -> Lexer<'t> {
        let (pieces, events, literals, has_guessed, searches) = Default::default();
        Lexer { text, pieces, events, literals, has_guessed, searches, budget: 4 * text.len() }
    }

    pub fn find(&mut self, needle: &'static str, from: usize) -> Option<usize> {
        let known = self.searches.iter().position(|it| it.finder.needle() == needle.as_bytes());
        let index = known.unwrap_or_else(|| {
            self.searches.push(Search::new(self.text, needle));
            self.searches.len() - 1
        });
        self.searches[index].from(from)
    }

    /// The offset just after the next `needle`.
    pub fn end_of(&mut self, needle: &'static str, from: usize) -> Option<usize> {
        Some(self.find(needle, from)? + needle.len())
    }

    /// Calls `read` at each of the `openers` from `at` on. It gives the end of what it has read,
    /// or `None` if the opener starts nothing.
    pub fn read_each(
        &mut self,
        mut at: usize,
        openers: &[&'static str],
        mut read: impl FnMut(&mut Self, usize) -> Option<usize>,
    ) {
        while let Some(start) = openers.iter().filter_map(|it| self.find(it, at)).min() {
            probe::step();
            at = read(self, start).unwrap_or(start + 1);
        }
    }

    /// Runs a scan for the end of what starts at `start`. One that fails may have read the rest
    /// of the text, so after a few of those none is tried, which keeps time linear.
    pub fn scan(
        &mut self,
        start: usize,
        scan: impl FnOnce(&'t [u8], usize) -> Option<usize>,
    ) -> Option<usize> {
        let end = (self.budget > 0).then(|| scan(self.text.as_bytes(), start)).flatten();
        if end.is_none() {
            self.budget = self.budget.saturating_sub(self.text.len().saturating_sub(start));
            self.has_guessed = true;
        }
        end
    }

    pub fn push(&mut self, start: usize, end: usize, role: Role) -> &mut Piece {
        self.pieces.push(Piece::new(Span::new(start, end), role));
        self.newest()
    }

    /// The piece that was pushed last. There must be one.
    pub fn newest(&mut self) -> &mut Piece {
        let last = self.pieces.len() - 1;
        &mut self.pieces[last]
    }

    /// Notes what the newest piece does to the blocks. A block that it both opens and closes is
    /// of no concern to the markup.
    pub fn step(&mut self, step: Step<'t>) {
        let piece = self.pieces.len() - 1;
        let own_last = |events: &[Event<'t>]| {
            events.last().filter(|event| event.piece == piece).map(|event| event.step)
        };
        if matches!((own_last(&self.events), step), (Some(Step::Branch), Step::Close(_))) {
            self.events.pop();
        }
        match (own_last(&self.events), step) {
            (Some(Step::Open(_) | Step::Branch), Step::Branch) => {}
            (Some(Step::Open(open)), Step::Close(close)) if open.name == close.name => {
                self.events.pop();
            }
            _ => self.events.push(Event { piece, step }),
        }
    }

    /// Notes the marks, as in `{%- a -%}`, with which the newest piece trims whitespace. `width`
    /// is that of its delimiters.
    pub fn note_trimming(&mut self, mark: u8, width: usize) {
        let text = self.text;
        let piece = self.newest();
        let written = piece.span.of(text).as_bytes();
        if written.get(width) == Some(&mark) {
            piece.before = Side::Trimmed;
        }
        if written.iter().rev().nth(width) == Some(&mark) {
            piece.after = Side::Trimmed;
        }
    }
}

/// The end of the string whose quotation mark is at `start`. A backslash escapes what follows.
pub(super) fn string_end(bytes: &[u8], start: usize) -> Option<usize> {
    let mut at = start + 1;
    loop {
        probe::step();
        at += memchr::memchr2(bytes[start], b'\\', bytes.get(at..)?)?;
        if bytes[at] != b'\\' {
            return Some(at + 1);
        }
        at += 2;
    }
}

/// The end of a string that can hold `#{code}`, which can hold more strings.
pub(super) fn interpolated_end(bytes: &[u8], start: usize) -> Option<usize> {
    let (mut closers, mut at) = (vec![bytes[start]], start + 1);
    while let Some(&closer) = closers.last() {
        probe::step();
        match (closer, bytes.get(at..)?) {
            (_, []) => return None,
            (_, [b'\\', ..]) => at += 1,
            (_, [byte, ..]) if *byte == closer => _ = closers.pop(),
            (b'}', [quote @ (b'"' | b'\''), ..]) => closers.push(*quote),
            (b'}', [b'{', ..]) => closers.push(b'}'),
            (b'"' | b'`', [b'#', b'{', ..]) => {
                closers.push(b'}');
                at += 1;
            }
            _ => {}
        }
        at += 1;
    }
    Some(at)
}

/// The offset just after the next `needle`.
pub(super) fn after(bytes: &[u8], from: usize, needle: &[u8]) -> Option<usize> {
    let rest = bytes.get(from..)?;
    let distance = memchr::memmem::find(rest, needle);
    probe::steps(distance.unwrap_or(rest.len()) / 8);
    Some(from + distance? + needle.len())
}

/// The end of the first `closer` that stands outside strings and brackets.
pub(super) fn closer_end(bytes: &[u8], mut at: usize, closer: &[u8]) -> Option<usize> {
    let mut depth = 0usize;
    loop {
        probe::step();
        match *bytes.get(at)? {
            _ if depth == 0 && bytes[at..].starts_with(closer) => return Some(at + closer.len()),
            b'"' | b'\'' => at = string_end(bytes, at)? - 1,
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.checked_sub(1)?,
            _ => {}
        }
        at += 1;
    }
}

pub(super) fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// The letters, digits and underscores at the start.
pub(super) fn first_word(text: &str) -> &str {
    &text[..text.bytes().take_while(|&byte| is_in_word(byte)).count()]
}

/// The width of the indentation before `offset`, if only that stands before it on its line.
pub(crate) fn indentation_at(text: &str, offset: usize) -> Option<usize> {
    const DEEPEST: usize = 400;
    let before = &text.as_bytes()[..offset];
    let width = before.iter().rev().take(DEEPEST).take_while(|it| b" \t".contains(it)).count();
    matches!(before[..offset - width].last(), None | Some(b'\n' | b'\r')).then_some(width)
}

/// Whether nothing else but spaces stands on the line where `span` starts, and where it ends.
pub(crate) fn stands_alone(text: &str, span: Span) -> bool {
    let rest = text[span.end as usize..].trim_start_matches([' ', '\t']);
    indentation_at(text, span.start as usize).is_some()
        && (rest.is_empty() || rest.starts_with(['\n', '\r']))
}
