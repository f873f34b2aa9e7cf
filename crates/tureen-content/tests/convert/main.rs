//! Markdown, chunks and tables. The Python package's tests also put the Markdown through real
//! renderers, and compare tables with pandas.

mod chunks;
mod growth;
mod markdown;
mod tables;
