//! How matches, values and counts are printed.

use std::borrow::Cow;
use std::io::{self, Write};
use std::ops::Range;

use tureen::Node;
use tureen::project::records::{Field, FieldValue, View};

use crate::input::Page;
use crate::json::Object;
use crate::pipeline::Output;

/// What the flags ask to see of each element. The default is the element as it is written.
#[derive(Default)]
pub struct Printer<'a> {
    pub json: bool,
    pub inner: bool,
    pub serialize: bool,
    pub text: bool,
    /// Leaves `text` out of JSON rows.
    pub no_text: bool,
    pub attribute: Option<&'a str>,
    pub fields: &'a [Field],
}

impl Printer<'_> {
    /// `values` has one for each of the fields.
    pub fn element<'d>(
        &self,
        page: &Page<'_>,
        node: Node<'d>,
        values: &[FieldValue],
        view: &View<'d>,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        if self.attribute.is_some_and(|name| !node.has_attribute(name)) {
            Ok(())
        } else if self.json {
            self.row(page, node, values, view, out)
        } else if let Some(name) = self.attribute {
            out.line(&view.url(node, name).unwrap_or_default())
        } else if self.text {
            out.line(&view.text(node))
        } else if values.is_empty() {
            out.line(&self.markup(node, view))
        } else {
            let on_one_line = |value: &FieldValue| {
                value.to_cell().split_ascii_whitespace().collect::<Vec<_>>().join(" ")
            };
            out.line(&values.iter().map(on_one_line).collect::<Vec<_>>().join("\t"))
        }
    }

    /// A text or an attribute's value, which stands at `span`.
    pub fn value(
        &self,
        page: &Page<'_>,
        span: Option<Range<usize>>,
        value: &str,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        if !self.json {
            return out.line(value);
        }
        let mut row = Object::about(page, out)?;
        row.position(&page.document, span)?;
        row.text("value", value)?;
        row.end_line()
    }

    pub fn count(&self, page: &Page<'_>, count: usize, out: &mut Output<'_>) -> io::Result<()> {
        if self.json {
            let mut row = Object::about(page, out)?;
            row.number("count", count)?;
            row.end_line()
        } else if page.is_one_of_several {
            writeln!(out, "{}:{count}", page.name())
        } else {
            writeln!(out, "{count}")
        }
    }

    pub fn markup<'d>(&self, node: Node<'d>, view: &View<'d>) -> Cow<'d, str> {
        match self.serialize {
            true => view.serialization(node, self.inner).into(),
            false => view.source(node, self.inner),
        }
    }

    fn row<'d>(
        &self,
        page: &Page<'_>,
        node: Node<'d>,
        values: &[FieldValue],
        view: &View<'d>,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        let mut row = Object::about(page, out)?;
        row.position(&page.document, node.span())?;
        row.text("tag", node.name())?;
        let mut attributes = Object::start(row.key("attributes")?)?;
        for attribute in node.attributes() {
            let name = attribute.name();
            let is_asked_for = self.attribute.is_some_and(|it| it.eq_ignore_ascii_case(&name));
            let resolved = is_asked_for.then(|| view.url(node, &name)).flatten();
            attributes.text(&name, &*resolved.unwrap_or_else(|| attribute.value()))?;
        }
        attributes.end()?;
        if let Some(name) = self.attribute {
            row.text("value", view.url(node, name).as_deref())?;
        }
        if !self.no_text {
            row.text("text", &*view.text(node))?;
        }
        if self.inner || self.serialize {
            row.text("html", &*self.markup(node, view))?;
        }
        if !values.is_empty() {
            let mut record = Object::start(row.key("fields")?)?;
            for (field, value) in self.fields.iter().zip(values) {
                match value {
                    FieldValue::One(value) => record.text(field.name(), value.as_str())?,
                    FieldValue::List(values) => record.texts(field.name(), values)?,
                    _ => record.text(field.name(), None)?,
                }
            }
            record.end()?;
        }
        row.end_line()
    }
}
