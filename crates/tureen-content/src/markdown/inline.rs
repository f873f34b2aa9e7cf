//! Collecting the text and styles of a paragraph as a [run](super::marks).
//!
//! Whitespace and the starts of styles are held back until some content follows. That moves spaces
//! out of emphasis, drops empty styles, and carries a style on into the next paragraph.

use std::ops::Range;

use tureen_core::NodeId;

use super::marks::{Style, TARGET_END};
use crate::spaces::{push_collapsed, space_for, split_blanks};

/// Markdown's links cannot hold blocks, so each block gets the link. After this many it is taken
/// for a link that lacks its end tag.
const MOST_RUNS_IN_LINK: usize = 8;

/// How deep `strong` or `em` is nested in itself at most.
const MOST_OF_ONE_STYLE: usize = 3;

/// What stands between the last content and the next.
#[derive(Clone, Copy, Default, PartialEq)]
enum Gap {
    #[default]
    None,
    Space(char),
    LineBreak,
}

/// Where the content of a node starts in a buffer of text.
#[derive(Clone, Copy)]
pub(super) struct Anchor {
    pub at: usize,
    pub node: NodeId,
}

#[derive(Default)]
pub(super) struct Inline {
    /// The runs since the last [`Inline::clear`].
    pub text: String,
    /// Empty unless the places in the source are wanted.
    pub anchors: Vec<Anchor>,
    keeps_anchors: bool,
    run_start: usize,
    gap: Gap,
    /// The styles in force and their elements, outermost first. Code is always the last.
    styles: Vec<(Style, NodeId)>,
    /// How many of `styles` have been opened in this run.
    opened: usize,
    /// That of the link in `styles`, of which there is at most one.
    target: String,
    /// How many runs have had that link.
    runs_in_link: usize,
}

impl Inline {
    pub fn new(keeps_anchors: bool) -> Inline {
        Inline { keeps_anchors, ..Inline::default() }
    }

    pub fn is_run_empty(&self) -> bool {
        self.text.len() == self.run_start
    }

    /// The element that last began `style`, if that is in force.
    pub fn innermost(&self, style: Style) -> Option<NodeId> {
        self.styles.iter().rfind(|(it, _)| *it == style).map(|&(_, element)| element)
    }

    fn is_in_code(&self) -> bool {
        matches!(self.styles.last(), Some((Style::Code, _)))
    }

    /// Starts a style other than a link, which lasts until [`Inline::end`] of the same element.
    pub fn begin(&mut self, style: Style, element: NodeId) {
        let can_nest = matches!(style, Style::Emphasis | Style::Strong);
        let most = if can_nest { MOST_OF_ONE_STYLE } else { 1 };
        if !self.is_in_code() && self.styles.iter().filter(|(it, _)| *it == style).count() < most {
            self.styles.push((style, element));
        }
    }

    /// Starts a link with the target that `write_target` gives, unless that returns false.
    pub fn begin_link(&mut self, element: NodeId, write_target: impl FnOnce(&mut String) -> bool) {
        self.end_link();
        self.target.clear();
        if write_target(&mut self.target) {
            let index = self.styles.len() - usize::from(self.is_in_code());
            self.close_down_to(index);
            self.styles.insert(index, (Style::Link, element));
            self.runs_in_link = 0;
        }
    }

    /// Whether the element started a link that has had no content.
    pub fn is_empty_link(&self, element: NodeId) -> bool {
        self.runs_in_link == 0 && self.styles.contains(&(Style::Link, element))
    }

    #[inline]
    pub fn end(&mut self, element: NodeId) {
        if let Some(index) = self.styles.iter().rposition(|&(_, it)| it == element) {
            self.close_down_to(index);
            self.styles.remove(index);
        }
    }

    fn end_link(&mut self) {
        if let Some(element) = self.innermost(Style::Link) {
            self.end(element);
        }
    }

    fn close_down_to(&mut self, count: usize) {
        while self.opened > count {
            self.opened -= 1;
            self.text.push(self.styles[self.opened].0.close());
        }
    }

    fn close_code(&mut self) {
        self.close_down_to(self.styles.len() - usize::from(self.is_in_code()));
    }

    pub fn space(&mut self) {
        self.add_space(Some(' '));
    }

    #[inline]
    fn add_space(&mut self, space: Option<char>) {
        match (self.gap, space) {
            (Gap::None, Some(space)) | (Gap::Space(_), Some(space @ ' ')) => {
                self.gap = Gap::Space(space)
            }
            _ => {}
        }
    }

    /// Ends the line, and tells whether it was already ended.
    pub fn line_break(&mut self) -> bool {
        std::mem::replace(&mut self.gap, Gap::LineBreak) == Gap::LineBreak
    }

    #[inline]
    pub fn add_text(&mut self, text: &str, node: NodeId) {
        let (before, words, after) = split_blanks(text);
        // In code the number of spaces may matter, unless they only lay out the page's source.
        if self.is_in_code() && !text.is_empty() && text.bytes().all(|byte| byte >= b' ') {
            self.start_content(node, self.styles.len());
            return self.text.push_str(text);
        }
        self.add_space(space_for(before));
        if !words.is_empty() {
            self.start_content(node, self.styles.len());
            push_collapsed(&mut self.text, words);
            self.add_space(space_for(after));
        }
    }

    /// Adds a sign that follows the last word with no space between.
    pub fn add_closing(&mut self, sign: char, node: NodeId) {
        let gap = std::mem::take(&mut self.gap);
        self.add_text(sign.encode_utf8(&mut [0; 4]), node);
        self.gap = gap;
    }

    /// Keeps the no-break space with which `text` indents a paragraph.
    pub fn add_indent(&mut self, text: &str, node: NodeId) {
        if text.starts_with('\u{A0}') && self.styles.is_empty() && !split_blanks(text).1.is_empty()
        {
            self.start_content(node, 0);
            self.text.push('\u{A0}');
        }
    }

    /// Adds an image with the target that is given, or mathematics.
    pub fn add_object(&mut self, style: Style, target: &str, text: &str, node: NodeId) {
        self.close_code();
        if style == Style::Math && self.text.ends_with(style.close()) {
            self.space();
        }
        self.start_content(node, self.styles.len() - usize::from(self.is_in_code()));
        self.text.push(style.open());
        if style.has_target() {
            self.text.push_str(target);
            self.text.push(TARGET_END);
        }
        push_collapsed(&mut self.text, split_blanks(text).1);
        self.text.push(style.close());
    }

    /// Writes a link that has no text.
    pub fn add_empty_link(&mut self, node: NodeId) {
        self.start_content(node, self.styles.len() - usize::from(self.is_in_code()));
    }

    /// Writes what was held back, with the first `count` styles.
    #[inline]
    fn start_content(&mut self, node: NodeId, count: usize) {
        match std::mem::take(&mut self.gap) {
            _ if self.is_run_empty() => {}
            Gap::None => {}
            Gap::Space(space) => self.text.push(space),
            Gap::LineBreak => {
                self.close_code();
                self.text.push('\n');
            }
        }
        let mut at = self.text.len();
        while self.opened < count {
            let style = self.styles[self.opened].0;
            self.opened += 1;
            if style == Style::Link {
                self.text.push(style.open());
                self.text.push_str(&self.target);
                self.text.push(TARGET_END);
                self.runs_in_link += 1;
            } else if !self.is_run_empty() && self.text.ends_with(style.close()) {
                // `**a****b**` would not parse, and means the same as `**ab**`.
                self.text.pop();
                at = self.text.len();
            } else {
                self.text.push(style.open());
            }
        }
        if self.keeps_anchors {
            self.anchors.push(Anchor { at, node });
        }
    }

    /// Closes the run and gives its place in the text. The styles go on in the next one.
    pub fn end_run(&mut self) -> Range<usize> {
        self.close_down_to(0);
        if self.runs_in_link >= MOST_RUNS_IN_LINK {
            self.end_link();
        }
        self.gap = Gap::None;
        std::mem::replace(&mut self.run_start, self.text.len())..self.text.len()
    }

    /// Forgets the runs that have ended.
    pub fn clear(&mut self) {
        self.text.clear();
        self.anchors.clear();
        self.run_start = 0;
    }
}
