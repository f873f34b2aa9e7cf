//! A folder as a static server serves it.
//!
//! Invariant: no file outside the folder is opened, and each inside is parsed at most once here.

use std::collections::HashSet;
use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use percent_encoding::percent_decode_str;
use tureen_address::Url;

use super::anchors::Anchors;
use super::near::nearest;
use crate::memo::Memo;
use crate::{Error, Loader};

const INDEX_NAMES: [&str; 2] = ["index.html", "index.htm"];

/// Why a link is broken. It prints as words for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// There is no such file.
    MissingFile,
    /// It leads to a folder that has no front page.
    MissingIndex,
    /// A symbolic link leads out of the site.
    OutsideFolder,
    /// The page is there, but no element has that id or name.
    MissingFragment,
    /// It starts with `/` and so leaves a site that is served below a path such as `/blog/`, but
    /// with that prefix it would lead to a file of the site.
    MissingPrefix,
}

impl Reason {
    /// A stable code: `missing-file`, `outside-folder`, `missing-fragment` or `missing-prefix`.
    pub fn code(self) -> &'static str {
        match self {
            Reason::MissingFile | Reason::MissingIndex => "missing-file",
            Reason::OutsideFolder => "outside-folder",
            Reason::MissingFragment => "missing-fragment",
            Reason::MissingPrefix => "missing-prefix",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Reason::MissingFile => "no such file",
            Reason::MissingIndex => "the folder has no index.html",
            Reason::OutsideFolder => "a symbolic link leads out of the site",
            Reason::MissingFragment => "no element has that id",
            Reason::MissingPrefix => "it lacks the site's prefix",
        })
    }
}

/// Why a link leads nowhere, and what it may have been meant to say.
#[derive(Clone, Debug)]
pub struct Miss {
    pub reason: Reason,
    pub suggestion: Option<String>,
}

impl From<Reason> for Miss {
    fn from(reason: Reason) -> Miss {
        Miss { reason, suggestion: None }
    }
}

/// The names in one folder.
#[derive(Debug, Default)]
struct Names {
    exact: HashSet<String>,
    in_lower_case: HashSet<String>,
}

impl Names {
    fn of(folder: &Path) -> Names {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let exact: HashSet<_> =
            entries.filter_map(|it| it.file_name().into_string().ok()).collect();
        Names { in_lower_case: exact.iter().map(|name| name.to_lowercase()).collect(), exact }
    }

    /// A laptop's disk may find such a name, and the server's will not.
    fn has_only_in_other_case(&self, name: &str) -> bool {
        !self.exact.contains(name) && self.in_lower_case.contains(&name.to_lowercase())
    }
}

#[derive(Debug)]
pub struct Files {
    loader: Loader,
    has_clean_urls: bool,
    served: Memo<(PathBuf, String), Result<Arc<Path>, Miss>>,
    names: Memo<PathBuf, Arc<Names>>,
    anchors: Memo<Arc<Path>, Result<Arc<Anchors>, String>>,
}

impl Files {
    pub fn new(loader: Loader, has_clean_urls: bool) -> Files {
        let (served, names, anchors) = Default::default();
        Files { loader, has_clean_urls, served, names, anchors }
    }

    /// The canonical file for a path that [`path_in`] gave.
    pub fn served(&self, root: &Path, path: &str) -> Result<Arc<Path>, Miss> {
        let serve = || match self.serve(root, path) {
            Err(miss) if self.has_clean_urls && !path.is_empty() && !path.ends_with('/') => {
                self.serve(root, &format!("{path}.html")).map_err(|_| miss)
            }
            outcome => outcome,
        };
        self.served.get((root.into(), path.into()), || serve().map(Arc::from))
    }

    fn serve(&self, root: &Path, path: &str) -> Result<PathBuf, Miss> {
        let mut file = root.to_owned();
        for segment in path.split('/').filter(|segment| !segment.is_empty()) {
            file = self.child(root, &file, &file_name(segment).ok_or(Reason::MissingFile)?)?;
        }
        let confined = |file: PathBuf| match file.starts_with(root) {
            true => Ok(file),
            false => Err(Miss::from(Reason::OutsideFolder)),
        };
        let file = confined(file)?;
        if file.is_dir() {
            let indexes = INDEX_NAMES.iter().map(|name| self.child(root, &file, name.as_ref()));
            return confined(
                indexes.flatten().find(|it| it.is_file()).ok_or(Reason::MissingIndex)?,
            );
        }
        if file.is_file() && !path.ends_with('/') {
            Ok(file)
        } else {
            Err(Reason::MissingFile.into())
        }
    }

    /// The canonical path of one entry of a canonical folder.
    fn child(&self, root: &Path, folder: &Path, name: &Path) -> Result<PathBuf, Miss> {
        let names = match folder.starts_with(root) {
            true => self.names.get(folder.into(), || Names::of(folder).into()),
            false => Arc::default(),
        };
        let text = name.to_string_lossy();
        let real = folder.join(name).canonicalize().ok();
        real.filter(|_| !names.has_only_in_other_case(&text)).ok_or_else(|| Miss {
            reason: Reason::MissingFile,
            suggestion: nearest(&text, names.exact.iter().map(String::as_str)).map(as_segment),
        })
    }

    pub fn loader(&self) -> &Loader {
        &self.loader
    }

    pub fn anchors(&self, file: &Arc<Path>) -> Result<Arc<Anchors>, String> {
        let read = || -> Result<Anchors, Error> {
            Ok(Anchors::of(&self.loader.open(file)?.for_reading()))
        };
        self.anchors.get(file.clone(), || read().map(Arc::new).map_err(|it| it.to_string()))
    }
}

/// The part of a URL's path below the site, if it is in the site. A site is taken to answer both
/// http and https.
pub fn path_in<'u>(site: &Url, url: &'u Url) -> Option<&'u str> {
    let is_web = |url: &Url| matches!(url.scheme(), "http" | "https");
    let is_same_scheme = site.scheme() == url.scheme() || is_web(site) && is_web(url);
    if !is_same_scheme || (site.host(), site.port()) != (url.host(), url.port()) {
        return None;
    }
    let mut rest = url.path().strip_prefix('/')?;
    for folder in site.path().split('/').skip(1).filter(|it| !it.is_empty()) {
        let (first, after) = rest.split_once('/').unwrap_or((rest, ""));
        percent_decode_str(first).eq(percent_decode_str(folder)).then_some(())?;
        rest = after;
    }
    Some(rest)
}

/// A segment names one entry of a folder: an escaped slash does not lead to another.
fn file_name(segment: &str) -> Option<PathBuf> {
    let bytes: Vec<u8> = percent_decode_str(segment).collect();
    #[cfg(unix)]
    let name = <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes);
    #[cfg(not(unix))]
    let name = std::ffi::OsString::from(String::from_utf8(bytes).ok()?);
    let is_one_name = Path::new(&name).components().eq([Component::Normal(&name)]);
    is_one_name.then(|| name.into())
}

/// A file's name as a link must write it. Only what a URL would read otherwise is escaped.
fn as_segment(name: &str) -> String {
    name.replace('%', "%25").replace('?', "%3F").replace('#', "%23").replace('\\', "%5C")
}
