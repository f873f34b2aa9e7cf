//! Applying fixes, and verifying them first.
//!
//! The fixes are spliced in, and the result is parsed and checked again. It passes if
//!
//! - the diagnostic of each fix is gone;
//! - there is no new error, other than one that a fixed error [hid](super::draft::Draft::hiding),
//!   and even with those there are no more errors than before;
//! - the template syntax is the same;
//! - what was text is still text.
//!
//! If it fails, the fixes are split into batches and tried again, so that only those at fault are
//! withdrawn. Ignored rules count too: a fix must not do harm just because nobody would be told.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::OnceLock;

use super::draft::{Draft, DraftFix};
use super::intent::{Input, IntendedTree, Kind};
use super::{Checker, Rule, Severity};
use crate::rewrite::splice::{SpliceError, Splices};
use crate::source::Span;
use crate::{Document, probe};

/// After this many parses the fixes not yet verified are withdrawn, so that time stays linear.
const MOST_TRIES: usize = 32;
/// In the first tries the fixes nearest to a failure are suspected. Later, batches are split by
/// rule, and then halved.
const TRIES_BY_NEARNESS: usize = 3;

/// Names a diagnostic among those of one document.
pub(super) type Key = (&'static str, u32);

pub(super) fn key(draft: &Draft) -> Key {
    (draft.rule.code(), draft.span.start)
}

/// What verification compares, before and after.
pub(super) struct Survey {
    diagnostics: Vec<(Rule, Span)>,
    /// Each sure fix, with the index of its diagnostic.
    fixes: Vec<(usize, DraftFix)>,
    texts: Vec<Span>,
    template_pieces: Vec<Span>,
}

impl Survey {
    /// `drafts` must be from a check in which no rule is ignored.
    pub fn new(tree: &IntendedTree<'_>, drafts: &[Draft]) -> Survey {
        let with_fix = |(index, draft): (usize, &Draft)| Some((index, draft.sure_fix()?.clone()));
        Survey {
            diagnostics: drafts.iter().map(|draft| (draft.rule, draft.span)).collect(),
            fixes: drafts.iter().enumerate().filter_map(with_fix).collect(),
            texts: tree.items().filter(|it| it.kind() == Kind::Text).map(|it| it.span()).collect(),
            template_pieces: tree.template_pieces().all().iter().map(|it| it.span).collect(),
        }
    }

    pub fn of(checker: &Checker, document: &Document) -> Survey {
        let input = Input::new(document, checker.is_xml);
        let tree = IntendedTree::read(&input);
        Survey::new(&tree, &checker.drafts(&tree, &checker.rules.with_none_ignored()))
    }

    /// Only broken markup counts. The other groups are silent where it is broken, so a right fix
    /// may well bring their errors to light.
    fn errors(&self) -> impl Iterator<Item = (Rule, Span)> {
        let is_broken =
            |rule: Rule| rule.severity() == Severity::Error && rule.group() == super::Group::Markup;
        self.diagnostics.iter().copied().filter(move |&(rule, _)| is_broken(rule))
    }
}

/// Which of a document's sure fixes pass. That takes another parse and check, so it is worked out
/// only when someone asks.
pub(super) struct Verification {
    checker: Checker,
    document: Document,
    survey: Option<Survey>,
    passed: OnceLock<HashSet<Key>>,
}

impl Verification {
    pub fn new(checker: &Checker, tree: &IntendedTree<'_>, drafts: &[Draft]) -> Verification {
        let survey = (!checker.rules.ignores_any()).then(|| Survey::new(tree, drafts));
        let (checker, document) = (checker.clone(), tree.document().clone());
        Verification { checker, document, survey, passed: OnceLock::new() }
    }

    pub fn passes(&self, key: Key) -> bool {
        let verify = |survey: &Survey| {
            let fixed = apply(&self.checker, &self.document, survey).ok().flatten();
            fixed.map(|fixed| fixed.passed).unwrap_or_default()
        };
        let passed = self.passed.get_or_init(|| match &self.survey {
            Some(survey) => verify(survey),
            None => verify(&Survey::of(&self.checker, &self.document)),
        });
        passed.contains(&key)
    }
}

pub(super) struct Fixed {
    pub document: Document,
    pub survey: Survey,
    /// The fixes that were applied, or that overlap one and wait for the next pass.
    passed: HashSet<Key>,
}

#[derive(Clone, Copy)]
struct Candidate<'s> {
    rule: Rule,
    diagnostic: Span,
    fix: &'s DraftFix,
}

impl Candidate<'_> {
    fn key(&self) -> Key {
        (self.rule.code(), self.diagnostic.start)
    }
}

/// Applies the sure fixes that pass verification. Gives `None` if there are none.
pub(super) fn apply(
    checker: &Checker,
    document: &Document,
    before: &Survey,
) -> Result<Option<Fixed>, SpliceError> {
    let candidates = before.fixes.iter().map(|(index, fix)| {
        let (rule, diagnostic) = before.diagnostics[*index];
        Candidate { rule, diagnostic, fix }
    });
    let mut batches =
        VecDeque::from([Vec::from_iter(candidates.filter(|it| checker.rules.has(it.rule)))]);
    let (mut accepted, mut result) = (Vec::new(), None);
    for tries in 0..MOST_TRIES {
        let Some(mut batch) = batches.pop_front().filter(|batch| !batch.is_empty()) else { break };
        let attempt = Attempt::new([&accepted[..], &batch].concat());
        let fixed = attempt.splices.apply(document)?;
        let after = Survey::of(checker, &fixed);
        let failures = attempt.failures((document, before), (&fixed, &after));
        if failures.is_empty() {
            accepted.append(&mut batch);
            result = Some((fixed, after));
        } else if batch.len() > 1 {
            let evidence = if tries < TRIES_BY_NEARNESS { &failures[..] } else { &[] };
            batches.extend(suspects_and_others(batch, evidence));
        }
    }
    let passed = accepted.iter().map(Candidate::key).collect();
    Ok(result.map(|(document, survey)| Fixed { document, survey, passed }))
}

/// Splits a batch of two or more into those nearest to a failure and the rest. Failing that it
/// splits by rule, or else in half.
fn suspects_and_others<'s>(
    mut batch: Vec<Candidate<'s>>,
    failures: &[u32],
) -> [Vec<Candidate<'s>>; 2] {
    let both =
        |it: &Candidate<'_>| [it.diagnostic.start, it.fix.span().start].map(|at| (at, it.key()));
    let mut places: Vec<_> = batch.iter().flat_map(both).collect();
    places.sort_unstable();
    let nearest = |&failure: &u32| {
        let next = places.partition_point(|&(at, _)| at < failure);
        let around = &places[next.saturating_sub(1)..places.len().min(next + 1)];
        around.iter().min_by_key(|(at, _)| at.abs_diff(failure)).map(|&(_, key)| key)
    };
    let suspected: HashSet<_> = failures.iter().filter_map(nearest).collect();
    let (suspects, others): (Vec<_>, Vec<_>) =
        batch.iter().partition(|it| suspected.contains(&it.key()));
    if !suspects.is_empty() && !others.is_empty() {
        return [others, suspects];
    }
    let (alike, others): (Vec<_>, Vec<_>) = batch.iter().partition(|it| it.rule == batch[0].rule);
    if others.is_empty() { [batch.split_off(batch.len() / 2), batch] } else { [alike, others] }
}

/// One set of fixes, as splices.
struct Attempt<'s> {
    applied: Vec<Candidate<'s>>,
    splices: Splices,
    /// Each edit's span in the old text and in the new, in order.
    moves: Vec<(Span, Span)>,
}

impl<'s> Attempt<'s> {
    fn new(mut candidates: Vec<Candidate<'s>>) -> Attempt<'s> {
        probe::steps(candidates.len());
        // Of two end tags for one place, that of the element which started later goes first.
        candidates.sort_by_key(|it| {
            (it.fix.span().start, it.fix.span().end, std::cmp::Reverse(it.diagnostic.start))
        });
        let mut attempt =
            Attempt { applied: Vec::new(), splices: Splices::default(), moves: Vec::new() };
        let (mut old_end, mut new_end) = (0, 0);
        for candidate in candidates {
            if candidate.fix.span().start < old_end {
                continue;
            }
            for (old, text) in &candidate.fix.edits {
                let start = new_end + (old.start - old_end);
                (old_end, new_end) = (old.end, start.saturating_add(text.len() as u32));
                attempt.splices.replace(*old, text, 0);
                attempt.moves.push((*old, Span { start, end: new_end }));
            }
            attempt.applied.push(candidate);
        }
        attempt
    }

    /// Where a byte of the old text is in the new. A replaced one is at its replacement's start.
    fn new_offset(&self, offset: u32) -> u32 {
        map_offset(&self.moves, offset, |&(old, new)| (old, new))
    }

    fn old_offset(&self, offset: u32) -> u32 {
        map_offset(&self.moves, offset, |&(old, new)| (new, old))
    }

    /// The offsets, in the old text, at which the result is not what the fixes promise.
    fn failures(
        &self,
        (old, before): (&Document, &Survey),
        (new, after): (&Document, &Survey),
    ) -> Vec<u32> {
        let mut failures = self.wrong_diagnostics(before, after);
        failures.extend(self.lost_texts(before, after));

        let mut new_pieces = after.template_pieces.iter();
        let is_kept = |piece: &Span, it: &Span| it.of(new.source()) == piece.of(old.source());
        let mut old_pieces = before.template_pieces.iter();
        match old_pieces.find(|piece| !new_pieces.next().is_some_and(|it| is_kept(piece, it))) {
            Some(lost) => failures.push(lost.start),
            None => failures.extend(new_pieces.map(|gained| self.old_offset(gained.start))),
        }
        failures
    }

    fn wrong_diagnostics(&self, before: &Survey, after: &Survey) -> Vec<u32> {
        let fixed: HashSet<Key> = self.applied.iter().map(Candidate::key).collect();
        let key_after = |(rule, span): (Rule, Span)| (rule.code(), self.old_offset(span.start));
        let remaining = after.diagnostics.iter().map(|&it| key_after(it));
        let mut failures: Vec<_> =
            remaining.filter(|key| fixed.contains(key)).map(|(_, at)| at).collect();

        // With one `div` closed, the blame for another that is still open may move. So an error is
        // new only if its rule has more of them than were left unfixed.
        let mut surplus: HashMap<&str, isize> = HashMap::new();
        let mut unfixed = HashSet::new();
        for key in before.errors().map(|(rule, span)| (rule.code(), span.start)) {
            if !fixed.contains(&key) {
                unfixed.insert(key);
                *surplus.entry(key.0).or_default() -= 1;
            }
        }
        let hidden = self.hidden_regions();
        let (mut uncovered, mut unexplained) = (Vec::new(), Vec::new());
        for key @ (code, at) in after.errors().map(key_after) {
            let is_old = unfixed.contains(&key);
            if !is_old && hidden.get(code).is_some_and(|regions| covers(regions, at)) {
                uncovered.push(at);
                continue;
            }
            *surplus.entry(code).or_default() += 1;
            if !is_old {
                unexplained.push(key);
            }
        }
        failures.extend(unexplained.iter().filter(|(code, _)| surplus[code] > 0).map(|key| key.1));
        if after.errors().count() > before.errors().count() {
            failures.extend(uncovered);
            failures.extend(
                self.applied.first().map(|it| it.diagnostic.start).filter(|_| failures.is_empty()),
            );
        }
        failures
    }

    /// For each code, where the fixed errors hid such an error. The spans are in order and apart.
    fn hidden_regions(&self) -> HashMap<&'static str, Vec<Span>> {
        let mut hiding: Vec<_> = self.applied.iter().filter_map(|it| it.fix.hides).collect();
        hiding.sort_by_key(|(_, span)| span.start);
        let mut by_code: HashMap<_, Vec<Span>> = HashMap::new();
        for (rules, span) in hiding {
            for rule in rules {
                let regions = by_code.entry(rule.code()).or_default();
                match regions.last_mut() {
                    Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
                    _ => regions.push(span),
                }
            }
        }
        by_code
    }

    /// Where text is removed, or is now part of a tag, a comment or a script.
    fn lost_texts(&self, before: &Survey, after: &Survey) -> impl Iterator<Item = u32> {
        let removals = self.moves.iter().filter(|(_, new)| new.is_empty());
        let removed = removals.map(|(old, _)| *old).filter(|old| {
            let next = before.texts.partition_point(|text| text.end <= old.start);
            before.texts.get(next).is_some_and(|text| text.start < old.end)
        });
        let ends = before.texts.iter().flat_map(|text| [text.start, text.end - 1]);
        let swallowed = ends.filter(|&at| !covers(&after.texts, self.new_offset(at)));
        removed.map(|old| old.start).chain(swallowed)
    }
}

/// `sides` gives an edit's span in the text that `offset` is in, and then in the other.
fn map_offset(
    moves: &[(Span, Span)],
    offset: u32,
    sides: impl Fn(&(Span, Span)) -> (Span, Span),
) -> u32 {
    let started = moves.partition_point(|edit| sides(edit).0.start <= offset);
    match moves[..started].last().map(sides) {
        None => offset,
        Some((here, there)) if offset < here.end => there.start,
        Some((here, there)) => there.end + (offset - here.end),
    }
}

/// Whether one of the spans, which are in order and apart, holds the offset.
fn covers(spans: &[Span], offset: u32) -> bool {
    let next = spans.partition_point(|span| span.end <= offset);
    spans.get(next).is_some_and(|span| span.start <= offset)
}
