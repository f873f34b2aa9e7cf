//! Diagnostics and warnings in words, for people and for other tools.
//!
//! Invariant: nothing from a page or a file's name can drive the terminal that it is printed on.
//!
//! ```
//! use tureen_core::{Document, check::Checker};
//!
//! let page = Document::parse("<p>Leek</b>")?;
//! let mut printed = Vec::new();
//! tureen_project::report::short("a.html", &page, &Checker::new().check(&page), &mut printed)?;
//! assert!(printed.starts_with(b"a.html:1:8: error[stray-end-tag]"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod explanation;
mod human;
mod left_alone;
mod lines;
mod sarif;
mod snippet;
mod terminal;

#[doc(hidden)]
pub use explanation::explanation;
pub use human::human;
#[doc(hidden)]
pub use left_alone::{LeftAloneReport, describe_warning};
pub use lines::{github, github_link, short};
pub use sarif::Sarif;
#[doc(hidden)]
pub use terminal::{printable, printable_url};
