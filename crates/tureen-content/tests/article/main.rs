//! The main content and the metadata of pages.

mod content;
mod metadata;
mod structured;
