//! Markdown, main content, tables and metadata from a page that tureen has parsed.

#![warn(missing_docs, missing_debug_implementations)]

mod banner;
mod csv;
mod main_content;
mod markdown;
mod metadata;
mod scripts;
mod search;
mod spaces;
mod style;
mod tables;
mod words;

pub use self::csv::CsvWriter;
pub use self::main_content::MainContent;
#[doc(hidden)]
pub use self::main_content::training;
pub use self::markdown::{Chunk, Markdown};
pub use self::metadata::{Field, Item, Metadata};
pub use self::tables::{Cell, Table, TableTooLarge, selected_tables, tables};
