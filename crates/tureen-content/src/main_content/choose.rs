//! From a score for each block to the blocks that are kept.

use tureen_core::render::ElementName as Name;

use super::features::Page;
use super::marks::Mark;
use super::outline::Block;

/// On a page where the model is sure, blocks are kept from this score on.
const THRESHOLD: f32 = 0.5;

/// A block that its place speaks for is still dropped if its score is below this.
const LEAST_SCORE_IN_CONTENT: f32 = 0.1;

/// Shorter texts, such as prices and labels, repeat for good reasons.
const SHORTEST_REPEAT: u32 = 80;

/// A table with longer rows than this lays out the page, and does not hold data.
const LONGEST_MEAN_ROW: u32 = 400;

pub(super) fn choose(page: &Page<'_, '_>, scores: &[f32]) -> Vec<bool> {
    let threshold = threshold(&page.outline.blocks, scores);
    let mut kept: Vec<bool> = scores.iter().map(|&score| score >= threshold).collect();
    keep_lists_whole(page, scores, &mut kept);
    keep_tables_whole(page, &mut kept);
    fill_holes(page, scores, &mut kept);
    drop_repeats(page, &mut kept);
    drop_bare_headings(page, &mut kept);
    // The labels disagree about headlines, but a reader always wants one.
    if let Some(headline) = page.headline.filter(|&it| page.outline.blocks[it].heading_level > 0) {
        kept[headline] = true;
    }
    kept
}

/// Where most items of a plain list are kept, so are the others.
fn keep_lists_whole(page: &Page<'_, '_>, scores: &[f32], kept: &mut [bool]) {
    let (outline, mut done) = (page.outline, 0);
    for (index, list) in outline.elements.iter().enumerate() {
        let range = list.blocks.clone();
        let is_list = matches!(outline.name(index), Name::UL | Name::OL);
        if !is_list || range.len() < 2 || range.start < done {
            continue;
        }
        done = range.end;
        let blocks = &outline.blocks[range.clone()];
        let is_item = |block: &Block| outline.name(block.container) == Name::LI;
        let count = kept[range.clone()].iter().filter(|kept| **kept).count();
        if 2 * count >= range.len() && blocks.iter().all(is_item) {
            for at in range {
                kept[at] |= scores[at] > LEAST_SCORE_IN_CONTENT;
            }
        }
    }
}

/// Code, formulas, and a heading over kept text are kept if they stand in the midst of content.
fn fill_holes(page: &Page<'_, '_>, scores: &[f32], kept: &mut [bool]) {
    for at in (1..kept.len().saturating_sub(1)).rev() {
        let block = &page.outline.blocks[at];
        let has_content = |range: std::ops::Range<usize>| kept[range].contains(&true);
        // The labelled pages have few formulas, so the model's score says little about one.
        let is_shown_code = block.code == block.length()
            && block.linked == 0
            && page.structure.places[block.holder].mark_extents[Mark::Hidden as usize] == 0;
        kept[at] |= if is_shown_code {
            has_content(at.saturating_sub(3)..at) && has_content(at + 1..kept.len().min(at + 4))
        } else {
            let is_between = kept[at - 1] && kept[at + 1];
            block.heading_level > 1 && is_between && scores[at] > LEAST_SCORE_IN_CONTENT
        };
    }
}

/// Pages have a copy of some text for each size of screen. A quotation or code may repeat.
fn drop_repeats(page: &Page<'_, '_>, kept: &mut [bool]) {
    let (outline, mut is_given) = (page.outline, vec![None; kept.len()]);
    for (at, block) in outline.blocks.iter().enumerate() {
        if !kept[at] || block.length() < SHORTEST_REPEAT || block.code > 0 {
            continue;
        }
        let place = |at: usize| &page.structure.places[outline.blocks[at].container];
        let is_quoted = |at: usize| place(at).mark_extents[Mark::QuoteElement as usize] > 0;
        let first = *is_given[page.originals[at]].get_or_insert(at);
        let is_copy = place(first).group != place(at).group
            && !is_quoted(first)
            && !is_quoted(at)
            && outline.pieces(block).eq(outline.pieces(&outline.blocks[first]));
        kept[at] = !is_copy;
    }
}

/// A heading at the very end has lost its section.
fn drop_bare_headings(page: &Page<'_, '_>, kept: &mut [bool]) {
    let blocks = &page.outline.blocks;
    let last_text = (0..kept.len()).rfind(|&at| kept[at] && blocks[at].heading_level == 0);
    let Some(last_text) = last_text else { return };
    let mut headings = (last_text..kept.len()).filter(|&at| kept[at]).skip(1);
    if let (Some(only), None) = (headings.next(), headings.next()) {
        kept[only] = blocks[only].linked > 0;
    }
}

/// The best threshold for F1 is half of the F1 that it gives. So a page with no clear content has
/// a lower one, and yields its most likely blocks instead of nothing.
fn threshold(blocks: &[Block], scores: &[f32]) -> f32 {
    let weighted = || blocks.iter().zip(scores).map(|(it, &score)| (it.length() as f32, score));
    let expected: f32 = weighted().map(|(length, score)| length * score).sum();
    let mut threshold = scores.iter().copied().fold(0.0, f32::max) * THRESHOLD;
    for _ in 0..3 {
        let (mut right, mut given) = (0.0, 0.0);
        for (length, score) in weighted().filter(|&(_, score)| score >= threshold) {
            right += length * score;
            given += length;
        }
        threshold = THRESHOLD * 2.0 * right / (given + expected);
    }
    threshold
}

/// A table of data with some rows missing would mislead, so the majority decides for all.
fn keep_tables_whole(page: &Page<'_, '_>, kept: &mut [bool]) {
    let (outline, mut done) = (page.outline, 0);
    for (index, table) in outline.elements.iter().enumerate() {
        let range = table.blocks.clone();
        if outline.name(index) != Name::TABLE || range.is_empty() || range.start < done {
            continue;
        }
        // Looking no further than the next table keeps nested tables linear.
        let mut inside = table.node.descendants().map(|node| node.element_name());
        let mut rows = 0;
        let has_only_data = inside.all(|name| {
            rows += u32::from(name == Name::TR);
            name != Name::TABLE && name != Name::H1
        });
        if has_only_data && rows > 1 && table.tally.length / rows <= LONGEST_MEAN_ROW {
            let blocks = outline.blocks[range.clone()].iter().zip(&kept[range.clone()]);
            let length: u32 = blocks.filter(|(_, kept)| **kept).map(|(it, _)| it.length()).sum();
            done = range.end;
            kept[range].fill(2 * length >= table.tally.length);
        }
    }
}
