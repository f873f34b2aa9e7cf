//! What a browser will not leave in its parent: a cell outside a table, text directly in one, a
//! link in a link.

use super::{MISPLACED_ELEMENT, MISPLACED_IN_TABLE};
use crate::check::draft::Draft;
use crate::check::intent::{Element, Item, ItemId};
use crate::check::rules::Report;
use crate::spec::{Name, Traits};

/// What an element passes on to its content.
#[derive(Clone, Copy)]
struct Inherited<'t> {
    /// `None` at the top level.
    parent: Option<Element<'t>>,
    /// Where the parent ends.
    end: ItemId,
    /// The open element of each of [`Name::UNNESTABLE`] that is in scope.
    unnestable: [Option<ItemId>; Name::UNNESTABLE.len()],
    /// Whether the last child was misplaced, so that the next belongs to the same mistake.
    follows_misplaced: bool,
    /// Whether a row or cell that stands here is explained by what is around it.
    allows_table_parts: bool,
}

pub struct Nesting<'t> {
    /// The top level, and then the open elements.
    stack: Vec<Inherited<'t>>,
}

#[inline]
fn unnestable_index(name: Name) -> Option<usize> {
    Name::UNNESTABLE.iter().position(|&it| it == name)
}

/// Whether it holds shapes or formulas, and never HTML.
fn is_drawing(name: Name) -> bool {
    matches!(name, Name::SVG | Name::G | Name::MATH)
}

/// Whether a server or a compiler puts something else in the tag's place.
fn is_replaced(item: Item<'_>) -> bool {
    item.lower_case_name().contains(':') || item.as_element().is_some() && item.is_component()
}

impl<'t> Nesting<'t> {
    /// A snippet or a template may start with rows, as it may end up in a table.
    pub fn new(allows_table_parts: bool) -> Self {
        let (parent, unnestable, follows_misplaced) = Default::default();
        let top = Inherited {
            parent,
            end: ItemId::NEVER,
            unnestable,
            follows_misplaced,
            allows_table_parts,
        };
        Nesting { stack: vec![top] }
    }

    #[inline]
    fn current(&self) -> &Inherited<'t> {
        &self.stack[self.stack.len() - 1]
    }

    /// Leaves the elements that end before the item. Call it before [`Nesting::content`].
    #[inline]
    pub fn parent_of(&mut self, item: Item<'t>) -> Option<Element<'t>> {
        while self.current().end <= item.id() {
            self.stack.pop();
        }
        self.current().parent
    }

    #[inline]
    pub fn content(&mut self, item: Item<'t>, report: &mut Report) {
        let (name, parent) =
            (item.name(), self.current().parent.map_or(Name::NONE, |it| it.name()));
        let is_ordinary = !name.is(Traits::TABLE_PART | Traits::HEADING)
            && !parent.is(Traits::SETS_MODE)
            && !is_drawing(parent)
            && self.conflicting_ancestor(item).is_none();
        let is_misplaced = !is_ordinary && self.report_if_misplaced(item, parent, report);
        let innermost = self.stack.len() - 1;
        self.stack[innermost].follows_misplaced = is_misplaced;
        if let Some(element) = item.as_element().filter(|it| it.end() != it.id().next()) {
            self.enter(element, is_misplaced);
        }
    }

    #[inline]
    fn enter(&mut self, element: Element<'t>, is_misplaced: bool) {
        let (around, name) = (self.current(), element.name());
        // The content of a template, or of a prefixed element like `<c:if>`, may end up anywhere.
        let may_move = name == Name::TEMPLATE || !name.is_html() && is_replaced(*element);
        let is_inherited =
            around.allows_table_parts && around.parent.is_some() && !name.is(Traits::SETS_MODE);
        let depth = self.stack.len();
        self.stack.push(Inherited {
            parent: Some(element),
            end: element.end(),
            unnestable: around.unnestable,
            follows_misplaced: false,
            allows_table_parts: is_misplaced || element.is_at_fault() || may_move || is_inherited,
        });
        let unnestable = &mut self.stack[depth].unnestable;
        if name == Name::TEMPLATE || element.is_foreign() {
            unnestable.fill(None);
        } else if name.is(Traits::BOUNDS_SCOPE) {
            // A form stays open to a browser even across a table cell.
            for (open, name) in unnestable.iter_mut().zip(Name::UNNESTABLE) {
                open.take_if(|_| name != Name::FORM);
            }
        } else if let Some(index) = unnestable_index(name).filter(|_| !element.is_at_fault()) {
            unnestable[index] = Some(element.id());
        }
    }

    /// The open element that this one cannot be inside: `<a><a>`, or `<select><input>`.
    #[inline]
    fn conflicting_ancestor(&self, item: Item<'t>) -> Option<Element<'t>> {
        let name = if item.name() == Name::INPUT { Name::SELECT } else { item.name() };
        let outer = self.current().unnestable[unnestable_index(name)?]?;
        (!item.is_foreign()).then(|| item.tree().element(outer))
    }

    /// Tells whether the item is misplaced, even if another diagnostic already explains that.
    #[inline(never)]
    fn report_if_misplaced(&self, item: Item<'t>, parent_name: Name, report: &mut Report) -> bool {
        let (tree, parent) = (item.tree(), self.current().parent);
        let draft = match parent {
            _ if item.name().is(Traits::TABLE_PART) => self.table_part(item, parent_name),
            Some(parent) if parent_name.holds_only_table_parts() => outside_cell(item, parent),
            _ => self.ended_ancestor(item).map(|outer| inside(item, outer)),
        };
        let Some(draft) = draft else { return false };
        let is_explained = self.current().follows_misplaced
            || item.is_at_fault()
            || parent.is_some_and(|parent| parent.is_at_fault());
        let depends_on_logic =
            tree.logic_may_open_or_close(parent_name) || tree.logic_may_open_or_close(item.name());
        // What `{% set a %}` captures is printed elsewhere.
        let is_captured = tree.template_pieces().is_in_literal(item.span().start)
            && parent.is_some_and(|parent| !item.is_in_same_branch(*parent));
        if !is_explained && !depends_on_logic && !is_captured {
            report.push(draft);
        }
        true
    }

    fn table_part(&self, part: Item<'t>, parent: Name) -> Option<Draft> {
        let (tree, is_cell) = (part.tree(), matches!(part.name(), Name::TD | Name::TH));
        let (problem, help) = if parent.holds_only_table_parts() {
            if !is_cell || parent == Name::TR || tree.is_template() {
                return None;
            }
            ("is not in a row", "put a <tr> around the cells")
        } else if self.current().allows_table_parts || tree.logic_may_open_or_close(Name::TABLE) {
            return None;
        } else {
            (
                "is not directly in a table, so a browser drops or moves the tag",
                "put it in a <table>",
            )
        };
        Some(
            MISPLACED_ELEMENT.at(part.span(), format!("this {} {problem}", part.show())).help(help),
        )
    }

    /// What a browser ends for this item: an unnestable element, `<h1><h2>` or `<svg><p>`.
    fn ended_ancestor(&self, item: Item<'t>) -> Option<Element<'t>> {
        let ends_parent = |parent: &Element<'_>| {
            item.name().is(Traits::HEADING) && parent.name().is(Traits::HEADING)
                || is_drawing(parent.name()) && item.name().is(Traits::LEAVES_FOREIGN)
        };
        match item.name().cannot_nest() || item.name() == Name::INPUT {
            true => self.conflicting_ancestor(item),
            false => self.current().parent.filter(ends_parent),
        }
    }
}

fn outside_cell(item: Item<'_>, parent: Element<'_>) -> Option<Draft> {
    let kind = || item.as_element()?.value("type");
    let effect = match item.name() {
        Name::SCRIPT | Name::STYLE | Name::TEMPLATE => return None,
        Name::INPUT if kind().is_some_and(|it| it.eq_ignore_ascii_case("hidden")) => return None,
        _ if is_replaced(item) => return None,
        // Text may be the body of a macro or a translation, which is printed elsewhere.
        Name::NONE if !item.is_in_same_branch(*parent) => return None,
        Name::FORM => "a browser leaves it empty",
        Name::TABLE => "a browser ends the outer table here",
        _ => "a browser moves it out, to before the table",
    };
    let message = format!("this {} is in a table but not in a cell: {effect}", item.show());
    let draft = MISPLACED_IN_TABLE
        .at(item.span(), message)
        .related(parent.span(), format!("directly inside this {}", parent.show()));
    Some(draft.help("put it in a <td> or <caption>, or outside the table"))
}

fn inside(item: Item<'_>, outer: Element<'_>) -> Draft {
    let (shown, around) = (item.show(), outer.show());
    let effect =
        if item.name() == Name::FORM { "drops this tag" } else { "ends the outer one here" };
    MISPLACED_ELEMENT
        .at(item.span(), format!("{shown} cannot be inside {around}: a browser {effect}"))
        .related(outer.span(), "still open")
        .help(format!("close the {around} first"))
}
