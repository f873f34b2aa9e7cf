//! `tureen.toml`: its one schema, and what it says about each file.
//!
//! Invariant: a file that an earlier release accepted keeps its meaning. Keys are only added.

mod check;
mod editorconfig;
mod finder;
mod first;
mod links;
mod patterns;
mod tables;
mod verbatim;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use tureen_core::Dialect;

pub use self::check::CheckSettings;
pub use self::finder::SettingsFinder;
pub(crate) use self::finder::real_path;
pub use self::links::LinkSettings;
use self::patterns::Patterns;
use self::tables::by_name;
pub use self::tables::{FormatSettings, ScrubSettings};
pub use self::verbatim::VerbatimSettings;
use crate::Error;
use crate::files::folder_of;
use crate::system::fs;
use crate::toml_text::read_toml;

/// The content of a `tureen.toml`. A key that is not set is `None`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// The dialect of every page; see [`Loader::with_settings`](crate::Loader::with_settings).
    #[serde(deserialize_with = "by_name")]
    pub dialect: Option<Dialect>,
    /// See [`Finder::templates`](crate::Finder::templates).
    pub templates: Option<bool>,
    /// `[fmt]`
    pub fmt: FormatSettings,
    /// `[scrub]`
    pub scrub: ScrubSettings,
    /// `[check]`
    pub check: CheckSettings,
    /// `[links]`
    pub links: LinkSettings,
    /// It is handed on to `fmt` and `scrub`.
    verbatim: VerbatimSettings,
    include: Option<Patterns>,
    exclude: Option<Patterns>,
    overrides: Vec<Override>,
    editorconfig: Option<bool>,
    #[serde(skip)]
    path: Option<PathBuf>,
    /// The canonical folders from which globs may spell a path. The first that holds it counts.
    #[serde(skip)]
    roots: Vec<PathBuf>,
}

/// `[[overrides]]`: other settings for some files.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Override {
    files: Patterns,
    #[serde(default, deserialize_with = "by_name")]
    dialect: Option<Dialect>,
    #[serde(default)]
    fmt: FormatSettings,
    #[serde(default)]
    scrub: ScrubSettings,
    #[serde(default)]
    check: CheckSettings,
    #[serde(default)]
    verbatim: VerbatimSettings,
}

/// What `include` says about a file in a folder.
pub(crate) enum Included {
    No,
    /// It is in a folder that is included, from which the usual kinds of file are taken.
    IfUsual,
    Yes,
}

impl Settings {
    /// The name of the file of settings.
    pub const FILE_NAME: &str = "tureen.toml";

    /// Reads one file of settings.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or has a key or a value that is not known. The message has its path.
    pub fn read(path: &Path) -> Result<Settings, Error> {
        let mut settings: Settings = read_toml(path, |text| Ok(toml::from_str(text)?))?;
        settings.links.root = settings.links.root.map(|root| path.with_file_name("").join(root));
        let overrides = settings.overrides.iter_mut().map(|it| &mut it.check);
        for baseline in overrides.chain([&mut settings.check]).flat_map(|it| &mut it.baseline) {
            *baseline = path.with_file_name("").join(&*baseline);
        }
        settings.fmt.verbatim = settings.verbatim.clone();
        settings.scrub.verbatim = settings.verbatim.clone();
        for rule in &mut settings.overrides {
            rule.fmt.verbatim = rule.verbatim.clone();
            rule.scrub.verbatim = rule.verbatim.clone();
        }
        // A file that is kept apart, such as `ci/tureen.toml`, speaks of the current folder's files.
        let roots = [folder_of(path), fs::canonicalize(".")].into_iter().flatten();
        Ok(Settings { path: Some(path.to_owned()), roots: roots.collect(), ..settings })
    }

    /// The file that they were read from. The defaults have none.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// A canonical path as globs spell it.
    fn spell<'p>(&self, real_path: &'p Path) -> &'p Path {
        let below_root = self.roots.iter().find_map(|root| real_path.strip_prefix(root).ok());
        below_root.or(real_path.file_name().map(Path::new)).unwrap_or(Path::new(""))
    }

    /// Whether `exclude` matches this very path. The caller has looked at the folders above it.
    pub(crate) fn excludes(&self, real_path: &Path, is_folder: bool) -> bool {
        self.exclude.as_ref().is_some_and(|it| it.matches(self.spell(real_path), is_folder))
    }

    pub(crate) fn includes(&self, real_file: &Path) -> Included {
        self.include.as_ref().map_or(Included::IfUsual, |it| it.includes(self.spell(real_file)))
    }

    /// These settings with each override that is about the file laid over them, in order.
    fn overridden(self: Arc<Settings>, real_file: &Path) -> Arc<Settings> {
        let mut result = self.clone();
        for rule in self.overrides.iter().filter(|it| it.files.covers(self.spell(real_file))) {
            let settings = Arc::make_mut(&mut result);
            settings.dialect = rule.dialect.or(settings.dialect);
            settings.fmt = settings.fmt.overlaid(&rule.fmt);
            settings.scrub = settings.scrub.overlaid(&rule.scrub);
            settings.check = settings.check.overlaid(&rule.check);
        }
        result
    }
}
