//! `markdown()` and `chunks()`, and `tureen.Chunk`.

use std::num::NonZero;

use pyo3::prelude::*;
use tureen::address::Url;
use tureen::content::{Markdown, Metadata};

use crate::address::base_url;
use crate::document::Document;
use crate::errors::{bad_option, detached};
use crate::main_content::MainContent;
use crate::node::Node;
use crate::offsets::Place;
use crate::select::selector;
use crate::value::value;

value! {
    /// A piece of a page as Markdown. Its place is that of the markup that it was made from.
    placed struct Chunk {
        /// The piece itself, which is valid Markdown on its own.
        markdown: String,
        /// The text of the headings that it stands under, outermost first.
        headings: Vec<String>,
    }
}

/// What can be written as Markdown.
trait Part {
    fn document(&self) -> &Document;
    fn to_markdown(&self) -> Markdown<'_>;
}

impl Part for Document {
    fn document(&self) -> &Document {
        self
    }

    fn to_markdown(&self) -> Markdown<'_> {
        Markdown::of(self.inner.root())
    }
}

impl Part for Node {
    fn document(&self) -> &Document {
        self.document.get()
    }

    fn to_markdown(&self) -> Markdown<'_> {
        Markdown::of(self.inner())
    }
}

impl Part for MainContent {
    fn document(&self) -> &Document {
        self.top.document.get()
    }

    fn to_markdown(&self) -> Markdown<'_> {
        self.inner().markdown()
    }
}

/// The keywords that both methods take.
struct Options<'a> {
    select: Option<&'a str>,
    without: Option<&'a str>,
    hidden: bool,
    base: Option<&'a str>,
}

impl Options<'_> {
    /// An archive may give any text as a page's address, so one that is no URL is passed over.
    fn address(&self, document: &Document) -> PyResult<Option<Url>> {
        Ok(base_url(self.base)?.or_else(|| Url::parse(document.url()?).ok()))
    }

    fn apply<'d>(&self, py: Python<'_>, part: &'d impl Part) -> PyResult<Markdown<'d>> {
        let document = part.document();
        let mut markdown = part.to_markdown().base(self.address(document)?);
        if self.hidden {
            markdown = markdown.hidden(true);
        }
        if let Some(text) = self.without {
            markdown = markdown.without(document.inner.select(&*selector(py, text)?));
        }
        if let Some(text) = self.select {
            markdown = markdown.select(&*selector(py, text)?);
        }
        Ok(markdown)
    }
}

fn markdown(
    py: Python<'_>,
    part: &impl Part,
    front_matter: bool,
    options: &Options<'_>,
) -> PyResult<String> {
    let (document, markdown) = (part.document(), options.apply(py, part)?);
    if !front_matter {
        return detached(py, || markdown.write());
    }
    let address = options.address(document)?;
    detached(py, || {
        let metadata = match &address {
            Some(address) => Metadata::at(&document.inner, address),
            None => Metadata::of(&document.inner),
        };
        metadata.with_front_matter(&markdown.write())
    })
}

fn chunks(
    py: Python<'_>,
    part: &impl Part,
    size: isize,
    options: &Options<'_>,
) -> PyResult<Vec<Chunk>> {
    let size = usize::try_from(size).ok().and_then(NonZero::new);
    let size = size.ok_or_else(|| bad_option("size must be at least 1"))?;
    let (document, markdown) = (part.document(), options.apply(py, part)?);
    let wrap = |chunk: &tureen::content::Chunk| {
        let Place { start, end, line, column } = document.place(chunk.span());
        Chunk {
            markdown: chunk.markdown().into(),
            headings: chunk.headings().into(),
            start,
            end,
            line,
            column,
        }
    };
    detached(py, || markdown.chunks(size).iter().map(wrap).collect())
}

macro_rules! markdown_methods {
    ($($class:ident),*) => {$(
        #[pymethods]
        impl $class {
            /// What a reader sees, as GitHub's Markdown.
            ///
            /// select: write only the elements that match this selector.
            /// without: leave out the elements that match this one.
            /// hidden: also write what `hidden` or a `style` attribute hides.
            /// base: the page's address, to resolve links against, in place of the document's `url`.
            /// front_matter: start with the page's metadata as YAML.
            #[pyo3(signature = (*, select=None, without=None, hidden=false, base=None, front_matter=false))]
            fn markdown(
                &self,
                py: Python<'_>,
                select: Option<&str>,
                without: Option<&str>,
                hidden: bool,
                base: Option<&str>,
                front_matter: bool,
            ) -> PyResult<String> {
                markdown(py, self, front_matter, &Options { select, without, hidden, base })
            }

            /// The Markdown in pieces of at most `size` characters, cut at headings and blocks.
            ///
            /// The keywords are those of `markdown`, but for `front_matter`.
            #[pyo3(signature = (size=2000, *, select=None, without=None, hidden=false, base=None))]
            fn chunks(
                &self,
                py: Python<'_>,
                size: isize,
                select: Option<&str>,
                without: Option<&str>,
                hidden: bool,
                base: Option<&str>,
            ) -> PyResult<Vec<Chunk>> {
                chunks(py, self, size, &Options { select, without, hidden, base })
            }
        }
    )*};
}

markdown_methods!(Document, Node, MainContent);
