//! Markdown, the main content, metadata and tables.

use std::num::NonZero;

use serde::Deserialize;
use serde_json::{Value, json};
use tureen::content::{self, Field, Item, MainContent, Markdown, Metadata};
use tureen::render::NodeSet;
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::options;
use crate::page::{Page, index, list};
use crate::query::selector;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct MainOptions {
    without: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct MarkdownOptions {
    select: Option<String>,
    without: Option<String>,
    hidden: bool,
    base: Option<String>,
    front_matter: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TableOptions {
    select: Option<String>,
    without: Option<String>,
}

/// Where a method takes `main`, it holds the options of the main content, if only that is wanted.
#[wasm_bindgen]
impl Page {
    pub fn markdown(&self, node: usize, main: Option<String>, options: &str) -> Result<String> {
        let options: MarkdownOptions = options::read(options)?;
        let markdown = self.writer(node, main, &options)?.write();
        Ok(match options.front_matter {
            true => self.metadata_at(options.base.as_deref())?.with_front_matter(&markdown),
            false => markdown,
        })
    }

    pub fn chunks(
        &self,
        node: usize,
        main: Option<String>,
        size: &str,
        options: &str,
    ) -> Result<String> {
        let size: NonZero<usize> = options::read(size)?;
        let chunks = self.writer(node, main, &options::read(options)?)?.chunks(size);
        Ok(list(chunks.iter().map(|it| {
            self.placed(it.span(), json!({ "markdown": it.markdown(), "headings": it.headings() }))
        })))
    }

    pub fn main_content(&self, node: usize, options: &str) -> Result<String> {
        let main = self.find_main(node, options)?;
        let nodes = Vec::from_iter(main.nodes().into_iter().map(index));
        Ok(json!({ "text": main.text(), "html": main.html(), "nodes": nodes }).to_string())
    }

    pub fn metadata(&self) -> Result<String> {
        let found = self.metadata_at(None)?;
        let values = |items: &[Item<'_>]| Value::from_iter(items.iter().map(Item::value).cloned());
        let unread = |it: &Field<'_>| {
            self.placed(it.span().unwrap_or_default(), json!({ "message": it.value() }))
        };
        let mut record = json!({
            "authors": Value::from_iter(found.authors().iter().map(Field::value)),
            "jsonLd": values(found.json_ld()),
            "microdata": values(found.microdata()),
            "openGraph": found.open_graph_object(),
            "unread": Value::from_iter(found.unread().iter().map(unread)),
        });
        for (name, field) in found.fields() {
            record[name] = field.map(Field::value).into();
        }
        Ok(record.to_string())
    }

    pub fn tables(&self, node: usize, options: &str) -> Result<String> {
        let options: TableOptions = options::read(options)?;
        let view = self.document.without_nodes(&self.left_out(options.without.as_deref())?);
        let tops = match options.select {
            Some(text) => self.node(node).select(&*selector(&text)?).collect(),
            None => vec![self.node(node)],
        };
        let tables = content::selected_tables(&view, tops).into_iter();
        let tables = tables.collect::<std::result::Result<Vec<_>, _>>().map_err(Failure::limit)?;
        Ok(list(tables.iter().map(|table| {
            json!({
                "node": index(table.node()),
                "caption": table.caption(),
                "headerRows": table.header_rows(),
                "columns": table.column_names(),
                "rows": Value::from_iter(table.rows().map(Value::from_iter)),
            })
        })))
    }
}

impl Page {
    fn left_out(&self, without: Option<&str>) -> Result<NodeSet> {
        let Some(text) = without else { return Ok(NodeSet::new()) };
        Ok(self.document.select(&*selector(text)?).collect())
    }

    fn find_main(&self, node: usize, options: &str) -> Result<MainContent<'_>> {
        let options: MainOptions = options::read(options)?;
        Ok(MainContent::without(self.node(node), &self.left_out(options.without.as_deref())?))
    }

    fn metadata_at(&self, base: Option<&str>) -> Result<Metadata<'_>> {
        Ok(match self.address(base)? {
            Some(address) => Metadata::at(&self.document, &address),
            None => Metadata::of(&self.document),
        })
    }

    fn writer(
        &self,
        node: usize,
        main: Option<String>,
        options: &MarkdownOptions,
    ) -> Result<Markdown<'_>> {
        let mut markdown = match main {
            Some(main) => self.find_main(node, &main)?.markdown(),
            None => Markdown::of(self.node(node)),
        };
        markdown = markdown.base(self.address(options.base.as_deref())?);
        if options.hidden {
            markdown = markdown.hidden(true);
        }
        if let Some(text) = &options.without {
            markdown = markdown.without(self.document.select(&*selector(text)?));
        }
        Ok(match &options.select {
            Some(text) => markdown.select(&*selector(text)?),
            None => markdown,
        })
    }
}
