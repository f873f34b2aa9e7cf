//! Gathers what a page states for machines, wherever the parser has put it.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::HashMap;

use serde_json::Value;
use tureen_address::Url;
use tureen_core::render::ElementName as Name;
use tureen_core::{Document, Node};

use super::json_ld::{self, property, types};
use super::text::{is_url, unescaped};
use super::{Field, Item, microdata};
use crate::search::elements_in;
use crate::words::written;

/// A page's headline is looked for among so many headings of each of the two kinds.
const MOST_HEADINGS: usize = 40;

/// So many of the things that a page describes are asked about the page itself.
const MOST_SUBJECTS: usize = 8;

const LONGEST_REFERRED: usize = 2000;

const OPEN_GRAPH_PREFIXES: [&str; 7] =
    ["og:", "article:", "book:", "profile:", "product:", "music:", "video:"];

#[derive(Default)]
pub(super) struct Statements<'d> {
    /// Each `meta` element, by each of its names in lower case.
    metas: Vec<(Cow<'d, str>, Node<'d>)>,
    links: Vec<Node<'d>>,
    html: Option<Node<'d>>,
    base: Option<Node<'d>>,
    pub title: Option<Node<'d>>,
    pub first_level_headings: Vec<Node<'d>>,
    pub lower_headings: Vec<Node<'d>>,
    pub json_ld: Vec<Item<'d>>,
    pub microdata: Vec<Item<'d>>,
    pub unread: Vec<Field<'d>>,
    /// The items that stand for the page, best first, as indexes into [`Statements::item`].
    subjects: Vec<usize>,
    /// The JSON-LD items that have a name or a URL, by their `@id`.
    ids: OnceCell<HashMap<String, usize>>,
}

/// How well an item of this type stands for the page, with 0 for best.
fn rank_of_type(name: &str) -> Option<u8> {
    match name {
        _ if name.ends_with("Article") || name.ends_with("Posting") => Some(0),
        "Report" | "Recipe" | "Review" | "HowTo" | "Question" | "PodcastEpisode" => Some(1),
        _ if name.ends_with("Page") => Some(2),
        "Product" | "Book" | "Course" | "Dataset" | "CreativeWork" | "Blog" => Some(3),
        _ => None,
    }
}

fn lower_case(text: Cow<'_, str>) -> Cow<'_, str> {
    let is_tidy = !text.bytes().any(|byte| byte.is_ascii_uppercase() || byte == b' ');
    if is_tidy { text } else { text.trim_ascii().to_ascii_lowercase().into() }
}

/// The elements that [`Statements::note`] reads, and `template`, whose contents do not count.
#[inline]
fn is_noted(name: Name) -> bool {
    #[rustfmt::skip]
    const NOTED: [Name; 10] = [
        Name::META, Name::LINK, Name::HTML, Name::BASE, Name::TITLE, Name::SCRIPT,
        Name::H1, Name::H2, Name::H3, Name::TEMPLATE,
    ];
    NOTED.iter().fold(false, |any, &it| any | (it == name))
}

impl<'d> Statements<'d> {
    pub fn gather(document: &'d Document) -> Statements<'d> {
        let (mut said, mut scopes, root) = (Statements::default(), Vec::new(), document.root());
        let mut template_end = 0;
        for node in elements_in(root, is_noted) {
            match node.element_name() {
                _ if node.id().index() < template_end => {}
                Name::TEMPLATE => template_end = node.index_range().end,
                _ => said.note(node),
            }
        }
        if document.has_attribute_anywhere("itemscope") {
            let is_top = |node: &Node<'_>| {
                written(*node, "itemscope").is_some() && !node.has_attribute("itemprop")
            };
            scopes.extend(root.descendants().filter(is_top));
        }
        said.microdata = microdata::read(&scopes, &mut said.unread);
        let rank =
            |at: usize| Some((types(&said.item(at).value).filter_map(rank_of_type).min()?, at));
        let mut ranks: Vec<_> =
            (0..said.json_ld.len() + said.microdata.len()).filter_map(rank).collect();
        // Microdata also marks up the teasers of other pages, so JSON-LD goes first.
        ranks.sort_by_key(|&(rank, at)| (at >= said.json_ld.len(), rank));
        said.subjects = ranks.into_iter().take(MOST_SUBJECTS).map(|(_, at)| at).collect();
        said
    }

    fn note(&mut self, node: Node<'d>) {
        match node.element_name() {
            Name::META => {
                const NAMING: [&str; 4] = ["property", "name", "itemprop", "http-equiv"];
                for (attribute, name) in NAMING.into_iter().zip(node.find_attributes(NAMING)) {
                    let name = name.map(|it| lower_case(it.value()));
                    let is_new = |name: &Cow<'_, str>| {
                        self.metas.last().is_none_or(|last| last.1 != node || last.0 != *name)
                    };
                    // In the body, `itemprop` describes some item and not the page.
                    let is_about_page =
                        || attribute != "itemprop" || node.parent() == node.document().head();
                    if let Some(name) = name.filter(|name| is_new(name) && is_about_page()) {
                        self.metas.push((name, node));
                    }
                }
            }
            Name::LINK => self.links.push(node),
            Name::HTML => self.html = self.html.or(Some(node)),
            Name::BASE if node.has_attribute("href") => self.base = self.base.or(Some(node)),
            Name::TITLE => self.title = self.title.or(Some(node)),
            Name::SCRIPT if json_ld::is_json_ld(node) => {
                self.unread.extend(json_ld::read(node, &mut self.json_ld));
            }
            Name::H1 if self.first_level_headings.len() < MOST_HEADINGS => {
                self.first_level_headings.push(node);
            }
            Name::H2 | Name::H3 if self.lower_headings.len() < MOST_HEADINGS => {
                self.lower_headings.push(node);
            }
            _ => {}
        }
    }

    fn item(&self, index: usize) -> &Item<'d> {
        self.json_ld.get(index).unwrap_or_else(|| &self.microdata[index - self.json_ld.len()])
    }

    /// The content of the `meta` elements with these names, in the order of the names.
    pub fn metas(&self, names: &[&str]) -> impl Iterator<Item = Field<'d>> {
        let named = move |&name| self.metas.iter().filter(move |meta| meta.0 == name);
        names.iter().flat_map(named).filter_map(|meta| Field::of_attribute(meta.1, "content"))
    }

    /// The content of the `meta` elements that have `part` in their name.
    pub fn metas_like(&self, part: &str) -> impl Iterator<Item = Field<'d>> {
        let named = self.metas.iter().filter(move |meta| meta.0.contains(part));
        named.filter_map(|meta| Field::of_attribute(meta.1, "content"))
    }

    /// The first of [`Statements::metas`], as prose.
    pub fn meta_text(&self, names: &[&str]) -> Option<Field<'d>> {
        self.metas(names)
            .map(|it| it.with_value(unescaped(&it.value)))
            .find(|it| !it.value.is_empty())
    }

    /// For each item that stands for the page, its values of a property.
    pub fn values(&self, name: &str) -> impl Iterator<Item = (&[Value], Node<'d>)> {
        self.subjects.iter().map(|&index| self.item(index)).map(move |item| {
            let own = property(&item.value, name);
            let main = property(&item.value, "mainEntity");
            let values = match main {
                [main] if own.is_empty() => property(main, name),
                _ => own,
            };
            (values, item.node)
        })
    }

    /// The values of a property as text. For an object, that is its `inner` property.
    pub fn texts(&self, name: &str, inner: &str) -> impl Iterator<Item = Field<'d>> {
        self.values(name).filter_map(move |(values, node)| {
            Some(Field::new(self.text_of(values.first()?, inner)?, node))
        })
    }

    /// The value itself, or its `inner` property, or that of the item which it refers to.
    pub fn text_of(&self, value: &Value, inner: &str) -> Option<String> {
        let inside = |object| property(object, inner).first().and_then(Value::as_str);
        let referred = || {
            let id = value.as_str().or_else(|| value.get("@id")?.as_str())?;
            // Many values may refer to one item, so a huge name there would be copied many times.
            inside(&self.json_ld[*self.ids().get(id)?].value)
                .filter(|it| it.len() <= LONGEST_REFERRED)
        };
        let literal = || value.as_str().or_else(|| value.get("@value")?.as_str());
        let text = inside(value).or_else(referred).or_else(literal)?;
        Some(unescaped(text)).filter(|text| !text.is_empty())
    }

    fn ids(&self) -> &HashMap<String, usize> {
        let id_of = |(index, item): (usize, &Item<'_>)| {
            item.value.get("name").or(item.value.get("url"))?;
            Some((item.value.get("@id")?.as_str()?.to_owned(), index))
        };
        self.ids.get_or_init(|| self.json_ld.iter().enumerate().rev().filter_map(id_of).collect())
    }

    /// The names that the page gives its site, best first.
    pub fn site_names(&self) -> Vec<Field<'d>> {
        let named = |kind: &str| {
            let item = self.json_ld.iter().find(|item| item.has_type(kind))?;
            Some(Field::new(self.text_of(&item.value, "name")?, item.node))
        };
        let names = [
            self.meta_text(&["og:site_name"]),
            named("WebSite"),
            self.texts("publisher", "name").next(),
            self.meta_text(&["application-name", "citation_journal_title", "dc.publisher"]),
        ];
        names.into_iter().flatten().filter(|name| !is_url(&name.value)).collect()
    }

    fn link(&self, relation: &str) -> Option<Field<'d>> {
        let has_relation = |link: &&Node<'_>| {
            let all = link.find_attributes(["rel"])[0].map(|it| it.value()).unwrap_or_default();
            all.split_ascii_whitespace().any(|it| it.eq_ignore_ascii_case(relation))
        };
        self.links.iter().filter(has_relation).find_map(|&it| Field::of_attribute(it, "href"))
    }

    /// What relative URLs resolve against.
    pub fn base(&self, address: Option<&Url>) -> Option<Url> {
        match (self.base, address) {
            (None, _) => address.cloned(),
            (Some(base), None) => base.document().links().base().cloned(),
            (Some(base), Some(address)) => base.document().links_at(address).base().cloned(),
        }
    }

    pub fn canonical(&self, base: Option<&Url>) -> Option<Field<'d>> {
        let mut all = self.link("canonical").into_iter().chain(self.metas(&["og:url"]));
        all.find_map(|url| resolved(url, base))
    }

    pub fn image(&self, base: Option<&Url>) -> Option<Field<'d>> {
        let names = [
            "og:image",
            "og:image:secure_url",
            "og:image:url",
            "twitter:image",
            "twitter:image:src",
        ];
        let stated = self.metas(&names).chain(self.texts("image", "url"));
        let mut all = stated.chain(std::iter::once_with(|| self.link("image_src")).flatten());
        all.find_map(|url| resolved(url, base))
    }

    pub fn description(&self) -> Option<Field<'d>> {
        let names = ["description", "og:description", "twitter:description", "dc.description"];
        self.meta_text(&names).or_else(|| self.texts("description", "@value").next())
    }

    pub fn language(&self) -> Option<Field<'d>> {
        let on_root = ["lang", "xml:lang"].map(|name| Field::of_attribute(self.html?, name));
        let names = ["content-language", "og:locale", "dc.language", "language"];
        let all = on_root.into_iter().flatten().chain(self.metas(&names));
        all.chain(self.texts("inLanguage", "alternateName"))
            .find_map(|field| Some(field.with_value(language_tag(&field.value)?)))
    }

    pub fn open_graph(&self) -> Vec<(String, Field<'d>)> {
        let is_open_graph = |name: &str| OPEN_GRAPH_PREFIXES.iter().any(|it| name.starts_with(it));
        let metas = self.metas.iter().filter(|(name, _)| is_open_graph(name));
        metas
            .filter_map(|(name, meta)| {
                Some((name.to_string(), Field::of_attribute(*meta, "content")?))
            })
            .collect()
    }
}

/// A relative URL with no base stays as it is. One that is not for the web is passed over.
fn resolved<'d>(field: Field<'d>, base: Option<&Url>) -> Option<Field<'d>> {
    match base.map_or_else(|| Url::parse(&field.value), |base| base.join(&field.value)) {
        Ok(url) if matches!(url.scheme(), "http" | "https") => Some(field.with_value(url.as_str())),
        Ok(url) => {
            base.filter(|it| it.scheme() == url.scheme()).map(|_| field.with_value(url.as_str()))
        }
        Err(error) => error.is_relative().then_some(field),
    }
}

/// `pt-BR` for `PT_br`, and `None` for what is no language tag.
fn language_tag(text: &str) -> Option<String> {
    let mut parts = text.split([',', ' ']).next()?.split(['-', '_']);
    let is_language =
        |it: &&str| matches!(it.len(), 2 | 3) && it.bytes().all(|it| it.is_ascii_alphabetic());
    let mut tag = parts.next().filter(is_language)?.to_ascii_lowercase();
    for part in
        parts.take_while(|it| !it.is_empty() && it.bytes().all(|it| it.is_ascii_alphanumeric()))
    {
        tag.push('-');
        tag += &if part.len() == 2 { part.to_ascii_uppercase() } else { part.into() };
    }
    Some(tag)
}
