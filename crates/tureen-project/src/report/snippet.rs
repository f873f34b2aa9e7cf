//! The bit of a line that is shown for a span.
//!
//! Invariant: the work for one excerpt is bounded, however long its line is.

use std::collections::BTreeMap;
use std::ops::Range;

use tureen_core::Document;
use unicode_width::UnicodeWidthChar;

use super::terminal::harmless;

/// The most characters of a line that are shown, and the most of them before a span.
const WIDTH: usize = 120;
const LEAD: usize = 40;
const TAB: &str = "    ";

/// A document's text, and the way to it from offsets in the file.
pub struct Text<'d> {
    pub text: &'d str,
    /// Empty if the offsets are the same.
    offsets: BTreeMap<usize, usize>,
}

impl<'d> Text<'d> {
    /// `wanted` are all the offsets that will be asked for.
    pub fn new(document: &'d Document, wanted: impl Iterator<Item = usize>) -> Text<'d> {
        let text = document.source();
        if text.as_bytes() == document.as_bytes() {
            return Text { text, offsets: BTreeMap::new() };
        }
        let mut offsets: BTreeMap<_, _> = wanted.map(|offset| (offset, 0)).collect();
        let mut rest = text.strip_prefix('\u{FEFF}').unwrap_or(text).chars();
        let mut here = (1, 1);
        for (&in_file, in_text) in &mut offsets {
            let target = document.position(in_file);
            while here < (target.line(), target.column())
                && let Some(character) = rest.next()
            {
                let ends_line =
                    character == '\n' || character == '\r' && !rest.as_str().starts_with('\n');
                here = if ends_line { (here.0 + 1, 1) } else { (here.0, here.1 + 1) };
            }
            *in_text = text.len() - rest.as_str().len();
        }
        Text { text, offsets }
    }

    pub fn range(&self, span: Range<usize>) -> Range<usize> {
        let in_text = |offset| self.offsets.get(&offset).copied().unwrap_or(offset);
        in_text(span.start)..in_text(span.end)
    }

    /// The line that holds `at`, or if that is long, the part around it.
    pub fn excerpt(&self, at: usize) -> Excerpt<'d> {
        let is_in_line = |&(_, c): &(usize, char)| !matches!(c, '\r' | '\n' | '\u{FEFF}');
        let before = self.text[..at].char_indices().rev().take_while(is_in_line);
        let is_near_start = before.clone().nth(WIDTH - LEAD).is_none();
        let lead = before.take(if is_near_start { WIDTH } else { LEAD });
        let start = lead.last().map_or(at, |(start, _)| start);
        let line = self.text[start..].char_indices().take_while(is_in_line).take(WIDTH);
        let end = line.last().map_or(start, |(last, c)| start + last + c.len_utf8());
        Excerpt { text: self.text, range: start..end, is_cut_at_start: !is_near_start }
    }

    /// The line after an excerpt that reaches the end of its own.
    pub fn line_after(&self, excerpt: &Excerpt<'_>) -> Option<Excerpt<'d>> {
        let rest = &self.text[excerpt.range.end..];
        let line_end = ["\r\n", "\n", "\r"].into_iter().find(|end| rest.starts_with(end))?;
        Some(self.excerpt(excerpt.range.end + line_end.len()))
    }
}

pub struct Excerpt<'d> {
    text: &'d str,
    pub range: Range<usize>,
    is_cut_at_start: bool,
}

impl Excerpt<'_> {
    pub fn shown(&self) -> String {
        let mut shown = String::from(if self.is_cut_at_start { "…" } else { "" });
        for character in self.text[self.range.clone()].chars() {
            if character == '\t' { shown.push_str(TAB) } else { shown.push(harmless(character)) }
        }
        if self.text[self.range.end..].starts_with(|c| c != '\r' && c != '\n') {
            shown.push('…');
        }
        shown
    }

    /// The terminal columns before a span that starts in the excerpt, and those of the span.
    pub fn columns(&self, span: &Range<usize>) -> (usize, usize) {
        let width = |c| if c == '\t' { TAB.len() } else { harmless(c).width().unwrap_or(0) };
        let width = |from: usize, to: usize| -> usize {
            self.text[from.min(self.range.end)..to.min(self.range.end)].chars().map(width).sum()
        };
        let before = usize::from(self.is_cut_at_start) + width(self.range.start, span.start);
        (before, width(span.start, span.end).max(1))
    }
}
