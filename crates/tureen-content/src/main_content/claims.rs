//! What a page's head claims it is about, and the block that is its headline.

use std::borrow::Cow;

use tureen_core::Node;
use tureen_core::render::ElementName as Name;

use super::marks::written;
use super::outline::{Block, Outline};
use crate::banner::is_banner;
use crate::search::{contains, elements_in};

/// Longer titles are cut, which bounds the cost of comparing each block with them.
const LONGEST_TITLE: usize = 300;

/// So much of a block's start is looked for in the description.
const OPENING: usize = 32;

/// How the names of the types that tell the kinds of page apart end.
pub(super) const SCHEMA_TYPES: [&[&str]; 4] = [
    &["Article", "BlogPosting", "Recipe"],
    &["Product", "ProductGroup"],
    &["CollectionPage", "ItemList", "SearchResultsPage"],
    &["ForumPosting", "QAPage"],
];

#[derive(Default)]
pub(super) struct Claims<'d> {
    title: Cow<'d, str>,
    social_title: Cow<'d, str>,
    description: Cow<'d, str>,
    pub is_article: bool,
    pub is_product: bool,
    pub has_date: bool,
    /// For each of [`SCHEMA_TYPES`], whether the page's JSON-LD has it.
    pub types: [bool; SCHEMA_TYPES.len()],
}

fn start_of(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

impl<'d> Claims<'d> {
    pub fn of(top: Node<'d>) -> Claims<'d> {
        let mut claims = Claims::default();
        let is_wanted = |it| (it == Name::TITLE) | (it == Name::META) | (it == Name::SCRIPT);
        for node in elements_in(top, is_wanted) {
            match node.element_name() {
                Name::TITLE if claims.title.is_empty() => claims.title = node.text_content(),
                Name::META => claims.read_meta(node),
                Name::SCRIPT if written(node, "type") == Some("application/ld+json") => {
                    claims.read_types(&node.text_content());
                }
                _ => {}
            }
        }
        for title in [&mut claims.title, &mut claims.social_title] {
            *title = start_of(title.trim_ascii(), LONGEST_TITLE).to_owned().into();
        }
        claims
    }

    /// Searching the text is enough here, and much quicker than parsing it.
    fn read_types(&mut self, json: &str) {
        for at in memchr::memmem::find_iter(json.as_bytes(), "@type") {
            let name = start_of(&json[at..], 48).split('"').nth(2).unwrap_or_default();
            for (has_type, endings) in self.types.iter_mut().zip(SCHEMA_TYPES) {
                *has_type |= endings.iter().any(|ending| name.ends_with(ending));
            }
        }
    }

    fn read_meta(&mut self, meta: Node<'d>) {
        let content = || meta.attribute("content").unwrap_or_default();
        match written(meta, "property").or_else(|| written(meta, "name")) {
            Some("og:title") => self.social_title = content(),
            Some("description" | "og:description") => self.description = content(),
            Some("article:published_time") => self.has_date = true,
            Some("og:type") => {
                self.is_article = content() == "article";
                self.is_product = content().contains("product");
            }
            _ => {}
        }
    }

    /// How much of the title the block repeats, from 0 to 1.
    pub fn share_of_title(&self, outline: &Outline<'_>, block: &Block) -> f32 {
        let share_of = |title: &str| {
            let length = block.length() as usize;
            if length > title.len() || length * 8 < title.len() || block.texts.len() > 4 {
                return 0.0;
            }
            let repeated = outline.pieces(block).map(|it| contains(title, it).then_some(it.len()));
            repeated.sum::<Option<usize>>().map_or(0.0, |it| it as f32 / title.len() as f32)
        };
        share_of(&self.title).max(share_of(&self.social_title)).min(1.0)
    }

    /// Whether the description quotes the start of the block.
    pub fn describes(&self, outline: &Outline<'_>, block: &Block) -> bool {
        let first = outline.pieces(block).next().filter(|first| first.len() >= OPENING);
        first.is_some_and(|it| contains(start_of(&self.description, 500), start_of(it, OPENING)))
    }

    /// The page's own `h1`, if the first one is the site's banner.
    fn heading_after_banner(&self, outline: &Outline<'_>) -> Option<usize> {
        let is_linked = |block: &Block| block.linked == block.length();
        let text = |block: &Block| outline.pieces(block).collect::<String>();
        let mut headings = outline.blocks.iter().enumerate().filter(|it| it.1.heading_level == 1);
        let (_, first) = headings.next().filter(|it| is_linked(it.1))?;
        let (index, later) = headings.find(|it| !is_linked(it.1))?;
        is_banner(&text(first), &text(later), &self.title).then_some(index)
    }

    /// The block that is most likely the page's own title, given how much of `<title>` each repeats.
    pub fn headline(&self, outline: &Outline<'_>, shares_of_title: &[f32]) -> Option<usize> {
        self.heading_after_banner(outline).or_else(|| most_like_title(outline, shares_of_title))
    }
}

fn most_like_title(outline: &Outline<'_>, shares_of_title: &[f32]) -> Option<usize> {
    let mut best = (0.65, None);
    for (index, (block, share)) in outline.blocks.iter().zip(shares_of_title).enumerate() {
        let for_level = match block.heading_level {
            0 => 0.0,
            1 => 0.7,
            2 => 0.4,
            _ => 0.3,
        };
        let for_link = if block.linked > 0 { -0.25 } else { 0.0 };
        let for_length = block.length().min(40) as f32 / 400.0;
        let score = share + for_level + for_link + for_length;
        if score > best.0 {
            best = (score, Some(index));
        }
    }
    best.1
}
