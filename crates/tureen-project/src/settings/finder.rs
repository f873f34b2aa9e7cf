//! The search for the settings of a file.

use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::editorconfig::EditorConfig;
use super::{FormatSettings, Settings};
use crate::Error;
use crate::files::folder_of;
use crate::memo::Memo;
use crate::system::{self, fs};

/// Finds the nearest `tureen.toml`, and reads each once. Make a new finder when one has changed.
#[derive(Debug, Default)]
pub struct SettingsFinder {
    /// The settings that hold everywhere, if the user named a file.
    chosen: Option<Arc<Settings>>,
    /// The canonical path of each absolute one, if there is such a folder.
    real_folders: Memo<PathBuf, Option<PathBuf>>,
    /// The `tureen.toml` that is nearest to each folder. All paths from here on are canonical.
    nearest: Memo<PathBuf, Option<PathBuf>>,
    /// What each file holds, or `None` if it cannot be used.
    read: Memo<PathBuf, Option<Arc<Settings>>>,
    editorconfigs: Memo<PathBuf, Arc<EditorConfig>>,
}

impl SettingsFinder {
    /// A finder that has read nothing yet.
    pub fn new() -> SettingsFinder {
        SettingsFinder::default()
    }

    /// A finder that takes this file of settings for every folder.
    ///
    /// # Errors
    ///
    /// As for [`Settings::read`].
    pub fn with_file(path: &Path) -> Result<SettingsFinder, Error> {
        let chosen = Some(Arc::new(Settings::read(path)?));
        Ok(SettingsFinder { chosen, ..SettingsFinder::default() })
    }

    /// The settings for a file, which need not exist so long as its folder does. They have its
    /// overrides, and what `.editorconfig` says where they are silent.
    ///
    /// # Errors
    ///
    /// As for [`SettingsFinder::for_folder`].
    pub fn for_file(&self, path: &Path) -> Result<Arc<Settings>, Error> {
        self.for_real_file(&folder_of(path)?.join(path.file_name().unwrap_or_default()))
    }

    /// As [`SettingsFinder::for_file`], for a name whose folder need not exist either.
    ///
    /// # Errors
    ///
    /// As for [`Settings::read`].
    pub fn for_name(&self, name: &Path) -> Result<Arc<Settings>, Error> {
        let real =
            |folder: &Path| self.real_folders.get(folder.into(), || fs::canonicalize(folder).ok());
        self.for_real_file(&real_path_by(name, real)?)
    }

    /// The settings in this folder or in the nearest above it, and otherwise the defaults.
    ///
    /// # Errors
    ///
    /// If the folder does not exist, or as for [`Settings::read`].
    pub fn for_folder(&self, folder: &Path) -> Result<Arc<Settings>, Error> {
        self.nearest(&fs::canonicalize(folder)?)
    }

    fn for_real_file(&self, file: &Path) -> Result<Arc<Settings>, Error> {
        let folder = file.parent().unwrap_or(file);
        let mut settings = self.nearest(folder)?.overridden(file);
        if settings.editorconfig != Some(false)
            && let Some(layout) = self.layout_for(file)
        {
            Arc::make_mut(&mut settings).fmt = layout.overlaid(&settings.fmt);
        }
        Ok(settings)
    }

    /// What `.editorconfig` says.
    fn layout_for(&self, real_file: &Path) -> Option<FormatSettings> {
        let folder = real_file.parent()?;
        self.editorconfigs.get(folder.into(), || EditorConfig::of(folder).into()).layout(real_file)
    }

    pub(super) fn editorconfig_sets_indent(&self, file: &Path) -> bool {
        let layout = real_path(file).ok().and_then(|file| self.layout_for(&file));
        layout.is_some_and(|layout| layout.indent.is_some() || layout.tabs.is_some())
    }

    pub(crate) fn nearest(&self, real_folder: &Path) -> Result<Arc<Settings>, Error> {
        if let Some(chosen) = &self.chosen {
            return Ok(chosen.clone());
        }
        let mut candidates = real_folder.ancestors().map(|above| above.join(Settings::FILE_NAME));
        let found =
            self.nearest.get(real_folder.into(), || candidates.find(|it| system::is_file(it)));
        let Some(path) = found else { return Ok(Arc::default()) };
        let read = || Settings::read(&path).map(Arc::new);
        // An error cannot be cloned, so each caller gets its own by reading again.
        self.read.get(path.clone(), || read().ok()).map_or_else(read, Ok)
    }

    /// Whether `exclude` matches a path or a folder above it. Settings that cannot be used exclude
    /// nothing; working on the file then tells what is wrong with them.
    pub(crate) fn excludes(&self, path: &Path) -> bool {
        let Ok(real) = real_path(path) else { return false };
        // A walk from the current folder never enters an excluded folder, whatever settings of its
        // own that has. So each such folder on the way is put to the settings above it.
        let current = fs::canonicalize(".").unwrap_or_default();
        let on_the_way = real.ancestors().skip(1).take_while(|it| !current.starts_with(it));
        let mut nested = on_the_way.filter(|it| system::is_file(it.join(Settings::FILE_NAME)));
        self.nearest_excludes(&real, system::is_dir(path))
            || self.chosen.is_none() && nested.any(|folder| self.nearest_excludes(folder, true))
    }

    fn nearest_excludes(&self, real: &Path, is_folder: bool) -> bool {
        let Ok(settings) = self.nearest(real.parent().unwrap_or(real)) else { return false };
        let Some(exclude) = &settings.exclude else { return false };
        let mut parts = settings.spell(real).ancestors().filter(|it| !it.as_os_str().is_empty());
        parts.next().is_some_and(|own| exclude.matches(own, is_folder))
            || parts.any(|folder| exclude.matches(folder, true))
    }
}

/// The path with as much of its folder made canonical as exists.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    real_path_by(path, |folder| fs::canonicalize(folder).ok())
}

fn real_path_by(path: &Path, real: impl Fn(&Path) -> Option<PathBuf>) -> io::Result<PathBuf> {
    let path = system::absolute(path)?;
    let is_name = |it: Component<'_>| matches!(it, Component::Normal(_));
    let skipped = usize::from(path.components().next_back().is_some_and(is_name));
    let real = path
        .ancestors()
        .skip(skipped)
        .find_map(|above| Some(real(above)?.join(path.strip_prefix(above).ok()?)));
    Ok(real.unwrap_or(path))
}
