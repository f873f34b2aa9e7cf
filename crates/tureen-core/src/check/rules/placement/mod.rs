//! Tags that pair up, but stand where a browser will move them, drop them or close another.

mod nesting;
mod page_order;

use self::nesting::Nesting;
use self::page_order::PageOrder;
use super::{Context, Family, Report};
use crate::check::intent::{Item, Kind};

use crate::check::rule::declare_rules;

declare_rules! {
    Markup, on by default;
    Error "misplaced-in-table" as MISPLACED_IN_TABLE: "a browser moves this out of its table" {
        reason: "A table holds only its own parts. A browser puts anything else before the table.",
        bad: "<table><b>Leek</b><tr><td>4.50</table>",
        good: "<table><caption>Leek</caption><tr><td>4.50</table>",
    }
    Error "misplaced-element" as MISPLACED_ELEMENT:
        "a browser drops this tag, or closes another element for it" {
        reason: "The parser cannot put this element here, so the tree differs from the markup.",
        bad: "<a href=/><a href=/leek>Leek</a></a>",
        good: "<a href=/>Menu</a> <a href=/leek>Leek</a>",
    }
    Error "content-after-body" as CONTENT_AFTER_BODY: "there is content after the end of the page" {
        reason: "A browser moves it back into the body. Often an end tag comes too early, or two \
            pages were joined.",
        bad: "<!doctype html><body></body><p>Leek",
        good: crate::check::rule::WHOLE_PAGE,
    }
}

pub struct Placement<'t> {
    /// An XML parser leaves every element where it is written, and so does a component's compiler.
    stays_as_written: bool,
    page_order: PageOrder<'t>,
    nesting: Nesting<'t>,
}

impl<'t> Family<'t> for Placement<'t> {
    fn new(Context { tree, .. }: Context<'t>) -> Self {
        let is_whole_page = tree.is_whole_page();
        Placement {
            stays_as_written: tree.is_xml() || tree.has_components(),
            page_order: PageOrder::new(is_whole_page),
            nesting: Nesting::new(!is_whole_page || tree.is_template()),
        }
    }

    #[inline]
    fn item(&mut self, item: Item<'t>, report: &mut Report) {
        match item.kind() {
            _ if self.stays_as_written => {}
            Kind::Opaque => {}
            Kind::End => self.page_order.end_tag(item),
            Kind::Doctype => self.page_order.doctype(),
            Kind::Text | Kind::Start | Kind::Empty | Kind::Slashed => {
                let parent = self.nesting.parent_of(item);
                self.page_order.content(item, parent, report);
                self.nesting.content(item, report);
            }
        }
    }
}
