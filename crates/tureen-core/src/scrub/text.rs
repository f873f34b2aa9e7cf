//! Scrubbing what lies between the tags: whitespace and line ends.

use std::ops::Range;

use super::gone::Gone;
use crate::reading::Reading;
use crate::rewrite::splice::Splices;
use crate::scan::{Chunk, Stretch};
use crate::source::Span;
use crate::spec::Traits;
use crate::tokenizer::Lexeme;
use crate::whitespace::gaps::{Gap, gaps, is_shaped_between};
use crate::whitespace::holds::Holds;
use crate::whitespace::{Spacing, spaces, trim, trim_start};
use crate::{Document, Node, NodeKind};

/// Whether it is a snippet whose last element is no block. Whatever includes it goes on after the
/// whitespace at its end, which then shows.
fn ends_in_mid_line(document: &Document) -> bool {
    let is_block = |node: Node<'_>| node.record().name.is(Traits::BLOCK | Traits::TABLE_PART);
    let is_written =
        |node: Node<'_>| node.kind() == NodeKind::Doctype || node.start_tag().is_some();
    let (Some(head), Some(body)) = (document.head(), document.body()) else { return false };
    let mut outer = document.root().children().chain([head, body]);
    let last = head.children().chain(body.children()).filter(|it| it.is_element()).last();
    !outer.any(is_written) && last.is_some_and(|it| it.end_tag().is_some() && !is_block(it))
}

pub(super) fn collapse_whitespace(
    page: &Reading<'_>,
    spacings: &[Spacing],
    gone: &Gone,
    splices: &mut Splices,
) {
    let (gaps, tape) = (gaps(page, spacings), &page.masked.tree.tape);
    let mut collapser = Collapser {
        page,
        gaps: &gaps,
        holds: Holds::find(page, &gaps),
        ends_in_mid_line: !page.is_template && ends_in_mid_line(&page.masked),
        splices,
        run: Vec::new(),
    };
    let is_text = |token: u32| tape.lexeme(token) == Lexeme::Text;
    let mut start = 0;
    while start < tape.newest() {
        let mut end = start + 1;
        if is_text(start) || gone.has_token(start) {
            while gone.has_token(end) || is_text(end) && gone.has_token(end - 1) {
                end += 1;
            }
            collapser.text(start..end);
        }
        start = end;
    }
}

struct Collapser<'c> {
    page: &'c Reading<'c>,
    gaps: &'c [Gap],
    holds: Holds,
    ends_in_mid_line: bool,
    splices: &'c mut Splices,
    /// The whitespace since the last word. It has several parts if there are comments in it.
    run: Vec<Span>,
}

impl Collapser<'_> {
    /// Takes one text token, or the texts and the comments that make one once those have gone.
    #[inline]
    fn text(&mut self, tokens: Range<u32>) {
        let (text, tape) = (self.page.masked.source(), &self.page.masked.tree.tape);
        let gaps = &self.gaps[tokens.start as usize..=tokens.end as usize];
        if gaps.contains(&Gap::Frozen) {
            return;
        }
        let (mut gap, mut last_words) = (gaps[0], None);
        for (token, &after) in tokens.clone().zip(&gaps[1..]) {
            if tape.lexeme(token) == Lexeme::Text {
                let whole = Stretch::new(text, tape.span(token).range());
                let words = trim(whole);
                self.add_to_run(whole.until(words.start));
                if !words.is_empty() {
                    let written = &text[words.start..words.end];
                    let is_shaped = last_words.is_some_and(|it| is_shaped_between(it, written));
                    self.end_run(if is_shaped { gap.min(Gap::Shaped) } else { gap });
                    self.between_words(words);
                    self.add_to_run(whole.from(words.end));
                    (gap, last_words) = (after, Some(written));
                }
            }
            gap = gap.min(after);
        }
        let is_in_mid_line = self.ends_in_mid_line && tokens.end == tape.newest();
        self.end_run(if is_in_mid_line { Gap::Shaped } else { gap });
    }

    fn between_words(&mut self, words: Stretch<'_>) {
        let (text, mut rest) = (self.page.masked.source(), words);
        // A single space stays whatever its gap.
        let may_change =
            |it: Chunk<'_>| it.any_of(*b"\n\t\r") | it.any_of(*b" ") & spaces(it.ahead(1));
        while let start = rest.find(may_change)
            && start < words.end
        {
            rest = trim_start(rest.from(start));
            let is_shaped =
                is_shaped_between(&text[words.start..start], &text[rest.start..words.end]);
            self.collapse(
                Span::new(start, rest.start),
                if is_shaped { Gap::Shaped } else { Gap::Kept },
            );
        }
    }

    #[inline(always)]
    fn add_to_run(&mut self, space: Stretch<'_>) {
        if !space.is_empty() {
            self.run.push(Span::new(space.start, space.end));
        }
    }

    #[inline(always)]
    fn end_run(&mut self, gap: Gap) {
        // Which line end stays depends on all the parts, so that waits until they have joined.
        if self.run.len() == 1 || gap >= Gap::Kept {
            for index in 0..self.run.len() {
                self.collapse(self.run[index], if index == 0 { gap } else { Gap::Free });
            }
        }
        self.run.clear();
    }

    #[inline(always)]
    fn collapse(&mut self, span: Span, gap: Gap) {
        match self.holds.limit(span.start, gap) {
            Gap::Frozen => {}
            Gap::Free => self.splices.replace(span, "", 0),
            gap @ (Gap::Indented | Gap::Shaped) => self.keep_line_end(span, gap),
            _ => self.splices.make(self.page.text(), span, " "),
        }
    }

    fn keep_line_end(&mut self, span: Span, gap: Gap) {
        let (text, space) = (self.page.text(), span.of(self.page.masked.source()));
        // Another pass sets the line ends, so this one keeps the kind that is there.
        match ["\r\n", "\n", "\r"].into_iter().find(|it| space.contains(it)) {
            Some(line_end) if gap == Gap::Indented => {
                // The line end is dropped, and one more character is enough to print a space.
                let rest = space.strip_prefix(line_end).unwrap_or_default();
                let second = if rest.contains(['\n', '\r']) { line_end } else { " " };
                self.splices.make(text, span, &[line_end, second].concat());
            }
            line_end => self.splices.make(text, span, line_end.unwrap_or(" ")),
        }
    }
}

pub(super) fn set_line_ends(page: &Reading<'_>, line_end: &str, splices: &mut Splices) {
    other_line_ends(page, line_end).for_each(|span| splices.replace(span, line_end, 0));
}

/// Sets the line ends that none of the splices replaces. They are sorted, and stay so.
pub(super) fn set_remaining_line_ends(page: &Reading<'_>, line_end: &str, splices: &mut Splices) {
    let (count, mut next) = (splices.list.len(), 0);
    for span in other_line_ends(page, line_end) {
        let later = &splices.list[next..count];
        next += later.iter().take_while(|it| it.span.end <= span.start).count();
        if next == count || span.end <= splices.list[next].span.start {
            splices.replace(span, line_end, 0);
        }
    }
    if splices.list.len() > count {
        splices.sort();
    }
}

/// The line ends outside template syntax that are not `wanted`.
fn other_line_ends<'p>(page: &'p Reading<'_>, wanted: &'p str) -> impl Iterator<Item = Span> {
    let bytes = page.text().as_bytes();
    let second_kind = if wanted == "\n" { b'\r' } else { b'\n' };
    let all = memchr::memchr2_iter(b'\r', second_kind, bytes).filter_map(|at| {
        match (bytes[..at].last(), &bytes[at..]) {
            (Some(b'\r'), [b'\n', ..]) => None,
            (_, [b'\r', b'\n', ..]) => Some(Span::new(at, at + 2)),
            _ => Some(Span::new(at, at + 1)),
        }
    });
    all.filter(move |&span| span.of(page.text()) != wanted && page.pieces.touching(span).is_empty())
}
