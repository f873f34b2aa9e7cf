//! What a file's name says that it holds.

use std::path::Path;

const PAGES: [&str; 3] = ["html", "htm", "xhtml"];
const ARCHIVES: [&str; 6] = ["mht", "mhtml", "eml", "mbox", "warc", "wet"];

pub fn is_page(path: &Path) -> bool {
    has_extension(path, &PAGES)
}

/// Whether the file is an archive or compressed, so that its bytes are not those of a page.
pub fn is_packed(path: &Path) -> bool {
    has_extension(path, &ARCHIVES) || has_extension(path, &["gz"])
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}
