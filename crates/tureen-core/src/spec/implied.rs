//! Which start tag ends which element, among the elements whose end tag is optional.
//!
//! The tree builder knows this as part of its rules. Whoever pairs tags without it asks
//! [`closed_by`], which `reading/written/tests.rs` compares with the tree builder for all pairs of
//! names. The narrower question, whether an author may leave the end tag out, is in `omission.rs`.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inbody>

use super::{Name, Traits};

/// One step of what a start tag does: it ends an open element that has one of `names`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Closing {
    pub names: &'static [Name],
    pub reach: Reach,
}

/// Where a browser looks for the element to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    /// Only at the innermost open element: `<option>a<option>`.
    Innermost,
    /// At the innermost `li`, `dd` or `dt`, unless an element with [`Traits::BOUNDS_ITEMS`] is
    /// open inside it: `<li><b>a<li>`, but not `<li><ul><li>`.
    Item,
    /// Anywhere in the innermost `table` or `template`. The outermost match ends: `<tr><td>a<tr>`.
    Table,
    /// At the innermost `p`, unless a `button` or an element with [`Traits::BOUNDS_SCOPE`] is open
    /// inside it: `<p><b>a<div>`, but not `<p><button><div>`.
    Paragraph,
}

/// What the start tag `tag` ends, in the order in which a browser does it. [`Name::NONE`] stands
/// for text that is not blank.
///
/// A browser also ends a `colgroup` at content that does not belong in a table. That is recovery
/// from an error, and is left out.
#[inline]
pub(crate) fn closed_by(tag: Name, is_quirks_mode: bool) -> impl Iterator<Item = Closing> {
    const HEAD: Closing = Closing { names: &[Name::HEAD], reach: Reach::Innermost };
    const PARAGRAPH: Closing = Closing { names: &[Name::P], reach: Reach::Paragraph };
    let head = tag.ends_head().then_some(HEAD);
    let paragraph = tag.ends_paragraph(is_quirks_mode).then_some(PARAGRAPH);
    head.into_iter().chain(siblings_closed_by(tag).iter().copied()).chain(paragraph)
}

#[inline]
fn siblings_closed_by(tag: Name) -> &'static [Closing] {
    use Name as N;
    macro_rules! steps {
        ($($reach:ident [$($name:ident)*]),*) => {
            &[$(Closing { names: &[$(N::$name),*], reach: Reach::$reach }),*]
        };
    }
    match tag {
        N::LI => steps!(Item[LI]),
        N::DD | N::DT => steps!(Item [DD DT]),
        N::RT | N::RP => steps!(Innermost [RB RT RP]),
        N::RB | N::RTC => steps!(Innermost [RB RT RP], Innermost [RTC]),
        N::OPTION => steps!(Innermost[OPTION]),
        N::OPTGROUP | N::HR => steps!(Innermost[OPTION], Innermost[OPTGROUP]),
        N::COL => steps!(Table [CAPTION TD TH TR THEAD TBODY TFOOT]),
        N::TD | N::TH => steps!(Table [COLGROUP CAPTION TD TH]),
        N::TR => steps!(Table [COLGROUP CAPTION TD TH TR]),
        N::CAPTION | N::COLGROUP | N::THEAD | N::TBODY | N::TFOOT => {
            steps!(Table [COLGROUP CAPTION TD TH TR THEAD TBODY TFOOT])
        }
        _ => &[],
    }
}

impl Name {
    /// Whether the element may end without an end tag. A void element has none to leave out.
    #[inline]
    pub fn has_optional_end(self) -> bool {
        self.is(Traits::IMPLIED_END | Traits::TABLE_PART) && self != Name::COL || self.is_skeleton()
    }

    /// Whether the start tag ends an open `p`.
    #[inline]
    pub fn ends_paragraph(self, is_quirks_mode: bool) -> bool {
        match self {
            Name::TABLE => !is_quirks_mode,
            Name::FORM | Name::HR | Name::LI | Name::DD | Name::DT => true,
            Name::PRE | Name::LISTING | Name::XMP | Name::PLAINTEXT => true,
            _ => self.is(Traits::GROUPING | Traits::HEADING),
        }
    }

    /// Whether the start tag ends an open `head`. A second `<html>` or `<head>` is dropped.
    #[inline]
    pub fn ends_head(self) -> bool {
        !self.fits_in_head() && !matches!(self, Name::HTML | Name::HEAD)
    }
}
