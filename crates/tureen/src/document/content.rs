//! The DOM's `textContent`.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::{Document, Node};
use crate::{NodeKind, probe};

/// Above this many descendants, text nodes are found in an index. Asking each of a deep chain
/// of elements for its text would otherwise be quadratic even if there is little text.
const LARGE_SUBTREE: u32 = 256;

impl<'d> Node<'d> {
    /// All text below the node, joined with nothing between: the DOM's `textContent`.
    ///
    /// It includes scripts and styles and keeps all whitespace. For the text that a reader sees,
    /// use [`Node::text`].
    pub fn text_content(self) -> Cow<'d, str> {
        self.text_content_without(|_| false, &self.document.text_nodes)
    }

    /// `index` is a cache that belongs to `omitted`.
    pub(crate) fn text_content_without(
        self,
        omitted: impl Fn(u32) -> bool,
        index: &OnceLock<Vec<u32>>,
    ) -> Cow<'d, str> {
        if let Some(data) = self.data() {
            return data;
        }
        let mut content = Cow::Borrowed("");
        let mut add = |text: Node<'d>| match &mut content {
            _ if omitted(text.id) => {}
            Cow::Borrowed("") => content = text.text_data(),
            content => text.append_text_data(content.to_mut()),
        };
        if probe::use_index(self.record().end - self.id > LARGE_SUBTREE) {
            let index = index.get_or_init(|| index_text_nodes(self.document, &omitted));
            self.indexed_text_nodes(index).for_each(&mut add);
        } else {
            self.descendants().filter(|node| node.kind() == NodeKind::Text).for_each(&mut add);
        }
        content
    }

    fn indexed_text_nodes(self, index: &[u32]) -> impl Iterator<Item = Node<'d>> {
        let after = |&id: &u32| index.get(id as usize + 1).copied();
        std::iter::successors(after(&self.id), after)
            .inspect(|_| probe::step())
            .take_while(move |&id| id < self.record().end)
            .map(move |id| self.document.at(id))
    }
}

/// For each id, the first text node from there on, stepping over the contents of templates.
fn index_text_nodes(document: &Document, omitted: impl Fn(u32) -> bool) -> Vec<u32> {
    let mut index = vec![u32::MAX; document.node_count() + 1];
    for (id, record) in document.tree.nodes.iter().enumerate().rev() {
        probe::step();
        index[id] = match record.kind {
            NodeKind::Text if !omitted(id as u32) => id as u32,
            NodeKind::Fragment => index[record.end as usize],
            _ => index[id + 1],
        };
    }
    index
}
