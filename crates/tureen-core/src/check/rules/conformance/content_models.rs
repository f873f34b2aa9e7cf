//! Whether each element, and each text, may stand where it does.

use std::collections::HashSet;

use super::children::is_blank;
use super::element_names::{ElementNames, InHtml};
use super::forms::is_drop_down;
use super::open_elements::{Inside, OpenElements};
use super::templates::{self, REACH};
use super::{foreign, skeleton};
use crate::check::draft::{Draft, Words};
use crate::check::intent::{Element, IntendedTree, Item, ItemId, Kind, PairingFault};
use crate::check::rule::declare_rules;
use crate::check::rules::{Context, Family, Report};
use crate::spec::content::{self, Categories, Model};
use crate::spec::foreign_content::Part;
use crate::spec::{Name, Traits};

declare_rules! {
    Conformance, off by default;
    Error "element-not-allowed" as ELEMENT_NOT_ALLOWED: "this element may not stand in its parent" {
        reason: "Each element holds only certain others. Screen readers, style sheets and scripts \
            count on that: a list with a `<div>` between it and its items is no longer read as a list.",
        bad: "<ul><div>Leek</div></ul>",
        good: "<ul><li>Leek</li></ul>",
    }
    Error "text-not-allowed" as TEXT_NOT_ALLOWED: "text may not stand directly in this element" {
        reason: "Some elements hold only other elements. Text directly in one belongs to no item, \
            and may not be shown at all.",
        bad: "<ul>Soups: <li>Leek</li></ul>",
        good: "<p>Soups:</p><ul><li>Leek</li></ul>",
    }
    Error "metadata-in-body" as METADATA_IN_BODY: "this element belongs in the head" {
        reason: "Browsers and search engines may ignore metadata in the body, and a style there \
            makes the browser lay out again what it has already shown.",
        bad: "<div><meta name=description content=Soups></div>",
        good: "<div><link rel=stylesheet href=soups.css></div>",
    }
    Error "forbidden-descendant" as FORBIDDEN_DESCENDANT:
        "this element may stand nowhere inside one of its ancestors" {
        reason: "Some elements rule others out at any depth. A control inside a link or a button \
            leaves it unclear which of them a click or a key is for.",
        bad: "<a href=/order><button>Order</button></a>",
        good: "<a href=/order>Order</a>",
    }
    Error "missing-ancestor" as MISSING_ANCESTOR: "this element works only inside another" {
        reason: "An `<area>` needs its `<map>`, `<selectedcontent>` the button of a `<select>`, and an \
            image with ismap a link. Anywhere else they do nothing.",
        bad: "<!doctype html><title>Map</title><p><area href=/leek alt=Leek>",
        good: "<map name=soups><area href=/leek alt=Leek></map>",
    }
    Error "invalid-element-name" as INVALID_ELEMENT_NAME:
        "this is no name of SVG or MathML, or none for a custom element" {
        reason: "A browser draws nothing for an element that SVG or MathML does not have. In HTML, \
            a prefix means nothing, and a few names with a hyphen are reserved.",
        bad: "<p><o:p>Leek</o:p></p>",
        good: "<p><soup-name>Leek</soup-name></p>",
    }
}

/// The link types that let a `link` stand in the body.
const BODY_OK: [&str; 7] = [
    "dns-prefetch",
    "modulepreload",
    "pingback",
    "preconnect",
    "prefetch",
    "preload",
    "stylesheet",
];

/// The categories that an element's attributes can put it in.
const BY_ATTRIBUTES: Categories =
    Categories::INTERACTIVE.or(Categories::TABINDEX).or(Categories::COMPLEX_CONTROL);

pub struct ContentModels<'t> {
    tree: &'t IntendedTree<'t>,
    open: OpenElements<'t>,
    names: ElementNames,
    /// Whether a browser's parser reads it, whose departures from the tags `placement/` reports.
    is_parsed_as_html: bool,
    /// Whether it is a whole page and no template, so that its head and body may be implied.
    is_plain_page: bool,
    has_body_started: bool,
    /// The elements that a browser ends before their end tags, as it does the `p` of `<p><div>`.
    ended_early: HashSet<ItemId>,
}

impl<'t> Family<'t> for ContentModels<'t> {
    fn new(Context { tree, .. }: Context<'t>) -> Self {
        let is_plain_page = skeleton::is_page(tree) && !tree.is_template();
        let mut top = Inside::unknown(None);
        top.is_rooted = is_plain_page;
        ContentModels {
            tree,
            open: OpenElements::new(top),
            names: ElementNames::default(),
            is_parsed_as_html: !tree.is_xml() && !tree.has_components(),
            is_plain_page,
            has_body_started: false,
            ended_early: HashSet::new(),
        }
    }

    fn pairing_fault(&mut self, fault: &PairingFault, report: &mut Report) {
        let PairingFault::EndedEarly { element, by, .. } = *fault else { return };
        self.ended_early.insert(element);
        // A compiler keeps the tags as they are written, so no default rule speaks of this.
        let (outer, inner) = (self.tree.element(element), self.tree.item(by));
        if self.tree.has_components() && outer.name() == Name::P && inner.parent() == Some(outer) {
            let draft =
                ELEMENT_NOT_ALLOWED.at(inner.span(), inner.show() + " is not allowed in <p>");
            report.push(draft.help(format!("<p> holds {}", Model::Phrasing.describe())));
        }
    }

    #[inline]
    fn item(&mut self, item: Item<'t>, report: &mut Report) {
        match item.kind() {
            Kind::End | Kind::Doctype => {}
            Kind::Opaque => {
                if let Some(piece) = templates::piece_of(item) {
                    self.open.move_to(item);
                    self.open.current.follow(piece, item.tree().text());
                }
            }
            Kind::Text | Kind::Start | Kind::Empty | Kind::Slashed => {
                self.open.move_to(item);
                if self.is_plain_page
                    && matches!(self.open.current.parent_name(), Name::NONE | Name::HTML)
                {
                    self.imply_head_or_body(item);
                }
                match item.as_element() {
                    Some(element) => self.start_tag(element, report),
                    None if self.open.current.model.allows(Name::NONE) => {}
                    None => report.extend(self.misplaced_text(item)),
                }
            }
        }
    }
}

impl<'t> ContentModels<'t> {
    fn imply_head_or_body(&mut self, item: Item<'t>) {
        self.has_body_started |= item.name().ends_head();
        self.open.current.model = if self.has_body_started { Model::Flow } else { Model::Metadata };
        self.open.current.owner = None;
    }

    #[inline]
    fn start_tag(&mut self, element: Element<'t>, report: &mut Report) {
        if self.open.current.may_be_printed_elsewhere() || templates::is_replaced(element) {
            self.open.enter_unknown(element);
            if !templates::is_replaced(element) {
                let model = Model::inside(element.name(), Model::Unknown);
                self.open.current.model = if element.is_foreign() { Model::Unknown } else { model };
            }
        } else if matches!(self.open.current.model, Model::Svg | Model::MathMl) {
            self.foreign_element(element, report);
        } else {
            match self.names.in_html(element) {
                _ if matches!(element.name(), Name::MGLYPH | Name::MALIGNMARK) => {}
                InHtml::Element | InHtml::Custom => self.html_element(element, report),
                kind => {
                    report.extend(self.stranger(element, kind));
                    self.open.enter(element, Model::Unknown, Categories::NONE);
                }
            }
        }
        // Where such an element ends is a guess, and so is what it holds.
        let is_guessed = element.is_at_fault()
            || element.name().has_optional_end() && self.ended_early.contains(&element.id());
        if is_guessed && self.open.current.parent == Some(element) {
            self.open.current = Inside::unknown(Some(element));
        }
    }

    #[inline]
    fn html_element(&mut self, element: Element<'t>, report: &mut Report) {
        let (name, around) = (element.name(), self.open.current.model);
        let is_allowed = match name {
            Name::HTML | Name::HEAD | Name::BODY => true,
            _ => {
                around.allows(name) || content::is_own_child(self.open.current.parent_name(), name)
            }
        };
        if !is_allowed {
            report.extend(self.misplaced_element(element));
        } else if let Some(draft) = self.forbidden(element).or_else(|| self.unfit(element))
            && !self.is_explained(*element)
        {
            report.push(draft);
        }
        if element.kind() == Kind::Empty {
            return;
        }
        if name == Name::TEMPLATE {
            return self.open.enter_unknown(element);
        }
        let model = self.model_of(element, if is_allowed { around } else { Model::Unknown });
        self.open.enter(element, model, self.forbidden_in(element));
        if !is_allowed {
            self.open.current.excused = around;
        }
        self.open.current.part = if name == Name::MATH { Part::Row } else { Part::Group };
    }

    #[inline]
    fn model_of(&self, element: Element<'t>, around: Model) -> Model {
        let has = |attribute| element.given(attribute).is_present();
        match element.name() {
            Name::COLGROUP if has("span") => Model::Nothing,
            Name::OPTION if has("label") && has("value") => Model::Nothing,
            Name::OPTION if has("label") || around == Model::Suggestions => Model::Text,
            // It may be a group of a `dl`, or stand in a `select`.
            Name::DIV if around == Model::Unknown && self.may_be_group(element) => Model::Unknown,
            name => Model::inside(name, around),
        }
    }

    #[cold]
    fn may_be_group(&self, div: Element<'t>) -> bool {
        div.children()
            .any(|it| matches!(it.name(), Name::DT | Name::DD | Name::OPTION | Name::OPTGROUP))
    }

    #[inline]
    fn forbidden_in(&self, element: Element<'t>) -> Categories {
        let has = |attribute| element.given(attribute).is_present();
        match element.name() {
            Name::LEGEND if self.open.current.parent_name() == Name::OPTGROUP => {
                Categories::forbidden_in(Name::BUTTON)
            }
            Name::FORM if ["aria-label", "aria-labelledby", "title"].into_iter().any(has) => {
                Categories::forbidden_in(Name::FORM).or(Categories::MAIN)
            }
            name => Categories::forbidden_in(name),
        }
    }

    fn foreign_element(&mut self, element: Element<'t>, report: &mut Report) {
        let inside = self.open.current;
        let part = match inside.model {
            Model::Svg => self.names.in_svg(element),
            _ => self.names.in_math(element),
        };
        if !part.is_some_and(|part| inside.part.allows(part)) && !self.is_explained(*element) {
            report.extend(match part {
                Some(_) => foreign::misplaced(element, part, &inside),
                None => foreign::stranger(element, &inside),
            });
        }
        if element.kind() != Kind::Empty {
            let part = part.unwrap_or(Part::Opaque);
            self.open.enter(element, foreign::model_of(part, inside.model), Categories::NONE);
            self.open.current.part = if part == Part::Link { inside.part } else { part };
        }
    }

    /// Whether a fault or a template's logic explains why the item seems to be where it is.
    fn is_explained(&self, item: Item<'t>) -> bool {
        let (tree, inside) = (item.tree(), &self.open.current);
        let names = [item.name(), inside.parent_name()];
        item.is_at_fault()
            || inside.may_be_printed_elsewhere()
            || names.into_iter().any(|name| tree.logic_may_open_or_close(name))
            || item.as_element().is_some_and(templates::is_swapped)
            || inside.parent.is_some_and(templates::is_swapped)
    }

    /// Whether a browser moves or drops the item, which `placement/` reports.
    fn is_moved_by_parser(&self, item: Item<'t>) -> bool {
        let (name, parent) = (item.name(), self.open.current.parent_name());
        let is_hidden_input = || {
            name == Name::INPUT && item.as_element().is_some_and(|it| it.given("type").is("hidden"))
        };
        let leaves_table =
            parent.holds_only_table_parts() && name != Name::STYLE && !is_hidden_input();
        let is_misplaced_part =
            name.is(Traits::TABLE_PART) && !(name == Name::COL && parent == Name::COLGROUP);
        self.is_parsed_as_html
            && (is_misplaced_part
                || leaves_table && !name.is(Traits::TABLE_PART)
                || name.is(Traits::HEADING) && parent.is(Traits::HEADING))
    }

    /// Tells whether a misplaced item is worth a diagnostic of its own.
    fn is_new_mistake(&mut self, item: Item<'t>) -> bool {
        let inside = &mut self.open.current;
        let is_repeat = inside.last_misplaced.replace(item.name()) == Some(item.name());
        let is_wrapped = inside.excused != Model::Unknown && inside.excused.allows(item.name())
            || inside.excused != Model::Nothing
                && item
                    .ancestors()
                    .nth(1)
                    .is_some_and(|it| content::is_own_child(it.name(), item.name()));
        !is_repeat && !is_wrapped && !self.is_moved_by_parser(item) && !self.is_explained(item)
    }

    #[cold]
    fn misplaced_text(&mut self, text: Item<'t>) -> Option<Draft> {
        let inside = self.open.current;
        let is_foreign = matches!(inside.model, Model::Svg | Model::MathMl);
        if is_foreign && inside.part.allows_text()
            || is_blank(text.source())
            || !text.is_in_same_branch(*inside.parent?) && inside.model == Model::Metadata
            || !self.is_new_mistake(text)
        {
            return None;
        }
        let parent = inside.parent?.show();
        let help = match inside.model {
            Model::Svg => "SVG draws text only in a <text> element".to_owned(),
            Model::MathMl => format!("{parent} holds {}", foreign::describe(&inside)),
            _ => holds(&inside),
        };
        let draft = TEXT_NOT_ALLOWED.at(text.span(), format!("text is not allowed in {parent}"));
        Some(draft.help(help))
    }

    #[cold]
    fn misplaced_element(&mut self, element: Element<'t>) -> Option<Draft> {
        let (inside, name, shown) = (self.open.current, element.name(), element.show());
        let is_in_body = !matches!(inside.model, Model::Metadata | Model::NoscriptInHead);
        if is_in_body && matches!(name, Name::STYLE | Name::TITLE | Name::BASE) {
            return (!self.is_moved_by_parser(*element) && !self.is_explained(*element))
                .then(|| in_body(element, "move it into the head"));
        }
        if !self.is_new_mistake(*element) {
            return None;
        }
        let message = format!("{shown} is not allowed in {}", show_parent(inside.parent));
        let mut draft = ELEMENT_NOT_ALLOWED.at(element.span(), message);
        if let Some(owner) = inside.owner.filter(|_| inside.owner != inside.parent) {
            let label = format!("this decides what the {} may hold", show_parent(inside.parent));
            draft = draft.related(owner.span(), label);
        }
        let is_general = matches!(inside.model, Model::Flow | Model::Phrasing);
        Some(draft.help(match content::home_of(name).filter(|_| is_general) {
            Some(home) => format!("{shown} belongs {home}"),
            None => holds(&inside),
        }))
    }

    /// For a name that is neither HTML's nor a custom element's.
    #[cold]
    fn stranger(&mut self, element: Element<'t>, kind: InHtml) -> Option<Draft> {
        let shown = element.show();
        let (problem, help) = match kind {
            _ if element.is_at_fault() => return None,
            InHtml::Prefixed => (
                "has a prefix, which HTML does not know",
                "remove the tags, or name a custom element with a hyphen",
            ),
            // A snippet may end up in a drawing.
            _ if self.open.current.model == Model::Unknown => return None,
            InHtml::Reserved => {
                ("is reserved for SVG or MathML", "give the custom element another name")
            }
            InHtml::Foreign if element.name() == Name::IMAGE => {
                ("is not an HTML element", "did you mean <img>?")
            }
            InHtml::Foreign => ("is not an HTML element", "it works only inside <svg> or <math>"),
            _ => return None,
        };
        Some(INVALID_ELEMENT_NAME.at(element.span(), format!("{shown} {problem}")).help(help))
    }

    #[inline]
    fn forbidden(&self, element: Element<'t>) -> Option<Draft> {
        let (name, forbidden) = (element.name(), self.open.current.forbidden);
        let mut found = Categories::of(name).and(forbidden);
        if found == Categories::NONE && forbidden.has(BY_ATTRIBUTES) {
            found = categories_by_attributes(element).and(forbidden);
        }
        if found == Categories::NONE { None } else { self.forbidden_descendant(element, found) }
    }

    #[cold]
    fn forbidden_descendant(&self, element: Element<'t>, found: Categories) -> Option<Draft> {
        let (outer, is_in_scope) = self.open.forbidder_of(found)?;
        let name = element.name();
        let has_twin = || element.ancestors().take(REACH).any(|it| it.name() == name);
        let is_ended_by_parser = (name == Name::FORM
            || is_in_scope && matches!(name, Name::A | Name::BUTTON))
            && has_twin();
        if self.is_parsed_as_html && is_ended_by_parser
            || self.is_moved_by_parser(*element)
            || element.tree().logic_may_open_or_close(outer.name())
        {
            return None;
        }
        let (shown, around) = (element.show(), outer.show());
        let (subject, help) = if found == Categories::TABINDEX {
            (format!("{shown} with tabindex"), format!("remove tabindex: {around} takes the focus"))
        } else if found.has(Categories::MAIN) {
            (
                shown,
                "only <div>, <form> and custom elements may stand between <body> and <main>".into(),
            )
        } else if found.has(Categories::INTERACTIVE) {
            (
                shown,
                format!(
                    "{around} may hold no links or controls; keep one, or put them side by side"
                ),
            )
        } else {
            (shown, format!("move it out of the {around}, or use another element"))
        };
        let message = format!("{subject} is not allowed anywhere inside {around}");
        Some(
            FORBIDDEN_DESCENDANT
                .at(element.span(), message)
                .related(outer.span(), "it is inside this")
                .help(help),
        )
    }

    /// For an element whose name may stand here, but only on a further condition.
    #[inline]
    fn unfit(&self, element: Element<'t>) -> Option<Draft> {
        let inside = &self.open.current;
        let not_allowed = |why: &'static str| {
            let message =
                format!("{} is not allowed in this {}", element.show(), show_parent(inside.parent));
            Some(ELEMENT_NOT_ALLOWED.at(element.span(), message).help(why))
        };
        match (inside.parent_name(), element.name()) {
            (_, Name::LINK | Name::META) => self.metadata(element),
            (Name::AUDIO | Name::VIDEO, Name::SOURCE) if inside.parent?.has("src") => {
                not_allowed("a browser ignores it, as the parent has src; keep one of the two")
            }
            (Name::SELECT, Name::BUTTON) if is_drop_down(inside.parent?) == Some(false) => {
                not_allowed(
                    "only a drop-down has a button, and multiple or size makes this a list box",
                )
            }
            (_, Name::AREA) => self.lacks_ancestor(element, "a <map>", |it| it.name() == Name::MAP),
            (_, Name::SELECTEDCONTENT) => {
                self.lacks_ancestor(element, "the <button> of a <select>", |it| {
                    it.name() == Name::BUTTON
                        && it.parent().is_some_and(|it| it.name() == Name::SELECT)
                })
            }
            (_, Name::IMG) if element.attribute("ismap").is_some() => {
                self.lacks_ancestor(element, "a link, as it has ismap", |it| {
                    it.name() == Name::A && !it.lacks("href")
                })
            }
            _ => None,
        }
    }

    fn lacks_ancestor(
        &self,
        element: Element<'t>,
        wanted: &str,
        fits: impl Fn(Element<'t>) -> bool,
    ) -> Option<Draft> {
        let mut outwards = element.ancestors();
        let is_lacking = self.open.current.is_rooted
            && !outwards.by_ref().take(REACH).any(fits)
            && outwards.next().is_none();
        is_lacking.then(|| {
            MISSING_ANCESTOR
                .at(element.span(), format!("this {} must be inside {wanted}", element.show()))
        })
    }

    fn metadata(&self, element: Element<'t>) -> Option<Draft> {
        if matches!(
            self.open.current.model,
            Model::Unknown | Model::Metadata | Model::NoscriptInHead
        ) || ["itemprop", "property"].into_iter().any(|it| !element.lacks(it))
        {
            return None;
        }
        if element.name() == Name::META {
            return Some(in_body(
                element,
                "move it into the head; in the body, a <meta> needs itemprop",
            ));
        }
        let is_body_ok = |word: &str| BODY_OK.iter().any(|it| it.eq_ignore_ascii_case(word));
        let is_fine = element.given("rel").known()?.split_ascii_whitespace().all(is_body_ok);
        (!is_fine).then(|| {
            in_body(
                element,
                format!(
                    "move it into the head; in the body, rel may only be {}",
                    BODY_OK.join(", ")
                ),
            )
        })
    }
}

fn in_body(element: Element<'_>, help: impl Into<Words>) -> Draft {
    METADATA_IN_BODY
        .at(element.span(), format!("this {} is not allowed in the body", element.show()))
        .help(help)
}

/// At the top of a page, the body is implied.
fn show_parent(parent: Option<Element<'_>>) -> String {
    parent.filter(|it| it.name() != Name::HTML).map_or("<body>".to_owned(), |it| it.show())
}

fn holds(inside: &Inside<'_>) -> String {
    let condition = match (inside.owner.map(|it| it.name()), inside.model) {
        (Some(Name::COLGROUP), Model::Nothing) => " when it has span",
        (Some(Name::OPTION), Model::Nothing) => " when it has both label and value",
        (Some(Name::OPTION), Model::Text) => " when it has label or is in a <datalist>",
        _ => "",
    };
    format!("{} holds {}{condition}", show_parent(inside.owner), inside.model.describe())
}

#[inline]
fn categories_by_attributes(element: Element<'_>) -> Categories {
    let has = |name| element.has(name);
    let complex = Categories::INTERACTIVE.or(Categories::COMPLEX_CONTROL);
    let by_name = match element.name() {
        Name::A if has("href") => Categories::INTERACTIVE,
        Name::IMG if has("usemap") || has("controls") => Categories::INTERACTIVE,
        Name::AUDIO | Name::VIDEO if has("controls") => complex,
        Name::SELECT if is_drop_down(element) == Some(true) => complex,
        Name::INPUT => {
            let kind = element.given("type");
            let simple = ["checkbox", "radio", "submit", "reset", "button", "image"];
            match simple.into_iter().any(|it| kind.is(it)) {
                _ if kind.may_be("hidden") => Categories::NONE,
                true => Categories::INTERACTIVE,
                false => complex,
            }
        }
        _ => Categories::NONE,
    };
    if element.has("tabindex") { by_name.or(Categories::TABINDEX) } else { by_name }
}
