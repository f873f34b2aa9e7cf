//! Filling each gap in turn, with the column and the indentation at hand.

use super::Formatter;
use super::atoms::{Atom, ENDLESS, Inside, Kind, line_ends, width_of};
use super::fills::{Fill, Sequence};
use super::runaway;
use super::tags::{self, Part};
use crate::embedded::DEEPEST_LEVEL;
use crate::probe;
use crate::reading::Reading;
use crate::reading::template::Role;
use crate::rewrite::splice::Splices;
use crate::rewrite::{LaterAttributes, Reason};
use crate::scan::{Chunk, Stretch};
use crate::source::Span;

/// An open element, or a block of a template.
#[derive(Clone, Copy)]
struct Frame {
    owner: u32,
    /// The level of its first line, and of its content.
    outer: usize,
    inner: usize,
    /// Whether its content stands on lines of its own.
    is_spread: bool,
    /// The first token after an element.
    until: u32,
}

struct Printer<'p> {
    page: &'p Reading<'p>,
    sequence: &'p Sequence,
    options: &'p Formatter,
    splices: Splices,
    frames: Vec<Frame>,
    /// For each owner, where its frame stands if it still has one.
    positions: Vec<u32>,
    /// The level of the current line.
    level: usize,
    column: u64,
    /// Two line ends and the deepest indentation.
    margin: String,
    follows_spread: bool,
    attributes: LaterAttributes<'p>,
    runaway_tags: Vec<(Span, Reason)>,
}

/// Also gives the tags that were due a change, and were left because they have run away.
pub(super) fn print(
    page: &Reading<'_>,
    sequence: &Sequence,
    options: &Formatter,
) -> (Splices, Vec<(Span, Reason)>) {
    let unit = if options.tabs { "\t".to_owned() } else { " ".repeat(options.indent) };
    let mut printer = Printer {
        page,
        sequence,
        options,
        splices: Splices::default(),
        frames: Vec::new(),
        positions: vec![0; page.masked.node_count() + page.pieces.all().len()],
        level: 0,
        column: 0,
        margin: page.line_end.repeat(2) + &unit.repeat(DEEPEST_LEVEL),
        follows_spread: false,
        attributes: LaterAttributes::new(&page.masked),
        runaway_tags: Vec::new(),
    };
    printer.splices.list.reserve(sequence.atoms.len());
    for (index, atom) in sequence.atoms.iter().enumerate() {
        probe::step();
        printer.atom(index, atom);
    }
    (printer.splices, printer.runaway_tags)
}

impl Printer<'_> {
    fn indentation(&self, level: usize) -> u64 {
        (level.min(DEEPEST_LEVEL) * self.options.indent) as u64
    }

    /// The last column for a line at `level`.
    fn limit(&self, level: usize) -> u64 {
        (self.options.width as u64).max(self.indentation(level) + self.options.width as u64 / 2)
    }

    fn inner_level(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.inner)
    }

    #[inline]
    fn atom(&mut self, index: usize, atom: &Atom) {
        while self.frames.pop_if(|frame| frame.until <= atom.token).is_some() {}
        let ended = match atom.kind {
            Kind::End | Kind::Template(Role::Branches | Role::Closes) => {
                self.take_frame(atom.owner)
            }
            _ => None,
        };
        let level = match ended {
            _ if atom.kind == Kind::EndOfInput => 0,
            Some(frame) => frame.outer,
            None => self.inner_level(),
        };
        let is_spread = match atom.kind {
            Kind::End => ended.is_none_or(|frame| frame.is_spread),
            _ => self.frames.last().is_some_and(|frame| frame.is_spread),
        };
        self.fill(index, level, is_spread);
        self.follows_spread = atom.kind == Kind::End && is_spread;
        match atom.kind {
            Kind::Start => self.open_element(index, atom),
            Kind::Template(Role::Opens | Role::Branches) => self.open_block(index, atom, ended),
            _ => {}
        }
        let fits = || self.column + u64::from(atom.width) <= self.limit(self.level);
        match atom.inside {
            Inside::Copied => self.advance(atom.span, atom.width),
            Inside::Tidy if fits() => self.advance(atom.span, atom.width),
            Inside::Tidy | Inside::Untidy => self.tag(atom, fits()),
            Inside::Words => self.words(atom, level),
        }
    }

    /// Breaks the line at each space before a word that does not fit.
    #[inline(never)]
    fn words(&mut self, atom: &Atom, level: usize) {
        let space = |it: Chunk<'_>| it.any_of(*b" ");
        let mut rest = Stretch::new(self.page.text(), atom.span.range());
        rest.start += atom.width as usize;
        self.column += u64::from(atom.width);
        loop {
            let room = self.limit(self.level).saturating_sub(self.column) as usize;
            if rest.len() <= room {
                return self.column += rest.len() as u64;
            }
            // What is left starts with a space, so there is one.
            let word = rest.until(rest.start + room + 1).find_end(space);
            self.new_line(Span::new(word - 1, word), level, 1);
            rest.start = rest.from(word).find(space);
            self.column += (rest.start - word) as u64;
        }
    }

    /// Ends a frame, and any that were left open in it.
    fn take_frame(&mut self, owner: u32) -> Option<Frame> {
        let position = self.positions[owner as usize] as usize;
        let frame = *self.frames.get(position).filter(|frame| frame.owner == owner)?;
        self.frames.truncate(position);
        Some(frame)
    }

    fn push_frame(&mut self, frame: Frame) {
        self.positions[frame.owner as usize] = self.frames.len() as u32;
        self.frames.push(frame);
    }

    #[inline]
    fn fill(&mut self, index: usize, level: usize, is_spread: bool) {
        let gap = self.sequence.gap_before(index);
        match self.sequence.fills[index] {
            Fill::Frozen => {
                let width = width_of(self.page.text(), gap);
                self.advance(gap, width);
                // A line that keeps its indentation for an engine's sake still has its level.
                if width == ENDLESS && self.page.is_template {
                    self.level = level;
                }
            }
            Fill::Line => self.new_line(gap, level, 1),
            Fill::BlankLine => self.new_line(gap, level, 2),
            Fill::Indented { line_ends: 1 } if self.indentation(level) == 0 => {
                self.advance(gap, ENDLESS);
                self.level = level;
            }
            Fill::Indented { line_ends } => self.new_line(gap, level, line_ends.into()),
            Fill::Edge { touches_block, .. } if touches_block || is_spread => {
                self.new_line(gap, level, 1)
            }
            Fill::Glued | Fill::Edge { has_space: false, .. } => self.replace(gap, ""),
            Fill::Soft | Fill::Edge { may_wrap: true, .. } if self.should_break(index, level) => {
                self.new_line(gap, level, 1)
            }
            Fill::Space | Fill::Soft | Fill::Edge { .. } => self.replace(gap, " "),
        }
    }

    /// An inline element is kept in one piece if a line can hold it.
    #[inline]
    fn should_break(&self, index: usize, level: usize) -> bool {
        let mut needed = self.sequence.width(index, index);
        if let Some(end) = self.sequence.end_tag_of(index) {
            let whole = self.sequence.width(index, end);
            if self.indentation(level) + whole <= self.limit(level) || self.can_spread(index, end) {
                needed = whole;
            }
        }
        self.follows_spread || self.column + 1 + needed > self.limit(self.level)
    }

    fn can_spread(&self, start: usize, end: usize) -> bool {
        let is_edge = |index: usize| matches!(self.sequence.fills[index], Fill::Edge { .. });
        end > start + 1
            && is_edge(start + 1)
            && (is_edge(end) || self.sequence.atoms[start].is_block)
    }

    fn open_element(&mut self, index: usize, atom: &Atom) {
        let is_spread = self.sequence.end_tag_of(index).is_some_and(|end| {
            self.can_spread(index, end)
                && self.column + self.sequence.width(index, end) > self.limit(self.level)
        });
        let first = self.sequence.fills[index + 1];
        let starts_with_block =
            first.is_line() || matches!(first, Fill::Edge { touches_block: true, .. });
        // In a template, an inline element that starts a line is mostly laid out as a block.
        let starts_line =
            self.page.pieces.dialect.is_some() && self.column == self.indentation(self.level);
        let is_indented = is_spread || atom.is_block || starts_with_block || starts_line;
        let record = self.page.masked.record(atom.owner);
        self.push_frame(Frame {
            owner: atom.owner,
            outer: self.level,
            inner: if is_indented { self.level + 1 } else { self.inner_level() },
            is_spread,
            until: record.close + u32::from(record.has_end_tag),
        });
    }

    fn open_block(&mut self, index: usize, atom: &Atom, previous_branch: Option<Frame>) {
        if atom.kind == Kind::Template(Role::Branches) && previous_branch.is_none() {
            return;
        }
        let mut next =
            self.sequence.fills[index + 1..].iter().zip(&self.sequence.atoms[index + 1..]).take(4);
        let next = next.find(|(fill, atom)| {
            **fill != Fill::Space || atom.kind != Kind::Template(Role::Comment)
        });
        let ends_line = next.is_some_and(|(fill, _)| fill.is_line());
        let outer = previous_branch.map_or(self.level, |frame| frame.outer);
        self.push_frame(Frame {
            owner: atom.owner,
            outer,
            inner: if ends_line { outer + 1 } else { self.inner_level() },
            is_spread: false,
            until: self.frames.last().map_or(u32::MAX, |frame| frame.until),
        });
    }

    #[inline(never)]
    fn tag(&mut self, atom: &Atom, fits: bool) {
        let (page, level) = (self.page, self.level);
        let token = page.masked.token(atom.token);
        let attributes = self.attributes.of(atom.span);
        // Far into a line of glued tags, even a lone attribute is a welcome place to break.
        let is_far_in = self.column > self.indentation(level) + self.options.width as u64 / 2;
        let is_broken = !fits && (attributes.len() > 1 || is_far_in);
        let (splices_before, column_before) = (self.splices.list.len(), self.column);
        // As in `<a / b>`, which is never broken.
        let follows_slash = |name: Span| page.text().as_bytes()[name.start as usize - 2] == b'/';
        let has_only_separators = atom.inside == Inside::Tidy
            && attributes.first().is_some_and(|it| !follows_slash(it.name))
            && !page.is_template
            && page.pieces.touching(atom.span).is_empty()
            && !probe::plain();
        if has_only_separators {
            let mut rest = atom.span;
            for attribute in attributes.iter().filter(|_| is_broken) {
                rest.start = attribute.name.start;
                self.new_line(Span { start: rest.start - 1, end: rest.start }, level + 1, 1);
            }
            self.advance(rest, width_of(page.text(), rest));
        } else {
            tags::for_each_part(page, token, attributes, |span, part| match part {
                Part::Copied => self.advance(span, width_of(page.text(), span)),
                Part::Replaced(text) => self.replace(span, text),
                Part::Separator if !is_broken => self.replace(span, " "),
                Part::Separator | Part::LineBreak => self.new_line(span, level + 1, 1),
                Part::LastLineBreak => self.new_line(span, level, 1),
            });
        }
        self.level = level;
        if self.splices.list.len() > splices_before
            && let Some(reason) = runaway::lack(page, atom.span, attributes)
        {
            self.splices.list.truncate(splices_before);
            self.column = column_before;
            self.advance(atom.span, width_of(page.text(), atom.span));
            self.runaway_tags.push((atom.span, reason));
        }
    }

    #[inline(always)]
    fn advance(&mut self, span: Span, width: u32) {
        self.column += u64::from(width);
        if width == ENDLESS {
            self.column = width_of_last_line(self.page.text(), span).into();
        }
    }

    #[inline(always)]
    fn replace(&mut self, span: Span, text: &str) {
        self.splices.make(self.page.text(), span, text);
        self.column += text.len() as u64;
    }

    fn new_line(&mut self, span: Span, level: usize, line_ends: usize) {
        let (line_end, unit) =
            (self.page.line_end.len(), if self.options.tabs { 1 } else { self.options.indent });
        let margin = &self.margin
            [(2 - line_ends) * line_end..2 * line_end + level.min(DEEPEST_LEVEL) * unit];
        self.splices.make(self.page.text(), span, margin);
        (self.level, self.column) = (level, self.indentation(level));
    }
}

fn width_of_last_line(text: &str, span: Span) -> u32 {
    let start = Stretch::new(text, span.range()).find_end(line_ends);
    width_of(text, Span { start: start as u32, ..span })
}
