//! Describing each reading as a row of numbers, by what it would change in the tree.
//!
//! Giving an element an earlier end *cuts* it: its children from there on become its siblings. A
//! reading cuts its candidate at the new end tag, and each element on the path to the candidate at
//! the end tag that it takes over.
//!
//! Blank lines are no evidence. The training pages have one wherever a tag was taken out, and the
//! pages of authors do not.

use std::collections::HashMap;

use super::habits::{Habits, Tie};
use super::relations::Standing::{Present, Proposed};
use super::relations::{Describer, saturating};
use super::{Candidate, Reading};
use crate::check::intent::page::{ItemId, Kind, Page};
use crate::check::intent::relations::Relations;
use crate::check::intent::{scores, weights};
use crate::probe;
use crate::spec::{Name, Traits};

/// What the first few children that a cut moves count for. The rest tell nothing new.
const MOVED_CHILDREN: [f32; 4] = [1.0, 0.5, 0.25, 0.25];
/// How many elements without end tags, such as `li`, are looked through.
const MOST_WRAPPERS: usize = 8;
/// No sum along a path counts for more than this, either way.
const LARGEST_SUM: f32 = 4.0;

/// The evidence for one reading. [`trained`](super::trained) has weights for each number, so any
/// change to it needs a new training.
pub type Row = Vec<f32>;

/// What ties of each kind are gained, less those that are lost.
#[derive(Clone, Copy, Default)]
struct Change {
    end_tags: [f32; 16],
    children: [f32; 18],
    siblings: [f32; 15],
    last_children: [f32; 4],
    cuts: f32,
}

fn add<const N: usize>(sums: &mut [f32; N], weight: f32, numbers: [f32; N]) {
    sums.iter_mut().zip(numbers).for_each(|(sum, number)| *sum += weight * number);
}

impl Change {
    fn numbers(&self) -> impl Iterator<Item = f32> {
        let ties = self.children.into_iter().chain(self.siblings).chain(self.last_children);
        self.end_tags.into_iter().chain(ties).chain([self.cuts / 4.0])
    }
}

pub struct Witness<'a, 'd> {
    page: &'a Page<'d>,
    tree: &'a Vec<Relations>,
    candidates: &'a [Candidate],
    ties: Describer<'a, 'd>,
    /// For the candidates met so far, the change from the cuts on the path to each.
    paths: HashMap<usize, Change>,
}

impl<'a, 'd> Witness<'a, 'd> {
    pub fn new(
        page: &'a Page<'d>,
        tree: &'a Vec<Relations>,
        habits: &'a Habits,
        candidates: &'a [Candidate],
    ) -> Witness<'a, 'd> {
        let paths = HashMap::from([(0, Change::default())]);
        Witness { page, tree, candidates, ties: Describer { page, habits }, paths }
    }

    /// A row for each reading. What adds up along a path is given against the first reading.
    pub fn describe(&mut self, readings: &[Reading]) -> Vec<Row> {
        let mut first = None;
        let describe = |reading: &Reading| {
            let (mut whole, mut own) = (self.path_to(reading.candidate), Change::default());
            self.cut_at_new_end_tag(&mut whole, reading);
            self.cut_at_new_end_tag(&mut own, reading);
            let first = *first.get_or_insert(whole);
            let lead = (reading.score - readings[0].score) as f32 / weights::ALIGNED as f32;
            let mut row = vec![1.0, lead];
            let gains = whole.numbers().zip(first.numbers()).map(|(own, first)| own - first);
            row.extend(gains.map(|gain| gain.clamp(-LARGEST_SUM, LARGEST_SUM)));
            row.extend(own.numbers().skip(own.end_tags.len()));
            self.describe_element(&mut row, reading);
            self.describe_end(&mut row, reading);
            row
        };
        readings.iter().map(describe).collect()
    }

    fn path_to(&mut self, candidate: usize) -> Change {
        let (mut unknown, mut at) = (Vec::new(), candidate);
        while !self.paths.contains_key(&at) {
            unknown.push(at);
            at = self.candidates[at].outer;
        }
        let mut change = self.paths[&at];
        for inner in unknown.into_iter().rev() {
            probe::step();
            self.cut_at_end_tag_of(&mut change, &self.candidates[inner]);
            self.paths.insert(inner, change);
        }
        change
    }

    /// The candidate around `inner` takes its end tag.
    fn cut_at_end_tag_of(&self, change: &mut Change, inner: &Candidate) {
        let outer = &self.candidates[inner.outer];
        let Some(end_tag) = self.tree[inner.element].partner else { return };
        add(&mut change.end_tags, 1.0, self.ties.end_tag(outer.element, end_tag, Proposed));
        add(&mut change.end_tags, -1.0, self.ties.end_tag(inner.element, end_tag, Present));
        let around = std::iter::successors(Some(inner.element), |&it| self.tree[it].parent);
        let child = around.take(MOST_WRAPPERS).take_while(|&it| it != outer.element).last();
        let child = child.unwrap_or(inner.element);
        self.cut(change, outer, Some(child), self.tree[child].after);
    }

    fn cut_at_new_end_tag(&self, change: &mut Change, reading: &Reading) {
        let candidate = &self.candidates[reading.candidate];
        self.cut(change, candidate, reading.before, reading.end);
        if let Some(last) = reading.before {
            let standing = if Some(last) == candidate.last_child { Present } else { Proposed };
            let habit = self.ties.habit(Tie::LastChild, candidate.element, last, standing);
            add(&mut change.last_children, 1.0, habit);
        }
    }

    /// Ends a candidate between its child `before` and the item `end`.
    fn cut(&self, change: &mut Change, of: &Candidate, before: Option<ItemId>, end: ItemId) {
        let (ties, element) = (self.ties, of.element);
        let (parent, content_end) = (self.tree[element].parent, self.tree[element].content_end());
        let is_inside = |item: &ItemId| *item < content_end;
        let first_moved = Some(end).filter(is_inside);
        let moved =
            std::iter::successors(first_moved, |&it| Some(self.tree[it].after).filter(is_inside));
        for (child, weight) in moved.zip(MOVED_CHILDREN) {
            add(&mut change.children, -weight, ties.child(element, child, Present));
            if let Some(parent) = parent {
                add(&mut change.children, weight, ties.child(parent, child, Proposed));
            }
        }
        if let Some(next) = first_moved {
            add(&mut change.siblings, 1.0, ties.next_sibling(element, next, Proposed));
            if let Some(before) = before {
                add(&mut change.siblings, -1.0, ties.next_sibling(before, next, Present));
            }
        }
        if let Some(last) = of.last_child {
            add(
                &mut change.last_children,
                -1.0,
                ties.habit(Tie::LastChild, element, last, Present),
            );
        }
        if let Some(parent) = parent {
            let last = first_moved.and(of.last_child).unwrap_or(element);
            let stays =
                last == element && self.tree[element].after >= self.tree[parent].content_end();
            let habit =
                ties.habit(Tie::LastChild, parent, last, if stays { Present } else { Proposed });
            add(&mut change.last_children, 1.0, habit);
        }
        change.cuts += 1.0;
    }

    /// The candidate itself, and the end tag that it has now.
    fn describe_element(&self, row: &mut Row, reading: &Reading) {
        let (page, ties) = (self.page, self.ties);
        let Candidate { element, outer, .. } = self.candidates[reading.candidate];
        let Relations { parent, partner, .. } = self.tree[element];
        let (own, class) = (page.layout(element), ties.class(element));
        let has_word = |words: &[&str]| words.iter().any(|word| class.contains(word));
        let flags = [
            reading.candidate == 0,
            own.starts_line,
            page[element].name == Name::DIV,
            class.is_empty(),
            has_word(&["wrap", "container", "inner", "content", "row", "main"]),
            has_word(&["clear", "overlay", "spacer", "icon", "divider", "separator"]),
            page.attribute_count(element) > 2,
            parent.is_some_and(|it| page.layout(it).starts_line),
            parent.is_some_and(|it| page.layout(it).indent < own.indent),
            parent.is_some_and(|it| page.layout(it).indent + ties.habits.step == own.indent),
            parent.is_some_and(|it| page.layout(it).line == own.line),
            parent.is_some_and(|it| it.next() == element),
            scores::tidiness(page, parent, element) == weights::CARELESS_ELEMENT,
        ];
        row.extend(flags.map(f32::from));
        row.extend(ties.habits.others_like(element).map(saturating));
        row.extend([ties.habits.aligned_share, ties.habits.indented_share]);
        let owners = [(element, Present), (self.candidates[outer].element, Proposed)];
        for (start, standing) in owners {
            row.extend(partner.map(|end| ties.end_tag(start, end, standing)).unwrap_or_default());
        }
    }

    /// The place of the new end tag, and what is on either side of it.
    fn describe_end(&self, row: &mut Row, &Reading { candidate, before, end, .. }: &Reading) {
        let (page, element) = (self.page, self.candidates[candidate].element);
        let (own, step) = (page.layout(element), self.ties.habits.step);
        let last = end.previous().unwrap_or(element);
        let next = Some(end).filter(|&it| it < page.end());
        let first = before.map(|_| element.next());
        for item in [first, before, Some(last), next] {
            let layout = item.map(|it| page.layout(it));
            let indent = layout.filter(|it| it.starts_line).map(|it| it.indent);
            let flags = [
                indent.is_some_and(|it| it > own.indent),
                indent == Some(own.indent + step),
                indent == Some(own.indent),
                indent.is_some_and(|it| it < own.indent),
                indent.is_some_and(|it| it + step == own.indent),
                layout.is_some_and(|it| it.line == own.last_line),
            ];
            row.extend(flags.map(f32::from));
        }
        for item in [before, next] {
            let record = item.map(|it| &page[it]);
            let flags = [
                record.is_some_and(|it| it.kind == Kind::End),
                record.is_some_and(|it| it.kind == Kind::Text),
                record.is_some_and(|it| it.kind == Kind::Opaque),
                record.is_some_and(|it| it.is_element() && it.name == page[element].name),
                record.is_some_and(|it| it.is_element() && it.name.is(Traits::BLOCK)),
                record.is_some_and(|it| matches!(it.name, Name::SCRIPT | Name::STYLE | Name::LINK)),
                record
                    .is_some_and(|it| matches!(it.name, Name::FOOTER | Name::MAIN | Name::SECTION)),
                item.is_some_and(|it| scores::names(page, it, element)),
            ];
            row.extend(flags.map(f32::from));
        }
        let dedent =
            next.map_or(0, |it| page.layout(last).indent.saturating_sub(page.layout(it).indent));
        let flags =
            [before.is_none(), before.is_some() && before == first, dedent > 0, dedent > step];
        row.extend(flags.map(f32::from));
        row.push(saturating((end.index() - element.index()) as u32 / 8));
    }
}
