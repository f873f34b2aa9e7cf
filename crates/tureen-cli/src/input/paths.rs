//! The paths on the command line. On Windows no shell expands their wildcards, so we do.
//!
//! Only paths are expanded: in any other argument a `*` is a part of a selector or a pattern.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

#[derive(clap::Args)]
pub struct Paths {
    /// Files and folders; standard input if none, or for `-`
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[arg(skip)]
    expanded: OnceLock<Vec<PathBuf>>,
}

impl Paths {
    pub fn put_first(&mut self, path: PathBuf) {
        self.paths.insert(0, path);
        self.expanded.take();
    }
}

impl Deref for Paths {
    type Target = Vec<PathBuf>;

    fn deref(&self) -> &Vec<PathBuf> {
        if !cfg!(windows) {
            return &self.paths;
        }
        self.expanded.get_or_init(|| self.paths.iter().flat_map(|it| expand(it)).collect())
    }
}

/// What matches the `*`, `**` and `?` of a path. With no match it is the path itself, which is then
/// reported as one that cannot be read.
fn expand(path: &Path) -> Vec<PathBuf> {
    let options = glob::MatchOptions {
        case_sensitive: false,
        require_literal_separator: true,
        require_literal_leading_dot: true,
    };
    let pattern = path.to_str().filter(|it| it.contains(['*', '?']) && !path.exists());
    // To Windows a bracket is no wildcard, and routes have names such as `[id].html`.
    let matches = pattern.and_then(|it| glob::glob_with(&it.replace('[', "[[]"), options).ok());
    // A folder that cannot be listed is passed on, so that it is reported too.
    let or_folder = |it: glob::GlobResult| it.unwrap_or_else(|error| error.path().to_owned());
    let found: Vec<_> = matches.into_iter().flatten().map(or_folder).collect();
    if found.is_empty() { vec![path.to_owned()] } else { found }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wildcards_match_as_on_windows() {
        let folder = tempfile::tempdir().unwrap();
        let paths = |names: &[&str]| Vec::from_iter(names.iter().map(|it| folder.path().join(it)));
        std::fs::create_dir(folder.path().join("[id]")).unwrap();
        for file in paths(&["a.html", "b.HTML", ".c.html", "d.txt", "[id]/e.html"]) {
            std::fs::write(file, "").unwrap();
        }
        for (pattern, names) in [
            ("*.html", &["a.html", "b.HTML"][..]),
            ("[id]/?.html", &["[id]/e.html"]),
            ("**/e.*", &["[id]/e.html"]),
            ("*.css", &["*.css"]),
        ] {
            assert_eq!(expand(&folder.path().join(pattern)), paths(names), "{pattern}");
        }
    }
}
