//! Pairing each end tag with a start tag, and naming what is left over.
//!
//! When an end tag does not match the innermost element, a stack alone cannot tell whether that
//! element lost its end tag, the end tag is one too many, or the two are swapped. The tags still
//! to come can, so a first pass from the end counts, for each name, the end tags that no later
//! start tag claims.

use super::layout::{self, ALIGNED};
use super::page::{Kind, NONE, Page};
use super::vocabulary::{self, has_optional_end};
use crate::names::{Name, Traits};
use crate::probe;

/// How far along the stack, or along the spare end tags, one decision looks.
const REACH: usize = 8;

/// What is known of one mark.
#[derive(Clone, Copy)]
pub(super) struct Link {
    /// The element around it.
    pub parent: u32,
    /// The first mark after it and its content and end tag.
    pub next: u32,
    /// An element's end tag, or an end tag's element.
    pub partner: u32,
    /// Whether a reported fault involves it, so that it explains whatever else looks odd there.
    pub is_at_fault: bool,
}

pub(super) enum Fault {
    Unclosed(Unclosed),
    Stray(Stray),
    /// The end tag of an element comes while `inner` is open, whose own end tag comes later.
    Misnested {
        end: u32,
        inner: u32,
    },
    /// An element's partner is not the right end tag.
    Mismatched {
        element: u32,
    },
    /// A browser ends the element at `by`, though the author went on inside it.
    EndedEarly {
        element: u32,
        by: u32,
        inner: Option<u32>,
    },
}

#[derive(Default)]
pub(super) struct Unclosed {
    pub element: u32,
    /// An ancestor that seems to own the end tag which a browser gives to this element.
    pub owner: Option<u32>,
    /// Other elements that could as well be the unclosed one.
    pub rivals: Vec<u32>,
    pub is_guess: bool,
    /// Whether the evidence is strong enough for a fix.
    pub is_clear: bool,
    pub lasts_to_the_end: bool,
}

#[derive(Default)]
pub(super) struct Stray {
    pub tag: u32,
    /// Whether a browser closes an element for it, rather than ignore it.
    pub has_effect: bool,
    pub rivals: Vec<u32>,
}

pub(super) struct Tree {
    pub links: Vec<Link>,
    pub faults: Vec<Fault>,
}

impl Tree {
    #[inline]
    pub fn link(&self, mark: u32) -> &Link {
        &self.links[mark as usize]
    }

    #[inline]
    pub fn link_mut(&mut self, mark: u32) -> &mut Link {
        &mut self.links[mark as usize]
    }
}

/// The end tags of one name that lie ahead and that no start tag ahead claims.
#[derive(Clone, Copy)]
struct Spare {
    count: u32,
    first: u32,
}

#[derive(Clone, Copy)]
struct Namesakes {
    spare: Spare,
    /// How many of the spare end tags are promised to misnested elements.
    promised: u32,
    open: u32,
    has_had_end_tag: bool,
    /// The stack position of the innermost open one, or 0.
    top: u32,
}

#[derive(Clone, Copy, Default)]
struct Open {
    mark: u32,
    namesake_below: u32,
    /// The stack positions of the paragraph, list item and table that are in scope here, or 0.
    paragraph: u32,
    item: u32,
    table: u32,
    is_ended_early: bool,
    /// For a table: the parts whose start tags are implied, so that their end tags may come.
    implied: u8,
}

struct Pairer<'a, 'd> {
    page: &'a Page<'d>,
    tree: Tree,
    /// For each tag, what is spare of its name just after it.
    spare_after: Vec<Spare>,
    names: Vec<Namesakes>,
    /// Position 0 stands for the top level.
    stack: Vec<Open>,
}

fn slot(name: Name) -> usize {
    name.key() >> 2
}

fn implied_bit(name: Name) -> u8 {
    match name {
        Name::TBODY => 1,
        Name::TR => 2,
        Name::COLGROUP => 4,
        _ => 0,
    }
}

pub(super) fn pair(page: &Page<'_>) -> Tree {
    let mut pairer = Pairer::new(page);
    for (mark, index) in page.marks.iter().zip(0..) {
        probe::step();
        let link = pairer.tree.link_mut(index);
        link.next = index + 1;
        if matches!(mark.kind, Kind::Start | Kind::End) {
            pairer.names[slot(mark.name)].spare = pairer.spare_after[index as usize];
        }
        match mark.kind {
            Kind::End => pairer.end_tag(index, mark.name),
            Kind::Doctype | Kind::Opaque => pairer.adopt(index),
            _ => pairer.content(index, mark.name, mark.kind),
        }
    }
    pairer.close_above(0, page.len());
    pairer.tree
}

impl<'a, 'd> Pairer<'a, 'd> {
    fn new(page: &'a Page<'d>) -> Pairer<'a, 'd> {
        let nothing = Spare { count: 0, first: NONE };
        let unused =
            Namesakes { spare: nothing, promised: 0, open: 0, has_had_end_tag: false, top: 0 };
        let slots = page.marks.iter().map(|mark| slot(mark.name)).max().unwrap_or(0) + 1;
        let mut names = vec![unused; slots.max(Name::KNOWN_KEYS >> 2)];
        let mut spare_after = vec![nothing; page.marks.len()];
        for (index, mark) in page.marks.iter().enumerate().rev() {
            let spare = &mut names[slot(mark.name)].spare;
            spare_after[index] = *spare;
            match mark.kind {
                Kind::End => *spare = Spare { count: spare.count + 1, first: index as u32 },
                Kind::Start if spare.count > 0 => *spare = spare_after[spare.first as usize],
                _ => {}
            }
        }
        let link = Link { parent: NONE, next: 0, partner: NONE, is_at_fault: false };
        let tree = Tree { links: vec![link; page.marks.len()], faults: Vec::new() };
        Pairer {
            page,
            tree,
            spare_after,
            names,
            stack: vec![Open { mark: NONE, ..Open::default() }],
        }
    }

    fn depth(&self) -> u32 {
        self.stack.len() as u32 - 1
    }

    fn open(&self, position: u32) -> &Open {
        &self.stack[position as usize]
    }

    fn name_at(&self, position: u32) -> Name {
        if position == 0 { Name::NONE } else { self.page.name(self.open(position).mark) }
    }

    fn of(&self, name: Name) -> &Namesakes {
        &self.names[slot(name)]
    }

    fn spare_count(&self, name: Name) -> u32 {
        self.of(name).spare.count.saturating_sub(self.of(name).promised)
    }

    /// Whether the end tags ahead are too few for the open elements of this name.
    fn is_short(&self, name: Name) -> bool {
        self.spare_count(name) < self.of(name).open
    }

    fn next_spare(&self, name: Name) -> u32 {
        let following = |&tag: &u32| (tag != NONE).then(|| self.spare_after[tag as usize].first);
        let spare = std::iter::successors(Some(self.of(name).spare.first), following);
        spare
            .take(REACH)
            .find(|&tag| tag == NONE || self.tree.link(tag).partner == NONE)
            .unwrap_or(NONE)
    }

    /// The mark at which the elements at and below `position` start to end, other than `name`s.
    fn limit(&self, position: u32, name: Name) -> u32 {
        let around = (1..=position).rev().take(REACH).map(|position| self.name_at(position));
        around
            .filter(|&other| other != name)
            .map(|other| self.next_spare(other))
            .min()
            .unwrap_or(NONE)
    }

    /// The end tag ahead that belongs to the element at `position`, when the mark `now` would
    /// close everything above `floor`.
    fn own_end_tag(&self, position: u32, floor: u32, now: u32) -> Option<u32> {
        let (open, name) = (self.open(position), self.name_at(position));
        let end = Some(self.next_spare(name)).filter(|&end| end != NONE)?;
        let is_in_time = end < self.limit(floor, name);
        if open.namesake_below == 0 {
            return (is_in_time || end - now <= REACH as u32).then_some(end);
        }
        let around = self.name_at(floor);
        let is_fenced =
            open.namesake_below < floor && !has_optional_end(around) && !self.is_short(around);
        let fit = |position| layout::fit(self.page, self.open(position).mark, end);
        let suits_outer = || fit(open.namesake_below) > fit(position);
        (is_in_time && (is_fenced || !self.is_short(name) && !suits_outer())).then_some(end)
    }

    /// The innermost element above `position` that has an end tag ahead.
    fn still_in_use(&self, position: u32, now: u32) -> Option<u32> {
        let mut inside = (position + 1..=self.depth()).rev().take(REACH);
        inside.find(|&inner| self.own_end_tag(inner, position - 1, now).is_some())
    }

    fn adopt(&mut self, index: u32) {
        self.tree.link_mut(index).parent = self.open(self.depth()).mark;
    }

    fn push(&mut self, index: u32, name: Name) {
        let (below, position) = (*self.open(self.depth()), self.depth() + 1);
        let namesakes = &mut self.names[slot(name)];
        namesakes.open += 1;
        let namesake_below = std::mem::replace(&mut namesakes.top, position);
        let hides_all = name.is(Traits::BOUNDS_SCOPE) || self.page.mark(index).is_foreign;
        let pick = |is_it: bool, hides: bool, inherited| match (is_it, hides) {
            (true, _) => position,
            (_, true) => 0,
            _ => inherited,
        };
        let is_item = matches!(name, Name::LI | Name::DD | Name::DT);
        self.stack.push(Open {
            mark: index,
            namesake_below,
            paragraph: pick(name == Name::P, hides_all || name == Name::BUTTON, below.paragraph),
            item: pick(is_item, hides_all || name.is(Traits::BOUNDS_ITEMS), below.item),
            table: pick(matches!(name, Name::TABLE | Name::TEMPLATE), false, below.table),
            is_ended_early: false,
            implied: 0,
        });
    }

    fn pop(&mut self, next: u32) -> u32 {
        let open = *self.open(self.depth());
        self.stack.pop();
        let namesakes = &mut self.names[slot(self.page.name(open.mark))];
        (namesakes.top, namesakes.open) = (open.namesake_below, namesakes.open - 1);
        self.tree.link_mut(open.mark).next = next;
        open.mark
    }

    fn join(&mut self, element: u32, end: u32) {
        self.tree.link_mut(element).partner = end;
        self.tree.link_mut(end).partner = element;
    }

    /// Ends the innermost element at an end tag.
    fn close(&mut self, end: u32) -> u32 {
        let element = self.pop(end + 1);
        self.join(element, end);
        element
    }

    /// Ends elements that have no end tag.
    fn close_above(&mut self, position: u32, at: u32) {
        while self.depth() > position {
            let element = self.pop(at);
            if !has_optional_end(self.page.name(element)) {
                let lasts_to_the_end = at == self.page.len();
                let unclosed = Unclosed { element, lasts_to_the_end, ..Unclosed::default() };
                self.tree.faults.push(Fault::Unclosed(unclosed));
            }
        }
    }

    /// Text or a start tag.
    #[inline]
    fn content(&mut self, index: u32, name: Name, kind: Kind) {
        if matches!(kind, Kind::Start | Kind::Slashed)
            && name == self.name_at(self.depth())
            && self.lacks_slash(index)
        {
            let element = self.close(index);
            self.tree.link_mut(index).is_at_fault = true;
            self.tree.link_mut(element).is_at_fault = true;
            return self.tree.faults.push(Fault::Mismatched { element });
        }
        for rank in 0..3 {
            let position = self.ended_by(name, rank);
            if position != 0 && !self.open(position).is_ended_early {
                self.end_without_tag(position, index);
            }
            if !name.is(Traits::SPECIAL | Traits::IMPLIED_END) {
                break;
            }
        }
        self.adopt(index);
        if name.is(Traits::TABLE_PART) {
            self.note_implied_parts(name);
        }
        let has_end_tag = || {
            self.spare_count(name) > self.of(name).open
                && self.next_spare(name) < self.limit(self.depth(), name)
        };
        if kind == Kind::Start || kind == Kind::Slashed && has_end_tag() {
            self.push(index, name);
        }
    }

    /// The stack position of an element that this start tag ends, or 0. `Name::NONE` is text.
    #[inline]
    fn ended_by(&self, name: Name, rank: u8) -> u32 {
        let (depth, top) = (self.depth(), self.open(self.depth()));
        let when = |position: u32, names: &[Name]| {
            if names.contains(&self.name_at(position)) { position } else { 0 }
        };
        let suits_head = || name.is(Traits::HEAD_CONTENT) || name == Name::NOSCRIPT;
        match (rank, name) {
            (0, _) if self.of(Name::HEAD).top == depth && !suits_head() => depth,
            (0, Name::BODY) => self.of(Name::HEAD).top,
            (0, Name::OPTION | Name::OPTGROUP | Name::HR) => when(depth, &[Name::OPTION]),
            (0, Name::RB | Name::RT | Name::RP | Name::RTC) => {
                when(depth, &[Name::RB, Name::RT, Name::RP])
            }
            (1, Name::LI) => when(top.item, &[Name::LI]),
            (1, Name::DD | Name::DT) => when(top.item, &[Name::DD, Name::DT]),
            (1, Name::OPTGROUP | Name::HR) => when(depth, &[Name::OPTGROUP]),
            (1, Name::RB | Name::RTC) => when(depth, &[Name::RTC]),
            (1, _) if name.is(Traits::TABLE_PART) => self.table_part_ended_by(name),
            (2, Name::TABLE) if self.page.is_in_quirks_mode => 0,
            (2, _) if top.paragraph != 0 && vocabulary::ends_paragraph(name) => top.paragraph,
            _ => 0,
        }
    }

    fn table_part_ended_by(&self, name: Name) -> u32 {
        use Name as N;
        const PARTS: [Name; 8] =
            [N::COLGROUP, N::CAPTION, N::TD, N::TH, N::TR, N::THEAD, N::TBODY, N::TFOOT];
        let ended = match name {
            Name::COL => &PARTS[1..],
            Name::TD | Name::TH => &PARTS[..4],
            Name::TR => &PARTS[..5],
            _ => &PARTS[..],
        };
        let table = self.open(self.depth()).table;
        ended.iter().map(|&part| self.of(part).top).filter(|&top| top > table).min().unwrap_or(0)
    }

    fn end_without_tag(&mut self, position: u32, by: u32) {
        let element = self.open(position).mark;
        let inner = self.still_in_use(position, by).map(|inner| self.open(inner).mark);
        let (name, floor) = (self.name_at(position), position - 1);
        // The new element has first claim on an end tag, and is not yet counted as open.
        let has_end_tag = self
            .own_end_tag(position, floor, by)
            .is_some_and(|end| end < self.limit(floor, name) && !self.is_short(name));
        if inner.is_none() && !has_end_tag {
            return self.close_above(floor, by);
        }
        self.stack[position as usize].is_ended_early = true;
        self.tree.link_mut(by).is_at_fault = true;
        self.tree.faults.push(Fault::EndedEarly { element, by, inner });
    }

    fn note_implied_parts(&mut self, name: Name) {
        let table = self.open(self.depth()).table;
        let lacks = |parts: &[Name]| parts.iter().all(|&part| self.of(part).top <= table);
        let is_cell = matches!(name, Name::TD | Name::TH);
        let mut implied = 0;
        if (is_cell || name == Name::TR) && lacks(&[Name::TBODY, Name::THEAD, Name::TFOOT]) {
            implied |= implied_bit(Name::TBODY);
        }
        if is_cell && lacks(&[Name::TR]) {
            implied |= implied_bit(Name::TR);
        }
        if name == Name::COL && lacks(&[Name::COLGROUP]) {
            implied |= implied_bit(Name::COLGROUP);
        }
        if table != 0 {
            self.stack[table as usize].implied |= implied;
        }
    }

    /// Whether this start tag stands where the innermost element's end tag should.
    fn lacks_slash(&self, index: u32) -> bool {
        let (page, element, mark) =
            (self.page, self.open(self.depth()).mark, self.page.mark(index));
        let own_end_tags = self.spare_count(mark.name);
        if own_end_tags >= self.of(mark.name).open
            || has_optional_end(mark.name)
            || mark.attributes.start != mark.attributes.end
            || index == element + 1
        {
            return false;
        }
        let (open, here) = (page.place(element), page.place(index));
        let ends_line = index + 1 == page.len() || page.place(index + 1).starts_line;
        let is_last = index + 1 == page.len() || page.mark(index + 1).kind == Kind::End;
        if open.last_line == here.line {
            let is_inline = !mark.name.is(Traits::BLOCK) || mark.name.is(Traits::HEADING);
            let follows_text = page.mark(index - 1).kind == Kind::Text
                && page.span(index - 1).end == mark.span.start;
            return follows_text && (is_inline || ends_line || is_last);
        }
        let holds_nothing = index + 1 == page.len() || page.place(index + 1).indent <= here.indent;
        open.starts_line
            && here.starts_line
            && open.indent == here.indent
            && page.place(index - 1).indent > here.indent
            && ends_line
            && holds_nothing
    }

    #[inline]
    fn end_tag(&mut self, index: u32, name: Name) {
        if self.tree.link(index).partner != NONE {
            self.names[slot(name)].promised -= 1;
            self.adopt(index);
        } else if self.name_at(self.depth()) == name {
            self.close(index);
        } else {
            self.unexpected_end_tag(index, name);
        }
        self.names[slot(name)].has_had_end_tag = true;
    }

    fn unexpected_end_tag(&mut self, index: u32, name: Name) {
        let position = self.of(name).top;
        if self.ends_implied_element(index, name, position) {
            return self.adopt(index);
        }
        let is_omitted = |at| has_optional_end(self.name_at(at)) && self.is_short(self.name_at(at));
        let around = (0..=self.depth()).rev().take(REACH).find(|&at| !is_omitted(at));
        let mut meant = [self.depth()].into_iter().chain(around.filter(|_| position == 0));
        if let Some(meant) = meant.find(|&at| self.is_misnamed(index, name, at)) {
            self.close_above(meant, index);
            let element = self.close(index);
            self.tree.link_mut(element).is_at_fault = true;
            return self.tree.faults.push(Fault::Mismatched { element });
        }
        if position == 0 {
            return self.stray(index, false);
        }
        let Some(inner) = self.still_in_use(position, index) else {
            self.close_above(position, index);
            self.close(index);
            return;
        };
        let table = self.open(self.depth()).table;
        let is_out_of_reach = table > position && !self.is_short(self.name_at(table));
        let has_another =
            !self.is_short(name) && self.next_spare(name) < self.limit(position, name);
        if is_out_of_reach || has_another {
            return self.stray(index, !is_out_of_reach);
        }
        self.misnest(index, position, inner);
    }

    fn stray(&mut self, tag: u32, has_effect: bool) {
        self.adopt(tag);
        self.tree.faults.push(Fault::Stray(Stray { tag, has_effect, rivals: Vec::new() }));
    }

    /// HTML lets the start tags of some elements be left out, and their end tags stay.
    fn ends_implied_element(&mut self, index: u32, name: Name, position: u32) -> bool {
        let table = self.open(self.depth()).table;
        if position <= table && self.open(table).implied & implied_bit(name) != 0 {
            self.stack[table as usize].implied &= !implied_bit(name);
            let is_in_group = name == Name::TR
                && vocabulary::is_row_group(self.name_at(self.depth().min(table + 1)));
            self.close_above(table + u32::from(is_in_group), index);
            return true;
        }
        position == 0 && vocabulary::is_skeleton(name) && !self.of(name).has_had_end_tag
    }

    /// Whether an end tag that is one too many stands for that of the element at `position`.
    fn is_misnamed(&self, index: u32, name: Name, position: u32) -> bool {
        let (page, element) = (self.page, self.open(position).mark);
        let open = self.name_at(position);
        let is_surplus = self.of(name).open == 0 || !self.is_short(name) && !has_optional_end(name);
        let is_typo = || {
            vocabulary::is_one_slip_apart(
                page.lower_case_name(element),
                page.lower_case_name(index),
            )
        };
        if element == NONE || !self.is_short(open) || name.is(Traits::VOID) {
            return false;
        }
        if !is_surplus {
            // `<il>` is closed by `</li>`, however many other items are open.
            return !self.is_short(name) && !vocabulary::is_html(open) && is_typo();
        }
        let are_cells = [name, open].iter().all(|it| matches!(*it, Name::TD | Name::TH));
        if has_optional_end(open) || has_optional_end(name) {
            return is_typo()
                && (are_cells || !vocabulary::is_html(name) || !vocabulary::is_html(open));
        }
        name.is(Traits::HEADING) && open.is(Traits::HEADING)
            || is_typo()
            || layout::fit(page, element, index) >= ALIGNED
    }

    /// Ends the elements above `position` here, and gives each its end tag ahead if it has one.
    fn misnest(&mut self, end: u32, position: u32, inner: u32) {
        let inner = self.open(inner).mark;
        while self.depth() > position {
            let Some(late) = self.own_end_tag(self.depth(), position - 1, end) else {
                self.close_above(self.depth() - 1, end);
                continue;
            };
            let element = self.pop(end);
            self.join(element, late);
            self.tree.link_mut(element).is_at_fault = true;
            self.names[slot(self.page.name(element))].promised += 1;
        }
        let element = self.close(end);
        self.tree.link_mut(element).is_at_fault = true;
        self.tree.faults.push(Fault::Misnested { end, inner });
    }
}
