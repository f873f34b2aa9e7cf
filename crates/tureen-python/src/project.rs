//! Files and folders as the command line sees them: their kinds, settings and broken links.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use tureen::project::site::{self, LinkChecker, Sites};
use tureen::project::{self, Entry, FileKind, Finder, Hints, LinkSettings, Loader, SettingsFinder};
use tureen::{Case, Dialect, LineEnds, Parser, Quotes, UnsupportedLanguage, Whitespace};

use crate::document::Document;
use crate::errors::{bad_option, detached, detached_for_input, from_project};
use crate::input::encoding_label;
use crate::names::named;
use crate::parse::{Options, check_url};
use crate::value::value;

/// Parse a file as the command line does, by its name: XHTML as XHTML, a style sheet as the content
/// of a `style` element, and `.gz` unzipped. The options are those of `parse`.
///
/// dialect: the file's language, as `--dialect` names it, whatever its name or content shows.
///
/// Raises `OSError` if it cannot be read, and `ValueError` for an archive; see `read_archive`.
#[pyfunction]
#[pyo3(signature = (path, /, *, url=None, encoding=None, scripting=false, max_size=None, dialect=None))]
pub fn parse_file(
    py: Python<'_>,
    path: PathBuf,
    url: Option<String>,
    encoding: Option<&str>,
    scripting: bool,
    max_size: Option<usize>,
    dialect: Option<&str>,
) -> PyResult<Document> {
    check_url(url.as_deref())?;
    let hints = Hints::of_file(&path).with_dialect(named("dialect", dialect)?);
    let loader = Loader::default().max_size(max_size.unwrap_or(Parser::DEFAULT_MAX_SIZE));
    let bytes =
        detached_for_input(py, || loader.read(&path))?.map_err(|it| from_project(py, it, &path))?;
    let encoding = encoding.map(|label| encoding_label(py, label));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let language = UnsupportedLanguage::of_file_name(&name).filter(|_| dialect.is_none());
    let refusal = language.map(|it| it.to_string());
    let given = Options { url, encoding, scripting, max_size, refusal, ..Options::default() };
    given.for_reading(hints).parse(py, &bytes, false)
}

/// What a file's name says that it is: `page`, `style-sheet`, `text`, `archive` or `None`.
#[pyfunction]
#[pyo3(signature = (path, /))]
pub fn file_kind(path: PathBuf) -> Option<&'static str> {
    FileKind::of(path).map(FileKind::name)
}

/// The pages and archives that the command line takes from a folder, following `tureen.toml`.
///
/// templates: also take the usual file names of every dialect. `None` leaves it to the settings.
/// globs: take these files instead, as `--glob` does.
#[pyfunction]
#[pyo3(signature = (folder, /, *, templates=None, globs=None))]
pub fn find_files(
    py: Python<'_>,
    folder: PathBuf,
    templates: Option<bool>,
    globs: Option<Vec<String>>,
) -> PyResult<Vec<PathBuf>> {
    let mut finder = Finder::new().globs(globs.unwrap_or_default()).settings(Arc::default());
    if let Some(takes_templates) = templates {
        finder = finder.templates(takes_templates);
    }
    let list = || -> Result<_, project::Error> {
        folder.read_dir()?;
        let files = finder.list(&[&folder])?.into_iter().filter_map(|entry| match entry {
            Entry::Found(path) => Some(Ok(path)),
            Entry::Unlisted(path, error) => Some(Err(project::Error::InFile(path, error.into()))),
            Entry::BadSettings(error) => Some(Err(error)),
            _ => None,
        });
        files.collect()
    };
    detached(py, list)?.map_err(|error| from_project(py, error, &folder))
}

/// The name of a file's language, such as `Razor`, if it is one that the command line refuses to
/// check or change. So do the methods of a document from `parse_file`, unless it is given a dialect.
#[pyfunction]
#[pyo3(signature = (path, /))]
pub fn unsupported_language(py: Python<'_>, path: PathBuf) -> PyResult<Option<&'static str>> {
    let loader = Loader::default();
    match detached_for_input(py, || loader.require_supported(&path, &loader.open(&path)?))? {
        Ok(()) => Ok(None),
        Err(project::Error::Unsupported(language)) => Ok(Some(language.name())),
        Err(error) => Err(from_project(py, error, &path)),
    }
}

value! {
    /// A link that leads nowhere. Its place is that of the URL, in the bytes of its file.
    placed struct BrokenLink {
        /// The file that holds it.
        path: String,
        /// The URL: resolved if a base was given, and otherwise as the page has it.
        url: String,
        /// `missing-file`, `missing-fragment`, `outside-folder` or `missing-prefix`.
        reason: String,
        /// The reason in words.
        message: String,
        /// The name, `#fragment` or path that was probably meant, if there is a near one.
        suggestion: Option<String>,
    }
}

/// The links in a folder's pages that lead to no file or no element, as `tureen links --broken`.
///
/// base: the site's address, with which absolute links to the site are checked too.
/// templates: also check the files that have the usual names of a dialect.
/// dialect: the language of every page, as `--dialect` names it.
/// clean_urls: `/about` also finds `about.html`.
/// ignore: URLs that are not checked; a `*` stands for any text.
/// require_prefix: a link is broken if it lacks the path of `base` and would work with it.
/// globs: the files to check, as for `find_files`. `["*.{html,css}"]` takes the style sheets too.
#[pyfunction]
#[pyo3(signature = (
    folder, /, *, base=None, templates=false, dialect=None, clean_urls=false, ignore=None,
    require_prefix=false, globs=None,
))]
#[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
pub fn broken_links(
    py: Python<'_>,
    folder: PathBuf,
    base: Option<&str>,
    templates: bool,
    dialect: Option<&str>,
    clean_urls: bool,
    ignore: Option<Vec<String>>,
    require_prefix: bool,
    globs: Option<Vec<String>>,
) -> PyResult<Vec<BrokenLink>> {
    let parse =
        |base| site::parse_base(base).map_err(|why| bad_option(format!("base {base:?}: {why}")));
    let (base, mut found) = (base.map(parse).transpose()?, Vec::new());
    let loader =
        named("dialect", dialect)?.map_or_else(Loader::default, |it| Loader::default().dialect(it));
    let mut settings = LinkSettings::default();
    (settings.clean_urls, settings.require_prefix) = (Some(clean_urls), Some(require_prefix));
    settings.ignore = ignore.unwrap_or_default();
    let outcome = detached(py, || {
        let sites = Sites::new(&[&folder], Some(&folder), base)?;
        let checker = LinkChecker::new(sites, loader).with_settings(&settings)?;
        let finder = Finder::new().globs(globs.unwrap_or_default()).templates(templates);
        checker.check_folder(&folder, finder, |path, page, broken| {
            let span = broken.link().span();
            let position = page.position(span.start);
            found.push(BrokenLink {
                path: path.to_string_lossy().into(),
                url: broken.url().into(),
                reason: broken.reason().code().into(),
                message: broken.reason().to_string(),
                suggestion: broken.suggestion().map(Into::into),
                start: span.start,
                end: span.end,
                line: position.line(),
                column: position.column(),
            });
        })
    })?;
    outcome.map(|()| found).map_err(|error| from_project(py, error, &folder))
}

/// What a `tureen.toml` sets, as keyword arguments: `document.format(**settings.format)`.
#[pyclass(module = "tureen", frozen)]
pub struct Settings(Arc<project::Settings>);

/// A dictionary of the keywords that are set.
macro_rules! keywords {
    ($py:expr, $($name:ident = $value:expr),* $(,)?) => {{
        let keywords = PyDict::new($py);
        $(if let Some(value) = $value {
            keywords.set_item(stringify!($name), value)?;
        })*
        Ok(keywords)
    }};
}

#[pymethods]
impl Settings {
    /// The file that they are from, or `None` if there is none.
    #[getter]
    fn path(&self) -> Option<PathBuf> {
        self.0.path().map(Into::into)
    }

    /// The keywords for `Document.format`.
    #[getter]
    fn format<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let fmt = &self.0.fmt;
        keywords!(
            py,
            verbatim_blocks = Some(&fmt.verbatim.blocks).filter(|names| !names.is_empty()),
            verbatim_classes = Some(&fmt.verbatim.classes).filter(|names| !names.is_empty()),
            width = fmt.width,
            indent = fmt.indent,
            tabs = fmt.tabs,
            format_css = fmt.format_css,
            format_json = fmt.format_json,
            whitespace = fmt.whitespace.map(Whitespace::name),
        )
    }

    /// The keywords for `Document.scrub`.
    #[getter]
    fn scrub<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let scrub = &self.0.scrub;
        keywords!(
            py,
            verbatim_blocks = Some(&scrub.verbatim.blocks).filter(|names| !names.is_empty()),
            verbatim_classes = Some(&scrub.verbatim.classes).filter(|names| !names.is_empty()),
            minify = scrub.minify,
            case = scrub.case.map(Case::name),
            quotes = scrub.quotes.map(Quotes::name),
            tidy_tags = scrub.tidy_tags,
            close_tags = scrub.close_tags,
            collapse_whitespace = scrub.collapse_whitespace,
            strip_comments = scrub.strip_comments,
            minify_css = scrub.minify_css,
            minify_json = scrub.minify_json,
            keep_optional_tags = scrub.keep_optional_tags,
            line_ends = scrub.line_ends.map(LineEnds::name),
        )
    }

    /// The keywords for `Document.check` and `Document.fix`.
    #[getter]
    fn check<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let check = &self.0.check;
        let codes = |rules: &[tureen::check::Rule]| {
            (!rules.is_empty()).then(|| Vec::from_iter(rules.iter().map(|rule| rule.code())))
        };
        let severity = check.severity.iter().map(|(rule, level)| (rule.code(), level.name()));
        let severity = std::collections::BTreeMap::from_iter(severity);
        keywords!(
            py,
            severity = (!severity.is_empty()).then_some(severity),
            attributes = (!check.attributes.is_empty()).then_some(&check.attributes),
            strict = check.strict,
            ignore = codes(&check.ignore),
            enable = codes(&check.enable)
        )
    }

    /// The keywords for `broken_links`.
    #[getter]
    fn links<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let links = &self.0.links;
        keywords!(
            py,
            base = links.base.as_ref().map(|base| base.as_str()),
            templates = self.0.templates,
            dialect = self.dialect(),
            clean_urls = links.clean_urls,
            ignore = Some(&links.ignore).filter(|patterns| !patterns.is_empty()),
            require_prefix = links.require_prefix,
        )
    }

    /// The `dialect` for `parse_file`, or `None` if that is for the name and the content to decide.
    #[getter]
    fn dialect(&self) -> Option<&'static str> {
        self.0.dialect.map(Dialect::name)
    }

    /// Whether folders give their templates too.
    #[getter]
    fn templates(&self) -> bool {
        self.0.templates == Some(true)
    }

    /// Whether a warning should fail a page, as an error does.
    #[getter]
    fn deny_warnings(&self) -> bool {
        self.0.check.deny_warnings == Some(true)
    }

    fn __repr__(&self) -> String {
        match self.0.path() {
            Some(path) => format!("<Settings from {}>", path.display()),
            None => "<Settings from no file>".to_owned(),
        }
    }
}

/// The settings for a file or a folder, from the nearest `tureen.toml` in it or above it.
///
/// Raises `ValueError`, with the line, if that has a key or a value that is not known.
#[pyfunction]
#[pyo3(signature = (path, /))]
pub fn find_settings(py: Python<'_>, path: PathBuf) -> PyResult<Settings> {
    let finder = SettingsFinder::new();
    let found = if path.is_dir() { finder.for_folder(&path) } else { finder.for_file(&path) };
    found.map(Settings).map_err(|error| from_project(py, error, &path))
}
