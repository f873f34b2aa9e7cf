//! The form that a paragraph has before it is written: its text, with marks in it.
//!
//! How `*` must be written depends on all the rest of its paragraph, so text is first collected
//! unescaped. A page's control characters are never collected, which leaves them free to mark
//! where a style starts and ends. `a <b>b</b> <a href=u>c</a>` becomes this *run*:
//!
//! ```text
//! a ‹open Strong›b‹close Strong› ‹open Link›u‹TARGET_END›c‹close Link›
//! ```
//!
//! Invariants: marks nest properly. A line feed is a line break. Code and mathematics hold no
//! marks or line breaks, and only links and images may be empty.

use tureen_core::find_any;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Style {
    Emphasis,
    Strong,
    Strike,
    Subscript,
    Superscript,
    Link,
    Image,
    Code,
    Math,
}

const STYLES: [Style; 9] = {
    use Style::{Code, Emphasis, Image, Link, Math, Strike, Strong, Subscript, Superscript};
    [Emphasis, Strong, Strike, Subscript, Superscript, Link, Image, Code, Math]
};

/// The marks are the bytes from here up to the space. None of them is whitespace.
const FIRST_OPEN: u8 = 0x0E;
const FIRST_CLOSE: u8 = FIRST_OPEN + STYLES.len() as u8;

/// Ends the target of a link or an image, which is already in Markdown's syntax.
pub(super) const TARGET_END: char = '\u{1}';

impl Style {
    pub fn open(self) -> char {
        char::from(FIRST_OPEN + self as u8)
    }

    pub fn close(self) -> char {
        char::from(FIRST_CLOSE + self as u8)
    }

    pub fn has_target(self) -> bool {
        matches!(self, Style::Link | Style::Image)
    }

    /// Whether its delimiters work only beside certain characters.
    pub fn is_delimited(self) -> bool {
        matches!(self, Style::Emphasis | Style::Strong | Style::Strike)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Mark {
    Open(Style),
    Close(Style),
}

impl Mark {
    #[inline]
    pub fn of(byte: u8) -> Option<Mark> {
        match byte {
            FIRST_OPEN..FIRST_CLOSE => Some(Mark::Open(STYLES[usize::from(byte - FIRST_OPEN)])),
            FIRST_CLOSE..b' ' => Some(Mark::Close(STYLES[usize::from(byte - FIRST_CLOSE)])),
            _ => None,
        }
    }
}

/// What stands between the mark at `at` and the next `end`.
#[inline]
pub(super) fn after_mark(run: &str, at: usize, end: char) -> &str {
    &run[at + 1..find_any(run.as_bytes(), at + 1, 0, [end as u8]).unwrap_or(run.len())]
}

/// A character of text or a mark, with its target if it has one.
#[derive(Clone, Copy)]
pub(super) struct Unit<'r> {
    pub at: usize,
    pub text: &'r str,
    pub mark: Option<Mark>,
}

/// The units of a run from the offset `at` on.
pub(super) fn units(run: &str, mut at: usize) -> impl Iterator<Item = Unit<'_>> {
    std::iter::from_fn(move || {
        let mark = Mark::of(*run.as_bytes().get(at)?);
        let length = match mark {
            Some(Mark::Open(style)) if style.has_target() => {
                after_mark(run, at, TARGET_END).len() + 2
            }
            _ => run[at..].chars().next()?.len_utf8(),
        };
        let unit = Unit { at, text: &run[at..at + length], mark };
        at += length;
        Some(unit)
    })
}
