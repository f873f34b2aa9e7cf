//! Text as it stands in the tree, with no layout: the DOM's `textContent`, and its parts.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::{Document, Node};
use crate::spec::Name;
use crate::{NodeKind, probe};

/// Above this many descendants, text nodes are found in an index. Asking each of a deep chain
/// of elements for its text would otherwise be quadratic even if there is little text.
const LARGE_SUBTREE: u32 = 256;

impl<'d> Node<'d> {
    /// All text below the node, joined with nothing between: the DOM's `textContent`.
    ///
    /// It includes scripts and styles and keeps all whitespace. For the text that a reader sees,
    /// use [`Node::text`].
    pub fn text_content(self) -> Cow<'d, str> {
        self.text_content_without(|_| false, &self.document.text_nodes)
    }

    /// The text nodes below this one that hold prose, as BeautifulSoup's `strings` gives them.
    ///
    /// A `script` or `style` inside the node is passed over, and so are the reading aids of a
    /// `ruby`, `rt` and `rp`. Hidden elements are not. A text node gives itself.
    ///
    /// ```
    /// let document = tureen::Document::parse("<p>Leek <script>track()</script><b hidden>soup")?;
    /// let strings = document.root().strings().map(|node| node.text_content());
    /// assert_eq!(strings.collect::<Vec<_>>(), ["Leek ", "soup"]);
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn strings(self) -> impl Iterator<Item = Node<'d>> {
        let has_no_prose = |id: u32| {
            let name = self.document.record(id).name.local();
            matches!(name, Name::SCRIPT | Name::STYLE | Name::RT | Name::RP)
        };
        let index =
            self.document.strings.get_or_init(|| index_text_nodes(self.document, has_no_prose));
        (self.kind() == NodeKind::Text)
            .then_some(self)
            .into_iter()
            .chain(self.indexed_text_nodes(index))
    }

    /// The text that is in none of the node's child elements, on one line: each run of ASCII
    /// whitespace is one space, and there is none at either end.
    ///
    /// ```
    /// let document = tureen::Document::parse("<body><b>Price:</b> 4.50 <i>each</i>\n or less")?;
    /// assert_eq!(document.body().unwrap().own_text(), "4.50 or less");
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn own_text(self) -> String {
        let mut text = String::new();
        for node in std::iter::once(self).chain(self.children()) {
            match node.kind() {
                NodeKind::Text => node.append_text_data(&mut text),
                _ if node.record().name == Name::BR => text.push(' '),
                _ => {}
            }
        }
        text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The [data](Node::data) of this node, or of its only child, or of that child's only child
    /// and so on: BeautifulSoup's `string`.
    ///
    /// ```
    /// let document = tureen::Document::parse("<p><b>Leek</b></p><p>Miso <b>soup</b></p>")?;
    /// let strings: Vec<_> = document.body().unwrap().children().map(|p| p.only_string()).collect();
    /// assert_eq!(strings, [Some("Leek".into()), None]);
    /// # Ok::<(), tureen::Error>(())
    /// ```
    #[doc(hidden)]
    pub fn only_string(self) -> Option<Cow<'d, str>> {
        let last = self.document.at(self.record().end - 1);
        let chains = self.document.chains.get_or_init(|| index_chains(self.document));
        (chains[last.id as usize] <= self.id).then(|| last.data())?
    }

    pub(crate) fn own_strings(self) -> impl Iterator<Item = Cow<'d, str>> {
        self.children().filter(|child| child.kind() == NodeKind::Text).map(Node::text_data)
    }

    /// `index` caches where the text nodes are, so always pass it with the same `omitted`.
    pub(crate) fn text_content_without(
        self,
        omitted: impl Fn(u32) -> bool,
        index: &OnceLock<Vec<u32>>,
    ) -> Cow<'d, str> {
        if let Some(data) = self.data() {
            return data;
        }
        let mut content = Cow::Borrowed("");
        let mut add = |text: Node<'d>| match &mut content {
            _ if omitted(text.id) => {}
            Cow::Borrowed("") => content = text.text_data(),
            content => text.append_text_data(content.to_mut()),
        };
        if probe::use_index(self.record().end - self.id > LARGE_SUBTREE) {
            let index = index.get_or_init(|| index_text_nodes(self.document, &omitted));
            self.indexed_text_nodes(index).for_each(&mut add);
        } else {
            self.descendants().filter(|node| node.kind() == NodeKind::Text).for_each(&mut add);
        }
        content
    }

    fn indexed_text_nodes(self, index: &[u32]) -> impl Iterator<Item = Node<'d>> {
        let after = |&id: &u32| index.get((id as usize).checked_add(1)?).copied();
        std::iter::successors(after(&self.id), after)
            .inspect(|_| probe::step())
            .take_while(move |&id| id < self.record().end)
            .map(move |id| self.document.at(id))
    }
}

/// For each node, the highest one from which first children lead down to it.
fn index_chains(document: &Document) -> Vec<u32> {
    let mut tops = Vec::with_capacity(document.node_count());
    for node in document.nodes() {
        probe::step();
        let parent = node.parent().filter(|parent| parent.id + 1 == node.id);
        tops.push(parent.map_or(node.id, |parent| tops[parent.id as usize]));
    }
    tops
}

/// For each id, the first text node from there on, stepping over the contents of templates and
/// all that an omitted node holds.
fn index_text_nodes(document: &Document, omitted: impl Fn(u32) -> bool) -> Vec<u32> {
    let mut index = vec![u32::MAX; document.node_count() + 1];
    for (id, record) in document.tree.nodes.iter().enumerate().rev() {
        probe::step();
        index[id] = match record.kind {
            kind if kind == NodeKind::Fragment || omitted(id as u32) => index[record.end as usize],
            NodeKind::Text => id as u32,
            _ => index[id + 1],
        };
    }
    index
}
