//! The strings that stand for Rust's enums, spelled as on the command line.

use pyo3::prelude::*;
use tureen::{
    Case, EditErrorKind, EncodingSource, LineEnds, Namespace, NodeKind, Origin, Quote, Quotes,
    TokenKind,
};
use tureen_archive::{ErrorKind, Format, Kind};

use crate::errors::bad_option;

pub trait Named: Copy + PartialEq + 'static {
    const NAMES: &[(Self, &str)];

    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|it| it.0 == self).map_or("other", |it| it.1)
    }

    /// Reads the value of the keyword argument `option`.
    fn from_name(option: &str, name: &str) -> PyResult<Self> {
        Self::NAMES.iter().find(|it| it.1 == name).map(|it| it.0).ok_or_else(|| {
            let names: Vec<_> = Self::NAMES.iter().map(|it| format!("'{}'", it.1)).collect();
            bad_option(format!("{option} must be one of {}, not '{name}'", names.join(", ")))
        })
    }
}

/// Passes the keyword argument `option` on to a builder, if it was given.
pub fn with_named<B, T: Named>(
    builder: B,
    option: &str,
    name: Option<&str>,
    set: fn(B, T) -> B,
) -> PyResult<B> {
    let value = name.map(|name| T::from_name(option, name)).transpose()?;
    Ok(value.into_iter().fold(builder, set))
}

macro_rules! names {
    ($($type:ty { $($variant:ident = $name:literal),* $(,)? })*) => {
        $(impl Named for $type {
            const NAMES: &[(Self, &str)] = &[$((<$type>::$variant, $name)),*];
        })*
    };
}

names! {
    NodeKind {
        Element = "element", Text = "text", Comment = "comment", Doctype = "doctype",
        ProcessingInstruction = "processing-instruction", StrayEndTag = "stray-end-tag",
        Document = "document", Fragment = "fragment",
    }
    TokenKind {
        StartTag = "start-tag", EndTag = "end-tag", Text = "text", Comment = "comment",
        Doctype = "doctype", ProcessingInstruction = "processing-instruction", Bom = "bom",
        Unfinished = "unfinished",
    }
    Namespace { Html = "html", Svg = "svg", MathMl = "math" }
    Origin { Written = "written", Implied = "implied", Cloned = "cloned" }
    Quote { Double = "double", Single = "single", Unquoted = "unquoted", NoValue = "no-value" }
    EncodingSource {
        ByteOrderMark = "byte-order-mark", Caller = "caller", Declaration = "declaration",
        Detection = "detection",
    }
    tureen::QuirksMode { NoQuirks = "no-quirks", LimitedQuirks = "limited-quirks", Quirks = "quirks" }
    EditErrorKind {
        InvalidName = "invalid-name", WrongNode = "wrong-node", Overlap = "overlap",
        Unwritable = "unwritable", Misplaced = "misplaced", Template = "template",
        Encoding = "encoding", Limit = "limit",
    }
    Case { Lower = "lower", Upper = "upper", Keep = "keep" }
    Quotes { Double = "double", Single = "single", Minimal = "minimal", Keep = "keep" }
    LineEnds { Lf = "lf", Crlf = "crlf", Keep = "keep" }
    tureen::Whitespace { Css = "css", Strict = "strict" }
    tureen::address::Kind { Url = "url", Email = "email" }
    Format { Warc = "warc", Mime = "mime", Mbox = "mbox", Page = "page" }
    Kind { Html = "html", PageText = "page-text", Text = "text", Other = "other" }
    ErrorKind {
        Truncated = "truncated", Corrupt = "corrupt", TooLarge = "too-large",
        Unsupported = "unsupported", Io = "io",
    }
}
