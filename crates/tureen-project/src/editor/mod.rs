//! The command line's answers for text that is open in an editor and may not be saved. The language
//! server is built on this. It is not stable.

mod changes;
mod format;
mod watch;

use std::cell::OnceCell;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tureen_core::check::Diagnostic;
use tureen_core::check::assist::{self, Change};
use tureen_core::{Dialect, Document};

pub use self::format::Formatted;
use self::watch::Watch;
use crate::site::{Follower, Target};
use crate::{Baseline, Error, Finder, Loader, Settings, SettingsFinder};

/// What the user chose for all files, as with `--config` and `--dialect`.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// The file of settings to take in place of the nearest.
    pub config: Option<PathBuf>,
    /// The dialect to take, whatever names, settings or content say.
    pub dialect: Option<Dialect>,
}

/// The settings of one file, as they were when it was made.
#[derive(Debug)]
pub struct FileSettings {
    path: Option<PathBuf>,
    dialect: Option<Dialect>,
    settings: Arc<Settings>,
    fault: Option<String>,
    is_excluded: bool,
    baseline: Option<Baseline>,
    baseline_fault: Option<String>,
    watch: Watch,
}

impl FileSettings {
    /// For the file at `path`, which need not exist. Text that has no name yet has the settings of
    /// `folder`. Settings that cannot be used give the defaults, and a [fault](Self::fault).
    pub fn read(path: Option<&Path>, folder: &Path, choices: &Choices) -> FileSettings {
        let name = path.map_or_else(|| folder.join("-"), Path::to_owned);
        let mut watch = Watch::of_settings(&name, choices.config.as_deref());
        let finder = choices.config.as_deref().map(SettingsFinder::with_file).transpose();
        let found = finder.and_then(|finder| {
            let finder = Arc::new(finder.unwrap_or_default());
            let settings = finder.for_name(&name)?;
            let finder = Finder::new().settings(finder).force_exclude(true);
            Ok((settings, path.is_some_and(|path| finder.excludes(path))))
        });
        let fault = found.as_ref().err().map(Error::to_string);
        let (settings, is_excluded) = found.unwrap_or_default();
        let baseline = settings.check.baseline.as_ref().map(|path| {
            watch.add(path.clone());
            Baseline::read(path)
        });
        let baseline_fault = baseline.as_ref().and_then(|it| Some(it.as_ref().err()?.to_string()));
        let baseline = baseline.and_then(Result::ok);
        let (path, dialect) = (path.map(Path::to_owned), choices.dialect);
        FileSettings {
            path,
            dialect,
            settings,
            fault,
            is_excluded,
            baseline,
            baseline_fault,
            watch,
        }
    }

    /// Why the settings or their baseline cannot be used, and what is done meanwhile.
    pub fn fault(&self) -> Option<String> {
        let (fault, effect) = match (&self.fault, &self.baseline_fault) {
            (Some(fault), _) => (fault, "the default rules are checked and nothing is formatted"),
            (_, Some(fault)) => (fault, "the baseline hides nothing"),
            _ => return None,
        };
        Some(format!("{fault}; until that is mended, {effect}"))
    }

    /// Whether a file that they come from has changed, come or gone.
    pub fn are_stale(&self) -> bool {
        self.watch.has_changed()
    }

    fn loader(&self) -> Loader {
        let loader = self.dialect.into_iter().fold(Loader::default(), Loader::dialect);
        loader.with_settings(&self.settings)
    }
}

/// One version of a file's text. Whatever is asked of it is worked out once.
#[derive(Debug)]
pub struct Snapshot {
    settings: Arc<FileSettings>,
    document: Document,
    unsupported: Option<Error>,
    diagnostics: OnceCell<Vec<Diagnostic>>,
}

impl Snapshot {
    /// Parses text, which the editor has decoded, so that a `<meta charset>` has no bearing.
    ///
    /// # Errors
    ///
    /// If the text passes a limit.
    pub fn parse(settings: Arc<FileSettings>, text: String) -> Result<Snapshot, Error> {
        let loader = settings.loader().encoding("utf-8")?;
        let name = settings.path.as_deref().unwrap_or(Path::new(""));
        let document = loader.parse_file(name, text.into_bytes())?;
        let unsupported = loader.require_supported(name, &document).err();
        Ok(Snapshot { settings, document, unsupported, diagnostics: OnceCell::new() })
    }

    /// The parsed text.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The error for a file in a language that cannot be checked, unless it is excluded anyway.
    pub fn unsupported(&self) -> Option<&Error> {
        self.unsupported.as_ref().filter(|_| !self.settings.is_excluded)
    }

    /// What `tureen check --force-exclude` reports.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.diagnostics.get_or_init(|| {
            if self.settings.is_excluded || self.unsupported.is_some() {
                return Vec::new();
            }
            let found = self.settings.settings.check.checker().check(&self.document);
            match (&self.settings.baseline, &self.settings.path) {
                (Some(baseline), Some(path)) => baseline.filter(path, &self.document, found),
                _ => found,
            }
        })
    }

    /// What `tureen check --fix` changes.
    ///
    /// # Errors
    ///
    /// If the file may not be changed, or the result passes a limit.
    pub fn fix_all(&self) -> Result<Vec<Change>, Error> {
        let checker = self.settings_for_change()?.check.checker();
        let fixed = checker.fix(&self.document).map_err(Error::invalid)?;
        Ok(changes::between(self.document.source(), fixed.source()))
    }

    fn settings_for_change(&self) -> Result<&Settings, Error> {
        match (&self.settings.fault, &self.unsupported) {
            (Some(fault), _) => Err(Error::invalid(fault)),
            _ if self.settings.is_excluded => Err(Error::invalid(crate::LeftOut::Excluded)),
            (_, Some(unsupported)) => Err(Error::invalid(unsupported)),
            _ => Ok(&self.settings.settings),
        }
    }

    /// The URLs that lead to the web or to a file that exists, and where. With a cursor, only the
    /// one that it is on.
    pub fn links(&self, cursor: Option<usize>) -> Vec<(Range<usize>, Target)> {
        let (urls, settings) = (assist::urls(&self.document), &self.settings);
        let follower = Follower::new(settings.path.as_deref(), &settings.settings, urls.base);
        let has_cursor =
            |span: &Range<usize>| cursor.is_none_or(|it| span.start <= it && it <= span.end);
        let wanted = urls.all.into_iter().filter(|(span, _)| has_cursor(span));
        wanted.filter_map(|(span, url)| Some((span, follower.follow(&url)?))).collect()
    }

    /// A page that a link leads to, as it is saved.
    ///
    /// # Errors
    ///
    /// If it cannot be read.
    pub fn open_linked(&self, path: &Path) -> Result<Document, Error> {
        self.settings.loader().open(path)
    }
}
