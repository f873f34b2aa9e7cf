//! Turning what the walk has collected into blocks.
//!
//! When chunks are wanted, a block that is too large is written as several, and each notes where
//! it came from. Cutting before anything is escaped keeps every piece valid on its own.

use std::ops::Range;

use tureen_core::{Document, Node};

use super::blocks::{Blocks, ContainerId, Kind};
use super::emphasis::Emphases;
use super::marks::units;
use super::places::{Collected, Locator, Source};
use super::split::{Room, split_lines, split_run};
use super::table::Line;
use super::write::{Context, longest_row_of_backticks, write_run};
use crate::spaces::on_one_line;

/// Every chunk below a heading repeats its title, so a longer one is cut to this many characters.
const LONGEST_TITLE: usize = 300;

/// With less room than this between its fences, code is cut as a paragraph is.
const LEAST_ROOM_FOR_CODE: usize = 8;

pub(super) struct Output<'d> {
    pub document: &'d Document,
    pub blocks: Blocks,
    /// Where the next block goes.
    pub container: ContainerId,
    pub emphases: Emphases,
    chunk_size: Option<usize>,
    /// For each block, if chunks are wanted.
    pub sources: Vec<Source>,
    /// The room that the headings just before take in a chunk.
    heading_size: usize,
}

impl<'d> Output<'d> {
    pub fn new(top: Node<'d>, chunk_size: Option<usize>) -> Output<'d> {
        let (document, container) = (top.document(), Blocks::PAGE);
        let blocks = Blocks::for_nodes(top.index_range().len());
        let (emphases, sources) = Default::default();
        Output { document, blocks, container, emphases, chunk_size, sources, heading_size: 0 }
    }

    /// The container, unless its markers would fill most of a chunk.
    #[inline]
    fn home(&self) -> ContainerId {
        let is_too_deep =
            self.chunk_size.is_some_and(|size| 2 * self.blocks.indent(self.container) > size);
        if is_too_deep { Blocks::PAGE } else { self.container }
    }

    fn room(&self) -> Option<Room> {
        let size = self.chunk_size?;
        // The first piece should fit in the chunk that its heading starts.
        let reserved = if 2 * self.heading_size < size { self.heading_size } else { 0 };
        Some(Room { size, indent: self.blocks.indent(self.home()), reserved })
    }

    pub fn fits(&self, text: &str) -> bool {
        self.room().is_none_or(|room| room.measure(text) <= room.size)
    }

    /// Takes back the text of a block that is too large, and gives the room for its pieces.
    #[inline]
    fn retract_if_too_large(&mut self) -> Option<Room> {
        let (room, text) = (self.room()?, self.blocks.unclaimed());
        if self.fits(&self.blocks.text[text.clone()]) {
            return None;
        }
        self.blocks.text.truncate(text.start);
        Some(room)
    }

    #[inline]
    fn push(&mut self, kind: Kind, source: impl FnOnce() -> Source) {
        if let Some(room) = self.room() {
            self.heading_size = match kind {
                Kind::Heading(_) => {
                    self.heading_size + room.measure(&self.blocks.text[self.blocks.unclaimed()]) + 2
                }
                _ => 0,
            };
            self.sources.push(source());
        }
        self.blocks.push(kind, self.home());
    }

    /// Adds Markdown that has no words to lose if no chunk can hold it.
    pub fn add_plain(&mut self, text: &str, kind: Kind, node: Node<'d>) {
        if self.fits(text) && (kind != Kind::Empty || self.home() != Blocks::PAGE) {
            self.blocks.text.push_str(text);
            self.push(kind, || Source::between(node, node));
        }
    }

    /// Adds a paragraph or a heading. `task` tells whether the checkbox before it is ticked.
    pub fn add_run(
        &mut self,
        collected: Collected<'_>,
        run: Range<usize>,
        kind: Kind,
        task: Option<bool>,
    ) {
        let (marker, context) = match (kind, task) {
            (Kind::Heading(level), _) => (&"###### "[6 - level..], Context::Heading),
            (_, Some(is_done)) => (if is_done { "[x] " } else { "[ ] " }, Context::Paragraph),
            _ => ("", Context::Paragraph),
        };
        self.blocks.text.push_str(marker);
        write_run(&collected.text[run.clone()], context, &mut self.emphases, &mut self.blocks.text);
        let title =
            || matches!(kind, Kind::Heading(_)).then(|| title_of(&collected.text[run.clone()]));
        let Some(room) = self.retract_if_too_large() else {
            return self.push(kind, || collected.source_of(&run).with_title(title()));
        };
        let has_marker = room.size - room.indent > 2 * marker.len();
        let pieces = split_run(collected.text, run.clone(), room, |piece, is_first| {
            let (marker, context) =
                if is_first && has_marker { (marker, context) } else { ("", Context::Paragraph) };
            let mut text = marker.to_owned();
            write_run(piece, context, &mut self.emphases, &mut text);
            text
        });
        let mut locator = Locator::new(self.document, collected, run.clone());
        for (index, (range, text)) in pieces.into_iter().enumerate() {
            self.blocks.text.push_str(&text);
            match index {
                0 => self.push(kind, || locator.source_of(&range).with_title(title())),
                _ => self.push(Kind::Paragraph, || locator.source_of(&range)),
            }
        }
    }

    pub fn add_code(&mut self, code: Collected<'_>, language: &str) {
        let fence = "`".repeat(longest_row_of_backticks(code.text).max(2) + 1);
        let write = |text: &mut String, lines: &str| {
            let line_end = if lines.is_empty() || lines.ends_with('\n') { "" } else { "\n" };
            text.extend([&fence, language, "\n", lines, line_end, &fence]);
        };
        let whole = 0..code.text.len();
        write(&mut self.blocks.text, code.text);
        let Some(room) = self.retract_if_too_large() else {
            return self.push(Kind::Fenced, || code.source_of(&whole));
        };
        let fences = 2 * (fence.len() + room.indent) + language.len() + 1;
        if room.size < fences + room.indent + LEAST_ROOM_FOR_CODE + room.reserved {
            let text = code.text.replace(['\n', '\t'], " ");
            let words = text.len() - text.trim_start().len()..text.trim_end().len();
            if !words.is_empty() {
                self.add_run(Collected { text: &text, ..code }, words, Kind::Paragraph, None);
            }
            return;
        }
        let mut locator = Locator::new(self.document, code, whole);
        for range in split_lines(code.text, Room { size: room.size - fences, ..room }) {
            write(&mut self.blocks.text, &code.text[range.clone()]);
            self.push(Kind::Fenced, || locator.source_of(&range));
        }
    }

    /// `lines` starts with the header, and `rule` goes below that.
    pub fn add_table(&mut self, collected: Collected<'_>, lines: &[Line<'d>], rule: &str) {
        let Some(room) = self.room() else { return self.add_rows(None, lines, rule) };
        let size_of = |text: &str| room.measure(text) + 1;
        let (header, rule_size) = (size_of(&lines[0].text), room.measure(rule));
        let is_cut =
            lines.iter().map(|it| size_of(&it.text)).sum::<usize>() + rule_size > room.size;
        let mut reserved = if is_cut { room.reserved } else { 0 };
        let mut start = 0;
        while let Some(first) = lines.get(start) {
            let repeats_header =
                start > 0 && header + rule_size + size_of(&first.text) <= room.size;
            let mut used = rule_size + if repeats_header { header } else { 0 };
            let fitting = lines[start..].iter().enumerate().take_while(|(index, line)| {
                used += size_of(&line.text);
                // The header and one row are worth more than staying with the heading.
                used + if *index > 1 { reserved } else { 0 } <= room.size
            });
            let count = fitting.count();
            if count == 0 {
                for run in &first.runs {
                    self.add_run(collected, run.clone(), Kind::Paragraph, None);
                }
            }
            self.add_rows(repeats_header.then_some(&lines[0]), &lines[start..start + count], rule);
            (start, reserved) = (start + count.max(1), 0);
        }
    }

    /// Without `header`, the first line is taken for one.
    fn add_rows(&mut self, header: Option<&Line<'d>>, lines: &[Line<'d>], rule: &str) {
        let rows = || lines.iter().filter_map(|it| it.node);
        let (Some(first), Some(last)) =
            (rows().min_by_key(|it| it.id()), rows().max_by_key(|it| it.id()))
        else {
            return;
        };
        for (index, line) in header.into_iter().chain(lines).enumerate() {
            match index {
                0 => self.blocks.text.extend([&line.text, "\n", rule]),
                _ => self.blocks.text.extend(["\n", &line.text]),
            }
        }
        self.push(Kind::Table, || Source::between(first, last));
    }
}

/// The words of a heading, with no markup.
fn title_of(run: &str) -> String {
    let characters = units(run, 0).filter(|it| it.mark.is_none()).take(LONGEST_TITLE);
    on_one_line(&characters.map(|it| it.text).collect::<String>())
}
