//! Which part of a page a file holds. Sites keep headers and footers in files of their own.

use crate::check::intent::{IntendedTree, Kind};
use crate::spec::Name;

/// Goes by the tags of `html` and `body`, or in a template without those, by its other tags.
#[derive(Clone, Copy, PartialEq)]
pub enum PagePart {
    /// It has a start tag and an end tag.
    Whole,
    /// It has only start tags.
    Top,
    /// It has neither.
    Middle,
    /// It has only end tags.
    Bottom,
}

impl PagePart {
    pub fn of(tree: &IntendedTree<'_>) -> PagePart {
        let outer = || tree.items().filter(|it| matches!(it.name(), Name::HTML | Name::BODY));
        let starts = outer().any(|it| it.kind() == Kind::Start);
        let ends = outer().rev().any(|it| it.kind() == Kind::End);
        match (starts, ends) {
            (true, true) => PagePart::Whole,
            (true, false) => PagePart::Top,
            (false, false) if PagePart::only_closes(tree) => PagePart::Bottom,
            (false, false) if PagePart::only_opens(tree) => PagePart::Top,
            (false, false) => PagePart::Middle,
            (false, true) => PagePart::Bottom,
        }
    }

    /// Whether a template is only there to open elements for another, as its last tag shows.
    fn only_opens(tree: &IntendedTree<'_>) -> bool {
        let last = tree.items().rev().find(|it| it.kind() != Kind::Opaque);
        tree.is_template()
            && !tree.has_components()
            && last.is_some_and(|it| it.kind() == Kind::Start)
    }

    /// Whether a template is only there to close what another has opened: it has no other tags.
    fn only_closes(tree: &IntendedTree<'_>) -> bool {
        tree.is_template()
            && !tree.has_components()
            && tree.items().all(|it| matches!(it.kind(), Kind::End | Kind::Opaque))
    }

    pub fn lacks_top(self) -> bool {
        matches!(self, PagePart::Middle | PagePart::Bottom)
    }
}
