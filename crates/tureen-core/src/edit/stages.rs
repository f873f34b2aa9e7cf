//! A batch with renames or derived values: those are settled first, and the other edits follow.
//!
//! So `src` can become `data-src` and get a new value in one batch.

use super::batch::{Blame, Queue};
use super::plan::{Change, check_applies, check_belongs};
use super::{EditError, EditWarning, derived, noscript, rename};
use crate::reading::template::Pieces;
use crate::{Document, Node};

fn comes_first((_, change): &(Node<'_>, Change)) -> bool {
    matches!(change, Change::RenameNames(_) | Change::SetAttributeFrom(..))
}

pub(super) fn apply(
    document: &Document,
    queue: &Queue<'_>,
    blame: Blame,
) -> Result<Document, EditError> {
    if !queue.iter().any(comes_first) {
        return noscript::apply(document, queue, blame);
    }
    for (node, change) in queue {
        check_belongs(*node, document)?;
        check_applies(*node, change)?;
    }
    let pieces = Pieces::of(document);
    let (mut values, _) = derived::values(document, queue, &pieces);
    let renamed = rename::apply(document, queue, &pieces)?;
    let base = renamed.as_ref().unwrap_or(document);
    let plain = |(index, (node, change)): (usize, &(Node<'_>, Change))| {
        let change = match change {
            Change::RenameNames(_) => return None,
            Change::SetAttributeFrom(name, _) => {
                Change::SetAttribute(name[..].into(), values.remove(&index)?.into())
            }
            other => other.clone(),
        };
        Some((base.at(node.id), change))
    };
    let rest = Vec::from_iter(queue.iter().enumerate().filter_map(plain));
    if rest.is_empty() {
        return Ok(renamed.unwrap_or_else(|| document.clone()));
    }
    // The places in a refusal are to be those of the document that the caller has.
    noscript::apply(base, &rest, blame).map_err(|error| match document.node(error.node()) {
        Some(node) => error.blaming(node),
        None => error,
    })
}

pub(super) fn warnings(document: &Document, queue: &Queue<'_>) -> Vec<EditWarning> {
    let is_sound = |(node, change): &&(Node<'_>, Change)| {
        check_belongs(*node, document).is_ok() && check_applies(*node, change).is_ok()
    };
    if document.is_pruned || !queue.iter().any(comes_first) {
        return Vec::new();
    }
    let queue = Vec::from_iter(queue.iter().filter(is_sound).cloned());
    let pieces = Pieces::of(document);
    let (_, mut warnings) = derived::values(document, &queue, &pieces);
    warnings.extend(rename::warnings(document, &queue, &pieces));
    warnings.sort_by_key(|warning| warning.span().start);
    warnings
}
