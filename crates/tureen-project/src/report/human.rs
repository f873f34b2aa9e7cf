//! Diagnostics for people: each with the source that it is about.

use std::io::{self, Write};
use std::ops::Range;

use tureen_core::Document;
use tureen_core::check::{Diagnostic, Severity};

use super::snippet::{Excerpt, Text};
use super::terminal::harmless;

/// Up to this many lines between two marked ones are shown too.
const LONGEST_GAP: usize = 2;

#[derive(Clone, Copy, Default)]
struct Palette {
    severity: &'static str,
    margin: &'static str,
    bold: &'static str,
    reset: &'static str,
}

impl Palette {
    fn of(severity: Severity) -> Palette {
        let severity = if severity == Severity::Error { "\x1b[1;31m" } else { "\x1b[1;33m" };
        Palette { severity, margin: "\x1b[1;34m", bold: "\x1b[1m", reset: "\x1b[0m" }
    }
}

struct Underline<'a> {
    line: usize,
    span: Range<usize>,
    label: &'a str,
    is_primary: bool,
}

/// The labelled spans of a diagnostic, its own first.
fn labels(found: &Diagnostic) -> impl Iterator<Item = (Range<usize>, &str)> {
    let related = found.related().iter().map(|label| (label.span(), label.message()));
    [(found.span(), found.label().unwrap_or_default())].into_iter().chain(related)
}

/// Writes each diagnostic with the source around it, as a compiler does.
///
/// # Errors
///
/// If `out` fails.
pub fn human(
    name: &str,
    document: &Document,
    found: &[Diagnostic],
    has_colour: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let name: String = name.chars().map(harmless).collect();
    let offsets = found.iter().flat_map(labels).flat_map(|(span, _)| [span.start, span.end]);
    let text = Text::new(document, offsets);
    for found in found {
        let underline = |(index, (span, label)): (usize, (Range<usize>, _))| {
            let line = document.position(span.start).line();
            Underline { line, span: text.range(span), label, is_primary: index == 0 }
        };
        let mut underlines: Vec<_> = labels(found).enumerate().map(underline).collect();
        underlines.sort_by_key(|it| it.span.start);
        let width = underlines.last().map_or(1, |last| last.line.to_string().len());
        let palette = if has_colour { Palette::of(found.severity()) } else { Palette::default() };
        let Palette { severity, margin, bold, reset } = palette;

        let (code, message) = (found.code(), found.message());
        writeln!(out, "{severity}{}[{code}]{reset}{bold}: {message}{reset}", found.severity())?;
        let position = document.position(found.span().start);
        writeln!(out, "{:width$}{margin}-->{reset} {name}:{position}", "")?;
        writeln!(out, "{:width$} {margin}|{reset}", "")?;
        print_source(&text, &underlines, width, palette, out)?;
        if let Some(help) = found.help() {
            writeln!(out, "{:width$} {margin}|{reset}", "")?;
            writeln!(out, "{:width$} {margin}={reset} {bold}help{reset}: {help}", "")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn print_source(
    text: &Text<'_>,
    underlines: &[Underline<'_>],
    width: usize,
    Palette { severity, margin, reset, .. }: Palette,
    out: &mut impl Write,
) -> io::Result<()> {
    let row = |line: usize, excerpt: &Excerpt<'_>| {
        format!("{margin}{line:>width$} |{reset} {}", excerpt.shown()).trim_end().to_owned()
    };
    let mut shown: Option<(usize, Excerpt<'_>)> = None;
    for underline in underlines {
        let is_shown =
            |(_, excerpt): &(_, Excerpt<'_>)| excerpt.range.contains(&underline.span.start);
        if !shown.as_ref().is_some_and(is_shown) {
            while let Some((line, excerpt)) = shown.take().filter(|it| it.0 + 1 < underline.line) {
                match text.line_after(&excerpt).filter(|_| underline.line - line <= LONGEST_GAP + 1)
                {
                    Some(next) => {
                        writeln!(out, "{}", row(line + 1, &next))?;
                        shown = Some((line + 1, next));
                    }
                    None => writeln!(out, "{margin}...{reset}")?,
                }
            }
            let excerpt = text.excerpt(underline.span.start);
            writeln!(out, "{}", row(underline.line, &excerpt))?;
            shown = Some((underline.line, excerpt));
        }
        let (before, length) = shown.as_ref().map_or((0, 1), |it| it.1.columns(&underline.span));
        let (colour, sign) = if underline.is_primary { (severity, "^") } else { (margin, "-") };
        let marks = format!("{} {}", sign.repeat(length), underline.label);
        let marks = marks.trim_end();
        writeln!(out, "{:width$} {margin}|{reset} {:before$}{colour}{marks}{reset}", "", "")?;
    }
    Ok(())
}
