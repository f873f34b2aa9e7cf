//! Liquid: a piece ends at its first closer, even in a string, and may span lines. It has no `{#`.

use super::tags::TagLanguage;
use crate::reading::template::lexer::Lexer;

pub(super) struct Liquid;

impl TagLanguage for Liquid {
    const OPENERS: &'static [&'static str] = &["{{", "{%"];
    const BLOCKS: &'static [&'static str] =
        &["if", "unless", "case", "for", "tablerow", "capture", "comment", "raw"];
    const OPAQUE: &'static [&'static str] =
        &["comment", "doc", "schema", "style", "stylesheet", "javascript", "highlight"];

    fn end(lexer: &mut Lexer<'_>, from: usize, closer: &'static str) -> Option<usize> {
        lexer.end_of(closer, from)
    }
}
