//! Microdata, in the JSON form of the HTML Standard. URLs stay as they are written.
//!
//! Properties may nest, and `itemref` may name one element many times, so the result could be far
//! larger than the page. Reading stops at a limit on depth and on work, and says so.
//!
//! <https://html.spec.whatwg.org/multipage/microdata.html#json>

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;

use serde_json::{Map, Value};
use tureen_core::render::ElementName as Name;
use tureen_core::{Document, Node, NodeId, NodeKind};

use super::text::one_line;
use super::{Field, Item};

const DEEPEST_ITEM: usize = 32;

/// Reading may visit this many nodes and bytes for each byte of the page.
const WORK_FOR_EACH_BYTE: usize = 16;

/// About the size of the brackets and keys around a value in JSON.
const WORK_FOR_A_VALUE: usize = 16;

struct Reader<'d> {
    document: &'d Document,
    ids: OnceCell<HashMap<String, Node<'d>>>,
    /// The items that are being read, so that one cannot hold itself.
    open: Vec<Node<'d>>,
    work_left: usize,
    is_cut_short: bool,
}

pub(super) fn read<'d>(tops: &[Node<'d>], unread: &mut Vec<Field<'d>>) -> Vec<Item<'d>> {
    let Some(document) = tops.first().map(|top| top.document()) else { return Vec::new() };
    let mut reader = Reader {
        document,
        ids: OnceCell::new(),
        open: Vec::new(),
        work_left: WORK_FOR_EACH_BYTE * document.source().len(),
        is_cut_short: false,
    };
    let read_item = |&node: &Node<'d>| {
        let value = reader.item(node);
        if std::mem::take(&mut reader.is_cut_short) {
            let message = format!(
                "this microdata is read only in part: it nests more than {DEEPEST_ITEM} items, \
                 or repeats the page more than {WORK_FOR_EACH_BYTE} times"
            );
            unread.push(Field::new(message, node));
        }
        Item { value, node }
    };
    tops.iter().map(read_item).collect()
}

/// The attribute that holds a property's value, for elements that have one.
pub(super) fn value_attribute(element: Node<'_>) -> Option<&'static str> {
    match element.element_name() {
        // The standard allows `content` only on `meta`, but search engines read it anywhere.
        _ if element.has_attribute("content") => Some("content"),
        Name::AUDIO | Name::EMBED | Name::IFRAME | Name::IMG => Some("src"),
        Name::SOURCE | Name::TRACK | Name::VIDEO => Some("src"),
        Name::A | Name::AREA | Name::LINK => Some("href"),
        Name::OBJECT => Some("data"),
        Name::DATA | Name::METER => Some("value"),
        Name::TIME if element.has_attribute("datetime") => Some("datetime"),
        _ => None,
    }
}

impl<'d> Reader<'d> {
    fn can_afford(&mut self, work: usize) -> bool {
        self.work_left = self.work_left.saturating_sub(work);
        self.is_cut_short |= self.work_left == 0;
        self.work_left > 0
    }

    /// Recursion ends at [`DEEPEST_ITEM`].
    fn item(&mut self, element: Node<'d>) -> Value {
        let (mut item, mut properties) = (Map::new(), Map::new());
        if let Some(types) = element.attribute("itemtype").filter(|it| self.can_afford(it.len())) {
            item.insert("type".into(), types.split_ascii_whitespace().collect());
        }
        if let Some(id) = element.attribute("itemid").filter(|it| self.can_afford(it.len())) {
            item.insert("id".into(), id.trim_ascii().into());
        }
        self.open.push(element);
        for property in self.properties(element) {
            let names = property.attribute("itemprop").unwrap_or_default();
            for name in names.split_ascii_whitespace() {
                let Some(value) = self.value(property, name) else { break };
                if let Value::Array(list) = properties.entry(name).or_insert(Value::Array(vec![])) {
                    list.push(value);
                }
            }
        }
        self.open.pop();
        item.insert("properties".into(), properties.into());
        item.into()
    }

    fn value(&mut self, property: Node<'d>, name: &str) -> Option<Value> {
        if !self.can_afford(name.len() + WORK_FOR_A_VALUE) {
            return None;
        }
        if property.has_attribute("itemscope") {
            self.is_cut_short |= self.open.len() >= DEEPEST_ITEM;
            let can_enter = self.open.len() < DEEPEST_ITEM && !self.open.contains(&property);
            return can_enter.then(|| self.item(property));
        }
        let text = match value_attribute(property) {
            Some(name) => property.attribute(name).unwrap_or_default(),
            None => property.text_content(),
        };
        self.can_afford(text.len()).then(|| one_line(&text).into())
    }

    /// The elements that are properties of the item, in tree order.
    fn properties(&mut self, item: Node<'d>) -> Vec<Node<'d>> {
        let (mut found, inside) = (Vec::new(), item.index_range());
        self.add_properties(inside.start + 1..inside.end, &mut found);
        if let Some(ids) = item.attribute("itemref").filter(|it| self.can_afford(it.len())) {
            for id in ids.split_ascii_whitespace() {
                let known = self.ids.get_or_init(|| elements_by_id(self.document));
                let nodes = known.get(id).map(|it| it.index_range());
                self.add_properties(nodes.unwrap_or_default(), &mut found);
            }
            found.sort_by_key(|element| element.id());
            found.dedup();
        }
        found
    }

    /// Looks at the nodes with these indexes, but not into other items or templates.
    fn add_properties(&mut self, mut indexes: Range<usize>, found: &mut Vec<Node<'d>>) {
        while let Some(index) = indexes.next().filter(|_| self.can_afford(1)) {
            let Some(node) = self.document.node(NodeId::from_index(index)) else { return };
            let [property, scope] = node.find_attributes(["itemprop", "itemscope"]);
            if property.is_some() {
                found.push(node);
            }
            if scope.is_some() || node.kind() == NodeKind::Fragment {
                indexes.start = node.index_range().end;
            }
        }
    }
}

fn elements_by_id(document: &Document) -> HashMap<String, Node<'_>> {
    let mut elements = HashMap::new();
    for element in document.root().descendants() {
        if let Some(id) = element.attribute("id") {
            elements.entry(id.into_owned()).or_insert(element);
        }
    }
    elements
}
