//! Twig: as Jinja, with `# comments` and `"#{code}"` inside code. It always
//! drops the line end after a tag.

use super::jinja::Jinja;
use super::tags::TagLanguage;
use crate::reading::template::lexer::{Lexer, after, interpolated_end, string_end};

pub(super) struct Twig;

impl TagLanguage for Twig {
    #[rustfmt::skip]
    const BLOCKS: &'static [&'static str] = &[
        "if", "for", "block", "macro", "apply", "embed", "with", "autoescape", "sandbox", "set",
        "verbatim",
    ];
    const DROPS_LINE_END: bool = true;

    fn end(lexer: &mut Lexer<'_>, from: usize, closer: &'static str) -> Option<usize> {
        let first = lexer.end_of(closer, from)?;
        if closer == "#}" || !lexer.text[from..first].contains('#') {
            return Jinja::end(lexer, from, closer);
        }
        lexer.scan(from, |bytes, at| code_end(bytes, at, closer)).or(Some(first))
    }

    /// `{% block title page.title %}`
    fn is_complete(name: &str, arguments: &str) -> bool {
        name == "block" && arguments.contains(char::is_whitespace)
    }
}

fn code_end(bytes: &[u8], mut at: usize, closer: &str) -> Option<usize> {
    let mut braces = 0usize;
    while braces > 0 || !bytes[at..].starts_with(closer.as_bytes()) {
        crate::probe::step();
        let byte = *bytes.get(at)?;
        braces = (braces + usize::from(byte == b'{')).checked_sub(usize::from(byte == b'}'))?;
        at = match byte {
            b'"' => interpolated_end(bytes, at)?,
            b'\'' => string_end(bytes, at)?,
            b'#' => after(bytes, at, b"\n")?,
            _ => at + 1,
        };
    }
    Some(at + closer.len())
}
