//! End tags that close nothing, come too early or too late, or have the wrong name.

use super::page_part::PagePart;
use super::placement::{self, MISPLACED_ELEMENT};
use super::{Context, Family, Report};
use crate::check::Rule;
use crate::check::draft::Draft;
use crate::check::intent::{
    Element, IntendedTree, Item, Kind, PairingFault, Stray, SyntaxFault, spelling,
};
use crate::check::rule::declare_rules;
use crate::spec::{Name, Traits};

declare_rules! {
    Markup, on by default;
    Error "stray-end-tag" as STRAY_END_TAG: "an end tag has no start tag" {
        reason: "A browser ignores the tag, or closes another element of that name too early. \
            Often a start tag was deleted.",
        bad: "<p>Leek</p></div>",
        good: "<p>Leek</p>",
    }
    Error "misnested-tag" as MISNESTED_TAG: "two elements overlap" {
        reason: "Elements form a tree, so the inner one has to end first. A browser mends an \
            overlap by closing and copying elements.",
        bad: "<b><i>Leek</b></i>",
        good: "<b><i>Leek</i></b>",
    }
    Error "mismatched-end-tag" as MISMATCHED_END_TAG:
        "an end tag is misspelt, has the wrong name or lacks its slash" {
        reason: "A browser does not take it for the element's end tag, so the element stays open.",
        bad: "<div>Leek</dvi>",
        good: "<div>Leek</div>",
    }
    Error "already-closed" as ALREADY_CLOSED:
        "an end tag comes after something else has closed its element" {
        reason: "Some start tags end an open element: a list ends a paragraph. What follows is \
            outside the element, and a late `</p>` makes an empty paragraph.",
        bad: "<p>You need:<ol><li>water</ol></p>",
        good: "<p>You need:</p><ol><li>water</ol>",
    }
}

pub struct EndTags<'t> {
    tree: &'t IntendedTree<'t>,
    /// Worked out at the first stray end tag.
    part: Option<PagePart>,
}

impl<'t> Family<'t> for EndTags<'t> {
    const ALSO_REPORTS: &'static [Rule] = &[MISPLACED_ELEMENT];

    fn new(Context { tree, .. }: Context<'t>) -> Self {
        EndTags { tree, part: None }
    }

    fn syntax_fault(&mut self, fault: SyntaxFault, report: &mut Report) {
        let SyntaxFault::RawTextEndLacksSlash { element, typo } = fault else { return };
        let element = self.tree.element(element);
        let (wrong, right) = (element.show(), element.show_end_tag());
        let draft =
            MISMATCHED_END_TAG.at(typo, format!("this {wrong} was probably meant to be {right}"));
        report.push(draft.help("add the slash").insert(typo.start + 1, "/", true));
    }

    fn pairing_fault(&mut self, fault: &PairingFault, report: &mut Report) {
        let tree = self.tree;
        let is_certain =
            |tags: [_; 2]| !tags.iter().any(|&it| tree.item(it).logic_may_supply_partner());
        match *fault {
            PairingFault::Stray(ref stray) => report.extend(self.stray(stray)),
            PairingFault::Misnested { end, inner } if is_certain([end, inner]) => {
                report.push(misnested(tree.item(end), tree.element(inner)));
            }
            PairingFault::Mismatched { element, end } if is_certain([element, end]) => {
                let element = tree.element(element);
                let draft = mismatched(element, tree.item(end));
                report.push(draft.hiding(placement::RULES, element.whole_span()));
            }
            PairingFault::EndedEarly { element, by, inner }
                if !tree.is_xml() && !tree.has_components() && is_certain([element, by]) =>
            {
                let inner = inner.map(|inner| tree.element(inner));
                report.extend(ended_early(tree.element(element), tree.item(by), inner));
            }
            _ => {}
        }
    }
}

impl EndTags<'_> {
    fn stray(&mut self, stray: &Stray) -> Option<Draft> {
        let (tree, tag) = (self.tree, self.tree.item(stray.tag));
        let part = *self.part.get_or_insert_with(|| PagePart::of(tree));
        let is_at_top = tag.parent().is_none();
        // A footer closes what its header has opened.
        let is_in_footer = tree.is_template() && part == PagePart::Bottom;
        if tag.logic_may_supply_partner() || is_in_footer && is_at_top {
            return None;
        }
        let is_void = tag.name().is(Traits::VOID);
        let mut draft = if is_void { end_tag_of_void(tag) } else { without_start_tag(tag, stray) };
        // An inline end tag in the middle of a snippet is hardly one for another file's element.
        let is_inner_inline = !tag.name().is(Traits::BLOCK | Traits::TABLE_PART)
            && tag.previous().and(tag.next()).is_some();
        let may_have_header = part == PagePart::Bottom
            || part.lacks_top() && (tree.is_template() || !is_inner_inline);
        if is_at_top && may_have_header && !is_void {
            draft.offer_other_reading("another part of the page may open it");
        } else if follows_broken_start_tag(tag) {
            draft.offer_other_reading("its start tag may lack the `<`");
        }
        Some(draft)
    }
}

/// Whether the text before an end tag reads like `div class="a">`.
fn follows_broken_start_tag(end_tag: Item<'_>) -> bool {
    let Some(text) = end_tag.previous().filter(|it| it.kind() == Kind::Text) else { return false };
    let head = text.source().split_once('>').map_or("", |(head, _)| head);
    head.split_ascii_whitespace().any(|word| word.eq_ignore_ascii_case(end_tag.written_name()))
}

fn end_tag_of_void(tag: Item<'_>) -> Draft {
    let (end_tag, is_break) = (tag.show(), tag.name() == Name::BR);
    let start_tag = end_tag.replacen('/', "", 1);
    let message = format!("{start_tag} has no content, so there is no {end_tag}");
    let draft = STRAY_END_TAG.at(tag.span(), message);
    let follows_start_tag =
        tag.previous().and_then(Item::as_element).is_some_and(|it| it.name() == tag.name());
    // A browser reads `</br>` as `<br>`.
    if is_break && !follows_start_tag {
        return draft.help(format!("write {start_tag}")).replace(tag.span(), start_tag, true);
    }
    // In a feed, `<link>` and `<source>` do have content.
    let may_be_xml =
        !follows_start_tag && matches!(tag.name(), Name::LINK | Name::META | Name::SOURCE);
    with_removal(draft.help("remove it"), tag, !is_break && !may_be_xml)
}

fn without_start_tag(tag: Item<'_>, stray: &Stray) -> Draft {
    let (end_tag, name, is_guess) = (tag.show(), tag.name(), !stray.alternatives.is_empty());
    let start_tag = end_tag.replacen('/', "", 1);
    let mut draft = STRAY_END_TAG
        .at(tag.span(), format!("this {end_tag} has no {start_tag} to close"))
        .guess(is_guess)
        .help(format!("remove it, or add the {start_tag} that is missing"));
    for &other in &stray.alternatives {
        draft = draft.related(tag.tree().item(other).span(), "or it may be this one");
    }
    // A browser makes an empty paragraph of `</p>`, and lets any heading close any other.
    let is_ignored = !stray.has_effect && name != Name::P && !name.is(Traits::HEADING);
    with_removal(draft, tag, is_ignored && !is_guess)
}

/// Adds a fix that removes the tag, and its line too if it has one to itself.
fn with_removal(draft: Draft, tag: Item<'_>, is_sure: bool) -> Draft {
    let (text, mut span) = (tag.tree().text(), tag.span());
    let before = &text[..span.start as usize];
    let ends_line = text[span.end as usize..].starts_with(['\r', '\n']);
    if tag.layout().starts_line && ends_line {
        let line = before.trim_end_matches([' ', '\t']);
        let line = line.strip_suffix('\n').unwrap_or(line);
        span.start = line.strip_suffix('\r').unwrap_or(line).len() as u32;
    }
    // Its neighbours could join into a tag or a character reference: `&am</x>p;`.
    let word = before.bytes().rev().take(32).find(|&it| !it.is_ascii_alphanumeric() && it != b'#');
    let would_join = word == Some(b'&') || before.ends_with(['<', '{']);
    draft.replace(span, "", is_sure && !would_join)
}

fn misnested(early: Item<'_>, inner: Element<'_>) -> Draft {
    let (outer_end, inner_start) = (early.show(), inner.show());
    let message = format!("this {outer_end} comes before the {inner_start} inside it is closed");
    let draft = MISNESTED_TAG
        .at(early.span(), message)
        .related(inner.span(), "still open")
        .help(format!("put {} before {outer_end}", inner.show_end_tag()));
    let Some(late) = inner.end_tag() else { return draft };
    let draft = draft.related(late.span(), "closed only here");
    if early.next() != Some(late) {
        return draft;
    }
    let outer = early.closed_element().unwrap_or(inner);
    draft
        .replace(early.span(), late.source().to_owned(), true)
        .replace(late.span(), early.source().to_owned(), true)
        .hiding(placement::RULES, outer.whole_span())
}

fn mismatched(element: Element<'_>, end: Item<'_>) -> Draft {
    let (start_tag, wrong, right) = (element.show(), end.show(), element.show_end_tag());
    let at_end = |message| {
        let draft = MISMATCHED_END_TAG.at(end.span(), message);
        draft.related(element.span(), "opened here").help(format!("write {right}"))
    };
    if end.kind() != Kind::End {
        // Headings never nest, and `<a/>` has the slash in the wrong place.
        let is_sure = end.name().is(Traits::HEADING) || end.kind() == Kind::Slashed;
        return at_end(format!("this {wrong} was probably meant to be {right}")).replace(
            end.span(),
            format!("</{}>", element.written_name()),
            is_sure,
        );
    }
    let is_typo = spelling::is_one_typo_apart(element.lower_case_name(), end.lower_case_name());
    let (is_start_real, is_end_real) = (element.name().is_html(), end.name().is_html());
    if is_typo && is_end_real && !is_start_real {
        let name = end.written_name().to_owned();
        let message = format!("this {start_tag} is closed by {wrong}, so it is probably misspelt");
        return MISMATCHED_END_TAG
            .at(element.span(), message)
            .related(end.span(), "closed here")
            .help(format!("write <{name}>"))
            .replace(element.name_span(), name, true);
    }
    let are_headings = element.name().is(Traits::HEADING) && end.name().is(Traits::HEADING);
    let is_sure = are_headings || is_typo && is_start_real && !is_end_real;
    at_end(format!("this {wrong} does not match the {start_tag} on line {}", element.line()))
        .replace(end.name_span(), element.written_name().to_owned(), is_sure)
}

fn ended_early(element: Element<'_>, by: Item<'_>, inner: Option<Element<'_>>) -> Option<Draft> {
    let (shown, closer) = (element.show(), by.show());
    let (opened, closed) = (element.line(), by.line());
    let help = match element.name() {
        Name::HEAD => {
            let message =
                format!("this {closer} cannot be in the head: a browser starts the body here");
            return Some(MISPLACED_ELEMENT.at(by.span(), message).help("move it into the body"));
        }
        Name::P => format!("a paragraph cannot hold {closer}: end it first, or make it a <div>"),
        _ => format!("end the {shown} before the {closer}"),
    };
    if let Some(end_tag) = element.end_tag() {
        let message =
            format!("the {closer} on line {closed} already closed the {shown} from line {opened}");
        let draft = ALREADY_CLOSED
            .at(end_tag.span(), message)
            .label("nothing is left for this to close")
            .related(element.span(), "opened here")
            .related(by.span(), format!("a browser ends the {shown} here"));
        return Some(draft.help(help));
    }
    let inner = inner?;
    let message = format!(
        "this {closer} ends the {shown} from line {opened} while its {} is still open",
        inner.show()
    );
    Some(MISPLACED_ELEMENT.at(by.span(), message).related(inner.span(), "still open").help(help))
}
