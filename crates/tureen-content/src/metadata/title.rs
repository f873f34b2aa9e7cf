//! Tells a page's title from its site's name.
//!
//! `<title>` and its kin often hold both, and a heading may be either. Where they agree on a
//! text, that is the title.

use std::ops::Range;

use tureen_address::Url;
use tureen_core::Node;
use tureen_core::render::ElementName as Name;

use super::Field;
use super::statements::Statements;
use super::text::{shown_text, unescaped};
use crate::banner::is_banner;
use crate::words::key;

/// Longer texts are not titles, and are not compared.
const LONGEST_TITLE: usize = 600;

pub(super) struct Names<'d> {
    pub title: Option<Field<'d>>,
    pub site: Option<Field<'d>>,
    /// The heading that the byline is likely to be near.
    pub headline: Option<Node<'d>>,
}

/// The keys of the names that the site is known by.
struct Site(Vec<String>);

impl Site {
    fn new(names: &[Field<'_>], address: Option<&Url>) -> Site {
        let names = names.iter().filter(|it| it.value.len() < LONGEST_TITLE).map(|it| &it.value);
        let first_parts = names.clone().map(|name| key(&name[parts(name)[0].clone()]));
        let mut keys: Vec<_> = names.map(|name| key(name)).chain(first_parts).collect();
        if let Some(host) = address.and_then(Url::host).filter(|host| host.len() < 256) {
            let host = host.trim_start_matches("www.");
            keys.push(key(host));
            keys.extend(host.rsplit('.').skip(1).filter(|label| label.len() > 2).map(key));
        }
        keys.retain(|key| !key.is_empty());
        Site(keys)
    }

    fn is_named(&self, key: &str) -> bool {
        self.0.iter().any(|name| name == key)
    }

    /// Also true for "The Kitchen Blog" at `kitchen.example`.
    fn resembles(&self, key: &str) -> bool {
        let holds = |long: &str, short: &str| {
            short.len() > 3 && long.len() <= short.len() + 10 && long.contains(short)
        };
        self.0.iter().any(|name| name == key || holds(key, name) || holds(name, key))
    }
}

/// The stretches of a title between separators such as `|` and ` - `. There is at least one.
fn parts(title: &str) -> Vec<Range<usize>> {
    let is_ideograph = |it: char| it >= '\u{3000}';
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, character) in title.char_indices() {
        let end = at + character.len_utf8();
        let is_spaced = || title[..at].ends_with(' ') && title[end..].starts_with(' ');
        let separates = match character {
            '|' | '｜' | '│' => true,
            // Chinese and Japanese titles have no spaces to put around a separator.
            '-' if title[..at].ends_with(is_ideograph)
                && title[end..].starts_with(is_ideograph) =>
            {
                true
            }
            '-' | '–' | '—' | '·' | '•' | '»' | '«' | '›' | '>' | '/' | '~' | '*' | '⋆' => {
                is_spaced()
            }
            ':' => title[..at].ends_with(" :") && title[end..].starts_with(' '),
            '_' => title[..at].ends_with(is_ideograph),
            _ => false,
        };
        if separates {
            parts.push(start..start + title[start..at].trim_end_matches([' ', ':']).len());
            start = title.len() - title[end..].trim_start().len();
        }
    }
    parts.push(start..title.len());
    parts.retain(|part| !part.is_empty());
    if parts.is_empty() {
        parts.push(0..title.len());
    }
    parts
}

/// A stated title without the site's name, and that name if it was there.
fn split<'t>(title: &'t str, site: &Site) -> (&'t str, Option<&'t str>) {
    let parts = parts(title);
    let (text, last) = (|index: usize| &title[parts[index].clone()], parts.len() - 1);
    let is_site = |index: usize| site.resembles(&key(text(index)));
    let named = (1..=last).find(|&at| site.is_named(&key(text(at))));
    if let Some(at) = named.or_else(|| (last > 0 && is_site(last)).then_some(last)) {
        return (&title[..parts[at - 1].end], Some(text(at)));
    }
    if last > 0 && is_site(0) {
        return (&title[parts[1].start..], Some(text(0)));
    }
    let title = title.trim_end_matches([' ', '-', '–', '|']);
    let bar = title.find(['|', '｜']).filter(|&at| at >= title.len() / 3);
    (bar.map_or(title, |at| title[..at].trim_end()), None)
}

/// Whether the heading is a link to the front page, as a logo is.
fn leads_home(heading: Node<'_>) -> bool {
    let mut near = heading.subtree().take(6).chain(heading.parent());
    let link = near.find(|node| node.element_name() == Name::A);
    link.and_then(|link| link.attribute("href")).is_some_and(|address| {
        let path = address
            .split_once("//")
            .map_or(&*address, |(_, rest)| rest.find('/').map_or("/", |slash| &rest[slash..]));
        matches!(path, "/" | "./" | "index.html" | "/index.html" | "index.php" | "/index.php")
    })
}

/// Whether all the text of a heading is in one link.
fn is_only_a_link(heading: Node<'_>) -> bool {
    let is_blank = |node: &Node<'_>| node.data().is_some_and(|it| it.trim_ascii().is_empty());
    let mut children = heading.children().filter(|it| !is_blank(it));
    children.next().is_some_and(|it| it.element_name() == Name::A && it.has_attribute("href"))
        && children.next().is_none()
}

/// The first `h1`, if it is the site's banner.
fn banner<'d>(said: &Statements<'d>, title: &str) -> Option<Field<'d>> {
    let (&first, others) =
        said.first_level_headings.split_first().filter(|(first, _)| is_only_a_link(**first))?;
    let later = *others.iter().find(|&&it| !is_only_a_link(it))?;
    let name = shown_text(first);
    (title.len() <= LONGEST_TITLE && is_banner(&name, &shown_text(later), title))
        .then(|| Field::new(name, first))
}

struct Heading<'d> {
    field: Field<'d>,
    key: String,
}

fn headings<'d>(nodes: &[Node<'d>], site: &Site) -> impl Iterator<Item = Heading<'d>> {
    nodes.iter().filter(|&&node| !leads_home(node)).filter_map(|&node| {
        let text = Some(shown_text(node)).filter(|text| text.len() <= LONGEST_TITLE)?;
        let key = Some(key(&text)).filter(|key| !key.is_empty() && !site.is_named(key))?;
        Some(Heading { field: Field::new(text, node), key })
    })
}

/// How much of one text the other repeats, from 0 to 1, by runs of four bytes.
fn likeness(one: &str, other: &str) -> f32 {
    if one == other {
        return 1.0;
    }
    let runs = one.as_bytes().chunks_exact(4);
    let shared = runs.filter(|run| other.as_bytes().windows(4).any(|it| it == *run)).count();
    (4 * shared) as f32 / (one.len().max(other.len()) + 1) as f32
}

pub(super) fn find<'d>(said: &Statements<'d>, address: Option<&Url>) -> Names<'d> {
    let of_element = said.title.map(|it| Field::new(unescaped(&it.text_content()), it));
    let mut site_names = said.site_names();
    site_names.extend(of_element.as_ref().and_then(|title| banner(said, &title.value)));
    let site = Site::new(&site_names, address);
    let stated = [
        said.meta_text(&["citation_title"]),
        said.meta_text(&["og:title"]),
        said.texts("headline", "@value").next(),
        said.meta_text(&["twitter:title", "dc.title"]),
        of_element,
    ];
    let (mut titles, mut site_in_title) = (Vec::new(), None);
    for field in stated.iter().flatten().filter(|it| !it.value.is_empty()) {
        let text = &field.value[..field.value.floor_char_boundary(LONGEST_TITLE)];
        let (title, name) = split(text, &site);
        site_in_title = site_in_title.or(name.map(|name| field.with_value(name)));
        titles.push(Heading { key: key(title), field: field.with_value(title) });
    }
    titles.retain(|title| !title.field.value.is_empty());
    titles.sort_by_key(|title| site.is_named(&title.key));

    let heading = choose_heading(said, &site, &titles);
    let headline = heading.as_ref().map(|(heading, _)| heading.node);
    let title = match heading {
        Some((heading, true)) => Some(heading),
        heading => shortest_form(titles).or(heading.map(|it| it.0)),
    };
    let without_slogan =
        |name: Field<'d>| name.with_value(&name.value[parts(&name.value)[0].clone()]);
    Names {
        title,
        site: site_names.into_iter().next().map(without_slogan).or(site_in_title),
        headline,
    }
}

/// The first title, or another that is the same without what follows a separator.
fn shortest_form<'d>(titles: Vec<Heading<'d>>) -> Option<Field<'d>> {
    let first = &titles.first()?.field.value;
    let ends: Vec<_> = parts(first).into_iter().map(|part| key(&first[..part.end])).collect();
    let forms =
        titles.into_iter().enumerate().filter(|(at, it)| *at == 0 || ends.contains(&it.key));
    forms.min_by_key(|(_, title)| title.key.len()).map(|(_, title)| title.field)
}

/// The likeliest headline, and whether it is a better title than the stated ones.
fn choose_heading<'d>(
    said: &Statements<'d>,
    site: &Site,
    titles: &[Heading<'d>],
) -> Option<(Field<'d>, bool)> {
    let agreement = |heading: &Heading<'_>| {
        titles.iter().map(|title| likeness(&heading.key, &title.key)).fold(0.0, f32::max)
    };
    let (mut best, mut count): (Option<(f32, Heading<'d>)>, _) = (None, 0);
    for heading in headings(&said.first_level_headings, site) {
        let score = agreement(&heading);
        if score == 1.0 {
            return Some((heading.field, true));
        }
        count += 1;
        if best.as_ref().is_none_or(|best| score > best.0) {
            best = Some((score, heading));
        }
    }
    if best.as_ref().is_none_or(|best| best.0 < 0.3) {
        let is_stated = |heading: &Heading<'_>| {
            let is_most_of = |title: &Heading<'_>| {
                let text = &title.field.value;
                let is_first_part =
                    || heading.key.len() > 15 && key(&text[parts(text)[0].clone()]) == heading.key;
                title.key.contains(&heading.key)
                    && (2 * heading.key.len() > title.key.len() || is_first_part())
            };
            titles.iter().any(is_most_of)
        };
        if let Some(heading) = headings(&said.lower_headings, site).find(is_stated) {
            return Some((heading.field, true));
        }
    }
    let (score, heading) = best?;
    let is_part = heading.key.len() > 3 && titles.iter().any(|it| it.key.starts_with(&heading.key));
    let only_site_is_stated = count == 1 && titles.iter().all(|it| site.resembles(&it.key));
    // `<h1><span>Soups</span> Leek and potato</h1>` holds a label as well as the stated title.
    let node = heading.field.node;
    let has_parts = node
        .subtree()
        .take(20)
        .filter(|it| it.data().is_some_and(|it| !it.trim().is_empty()))
        .count()
        > 1;
    let held = |title: &&Heading<'d>| {
        3 * title.key.len() > heading.key.len() && heading.key.contains(&title.key)
    };
    if let Some(title) = titles.iter().find(held).filter(|_| has_parts) {
        return Some((Field::new(&title.field.value, node), true));
    }
    Some((heading.field, score >= 0.3 || is_part || only_site_is_stated))
}
