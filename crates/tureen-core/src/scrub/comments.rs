//! Dropping the comments that nothing reads.

use crate::Dialect;
use crate::reading::Reading;
use crate::reading::template::Side;
use crate::rewrite::splice::Splices;
use crate::source::Span;
use crate::tokenizer::Lexeme;

/// The server-side includes of Apache, nginx and IIS, and Dreamweaver's marks.
#[rustfmt::skip]
const INCLUDES: [&str; 19] = [
    "include", "echo", "exec", "config", "set", "if", "elif", "else", "endif", "flastmod", "fsize",
    "printenv", "block", "endblock", "comment", "begineditable", "endeditable", "beginlibraryitem",
    "endlibraryitem",
];

/// All that is in the comments by which React, Vue and Svelte find their places in a served page.
#[rustfmt::skip]
const MARKERS: [&str; 17] = [
    "", " ", "$", "/$", "$?", "$!", "$~", "&", "/&", "F", "F!", "[", "]", "[!", "v-if",
    "teleport start", "teleport end",
];

/// The first words of the comments that a server, a framework or a compiler reads. One that closes
/// a region may have a `/` before it.
#[rustfmt::skip]
const FIRST_WORDS: [&str; 19] = [
    "ko", "esi", "wp", "more", "nextpage", "noindex", "googleoff", "googleon", "email_off", "sse",
    "react-text", "react-empty", "lit-part", "lit-node", "directive", "i18n", "svelte-ignore",
    "@component", "@vue-skip",
];

/// Whether something other than a browser of today reads the comment.
fn is_directive(data: &str) -> bool {
    let text = data.trim_ascii_start();
    let starts_with =
        |start: &str| text.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    let is_one_of = |words: &[&str], text: &str| {
        let word = text.split(|it: char| it.is_ascii_whitespace() || it == ':').next();
        word.is_some_and(|word| words.iter().any(|it| it.eq_ignore_ascii_case(word)))
    };
    let include = text.strip_prefix('#').map(str::trim_ascii_start);
    // Thymeleaf takes the comment off what is in `<!--/*/ … /*/-->`, and drops `<!--/* … */-->`.
    ["[if", "[endif", "<![endif", "/*", "*/", "@vue-"].into_iter().any(starts_with)
        || include.is_some_and(|it| is_one_of(&INCLUDES, it))
        || MARKERS.contains(&data)
        || is_one_of(&FIRST_WORDS, text.strip_prefix('/').unwrap_or(text))
}

/// Whether text could make a tag, a reference or a CRLF with whatever is joined to it.
fn is_open_ended(text: &str) -> bool {
    let stem = text.trim_end_matches(|it: char| it.is_ascii_alphanumeric() || it == '#');
    text.ends_with(['<', '\r']) || stem.ends_with('&')
}

/// Whether the engine would treat the whitespace beside the comment differently without it.
fn shields_whitespace(page: &Reading<'_>, comment: Span) -> bool {
    let text = page.text();
    let (before, after) = (&text[..comment.start as usize], &text[comment.end as usize..]);
    // Vue drops even a space beside a comment, and only a line end between elements.
    if page.pieces.dialect == Some(Dialect::Vue) {
        let is_spaced = before.ends_with(' ') || after.starts_with(' ');
        return is_spaced
            && !before.trim_end_matches([' ', '\t']).ends_with('\n')
            && !after.trim_start_matches([' ', '\t']).starts_with(['\r', '\n']);
    }
    let just_before = Span::new(before.trim_ascii_end().len().saturating_sub(1), before.len());
    let just_after =
        Span::new(comment.end as usize, text.len() - after.trim_ascii_start().len() + 1);
    let previous = page.pieces.touching(just_before).last();
    previous.is_some_and(|it| {
        matches!(it.after, Side::Trimmed | Side::Fixed)
            || it.after != Side::Printed && it.span.end == comment.start
    }) || page.pieces.touching(just_after).iter().any(|it| it.before == Side::Trimmed)
}

pub(super) fn strip(page: &Reading<'_>, splices: &mut Splices) {
    for comment in page.masked.tokens().filter(|token| token.lexeme() == Lexeme::Comment) {
        let span = comment.text_span();
        let is_needed = is_open_ended(&page.text()[..span.start as usize])
            || is_directive(&comment.data().unwrap_or_default())
            || !page.pieces.touching(span).is_empty()
            || page.is_template && shields_whitespace(page, span);
        if !is_needed {
            splices.replace(span, "", 0);
        }
    }
}
