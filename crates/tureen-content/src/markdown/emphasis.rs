//! Choosing delimiters for emphasis that will parse as they are meant.
//!
//! Whether `*` opens or closes depends on the characters beside it and on the delimiters before
//! it. So each group of nested or touching styles is tried in a few spellings against CommonMark's
//! rules. Where none works, as in `<b>Note:</b>this`, the group is written as HTML.
//!
//! <https://spec.commonmark.org/0.31.2/#emphasis-and-strong-emphasis>

use tureen_core::find_any;

use super::marks::{Mark, Style};

/// How one mark is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    Asterisk,
    Underscore,
    Tilde,
    Html,
}

/// What kind of character stands beside a delimiter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Space,
    Punctuation,
    Letter,
    /// Renderers differ on whether it counts as punctuation, as for `€` and emoji.
    Unsure,
}

impl Side {
    fn of(character: Option<char>) -> Side {
        let Some(character) = character else { return Side::Space };
        match character {
            // GitHub's parser looks past a tilde.
            _ if [Style::Strike.open(), Style::Strike.close()].contains(&character) => Side::Unsure,
            '\u{85}' | '\u{2028}' | '\u{2029}' => Side::Unsure,
            _ if character.is_whitespace() => Side::Space,
            // Every mark is written with punctuation at both ends.
            _ if character < ' ' || character.is_ascii_punctuation() => Side::Punctuation,
            '¡'
            | '§'
            | '«'
            | '·'
            | '»'
            | '¿'
            | '‐'..='‧'
            | '‹'
            | '›'
            | '、'
            | '。'
            | '〈'..='】' => Side::Punctuation,
            '！' | '（' | '）' | '，' | '．' | '：' | '；' | '？' => Side::Punctuation,
            _ if character.is_alphanumeric() => Side::Letter,
            _ => Side::Unsure,
        }
    }

    /// Each way in which a renderer may read what is before and after `run[start..end]`.
    pub fn around(run: &str, start: usize, end: usize) -> impl Iterator<Item = (Side, Side)> {
        let readings = |character: Option<char>| match Side::of(character) {
            Side::Unsure => &[Side::Punctuation, Side::Letter][..],
            // In a table, a line break is `<br>`.
            Side::Space if character == Some('\n') => &[Side::Space, Side::Punctuation],
            Side::Space => &[Side::Space],
            Side::Punctuation => &[Side::Punctuation],
            Side::Letter => &[Side::Letter],
        };
        let (before, after) = (run[..start].chars().next_back(), run[end..].chars().next());
        let after = readings(after);
        readings(before).iter().flat_map(move |&before| after.iter().map(move |&it| (before, it)))
    }
}

/// What a run of delimiters can do, for some renderers or for all.
#[derive(Clone, Copy)]
pub(super) struct Powers {
    pub may_open: bool,
    pub may_close: bool,
    must_open: bool,
    must_close: bool,
}

impl Powers {
    /// For delimiters that stand in the place of `run[start..end]`.
    pub fn at(run: &str, start: usize, end: usize, is_underscore: bool) -> Powers {
        let flanks = |inner: Side, outer: Side| {
            inner != Side::Space && (inner != Side::Punctuation || outer != Side::Letter)
        };
        let works =
            |inner, outer| flanks(inner, outer) && !(is_underscore && outer == Side::Letter);
        let mut powers =
            Powers { may_open: false, may_close: false, must_open: true, must_close: true };
        for (before, after) in Side::around(run, start, end) {
            let (opens, closes) = (works(after, before), works(before, after));
            powers.may_open |= opens;
            powers.may_close |= closes;
            powers.must_open &= opens;
            powers.must_close &= closes;
        }
        powers
    }
}

#[derive(Clone, Copy)]
struct Delimiter {
    at: usize,
    style: Style,
    is_open: bool,
    /// How many emphases are around its own.
    depth: usize,
    spelling: Spelling,
}

impl Delimiter {
    fn length(self) -> usize {
        if self.style == Style::Emphasis { 1 } else { 2 }
    }
}

/// The spellings of one run. It is kept between runs for its memory.
#[derive(Default)]
pub(super) struct Emphases {
    delimiters: Vec<Delimiter>,
    openers: Vec<Opener>,
    taken: usize,
}

impl Emphases {
    pub fn clear(&mut self) {
        self.delimiters.clear();
        self.taken = 0;
    }

    /// The spelling of the next delimited mark of `run`.
    pub fn next(&mut self, run: &str) -> Spelling {
        if self.taken == 0 {
            self.plan(run);
        }
        self.taken += 1;
        self.delimiters[self.taken - 1].spelling
    }

    fn plan(&mut self, run: &str) {
        let (mut group_start, mut open, mut depth) = (0, 0, 0);
        let next_mark = |at: usize| find_any(run.as_bytes(), at, b' ', []);
        for at in std::iter::successors(next_mark(0), |at| next_mark(at + 1)) {
            let (style, is_open) = match Mark::of(run.as_bytes()[at]) {
                Some(Mark::Open(style)) if style.is_delimited() => (style, true),
                Some(Mark::Close(style)) if style.is_delimited() => (style, false),
                _ => continue,
            };
            if open == 0 && self.delimiters.last().is_some_and(|last| last.at + 1 < at) {
                spell(run, &mut self.delimiters[group_start..], &mut self.openers);
                group_start = self.delimiters.len();
            }
            let step = usize::from(style != Style::Strike);
            let outer_depth = if is_open { depth } else { depth - step };
            (open, depth) =
                if is_open { (open + 1, depth + step) } else { (open - 1, outer_depth) };
            let spelling = Spelling::Html;
            self.delimiters.push(Delimiter { at, style, is_open, depth: outer_depth, spelling });
        }
        spell(run, &mut self.delimiters[group_start..], &mut self.openers);
    }
}

fn spell(run: &str, group: &mut [Delimiter], openers: &mut Vec<Opener>) {
    let ways_to_use_underscores: [fn(Delimiter) -> bool; 4] = [
        |_| false,
        |it| it.depth % 2 == 1,
        |it| it.style == Style::Emphasis,
        |it| it.depth % 2 == 0,
    ];
    for uses_underscore in ways_to_use_underscores {
        for delimiter in &mut *group {
            delimiter.spelling = match delimiter.style {
                Style::Strike => Spelling::Tilde,
                _ if uses_underscore(*delimiter) => Spelling::Underscore,
                _ => Spelling::Asterisk,
            };
        }
        if parses(run, group, openers) {
            return;
        }
    }
    group.iter_mut().for_each(|it| it.spelling = Spelling::Html);
}

/// A delimiter that waits for its closer.
#[derive(Clone, Copy)]
struct Opener {
    row: Row,
    length: usize,
}

/// Touching delimiters of one character, which a parser reads as one.
#[derive(Clone, Copy)]
struct Row {
    at: usize,
    spelling: Spelling,
    length: usize,
    powers: Powers,
}

impl Row {
    /// CommonMark's rule of three: whether the lengths keep two rows from pairing if one of them
    /// can both open and close.
    fn has_clashing_length(self, other: Row) -> bool {
        (self.length + other.length).is_multiple_of(3) && !self.length.is_multiple_of(3)
    }
}

/// Whether every parser pairs the delimiters as they are meant.
fn parses(run: &str, group: &[Delimiter], openers: &mut Vec<Opener>) -> bool {
    openers.clear();
    group.chunk_by(|a, b| a.at + 1 == b.at && a.spelling == b.spelling).all(|delimiters| {
        let Delimiter { at, spelling, .. } = delimiters[0];
        let powers = Powers::at(run, at, at + delimiters.len(), spelling == Spelling::Underscore);
        let length = delimiters.iter().map(|it| it.length()).sum();
        let row = Row { at, spelling, length, powers };
        let (closing, opening) = delimiters.split_at(delimiters.partition_point(|it| !it.is_open));
        let mut unused = length;
        for _ in closing {
            match close(row, unused, openers) {
                Some(used) => unused -= used,
                None => return false,
            }
        }
        if !opening.is_empty() && (!powers.must_open || may_close_any(row, openers)) {
            return false;
        }
        openers.extend(opening.iter().map(|it| Opener { row, length: it.length() }));
        true
    })
}

/// Pairs the row with the innermost opener, and gives how many of its characters that takes.
fn close(row: Row, unused: usize, openers: &mut Vec<Opener>) -> Option<usize> {
    let opener = *openers.last()?;
    let in_same_row = openers.iter().rev().take_while(|it| it.row.at == opener.row.at);
    let available: usize = in_same_row.map(|it| it.length).sum();
    openers.pop();
    let may_be_refused =
        (opener.row.powers.may_close || row.powers.may_open) && row.has_clashing_length(opener.row);
    // A parser takes two characters from each side whenever it can.
    let used = available.min(unused).min(2);
    (row.powers.must_close && !may_be_refused && used == opener.length).then_some(used)
}

fn may_close_any(row: Row, openers: &[Opener]) -> bool {
    // This row opens, so if it can close too, the rule of three holds for it.
    let pairs = |it: &Opener| it.row.spelling == row.spelling && !row.has_clashing_length(it.row);
    row.powers.may_close && openers.iter().any(pairs)
}
