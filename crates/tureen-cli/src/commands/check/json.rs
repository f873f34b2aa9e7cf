//! A diagnostic as one JSON row.

use std::io::{self, Write};

use tureen::Document;
use tureen::check::Diagnostic;

use crate::input::Page;
use crate::json::Object;

pub fn print(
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

    row.objects("related", found.related(), |object, label| {
        object.position(document, Some(label.span()))?;
        object.text("message", label.message())
    })?;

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
