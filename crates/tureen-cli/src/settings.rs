//! The nearest `tureen.toml`.
//!
//! A command's table has the same keys as its flags, and one struct holds both.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use serde::Deserialize;

use crate::commands::check::CheckSettings;
use crate::commands::{fmt, scrub};
use crate::input::Page;
use crate::outcome::{Failure, Result};

const FILE_NAME: &str = "tureen.toml";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub fmt: fmt::Options,
    pub scrub: scrub::Options,
    pub check: CheckSettings,
}

/// Reads each file once, however many pages it is for.
#[derive(Default)]
pub struct SettingsFinder(Mutex<HashMap<PathBuf, Arc<Settings>>>);

impl SettingsFinder {
    /// For standard input, the search starts in the current folder.
    pub fn nearest(&self, page: &Page<'_>) -> Result<Arc<Settings>> {
        let folder = page.path().and_then(Path::parent).unwrap_or(Path::new(""));
        let folder = Path::new(".").join(folder).canonicalize();
        let folder = folder.map_err(|error| Failure::from_system(&error))?;
        let found = folder.ancestors().map(|above| above.join(FILE_NAME)).find(|it| it.is_file());
        let Some(path) = found else { return Ok(Arc::default()) };
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(settings) = known.get(&path) {
            return Ok(settings.clone());
        }
        let settings = Arc::new(read(&path)?);
        known.insert(path, settings.clone());
        Ok(settings)
    }
}

fn read(path: &Path) -> Result<Settings> {
    let bytes = std::fs::read(path).map_err(|error| {
        Failure::new(format!("{}: {}", path.display(), Failure::from_system(&error)))
    })?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    toml::from_str(&text).map_err(|error| {
        let before = &text[..error.span().map_or(0, |span| span.start)];
        let line = before.matches('\n').count() + 1;
        Failure::new(format!("{}:{line}: {}", path.display(), error.message()))
    })
}
