//! The formats that give one line for each diagnostic.

use std::io::{self, Write};
use std::ops::Range;

use tureen_core::Document;
use tureen_core::check::{Diagnostic, Severity};

use super::terminal::harmless;
use crate::files::with_slashes;
use crate::site::BrokenLink;

/// Writes `path:line:column: severity[code]: message` for each diagnostic.
///
/// # Errors
///
/// If `out` fails.
pub fn short(
    name: &str,
    document: &Document,
    found: &[Diagnostic],
    out: &mut impl Write,
) -> io::Result<()> {
    let name: String = name.chars().map(harmless).collect();
    for found in found {
        let position = document.position(found.span().start);
        writeln!(
            out,
            "{name}:{position}: {}[{}]: {}",
            found.severity(),
            found.code(),
            found.message()
        )?;
    }
    Ok(())
}

/// Writes an annotation for GitHub Actions for each diagnostic, as a
/// [workflow command](https://docs.github.com/actions/reference/workflow-commands-for-github-actions).
///
/// # Errors
///
/// If `out` fails.
pub fn github(
    name: &str,
    document: &Document,
    found: &[Diagnostic],
    out: &mut impl Write,
) -> io::Result<()> {
    found.iter().try_for_each(|found| {
        let (severity, code) = (found.severity(), found.code());
        annotate(name, document, found.span(), (severity, code), &with_help(found), out)
    })
}

/// As [`github`], for a broken link.
///
/// # Errors
///
/// If `out` fails.
pub fn github_link(
    name: &str,
    document: &Document,
    broken: &BrokenLink<'_>,
    out: &mut impl Write,
) -> io::Result<()> {
    let kind = (Severity::Error, broken.reason().code());
    annotate(name, document, broken.link().span(), kind, &broken.to_string(), out)
}

fn annotate(
    name: &str,
    document: &Document,
    span: Range<usize>,
    (severity, code): (Severity, &str),
    message: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    let escape = |text: &str| text.replace('%', "%25").replace('\n', "%0A");
    let name = with_slashes(name);
    let name: String = name.strip_prefix("./").unwrap_or(&name).chars().map(harmless).collect();
    let file = escape(&name).replace(':', "%3A").replace(',', "%2C");
    let [start, end] = [span.start, span.end].map(|at| document.position(at));
    write!(out, "::{severity} file={file},line={},endLine={}", start.line(), end.line())?;
    // GitHub takes columns only within one line.
    if start.line() == end.line() {
        write!(out, ",col={},endColumn={}", start.column(), end.column())?;
    }
    writeln!(out, ",title={code}::{}", escape(message))
}

pub fn with_help(found: &Diagnostic) -> String {
    let help = found.help().map(|help| format!("\nhelp: {help}"));
    [found.message(), &help.unwrap_or_default()].concat()
}
