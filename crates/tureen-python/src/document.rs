//! `tureen.Document`

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};
use tureen::{Edge, Formatter, NodeId, Scrubber};

use crate::check::{Diagnostic, checker};
use crate::edit::{Editor, unwritable};
use crate::errors::{bad_option, detached, from_parser};
use crate::extract::{Find, Search};
use crate::input::{self, Input};
use crate::links::{self, Link};
use crate::names::{Named, with_named};
use crate::node::Node;
use crate::offsets::{Offsets, Place};
use crate::parse::{Options, PLAIN_TEXT};
use crate::pickle::{self, Reduced, State};
use crate::pruned::Views;
use crate::token::Token;
use crate::value::{short_repr, value};
use crate::walk::Walk;

/// A parsed page or snippet: its exact source, its tokens and its tree. Made by `tureen.parse`.
///
/// `str(document)` and `bytes(document)` give the source. A document never changes, and threads
/// can share it: `edit`, `scrub` and `format` make a new one.
#[pyclass(module = "tureen", frozen, weakref)]
pub struct Document {
    pub inner: Arc<tureen::Document>,
    pub views: Views,
    options: Options,
    /// Whether it came from a `str`, so that offsets count code points.
    is_text: bool,
    offsets: OnceLock<Offsets>,
    tree_order: OnceLock<Vec<NodeId>>,
}

impl Document {
    pub fn new(inner: tureen::Document, options: Options, is_text: bool) -> Document {
        let (views, offsets, tree_order) = Default::default();
        Document { inner: Arc::new(inner), views, options, is_text, offsets, tree_order }
    }

    /// Wraps a changed version of this document.
    pub fn successor(&self, inner: tureen::Document) -> Document {
        Document::new(inner, self.options.clone(), self.is_text)
    }

    fn rewritten(
        &self,
        py: Python<'_>,
        rewrite: impl FnOnce(&tureen::Document) -> Result<tureen::Document, tureen::Error> + Send,
    ) -> PyResult<Document> {
        let rewritten = detached(py, || rewrite(&self.inner))?;
        Ok(self.successor(rewritten.map_err(|error| from_parser(py, error))?))
    }

    fn offsets(&self) -> &Offsets {
        self.offsets.get_or_init(|| Offsets::new(self.inner.as_bytes(), self.is_text))
    }

    pub fn span(&self, span: Range<usize>) -> (usize, usize) {
        let index = |offset| self.offsets().to_python(self.inner.as_bytes(), offset);
        (index(span.start), index(span.end))
    }

    pub fn place(&self, span: Range<usize>) -> Place {
        let position = self.inner.position(span.start);
        let (start, end) = self.span(span);
        Place { start, end, line: position.line(), column: position.column() }
    }

    /// `decoded`, which is the text at `span`, with any lone surrogates put back.
    pub fn excerpt<'py>(
        &self,
        py: Python<'py>,
        span: Range<usize>,
        decoded: &str,
    ) -> PyResult<Bound<'py, PyString>> {
        match self.is_text {
            true => input::to_str(py, &self.inner.as_bytes()[span]),
            false => Ok(PyString::new(py, decoded)),
        }
    }

    /// What `bytes()` gives. A surrogate's stand-in is as long as its U+FFFD, so spans index it.
    pub fn bytes(&self) -> &[u8] {
        if self.is_text { self.inner.source().as_bytes() } else { self.inner.as_bytes() }
    }

    /// Every node, with the contents of templates. A pickle names a node by its index here.
    pub fn tree_order(&self) -> &[NodeId] {
        self.tree_order.get_or_init(|| {
            let edges = self.inner.root().traverse().with_template_contents();
            edges
                .filter_map(|edge| if let Edge::Enter(it) = edge { Some(it.id()) } else { None })
                .collect()
        })
    }

    pub fn restore(state: &State<'_>) -> PyResult<Document> {
        let (py, options) = (state.py(), Options::restore(state)?);
        let source = Input::new(&state.get("source")?)?;
        let document = options.clone().parse_input(py, &source)?;
        // A later release may guess otherwise, which must not change a stored text.
        let read_as: String = state.get("read_as")?;
        if document.inner.encoding() == read_as {
            return Ok(document);
        }
        Options { encoding: Some(read_as), ..options }.parse_input(py, &source)
    }
}

#[pymethods]
impl Document {
    /// The elements that match a CSS selector, in tree order. Raises `SelectorError`.
    #[pyo3(signature = (selector, /))]
    fn select(slf: &Bound<'_, Self>, selector: &str) -> PyResult<Vec<Node>> {
        Document::root(slf).select(slf.py(), selector)
    }

    /// The first element that matches a CSS selector, or `None`.
    #[pyo3(signature = (selector, /))]
    fn select_one(slf: &Bound<'_, Self>, selector: &str) -> PyResult<Option<Node>> {
        Document::root(slf).select_one(slf.py(), selector)
    }

    /// The top of the tree, which is the parent of `html` or of a snippet's nodes.
    #[getter]
    pub fn root(slf: &Bound<'_, Self>) -> Node {
        Node::new(slf, slf.get().inner.root().id())
    }

    /// The `head` element of a whole page.
    #[getter]
    fn head(slf: &Bound<'_, Self>) -> Option<Node> {
        slf.get().inner.head().map(|head| Node::new(slf, head.id()))
    }

    /// The `body` element of a whole page.
    #[getter]
    fn body(slf: &Bound<'_, Self>) -> Option<Node> {
        slf.get().inner.body().map(|body| Node::new(slf, body.id()))
    }

    /// The top-level nodes, as a list.
    #[getter]
    fn children(slf: &Bound<'_, Self>) -> Vec<Node> {
        Document::root(slf).children(slf.py())
    }

    /// An iterator over every node, in tree order.
    #[getter]
    fn descendants(slf: &Bound<'_, Self>) -> Walk {
        Document::root(slf).descendants(slf.py())
    }

    /// The text that a reader sees, as a browser's `innerText`. Plain text keeps its layout.
    #[getter]
    fn text<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        if self.options.fragment.as_deref() == Some(PLAIN_TEXT) {
            return Ok(PyString::new(py, self.inner.source().trim_end_matches(['\r', '\n'])));
        }
        Ok(PyString::new(py, &detached(py, || self.inner.text())?))
    }

    /// `text`, without the elements that match a selector, such as `"nav, footer"`.
    #[pyo3(signature = (selector, /))]
    fn text_without(slf: &Bound<'_, Self>, selector: &str) -> PyResult<String> {
        Document::root(slf).text_without(slf.py(), selector)
    }

    /// The page's own address, if `parse` or its archive gave one.
    #[getter]
    pub fn url(&self) -> Option<&str> {
        self.options.url.as_deref()
    }

    /// The name of the input's encoding, such as `UTF-8` or `Shift_JIS`.
    #[getter]
    fn encoding(&self) -> &'static str {
        self.inner.encoding()
    }

    /// What decided it: `byte-order-mark`, `caller`, `declaration` or `detection`.
    #[getter]
    fn encoding_source(&self) -> &'static str {
        self.inner.encoding_source().name()
    }

    /// The mode that the doctype asks for: `no-quirks`, `limited-quirks` or `quirks`.
    #[getter]
    fn quirks_mode(&self) -> &'static str {
        self.inner.quirks_mode().name()
    }

    /// The `(line, column)` of an index into the input, both from 1.
    #[pyo3(signature = (offset, /))]
    fn position(&self, offset: isize) -> PyResult<(usize, usize)> {
        let offset = usize::try_from(offset).ok();
        let offset = offset.and_then(|it| self.offsets().to_rust(self.inner.as_bytes(), it));
        let offset = offset.ok_or_else(|| PyIndexError::new_err("offset out of range"))?;
        let position = self.inner.position(offset);
        Ok((position.line(), position.column()))
    }

    /// The tokens, which cover the input with no gap or overlap.
    fn tokens(&self, py: Python<'_>) -> PyResult<Vec<Token>> {
        detached(py, || self.inner.tokens().map(|token| Token::new(self, token)).collect())
    }

    /// The same source as its author wrote it: tags paired, and nothing implied, moved or dropped.
    fn as_written(&self, py: Python<'_>) -> PyResult<Document> {
        let options = Options { as_written: true, ..self.options.clone() };
        Ok(Document::new(detached(py, || self.inner.as_written())?, options, self.is_text))
    }

    /// The same source with each `{{ }}`, `{% %}`, `<% %>` and `<?php ?>` in one piece. Edit this
    /// to change a template. A document whose markup has none of them gives itself.
    fn as_template<'py>(slf: Bound<'py, Self>) -> PyResult<Bound<'py, Document>> {
        let (py, this) = (slf.py(), slf.get());
        let options = Options { as_template: true, ..this.options.clone() };
        match detached(py, || this.inner.as_template())?.map_err(|error| from_parser(py, error))? {
            Some(inner) => Bound::new(py, Document::new(inner, options, this.is_text)),
            None => Ok(slf),
        }
    }

    /// The HTML Standard's parse errors, in source order. For advice to an author, use `check`.
    fn errors(&self, py: Python<'_>) -> PyResult<Vec<ParseIssue>> {
        let convert = |error: tureen::ParseError| {
            let Place { start, end, line, column } = self.place(error.span());
            ParseIssue { code: error.code().into(), start, end, line, column }
        };
        detached(py, || self.inner.errors().into_iter().map(convert).collect())
    }

    /// The mistakes in the markup, in source order.
    ///
    /// strict: want an end tag even where HTML lets it be left out.
    /// xml: the page is served as XML, where `<div/>` is fine and no end tag is optional.
    /// ignore: the codes to leave out.
    #[pyo3(signature = (*, strict=false, xml=false, ignore=None))]
    fn check(
        &self,
        py: Python<'_>,
        strict: bool,
        xml: bool,
        ignore: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Vec<Diagnostic>> {
        let checker = checker(strict, xml, ignore)?;
        detached(py, || {
            checker.check(&self.inner).iter().map(|it| Diagnostic::new(self, it)).collect()
        })
    }

    /// A copy with the sure fixes of `check` applied, and never a guess. Raises `EditError`.
    #[pyo3(signature = (*, strict=false, xml=false, ignore=None))]
    fn fix(
        slf: &Bound<'_, Self>,
        strict: bool,
        xml: bool,
        ignore: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Document> {
        let (document, checker) = (slf.get(), checker(strict, xml, ignore)?);
        let fixed = detached(slf.py(), || checker.fix(&document.inner))?;
        fixed.map(|it| document.successor(it)).map_err(|error| unwritable(slf, error))
    }

    /// Every URL that the page refers to, in attributes, `srcset`, CSS and the rest.
    ///
    /// base: the page's own address, in place of `url`. A `<base>` element applies on top of it.
    #[pyo3(signature = (*, base=None))]
    fn links(&self, py: Python<'_>, base: Option<&str>) -> PyResult<Vec<Link>> {
        links::list(py, self, base)
    }

    /// A copy in which each link's URL is what `change(link)` returns; `None` leaves it as it is.
    ///
    /// Raises `EditError` if a URL cannot be written in its place.
    #[pyo3(signature = (change, /, *, base=None))]
    fn rewrite_links(
        slf: &Bound<'_, Self>,
        change: &Bound<'_, PyAny>,
        base: Option<&str>,
    ) -> PyResult<Document> {
        links::rewrite(slf, change, base)
    }

    /// The links and email addresses in the visible text and in `href`s. See `tureen.extract`.
    #[pyo3(signature = (*, kind=None, all=false, explain=false, any_tld=false, schemes=None))]
    fn extract(
        &self,
        py: Python<'_>,
        kind: Option<&str>,
        all: bool,
        explain: bool,
        any_tld: bool,
        schemes: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Vec<Find>> {
        let search = Search::new(kind, all, explain, any_tld, schemes)?;
        detached(py, || search.in_document(self))
    }

    /// Start a batch of edits. Its `apply()` gives the new document.
    fn edit(slf: Py<Self>) -> Editor {
        Editor::new(slf)
    }

    /// A copy with its markup normalized or minified, and the same tree. It is not a sanitizer.
    ///
    /// By default: lower case, double quotes and single spaces inside tags. `minify` starts from
    /// every option that saves bytes instead, and `xml` keeps XHTML well-formed.
    ///
    /// case: `lower`, `upper` or `keep`.
    /// quotes: `double`, `single`, `minimal` or `keep`.
    /// line_ends: `lf`, `crlf` or `keep`.
    #[pyo3(signature = (
        *, minify=false, case=None, quotes=None, tidy_tags=None, close_tags=None,
        collapse_whitespace=None, strip_comments=None, line_ends=None, xml=false,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn scrub(
        &self,
        py: Python<'_>,
        minify: bool,
        case: Option<&str>,
        quotes: Option<&str>,
        tidy_tags: Option<bool>,
        close_tags: Option<bool>,
        collapse_whitespace: Option<bool>,
        strip_comments: Option<bool>,
        line_ends: Option<&str>,
        xml: bool,
    ) -> PyResult<Document> {
        let scrubber = if minify { Scrubber::minify() } else { Scrubber::new() }.xml(xml);
        let scrubber = with_named(scrubber, "case", case, Scrubber::case)?;
        let scrubber = with_named(scrubber, "quotes", quotes, Scrubber::quotes)?;
        let scrubber = with_named(scrubber, "line_ends", line_ends, Scrubber::line_ends)?;
        let scrubber = tidy_tags.into_iter().fold(scrubber, Scrubber::tidy_tags);
        let scrubber = close_tags.into_iter().fold(scrubber, Scrubber::close_tags);
        let scrubber =
            collapse_whitespace.into_iter().fold(scrubber, Scrubber::collapse_whitespace);
        let scrubber = strip_comments.into_iter().fold(scrubber, Scrubber::strip_comments);
        self.rewritten(py, |document| scrubber.scrub(document))
    }

    /// A copy that is indented and wrapped, and shows the same. It adds and drops no tags.
    ///
    /// width: the columns that lines should keep to, 100 by default.
    /// indent: the columns for each level, 2 by default.
    /// whitespace: `css` adds it where it cannot show; `strict` only reshapes what is there.
    /// xml: read the page as XML does.
    #[pyo3(signature = (*, width=None, indent=None, tabs=false, whitespace=None, xml=false))]
    fn format(
        &self,
        py: Python<'_>,
        width: Option<usize>,
        indent: Option<usize>,
        tabs: bool,
        whitespace: Option<&str>,
        xml: bool,
    ) -> PyResult<Document> {
        if width == Some(0) || indent > Some(16) {
            return Err(bad_option("width must be at least 1, and indent at most 16"));
        }
        let formatter = Formatter::new().tabs(tabs).xml(xml);
        let formatter = width.into_iter().fold(formatter, Formatter::width);
        let formatter = indent.into_iter().fold(formatter, Formatter::indent);
        let formatter = with_named(formatter, "whitespace", whitespace, Formatter::whitespace)?;
        self.rewritten(py, |document| formatter.format(document))
    }

    fn __iter__(slf: &Bound<'_, Self>) -> Walk {
        Document::root(slf).__iter__(slf.py())
    }

    fn __str__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        self.excerpt(py, 0..self.inner.as_bytes().len(), self.inner.source())
    }

    fn __bytes__(&self) -> &[u8] {
        self.bytes()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let source = self.inner.source();
        let start = PyString::new(py, &source[..source.floor_char_boundary(400)]);
        let (size, encoding) = (self.bytes().len(), self.encoding());
        Ok(format!("<Document {} ({size} bytes, {encoding})>", short_repr(&start)?))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let fields = PyDict::new(py);
        match self.is_text {
            true => fields.set_item("source", self.__str__(py)?)?,
            false => fields.set_item("source", PyBytes::new(py, self.bytes()))?,
        }
        fields.set_item("read_as", self.encoding())?;
        self.options.store(&fields)?;
        pickle::reduce("Document", fields)
    }
}

value! {
    /// A place where the markup breaks the standard's rules. It is a result, and is never raised.
    placed struct ParseIssue {
        /// The standard's code for it, such as `duplicate-attribute`.
        code: String,
    }
}
