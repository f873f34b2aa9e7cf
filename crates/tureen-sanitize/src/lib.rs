//! An HTML sanitizer that parses as the browser does and verifies its own output.
//!
//! ```
//! use tureen::sanitize::{Policy, Preset};
//!
//! let comment = "<p onclick='pay()'>Try <a href=/leek>this</a><script>pay()</script>";
//! assert_eq!(Policy::preset(Preset::Rich).sanitize(comment)?, r#"<p>Try <a href="/leek">this</a></p>"#);
//!
//! let plain = Policy::builder(Preset::Text).allow_elements(["b", "i"]).build()?;
//! assert_eq!(plain.sanitize("<h1><b>Pho</b></h1>")?, "<b>Pho</b>");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Policy`] says what may stay. A [`Sanitizer`] has the options of one run: a whole page or a
//! snippet, a report, a callback and the size limit.
//!
//! The result is safe as the content of an ordinary element, such as a `div`, in a page that is
//! served as HTML in UTF-8. It is not safe in an attribute, a script, a `textarea` or XML. Unless
//! the policy starts from `rich` or `text`, it can close an `li`, `dd` or `dt` that it is put in.

#![warn(missing_docs, missing_debug_implementations)]

mod attributes;
mod builder;
mod compile;
mod config;
mod encoding;
mod error;
mod ignored;
mod names;
mod nesting;
mod pass;
mod policy;
mod presets;
mod report;
mod sanitizer;
mod script;
mod style;
mod urls;
mod words;

pub use crate::builder::{Disallowed, PolicyBuilder};
pub use crate::error::PolicyError;
pub use crate::policy::Policy;
pub use crate::presets::Preset;
pub use crate::report::{Reason, Removal, RemovalKind};
pub use crate::sanitizer::{Sanitized, Sanitizer};
pub use crate::urls::RelativeUrls;
