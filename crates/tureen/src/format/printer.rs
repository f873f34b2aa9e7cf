//! Filling each gap in turn, with the column and the indentation at hand.

use super::Formatter;
use super::atoms::{Atom, ENDLESS, Inside, Kind, width_of};
use super::joints::{Joint, Row};
use super::tags::{self, Part};
use crate::probe;
use crate::source::Span;
use crate::splice::Splices;
use crate::template::{Masked, Role};

/// Deeper levels are not indented further, so that the output stays linear in the input.
const DEEPEST_LEVEL: usize = 64;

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
    page: &'p Masked<'p>,
    row: &'p Row,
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
}

pub(super) fn print(page: &Masked<'_>, row: &Row, options: &Formatter) -> Splices {
    let unit = if options.tabs { "\t".to_owned() } else { " ".repeat(options.indent) };
    let mut printer = Printer {
        page,
        row,
        options,
        splices: Splices::default(),
        frames: Vec::new(),
        positions: vec![0; page.document.node_count() + page.pieces.all().len()],
        level: 0,
        column: 0,
        margin: page.line_end.repeat(2) + &unit.repeat(DEEPEST_LEVEL),
        follows_spread: false,
    };
    for (index, atom) in row.atoms.iter().enumerate() {
        probe::step();
        printer.atom(index, atom);
    }
    printer.splices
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
        self.joint(index, level, is_spread);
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
    fn joint(&mut self, index: usize, level: usize, is_spread: bool) {
        let gap = self.row.gap_before(index);
        match self.row.joints[index] {
            Joint::Frozen => self.advance(gap, width_of(gap.of(self.page.text()))),
            Joint::Line => self.new_line(gap, level, 1),
            Joint::BlankLine => self.new_line(gap, level, 2),
            Joint::Edge { touches_block, .. } if touches_block || is_spread => {
                self.new_line(gap, level, 1)
            }
            Joint::Glued | Joint::Edge { has_space: false, .. } => self.replace(gap, ""),
            Joint::Soft | Joint::Edge { may_wrap: true, .. } if self.should_break(index, level) => {
                self.new_line(gap, level, 1)
            }
            Joint::Space | Joint::Soft | Joint::Edge { .. } => self.replace(gap, " "),
        }
    }

    /// An inline element is kept in one piece if a line can hold it.
    #[inline]
    fn should_break(&self, index: usize, level: usize) -> bool {
        let mut needed = self.row.width(index, index);
        if let Some(end) = self.row.end_tag_of(index) {
            let whole = self.row.width(index, end);
            if self.indentation(level) + whole <= self.limit(level) || self.can_spread(index, end) {
                needed = whole;
            }
        }
        self.follows_spread || self.column + 1 + needed > self.limit(self.level)
    }

    fn can_spread(&self, start: usize, end: usize) -> bool {
        let is_edge = |index: usize| matches!(self.row.joints[index], Joint::Edge { .. });
        end > start + 1 && is_edge(start + 1) && (is_edge(end) || self.row.atoms[start].is_block)
    }

    fn open_element(&mut self, index: usize, atom: &Atom) {
        let is_spread = self.row.end_tag_of(index).is_some_and(|end| {
            self.can_spread(index, end)
                && self.column + self.row.width(index, end) > self.limit(self.level)
        });
        let starts_with_block =
            matches!(self.row.joints[index + 1], Joint::Edge { touches_block: true, .. });
        let is_indented = is_spread || atom.is_block || starts_with_block;
        let record = self.page.document.record(atom.owner);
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
            self.row.joints[index + 1..].iter().zip(&self.row.atoms[index + 1..]).take(4);
        let next = next.find(|(joint, atom)| {
            **joint != Joint::Space || atom.kind != Kind::Template(Role::Comment)
        });
        let ends_line =
            next.is_some_and(|(joint, _)| matches!(joint, Joint::Line | Joint::BlankLine));
        let outer = previous_branch.map_or(self.level, |frame| frame.outer);
        self.push_frame(Frame {
            owner: atom.owner,
            outer,
            inner: if ends_line { outer + 1 } else { self.inner_level() },
            is_spread: false,
            until: self.frames.last().map_or(u32::MAX, |frame| frame.until),
        });
    }

    fn tag(&mut self, atom: &Atom, fits: bool) {
        let (page, level) = (self.page, self.level);
        let token = page.document.token(atom.token);
        let tape = &page.document.tree.tape;
        let attributes = tape.attributes_in(tape.attributes_of(atom.token));
        // Far into a line of glued tags, even a lone attribute is a welcome place to break.
        let is_far_in = self.column > self.indentation(level) + self.options.width as u64 / 2;
        let is_broken = !fits && (attributes.len() > 1 || is_far_in);
        tags::for_each_part(page, token, attributes, |span, part| match part {
            Part::Copied => self.advance(span, width_of(span.of(page.text()))),
            Part::Replaced(text) => self.replace(span, text),
            Part::Separator if !is_broken => self.replace(span, " "),
            Part::Separator | Part::LineBreak => self.new_line(span, level + 1, 1),
        });
        self.level = level;
    }

    #[inline]
    fn advance(&mut self, span: Span, width: u32) {
        self.column += u64::from(width);
        if width == ENDLESS {
            let text = span.of(self.page.text());
            let last_line = memchr::memrchr2(b'\n', b'\r', text.as_bytes()).map_or(0, |at| at + 1);
            self.column = width_of(&text[last_line..]).into();
        }
    }

    #[inline]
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
