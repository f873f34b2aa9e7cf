//! A folder as a static server serves it.
//!
//! Invariant: no file outside the folder is opened, and each inside is parsed at most once here.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use percent_encoding::percent_decode_str;
use tureen::Parser;
use tureen::address::Url;

use super::anchors::Anchors;
use crate::outcome::Failure;

const INDEX_NAMES: [&str; 2] = ["index.html", "index.htm"];

#[derive(Clone, Copy)]
pub enum Fault {
    MissingFile,
    MissingIndex,
    OutsideFolder,
    MissingFragment,
}

impl Fault {
    /// The code, and the words for people.
    pub fn describe(self) -> (&'static str, &'static str) {
        match self {
            Fault::MissingFile => ("missing-file", "no such file"),
            Fault::MissingIndex => ("missing-file", "the folder has no index.html"),
            Fault::OutsideFolder => ("outside-folder", "a symbolic link leads out of the site"),
            Fault::MissingFragment => ("missing-fragment", "no element has that id"),
        }
    }
}

/// Works each value out once, while jobs that want other values go on.
struct Memo<K, V>(Mutex<HashMap<K, Arc<OnceLock<V>>>>);

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let slot =
            self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        slot.get_or_init(make).clone()
    }
}

pub struct Files<'p> {
    parser: &'p Parser,
    served: Memo<(PathBuf, String), Result<Arc<Path>, Fault>>,
    anchors: Memo<Arc<Path>, Result<Arc<Anchors>, String>>,
}

impl<'p> Files<'p> {
    pub fn new(parser: &'p Parser) -> Files<'p> {
        Files { parser, served: Memo(Mutex::default()), anchors: Memo(Mutex::default()) }
    }

    /// The canonical file for a path that [`path_in`] gave.
    pub fn served(&self, root: &Path, path: &str) -> Result<Arc<Path>, Fault> {
        self.served.get((root.into(), path.into()), || serve(root, path).map(Arc::from))
    }

    pub fn anchors(&self, file: &Arc<Path>) -> Result<Arc<Anchors>, String> {
        let read = || -> Result<Anchors, Failure> {
            let unreadable = |error| Failure::from_system(&error);
            self.parser.check_size(file.metadata().map_err(unreadable)?.len())?;
            Ok(Anchors::of(&self.parser.parse_bytes(std::fs::read(file).map_err(unreadable)?)?))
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

fn serve(root: &Path, path: &str) -> Result<PathBuf, Fault> {
    let mut file = root.to_owned();
    for segment in path.split('/').filter(|segment| !segment.is_empty()) {
        file.push(file_name(segment).ok_or(Fault::MissingFile)?);
    }
    let confined = |file: PathBuf| match file.canonicalize() {
        Ok(real) if real.starts_with(root) => Ok(real),
        Ok(_) => Err(Fault::OutsideFolder),
        Err(_) => Err(Fault::MissingFile),
    };
    let file = confined(file)?;
    if file.is_dir() {
        let mut indexes = INDEX_NAMES.iter().map(|name| file.join(name));
        return confined(indexes.find(|index| index.is_file()).ok_or(Fault::MissingIndex)?);
    }
    if file.is_file() && !path.ends_with('/') { Ok(file) } else { Err(Fault::MissingFile) }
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
