//! Where each page stands: in which site's folder, and at what address.

use std::path::{Component, Path, PathBuf};

use percent_encoding::{AsciiSet, CONTROLS, percent_encode};
use tureen_address::Url;

use crate::files::folder_of;
use crate::{Error, FileKind};

/// What the URL parser would drop from a file's name, or take for syntax.
const IN_NAME: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'?').add(b'#').add(b'\\');

/// Reads the address of a page or a site.
///
/// # Errors
///
/// If it is no URL, or one against which links cannot be resolved.
#[doc(hidden)]
pub fn parse_base(text: &str) -> Result<Url, Error> {
    match Url::parse(text) {
        Ok(url) if url.join("a").is_ok() => Ok(url),
        Err(error) if !error.is_relative() => Err(Error::invalid(error)),
        _ => Err(Error::invalid("it must be absolute, such as https://shop.example/")),
    }
}

/// The sites that some files and folders belong to.
#[derive(Clone, Debug)]
pub struct Sites {
    base: Option<Url>,
    /// The folders that were given, outermost first. All paths here are canonical.
    folders: Vec<PathBuf>,
    /// The innermost folder that holds all the files that were named.
    around_files: Option<PathBuf>,
    root: Option<PathBuf>,
    is_one_file: bool,
}

/// A page's site, and its path in that.
pub struct Place<'a> {
    pub root: &'a Path,
    pub path: PathBuf,
    /// Whether the base is the address of the site, rather than that of the page.
    is_in_folder: bool,
}

impl Sites {
    /// Each folder among `paths` is a site, and the files among them share one. With `root`, that
    /// folder is the site of them all. `base` is the address of the site, or of a lone file.
    ///
    /// # Errors
    ///
    /// If `root` is no folder.
    pub fn new(
        paths: &[impl AsRef<Path>],
        root: Option<&Path>,
        base: Option<Url>,
    ) -> Result<Sites, Error> {
        let root = root.map(|root| {
            let canonical = root.canonicalize().ok().filter(|it| it.is_dir());
            let missing = || std::io::Error::new(std::io::ErrorKind::NotFound, "no such folder");
            canonical.ok_or_else(|| Error::Io(missing()).in_file(root))
        });
        let (folders, files): (Vec<&Path>, Vec<&Path>) =
            paths.iter().map(AsRef::as_ref).partition(|path| path.is_dir());
        let is_one_file = folders.is_empty() && files.len() <= 1;
        let mut folders: Vec<_> = folders.iter().filter_map(|it| it.canonicalize().ok()).collect();
        folders.sort_by_key(|folder| folder.components().count());
        let files = files.into_iter().filter(|file| file.is_file());
        let around_files = files.filter_map(|file| folder_of(file).ok()).reduce(|shared, next| {
            shared.ancestors().find(|it| next.starts_with(it)).unwrap_or(&shared).to_owned()
        });
        Ok(Sites { base, folders, around_files, root: root.transpose()?, is_one_file })
    }

    pub(super) fn base(&self) -> Option<&Url> {
        self.base.as_ref()
    }

    pub(super) fn is_one_file(&self) -> bool {
        self.is_one_file
    }

    /// The address of an archive's record: its own, or if that is no URL, the base.
    pub fn address_of_record(&self, record: &tureen_archive::Record) -> Option<Url> {
        record.url().and_then(|url| Url::parse(url).ok()).or_else(|| self.base.clone())
    }

    /// The address of the page at `path`, if there is a base. A page with no path, such as
    /// standard input, stands for the front page of the root.
    ///
    /// # Errors
    ///
    /// If the page is outside the root.
    pub fn address_of(&self, path: Option<&Path>) -> Result<Option<Url>, Error> {
        let Some(base) = &self.base else { return Ok(None) };
        let is_lone = self.folders.is_empty() && self.root.is_none();
        let place = if is_lone { None } else { self.place(path)? };
        Ok(Some(match place.filter(|place| place.is_in_folder) {
            Some(place) => below(&as_folder(base), &place.path),
            None => base.clone(),
        }))
    }

    pub(super) fn place<'a>(&'a self, path: Option<&Path>) -> Result<Option<Place<'a>>, Error> {
        let real = |given: &Path| Some(folder_of(given).ok()?.join(given.file_name()?));
        let Some(file) = path.and_then(real) else {
            let front = |root| Place { root, path: "index.html".into(), is_in_folder: true };
            return Ok(self.root.as_deref().map(front));
        };
        let within = |root: &'a Path, is_in_folder| {
            Some(Place { root, path: file.strip_prefix(root).ok()?.into(), is_in_folder })
        };
        if let Some(root) = &self.root {
            return within(root, true).map(Some).ok_or(Error::OutsideRoot);
        }
        let in_folder = self.folders.iter().find_map(|folder| within(folder, true));
        Ok(in_folder.or_else(|| within(self.around_files.as_deref()?, false)))
    }
}

impl Place<'_> {
    /// The addresses of the site and of the page.
    pub fn addresses(&self, base: &Url, is_only_page: bool) -> (Url, Url) {
        if is_only_page && !self.is_in_folder && base.path().ends_with(|it| it != '/') {
            return (base.join(".").unwrap_or_else(|_| base.clone()), base.clone());
        }
        let site = as_folder(base);
        let page = below(&site, &self.path);
        (site, page)
    }
}

/// `/docs`, `/docs/` and `/docs/index.html` all give `/docs/`.
fn as_folder(base: &Url) -> Url {
    let name = base.path().rsplit('/').next().unwrap_or_default();
    let is_folder = !name.is_empty() && FileKind::of(name) != Some(FileKind::Page);
    let folder = if is_folder { base.join(&format!("./{name}/")) } else { base.join(".") };
    folder.unwrap_or_else(|_| base.clone())
}

fn below(site: &Url, path: &Path) -> Url {
    let segment = |it: Component<'_>| {
        format!("/{}", percent_encode(it.as_os_str().as_encoded_bytes(), IN_NAME))
    };
    let relative: String = path.components().map(segment).collect();
    site.join(&format!(".{relative}")).unwrap_or_else(|_| site.clone())
}
