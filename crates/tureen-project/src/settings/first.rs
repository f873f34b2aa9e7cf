//! A first `tureen.toml`, from what a project holds.
//!
//! It sets no `dialect`: each file's own name and content are the safer guide in a mixed project.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use tureen_core::Formatter;

use crate::site::{LinkChecker, Sites};
use crate::{Error, FileKind, Finder, LinkSettings, Loader, Settings, SettingsFinder};

/// Folders that by custom hold other people's files or a tool's output.
const NOT_OURS: [&str; 10] = [
    "node_modules",
    "bower_components",
    "vendor",
    "vendors",
    "third_party",
    "third-party",
    "site-packages",
    "htmlcov",
    "lcov-report",
    "_build",
];
/// Where the generators of static sites put what they build.
const BUILT_SITES: [&str; 10] = [
    "_site",
    "public",
    "site",
    "dist",
    "build",
    "out",
    "_build/html",
    "build/html",
    "docs/_build/html",
    "docs/build/html",
];
/// The indent is told from this many files, spread over the project.
const MOST_SAMPLED: usize = 200;

impl Settings {
    /// The text of a first `tureen.toml` for the project in `folder`. It takes the templates,
    /// excludes what is not the project's own, keeps its indent, and knows its site's clean URLs.
    ///
    /// # Errors
    ///
    /// If the folder cannot be listed.
    #[doc(hidden)]
    pub fn suggest(folder: &Path) -> Result<String, Error> {
        let all = Finder::new().packed(false).templates(true).walk(folder)?;
        let all: Vec<_> = all.collect::<Result<_, _>>()?;
        let exclusion = |file: &PathBuf| exclusion_for(file.strip_prefix(folder).ok()?);
        let excluded: BTreeSet<_> = all.iter().filter_map(exclusion).collect();
        let own: Vec<_> = all.into_iter().filter(|file| exclusion(file).is_none()).collect();

        let mut text =
            String::from("# The settings of tureen. Flags on the command line win over them.\n");
        if !own.iter().all(FileKind::is_plain_page) {
            text += "\n# In folders, take templates and components as well as pages.\ntemplates = true\n";
        }
        if !excluded.is_empty() {
            let list = Vec::from_iter(excluded).join("\", \"");
            text += &format!(
                "\n# These look generated, or like other people's.\nexclude = [\"{list}\"]\n"
            );
        }
        if let Some(line) = usual_indent(&own) {
            text += &format!("\n[fmt]\n# As in most of the files.\n{line}\n");
        }
        text += "\n[check]\n# Also the rules that are off by default.\nenable = [\"all\"]\n";
        if site_in(folder).is_some_and(|site| needs_clean_urls(&site)) {
            text += "\n[links]\n# The site links to /about for about.html.\nclean-urls = true\n";
        }
        Ok(text)
    }

    /// The folders to name so that a command reaches the pages of the project in `folder`: that
    /// folder if it gives any, and its built site if git or the settings leave that out.
    ///
    /// # Errors
    ///
    /// If the folder cannot be listed, or its settings cannot be used.
    #[doc(hidden)]
    pub fn suggest_folders(folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let finder = Finder::new().packed(false).settings(SettingsFinder::new().into());
        let taken: Vec<_> = finder.walk(folder)?.collect::<Result<_, _>>()?;
        let missed = site_in(folder).filter(|site| !taken.iter().any(|it| it.starts_with(site)));
        let own = (!taken.is_empty()).then(|| folder.to_owned());
        Ok(own.into_iter().chain(missed.filter(|site| site != folder)).collect())
    }
}

/// The glob that leaves a file out, if it is not the project's own.
fn exclusion_for(file: &Path) -> Option<&'static str> {
    let folder = NOT_OURS.into_iter().find(|name| file.iter().any(|part| part == *name));
    folder.or(file.to_string_lossy().ends_with(".min.html").then_some("*.min.html"))
}

/// The key for the commonest step from a line to a deeper one. Files about which `.editorconfig`
/// speaks have no vote, so that it stays in charge.
fn usual_indent(files: &[PathBuf]) -> Option<String> {
    let (loader, settings) = (Loader::default(), SettingsFinder::new());
    let mut votes = BTreeMap::<String, usize>::new();
    for file in files.iter().step_by(files.len() / MOST_SAMPLED + 1) {
        if settings.editorconfig_sets_indent(file) {
            continue;
        }
        let Ok(page) = loader.open(file) else { continue };
        let mut previous = "";
        for line in page.source().split(['\r', '\n']).filter(|it| !it.trim().is_empty()) {
            let indent = &line[..line.len() - line.trim_ascii_start().len()];
            let step = indent.strip_prefix(std::mem::replace(&mut previous, indent));
            let key = match step.filter(|_| line[indent.len()..].starts_with('<')) {
                Some("\t") => "tabs = true".to_owned(),
                Some(step)
                    if (1..=Formatter::MAX_INDENT).contains(&step.len())
                        && !step.contains('\t') =>
                {
                    format!("indent = {}", step.len())
                }
                _ => continue,
            };
            *votes.entry(key).or_default() += 1;
        }
    }
    votes.into_iter().max_by_key(|&(_, count)| count).map(|(key, _)| key)
}

fn site_in(project: &Path) -> Option<PathBuf> {
    let mut folders = BUILT_SITES.iter().map(|name| project.join(name)).chain([project.to_owned()]);
    folders.find(|folder| folder.join("index.html").is_file())
}

/// Whether fewer of the site's links are broken with clean URLs than without.
fn needs_clean_urls(site: &Path) -> bool {
    let count_broken = |clean_urls| -> Result<usize, Error> {
        let settings = LinkSettings { clean_urls: Some(clean_urls), ..LinkSettings::default() };
        let checker = LinkChecker::new(Sites::new(&[site], None, None)?, Loader::default());
        let mut count = 0;
        checker
            .with_settings(&settings)?
            .check_folder(site, Finder::new(), |_, _, _| count += 1)?;
        Ok(count)
    };
    count_broken(false)
        .is_ok_and(|plain| plain > 0 && count_broken(true).is_ok_and(|clean| clean < plain))
}
