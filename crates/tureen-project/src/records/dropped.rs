//! A likely reason why a selector matches nothing.

use tureen_core::{Document, Token, TokenKind};

const TABLE_PARTS: [&str; 9] =
    ["caption", "col", "colgroup", "tbody", "td", "tfoot", "th", "thead", "tr"];

/// Whether the document looks like a snippet with rows or cells outside any table, as in
/// `<tr><td>Leek`. A page drops those tags, and a fragment keeps them.
#[doc(hidden)]
pub fn has_dropped_table_parts(document: &Document) -> bool {
    if document.head().is_some_and(|head| head.start_tag().is_some()) {
        return false;
    }
    let start_tags = document.tokens().filter(|token| token.kind() == TokenKind::StartTag);
    let mut before_table = start_tags.filter_map(Token::name).take_while(|name| name != "table");
    before_table.any(|name| TABLE_PARTS.contains(&&*name))
}
