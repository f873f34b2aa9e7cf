//! The parts of a page whose links its author does not want checked.

use std::ops::Range;

use tureen_core::{Document, NodeKind};

/// The comment that spares the next element and all that it holds.
const COMMENT: &str = "tureen-links-ignore";

/// Ranges of the source, in order and apart.
pub struct Spared(Vec<Range<usize>>);

impl Spared {
    pub fn of(document: &Document) -> Spared {
        let mut spans = Vec::new();
        let mut roots =
            Vec::from_iter(document.source().contains(COMMENT).then(|| document.root()));
        while let Some(root) = roots.pop() {
            let mut is_next_spared = false;
            for node in root.descendants() {
                roots.extend(node.template_contents());
                if node.kind() == NodeKind::Comment {
                    is_next_spared |= node.data().is_some_and(|text| text.trim() == COMMENT);
                } else if node.start_tag().is_some() && std::mem::take(&mut is_next_spared) {
                    spans.extend(node.span());
                }
            }
        }
        spans.sort_by_key(|span| span.start);
        spans.dedup_by(|next, kept| {
            let overlaps = next.start < kept.end;
            if overlaps {
                kept.end = kept.end.max(next.end);
            }
            overlaps
        });
        Spared(spans)
    }

    pub fn contains(&self, offset: usize) -> bool {
        let first_after = self.0.partition_point(|span| span.end <= offset);
        self.0.get(first_after).is_some_and(|span| span.contains(&offset))
    }
}
