//! `Document.without`: a copy that lacks some nodes, and knows the page that it came from.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyString;
use tureen::render::NodeSet;
use tureen::{NodeId, NodeKind};

use crate::document::Document;
use crate::edit::targets;
use crate::errors::{bad_option, detached};
use crate::pruned::Reading;

/// What one call leaves out, in the form that a pickle stores.
#[derive(Clone, FromPyObject, IntoPyObject)]
pub enum LeftOut {
    Matches(String),
    /// Indexes into [`Document::tree_order`].
    Nodes(Vec<usize>),
}

/// The page before anything was left out of it.
pub struct Whole {
    document: Arc<tureen::Document>,
    /// For each node of the view, the same node in `document`.
    ids: Vec<NodeId>,
}

impl Document {
    /// The same node in the page before any call of `without`.
    pub fn in_whole_page<'d>(&'d self, node: tureen::Node<'d>) -> tureen::Node<'d> {
        let Some(Whole { document, ids }) = &self.whole else { return node };
        document.node(ids[node.id().index()]).expect("the id came from this document")
    }

    pub fn leaving_out(
        &self,
        py: Python<'_>,
        left_out: Option<LeftOut>,
        inline_styles: bool,
    ) -> PyResult<Document> {
        let (without, mut nodes) = match &left_out {
            Some(LeftOut::Matches(selector)) => (Some(selector.clone()), NodeSet::new()),
            Some(LeftOut::Nodes(indexes)) => (None, self.nodes_at(indexes)?),
            None if inline_styles => (None, NodeSet::new()),
            None => return Err(bad_option("give a selector, nodes, or inline_styles=True")),
        };
        let filter = Reading { without, inline_styles, ..Reading::default() }.filter(py)?;
        let (inner, ids) = detached(py, || {
            nodes.extend(filter.apply(&self.inner).iter().flat_map(|it| it.left_out().iter()));
            let pruned = self.inner.without_nodes(&nodes);
            let kept = self.inner.nodes().filter(|&node| pruned.keeps(node));
            (pruned.to_document(), kept.map(|node| self.in_whole_page(node).id()).collect())
        })?;
        let document = self.whole.as_ref().map_or(&self.inner, |it| &it.document).clone();
        let mut view = self.successor(inner);
        view.options.without.push((left_out, inline_styles));
        view.whole = Some(Whole { document, ids });
        Ok(view)
    }

    fn nodes_at(&self, indexes: &[usize]) -> PyResult<NodeSet> {
        let node_at = |&index: &usize| {
            let node = self.tree_order().get(index).and_then(|&id| self.inner.node(id));
            let node = node.ok_or_else(|| bad_option("a pickled node is not in this tree"))?;
            match node.kind() {
                NodeKind::Document | NodeKind::Fragment => {
                    Err(bad_option("a root cannot be left out; give its children"))
                }
                _ => Ok(node.id()),
            }
        };
        indexes.iter().map(node_at).collect()
    }
}

#[pymethods]
impl Document {
    /// A view that lacks a node, several nodes or the matches of a selector, as if they had been
    /// removed.
    ///
    /// Every way of reading works on it. Positions, `source` and `css_path` are still those of the
    /// whole page, and `str()` serializes what is left. It cannot be changed or checked.
    ///
    /// inline_styles: also leave out elements whose `style` attribute says `display: none`.
    #[pyo3(signature = (target=None, /, *, inline_styles=false))]
    fn without(
        slf: &Bound<'_, Self>,
        target: Option<&Bound<'_, PyAny>>,
        inline_styles: bool,
    ) -> PyResult<Document> {
        let left_out = match target {
            None => None,
            Some(it) if it.is_instance_of::<PyString>() => Some(LeftOut::Matches(it.extract()?)),
            Some(nodes) => {
                let indexes = targets(slf, nodes)?.into_iter().map(|id| slf.get().tree_index(id));
                Some(LeftOut::Nodes(indexes.collect()))
            }
        };
        slf.get().leaving_out(slf.py(), left_out, inline_styles)
    }
}
