//! A copy of a document whose tree lacks some nodes.

use super::Document;
use crate::tree_builder::record::NO_NODE;

impl Document {
    /// With each node, `omits` must hold for all that the node holds. The root always stays.
    pub(crate) fn pruned(&self, omits: impl Fn(u32) -> bool) -> Document {
        let keeps = |id: u32| id == 0 || !omits(id);
        // For each id, and for the end, how many nodes before it stay: its new id.
        let mut new_ids = vec![0; self.node_count() + 1];
        for id in 0..self.node_count() {
            new_ids[id + 1] = new_ids[id] + u32::from(keeps(id as u32));
        }
        let mut tree = self.tree.clone();
        let mut ids = 0..;
        tree.nodes.retain(|_| ids.next().is_some_and(keeps));
        for record in &mut tree.nodes {
            record.end = new_ids[record.end as usize];
            if record.parent != NO_NODE {
                record.parent = new_ids[record.parent as usize];
            }
        }
        let (source, parser) = (self.source.clone(), self.parser.clone());
        Document {
            is_pruned: true,
            ..Document::with_tree(source, tree, parser, self.encoding_source)
        }
    }
}
