//! What a tool needs between the files of a project and tureen's documents. The command line and
//! the Python package are built on it, so a program that uses it gets their answers.
//!
//! ```no_run
//! use std::path::Path;
//! use tureen_project::{Finder, Loader, SettingsFinder, update_file};
//!
//! let (loader, settings) = (Loader::default(), SettingsFinder::new());
//! for path in Finder::new().packed(false).walk(Path::new("site"))? {
//!     let path = path?;
//!     let formatter = settings.for_file(&path)?.fmt.formatter()?;
//!     let page = loader.open(&path)?;
//!     update_file(&path, page.as_bytes(), formatter.format(&page)?.as_bytes())?;
//! }
//! # Ok::<(), tureen_project::Error>(())
//! ```
//!
//! | job | start with |
//! | --- | --- |
//! | find the files of a folder | [`Finder`], [`FileKind`] |
//! | parse a file or an archive's record | [`Loader`] |
//! | read `tureen.toml` | [`SettingsFinder`] |
//! | read a file of edits | [`read_edits`] |
//! | find broken links | [`site`] |
//! | leave out the faults that a project has accepted | [`Baseline`] |
//! | scrape records | [`records`] |
//! | print diagnostics and warnings | [`report`] |
//! | save or show a change | [`update_file`], [`write_diff`] |

#![warn(missing_docs, missing_debug_implementations)]

mod baseline;
mod edit_file;
#[doc(hidden)]
#[cfg(not(target_os = "unknown"))] // WebAssembly has no language server.
pub mod editor;
mod error;
mod files;
mod load;
mod memo;
pub mod records;
pub mod report;
mod settings;
pub mod site;
mod stream;
#[doc(hidden)]
pub mod system;
mod toml_text;
mod write;

pub use baseline::Baseline;
#[doc(hidden)]
pub use baseline::{BaselineMode, BaselineReport, BaselineRun};
pub use edit_file::read_edits;
pub use error::Error;
pub use files::{Entry, FileKind, Finder, LeftOut};
#[doc(hidden)]
pub use load::Hints;
pub use load::{Loader, plain_text};
pub use settings::{
    CheckSettings, FormatSettings, LinkSettings, ScrubSettings, Settings, SettingsFinder,
    VerbatimSettings,
};
#[doc(hidden)]
pub use stream::Stream;
#[doc(hidden)]
pub use write::{diff_text, write_file_diff};
pub use write::{replace_file, update_file, write_diff};
