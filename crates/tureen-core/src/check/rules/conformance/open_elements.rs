//! What the open elements allow and forbid at the current place of the walk.

use std::collections::HashSet;

use super::templates;
use crate::check::intent::{Element, IntendedTree, Item, ItemId};
use crate::reading::template::Piece;
use crate::spec::content::{Categories, Model};
use crate::spec::foreign_content::Part;
use crate::spec::{Name, Traits};

/// What holds for the content of one element.
#[derive(Clone, Copy)]
pub struct Inside<'t> {
    /// `None` at the top level.
    pub parent: Option<Element<'t>>,
    pub model: Model,
    /// The element that set the model. The transparent ones between only pass it on.
    pub owner: Option<Element<'t>>,
    /// For the models of SVG and MathML.
    pub part: Part,
    /// What was allowed where a misplaced parent stands. `<ul><div><li>` is one mistake.
    pub excused: Model,
    pub forbidden: Categories,
    /// Whether every ancestor is known, up to the root of the page.
    pub is_rooted: bool,
    /// The name of the last misplaced child. More of that name are the same mistake.
    pub last_misplaced: Option<Name>,
    /// How many blocks are open whose content a template may print elsewhere.
    moving_blocks: u32,
    /// The depth of the innermost element that added to `forbidden`.
    forbidder: u32,
    /// The depth of the innermost element beyond which a parser sees no open `a` or `button`.
    scope: u32,
}

impl<'t> Inside<'t> {
    /// Where nothing is known: at the top of a snippet, or in a component.
    pub fn unknown(parent: Option<Element<'t>>) -> Inside<'t> {
        Inside {
            parent,
            model: Model::Unknown,
            owner: parent,
            part: Part::Opaque,
            excused: Model::Nothing,
            forbidden: Categories::NONE,
            is_rooted: false,
            last_misplaced: None,
            moving_blocks: 0,
            forbidder: 0,
            scope: 0,
        }
    }

    #[inline]
    pub fn parent_name(&self) -> Name {
        self.parent.map_or(Name::NONE, |parent| parent.name())
    }

    #[inline]
    pub fn may_be_printed_elsewhere(&self) -> bool {
        self.moving_blocks > 0
    }

    pub fn follow(&mut self, piece: &Piece, text: &str) {
        if self.moving_blocks > 0 {
            self.moving_blocks = self.moving_blocks.saturating_sub(piece.closes) + piece.opens;
        } else if piece.closes == 0 && piece.opens > 0 && !templates::prints_in_place(piece, text) {
            self.moving_blocks = piece.opens;
        }
    }
}

pub struct OpenElements<'t> {
    pub current: Inside<'t>,
    /// By depth. The top level has depth 0.
    outer: Vec<Inside<'t>>,
}

impl<'t> OpenElements<'t> {
    pub fn new(top: Inside<'t>) -> Self {
        OpenElements { current: top, outer: Vec::new() }
    }

    /// Leaves the elements that end before the item.
    #[inline]
    pub fn move_to(&mut self, item: Item<'t>) {
        while self.current.parent.is_some_and(|parent| parent.ends_before(item))
            && let Some(outer) = self.outer.pop()
        {
            self.current = outer;
        }
    }

    #[inline]
    pub fn enter_unknown(&mut self, element: Element<'t>) {
        self.outer.push(self.current);
        self.current = Inside::unknown(Some(element));
    }

    #[inline]
    pub fn enter(&mut self, element: Element<'t>, model: Model, forbidden: Categories) {
        self.outer.push(self.current);
        let (inside, depth) = (&mut self.current, self.outer.len() as u32);
        if forbidden.without(inside.forbidden) != Categories::NONE {
            (inside.forbidden, inside.forbidder) = (inside.forbidden.or(forbidden), depth);
        }
        if element.name().is(Traits::BOUNDS_SCOPE) || element.is_foreign() {
            inside.scope = depth;
        }
        if Model::inside(element.name(), Model::Nothing) != Model::Nothing || model != inside.model
        {
            inside.owner = Some(element);
        }
        (inside.parent, inside.model) = (Some(element), model);
        (inside.excused, inside.last_misplaced) = (Model::Nothing, None);
    }

    /// The ancestor that forbids any of these, and whether it is in the parser's scope. Each step
    /// outwards leaves at least one category behind, so there are few.
    pub fn forbidder_of(&self, categories: Categories) -> Option<(Element<'t>, bool)> {
        let at = |depth: u32| self.outer.get(depth as usize).unwrap_or(&self.current);
        let mut depth = self.current.forbidder;
        loop {
            let around = at(depth.checked_sub(1)?);
            if at(depth).forbidden.without(around.forbidden).has(categories) {
                return Some((at(depth).parent?, depth >= self.current.scope));
            }
            depth = around.forbidder;
        }
    }
}

/// The elements directly in a block that a template may print elsewhere, or inside further elements.
pub fn printed_elsewhere<'t>(tree: &'t IntendedTree<'t>) -> HashSet<ItemId> {
    let (mut open, mut found) = (OpenElements::new(Inside::unknown(None)), HashSet::new());
    for item in tree.items() {
        if let Some(piece) = templates::piece_of(item) {
            open.move_to(item);
            open.current.follow(piece, tree.text());
        } else if let Some(element) = item.as_element() {
            open.move_to(item);
            if open.current.may_be_printed_elsewhere() {
                found.insert(element.id());
            }
            open.enter_unknown(element);
        }
    }
    found
}
