//! What was removed, why, and from where.

use std::fmt;
use std::ops::Range;

use tureen_core::Position;

/// One thing that was removed. See [`Sanitizer::report`](crate::Sanitizer::report).
///
/// Its names are the author's text. `Display` escapes their control characters, but not markup.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Removal {
    pub(crate) kind: RemovalKind,
    pub(crate) name: String,
    pub(crate) element: Option<String>,
    pub(crate) reason: Reason,
    pub(crate) place: Option<(Range<usize>, Position)>,
}

impl Removal {
    /// What kind of thing it was.
    pub fn kind(&self) -> RemovalKind {
        self.kind
    }

    /// The name of the element, attribute, class or property, or the target of the processing
    /// instruction. It is empty for a comment and a doctype.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The element that had the attribute, class or declaration.
    pub fn element(&self) -> Option<&str> {
        self.element.as_deref()
    }

    /// Why it was removed.
    pub fn reason(&self) -> Reason {
        self.reason
    }

    /// Its bytes in the input: for [`RemovalKind::Tags`] the start tag, and for a class or a
    /// declaration the whole attribute. An element that the parser implied has none, nor has what
    /// showed only when the output was parsed again.
    pub fn span(&self) -> Option<Range<usize>> {
        self.place.as_ref().map(|(span, _)| span.clone())
    }

    /// The line and column at which [`Removal::span`] starts.
    pub fn position(&self) -> Option<Position> {
        self.place.as_ref().map(|(_, position)| *position)
    }
}

impl fmt::Display for Removal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name.escape_debug();
        match self.kind {
            RemovalKind::Element => write!(f, "<{name}> and its content")?,
            RemovalKind::Tags => write!(f, "the tags of <{name}>")?,
            RemovalKind::Comment | RemovalKind::Doctype => write!(f, "a {}", self.kind.name())?,
            kind => write!(f, "the {} \"{name}\"", kind.name().replace('-', " "))?,
        }
        if let Some(element) = &self.element {
            write!(f, " of <{}>", element.escape_debug())?;
        }
        write!(f, ": {}", self.reason)
    }
}

/// The kinds of thing that are removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RemovalKind {
    /// An element with all that it held, which is not listed again.
    Element,
    /// The tags of an element whose content stays. They may have become text.
    Tags,
    /// An attribute.
    Attribute,
    /// One word of a `class` attribute.
    Class,
    /// One declaration of a `style` attribute.
    Declaration,
    /// A comment.
    Comment,
    /// A processing instruction.
    ProcessingInstruction,
    /// A doctype.
    Doctype,
}

impl RemovalKind {
    /// The stable name, in lower case with hyphens.
    pub fn name(self) -> &'static str {
        match self {
            RemovalKind::Element => "element",
            RemovalKind::Tags => "tags",
            RemovalKind::Attribute => "attribute",
            RemovalKind::Class => "class",
            RemovalKind::Declaration => "declaration",
            RemovalKind::Comment => "comment",
            RemovalKind::ProcessingInstruction => "processing-instruction",
            RemovalKind::Doctype => "doctype",
        }
    }
}

/// Why something was removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The policy does not allow it.
    NotAllowed,
    /// It can run script.
    Unsafe,
    /// The policy does not allow its value, or nothing was left of that.
    Value,
    /// It has a URL whose scheme is not allowed.
    Scheme,
    /// It has a URL that does not pass the list of hosts.
    Host,
    /// It has a relative URL.
    RelativeUrl,
    /// It has a URL that cannot be resolved.
    InvalidUrl,
    /// The policy forces another value.
    Forced,
    /// The callback refused it.
    Filter,
    /// A browser ignores the tag where it stands, or could not be made to read it back.
    Misplaced,
    /// The markup changed each time that it was parsed, so only its text was kept.
    Unstable,
}

impl Reason {
    /// The stable name, such as `not-allowed`.
    pub fn code(self) -> &'static str {
        self.code_and_message().0
    }

    fn code_and_message(self) -> (&'static str, &'static str) {
        match self {
            Reason::NotAllowed => ("not-allowed", "it is not allowed"),
            Reason::Unsafe => ("unsafe", "it can run script"),
            Reason::Value => ("value", "its value is not allowed"),
            Reason::Scheme => ("scheme", "the URL's scheme is not allowed"),
            Reason::Host => ("host", "the URL's host is not allowed"),
            Reason::RelativeUrl => ("relative-url", "the URL is relative"),
            Reason::InvalidUrl => ("invalid-url", "the URL cannot be resolved"),
            Reason::Forced => ("forced", "the policy sets another value"),
            Reason::Filter => ("filter", "the filter refused it"),
            Reason::Misplaced => ("misplaced", "it cannot stand there"),
            Reason::Unstable => ("unstable", "the markup changed each time that it was parsed"),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code_and_message().1)
    }
}
