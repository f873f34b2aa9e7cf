//! How a file is read: the one place that decides what it is, and which tree stands for it.
//!
//! [`Language`] says what the source is written in, and costs no parse. [`Reading`] adds the tree
//! that the author meant, and the other trees that the file can have for someone. It departs from
//! the tree of a browser with scripts off only here:
//!
//! | the file | the tree that was meant | also to be kept |
//! | --- | --- | --- |
//! | is served as XML, or has template logic | as written | |
//! | declares XML, is well nested and has `<div/>` | as written | the browser's, unless `<title/>` ruins it |
//! | prints values, and has no `<body>` before them | as written | the browser's |
//! | starts with a row or a cell | the content of a `template` | |
//! | has a `noscript` that leaks with scripts off | each `noscript` holds what is written in it | scripts off |
//!
//! Invariant: nothing above this module looks at a file's name, its XML declaration or its first
//! tag to decide how to read it.

mod dialect;
mod directive;
mod file_names;
mod meant;
mod noscript;
mod parse;
pub(crate) mod template;
mod unsupported;
mod views;
mod written;

pub(crate) use self::dialect::Language;
pub(crate) use self::directive::directive;
pub(crate) use self::meant::Reading;
pub use self::unsupported::UnsupportedLanguage;

#[cfg(test)]
mod tests;
