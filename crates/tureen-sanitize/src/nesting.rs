//! What is unsafe only because of where it stands, which parsing the output alone cannot show.

use tureen_core::render::ElementName as Name;
use tureen_core::{Namespace, Node, NodeKind};

/// For some kinds of element, the index of the first node after the latest one that is kept. A
/// node with a lower index is inside it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Nesting {
    select_end: usize,
    list_end: usize,
    description_list_end: usize,
}

impl Nesting {
    /// How it is at the start of a snippet in `context`, or for `None` of a whole page.
    pub fn of_context(context: Option<&str>) -> Nesting {
        let mut nesting = Nesting::default();
        match context.map(|name| Name::known(Namespace::Html, name).unwrap_or(Name::DIV)) {
            // A whole page is put in no other page's list.
            None => (nesting.list_end, nesting.description_list_end) = (usize::MAX, usize::MAX),
            Some(Name::OPTION | Name::OPTGROUP) => nesting.select_end = usize::MAX,
            Some(name) => nesting.enter(name, || usize::MAX),
        }
        nesting
    }

    /// Takes note of an element that is kept.
    #[inline]
    pub fn enter(&mut self, name: Name, end: impl Fn() -> usize) {
        let extend = |known: &mut usize| *known = end().max(*known);
        match name {
            Name::SELECT => extend(&mut self.select_end),
            Name::UL | Name::OL | Name::MENU => extend(&mut self.list_end),
            Name::DL => extend(&mut self.description_list_end),
            Name::TEMPLATE => {
                extend(&mut self.list_end);
                extend(&mut self.description_list_end);
            }
            _ => {}
        }
    }

    /// Whether the element is an item with no list around it. Inside an item of the page, its start
    /// tag would close that item, and the end tags after it would then close the page's elements.
    #[inline]
    pub fn is_stray_item(&self, element: Node<'_>) -> bool {
        match element.element_name() {
            Name::LI => element.id().index() >= self.list_end,
            Name::DD | Name::DT => element.id().index() >= self.description_list_end,
            _ => false,
        }
    }

    /// Whether the node is in a `select` and would be written with a `<` that is not escaped.
    /// Parsers with the older rules ignore most tags there, such as `<style>` and `<svg>`, and so
    /// may find a tag in it. They do know `script`.
    #[inline]
    pub fn hides_tags_in_select(&self, node: Node<'_>) -> bool {
        node.id().index() < self.select_end && has_unescaped_bracket(node)
    }
}

fn has_unescaped_bracket(node: Node<'_>) -> bool {
    let has_bracket = |node: Node<'_>| node.data().is_some_and(|text| text.contains('<'));
    let name = node.element_name();
    match node.kind() {
        NodeKind::Element => {
            name.is_raw_text() && name != Name::SCRIPT && node.children().any(has_bracket)
        }
        _ => has_bracket(node),
    }
}
