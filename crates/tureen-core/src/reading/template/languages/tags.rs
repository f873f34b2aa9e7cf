//! What Django, Jinja, Twig and Liquid share: `{{ value }}`, and `{% tag %}` with `{% endtag %}`.

use crate::reading::template::lexer::{Lexer, first_word};
use crate::reading::template::nesting::{Block, Step};
use crate::reading::template::{Role, Side};

pub(super) trait TagLanguage {
    const OPENERS: &'static [&'static str] = &["{{", "{%", "{#"];
    /// The tags that always need their end tag.
    const BLOCKS: &'static [&'static str];
    /// The blocks whose content is no markup.
    const OPAQUE: &'static [&'static str] = &["comment"];
    /// Whether the engine drops a line end after a tag or a comment, or can be set to.
    const DROPS_LINE_END: bool = false;

    /// The end of the piece whose code starts at `from`.
    fn end(lexer: &mut Lexer<'_>, from: usize, closer: &'static str) -> Option<usize>;

    /// Whether these arguments leave a tag that can be a block with no use for an end tag.
    fn is_complete(_name: &str, _arguments: &str) -> bool {
        false
    }
}

/// Each is in some of the languages, and comes with extensions to the others.
#[rustfmt::skip]
const BRANCHES: [&str; 9] =
    ["else", "elif", "elsif", "elseif", "empty", "when", "plural", "pluralize", "default"];

/// The content of these is printed as it stands.
const UNREAD: [&str; 2] = ["raw", "verbatim"];

/// Tags that stand for a word or a few.
#[rustfmt::skip]
const PRINTING: [&str; 9] =
    ["trans", "translate", "url", "static", "now", "firstof", "cycle", "echo", "t"];

pub(super) fn read<L: TagLanguage>(lexer: &mut Lexer<'_>, start: usize) {
    lexer.read_each(start, L::OPENERS, |lexer, start| {
        let (closer, role) = match lexer.text.as_bytes()[start + 1] {
            b'{' => ("}}", Role::Output),
            b'#' => ("#}", Role::Comment),
            _ => ("%}", Role::Statement),
        };
        let end = L::end(lexer, start + 2, closer)?;
        lexer.push(start, end, role);
        let next = if role == Role::Statement { read_tag::<L>(lexer, start, end) } else { end };
        if L::DROPS_LINE_END && role != Role::Output {
            lexer.newest().after = Side::DropsLineEnd;
        }
        lexer.note_trimming(b'-', 2);
        Some(next)
    });
}

/// The name of the tag whose code starts the text, and what follows it.
fn name_and_rest(code: &str) -> (&str, &str) {
    let code = code.strip_prefix(['-', '+', '~']).unwrap_or(code).trim_ascii_start();
    code.split_at(first_word(code).len())
}

/// Gives the place to read on from.
fn read_tag<L: TagLanguage>(lexer: &mut Lexer<'_>, start: usize, end: usize) -> usize {
    let (name, rest) = name_and_rest(&lexer.text[start + 2..end - 2]);
    let arguments = rest.trim_end_matches(['-', '+', '~']).trim_ascii();
    let block = |name| Block { name, is_known: L::BLOCKS.contains(&name) };
    if L::OPAQUE.contains(&name)
        && let Some(block_end) = opaque_block_end(lexer, name, end)
    {
        let piece = lexer.newest();
        piece.span.end = block_end as u32;
        piece.role = if matches!(name, "comment" | "doc") { Role::Comment } else { piece.role };
        return block_end;
    }
    if PRINTING.contains(&name) && !arguments.is_empty() {
        lexer.newest().role = Role::Output;
    }
    match name.strip_prefix("end") {
        Some(opener) => lexer.step(Step::Close(block(opener))),
        None if BRANCHES.contains(&name) => lexer.step(Step::Branch),
        None if name.is_empty() && arguments.starts_with('#') => {
            lexer.newest().role = Role::Comment;
        }
        None if is_complete(name, arguments) || L::is_complete(name, arguments) => {}
        None => lexer.step(Step::Open(block(name))),
    }
    match UNREAD.contains(&name) {
        true => lexer.scan(end, |bytes, at| end_tag(bytes, at, name, false)).unwrap_or(end),
        false => end,
    }
}

/// `{% set a = 1 %}` and `{% trans "Soup" %}`, unlike `{% set a %}` and `{% trans count=n %}`.
fn is_complete(name: &str, arguments: &str) -> bool {
    match name {
        "set" => arguments.split('|').next().is_some_and(|targets| targets.contains('=')),
        "trans" => arguments.starts_with(['"', '\'']),
        _ => false,
    }
}

fn opaque_block_end(lexer: &mut Lexer<'_>, name: &str, from: usize) -> Option<usize> {
    // Only Liquid lets comments nest, but an end tag too many is an error in the others.
    let nested = lexer.scan(from, |bytes, at| end_tag(bytes, at, name, name == "comment"));
    let end_tag = nested.or_else(|| lexer.scan(from, |bytes, at| end_tag(bytes, at, name, false)));
    lexer.end_of("%}", end_tag?)
}

/// The start of the end tag of a block whose content is not read.
fn end_tag(bytes: &[u8], from: usize, block: &str, can_nest: bool) -> Option<usize> {
    let mut depth = 0usize;
    let is_sought = |&start: &usize| {
        crate::probe::step();
        let code = &bytes[from + start + 2..];
        let code = code.strip_prefix(b"-").or(code.strip_prefix(b"~")).unwrap_or(code);
        let code = code.strip_prefix(b"+").unwrap_or(code).trim_ascii_start();
        let is_named = |code: &[u8]| {
            let rest = code.strip_prefix(block.as_bytes());
            rest.is_some_and(|rest| !rest.first().is_some_and(u8::is_ascii_alphanumeric))
        };
        depth += usize::from(can_nest && is_named(code));
        let is_end = code.strip_prefix(b"end").is_some_and(is_named);
        let is_last = is_end && depth == 0;
        depth -= usize::from(is_end && !is_last);
        is_last
    };
    memchr::memmem::find_iter(&bytes[from..], "{%").find(is_sought).map(|start| from + start)
}
