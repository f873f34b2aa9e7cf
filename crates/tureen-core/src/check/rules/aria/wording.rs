//! What the messages of this family share.

use super::semantics::Node;
use crate::check::draft::Draft;
use crate::source::Span;
use crate::spec::aria::Role;

impl Node<'_> {
    /// `<div role="tab">`, or `<button>` for an element that has its own role.
    pub(super) fn show(&self) -> String {
        let mut tag = self.element.show();
        if let Some(role) = self.explicit {
            tag.insert_str(tag.len() - 1, &format!(" role=\"{}\"", self.spelling_of(role)));
        }
        tag
    }

    /// The name of a role. Authors use `none` as often as `presentation`, so that one is as written.
    pub(super) fn spelling_of(&self, role: Role) -> &'static str {
        let is_none = role == Role::Presentation
            && self.element.value("role").is_some_and(|it| it.contains("none"));
        if is_none { "none" } else { role.name() }
    }

    /// The attribute with its value, or else the whole start tag.
    pub(super) fn span_of(&self, attribute: &str) -> Span {
        let text = self.element.tree().masked_text();
        self.element.attribute(attribute).map_or(self.element.span(), |it| it.span(text))
    }

    /// Suggests taking an attribute away. That is never sure: styles and scripts may look for it.
    pub(super) fn suggest_removing(&self, draft: Draft) -> Draft {
        let (text, span) = (self.element.tree().text(), draft.span);
        // In `<a id=b role="link"/>` the slash would become a part of the id.
        if span == self.element.span() || text[span.end as usize..].starts_with('/') {
            return draft;
        }
        let start = text[..span.start as usize].trim_ascii_end().len() as u32;
        draft.replace(Span { start, ..span }, "", false)
    }
}

/// `a, b or c`.
pub(super) fn either<'w>(words: impl IntoIterator<Item = &'w str>) -> String {
    let words: Vec<_> = words.into_iter().collect();
    match words.split_last() {
        Some((last, [])) => (*last).to_owned(),
        Some((last, rest)) => format!("{} or {last}", rest.join(", ")),
        None => String::new(),
    }
}

pub(super) fn either_role(roles: impl IntoIterator<Item = Role>) -> String {
    either(roles.into_iter().filter(|role| !role.is_deprecated()).map(Role::name))
}
