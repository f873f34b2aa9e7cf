//! What a file's name says that it is, and which files of a folder are taken.

mod distinct;
mod finder;
mod gitignore;
mod globs;
mod walk;

use std::path::{Path, PathBuf};

use tureen_archive::Format;

pub use self::finder::{Entry, Finder, LeftOut};
pub(crate) use self::globs::{as_line, with_slashes};

const TEXT_EXTENSIONS: [&str; 15] = [
    "txt", "text", "md", "markdown", "rst", "adoc", "log", "csv", "tsv", "json", "jsonl", "ndjson",
    "yaml", "yml", "toml",
];

/// What a file holds, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileKind {
    /// HTML or XHTML.
    Page,
    /// CSS, which is read as the content of a `style` element.
    StyleSheet,
    /// Plain text, such as Markdown, CSV or a log.
    Text,
    /// A crawl, a saved page or mail.
    Archive,
}

impl FileKind {
    /// The kind that a name stands for, in any letter case and with or without `.gz` or
    /// `.zst`.
    ///
    /// ```
    /// use tureen_project::FileKind;
    ///
    /// assert_eq!(FileKind::of("site/INDEX.html.gz"), Some(FileKind::Page));
    /// assert_eq!(FileKind::of("logo.png"), None);
    /// ```
    pub fn of(path: impl AsRef<Path>) -> Option<FileKind> {
        if let Some(format) = Format::of_path(&path) {
            return Some(if format == Format::Page { FileKind::Page } else { FileKind::Archive });
        }
        let name = name_of(path.as_ref()).to_ascii_lowercase();
        match without_compression(&name).unwrap_or(&name).rsplit_once('.')?.1 {
            "css" => Some(FileKind::StyleSheet),
            extension => TEXT_EXTENSIONS.contains(&extension).then_some(FileKind::Text),
        }
    }

    /// Whether the name is that of an archive or a compressed file, which cannot be rewritten.
    pub fn is_packed(path: impl AsRef<Path>) -> bool {
        without_compression(&name_of(path.as_ref()).to_ascii_lowercase()).is_some()
            || FileKind::of(path) == Some(FileKind::Archive)
    }

    /// Whether the name is that of a page that is not compressed.
    #[doc(hidden)]
    pub fn is_plain_page(path: impl AsRef<Path>) -> bool {
        FileKind::of(&path) == Some(FileKind::Page) && !FileKind::is_packed(&path)
    }

    /// `page`, `style-sheet`, `text` or `archive`.
    pub fn name(self) -> &'static str {
        match self {
            FileKind::Page => "page",
            FileKind::StyleSheet => "style-sheet",
            FileKind::Text => "text",
            FileKind::Archive => "archive",
        }
    }
}

fn without_compression(name: &str) -> Option<&str> {
    name.strip_suffix(".gz").or_else(|| name.strip_suffix(".zst"))
}

/// The real path of the folder that holds `file`, which itself need not exist.
pub(crate) fn folder_of(file: &Path) -> std::io::Result<PathBuf> {
    crate::system::fs::canonicalize(Path::new(".").join(file.parent().unwrap_or(file)))
}

/// The last part of a path, which is what tells a language.
pub(crate) fn name_of(path: &Path) -> std::borrow::Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}
