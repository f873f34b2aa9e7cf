//! The finished tree: one flat vector of nodes.
//!
//! Invariant: ids are in tree order, so the descendants of a node are the ids after its own and
//! before its `end`. A template's only child is a fragment that holds its contents.
//!
//! ```text
//! <ul><li>a</li><li>b</li></ul>     id      0   1   2    3   4
//!                                   node    ul  li  "a"  li  "b"
//!                                   parent  -   0   1    0   3
//!                                   end     5   3   3    5   5
//! ```

use crate::source::Span;
use crate::spec::Name;
use crate::tokenizer::{AttributeRange, Decoding, Run};

pub(crate) const ROOT: u32 = 0;
pub(crate) const NO_NODE: u32 = u32::MAX;

/// What a [`Node`](crate::Node) is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NodeKind {
    /// The root of a whole page.
    Document,
    /// The root of a snippet, or of a template's contents.
    Fragment,
    /// `<!doctype html>`
    Doctype,
    /// An HTML, SVG or MathML element.
    Element,
    /// Text.
    Text,
    /// `<!-- comment -->`, and markup that the standard treats as one, such as `<?xml ?>`.
    Comment,
    /// `<?target data?>`
    ProcessingInstruction,
    /// An end tag with no start tag. Only the as-written tree keeps these.
    StrayEndTag,
}

/// How a node came to be in the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Origin {
    /// It stands in the source.
    Written,
    /// The parser supplied it, like the `tbody` of `<table><tr>`.
    Implied,
    /// The parser copied it from a written node, like the second `b` of `<p><b>1<p>2`.
    Cloned,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeRecord {
    /// [`Name::NONE`] for anything but an element.
    pub name: Name,
    pub parent: u32,
    pub end: u32,
    /// The token that made the node. For text, the start of its run, or its first [`Link`].
    pub open: u32,
    /// The token that closed an element. For text, the end of its run, or its last [`Link`].
    pub close: u32,
    pub attributes: AttributeRange,
    pub kind: NodeKind,
    pub origin: Origin,
    /// Whether `close` is the element's own end tag.
    pub has_end_tag: bool,
    /// For text that is a single run, its decoding.
    pub decoding: Option<Decoding>,
}

const _: () = assert!(size_of::<NodeRecord>() == 32);

impl NodeRecord {
    #[inline(always)]
    pub fn new(kind: NodeKind, open: u32) -> NodeRecord {
        NodeRecord {
            name: Name::NONE,
            parent: NO_NODE,
            end: 0,
            open,
            close: open + 1,
            attributes: AttributeRange::default(),
            kind,
            origin: Origin::Written,
            has_end_tag: false,
            decoding: None,
        }
    }

    #[inline(always)]
    pub fn text(run: Run) -> NodeRecord {
        let record = NodeRecord::new(NodeKind::Text, run.span.start);
        NodeRecord { close: run.span.end, decoding: Some(run.decoding), ..record }
    }

    /// The run of a text node that has only one.
    #[inline(always)]
    pub fn only_run(&self) -> Option<Run> {
        Some(Run { span: Span { start: self.open, end: self.close }, decoding: self.decoding? })
    }

    /// The runs of a text node.
    pub fn runs<'a>(&self, links: &'a [Link]) -> impl Iterator<Item = Run> + use<'a> {
        let only = self.only_run();
        let first = if only.is_some() { None } else { links.get(self.open as usize) };
        let chain = std::iter::successors(first, |link| links.get(link.next as usize));
        only.into_iter().chain(chain.map(|link| link.run))
    }
}

/// One run of a text node that is put together from several places in the source.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub run: Run,
    pub next: u32,
}
