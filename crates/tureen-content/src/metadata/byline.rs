//! Collects the short texts of the visible page that may be a byline or a date.

use std::borrow::Cow;
use std::sync::LazyLock;

use tureen_core::render::{Display, ElementName as Name, ShownEdge};
use tureen_core::{Document, Node};

use crate::words::{QuickMap, Word, all_written, each_word};

/// A text of more bytes than this is prose.
const LONGEST_LINE: usize = 160;

/// A class says something about the texts in an element only if it has at most so many nodes.
const LARGEST_LABELLED: usize = 60;

/// The folders that hold the pages of a site's authors, and of its members.
const AUTHORS: [&str; 7] =
    ["author", "authors", "autor", "autoren", "auteur", "autore", "contributors"];
const MEMBERS: [&str; 5] = ["u", "user", "users", "members", "profile"];

/// What the markup around a text says about it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Signs(u16);

impl Signs {
    pub const AUTHOR: Signs = Signs(1);
    /// A link to an author's page.
    pub const AUTHOR_LINK: Signs = Signs(1 << 1);
    pub const NAME: Signs = Signs(1 << 2);
    pub const DATE: Signs = Signs(1 << 3);
    pub const PUBLISHED: Signs = Signs(1 << 4);
    pub const MODIFIED: Signs = Signs(1 << 5);
    /// In a line of details about the text.
    pub const DETAILS: Signs = Signs(1 << 6);
    pub const LINK: Signs = Signs(1 << 7);
    /// A job title, a biography or a label, and not a name.
    pub const NOT_NAME: Signs = Signs(1 << 8);
    /// In a comment, a teaser, a caption or the like, which has an author and a date of its own.
    pub const ELSEWHERE: Signs = Signs(1 << 9);
    /// In a sidebar or a footer.
    pub const MARGIN: Signs = Signs(1 << 10);
    /// It ends the name that the text before it starts.
    pub const SURNAME: Signs = Signs(1 << 11);
    /// In an `h1` or an `h2`, or in code.
    pub const TITLE_OR_CODE: Signs = Signs(1 << 12);

    /// Those that also hold in a large element.
    const REGIONS: Signs = Signs(Signs::ELSEWHERE.0 | Signs::MARGIN.0);

    pub fn has(self, signs: Signs) -> bool {
        self.0 & signs.0 != 0
    }
}

/// The words of class names that give each sign.
static SIGNS_OF_WORD: LazyLock<QuickMap<Word, Signs>> = LazyLock::new(|| {
    let words = [
        (Signs::AUTHOR, "author authors authorname byline autor autoren auteur autore writer"),
        (Signs::AUTHOR, "username creator contributor poster postauthor submitted"),
        (Signs::NAME, "name fn authorname username nickname"),
        (Signs::SURNAME, "surname lastname"),
        (Signs::DATE, "date datum time timestamp datetime dateline fecha postdate posted"),
        (Signs::PUBLISHED, "published publish publication pubdate created"),
        (Signs::MODIFIED, "updated modified update lastmod edited"),
        (Signs::DETAILS, "meta metadata postmeta info byline details submitted"),
        (Signs::NOT_NAME, "role job position description label prefix avatar social follow"),
        (Signs::ELSEWHERE, "comment comments commentlist related recommended popular"),
        (Signs::ELSEWHERE, "testimonial testimonials reviews recent latest trending credit"),
        (Signs::MARGIN, "sidebar footer menu nav caption"),
    ];
    let mut all = QuickMap::<Word, Signs>::default();
    for (signs, words) in words {
        for word in words.split(' ') {
            all.entry(Word::new(word)).or_default().0 |= signs.0;
        }
    }
    all
});

pub(super) struct Line<'d> {
    /// A text node, or an element whose attribute has the text.
    pub node: Node<'d>,
    pub attribute: Option<&'static str>,
    pub text: Cow<'d, str>,
    pub signs: Signs,
    /// How many bytes of text lie between the headline and this. Before the headline it is negative.
    pub distance: isize,
    /// Whether it goes on from the text before it, in one block.
    pub continues: bool,
    /// Whether it stands in a block with prose.
    pub is_in_prose: bool,
}

#[inline(always)]
fn written<'d>(element: Node<'d>, name: &str) -> &'d str {
    crate::words::written(element, name).unwrap_or_default()
}

fn signs_of_words(name: &str) -> Signs {
    let (known, mut signs) = (&*SIGNS_OF_WORD, 0);
    each_word(name, |word| signs |= known.get(&word).map_or(0, |it| it.0));
    Signs(signs)
}

/// `classes` keeps the signs of each `class` so far, as pages repeat most of them.
fn signs_of<'d>(
    element: Node<'d>,
    headline: Option<Node<'_>>,
    classes: &mut QuickMap<&'d str, Signs>,
) -> Signs {
    let mut signs = match element.element_name() {
        Name::TIME => Signs::DATE.0,
        Name::ADDRESS => Signs::DETAILS.0,
        Name::ASIDE | Name::NAV | Name::FOOTER => Signs::MARGIN.0,
        Name::FIGCAPTION | Name::BLOCKQUOTE => Signs::ELSEWHERE.0,
        Name::H1 | Name::H2 | Name::CODE => Signs::TITLE_OR_CODE.0,
        Name::A => signs_of_link(element).0,
        _ => 0,
    };
    let [class, mut others @ ..] = all_written(element, ["class", "id", "itemprop", "data-testid"]);
    // A heading's id of several words is made from its text.
    if matches!(element.element_name(), Name::H2 | Name::H3 | Name::H4 | Name::H5 | Name::H6) {
        others[0].take_if(|id| id.contains('-'));
    }
    if let Some(class) = class {
        signs |= classes.entry(class).or_insert_with(|| signs_of_words(class)).0;
    }
    for name in others.iter().flatten() {
        signs |= signs_of_words(name).0;
    }
    let nodes = element.index_range();
    if nodes.len() > LARGEST_LABELLED {
        signs &= Signs::REGIONS.0;
    }
    let is_around_story = headline.is_some_and(|it| nodes.contains(&it.id().index()))
        || 2 * nodes.len() > element.document().root().index_range().len();
    Signs(if is_around_story { signs & Signs::DETAILS.0 } else { signs })
}

fn signs_of_link(link: Node<'_>) -> Signs {
    let [address, relation] = all_written(link, ["href", "rel"]);
    let address = address.unwrap_or_default().as_bytes();
    let path = address.strip_suffix(b"/").unwrap_or(address);
    let folders = &path[..memchr::memrchr(b'/', path).unwrap_or(0)];
    let folder = &folders[memchr::memrchr(b'/', folders).map_or(0, |slash| slash + 1)..];
    let is_among = |folders: &[&str]| folders.iter().any(|it| it.as_bytes() == folder);
    // `user/index.html` is a page of a user's manual.
    let is_file = || ["/index.html", ".rst", ".md"].iter().any(|it| path.ends_with(it.as_bytes()));
    let for_target = match () {
        () if is_among(&AUTHORS) || relation == Some("author") => Signs::AUTHOR_LINK,
        () if is_among(&MEMBERS) && !is_file() => Signs::AUTHOR,
        () => Signs::default(),
    };
    Signs(Signs::LINK.0 | for_target.0)
}

/// Whether no byline is looked for in the element. Menus are most of the nodes of many pages.
fn is_passed_over(element: Node<'_>, signs: Signs, headline: Option<Node<'_>>) -> bool {
    let nodes = element.index_range();
    let is_menu = match element.element_name() {
        Name::SVG | Name::SELECT => return true,
        Name::NAV | Name::UL => signs.has(Signs::MARGIN) && nodes.len() > LARGEST_LABELLED,
        _ => false,
    };
    let holds_headline = headline.is_some_and(|it| nodes.contains(&it.id().index()));
    signs.has(Signs::ELSEWHERE) || is_menu && !holds_headline
}

/// The attribute in which an element gives its date for machines.
fn date_attribute(element: Node<'_>, signs: Signs) -> Option<&'static str> {
    let is_dated = signs.has(Signs(Signs::DATE.0 | Signs::PUBLISHED.0 | Signs::MODIFIED.0));
    let names: &[_] = if is_dated { &["datetime", "content", "title", "data-time"] } else { &[] };
    names.iter().copied().find(|name| element.has_attribute(name))
}

/// The short texts of the page, in order.
pub(super) fn lines<'d>(document: &'d Document, headline: Option<Node<'d>>) -> Vec<Line<'d>> {
    let mut lines = Vec::<Line<'d>>::with_capacity(document.nodes().len() / 4);
    let mut open = vec![Signs::default()];
    let (mut offset, mut headline_end) = (0, None);
    let (mut block_start, mut block_offset, mut follows_avatar) = (0, 0, false);
    let mut classes = QuickMap::with_capacity_and_hasher(256, Default::default());
    let mut walk = document.root().shown().with_folded();
    while let Some(edge) = walk.next() {
        let (ShownEdge::Enter(shown) | ShownEdge::Text(shown) | ShownEdge::Leave(shown)) = edge;
        let (node, around) = (shown.node(), open.last().copied().unwrap_or_default());
        if matches!(shown.display(), Display::Block | Display::Cell | Display::LineBreak) {
            if offset - block_offset > LONGEST_LINE as isize {
                lines[block_start..].iter_mut().for_each(|line| line.is_in_prose = true);
            }
            (block_start, block_offset) = (lines.len(), offset);
        }
        let (distance, continues) = (offset, offset > block_offset);
        let line = |attribute, text, signs| Line {
            node,
            attribute,
            text,
            signs,
            distance,
            continues,
            is_in_prose: false,
        };
        match edge {
            ShownEdge::Enter(_) => {
                let own = signs_of(node, headline, &mut classes);
                let signs = Signs(own.0 | around.0);
                open.push(signs);
                follows_avatar |=
                    shown.name() == Name::IMG && written(node, "class").contains("avatar");
                if is_passed_over(node, signs, headline) {
                    walk.skip_children();
                } else if let Some(name) = date_attribute(node, own) {
                    lines.push(line(Some(name), node.attribute(name).unwrap_or_default(), signs));
                }
            }
            ShownEdge::Leave(_) => {
                open.pop();
                if Some(node) == headline {
                    headline_end = Some(offset);
                }
            }
            ShownEdge::Text(_) if shown.is_indentation() => {}
            ShownEdge::Text(_) => {
                let text = shown.text();
                let length = text.trim_ascii().trim().len();
                offset += length as isize;
                let is_headline =
                    headline.is_some_and(|it| it.index_range().contains(&node.id().index()));
                if (1..=LONGEST_LINE).contains(&length) && !is_headline {
                    let for_avatar = if follows_avatar { Signs::AUTHOR.0 } else { 0 };
                    lines.push(line(None, text, Signs(around.0 | for_avatar)));
                }
                follows_avatar &= length == 0;
            }
        }
    }
    // With no headline, the story is taken to start at the first prose.
    let first_prose = || {
        let is_before_gap =
            |pair: &&[Line<'_>]| pair[1].distance - pair[0].distance > 2 * LONGEST_LINE as isize;
        lines.windows(2).find(is_before_gap).map(|pair| pair[0].distance)
    };
    let start = headline_end.or_else(first_prose).unwrap_or(0);
    lines.iter_mut().for_each(|line| line.distance -= start);
    lines
}

impl Line<'_> {
    /// How well its place suits a byline, from 3 for right by the headline down to -2.
    pub fn nearness(&self) -> i32 {
        let nearness = match self.distance {
            -150..=400 => 3,
            401..=1200 => 1,
            ..-400 => -1,
            _ => 0,
        };
        nearness - i32::from(self.signs.has(Signs::MARGIN))
    }
}
