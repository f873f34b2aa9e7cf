//! Moving each unclosed element and stray end tag to the place that caused it.
//!
//! A stack blames the outermost `div`, because each inner one takes its parent's end tag. If a
//! descendant is the one that lost its end tag, every end tag on the path to it belongs one level
//! further out, and so does whatever follows that end tag. One walk with running sums scores how
//! much better the page would fit for each descendant. The search does not enter a closed element
//! of another name, as the fault would have shown at its end tag. The best few readings then go
//! to the [`ranking`](super::ranking).

use std::cmp::Reverse;

use super::faults::{Certainty, PairingFault, Stray, Unclosed};
use super::page::{ItemId, Kind, Page};
use super::ranking::{Candidate, Ranker, Reading, Sample};
use super::relations::Relations;
use super::{scores, weights};
use crate::probe;

const MOST_ALTERNATIVES: usize = 4;
/// How many readings are ranked for one fault, and how many of them can be of one element.
const MOST_READINGS: usize = 40;
const MOST_ENDS: usize = 3;
/// End tags further apart than this many items are not taken to stand in a row.
const LONGEST_ROW: usize = 16;

/// An element that may have lost its end tag.
struct Suspect {
    /// Its likeliest reading.
    reading: Reading,
    /// The probability of all its readings.
    chance: f32,
}

impl Suspect {
    /// The likeliest first.
    fn rank(readings: &[Reading], chances: &[f32]) -> Vec<Suspect> {
        let mut readings = Vec::from_iter(readings.iter().zip(chances));
        readings.sort_by(|a, b| b.1.total_cmp(a.1));
        let mut suspects: Vec<Suspect> = Vec::new();
        for (&reading, &chance) in readings {
            match suspects.iter_mut().find(|it| it.reading.candidate == reading.candidate) {
                Some(known) => known.chance += chance,
                None => suspects.push(Suspect { reading, chance }),
            }
        }
        suspects.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        suspects
    }
}

/// An end tag that may be the one too many.
#[derive(Clone, Copy)]
struct StrayCandidate {
    end_tag: ItemId,
    /// The element that it closes now, or for the first candidate, the one around it.
    element: Option<ItemId>,
    /// The index of the candidate whose end tag would close that element instead.
    outer: usize,
    score: i32,
}

/// What would be gained if an element's last children were its siblings instead.
#[derive(Default)]
struct LastChildren {
    /// The gain for the first of them, which would follow the element itself.
    by_first: i32,
    /// Earlier children count most: a carelessly indented block has many, and is one fact.
    by_layout: i32,
    by_names: i32,
}

impl LastChildren {
    /// Takes in one more child, going backwards. `before` is the child before that one.
    fn extend(
        &mut self,
        page: &Page<'_>,
        parent: Option<ItemId>,
        element: ItemId,
        before: Option<ItemId>,
        child: ItemId,
    ) {
        let where_it_is = match before {
            Some(before) => scores::as_next_sibling(page, before, child),
            None => scores::as_first_child(page, element, child),
        };
        self.by_first = scores::as_next_sibling(page, element, child) - where_it_is;
        self.by_layout = self.by_layout / 2 - scores::as_child(page, element, child);
        self.by_names -= scores::by_names(&page[element], &page[child]);
        if let Some(parent) = parent {
            self.by_layout += scores::as_child(page, parent, child);
            self.by_names += scores::by_names(&page[parent], &page[child]);
        }
        let most = weights::MOST_FOR_CHILD_NAMES;
        self.by_names = self.by_names.clamp(-most, most);
    }

    fn gain(&self) -> i32 {
        self.by_first + self.by_layout + self.by_names
    }
}

struct Search<'a, 'd> {
    page: &'a Page<'d>,
    tree: &'a mut Vec<Relations>,
    /// How many more items may be visited. With very many faults, the rest stay where they are.
    budget: usize,
    /// What [`Search::list_children`] found last.
    children: Vec<ItemId>,
    ranker: Ranker<'a>,
}

pub fn assign(
    page: &Page<'_>,
    tree: &mut Vec<Relations>,
    faults: &mut [PairingFault],
    log: Option<&mut Vec<Vec<Sample>>>,
) {
    let budget = 32 * page.items.len() + 20_000;
    let mut search =
        Search { page, tree, budget, children: Vec::new(), ranker: Ranker::new(page, faults, log) };
    for fault in faults {
        match fault {
            PairingFault::Unclosed(unclosed) => search.find_unclosed(unclosed),
            PairingFault::Stray(stray) => search.find_stray(stray),
            _ => {}
        }
    }
}

impl Search<'_, '_> {
    /// Lists the items from `from` up to `to` that are not inside one another. Gives `None` once
    /// the budget is spent.
    fn list_children(&mut self, from: ItemId, to: ItemId) -> Option<()> {
        self.children.clear();
        let mut child = from;
        while child < to {
            probe::step();
            self.budget = self.budget.checked_sub(1)?;
            self.children.push(child);
            child = self.tree[child].after;
        }
        Some(())
    }

    /// The end tag of an element that has the name of `like`, if it could be another's.
    fn movable_end_tag(&self, item: ItemId, like: ItemId) -> Option<ItemId> {
        let (record, relations) = (&self.page[item], &self.tree[item]);
        let has_same_name = record.name == self.page[like].name && record.kind == Kind::Start;
        relations.partner.filter(|_| has_same_name && !relations.is_at_fault)
    }

    /// Whether the item has content and no end tag, like `<li>a`, so that the search may enter it.
    fn is_open_ended(&self, item: ItemId) -> bool {
        self.tree[item].partner.is_none() && self.tree[item].after > item.next()
    }

    fn find_unclosed(&mut self, unclosed: &mut Unclosed) {
        let Some((candidates, readings)) = self.unclosed_readings(unclosed.element) else {
            self.tree[unclosed.element].is_at_fault = true;
            unclosed.certainty = Certainty::Guess;
            return;
        };
        let chances = self.ranker.weigh(self.page, self.tree, &candidates, &readings);
        let suspects = Suspect::rank(&readings, &chances);
        let (best, others) = (&suspects[0], &suspects[1..]);
        let element = |it: &Suspect| candidates[it.reading.candidate].element;
        let lead_over = |other: &Suspect| best.reading.score - other.reading.score;
        // On one line there is no layout, and the other evidence is only a hint.
        let is_tied_within_line = |other: &Suspect| {
            self.page.layout(element(other)).line == self.page.layout(element(best)).line
                && lead_over(other) <= weights::TIE_WITHIN_LINE
        };
        let is_guess = best.chance < weights::LIKELY || others.iter().any(is_tied_within_line);
        let rivals = others.iter().enumerate().filter(|&(rank, other)| {
            let is_possible = rank == 0 || other.chance >= weights::WORTH_MENTIONING;
            is_guess && (is_possible || is_tied_within_line(other))
        });
        unclosed.alternatives = rivals.map(|(_, it)| element(it)).take(MOST_ALTERNATIVES).collect();
        unclosed.alternatives.sort();
        let chosen = best.reading.candidate;
        unclosed.element = element(best);
        unclosed.owner = (chosen != 0).then(|| candidates[candidates[chosen].outer].element);
        let leads_clearly = others.iter().all(|other| lead_over(other) > weights::CLEAR_LEAD);
        let lines_up = self.shift_end_tags(&candidates, best.reading);
        unclosed.certainty = match is_guess {
            true => Certainty::Guess,
            false if leads_clearly && lines_up => Certainty::Clear,
            false => Certainty::Likely,
        };
    }

    /// The elements that may have lost the end tag, and the best readings by the scores, in order.
    fn unclosed_readings(&mut self, root: ItemId) -> Option<(Vec<Candidate>, Vec<Reading>)> {
        let page = self.page;
        let mut all = vec![Candidate { element: root, outer: 0, path_gain: 0, last_child: None }];
        let (mut readings, mut own, mut at) = (Vec::new(), Vec::new(), 0);
        while let Some(&Candidate { element, path_gain, .. }) = all.get(at) {
            let (parent, content_end) =
                (self.tree[element].parent, self.tree[element].content_end());
            let mut open_ended = Vec::new();
            let mut consider = |search: &Self, child, gain, open_ended: &mut Vec<_>| {
                if let Some(end_tag) = search.movable_end_tag(child, root) {
                    let fit = |start| scores::as_end_tag(page, start, end_tag);
                    let path_gain = gain + fit(element) - fit(child);
                    all.push(Candidate { element: child, outer: at, path_gain, last_child: None });
                } else if search.is_open_ended(child) {
                    open_ended.push((child, gain));
                }
            };
            self.list_children(element.next(), content_end)?;
            let score = path_gain + scores::tidiness(page, parent, element);
            let (mut moved, last_child) = (LastChildren::default(), self.children.last().copied());
            own.push(Reading { candidate: at, before: last_child, end: content_end, score });
            for (rank, &end) in self.children.iter().enumerate().rev() {
                consider(self, end, path_gain + moved.gain(), &mut open_ended);
                let before = rank.checked_sub(1).map(|it| self.children[it]);
                moved.extend(page, parent, element, before, end);
                own.push(Reading { candidate: at, before, end, score: score + moved.gain() });
            }
            while let Some((wrapper, gain)) = open_ended.pop() {
                self.list_children(wrapper.next(), self.tree[wrapper].content_end())?;
                for &child in &self.children {
                    consider(self, child, gain, &mut open_ended);
                }
            }
            own.sort_by_key(|it| Reverse(it.score));
            readings.extend(own.drain(..).take(MOST_ENDS));
            all[at].last_child = last_child;
            at += 1;
        }
        let best = readings.iter().map(|it| it.score).max()?;
        readings.retain(|it| best - it.score <= weights::HOPELESS);
        // In a tie the innermost is likelier, as most elements are leaves.
        readings.sort_by_key(|it| Reverse((it.score, it.candidate)));
        readings.truncate(MOST_READINGS);
        Some((all, readings))
    }

    /// Corrects the tree as if the reading's end tag were there. Tells whether every end tag that
    /// moves then lines up.
    fn shift_end_tags(&mut self, candidates: &[Candidate], reading: Reading) -> bool {
        let Reading { candidate: chosen, end, .. } = reading;
        let element = candidates[chosen].element;
        self.shorten(element, end);
        self.tree[element].is_at_fault = true;
        let mut freed = self.tree[element].partner.take();
        let (mut at, mut lines_up) = (chosen, true);
        while at != 0
            && let Some(end_tag) = freed
        {
            let outer = candidates[candidates[at].outer].element;
            let mut inner = candidates[at].element;
            while let Some(wrapper) = self.tree[inner].parent.filter(|&it| it != outer) {
                self.shorten(wrapper, end_tag);
                inner = wrapper;
            }
            self.shorten(outer, end_tag.next());
            lines_up &= scores::lines_up(self.page, outer, end_tag);
            self.tree[end_tag].partner = Some(outer);
            freed = self.tree[outer].partner.replace(end_tag);
            at = candidates[at].outer;
        }
        lines_up
    }

    /// Ends an element before `after`, and hands its children from there on to its parent.
    fn shorten(&mut self, element: ItemId, after: ItemId) {
        let (parent, old_end) = (self.tree[element].parent, self.tree[element].content_end());
        let mut child = after;
        while child < old_end {
            probe::step();
            self.tree[child].parent = parent;
            child = self.tree[child].after;
        }
        self.tree[element].after = after;
    }

    /// If an earlier end tag is the one too many, each on the path to it closed too much.
    fn find_stray(&mut self, stray: &mut Stray) {
        let Some(candidates) = self.stray_candidates(stray.tag) else { return };
        let chosen =
            (0..candidates.len()).rev().max_by_key(|&at| candidates[at].score).unwrap_or(0);
        let StrayCandidate { end_tag: blamed, score, .. } = candidates[chosen];
        // Of end tags in a row, as in `</div></div>`, it makes no difference which one goes.
        let is_in_row = |other: ItemId| {
            let between = &self.page.items[other.min(blamed).index()..other.max(blamed).index()];
            let name = self.page[blamed].name;
            between.len() <= LONGEST_ROW
                && between.iter().all(|it| it.kind == Kind::End && it.name == name)
        };
        let tied = candidates.iter().filter(|it| score - it.score <= weights::TIE);
        let tied = tied.map(|it| it.end_tag).filter(|&it| !is_in_row(it));
        stray.alternatives = tied.take(MOST_ALTERNATIVES).collect();
        stray.has_effect |= !is_in_row(stray.tag);
        stray.tag = blamed;

        let mut at = chosen;
        while at != 0
            && let StrayCandidate { element: Some(element), outer, end_tag, .. } = candidates[at]
        {
            let later = candidates[outer].end_tag;
            self.tree[later].partner = Some(element);
            (self.tree[element].partner, self.tree[element].after) = (Some(later), later.next());
            if self.list_children(end_tag, later).is_some() {
                for &child in &self.children {
                    self.tree[child].parent = Some(element);
                }
            }
            at = outer;
        }
        self.tree[blamed].partner = None;
    }

    fn stray_candidates(&mut self, stray: ItemId) -> Option<Vec<StrayCandidate>> {
        let element = self.tree[stray].parent;
        let mut all = vec![StrayCandidate { end_tag: stray, element, outer: 0, score: 0 }];
        if self.page[stray].name.has_optional_end() {
            return Some(all);
        }
        let mut at = 0;
        while let Some(&StrayCandidate { element, score, end_tag: later, .. }) = all.get(at) {
            self.list_children(element.map_or(ItemId::FIRST, ItemId::next), later)?;
            for &child in self.children.iter().rev() {
                if let Some(end_tag) = self.movable_end_tag(child, stray)
                    && self.tree[child].after <= later
                {
                    let fit = |end_tag| scores::as_end_tag(self.page, child, end_tag);
                    let score = score + fit(later) - fit(end_tag);
                    all.push(StrayCandidate { end_tag, element: Some(child), outer: at, score });
                }
            }
            at += 1;
        }
        Some(all)
    }
}
