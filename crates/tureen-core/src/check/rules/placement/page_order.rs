//! The order of `html`, `head`, `body` and what is in them.

use super::{CONTENT_AFTER_BODY, MISPLACED_ELEMENT};
use crate::check::intent::{Element, Item};
use crate::check::rules::Report;
use crate::spec::Name;

#[derive(Default)]
pub struct PageOrder<'t> {
    is_whole_page: bool,
    /// The first text or element, and the first that belongs in the body.
    first_content: Option<Item<'t>>,
    first_body_content: Option<Item<'t>>,
    /// The first start tag of each of these names.
    html: Option<Item<'t>>,
    head: Option<Item<'t>>,
    body: Option<Item<'t>>,
    /// Whether `</head>` has come, and nothing has been reported as following it.
    is_after_head: bool,
    /// The latest `</body>` or `</html>`, until what follows it is reported.
    page_end: Option<Item<'t>>,
    /// Whether the last mistake was that something comes before the page's opening tags.
    is_top_reported: bool,
}

fn earliest<'t, const N: usize>(items: [Option<Item<'t>>; N]) -> Option<Item<'t>> {
    items.into_iter().flatten().min_by_key(|item| item.span().start)
}

impl<'t> PageOrder<'t> {
    pub fn new(is_whole_page: bool) -> Self {
        PageOrder { is_whole_page, ..PageOrder::default() }
    }

    /// A doctype after content is reported as `unexpected-doctype`.
    pub fn doctype(&mut self) {
        self.is_top_reported |= self.first_content.is_some();
    }

    #[inline]
    pub fn end_tag(&mut self, tag: Item<'t>) {
        match tag.name() {
            Name::HEAD => self.is_after_head = true,
            Name::BODY | Name::HTML if self.is_whole_page => {
                let is_outermost =
                    |it: Element<'_>| [self.html, self.head, self.body].contains(&Some(*it));
                if tag.closed_element().is_none_or(|it| is_outermost(it) && !it.is_at_fault()) {
                    self.page_end = Some(tag);
                }
            }
            _ => {}
        }
    }

    #[inline]
    pub fn content(&mut self, item: Item<'t>, parent: Option<Element<'t>>, report: &mut Report) {
        if let Some(end) = self.page_end.take_if(|_| item.name() != Name::NOFRAMES)
            && end.accompanies(item)
        {
            let message = format!("this {} comes after {}", item.show(), end.show());
            let draft = CONTENT_AFTER_BODY.at(item.span(), message);
            self.is_top_reported = false;
            return report.push(
                draft.related(end.span(), "the page ends here").help("move it into the body"),
            );
        }
        if item.name().is_skeleton() {
            self.skeleton_tag(item, report);
        } else if self.body.is_none() && self.first_body_content.is_none() {
            self.before_body(item, parent, report);
        }
        self.first_content.get_or_insert(item);
    }

    fn before_body(&mut self, item: Item<'t>, parent: Option<Element<'t>>, report: &mut Report) {
        let (name, is_at_top) = (item.name(), parent.is_none_or(|it| it.name() == Name::HTML));
        if !is_at_top || name == Name::FRAMESET || item.tree().is_template() {
            return;
        }
        if !name.fits_in_head() {
            self.first_body_content = Some(item);
        } else if self.is_after_head && !matches!(name, Name::NOSCRIPT | Name::NOFRAMES) {
            (self.is_after_head, self.is_top_reported) = (false, false);
            let message = format!("this {} is between the head and the body", item.show());
            let draft = MISPLACED_ELEMENT.at(item.span(), message);
            report.push(draft.help("move it before </head>, where a browser puts it"));
        }
    }

    #[cold]
    fn skeleton_tag(&mut self, tag: Item<'t>, report: &mut Report) {
        let (earlier, first) = match tag.name() {
            Name::HTML => (self.first_content, &mut self.html),
            Name::HEAD => {
                (earliest([self.head, self.body, self.first_body_content]), &mut self.head)
            }
            _ => (earliest([self.body, self.first_body_content]), &mut self.body),
        };
        first.get_or_insert(tag);
        let Some(earlier) = earlier else { return };
        // A pasted second page is reported at its `<html>`, and `noframes` holds a body of its own.
        let is_explained_by_parent = tag.parent().is_some_and(|parent| match parent.name() {
            Name::HTML => Some(*parent) != self.html,
            name => name == Name::NOFRAMES,
        });
        // `x<html><head><body>` is one mistake, however many tags the `x` displaces.
        let is_first = Some(earlier) == self.first_content;
        let is_reported = is_first && self.is_top_reported;
        if is_reported || is_explained_by_parent || !self.is_whole_page || tag.tree().is_template()
        {
            return;
        }
        let (shown, other) = (tag.show(), earlier.show());
        self.is_top_reported = is_first && !earlier.name().is_skeleton();
        report.push(if earlier.name().is_skeleton() {
            let message =
                format!("this {shown} comes after the {other} on line {}", earlier.line());
            MISPLACED_ELEMENT
                .at(tag.span(), message)
                .help("a page has one <html>, which holds one <head> and then one <body>")
        } else {
            MISPLACED_ELEMENT
                .at(earlier.span(), format!("this {other} comes before {shown}"))
                .related(tag.span(), "a browser has started this element already")
                .help("move it into the head or the body")
        });
    }
}
