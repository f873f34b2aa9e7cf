//! Deciding which characters of a page's text a renderer would take for markup.
//!
//! Most syntax needs two parts, so a lone `*`, `` ` `` or `[1]` is left as it is. No reference
//! definitions are ever written, which is why brackets alone cannot make a link.

use std::cell::OnceCell;
use std::ops::Range;

use tureen_core::find_any;

use super::emphasis::Powers;
use super::marks::{Mark, Style, TARGET_END, after_mark};

const DELIMITERS: [u8; 3] = [b'*', b'_', b'~'];

/// The longest character reference is `&CounterClockwiseContourIntegral;`.
const LONGEST_REFERENCE: usize = 33;

/// Answers for the characters of one [run](super::marks).
pub(super) struct Escapes<'r> {
    run: &'r str,
    survey: OnceCell<Survey>,
}

/// What the whole run holds that a character could pair with.
#[derive(Default)]
struct Survey {
    has_emphasis: bool,
    has_math: bool,
    backticks: usize,
    has_at_sign: bool,
    has_label_end: bool,
    /// For each of [`DELIMITERS`], and then for `$`.
    pairs: [Pairing; 4],
}

#[derive(Clone, Copy, Default)]
struct Pairing {
    first_opener: Option<usize>,
    last_closer: Option<usize>,
}

impl Pairing {
    fn note(&mut self, at: usize, (opens, closes): (bool, bool)) {
        self.first_opener = self.first_opener.or(opens.then_some(at));
        self.last_closer = closes.then_some(at).or(self.last_closer);
    }

    fn has_partner(self, at: usize, (opens, closes): (bool, bool)) -> bool {
        opens && self.last_closer.is_some_and(|it| it > at)
            || closes && self.first_opener.is_some_and(|it| it < at)
    }
}

impl<'r> Escapes<'r> {
    pub fn new(run: &'r str) -> Escapes<'r> {
        Escapes { run, survey: OnceCell::new() }
    }

    fn survey(&self) -> &Survey {
        self.survey.get_or_init(|| Survey::of(self.run))
    }

    /// The characters from `at` on that are judged together: a row of one delimiter, or just one.
    pub fn token_at(&self, at: usize) -> Range<usize> {
        token_at(self.run, at)
    }

    /// Whether the token would be markup in the middle of a line.
    pub fn is_markup(&self, token: Range<usize>, is_in_link: bool) -> bool {
        let (bytes, at) = (self.run.as_bytes(), token.start);
        let next = bytes.get(token.end).copied();
        match bytes[at] {
            b'\\' => next.is_some_and(|it| it < b' ' || it.is_ascii_punctuation()),
            b'`' => self.survey().backticks > 1,
            // GitHub rewrites `[^a]` even if there is no such footnote.
            b'[' => is_in_link || next == Some(b'^'),
            b']' => is_in_link || next == Some(b'('),
            b'&' => starts_with_reference(&self.run[at..]),
            b'<' => match next {
                None | Some(b' ') => false,
                Some(b'/' | b'!' | b'?' | b'a'..=b'z' | b'A'..=b'Z') => true,
                // `<3@example.com>` is a link.
                Some(_) => self.survey().has_at_sign,
            },
            b'$' => {
                let (survey, powers) = (self.survey(), dollar_powers(bytes, at));
                token.len() > 1
                    || survey.has_math
                    || survey.pairs[DELIMITERS.len()].has_partner(at, powers)
            }
            byte => DELIMITERS.iter().position(|&it| it == byte).is_some_and(|index| {
                let (opens, closes) = delimiter_powers(self.run, &token);
                (opens || closes) && {
                    let survey = self.survey();
                    survey.has_emphasis
                        || survey.has_math
                        || survey.pairs[index].has_partner(at, (opens, closes))
                }
            }),
        }
    }

    /// If the line that starts at `start` would open a block, the token that makes it so.
    pub fn block_marker(&self, start: usize) -> Option<Range<usize>> {
        let rest = &self.run.as_bytes()[start..];
        let line = || rest.iter().take_while(|&&it| it != b'\n');
        let count = |test: fn(&u8) -> bool| rest.iter().take_while(|it| test(it)).count();
        let ends_word = |at: usize| matches!(rest.get(at), None | Some(b' ' | b'\n'));
        let opens_block = match *rest.first()? {
            b'0'..=b'9' => {
                let digits = count(u8::is_ascii_digit);
                let is_item = digits <= 9
                    && matches!(rest.get(digits), Some(b'.' | b')'))
                    && ends_word(digits + 1);
                return is_item.then(|| self.token_at(start + digits));
            }
            b'>' => true,
            b'#' => Some(count(|&it| it == b'#')).is_some_and(|it| it <= 6 && ends_word(it)),
            b'+' | b'-' | b'*' if ends_word(1) => true,
            // A rule, the underline of a heading, or the second row of a table.
            b'-' | b':' | b'|' => {
                line().all(|it| b"-:| ".contains(it)) && line().any(|&it| it == b'-')
            }
            b'=' => start > 0 && line().all(|&it| it == b'='),
            rule @ (b'*' | b'_') => {
                line().all(|&it| it == rule || it == b' ') && line().count() >= 3
            }
            b'~' => rest.starts_with(b"~~~"),
            // A task, an alert, or the definition of a reference or a footnote.
            b'[' => {
                matches!(rest, [_, b' ' | b'x' | b'X', b']', ..] | [_, b'!', ..])
                    || self.survey().has_label_end
            }
            _ => false,
        };
        opens_block.then(|| self.token_at(start))
    }
}

impl Survey {
    fn of(run: &str) -> Survey {
        let bytes = run.as_bytes();
        let mut survey = Survey {
            backticks: memchr::memchr_iter(b'`', bytes).take(2).count(),
            has_at_sign: memchr::memchr(b'@', bytes).is_some(),
            has_label_end: run.contains("]:"),
            ..Survey::default()
        };
        let mut at = 0;
        while let Some(found) = next_special(bytes, at) {
            let token = token_at(run, found);
            at = token.end;
            match Mark::of(bytes[found]) {
                Some(Mark::Open(style @ (Style::Code | Style::Math))) => {
                    at += after_mark(run, found, style.close()).len();
                    survey.backticks += usize::from(style == Style::Code);
                    survey.has_math |= style == Style::Math;
                }
                Some(Mark::Open(style)) if style.has_target() => {
                    at += after_mark(run, found, TARGET_END).len()
                }
                Some(Mark::Open(style)) => survey.has_emphasis |= style.is_delimited(),
                _ if bytes[found] == b'$' => {
                    survey.pairs[DELIMITERS.len()].note(found, dollar_powers(bytes, found))
                }
                _ => {
                    if let Some(index) = DELIMITERS.iter().position(|&it| it == bytes[found]) {
                        survey.pairs[index].note(found, delimiter_powers(run, &token));
                    }
                }
            }
        }
        survey
    }
}

fn token_at(run: &str, at: usize) -> Range<usize> {
    match run.as_bytes()[at..] {
        [first @ (b'*' | b'_' | b'~' | b'$'), ref rest @ ..] => {
            at..at + 1 + rest.iter().take_while(|&&it| it == first).count()
        }
        _ => at..at + 1,
    }
}

/// Whether a row of delimiters may open and may close.
fn delimiter_powers(run: &str, token: &Range<usize>) -> (bool, bool) {
    let bytes = run.as_bytes();
    // Beside a mark it may become part of that mark's delimiter.
    let is_mark = |at: usize| bytes.get(at).is_some_and(|&it| Mark::of(it).is_some());
    if is_mark(token.start.wrapping_sub(1)) || is_mark(token.end) {
        return (true, true);
    }
    let powers = Powers::at(run, token.start, token.end, bytes[token.start] == b'_');
    (powers.may_open, powers.may_close)
}

/// Mathematics has no space just inside its dollars and no letter or digit just outside, so
/// `$5 or $6` is none.
fn dollar_powers(bytes: &[u8], at: usize) -> (bool, bool) {
    let side = |at: usize| bytes.get(at).copied().unwrap_or(b' ');
    let works = |inner: u8, outer: u8| inner != b' ' && !outer.is_ascii_alphanumeric();
    let (before, after) = (side(at.wrapping_sub(1)), side(at + 1));
    (works(after, before), works(before, after))
}

/// Whether `text`, which starts with `&`, starts with what could be a character reference.
pub(super) fn starts_with_reference(text: &str) -> bool {
    let name = text[1..].strip_prefix('#').unwrap_or(&text[1..]).as_bytes();
    let length =
        name.iter().take(LONGEST_REFERENCE).take_while(|it| it.is_ascii_alphanumeric()).count();
    length > 0 && name.get(length) == Some(&b';')
}

/// The next mark, line break, or character that may be markup in the middle of a line.
#[inline]
pub(super) fn next_special(bytes: &[u8], at: usize) -> Option<usize> {
    find_any(bytes, at, b' ', *b"[\\]_`$&*<~")
}
