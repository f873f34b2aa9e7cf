//! The links that lead to no file or no element of their site.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use globset::GlobSet;
use percent_encoding::percent_decode_str;
use tureen_address::Url;
use tureen_core::{Document, Link, NodeId};

use super::addresses::Sites;
use super::anchors::{self, Anchors};
use super::served::{self, Files, Miss, Reason};
use super::spared::Spared;
use crate::report::printable_url;
use crate::{Error, FileKind, Finder, LinkSettings, Loader};

/// The address of a site that was given none. No real link can have this host.
pub(super) const NOWHERE: &str = "https://site.invalid/";

/// Calls `report` with each broken link in the pages of `folder`, and with its file and document.
/// With `base`, the site's address, absolute links to the site are checked too.
///
/// # Errors
///
/// At the first file that cannot be read. [`LinkChecker`] lets you go on after one.
pub fn broken_links(
    folder: &Path,
    base: Option<Url>,
    report: impl FnMut(&Path, &Document, &BrokenLink<'_>),
) -> Result<(), Error> {
    let sites = Sites::new(&[folder], Some(folder), base)?;
    LinkChecker::new(sites, Loader::default()).check_folder(folder, Finder::new(), report)
}

/// A link that leads nowhere, and why. It prints as words for people.
#[derive(Debug)]
pub struct BrokenLink<'d> {
    link: Link<'d>,
    resolved: Option<Url>,
    miss: Miss,
}

impl<'d> BrokenLink<'d> {
    /// The link, with its place in the page.
    pub fn link(&self) -> &Link<'d> {
        &self.link
    }

    /// The URL to show: resolved if the site has an address, and otherwise as the page has it.
    pub fn url(&self) -> &str {
        self.resolved.as_ref().map_or_else(|| self.link.value(), Url::as_str)
    }

    /// What is wrong with it.
    pub fn reason(&self) -> Reason {
        self.miss.reason
    }

    /// What it was probably meant to say: the name of the file or folder that is missing, the
    /// fragment with its `#`, or the path with the site's prefix.
    pub fn suggestion(&self) -> Option<&str> {
        self.miss.suggestion.as_deref()
    }
}

impl fmt::Display for BrokenLink<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", printable_url(self.url()), self.reason())?;
        self.suggestion()
            .map_or(Ok(()), |meant| write!(f, "; did you mean {}?", printable_url(meant)))
    }
}

/// Checks the links of one page after another. Threads can share it.
///
/// It remembers the files that it has looked at, so make a new one after they change.
#[derive(Debug)]
pub struct LinkChecker {
    sites: Sites,
    files: Files,
    ignored: GlobSet,
    requires_prefix: bool,
}

impl LinkChecker {
    /// `loader` reads the pages in which fragments are looked for.
    pub fn new(sites: Sites, loader: Loader) -> LinkChecker {
        let files = Files::new(loader, false);
        LinkChecker { sites, files, ignored: GlobSet::empty(), requires_prefix: false }
    }

    /// Follows `clean_urls`, `ignore` and `require_prefix`. The root and the base are for [`Sites`].
    ///
    /// # Errors
    ///
    /// If the patterns to ignore are too large to compile.
    pub fn with_settings(self, settings: &LinkSettings) -> Result<LinkChecker, Error> {
        Ok(LinkChecker {
            sites: self.sites,
            files: Files::new(self.files.loader().clone(), settings.clean_urls == Some(true)),
            ignored: settings.ignored()?,
            requires_prefix: settings.require_prefix == Some(true),
        })
    }

    /// Calls `report` with each broken link in the pages that `finder` takes from `folder`.
    ///
    /// # Errors
    ///
    /// At the first file that cannot be read. [`LinkChecker::check`] lets you go on after one.
    pub fn check_folder(
        &self,
        folder: &Path,
        finder: Finder,
        mut report: impl FnMut(&Path, &Document, &BrokenLink<'_>),
    ) -> Result<(), Error> {
        let mut check = |path: &Path| -> Result<(), Error> {
            let document = self.files.loader().open(path)?;
            let document = document.for_editing()?;
            for broken in self.check(Some(path), &document)? {
                report(path, &document, &broken?);
            }
            Ok(())
        };
        for path in finder.packed(false).walk(folder)? {
            let path = path?;
            check(&path).map_err(|error| error.in_file(&path))?;
        }
        Ok(())
    }

    /// The broken links of the page at `path`, in source order. A link whose target cannot be read
    /// gives an error in its place.
    ///
    /// Give the document [for editing](Document::for_editing), in which the URLs of a template are
    /// whole. A page with no path stands for the front page of the root.
    ///
    /// # Errors
    ///
    /// If the page is in none of the sites.
    pub fn check<'d>(
        &self,
        path: Option<&Path>,
        document: &'d Document,
    ) -> Result<Vec<Result<BrokenLink<'d>, Error>>, Error> {
        let place = self.sites.place(path)?.ok_or(Error::NoSite)?;
        let base = match self.sites.base() {
            Some(base) => base.clone(),
            None => Url::parse(NOWHERE).map_err(Error::invalid)?,
        };
        let (site, address) = place.addresses(&base, self.sites.is_one_file());
        let own_anchors = LazyCell::new(|| Anchors::of(document));
        let outside_templates: LazyCell<HashSet<NodeId>, _> =
            LazyCell::new(|| document.root().descendants().map(|node| node.id()).collect());
        let spared = LazyCell::new(|| Spared::of(document));
        let judge = |link: Link<'d>| {
            let url = link.parse_url().ok()?;
            let name = url.fragment().and_then(anchors::name_in);
            let miss = match served::path_in(&site, &url) {
                None => Ok(self.missing_prefix(place.root, &site, &link, &url)?),
                Some(_) if url.path() == address.path() => {
                    // What a `<template>` refers to may exist only once a script has used it.
                    let name = name.filter(|name| !is_view_of_svg(&place.path, name))?;
                    let miss = missing_fragment(&own_anchors, name)?;
                    Ok(outside_templates.contains(&link.element().id()).then_some(miss)?)
                }
                Some(path) => self.miss_at(place.root, path, name).transpose()?,
            };
            if self.ignores(&link, &url) || spared.contains(link.span().start) {
                return None;
            }
            let resolved = self.sites.base().is_some().then_some(url);
            Some(miss.map(|miss| BrokenLink { link, resolved, miss }))
        };
        let links = document.links_at(&address);
        Ok(links.filter(|link| is_fetched_as_written(document, link)).filter_map(judge).collect())
    }

    fn miss_at(&self, root: &Path, path: &str, name: Option<&str>) -> Result<Option<Miss>, Error> {
        let file = match self.files.served(root, path) {
            Ok(file) => file,
            Err(miss) => return Ok(Some(miss)),
        };
        let Some(name) = name.filter(|name| names_element(&file, name)) else { return Ok(None) };
        let anchors = self.files.anchors(&file).map_err(|cause| {
            Error::Invalid(format!("cannot look for #{name} in /{path}: {cause}"))
        })?;
        Ok(missing_fragment(&anchors, name))
    }

    /// For a link that leaves the site. One that names its host, or climbs out with `..`, means to.
    fn missing_prefix(&self, root: &Path, site: &Url, link: &Link<'_>, url: &Url) -> Option<Miss> {
        let is_from_top = link.value().starts_with('/') && !link.value().starts_with("//");
        if !self.requires_prefix || !is_from_top || url.host() != site.host() {
            return None;
        }
        let path = url.path().strip_prefix('/')?;
        self.files.served(root, path).ok()?;
        Some(Miss { reason: Reason::MissingPrefix, suggestion: Some([site.path(), path].concat()) })
    }

    fn ignores(&self, link: &Link<'_>, url: &Url) -> bool {
        let with_fragment = format!("{}#{}", url.path(), url.fragment().unwrap_or_default());
        let whole = self.sites.base().map(|_| url.as_str());
        let spellings = [link.value(), url.path(), &with_fragment].into_iter().chain(whole);
        spellings.into_iter().any(|spelling| self.ignored.is_match(spelling))
    }
}

fn missing_fragment(anchors: &Anchors, name: &str) -> Option<Miss> {
    (!anchors.has(name)).then(|| Miss {
        reason: Reason::MissingFragment,
        suggestion: anchors.nearest(name).map(|meant| format!("#{meant}")),
    })
}

/// A base is only the start of other URLs, and `href="{{ url }}"` is not known until it is rendered.
fn is_fetched_as_written(document: &Document, link: &Link<'_>) -> bool {
    // In `href="{{ url"` the syntax never ends, and it is still no file's name.
    let has_opener = || ["{{", "{%", "<%", "<?"].iter().any(|opener| link.raw().contains(opener));
    link.element().name() != "base" && !document.has_template_syntax(link.span()) && !has_opener()
}

/// Other formats have fragments of their own, such as `#page=2`.
fn names_element(file: &Path, name: &str) -> bool {
    FileKind::is_plain_page(file) || is_svg(file) && !is_view_of_svg(file, name)
}

/// `#svgView(…)` and media fragments such as `#xywh=0,0,8,8` choose a part of the picture.
///
/// <https://www.w3.org/TR/SVG2/linking.html#SVGFragmentIdentifiers>
fn is_view_of_svg(file: &Path, name: &str) -> bool {
    is_svg(file) && percent_decode_str(name).any(|byte| matches!(byte, b'(' | b'='))
}

fn is_svg(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
}
