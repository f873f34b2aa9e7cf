//! What the second forest also knows: how the first one judged the blocks around each block.
//!
//! The model names columns by number, so train it again after any change here.

use std::ops::Range;

use super::features::{Page, running_sums};
use super::outline::Block;
use super::structure::meeting_points;
use super::table::{Table, fraction, odds, scaled, scaled_amount, scaled_offset};

struct Context<'a> {
    page: &'a Page<'a, 'a>,
    blocks: &'a [Block],
    scores: &'a [f32],
    /// Running sums of the blocks' lengths, and of the length that is expected to be content.
    lengths: Vec<f32>,
    content: Vec<f32>,
}

pub(super) fn add_context(table: &mut Table, page: &Page<'_, '_>, scores: &[f32]) {
    let blocks = &page.outline.blocks;
    let lengths = running_sums(blocks.iter().map(|it| it.length() as f32));
    let content = running_sums(blocks.iter().zip(scores).map(|(it, p)| it.length() as f32 * p));
    let context = Context { page, blocks, scores, lengths, content };
    context.add_neighbours(table);
    context.add_ancestors(table);
    context.add_alike(table);
    context.add_sections(table);
    context.add_core(table, "core", 0.55);
    context.add_core(table, "wide core", 0.85);
}

impl Context<'_> {
    fn rows(&self) -> Range<usize> {
        0..self.blocks.len()
    }

    fn content_in(&self, blocks: &Range<usize>) -> f32 {
        self.content[blocks.end] - self.content[blocks.start]
    }

    fn share_of_content(&self, content: f32) -> f32 {
        content / self.content[self.blocks.len()].max(1.0)
    }

    fn mean_score(&self, blocks: &Range<usize>) -> u8 {
        let length = self.lengths[blocks.end] - self.lengths[blocks.start];
        fraction(self.content_in(blocks) / length.max(1.0))
    }

    fn blocks_of(&self, element: usize) -> &Range<usize> {
        &self.page.outline.elements[element].blocks
    }

    fn add_neighbours(&self, table: &mut Table) {
        let count = self.blocks.len();
        table.add("score", self.scores, |&it| odds((it / (1.0 - it)).ln()));
        let column = table.last_column();
        for offset in [-2, -1, 1, 2] {
            table.add_shifted(format_args!("score at {offset}"), column, offset);
        }
        for reach in [4, 16] {
            table.add(format_args!("score in {reach} before"), self.rows(), |at| {
                self.mean_score(&(at.saturating_sub(reach)..at))
            });
            table.add(format_args!("score in {reach} after"), self.rows(), |at| {
                self.mean_score(&(at + 1..count.min(at + 1 + reach)))
            });
        }
        let fine_share = |content: f32| scaled_amount(200.0 * self.share_of_content(content));
        table.add("content before", self.rows(), |at| fine_share(self.content[at]));
        table.add("content after", self.rows(), |at| fine_share(self.content_in(&(at + 1..count))));
        table.add_constant("page content", scaled_amount(self.content[count]) / 2);
        let sure = self.blocks.iter().zip(self.scores).map(|(it, p)| it.length() as f32 * p * p);
        table.add_constant("page certainty", fraction(self.share_of_content(sure.sum())) / 2);

        let gaps = |rows: &mut dyn Iterator<Item = usize>| {
            let mut gap = 1000;
            let gap_at = |at: usize| {
                let is_sure = self.scores[at] > 0.7 && self.blocks[at].prose() > 0;
                let next = if is_sure { 0 } else { gap + 1 };
                std::mem::replace(&mut gap, next).min(1000)
            };
            rows.map(gap_at).collect::<Vec<u32>>()
        };
        table.add("gap before", gaps(&mut self.rows()), scaled);
        table.add("gap after", gaps(&mut self.rows().rev()).into_iter().rev(), scaled);
    }

    fn add_ancestors(&self, table: &mut Table) {
        for (index, level) in self.page.levels.iter().enumerate() {
            let ranges = || level.iter().map(|&element| self.blocks_of(element));
            table.add(format_args!("level {index} score"), ranges(), |it| self.mean_score(it));
            table.add(format_args!("level {index} content"), ranges(), |it| {
                fraction(self.share_of_content(self.content_in(it)))
            });
        }
    }

    fn add_alike(&self, table: &mut Table) {
        let structure = &self.page.structure;
        let mut content = vec![0.0; structure.groups.len()];
        for (element, place) in self.page.outline.elements.iter().zip(&structure.places).skip(1) {
            content[place.group] += self.content_in(&element.blocks);
        }
        content[0] = self.content[self.blocks.len()];
        let content_of = |element: usize| content[structure.places[element].group];
        let score_of = |element: usize| {
            fraction(content_of(element) / structure.group_of(element).tally.length.max(1) as f32)
        };
        table.add("alike score", self.blocks, |it| score_of(it.container));
        table.add("alike content", self.blocks, |it| {
            fraction(self.share_of_content(content_of(it.container)))
        });
        table.add("alike parents score", &self.page.levels[0], |&it| score_of(it));
        table.add("alike parents content", &self.page.levels[0], |&it| {
            fraction(self.share_of_content(content_of(it)))
        });
        let items = || self.blocks.iter().map(|it| structure.places[it.holder].item);
        table.add("items score", items(), |item| item.map_or(0, |it| 1 + score_of(it)));
        table.add("items content", items(), |item| {
            item.map_or(0, |it| fraction(self.share_of_content(content_of(it))))
        });

        // Cards are often of equal kind in unequal places, so these go by name and class alone.
        let mut by_look = vec![(0.0, 0.0); structure.looks];
        let look_of = |block: &Block| structure.places[block.holder].look;
        for (block, score) in self.blocks.iter().zip(self.scores) {
            let (sum, count) = &mut by_look[look_of(block)];
            (*sum, *count) = (*sum + score, *count + 1.0);
        }
        table.add("same class score", self.blocks, |it| {
            let (sum, count) = by_look[look_of(it)];
            fraction(sum / count)
        });

        // The best score of another block with the same text.
        let mut best_two = vec![(0f32, 0f32); self.blocks.len()];
        for (&original, &score) in self.page.originals.iter().zip(self.scores) {
            let (best, second) = best_two[original];
            best_two[original] = (best.max(score), second.max(best.min(score)));
        }
        table.add("score of copy", self.page.originals.iter().zip(self.scores), |(&at, &score)| {
            let (best, second) = best_two[at];
            fraction(if score < best { best } else { second })
        });
    }

    /// A section runs from one heading to the next.
    fn add_sections(&self, table: &mut Table) {
        let mut sections = Vec::with_capacity(self.blocks.len());
        for section in self.blocks.chunk_by(|_, next| next.heading_level == 0) {
            let range = sections.len()..sections.len() + section.len();
            sections.resize(range.end, range);
        }
        table.add("section score", &sections, |it| self.mean_score(&(it.start + 1..it.end)));
        table.add("heading score", &sections, |it| fraction(self.scores[it.start]));
    }

    /// The core is the innermost element that holds `least_share` of the expected content.
    fn add_core(&self, table: &mut Table, name: &str, least_share: f32) {
        let (outline, places) = (self.page.outline, &self.page.structure.places);
        let is_core = |&element: &usize| {
            let blocks = self.blocks_of(element);
            blocks.len() > 1 && self.share_of_content(self.content_in(blocks)) >= least_share
        };
        let core = (0..outline.elements.len()).rfind(is_core).unwrap_or(0);
        let inside = self.blocks_of(core);
        table.add(format_args!("{name} offset"), self.rows(), |at| {
            scaled_offset(at as f32 - at.clamp(inside.start, inside.end - 1) as f32)
        });
        let points = meeting_points(outline, core);
        let depths = || self.blocks.iter().map(|it| (it.holder, places[points[it.holder]].depth));
        table.add(format_args!("{name} steps up"), depths(), |(_, shared)| {
            scaled(places[core].depth - shared)
        });
        table.add(format_args!("{name} steps down"), depths(), |(holder, shared)| {
            scaled(places[holder].depth - shared)
        });

        // A block's branch is its largest ancestor that does not hold the core.
        let mut branches: Vec<usize> = Vec::with_capacity(outline.elements.len());
        for (index, element) in outline.elements.iter().enumerate() {
            let starts_branch = points[element.parent] == element.parent;
            branches.push(if starts_branch { index } else { branches[element.parent] });
        }
        let ranges = || self.blocks.iter().map(|it| self.blocks_of(branches[it.holder]));
        table.add(format_args!("{name} branch score"), ranges(), |it| self.mean_score(it));
        table.add(format_args!("{name} branch blocks"), ranges(), |it| scaled(it.len() as u32));
        table.add(format_args!("{name} branch content"), ranges(), |it| {
            scaled_amount(200.0 * self.share_of_content(self.content_in(it)))
        });
    }
}
