//! Elements that lack their end tag, and where that belongs.

use super::page_part::PagePart;
use super::{Context, Family, Report, placement};
use crate::check::draft::Draft;
use crate::check::intent::{
    Element, IntendedTree, Item, Kind, PairingFault, SyntaxFault, Unclosed,
};
use crate::check::rule::declare_rules;
use crate::spec::{Name, Traits};

declare_rules! {
    Markup, on by default;
    Error "unclosed-element" as UNCLOSED_ELEMENT: "an element has no end tag" {
        reason: "A browser gives the element its parent's end tag, or ends it much later, so what \
            follows lands inside it and takes its styles.",
        bad: "<div><span>Leek</div>",
        good: "<div><span>Leek</span></div>",
    }
}

/// A deeper line is not copied into a fix, which keeps the output linear.
const DEEPEST_INDENT: u32 = 400;

pub struct UnclosedElements<'t> {
    tree: &'t IntendedTree<'t>,
    part: PagePart,
    /// In a strict check, the items that are at fault. `None` if end tags may be left out.
    faulty_if_strict: Option<Vec<Item<'t>>>,
}

impl<'t> Family<'t> for UnclosedElements<'t> {
    fn new(Context { tree, is_strict, .. }: Context<'t>) -> Self {
        let faulty = || tree.items().filter(|item| item.is_at_fault()).collect();
        let faulty_if_strict = (is_strict || tree.is_served_as_xml()).then(faulty);
        UnclosedElements { tree, part: PagePart::of(tree), faulty_if_strict }
    }

    fn syntax_fault(&mut self, fault: SyntaxFault, report: &mut Report) {
        let SyntaxFault::UnclosedRawText { element, end, markup_starts_line } = fault else {
            return;
        };
        let element = self.tree.element(element);
        let (start_tag, end_tag) = (element.show(), element.show_end_tag());
        let message = format!("this {start_tag} is never closed, so it takes in what follows");
        let is_sure = element.name() == Name::TITLE && markup_starts_line;
        let draft = UNCLOSED_ELEMENT.at(element.span(), message).label("opened here");
        let help = format!("add {end_tag} on line {}", self.tree.line(end));
        report.push(draft.help(help).insert(end, end_tag, is_sure));
    }

    fn pairing_fault(&mut self, fault: &PairingFault, report: &mut Report) {
        let PairingFault::Unclosed(unclosed) = fault else { return };
        let element = self.tree.element(unclosed.element);
        if element.logic_may_supply_partner() || unclosed.lasts_to_the_end && self.may_stay_open() {
            return;
        }
        let mut draft = missing_end_tag(element, unclosed);
        // In a snippet, an end tag that comes after the element shows that it was meant to end.
        let may_go_on = self.tree.is_template() || element.after().is_none();
        if unclosed.lasts_to_the_end && may_go_on && self.part.lacks_top() {
            draft.offer_other_reading("another part of the page may close it");
        }
        report.push(draft);
    }

    /// Reports an end tag that HTML lets be left out, in a strict check.
    #[inline]
    fn element(&mut self, element: Element<'t>, report: &mut Report) {
        let Some(faulty) = &self.faulty_if_strict else { return };
        let omits_end_tag = element.kind() == Kind::Start
            && element.end_tag().is_none()
            && element.name().has_optional_end();
        if !omits_end_tag
            || element.is_at_fault()
            || element.logic_may_supply_partner()
            || element.after().is_none() && self.may_stay_open()
        {
            return;
        }
        let next_faulty = faulty.get(faulty.partition_point(|it| it.is_before(*element)));
        let holds_fault = next_faulty.is_some_and(|&it| !element.ends_before(it));
        let message = format!("this {} has no end tag of its own", element.show());
        let draft = UNCLOSED_ELEMENT.at(element.span(), message).label("opened here");
        report.push(with_end_tag(draft, element, element.stays_in_one_branch() && !holds_fault));
    }
}

impl UnclosedElements<'_> {
    /// Whether the end of this file is not the end of the page: a header leaves elements open
    /// for its footer.
    fn may_stay_open(&self) -> bool {
        self.tree.is_cut_short() || self.tree.is_template() && self.part == PagePart::Top
    }
}

fn missing_end_tag(element: Element<'_>, unclosed: &Unclosed) -> Draft {
    let (tree, message) = (element.tree(), format!("this {} is never closed", element.show()));
    let mut draft = UNCLOSED_ELEMENT
        .at(element.span(), message)
        .label("opened here")
        .guess(unclosed.is_guess());
    for &other in &unclosed.alternatives {
        draft = draft.related(tree.item(other).span(), "or it may be this one");
    }
    if !unclosed.is_guess() {
        if let Some((end_tag, why)) = unclosed.owner.and_then(|it| evidence(tree.element(it))) {
            draft = draft.related(end_tag.span(), why);
        } else if let Some(next) = element.after().filter(|next| next.kind() == Kind::End) {
            draft =
                draft.related(next.span(), format!("{} comes while it is still open", next.show()));
        }
    }
    let is_sure = unclosed.is_clear() && is_end_plain(element) && element.stays_in_one_branch();
    with_end_tag(draft, element, is_sure).hiding(placement::RULES, element.whole_span())
}

/// The end tag that a browser gives to the unclosed element, and why it seems to be `owner`'s.
fn evidence(owner: Element<'_>) -> Option<(Item<'_>, String)> {
    let (end_tag, shown, line) = (owner.end_tag()?, owner.describe(), owner.line());
    let why = if owner.is_named_after(end_tag) {
        format!("its comment names {shown} on line {line}, so it probably belongs to that one")
    } else if end_tag.layout().starts_line && owner.lines_up_with(end_tag) {
        format!("lines up with {shown} on line {line}, so it probably belongs to that one")
    } else {
        format!("probably belongs to {shown} on line {line}")
    };
    Some((end_tag, why))
}

/// Whether there is only one sensible place for the end tag.
fn is_end_plain(element: Element<'_>) -> bool {
    let (open, last, name) = (element.layout(), element.last_item(), element.name());
    let is_last_child = element.after().is_none_or(|next| next.kind() == Kind::End);
    // `<li><span>Leek</li>`. A `<b>` before several lines may have been meant for only a few words.
    let is_first_child = element.previous() == element.parent().map(|parent| *parent);
    let fills_parent = is_first_child && is_last_child && element.children().nth(1).is_none();
    if fills_parent && !(name.is(Traits::FORMATTING) && last.layout().last_line > open.line) {
        return true;
    }
    let is_indented = element.parent().is_some_and(|it| it.layout().indent < open.indent);
    // What follows starts a line: level with the element, or further out if it ends the parent.
    let is_followed_well = element.after().map(Item::layout).is_none_or(|after| {
        let is_in_place = match is_last_child {
            true => after.indent < open.indent || element.parent().is_none(),
            false => after.indent == open.indent,
        };
        after.starts_line && is_in_place
    });
    let is_in_tidy_parent = element.parent().is_none_or(|parent| {
        parent.name().is_skeleton()
            || is_indented && parent.end_tag().is_none_or(|end_tag| parent.lines_up_with(end_tag))
    });
    if !open.starts_line || !is_followed_well || !is_in_tidy_parent {
        return false;
    }
    if last.layout().last_line > open.last_line
        && let Some(first) = element.children().next().map(Item::layout)
    {
        // Its children stand one below the other, one step in.
        let mut children = element.children().map(Item::layout);
        return first.starts_line
            && first.indent > open.indent
            && children.all(|child| child.indent == first.indent || !child.starts_line);
    }
    // `<b>Leek soup is hot`: what starts a line of prose may end anywhere in it.
    let is_prose = !name.is(Traits::BLOCK) && last.kind() == Kind::Text;
    (is_indented || name.is(Traits::HEADING)) && !is_prose
}

/// Adds the help and the fix. The end tag gets a line of its own if the content has.
fn with_end_tag(draft: Draft, element: Element<'_>, is_sure: bool) -> Draft {
    let (tree, at, open) = (element.tree(), element.whole_span().end, element.layout());
    let (shown, line) = (element.show_end_tag(), tree.line(at - 1));
    let end_tag = format!("</{}>", element.written_name());
    let has_lines_of_its_own = open.starts_line
        && element.children().next().is_some_and(|first| first.layout().starts_line)
        && element.after().is_none_or(|next| next.layout().starts_line);
    let hedge = if is_sure { "" } else { ", probably" };
    if !has_lines_of_its_own
        || element.name().is(Traits::PREFORMATTED)
        || open.indent > DEEPEST_INDENT
    {
        let help = format!("add {shown}{hedge} on line {line}");
        return draft.help(help).insert(at, end_tag, is_sure);
    }
    let (line_end, indentation) = tree.line_end_and_indentation(element.line());
    let help = format!("add {shown}{hedge} after line {line}");
    draft.help(help).insert(at, [line_end, indentation, &end_tag].concat(), is_sure)
}
