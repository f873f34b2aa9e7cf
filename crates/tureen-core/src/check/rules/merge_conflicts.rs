//! The markers that a failed merge leaves behind.

use super::{Context, Family, Report};
use crate::check::intent::SyntaxFault;
use crate::check::rule::declare_rules;

declare_rules! {
    Markup, on by default;
    Error "merge-conflict" as MERGE_CONFLICT: "a merge conflict has not been resolved" {
        reason: "Visitors see the markers and both versions.",
        bad: "<<<<<<< HEAD",
        good: "<p>Leek</p>",
    }
}

pub struct MergeConflicts;

impl Family<'_> for MergeConflicts {
    fn new(_: Context<'_>) -> Self {
        MergeConflicts
    }

    fn syntax_fault(&mut self, fault: SyntaxFault, report: &mut Report) {
        if let SyntaxFault::MergeConflict(marker) = fault {
            let draft = MERGE_CONFLICT.summary_at(marker);
            report.push(draft.help("keep one side, and remove the three lines of markers"));
        }
    }
}
