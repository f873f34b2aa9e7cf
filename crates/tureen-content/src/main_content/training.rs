//! What `tools/content` needs in order to train a model. This is not part of the stable API.

use tureen_core::Node;
use tureen_core::render::NodeSet;

use super::MainContent;
use super::context::add_context;
use super::features::Page;
use super::marks::written;
pub use super::model::Model;
use super::model::word_of_element;
use super::outline::{Hidden, Outline};
use super::structure::{other_names, wraps_the_page};
use super::table::Table;
use crate::words::each_word;

/// Each element's parent and words, and each block's element and text.
pub fn outline(top: Node<'_>) -> serde_json::Value {
    let outline = Outline::new(top, &NodeSet::new());
    let elements = outline.elements.iter().enumerate().map(|(index, element)| {
        let (node, mut words) = (element.node, Vec::new());
        if !element.blocks.is_empty() && !wraps_the_page(&outline, index) {
            words.push(word_of_element(node.name()).spelling());
            for name in written(node, "class").into_iter().chain(other_names(node)) {
                each_word(name, |word| words.push(word.spelling()));
            }
        }
        (element.parent, words.join(" "))
    });
    let blocks = outline.blocks.iter().map(|block| {
        let text = outline.pieces(block).collect::<Vec<_>>().join(" ");
        (block.holder, block.container, block.length(), text)
    });
    serde_json::json!({
        "elements": elements.collect::<Vec<_>>(),
        "blocks": blocks.collect::<Vec<_>>(),
    })
}

/// The names and the columns of the features for the first forest that the model lacks.
pub fn features(top: Node<'_>, model: &Model) -> (Vec<String>, Vec<u8>) {
    let outline = Outline::new(top, &NodeSet::new());
    if outline.blocks.is_empty() {
        return Default::default();
    }
    let (page, mut table) =
        (Page::new(&outline, &model.vocabulary), Table::new(outline.blocks.len()));
    table.names = Some(Vec::new());
    page.add_features(&mut table);
    if let Some(forest) = model.forests.first() {
        let scores = forest.scores(&table);
        add_context(&mut table, &page, &scores);
    }
    let values = table.columns().flatten().copied().collect();
    (table.names.unwrap_or_default(), values)
}

/// Whether the built-in model was trained on the columns that this code computes.
pub fn model_fits_features(top: Node<'_>) -> bool {
    let listed = super::model::TEXT.lines().find_map(|line| line.strip_prefix("# columns: "));
    listed == Some(&features(top, &super::model::MODEL).0.join("; "))
}

/// The main content by another model than the built-in one.
pub fn main_content<'d>(top: Node<'d>, model: &Model) -> MainContent<'d> {
    MainContent::by_model(top, &NodeSet::new(), Hidden::Doubted, model)
}
