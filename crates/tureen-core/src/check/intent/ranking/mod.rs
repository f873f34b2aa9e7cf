//! How likely each of a few readings of a page is, when one end tag is missing.
//!
//! [`blame`](super::blame) lists the readings that the plain [`scores`](super::scores) like best.
//! Real pages are indented too carelessly for those to settle it. So [`evidence`] describes each
//! reading in numbers, among them how well it keeps the page's own [`habits`], and a small
//! [`network`] weighs those. `tools/lost_end_tags/fit.py` trains it.

mod evidence;
mod habits;
mod network;
mod relations;
mod trained;

use std::collections::BTreeMap;

pub use self::evidence::Row;
use self::evidence::Witness;
use self::habits::Habits;
use super::faults::PairingFault;
use super::page::{ItemId, Page};
use super::relations::Relations;
use super::weights;

/// An element that may be the one that lost its end tag.
pub struct Candidate {
    pub element: ItemId,
    /// The index of the candidate that would get its end tag. The first has none, and holds 0.
    pub outer: usize,
    /// The gain from shifting the end tags on the path to it.
    pub path_gain: i32,
    pub last_child: Option<ItemId>,
}

/// A candidate, and a place for its end tag.
#[derive(Clone, Copy)]
pub struct Reading {
    pub candidate: usize,
    /// The child that the end tag would come after.
    pub before: Option<ItemId>,
    /// The item that it would come before.
    pub end: ItemId,
    /// By the plain scores.
    pub score: i32,
}

/// One reading as the trainer sees it: the offsets of the start tag and of the item that its end
/// tag would come before, and the evidence.
pub type Sample = (usize, usize, Row);

pub struct Ranker<'l> {
    habits: Option<Habits>,
    /// How many elements are unclosed, by the index of their name. Where several are, a loop may
    /// have printed one mistake many times and made it a habit, so the plain scores decide.
    unclosed: BTreeMap<usize, usize>,
    /// How many more readings may be weighed. After that the plain scores decide.
    budget: usize,
    /// Gets the readings of each fault.
    log: Option<&'l mut Vec<Vec<Sample>>>,
}

impl<'l> Ranker<'l> {
    pub fn new(
        page: &Page<'_>,
        faults: &[PairingFault],
        log: Option<&'l mut Vec<Vec<Sample>>>,
    ) -> Ranker<'l> {
        let mut unclosed = BTreeMap::new();
        for fault in faults {
            if let PairingFault::Unclosed(it) = fault {
                *unclosed.entry(page[it.element].name.index()).or_default() += 1;
            }
        }
        Ranker { habits: None, unclosed, budget: page.items.len() / 16 + 256, log }
    }

    /// The probability of each reading. They must be in order, the best by the plain scores first.
    pub fn weigh(
        &mut self,
        page: &Page<'_>,
        tree: &Vec<Relations>,
        candidates: &[Candidate],
        readings: &[Reading],
    ) -> Vec<f32> {
        let has_choice = readings.iter().any(|it| it.candidate != readings[0].candidate);
        let is_alone = self.unclosed.get(&page[candidates[0].element].name.index()) == Some(&1);
        let Some(left) = self.budget.checked_sub(readings.len()).filter(|_| has_choice && is_alone)
        else {
            return by_scores(readings);
        };
        self.budget = left;
        let habits = self.habits.get_or_insert_with(|| Habits::of(page, tree));
        let rows = Witness::new(page, tree, habits, candidates).describe(readings);
        if let Some(log) = &mut self.log {
            let offset = |id: ItemId| {
                page.items.get(id.index()).map_or(page.text.len(), |it| it.span.start as usize)
            };
            let sample = |(it, row): (&Reading, &Row)| {
                (offset(candidates[it.candidate].element), offset(it.end), row.clone())
            };
            log.push(readings.iter().zip(&rows).map(sample).collect());
        }
        probabilities(rows.iter().map(network::log_odds))
    }
}

/// Probabilities from the plain scores, in which only the best reading of each candidate counts.
fn by_scores(readings: &[Reading]) -> Vec<f32> {
    probabilities(readings.iter().enumerate().map(|(rank, reading)| {
        match readings[..rank].iter().any(|better| better.candidate == reading.candidate) {
            true => f32::NEG_INFINITY,
            false => reading.score as f32 / weights::PER_LOG_ODDS,
        }
    }))
}

fn probabilities(log_odds: impl Iterator<Item = f32>) -> Vec<f32> {
    let log_odds = Vec::from_iter(log_odds);
    let most = log_odds.iter().copied().fold(f32::MIN, f32::max);
    let odds = Vec::from_iter(log_odds.iter().map(|it| (it - most).exp()));
    let total: f32 = odds.iter().sum();
    odds.iter().map(|it| it / total).collect()
}
