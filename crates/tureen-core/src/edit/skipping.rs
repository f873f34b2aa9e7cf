//! Making as many edits of a batch as can be made.
//!
//! Only a parse of the result tells whether edits are right, so the refused ones are found by
//! halving: a group that can join the accepted edits does so, and any other is split in two.

use std::ops::Range;

use super::batch::{Blame, Queue};
use super::plan::{Change, check_applies};
use super::{EditError, EditErrorKind, apply};
use crate::{Document, Node};

/// Each attempt parses the document. These many are always made,
const LEAST_ATTEMPTS: usize = 64;
/// and more while all of them together stay under this many bytes.
const MOST_BYTES: usize = 256 << 20;
/// What an attempt is taken to cost for each queued edit, in bytes.
const BYTES_FOR_AN_EDIT: usize = 32;

/// One call of the editor, as its entries in the queue. A move has two.
type Call = Range<usize>;

pub(super) fn apply_skipping(document: &Document, queue: &Queue<'_>) -> (Document, Vec<EditError>) {
    let cost = document.source().len() + BYTES_FOR_AN_EDIT * queue.len() + 1;
    with_attempts(document, queue, LEAST_ATTEMPTS.max(MOST_BYTES / cost))
}

fn with_attempts(
    document: &Document,
    queue: &Queue<'_>,
    most: usize,
) -> (Document, Vec<EditError>) {
    let node_of = |call: &Call| queue[call.start].0;
    let (mut calls, mut refused) = (Vec::new(), Vec::new());
    for call in calls_of(queue) {
        match queue[call.clone()].iter().try_for_each(|(node, change)| check_applies(*node, change))
        {
            Ok(()) => calls.push(call),
            Err(error) => refused.push((call.start, error)),
        }
    }
    // The edits of one node may be right only together, so they are parted last.
    calls.sort_by_key(|call| node_of(call).id);

    let (mut result, mut accepted, mut attempts) = (None, vec![false; queue.len()], 0);
    let mut groups = vec![&calls[..]];
    while let Some(group) = groups.pop() {
        if attempts == most {
            let reason =
                format!("too many edits were refused to try this one, after {most} attempts");
            let untried =
                |call: &Call| (call.start, EditErrorKind::Limit.at(node_of(call), &reason));
            refused.extend(group.iter().map(untried));
            continue;
        }
        attempts += 1;
        let mut chosen = accepted.clone();
        group.iter().for_each(|call| chosen[call.clone()].fill(true));
        let edits: Vec<_> =
            queue.iter().zip(&chosen).filter(|it| *it.1).map(|it| it.0.clone()).collect();
        match (apply(document, &edits, Blame::Any), group) {
            (Ok(edited), _) => (result, accepted) = (Some(edited), chosen),
            (Err(_), []) => {}
            (Err(error), [only]) => {
                let is_ours = queue[only.clone()].iter().any(|(node, _)| node.id() == error.node());
                refused
                    .push((only.start, if is_ours { error } else { error.blaming(node_of(only)) }));
            }
            (Err(_), _) => {
                let (first, second) = group.split_at(middle(group, node_of));
                groups.extend([second, first]);
            }
        }
    }
    refused.sort_by_key(|&(index, _)| index);
    (result.unwrap_or_else(|| document.clone()), refused.into_iter().map(|it| it.1).collect())
}

fn calls_of(queue: &Queue<'_>) -> impl Iterator<Item = Call> {
    let is_second = |index| matches!(queue.get(index), Some((_, Change::MoveAway)));
    let firsts = (0..queue.len()).filter(move |&index| !is_second(index));
    firsts.map(move |index| index..index + 1 + usize::from(is_second(index + 1)))
}

/// Where to split two calls or more: between two nodes if there are two.
fn middle<'d>(group: &[Call], node_of: impl Fn(&Call) -> Node<'d>) -> usize {
    let half = group.len() / 2;
    let boundaries = (1..group.len()).filter(|&at| node_of(&group[at - 1]) != node_of(&group[at]));
    boundaries.min_by_key(|at| at.abs_diff(half)).unwrap_or(half)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Content;

    #[test]
    fn past_the_limit_each_edit_is_still_either_made_or_reported() {
        let document = Document::parse("<div></div><p></p>".repeat(40)).unwrap();
        let mut editor = document.edit();
        for node in document.body().unwrap().children() {
            editor.append(node, Content::Html("<hr>"));
        }
        let (result, refused) = with_attempts(&document, &editor.queue, 20);
        let made = result.source().matches("<hr>").count();
        assert!(made > 0 && !result.source().contains("<p><hr>"));
        assert_eq!(made + refused.len(), 80);
        assert_eq!(refused[0].kind(), EditErrorKind::Misplaced);
        assert_eq!(refused.last().unwrap().kind(), EditErrorKind::Limit);
    }
}
