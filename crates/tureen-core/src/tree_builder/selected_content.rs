//! `selectedcontent`, which receives a copy of the selected option of its `select`.
//!
//! The standard searches the tree for the option and the element. We keep what the search would
//! find for each open `select`.
//!
//! <https://html.spec.whatwg.org/multipage/form-elements.html#the-selectedcontent-element>

use super::Builder;
use crate::spec::Name;
use crate::tokenizer::Tag;

struct Select {
    multiple: bool,
    /// Whether the first option is selected if no other is.
    is_drop_down: bool,
    selected: Option<u32>,
    /// `Some` once the first `selectedcontent` is seen, and holds it if it is enabled.
    content: Option<Option<u32>>,
    /// The last `optgroup` looked at and whether it is disabled, so that each is read once.
    group: Option<(u32, bool)>,
}

#[derive(Default)]
pub(super) struct Selects(Vec<Select>);

impl Selects {
    pub fn close(&mut self) {
        self.0.pop();
    }
}

/// Whether a `select` with this `size` attribute shows one option at a time.
pub(crate) fn is_drop_down(size: Option<&str>) -> bool {
    let size = size.unwrap_or_default().trim_ascii_start();
    let digits = size.strip_prefix('+').unwrap_or(size).trim_start_matches('0');
    let end = digits.find(|c: char| !c.is_ascii_digit()).unwrap_or(digits.len());
    matches!(&digits[..end], "" | "1")
}

impl Builder<'_> {
    pub(super) fn insert_select(&mut self, tag: Tag) {
        self.insert_element(tag);
        self.selects.0.push(Select {
            multiple: self.has_attribute(tag.attributes, "multiple"),
            is_drop_down: is_drop_down(self.attribute(tag.attributes, "size").as_deref()),
            selected: None,
            content: None,
            group: None,
        });
    }

    pub(super) fn insert_option(&mut self, tag: Tag) {
        let select = self.open.find(Name::SELECT);
        let group = self.open.find(Name::OPTGROUP);
        let barriers = [Name::DATALIST, Name::OPTION, Name::TEMPLATE].map(|it| self.open.find(it));
        let belongs = barriers.iter().all(|&barrier| barrier < select)
            && self.open.namesake_below(group) < select;
        let option = self.insert_element(tag);
        let Some(mut state) = self.selects.0.pop_if(|_| belongs) else { return };
        if self.has_attribute(tag.attributes, "selected")
            || state.selected.is_none()
                && state.is_drop_down
                && !self.has_attribute(tag.attributes, "disabled")
                && !(group > select && self.is_disabled_group(&mut state, self.open[group].node))
        {
            state.selected = Some(option);
        }
        self.selects.0.push(state);
    }

    fn is_disabled_group(&self, select: &mut Select, group: u32) -> bool {
        let known = select.group.filter(|&(node, _)| node == group);
        let read = || (group, self.has_attribute(self.tree[group].attributes, "disabled"));
        select.group.insert(known.unwrap_or_else(read)).1
    }

    pub(super) fn insert_selected_content(&mut self, tag: Tag) {
        let template = self.open.find(Name::TEMPLATE);
        let select = self.open.find(Name::SELECT);
        let outer_select = self.open.namesake_below(select);
        let is_enabled = [self.open.find(Name::OPTION), self.open.find(tag.name), outer_select]
            .iter()
            .all(|&ancestor| ancestor <= template);
        let node = self.insert_element(tag);
        if select <= template {
            return;
        }
        // It is the first for the selects around this one too, and disables them.
        let mut selects = self.selects.0.iter_mut().rev();
        let Some(state) = selects.next().filter(|state| state.content.is_none()) else { return };
        if outer_select > template {
            selects.take_while(|it| it.content.is_none()).for_each(|it| it.content = Some(None));
        }
        let content = *state.content.insert((is_enabled && !state.multiple).then_some(node));
        if let (Some(content), Some(option), 0) = (content, state.selected, template) {
            self.replace_children_with_copies(content, option);
        }
    }

    pub(super) fn option_closed(&mut self, option: u32) {
        if let Some(select) = self.selects.0.last()
            && select.selected == Some(option)
            && let Some(Some(content)) = select.content
        {
            self.replace_children_with_copies(content, option);
        }
    }
}
