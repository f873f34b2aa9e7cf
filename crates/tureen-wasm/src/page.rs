//! A parsed document, and its offsets as JavaScript counts them.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::Deserialize;
use serde_json::{Value, json};
use tureen::address::Url;
use tureen::project::Loader;
use tureen::{Attribute, Document, Node, NodeId, Parser, Token, Unit};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::options;
use crate::view::LastView;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Options {
    url: Option<String>,
    encoding: Option<String>,
    fragment: Option<String>,
    scripting: bool,
    as_written: bool,
    for_editing: bool,
    legacy_comments: bool,
    max_size: Option<usize>,
    dialect: Option<String>,
    file_name: Option<PathBuf>,
}

impl Options {
    fn loader(&self, is_text: bool) -> Result<Loader> {
        let mut parser = Parser::new()
            .scripting(self.scripting)
            .as_written(self.as_written)
            .legacy_comments(self.legacy_comments);
        if let Some(context) = &self.fragment {
            parser = parser.fragment(context)?;
        }
        let mut loader =
            Loader::new(parser).max_size(self.max_size.unwrap_or(Parser::DEFAULT_MAX_SIZE));
        // A string is decoded already, whatever the caller or a `<meta>` says.
        for label in self.encoding.as_deref().into_iter().chain(is_text.then_some("utf-8")) {
            loader = loader.encoding(label)?;
        }
        Ok(match &self.dialect {
            Some(name) => loader.dialect(options::named("dialect", name)?),
            None => loader,
        })
    }
}

#[wasm_bindgen]
pub struct Page {
    pub(crate) document: Rc<Document>,
    pub(crate) last_view: RefCell<LastView>,
    url: Option<Url>,
    loader: Loader,
    name: PathBuf,
    /// Whether it came from a string, so that offsets count UTF-16 code units.
    is_text: bool,
}

#[wasm_bindgen]
impl Page {
    /// The same arguments always give the same nodes with the same indexes.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>, is_text: bool, options: &str) -> Result<Page> {
        let options: Options = options::read(options)?;
        let (url, loader) =
            (options::url("url", options.url.as_deref())?, options.loader(is_text)?);
        let name = options.file_name.as_deref().unwrap_or(Path::new("")).to_owned();
        let mut document = loader.parse_file(&name, bytes)?;
        if options.file_name.is_some() {
            document = document.for_reading();
        }
        if options.for_editing
            && let Cow::Owned(meant) = document.for_editing()?
        {
            document = meant;
        }
        let (document, last_view) = (Rc::new(document), RefCell::default());
        Ok(Page { document, last_view, url, loader, name, is_text })
    }

    /// About how many bytes it takes, with its tokens and the indexes that queries add.
    pub fn weight(&self) -> f64 {
        const PER_BYTE: f64 = 2.0;
        const PER_NODE: f64 = 100.0;
        self.document.as_bytes().len() as f64 * PER_BYTE
            + self.document.nodes().len() as f64 * PER_NODE
    }

    pub fn decoded(&self) -> String {
        self.document.source().into()
    }

    pub fn facts(&self) -> String {
        let document = &self.document;
        let facts = json!({
            "encoding": document.encoding(),
            "encodingSource": document.encoding_source().name(),
            "dialect": document.dialect().name(),
            "quirksMode": document.quirks_mode().name(),
        });
        facts.to_string()
    }

    pub fn head(&self) -> Option<usize> {
        self.document.head().map(index)
    }

    pub fn body(&self) -> Option<usize> {
        self.document.body().map(index)
    }

    pub fn position(&self, index: usize) -> Vec<usize> {
        let position = self.document.position(self.offset_of(index));
        vec![position.line(), position.column()]
    }

    pub fn node_at(&self, at: usize) -> Option<usize> {
        self.document.node_at(self.offset_of(at)).map(index)
    }

    pub fn tokens(&self) -> String {
        list(self.document.tokens().map(|token| self.token(token)))
    }

    pub fn errors(&self) -> String {
        let errors = self.document.errors();
        list(errors.iter().map(|it| self.placed(it.span(), json!({ "code": it.code() }))))
    }
}

impl Page {
    pub fn node(&self, index: usize) -> Node<'_> {
        self.document.node(NodeId::from_index(index)).expect("the index came from this document")
    }

    /// The page's address: the option `base`, or else the `url` that it was parsed with.
    pub fn address(&self, base: Option<&str>) -> Result<Option<Url>> {
        Ok(options::url("base", base)?.or_else(|| self.url.clone()))
    }

    /// For what changes or judges the source, and so must know its language.
    pub fn understood(&self) -> Result<&Document> {
        let supported = self.loader.require_supported(&self.name, &self.document);
        supported.map(|()| &*self.document).map_err(Failure::from)
    }

    fn offset_of(&self, index: usize) -> usize {
        if self.is_text { self.document.offset_of_index(index, Unit::Utf16) } else { index }
    }

    /// The indexes that slice what the user passed in.
    pub fn slice(&self, span: Range<usize>) -> [usize; 2] {
        self.slice_in(&self.document, span)
    }

    fn slice_in(&self, document: &Document, span: Range<usize>) -> [usize; 2] {
        let index = |at| if self.is_text { document.index_at(at, Unit::Utf16) } else { at };
        [index(span.start), index(span.end)]
    }

    /// Adds `start`, `end`, `line` and `column` to a record.
    pub fn placed(&self, span: Range<usize>, record: Value) -> Value {
        self.placed_in(&self.document, span, record)
    }

    /// As [`Page::placed`], in a changed version of the document.
    pub fn placed_in(&self, document: &Document, span: Range<usize>, mut record: Value) -> Value {
        let position = document.position(span.start);
        let [start, end] = self.slice_in(document, span);
        let (line, column) = (position.line(), position.column());
        for (key, value) in [("start", start), ("end", end), ("line", line), ("column", column)] {
            record[key] = value.into();
        }
        record
    }

    pub fn token(&self, token: Token<'_>) -> Value {
        let record = json!({
            "kind": token.kind().name(),
            "name": token.name(),
            "data": token.data(),
            "attributes": Value::from_iter(token.attributes().map(|it| self.attribute_record(it))),
            "isSelfClosing": token.is_self_closing(),
            "source": token.source(),
        });
        self.placed(token.span(), record)
    }

    pub fn attribute_record(&self, attribute: Attribute<'_>) -> Value {
        let record = json!({
            "name": attribute.name(),
            "value": attribute.value(),
            "rawName": attribute.raw_name(),
            "rawValue": attribute.raw_value(),
            "quote": attribute.quote().name(),
            "nameSpan": self.slice(attribute.name_span()),
            "valueSpan": self.slice(attribute.value_span()),
        });
        self.placed(attribute.span(), record)
    }
}

pub fn index(node: Node<'_>) -> usize {
    node.id().index()
}

/// A JSON array. Each record is written at once, as a `Value` is many times the size of its text.
pub fn list(records: impl IntoIterator<Item = Value>) -> String {
    let records: Vec<_> = records.into_iter().map(|record| record.to_string()).collect();
    format!("[{}]", records.join(","))
}
