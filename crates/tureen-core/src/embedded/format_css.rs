//! Laying CSS out: a line for each selector and declaration.
//!
//! A second run changes nothing, because all that is taken from the old layout is written again:
//! blank lines, line breaks in a value, and whether a comment shares its line.

use std::ops::Range;

use super::layout::{Layout, line_breaks};
use super::minify_css::comments;
use crate::css::Kind;
use crate::css::outline::{Gap, Item, Role, ends_in_hex_escape};
use crate::rewrite::splice::Splices;
use crate::source::Span;

/// What a gap holds if it stays on its line.
fn on_one_line(item: &Item) -> &'static str {
    match item.gap {
        Gap::Meaningful | Gap::Optional if !item.follows_space => "",
        Gap::Tight => "",
        _ => " ",
    }
}

/// The stretches of a gap that lie before, between and after its comments.
fn stretches(css: &str, gap: Range<usize>) -> Vec<Range<usize>> {
    let (mut all, mut start) = (Vec::new(), gap.start);
    for comment in comments(css, gap.clone()) {
        all.push(start..comment.start);
        start = comment.end;
    }
    all.push(start..gap.end);
    all
}

struct Printer<'p> {
    css: &'p str,
    items: &'p [Item],
    splices: Splices,
    /// How many blocks are open.
    depth: usize,
    /// The width of the current line, without its comments.
    column: usize,
}

/// Tidies the lines of a `style` attribute. Its line breaks stay, with their indentation.
pub(super) fn attribute(css: &str, items: &[Item]) -> Splices {
    let mut printer = Printer { css, items, splices: Splices::default(), depth: 0, column: 0 };
    for index in 0..items.len() {
        printer.fill_within_line(index, |stretch| {
            (line_breaks(stretch) > 0).then(|| stretch.to_owned())
        });
    }
    printer.splices
}

pub(super) fn sheet(css: &str, items: &[Item], layout: &Layout<'_>) -> Splices {
    let mut printer = Printer { css, items, splices: Splices::default(), depth: 0, column: 0 };
    if css.trim_ascii().is_empty() {
        printer.set(&(0..css.len()), "");
        return printer.splices;
    }
    for (index, item) in items.iter().enumerate() {
        if item.gap == Gap::NewLine {
            printer.start_line(index, layout);
        } else {
            printer.continue_line(index, layout);
        }
        if item.role == Role::LastSemicolon {
            printer.set(&item.span, ";");
        }
        printer.column += printer.width(item);
        printer.depth += usize::from(item.role == Role::Open);
    }
    printer.splices
}

impl Printer<'_> {
    fn set(&mut self, range: &Range<usize>, text: &str) {
        self.splices.make(self.css, Span::new(range.start, range.end), text);
    }

    fn previous(&self, index: usize) -> Option<&Item> {
        self.items[..index].last()
    }

    fn gap(&self, index: usize) -> Range<usize> {
        self.previous(index).map_or(0, |it| it.span.end)..self.items[index].span.start
    }

    fn width(&self, item: &Item) -> usize {
        self.css[item.span.clone()].chars().count().max(1)
    }

    /// Fills a gap that needs no line break. `line_break` is given each stretch of it, and may
    /// still put one there.
    fn fill_within_line(&mut self, index: usize, line_break: impl Fn(&str) -> Option<String>) {
        let (css, item) = (self.css, &self.items[index]);
        let follows_escape =
            self.previous(index).is_some_and(|it| ends_in_hex_escape(&css[it.span.clone()]));
        let may_break = item.follows_space || item.gap != Gap::Meaningful;
        let all = stretches(css, self.gap(index));
        for (nth, stretch) in all.iter().enumerate() {
            let is_at_edge =
                index == 0 && nth == 0 || item.role == Role::End && nth == all.len() - 1;
            let plain = match all.len() {
                _ if is_at_edge => "",
                1 => on_one_line(item),
                _ if stretch.is_empty() || !may_break => "",
                _ => " ",
            };
            let broken = line_break(&css[stretch.clone()]).filter(|_| may_break);
            let mut text = broken.unwrap_or_else(|| plain.into());
            // The first whitespace after `\9` only ends the escape.
            let is_swallowed = text.len() == 1 || text == "\r\n";
            if nth == 0 && follows_escape && item.gap == Gap::Meaningful && is_swallowed {
                text.insert(0, ' ');
            }
            self.set(stretch, &text);
        }
    }

    /// A value keeps its line breaks, and gains one after a comma if the line is full.
    fn continue_line(&mut self, index: usize, layout: &Layout<'_>) {
        let item = &self.items[index];
        let level =
            self.depth + 1 + item.brackets.max(usize::from(item.kind != Kind::Symbol(b')')));
        let gap = &self.css[self.gap(index)];
        let is_value = item.role == Role::Value && item.kind != Kind::Symbol(b',');
        let keeps_breaks = is_value && item.follows_space && line_breaks(gap) > 0;
        let wraps = is_value && !gap.contains("/*") && self.would_overflow(index, layout);
        self.fill_within_line(index, |stretch| {
            (wraps || keeps_breaks && line_breaks(stretch) > 0).then(|| layout.new_line(level, 1))
        });
        self.column += on_one_line(item).len();
        if wraps || keeps_breaks {
            self.column = layout.indentation(level);
        }
    }

    /// Whether the item starts an entry of a list, and the line has no room for that entry.
    fn would_overflow(&self, index: usize, layout: &Layout<'_>) -> bool {
        let is_comma = |it: &Item| it.kind == Kind::Symbol(b',') && it.brackets == 0;
        let entry =
            self.items[index..].iter().take_while(|it| it.role == Role::Value && !is_comma(it));
        let widths = entry.map(|it| usize::from(it.gap != Gap::Tight) + self.width(it));
        self.previous(index).is_some_and(is_comma)
            && self.column + widths.sum::<usize>() + ",".len() > layout.limit(self.depth + 1)
    }

    fn start_line(&mut self, index: usize, layout: &Layout<'_>) {
        let (css, item) = (self.css, &self.items[index]);
        let inner = self.depth + 1;
        self.depth -= usize::from(item.role == Role::Close);
        let level = if item.role == Role::End { 0 } else { self.depth + 1 };
        let ends_block = matches!(item.role, Role::Close | Role::End);
        let starts_block = self.previous(index).is_none_or(|it| it.role == Role::Open);
        let all = stretches(css, self.gap(index));
        let breaks = |nth: usize| line_breaks(&css[all[nth].clone()]);
        for (nth, stretch) in all.iter().enumerate() {
            let is_last = nth == all.len() - 1;
            let shares_line = breaks(nth) == 0
                && match (nth, is_last) {
                    (0, true) => false,
                    // A comment that ends its line is about what stands before it.
                    (0, false) => index > 0 && (breaks(1) > 0 || ends_block && all.len() == 2),
                    (_, false) => true,
                    (_, true) => item.role == Role::Property,
                };
            let is_at_edge = nth == 0 && starts_block || is_last && ends_block;
            let line_ends = if is_at_edge { 1 } else { breaks(nth).clamp(1, 2) };
            let text = match shares_line {
                true => " ".to_owned(),
                false => layout.new_line(if is_last { level } else { inner }, line_ends),
            };
            self.set(stretch, &text);
            if !is_last && breaks(nth) > 0 {
                self.move_comment(stretch.end..all[nth + 1].start, &css[stretch.clone()], &text);
            }
        }
        self.column = layout.indentation(level);
    }

    /// Moves the later lines of a comment as its first one moves, given the whitespace before it.
    fn move_comment(&mut self, comment: Range<usize>, old_before: &str, new_before: &str) {
        let [old, new] =
            [old_before, new_before].map(|it| it.rsplit(['\n', '\r']).next().unwrap_or(it));
        let css = self.css;
        let starts = css[comment.clone()].match_indices('\n').map(|(at, _)| comment.start + at + 1);
        let starts = starts.filter(|&at| !css[at..].starts_with(['\n', '\r']));
        if starts.clone().all(|at| css[at..comment.end].starts_with(old)) {
            starts.for_each(|at| self.set(&(at..at + old.len()), new));
        }
    }
}
