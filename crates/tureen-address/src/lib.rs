//! Email addresses and URLs, judged by real parsers that always say why.
//!
//! - [`Address`] checks an email address by one of four [`Rule`]s.
//! - [`Url`] parses and resolves as a browser does, and [`Readings`] shows where others differ.
//! - [`Allowlist`] passes only URLs that every parser takes to one of your origins.
//! - [`Extractor`] finds links and addresses in text.
//!
//! ```
//! let text = "Send bowl@2x.png to Cook@Shop.Example (see www.shop.example/help).";
//! let finds = tureen_address::Extractor::new().extract(text);
//! let values: Vec<_> = finds.iter().filter_map(|find| find.value()).collect();
//! assert_eq!(values, ["Cook@shop.example", "http://www.shop.example/help"]);
//! ```
//!
//! Nothing here uses the network, and time is linear in the input.

#![warn(missing_docs, missing_debug_implementations)]

mod email;
mod extract;
mod reason;
mod url;

pub use crate::email::{Address, AddressError, Mailto, Recipient, Rule};
pub use crate::extract::{Candidates, Extractor, Find, Kind, Located, Seen, Stream, Syntax};
pub use crate::reason::{Reason, SettingError};
pub use crate::url::{
    AllowedUrl, Allowlist, Difference, Part, Readings, Rfc3986, Url, UrlError, Urlsplit,
    UrlsplitError,
};
