//! Where the standard lets an author leave a tag out.
//!
//! This is narrower than what a parser puts up with, which is in `implied.rs`. A test holds it to
//! being a subset of that.
//!
//! <https://html.spec.whatwg.org/multipage/syntax.html#optional-tags>

use super::{Name, Traits};

impl Name {
    /// Whether the start tag of a next sibling may stand in for the end tag. `table` is left
    /// out, as it closes no `p` in quirks mode.
    pub fn is_ended_by_sibling(self, next: Name) -> bool {
        match self {
            Name::LI | Name::TR => next == self,
            Name::DD | Name::DT => matches!(next, Name::DD | Name::DT),
            Name::RT | Name::RP => matches!(next, Name::RT | Name::RP),
            Name::TD | Name::TH => matches!(next, Name::TD | Name::TH),
            Name::OPTGROUP => next == Name::OPTGROUP,
            Name::OPTION => matches!(next, Name::OPTION | Name::OPTGROUP),
            Name::THEAD | Name::TBODY => matches!(next, Name::TBODY | Name::TFOOT),
            Name::CAPTION | Name::COLGROUP => next.is(Traits::TABLE_PART) && next != Name::COL,
            Name::HEAD => matches!(next, Name::BODY | Name::FRAMESET),
            Name::P => {
                next.is(Traits::GROUPING | Traits::HEADING)
                    && !matches!(next, Name::CENTER | Name::DIR | Name::SUMMARY)
                    || matches!(next, Name::FORM | Name::HR | Name::PRE)
            }
            _ => false,
        }
    }

    /// Whether the end of the parent may stand in for the end tag of its last child.
    pub fn is_ended_with(self, parent: Name) -> bool {
        match self {
            Name::RT | Name::RP => parent == Name::RUBY,
            Name::OPTION => matches!(parent, Name::SELECT | Name::OPTGROUP | Name::DATALIST),
            Name::DT | Name::THEAD | Name::RB | Name::RTC => false,
            _ => {
                self.has_optional_end()
                    && parent.is(Traits::SPECIAL)
                    && !parent.is(Traits::FOREIGN)
                    && parent != Name::NOSCRIPT
            }
        }
    }

    /// Whether the parser supplies this element when `child` comes first in it.
    pub fn is_implied_by(self, child: Name) -> bool {
        let fits_head = child.fits_in_head();
        match self {
            Name::HTML => true,
            Name::HEAD => fits_head,
            Name::BODY => !fits_head && !matches!(child, Name::FRAMESET | Name::HEAD),
            Name::TBODY => child == Name::TR,
            Name::TR => matches!(child, Name::TD | Name::TH),
            Name::COLGROUP => child == Name::COL,
            _ => false,
        }
    }
}
