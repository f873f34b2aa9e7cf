//! Every URL that a page refers to.
//!
//! One pass over the nodes finds the attributes and sheets that hold URLs ([`find`]) and reads
//! their syntax ([`values`]). A link is resolved, placed and labelled only on demand.

mod find;
mod label;
mod microsyntax;
mod resolve;
mod rewrite;
mod values;

use std::borrow::Cow;
use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use tureen_address::{Url, UrlError};

use self::find::Finder;
use self::resolve::{Against, PageContext};
use self::rewrite::Framed;
pub(crate) use self::values::urls_in;
use crate::document::mapped::{Mapped, SourceMap};
use crate::edit::patch::Holder;
use crate::source::Span;
use crate::spec::Name;
use crate::{Attribute, Document, Node, NodeKind, Origin, probe};

impl Document {
    /// Every URL that the page refers to, in tree order: in attributes, `srcset`, refreshes, Open
    /// Graph, SVG and CSS, and in the contents of `template` and `srcdoc`.
    ///
    /// Relative URLs resolve only if the page has an absolute `<base>`; see [`Document::links_at`].
    /// For the URLs of a style sheet, parse it as a [fragment](crate::Parser::fragment) of `style`.
    pub fn links(&self) -> Links<'_> {
        Links::new(self, PageContext::new(self, None))
    }

    /// Like [`Document::links`], for a page whose own address is known.
    ///
    /// ```
    /// let page = "<a href='../leek?a&amp;b'>Leek <b>soup</b></a>";
    /// let document = tureen::Document::parse(page)?;
    /// let link = document.links_at(&"https://shop.example/a/b/".parse()?).next().unwrap();
    /// assert_eq!(link.url(), "https://shop.example/a/leek?a&b");
    /// assert_eq!((link.value(), link.raw()), ("../leek?a&b", &page[link.span()]));
    /// assert_eq!(link.text(), "Leek soup");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn links_at(&self, address: &Url) -> Links<'_> {
        Links::new(self, PageContext::new(self, Some(address)))
    }
}

/// See [`Document::links`].
#[derive(Clone)]
#[must_use = "an iterator does nothing until it is used"]
pub struct Links<'d> {
    document: &'d Document,
    context: Arc<PageContext>,
    frame: Option<SourceMap>,
    next_node: u32,
    found: VecDeque<Link<'d>>,
    /// How many links have been given out.
    passed: usize,
}

impl<'d> Links<'d> {
    fn new(document: &'d Document, context: PageContext) -> Links<'d> {
        let (context, found) = (Arc::new(context), VecDeque::new());
        Links { document, context, frame: None, next_node: 0, found, passed: 0 }
    }

    /// What relative URLs resolve against: the first `<base href>`, else the page's address.
    pub fn base(&self) -> Option<&Url> {
        self.context.base(Against::Base)
    }

    /// What [`Link::url`] would give for a link with this value, such as one chosen from a `srcset`.
    pub fn resolve_url<'v>(&self, value: &'v str) -> Cow<'v, str> {
        let parse = || resolve::parse(value, self.base(), self.context.encoding);
        resolve::text_of(value, self.base(), parse)
    }
}

impl<'d> Iterator for Links<'d> {
    type Item = Link<'d>;

    fn next(&mut self) -> Option<Link<'d>> {
        while self.found.is_empty() {
            probe::step();
            let record = self.document.tree.nodes.get(self.next_node as usize)?;
            let element = self.document.at(self.next_node);
            self.next_node += 1;
            let has_attributes = record.attributes.start < record.attributes.end;
            if !has_attributes && record.name.local() != Name::STYLE && element.id != 0 {
                continue;
            }
            let (context, frame) = (&self.context, self.frame.as_ref());
            let mut finder = Finder { element, context, frame, found: &mut self.found };
            // A clone shares its original's tag, which counts once.
            if record.kind == NodeKind::Element && record.origin != Origin::Cloned {
                finder.run();
            } else if element.id == 0 && find::is_only_css(self.document) {
                finder.style_sheet();
            }
        }
        self.passed += 1;
        self.found.pop_front()
    }
}

impl std::iter::FusedIterator for Links<'_> {}

/// How a URL is set off from what stands around it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Syntax {
    Whole,
    /// By whitespace.
    Word,
    Css {
        quote: Option<u8>,
    },
}

/// One URL in a page. See [`Document::links`].
///
/// ```
/// let document = tureen::Document::parse("<a href='leek?a&amp;b'>Leek</a>")?;
/// let link = document.links_at(&"https://shop.example/".parse()?).next().unwrap();
/// assert_eq!((link.raw(), link.value()), ("leek?a&amp;b", "leek?a&b"));
/// assert_eq!(link.url(), "https://shop.example/leek?a&b");
/// assert_eq!(link.parse_url()?.host(), Some("shop.example"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Link<'d> {
    element: Node<'d>,
    holder: Holder<'d>,
    syntax: Syntax,
    against: Against,
    framed: Option<Framed>,
    value: Mapped<'d>,
    context: Arc<PageContext>,
}

impl<'d> Link<'d> {
    /// The URL as written: the text of [`Link::span`].
    pub fn raw(&self) -> &'d str {
        self.text_span().of(self.element.document.source())
    }

    /// The URL with character references and CSS escapes decoded, but not resolved.
    pub fn value(&self) -> &str {
        &self.value.text
    }

    /// The URL that a browser asks for. Outside CSS, its query is in the page's encoding.
    ///
    /// # Errors
    ///
    /// If it is invalid, or is relative and has no base; see [`UrlError::is_relative`].
    pub fn parse_url(&self) -> Result<Url, UrlError> {
        let is_css = matches!(self.syntax, Syntax::Css { .. });
        let encoding = if is_css { encoding_rs::UTF_8 } else { self.context.encoding };
        resolve::parse(self.value(), self.context.base(self.against), encoding)
    }

    /// The text of [`Link::parse_url`], or if that fails, [`Link::value`] without tabs and line
    /// ends. It is the faster of the two, as most links need no parsing.
    pub fn url(&self) -> Cow<'_, str> {
        resolve::text_of(self.value(), self.context.base(self.against), || self.parse_url())
    }

    /// The element that holds the URL. For a link inside a `srcdoc`, it is the `iframe`, and in a
    /// style sheet of its own, the root.
    pub fn element(&self) -> Node<'d> {
        self.element
    }

    /// The attribute that holds the URL. One in a `style` element has none.
    pub fn attribute(&self) -> Option<Attribute<'d>> {
        match self.holder {
            Holder::Value(attribute) => Some(attribute),
            Holder::Text(_) => None,
        }
    }

    /// The URL's own place in the input, without the quotes and spaces around it.
    pub fn span(&self) -> Range<usize> {
        self.element.document.source.file_range(self.text_span())
    }

    /// On one line, the text of an `a`, else the `alt` of its images; or the `alt` of an `img`,
    /// `area` or `input`. It is empty for other elements, and for `srcset`, `ping` and CSS.
    pub fn text(&self) -> String {
        match self.element.record().name.local() {
            _ if self.syntax != Syntax::Whole => String::new(),
            Name::A => {
                let clones =
                    self.context.clones.get_or_init(|| label::clones(self.element.document));
                label::of_anchor(self.element, clones)
            }
            Name::IMG | Name::AREA | Name::INPUT => {
                label::on_one_line(self.element.attribute("alt"))
            }
            _ => String::new(),
        }
    }

    fn text_span(&self) -> Span {
        self.value.span()
    }
}

impl fmt::Debug for Link<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} in <{}> at {:?}", self.value(), self.element.name(), self.span())
    }
}

#[cfg(test)]
mod tests;
