//! The lines and the indentation of each item.

use super::page::ItemRecord;
use crate::probe;

const TAB_WIDTH: u32 = 4;

#[derive(Clone, Copy)]
pub struct Layout {
    /// The lines on which the item starts and ends, from 0.
    pub line: u32,
    pub last_line: u32,
    /// The indentation of its first line, in columns.
    pub indent: u32,
    /// Whether only blanks come before it on its line.
    pub starts_line: bool,
}

pub fn width(blanks: &str) -> u32 {
    blanks
        .bytes()
        .fold(0, |sum, blank| sum.saturating_add(if blank == b'\t' { TAB_WIDTH } else { 1 }))
}

pub fn of_all(text: &str, line_starts: &[u32], items: &[ItemRecord]) -> Vec<Layout> {
    let mut line = 0;
    let mut line_of = |offset: u32| {
        while line_starts.get(line + 1).is_some_and(|&next| next <= offset) {
            line += 1;
        }
        line as u32
    };
    let (mut measured_line, mut indent, mut content_start) = (None, 0, 0);
    let layout = |item: &ItemRecord| {
        probe::step();
        let line = line_of(item.span.start);
        if measured_line.replace(line) != Some(line) {
            let start = line_starts[line as usize] as usize;
            let is_blank = |byte: &u8| matches!(byte, b' ' | b'\t');
            let end = start + text[start..].bytes().take_while(is_blank).count();
            (indent, content_start) = (width(&text[start..end]), end as u32);
        }
        let last_line = line_of(item.span.end - 1);
        Layout { line, last_line, indent, starts_line: content_start == item.span.start }
    };
    items.iter().map(layout).collect()
}
