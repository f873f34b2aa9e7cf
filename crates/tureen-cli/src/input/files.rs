//! From the paths that the user gave to the list of inputs.

use std::collections::BTreeSet;
use std::fmt;
use std::io::Write;
use std::path::{Path, PathBuf};

use tureen::project::report::printable;
use tureen::project::system::{self, fs, io};
use tureen::project::{Entry, Finder, LeftOut};

use super::Purpose;
use crate::outcome::{Result, counted};

/// What stands for standard input among the paths, and names it unless the user does.
pub const STDIN: &str = "-";

pub enum Input {
    /// With its name.
    Stdin(PathBuf),
    File {
        path: PathBuf,
        is_named: bool,
    },
    /// A path that gives no page, and what to warn of.
    Skipped(PathBuf, String),
    /// A folder that could not be listed, and why.
    Unlisted(PathBuf, String),
    /// What is wrong with a `tureen.toml` in a folder.
    BadSettings(String),
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().display().fmt(f)
    }
}

impl Input {
    pub fn name(&self) -> &Path {
        match self {
            Input::File { path, .. } => path,
            Input::Stdin(name) | Input::Skipped(name, _) | Input::Unlisted(name, _) => name,
            Input::BadSettings(_) => Path::new(""),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Input::File { path, .. } => Some(path),
            _ => None,
        }
    }

    /// The size, if it is a regular file.
    pub fn length(&self) -> Option<u64> {
        fs::metadata(self.path()?).ok().filter(|it| it.is_file()).map(|it| it.len())
    }
}

pub fn is_url(path: &Path) -> bool {
    (path.starts_with("http:") || path.starts_with("https:")) && !system::exists(path)
}

/// The inputs of a run, and the files that are only counted.
#[derive(Default)]
pub struct Listing {
    pub inputs: Vec<Input>,
    /// The named inputs that `--force-exclude` leaves out.
    pub excluded: Vec<Input>,
    templates: Vec<PathBuf>,
    unsupported: usize,
    languages: BTreeSet<&'static str>,
}

impl Listing {
    pub fn new(paths: &[PathBuf], stdin_name: &Path, finder: &Finder) -> Result<Listing> {
        let only_stdin = [PathBuf::from(STDIN)];
        let mut listing = Listing::default();
        for entry in finder.list(if paths.is_empty() { &only_stdin } else { paths })? {
            match entry {
                Entry::Named(path) | Entry::LeftOut(path, LeftOut::Excluded)
                    if path.as_os_str() == STDIN =>
                {
                    let is_excluded = stdin_name != STDIN && finder.excludes(stdin_name);
                    let list =
                        if is_excluded { &mut listing.excluded } else { &mut listing.inputs };
                    list.push(Input::Stdin(stdin_name.to_owned()));
                }
                entry => listing.add(entry),
            }
        }
        Ok(listing)
    }

    fn add(&mut self, entry: Entry) {
        let input = match entry {
            Entry::Named(path) => Input::File { path, is_named: true },
            Entry::Found(path) => Input::File { path, is_named: false },
            Entry::LeftOut(path, LeftOut::Excluded) => {
                return self.excluded.push(Input::File { path, is_named: true });
            }
            Entry::LeftOut(path, LeftOut::Template) => return self.templates.push(path),
            Entry::LeftOut(_, LeftOut::Unsupported(language)) => {
                self.unsupported += 1;
                self.languages.insert(language.name());
                return;
            }
            Entry::LeftOut(path, reason @ LeftOut::LinkOut) => {
                Input::Skipped(path, format!("skipped, as {reason}; name it to write through it"))
            }
            Entry::LeftOut(path, reason) => Input::Skipped(path, format!("skipped, as {reason}")),
            Entry::Empty(path) => Input::Skipped(
                path,
                "no files to read here; --glob chooses others, and hidden, git-ignored or excluded \
                files must be named"
                    .to_owned(),
            ),
            Entry::Unlisted(path, error) => Input::Unlisted(path, error.to_string()),
            Entry::BadSettings(error) => Input::BadSettings(error.to_string()),
            _ => return,
        };
        self.inputs.push(input);
    }

    /// Says what the folders hold that the user may have meant too.
    pub fn note_left_out(&self, purpose: Purpose) {
        if let Some(first) = self.templates.first() {
            let (such_as, them) = match self.templates.len() {
                1 => ("", "it"),
                _ => ("such as ", "them"),
            };
            _ = writeln!(
                io::stderr(),
                "tureen: note: left out {}, {such_as}{}; --templates takes {them}",
                counted(self.templates.len(), "template"),
                printable(&first.to_string_lossy()),
            );
        }
        if self.unsupported > 0 && purpose.needs_language() {
            _ = writeln!(
                io::stderr(),
                "tureen: note: skipped {} in a language that is not supported: {}",
                counted(self.unsupported, "file"),
                Vec::from_iter(self.languages.iter().copied()).join(", "),
            );
        }
    }
}
