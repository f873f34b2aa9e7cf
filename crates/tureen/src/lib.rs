//! An HTML parser that gives two things from one pass: the tree that a browser builds, and every
//! byte of the source, each mapped to the other.
//!
//! ```
//! use tureen::{Document, Selector};
//!
//! let page = "<ul><li><A HREF='/leek'>Leek &amp; potato</A><li>Miso</ul>";
//! let document = Document::parse(page)?;
//!
//! let link = document.select_one(&Selector::parse("li > a[href]")?).unwrap();
//! assert_eq!(link.attribute("href").as_deref(), Some("/leek"));
//! assert_eq!(link.text(), "Leek & potato");
//! assert_eq!(link.outer_html(), r#"<a href="/leek">Leek &amp; potato</a>"#);
//! assert_eq!(&page[link.span().unwrap()], "<A HREF='/leek'>Leek &amp; potato</A>");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Start with [`Document`], or with [`Parser`] for options. Bad markup is never an error, and
//! time and memory are linear in the input. A span is a half-open range of bytes in the input as
//! it was given, whatever its encoding.
//!
//! The features `content`, `xpath`, `sanitize` and `project` each add a module of that name, and
//! `regex` adds `:text-matches()` to selectors.

#[doc(inline)]
pub use tureen_address as address;
#[cfg(feature = "content")]
#[doc(inline)]
pub use tureen_content as content;
#[doc(inline)]
pub use tureen_core::*;
#[cfg(feature = "project")]
#[doc(inline)]
pub use tureen_project as project;
#[cfg(feature = "sanitize")]
#[doc(inline)]
pub use tureen_sanitize as sanitize;
#[cfg(feature = "xpath")]
#[doc(inline)]
pub use tureen_xpath as xpath;
