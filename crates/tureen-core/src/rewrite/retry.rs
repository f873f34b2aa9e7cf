//! Applying splices that must not change what a file means, as formatting and scrubbing do.
//!
//! Their rules are meant to be safe, but tag soup can defeat any local rule. So the result is
//! parsed and compared, in every tree that the file has, and the splices just before a difference
//! are withdrawn.

use std::collections::HashSet;

use super::compare::{Tolerance, offset_of_difference};
use super::report::Reason;
use super::splice::{SpliceError, Splices};
use crate::reading::Reading;
use crate::reading::template::Pieces;
use crate::source::Span;
use crate::whitespace::Spacing;
use crate::{Document, Error, probe};

/// Each try costs a parse and finds one fault. After this many, all that follows the next fault is
/// left as it is, so that time stays linear.
const TRIES_FOR_SINGLE_PLACES: usize = 24;
const MOST_TRIES: usize = TRIES_FOR_SINGLE_PLACES + 8;

/// What some splices are meant to change in the tree.
#[derive(Clone, Copy)]
pub(crate) enum MayChange<'s> {
    Nothing,
    Comments,
    /// Whitespace that cannot show, with a spacing for each of [`Reading::trees`].
    Whitespace(&'s [Spacing]),
    /// As in [`Tolerance::Minified`], with a spacing for each tree.
    Minified(&'s [Spacing], &'s [u32]),
    /// Some values and texts, as in [`Tolerance::Patched`], with `texts` for each tree. The splices
    /// with one cause are those of one block, and are withdrawn together.
    Blocks {
        values: &'s HashSet<u32>,
        texts: &'s [HashSet<u32>],
    },
}

/// The outcome of one pass over a document.
pub(crate) struct Applied {
    /// The new document and the splices that made it, unless nothing changed.
    pub change: Option<(Document, Splices)>,
    /// Where splices were withdrawn, in the old text.
    pub left: Vec<(Span, Reason)>,
    /// Whether the pass is known to find nothing to do in its own result. Only its maker can tell.
    pub is_final: bool,
}

pub(crate) fn apply(
    old: &Reading<'_>,
    mut splices: Splices,
    may_change: MayChange<'_>,
) -> Result<Applied, Error> {
    splices.sort();
    debug_assert!(splices.overlap().is_none(), "{:?}", splices.overlap());
    let mut applied = Applied { change: None, left: Vec::new(), is_final: false };
    let mut withdraw = |splices: &mut Splices, indexes: std::ops::Range<usize>, reason| {
        let (first, last) = (&splices.list[indexes.start], &splices.list[indexes.end - 1]);
        applied.left.push((Span { start: first.span.start, end: last.span.end }, reason));
        splices.list.drain(indexes);
    };
    let (mut tries, mut last_fault, mut at_once) = (0, None, 1usize);
    while let count @ 1.. = splices.list.len() {
        probe::steps(count);
        tries += 1;
        let fault = match splices.apply(old.original) {
            Ok(result) => match find_fault(old, &result, may_change) {
                Some(offset) => offset,
                None => {
                    applied.change = Some((result, splices));
                    break;
                }
            },
            Err(SpliceError::Limit(error @ Error::TooLarge { .. })) => return Err(error),
            Err(error) => {
                let is_limit = matches!(error, SpliceError::Limit(_));
                let reason = if is_limit { Reason::Limit } else { Reason::Encoding };
                withdraw(&mut splices, 0..count, reason);
                break;
            }
        };
        // If the fault has not moved on, its cause lies further back than was thought.
        let is_stuck = last_fault.replace(fault).is_some_and(|last| fault <= last);
        at_once = if is_stuck { at_once.saturating_mul(2) } else { 1 };
        let mut end = splices.list.partition_point(|splice| splice.span.start <= fault).max(1);
        let mut start = end.saturating_sub(at_once);
        if let MayChange::Blocks { .. } = may_change {
            let (first, last) = (splices.list[start].cause, splices.list[end - 1].cause);
            start = splices.list.partition_point(|splice| splice.cause < first);
            end = splices.list.partition_point(|splice| splice.cause <= last);
        }
        match tries {
            MOST_TRIES => withdraw(&mut splices, 0..count, Reason::TooManyPlaces),
            ..=TRIES_FOR_SINGLE_PLACES => withdraw(&mut splices, start..end, Reason::WouldChange),
            _ => withdraw(&mut splices, start..count, Reason::TooManyPlaces),
        }
    }
    Ok(applied)
}

/// Like [`apply`], but with one try: it makes all the splices or none. They must be sorted.
pub(crate) fn apply_whole(
    old: &Reading<'_>,
    splices: Splices,
    may_change: MayChange<'_>,
) -> Option<(Document, Splices)> {
    debug_assert!(splices.overlap().is_none(), "{:?}", splices.overlap());
    probe::steps(splices.list.len());
    let result = splices.apply(old.original).ok()?;
    find_fault(old, &result, may_change).is_none().then_some((result, splices))
}

/// The offset in the old text at or before which the result means something else.
fn find_fault(old: &Reading<'_>, result: &Document, may_change: MayChange<'_>) -> Option<u32> {
    let tolerance = |tree: usize| match may_change {
        MayChange::Nothing => Tolerance::Exact,
        MayChange::Comments => Tolerance::Comments,
        MayChange::Whitespace(spacings) => {
            Tolerance::Whitespace(spacings.get(tree).unwrap_or(&spacings[0]))
        }
        MayChange::Minified(spacings, comments) => {
            Tolerance::Minified(spacings.get(tree).unwrap_or(&spacings[0]), comments)
        }
        MayChange::Blocks { values, texts } => {
            Tolerance::Patched { values, texts: texts.get(tree).unwrap_or(&texts[0]) }
        }
    };
    let is_whitespace = matches!(may_change, MayChange::Whitespace(_));
    if is_whitespace && old.is_plain() && !has_new_language(old, result) {
        return offset_of_difference(&old.masked, result, tolerance(0));
    }
    let Ok(new) = Reading::new(result, old.is_served_as_xml) else { return Some(0) };
    // The passes that were planned together each took the file for what it was at first.
    let is_read_otherwise = matches!(may_change, MayChange::Minified(..))
        && (new.is_template, new.is_as_written()) != (old.is_template, old.is_as_written());
    if new.is_xml != old.is_xml || is_read_otherwise {
        return Some(0);
    }
    let in_meant_tree = offset_of_difference(&old.masked, &new.masked, tolerance(0));
    // Where a file has no alternative, everyone gets the tree that was meant.
    let in_alternative = match (old.alternative.as_ref(), new.alternative.as_ref()) {
        (None, None) => None,
        (before, after) => offset_of_difference(
            before.unwrap_or(&old.masked),
            after.unwrap_or(&new.masked),
            tolerance(1),
        ),
    };
    let in_syntax = fault_in_template_syntax(old, &new, may_change);
    [in_meant_tree, in_alternative, in_syntax].into_iter().flatten().min()
}

/// The end of the first piece that is lost or changed. It is the end of the text if a piece was
/// gained, or the content now shows another language.
fn fault_in_template_syntax(
    old: &Reading<'_>,
    new: &Reading<'_>,
    may_change: MayChange<'_>,
) -> Option<u32> {
    // The code of a block may be in a CDATA section, which is a piece to XML.
    let may_differ = |piece: &str| {
        matches!(may_change, MayChange::Blocks { .. }) && piece.starts_with("<![CDATA[")
    };
    let is_kept = |old: &str, new: &str| old == new || may_differ(old) && may_differ(new);
    let mut new_pieces = new.pieces.all().iter().map(|piece| piece.span.of(new.text()));
    let mut old_pieces = old.pieces.all().iter().map(|piece| piece.span);
    let lost = old_pieces
        .find(|span| !new_pieces.next().is_some_and(|new| is_kept(span.of(old.text()), new)));
    let is_other_syntax = new_pieces.next().is_some() || new.pieces.dialect != old.pieces.dialect;
    lost.map(|span| span.end).or(is_other_syntax.then_some(old.text().len() as u32))
}

/// Whether changed whitespace has made template syntax or a sign of it, as in `% >` or `(a) {`.
fn has_new_language(old: &Reading<'_>, result: &Document) -> bool {
    let pieces = Pieces::of(result);
    pieces.dialect != old.pieces.dialect || pieces.all().len() != old.pieces.all().len()
}
