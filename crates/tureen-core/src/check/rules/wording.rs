//! Putting a page's own words into a message.

use std::borrow::Cow;

use crate::check::intent::{Element, Item, Kind};

impl Item<'_> {
    /// `<div>`, `</div>` or `text`.
    pub(super) fn show(self) -> String {
        match self.kind() {
            Kind::Text => "text".to_owned(),
            Kind::End => self.show_end_tag(),
            _ => ["<", &quote(self.written_name()), ">"].concat(),
        }
    }

    /// `</div>`, for either tag.
    pub(super) fn show_end_tag(self) -> String {
        ["</", &quote(self.written_name()), ">"].concat()
    }
}

impl Element<'_> {
    /// The start tag with the attribute that best tells it from others: `<div id="menu">`.
    pub(super) fn describe(self) -> String {
        let with_value = |name| Some((name, self.short_value(name)?));
        let Some((name, value)) = with_value("id").or_else(|| with_value("class")) else {
            return self.show();
        };
        format!("<{} {name}=\"{}\">", quote(self.written_name()), quote(value))
    }
}

/// A page's own words, made fit for a message: short, and with nothing that drives a terminal.
pub(super) fn quote(written: &str) -> Cow<'_, str> {
    const LONGEST: usize = 60;
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if written.len() <= LONGEST && !written.contains(is_unsafe) {
        return written.into();
    }
    let mut characters = written.chars().map(|c| match c {
        _ if c.is_ascii_whitespace() => ' ',
        _ if is_unsafe(c) => char::REPLACEMENT_CHARACTER,
        _ => c,
    });
    let mut shown: String = characters.by_ref().take(LONGEST).collect();
    shown.extend(characters.next().map(|_| '…'));
    shown.into()
}
