//! What the writer meant, to compare with what a parser makes of its text.

use crate::spec::Name;
use crate::tree_builder::record::{NodeRecord, ROOT};
use crate::{Document, NodeKind, Origin, probe};

/// The tree that [`Node::traced_html_with`](crate::Node::traced_html_with) wrote, and where in
/// its text each node is.
///
/// ```
/// use tureen::render::{Action, ElementName, Policy};
/// use tureen::{Node, Parser};
///
/// struct NoButtons;
///
/// impl Policy<'_> for NoButtons {
///     fn action(&mut self, node: Node<'_>) -> Action {
///         if node.element_name() == ElementName::BUTTON { Action::Unwrap } else { Action::Keep }
///     }
/// }
///
/// let parser = Parser::new().fragment("div")?;
/// // Without the button between them, the `div` ends the `p`.
/// for (html, survives) in [("<p><button><b>Pho", true), ("<p><button><div>Pho", false)] {
///     let (written, trace) = parser.parse(html)?.root().traced_html_with(&mut NoButtons);
///     assert_eq!(trace.matches(&parser.parse(written)?), survives);
/// }
/// # Ok::<(), tureen::Error>(())
/// ```
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Trace {
    /// In tree order. The first has the id after the root's.
    nodes: Vec<Traced>,
}

#[derive(Clone, Copy, Debug)]
struct Traced {
    name: Name,
    parent: u32,
    /// The bytes of a text, of a start tag, or of the whole of a comment or the like.
    start: u32,
    end: u32,
}

impl Trace {
    pub(super) fn with_capacity(nodes: usize) -> Trace {
        Trace { nodes: Vec::with_capacity(nodes) }
    }

    /// Gives the id that the node should have. An offset that does not fit is in a text that is
    /// too long for any parser.
    #[inline]
    pub(super) fn add(&mut self, name: Name, parent: u32, start: usize, end: usize) -> u32 {
        self.nodes.push(Traced { name, parent, start: start as u32, end: end as u32 });
        self.nodes.len() as u32
    }

    /// Text that is written right after other text becomes one node with it.
    #[inline]
    pub(super) fn extend_text(&mut self, end: usize) {
        if let Some(text) = self.nodes.last_mut() {
            text.end = end as u32;
        }
    }

    /// Whether `parsed`, a document that was made from the written text, is the written tree: it
    /// has those nodes and no others, each with its name, namespace and parent, and each read from
    /// just the bytes that were written for it.
    ///
    /// It errs towards `false`, which it always is for a tree with a `template`.
    pub fn matches(&self, parsed: &Document) -> bool {
        let (nodes, tokens) = (&parsed.tree.nodes[ROOT as usize + 1..], &parsed.tree.tape.tokens);
        let is_same = |(node, meant): (&NodeRecord, &Traced)| {
            probe::step();
            let start_of = |token: usize| tokens.get(token).map(|token| token.start);
            let (start, end) = match node.kind {
                NodeKind::Text => node.only_run().map(|it| (it.span.start, it.span.end)).unzip(),
                _ => (start_of(node.open as usize), start_of(node.open as usize + 1)),
            };
            // Each document numbers the rare names in its own way. The tag has their spelling.
            let is_rare = |name: Name| !name.is_known();
            let has_name = node.name == meant.name
                || is_rare(node.name)
                    && is_rare(meant.name)
                    && node.name.namespace() == meant.name.namespace();
            has_name
                && (start, end) == (Some(meant.start), Some(meant.end))
                && (node.parent, node.origin) == (meant.parent, Origin::Written)
        };
        nodes.len() == self.nodes.len() && nodes.iter().zip(&self.nodes).all(is_same)
    }
}
