//! Choosing the tree that a file's author meant. The module above has the table of choices.

use std::borrow::Cow;
use std::sync::Arc;

use super::template::Pieces;
use super::{Language, noscript};
use crate::source::{Source, Span, line_end_of};
use crate::spec::{Name, Traits};
use crate::tokenizer::{Content, Lexeme};
use crate::tree_builder::code::SELF_CLOSING;
use crate::{Dialect, Document, Error, Namespace, Node, NodeKind, Origin, Parser};

/// A document as the commands that change it read it.
pub(crate) struct Reading<'d> {
    pub original: &'d Document,
    pub pieces: Arc<Pieces>,
    pub is_template: bool,
    /// See [`Language`].
    pub is_xml: bool,
    pub is_served_as_xml: bool,
    pub line_end: &'static str,
    /// The tree that was meant. Beware that its source has filler in place of template syntax:
    /// take spans from it, and their text from [`Reading::text`].
    pub masked: Cow<'d, Document>,
    /// Another tree of the same masked source that someone gets, which a change must keep too.
    pub alternative: Option<Cow<'d, Document>>,
}

/// The tree that was meant, and the alternative.
type Trees<'d> = (Cow<'d, Document>, Option<Cow<'d, Document>>);

impl<'d> Reading<'d> {
    /// `is_xml` is the caller's word, as from `Formatter::xml`.
    pub fn new(original: &'d Document, is_xml: bool) -> Result<Reading<'d>, Error> {
        let language = Language::for_rewriting(original, is_xml);
        let (masked, alternative) = Chooser::new(original, &language).choose()?;
        let Language { pieces, is_xml, is_served_as_xml } = language;
        let line_end = line_end_of(original.source());
        let is_template = pieces.is_template(original.source());
        Ok(Reading {
            original,
            pieces,
            is_template,
            is_xml,
            is_served_as_xml,
            line_end,
            masked,
            alternative,
        })
    }

    /// The real text.
    pub fn text(&self) -> &'d str {
        self.original.source()
    }

    pub fn is_as_written(&self) -> bool {
        self.masked.parser.as_written
    }

    /// Whether the original's own tree is the only one.
    pub fn is_plain(&self) -> bool {
        matches!(self.masked, Cow::Borrowed(_)) && self.alternative.is_none()
    }

    /// The tree that was meant, and then the alternative if there is one.
    pub fn trees(&self) -> impl Iterator<Item = &Document> {
        std::iter::once(&*self.masked).chain(self.alternative.as_deref())
    }
}

struct Chooser<'d, 'l> {
    original: &'d Document,
    language: &'l Language,
    /// The source with its template syntax masked, if it has any.
    masked: Option<Arc<Source>>,
}

impl<'d, 'l> Chooser<'d, 'l> {
    fn new(original: &'d Document, language: &'l Language) -> Self {
        let masked = language.pieces.mask(original.source());
        Chooser { original, language, masked: masked.map(|it| Arc::new(Source::from_text(it))) }
    }

    /// The original's options, for a source that needs no more masking.
    fn parser(&self) -> Parser {
        let mut parser = self.original.parser.clone();
        parser.masks_templates = false;
        parser.recognized = self.language.pieces.dialect;
        parser
    }

    fn parse(&self, parser: Parser) -> Result<Cow<'d, Document>, Error> {
        let source = self.masked.as_ref().unwrap_or(&self.original.source).clone();
        parser.parse_source(source, self.original.encoding_source()).map(Cow::Owned)
    }

    /// The tree that the original's own options give.
    fn plain(&self) -> Result<Cow<'d, Document>, Error> {
        let given = &self.original.parser;
        // A dialect has its own way to pair tags, even in a file with no code.
        let pairs_otherwise =
            given.builds_as_written() && given.template_dialect() != self.language.pieces.dialect;
        if self.masked.is_some() || pairs_otherwise {
            return self.parse(self.parser());
        }
        Ok(Cow::Borrowed(self.original))
    }

    fn choose(&self) -> Result<Trees<'d>, Error> {
        let given = &self.original.parser;
        if self.language.is_served_as_xml && given.dialect != Some(Dialect::Xhtml) {
            return Ok((self.parse(self.parser().dialect(Dialect::Xhtml))?, None));
        }
        if given.as_written {
            return Ok((self.plain()?, None));
        }
        if self.language.pieces.needs_written_tree() {
            return Ok((self.parse(self.parser().as_written(true))?, None));
        }
        let mut tree = self.plain()?;
        if self.language.is_xml && self_closed_elements(&tree).next().is_some() {
            let xml = self.parse(self.parser().dialect(Dialect::Xhtml))?;
            if is_well_nested(&xml) {
                return Ok((xml, (!is_ruined_as_html(&tree)).then_some(tree)));
            }
        }
        if given.context.is_none() && starts_with_table_part(&tree, &self.language.pieces) {
            let mut parser = self.parser();
            parser.context = Some((Namespace::Html, "template".into()));
            let rows = self.parse(parser)?;
            // After `<col>`, a snippet ignores `<plaintext>`, and so takes its text for tags.
            if rows.tree.tape.tokens == tree.tree.tape.tokens {
                tree = rows;
            }
        }
        let (tree, alternative) = self.with_scripts_on_and_off(tree)?;
        if has_implied_body(&tree) && self.language.pieces.is_template(self.original.source()) {
            return Ok((self.parse(self.parser().as_written(true))?, alternative.or(Some(tree))));
        }
        Ok((tree, alternative))
    }

    fn with_scripts_on_and_off(&self, tree: Cow<'d, Document>) -> Result<Trees<'d>, Error> {
        let mut parser = tree.parser.clone();
        if parser.scripting || parser.contains_noscript {
            (parser.scripting, parser.contains_noscript) = (false, false);
            let has_noscript = noscript::elements(&tree.tree).next().is_some();
            return Ok((tree, has_noscript.then(|| self.parse(parser)).transpose()?));
        }
        if !noscript::leaks(&tree) {
            return Ok((tree, None));
        }
        parser.contains_noscript = true;
        Ok((self.parse(parser)?, Some(tree)))
    }
}

/// A value that is printed in the head or before it, as in `<head>{{ tags }}`, starts the body for
/// a browser. What it stands for may not, so such a template is read as it is written.
pub(super) fn has_implied_body(page: &Document) -> bool {
    page.body().is_some_and(|body| body.origin() == Origin::Implied)
}

/// The names of the elements written as `<div/>` whose slash a browser ignores.
fn self_closed_elements(page: &Document) -> impl Iterator<Item = Name> {
    let errors = page.tree.errors.iter().filter(|(code, _)| *code == SELF_CLOSING);
    errors.filter_map(|&(_, token)| {
        let name = page.token(token).name()?;
        page.tree.tape.names.find(&name)
    })
}

/// Whether a browser takes markup for the text of a `<title/>`, a `<script/>` or the like.
pub(super) fn is_ruined_as_html(page: &Document) -> bool {
    self_closed_elements(page).any(|name| Content::of(name, false) != Content::Data)
}

/// Whether the tags of an as-written tree pair up as XML needs. If not, no XML parser has ever
/// read the file, whatever it declares.
pub(super) fn is_well_nested(written: &Document) -> bool {
    let is_closed = |node: Node<'_>| {
        node.record().has_end_tag || node.is_self_closed() || node.record().name.is(Traits::VOID)
    };
    written.root().descendants().all(|node| match node.kind() {
        NodeKind::Element => is_closed(node),
        // HTML has no end tag for a void element, but XML may write `<br></br>`.
        NodeKind::StrayEndTag => node.previous_sibling().is_some_and(|before| {
            before.record().name.is(Traits::VOID) && node.data().as_deref() == Some(before.name())
        }),
        _ => true,
    })
}

/// Whether the file is a snippet of rows or cells, whose tags a whole page would drop.
///
/// `Soup<td>spoon` is none: it is a page, and shows one word.
fn starts_with_table_part(page: &Document, pieces: &Pieces) -> bool {
    let is_only_template_syntax = |span: Span| {
        let in_pieces: usize = pieces.touching(span).iter().map(|piece| piece.span.len()).sum();
        span.of(page.source()).bytes().filter(|it| !it.is_ascii_whitespace()).count() <= in_pieces
    };
    let first = page.tokens().find(|token| match token.lexeme() {
        Lexeme::StartTag | Lexeme::Doctype => true,
        Lexeme::Text => !is_only_template_syntax(token.text_span()),
        _ => false,
    });
    let tag = first.filter(|token| token.lexeme() == Lexeme::StartTag);
    let name = tag.and_then(|tag| page.tree.tape.names.find(&tag.name()?));
    name.is_some_and(|name| name.is(Traits::TABLE_PART))
}
