//! Puts text together as CSS lays it out in lines, and notes which node each part came from.

use std::ops::Range;

use crate::{Document, probe};

pub(super) struct Flow {
    text: String,
    parts: Vec<Option<Range<usize>>>,
    /// The line breaks that must come before any more text.
    required_breaks: usize,
    /// Whether a space here would collapse away.
    swallows_space: bool,
    /// The node that the last character came from, if it is a space that a line end removes.
    trailing_space: Option<u32>,
}

fn is_collapsible(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\t' | b'\r')
}

impl Flow {
    pub fn new(node_count: usize) -> Flow {
        Flow {
            text: String::new(),
            parts: vec![None; node_count],
            required_breaks: 0,
            swallows_space: true,
            trailing_space: None,
        }
    }

    pub fn mark_rendered(&mut self, node: u32) {
        self.parts[node as usize] = Some(0..0);
    }

    fn push(&mut self, text: &str, node: u32) {
        if !self.text.is_empty() {
            self.text.push_str(&"\n\n"[..self.required_breaks]);
        }
        self.required_breaks = 0;
        let start = self.text.len();
        self.text.push_str(text);
        self.extend_part(node, start..self.text.len());
    }

    fn extend_part(&mut self, node: u32, more: Range<usize>) {
        let part = self.parts[node as usize].get_or_insert(0..0);
        *part = if part.start == part.end {
            more
        } else {
            part.start.min(more.start)..part.end.max(more.end)
        };
    }

    /// Text under `white-space: normal`.
    pub fn collapsed(&mut self, mut text: &str, node: u32) {
        while !text.is_empty() {
            let bytes = text.as_bytes();
            let spaces = bytes.iter().take_while(|&&byte| is_collapsible(byte)).count();
            if spaces > 0 && !self.swallows_space {
                self.push(" ", node);
                (self.swallows_space, self.trailing_space) = (true, Some(node));
            }
            // Words with single spaces between them are copied in one go.
            let is_gap = |at: usize| {
                is_collapsible(bytes[at])
                    && (bytes[at] != b' ' || bytes.get(at + 1).is_none_or(|&it| is_collapsible(it)))
            };
            let end = (spaces..bytes.len()).find(|&at| is_gap(at)).unwrap_or(bytes.len());
            if end > spaces {
                self.push(&text[spaces..end], node);
                self.object();
            }
            text = &text[end..];
        }
    }

    /// Text under `white-space: pre`.
    pub fn verbatim(&mut self, text: &str, node: u32) {
        self.push(text, node);
        self.object();
    }

    /// Something that takes up room on the line, so that the spaces on both sides of it show.
    pub fn object(&mut self) {
        (self.swallows_space, self.trailing_space) = (false, None);
    }

    pub fn enter_box(&mut self) {
        (self.swallows_space, self.trailing_space) = (true, None);
    }

    pub fn leave_box(&mut self) {
        self.end_line();
        self.object();
    }

    fn end_line(&mut self) {
        if let Some(node) = self.trailing_space.take() {
            self.text.pop();
            self.parts[node as usize].iter_mut().for_each(|part| part.end -= 1);
        }
        self.swallows_space = true;
    }

    pub fn end_line_with(&mut self, separator: &str, node: u32) {
        self.end_line();
        self.push(separator, node);
    }

    pub fn require_breaks(&mut self, count: usize) {
        self.end_line();
        self.require_breaks_out_of_flow_by(count);
    }

    /// A floated box is on a line of its own in the text, but does not end the line around it.
    pub fn require_breaks_out_of_flow(&mut self) {
        self.require_breaks_out_of_flow_by(1);
    }

    fn require_breaks_out_of_flow_by(&mut self, count: usize) {
        self.required_breaks = self.required_breaks.max(count);
    }

    /// The text, and the part of it that each rendered node covers.
    pub fn finish(mut self, document: &Document) -> (String, Vec<Option<Range<usize>>>) {
        self.end_line();
        for node in (1..self.parts.len()).rev() {
            probe::step();
            match self.parts[node].clone() {
                Some(part) if part.is_empty() => self.parts[node] = Some(0..0),
                Some(part) => self.extend_part(document.record(node as u32).parent, part),
                None => {}
            }
        }
        (self.text, self.parts)
    }
}
