//! What the first forest knows about a block: its text, its ancestors, its neighbours, the page.
//!
//! The model names columns by number, so train it again after any change here.

use tureen_core::render::ElementName as Name;

use super::characters::Ending;
use super::claims::{Claims, SCHEMA_TYPES};
use super::marks::{MARKS, Mark};
use super::model::Vocabulary;
use super::outline::{Block, Outline, Tally};
use super::structure::{Structure, meeting_points};
use super::table::{Table, fraction, odds, scaled, scaled_offset, scaled_share, share};
use crate::words::{QuickHasher, QuickMap};

/// A page with at least one block, and what has been worked out about it.
pub(super) struct Page<'a, 'd> {
    pub outline: &'a Outline<'d>,
    pub structure: Structure,
    /// See [`Structure::levels`].
    pub levels: [Vec<usize>; 4],
    pub headline: Option<usize>,
    /// For each block, the first one that has the same text.
    pub originals: Vec<usize>,
    claims: Claims<'d>,
    shares_of_title: Vec<f32>,
}

/// Orders the kinds of container so that a tree can tell the likely from the unlikely.
fn rank_of_container(name: Name) -> u8 {
    match name {
        Name::BUTTON | Name::NOSCRIPT | Name::LEGEND => 0,
        Name::FIGCAPTION | Name::FIGURE => 1,
        Name::LI => 3,
        Name::DT | Name::DD | Name::SUMMARY => 4,
        Name::TR | Name::TD | Name::TH | Name::CAPTION => 5,
        name if name.is_heading() => 6,
        Name::P | Name::BLOCKQUOTE => 7,
        Name::PRE => 8,
        _ => 2,
    }
}

impl<'a, 'd> Page<'a, 'd> {
    pub fn new(outline: &'a Outline<'d>, vocabulary: &Vocabulary) -> Page<'a, 'd> {
        let (blocks, claims) = (&outline.blocks, Claims::of(outline.elements[0].node));
        let structure = Structure::new(outline, vocabulary);
        let shares_of_title: Vec<f32> =
            blocks.iter().map(|block| claims.share_of_title(outline, block)).collect();
        let mut firsts = QuickMap::with_capacity_and_hasher(blocks.len(), QuickHasher::default());
        let originals = blocks.iter().enumerate();
        Page {
            outline,
            levels: structure.levels(outline),
            structure,
            headline: claims.headline(outline, &shares_of_title),
            originals: originals
                .map(|(at, it)| *firsts.entry(it.fingerprint).or_insert(at))
                .collect(),
            claims,
            shares_of_title,
        }
    }

    pub fn tally(&self, element: usize) -> &Tally {
        &self.outline.elements[element].tally
    }

    pub fn add_features(&self, table: &mut Table) {
        self.add_text_with_neighbours(table);
        self.add_text(table);
        self.add_markup(table);
        self.add_ancestors(table);
        self.add_repetition(table);
        self.add_position(table);
        self.add_whole_page(table);
    }

    fn add_text_with_neighbours(&self, table: &mut Table) {
        let blocks = &self.outline.blocks;
        let mut add = |name: &str, value_of: &dyn Fn(&Block) -> u8| {
            table.add(name, blocks, value_of);
            let column = table.last_column();
            table.add_shifted(format_args!("{name} before"), column, -1);
            table.add_shifted(format_args!("{name} after"), column, 1);
        };
        add("length", &|it| scaled(it.length()));
        add("linked", &|it| share(it.linked, it.length()));
        add("container", &|it| rank_of_container(self.outline.name(it.container)));
        add("ending", &|it| it.ending as u8);
        add("images", &|it| scaled(it.images_before));
    }

    fn add_text(&self, table: &mut Table) {
        let blocks = &self.outline.blocks;
        table.add("heading level", blocks, |it| it.heading_level);
        table.add("digits", blocks, |it| share(it.characters.digits, it.length()));
        table.add("capitals", blocks, |it| share(it.characters.capitals, it.length()));
        table.add("stops", blocks, |it| scaled(it.characters.stops));
        table.add("commas", blocks, |it| scaled(it.characters.commas));
        table.add("separators", blocks, |it| scaled_share(it.characters.separators, it.length()));
        table.add("currencies", blocks, |it| scaled(it.characters.currencies));
        table.add("credits", blocks, |it| scaled(it.characters.credits));
        table.add("links", blocks, |it| scaled(it.links));
        table.add("starts with link", blocks, |it| it.starts_with_link.into());
        table.add("linked within page", blocks, |it| share(it.linked_within_page, it.length()));
        table.add("bold", blocks, |it| share(it.bold, it.length()));
        table.add("italic", blocks, |it| share(it.italic, it.length()));
        table.add("code", blocks, |it| share(it.code, it.length()));
        table.add("line breaks", blocks, |it| scaled(it.line_breaks));
        table.add("pieces", blocks, |it| scaled(it.texts.len() as u32));
        table.add("share of title", &self.shares_of_title, |&it| fraction(it));
        table.add("in description", blocks, |it| self.claims.describes(self.outline, it).into());
    }

    fn add_markup(&self, table: &mut Table) {
        let places: Vec<_> =
            self.outline.blocks.iter().map(|it| &self.structure.places[it.holder]).collect();
        for (index, (mark, _)) in MARKS.iter().enumerate() {
            table.add(format_args!("in {mark:?}"), &places, |it| it.mark_extents[index]);
        }
        table.add("depth", &places, |it| scaled(it.depth));
        table.add("weight", &places, |it| odds(2.0 * it.weight));
        table.add("least weight", &places, |it| odds(2.0 * it.least_weight));
        table.add("most weight", &places, |it| odds(2.0 * it.most_weight));
        table.add("total weight", &places, |it| odds(it.total_weight));
        let most = places.iter().map(|it| it.total_weight).fold(0.0, f32::max);
        table.add("weight below best", &places, |it| odds(it.total_weight - most + 6.0));
    }

    fn add_tallies(&self, table: &mut Table, name: &str, tallies: &[&Tally]) {
        let page = self.tally(0);
        table.add(format_args!("{name} length"), tallies, |it| scaled(it.length));
        table.add(format_args!("{name} linked"), tallies, |it| share(it.linked, it.length));
        table.add(format_args!("{name} prose"), tallies, |it| scaled_share(it.prose, page.prose));
        table.add(format_args!("{name} mean"), tallies, |it| scaled(it.length / it.blocks.max(1)));
    }

    fn add_ancestors(&self, table: &mut Table) {
        for (level, name) in self.levels.iter().zip(["parent", "grandparent", "third"]) {
            let tallies: Vec<_> = level.iter().map(|&element| self.tally(element)).collect();
            self.add_tallies(table, name, &tallies);
            table
                .add(format_args!("{name} images"), &tallies, |it| share(it.images, 2 * it.blocks));
            table.add(format_args!("{name} controls"), &tallies, |it| {
                share(it.controls, 2 * it.blocks)
            });
            table.add(format_args!("{name} weight"), level, |&it| {
                odds(2.0 * self.structure.places[it].weight)
            });
        }
        let parents = || self.levels[0].iter().map(|&it| &self.outline.elements[it]).enumerate();
        table.add("blocks before", parents(), |(at, it)| scaled((at - it.blocks.start) as u32));
        table.add("blocks after", parents(), |(at, it)| scaled((it.blocks.end - at - 1) as u32));
        table
            .add("parent headings", parents(), |(_, it)| share(it.tally.headings, it.tally.blocks));
    }

    fn add_repetition(&self, table: &mut Table) {
        let (blocks, structure, nothing) =
            (&self.outline.blocks, &self.structure, Tally::default());
        let alike: Vec<_> =
            blocks.iter().map(|it| &structure.group_of(it.container).tally).collect();
        self.add_tallies(table, "alike", &alike);
        table.add("alike blocks", &alike, |it| scaled(it.blocks));

        let items: Vec<_> = blocks.iter().map(|it| structure.places[it.holder].item).collect();
        let groups = items.iter().map(|item| item.map(|it| structure.group_of(it)));
        let all: Vec<_> = groups.clone().map(|it| it.map_or(&nothing, |it| &it.tally)).collect();
        let members: Vec<_> = groups.map(|group| group.map_or(0, |it| it.members)).collect();
        let each = || all.iter().zip(&members);
        self.add_tallies(table, "items", &all);
        table.add("items", &members, |&it| scaled(it));
        table.add("item rank", &items, |it| it.map_or(0, |it| scaled(structure.places[it].rank)));
        table.add("items share", &all, |it| share(it.length, self.tally(0).length));
        table.add("item length", each(), |(it, &count)| scaled(it.length / count.max(1)));
        table.add("item prices", each(), |(it, &count)| scaled(4 * it.prices / count.max(1)));
        table.add("item times", each(), |(it, &count)| scaled(4 * it.times / count.max(1)));
        table.add("item images", each(), |(it, &count)| scaled(4 * it.images / count.max(1)));

        let mut copies = vec![0; blocks.len()];
        for &original in &self.originals {
            copies[original] += 1;
        }
        let repeats = self.originals.iter().enumerate().map(|(at, &it)| f32::from(it != at));
        let repeats = running_sums(repeats);
        table.add("parent repeats", &self.levels[0], |&element| {
            let inside = &self.outline.elements[element].blocks;
            fraction((repeats[inside.end] - repeats[inside.start]) / inside.len() as f32)
        });
        table.add("copies", &self.originals, |&original| scaled(copies[original]));
        table.add("after original", self.originals.iter().enumerate(), |(at, &original)| {
            scaled((at - original) as u32)
        });
    }

    fn add_position(&self, table: &mut Table) {
        let (blocks, page) = (&self.outline.blocks, self.tally(0));
        let lengths = running_sums(blocks.iter().map(|it| it.length() as f32));
        let prose = running_sums(blocks.iter().map(|it| it.prose() as f32));
        let rows = || 0..blocks.len();
        table.add("length so far", rows(), |at| share(lengths[at] as u32, page.length));
        table.add("prose so far", rows(), |at| share(prose[at] as u32, page.prose));
        for reach in [3, 12] {
            table.add(format_args!("prose in {reach} before"), rows(), |at| {
                scaled((prose[at] - prose[at.saturating_sub(reach)]) as u32)
            });
            table.add(format_args!("prose in {reach} after"), rows(), |at| {
                scaled((prose[(at + 1 + reach).min(blocks.len())] - prose[at + 1]) as u32)
            });
        }
        let headline = self.headline.unwrap_or(0);
        table.add_constant("has headline", self.headline.is_some().into());
        table.add("blocks from headline", rows(), |at| scaled_offset(at as f32 - headline as f32));
        table.add("prose from headline", rows(), |at| scaled_offset(prose[at] - prose[headline]));
        let points = meeting_points(self.outline, blocks[headline].holder);
        let shared = || blocks.iter().map(|block| self.tally(points[block.holder]));
        table.add("length with headline", shared(), |it| share(it.length, page.length));
        table.add("prose with headline", shared(), |it| share(it.prose, page.prose));
        // An element that holds the headline and real text is likely the whole story.
        let mut around_headline = std::iter::successors(Some(blocks[headline].holder), |&it| {
            (it != 0).then(|| self.structure.places[it].larger)
        });
        let story = around_headline.find(|&it| self.tally(it).prose >= 400);
        let story = &self.outline.elements[story.unwrap_or(0)];
        table.add("past story", rows(), |at| {
            scaled((at + 1).saturating_sub(story.blocks.end) as u32)
        });
        table.add_constant("story prose", share(story.tally.prose, page.prose));
    }

    fn add_whole_page(&self, table: &mut Table) {
        let (blocks, page, claims) = (&self.outline.blocks, self.tally(0), &self.claims);
        let length_in = |mark: Mark| {
            let is_marked =
                |it: &&Block| self.structure.places[it.holder].mark_extents[mark as usize] > 0;
            share(blocks.iter().filter(is_marked).map(Block::length).sum(), page.length) / 4
        };
        // These are coarse, so that a tree cannot tell single pages by them.
        table.add_constant("page prose", scaled(page.prose) / 4);
        table.add_constant("page prose share", share(page.prose, page.length) / 4);
        table.add_constant("page prices", scaled(page.prices) / 4);
        table.add_constant("page in main", length_in(Mark::MainElement));
        table.add_constant("page in article", length_in(Mark::ArticleElement));
        table.add_constant("page in messages", length_in(Mark::Message));
        table.add_constant("page in products", length_in(Mark::Product));
        table.add_constant("page is product", claims.is_product.into());
        table
            .add_constant("page is dated", u8::from(claims.is_article) + u8::from(claims.has_date));
        for (names, has_type) in SCHEMA_TYPES.iter().zip(claims.types) {
            table.add_constant(names[0], has_type.into());
        }
        let cut_short = blocks.iter().filter(|it| it.ending == Ending::Ellipsis).map(Block::prose);
        table.add_constant("page teasers", share(cut_short.sum(), page.prose) / 4);
    }
}

/// The sum of the values before each index, and then of all.
pub(super) fn running_sums(values: impl ExactSizeIterator<Item = f32>) -> Vec<f32> {
    let (mut sums, mut sum) = (Vec::with_capacity(values.len() + 1), 0.0);
    sums.push(0.0);
    sums.extend(values.map(|value| {
        sum += f64::from(value);
        sum as f32
    }));
    sums
}
