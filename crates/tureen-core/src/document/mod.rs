//! A parsed document, and the handles for reading it.
//!
//! Invariant: a document never changes. What it works out on demand, it keeps.

mod attribute;
mod cache;
mod content;
mod direction;
mod locate;
pub(crate) mod mapped;
mod node;
mod parse_error;
mod parser;
mod prune;
mod siblings;
mod spans;
mod token;
mod walk;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use attribute::{Attribute, Attributes, Quote};
pub use direction::Direction;
pub use node::{Node, NodeId};
pub use parse_error::ParseError;
pub(crate) use parser::LARGEST_TEXT;
pub use parser::{Dialect, Parser};
pub(crate) use siblings::Rank;
#[cfg(feature = "rewrite")]
pub(crate) use token::nodes_of_markup;
pub(crate) use token::nodes_of_tokens;
pub use token::{Token, TokenKind, Tokens};
pub use walk::{Ancestors, Children, Descendants, Edge, Traverse};

use self::cache::Cache;
use crate::source::Source;
use crate::tree_builder::Tree;
use crate::tree_builder::record::{NodeRecord, ROOT};
use crate::{EncodingSource, NodeKind, Position, QuirksMode};

/// A page or a snippet: its source, its tokens and its tree.
///
/// A document owns its source, never changes, and can be shared between threads.
#[derive(Clone)]
pub struct Document {
    pub(crate) source: Arc<Source>,
    pub(crate) tree: Tree,
    pub(crate) parser: Parser,
    encoding_source: EncodingSource,
    /// Whether nodes have been taken out of the tree, though they are still in the source.
    pub(crate) is_pruned: bool,
    siblings: siblings::SiblingIndex,
    text_nodes: OnceLock<Vec<u32>>,
    strings: OnceLock<Vec<u32>>,
    chains: OnceLock<Vec<u32>>,
    tree_roots: OnceLock<Vec<u32>>,
    long_tags: OnceLock<attribute::LongTags>,
    pub(crate) rendering: Cache,
    pub(crate) forms: Cache,
    pub(crate) words: Cache,
    pub(crate) queries: Cache,
    pub(crate) labels: Cache,
    pub(crate) pieces: Cache,
    pub(crate) written: OnceLock<Box<Document>>,
    pub(crate) template_spans: OnceLock<Vec<Range<usize>>>,
}

impl Document {
    pub(crate) fn new(
        source: Arc<Source>,
        mut tree: Tree,
        mut parser: Parser,
        encoding_source: EncodingSource,
    ) -> Document {
        parser.as_written = parser.builds_as_written();
        if source.is_only_an_escape() {
            tree.tape.add_empty_token();
        }
        Document::with_tree(source, tree, parser, encoding_source)
    }

    fn with_tree(
        source: Arc<Source>,
        tree: Tree,
        parser: Parser,
        encoding_source: EncodingSource,
    ) -> Document {
        Document {
            source,
            tree,
            parser,
            encoding_source,
            is_pruned: false,
            siblings: Default::default(),
            text_nodes: OnceLock::new(),
            strings: OnceLock::new(),
            chains: OnceLock::new(),
            tree_roots: OnceLock::new(),
            long_tags: OnceLock::new(),
            rendering: Cache::default(),
            forms: Cache::default(),
            words: Cache::default(),
            queries: Cache::default(),
            labels: Cache::default(),
            pieces: Cache::default(),
            written: OnceLock::new(),
            template_spans: OnceLock::new(),
        }
    }

    /// The top of the tree: a [`NodeKind::Document`], or a [`NodeKind::Fragment`] for a snippet.
    pub fn root(&self) -> Node<'_> {
        self.at(ROOT)
    }

    /// The node that [`Node::id`] gave `id` for. The id must come from this document.
    #[inline]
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

    /// [`Document::source`], without a copy unless a clone of the document shares it.
    #[doc(hidden)]
    pub fn into_source(self) -> String {
        Arc::try_unwrap(self.source).map_or_else(|shared| shared.text().into(), Source::into_text)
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
