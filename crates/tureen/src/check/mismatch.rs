//! Reporting the tags that do not pair up.

use super::branches::Branches;
use super::diagnostic::{Finding, quote};
use super::page::{Kind, NONE, Page};
use super::pairing::{Fault, Stray, Tree};
use super::{rules, unclosed, vocabulary};
use crate::names::{Name, Traits};
use crate::source::Span;

pub(super) fn report(
    page: &Page<'_>,
    tree: &Tree,
    branches: &Branches,
    is_strict: bool,
    found: &mut Vec<Finding>,
) {
    let excused = |tag| branches.excuses(page, tag);
    let (half, is_part) = (Half::of(page), !has_outer(page, Kind::Start));
    let ends_page = is_part && has_outer(page, Kind::End);
    let is_left_open = page.is_cut_short || half == Some(Half::Header);
    for fault in &tree.faults {
        found.extend(match *fault {
            Fault::Unclosed(ref it) if excused(it.element) => None,
            Fault::Unclosed(ref it) if is_left_open && it.lasts_to_the_end => None,
            Fault::Unclosed(ref it) => {
                let mut finding = unclosed::missing_end_tag(page, tree, branches, it);
                if it.lasts_to_the_end && page.is_template() && is_part {
                    finding.doubt("another template may close it");
                }
                Some(finding)
            }
            Fault::Stray(ref it) if excused(it.tag) => None,
            Fault::Stray(ref it)
                if half == Some(Half::Footer) && tree.link(it.tag).parent == NONE =>
            {
                None
            }
            Fault::Stray(ref it) => {
                let mut finding = stray(page, it);
                let is_at_top =
                    tree.link(it.tag).parent == NONE && !page.name(it.tag).is(Traits::VOID);
                if is_at_top && (is_part && page.is_template() || ends_page) {
                    finding.doubt("another part of the page may open it");
                } else if follows_broken_start_tag(page, it.tag) {
                    finding.doubt("its start tag may lack the `<`");
                }
                Some(finding)
            }
            Fault::Misnested { end, inner } if excused(end) || excused(inner) => None,
            Fault::Misnested { end, inner } => Some(misnested(page, tree, end, inner)),
            Fault::Mismatched { element } => {
                let end = tree.link(element).partner;
                (!excused(element) && !excused(end)).then(|| mismatched(page, element, end))
            }
            Fault::EndedEarly { element, by, inner } => {
                let is_certain = !page.is_xml && !excused(element) && !excused(by);
                ended_early(page, tree, element, by, inner).filter(|_| is_certain)
            }
        });
    }
    let mut next_fault = NONE;
    for (index, mark) in page.marks.iter().enumerate().rev() {
        let (index, link) = (index as u32, &tree.links[index]);
        if mark.kind == Kind::Slashed && !(link.is_at_fault && link.partner < index) {
            found.extend(slashed(page, tree, index));
        } else if link.is_at_fault {
            next_fault = index;
        } else if is_strict && mark.kind == Kind::Start && link.partner == NONE {
            let is_excused = excused(index) || is_left_open && link.next == page.len();
            if !is_excused && vocabulary::has_optional_end(mark.name) {
                let holds_fault = next_fault < link.next;
                found.push(unclosed::omitted_end_tag(page, tree, branches, index, holds_fault));
            }
        }
    }
}

/// A template that holds only the top or the bottom of a page.
#[derive(Clone, Copy, PartialEq)]
enum Half {
    Header,
    Footer,
}

impl Half {
    fn of(page: &Page<'_>) -> Option<Half> {
        if !page.is_template() {
            return None;
        }
        match (has_outer(page, Kind::Start), has_outer(page, Kind::End)) {
            (true, false) => Some(Half::Header),
            (false, true) => Some(Half::Footer),
            _ => None,
        }
    }
}

fn has_outer(page: &Page<'_>, kind: Kind) -> bool {
    page.marks.iter().any(|mark| mark.kind == kind && matches!(mark.name, Name::HTML | Name::BODY))
}

/// Whether the text before an end tag reads like `div class="a">`.
fn follows_broken_start_tag(page: &Page<'_>, end_tag: u32) -> bool {
    let Some(before) = end_tag.checked_sub(1).filter(|&it| page.mark(it).kind == Kind::Text) else {
        return false;
    };
    let head = page.span(before).of(page.text).split_once('>').map_or("", |(head, _)| head);
    head.split_ascii_whitespace().any(|word| word.eq_ignore_ascii_case(page.written_name(end_tag)))
}

fn stray(page: &Page<'_>, stray: &Stray) -> Finding {
    let (tag, name) = (stray.tag, page.name(stray.tag));
    let (span, end_tag) = (page.span(tag), page.show(tag));
    let start_tag = end_tag.replacen('/', "", 1);
    let follows_start_tag =
        tag > 0 && page.name(tag - 1) == name && page.mark(tag - 1).is_element();
    if name.is(Traits::VOID) {
        let message = format!("{start_tag} has no content, so there is no {end_tag}");
        let finding = Finding::new(rules::STRAY_END_TAG, span, message);
        if name == Name::BR && !follows_start_tag {
            return finding.help(format!("write {start_tag}")).replace(span, start_tag, true);
        }
        return remove(finding.help("remove it"), page, tag, name != Name::BR);
    }
    let message = format!("this {end_tag} has no {start_tag} to close");
    let mut finding = Finding::new(rules::STRAY_END_TAG, span, message)
        .guess(!stray.rivals.is_empty())
        .help(format!("remove it, or add the {start_tag} that is missing"));
    for &rival in &stray.rivals {
        finding = finding.related(page.span(rival), "or it may be this one");
    }
    // A browser makes an empty paragraph of `</p>`, and lets any heading close any other.
    let is_ignored = !stray.has_effect && name != Name::P && !name.is(Traits::HEADING);
    remove(finding, page, tag, is_ignored && stray.rivals.is_empty())
}

/// Takes the tag's line too, if it has one to itself.
fn remove(finding: Finding, page: &Page<'_>, tag: u32, is_sure: bool) -> Finding {
    let mut span = page.span(tag);
    let before = &page.text[..span.start as usize];
    let ends_line = page.text[span.end as usize..].starts_with(['\r', '\n']);
    if page.place(tag).starts_line && ends_line {
        let line = before.trim_end_matches([' ', '\t']);
        let line = line.strip_suffix('\n').unwrap_or(line);
        span.start = line.strip_suffix('\r').unwrap_or(line).len() as u32;
    }
    // Its neighbours could join into a tag or a character reference.
    let word = before.bytes().rev().take(32).find(|&it| !it.is_ascii_alphanumeric() && it != b'#');
    let would_join = word == Some(b'&') || before.ends_with(['<', '{']);
    finding.replace(span, "", is_sure && !would_join)
}

fn misnested(page: &Page<'_>, tree: &Tree, end: u32, inner: u32) -> Finding {
    let (outer_end, inner_start) = (page.show(end), page.show(inner));
    let message = format!("this {outer_end} comes before the {inner_start} inside it is closed");
    let finding = Finding::new(rules::MISNESTED_TAG, page.span(end), message)
        .related(page.span(inner), "still open")
        .help(format!("put {} before {outer_end}", page.show_end(inner)));
    let late = tree.link(inner).partner;
    if late == NONE {
        return finding;
    }
    let finding = finding.related(page.span(late), "closed only here");
    if late != end + 1 {
        return finding;
    }
    let (first, second) = (page.span(end), page.span(late));
    let gap = Span { start: first.end, end: second.start };
    let swapped = [second, gap, first].map(|part| part.of(page.text)).concat();
    finding.replace(Span { end: second.end, ..first }, swapped, true)
}

fn mismatched(page: &Page<'_>, element: u32, end: u32) -> Finding {
    let (start_tag, wrong, right) = (page.show(element), page.show(end), page.show_end(element));
    let line = page.line_of(element);
    let at_end = |message| {
        Finding::new(rules::MISMATCHED_END_TAG, page.span(end), message)
            .related(page.span(element), "opened here")
    };
    if page.mark(end).kind != Kind::End {
        let is_sure = page.name(end).is(Traits::HEADING) || page.mark(end).kind == Kind::Slashed;
        return at_end(format!("this {wrong} was probably meant to be {right}"))
            .help(format!("write {right}"))
            .replace(page.span(end), format!("</{}>", page.written_name(element)), is_sure);
    }
    let is_real = |tag| vocabulary::is_html(page.name(tag));
    let is_typo =
        vocabulary::is_one_slip_apart(page.lower_case_name(element), page.lower_case_name(end));
    if is_typo && is_real(end) && !is_real(element) {
        let name = page.written_name(end).to_owned();
        let message = format!("this {start_tag} is closed by {wrong}, so it is probably misspelt");
        return Finding::new(rules::MISMATCHED_END_TAG, page.span(element), message)
            .related(page.span(end), "closed here")
            .help(format!("write <{name}>"))
            .replace(page.name_span(element), name, true);
    }
    let are_headings = [element, end].iter().all(|&tag| page.name(tag).is(Traits::HEADING));
    let is_sure = are_headings || is_typo && is_real(element) && !is_real(end);
    at_end(format!("this {wrong} does not match the {start_tag} on line {line}"))
        .help(format!("write {right}"))
        .replace(page.name_span(end), page.written_name(element).to_owned(), is_sure)
}

fn ended_early(
    page: &Page<'_>,
    tree: &Tree,
    element: u32,
    by: u32,
    inner: Option<u32>,
) -> Option<Finding> {
    let (shown, closer) = (page.show(element), page.show(by));
    let (opened, closed) = (page.line_of(element), page.line_of(by));
    let end = tree.link(element).partner;
    if page.name(element) == Name::HEAD {
        let message =
            format!("this {closer} cannot be in the head: a browser starts the body here");
        let finding = Finding::new(rules::MISPLACED_ELEMENT, page.span(by), message);
        return Some(finding.help("move it into the body"));
    }
    let help = match page.name(element) {
        Name::P => format!("a paragraph cannot hold {closer}: end it first, or make it a <div>"),
        _ => format!("end the {shown} before the {closer}"),
    };
    if end != NONE {
        let message =
            format!("the {closer} on line {closed} already closed the {shown} from line {opened}");
        let finding = Finding::new(rules::ALREADY_CLOSED, page.span(end), message)
            .label("nothing is left for this to close")
            .related(page.span(element), "opened here")
            .related(page.span(by), format!("a browser ends the {shown} here"));
        return Some(finding.help(help));
    }
    let inner = inner?;
    let message = format!(
        "this {closer} ends the {shown} from line {opened} while its {} is still open",
        page.show(inner)
    );
    let finding = Finding::new(rules::MISPLACED_ELEMENT, page.span(by), message);
    Some(finding.related(page.span(inner), "still open").help(help))
}

fn slashed(page: &Page<'_>, tree: &Tree, element: u32) -> Option<Finding> {
    let (mark, has_end_tag) = (page.mark(element), tree.link(element).partner != NONE);
    let last = page.tape.attributes_in(mark.attributes).last();
    let slash = mark.span.end - 2;
    if let Some(last) = last.filter(|last| last.value.end > slash) {
        let (value, name) = (quote(last.value.of(page.text)), quote(page.written_name(element)));
        let message =
            format!("the slash is part of the value \"{value}\", so {name} is still open");
        let finding = Finding::new(rules::SLASH_IN_VALUE, last.span(page.masked), message);
        let finding = finding.help("put a space before the slash, or quote the value");
        return (!has_end_tag).then(|| finding.insert(slash, " ", last.value.len() > 1));
    }
    let (start_tag, end_tag) = (page.show(element), page.show_end(element));
    let message = format!("`/>` does not close {start_tag}: a browser ignores the slash");
    let finding = Finding::new(rules::SELF_CLOSING, mark.span, message);
    if !mark.span.of(page.masked).ends_with("/>") {
        return None;
    }
    let ending =
        Span::new(page.text[..slash as usize].trim_ascii_end().len(), mark.span.end as usize);
    Some(if has_end_tag {
        finding.help("remove the slash").replace(ending, ">", true)
    } else {
        let closed = format!("></{}>", page.written_name(element));
        finding.help(format!("write {start_tag}{end_tag}")).replace(ending, closed, true)
    })
}
