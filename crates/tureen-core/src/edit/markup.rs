//! Reading the markup that a user inserts, as it would be read in its place.

use std::collections::HashMap;
use std::rc::Rc;

use super::error::excerpt;
use super::escape::Escaper;
use super::{EditError, EditErrorKind};
use crate::document::nodes_of_tokens;
use crate::tokenizer::Lexeme;
use crate::tree_builder::record::NO_NODE;
use crate::{Dialect, Document, Namespace, Node, NodeKind, Quote};

/// The element that content goes into, or `None` at the top of a whole page.
pub(super) type Context = Option<(Namespace, Box<str>)>;

/// Parses each snippet once for each kind of parent.
#[derive(Default)]
pub(super) struct Snippets<'e>(HashMap<(&'e str, Context), Rc<Document>>);

impl<'e> Snippets<'e> {
    /// The snippet's source is what is to be written.
    pub fn parse(
        &mut self,
        html: &'e str,
        context: &Context,
        target: Node<'_>,
        escaper: &Escaper,
    ) -> Result<Rc<Document>, EditError> {
        let key = (html, context.clone());
        if let Some(known) = self.0.get(&key) {
            return Ok(known.clone());
        }
        let mut parser = target.document.parser.clone();
        parser.context = context.clone();
        let parse = |html: String| {
            parser.parse(html).map_err(|error| EditErrorKind::Limit.at(target, error))
        };
        let mut snippet = parse(escaper.with_line_ends(html))?;
        if escaper.check_encodable(target, html).is_err() {
            snippet = parse(with_references(&snippet, target, escaper)?)?;
        }
        check_complete(&snippet, context, target)?;
        if parser.dialect == Some(Dialect::Xhtml) {
            check_is_xml(&snippet, target)?;
        }
        Ok(self.0.entry(key).or_insert(Rc::new(snippet)).clone())
    }
}

fn with_references(
    snippet: &Document,
    target: Node<'_>,
    escaper: &Escaper,
) -> Result<String, EditError> {
    let mut written = String::new();
    for token in snippet.tokens() {
        if !matches!(token.lexeme(), Lexeme::Text | Lexeme::Rcdata | Lexeme::StartTag) {
            escaper.check_encodable(target, token.source())?;
        }
        for name in token.attributes().map(|it| it.name()).chain(token.name()) {
            escaper.check_encodable(target, &name)?;
        }
        token.source().chars().try_for_each(|it| escaper.character(target, it, &mut written))?;
    }
    Ok(written)
}

/// Tags that the parser would drop are a mistake that the user wants to hear of.
fn check_complete(
    snippet: &Document,
    context: &Context,
    target: Node<'_>,
) -> Result<(), EditError> {
    let nodes = nodes_of_tokens(snippet);
    for token in snippet.tokens() {
        let reason = match (token.lexeme(), context) {
            (Lexeme::Unfinished, _) => format!("{} is not a complete tag", excerpt(token.source())),
            (Lexeme::StartTag | Lexeme::EndTag, Some((_, parent)))
                if nodes[token.index as usize] == NO_NODE =>
            {
                format!("a browser would drop {} inside <{parent}>", excerpt(token.source()))
            }
            _ => continue,
        };
        return Err(EditErrorKind::Misplaced.at(target, reason));
    }
    Ok(())
}

/// A browser shows an error in place of XHTML that has a `<br>` or a value without quotes.
fn check_is_xml(snippet: &Document, target: Node<'_>) -> Result<(), EditError> {
    for element in snippet.root().descendants().filter(|node| node.is_element()) {
        // The as-written tree takes the `</br>` of `<br></br>` for a stray tag.
        let is_closed = element.record().has_end_tag
            || element.is_self_closed()
            || element.next_sibling().is_some_and(|next| next.kind() == NodeKind::StrayEndTag);
        let is_bare = |quote| !matches!(quote, Quote::Double | Quote::Single);
        let reason = if !is_closed {
            format!("in XHTML, <{}> must be closed", element.name())
        } else if let Some(attribute) = element.attributes().find(|it| is_bare(it.quote())) {
            format!("in XHTML, {} needs a value in quotes", attribute.name())
        } else {
            continue;
        };
        return Err(EditErrorKind::Misplaced.at(target, reason));
    }
    Ok(())
}
