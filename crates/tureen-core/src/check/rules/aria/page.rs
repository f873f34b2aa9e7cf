//! A page's language, title, zoom and refresh, and the purposes of its fields.

use super::Inspection;
use super::declared::*;
use super::semantics::{Common, Flags, Node, Presence};
use crate::check::intent::{Item, Kind, starts_with};
use crate::check::rules::attributes::is_autofill_detail_list;
use crate::check::rules::wording::quote;
use crate::probe;
use crate::source::Span;
use crate::spec::aria::html::InputType;
use crate::spec::aria::{RoleTraits, State};
use crate::spec::{Name, languages};

/// WCAG takes a limit of more than 20 hours for none.
const LONGEST_LIMIT: u64 = 20 * 60 * 60;

impl<'t> Inspection<'_, 't> {
    #[inline]
    pub(super) fn page_feature(&mut self, node: &Node<'t>) {
        if node.writes(Common::Lang) && !node.is_foreign() && !node.is(Flags::COMPONENT) {
            self.language(node);
        }
        match node.name {
            Name::INPUT | Name::SELECT | Name::TEXTAREA => self.input_purpose(node),
            Name::META if node.element.given("name").is("viewport") => self.viewport(node),
            _ => {}
        }
    }

    pub(super) fn whole_page(&mut self) {
        self.refresh();
        let page = self.page;
        let named =
            |name| page.nodes.iter().filter(move |it| it.name == name && !it.is(Flags::DORMANT));
        let is_doctype = |it: &Item<'_>| it.kind() == Kind::Doctype;
        let doctype = || page.tree.items().find(is_doctype).map(|it| it.span());
        let root = named(Name::HTML).next();
        let is_svg_file =
            page.nodes.first().is_some_and(|it| it.is_foreign() && page.tree.is_xml());
        // In a template, a `body` alone is a part of a page.
        let body = || named(Name::BODY).next().filter(|_| !page.tree.is_template());
        let start = root
            .map(|it| it.element.span())
            .or_else(doctype)
            .or_else(|| Some(body()?.element.span()));
        let Some(start) = start.filter(|_| page.is_whole_page && !is_svg_file) else { return };

        let has_language = |html: &Node<'t>| {
            Presence::from(html.given(Common::Lang)) != Presence::Absent
                || page.tree.is_served_as_xml() && !html.element.lacks("xml:lang")
        };
        if !named(Name::HTML).any(has_language) && (root.is_some() || !page.tree.is_template()) {
            let draft =
                MISSING_PAGE_LANGUAGE.at(start, "the page does not say what language it is in");
            self.report.push(draft.help("add lang to <html>, as in <html lang=\"en\">"));
        }
        match named(Name::TITLE).next() {
            Some(title) if title.raw_text() == Presence::Absent => {
                self.report
                    .push(UNTITLED_PAGE.at(title.element.span(), "the page's <title> is empty"));
            }
            None if !self.may_get_title() => {
                let draft = UNTITLED_PAGE.at(start, "the page has no <title>");
                self.report.push(draft.help("add one to the <head>"));
            }
            _ => {}
        }
    }

    /// Whether a template's code may print the title: it has some before the body, or ends there.
    fn may_get_title(&self) -> bool {
        let (page, tree) = (self.page, self.page.tree);
        let Some(body) = page.nodes.iter().find(|it| it.name == Name::BODY) else {
            return tree.is_template() || tree.is_cut_short();
        };
        let before = &page.nodes[..body.id.index()];
        tree.has_template_syntax(Span { start: 0, end: body.element.span().start })
            || before.iter().any(|it| it.text == Presence::Unknown)
    }

    fn language(&mut self, node: &Node<'t>) {
        let given = node.given(Common::Lang);
        let Some(tag) = given.known().filter(|it| !it.is_empty()) else { return };
        if languages::is_known_primary(tag.split('-').next().unwrap_or(tag)) {
            return;
        }
        let rule = match node.name {
            Name::HTML if tag.trim_ascii().is_empty() => return,
            Name::HTML => UNKNOWN_PAGE_LANGUAGE,
            _ if self.has_text_in_own_language(node) => UNKNOWN_LANGUAGE,
            _ => return,
        };
        let draft =
            rule.at(node.span_of("lang"), format!("\"{}\" names no known language", quote(tag)));
        self.report.push(draft.help("start with the language's code, as in en, pt-BR or zh-Hant"));
    }

    /// Each node is visited for its nearest ancestor that has a language, and for no other.
    fn has_text_in_own_language(&self, outer: &Node<'t>) -> bool {
        let mut at = outer.id.index();
        while let Some(node) = self.page.nodes[..outer.end.index()].get(at) {
            probe::step();
            if node.id != outer.id
                && node.may_have(Common::Lang)
                && !node.given(Common::Lang).is("")
            {
                at = node.end.index();
                continue;
            }
            let is_unseen =
                node.is(Flags::UNSEEN) || node.is(Flags::OFF_SCREEN) && !node.is_shown();
            let is_named = || {
                node.own_name == Presence::Present
                    || self.page.labelled_by(node) == Some(Presence::Present)
                    || Presence::from(node.state(State::Description)) == Presence::Present
            };
            if !is_unseen && node.text == Presence::Present || node.is_shown() && is_named() {
                return true;
            }
            at += 1;
        }
        false
    }

    fn input_purpose(&mut self, field: &Node<'t>) {
        use InputType::{Button, Checkbox, File, Image, Radio, Submit};
        let given = field.element.given("autocomplete");
        let Some(value) = given.known().map(str::trim_ascii) else { return };
        let is_exempt = ["", "on", "off"].iter().any(|it| it.eq_ignore_ascii_case(value))
            || matches!(field.input, Some(Button | Checkbox | File | Image | Radio | Submit))
            || field
                .is(Flags::DISABLED | Flags::ARIA_DISABLED | Flags::UNSEEN | Flags::ROLE_UNKNOWN)
            || field.is(Flags::OFF_SCREEN) && !field.is_shown()
            || !field.is(Flags::TABBABLE)
                && field.role.is_some()
                && !field.has_role(RoleTraits::WIDGET);
        if !is_exempt && !is_autofill_detail_list(value) {
            let message = format!("\"{}\" names no purpose of a field", quote(value));
            let draft = UNKNOWN_INPUT_PURPOSE.at(field.span_of("autocomplete"), message);
            self.report.push(
                draft.help("use a standard one such as email or \"shipping postal-code\", or off"),
            );
        }
    }

    fn viewport(&mut self, meta: &Node<'t>) {
        let content = meta.element.given("content");
        let Some(content) = content.known().filter(|_| !meta.is(Flags::DORMANT)) else { return };
        let limits = |key, allows: fn(f32) -> bool| {
            viewport_number(content, key).is_some_and(|it| !allows(it))
        };
        let message = if limits("user-scalable", |it| it.abs() >= 1.0) {
            "user-scalable keeps people from zooming the page"
        } else if limits("maximum-scale", |it| !(0.0..2.0).contains(&it)) {
            "maximum-scale keeps people from zooming the page to twice its size"
        } else {
            return;
        };
        let draft = ZOOM_DISABLED.at(meta.span_of("content"), message);
        self.report.push(draft.help("remove user-scalable and maximum-scale"));
    }

    /// A browser heeds the first `meta` that it can read.
    fn refresh(&mut self) {
        let metas =
            self.page.nodes.iter().filter(|it| it.name == Name::META && !it.is(Flags::DORMANT));
        for meta in metas.filter(|it| it.element.given("http-equiv").is("refresh")) {
            let content =
                meta.element.attribute("content").map(|it| it.value.of(self.page.tree.text()));
            let Some(seconds) = content.and_then(refresh_delay) else { continue };
            if seconds > 0 {
                let rule = if seconds > LONGEST_LIMIT { DISTANT_REFRESH } else { TIMED_REFRESH };
                let message = format!("the page reloads or leaves by itself after {seconds} s");
                let draft = rule.at(meta.span_of("content"), message);
                self.report.push(draft.help("redirect at once, with 0, or offer a link"));
            }
            return;
        }
    }
}

/// The last value of a key, as a number.
///
/// <https://www.w3.org/TR/css-device-adapt-1/#parsing-algorithm>
fn viewport_number(content: &str, key: &str) -> Option<f32> {
    let is_separator = |it: char| it.is_ascii_whitespace() || matches!(it, ',' | ';');
    let sides = content.split('=').map(str::trim_ascii);
    let pairs = sides.clone().zip(sides.skip(1)).filter_map(|(before, after)| {
        let name = before.rsplit(is_separator).next()?;
        after
            .split(is_separator)
            .next()
            .filter(|it| !it.is_empty() && name.eq_ignore_ascii_case(key))
    });
    let value = pairs.last()?;
    let number =
        value.split(|it: char| !it.is_ascii_digit() && !matches!(it, '.' | '-' | '+')).next();
    Some(match number.and_then(|it| it.parse().ok()) {
        Some(number) => number,
        None if value.eq_ignore_ascii_case("yes") => 1.0,
        None if starts_with(value.as_bytes(), "device-") => 10.0,
        None => 0.0,
    })
}

/// <https://html.spec.whatwg.org/multipage/semantics.html#shared-declarative-refresh-steps>
fn refresh_delay(content: &str) -> Option<u64> {
    let content = content.trim_ascii_start();
    let rest = content.trim_start_matches(|it: char| it.is_ascii_digit() || it == '.');
    let ends_well =
        rest.bytes().next().is_none_or(|it| it.is_ascii_whitespace() || b";,".contains(&it));
    let digits = content.bytes().take_while(u8::is_ascii_digit);
    let seconds = digits
        .fold(0u64, |sum, digit| sum.saturating_mul(10).saturating_add(u64::from(digit - b'0')));
    (ends_well && rest.len() < content.len()).then_some(seconds)
}
