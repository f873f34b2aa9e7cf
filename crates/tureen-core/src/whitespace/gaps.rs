//! What may be done with the whitespace between two tokens.
//!
//! Whitespace lands in the tree wherever the token before it leaves the parser, so that token
//! decides. Blank text has no say in it, and so a gap keeps its kind however it is filled.

use super::{Spacing, is_blank, trim};
use crate::reading::Reading;
use crate::scan::Stretch;
use crate::spec::{Name, Traits};
use crate::tokenizer::{Decoding, Lexeme};
use crate::tree_builder::code::MISPLACED_IN_TABLE;
use crate::{Document, Node, NodeKind, Origin, probe};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    /// Every character counts.
    Frozen,
    /// It must go on starting with a newline, and having indentation or a blank line after that.
    Indented,
    /// It must also go on having, or lacking, a newline.
    Shaped,
    /// It must go on having, or lacking, whitespace.
    Kept,
    Free,
    Unknown,
}

/// The gap before each token, and after the last. Those of a text token are its margins, and
/// both of a blank one are the same.
///
/// Where the file has two trees, each gap is the stricter of the two.
pub(crate) fn gaps(reading: &Reading<'_>, spacings: &[Spacing]) -> Vec<Gap> {
    let mut gaps = gaps_in_tree(&reading.masked, &spacings[0], false);
    if let Some(alternative) = &reading.alternative {
        let other_gaps = gaps_in_tree(alternative, &spacings[1], true);
        let (tape, other_tape) = (&reading.masked.tree.tape, &alternative.tree.tape);
        let mut last = 0;
        for (gap, token) in gaps.iter_mut().zip(&tape.tokens) {
            let other = other_tape.token_after(&mut last, token.start);
            if other_tape.start(other) == token.start {
                *gap = other_gaps[other as usize].min(*gap);
            }
        }
    }
    gaps
}

fn gaps_in_tree(document: &Document, spacing: &Spacing, is_alternative: bool) -> Vec<Gap> {
    let tape = &document.tree.tape;
    let mut claims =
        Claims { gaps: vec![Gap::Unknown; tape.tokens.len()], spacing, frozen_to: 0, last_text: 0 };
    let first = u32::from(tape.lexeme(0) == Lexeme::Bom);
    claims.place(first, document.root(), spacing.is_free_at_start(document.root()));
    let mut unclosed = Vec::new();
    for node in (1..document.node_count() as u32).map(|id| document.at(id)) {
        probe::step();
        let record = node.record();
        match record.kind {
            NodeKind::Text => claims.text(node),
            NodeKind::Element => claims.element(node),
            NodeKind::Fragment => {}
            _ => claims.after(record.open + 1, node),
        }
        if record.name.is(Traits::FORMATTING) && !record.has_end_tag {
            unclosed.push(record.close);
        }
    }
    let mut gaps = claims.gaps;
    if is_alternative {
        see_through_ignored_tags(document, &mut gaps);
    }
    if document.ends_inside_markup() {
        gaps[tape.newest() as usize] = Gap::Frozen;
    }
    if !document.parser.as_written {
        keep_where_reopening(document, unclosed, &mut gaps);
    }
    // The parser drops NUL, so the whitespace on its two sides is one run.
    for at in memchr::memchr_iter(0, document.source().as_bytes()) {
        let token = tape.token_at(at as u32);
        if tape.lexeme(token) == Lexeme::Text {
            gaps[token as usize..=token as usize + 1].fill(Gap::Frozen);
        }
    }
    let sensitive = level_blank_texts(document, &mut gaps);
    gaps.iter_mut().for_each(|gap| *gap = if *gap == Gap::Unknown { Gap::Kept } else { *gap });
    shape_around(document, &sensitive, &mut gaps);
    gaps
}

/// Gives both sides of each blank text the stricter of their gaps. On the way it finds the tokens
/// that start or end with a zero-width space, and returns those.
fn level_blank_texts(document: &Document, gaps: &mut [Gap]) -> Vec<u32> {
    let (text, mut sensitive) = (document.source(), Vec::new());
    for (index, pair) in document.tree.tape.tokens.windows(2).enumerate() {
        let written = Stretch::new(text, pair[0].start as usize..pair[1].start as usize);
        let is_sensitive = match pair[0].lexeme {
            Lexeme::Text => {
                let words = trim(written);
                if words.is_empty() {
                    let both = gaps[index].min(gaps[index + 1]);
                    (gaps[index], gaps[index + 1]) = (both, both);
                }
                !words.is_empty() && has_zero_width_edge(&text[words.start..words.end])
            }
            Lexeme::StartTag => {
                matches!(written.bytes(), [_, b'w' | b'W', b'b' | b'B', b'r' | b'R', ..])
            }
            _ => false,
        };
        if is_sensitive {
            sensitive.push(index as u32);
        }
    }
    sensitive
}

/// After `<head><noscript><img>`, a browser with scripts off ignores `</noscript>`, `</head>` and
/// `<body>`. Whitespace after such a tag lands where it would before it.
fn see_through_ignored_tags(document: &Document, gaps: &mut [Gap]) {
    for token in document.tokens() {
        let index = token.index as usize;
        if matches!(token.lexeme(), Lexeme::StartTag | Lexeme::EndTag)
            && gaps[index + 1] == Gap::Unknown
            && token.name().is_some_and(|name| ["noscript", "head", "body"].contains(&&*name))
        {
            gaps[index + 1] = gaps[index];
        }
    }
}

struct Claims<'s> {
    gaps: Vec<Gap>,
    spacing: &'s Spacing,
    frozen_to: u32,
    last_text: u32,
}

impl Claims<'_> {
    #[inline(always)]
    fn place(&mut self, before_token: u32, parent: Node<'_>, is_free: bool) {
        let gap = match is_free {
            _ if self.spacing.preserves(parent) => Gap::Frozen,
            true => Gap::Free,
            false => Gap::Kept,
        };
        if let Some(claimed) = self.gaps.get_mut(before_token as usize) {
            *claimed = gap.min(*claimed);
        }
    }

    #[inline(always)]
    fn after(&mut self, before_token: u32, node: Node<'_>) {
        let parent = node.document.at(node.record().parent);
        self.place(before_token, parent, self.spacing.is_free_after(node));
    }

    #[inline(always)]
    fn text(&mut self, node: Node<'_>) {
        let (tape, text) = (&node.document.tree.tape, node.document.source());
        let preserves = self.spacing.preserves(node);
        if !preserves && self.spacing.is_blank(node) {
            return;
        }
        if let Some(run) = node.record().only_run() {
            let token = tape.token_after(&mut self.last_text, run.span.start);
            self.place(token, node, self.spacing.is_free_before(node));
            return self.place(token + 1, node, self.spacing.is_free_after(node));
        }
        let mut runs =
            node.runs().filter(|run| preserves || !is_blank(run.span.of(text))).peekable();
        let mut is_first = true;
        while let Some(run) = runs.next() {
            let token = tape.token_after(&mut self.last_text, run.span.start);
            self.place(token, node, is_first && self.spacing.is_free_before(node));
            self.place(token + 1, node, runs.peek().is_none() && self.spacing.is_free_after(node));
            is_first = false;
        }
    }

    #[inline(always)]
    fn element(&mut self, node: Node<'_>) {
        let record = node.record();
        if record.origin == Origin::Written {
            if record.name.is(Traits::VOID) || node.is_self_closed() {
                return self.after(record.open + 1, node);
            }
            self.place(record.open + 1, node, self.spacing.is_free_at_start(node));
            if self.spacing.preserves(node) && record.name != Name::HTML {
                // This also covers the gaps beside tags that the parser ignores.
                for token in (record.open + 1).max(self.frozen_to)..=record.close {
                    self.place(token, node, false);
                }
                self.frozen_to = self.frozen_to.max(record.close);
            }
        }
        if record.has_end_tag {
            self.after(record.close + 1, node);
        }
    }
}

/// After a formatting element is closed without its end tag, the next text opens it again, even
/// whitespace: a newline between the paragraphs of `<p><b>x</p><p>y</p>` makes `b` wrap the second.
fn keep_where_reopening(document: &Document, mut closers: Vec<u32>, gaps: &mut [Gap]) {
    closers.sort_unstable();
    let mut closers = closers.into_iter().peekable();
    let Some(&first) = closers.peek() else { return };
    // Text in a table that starts later opens nothing from outside it.
    let (mut tables, mut waits_in) = (0isize, None);
    for token in (first..document.tree.tape.newest()).map(|index| document.token(index)) {
        if waits_in.is_none() && closers.peek() != Some(&token.index) {
            continue;
        }
        let name = token.name().and_then(|name| document.tree.tape.names.find(&name));
        let name = name.unwrap_or(Name::NONE);
        let ends_cell = name.is(Traits::TABLE_PART) || name == Name::TABLE;
        while closers.next_if_eq(&token.index).is_some() {
            if !ends_cell || name == Name::TABLE && token.lexeme() == Lexeme::StartTag {
                waits_in.get_or_insert(tables);
            }
        }
        match token.lexeme() {
            Lexeme::StartTag if name == Name::TABLE => tables += 1,
            Lexeme::EndTag if name == Name::TABLE => tables -= 1,
            Lexeme::Text if !is_blank(token.source()) => {
                waits_in = waits_in.filter(|&it| it < tables)
            }
            _ => {}
        }
        if waits_in.is_some_and(|it| it >= tables) {
            let gap = &mut gaps[token.index as usize + 1];
            *gap = Gap::Kept.min(*gap);
        }
    }
}

const ZERO_WIDTH_SPACE: char = '\u{200B}';

/// Whether `&#8203;` could hold this byte after its `&`, in any spelling.
fn is_in_reference(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'#' | b';')
}

#[inline]
fn starts_with_zero_width(written: &str) -> bool {
    let Some(rest) = written.strip_prefix('&') else {
        return written.starts_with(ZERO_WIDTH_SPACE);
    };
    let length = 1 + rest.bytes().take_while(|&byte| is_in_reference(byte)).count();
    Decoding::Data.apply(&written[..length]).starts_with(ZERO_WIDTH_SPACE)
}

#[inline]
fn ends_with_zero_width(written: &str) -> bool {
    // A number needs no semicolon.
    if !matches!(written.as_bytes().last(), Some(b';' | b'3' | b'b' | b'B')) {
        return written.ends_with(ZERO_WIDTH_SPACE);
    }
    let start = written.bytes().rposition(|byte| !is_in_reference(byte));
    let start = start.filter(|&at| written.as_bytes()[at] == b'&');
    start.is_some_and(|at| Decoding::Data.apply(&written[at..]).ends_with(ZERO_WIDTH_SPACE))
}

#[inline]
fn has_zero_width_edge(words: &str) -> bool {
    let shown = match words.as_bytes() {
        [0, ..] | [.., 0] => words.trim_matches(['\0', ' ', '\t', '\r', '\n']),
        _ => words,
    };
    starts_with_zero_width(shown) || ends_with_zero_width(shown)
}

/// A newline next to a zero-width space vanishes, where a space would show, even across tags.
fn shape_around(document: &Document, tokens: &[u32], gaps: &mut [Gap]) {
    // Text that is moved out of a table has other neighbours than in the source.
    let is_reordered = !tokens.is_empty()
        && document.tree.errors.iter().any(|&(code, _)| code == MISPLACED_IN_TABLE);
    let is_word = |index: u32| {
        let token = document.token(index);
        !is_reordered
            && token.lexeme() == Lexeme::Text
            && !is_blank(&token.data().unwrap_or_default())
    };
    let mut done_to = 0;
    for &token in tokens {
        let from = (done_to..token).rev().find(|&it| is_word(it)).map_or(done_to, |it| it + 1);
        let last = document.tree.tape.newest();
        done_to = (done_to.max(token + 1)..last).find(|&it| is_word(it)).unwrap_or(last);
        for gap in &mut gaps[from as usize..=done_to as usize] {
            if *gap == Gap::Kept {
                *gap = Gap::Shaped;
            }
        }
    }
}

/// Whether a newline between two words reads differently from a space. Besides the zero-width
/// space, browsers disagree about one between East Asian characters.
#[inline]
pub(crate) fn is_shaped_between(before: &str, after: &str) -> bool {
    let is_wide = |character: Option<char>| {
        matches!(
            character,
            Some(
                '\u{2E80}'..='\u{A4CF}'
                | '\u{F900}'..='\u{FAFF}'
                | '\u{FE30}'..='\u{FE4F}'
                | '\u{FF00}'..='\u{FFEF}'
                | '\u{20000}'..='\u{3FFFD}',
            )
        )
    };
    is_wide(after.chars().next()) && is_wide(before.chars().next_back())
        || ends_with_zero_width(before)
        || starts_with_zero_width(after)
}
