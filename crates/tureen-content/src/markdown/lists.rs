//! Lists, their numbers, and tasks.

use tureen_core::Node;
use tureen_core::render::ElementName;

use super::blocks::{ContainerId, ListId};
use super::convert::{Collecting, Converter};
use crate::tables::grid::integer;

/// A list that the walk is in.
pub(super) struct OpenList {
    id: ListId,
    /// What its items are in.
    container: ContainerId,
    /// `None` for bullets.
    next_number: Option<i32>,
    is_reversed: bool,
    /// The latest item, and how many blocks came before it.
    last_item: Option<(ContainerId, usize)>,
}

impl<'d> Converter<'_, 'd> {
    pub fn enter_list(&mut self, list: Node<'d>) {
        self.save(list);
        // A list that stands between items, instead of in one, is shown as part of the item before.
        if let Some((item, _)) = self.list_here().and_then(|it| it.last_item)
            && list
                .parent()
                .is_some_and(|it| matches!(it.element_name(), ElementName::UL | ElementName::OL))
        {
            self.output.container = item;
        }
        let is_numbered = list.element_name() == ElementName::OL;
        let is_reversed = is_numbered && list.has_attribute("reversed");
        let items = list.children().filter(|it| it.element_name() == ElementName::LI);
        let default_start = if is_reversed { items.count() as i32 } else { 1 };
        self.open_list(
            is_numbered.then(|| integer(list, "start").unwrap_or(default_start)),
            is_reversed,
        );
    }

    /// The list that an item would belong to.
    fn list_here(&mut self) -> Option<&mut OpenList> {
        self.lists.last_mut().filter(|it| it.container == self.output.container)
    }

    fn open_list(&mut self, next_number: Option<i32>, is_reversed: bool) {
        let (id, container) = (self.output.blocks.add_list(), self.output.container);
        self.lists.push(OpenList { id, container, next_number, is_reversed, last_item: None });
    }

    pub fn enter_item(&mut self, item: Node<'d>) {
        if self.list_here().is_none() {
            self.open_list(None, false);
        }
        self.save(item);
        let Some(list) = self.lists.last_mut() else { return };
        let number = list.next_number.map(|next| integer(item, "value").unwrap_or(next));
        list.next_number =
            number.map(|it| it.saturating_add(if list.is_reversed { -1 } else { 1 }));
        self.output.container = self.output.blocks.add_item(list.container, list.id, number);
        list.last_item = Some((self.output.container, self.output.blocks.all.len()));
        self.task = None;
        self.keep_if_empty(item);
    }

    /// A checkbox at the start of an item makes that a task. Other controls have no text.
    pub fn enter_input(&mut self, input: Node<'d>) {
        let here = (self.output.container, self.output.blocks.all.len());
        let starts_item = self.lists.last().is_some_and(|it| it.last_item == Some(here))
            && self.collecting == Collecting::Paragraph
            && self.inline.is_run_empty();
        if starts_item
            && input.attribute("type").is_some_and(|it| it.eq_ignore_ascii_case("checkbox"))
        {
            self.task = Some(input.has_attribute("checked"));
        }
        self.inline.space();
    }
}
