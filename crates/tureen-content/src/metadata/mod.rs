//! What a page says about itself.
//!
//! `statements` gathers the markup that is meant for machines, and `byline` reads the visible
//! page where that is silent. `title`, `authors` and `dates` each choose among what they find.

mod authors;
mod byline;
mod calendar;
mod dates;
mod json_ld;
mod microdata;
mod statements;
mod text;
mod title;

use std::cell::LazyCell;
use std::ops::Range;

use serde_json::Value;
use tureen_address::Url;
use tureen_core::{Attribute, Document, Node};

use self::statements::Statements;

/// A page's title, authors, dates and the like, from JSON-LD, microdata, Open Graph, `meta`
/// elements and the visible page.
///
/// ```
/// use tureen::{Document, content::Metadata};
///
/// let page = "<title>Leek soup | The Kitchen</title>
///     <h1>Leek soup</h1><p class=byline>By Isabella Beeton, 3 March 2024";
/// let document = Document::parse(page)?;
/// let metadata = Metadata::of(&document);
/// assert_eq!(metadata.title().unwrap().value(), "Leek soup");
/// assert_eq!(metadata.authors()[0].value(), "Isabella Beeton");
/// assert_eq!(metadata.date().unwrap().value(), "2024-03-03");
/// assert_eq!(&page[metadata.title().unwrap().span().unwrap()], "<h1>Leek soup</h1>");
/// assert!(metadata.image().is_none());
/// # Ok::<(), tureen::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Metadata<'d> {
    title: Option<Field<'d>>,
    authors: Vec<Field<'d>>,
    date: Option<Field<'d>>,
    modified: Option<Field<'d>>,
    description: Option<Field<'d>>,
    site: Option<Field<'d>>,
    language: Option<Field<'d>>,
    canonical: Option<Field<'d>>,
    image: Option<Field<'d>>,
    json_ld: Vec<Item<'d>>,
    microdata: Vec<Item<'d>>,
    open_graph: Vec<(String, Field<'d>)>,
    unread: Vec<Field<'d>>,
}

/// A value, and the place in the page that it came from.
#[derive(Clone, Debug)]
pub struct Field<'d> {
    value: String,
    node: Node<'d>,
    attribute: Option<Attribute<'d>>,
}

/// A thing that JSON-LD or microdata describes.
#[derive(Clone, Debug)]
pub struct Item<'d> {
    value: Value,
    node: Node<'d>,
}

impl<'d> Metadata<'d> {
    /// Reads a page. Relative URLs resolve only if it has an absolute `<base>` or canonical URL.
    pub fn of(document: &'d Document) -> Metadata<'d> {
        Metadata::read(document, None)
    }

    /// Like [`Metadata::of`], for a page whose own address is known.
    pub fn at(document: &'d Document, address: &Url) -> Metadata<'d> {
        Metadata::read(document, Some(address))
    }

    fn read(document: &'d Document, address: Option<&Url>) -> Metadata<'d> {
        let said = Statements::gather(document);
        let base = said.base(address);
        let canonical = said.canonical(base.as_ref());
        let canonical_url = canonical.as_ref().and_then(|it| Url::parse(&it.value).ok());
        let own_address = canonical_url.as_ref().or(address);
        let title::Names { title, site, headline } = title::find(&said, own_address);
        let lines = LazyCell::new(|| byline::lines(document, headline));
        let (date, modified) = dates::find(&said, &lines, canonical.as_ref());
        Metadata {
            authors: authors::find(&said, &lines, site.as_ref()),
            description: said.description(),
            language: said.language(),
            image: said.image(base.as_ref().or(own_address)),
            open_graph: said.open_graph(),
            json_ld: said.json_ld,
            microdata: said.microdata,
            unread: said.unread,
            title,
            site,
            date,
            modified,
            canonical,
        }
    }

    /// The title, without the site's name.
    pub fn title(&self) -> Option<&Field<'d>> {
        self.title.as_ref()
    }

    /// A name for each author.
    pub fn authors(&self) -> &[Field<'d>] {
        &self.authors
    }

    /// When it was published, or else the only date that it gives for itself. It is `YYYY-MM-DD`,
    /// followed by the time if the page gives that in ISO 8601.
    pub fn date(&self) -> Option<&Field<'d>> {
        self.date.as_ref()
    }

    /// When it was last changed, in the form of [`Metadata::date`].
    pub fn modified(&self) -> Option<&Field<'d>> {
        self.modified.as_ref()
    }

    /// The page's own summary.
    pub fn description(&self) -> Option<&Field<'d>> {
        self.description.as_ref()
    }

    /// The name of the site or its publisher.
    pub fn site(&self) -> Option<&Field<'d>> {
        self.site.as_ref()
    }

    /// The language that the page declares, as a tag such as `pt-BR`.
    pub fn language(&self) -> Option<&Field<'d>> {
        self.language.as_ref()
    }

    /// The address that the page prefers for itself.
    pub fn canonical(&self) -> Option<&Field<'d>> {
        self.canonical.as_ref()
    }

    /// The address of the picture that stands for the page.
    pub fn image(&self) -> Option<&Field<'d>> {
        self.image.as_ref()
    }

    /// Each field that has at most one value, with the name of its method.
    pub fn fields(&self) -> impl Iterator<Item = (&'static str, Option<&Field<'d>>)> {
        [
            ("title", self.title()),
            ("date", self.date()),
            ("modified", self.modified()),
            ("description", self.description()),
            ("site", self.site()),
            ("language", self.language()),
            ("canonical", self.canonical()),
            ("image", self.image()),
        ]
        .into_iter()
    }

    /// The objects of every JSON-LD script, with lists and `@graph` flattened.
    ///
    /// ```
    /// let document = tureen::Document::parse(
    ///     r#"<script type="application/ld+json">
    ///     {"@graph": [{"@type": "WebSite"}, {"@type": "Recipe", "name": "Pho",},]}</script>"#,
    /// )?;
    /// let metadata = tureen::content::Metadata::of(&document);
    /// let recipe = metadata.json_ld().iter().find(|item| item.has_type("Recipe")).unwrap();
    /// assert_eq!(recipe.value()["name"], "Pho");
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn json_ld(&self) -> &[Item<'d>] {
        &self.json_ld
    }

    /// The top-level items, in the HTML Standard's JSON form: `type`, `id` and `properties`.
    pub fn microdata(&self) -> &[Item<'d>] {
        &self.microdata
    }

    /// Each Open Graph property, such as `og:title` or `article:tag`, in the page's order.
    pub fn open_graph(&self) -> impl Iterator<Item = (&str, &Field<'d>)> {
        self.open_graph.iter().map(|(name, field)| (name.as_str(), field))
    }

    /// Open Graph as a JSON object. A property has its first value, as the protocol says, except
    /// that tags and alternate locales are lists.
    pub fn open_graph_object(&self) -> Value {
        let mut object = serde_json::Map::new();
        for (name, field) in self.open_graph() {
            let is_list = name.ends_with(":tag") || name.ends_with(":alternate");
            let first = || if is_list { Value::Array(Vec::new()) } else { field.value().into() };
            if let Value::Array(list) = object.entry(name).or_insert_with(first) {
                list.push(field.value().into());
            }
        }
        object.into()
    }

    /// The JSON-LD and microdata that could not be read in full. Each value says why.
    pub fn unread(&self) -> &[Field<'d>] {
        &self.unread
    }
}

impl<'d> Field<'d> {
    fn new(value: impl Into<String>, node: Node<'d>) -> Field<'d> {
        Field { value: value.into(), node, attribute: None }
    }

    /// `None` if the attribute is missing or blank.
    fn of_attribute(node: Node<'d>, name: &str) -> Option<Field<'d>> {
        let attribute = node.find_attribute(name)?;
        let value = text::one_line(&attribute.value()).into_owned();
        (!value.is_empty()).then_some(Field { value, node, attribute: Some(attribute) })
    }

    /// Another value from the same place.
    fn with_value(&self, value: impl Into<String>) -> Field<'d> {
        Field { value: value.into(), node: self.node, attribute: self.attribute }
    }

    /// The value, on one line.
    pub fn value(&self) -> &str {
        &self.value
    }

    /// The element or text that says so. For JSON-LD it is the `script`.
    pub fn node(&self) -> Node<'d> {
        self.node
    }

    /// The place of the attribute's value if it came from one, and otherwise of the node.
    pub fn span(&self) -> Option<Range<usize>> {
        self.attribute.map(Attribute::value_span).or_else(|| self.node.span())
    }
}

impl<'d> Item<'d> {
    /// The item as a JSON object.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// The `script`, or the element with `itemscope`.
    pub fn node(&self) -> Node<'d> {
        self.node
    }

    /// Whether it has this type. `Recipe` and `https://schema.org/Recipe` are the same, and letter
    /// case does not matter.
    pub fn has_type(&self, name: &str) -> bool {
        is_of_type(&self.value, name)
    }

    /// The item itself if it has one of these types, or else the outermost objects in it that do,
    /// such as the `Product` that is the `mainEntity` of a `WebPage`.
    pub fn of_types(&self, names: &[impl AsRef<str>]) -> Vec<Item<'d>> {
        let (mut found, mut ahead) = (Vec::new(), vec![&self.value]);
        while let Some(value) = ahead.pop() {
            match value {
                Value::Object(_) if names.iter().any(|name| is_of_type(value, name.as_ref())) => {
                    found.push(Item { value: value.clone(), node: self.node });
                }
                Value::Object(properties) => ahead.extend(properties.values().rev()),
                Value::Array(values) => ahead.extend(values.iter().rev()),
                _ => {}
            }
        }
        found
    }
}

fn is_of_type(object: &Value, name: &str) -> bool {
    let name = json_ld::short_type(name);
    json_ld::types(object).any(|own| own.eq_ignore_ascii_case(name))
}
