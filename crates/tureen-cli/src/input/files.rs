//! From the paths that the user gave to the list of inputs.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use ignore::overrides::{Override, OverrideBuilder};
use tureen::Parser;
use tureen_archive::{Format, Kind};

use crate::outcome::{Failure, Result};

const TEXT_EXTENSIONS: [&str; 15] = [
    "txt", "text", "md", "markdown", "rst", "adoc", "log", "csv", "tsv", "json", "jsonl", "ndjson",
    "yaml", "yml", "toml",
];

/// What a command does with its inputs, which decides the files that it takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Read,
    ReadWithText,
    Rewrite,
}

impl Purpose {
    /// The records that it takes from an archive.
    pub fn kinds(self) -> &'static [Kind] {
        match self {
            Purpose::ReadWithText => &[Kind::Html, Kind::PageText, Kind::Text],
            Purpose::Read | Purpose::Rewrite => &[Kind::Html, Kind::PageText],
        }
    }
}

pub enum Input {
    Stdin,
    File(PathBuf),
    /// Something in a folder that could not be listed, and why.
    Unlisted(PathBuf, String),
    /// A folder that holds no file to take.
    Empty(PathBuf),
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Input::Stdin => f.write_str("-"),
            Input::File(path) | Input::Unlisted(path, _) | Input::Empty(path) => {
                path.display().fmt(f)
            }
        }
    }
}

impl Input {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Input::File(path) => Some(path),
            _ => None,
        }
    }

    /// The size, if it is a regular file.
    pub fn length(&self) -> Option<u64> {
        self.path()?.metadata().ok().filter(|it| it.is_file()).map(|it| it.len())
    }
}

/// Whether the name is that of a page that is not compressed.
pub fn is_plain_page(path: &Path) -> bool {
    Format::of_path(path) == Some(Format::Page) && !is_packed(path)
}

/// Whether the name is that of an archive or of a compressed file.
pub fn is_packed(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
        || Format::of_path(path).is_some_and(|format| format != Format::Page)
}

pub fn is_url(path: &Path) -> bool {
    (path.starts_with("http:") || path.starts_with("https:")) && !path.exists()
}

pub fn is_style_sheet(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("css"))
}

/// Whether the name is that of a text file, compressed or not.
pub fn is_text(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let name = name.strip_suffix(".gz").unwrap_or(&name);
    name.rsplit_once('.').is_some_and(|(_, extension)| TEXT_EXTENSIONS.contains(&extension))
}

/// Reads a page. A file over the size limit is not read, and a pipe only up to it.
pub fn read(path: &Path, parser: &Parser, limit: usize) -> Result<Vec<u8>> {
    let unreadable = |error: io::Error| Failure::from_system(&error);
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    parser.check_size(length)?;
    let mut bytes = Vec::with_capacity(length as usize);
    let most = (limit as u64).min(u32::MAX.into()) + 1;
    file.take(most).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

pub fn list(paths: &[PathBuf], globs: &[String], purpose: Purpose) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for path in paths {
        if path.as_os_str() == "-" {
            inputs.push(Input::Stdin);
        } else if path.is_dir() {
            let before = inputs.len();
            inputs.extend(walk(path, compile(path, globs)?, purpose));
            if inputs.len() == before {
                inputs.push(Input::Empty(path.clone()));
            }
        } else {
            inputs.push(Input::File(path.clone()));
        }
    }
    if paths.is_empty() {
        inputs.push(Input::Stdin);
    }
    Ok(inputs)
}

fn compile(folder: &Path, globs: &[String]) -> Result<Override> {
    let mut builder = OverrideBuilder::new(folder);
    builder.case_insensitive(true).map_err(Failure::new)?;
    for glob in globs {
        builder.add(glob).map_err(Failure::new)?;
    }
    builder.build().map_err(Failure::new)
}

fn walk(folder: &Path, globs: Override, purpose: Purpose) -> impl Iterator<Item = Input> {
    // Outside a repository, a `.gitignore` above the folder is about something else.
    let in_repository = folder
        .canonicalize()
        .is_ok_and(|folder| folder.ancestors().any(|above| above.join(".git").exists()));
    let walker = WalkBuilder::new(folder)
        .ignore(false)
        .require_git(in_repository)
        .parents(in_repository)
        .git_global(in_repository)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(move |entry| match entry.file_type() {
            Some(kind) if kind.is_dir() => !globs.matched(entry.path(), true).is_ignore(),
            _ => is_chosen(entry.path(), &globs, purpose),
        })
        .build();
    walker.filter_map(move |entry| match entry {
        Ok(entry) => {
            let kind = entry.file_type()?;
            let is_file = kind.is_file() || kind.is_symlink() && !entry.path().is_dir();
            is_file.then(|| Input::File(entry.into_path()))
        }
        Err(error) => Some(Input::Unlisted(folder.to_owned(), error.to_string())),
    })
}

fn is_chosen(path: &Path, globs: &Override, purpose: Purpose) -> bool {
    if purpose == Purpose::Rewrite && is_packed(path) {
        return false;
    }
    let verdict = globs.matched(path, false);
    let is_taken =
        Format::of_path(path).is_some() || purpose == Purpose::ReadWithText && is_text(path);
    verdict.is_whitelist() || verdict.is_none() && is_taken
}
