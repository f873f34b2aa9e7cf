//! Streams the pages out of web crawls (WARC, WET, WACZ), saved pages (MHTML) and mail (EML,
//! mbox), plain or compressed with gzip or Zstandard.
//!
//! ```
//! use tureen_archive::Reader;
//!
//! let saved = "MIME-Version: 1.0\n\
//!     Content-Type: text/html; charset=utf-8\n\
//!     Content-Location: https://example.com/\n\
//!     Content-Transfer-Encoding: quoted-printable\n\
//!     \n\
//!     <p class=3Dsoup>Le=\nek";
//!
//! let page = Reader::new().read(saved.as_bytes()).next().unwrap()?;
//! assert_eq!(page.url(), Some("https://example.com/"));
//! assert_eq!(page.charset(), Some("utf-8"));
//! assert_eq!(page.data(), b"<p class=soup>Leek");
//! # Ok::<(), tureen_archive::Error>(())
//! ```
//!
//! Start with [`Reader`]. Memory grows with the largest record, never with the archive. An
//! [`Error`] is about one place in the archive, so keep iterating after one.

#![warn(missing_docs, missing_debug_implementations)]

mod content_type;
mod error;
mod format;
mod headers;
mod http;
mod mail;
mod names;
mod reader;
mod record;
mod source;
mod statuses;
mod wacz;
mod warc;
mod zstd;

pub use error::{Error, ErrorKind};
pub use format::Format;
pub use reader::{Reader, Records};
pub use record::{Kind, Record};
pub use statuses::{Statuses, StatusesError};

/// Whether the bytes start as gzip or Zstandard does.
#[doc(hidden)]
pub fn is_compressed(bytes: &[u8]) -> bool {
    bytes.starts_with(source::GZIP_MAGIC) || bytes.starts_with(zstd::MAGIC)
}
