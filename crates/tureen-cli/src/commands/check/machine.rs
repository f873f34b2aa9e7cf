//! The formats that give one line for each diagnostic.

use std::io::{self, Write};

use tureen::Document;
use tureen::check::Diagnostic;

use crate::input::Page;
use crate::json::Object;
use crate::terminal::harmless;

pub fn short(
    name: &str,
    document: &Document,
    found: &Diagnostic,
    out: &mut impl Write,
) -> io::Result<()> {
    let name: String = name.chars().map(harmless).collect();
    let position = document.position(found.span().start);
    writeln!(out, "{name}:{position}: {}[{}]: {}", found.severity(), found.code(), found.message())
}

/// <https://docs.github.com/actions/reference/workflow-commands-for-github-actions>
pub fn github(
    name: &str,
    document: &Document,
    found: &Diagnostic,
    out: &mut impl Write,
) -> io::Result<()> {
    let escape = |text: &str| text.replace('%', "%25").replace('\n', "%0A");
    let name: String = name.strip_prefix("./").unwrap_or(name).chars().map(harmless).collect();
    let file = escape(&name).replace(':', "%3A").replace(',', "%2C");
    let [start, end] = [found.span().start, found.span().end].map(|at| document.position(at));
    write!(out, "::{} file={file},line={},endLine={}", found.severity(), start.line(), end.line())?;
    // GitHub takes columns only within one line.
    if start.line() == end.line() {
        write!(out, ",col={},endColumn={}", start.column(), end.column())?;
    }
    writeln!(out, ",title={}::{}", found.code(), escape(&with_help(found)))
}

pub fn with_help(found: &Diagnostic) -> String {
    let help = found.help().map(|help| format!("\nhelp: {help}"));
    [found.message(), &help.unwrap_or_default()].concat()
}

pub fn json(
    page: &Page<'_>,
    document: &Document,
    found: &Diagnostic,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut row = Object::about(page, out)?;
    row.position(document, Some(found.span()))?;
    row.text("code", found.code())?;
    write!(row.key("severity")?, "\"{}\"", found.severity())?;
    row.text("message", found.message())?;
    row.text("help", found.help())?;
    write!(row.key("guess")?, "{}", found.is_guess())?;

    let list = row.key("related")?;
    list.write_all(b"[")?;
    for (index, label) in found.related().iter().enumerate() {
        list.write_all(if index == 0 { b"" } else { b"," })?;
        let mut object = Object::start(list)?;
        object.position(document, Some(label.span()))?;
        object.text("message", label.message())?;
        object.end()?;
    }
    list.write_all(b"]")?;

    let place = row.key("fix")?;
    if let Some(fix) = found.fix() {
        let mut object = Object::start(place)?;
        object.position(document, Some(fix.span()))?;
        object.text("replacement", fix.replacement())?;
        write!(object.key("sure")?, "{}", fix.is_sure())?;
        object.end()?;
    } else {
        place.write_all(b"null")?;
    }
    row.end_line()
}
