//! Which start tags end an element whose end tag is left out.
//!
//! <https://html.spec.whatwg.org/multipage/syntax.html#optional-tags>

use crate::names::{Name, Traits};

/// The stack positions that a start tag cannot close anything at or below.
#[derive(Clone, Copy)]
pub(super) struct Barriers {
    /// For rows, cells and the other parts of a table.
    table: u32,
    other: u32,
}

impl Barriers {
    pub const NONE: Barriers = Barriers { table: 0, other: 0 };

    /// The barriers inside a new element. One that has an end tag is closed by nothing else.
    pub fn with(self, name: Name, position: u32, is_paired: bool) -> Barriers {
        let is_list = matches!(
            name,
            Name::UL
                | Name::OL
                | Name::MENU
                | Name::DL
                | Name::DATALIST
                | Name::RUBY
                | Name::BUTTON
        );
        if is_paired || matches!(name, Name::TABLE | Name::TEMPLATE) {
            Barriers { table: position, other: position }
        } else if is_list || name.is(Traits::BOUNDS_SCOPE) && name != Name::HTML {
            Barriers { other: position, ..self }
        } else {
            self
        }
    }

    /// The lowest position that a start tag closes, given the topmost position of each name.
    pub fn closed_by(self, tag: Name, top: impl Fn(Name) -> u32) -> Option<u32> {
        let barrier = if tag.is(Traits::TABLE_PART) { self.table } else { self.other };
        let ends_p = tag.is(Traits::GROUPING | Traits::HEADING)
            || matches!(
                tag,
                Name::FORM | Name::HR | Name::PRE | Name::TABLE | Name::LI | Name::DD | Name::DT
            );
        let ends_head = !tag.is(Traits::HEAD_CONTENT) && tag != Name::NOSCRIPT;
        let others = [(ends_p, Name::P), (ends_head, Name::HEAD)];
        let others = others.into_iter().filter_map(|(ends, name)| ends.then_some(name));
        let closed = siblings_closed_by(tag).iter().copied().chain(others);
        closed.map(top).filter(|&position| position > barrier).min()
    }
}

fn siblings_closed_by(tag: Name) -> &'static [Name] {
    const TABLE_PARTS: [Name; 8] = [
        Name::COLGROUP,
        Name::CAPTION,
        Name::TD,
        Name::TH,
        Name::TR,
        Name::THEAD,
        Name::TBODY,
        Name::TFOOT,
    ];
    match tag {
        Name::LI => &[Name::LI],
        Name::DD | Name::DT => &[Name::DD, Name::DT],
        Name::RB | Name::RTC => &[Name::RB, Name::RT, Name::RP, Name::RTC],
        Name::RT | Name::RP => &[Name::RB, Name::RT, Name::RP],
        Name::OPTION => &[Name::OPTION],
        Name::OPTGROUP | Name::HR => &[Name::OPTION, Name::OPTGROUP],
        Name::COL => &TABLE_PARTS[1..],
        Name::TD | Name::TH => &TABLE_PARTS[..4],
        Name::TR => &TABLE_PARTS[..5],
        _ if tag.is(Traits::TABLE_PART) => &TABLE_PARTS,
        _ => &[],
    }
}
