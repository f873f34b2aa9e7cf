//! The children that an element needs, and their order.

use super::content_models::TEXT_NOT_ALLOWED;
use super::skeleton::REPEATED_ELEMENT;
use super::templates::{self, go_together};
use crate::check::Rule;
use crate::check::draft::Draft;
use crate::check::intent::{Element, Item, Kind};
use crate::check::rule::declare_rules;
use crate::check::rules::{Context, Family, Report};
use crate::source::Span;
use crate::spec::content::{Categories, Model, Place, is_own_child, place_among_children};
use crate::spec::{Name, Traits};
use crate::tokenizer::Decoding;

declare_rules! {
    Conformance, off by default;
    Error "missing-child" as MISSING_CHILD: "this element lacks a child that it needs" {
        reason: "A `<picture>` shows nothing without its `<img>`, a term means nothing without its \
            description, and a page without a `<title>` has no name in tabs and search results.",
        bad: "<details><p>Leeks and potatoes</p></details>",
        good: "<details><summary>Soup</summary><p>Leeks and potatoes</p></details>",
    }
    Error "misordered-child" as MISORDERED_CHILD: "this child is in the wrong place among the others" {
        reason: "Some elements take their children in a fixed order. A browser ignores a `<source>` \
            after the `<img>`, and a caption in the middle of a figure belongs to neither part.",
        bad: "<details><p>Leeks and potatoes</p><summary>Soup</summary></details>",
        good: "<details><summary>Soup</summary><p>Leeks and potatoes</p></details>",
    }
    Error "missing-text" as MISSING_TEXT: "this title or option is empty" {
        reason: "An empty title leaves the page without a name, and an empty option gives the user \
            nothing to read or hear.",
        bad: "<label>Soup <select><option></option></select></label>",
        good: "<label>Soup <select><option>Leek</option></select></label>",
    }
    Error "unreachable-source" as UNREACHABLE_SOURCE:
        "this source always matches, so those after it are never used" {
        reason: "A browser takes the first `<source>` of a `<picture>` whose media and type fit. One \
            with neither always fits.",
        bad: "<picture><source srcset=a.avif><source srcset=a.webp><img src=a.png alt=Leek></picture>",
        good: "<picture><source srcset=a.avif type=image/avif><img src=a.png alt=Leek></picture>",
    }
}

#[derive(Default)]
pub struct Children<'t> {
    /// The current element's texts and elements. It is kept only to save allocations.
    children: Vec<Item<'t>>,
}

impl<'t> Family<'t> for Children<'t> {
    const ALSO_REPORTS: &'static [Rule] = &[REPEATED_ELEMENT, TEXT_NOT_ALLOWED];

    fn new(_: Context<'t>) -> Self {
        Children::default()
    }

    #[inline]
    fn element(&mut self, element: Element<'t>, report: &mut Report) {
        use Name as N;
        match element.name() {
            N::DIV if element.parent().is_none_or(|it| it.name() != N::DL) => {}
            N::DIV
            | N::DL
            | N::TABLE
            | N::PICTURE
            | N::AUDIO
            | N::VIDEO
            | N::DETAILS
            | N::FIELDSET
            | N::FIGURE
            | N::SELECT
            | N::OPTGROUP
            | N::HGROUP
            | N::RUBY => self.check(element, report),
            N::TITLE | N::OPTION => report.extend(missing_text(element)),
            N::IFRAME => report.extend(text_in_frame(element)),
            _ => {}
        }
    }
}

impl<'t> Children<'t> {
    fn check(&mut self, parent: Element<'t>, report: &mut Report) {
        if parent.is_at_fault() || parent.kind() == Kind::Slashed {
            return;
        }
        let is_complete = self.collect(parent);
        let children = &self.children[..];
        let is_fixed = || {
            let mut elements = children.iter().filter_map(|it| it.as_element()).chain([parent]);
            is_complete
                && !elements.any(templates::has_directive)
                && !templates::is_blank_to_fill(parent)
        };
        let whole = || match parent.name() {
            Name::DL => descriptions(parent, children),
            Name::RUBY => ruby(parent, children),
            Name::FIGURE => caption_in_the_middle(children),
            _ => missing_child(parent, children),
        };
        let draft = misordered(parent, children).or_else(|| whole().filter(|_| is_fixed()));
        if !parent.tree().logic_may_open_or_close(parent.name()) {
            report.extend(draft);
        }
        if parent.name() == Name::PICTURE {
            report.extend(unreachable_source(children));
        }
    }

    /// Gathers the children that count, and tells whether they are all there is. They are not if a
    /// template may add some, or if one is reported as not allowed and may hold the others.
    fn collect(&mut self, parent: Element<'t>) -> bool {
        let around = if parent.name() == Name::DIV { Model::Descriptions } else { Model::Flow };
        let model = Model::inside(parent.name(), around);
        let mixes_with_scripts = !matches!(model, Model::Flow | Model::Phrasing);
        let mut is_complete = true;
        self.children.clear();
        for child in parent.children() {
            crate::probe::step();
            let name = child.name();
            if templates::is_placeholder(child) || child.is_at_fault() {
                is_complete = false;
            } else if is_content(child)
                && !(mixes_with_scripts && Categories::of(name).has(Categories::SCRIPT_SUPPORTING))
            {
                match model.allows(name) || is_own_child(parent.name(), name) {
                    true if !matches!(name, Name::RB | Name::RTC) => self.children.push(child),
                    _ => is_complete = false,
                }
            }
        }
        is_complete
    }
}

/// Whether it is an element, or text other than white space.
pub fn is_content(item: Item<'_>) -> bool {
    item.as_element().is_some() || item.kind() == Kind::Text && !is_blank(item.source())
}

pub fn is_blank(written: &str) -> bool {
    let written = written.trim_ascii_start();
    written.is_empty()
        || written.starts_with('&') && Decoding::Attribute.apply(written).trim_ascii().is_empty()
}

fn misordered(parent: Element<'_>, children: &[Item<'_>]) -> Option<Draft> {
    let mut latest: [Option<Item<'_>>; Place::RANKS] = [None; Place::RANKS];
    for &child in children {
        let Some(place) = place_among_children(parent.name(), child.name()) else { continue };
        let is_there = |earlier: &Item<'_>| go_together(*earlier, child);
        if let Some(first) = latest[place.rank].filter(|it| place.is_single && is_there(it)) {
            let kind =
                if child.name().is(Traits::HEADING) { "heading".into() } else { child.show() };
            let message = format!("{} may have only one {kind}", parent.show());
            return Some(
                REPEATED_ELEMENT
                    .at(child.span(), message)
                    .related(first.span(), "the first is here"),
            );
        }
        if let Some(earlier) = latest[place.rank + 1..].iter().flatten().copied().find(is_there) {
            let (shown, other) = (child.show(), earlier.show());
            let message = format!("in {}, {shown} must come before {other}", parent.show());
            let draft = MISORDERED_CHILD
                .at(child.span(), message)
                .related(earlier.span(), "this comes before it");
            return Some(match parent.name() {
                Name::DIV => {
                    draft.help("give each group of terms and descriptions a <div> of its own")
                }
                _ => draft,
            });
        }
        if latest[place.rank].is_none_or(|it| !it.accompanies(child) || place.is_single) {
            latest[place.rank] = Some(child);
        }
    }
    None
}

fn lacks(parent: Element<'_>, what: &str) -> Draft {
    MISSING_CHILD.at(parent.span(), format!("this {} needs {what}", parent.show()))
}

fn missing_child(parent: Element<'_>, children: &[Item<'_>]) -> Option<Draft> {
    let has = |name| children.iter().any(|it| it.name() == name);
    let wanted = match parent.name() {
        Name::PICTURE if !has(Name::IMG) => "an <img>",
        Name::DETAILS if !has(Name::SUMMARY) => "a <summary> as its first child",
        Name::OPTGROUP if !has(Name::LEGEND) && parent.lacks("label") => {
            "a label attribute, or a <legend> as its first child"
        }
        Name::HGROUP if !children.iter().any(|it| it.name().is(Traits::HEADING)) => "a heading",
        Name::DIV if !has(Name::DT) || !has(Name::DD) => "a <dt> and a <dd>, as it is in a <dl>",
        _ => return None,
    };
    Some(lacks(parent, wanted))
}

fn caption_in_the_middle(children: &[Item<'_>]) -> Option<Draft> {
    let [_, middle @ .., _] = children else { return None };
    let caption = middle.iter().find(|it| it.name() == Name::FIGCAPTION)?;
    Some(
        MISORDERED_CHILD
            .at(caption.span(), "<figcaption> must be the first or the last child of <figure>"),
    )
}

fn descriptions(list: Element<'_>, children: &[Item<'_>]) -> Option<Draft> {
    let (first, last) = (children.first()?, children.last()?);
    let is_group = |item: &Item<'_>| item.name() == Name::DIV;
    if let Some(other) = children.iter().find(|it| is_group(it) != is_group(first)) {
        let message =
            format!("{} cannot stand beside {} in {}", other.show(), first.show(), list.show());
        let draft = MISORDERED_CHILD.at(other.span(), message);
        return Some(draft.help("put every group of <dt> and <dd> in a <div>, or none"));
    }
    match (first.name(), last.name()) {
        (Name::DD, _) => Some(MISSING_CHILD.at(first.span(), "this <dd> needs a <dt> before it")),
        (_, Name::DT) => Some(MISSING_CHILD.at(last.span(), "this <dt> needs a <dd> after it")),
        _ => None,
    }
}

/// Each base is followed by `rt` elements, or by `rp` and then pairs of `rt` and `rp`.
fn ruby(parent: Element<'_>, children: &[Item<'_>]) -> Option<Draft> {
    #[derive(Clone, Copy, PartialEq)]
    enum After {
        Base,
        Annotation,
        OpeningParenthesis,
        EnclosedAnnotation,
        ClosingParenthesis,
    }
    let help = "write base<rt>reading</rt>, or base<rp>(</rp><rt>reading</rt><rp>)</rp>";
    let mut state = After::Base;
    for child in children {
        state = match (state, child.name()) {
            (After::OpeningParenthesis | After::ClosingParenthesis, Name::RT) => {
                After::EnclosedAnnotation
            }
            (After::EnclosedAnnotation, Name::RP) => After::ClosingParenthesis,
            (After::OpeningParenthesis | After::EnclosedAnnotation, _) => break,
            (_, Name::RT) => After::Annotation,
            (_, Name::RP) => After::OpeningParenthesis,
            _ => After::Base,
        };
    }
    match state {
        After::Base => Some(lacks(parent, "an <rt> after each base").help(help)),
        After::OpeningParenthesis => {
            Some(lacks(parent, "an <rt> after each opening <rp>").help(help))
        }
        After::EnclosedAnnotation => {
            Some(lacks(parent, "a closing <rp> after the <rt>").help(help))
        }
        After::Annotation | After::ClosingParenthesis => None,
    }
}

fn unreachable_source(children: &[Item<'_>]) -> Option<Draft> {
    children.windows(2).find_map(|pair| {
        let (source, next) = (pair[0].as_element()?, pair[1].as_element()?);
        let media = source.given("media");
        let matches_all =
            |it: &str| it.trim_ascii().is_empty() || it.trim_ascii().eq_ignore_ascii_case("all");
        let is_unreachable = source.name() == Name::SOURCE
            && (media.is_absent() || media.known().is_some_and(matches_all))
            && source.lacks("type")
            && (next.name() == Name::SOURCE || next.has("srcset"))
            && go_together(*source, *next);
        is_unreachable.then(|| {
            let draft =
                UNREACHABLE_SOURCE.summary_at(source.span()).related(next.span(), "never used");
            draft.help("give it a type, or a media query other than all")
        })
    })
}

/// What is between the tags of an element whose content is not markup.
fn raw_content(element: Element<'_>) -> Option<Span> {
    let end = element.end_tag().filter(|_| !element.is_at_fault())?;
    Some(Span { start: element.span().end, end: end.span().start })
}

fn missing_text(element: Element<'_>) -> Option<Draft> {
    let (is_empty, help) = if element.name() == Name::TITLE {
        let is_in_svg = element.is_foreign();
        (
            !is_in_svg && is_blank(raw_content(element)?.of(element.tree().text())),
            "say what the page is about",
        )
    } else {
        let is_empty =
            !element.children().any(|it| is_content(it) || templates::is_placeholder(it))
                && matches!(element.parent()?.name(), Name::SELECT | Name::OPTGROUP)
                && element.lacks("label");
        (is_empty, "give it text, or a label attribute")
    };
    (is_empty && !element.is_at_fault() && !templates::has_directive(element)).then(|| {
        MISSING_TEXT.at(element.span(), format!("this {} is empty", element.show())).help(help)
    })
}

fn text_in_frame(frame: Element<'_>) -> Option<Draft> {
    let (tree, content) = (frame.tree(), raw_content(frame)?);
    (!content.of(tree.text()).trim_ascii().is_empty() && !tree.has_template_syntax(content)).then(
        || {
            TEXT_NOT_ALLOWED
                .at(content, "text is not allowed in <iframe>")
                .help("no browser shows it; remove it")
        },
    )
}
