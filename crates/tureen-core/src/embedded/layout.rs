//! The lines of a block that is being formatted.

/// Deeper levels are not indented further, so that the output stays linear in the input.
pub(crate) const DEEPEST_LEVEL: usize = 64;

/// The formatter's options, and where the block stands. Level 0 is that of its element's tags.
#[derive(Clone, Copy)]
pub(crate) struct Layout<'l> {
    pub width: usize,
    /// The columns for each level.
    pub indent: usize,
    pub tabs: bool,
    pub line_end: &'l str,
    /// The whitespace that starts the line of the element's start tag.
    pub margin: &'l str,
}

impl Layout<'_> {
    /// Some line ends, and the indentation of `level`.
    pub(super) fn new_line(&self, level: usize, line_ends: usize) -> String {
        let (unit, count) = if self.tabs { ("\t", 1) } else { (" ", self.indent) };
        self.line_end.repeat(line_ends)
            + self.margin
            + &unit.repeat(count * level.min(DEEPEST_LEVEL))
    }

    pub(super) fn indentation(&self, level: usize) -> usize {
        let margin = self.margin.bytes().map(|it| if it == b'\t' { self.indent } else { 1 });
        margin.sum::<usize>() + self.indent * level.min(DEEPEST_LEVEL)
    }

    /// The last column for a line at `level`. A deeply indented line still gets half the width.
    pub(super) fn limit(&self, level: usize) -> usize {
        self.width.max(self.indentation(level) + self.width / 2)
    }
}

pub(super) fn line_breaks(text: &str) -> usize {
    text.matches(['\n', '\r']).count() - text.matches("\r\n").count()
}
