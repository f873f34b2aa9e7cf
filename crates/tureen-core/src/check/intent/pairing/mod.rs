//! Pairing each end tag with a start tag, and naming what is left over.
//!
//! This file keeps the stack of open elements and handles what is well formed. [`unexpected`]
//! decides what a tag that does not fit was meant to be.

mod unexpected;

use super::end_tags_ahead::{self, Unclaimed};
use super::faults::{Certainty, PairingFault, Unclosed};
use super::page::{ItemId, Kind, Page};
use super::relations::Relations;
use super::scores;
use crate::probe;
use crate::spec::{self, Closing, Name, Reach, Traits};

/// How far along the stack, or along the end tags ahead, one decision looks.
const LOOKAHEAD: usize = 8;

/// How many elements are open, counting down to a given one. The top level has depth 0.
type Depth = u32;

/// What is known, at the current item, of the elements of one name.
#[derive(Clone, Copy, Default)]
struct NameState {
    unclaimed: Unclaimed,
    /// How many of the unclaimed end tags are promised to misnested elements.
    promised: u32,
    open: u32,
    has_had_end_tag: bool,
    /// The depth of the innermost open one, or 0.
    innermost: Depth,
}

/// An open element. Each depth in it is 0 if there is no such element.
#[derive(Clone, Copy)]
struct Open {
    /// `None` for the top level.
    element: Option<ItemId>,
    name: Name,
    /// The next element outwards that has the same name.
    same_name_outside: Depth,
    /// The paragraph, list item and table that are in scope here.
    paragraph: Depth,
    item: Depth,
    table: Depth,
    is_ended_early: bool,
    /// For a table: the parts whose start tags were left out, so that their end tags may come.
    implied: ImpliedParts,
}

impl Open {
    const TOP_LEVEL: Open = Open {
        element: None,
        name: Name::NONE,
        same_name_outside: 0,
        paragraph: 0,
        item: 0,
        table: 0,
        is_ended_early: false,
        implied: ImpliedParts { tbody: false, tr: false, colgroup: false },
    };
}

#[derive(Clone, Copy)]
struct ImpliedParts {
    tbody: bool,
    tr: bool,
    colgroup: bool,
}

struct Pairer<'a, 'd> {
    page: &'a Page<'d>,
    tree: Vec<Relations>,
    faults: Vec<PairingFault>,
    /// For each tag, what is unclaimed of its name just after it.
    unclaimed_after: Vec<Unclaimed>,
    /// By [`Name::index`].
    names: Vec<NameState>,
    /// By [`Depth`].
    stack: Vec<Open>,
}

pub fn pair(page: &Page<'_>) -> (Vec<Relations>, Vec<PairingFault>) {
    let (by_name, unclaimed_after) = end_tags_ahead::count(page);
    let state = |unclaimed| NameState { unclaimed, ..NameState::default() };
    let alone = |id: ItemId| Relations {
        parent: None,
        after: id.next(),
        partner: None,
        is_at_fault: false,
    };
    let mut pairer = Pairer {
        page,
        tree: page.ids().map(alone).collect(),
        faults: Vec::new(),
        unclaimed_after,
        names: by_name.into_iter().map(state).collect(),
        stack: vec![Open::TOP_LEVEL],
    };
    for item in &page.items {
        probe::step();
        let id = item.id;
        pairer.names[item.name.index()].unclaimed = pairer.unclaimed_after[id];
        match item.kind {
            Kind::End => pairer.end_tag(id, item.name),
            Kind::Doctype | Kind::Opaque => pairer.adopt(id),
            _ => pairer.text_or_start_tag(id, item.name, item.kind),
        }
    }
    pairer.close_inside(0, page.end());
    (pairer.tree, pairer.faults)
}

/// Questions about what is open and what lies ahead.
impl Pairer<'_, '_> {
    fn depth(&self) -> Depth {
        self.stack.len() as Depth - 1
    }

    fn open(&self, depth: Depth) -> &Open {
        &self.stack[depth as usize]
    }

    fn innermost(&self) -> &Open {
        self.open(self.depth())
    }

    fn name_at(&self, depth: Depth) -> Name {
        self.open(depth).name
    }

    fn state(&self, name: Name) -> &NameState {
        &self.names[name.index()]
    }

    fn end_tags_left(&self, name: Name) -> u32 {
        self.state(name).unclaimed.count().saturating_sub(self.state(name).promised)
    }

    /// Whether the end tags ahead are too few for the open elements of this name.
    fn lacks_end_tags(&self, name: Name) -> bool {
        self.end_tags_left(name) < self.state(name).open
    }

    /// The next end tag of this name that is neither claimed nor promised.
    fn next_free_end_tag(&self, name: Name) -> Option<ItemId> {
        let following = |&tag: &ItemId| self.unclaimed_after[tag].first();
        let unclaimed = std::iter::successors(self.state(name).unclaimed.first(), following);
        unclaimed.take(LOOKAHEAD).find(|&tag| self.tree[tag].partner.is_none())
    }

    /// Whether `end_tag` comes before the elements from `depth` outwards start to end. Those of
    /// its own name do not count.
    fn comes_in_time(&self, end_tag: ItemId, depth: Depth) -> bool {
        let around = (1..=depth).rev().take(LOOKAHEAD).map(|depth| self.name_at(depth));
        let others = around.filter(|&other| other != self.page[end_tag].name);
        others.filter_map(|other| self.next_free_end_tag(other)).all(|limit| end_tag < limit)
    }

    /// The end tag ahead that belongs to the element at `depth`, when the item `now` would close
    /// everything inside `floor`.
    fn own_end_tag(&self, depth: Depth, floor: Depth, now: ItemId) -> Option<ItemId> {
        let (outer, name) = (self.open(depth).same_name_outside, self.name_at(depth));
        let end_tag = self.next_free_end_tag(name)?;
        let is_in_time = self.comes_in_time(end_tag, floor);
        if outer == 0 {
            // Nothing else can own it, so it may be a little late: `<p><b><i></b></p></i>`.
            let is_near = end_tag.index() - now.index() <= LOOKAHEAD;
            return (is_in_time || is_near).then_some(end_tag);
        }
        // The outer `div` cannot end while the `nav` is open: `<div><nav><b><div></b></div></nav>`.
        let between = self.name_at(floor);
        let is_outer_shut_out =
            outer < floor && !between.has_optional_end() && !self.lacks_end_tags(between);
        // Otherwise each needs an end tag, and the layout must not favour the outer one.
        let fit =
            |depth| self.open(depth).element.map(|it| scores::as_end_tag(self.page, it, end_tag));
        let suits_inner = || !self.lacks_end_tags(name) && fit(depth) >= fit(outer);
        (is_in_time && (is_outer_shut_out || suits_inner())).then_some(end_tag)
    }

    /// The innermost element inside `depth` that has an end tag ahead.
    fn still_in_use(&self, depth: Depth, now: ItemId) -> Option<ItemId> {
        let mut inside = (depth + 1..=self.depth()).rev().take(LOOKAHEAD);
        self.open(inside.find(|&inner| self.own_end_tag(inner, depth - 1, now).is_some())?).element
    }
}

/// Changes to the stack and the tree.
impl Pairer<'_, '_> {
    fn adopt(&mut self, id: ItemId) {
        self.tree[id].parent = self.innermost().element;
    }

    fn push(&mut self, element: ItemId, name: Name) {
        let (outer, depth) = (*self.innermost(), self.depth() + 1);
        let state = &mut self.names[name.index()];
        state.open += 1;
        let same_name_outside = std::mem::replace(&mut state.innermost, depth);
        let bounds_scope = name.is(Traits::BOUNDS_SCOPE) || self.page[element].is_foreign;
        let paragraph = match name {
            Name::P => depth,
            _ if bounds_scope || name == Name::BUTTON => 0,
            _ => outer.paragraph,
        };
        let item = match name {
            Name::LI | Name::DD | Name::DT => depth,
            _ if bounds_scope || name.is(Traits::BOUNDS_ITEMS) => 0,
            _ => outer.item,
        };
        let table = if matches!(name, Name::TABLE | Name::TEMPLATE) { depth } else { outer.table };
        let element = Some(element);
        self.stack.push(Open {
            element,
            same_name_outside,
            paragraph,
            item,
            table,
            name,
            ..Open::TOP_LEVEL
        });
    }

    /// Ends the innermost element before `after`.
    #[inline]
    fn pop(&mut self, after: ItemId) -> ItemId {
        let Some(Open { element: Some(element), name, same_name_outside, .. }) = self.stack.pop()
        else {
            unreachable!("the top level is never closed");
        };
        let state = &mut self.names[name.index()];
        (state.innermost, state.open) = (same_name_outside, state.open - 1);
        self.tree[element].after = after;
        element
    }

    fn join(&mut self, element: ItemId, end_tag: ItemId) {
        self.tree[element].partner = Some(end_tag);
        self.tree[end_tag].partner = Some(element);
    }

    /// Ends the innermost element at an end tag.
    #[inline]
    fn close(&mut self, end_tag: ItemId) -> ItemId {
        let element = self.pop(end_tag.next());
        self.join(element, end_tag);
        element
    }

    /// Ends the elements inside `depth`, which have no end tags, before the item `at`.
    fn close_inside(&mut self, depth: Depth, at: ItemId) {
        while self.depth() > depth {
            let element = self.pop(at);
            if !self.page[element].name.has_optional_end() {
                self.faults.push(PairingFault::Unclosed(Unclosed {
                    element,
                    outermost: element,
                    owner: None,
                    alternatives: Vec::new(),
                    certainty: Certainty::Guess,
                    lasts_to_the_end: at == self.page.end(),
                }));
            }
        }
    }
}

/// What each kind of item does.
impl Pairer<'_, '_> {
    #[inline]
    fn text_or_start_tag(&mut self, id: ItemId, name: Name, kind: Kind) {
        if matches!(kind, Kind::Start | Kind::Slashed)
            && name == self.innermost().name
            && self.is_end_tag_without_slash(id)
        {
            self.tree[id].is_at_fault = true;
            return self.close_with_wrong_tag(id);
        }
        if self.may_end_another(name) {
            self.end_others(id, name);
        }
        self.adopt(id);
        if name.is(Traits::TABLE_PART) {
            self.note_implied_parts(name);
        }
        // `<div/>a</div>` has content, and `<div/>a` has none.
        let has_end_tag = || {
            self.end_tags_left(name) > self.state(name).open
                && self
                    .next_free_end_tag(name)
                    .is_some_and(|it| self.comes_in_time(it, self.depth()))
        };
        if kind == Kind::Start || kind == Kind::Slashed && has_end_tag() {
            self.push(id, name);
        }
    }

    /// Rules out most of the texts and start tags that end nothing here.
    #[inline]
    fn may_end_another(&self, name: Name) -> bool {
        name.is(Traits::IMPLIED_END | Traits::TABLE_PART) && name != Name::P
            || name == Name::HR
            || self.innermost().paragraph != 0 && name.ends_paragraph(self.page.is_in_quirks_mode)
            || self.state(Name::HEAD).open != 0
            || probe::plain()
    }

    #[inline(never)]
    fn end_others(&mut self, id: ItemId, name: Name) {
        for closing in spec::closed_by(name, self.page.is_in_quirks_mode) {
            let depth = self.depth_ended_by(closing, name);
            if depth != 0 && !self.open(depth).is_ended_early {
                self.end_without_tag(depth, id);
            }
        }
    }

    /// The depth of the element that this step of the start tag `tag` ends, or 0.
    #[inline(always)]
    fn depth_ended_by(&self, Closing { names, reach }: Closing, tag: Name) -> Depth {
        let if_named = |depth| if names.contains(&self.name_at(depth)) { depth } else { 0 };
        match reach {
            // `<head><noscript><body>`: whatever is still open in the head, the body is not in it.
            Reach::Innermost if tag == Name::BODY => self.state(Name::HEAD).innermost,
            Reach::Innermost if names.iter().all(|&it| self.state(it).open == 0) => 0,
            Reach::Innermost => if_named(self.depth()),
            Reach::Item => if_named(self.innermost().item),
            Reach::Paragraph => self.innermost().paragraph,
            Reach::Table => {
                let depths = names.iter().map(|&part| self.state(part).innermost);
                depths.filter(|&depth| depth > self.innermost().table).min().unwrap_or(0)
            }
        }
    }

    /// Ends the element at `depth` as a browser does, unless its author went on inside it.
    fn end_without_tag(&mut self, depth: Depth, by: ItemId) {
        let Some(element) = self.open(depth).element else { return };
        let (name, floor) = (self.name_at(depth), depth - 1);
        let inner = self.still_in_use(depth, by);
        // The new element has first claim on an end tag, and is not yet counted as open.
        let has_end_tag = self.own_end_tag(depth, floor, by).is_some_and(|end_tag| {
            self.comes_in_time(end_tag, floor) && !self.lacks_end_tags(name)
        });
        if inner.is_none() && !has_end_tag {
            return self.close_inside(floor, by);
        }
        self.stack[depth as usize].is_ended_early = true;
        self.tree[by].is_at_fault = true;
        self.faults.push(PairingFault::EndedEarly { element, by, inner });
    }

    /// `<table><td>` implies a `tbody` and a `tr`.
    fn note_implied_parts(&mut self, name: Name) {
        let table = self.innermost().table;
        if table == 0 {
            return;
        }
        let lacks = |parts: &[Name]| parts.iter().all(|&part| self.state(part).innermost <= table);
        let is_cell = matches!(name, Name::TD | Name::TH);
        let mut implied = self.open(table).implied;
        implied.tbody |=
            (is_cell || name == Name::TR) && lacks(&[Name::TBODY, Name::THEAD, Name::TFOOT]);
        implied.tr |= is_cell && lacks(&[Name::TR]);
        implied.colgroup |= name == Name::COL && lacks(&[Name::COLGROUP]);
        self.stack[table as usize].implied = implied;
    }

    #[inline]
    fn end_tag(&mut self, id: ItemId, name: Name) {
        if self.tree[id].partner.is_some() {
            self.names[name.index()].promised -= 1;
            self.adopt(id);
        } else if self.innermost().name == name {
            self.close(id);
        } else {
            self.unexpected_end_tag(id, name);
        }
        self.names[name.index()].has_had_end_tag = true;
    }
}
