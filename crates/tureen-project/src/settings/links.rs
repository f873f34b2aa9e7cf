//! The `[links]` table of `tureen.toml`.

use std::path::PathBuf;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use tureen_address::Url;

use crate::Error;
use crate::site::parse_base;

/// The options of `tureen links --broken`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct LinkSettings {
    /// The site's address.
    #[serde(deserialize_with = "base")]
    pub base: Option<Url>,
    /// The site's top folder. In a file of settings it is written from that file's folder.
    pub root: Option<PathBuf>,
    /// Whether `/about` also finds `about.html`.
    pub clean_urls: Option<bool>,
    /// The URLs that are not checked. A `*` stands for any text.
    pub ignore: Vec<String>,
    /// Whether a link is broken if it
    /// [lacks the site's prefix](crate::site::Reason::MissingPrefix).
    pub require_prefix: Option<bool>,
}

impl LinkSettings {
    /// These settings with `flags` winning over them. The URLs that either ignores are ignored.
    #[must_use]
    pub fn overlaid(&self, flags: &LinkSettings) -> LinkSettings {
        LinkSettings {
            base: flags.base.clone().or_else(|| self.base.clone()),
            root: flags.root.clone().or_else(|| self.root.clone()),
            clean_urls: flags.clean_urls.or(self.clean_urls),
            ignore: [&self.ignore[..], &flags.ignore].concat(),
            require_prefix: flags.require_prefix.or(self.require_prefix),
        }
    }

    /// These settings for a run on `paths`. The root and the base describe one site, so they are
    /// dropped if a path lies outside it.
    #[must_use]
    #[doc(hidden)]
    pub fn for_paths(&self, paths: &[impl AsRef<std::path::Path>]) -> LinkSettings {
        let Some(root) = &self.root else { return self.clone() };
        let root = root.canonicalize().unwrap_or_else(|_| root.clone());
        let mut real_paths = paths.iter().filter_map(|path| path.as_ref().canonicalize().ok());
        match real_paths.all(|path| path.starts_with(&root)) {
            true => self.clone(),
            false => LinkSettings { base: None, root: None, ..self.clone() },
        }
    }

    pub(crate) fn ignored(&self) -> Result<GlobSet, Error> {
        let mut set = GlobSetBuilder::new();
        for pattern in &self.ignore {
            // `?`, brackets and braces are too common in URLs to be syntax.
            let mut glob = pattern.split('*').map(globset::escape).collect::<Vec<_>>().join("*");
            while glob.contains("**") {
                glob = glob.replace("**", "*");
            }
            set.add(
                GlobBuilder::new(&glob).backslash_escape(false).build().map_err(Error::invalid)?,
            );
        }
        set.build().map_err(Error::invalid)
    }
}

fn base<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Url>, D::Error> {
    let base = parse_base(&String::deserialize(deserializer)?);
    base.map(Some).map_err(|error| D::Error::custom(format_args!("the base is not valid: {error}")))
}
