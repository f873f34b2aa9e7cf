//! The sanitizer and its report.

use serde::Deserialize;
use serde_json::json;
use tureen::Parser;
use tureen::sanitize::{Policy, Sanitized, Sanitizer};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::page::list;
use crate::{options, policy};

#[wasm_bindgen]
extern "C" {
    /// The user's `attributeFilter`, wrapped so that it never throws.
    #[wasm_bindgen(
        typescript_type = "{ ask(element: string, name: string, value: string): string | undefined }"
    )]
    pub type Filter;

    #[wasm_bindgen(method)]
    fn ask(filter: &Filter, element: &str, name: &str, value: &str) -> Option<String>;
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Options {
    document: bool,
    fragment: Option<String>,
    encoding: Option<String>,
    max_size: Option<usize>,
    report: bool,
}

impl Options {
    fn sanitizer<'s>(&'s self, policy: &'s Policy) -> Result<Sanitizer<'s>> {
        let max_size = self.max_size.unwrap_or(Parser::DEFAULT_MAX_SIZE);
        let sanitizer = Sanitizer::new(policy).report(self.report).max_size(max_size);
        match (&self.fragment, self.document) {
            (Some(_), true) => Err(Failure::bad_option("give document or fragment, not both")),
            (Some(context), false) => sanitizer.fragment(context).map_err(Failure::bad_option),
            (None, true) => Ok(sanitizer.document()),
            (None, false) => Ok(sanitizer),
        }
    }
}

#[wasm_bindgen]
pub struct Cleaner(Policy);

#[wasm_bindgen]
impl Cleaner {
    pub fn from_options(json: &str) -> Result<Cleaner> {
        policy::from_options(json).map(Cleaner)
    }

    pub fn from_file(json: &str) -> Result<Cleaner> {
        Policy::from_json(json).map(Cleaner).map_err(Failure::bad_option)
    }

    /// The safe markup, and then the removals as JSON. A string comes as valid UTF-8.
    pub fn clean(
        &self,
        bytes: &[u8],
        is_text: bool,
        options: &str,
        filter: Option<Filter>,
    ) -> Result<Vec<String>> {
        let options: Options = options::read(options)?;
        let ask =
            |element: &str, name: &str, value: &str| filter.as_ref()?.ask(element, name, value);
        let mut sanitizer = options.sanitizer(&self.0)?;
        if filter.is_some() {
            sanitizer = sanitizer.filter_attributes(&ask);
        }
        let encoding = if is_text { Some("utf-8") } else { options.encoding.as_deref() };
        let clean = sanitizer.sanitize_bytes(bytes, encoding)?;
        let removals = removals(&clean, is_text.then_some(bytes));
        Ok(vec![clean.into_html(), removals])
    }
}

/// `text` is the input, if offsets are to count its UTF-16 code units.
fn removals(clean: &Sanitized, text: Option<&[u8]>) -> String {
    // Elements can overlap, so the ends are not in order, and counting needs them to be.
    let spans = clean.removals().iter().filter_map(|removal| removal.span());
    let mut offsets: Vec<_> = spans.flat_map(|span| [span.start, span.end]).collect();
    offsets.sort_unstable();
    let (mut counted, mut units) = (0, 0);
    let indexes = Vec::from_iter(offsets.iter().map(|&offset| {
        let Some(text) = text else { return offset };
        units += String::from_utf8_lossy(&text[counted..offset]).encode_utf16().count();
        counted = offset;
        units
    }));
    let index = |offset| indexes[offsets.partition_point(|&it| it < offset)];
    list(clean.removals().iter().map(|removal| {
        json!({
            "kind": removal.kind().name(),
            "name": removal.name(),
            "element": removal.element(),
            "reason": removal.reason().code(),
            "message": removal.to_string(),
            "start": removal.span().map(|span| index(span.start)),
            "end": removal.span().map(|span| index(span.end)),
            "line": removal.position().map(|it| it.line()),
            "column": removal.position().map(|it| it.column()),
        })
    }))
}
