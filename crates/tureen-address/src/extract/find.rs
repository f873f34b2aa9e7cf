//! What extraction gives.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use crate::Reason;

/// What a [`Find`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A link.
    Url,
    /// An email address.
    Email,
}

impl Kind {
    /// A stable name: `url` or `email`.
    pub fn name(self) -> &'static str {
        match self {
            Kind::Url => "url",
            Kind::Email => "email",
        }
    }
}

/// A candidate in a text: either kept, with a value, or dropped, with a reason.
///
/// ```
/// use tureen_address::{Extractor, Reason};
///
/// let finds: Vec<_> = Extractor::new().candidates("bowl@2x.png, Ann@Shop.Test").collect();
/// assert_eq!((finds[0].span(), finds[0].reason()), (0..11, Some(Reason::UnknownTld)));
/// assert_eq!((finds[1].text(), finds[1].value()), ("Ann@Shop.Test", Some("Ann@shop.test")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Find {
    kind: Kind,
    text: String,
    span: Range<usize>,
    verdict: Result<String, Reason>,
}

impl Find {
    pub(super) fn new(
        kind: Kind,
        whole: &str,
        span: Range<usize>,
        verdict: Result<String, Reason>,
    ) -> Find {
        Find { kind, text: whole[span.clone()].to_owned(), span, verdict }
    }

    pub(super) fn in_text(self, whole: &str, span: Range<usize>) -> Find {
        Find::new(self.kind, whole, span, self.verdict)
    }

    /// Whether it is a link or an address.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The text as written.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its bytes in the input.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// If it is kept: the link as the URL parser rebuilds it, or the address in normal form.
    pub fn value(&self) -> Option<&str> {
        self.verdict.as_deref().ok()
    }

    /// If it is dropped: why.
    pub fn reason(&self) -> Option<Reason> {
        self.verdict.as_ref().err().copied()
    }

    /// Whether it has a value.
    pub fn is_kept(&self) -> bool {
        self.verdict.is_ok()
    }

    /// The same find at another place, for text that was taken out of a larger file.
    #[must_use]
    #[doc(hidden)]
    pub fn with_span(self, span: Range<usize>) -> Find {
        Find { span, ..self }
    }
}

/// Tells first finds from repeats, within one text or across many.
///
/// It holds a keyed 128-bit hash of each distinct find, however long that is.
#[derive(Clone, Debug, Default)]
pub struct Seen {
    key: RandomState,
    hashes: HashSet<[u64; 2]>,
}

impl Seen {
    /// Has seen nothing yet.
    pub fn new() -> Seen {
        Seen::default()
    }

    /// Whether `find` is new. Kept finds are compared by value, and dropped ones by text and reason.
    pub fn insert(&mut self, find: &Find) -> bool {
        let identity = (find.kind, find.reason(), find.value().unwrap_or(&find.text));
        self.hashes.insert([false, true].map(|half| self.key.hash_one((half, identity))))
    }
}
