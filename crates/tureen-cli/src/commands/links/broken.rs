//! `tureen links --broken`

use std::io::{self, Write};
use std::path::PathBuf;

use tureen::address::Url;
use tureen::project::report::{Sarif, github_link};
use tureen::project::site::{BrokenLink, LinkChecker, Reason, Sites};
use tureen::project::{FileKind, LinkSettings, Loader};

use crate::input::{Inputs, Page, Purpose};
use crate::outcome::{Failure, Result, unless_closed};
use crate::pipeline::Output;
use crate::terminal::Stdout;

#[derive(clap::Args)]
#[group(id = "checking", requires = "broken")]
pub struct Options {
    /// With --broken: /about also finds about.html
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    clean_urls: Option<bool>,

    /// With --broken: do not check these URLs; a `*` stands for any text, as in '/api/*'
    #[arg(long, value_name = "PATTERN")]
    ignore: Vec<String>,

    /// With --broken: fail a link that lacks the path of --base, rather than warn of it
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", hide_possible_values = true)]
    require_prefix: Option<bool>,

    /// With --broken: how to print the links [default: short]
    #[arg(long, value_enum, conflicts_with = "json")]
    format: Option<Format>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// One line for each
    Short,
    /// Annotations for GitHub Actions
    Github,
    /// One SARIF 2.1.0 log for the whole run
    Sarif,
}

impl Options {
    pub fn run(
        &self,
        inputs: &Inputs,
        loader: &Loader,
        root: Option<PathBuf>,
        base: Option<Url>,
    ) -> Result<u8> {
        refuse_archives(inputs)?;
        let mut settings = self.settings(inputs, root, base)?;
        // The other path may belong to another site of the host, so unasked it is only a warning.
        let only_warns_of_prefix = settings.require_prefix.is_none();
        settings.require_prefix.get_or_insert(true);
        let sites = Sites::new(inputs.paths(), settings.root.as_deref(), settings.base.clone())?;
        let checker = LinkChecker::new(sites, loader.clone()).with_settings(&settings)?;
        let sarif = Sarif::of_links();
        let totals = inputs.each_page_for(Purpose::CheckLinks, loader, |page, out| {
            let document = page.document.for_editing()?;
            let mut found = Vec::new();
            let stands_at = page.path().or(inputs.stdin_filename());
            for outcome in checker.check(stands_at, &document)? {
                match outcome {
                    Ok(broken)
                        if only_warns_of_prefix && broken.reason() == Reason::MissingPrefix =>
                    {
                        out.note(place(page, &broken), format_args!("warning: {broken}"));
                    }
                    Ok(broken) => found.push(broken),
                    Err(error) => _ = out.report(page.name(), Err(error.into()))?,
                }
            }
            match self.format {
                Some(Format::Sarif) => sarif.add_links(page.name(), &document, &found),
                _ => found.iter().try_for_each(|it| self.print(page, it, inputs.json, out))?,
            }
            Ok(!found.is_empty())
        })?;
        if self.format == Some(Format::Sarif) {
            unless_closed(sarif.write(totals.failed == 0, Stdout::new()))?;
        }
        Ok(totals.status(totals.found == 0))
    }

    /// A run checks one site, so the settings are those of its first path.
    fn settings(
        &self,
        inputs: &Inputs,
        root: Option<PathBuf>,
        base: Option<Url>,
    ) -> Result<LinkSettings> {
        let mut flags = LinkSettings::default();
        (flags.root, flags.base) = (root, base);
        flags.clean_urls = self.clean_urls;
        flags.ignore = self.ignore.clone();
        flags.require_prefix = self.require_prefix;
        Ok(inputs.first_settings()?.links.for_paths(inputs.paths()).overlaid(&flags))
    }

    fn print(
        &self,
        page: &Page<'_>,
        broken: &BrokenLink<'_>,
        json: bool,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        if json {
            let mut row = super::row(page, broken.link(), broken.url(), out)?;
            row.text("reason", broken.reason().code())?;
            row.text("suggestion", broken.suggestion())?;
            return row.end_line();
        }
        match self.format {
            Some(Format::Github) => github_link(page.name(), &page.document, broken, out),
            _ => writeln!(out, "{}: {broken}", place(page, broken)),
        }
    }
}

fn refuse_archives(inputs: &Inputs) -> Result {
    let is_archive =
        |path: &&PathBuf| path.is_file() && FileKind::of(path) == Some(FileKind::Archive);
    let Some(archive) = inputs.paths().iter().find(is_archive) else { return Ok(()) };
    Err(Failure::new(format!("{}: --broken checks a folder, not an archive", archive.display())))
}

fn place(page: &Page<'_>, broken: &BrokenLink<'_>) -> String {
    format!("{}:{}", page.name(), page.document.position(broken.link().span().start))
}
