//! The DOM's `textContent`.

use std::borrow::Cow;

use super::Node;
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
        self.text_content_without(|_| false)
    }

    pub(crate) fn text_content_without(self, omitted: impl Fn(u32) -> bool) -> Cow<'d, str> {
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
            self.indexed_text_nodes().for_each(&mut add);
        } else {
            self.descendants().filter(|node| node.kind() == NodeKind::Text).for_each(&mut add);
        }
        content
    }

    fn indexed_text_nodes(self) -> impl Iterator<Item = Node<'d>> {
        let document = self.document;
        // Template contents that hold text are listed too, so that they can be stepped over.
        let index = document.text_nodes.get_or_init(|| {
            let mut index: Vec<u32> = Vec::new();
            for (id, record) in document.tree.nodes.iter().enumerate().rev() {
                let holds_any = index.last().is_some_and(|&next| next < record.end);
                if record.kind == NodeKind::Text || record.kind == NodeKind::Fragment && holds_any {
                    index.push(id as u32);
                }
            }
            index.reverse();
            index
        });
        let from = |id| index.partition_point(|&listed| listed < id);
        let mut next = from(self.id + 1);
        std::iter::from_fn(move || {
            loop {
                probe::step();
                let node = document.at(*index.get(next).filter(|&&id| id < self.record().end)?);
                if node.kind() == NodeKind::Text {
                    next += 1;
                    return Some(node);
                }
                next = index.partition_point(|&listed| listed < node.record().end);
            }
        })
    }
}
