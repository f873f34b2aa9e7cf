//! `tureen.Document`

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};
use tureen::project::report::LeftAloneReport;
use tureen::project::{FormatSettings, Hints, ScrubSettings, plain_text};
use tureen::{Edge, NodeId, Rewritten, Unit};

use crate::check::{Diagnostic, Keywords};
use crate::edit::{Editor, unwritable};
use crate::errors::{bad_option, detached, from_parser, warn};
use crate::extract::{Find, Search};
use crate::input::{self, Input};
use crate::links::{self, Link};
use crate::names::named;
use crate::node::Node;
use crate::offsets::Place;
use crate::parse::Options;
use crate::pickle::{self, Reduced, State};
use crate::pruned::Views;
use crate::token::Token;
use crate::value::{short_repr, value};
use crate::walk::Walk;
use crate::without::Whole;

/// A parsed page or snippet: its exact source, its tokens and its tree. Made by `tureen.parse`.
///
/// `str(document)` and `bytes(document)` give the source. A document never changes, and threads
/// can share it: `edit`, `scrub` and `format` make a new one.
#[pyclass(module = "tureen", frozen, weakref)]
pub struct Document {
    pub inner: Arc<tureen::Document>,
    pub views: Views,
    pub options: Options,
    /// What a view from `without` was made from.
    pub whole: Option<Whole>,
    /// Whether it came from a `str`, so that offsets count code points.
    is_text: bool,
    tree_order: OnceLock<Vec<NodeId>>,
}

impl Document {
    pub fn new(inner: tureen::Document, options: Options, is_text: bool) -> Document {
        let (views, tree_order) = Default::default();
        Document { inner: Arc::new(inner), views, options, whole: None, is_text, tree_order }
    }

    /// Wraps a changed version of this document.
    pub fn successor(&self, inner: tureen::Document) -> Document {
        Document::new(inner, self.options.clone(), self.is_text)
    }

    /// Whether it came from `without`, so that its tree is not that of its source.
    pub fn is_view(&self) -> bool {
        self.whole.is_some()
    }

    /// For what reads the source again, and so would bring back what a view leaves out.
    fn require_whole(&self) -> PyResult<()> {
        let message = "a view from without() is only for reading; use the whole document";
        if self.is_view() { Err(bad_option(message)) } else { Ok(()) }
    }

    /// For what changes or judges the source, and so must know its language.
    pub fn require_understood(&self) -> PyResult<()> {
        self.require_whole()?;
        if let Some(refusal) = &self.options.refusal {
            return Err(bad_option(refusal));
        }
        self.inner.unsupported_language().map_or(Ok(()), |language| Err(bad_option(language)))
    }

    fn source<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        self.excerpt(py, 0..self.inner.as_bytes().len(), self.inner.source())
    }

    fn rewritten(
        &self,
        py: Python<'_>,
        rewrite: impl FnOnce(&tureen::Document) -> Result<Rewritten, tureen::Error> + Send,
    ) -> PyResult<Document> {
        self.require_understood()?;
        let rewritten = detached(py, || rewrite(&self.inner))?;
        let rewritten = rewritten.map_err(|error| from_parser(py, error))?;
        let warnings = LeftAloneReport::in_result(&rewritten).warnings();
        if !warnings.is_empty() {
            warn(py, "LeftAloneWarning", &warnings.join("\n"))?;
        }
        Ok(self.successor(rewritten.into_document()))
    }

    /// The index that slices what the user passed in.
    fn index_at(&self, offset: usize) -> usize {
        if self.is_text { self.inner.index_at(offset, Unit::Char) } else { offset }
    }

    pub fn span(&self, span: Range<usize>) -> (usize, usize) {
        (self.index_at(span.start), self.index_at(span.end))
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

    /// Where a node stands in [`Document::tree_order`].
    pub fn tree_index(&self, id: NodeId) -> usize {
        self.tree_order().partition_point(|&earlier| earlier < id)
    }

    pub fn restore(state: &State<'_>) -> PyResult<Document> {
        let (py, mut options) = (state.py(), Options::restore(state)?);
        let views = std::mem::take(&mut options.without);
        let source = Input::new(&state.get("source")?)?;
        let mut document = options.clone().parse_input(py, &source)?;
        // A later release may guess otherwise, which must not change a stored text.
        let read_as: String = state.get("read_as")?;
        if document.inner.encoding() != read_as {
            document = Options { encoding: Some(read_as), ..options }.parse_input(py, &source)?;
        }
        views
            .into_iter()
            .try_fold(document, |it, (left_out, styles)| it.leaving_out(py, left_out, styles))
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
    // Named `text`, its wrapper would clash with that of `get_text`.
    #[getter(text)]
    fn shown_text<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        if self.options.fragment.as_deref() == Some(Hints::PLAIN_TEXT) {
            return Ok(PyString::new(py, plain_text(&self.inner)));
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

    /// What it is written in, such as `html` or `xhtml`, by `parse`, its file's name or its content.
    #[getter]
    fn dialect(&self) -> &'static str {
        self.inner.dialect().name()
    }

    /// The mode that the doctype asks for: `no-quirks`, `limited-quirks` or `quirks`.
    #[getter]
    fn quirks_mode(&self) -> &'static str {
        self.inner.quirks_mode().name()
    }

    /// The `(line, column)` of an index into the input, both from 1.
    #[pyo3(signature = (offset, /))]
    fn position(&self, offset: isize) -> PyResult<(usize, usize)> {
        let length = self.index_at(self.inner.as_bytes().len());
        let index = usize::try_from(offset).ok().filter(|&index| index <= length);
        let index = index.ok_or_else(|| PyIndexError::new_err("offset out of range"))?;
        let offset =
            if self.is_text { self.inner.offset_of_index(index, Unit::Char) } else { index };
        let position = self.inner.position(offset);
        Ok((position.line(), position.column()))
    }

    /// The tokens, which cover the input with no gap or overlap.
    fn tokens(&self, py: Python<'_>) -> PyResult<Vec<Token>> {
        detached(py, || self.inner.tokens().map(|token| Token::new(self, token)).collect())
    }

    /// The same source as its author wrote it: tags paired, and nothing implied, moved or dropped.
    fn as_written(&self, py: Python<'_>) -> PyResult<Document> {
        self.require_whole()?;
        let options = Options { as_written: true, ..self.options.clone() };
        Ok(Document::new(detached(py, || self.inner.as_written())?, options, self.is_text))
    }

    /// The same source with each `{{ }}`, `{% %}`, `<% %>` and `<?php ?>` in one piece. Edit this
    /// to change a template. A document whose markup has none of them gives itself.
    fn as_template<'py>(slf: Bound<'py, Self>) -> PyResult<Bound<'py, Document>> {
        let (py, this) = (slf.py(), slf.get());
        this.require_whole()?;
        let options = Options { as_template: true, ..this.options.clone() };
        match detached(py, || this.inner.as_template())?.map_err(|error| from_parser(py, error))? {
            Some(inner) => Bound::new(py, Document::new(inner, options, this.is_text)),
            None => Ok(slf),
        }
    }

    /// The document as `tureen edit` and `tureen links` read a file: template syntax in one piece,
    /// the cells of a snippet of rows kept, and each `noscript` holding what is written in it.
    pub fn for_editing<'py>(slf: Bound<'py, Self>) -> PyResult<Bound<'py, Document>> {
        let (py, this) = (slf.py(), slf.get());
        this.require_whole()?;
        let options = Options { for_editing: true, ..this.options.clone() };
        match detached(py, || this.inner.for_editing())?.map_err(|error| from_parser(py, error))? {
            Cow::Owned(inner) => Bound::new(py, Document::new(inner, options, this.is_text)),
            Cow::Borrowed(_) => Ok(slf.clone()),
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
    /// ignore: the codes or groups to leave out.
    /// enable: the codes or groups to turn on, such as `accessibility` or `all`.
    /// severity: a dict from a code or a group to `error` or `warning`.
    /// attributes: the names of your own attributes, in which `*` stands for any text.
    #[pyo3(signature = (*, strict=false, xml=false, ignore=None, enable=None, severity=None, attributes=None))]
    #[allow(clippy::too_many_arguments, reason = "they are keywords")]
    fn check(
        &self,
        py: Python<'_>,
        strict: bool,
        xml: bool,
        ignore: Option<&Bound<'_, PyAny>>,
        enable: Option<&Bound<'_, PyAny>>,
        severity: Option<BTreeMap<String, String>>,
        attributes: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Vec<Diagnostic>> {
        self.require_understood()?;
        let checker = Keywords { strict, xml, ignore, enable, severity, attributes }.checker()?;
        detached(py, || {
            checker.check(&self.inner).iter().map(|it| Diagnostic::new(self, it)).collect()
        })
    }

    /// A copy with the sure fixes of `check` applied, and never a guess. Raises `EditError`.
    #[pyo3(signature = (*, strict=false, xml=false, ignore=None, enable=None, severity=None, attributes=None))]
    fn fix(
        slf: &Bound<'_, Self>,
        strict: bool,
        xml: bool,
        ignore: Option<&Bound<'_, PyAny>>,
        enable: Option<&Bound<'_, PyAny>>,
        severity: Option<BTreeMap<String, String>>,
        attributes: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Document> {
        let (document, checker) =
            (slf.get(), Keywords { strict, xml, ignore, enable, severity, attributes }.checker()?);
        document.require_understood()?;
        let fixed = detached(slf.py(), || checker.fix(&document.inner))?;
        fixed.map(|it| document.successor(it)).map_err(|error| unwritable(slf, error))
    }

    /// Every URL that the page refers to, in attributes, `srcset`, CSS and the rest.
    ///
    /// base: the page's own address, in place of `url`. A `<base>` element applies on top of it.
    #[pyo3(signature = (*, base=None))]
    fn links(slf: &Bound<'_, Self>, base: Option<&str>) -> PyResult<Vec<Link>> {
        links::list(slf, base)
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
        slf.get().require_understood()?;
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
    fn edit(slf: Py<Self>) -> PyResult<Editor> {
        slf.get().require_understood()?;
        Ok(Editor::new(slf))
    }

    /// A copy with its markup normalized or minified, and the same tree. It is not a sanitizer.
    ///
    /// By default: lower case, double quotes and single spaces inside tags. `minify` starts from
    /// every option that saves bytes instead, and `xml` keeps XHTML well-formed. A place that it
    /// dare not change gives a `LeftAloneWarning`.
    ///
    /// case: `lower`, `upper` or `keep`.
    /// quotes: `double`, `single`, `minimal` or `keep`.
    /// minify_css, minify_json: also minify styles, and the JSON in scripts. `minify` does not.
    /// keep_optional_tags: with `minify`, keep the tags that mail clients need.
    /// line_ends: `lf`, `crlf` or `keep`.
    /// verbatim_blocks, verbatim_classes: as for `format`.
    #[pyo3(signature = (
        *, minify=false, case=None, quotes=None, tidy_tags=None, close_tags=None,
        collapse_whitespace=None, strip_comments=None, minify_css=false, minify_json=false,
        keep_optional_tags=false, line_ends=None, xml=false,
        verbatim_blocks=None, verbatim_classes=None,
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
        minify_css: bool,
        minify_json: bool,
        keep_optional_tags: bool,
        line_ends: Option<&str>,
        xml: bool,
        verbatim_blocks: Option<Vec<String>>,
        verbatim_classes: Option<Vec<String>>,
    ) -> PyResult<Document> {
        let mut settings = ScrubSettings::default();
        settings.verbatim.blocks = verbatim_blocks.unwrap_or_default();
        settings.verbatim.classes = verbatim_classes.unwrap_or_default();
        settings.minify = Some(minify);
        settings.case = named("case", case)?;
        settings.quotes = named("quotes", quotes)?;
        settings.line_ends = named("line_ends", line_ends)?;
        settings.tidy_tags = tidy_tags;
        settings.close_tags = close_tags;
        settings.collapse_whitespace = collapse_whitespace;
        settings.strip_comments = strip_comments;
        settings.minify_css = Some(minify_css);
        settings.minify_json = Some(minify_json);
        settings.keep_optional_tags = Some(keep_optional_tags);
        let scrubber = settings.scrubber().xml(xml);
        self.rewritten(py, |document| scrubber.scrub_with_report(document))
    }

    /// A copy that is indented and wrapped, and shows the same. It adds and drops no tags.
    ///
    /// A place that it dare not change gives a `LeftAloneWarning`.
    ///
    /// width: the columns that lines should keep to, 100 by default.
    /// indent: the columns for each level, 2 by default.
    /// format_css, format_json: also lay out styles, and the JSON in scripts.
    /// whitespace: `css` adds it where it cannot show; `strict` only reshapes what is there.
    /// xml: read the page as XML does.
    /// verbatim_blocks: template blocks to copy, by their first words, such as `block subject`.
    /// verbatim_classes: the classes of elements whose whitespace shows.
    #[pyo3(signature = (
        *, width=None, indent=None, tabs=false, format_css=false, format_json=false,
        whitespace=None, xml=false, verbatim_blocks=None, verbatim_classes=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
    fn format(
        &self,
        py: Python<'_>,
        width: Option<usize>,
        indent: Option<usize>,
        tabs: bool,
        format_css: bool,
        format_json: bool,
        whitespace: Option<&str>,
        xml: bool,
        verbatim_blocks: Option<Vec<String>>,
        verbatim_classes: Option<Vec<String>>,
    ) -> PyResult<Document> {
        let positive =
            |width| NonZero::new(width).ok_or_else(|| bad_option("width must be at least 1"));
        let mut settings = FormatSettings::default();
        settings.verbatim.blocks = verbatim_blocks.unwrap_or_default();
        settings.verbatim.classes = verbatim_classes.unwrap_or_default();
        settings.width = width.map(positive).transpose()?;
        settings.indent = indent;
        settings.tabs = Some(tabs);
        settings.format_css = Some(format_css);
        settings.format_json = Some(format_json);
        settings.whitespace = named("whitespace", whitespace)?;
        let formatter = settings.formatter().map_err(bad_option)?.xml(xml);
        self.rewritten(py, |document| formatter.format_with_report(document))
    }

    fn __iter__(slf: &Bound<'_, Self>) -> Walk {
        Document::root(slf).__iter__(slf.py())
    }

    fn __str__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        match self.is_view() {
            true => Ok(PyString::new(py, &detached(py, || self.inner.root().inner_html())?)),
            false => self.source(py),
        }
    }

    fn __bytes__(&self, py: Python<'_>) -> PyResult<Cow<'_, [u8]>> {
        match self.is_view() {
            true => detached(py, || self.inner.root().inner_html().into_bytes().into()),
            false => Ok(self.bytes().into()),
        }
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
            true => fields.set_item("source", self.source(py)?)?,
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
