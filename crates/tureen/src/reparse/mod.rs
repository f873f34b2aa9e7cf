//! Applying splices that must not change the tree, as scrubbing and formatting do.
//!
//! Their rules are meant to be safe, but soup can defeat any local rule. So the result is parsed
//! and compared, and the splices just before a difference are withdrawn.

mod compare;

use std::borrow::Cow;

pub(crate) use self::compare::{Tolerance, same_attributes, same_name, same_node};
use crate::source::{BOM, Span};
use crate::splice::{SpliceError, Splices};
use crate::template::Masked;
use crate::{Document, Error, probe};

/// After this many parses, the rest of the file is left as it is, so that time stays linear.
const PATIENT_TRIES: usize = 24;
const MOST_TRIES: usize = PATIENT_TRIES + 8;
const MOST_PASSES: usize = 6;

pub(crate) struct Applied {
    /// `None` if no splice was left.
    pub document: Option<Document>,
    pub is_complete: bool,
}

pub(crate) fn apply(
    old: &Masked<'_>,
    mut splices: Splices,
    tolerance: Tolerance<'_>,
) -> Result<Applied, Error> {
    splices.sort();
    debug_assert!(splices.overlap().is_none(), "{:?}", splices.overlap());
    let (mut last_fault, mut withdrawn) = (None, 1usize);
    for tries in 0..MOST_TRIES {
        if splices.list.is_empty() {
            return Ok(Applied { document: None, is_complete: tries == 0 });
        }
        probe::steps(splices.list.len());
        let fault = match splices.apply(old.original) {
            Ok(result) => match difference(old, &splices, &result, tolerance) {
                None => return Ok(Applied { document: Some(result), is_complete: tries == 0 }),
                Some(offset) => offset,
            },
            Err(SpliceError::Limit(error @ Error::TooLarge { .. })) => return Err(error),
            Err(_) => break,
        };
        let is_stuck = last_fault.replace(fault).is_some_and(|last| fault <= last);
        withdrawn = if is_stuck { withdrawn.saturating_mul(2) } else { 1 };
        let end = splices.list.partition_point(|splice| splice.span.start <= fault).max(1);
        let rest = if tries < PATIENT_TRIES { end } else { splices.list.len() };
        splices.list.drain(end.saturating_sub(withdrawn)..rest);
    }
    Ok(Applied { document: None, is_complete: false })
}

/// Whether changed whitespace could make template syntax, as `% >` does or a fence of front matter.
fn may_make_template(text: &str, splices: &Splices) -> bool {
    let bytes = text.as_bytes();
    let is_at_delimiter = |span: Span| match bytes[..span.start as usize] {
        [.., b'<', b'?'] | [.., b'{', b'-'] => true,
        [.., b'%' | b'?'] => bytes.get(span.end as usize) == Some(&b'>'),
        _ => false,
    };
    text.trim_start_matches(BOM).trim_ascii_start().starts_with(['-', '+'])
        || splices.list.iter().any(|splice| is_at_delimiter(splice.span))
}

fn difference(
    old: &Masked<'_>,
    splices: &Splices,
    result: &Document,
    tolerance: Tolerance<'_>,
) -> Option<u32> {
    if matches!((&old.document, tolerance), (Cow::Borrowed(_), Tolerance::Whitespace(_)))
        && !may_make_template(old.text(), splices)
    {
        return compare::difference(&old.document, result, tolerance);
    }
    let Ok(new) = Masked::new(result, old.is_xml) else { return Some(0) };
    let mut new_pieces = new.pieces.all().iter().map(|piece| piece.span.of(new.text()));
    let mut old_pieces = old.pieces.all().iter().map(|piece| piece.span);
    let lost = old_pieces.find(|span| new_pieces.next() != Some(span.of(old.text())));
    let gained = new_pieces.next().map(|_| old.text().len() as u32);
    let in_tree = compare::difference(&old.document, &new.document, tolerance);
    lost.map(|span| span.end).into_iter().chain(in_tree).chain(gained).min()
}

/// Repeats `pass` on its own result until it changes nothing, so that a second run changes
/// nothing either. If that never happens, there is no result.
pub(crate) fn settle(
    mut latest: Document,
    mut pass: impl FnMut(&Document) -> Result<Option<Document>, Error>,
) -> Result<Option<Document>, Error> {
    for _ in 0..MOST_PASSES {
        match pass(&latest)? {
            Some(next) => latest = next,
            None => return Ok(Some(latest)),
        }
    }
    Ok(None)
}
