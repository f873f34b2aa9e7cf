//! GitHub's Markdown from a page.
//!
//! One walk over what shows ([`convert`]) collects each paragraph as text with [`marks`], and
//! [`write`] turns that into the lines of a block. The [`blocks`] are then printed, either all
//! together or as [`chunks`].

mod blocks;
mod chunks;
mod code;
mod convert;
mod emphasis;
mod escape;
mod front_matter;
mod inline;
mod layout;
mod links;
mod lists;
mod marks;
mod math;
mod mathml;
mod output;
mod places;
mod split;
mod table;
mod write;

use std::borrow::Cow;
use std::num::NonZero;

use tureen_address::Url;
use tureen_core::render::NodeSet;
use tureen_core::{Node, Selector};

pub use self::chunks::Chunk;
use self::convert::Converter;
use self::output::Output;
use crate::MainContent;

/// Writes a page, or a part of one, as GitHub's Markdown.
///
/// ```
/// use tureen::{Document, content::Markdown};
///
/// let document = Document::parse("<h1>Pho</h1><p>Serve <b>hot</b>, with <a href=lime>lime</a>.")?;
/// let markdown = Markdown::of(document.root()).base(Some("https://shop.example/".parse()?));
/// assert_eq!(markdown.write(), "# Pho\n\nServe **hot**, with [lime](https://shop.example/lime).");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// The page's text stays text: whatever a renderer would take for markup is escaped, and links
/// that run scripts lose their target.
#[derive(Clone, Debug)]
#[must_use]
pub struct Markdown<'d> {
    node: Node<'d>,
    selected: Option<Vec<Node<'d>>>,
    left_out: NodeSet,
    base: Option<Url>,
    hidden: bool,
    /// What is left out of the main content, if only that is written.
    not_main: Option<NodeSet>,
}

impl<'d> MainContent<'d> {
    /// The main content as Markdown, whole or in chunks.
    pub fn markdown(&self) -> Markdown<'d> {
        // Finding the main content has already judged what is hidden.
        Markdown {
            not_main: Some(self.left_out().clone()),
            ..Markdown::of(self.node()).hidden(true)
        }
    }
}

impl<'d> Markdown<'d> {
    /// For a node and all that shows in it. For a whole page, give its root.
    pub fn of(node: Node<'d>) -> Markdown<'d> {
        Markdown {
            node,
            selected: None,
            left_out: NodeSet::new(),
            base: None,
            hidden: false,
            not_main: None,
        }
    }

    /// Writes only the elements in the node that match, one after another.
    pub fn select(self, selector: &Selector) -> Markdown<'d> {
        Markdown { selected: Some(self.node.select(selector).collect()), ..self }
    }

    /// Leaves out these nodes and all that they hold.
    pub fn without(
        mut self,
        nodes: impl IntoIterator<Item: Into<tureen_core::NodeId>>,
    ) -> Markdown<'d> {
        self.left_out.extend(nodes);
        self
    }

    /// Resolves links and images against the page's address. A `<base>` element applies on top of
    /// it, and also without it.
    pub fn base(self, address: impl Into<Option<Url>>) -> Markdown<'d> {
        Markdown { base: address.into(), ..self }
    }

    /// Also writes what is hidden by an attribute, such as `hidden` or `style="display: none"`.
    pub fn hidden(self, hidden: bool) -> Markdown<'d> {
        Markdown { hidden, ..self }
    }

    /// The Markdown, with no line end after its last line.
    pub fn write(&self) -> String {
        self.convert(None).0.blocks.print()
    }

    /// The Markdown in pieces of at most `size` characters, each of which is valid on its own.
    ///
    /// A piece ends before a heading, or else between two blocks. Only a block that is too large
    /// is cut: a table between rows, code between lines, and a paragraph between sentences.
    ///
    /// ```
    /// use tureen::{Document, content::Markdown};
    ///
    /// let page = "<h1>Soups</h1><p>Two of them.</p><h2>Pho</h2><p>Serve hot.</p>";
    /// let document = Document::parse(page)?;
    /// let chunk = Markdown::of(document.root()).chunks(500.try_into()?).remove(1);
    /// assert_eq!(chunk.markdown(), "## Pho\n\nServe hot.");
    /// assert_eq!(chunk.headings(), ["Soups", "Pho"]);
    /// assert_eq!(&page[chunk.span()], "<h2>Pho</h2><p>Serve hot.</p>");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn chunks(&self, size: NonZero<usize>) -> Vec<Chunk> {
        let (output, roots) = self.convert(Some(size.get()));
        chunks::pack(&output, size.get(), &roots.into_iter().collect())
    }

    /// All the Markdown as one chunk with no headings, for its span. `None` if nothing shows.
    #[doc(hidden)]
    pub fn whole(&self) -> Option<Chunk> {
        let (output, roots) = self.convert(Some(usize::MAX));
        chunks::whole(&output, &roots.into_iter().collect())
    }

    fn convert(&self, chunk_size: Option<usize>) -> (Output<'d>, Vec<Node<'d>>) {
        let mut left_out = Cow::Borrowed(self.not_main.as_ref().unwrap_or(&self.left_out));
        if self.not_main.is_some() && !self.left_out.is_empty() {
            left_out.to_mut().extend(self.left_out.iter());
        }
        let roots = self.roots(&left_out);
        let mut converter = Converter::new(self, chunk_size);
        for &root in &roots {
            let walk = root.shown().with_folded().without(&left_out);
            converter.convert(root, if self.hidden { walk.with_hidden() } else { walk });
        }
        (converter.output, roots)
    }

    /// The nodes to write, less those that lie in another or in something left out.
    fn roots(&self, left_out: &NodeSet) -> Vec<Node<'d>> {
        let Some(selected) = &self.selected else { return vec![self.node] };
        let is_selected: NodeSet = selected.iter().copied().collect();
        let (mut roots, mut done) = (Vec::new(), 0);
        for node in self.node.subtree() {
            if node.id().index() >= done && (left_out.contains(node) || is_selected.contains(node))
            {
                done = node.index_range().end;
                roots.extend((!left_out.contains(node)).then_some(node));
            }
        }
        roots
    }
}
