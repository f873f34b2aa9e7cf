//! One reading of a tag's attributes, after which asking for one that it lacks costs nothing.

use super::{Flags, Node, Presence};
use crate::check::intent::starts_with;
use crate::check::rules::given::Given;
use crate::probe;
use crate::spec::Name;
use crate::spec::aria::State;
use crate::spec::aria::html::InputType;

/// The attributes that are asked of many elements.
#[derive(Clone, Copy)]
pub enum Common {
    Alt,
    Class,
    Contenteditable,
    Disabled,
    Display,
    For,
    Headers,
    Hidden,
    Href,
    Id,
    Inert,
    Lang,
    Popover,
    Role,
    Style,
    Tabindex,
    Title,
}

impl Common {
    #[inline]
    pub fn name(self) -> &'static str {
        match self {
            Common::Alt => "alt",
            Common::Class => "class",
            Common::Contenteditable => "contenteditable",
            Common::Disabled => "disabled",
            Common::Display => "display",
            Common::For => "for",
            Common::Headers => "headers",
            Common::Hidden => "hidden",
            Common::Href => "href",
            Common::Id => "id",
            Common::Inert => "inert",
            Common::Lang => "lang",
            Common::Popover => "popover",
            Common::Role => "role",
            Common::Style => "style",
            Common::Tabindex => "tabindex",
            Common::Title => "title",
        }
    }

    #[inline]
    fn from_name(name: &[u8]) -> Option<Common> {
        let likely = match (name.first()? | 0x20, name.len()) {
            (b'a', 3) => Common::Alt,
            (b'c', 5) => Common::Class,
            (b'c', 15) => Common::Contenteditable,
            (b'd', 8) => Common::Disabled,
            (b'd', 7) => Common::Display,
            (b'f', 3) => Common::For,
            (b'h', 7) => Common::Headers,
            (b'h', 6) => Common::Hidden,
            (b'h', 4) => Common::Href,
            (b'i', 2) => Common::Id,
            (b'i', 5) => Common::Inert,
            (b'l', 4) => Common::Lang,
            (b'p', 7) => Common::Popover,
            (b'r', 4) => Common::Role,
            (b's', 5) => Common::Style,
            (b't', 8) => Common::Tabindex,
            (b't', 5) => Common::Title,
            _ => return None,
        };
        let is_same = likely.name().bytes().zip(name).all(|(lower, byte)| lower == byte | 0x20);
        is_same.then_some(likely)
    }
}

#[derive(Clone, Copy, Default)]
pub struct CommonSet(u32);

impl<'t> Node<'t> {
    #[inline]
    pub(super) fn read_attributes(&mut self) {
        let text = self.element.tree().text();
        for attribute in self.element.attributes() {
            probe::step();
            if let Some(common) = Common::from_name(&text.as_bytes()[attribute.name.range()]) {
                self.common.0 |= 1 << common as u32;
                continue;
            }
            let name = attribute.name.of(text);
            if starts_with(name.as_bytes(), "aria-") {
                self.flags |= Flags::HAS_ARIA;
                self.states =
                    State::from_name(name).map_or(self.states, |it| self.states | it.into());
            } else if fills_content(name) {
                self.text = Presence::Unknown;
            }
        }
        self.flags.set(Flags::LITERAL, self.element.is_literal());
        if self.name == Name::INPUT {
            self.input = match self.element.given("type") {
                Given::Absent => Some(InputType::Text),
                given => given.known().map(InputType::from_keyword),
            };
        }
    }

    /// Whether the attribute's name is written in the tag.
    #[inline]
    pub fn writes(&self, attribute: Common) -> bool {
        self.common.0 >> attribute as u32 & 1 == 1
    }

    #[inline]
    pub fn given(&self, attribute: Common) -> Given<'t> {
        self.given_if(self.writes(attribute), || attribute.name())
    }

    #[inline]
    pub fn state(&self, state: State) -> Given<'t> {
        self.given_if(self.states.has(state), || state.name())
    }

    #[inline]
    fn given_if(&self, is_written: bool, name: impl FnOnce() -> &'static str) -> Given<'t> {
        if is_written || !self.is(Flags::LITERAL) {
            self.element.given(name())
        } else {
            Given::Absent
        }
    }

    /// Whether it surely has the attribute.
    #[inline]
    pub fn has(&self, attribute: Common) -> bool {
        self.writes(attribute) && (self.is(Flags::LITERAL) || self.given(attribute).is_present())
    }

    #[inline]
    pub fn may_have(&self, attribute: Common) -> bool {
        self.writes(attribute) || !self.is(Flags::LITERAL) && !self.given(attribute).is_absent()
    }

    /// Whether the state is surely `true`.
    #[inline]
    pub fn is_true(&self, state: State) -> bool {
        self.states.has(state) && self.state(state).is("true")
    }
}

/// Whether a framework or a library of translations gives an element with this attribute its text.
#[inline]
fn fills_content(name: &str) -> bool {
    let name = name.strip_prefix("data-").unwrap_or(name);
    match name.as_bytes() {
        [b'v' | b'x', b'-', ..] => {
            matches!(name[2..].split('.').next(), Some("text" | "html" | "t" | "translate"))
        }
        [b't', b'h', b':' | b'-', ..] => {
            matches!(&name[3..], "text" | "utext" | "insert" | "include" | "replace")
        }
        [b'n', b'g', b'-', ..] => {
            name.starts_with("ng-bind") || matches!(name, "ng-include" | "ng-transclude")
        }
        [b'[' | b':', ..] | [b'b', b'i', b'n', b'd', b':', ..] => {
            let property = name.trim_end_matches(']').rsplit(['[', ':']).next().unwrap_or(name);
            let properties = ["innerHTML", "innerText", "textContent", "translate"];
            properties.iter().any(|it| it.eq_ignore_ascii_case(property))
        }
        _ => matches!(name, "bind" | "i18n" | "l10n-id" | "translate" | "wire:text" | "hx-get"),
    }
}
