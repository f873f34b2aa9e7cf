//! The input: a folder of pages, held in memory as UTF-8.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;

pub struct Page {
    pub path: PathBuf,
    /// Valid UTF-8, with no byte-order mark.
    pub text: String,
    pub was_utf8: bool,
}

impl Page {
    fn read(path: PathBuf) -> Result<Page> {
        let (text, was_utf8) = match String::from_utf8(fs::read(&path)?) {
            Ok(text) => (text, true),
            Err(error) => {
                (tureen::Document::parse_bytes(error.into_bytes())?.source().to_owned(), false)
            }
        };
        Ok(Page { path, text: text.trim_start_matches('\u{FEFF}').to_owned(), was_utf8 })
    }

    pub fn bytes(&self) -> &[u8] {
        self.text.as_bytes()
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().display().to_string()
    }
}

/// The `.html` files of a folder, in order of name. There is at least one.
pub fn load(folder: &Path) -> Result<Vec<Page>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.extension().is_some_and(|it| it == "html"));
    if paths.is_empty() {
        return Err(format!("{}: no .html files", folder.display()).into());
    }
    paths.sort();
    paths.into_iter().map(Page::read).collect()
}

pub fn total_bytes(pages: &[Page]) -> usize {
    pages.iter().map(|page| page.text.len()).sum()
}
