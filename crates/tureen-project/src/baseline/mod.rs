//! The faults that a project has accepted for now, so that only new ones fail.
//!
//! A baseline counts each file's faults by their code and [place](place::Place). It holds no line
//! and no message, so it lasts when lines move and when the wording of a rule changes.

mod place;
mod run;

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use tureen_core::Document;
use tureen_core::check::Diagnostic;

use self::place::Place;
pub use self::run::{BaselineMode, BaselineReport, BaselineRun};
use crate::Error;
use crate::settings::real_path;
use crate::system::fs;

const VERSION: u64 = 1;

/// A code and a place.
type Fault = (String, Place);
/// How often one file has each fault.
type Counts = BTreeMap<Fault, usize>;

/// The file: a count for each path, code and place.
#[derive(Deserialize, Serialize)]
struct Stored {
    version: u64,
    files: BTreeMap<String, BTreeMap<String, BTreeMap<String, usize>>>,
}

/// A baseline file, as `tureen check --update-baseline` writes it.
///
/// ```no_run
/// use std::path::Path;
/// use tureen_project::{Baseline, Loader, SettingsFinder};
///
/// let path = Path::new("site/index.html");
/// let (page, settings) = (Loader::default().open(path)?, SettingsFinder::new().for_file(path)?);
/// let mut found = settings.check.checker().check(&page);
/// if let Some(baseline) = &settings.check.baseline {
///     found = Baseline::read(baseline)?.filter(path, &page, found);
/// }
/// # Ok::<(), tureen_project::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Baseline {
    /// The real path of the folder that holds it, from which its files are named.
    folder: PathBuf,
    files: BTreeMap<String, Counts>,
}

impl Baseline {
    /// Reads a baseline.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is no baseline, or is of a later version. The message has its
    /// path.
    pub fn read(path: &Path) -> Result<Baseline, Error> {
        let read = || Baseline::parse(path, &fs::read(path)?);
        read().map_err(|error| error.in_file(path))
    }

    fn empty(path: &Path) -> Result<Baseline, Error> {
        let folder = real_path(path)?.with_file_name("");
        Ok(Baseline { folder, files: BTreeMap::new() })
    }

    fn parse(path: &Path, bytes: &[u8]) -> Result<Baseline, Error> {
        /// Read by itself, as the rest of a later version may have any shape.
        #[derive(Deserialize)]
        struct Header {
            version: u64,
        }

        let text = encoding_rs::UTF_8.decode(bytes).0;
        let malformed = |error| Error::Invalid(format!("it is not a baseline: {error}"));
        let Header { version } = serde_json::from_str(&text).map_err(malformed)?;
        if version != VERSION {
            return Err(Error::Invalid(format!(
                "it is a baseline of version {version}, and this release reads version {VERSION}"
            )));
        }
        let stored: Stored = serde_json::from_str(&text).map_err(malformed)?;
        let mut baseline = Baseline::empty(path)?;
        for (name, by_code) in stored.files {
            let counts = baseline.files.entry(name).or_default();
            for (code, by_place) in by_code {
                for (place, count) in by_place {
                    let sum = counts.entry((code.clone(), Place::from(place))).or_default();
                    *sum = sum.saturating_add(count);
                }
            }
        }
        Ok(baseline)
    }

    fn to_json(&self) -> String {
        let mut stored = Stored { version: VERSION, files: BTreeMap::new() };
        for (name, counts) in &self.files {
            for ((code, place), &count) in counts.iter().filter(|(_, count)| **count > 0) {
                let by_code = stored.files.entry(name.clone()).or_default();
                by_code.entry(code.clone()).or_default().insert(place.to_string(), count);
            }
        }
        serde_json::to_string_pretty(&stored).expect("every key is a string") + "\n"
    }

    /// Those of a file's diagnostics that are new. The file need not exist.
    ///
    /// Equal faults cannot be told apart. So if there are more of them than the baseline counts,
    /// all of them are given.
    pub fn filter(
        &self,
        file: &Path,
        document: &Document,
        found: Vec<Diagnostic>,
    ) -> Vec<Diagnostic> {
        let known = real_path(file).ok().and_then(|file| self.files.get(&self.name_of(&file)));
        match known {
            Some(known) => Findings::new(document, found).into_new(known),
            None => found,
        }
    }

    /// The way from the baseline's folder to a file, with `/` on every system.
    fn name_of(&self, real_file: &Path) -> String {
        let (folder, file) = (self.folder.components(), real_file.components());
        let shared = folder.clone().zip(file.clone()).take_while(|(a, b)| a == b).count();
        let way = folder.skip(shared).map(|_| Component::ParentDir).chain(file.skip(shared));
        Vec::from_iter(way.map(|part| part.as_os_str().to_string_lossy())).join("/")
    }
}

/// One file's diagnostics, as a baseline sees them.
struct Findings {
    all: Vec<(Fault, Diagnostic)>,
    counts: Counts,
}

impl Findings {
    fn new(document: &Document, found: Vec<Diagnostic>) -> Findings {
        let fault = |it: &Diagnostic| (it.code().to_owned(), Place::of(document, it.span()));
        let all: Vec<_> = found.into_iter().map(|it| (fault(&it), it)).collect();
        let mut counts = Counts::new();
        for (fault, _) in &all {
            *counts.entry(fault.clone()).or_default() += 1;
        }
        Findings { all, counts }
    }

    fn into_new(self, known: &Counts) -> Vec<Diagnostic> {
        let is_new = |fault: &Fault| self.counts.get(fault) > known.get(fault);
        self.all.into_iter().filter(|(fault, _)| is_new(fault)).map(|(_, it)| it).collect()
    }
}
