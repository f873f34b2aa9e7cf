//! What a page has once: its doctype, title, encoding, base and main content.

use super::children::MISSING_CHILD;
use super::templates::{self, Firsts, Trees};
use crate::QuirksMode;
use crate::check::Rule;
use crate::check::draft::Draft;
use crate::check::intent::{Element, IntendedTree, Item, Kind};
use crate::check::rule::{WHOLE_PAGE, declare_rules};
use crate::check::rules::doctypes::STANDARD;
use crate::check::rules::wording::quote;
use crate::check::rules::{Context, Family, Report};
use crate::source::sniff::PRESCAN_LENGTH;
use crate::spec::Name;
use crate::tokenizer::DoctypeFields;
use crate::tree_builder::quirks;

declare_rules! {
    Conformance, off by default;
    Error "obsolete-doctype" as OBSOLETE_DOCTYPE: "this is the doctype of an older HTML" {
        reason: "Browsers read every page as today's HTML, whatever its doctype names. Some old \
            doctypes also change the height of lines that hold images.",
        bad: "<!DOCTYPE html PUBLIC \"-//W3C//DTD HTML 4.01//EN\"><title>Soup</title>",
        good: WHOLE_PAGE,
    }
    Error "repeated-element" as REPEATED_ELEMENT: "there may be only one such element" {
        reason: "A page has one title, base, encoding, description and visible `<main>`, and some \
            elements have one caption. Browsers and search engines use the first and ignore the rest.",
        bad: "<main>Leek</main><main>Potato</main>",
        good: "<main>Leek and potato</main>",
    }
    Warning "shadowed-element" as SHADOWED_ELEMENT: "an earlier pragma or map of this name is used instead" {
        reason: "A browser follows only the first refresh of a page, and an image uses the first \
            `<map>` of a name. The standard allows no second one.",
        bad: "<map name=soups></map><map name=soups></map>",
        good: "<map name=soups></map><map name=stews></map>",
    }
    Error "invalid-charset" as INVALID_CHARSET: "the encoding is not declared as UTF-8, or too late" {
        reason: "HTML is written in UTF-8: other encodings garble what users type into forms and \
            URLs. A browser looks for the declaration only in the first 1,024 bytes.",
        bad: "<meta charset=iso-8859-1>",
        good: "<meta charset=utf-8>",
    }
    Error "late-base" as LATE_BASE: "the base URL comes after a URL that it would change" {
        reason: "A browser fetches scripts and style sheets as it meets them, so those before the \
            `<base>` are resolved against another URL than the rest of the page.",
        bad: "<link rel=stylesheet href=soup.css><base href=/shop/>",
        good: "<base href=/shop/><link rel=stylesheet href=soup.css>",
    }
}

/// Whether the file is a page. One that is no template and has a title of its own is a page even
/// with every tag of its skeleton left out.
pub(in crate::check::rules) fn is_page(tree: &IntendedTree<'_>) -> bool {
    let first = tree.items().find(|it| it.kind() != Kind::Opaque);
    let mut top = std::iter::successors(first, |item| item.after());
    let may_be_page = !tree.is_template() && tree.document().parser.context.is_none();
    tree.is_whole_page() || may_be_page && top.any(|it| it.name() == Name::TITLE)
}

pub struct Skeleton<'t> {
    tree: &'t IntendedTree<'t>,
    trees: Trees<'t>,
    /// By what the element is, and by what tells it from others of its kind.
    firsts: Firsts<'t, (&'static str, String)>,
    /// The first `link` or `script` that has a URL.
    first_with_url: Option<Element<'t>>,
    head: Option<Element<'t>>,
    has_title: bool,
}

impl<'t> Family<'t> for Skeleton<'t> {
    const ALSO_REPORTS: &'static [Rule] = &[MISSING_CHILD];

    fn new(Context { tree, .. }: Context<'t>) -> Self {
        let (trees, first_with_url, head, has_title) = Default::default();
        Skeleton { tree, trees, firsts: Firsts::new(), first_with_url, head, has_title }
    }

    fn whole_text(&mut self, report: &mut Report) {
        let first = self.tree.items().find(|it| it.kind() != Kind::Opaque);
        report.extend(first.filter(|it| it.kind() == Kind::Doctype).and_then(obsolete_doctype));
    }

    #[inline]
    fn element(&mut self, element: Element<'t>, report: &mut Report) {
        if self.trees.enter(element).is_some() || element.is_foreign() {
            return;
        }
        match element.name() {
            Name::HEAD => self.head = self.head.or(Some(element)),
            Name::TITLE => {
                self.has_title = true;
                report.extend(self.once_in_head(element, "<title>", ""));
            }
            Name::BASE => {
                report.extend(
                    self.once_in_head(element, "<base>", "").or_else(|| self.late_base(element)),
                );
            }
            Name::META if is_in_head(element) => self.meta(element, report),
            // One inside another is a `forbidden-descendant`.
            Name::MAIN if element.lacks("hidden") => {
                let is_nested =
                    element.ancestors().take(templates::REACH).any(|it| it.name() == Name::MAIN);
                report.extend(
                    self.once(element, "<main> that is not hidden", "").filter(|_| !is_nested),
                );
            }
            Name::MAP => {
                let name = element.given("name");
                report.extend(
                    name.known()
                        .and_then(|it| self.once(element, "<map> of this name", it).map(shadowed)),
                );
            }
            Name::LINK | Name::SCRIPT if self.first_with_url.is_none() => {
                let attribute = if element.name() == Name::LINK { "href" } else { "src" };
                self.first_with_url = Some(element).filter(|it| it.given(attribute).is_present());
            }
            _ => {}
        }
    }

    fn finish(&mut self, report: &mut Report) {
        if !self.has_title && self.tree.is_whole_page() && !self.tree.is_cut_short() {
            report.extend(self.missing_title());
        }
    }
}

impl<'t> Skeleton<'t> {
    fn once(&mut self, element: Element<'t>, what: &'static str, variant: &str) -> Option<Draft> {
        let first = self.firsts.repeated_by((what, variant.to_owned()), element)?;
        let draft = REPEATED_ELEMENT.at(element.span(), format!("a page may have only one {what}"));
        Some(draft.related(first.span(), "the first is here"))
    }

    /// Elsewhere the element is reported as `metadata-in-body`.
    fn once_in_head(
        &mut self,
        element: Element<'t>,
        what: &'static str,
        variant: &str,
    ) -> Option<Draft> {
        is_in_head(element).then(|| self.once(element, what, variant))?
    }

    fn meta(&mut self, meta: Element<'t>, report: &mut Report) {
        let (name, pragma) = (meta.given("name"), meta.given("http-equiv"));
        if meta.has("charset") || pragma.is("content-type") {
            let repeated = self.once(meta, "declaration of its encoding", "");
            return report.extend(repeated.or_else(|| invalid_charset(meta)));
        }
        let (what, told_apart_by) = match () {
            _ if name.is("description") => ("description", None),
            _ if name.is("color-scheme") => ("color-scheme", None),
            _ if name.is("theme-color") => ("theme-color for each media query", Some("media")),
            _ if name.is("application-name") => {
                ("application-name for each language", Some("lang"))
            }
            _ if pragma.is("refresh") => ("refresh", None),
            _ if pragma.is("default-style") => ("default-style", None),
            _ if pragma.is("x-ua-compatible") => ("X-UA-Compatible", None),
            _ => return,
        };
        let variant = told_apart_by.map(|attribute| meta.given(attribute));
        if !variant.as_ref().is_some_and(|it| it.is_unknown()) {
            let variant = variant.as_ref().and_then(|it| it.known()).unwrap_or_default();
            let repeated = self.once(meta, what, variant);
            report.extend(if name.is_absent() { repeated.map(shadowed) } else { repeated });
        }
    }

    fn late_base(&self, base: Element<'t>) -> Option<Draft> {
        let earlier = self.first_with_url?;
        let is_late =
            is_in_head(base) && base.has("href") && templates::go_together(*earlier, *base);
        is_late.then(|| {
            let message = format!(
                "<base> must come before the {} on line {}",
                earlier.show(),
                earlier.line()
            );
            LATE_BASE.at(base.span(), message).related(earlier.span(), "this has a URL")
        })
    }

    fn missing_title(&self) -> Option<Draft> {
        let mut items = self.tree.items();
        let place = self
            .head
            .map(|it| *it)
            .or_else(|| items.find(|it| it.kind() == Kind::Doctype || it.name().is_skeleton()))?;
        let may_get_one = match self.head {
            Some(head) => {
                head.end_tag().is_none() && self.tree.is_template()
                    || head.children().any(templates::is_placeholder)
                    || [head].into_iter().chain(head.parent()).any(templates::has_directive)
            }
            None => {
                self.tree.is_template()
                    || self
                        .tree
                        .items()
                        .filter_map(Item::as_element)
                        .take(2)
                        .any(templates::has_directive)
            }
        };
        let message = "the page needs a <title> in its head";
        (!may_get_one).then(|| MISSING_CHILD.at(place.span(), message).about("title"))
    }
}

/// The Nu checker lets these pass, and a page that passes it should not fail here.
fn shadowed(repeated: Draft) -> Draft {
    Draft { rule: SHADOWED_ELEMENT, ..repeated }
}

/// In a snippet, or with the tags of the head left out, it has no parent but `html`.
fn is_in_head(element: Element<'_>) -> bool {
    element.parent().is_none_or(|it| matches!(it.name(), Name::HEAD | Name::HTML))
}

fn obsolete_doctype(doctype: Item<'_>) -> Option<Draft> {
    let (tree, span, mut is_malformed) = (doctype.tree(), doctype.span(), false);
    let fields = DoctypeFields::read(span.of(tree.masked_text()), &mut |_| is_malformed = true);
    let is_current =
        fields.public_id.is_none() && fields.system_id.is_none_or(|it| it == "about:legacy-compat");
    // The default rules report one that is malformed, or that puts browsers in quirks mode.
    let is_reported = is_malformed || quirks::mode_for(&fields) == QuirksMode::Quirks;
    (!is_current && !is_reported && !tree.is_served_as_xml() && !tree.has_template_syntax(span))
        .then(|| {
            OBSOLETE_DOCTYPE
                .summary_at(span)
                .help(format!("write {STANDARD}"))
                .replace(span, STANDARD, false)
        })
}

fn invalid_charset(meta: Element<'_>) -> Option<Draft> {
    let (tree, charset, content) = (meta.tree(), meta.given("charset"), meta.given("content"));
    let label =
        match (charset.known(), content.known()) {
            (Some(label), _) => Some(label),
            (None, Some(content)) if charset.is_absent() => match label_in(content) {
                None => {
                    let message = format!("\"{}\" does not declare an encoding", quote(content));
                    let draft = INVALID_CHARSET.at(meta.span(), message);
                    return Some(draft.help(
                        "write content=\"text/html; charset=utf-8\", or <meta charset=utf-8>",
                    ));
                }
                label => label,
            },
            _ => None,
        };
    if let Some(label) = label.filter(|it| !it.eq_ignore_ascii_case("utf-8")) {
        return Some(other_encoding(meta, label));
    }
    let end = tree.document().source.file_range(meta.span()).end;
    (end > PRESCAN_LENGTH && !tree.is_template()).then(|| {
        let message = format!("the encoding is declared after the first {PRESCAN_LENGTH} bytes");
        INVALID_CHARSET.at(meta.span(), message).help("make this the first element of the head")
    })
}

fn other_encoding(meta: Element<'_>, label: &str) -> Draft {
    let message = format!("the encoding must be utf-8, not \"{}\"", quote(label));
    let draft = INVALID_CHARSET.at(meta.span(), message);
    let is_alias = encoding_rs::Encoding::for_label(label.as_bytes()) == Some(encoding_rs::UTF_8);
    match meta.attribute("charset") {
        _ if !is_alias => draft.help("save the file as UTF-8, and write utf-8"),
        Some(charset) => draft.help("write utf-8").replace(charset.value, "utf-8", true),
        None => draft.help("write utf-8"),
    }
}

/// The label in `text/html; charset=LABEL`.
fn label_in(content: &str) -> Option<&str> {
    let (kind, parameter) = content.split_once(';')?;
    let (name, label) = parameter.trim_ascii_start().split_once('=')?;
    (kind.eq_ignore_ascii_case("text/html") && name.eq_ignore_ascii_case("charset"))
        .then_some(label)
}
