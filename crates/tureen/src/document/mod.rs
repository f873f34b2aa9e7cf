//! A parsed document, and the handles for reading it.
//!
//! Invariant: a document never changes. What it works out on demand, it keeps.

mod attribute;
mod content;
mod node;
mod parse_error;
mod serialize;
mod siblings;
mod spans;
mod token;
mod walk;

use std::sync::{Arc, OnceLock};

pub use attribute::{Attribute, Attributes, Quote};
pub use node::{Node, NodeId};
pub use parse_error::ParseError;
pub(crate) use siblings::Rank;
pub use token::{Token, TokenKind, Tokens};
pub use walk::{Ancestors, Children, Descendants, Edge, Traverse};

use crate::source::Source;
use crate::tree_builder::Tree;
use crate::tree_builder::record::{NodeRecord, ROOT};
use crate::{EncodingSource, Error, NodeKind, Parser, Position, QuirksMode};

/// A page or a snippet: its source, its tokens and its tree.
///
/// A document owns its source, never changes, and can be shared between threads.
#[derive(Clone)]
pub struct Document {
    pub(crate) source: Arc<Source>,
    pub(crate) tree: Tree,
    pub(crate) parser: Parser,
    encoding_source: EncodingSource,
    siblings: siblings::SiblingIndex,
    text_nodes: OnceLock<Vec<u32>>,
    pub(crate) rendering: OnceLock<crate::text::Rendering>,
    pub(crate) forms: OnceLock<crate::select::Forms>,
    pub(crate) words: crate::select::Words,
    pub(crate) written: OnceLock<Box<Document>>,
}

impl Document {
    pub(crate) fn new(
        source: Arc<Source>,
        mut tree: Tree,
        parser: Parser,
        encoding_source: EncodingSource,
    ) -> Document {
        if source.is_only_an_escape() {
            tree.tape.add_empty_token();
        }
        let (siblings, text_nodes, rendering, forms, words, written) = Default::default();
        Document {
            source,
            tree,
            parser,
            encoding_source,
            siblings,
            text_nodes,
            rendering,
            forms,
            words,
            written,
        }
    }

    /// Parses a page from a `&str` or a `String`. [`Parser`] has the options.
    ///
    /// # Errors
    ///
    /// Only if a limit is passed. Bad markup is never an error.
    pub fn parse(text: impl AsRef<str> + Into<String>) -> Result<Document, Error> {
        Parser::new().parse(text)
    }

    /// Parses a page from bytes in any web encoding, which is found as a browser finds it.
    ///
    /// ```
    /// let document = tureen::Document::parse_bytes(b"<meta charset=koi8-r>\xD3\xD5\xD0")?;
    /// assert_eq!((document.encoding(), &*document.text()), ("KOI8-R", "суп"));
    /// # Ok::<(), tureen::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Only if a limit is passed. Bad markup and invalid bytes are never an error.
    pub fn parse_bytes(bytes: impl AsRef<[u8]> + Into<Vec<u8>>) -> Result<Document, Error> {
        Parser::new().parse_bytes(bytes)
    }

    /// The top of the tree: a [`NodeKind::Document`], or a [`NodeKind::Fragment`] for a snippet.
    pub fn root(&self) -> Node<'_> {
        self.at(ROOT)
    }

    /// The node that [`Node::id`] gave `id` for. The id must come from this document.
    pub fn node(&self, id: NodeId) -> Option<Node<'_>> {
        (id.index() < self.tree.nodes.len()).then(|| self.at(id.0))
    }

    /// The `head` element of a whole page.
    pub fn head(&self) -> Option<Node<'_>> {
        self.child_of_html("head")
    }

    /// The `body` element of a whole page.
    pub fn body(&self) -> Option<Node<'_>> {
        self.child_of_html("body")
    }

    fn child_of_html(&self, name: &str) -> Option<Node<'_>> {
        let named = |node: Node<'_>, name| node.kind() == NodeKind::Element && node.name() == name;
        let html = self.root().children().find(|&node| named(node, "html"))?;
        html.children().find(|&node| named(node, name))
    }

    /// The input, byte for byte. Spans index this.
    pub fn as_bytes(&self) -> &[u8] {
        self.source.bytes()
    }

    /// The input as text. For valid UTF-8 these are the same bytes as [`Document::as_bytes`].
    pub fn source(&self) -> &str {
        self.source.text()
    }

    /// The name of the input's encoding, such as `UTF-8` or `Shift_JIS`.
    pub fn encoding(&self) -> &'static str {
        self.source.encoding().name()
    }

    /// What decided the encoding.
    pub fn encoding_source(&self) -> EncodingSource {
        self.encoding_source
    }

    /// The mode that the doctype asks for.
    pub fn quirks_mode(&self) -> QuirksMode {
        self.tree.quirks_mode
    }

    /// The line and column of a byte offset, such as the start of a span.
    pub fn position(&self, offset: usize) -> Position {
        self.source.position(offset)
    }

    #[inline(always)]
    pub(crate) fn at(&self, id: u32) -> Node<'_> {
        Node { document: self, id }
    }

    #[inline(always)]
    pub(crate) fn record(&self, id: u32) -> &NodeRecord {
        &self.tree.nodes[id as usize]
    }

    pub(crate) fn node_count(&self) -> usize {
        self.tree.nodes.len()
    }
}

impl std::fmt::Debug for Document {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Document")
            .field("bytes", &self.as_bytes().len())
            .field("encoding", &self.encoding())
            .field("nodes", &self.node_count())
            .finish_non_exhaustive()
    }
}
