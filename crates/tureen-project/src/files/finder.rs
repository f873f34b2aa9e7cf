//! From the paths that a user names to the files to work on.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tureen_core::UnsupportedLanguage;

use super::distinct;
use super::globs::Globs;
use super::walk::Walk;
use crate::system;
use crate::{Error, SettingsFinder};

/// One line of a [listing](Finder::list).
#[derive(Debug)]
#[non_exhaustive]
pub enum Entry {
    /// A path that was named and is no folder. It need not exist.
    Named(PathBuf),
    /// A file that was taken from a folder.
    Found(PathBuf),
    /// A path that the user may expect to be taken, and why it is not.
    LeftOut(PathBuf, LeftOut),
    /// A folder that was named and holds no file to take.
    Empty(PathBuf),
    /// A folder that cannot be listed.
    Unlisted(PathBuf, Error),
    /// A `tureen.toml` that cannot be used. Its folders were listed as if there were none.
    BadSettings(Error),
}

/// Why a path is not taken. It prints as words for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LeftOut {
    /// It is named as a template, and nothing says whether to [take those](Finder::templates).
    Template,
    /// It is named as a file in a language that is not supported.
    Unsupported(UnsupportedLanguage),
    /// It is a FIFO, a socket or a device, which may never come to an end.
    NotRegular,
    /// It is a symbolic link that leads [out of the folders](Finder::links_out).
    LinkOut,
    /// It was named, but the settings [exclude it](Finder::force_exclude).
    Excluded,
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            LeftOut::Template => f.write_str("it is a template"),
            LeftOut::Unsupported(language) => language.fmt(f),
            LeftOut::NotRegular => f.write_str("it is not a regular file"),
            LeftOut::LinkOut => f.write_str("it is a symbolic link that leads out of the folder"),
            LeftOut::Excluded => f.write_str("the settings exclude it"),
        }
    }
}

/// Lists the pages and archives of a folder. Hidden and git-ignored files are skipped.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Finder {
    globs: Vec<String>,
    pub(super) takes_text: bool,
    pub(super) skips_packed: bool,
    pub(super) takes_templates: Option<bool>,
    pub(super) settings: Option<Arc<SettingsFinder>>,
    forces_exclude: bool,
    takes_once: bool,
    skips_links_out: bool,
}

impl Finder {
    /// Takes pages and archives, compressed or not.
    pub fn new() -> Finder {
        Finder::default()
    }

    /// Takes the files that match these instead, in any letter case. `!GLOB` leaves some out. A
    /// glob spells the path from the folder, or from the current folder.
    pub fn globs(mut self, globs: impl IntoIterator<Item = impl Into<String>>) -> Finder {
        self.globs = globs.into_iter().map(Into::into).collect();
        self
    }

    /// Whether to take [`FileKind::Text`](crate::FileKind::Text) too. It is off by default.
    pub fn text(mut self, takes_text: bool) -> Finder {
        self.takes_text = takes_text;
        self
    }

    /// Whether to take archives and compressed files. Turn it off in order to rewrite files.
    pub fn packed(mut self, takes_packed: bool) -> Finder {
        self.skips_packed = !takes_packed;
        self
    }

    /// Whether to take the usual file names of every dialect too, such as `.html.erb` and `.vue`.
    /// This wins over the settings.
    pub fn templates(mut self, takes_templates: bool) -> Finder {
        self.takes_templates = Some(takes_templates);
        self
    }

    /// Follows `include`, `exclude` and `templates` in the settings of each folder.
    pub fn settings(mut self, settings: Arc<SettingsFinder>) -> Finder {
        self.settings = Some(settings);
        self
    }

    /// Whether `exclude` also holds for the paths that are named to [`Finder::list`].
    pub fn force_exclude(mut self, forces_exclude: bool) -> Finder {
        self.forces_exclude = forces_exclude;
        self
    }

    /// Whether [`Finder::list`] gives a file only once, however many paths and symbolic links lead
    /// to it. Turn it on in order to rewrite files.
    #[doc(hidden)]
    pub fn once(mut self, takes_once: bool) -> Finder {
        self.takes_once = takes_once;
        self
    }

    /// Whether [`Finder::list`] takes a symbolic link in a folder that leads out of all the paths
    /// that were named. Turn it off in order to write files.
    #[doc(hidden)]
    pub fn links_out(mut self, takes_links_out: bool) -> Finder {
        self.skips_links_out = !takes_links_out;
        self
    }

    /// The files below `folder`, ordered by name. A part that cannot be listed gives an error in
    /// its place, and the rest follows. [`Finder::list`] also tells what is left out.
    ///
    /// # Errors
    ///
    /// If a glob is not valid.
    pub fn walk(
        &self,
        folder: &Path,
    ) -> Result<impl Iterator<Item = Result<PathBuf, Error>> + use<>, Error> {
        let walk = Walk::new(self.clone(), Arc::new(Globs::new(&self.globs)?), folder);
        Ok(walk.filter_map(|entry| match entry {
            Entry::Named(path) | Entry::Found(path) => Some(Ok(path)),
            Entry::Unlisted(path, error) => {
                Some(Err(Error::Io(std::io::Error::other(error.in_file(&path)))))
            }
            Entry::BadSettings(error) => Some(Err(error)),
            Entry::LeftOut(..) | Entry::Empty(_) => None,
        }))
    }

    /// All that the files and folders among `paths` stand for, in their order.
    ///
    /// # Errors
    ///
    /// If a glob is not valid.
    pub fn list(&self, paths: &[impl AsRef<Path>]) -> Result<Vec<Entry>, Error> {
        let globs = Arc::new(Globs::new(&self.globs)?);
        let mut entries = Vec::new();
        for path in paths.iter().map(AsRef::as_ref) {
            if self.excludes(path) {
                entries.push(Entry::LeftOut(path.to_owned(), LeftOut::Excluded));
            } else if system::is_dir(path) {
                let before = entries.len();
                entries.extend(Walk::new(self.clone(), globs.clone(), path));
                let is_taken = |it: &Entry| matches!(it, Entry::Found(_) | Entry::Unlisted(..));
                if !entries[before..].iter().any(is_taken) {
                    entries.push(Entry::Empty(path.to_owned()));
                }
            } else {
                entries.push(Entry::Named(path.to_owned()));
            }
        }
        if self.skips_links_out {
            distinct::leave_links_out(&mut entries, paths);
        }
        Ok(if self.takes_once { distinct::each_once(entries) } else { entries })
    }

    /// Whether [`Finder::force_exclude`] leaves out a path that is named. It need not exist.
    pub fn excludes(&self, path: &Path) -> bool {
        let settings = self.settings.as_ref().filter(|_| self.forces_exclude);
        settings.is_some_and(|settings| settings.excludes(path))
    }
}
