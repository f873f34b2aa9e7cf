//! Dropping the whitespace, comments and semicolons that CSS does not need.

use std::ops::Range;

use crate::css::outline::{Gap, Item, Role, ends_in_hex_escape};
use crate::css::{Kind, Tokens};
use crate::rewrite::splice::Splices;
use crate::source::Span;

/// The comments in the gap between two items.
pub(super) fn comments(css: &str, gap: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let found = Tokens::new(&css[gap.clone()]).filter(|token| token.kind == Kind::Comment);
    found.map(move |token| gap.start + token.span.start..gap.start + token.span.end)
}

/// `may_go_on` is whether a program may add declarations, so that the last needs its semicolon.
pub(super) fn minify(css: &str, items: &[Item], may_go_on: bool) -> Splices {
    let (mut splices, mut previous) = (Splices::default(), 0..0);
    let mut is_in_mac_hack = false;
    for item in items {
        let text = &css[item.span.clone()];
        let gap = previous.end..item.span.start;
        let mut must_part =
            !gap.is_empty() && (item.gap == Gap::Meaningful || would_join(css, &previous, item));
        let space = if ends_in_hex_escape(&css[previous.clone()]) { "  " } else { " " };
        let mut start = gap.start;
        for comment in comments(css, gap.clone()) {
            let inside = &css[comment.start + 2..comment.end - 2];
            // Internet Explorer for the Mac skips from `/*\*/` to the end of the next comment.
            let ends_hack = std::mem::replace(&mut is_in_mac_hack, inside.ends_with('\\'));
            if ends_hack || is_in_mac_hack || is_needed(inside) {
                let has_space = must_part
                    && item.follows_space
                    && Tokens::new(&css[start..comment.start])
                        .any(|it| it.kind == Kind::Whitespace);
                splices.make(
                    css,
                    Span::new(start, comment.start),
                    if has_space { space } else { "" },
                );
                must_part &= item.follows_space && !has_space;
                start = comment.end;
            }
        }
        let filler = match (must_part, item.follows_space) {
            (false, _) => "",
            (true, true) if start == gap.start => space,
            (true, true) => " ",
            (true, false) if css[gap.clone()].contains("/*") => "/**/",
            // Only a stray semicolon stood between `{` and `#`.
            (true, false) if css[..gap.start].ends_with('{') => " ",
            (true, false) => "",
        };
        splices.make(css, Span::new(start, gap.end), filler);
        if item.role == Role::LastSemicolon && !text.is_empty() && !may_go_on {
            splices.replace(Span::new(item.span.start, item.span.end), "", 0);
        }
        previous = item.span.clone();
    }
    splices
}

/// Licences, source maps, the marks of mail editors such as `/*@editable*/`, the wrappers of XHTML,
/// and the empty comment of hacks such as `html>/**/body`.
fn is_needed(inside: &str) -> bool {
    inside.is_empty()
        || inside.starts_with('!')
        || inside.trim_ascii_start().starts_with('@')
        || ["# source", "@license", "@preserve", "<![CDATA[", "]]>"]
            .iter()
            .any(|mark| inside.contains(mark))
}

/// Whether two items would be read as something else, by anyone, with nothing between them.
fn would_join(css: &str, previous: &Range<usize>, item: &Item) -> bool {
    let (before, after) = (&css.as_bytes()[..previous.end], &css.as_bytes()[item.span.clone()]);
    match (before, after) {
        ([.., b'/'], [b'*', ..]) | ([.., b'-', b'-'] | [.., b']', b']'], [b'>']) => true,
        ([.., b'<'], _) | ([.., b'%' | b'?'], [b'>']) => true,
        ([.., b'+'], _) => item.kind == Kind::Number,
        // Even a file with no template syntax may be included by an engine, to which `{#` is some.
        ([.., b'{'], [b'#' | b'%' | b'{' | b'!', ..]) => true,
        // To an older browser, `u+a` is a range of code points.
        (_, [b'+']) => css[previous.clone()].eq_ignore_ascii_case("u"),
        _ => false,
    }
}
