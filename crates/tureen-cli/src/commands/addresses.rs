//! Where each page stands: in which site's folder, and at what address.

use std::path::{Component, Path, PathBuf};

use percent_encoding::{AsciiSet, CONTROLS, percent_encode};
use tureen::address::Url;
use tureen::iter::Links;
use tureen_archive::Format;

use crate::input::Page;
use crate::outcome::{Failure, Result};

/// What the URL parser would drop from a file's name, or take for syntax.
const IN_NAME: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'?').add(b'#').add(b'\\');

pub fn parse_base(text: &str) -> std::result::Result<Url, String> {
    match Url::parse(text) {
        Ok(url) if url.join("a").is_ok() => Ok(url),
        Err(error) if !error.is_relative() => Err(error.to_string()),
        _ => Err("it must be absolute, such as https://shop.example/".to_owned()),
    }
}

pub struct Addresses {
    pub base: Option<Url>,
    /// The folders that were given, outermost first. All paths here are canonical.
    folders: Vec<PathBuf>,
    /// The innermost folder that holds all the files that were named.
    around_files: Option<PathBuf>,
    root: Option<PathBuf>,
}

/// A page's site, and its path in that.
pub struct Place<'a> {
    pub root: &'a Path,
    pub path: PathBuf,
    /// Whether `--base` is the address of the site, rather than that of the page.
    is_in_folder: bool,
}

impl Addresses {
    pub fn new(paths: &[PathBuf], root: Option<PathBuf>, base: Option<Url>) -> Result<Addresses> {
        let root = root.map(|root| {
            let canonical = root.canonicalize().ok().filter(|it| it.is_dir());
            canonical.ok_or_else(|| Failure::new(format!("{}: no such folder", root.display())))
        });
        let (folders, files): (Vec<_>, Vec<_>) = paths.iter().partition(|path| path.is_dir());
        let mut folders: Vec<_> = folders.iter().filter_map(|it| it.canonicalize().ok()).collect();
        folders.sort_by_key(|folder| folder.components().count());
        let files = files.into_iter().filter(|file| file.is_file());
        let around_files = files.filter_map(|file| folder_of(file)).reduce(|shared, next| {
            shared.ancestors().find(|it| next.starts_with(it)).unwrap_or(&shared).to_owned()
        });
        Ok(Addresses { base, folders, around_files, root: root.transpose()? })
    }

    pub fn links<'p>(&self, page: &'p Page<'_>) -> Result<Links<'p>> {
        Ok(match self.of(page)? {
            Some(address) => page.document.links_at(&address),
            None => page.document.links(),
        })
    }

    /// The page's own address, if it is known.
    pub fn of(&self, page: &Page<'_>) -> Result<Option<Url>> {
        if page.record().is_some() {
            return Ok(page
                .url()
                .and_then(|url| Url::parse(url).ok())
                .or_else(|| self.base.clone()));
        }
        let Some(base) = &self.base else { return Ok(None) };
        let is_lone = self.folders.is_empty() && self.root.is_none();
        let place = if is_lone { None } else { self.place(page)? };
        Ok(Some(match place.filter(|place| place.is_in_folder) {
            Some(place) => below(&as_folder(base), &place.path),
            None => base.clone(),
        }))
    }

    /// Standard input has a place only with `--root`, where it stands for the front page.
    pub fn place<'a>(&'a self, page: &Page<'_>) -> Result<Option<Place<'a>>> {
        let given = Path::new(page.input_name());
        let given = page.path().unwrap_or(given);
        let file = folder_of(given).zip(given.file_name()).map(|(folder, name)| folder.join(name));
        let Some(file) = file.filter(|_| given != "-") else {
            let front = |root| Place { root, path: "index.html".into(), is_in_folder: true };
            return Ok(self.root.as_deref().map(front));
        };
        let within = |root: &'a Path, is_in_folder| {
            Some(Place { root, path: file.strip_prefix(root).ok()?.into(), is_in_folder })
        };
        if let Some(root) = &self.root {
            return within(root, true)
                .map(Some)
                .ok_or_else(|| Failure::new("it is outside --root"));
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

fn folder_of(file: &Path) -> Option<PathBuf> {
    Path::new(".").join(file.parent()?).canonicalize().ok()
}

/// `/docs`, `/docs/` and `/docs/index.html` all give `/docs/`.
fn as_folder(base: &Url) -> Url {
    let name = base.path().rsplit('/').next().unwrap_or_default();
    let is_folder = !name.is_empty() && Format::of_path(Path::new(name)) != Some(Format::Page);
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
