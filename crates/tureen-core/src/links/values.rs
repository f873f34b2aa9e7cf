//! The URLs inside one attribute's value, or one style sheet.

use std::ops::Range;

use super::{Syntax, microsyntax};
use crate::Node;
use crate::css::{self, Context};
use crate::document::mapped::Mapped;
use crate::source::Span;
use crate::spec::attributes::{self, ValueKind};

impl Node<'_> {
    /// What the attribute `name`, in any case, holds on this element, whether or not it is there.
    /// `None` stands for text, a number or a keyword, and for what the standards do not define.
    ///
    /// ```
    /// use tureen::{Document, ValueKind};
    ///
    /// let document = Document::parse("<img srcset='a.png, b.png 2x'>")?;
    /// let image = document.body().unwrap().first_child().unwrap();
    /// assert_eq!(image.value_kind("onload"), Some(ValueKind::Script));
    /// let urls = image.value_kind("srcset").unwrap().urls(&image.attribute("srcset").unwrap());
    /// assert_eq!(urls, [(0..5, "a.png".into()), (7..12, "b.png".into())]);
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn value_kind(self, name: &str) -> Option<ValueKind> {
        let element = self.is_element().then_some(self.record().name)?;
        attributes::value_kind(element, name.as_bytes(), |other| self.attribute(other))
    }
}

impl ValueKind {
    /// Each URL in a decoded value of this kind: its range in `value`, and its text with any CSS
    /// escapes read. Empty URLs and lone fragments are among them.
    ///
    /// [`ValueKind::Script`] and [`ValueKind::Html`] give none, though they can load anything.
    pub fn urls(self, value: &str) -> Vec<(Range<usize>, String)> {
        let mut urls = Vec::new();
        urls_in(self, Mapped::plain(value), |url, _| {
            urls.push((url.span().range(), url.text.into_owned()));
        });
        urls
    }
}

/// Calls `found` with each URL in a value, as [`ValueKind::urls`] lists them.
///
/// [`Mapped::span`] gives a URL's place: in the source for a value from [`Mapped::of_run`], and in
/// the value itself for one from [`Mapped::plain`].
#[inline]
pub(crate) fn urls_in<'d>(
    kind: ValueKind,
    value: Mapped<'d>,
    mut found: impl FnMut(Mapped<'d>, Syntax),
) {
    let mut found = |url, syntax| found(trimmed(url), syntax);
    match kind {
        ValueKind::Url => found(value, Syntax::Whole),
        ValueKind::UrlList => {
            microsyntax::words(&value.text, |it| found(value.slice(it), Syntax::Word));
        }
        ValueKind::Srcset => {
            microsyntax::srcset(&value.text, |it| found(value.slice(it), Syntax::Word));
        }
        ValueKind::Refresh => {
            if let Some(range) = microsyntax::refresh(&value.text) {
                found(value.slice(range), Syntax::Whole);
            }
        }
        ValueKind::Css | ValueKind::CssValue => {
            css::urls(&value, Context::Attribute, |url, quote| found(url, Syntax::Css { quote }));
        }
        ValueKind::Script
        | ValueKind::Html
        | ValueKind::Boolean
        | ValueKind::IdReference
        | ValueKind::IdReferences => {}
    }
}

/// Like [`urls_in`], for a `srcset` or a list whose `pieces` of template syntax stay whole.
pub(super) fn words_in_template<'d>(
    kind: ValueKind,
    value: &Mapped<'d>,
    pieces: &[Span],
    mut found: impl FnMut(Mapped<'d>),
) {
    let (mut masked, mut copied) = (String::new(), 0);
    for piece in pieces {
        masked += &value.text[copied..piece.start as usize];
        masked.extend(std::iter::repeat_n('x', piece.len()));
        copied = piece.end as usize;
    }
    masked += &value.text[copied..];
    let found = |range| found(trimmed(value.slice(range)));
    match kind {
        ValueKind::Srcset => microsyntax::srcset(&masked, found),
        _ => microsyntax::words(&masked, found),
    }
}

/// Like [`urls_in`], for the content of a `style` element.
pub(super) fn urls_in_sheet<'d>(sheet: &Mapped<'d>, mut found: impl FnMut(Mapped<'d>, Syntax)) {
    css::urls(sheet, Context::Sheet, |url, quote| found(trimmed(url), Syntax::Css { quote }));
}

/// Without the spaces and controls that the URL parser takes from both ends.
#[inline]
fn trimmed(url: Mapped<'_>) -> Mapped<'_> {
    let bytes = url.text.as_bytes();
    let end = bytes.iter().rposition(|&byte| byte > b' ').map_or(0, |last| last + 1);
    let start = bytes[..end].iter().position(|&byte| byte > b' ').unwrap_or(0);
    if end - start == bytes.len() { url } else { url.slice(start..end) }
}
