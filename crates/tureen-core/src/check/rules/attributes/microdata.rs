//! Microdata: every property belongs to an item, and only items have types, ids and references.
//!
//! <https://html.spec.whatwg.org/multipage/microdata.html>

use std::borrow::Cow;

use super::INVALID_MICRODATA;
use super::item_graph::{Fault, ItemGraph};
use super::tag::Tag;
use crate::check::intent::{Element, IntendedTree};
use crate::check::rules::Report;
use crate::check::rules::wording::quote;
use crate::spec::Name;

#[derive(Default)]
pub struct Microdata<'t> {
    /// The outermost item that was opened last.
    scope: Option<Element<'t>>,
    /// The properties that no item is around, in source order. An `itemref` may still claim them.
    loose: Vec<Element<'t>>,
    /// The items that have an `itemref`, with its value.
    referrers: Vec<(Element<'t>, Cow<'t, str>)>,
}

impl<'t> Microdata<'t> {
    fn is_in_item(&self, element: Element<'t>) -> bool {
        // A browser puts what follows `</body>` in the body all the same.
        let is_outermost = |scope: Element<'_>| matches!(scope.name(), Name::HTML | Name::BODY);
        self.scope.is_some_and(|scope| is_outermost(scope) || !scope.ends_before(*element))
    }

    pub fn note_scope(&mut self, element: Element<'t>) {
        if element.attribute("itemscope").is_some() && !self.is_in_item(element) {
            self.scope = Some(element);
        }
    }

    /// For an element that has an attribute of microdata.
    pub fn element(&mut self, tag: &mut Tag<'t, '_>) {
        let element = tag.element;
        if tag.lacks("itemscope") {
            let first = ["itemtype", "itemref", "itemid"].into_iter().find(|name| tag.has(name));
            tag.forbid_as(INVALID_MICRODATA, first.unwrap_or("itemid"), "without `itemscope`");
        } else {
            if tag.lacks("itemtype") {
                tag.forbid_as(INVALID_MICRODATA, "itemid", "without `itemtype`");
            }
            self.referrers.extend(element.value("itemref").map(|ids| (element, ids)));
        }
        if tag.has("itemprop") {
            let why = "as the value of its `itemprop`";
            match element.name() {
                Name::A | Name::AREA => tag.need("href", why),
                Name::AUDIO | Name::EMBED | Name::IFRAME | Name::VIDEO => tag.need("src", why),
                _ => {}
            }
            if !self.is_in_item(element) {
                self.loose.push(element);
            }
        }
        self.note_scope(element);
    }

    /// Only a whole page that is no template shows all its items and ids.
    pub fn finish(&mut self, tree: &'t IntendedTree<'t>, report: &mut Report) {
        let is_idle = self.loose.is_empty() && self.referrers.is_empty();
        if is_idle || tree.is_template() || !tree.is_whole_page() {
            return;
        }
        let graph = ItemGraph::new(tree, &self.referrers);
        for element in graph.unclaimed(&self.loose) {
            let message = format!("the `itemprop` of {} belongs to no item", element.show());
            let draft = INVALID_MICRODATA.at(element.span(), message);
            report.push(draft.help("put it inside an element that has `itemscope`"));
        }
        for (item, id, fault) in graph.faults() {
            let fault = match fault {
                Fault::Missing => "is no element's id",
                Fault::Needless => "is a part of the item already",
                Fault::Circular => "makes an item a property of itself",
            };
            let message = format!("`itemref` names \"{}\", which {fault}", quote(id));
            report.push(INVALID_MICRODATA.at(item.span(), message));
        }
    }
}
