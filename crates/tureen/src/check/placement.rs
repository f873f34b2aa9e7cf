//! Tags that pair up, but stand where a browser will move them, drop them or close another.

use super::branches::Branches;
use super::diagnostic::Finding;
use super::page::{Kind, Mark, NONE, Page};
use super::pairing::Tree;
use super::{rules, vocabulary};
use crate::names::{Name, Traits};
use crate::source::Span;
use crate::tokenizer::DoctypeFields;
use crate::{QuirksMode, probe};

const UNNESTABLE: [Name; 5] = [Name::A, Name::BUTTON, Name::NOBR, Name::SELECT, Name::FORM];

const SELECT_SLOT: usize = 3;

fn unnestable_slot(name: Name) -> Option<usize> {
    UNNESTABLE.iter().position(|&it| it == name)
}

fn is_drawing(name: Name) -> bool {
    matches!(name, Name::SVG | Name::G | Name::MATH)
}

/// What an element passes on to its content.
#[derive(Clone, Copy)]
struct Scope {
    element: u32,
    next: u32,
    /// The open element of each of [`UNNESTABLE`].
    unnestable: [u32; UNNESTABLE.len()],
    /// Whether the last child was misplaced, so that the next belongs to the same mistake.
    is_in_run: bool,
    /// Whether a mistake around it explains a row or cell that stands here.
    excuses_parts: bool,
}

struct Walk<'a, 'd> {
    page: &'a Page<'d>,
    tree: &'a Tree,
    branches: &'a Branches,
    found: &'a mut Vec<Finding>,
    /// Whether it has a doctype, `html`, `head` or `body`.
    is_whole_page: bool,
    /// The first mark of each of these kinds so far.
    doctype: u32,
    content: u32,
    body_content: u32,
    skeleton: [u32; 3],
    head_end: u32,
    /// The latest `</body>` or `</html>`, until what follows it is reported.
    page_end: u32,
}

pub(super) fn report(page: &Page<'_>, tree: &Tree, branches: &Branches, found: &mut Vec<Finding>) {
    let is_outer = |mark: &Mark| {
        mark.kind == Kind::Doctype || mark.is_element() && vocabulary::is_skeleton(mark.name)
    };
    let is_whole_page = page.parser.context.is_none() && page.marks.iter().any(is_outer);
    let [doctype, content, body_content, head_end, page_end] = [NONE; 5];
    let skeleton = [NONE; 3];
    let mut walk = Walk {
        page,
        tree,
        branches,
        found,
        is_whole_page,
        doctype,
        content,
        body_content,
        skeleton,
        head_end,
        page_end,
    };
    if !page.is_xml {
        walk.run();
        walk.want_doctype();
    }
}

impl Walk<'_, '_> {
    fn run(&mut self) {
        let mut scope = Scope {
            element: NONE,
            next: NONE,
            unnestable: [NONE; UNNESTABLE.len()],
            is_in_run: false,
            excuses_parts: !self.is_whole_page || self.page.is_template(),
        };
        let mut outer = Vec::new();
        for (mark, index) in self.page.marks.iter().zip(0..) {
            probe::step();
            while scope.next <= index {
                scope = outer.pop().unwrap_or(scope);
            }
            match mark.kind {
                Kind::Opaque => {}
                Kind::End => self.end_tag(index, mark.name),
                Kind::Doctype => self.doctype(index),
                _ => {
                    let is_misplaced = self.content(index, mark, &mut scope);
                    if self.tree.link(index).next > index + 1 {
                        outer.push(scope);
                        scope = self.enter(index, mark, scope, is_misplaced);
                    }
                }
            }
        }
    }

    fn enter(&self, element: u32, mark: &Mark, around: Scope, is_misplaced: bool) -> Scope {
        let link = self.tree.link(element);
        let mut unnestable = around.unnestable;
        if mark.name == Name::TEMPLATE || mark.is_foreign {
            unnestable = [NONE; UNNESTABLE.len()];
        } else if mark.name.is(Traits::BOUNDS_SCOPE) {
            unnestable[..UNNESTABLE.len() - 1].fill(NONE);
        }
        if let Some(slot) = unnestable_slot(mark.name)
            && !link.is_at_fault
            && !mark.is_foreign
        {
            unnestable[slot] = element;
        }
        // A custom element or a template may end up anywhere.
        let excuses_parts = is_misplaced
            || link.is_at_fault
            || mark.name == Name::TEMPLATE
            || !vocabulary::is_html(mark.name) && self.page.lower_case_name(element).contains(':')
            || around.excuses_parts && around.element != NONE && !mark.name.is(Traits::SETS_MODE);
        Scope { element, next: link.next, unnestable, is_in_run: false, excuses_parts }
    }

    /// Tells whether the mark is misplaced, reported or not.
    #[inline]
    fn content(&mut self, index: u32, mark: &Mark, scope: &mut Scope) -> bool {
        self.in_page(index, mark, scope);
        let parent = if scope.element == NONE { Name::NONE } else { self.page.name(scope.element) };
        let is_ordinary = !mark.name.is(Traits::TABLE_PART | Traits::HEADING)
            && !parent.is(Traits::SETS_MODE)
            && !is_drawing(parent)
            && scope.unnestable[unnestable_slot(mark.name).unwrap_or(SELECT_SLOT)] == NONE;
        if is_ordinary {
            scope.is_in_run = false;
            return false;
        }
        self.unusual_content(index, mark, parent, scope)
    }

    #[inline(never)]
    fn unusual_content(
        &mut self,
        index: u32,
        mark: &Mark,
        parent: Name,
        scope: &mut Scope,
    ) -> bool {
        let finding = if mark.name.is(Traits::TABLE_PART) {
            self.table_part(index, parent, scope)
        } else if vocabulary::holds_only_table_parts(parent) {
            self.in_table(index, mark, scope.element)
        } else {
            self.nested(index, mark, parent, scope)
        };
        let was_in_run = std::mem::replace(&mut scope.is_in_run, finding.is_some());
        let Some(finding) = finding else { return false };
        let is_at_fault = |mark| mark != NONE && self.tree.link(mark).is_at_fault;
        let is_in_doubt = self.branches.is_in_doubt(parent) || self.branches.is_in_doubt(mark.name);
        if !(was_in_run || is_at_fault(index) || is_at_fault(scope.element) || is_in_doubt) {
            self.found.push(finding);
        }
        true
    }

    fn table_part(&self, index: u32, parent: Name, scope: &Scope) -> Option<Finding> {
        let page = self.page;
        let is_cell = matches!(page.name(index), Name::TD | Name::TH);
        let (problem, help) = if vocabulary::holds_only_table_parts(parent) {
            if !is_cell || parent == Name::TR || page.is_template() {
                return None;
            }
            ("is not in a row", "put a <tr> around the cells")
        } else if scope.excuses_parts || self.branches.is_in_doubt(Name::TABLE) {
            return None;
        } else {
            (
                "is not directly in a table, so a browser drops or moves the tag",
                "put it in a <table>",
            )
        };
        let message = format!("this {} {problem}", page.show(index));
        Some(Finding::new(rules::MISPLACED_ELEMENT, page.span(index), message).help(help))
    }

    fn in_table(&self, index: u32, mark: &Mark, parent: u32) -> Option<Finding> {
        let page = self.page;
        let is_hidden =
            || page.value(index, "type").is_some_and(|it| it.eq_ignore_ascii_case("hidden"));
        let effect = match mark.name {
            Name::SCRIPT | Name::STYLE | Name::TEMPLATE => return None,
            Name::INPUT if is_hidden() => return None,
            _ if page.lower_case_name(index).contains(':') => return None,
            // It may be the body of a macro or a translation, which is printed elsewhere.
            Name::NONE if self.branches.of(index) != self.branches.of(parent) => return None,
            Name::FORM => "a browser leaves it empty",
            Name::TABLE => "a browser ends the outer table here",
            _ => "a browser moves it out, to before the table",
        };
        let message =
            format!("this {} is in a table but not in a cell: {effect}", page.show(index));
        let finding = Finding::new(rules::MISPLACED_IN_TABLE, mark.span, message)
            .related(page.span(parent), format!("directly inside this {}", page.show(parent)));
        Some(finding.help("put it in a <td> or <caption>, or outside the table"))
    }

    #[inline]
    fn nested(&self, index: u32, mark: &Mark, parent: Name, scope: &Scope) -> Option<Finding> {
        let page = self.page;
        let like = if mark.name == Name::INPUT { Name::SELECT } else { mark.name };
        let outer = if let Some(slot) = unnestable_slot(like) {
            Some(scope.unnestable[slot]).filter(|&outer| outer != NONE && !mark.is_foreign)?
        } else if mark.name.is(Traits::HEADING) && parent.is(Traits::HEADING)
            || is_drawing(parent) && mark.name.is(Traits::LEAVES_FOREIGN)
        {
            scope.element
        } else {
            return None;
        };
        let (shown, around) = (page.show(index), page.show(outer));
        let effect =
            if mark.name == Name::FORM { "drops this tag" } else { "ends the outer one here" };
        let message = format!("{shown} cannot be inside {around}: a browser {effect}");
        let finding = Finding::new(rules::MISPLACED_ELEMENT, mark.span, message);
        Some(
            finding
                .related(page.span(outer), "still open")
                .help(format!("close the {around} first")),
        )
    }

    /// The order of `html`, `head`, `body` and what is in them.
    #[inline]
    fn in_page(&mut self, index: u32, mark: &Mark, scope: &Scope) {
        let page = self.page;
        if self.page_end != NONE && mark.name != Name::NOFRAMES {
            let end = std::mem::replace(&mut self.page_end, NONE);
            if self.branches.accompanies(end, index) {
                let message = format!("this {} comes after {}", page.show(index), page.show(end));
                let finding = Finding::new(rules::CONTENT_AFTER_BODY, mark.span, message);
                let finding = finding.related(page.span(end), "the page ends here");
                return self.found.push(finding.help("move it into the body"));
            }
        }
        if vocabulary::is_skeleton(mark.name) {
            self.skeleton_tag(index, mark.name);
        } else if self.body_content == NONE && self.skeleton[2] == NONE {
            self.before_body(index, mark, scope);
        }
        self.content = self.content.min(index);
    }

    fn before_body(&mut self, index: u32, mark: &Mark, scope: &Scope) {
        let is_at_top = scope.element == NONE || self.page.name(scope.element) == Name::HTML;
        if !is_at_top || mark.name == Name::FRAMESET || self.page.is_template() {
            return;
        }
        if !mark.name.is(Traits::HEAD_CONTENT) && mark.name != Name::NOSCRIPT {
            self.body_content = index;
        } else if self.head_end != NONE && !matches!(mark.name, Name::NOSCRIPT | Name::NOFRAMES) {
            self.head_end = NONE;
            let message =
                format!("this {} is between the head and the body", self.page.show(index));
            let finding = Finding::new(rules::MISPLACED_ELEMENT, mark.span, message);
            self.found.push(finding.help("move it before </head>, where a browser puts it"));
        }
    }

    fn skeleton_tag(&mut self, index: u32, name: Name) {
        let page = self.page;
        let slot = [Name::HTML, Name::HEAD].iter().position(|&it| it == name).unwrap_or(2);
        let earlier = match name {
            Name::HTML => self.content,
            Name::HEAD => self.skeleton[1].min(self.skeleton[2]).min(self.body_content),
            _ => self.skeleton[2].min(self.body_content),
        };
        self.skeleton[slot] = self.skeleton[slot].min(index);
        let parent = self.tree.link(index).parent;
        let is_in_page =
            parent != NONE && page.name(parent) == Name::HTML && parent != self.skeleton[0];
        let is_fallback = parent != NONE && page.name(parent) == Name::NOFRAMES;
        // One stray thing at the top of the file is one mistake, however many tags it displaces.
        let is_echo = is_in_page
            || earlier == self.content
                && self.found.last().is_some_and(|last| {
                    earlier != NONE && last.span == page.span(earlier)
                        || last.rule == rules::UNEXPECTED_DOCTYPE
                });
        if earlier == NONE || is_echo || is_fallback || !self.is_whole_page || page.is_template() {
            return;
        }
        let shown = page.show(index);
        self.found.push(if vocabulary::is_skeleton(page.name(earlier)) {
            let message = format!(
                "this {shown} comes after the {} on line {}",
                page.show(earlier),
                page.line_of(earlier)
            );
            Finding::new(rules::MISPLACED_ELEMENT, page.span(index), message)
                .help("a page has one <html>, which holds one <head> and then one <body>")
        } else {
            let message = format!("this {} comes before {shown}", page.show(earlier));
            Finding::new(rules::MISPLACED_ELEMENT, page.span(earlier), message)
                .related(page.span(index), "a browser has started this element already")
                .help("move it into the head or the body")
        });
    }

    fn end_tag(&mut self, index: u32, name: Name) {
        let element = self.tree.link(index).partner;
        let is_outermost = element == NONE || self.skeleton.contains(&element);
        let is_at_fault = element != NONE && self.tree.link(element).is_at_fault;
        match name {
            Name::HEAD => self.head_end = index,
            Name::BODY | Name::HTML if self.is_whole_page && is_outermost && !is_at_fault => {
                self.page_end = index;
            }
            _ => {}
        }
    }

    fn doctype(&mut self, index: u32) {
        let (page, span) = (self.page, self.page.span(index));
        let earlier = self.content.min(self.doctype);
        self.doctype = self.doctype.min(index);
        if page.is_template() && (earlier != NONE || page.has_template_syntax(span)) {
            return;
        }
        // A pasted SVG file is reported at its XML declaration.
        let follows_declaration =
            index > 0 && page.span(index - 1).of(page.text).starts_with("<?xml");
        if earlier != NONE && follows_declaration {
            return;
        }
        if earlier != NONE {
            let finding =
                Finding::new(rules::UNEXPECTED_DOCTYPE, span, rules::UNEXPECTED_DOCTYPE.summary());
            return self.found.push(finding.related(page.span(earlier), "this comes before it"));
        }
        let mut is_malformed = false;
        let fields = DoctypeFields::read(span.of(page.masked), &mut |_| is_malformed = true);
        if !is_malformed && crate::tree_builder::quirks::mode_for(&fields) == QuirksMode::Quirks {
            let finding =
                Finding::new(rules::QUIRKY_DOCTYPE, span, rules::QUIRKY_DOCTYPE.summary());
            self.found.push(finding.help(DOCTYPE_HELP).replace(span, "<!doctype html>", false));
        }
    }

    fn want_doctype(&mut self) {
        let page = self.page;
        let first = self.skeleton.into_iter().min().unwrap_or(NONE);
        // In a template, the doctype may come from an include or from the page that it extends.
        let is_preceded =
            || page.has_template_syntax(Span { start: 0, end: page.span(first).start });
        let is_part = page.is_template() && self.skeleton[0] == NONE;
        if self.is_whole_page && self.doctype == NONE && first != NONE && !is_part && !is_preceded()
        {
            let message = "the page has no doctype, so browsers show it in quirks mode";
            let doctype = ["<!doctype html>", page.line_opening(1).0].concat();
            let finding = Finding::new(rules::MISSING_DOCTYPE, page.span(first), message);
            self.found.push(finding.help(DOCTYPE_HELP).insert(page.span(0).start, doctype, false));
        }
    }
}

const DOCTYPE_HELP: &str = "start the page with <!doctype html>, and check its layout afterwards";
