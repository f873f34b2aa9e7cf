//! Applying a batch of edits: propose splices, verify the result, and try harder or refuse.
//!
//! The first proposal changes the fewest bytes, and costs one parse. Only if it gives the wrong
//! tree does a second one allow for [misnested tags](super::misnesting). Both face the same
//! verification.

use std::sync::Arc;

use super::emptied_lines::take_emptied;
use super::escape::Escaper;
use super::misnesting::Misnesting;
use super::plan::{Change, Plan, TagEdit};
use super::structure::{self, Proposal};
use super::{EditError, EditErrorKind, attributes, error, tags_only, templates, verify};
use crate::reading::template::{Pieces, Role};
use crate::rewrite::splice::{SpliceError, Splices, is_stateful};
use crate::source::Span;
use crate::{Document, Node};

/// Dropping a stray tag can bring the next one to life. This bounds the parses spent on that.
const MOST_PROPOSALS_FOR_MISNESTING: usize = 4;

pub(super) type Queue<'d> = [(Node<'d>, Change)];

/// Which node a refusal names.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blame {
    /// The one at fault, which can take more parses to find.
    Exact,
    Any,
}

pub(super) fn apply(
    document: &Document,
    queue: &Queue<'_>,
    blame: Blame,
) -> Result<Document, EditError> {
    let batch = Batch { document, escaper: Escaper::new(document), pieces: Pieces::of(document) };
    batch.apply(queue).map_err(|refusal| match refusal.wrong_result {
        Some(_) if blame == Blame::Exact => batch.find_cause(queue, refusal.error),
        _ => refusal.error,
    })
}

struct Batch<'d> {
    document: &'d Document,
    escaper: Escaper,
    pieces: Arc<Pieces>,
}

struct Refusal {
    error: EditError,
    /// What the splices gave, if it is the verification that refused them.
    wrong_result: Option<Box<(Splices, Document)>>,
}

impl From<EditError> for Refusal {
    fn from(error: EditError) -> Refusal {
        Refusal { error, wrong_result: None }
    }
}

impl Batch<'_> {
    fn apply(&self, queue: &Queue<'_>) -> Result<Document, Refusal> {
        let plan = Plan::new(self.document, queue)?;
        templates::check(self.document, &plan, &self.pieces)?;
        self.attempt(&plan, None).or_else(|refusal| {
            let is_about_tree =
                matches!(refusal.error.kind(), EditErrorKind::Misplaced | EditErrorKind::Overlap);
            // In a template, a tag that looks stray or unclosed may be right in its own branch.
            if !is_about_tree || self.document.parser.as_written || self.pieces.has_logic() {
                return Err(refusal);
            }
            self.attempt_with_misnesting(&plan).ok_or(refusal)
        })
    }

    fn attempt_with_misnesting(&self, plan: &Plan<'_>) -> Option<Document> {
        let mut misnesting = Misnesting::new(self.document);
        for _ in 0..MOST_PROPOSALS_FOR_MISNESTING {
            let (splices, result) = match self.attempt(plan, Some(&misnesting)) {
                Ok(result) => return Some(result),
                Err(refusal) => *refusal.wrong_result?,
            };
            if !misnesting.note_revived_tags(&splices, &result) {
                break;
            }
        }
        None
    }

    fn attempt(
        &self,
        plan: &Plan<'_>,
        misnesting: Option<&Misnesting<'_>>,
    ) -> Result<Document, Refusal> {
        let document = self.document;
        let mut proposal = structure::write(document, plan, &self.escaper, misnesting)?;
        let is_written = |tag: &&TagEdit<'_>| !tag.is_unwrapped && !proposal.covers(tag.owner);
        let tags = Vec::from_iter(plan.tags().filter(is_written));
        attributes::write(&tags, &self.escaper, &mut proposal.splices)?;
        proposal.splices.sort();
        check_bounds(document, &proposal.splices, &self.pieces)?;
        if !proposal.removed.is_empty() {
            let exact = proposal.splices.clone();
            let emptied = take_emptied(document, &proposal.removed, &mut proposal.splices);
            if !emptied.is_empty()
                && let Ok(result) = self.verified(plan, &proposal, &emptied)
            {
                return Ok(result);
            }
            proposal.splices = exact;
        }
        self.verified(plan, &proposal, &[])
    }

    fn verified(
        &self,
        plan: &Plan<'_>,
        proposal: &Proposal,
        emptied: &[Span],
    ) -> Result<Document, Refusal> {
        let (document, splices) = (self.document, &proposal.splices);
        let result = match splices.list.first().map(|first| document.at(first.cause)) {
            None => document.clone(),
            Some(first) if is_stateful(document) => {
                return Err(EditError::from_splice(first, SpliceError::Stateful).into());
            }
            Some(first) => {
                splices.apply(document).map_err(|error| EditError::from_splice(first, error))?
            }
        };
        if tags_only::is_as_intended(document, plan, splices, &result) {
            return Ok(result);
        }
        match verify::compare(document, plan, proposal, emptied, &result) {
            Ok(()) => Ok(result),
            Err(error) => {
                Err(Refusal { error, wrong_result: Some(Box::new((splices.clone(), result))) })
            }
        }
    }

    /// A wrong tree often shows far from its cause, with harmless edits in between. So this finds,
    /// by halving, the first node whose edits cannot be added to those of the nodes before it.
    fn find_cause(&self, queue: &Queue<'_>, mut error: EditError) -> EditError {
        let mut queue = queue.to_vec();
        queue.sort_by_key(|(node, _)| node.id);
        let mut nodes: Vec<_> = queue.iter().map(|(node, _)| *node).collect();
        nodes.dedup();
        // The edits of this many nodes can be made, and those of that many cannot.
        let (mut accepted, mut refused) = (0, nodes.len());
        while accepted + 1 < refused {
            let middle = accepted.midpoint(refused);
            let length = queue.partition_point(|(node, _)| node.id < nodes[middle].id);
            match self.apply(&queue[..length]) {
                Ok(_) => accepted = middle,
                Err(refusal) => (refused, error) = (middle, refusal.error),
            }
        }
        match nodes.get(accepted) {
            Some(&cause) => error.blaming(cause),
            None => error,
        }
    }
}

/// No splice may overlap another, or start or end inside template syntax.
pub(super) fn check_bounds(
    document: &Document,
    splices: &Splices,
    pieces: &Pieces,
) -> Result<(), EditError> {
    if let Some([first, second]) = splices.overlap() {
        let reason = match error::describe(document.at(first.cause)) {
            _ if first.cause == second.cause => "its tags are misnested with others".to_owned(),
            other => format!("its source overlaps that of {other}, which is also edited"),
        };
        return Err(EditErrorKind::Overlap.at(document.at(second.cause), reason));
    }
    for splice in &splices.list {
        let [at_start, at_end] = [splice.span.start, splice.span.end].map(|at| pieces.around(at));
        let Some(piece) = at_start.or(at_end) else { continue };
        let is_within = at_start.is_some_and(|it| splice.span.end < it.span.end);
        if !(is_within && piece.role == Role::Comment) {
            let shown = error::excerpt(piece.span.of(document.source()));
            let reason = format!("the edit would cut through the template syntax {shown}");
            return Err(EditErrorKind::Template.at(document.at(splice.cause), reason));
        }
    }
    Ok(())
}
