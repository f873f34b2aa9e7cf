//! Noticing that settings have changed.
//!
//! The files are looked at again when asked. Not every editor can watch files, and none watches
//! those above its project's folder.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::Settings;

/// Two saves may fall within one tick of a disk's clock, so the content of a small file counts too.
const SMALL_FILE: u64 = 64 << 10;

/// Some files, which need not exist, as they were when they were added.
#[derive(Debug)]
pub struct Watch(Vec<(PathBuf, Option<State>)>);

#[derive(Debug, PartialEq)]
struct State {
    length: u64,
    modified: Option<SystemTime>,
    content: Option<Vec<u8>>,
}

impl State {
    fn of(path: &Path) -> Option<State> {
        let metadata = path.metadata().ok().filter(|it| it.is_file())?;
        let content = (metadata.len() <= SMALL_FILE).then(|| std::fs::read(path).ok()).flatten();
        Some(State { length: metadata.len(), modified: metadata.modified().ok(), content })
    }
}

impl Watch {
    /// Wherever settings for `file` are looked for. Call it before reading them, so that a change
    /// in between is not missed.
    pub fn of_settings(file: &Path, config: Option<&Path>) -> Watch {
        let mut watch = Watch(Vec::new());
        let real = crate::settings::real_path(file).unwrap_or_else(|_| file.to_owned());
        for folder in real.ancestors().skip(1) {
            watch.add(folder.join(Settings::FILE_NAME));
            watch.add(folder.join(".editorconfig"));
        }
        if let Some(config) = config {
            watch.add(config.to_owned());
        }
        watch
    }

    pub fn add(&mut self, path: PathBuf) {
        let state = State::of(&path);
        self.0.push((path, state));
    }

    pub fn has_changed(&self) -> bool {
        self.0.iter().any(|(path, state)| State::of(path) != *state)
    }
}
