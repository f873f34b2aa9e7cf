//! Markup that never reaches a browser as HTML. Its tags must still pair up, but what HTML asks of
//! its elements does not concern it.

use std::ops::Range;

use super::names;
use crate::check::Group;
use crate::check::draft::Draft;
use crate::check::intent::IntendedTree;

/// The filters of Django, Jinja and Twig that escape tags, or turn them into others.
const CONVERTERS: [&str; 5] = ["e", "escape", "force_escape", "forceescape", "inky_to_html"];

pub(super) fn silence(tree: &IntendedTree<'_>, drafts: &mut Vec<Draft>) {
    let is_opt_in = |draft: &Draft| draft.rule.group() != Group::Markup;
    if drafts.iter().any(is_opt_in) && makes_no_html(tree) {
        drafts.retain(|draft| !is_opt_in(draft));
    }
    let is_about_html = |draft: &Draft| {
        is_opt_in(draft) || [names::UNKNOWN_ELEMENT, names::OBSOLETE_ELEMENT].contains(&draft.rule)
    };
    if drafts.iter().any(is_about_html) {
        let blocks = converted_blocks(tree);
        drafts.retain(|draft| {
            let next = blocks.get(blocks.partition_point(|block| block.end <= draft.span.start));
            !(is_about_html(draft) && next.is_some_and(|block| block.contains(&draft.span.start)))
        });
    }
}

/// Whether the file is a feed, a map of a site, or PHP that serves a script.
fn makes_no_html(tree: &IntendedTree<'_>) -> bool {
    let root = tree.items().find_map(|it| it.as_element()).map(|it| it.lower_case_name());
    let mut code = tree.template_pieces().all().iter().map(|it| it.span.of(tree.text()));
    matches!(root, Some("rss" | "urlset" | "rdf:rdf"))
        || root == Some("feed") && tree.text().contains("http://www.w3.org/2005/Atom")
        || code.any(|it| it.contains("header(") && it.contains("ype: text/javascript"))
}

/// The content of each block such as `{% filter force_escape %}`, in order.
fn converted_blocks(tree: &IntendedTree<'_>) -> Vec<Range<u32>> {
    let (text, mut depth) = (tree.text(), 0u32);
    let mut blocks: Vec<Range<u32>> = Vec::new();
    for piece in tree.template_pieces().all() {
        if let Some(block) = blocks.last_mut().filter(|_| depth > 0) {
            depth = depth.saturating_sub(piece.closes).saturating_add(piece.opens);
            block.end = piece.span.start;
        } else if piece.opens > 0 && matches!(piece.keyword(text), "filter" | "apply") {
            let mut words =
                piece.span.of(text).split(|it: char| !it.is_alphanumeric() && it != '_');
            if words.any(|word| CONVERTERS.contains(&word)) {
                depth = piece.opens;
                blocks.push(piece.span.end..piece.span.end);
            }
        }
    }
    blocks
}
