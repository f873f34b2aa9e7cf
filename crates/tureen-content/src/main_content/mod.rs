//! Finding a page's main content.
//!
//! 1. `outline` cuts the text into blocks.
//! 2. `features` describes each block, and a forest of small trees scores it.
//! 3. `context` adds the scores of the blocks around it, and a second forest scores it again.
//! 4. `choose` decides which blocks to keep, and `prune` which nodes that leaves out.
//!
//! `tools/content/train.py` makes `model.txt`.

mod characters;
mod choose;
mod claims;
mod context;
mod features;
mod layout;
mod marks;
mod model;
mod outline;
mod prune;
mod structure;
mod table;
pub mod training;

use tureen_core::render::{ElementName as Name, NodeSet, Shown, ShownEdge};
use tureen_core::{Node, Pruned};

use self::features::Page;
use self::model::{MODEL, Model};
use self::outline::{Hidden, Outline};
use self::table::Table;

/// What a page is there for, without its menus, sidebars, notices and the like: the text of an
/// article, the posts of a thread, the entries of a listing.
///
/// ```
/// use tureen::{Document, content::MainContent};
///
/// let document = Document::parse(
///     "<nav><a href=/>Home</a> <a href=/soups>Soups</a></nav>
///      <article><p>Sweat the leeks in butter until they are soft, then add the stock.</article>
///      <footer>© The Kitchen</footer>",
/// )?;
/// let main = MainContent::of(document.root());
/// assert_eq!(main.text(), "Sweat the leeks in butter until they are soft, then add the stock.");
/// assert_eq!(main.nodes()[0].name(), "article");
/// # Ok::<(), tureen::Error>(())
/// ```
///
/// It is a set of the document's own nodes, so each piece has its place in the source. A trained
/// model picks them, and a later version may pick better. It is empty only if there is no text.
#[derive(Clone, Debug)]
pub struct MainContent<'d> {
    top: Node<'d>,
    left_out: NodeSet,
}

impl<'d> MainContent<'d> {
    /// Finds the main content in a node. For a whole page, pass the document's root.
    pub fn of(node: Node<'d>) -> MainContent<'d> {
        MainContent::without(node, &NodeSet::new())
    }

    /// Like [`MainContent::of`], as if these nodes and all that they hold were not there.
    pub fn without(node: Node<'d>, left_out: &NodeSet) -> MainContent<'d> {
        MainContent::by_model(node, left_out, Hidden::Doubted, &MODEL)
    }

    /// Like [`MainContent::without`], and judges hidden elements as if they were shown.
    pub fn with_hidden(node: Node<'d>, left_out: &NodeSet) -> MainContent<'d> {
        MainContent::by_model(node, left_out, Hidden::AsShown, &MODEL)
    }

    fn by_model(
        top: Node<'d>,
        left_out: &NodeSet,
        hidden: Hidden,
        model: &Model,
    ) -> MainContent<'d> {
        let outline = Outline { hidden, ..Outline::new(top, left_out) };
        if outline.blocks.is_empty() {
            let mut left_out = left_out.clone();
            left_out.extend(top.children());
            return MainContent { top, left_out };
        }
        let page = Page::new(&outline, &model.vocabulary);
        let mut table = Table::new(outline.blocks.len());
        page.add_features(&mut table);
        let first_scores = model.forests[0].scores(&table);
        context::add_context(&mut table, &page, &first_scores);
        let kept = choose::choose(&page, &model.forests[1].scores(&table));
        MainContent { top, left_out: prune::prune(&page, &kept, left_out) }
    }

    /// The node that was searched.
    pub fn node(&self) -> Node<'d> {
        self.top
    }

    /// The nodes that are not content. What they hold is not listed.
    pub fn left_out(&self) -> &NodeSet {
        &self.left_out
    }

    /// Walks the content. Unlike [`Node::shown`], it enters the folded sections and hidden tabs
    /// that belong to it.
    pub fn shown(&self) -> Shown<'d, '_> {
        self.top.shown().with_hidden().without(&self.left_out)
    }

    /// The text, with a line for each block and a blank line around each paragraph.
    ///
    /// It is laid out much as by [`Node::text`], but has no runs of blank lines, and a space parts
    /// labels such as `<span>Size</span><span>Large</span>`, which only CSS keeps apart. A
    /// superscript or subscript after a digit stays one, so `10<sup>24</sup>` is `10²⁴`.
    pub fn text(&self) -> String {
        layout::text(self.shown())
    }

    /// The content as HTML, inside the elements that hold it. It is not sanitized.
    pub fn html(&self) -> String {
        let body = self.top.document().body().filter(|&body| self.top.contains(body));
        self.view().inner_html(body.unwrap_or(self.top))
    }

    /// The document without what is not content.
    pub fn view(&self) -> Pruned<'d> {
        self.top.document().only_nodes(&self.pieces().into_iter().collect()).with_hidden()
    }

    /// The outermost nodes that are content through and through, in tree order.
    pub fn nodes(&self) -> Vec<Node<'d>> {
        let mut nodes = self.pieces();
        nodes.retain(|node| !node.data().is_some_and(|text| text.trim_ascii().is_empty()));
        nodes
    }

    /// The [nodes](MainContent::nodes), and the whitespace between them.
    fn pieces(&self) -> Vec<Node<'d>> {
        let mut nodes = Vec::new();
        // For each open element, where its own nodes start in the list, and whether it is whole.
        let mut open: Vec<(usize, bool)> = Vec::new();
        for edge in self.shown() {
            match edge {
                ShownEdge::Enter(_) => open.push((nodes.len(), true)),
                ShownEdge::Text(text) => nodes.push(text.node()),
                ShownEdge::Leave(element) => {
                    let (node, (start, is_whole)) =
                        (element.node(), open.pop().unwrap_or_default());
                    let has_gap = node.children().any(|child| self.left_out.contains(child));
                    if is_whole && !has_gap && node.is_element() && !is_frame(node) {
                        nodes.truncate(start);
                        nodes.push(node);
                    } else if let Some((_, parent_is_whole)) = open.last_mut() {
                        *parent_is_whole = false;
                    }
                }
            }
        }
        nodes
    }
}

/// `html` and `body` stand for the page, and not for a part of it.
fn is_frame(element: Node<'_>) -> bool {
    matches!(element.element_name(), Name::HTML | Name::BODY)
}
