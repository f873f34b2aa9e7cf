//! Folders as web sites: the address of each page, and the links that lead nowhere.
//!
//! ```no_run
//! tureen_project::site::broken_links("site".as_ref(), None, |path, _page, broken| {
//!     println!("{}: {} ({})", path.display(), broken.url(), broken.reason());
//! })?;
//! # Ok::<(), tureen_project::Error>(())
//! ```

mod addresses;
mod anchors;
mod broken;
#[cfg(not(target_os = "unknown"))] // Only the language server follows links.
mod follow;
mod moved;
mod near;
mod served;
mod spared;

pub(crate) use self::near::nearest;
pub use addresses::Sites;
#[doc(hidden)]
pub use addresses::parse_base;
pub use broken::{BrokenLink, LinkChecker, broken_links};
#[cfg(not(target_os = "unknown"))]
pub(crate) use follow::Follower;
#[doc(hidden)]
#[cfg(not(target_os = "unknown"))]
pub use follow::Target;
#[doc(hidden)]
pub use moved::OldHost;
pub use served::Reason;
