//! Markup that makes no node, and so is not seen by a pass over the tree.

use std::collections::HashSet;

use tureen_core::{Document, Token, TokenKind};

use crate::{Reason, Removal, RemovalKind};

fn starts_of_nodes(document: &Document) -> HashSet<usize> {
    document.nodes().skip(1).filter_map(|it| Some(it.span()?.start)).collect()
}

/// The start tags and doctypes that made no node, such as a `<body>` in a snippet, and what the
/// end of the input cuts short.
pub(crate) fn removals(document: &Document) -> impl Iterator<Item = Removal> {
    let used = starts_of_nodes(document);
    document.tokens().filter_map(move |token| {
        let (kind, name) = match token.kind() {
            TokenKind::Unfinished => unfinished(token)?,
            _ if used.contains(&token.span().start) => return None,
            TokenKind::StartTag => (RemovalKind::Tags, token.name()?.into_owned()),
            TokenKind::Doctype => (RemovalKind::Doctype, String::new()),
            _ => return None,
        };
        let place = Some((token.span(), document.position(token.span().start)));
        Some(Removal { kind, name, element: None, reason: Reason::Misplaced, place })
    })
}

/// `None` for `</>`, which is like a stray end tag.
fn unfinished(token: Token<'_>) -> Option<(RemovalKind, String)> {
    let source = token.source();
    let mut words = source.trim_start_matches(['<', '/', '?']).split(['/', ' ', '\t', '\r', '\n']);
    let name = words.next().filter(|_| source != "</>")?;
    Some(match source.starts_with("<?") {
        true => (RemovalKind::ProcessingInstruction, name.to_owned()),
        false => (RemovalKind::Tags, name.to_ascii_lowercase()),
    })
}

/// The source with the tags that a parser ignores turned into text, if it has any.
pub(crate) fn escaped(document: &Document) -> Option<String> {
    let used = starts_of_nodes(document);
    let elements = document.nodes().skip(1).filter(|node| node.is_element());
    let names: HashSet<_> = elements.map(|it| it.name().to_ascii_lowercase()).collect();
    let (mut source, mut is_changed) = (String::new(), false);
    for token in document.tokens() {
        let is_ignored = match token.kind() {
            TokenKind::StartTag => !used.contains(&token.span().start),
            // With such an element anywhere, it may be a misnested end tag that has done its work.
            TokenKind::EndTag => token.name().is_some_and(|name| !names.contains(&*name)),
            kind => kind == TokenKind::Unfinished,
        };
        is_changed |= is_ignored;
        match is_ignored {
            true => source += &token.source().replace('&', "&amp;").replace('<', "&lt;"),
            false => source += token.source(),
        }
    }
    is_changed.then_some(source)
}
