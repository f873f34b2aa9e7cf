//! The links of one element.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::Arc;

use super::resolve::{self, Against, PageContext};
use super::values::words_in_template;
use super::{Link, Links, Syntax, urls_in, values};
use crate::document::mapped::{Mapped, SourceMap};
use crate::edit::patch::Holder;
use crate::reading::template::Pieces;
use crate::spec::Name;
use crate::spec::attributes::{self, ValueKind};
use crate::tokenizer::{AttributeRecord, Decoding, Run};
use crate::{Attribute, Document, Namespace, Node, NodeKind, Parser, probe};

impl<'d> Links<'d> {
    /// An attribute's value with the URLs in it resolved against [`Links::base`]. `kind` is what
    /// it holds: [`Node::value_kind`], or your own choice for an attribute such as `data-src`.
    ///
    /// ```
    /// use tureen::{Document, ValueKind};
    ///
    /// let document = Document::parse("<img data-srcset='s.png, /l.png 2x'>")?;
    /// let image = document.body().unwrap().first_child().unwrap();
    /// let links = document.links_at(&"https://a.example/b/".parse()?);
    /// let value = links.resolve(image, "data-srcset", ValueKind::Srcset).unwrap();
    /// assert_eq!(value, "https://a.example/b/s.png, https://a.example/l.png 2x");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn resolve(&self, element: Node<'d>, name: &str, kind: ValueKind) -> Option<Cow<'d, str>> {
        let attribute = element.find_attribute(name)?;
        if kind != ValueKind::Url {
            return Some(resolve::each_url(attribute.value(), kind, &self.context));
        }
        let mut found = VecDeque::new();
        Finder { element, context: &self.context, frame: None, found: &mut found }
            .attribute(attribute, kind);
        Some(found.front().map_or_else(|| attribute.value(), |link| link.url().into_owned().into()))
    }
}

pub(super) struct Finder<'f, 'd> {
    pub element: Node<'d>,
    pub context: &'f Arc<PageContext>,
    /// For the page in a `srcdoc`, the way from its source to that of the file.
    pub frame: Option<&'f SourceMap>,
    pub found: &'f mut VecDeque<Link<'d>>,
}

impl<'d> Finder<'_, 'd> {
    #[inline]
    pub fn run(mut self) {
        let (element, document) = (self.element, self.element.document);
        let records = document.tree.tape.attributes_in(element.record().attributes);
        let name = |record: &AttributeRecord| &document.source().as_bytes()[record.name.range()];
        probe::steps(records.len());
        // Stepping over duplicates costs more than this first look, which most elements fail.
        if records.iter().any(AttributeRecord::may_hold_urls) {
            let value_of = |other: &str| element.attribute(other);
            for attribute in element.attributes().filter(|it| it.record.may_hold_urls()) {
                let kind =
                    attributes::url_kind(element.record().name, name(attribute.record), value_of);
                if let Some(kind) = kind {
                    self.attribute(attribute, kind);
                }
            }
        }
        if crate::css::is_style_sheet(element) {
            self.style_sheet();
        }
    }

    fn decode(&self, run: Run) -> Mapped<'d> {
        Mapped::of_run(
            self.element.document.source(),
            self.frame.unwrap_or(&SourceMap::default()),
            run,
        )
    }

    fn attribute(&mut self, attribute: Attribute<'d>, kind: ValueKind) {
        let Some(role) = Role::of(self.element, attribute, kind) else { return };
        let value =
            self.decode(Run { span: attribute.record.value, decoding: Decoding::Attribute });
        let (holder, document) = (Holder::Value(attribute), self.element.document);
        match kind {
            ValueKind::Html => self.frame_page(holder, &value),
            ValueKind::Srcset | ValueKind::UrlList if document.parser.masks_templates => {
                let pieces = Pieces::in_value(&value.text, document.parser.template_dialect());
                words_in_template(kind, &value, &pieces, |url| {
                    self.add(holder, role, url, Syntax::Word);
                });
            }
            _ => urls_in(kind, value, |url, syntax| self.add(holder, role, url, syntax)),
        }
    }

    /// In SVG, comments and CDATA sections can part the text of a sheet.
    pub fn style_sheet(&mut self) {
        let texts = self.element.children().filter(|child| child.kind() == NodeKind::Text);
        let runs: Vec<Run> = texts.flat_map(Node::runs).collect();
        let sheet = match runs[..] {
            [] => return,
            [only] => self.decode(only),
            _ => {
                let root = self.frame.cloned().unwrap_or_default();
                Mapped::of_runs(self.element.document.source(), &root, runs.iter().copied())
            }
        };
        values::urls_in_sheet(&sheet, |url, syntax| {
            let start = url.span_of(0..0).start;
            let start_of = |run: &Run| {
                self.frame.map_or(run.span.start, |it| it.span_of(run.span.range()).start)
            };
            let run = runs[runs.partition_point(|run| start_of(run) <= start).saturating_sub(1)];
            self.add(Holder::Text(run.decoding), Role::Reference, url, syntax);
        });
    }

    /// A `srcdoc` inside another is not entered, as each level would read the rest again.
    fn frame_page(&mut self, holder: Holder<'d>, html: &Mapped<'d>) {
        if self.frame.is_some() {
            return;
        }
        let parser = Parser::new().scripting(self.element.document.parser.scripting);
        let Ok(page) = parser.parse(&*html.text) else { return };
        let mut links = Links::new(&page, self.context.of_frame(&page));
        links.frame = Some(html.map.clone());
        for Link { holder: inner, syntax, against, value, context, .. } in links {
            let (element, value, framed) = (self.element, value.into_owned(), Some(inner.into()));
            self.found.push_back(Link { element, holder, syntax, against, framed, value, context });
        }
    }

    #[inline]
    fn add(&mut self, holder: Holder<'d>, role: Role, value: Mapped<'d>, syntax: Syntax) {
        let against = match (role, value.text.as_bytes()) {
            (Role::Hyperlink, _) => Against::Base,
            (_, []) | (Role::Paint, [b'#', ..]) => return,
            (Role::Base, _) => Against::Fallback,
            (Role::Reference, [b'#', ..]) => Against::Address,
            _ => Against::Base,
        };
        let (element, context) = (self.element, self.context.clone());
        self.found.push_back(Link {
            element,
            holder,
            syntax,
            against,
            framed: None,
            value,
            context,
        });
    }
}

/// What a URL is for, which decides what an empty one or a lone fragment means.
#[derive(Clone, Copy)]
enum Role {
    /// `<img src="">` refers to nothing.
    Resource,
    /// `<a href="">` leads to the page itself.
    Hyperlink,
    /// `<base href=a/>` does not apply to itself.
    Base,
    /// `<use href=#a>` and CSS's `url(#a)` name a part of the page, whatever its `base`.
    Reference,
    /// `<path fill=url(#a)>` is the inner working of a drawing, and is not listed.
    Paint,
}

impl Role {
    /// `None` if a browser has no use for the URL, as in `<input type=text src=a>`.
    #[inline]
    fn of(element: Node<'_>, attribute: Attribute<'_>, kind: ValueKind) -> Option<Role> {
        let name = element.record().name;
        Some(match kind {
            ValueKind::Css => Role::Reference,
            ValueKind::CssValue => Role::Paint,
            ValueKind::Url => match name {
                _ if name.local() == Name::A || name == Name::AREA => Role::Hyperlink,
                _ if name.namespace() == Namespace::Svg => Role::Reference,
                Name::BASE => Role::Base,
                Name::INPUT
                    if attribute.name() == "src" && !element.attribute_is("type", "image") =>
                {
                    return None;
                }
                _ => Role::Resource,
            },
            _ => Role::Resource,
        })
    }
}

/// Whether the document is a snippet for a `style` element.
pub(super) fn is_only_css(document: &Document) -> bool {
    document.parser.context.as_ref().is_some_and(|(_, name)| &**name == "style")
}
