//! The files that git ignores.
//!
//! The matching is the `ignore` crate's, but not the reading: that crate takes braces for a list of
//! choices and reports a pattern that it cannot compile. To git, braces are plain characters and
//! such a pattern matches nothing.
//!
//! <https://git-scm.com/docs/gitignore>

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::system::{self, fs, gitconfig_excludes_path};

/// The patterns that hold in one folder, weakest first. All paths here are canonical.
#[derive(Clone, Default)]
pub struct GitRules(Vec<Arc<(PathBuf, Gitignore)>>);

impl GitRules {
    /// The rules for the folder at which a walk starts.
    pub fn at(folder: &Path) -> GitRules {
        // Outside a repository, a `.gitignore` above the folder is about something else.
        let levels_up = folder.ancestors().position(is_repository).unwrap_or(0);
        let folders: Vec<_> = folder.ancestors().take(levels_up + 1).collect();
        folders.into_iter().rev().fold(GitRules::default(), |rules, folder| rules.inside(folder))
    }

    /// The rules for `folder`, given these for its parent.
    pub fn inside(&self, folder: &Path) -> GitRules {
        let mut rules = self.clone();
        let mut files = Vec::new();
        if is_repository(folder) {
            rules.0.clear();
            files.extend(gitconfig_excludes_path());
            files.push(git_folder(folder).join("info/exclude"));
        }
        files.push(folder.join(".gitignore"));
        let patterns = files.iter().filter_map(|file| read(file));
        rules.0.extend(patterns.map(|patterns| Arc::new((folder.to_owned(), patterns))));
        rules
    }

    /// Whether the path is ignored, or `None` if no pattern speaks of it.
    pub fn ignores(&self, path: &Path, is_folder: bool) -> Option<bool> {
        self.0.iter().rev().find_map(|rule| {
            let (folder, patterns) = &**rule;
            match patterns.matched(path.strip_prefix(folder).ok()?, is_folder) {
                Match::None => None,
                verdict => Some(verdict.is_ignore()),
            }
        })
    }
}

fn is_repository(folder: &Path) -> bool {
    system::exists(folder.join(".git"))
}

/// In a worktree or a submodule, `.git` is a file that names the folder.
fn git_folder(repository: &Path) -> PathBuf {
    let named_in = |file: &Path, label: &str| {
        let text = String::from_utf8(read_regular(file)?).ok()?;
        Some(file.parent()?.join(text.strip_prefix(label)?.trim()))
    };
    let dot_git = repository.join(".git");
    let own = named_in(&dot_git, "gitdir:").unwrap_or(dot_git);
    named_in(&own.join("commondir"), "").unwrap_or(own)
}

/// Opening a FIFO would wait for ever.
fn read_regular(file: &Path) -> Option<Vec<u8>> {
    system::is_file(file).then(|| fs::read(file).ok())?
}

fn read(file: &Path) -> Option<Gitignore> {
    let bytes = read_regular(file)?;
    let mut builder = GitignoreBuilder::new(".");
    builder.allow_unclosed_class(false);
    for line in bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&bytes).split(|&it| it == b'\n') {
        _ = builder.add_line(None, &as_glob(line.strip_suffix(b"\r").unwrap_or(line)));
    }
    builder.build().ok()
}

fn as_glob(line: &[u8]) -> String {
    let (mut glob, mut is_escaped) = (String::new(), false);
    for chunk in line.utf8_chunks() {
        for character in chunk.valid().chars() {
            if matches!(character, '{' | '}') && !is_escaped {
                glob.push('\\');
            }
            glob.push(character);
            is_escaped = character == '\\' && !is_escaped;
        }
        // A glob is UTF-8, so any byte outside ASCII has to stand in for one that is not.
        glob += &"[!\x01-\x7F]".repeat(chunk.invalid().len());
    }
    glob
}
