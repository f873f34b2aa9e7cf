//! Django: a piece ends at its first closer, even in a string, and never spans lines.

use super::tags::TagLanguage;
use crate::reading::template::lexer::Lexer;

pub(super) struct Django;

impl TagLanguage for Django {
    #[rustfmt::skip]
    const BLOCKS: &'static [&'static str] = &[
        "if", "for", "block", "with", "autoescape", "comment", "filter", "ifchanged", "spaceless",
        "verbatim", "blocktrans", "blocktranslate",
    ];

    fn end(lexer: &mut Lexer<'_>, from: usize, closer: &'static str) -> Option<usize> {
        let line_end = lexer.find("\n", from).unwrap_or(lexer.text.len());
        lexer.end_of(closer, from).filter(|&end| end <= line_end)
    }
}
