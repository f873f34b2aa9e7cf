//! Where the links of one file lead, for an editor to open.

use std::path::{Path, PathBuf};

use tureen_address::Url;

use super::addresses::Sites;
use super::broken::NOWHERE;
use super::served::{self, Files};
use crate::files::folder_of;
use crate::{Loader, Settings};

/// The schemes that are handed to an editor to open. Others could start any program.
const OPENED_SCHEMES: [&str; 4] = ["https", "http", "mailto", "tel"];

/// Where a link leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Target {
    /// A file that exists, and the URL's fragment.
    File(PathBuf, Option<String>),
    /// A URL outside the project.
    Web(String),
}

/// Follows the links of one file.
#[derive(Debug)]
pub(crate) struct Follower {
    files: Files,
    /// The folders that may be the top of the site, the likeliest first.
    roots: Vec<Root>,
    /// For relative URLs when no root is set, as they may climb to any folder.
    whole_disk: Option<Root>,
    /// The page's `<base>`, if that is absolute.
    web_base: Option<Url>,
}

#[derive(Debug)]
struct Root {
    folder: PathBuf,
    site: Url,
    /// What the page's links resolve against.
    base: Url,
}

impl Follower {
    /// `base` is the `href` of the page's `<base>`.
    pub fn new(file: Option<&Path>, settings: &Settings, base: Option<String>) -> Follower {
        let root = |folder: &Path, site: Option<&Url>| {
            let site = site.cloned().or_else(|| Url::parse(NOWHERE).ok())?;
            let sites = Sites::new(&[folder], Some(folder), None).ok()?;
            let place = sites.place(Some(file?)).ok()??;
            let (site, page) = place.addresses(&site, false);
            let base = base.as_ref().and_then(|base| page.join(base).ok()).unwrap_or(page);
            Some(Root { folder: place.root.to_owned(), site, base })
        };
        let links = &settings.links;
        let mut roots =
            Vec::from_iter(links.root.as_ref().and_then(|it| root(it, links.base.as_ref())));
        let mut whole_disk = None;
        if let Some(folder) = file.and_then(|it| folder_of(it).ok()).filter(|_| roots.is_empty()) {
            roots.extend(in_project(&folder).iter().filter_map(|it| root(it, links.base.as_ref())));
            whole_disk = folder.ancestors().last().and_then(|top| root(top, None));
        }
        let files = Files::new(Loader::default(), links.clean_urls == Some(true));
        Follower { files, roots, whole_disk, web_base: base.and_then(|it| Url::parse(&it).ok()) }
    }

    /// A link to a place in the same page has no target.
    pub fn follow(&self, url: &str) -> Option<Target> {
        if url.starts_with('#') {
            return None;
        }
        let is_relative =
            !url.starts_with('/') && Url::parse(url).is_err() && self.web_base.is_none();
        let file = match &self.whole_disk {
            Some(whole_disk) if is_relative => self.file(whole_disk, url),
            _ => self.roots.iter().find_map(|root| self.file(root, url)),
        };
        file.or_else(|| {
            let url = match &self.web_base {
                Some(base) => base.join(url).ok()?,
                None if url.starts_with("//") => Url::parse(&format!("https:{url}")).ok()?,
                None => Url::parse(url).ok()?,
            };
            OPENED_SCHEMES.contains(&url.scheme()).then(|| Target::Web(url.as_str().to_owned()))
        })
    }

    fn file(&self, root: &Root, url: &str) -> Option<Target> {
        let url = root.base.join(url).ok()?;
        let file = self.files.served(&root.folder, served::path_in(&root.site, &url)?).ok()?;
        Some(Target::File(file.to_path_buf(), url.fragment().map(str::to_owned)))
    }
}

/// The folders from the project's top down to `folder`, or only that one if it is in no project.
fn in_project(folder: &Path) -> Vec<&Path> {
    let is_top =
        |it: &Path| [Settings::FILE_NAME, ".git"].iter().any(|name| it.join(name).exists());
    let above = folder.ancestors().position(is_top).unwrap_or(0);
    let mut folders: Vec<_> = folder.ancestors().take(above + 1).collect();
    folders.reverse();
    folders
}
