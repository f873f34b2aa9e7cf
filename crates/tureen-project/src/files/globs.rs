//! The globs that choose among the files of a folder.

use std::path::{Component, Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::Error;

#[derive(Debug)]
pub struct Globs {
    globs: Vec<Glob>,
    current_folder: Option<PathBuf>,
}

#[derive(Debug)]
struct Glob {
    matcher: Gitignore,
    takes: bool,
    /// Whether it may spell the way to the folder too, as `site/vendor/**` does. A glob such as
    /// `**/build/**` may not, or it would match all of a site that lies below a `build`.
    may_name_folder: bool,
}

impl Globs {
    pub fn new(texts: &[String]) -> Result<Globs, Error> {
        let globs = texts.iter().map(|text| Glob::new(text)).collect::<Result<_, _>>();
        Ok(Globs {
            globs: globs.map_err(Error::invalid)?,
            current_folder: crate::system::current_dir().ok(),
        })
    }

    /// Whether some glob says which files to take, so that the usual ones are not.
    pub fn choose_files(&self) -> bool {
        self.globs.iter().any(|glob| glob.takes)
    }

    /// Whether the last glob that matches takes the path or leaves it out. `below` is the part of
    /// `path` below the folder that is being listed.
    pub fn takes(&self, path: &Path, below: &Path, is_folder: bool) -> Option<bool> {
        if self.globs.is_empty() {
            return None;
        }
        // A glob's own `/` at its start only anchors it, but the one in `C:/site` is matched.
        let has_drive = matches!(path.components().next(), Some(Component::Prefix(_)));
        let is_said = |part: &Component<'_>| match part {
            Component::RootDir => has_drive,
            other => *other != Component::CurDir,
        };
        let as_printed: PathBuf = path.components().filter(is_said).collect();
        let from_here = self.current_folder.as_ref().and_then(|here| path.strip_prefix(here).ok());
        let last_match = self.globs.iter().rfind(|glob| {
            let matches = |spelling: &Path| !glob.matcher.matched(spelling, is_folder).is_none();
            matches(below)
                || glob.may_name_folder && (matches(&as_printed) || from_here.is_some_and(matches))
        });
        last_match.map(|glob| glob.takes)
    }
}

impl Glob {
    fn new(text: &str) -> Result<Glob, ignore::Error> {
        let text = &with_slashes(text);
        let pattern = text.strip_prefix('!').unwrap_or(text);
        let mut builder = GitignoreBuilder::new(".");
        builder.case_insensitive(true)?.allow_unclosed_class(false);
        builder.add_line(None, &as_line(text))?;
        Ok(Glob {
            matcher: builder.build()?,
            takes: !text.starts_with('!'),
            may_name_folder: !pattern.starts_with('*'),
        })
    }
}

/// A path or a glob with the `/` that globs, `patch` and GitHub want, in place of Windows' `\`.
pub fn with_slashes(path: &str) -> String {
    path.replace(std::path::MAIN_SEPARATOR, "/")
}

/// A user's glob as a line of a `.gitignore`, which spells `./a` as `/a`.
pub fn as_line(glob: &str) -> String {
    let (mark, pattern) = glob.split_at(usize::from(glob.starts_with('!')));
    format!("{mark}{}", if pattern.starts_with("./") { &pattern[1..] } else { pattern })
}
