//! Whether an element is hidden, and whether it takes the focus. No style sheet is read.

use super::{Common, Flags, Node};
use crate::check::rules::given::Given;
use crate::css::{Declaration, declarations};
use crate::spec::aria::State;
use crate::spec::aria::html::InputType;
use crate::spec::{Name, Traits};

impl<'t> Node<'t> {
    #[inline]
    pub(super) fn find_whether_hidden(&mut self, parent: Option<&Node<'t>>) {
        let style = if self.writes(Common::Style) { self.style() } else { Style::default() };
        let is_displayed = style.is_displayed.unwrap_or_else(|| !self.is_hidden_by_default(parent));
        if !is_displayed || self.input == Some(InputType::Hidden) {
            self.flags |= Flags::NOT_DISPLAYED;
        }
        if let Some(is_visible) = style.is_visible {
            self.flags.set(Flags::INVISIBLE, !is_visible);
        }
        if style.is_positioned && style.is_far_out {
            self.flags |= Flags::OFF_SCREEN;
        }
        if self.has(Common::Inert) {
            self.flags |= Flags::INERT;
        }
        if self.name == Name::NOSCRIPT || self.name == Name::TEMPLATE && !self.is_live_template() {
            self.flags |= Flags::DORMANT;
        }
        if self.is(Flags::HAS_ARIA) || !self.is(Flags::LITERAL) {
            self.read_inherited_states();
        }
        if self.is(Flags::ARIA_HIDDEN)
            && (self.may_have(Common::Class)
                || self.may_have(Common::Id)
                || !self.is(Flags::LITERAL))
        {
            self.flags |= Flags::MAY_BE_STYLED_AWAY;
        }
    }

    fn read_inherited_states(&mut self) {
        let hidden = self.state(State::Hidden);
        self.flags.set(Flags::MAY_BE_HIDDEN, hidden.is_unknown());
        // Browsers ignore it on the root and the body, lest a whole page be lost.
        if hidden.is("true") && !self.name.is_skeleton() {
            self.flags |= Flags::ARIA_HIDDEN;
        }
        if self.is_true(State::Disabled) {
            self.flags |= Flags::ARIA_DISABLED;
        }
        if self.states.has(State::Busy) && self.state(State::Busy).may_be("true") {
            self.flags |= Flags::BUSY;
        }
    }

    #[inline]
    fn is_hidden_by_default(&self, parent: Option<&Node<'t>>) -> bool {
        if self.is_foreign() {
            return is_never_drawn(self.name.local(), self.element.lower_case_name())
                || self.given(Common::Display).is("none");
        }
        match self.name {
            _ if self.has(Common::Hidden) || self.has(Common::Popover) => true,
            Name::DIALOG => !self.element.tree().is_template() && self.element.lacks("open"),
            // The image that uses the map shows it.
            Name::AREA => parent.is_none_or(|it| it.name == Name::BODY),
            // A `head` that lacks its end tag may seem to hold the page. What belongs in it is hidden.
            Name::TEMPLATE | Name::HEAD => false,
            name => name.is(Traits::HIDDEN),
        }
    }

    /// Whether a framework or the parser puts the content of this `template` into the page.
    fn is_live_template(&self) -> bool {
        let marks = ["x-if", "x-for", "v-if", "v-else", "v-else-if", "v-for", "shadowrootmode"];
        self.element.tree().has_components()
            || marks.iter().any(|mark| self.element.attribute(mark).is_some())
    }

    fn style(&self) -> Style {
        // Most styles are about colours and sizes, and need not be read.
        let may_hide = |style: &&str| {
            style.as_bytes().windows(4).any(|it| {
                let word = u32::from_ne_bytes([it[0], it[1], it[2], it[3]]) | 0x2020_2020;
                matches!(&word.to_ne_bytes(), b"play" | b"visi" | b"posi")
            })
        };
        let given = self.given(Common::Style);
        let mut style = Style::default();
        let mut all: Vec<_> =
            given.known().filter(may_hide).into_iter().flat_map(declarations).collect();
        all.sort_by_key(|declaration| declaration.value.contains('!'));
        for declaration in &all {
            style.take(declaration);
        }
        style
    }

    #[inline]
    pub(super) fn find_whether_focusable(&mut self) {
        let mut is_tabbable = match self.name.local() {
            Name::A | Name::AREA => self.may_have(Common::Href),
            Name::BUTTON | Name::SELECT | Name::TEXTAREA | Name::INPUT | Name::FIELDSET => {
                if self.has(Common::Disabled) || self.is(Flags::IN_DISABLED_FIELDSET) {
                    return self.flags |= Flags::DISABLED;
                }
                if self.may_have(Common::Disabled) {
                    return;
                }
                self.name != Name::FIELDSET
                    && (self.name != Name::INPUT
                        || self.input.is_some_and(|it| it != InputType::Hidden))
            }
            Name::SUMMARY => self.is(Flags::SUMMARY),
            Name::AUDIO | Name::VIDEO => self.element.has("controls"),
            _ => false,
        };
        if self.writes(Common::Contenteditable) {
            let given = self.given(Common::Contenteditable);
            let is_editable = ["", "true", "plaintext-only"].iter().any(|it| given.is(it));
            is_tabbable |= is_editable;
            self.flags.set(Flags::EDITABLE, is_editable);
        }
        let mut is_focusable = is_tabbable;
        if self.may_have(Common::Tabindex) {
            match self.tab_index() {
                Some(index) => (is_focusable, is_tabbable) = (true, index >= 0),
                None => is_tabbable &= !self.given(Common::Tabindex).is_unknown(),
            }
        }
        self.flags.set(Flags::FOCUSABLE, is_focusable);
        self.flags.set(Flags::TABBABLE, is_tabbable);
    }

    pub fn tab_index(&self) -> Option<i64> {
        self.given(Common::Tabindex).integer()
    }

    /// Whether the Tab key surely stops at it.
    pub fn is_tab_stop(&self) -> bool {
        self.is(Flags::TABBABLE) && !self.is(Flags::UNSEEN | Flags::INERT)
    }
}

impl Given<'_> {
    /// The number that a browser reads from the start of the value.
    pub(in crate::check::rules::aria) fn integer(&self) -> Option<i64> {
        let value = self.known()?.trim_ascii_start();
        let sign = usize::from(value.starts_with(['-', '+']));
        value[..sign + value.bytes().skip(sign).take_while(u8::is_ascii_digit).count()].parse().ok()
    }
}

/// SVG's definitions and notes.
fn is_never_drawn(name: Name, lower_case: &str) -> bool {
    match name {
        Name::DEFS | Name::SYMBOL | Name::CLIPPATH | Name::MASK | Name::DESC => true,
        Name::STYLE | Name::SCRIPT | Name::ANNOTATION | Name::ANNOTATION_XML => true,
        _ => !name.is_known() && matches!(lower_case, "metadata" | "pattern" | "marker"),
    }
}

/// What a `style` attribute says of whether its element shows.
#[derive(Default)]
struct Style {
    is_displayed: Option<bool>,
    is_visible: Option<bool>,
    is_positioned: bool,
    /// Moved so far up or left that no scrolling reaches it.
    is_far_out: bool,
}

impl Style {
    fn take(&mut self, declaration: &Declaration<'_>) {
        const FAR_OUT: f32 = -999.0;
        let is_about = |property: &str| declaration.property.eq_ignore_ascii_case(property);
        let is_one_of = |keywords: &[&str]| {
            Some(declaration.keyword()?)
                .map(|it| keywords.iter().any(|word| word.eq_ignore_ascii_case(&it)))
        };
        if is_about("display") {
            self.is_displayed = is_one_of(&["none"]).map(|it| !it).or(self.is_displayed);
        } else if is_about("visibility")
            && is_one_of(&["visible", "hidden", "collapse"]) == Some(true)
        {
            self.is_visible = is_one_of(&["visible"]);
        } else if is_about("position") {
            self.is_positioned = is_one_of(&["absolute", "fixed", "relative"]) == Some(true);
        } else if is_about("left") || is_about("top") {
            let number = declaration.value.split(|it: char| it.is_alphabetic() || it == '%').next();
            let offset = number.and_then(|it| it.trim().parse::<f32>().ok());
            self.is_far_out |= offset.is_some_and(|it| it <= FAR_OUT);
        }
    }
}
