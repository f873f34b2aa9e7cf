//! Baselines over a whole run of `check`: comparing with them, and bringing them up to date.
//!
//! Invariant: a run changes only the entries that it can judge. Those of a file that it did not
//! check, or of a rule that was off, stay as they are.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tureen_core::Document;
use tureen_core::check::{Diagnostic, Rule};

use super::{Baseline, Counts, Findings};
use crate::report::printable;
use crate::settings::real_path;
use crate::system::{current_dir, fs};
use crate::{CheckSettings, Error, update_file};

/// What a run does with its baselines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum BaselineMode {
    /// Report the new faults, and write nothing.
    Compare,
    /// Report the new faults, and drop the entries of those that are gone.
    Prune,
    /// Accept all of today's faults, and no others. A missing baseline is made.
    Update,
}

/// The baselines that the files of one run name in their settings. Threads can share it.
#[derive(Debug)]
#[doc(hidden)]
pub struct BaselineRun {
    mode: BaselineMode,
    /// By real path, each with the reason if it cannot be used.
    open: Mutex<BTreeMap<PathBuf, Result<Open, String>>>,
}

#[derive(Debug)]
struct Open {
    /// The file as it was read, if there was one.
    bytes: Option<Vec<u8>>,
    before: Baseline,
    /// The entries that each checked file would have from now on.
    after: BTreeMap<String, Counts>,
    report: BaselineReport,
}

/// What became of one baseline. It prints as a line for people.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct BaselineReport {
    path: PathBuf,
    mode: BaselineMode,
    /// The faults that were not reported.
    hidden: usize,
    /// The known faults that were reported, as they look just like a new one.
    alike: usize,
    new: usize,
    gone: usize,
}

impl BaselineRun {
    /// A run that has read nothing yet.
    pub fn new(mode: BaselineMode) -> BaselineRun {
        BaselineRun { mode, open: Mutex::default() }
    }

    /// Those of a file's diagnostics that are to be reported. `settings` are those by which it was
    /// checked, and name its baseline, if it has one.
    ///
    /// # Errors
    ///
    /// As for [`Baseline::read`], and if there is no baseline to prune or update.
    pub fn filter(
        &self,
        settings: &CheckSettings,
        file: &Path,
        document: &Document,
        found: Vec<Diagnostic>,
    ) -> Result<Vec<Diagnostic>, Error> {
        let path = match (&settings.baseline, self.mode) {
            (Some(path), _) => path,
            (None, BaselineMode::Compare) => return Ok(found),
            (None, _) => {
                return Err(Error::invalid(
                    "there is no baseline to write: name it with --baseline, or with `baseline` \
                    under [check] in tureen.toml",
                ));
            }
        };
        let (real_baseline, real_file) = (real_path(path)?, real_path(file)?);
        let findings = Findings::new(document, found);
        let mut all = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        let open = match all.entry(real_baseline) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                place.insert(Open::read(path, self.mode).map_err(|it| it.in_file(path).to_string()))
            }
        };
        Ok(open.as_mut().map_err(Error::invalid)?.compare(settings, &real_file, findings))
    }

    /// Writes the baselines if the mode asks for that, and says what became of each.
    ///
    /// # Errors
    ///
    /// If one cannot be written, or has changed since it was read. The message has its path.
    pub fn finish(self) -> Result<Vec<BaselineReport>, Error> {
        let all = self.open.into_inner().unwrap_or_else(PoisonError::into_inner);
        all.into_values().flatten().map(Open::finish).collect()
    }
}

impl Open {
    fn read(path: &Path, mode: BaselineMode) -> Result<Open, Error> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
            Err(_) if mode != BaselineMode::Update => {
                return Err(Error::invalid(
                    "there is no such baseline; --update-baseline makes it",
                ));
            }
            bytes => bytes.ok(),
        };
        let before = match &bytes {
            Some(bytes) => Baseline::parse(path, bytes)?,
            None => Baseline::empty(path)?,
        };
        let report =
            BaselineReport { path: path.to_owned(), mode, hidden: 0, alike: 0, new: 0, gone: 0 };
        Ok(Open { bytes, before, after: BTreeMap::new(), report })
    }

    fn compare(
        &mut self,
        settings: &CheckSettings,
        real_file: &Path,
        findings: Findings,
    ) -> Vec<Diagnostic> {
        let (name, nothing) = (self.before.name_of(real_file), Counts::new());
        let known = self.before.files.get(&name).unwrap_or(&nothing);
        let (report, mut after) = (&mut self.report, known.clone());
        // Some rules are on in some dialects, whatever the settings say.
        let reported: HashSet<_> = findings.counts.keys().map(|(code, _)| code).collect();
        for (fault @ (code, _), count) in &mut after {
            let is_on = Rule::from_code(code).is_some_and(|rule| settings.is_on(rule));
            if is_on || reported.contains(code) {
                let left = findings.counts.get(fault).map_or(0, |&now| now.min(*count));
                report.gone = report.gone.saturating_add(*count - left);
                *count = left;
            }
        }
        let accepts_all = report.mode == BaselineMode::Update;
        for (fault, &count) in &findings.counts {
            let accepted = known.get(fault).map_or(0, |&known| known.min(count));
            report.new += count - accepted;
            if accepts_all {
                after.insert(fault.clone(), count);
            }
            match accepted == count || accepts_all {
                true => report.hidden += accepted,
                false => report.alike += accepted,
            }
        }
        self.after.insert(name, after);
        if accepts_all { Vec::new() } else { findings.into_new(known) }
    }

    fn finish(self) -> Result<BaselineReport, Error> {
        let Open { bytes, before: mut baseline, after, mut report } = self;
        let is_deleted = |name: &str| fs::exists(baseline.folder.join(name)).is_ok_and(|it| !it);
        baseline.files.retain(|name, counts| {
            let is_kept = after.contains_key(name) || !is_deleted(name);
            if !is_kept {
                report.gone = counts.values().fold(report.gone, |sum, &it| sum.saturating_add(it));
            }
            is_kept
        });
        baseline.files.extend(after);
        let written = match (report.mode, bytes) {
            (BaselineMode::Compare, _) => Ok(()),
            (_, None) => create(&report.path, &baseline.to_json()),
            (BaselineMode::Update, _) if report.gone == 0 && report.new == 0 => Ok(()),
            (BaselineMode::Prune, _) if report.gone == 0 => Ok(()),
            (_, Some(old)) => update_file(&report.path, &old, baseline.to_json().as_bytes()),
        };
        written.map_err(|error| error.in_file(&report.path))?;
        Ok(report)
    }
}

fn create(path: &Path, text: &str) -> Result<(), Error> {
    Ok(fs::File::create_new(path)?.write_all(text.as_bytes())?)
}

impl fmt::Display for BaselineReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let BaselineReport { mode, hidden, alike, new, gone, .. } = *self;
        let known = if mode == BaselineMode::Update { hidden + new } else { hidden };
        let plural = if known == 1 { "" } else { "s" };
        let below_here = current_dir().ok().and_then(|here| self.path.strip_prefix(here).ok());
        let path = printable(&below_here.unwrap_or(&self.path).to_string_lossy());
        write!(f, "{path}: {known} known fault{plural}")?;
        if alike > 0 {
            write!(f, "; {alike} more reported, as a new one looks the same")?;
        }
        if mode == BaselineMode::Update {
            write!(f, ", {new} of them new")?;
        }
        match (gone, mode) {
            (0, _) => Ok(()),
            (_, BaselineMode::Compare) => write!(f, "; {gone} gone, which --prune-baseline drops"),
            _ => write!(f, "; {gone} dropped"),
        }
    }
}
