//! Jinja: a closer counts only outside strings and brackets. With `trim_blocks`, which a file does
//! not show, the line end after a tag is dropped.

use super::tags::TagLanguage;
use crate::reading::template::lexer::{Lexer, closer_end};

pub(super) struct Jinja;

impl TagLanguage for Jinja {
    const BLOCKS: &'static [&'static str] =
        &["if", "for", "block", "macro", "filter", "with", "autoescape", "raw"];
    const DROPS_LINE_END: bool = true;

    fn end(lexer: &mut Lexer<'_>, from: usize, closer: &'static str) -> Option<usize> {
        let first = lexer.end_of(closer, from)?;
        if closer == "#}" {
            return Some(first);
        }
        // Jinja refuses a string that never ends, but the file may be for a laxer engine.
        lexer.scan(from, |bytes, at| closer_end(bytes, at, closer.as_bytes())).or(Some(first))
    }
}
