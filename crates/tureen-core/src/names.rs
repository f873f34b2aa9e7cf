//! The stable names of the public enums, as flags, settings, JSON and Python spell them.

use std::fmt;
use std::str::FromStr;

#[cfg(feature = "check")]
use crate::check::Severity;
#[cfg(feature = "rewrite")]
use crate::{Case, EditErrorKind, LineEnds, Quotes, Whitespace};
use crate::{Dialect, EncodingSource, Namespace, NodeKind, Origin, QuirksMode, Quote, TokenKind};

/// A string names no value of an enum. The message lists those that do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    given: String,
    known: &'static [&'static str],
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "must be one of '{}', not '{}'",
            self.known.join("', '"),
            self.given.escape_debug()
        )
    }
}

impl std::error::Error for UnknownName {}

macro_rules! names {
    ($($type:ident { $($variant:ident = $name:literal),* $(,)? })*) => {$(
        impl $type {
            /// The stable name, in lower case with hyphens. `parse` reads it back.
            pub fn name(self) -> &'static str {
                match self {
                    $($type::$variant => $name),*
                }
            }
        }

        impl FromStr for $type {
            type Err = UnknownName;

            fn from_str(name: &str) -> Result<$type, UnknownName> {
                match name {
                    $($name => Ok($type::$variant),)*
                    _ => Err(UnknownName { given: name.to_owned(), known: &[$($name),*] }),
                }
            }
        }
    )*};
}

names! {
    Dialect {
        Html = "html", Xhtml = "xhtml", Django = "django", Jinja = "jinja", Twig = "twig",
        Liquid = "liquid", Go = "go", Handlebars = "handlebars", Erb = "erb", Php = "php",
        Blade = "blade", Angular = "angular", Vue = "vue", Svelte = "svelte",
    }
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
    QuirksMode { NoQuirks = "no-quirks", LimitedQuirks = "limited-quirks", Quirks = "quirks" }
}

#[cfg(feature = "rewrite")]
names! {
    EditErrorKind {
        InvalidName = "invalid-name", WrongNode = "wrong-node", Overlap = "overlap",
        Unwritable = "unwritable", Misplaced = "misplaced", Template = "template",
        Encoding = "encoding", Limit = "limit",
    }
    Case { Lower = "lower", Upper = "upper", Keep = "keep" }
    Quotes { Double = "double", Single = "single", Minimal = "minimal", Keep = "keep" }
    LineEnds { Lf = "lf", Crlf = "crlf", Keep = "keep" }
    Whitespace { Css = "css", Strict = "strict" }
}

#[cfg(feature = "check")]
names! {
    Severity { Error = "error", Warning = "warning" }
}
