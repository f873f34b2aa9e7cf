//! Changing URLs. Only the part of each that differs is written, escaped for every syntax that it
//! stands in, and the links of the result must then be those that were meant.

use std::ops::Range;

use super::{Link, Links, Syntax};
use crate::css;
use crate::edit::patch::{self, Holder, Patch};
use crate::reading::template::Pieces;
use crate::rewrite::splice::can_encode;
use crate::tokenizer::Decoding;
use crate::{Document, EditError};

/// What holds a URL inside the page of a `srcdoc`.
#[derive(Clone, Copy)]
pub(super) enum Framed {
    ReadsReferences,
    RawText,
}

impl From<Holder<'_>> for Framed {
    fn from(holder: Holder<'_>) -> Framed {
        match holder {
            Holder::Value(_) | Holder::Text(Decoding::Data | Decoding::Rcdata) => {
                Framed::ReadsReferences
            }
            Holder::Text(_) => Framed::RawText,
        }
    }
}

/// A part of a link's value, and what takes its place.
type Change = (Range<usize>, String);

impl<'d> Links<'d> {
    /// Makes a new document, with the URL that `change` gives for each link that is still to come.
    ///
    /// Only the part of a URL that differs is written, and every other byte stays. It is escaped
    /// for HTML and CSS; in `srcset` and `ping`, a space becomes `%20`.
    ///
    /// ```
    /// let document = tureen::Document::parse("<IMG SRC='a.png' srcset='b.png 2x'><a href=c>")?;
    /// let new = document.links().rewrite(|link| {
    ///     (link.element().name() == "img").then(|| format!("{}?v=2", link.value()))
    /// })?;
    /// assert_eq!(new.source(), "<IMG SRC='a.png?v=2' srcset='b.png?v=2 2x'><a href=c>");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a URL would not be read back as it was given, such as one in `srcset` that ends with a
    /// comma, or if the change would touch template syntax.
    pub fn rewrite(
        self,
        mut change: impl FnMut(&Link<'d>) -> Option<String>,
    ) -> Result<Document, EditError> {
        self.change_each(|link| Some(difference(link.value(), &change(link)?)))
    }

    /// Like [`Links::rewrite`], with `to` in place of `from` at the start of each [`Link::value`].
    /// A `from` of `/` leaves scheme-relative URLs, such as `//cdn.example/x`, alone.
    ///
    /// # Errors
    ///
    /// As for [`Links::rewrite`].
    pub fn rewrite_prefix(self, from: &str, to: &str) -> Result<Document, EditError> {
        self.change_each(|link| {
            let rest = link.value().strip_prefix(from)?;
            // A browser skips tabs and line breaks, and reads a backslash as a slash.
            let names_host =
                from == "/" && rest.trim_start_matches(['\t', '\n', '\r']).starts_with(['/', '\\']);
            (!names_host).then(|| (0..from.len(), to.into()))
        })
    }

    fn change_each(
        self,
        mut change: impl FnMut(&Link<'d>) -> Option<Change>,
    ) -> Result<Document, EditError> {
        let (document, passed) = (self.document, self.passed);
        let (mut patches, mut meant) = (Vec::new(), Vec::new());
        for link in self {
            let mut value = link.value().to_owned();
            if let Some((range, mut text)) = change(&link).filter(|it| value[it.0.clone()] != it.1)
            {
                if text.contains(|it: char| it.is_ascii_control()) {
                    return Err(patch::unwritable(link.element, &text, "has a control character"));
                }
                let has_code = || {
                    let dialect = document.parser.template_dialect();
                    document.parser.masks_templates && !Pieces::in_value(&text, dialect).is_empty()
                };
                if link.syntax == Syntax::Word && !has_code() {
                    text = text.replace(' ', "%20");
                }
                value.replace_range(range.clone(), &text);
                patches.push(link.patch(range, text));
            }
            meant.push((link.element, value));
        }
        let result = patch::apply(document, &patches)?;
        let mut found = result.links().skip(passed);
        let mut is_read_back = |value: &str| found.next().is_some_and(|it| it.value() == value);
        let fault = meant.iter().find(|(_, value)| !is_read_back(value));
        match fault.or_else(|| found.next().and(meant.last())) {
            Some((element, value)) => {
                Err(patch::unwritable(*element, value, "would not be read as that URL there"))
            }
            None => Ok(result),
        }
    }
}

impl<'d> Link<'d> {
    fn patch(&self, range: Range<usize>, mut text: String) -> Patch<'d> {
        if let Syntax::Css { quote } = self.syntax {
            let encoding = self.element.document.source.encoding();
            text = css::escaped_url(&text, quote, |character| can_encode(encoding, character));
        }
        if let Some(Framed::ReadsReferences) = self.framed {
            text = patch::for_unquoted_value(&text.replace('&', "&amp;"));
        }
        // A CRLF is read as one line end, so a change takes both its bytes or neither.
        let (source, mut span) = (self.element.document.source(), self.value.span_of(range));
        let splits_line_end = |at: u32| {
            source[..at as usize].ends_with('\r') && source[at as usize..].starts_with('\n')
        };
        span.end += u32::from(splits_line_end(span.end) && !span.is_empty());
        span.end -= u32::from(splits_line_end(span.end));
        span.start -= u32::from(splits_line_end(span.start));
        Patch { element: self.element, holder: self.holder, span, text }
    }
}

/// The change that leaves the most of `old` alone at both ends.
fn difference(old: &str, new: &str) -> Change {
    let common = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
        pairs.take_while(|(old, new)| old == new).map(|(it, _)| it.len_utf8()).sum()
    };
    let tail = common(&mut old.chars().rev().zip(new.chars().rev()));
    let (old, new) = (&old[..old.len() - tail], &new[..new.len() - tail]);
    let mut head = common(&mut old.chars().zip(new.chars()));
    // What follows a bare `&` could turn it into a reference, so that is written again.
    let stem = old[..head].trim_end_matches(|it: char| it.is_ascii_alphanumeric() || it == '#');
    if stem.ends_with('&') && old != new {
        head = stem.len() - 1;
    }
    (head..old.len(), new[head..].to_owned())
}
