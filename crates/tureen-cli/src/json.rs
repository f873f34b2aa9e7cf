//! Writing JSON objects as they are made, so that a deep tree needs no recursion.

use std::io::{self, Write};
use std::ops::Range;

use tureen::Document;
use tureen::iter::Attributes;

use crate::input::Page;

pub struct Object<'w, W> {
    out: &'w mut W,
    is_empty: bool,
}

impl<'w, W: Write> Object<'w, W> {
    pub fn start(out: &'w mut W) -> io::Result<Object<'w, W>> {
        out.write_all(b"{")?;
        Ok(Object { out, is_empty: true })
    }

    /// Starts a row about a page, with its `path` and the record that it is.
    pub fn about(page: &Page<'_>, out: &'w mut W) -> io::Result<Object<'w, W>> {
        let mut row = Object::start(out)?;
        row.text("path", page.input_name())?;
        row.record(page)?;
        Ok(row)
    }

    /// Names the record, if the page is from an archive.
    pub fn record(&mut self, page: &Page<'_>) -> io::Result<()> {
        let Some(record) = page.record() else { return Ok(()) };
        self.text("record", record.name())?;
        self.text("record_url", page.url())?;
        write!(self.key("record_offset")?, "{}", record.offset())?;
        record.date().map_or(Ok(()), |date| self.text("record_date", date))?;
        record.status().map_or(Ok(()), |status| self.number("record_status", usize::from(status)))
    }

    /// Writes a key, and returns where its value goes.
    pub fn key(&mut self, key: &str) -> io::Result<&mut W> {
        if !std::mem::take(&mut self.is_empty) {
            self.out.write_all(b",")?;
        }
        serde_json::to_writer(&mut *self.out, key)?;
        self.out.write_all(b":")?;
        Ok(self.out)
    }

    pub fn text<'t>(&mut self, key: &str, text: impl Into<Option<&'t str>>) -> io::Result<()> {
        Ok(serde_json::to_writer(self.key(key)?, &text.into())?)
    }

    pub fn texts(&mut self, key: &str, texts: &[String]) -> io::Result<()> {
        Ok(serde_json::to_writer(self.key(key)?, texts)?)
    }

    pub fn pairs(&mut self, key: &str, pairs: &[(String, String)]) -> io::Result<()> {
        Ok(serde_json::to_writer(self.key(key)?, pairs)?)
    }

    pub fn number(&mut self, key: &str, number: impl Into<Option<usize>>) -> io::Result<()> {
        Ok(serde_json::to_writer(self.key(key)?, &number.into())?)
    }

    pub fn boolean(&mut self, key: &str, value: bool) -> io::Result<()> {
        write!(self.key(key)?, "{value}")
    }

    pub fn span(&mut self, span: Option<&Range<usize>>) -> io::Result<()> {
        self.number("start", span.map(|span| span.start))?;
        self.number("end", span.map(|span| span.end))
    }

    pub fn position(&mut self, document: &Document, span: Option<Range<usize>>) -> io::Result<()> {
        self.span(span.as_ref())?;
        let position = span.map(|span| document.position(span.start));
        self.number("line", position.map(|it| it.line()))?;
        self.number("column", position.map(|it| it.column()))
    }

    /// An array with an object for each item, which `fill` gives its fields.
    pub fn objects<T>(
        &mut self,
        key: &str,
        items: impl IntoIterator<Item = T>,
        fill: impl Fn(&mut Object<'_, W>, T) -> io::Result<()>,
    ) -> io::Result<()> {
        let list = self.key(key)?;
        list.write_all(b"[")?;
        for (index, item) in items.into_iter().enumerate() {
            list.write_all(if index == 0 { b"" } else { b"," })?;
            let mut object = Object::start(list)?;
            fill(&mut object, item)?;
            object.end()?;
        }
        list.write_all(b"]")
    }

    pub fn attributes(&mut self, attributes: Attributes<'_>) -> io::Result<()> {
        let mut object = Object::start(self.key("attributes")?)?;
        for attribute in attributes {
            object.text(&attribute.name(), &*attribute.value())?;
        }
        object.end()
    }

    pub fn end(self) -> io::Result<()> {
        self.out.write_all(b"}")
    }

    pub fn end_line(self) -> io::Result<()> {
        self.out.write_all(b"}\n")
    }
}
