//! Elements that need an accessible name and have none.

use super::Inspection;
use super::declared::*;
use super::semantics::{Common, Flags, Node, Presence};
use super::states::meant_attribute;
use crate::check::Rule;
use crate::check::intent::starts_with;
use crate::spec::Name;
use crate::spec::aria::html::InputType;
use crate::spec::aria::{Role, RoleTraits, State};

impl<'t> Inspection<'_, 't> {
    #[inline]
    pub(super) fn name(&mut self, node: &Node<'t>) {
        let Some(rule) = rule_for(node) else { return };
        // For a heading the ACT rule takes an empty label for the name, as some browsers do.
        let has_empty_label = node.role == Some(Role::Heading)
            && node.states.has(State::Labelledby)
            && self.page.labelled_by(node) == Some(Presence::Absent);
        let says_nothing = node.input == Some(InputType::Image)
            && node.given(Common::Alt).is("submit query")
            && !node.may_be_labelled();
        let is_unnamed =
            has_empty_label || says_nothing || self.page.name(node) == Presence::Absent;
        if !is_unnamed
            || self.image_of_link == Some(node.id)
            // The button of a `select` is a part of that control, and has no name of its own.
            || node.name == Name::BUTTON && self.page.parent(node).is_some_and(|it| it.name == Name::SELECT)
            || self.has_misspelt_label(node)
            || rule == EMPTY_HEADING && self.is_excused_heading(node)
            || rule == UNNAMED_LINK && self.image_link(node)
        {
            return;
        }
        let what = if rule == EMPTY_HEADING { "is empty" } else { "has no accessible name" };
        let draft = rule.at(node.element.span(), format!("{} {what}", node.show()));
        self.report.push(draft.help(self.advice(rule, node)));
    }

    /// Reports a link whose name is missing because its image's is, and says whether it did.
    fn image_link(&mut self, link: &Node<'t>) -> bool {
        const REACH: usize = 16;
        let mut inside = self.page.descendants(link).iter().take(REACH);
        let image = inside.find(|it| it.name == Name::IMG && rule_for(it) == Some(UNNAMED_IMAGE));
        let Some(image) = image.filter(|_| self.context.runs(UNNAMED_IMAGE_LINK)) else {
            return false;
        };
        let message = format!("{} has no accessible name, and so its link has none", image.show());
        let draft = UNNAMED_IMAGE_LINK
            .at(image.element.span(), message)
            .related(link.element.span(), "the link");
        self.report.push(draft.help("say in alt where the link leads"));
        self.image_of_link = Some(image.id);
        true
    }

    /// Its link is reported instead, or it is a template's blank that a script finds and fills in.
    fn is_excused_heading(&self, heading: &Node<'t>) -> bool {
        let first = self.page.descendants(heading).first();
        let has_hook =
            heading.may_have(Common::Id) || first.is_none() && heading.may_have(Common::Class);
        first.and_then(rule_for) == Some(UNNAMED_LINK) && self.context.runs(UNNAMED_LINK)
            || has_hook && self.page.tree.is_template()
    }

    /// Whether the name is there under `aria-lable` or the like, which is reported as that.
    fn has_misspelt_label(&self, node: &Node<'t>) -> bool {
        let mut names =
            node.element.attributes().iter().map(|it| it.name.of(self.page.tree.text()));
        let is_misspelt = |name: &str| {
            starts_with(name.as_bytes(), "aria-")
                && State::from_name(name).is_none()
                && meant_attribute(name).is_some_and(|it| it.meant.starts_with("aria-label"))
        };
        node.is(Flags::HAS_ARIA)
            && names.any(is_misspelt)
            && (self.context.runs(UNKNOWN_ARIA_ATTRIBUTE)
                || self.context.runs(UNDEFINED_ARIA_ATTRIBUTE))
    }

    fn advice(&self, rule: Rule, node: &Node<'t>) -> &'static str {
        let next = self.page.descendants(node).first();
        match node.name {
            _ if node.states.has(State::Labelledby) => {
                "its aria-labelledby names no element that has text"
            }
            Name::IMG => "describe it in alt, or write alt=\"\" if it is only decoration",
            Name::AREA => "say in alt where it leads",
            Name::IFRAME => "say in title what it shows",
            Name::INPUT if rule == UNNAMED_IMAGE_BUTTON => "say in alt what it does",
            Name::INPUT if rule == UNNAMED_BUTTON => "say in value what it does",
            _ if rule == UNNAMED_FIELD && node.is_labelable() => {
                "put it in a <label>, name its id in a label's for, or add aria-label"
            }
            _ if rule == UNNAMED_SVG => {
                "give it a <title> or aria-label, or hide it with aria-hidden=\"true\""
            }
            _ if rule == EMPTY_HEADING => "give it text, or remove it",
            _ if !node.is_named_by_content() => "add aria-label or aria-labelledby",
            _ if next.is_some_and(|it| it.name == Name::IMG) => {
                "say in the image's alt what it is for"
            }
            _ => "give it text, or add aria-label",
        }
    }
}

/// The rule that wants the element named.
#[inline]
fn rule_for(node: &Node<'_>) -> Option<Rule> {
    use InputType::{Color, DateOrTime, File, Password};
    use Role::{Checkbox, Combobox, Listbox, Menuitemcheckbox, Menuitemradio, Radio};
    use Role::{Searchbox, Slider, Spinbutton, Switch, Textbox};
    let rule = match (node.role, node.name) {
        (Some(Role::Generic | Role::Presentation), _) => return None,
        _ if node.is(Flags::ROLE_UNKNOWN) => return None,
        _ if node.input == Some(InputType::Image) => UNNAMED_IMAGE_BUTTON,
        // Browsers announce an image even in a button, whose children are presentational.
        (Some(Role::Img | Role::GraphicsDocument | Role::GraphicsSymbol), _)
            if node.is_foreign() =>
        {
            let is_given = node.explicit.is_some_and(|it| it != Role::Presentation);
            return (is_given && node.is_shown()).then_some(UNNAMED_SVG);
        }

        (Some(Role::Img), _) | (_, Name::IMG) => return node.is_shown().then_some(UNNAMED_IMAGE),
        (_, Name::IFRAME)
            if node.is_marked_decorative() || node.given(Common::Tabindex).is_unknown() =>
        {
            return None;
        }
        (_, Name::IFRAME) => node.tab_index().is_none_or(|it| it >= 0).then_some(UNNAMED_FRAME)?,
        (Some(Role::Button), _) => UNNAMED_BUTTON,
        (Some(Checkbox | Combobox | Listbox | Menuitemcheckbox | Menuitemradio | Radio), _)
        | (Some(Searchbox | Slider | Spinbutton | Switch | Textbox), _) => UNNAMED_FIELD,
        _ if node.is_foreign() => return None,
        (Some(Role::Heading), _) => EMPTY_HEADING,
        (Some(Role::Menuitem), _) => UNNAMED_MENU_ITEM,
        (Some(role), _) if role.is(RoleTraits::LINK) => UNNAMED_LINK,
        (None, Name::SUMMARY) if node.is(Flags::SUMMARY) => UNNAMED_SUMMARY,
        (None, _) if matches!(node.input, Some(Color | DateOrTime | File | Password)) => {
            UNNAMED_FIELD
        }
        _ => return None,
    };
    node.is_exposed().then_some(rule)
}
