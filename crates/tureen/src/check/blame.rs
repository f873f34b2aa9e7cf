//! Moving each unclosed element and stray end tag to the place that caused it.
//!
//! A stack blames the outermost `div`, because each inner one takes its parent's end tag. If a
//! descendant is the one that lost its end tag, every end tag on the path to it belongs one level
//! further out, and so does whatever follows that end tag. One walk with running sums scores how
//! much better the page would fit for each descendant. A closed element of another name fences
//! the search, as the fault would have shown at its end tag.

use super::layout::{self, ALIGNED};
use super::page::{Kind, NONE, Page};
use super::pairing::{Fault, Stray, Tree, Unclosed};
use crate::probe;

/// Candidates whose scores are this close cannot be told apart.
const TIE: i32 = 12;
const MOST_RIVALS: usize = 4;

struct Candidate {
    element: u32,
    /// The index of the candidate whose end tag, or place in the tree, it would hand on.
    outer: usize,
    /// The gain from shifting the end tags on the path to it.
    path: i32,
    score: i32,
    /// The mark that its end tag would come before.
    end: u32,
}

/// What would be gained if an element's children, from one of them on, were its siblings.
#[derive(Default)]
struct Tail {
    at_the_seam: i32,
    /// The first children count most: a carelessly indented block has many, and is one fact.
    by_layout: i32,
    by_names: i32,
}

impl Tail {
    /// Takes in one more child, going backwards.
    fn extend(
        &mut self,
        page: &Page<'_>,
        parent: u32,
        element: u32,
        before: Option<u32>,
        child: u32,
    ) {
        let as_child = match before {
            Some(before) => layout::following(page, before, child),
            None => layout::leading(page, element, child),
        };
        self.at_the_seam = layout::following(page, element, child) - as_child;
        self.by_layout = self.by_layout / 2 - layout::nesting(page, element, child);
        self.by_names -= layout::suitability(page.mark(element), page.mark(child));
        if parent != NONE {
            self.by_layout += layout::nesting(page, parent, child);
            self.by_names += layout::suitability(page.mark(parent), page.mark(child));
        }
        self.by_names = self.by_names.clamp(-8 * ALIGNED, 8 * ALIGNED);
    }

    fn gain(&self) -> i32 {
        self.at_the_seam + self.by_layout + self.by_names
    }
}

struct Search<'a, 'd> {
    page: &'a Page<'d>,
    tree: &'a mut Tree,
    /// How many more marks may be visited. With very many faults, the rest stay where they are.
    patience: usize,
    children: Vec<u32>,
}

pub(super) fn assign(page: &Page<'_>, tree: &mut Tree) {
    let mut faults = std::mem::take(&mut tree.faults);
    let patience = 32 * page.marks.len() + 20_000;
    let mut search = Search { page, tree, patience, children: Vec::new() };
    for fault in &mut faults {
        match fault {
            Fault::Unclosed(unclosed) => search.find_unclosed(unclosed),
            Fault::Stray(stray) => search.find_stray(stray),
            _ => {}
        }
    }
    tree.faults = faults;
}

impl Search<'_, '_> {
    /// Lists the marks from `from` up to `to` that are not inside one another.
    fn list(&mut self, from: u32, to: u32) -> Option<()> {
        self.children.clear();
        let mut child = from;
        while child < to {
            probe::step();
            self.patience = self.patience.checked_sub(1)?;
            self.children.push(child);
            child = self.tree.link(child).next;
        }
        Some(())
    }

    fn content_end(&self, element: u32) -> u32 {
        let link = self.tree.link(element);
        link.next.min(link.partner)
    }

    /// Whether the end tag of a mark is in play for elements named like `like`.
    fn is_namesake(&self, mark: u32, like: u32) -> bool {
        let link = self.tree.link(mark);
        self.page.name(mark) == self.page.name(like)
            && self.page.mark(mark).kind == Kind::Start
            && link.partner != NONE
            && !link.is_at_fault
    }

    /// Whether the mark has content and no end tag, so that it fences nothing.
    fn is_open_ended(&self, mark: u32) -> bool {
        let link = self.tree.link(mark);
        link.partner == NONE && link.next > mark + 1
    }

    fn find_unclosed(&mut self, unclosed: &mut Unclosed) {
        let Some(candidates) = self.candidates(unclosed.element) else {
            self.tree.link_mut(unclosed.element).is_at_fault = true;
            unclosed.is_guess = true;
            return;
        };
        // In a tie the innermost is likelier, as most elements are leaves.
        let best = (0..candidates.len()).max_by_key(|&at| candidates[at].score).unwrap_or(0);
        let margin = |other: &Candidate| candidates[best].score - other.score;
        let others = candidates.iter().filter(|it| it.element != candidates[best].element);
        unclosed.is_clear = others.clone().all(|other| margin(other) > 2 * TIE);
        // Within one line there is no layout, and the other evidence is only a hint.
        let line = |it: &Candidate| self.page.place(it.element).line;
        let tie = |other| if line(other) == line(&candidates[best]) { ALIGNED } else { TIE };
        let rivals = others.filter(|&other| margin(other) <= tie(other)).map(|other| other.element);
        unclosed.rivals = rivals.take(MOST_RIVALS).collect();
        unclosed.is_guess = !unclosed.rivals.is_empty();
        unclosed.is_clear &= !unclosed.is_guess;
        unclosed.element = candidates[best].element;
        unclosed.owner = (best != 0).then(|| candidates[candidates[best].outer].element);
        unclosed.is_clear &= self.shift(&candidates, best);
    }

    fn candidates(&mut self, root: u32) -> Option<Vec<Candidate>> {
        let mut all = vec![Candidate { element: root, outer: 0, path: 0, score: 0, end: 0 }];
        let mut at = 0;
        while let Some(&Candidate { element, path, .. }) = all.get(at) {
            let (page, parent) = (self.page, self.tree.link(element).parent);
            let content_end = self.content_end(element);
            self.list(element + 1, content_end)?;
            let mut hidden = Vec::new();
            let (mut tail, mut best, mut end) = (Tail::default(), 0, content_end);
            for (rank, &child) in self.children.iter().enumerate().rev() {
                if self.is_namesake(child, root) {
                    all.push(self.candidate(child, at, element, path + tail.gain()));
                } else if self.is_open_ended(child) {
                    hidden.push((child, path + tail.gain()));
                }
                tail.extend(
                    page,
                    parent,
                    element,
                    rank.checked_sub(1).map(|it| self.children[it]),
                    child,
                );
                if tail.gain() > best {
                    (best, end) = (tail.gain(), child);
                }
            }
            (all[at].score, all[at].end) =
                (path + best + layout::tidiness(page, parent, element), end);
            while let Some((wrapper, gain)) = hidden.pop() {
                self.list(wrapper + 1, self.content_end(wrapper))?;
                for &child in &self.children {
                    if self.is_namesake(child, root) {
                        all.push(self.candidate(child, at, element, gain));
                    } else if self.is_open_ended(child) {
                        hidden.push((child, gain));
                    }
                }
            }
            at += 1;
        }
        Some(all)
    }

    fn candidate(&self, element: u32, outer: usize, outer_element: u32, gain: i32) -> Candidate {
        let end_tag = self.tree.link(element).partner;
        let fit = |start| layout::fit(self.page, start, end_tag);
        Candidate {
            element,
            outer,
            path: gain + fit(outer_element) - fit(element),
            score: 0,
            end: 0,
        }
    }

    /// Mends the tree as if the chosen candidate's end tag were there. Tells whether every end
    /// tag that moves then lines up.
    fn shift(&mut self, candidates: &[Candidate], chosen: usize) -> bool {
        let Candidate { element, end, .. } = candidates[chosen];
        let mut end_tag = self.tree.link(element).partner;
        self.shorten(element, end, end);
        let link = self.tree.link_mut(element);
        (link.partner, link.is_at_fault) = (NONE, true);
        let (mut at, mut lines_up) = (chosen, true);
        while at != 0 {
            let outer = candidates[candidates[at].outer].element;
            let mut wrapper = self.tree.link(candidates[at].element).parent;
            while wrapper != outer && wrapper != NONE {
                self.shorten(wrapper, end_tag, end_tag);
                wrapper = self.tree.link(wrapper).parent;
            }
            self.shorten(outer, end_tag + 1, end_tag + 1);
            lines_up &= layout::fit(self.page, outer, end_tag) >= ALIGNED;
            self.tree.link_mut(end_tag).partner = outer;
            end_tag = std::mem::replace(&mut self.tree.link_mut(outer).partner, end_tag);
            at = candidates[at].outer;
        }
        lines_up
    }

    /// Ends an element before `next`, and hands its children from `from` on to its parent.
    fn shorten(&mut self, element: u32, from: u32, next: u32) {
        let (parent, old_end) = (self.tree.link(element).parent, self.content_end(element));
        let mut child = from;
        while child < old_end {
            probe::step();
            self.tree.link_mut(child).parent = parent;
            child = self.tree.link(child).next;
        }
        self.tree.link_mut(element).next = next;
    }

    /// If an earlier end tag is the one too many, each on the path to it closed too much.
    fn find_stray(&mut self, stray: &mut Stray) {
        let Some(candidates) = self.stray_candidates(stray.tag) else { return };
        let best = (0..candidates.len()).rev().max_by_key(|&at| candidates[at].score).unwrap_or(0);
        let blamed = candidates[best].end;
        // Of end tags in a row, it makes no difference which one goes.
        let name = self.page.name(blamed);
        let is_in_row = |other: u32| {
            let mut between = other.min(blamed)..other.max(blamed);
            between.len() <= 16
                && between
                    .all(|at| self.page.mark(at).kind == Kind::End && self.page.name(at) == name)
        };
        let close = candidates.iter().filter(|it| candidates[best].score - it.score <= TIE);
        stray.rivals =
            close.map(|it| it.end).filter(|&it| !is_in_row(it)).take(MOST_RIVALS).collect();
        stray.has_effect |= !is_in_row(stray.tag);
        stray.tag = blamed;

        let mut at = best;
        while at != 0 {
            let Candidate { element, outer, end, .. } = candidates[at];
            let later = candidates[outer].end;
            self.tree.link_mut(later).partner = element;
            let link = self.tree.link_mut(element);
            (link.partner, link.next) = (later, later + 1);
            if self.list(end, later).is_some() {
                self.children
                    .iter()
                    .for_each(|&child| self.tree.links[child as usize].parent = element);
            }
            at = outer;
        }
        self.tree.link_mut(blamed).partner = NONE;
    }

    fn stray_candidates(&mut self, stray: u32) -> Option<Vec<Candidate>> {
        let element = self.tree.link(stray).parent;
        let mut all = vec![Candidate { element, outer: 0, path: 0, score: 0, end: stray }];
        if super::vocabulary::has_optional_end(self.page.name(stray)) {
            return Some(all);
        }
        let mut at = 0;
        while let Some(&Candidate { element, path, end, .. }) = all.get(at) {
            self.list(element.wrapping_add(1), end)?;
            for &child in self.children.iter().rev() {
                if self.is_namesake(child, stray) && self.tree.link(child).next <= end {
                    let own = self.tree.link(child).partner;
                    let fit = |end_tag| layout::fit(self.page, child, end_tag);
                    let path = path + fit(end) - fit(own);
                    all.push(Candidate { element: child, outer: at, path, score: path, end: own });
                }
            }
            at += 1;
        }
        Some(all)
    }
}
