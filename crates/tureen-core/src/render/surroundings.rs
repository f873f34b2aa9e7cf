//! What a walk that starts in the middle of a tree inherits, such as being inside a `pre`.
//!
//! It can be worked out along the path from the root. Doing that for each of many nested nodes
//! would be quadratic, so once the paths have cost as much, it is worked out for all nodes at once.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::NodeMap;
use super::display::{Reveal, Style};
use crate::{Document, Node, probe};

#[derive(Default)]
pub(super) struct Surroundings {
    /// How many nodes have been looked at along paths.
    steps: AtomicUsize,
    table: OnceLock<NodeMap<Style>>,
}

impl Node<'_> {
    /// The style of the parent as it is when this node's turn comes, with every ancestor taken
    /// to be shown.
    pub(super) fn surroundings(self) -> Style {
        if self.parent().is_none() {
            return Style::ROOT;
        }
        let Surroundings { steps, table } = &self.document.render_caches().surroundings;
        if probe::use_index(steps.load(Ordering::Relaxed) >= self.document.node_count()) {
            return table.get_or_init(|| for_all_nodes(self.document))[self];
        }
        let path: Vec<_> = std::iter::once(self).chain(self.ancestors()).collect();
        let (mut style, mut cost) = (Style::ROOT, path.len());
        for pair in path.windows(2).rev() {
            let (child, parent) = (pair[0], pair[1]);
            style = before_children(parent, style);
            for earlier in parent.children().take_while(|&it| it != child) {
                if !style.awaits_a_child() && !probe::plain() {
                    break;
                }
                style.style_of_child(earlier, Reveal::NOTHING);
                cost += 1;
            }
        }
        steps.fetch_add(cost, Ordering::Relaxed);
        style
    }
}

fn before_children(parent: Node<'_>, around: Style) -> Style {
    around.forced_style_of_child(parent, Reveal::NOTHING).unwrap_or(around)
}

fn for_all_nodes(document: &Document) -> NodeMap<Style> {
    let mut table = NodeMap::new(document, Style::ROOT);
    for parent in document.nodes().filter(|node| node.first_child().is_some()) {
        let mut style = before_children(parent, table[parent]);
        for child in parent.children() {
            table[child] = style;
            style.style_of_child(child, Reveal::NOTHING);
        }
    }
    table
}
