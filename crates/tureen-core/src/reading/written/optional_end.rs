//! How far out a start tag may look for an element whose end tag is left out.
//!
//! Which names it looks for is a fact of [`spec::closed_by`]. How far it looks differs from a
//! browser, because here an element that has an end tag is closed by nothing else.

use crate::spec::{self, Name, Traits};

/// Positions on the stack of open elements. A start tag closes only what lies above them.
#[derive(Clone, Copy)]
pub(super) struct SearchLimits {
    /// For rows, cells and the other parts of a table.
    table: u32,
    other: u32,
}

impl SearchLimits {
    pub const NONE: SearchLimits = SearchLimits { table: 0, other: 0 };

    /// The limits inside a new element, which is at `position` on the stack.
    pub fn inside(self, name: Name, position: u32, has_end_tag: bool) -> SearchLimits {
        // The second item of `<li>a<ul><li>b` belongs to the inner list.
        let has_own_items = matches!(
            name,
            Name::UL | Name::OL | Name::MENU | Name::DL | Name::DATALIST | Name::RUBY
        );
        let is_scope = name == Name::BUTTON || name.is(Traits::BOUNDS_SCOPE) && name != Name::HTML;
        if has_end_tag || matches!(name, Name::TABLE | Name::TEMPLATE) {
            SearchLimits { table: position, other: position }
        } else if has_own_items || is_scope {
            SearchLimits { other: position, ..self }
        } else {
            self
        }
    }

    /// The lowest position that a start tag closes, given the topmost position of each name.
    pub fn lowest_closed_by(
        self,
        tag: Name,
        is_quirks_mode: bool,
        topmost: impl Fn(Name) -> u32,
    ) -> Option<u32> {
        let limit = if tag.is(Traits::TABLE_PART) { self.table } else { self.other };
        let names = spec::closed_by(tag, is_quirks_mode).flat_map(|closing| closing.names);
        names.map(|&name| topmost(name)).filter(|&position| position > limit).min()
    }
}
