//! Lays out the main content as text to be read.
//!
//! `innerText` is faithful to a page without its CSS, with every run of blank lines and every pair
//! of labels run together. This follows its rules for lines and cells, and mends those two.

use tureen_core::render::{Display, ElementName as Name, Shown, ShownEdge, ShownNode};

use crate::scripts::Scripts;
use crate::spaces::{is_label, push_collapsed, starts_new_label};

/// What is owed before the next text. The greatest wins.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Gap {
    #[default]
    None,
    /// A label has ended, and another may start.
    LabelEnd,
    BetweenLabels,
    Space,
    Line,
    BlankLine,
}

#[derive(Default)]
struct Layout {
    text: String,
    gap: Gap,
    /// How many cells have ended since the last text of this row.
    tabs: usize,
    open_code_elements: usize,
    scripts: Scripts,
}

pub(super) fn text(walk: Shown<'_, '_>) -> String {
    let mut layout = Layout::default();
    for edge in walk {
        match edge {
            ShownEdge::Enter(element) => layout.pass(element, true),
            ShownEdge::Leave(element) => layout.pass(element, false),
            ShownEdge::Text(text) if !text.keeps_whitespace() && text.is_indentation() => {
                layout.owe(Gap::Space);
            }
            ShownEdge::Text(text) => {
                let data = text.text();
                if text.keeps_whitespace() {
                    layout.verbatim(&data)
                } else {
                    layout.collapsed(&data)
                }
            }
        }
    }
    layout.text.truncate(layout.text.trim_end().len());
    layout.text
}

impl Layout {
    fn owe(&mut self, gap: Gap) {
        if gap > self.gap {
            self.gap = gap;
        }
    }

    fn pass(&mut self, element: ShownNode<'_>, is_start: bool) {
        let name = element.name();
        if matches!(name, Name::CODE | Name::PRE | Name::MATH) {
            self.open_code_elements =
                if is_start { self.open_code_elements + 1 } else { self.open_code_elements - 1 };
        }
        match is_start {
            true => self.enter_script(element),
            false => self.scripts.leave(element, &mut self.text),
        }
        match element.display() {
            // The parts of a formula are blocks to a browser, and one line to a reader.
            _ if name.namespace() == Name::MATH.namespace() && name != Name::MATH => {}
            Display::Block if name == Name::P => self.owe(Gap::BlankLine),
            Display::Float if name.is_void() => {}
            Display::Row => {
                self.tabs = 0;
                self.owe(Gap::Line);
            }
            Display::Block | Display::Float | Display::RowGroup => self.owe(Gap::Line),
            Display::Cell if !is_start => self.tabs += 1,
            Display::LineBreak if is_start && element.keeps_whitespace() => self.verbatim("\n"),
            Display::LineBreak if is_start => {
                self.owe(if self.gap >= Gap::Line { Gap::BlankLine } else { Gap::Line });
            }
            Display::InlineBlock if name == Name::BUTTON => self.owe(Gap::Space),
            _ if self.open_code_elements > 0 => {}
            _ if !is_label(name) => {}
            _ if !is_start => self.owe(Gap::LabelEnd),
            _ if self.gap == Gap::LabelEnd => self.gap = Gap::BetweenLabels,
            _ => {}
        }
    }

    /// Only a script right after a digit can make a wrong number. Others stay searchable, as H2O is.
    fn enter_script(&mut self, element: ShownNode<'_>) {
        if self.text.as_bytes().last().is_some_and(u8::is_ascii_digit) && self.gap < Gap::Space {
            self.scripts.enter(element, &self.text);
        }
    }

    fn settle_gap(&mut self, next: &str) {
        let (gap, tabs) = (std::mem::take(&mut self.gap), std::mem::take(&mut self.tabs));
        if gap >= Gap::Line {
            self.text.truncate(self.text.trim_end().len());
        }
        self.text += match gap {
            _ if self.text.is_empty() => "",
            Gap::BlankLine => "\n\n",
            Gap::Line => "\n",
            _ if tabs > 0 => "",
            Gap::Space => " ",
            Gap::BetweenLabels if starts_new_label(&self.text, next) => " ",
            _ => "",
        };
        self.text.extend(std::iter::repeat_n('\t', tabs));
    }

    fn verbatim(&mut self, text: &str) {
        self.settle_gap(text);
        self.text += text;
    }

    fn collapsed(&mut self, text: &str) {
        let is_space = |it: char| it.is_ascii_whitespace() || it == '\u{A0}';
        let words = text.trim_matches(is_space);
        if text.starts_with(is_space) {
            self.owe(Gap::Space);
        }
        if words.is_empty() {
            return;
        }
        self.settle_gap(words);
        push_collapsed(&mut self.text, words);
        if text.ends_with(is_space) {
            self.owe(Gap::Space);
        }
    }
}
