//! What the default stylesheet makes of each HTML element, going by its name alone.
//!
//! `render/` adds what attributes and parents change, to get what a browser shows. `whitespace/`
//! adds what a page's own CSS may change, to get the worst case.
//!
//! <https://html.spec.whatwg.org/multipage/rendering.html>

use super::{Name, Traits};

/// The attributes that can hide any HTML element.
pub(crate) const HIDING_ATTRIBUTES: [&str; 2] = ["hidden", "popover"];

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum DefaultDisplay {
    None,
    Inline,
    /// `q`, which is inline with quotation marks around it.
    Quoted,
    /// `br`
    LineBreak,
    /// `wbr`
    BreakOpportunity,
    /// A box on the line that shows its children, such as `button`.
    InlineBlock,
    /// A box on the line that shows something else, such as `img` or `video`.
    Replaced,
    /// Also tables, captions and columns.
    Block,
    RowGroup,
    Row,
    Cell,
}

impl DefaultDisplay {
    /// Whether the line before the element ends there, and a new one starts after it.
    #[inline]
    pub fn ends_lines(self) -> bool {
        use DefaultDisplay::{Block, Cell, LineBreak, Row, RowGroup};
        matches!(self, Block | RowGroup | Row | Cell | LineBreak)
    }
}

impl Name {
    #[inline]
    pub fn default_display(self) -> DefaultDisplay {
        let traits = self.traits();
        match self {
            Name::BR => DefaultDisplay::LineBreak,
            Name::WBR => DefaultDisplay::BreakOpportunity,
            Name::Q => DefaultDisplay::Quoted,
            Name::TR => DefaultDisplay::Row,
            Name::TD | Name::TH => DefaultDisplay::Cell,
            _ if self.is_row_group() => DefaultDisplay::RowGroup,
            _ if traits.has(Traits::BLOCK | Traits::TABLE_PART) => DefaultDisplay::Block,
            _ if traits.has(Traits::HIDDEN) => DefaultDisplay::None,
            _ if traits.has(Traits::REPLACED) => DefaultDisplay::Replaced,
            _ if traits.has(Traits::INLINE_BLOCK) => DefaultDisplay::InlineBlock,
            _ => DefaultDisplay::Inline,
        }
    }

    /// Whether `align=left` and `align=right` make it float. An `input` floats only as an image.
    #[inline]
    pub fn floats_when_aligned(self) -> bool {
        matches!(self, Name::IMG | Name::IFRAME | Name::EMBED | Name::OBJECT | Name::TABLE)
    }

    /// The child that is drawn apart from the others, if it is the first of its name.
    #[inline]
    pub fn title_child(self) -> Option<Name> {
        match self {
            Name::FIELDSET => Some(Name::LEGEND),
            Name::DETAILS => Some(Name::SUMMARY),
            _ => None,
        }
    }
}
