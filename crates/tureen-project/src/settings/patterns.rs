//! A list of globs in `tureen.toml`. They read as the lines of a `.gitignore` do, with `{a,b}` too.

use std::path::Path;
use std::sync::Arc;

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde::Deserialize;

use super::Included;
use crate::files::as_line;

/// Every path that is given to these is relative.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Patterns(Arc<Gitignore>);

impl TryFrom<Vec<String>> for Patterns {
    type Error = ignore::Error;

    fn try_from(globs: Vec<String>) -> Result<Patterns, ignore::Error> {
        let mut builder = GitignoreBuilder::new(".");
        builder.case_insensitive(true)?.allow_unclosed_class(false);
        for glob in globs {
            builder.add_line(None, &as_line(&glob))?;
        }
        Ok(Patterns(Arc::new(builder.build()?)))
    }
}

impl Patterns {
    pub fn matches(&self, path: &Path, is_folder: bool) -> bool {
        self.0.matched(path, is_folder).is_ignore()
    }

    /// Whether they match the file or a folder that it is in.
    pub fn covers(&self, file: &Path) -> bool {
        self.0.matched_path_or_any_parents(file, false).is_ignore()
    }

    /// `*.tpl` asks for those files whatever they are. `views` and `views/**` do not ask for images.
    pub fn includes(&self, file: &Path) -> Included {
        match self.0.matched(file, false) {
            Match::Ignore(glob) if !glob.actual().ends_with("/*") && glob.actual() != "**" => {
                Included::Yes
            }
            _ if self.covers(file) => Included::IfUsual,
            _ => Included::No,
        }
    }
}
