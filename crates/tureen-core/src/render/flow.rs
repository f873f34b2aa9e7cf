//! Puts text together as CSS lays it out in lines, and notes which node each part came from.
//!
//! Whether a space shows is not known until its line goes on or ends, and a whole floated table
//! may come in between. So segments are collected first, and joined once all are settled.

use std::ops::Range;

use crate::NodeId;

const ZERO_WIDTH_SPACE: char = '\u{200B}';

#[derive(Default)]
pub(super) struct Flow {
    /// The characters of all the segments.
    buffer: String,
    segments: Vec<Segment>,
    line: Line,
    /// The lines that the floats around us have interrupted.
    interrupted: Vec<Line>,
}

enum Segment {
    Text {
        range: Range<usize>,
        node: NodeId,
    },
    /// At least this many line breaks, if there is text on both sides.
    Breaks(usize),
}

/// How the current line ends so far.
#[derive(Clone, Copy, Default)]
enum Line {
    #[default]
    Empty,
    Content,
    ZeroWidthSpace,
    /// Collapsed whitespace, which a line end removes.
    Space {
        segment: usize,
        has_newline: bool,
        follows_zero_width_space: bool,
    },
}

fn is_collapsible(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\t' | b'\r')
}

impl Flow {
    /// Text that takes no room on the line.
    pub fn push(&mut self, text: &str, node: NodeId) {
        let start = self.buffer.len();
        self.buffer.push_str(text);
        self.segments.push(Segment::Text { range: start..self.buffer.len(), node });
    }

    /// Text under `white-space: normal`.
    pub fn collapsed(&mut self, mut text: &str, node: NodeId) {
        while !text.is_empty() {
            let bytes = text.as_bytes();
            let spaces = bytes.iter().take_while(|&&byte| is_collapsible(byte)).count();
            if spaces > 0 {
                self.space(bytes[..spaces].contains(&b'\n'), node);
            }
            // Words with single spaces between them are copied in one go.
            let is_gap = |at: usize| {
                is_collapsible(bytes[at])
                    && (bytes[at] != b' ' || bytes.get(at + 1).is_none_or(|&it| is_collapsible(it)))
            };
            let end = (spaces..bytes.len()).find(|&at| is_gap(at)).unwrap_or(bytes.len());
            if end > spaces {
                self.words(&text[spaces..end], node);
            }
            text = &text[end..];
        }
    }

    fn space(&mut self, has_newline: bool, node: NodeId) {
        let follows_zero_width_space = match self.line {
            Line::Empty | Line::Space { .. } => return,
            Line::Content => false,
            Line::ZeroWidthSpace => true,
        };
        self.line =
            Line::Space { segment: self.segments.len(), has_newline, follows_zero_width_space };
        self.push(" ", node);
    }

    fn words(&mut self, words: &str, node: NodeId) {
        // A newline next to a zero-width space vanishes instead of becoming a space.
        if let Line::Space { has_newline: true, .. } = self.line
            && words.starts_with(ZERO_WIDTH_SPACE)
        {
            self.end_line();
        }
        self.verbatim(words, node);
        if words.ends_with(ZERO_WIDTH_SPACE) {
            self.line = Line::ZeroWidthSpace;
        }
    }

    /// Text under `white-space: pre`.
    pub fn verbatim(&mut self, text: &str, node: NodeId) {
        self.object();
        self.push(text, node);
        if text.ends_with('\n') {
            self.end_line();
        }
    }

    /// Something that takes up room on the line, so that the spaces on both sides of it show.
    pub fn object(&mut self) {
        if let Line::Space { has_newline: true, follows_zero_width_space: true, .. } = self.line {
            self.end_line();
        }
        self.line = Line::Content;
    }

    /// A `wbr`. Spaces collapse across it, but a newline after it vanishes.
    pub fn break_opportunity(&mut self) {
        if let Line::Content = self.line {
            self.line = Line::ZeroWidthSpace;
        }
    }

    pub fn enter_box(&mut self) {
        self.object();
        self.line = Line::Empty;
    }

    pub fn leave_box(&mut self) {
        self.end_line();
        self.object();
    }

    /// A float has lines of its own, and the line around it goes on afterwards.
    pub fn enter_float(&mut self) {
        self.interrupted.push(std::mem::take(&mut self.line));
    }

    pub fn leave_float(&mut self) {
        self.end_line();
        self.line = self.interrupted.pop().unwrap_or_default();
    }

    pub fn end_line(&mut self) {
        if let Line::Space { segment, .. } = std::mem::take(&mut self.line) {
            self.segments[segment] = Segment::Breaks(0);
        }
    }

    pub fn require_breaks(&mut self, count: usize) {
        if count > 0 {
            self.segments.push(Segment::Breaks(count));
        }
    }

    /// Joins the segments, and tells `on_part` where the text of each has landed.
    pub fn finish(mut self, mut on_part: impl FnMut(NodeId, Range<usize>)) -> String {
        self.end_line();
        let mut text = String::with_capacity(self.buffer.len());
        let mut breaks = 0;
        for segment in self.segments {
            match segment {
                Segment::Breaks(count) => breaks = count.max(breaks),
                Segment::Text { range, node } => {
                    if !text.is_empty() {
                        text.push_str(&"\n\n"[..breaks]);
                    }
                    breaks = 0;
                    let start = text.len();
                    text.push_str(&self.buffer[range]);
                    on_part(node, start..text.len());
                }
            }
        }
        text
    }
}
