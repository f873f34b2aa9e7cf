//! Going through one folder, and deciding about each thing in it.
//!
//! Invariant: a symbolic link to a folder is never followed, so the walk ends.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tureen_core::{Dialect, UnsupportedLanguage};

use super::gitignore::GitRules;
use super::globs::Globs;
use super::{Entry, FileKind, Finder, LeftOut, name_of};
use crate::settings::Included;
use crate::system::fs::{self, DirEntry, FileType};
use crate::{Error, Settings, system};

pub struct Walk {
    finder: Finder,
    globs: Arc<Globs>,
    top: PathBuf,
    /// The folders that are being listed, outermost first.
    open: Vec<Folder>,
    /// An entry about the folder that was entered last, which comes before those in it.
    due: Option<Entry>,
}

struct Folder {
    path: PathBuf,
    real_path: PathBuf,
    git: GitRules,
    settings: Arc<Settings>,
    /// What is wrong with the settings, so that the folders below do not say it again.
    settings_fault: Option<String>,
    unvisited: std::vec::IntoIter<Child>,
}

struct Child {
    name: OsString,
    kind: FileType,
    is_hidden: bool,
    /// Thunderbird gives a mailbox no extension, and keeps an index beside it: `Inbox.msf`.
    is_mailbox: bool,
}

impl Walk {
    pub fn new(finder: Finder, globs: Arc<Globs>, top: &Path) -> Walk {
        let mut walk = Walk { finder, globs, top: top.to_owned(), open: Vec::new(), due: None };
        match fs::canonicalize(top) {
            Ok(_) if system::is_file(top) => walk.due = Some(Entry::Named(top.to_owned())),
            Ok(real_path) => walk.enter(top.to_owned(), GitRules::at(&real_path), real_path),
            Err(error) => walk.due = Some(Entry::Unlisted(top.to_owned(), error.into())),
        }
        walk
    }

    fn enter(&mut self, path: PathBuf, git: GitRules, real_path: PathBuf) {
        let unvisited = match children(&path) {
            Ok(children) => children.into_iter(),
            Err(error) => {
                self.due = Some(Entry::Unlisted(path, error.into()));
                return;
            }
        };
        let found = self.finder.settings.as_ref().map(|finder| finder.nearest(&real_path));
        let (settings, settings_fault) = match found.transpose() {
            Ok(settings) => (settings.unwrap_or_default(), None),
            Err(error) => (Arc::default(), Some(error.to_string())),
        };
        if self.open.last().is_none_or(|parent| parent.settings_fault != settings_fault) {
            self.due = settings_fault.clone().map(|it| Entry::BadSettings(Error::Invalid(it)));
        }
        self.open.push(Folder { path, real_path, git, settings, settings_fault, unvisited });
    }

    fn visit(&mut self, child: &Child) -> Option<Entry> {
        let folder = self.open.last()?;
        let (path, real_path) = (folder.path.join(&child.name), folder.real_path.join(&child.name));
        let is_folder = child.kind.is_dir();
        let by_glob = self.globs.takes(&path, path.strip_prefix(&self.top).ok()?, is_folder);
        // As in git, `!.well-known` brings a hidden name back.
        if by_glob == Some(false)
            || folder.git.ignores(&real_path, is_folder).unwrap_or(child.is_hidden)
            || folder.settings.excludes(&real_path, is_folder)
        {
            return None;
        }
        if is_folder {
            self.enter(path, folder.git.inside(&real_path), real_path);
            return None;
        }
        if self.finder.skips_packed && (child.is_mailbox || FileKind::is_packed(&path)) {
            return None;
        }
        if self.globs.choose_files() {
            return by_glob.and_then(|_| take(path, child.kind));
        }
        match folder.settings.includes(&real_path) {
            Included::No => None,
            Included::Yes => take(path, child.kind),
            Included::IfUsual if child.is_mailbox => take(path, child.kind),
            Included::IfUsual => self.take_if_usual(path, child.kind, &folder.settings),
        }
    }

    fn take_if_usual(&self, path: PathBuf, kind: FileType, settings: &Settings) -> Option<Entry> {
        let is_usual = match FileKind::of(&path) {
            Some(FileKind::Page | FileKind::Archive) => true,
            Some(FileKind::Text) => self.finder.takes_text,
            Some(FileKind::StyleSheet) | None => false,
        };
        if is_usual {
            return take(path, kind);
        }
        if Dialect::is_template_name(&name_of(&path)) {
            return match self.finder.takes_templates.or(settings.templates) {
                Some(true) => take(path, kind),
                Some(false) => None,
                None => Some(Entry::LeftOut(path, LeftOut::Template)),
            };
        }
        let language = UnsupportedLanguage::of_file_name(&name_of(&path))?;
        Some(Entry::LeftOut(path, LeftOut::Unsupported(language)))
    }
}

impl Iterator for Walk {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        loop {
            if let Some(entry) = self.due.take() {
                return Some(entry);
            }
            let Some(child) = self.open.last_mut()?.unvisited.next() else {
                self.open.pop();
                continue;
            };
            if let Some(entry) = self.visit(&child) {
                return Some(entry);
            }
        }
    }
}

/// A link that leads nowhere is taken, so that reading it says so.
fn take(path: PathBuf, kind: FileType) -> Option<Entry> {
    let kind = if kind.is_symlink() {
        fs::metadata(&path).ok().map(|it| it.file_type())
    } else {
        Some(kind)
    };
    match kind {
        Some(kind) if kind.is_dir() => None,
        Some(kind) if !kind.is_file() => Some(Entry::LeftOut(path, LeftOut::NotRegular)),
        _ => Some(Entry::Found(path)),
    }
}

fn children(folder: &Path) -> io::Result<Vec<Child>> {
    let describe = |entry: DirEntry| {
        let name = entry.file_name();
        let is_hidden = name.as_encoded_bytes().starts_with(b".") || is_marked_hidden(&entry);
        Ok(Child { name, kind: entry.file_type()?, is_hidden, is_mailbox: false })
    };
    let mut children =
        fs::read_dir(folder)?.map(|entry| describe(entry?)).collect::<io::Result<Vec<_>>>()?;
    children.sort_by(|a, b| a.name.cmp(&b.name));
    for index in 0..children.len() {
        let name = children[index].name.as_encoded_bytes();
        if let Some(stem) = name.strip_suffix(b".msf")
            && let Ok(mailbox) =
                children.binary_search_by(|it| it.name.as_encoded_bytes().cmp(stem))
        {
            children[mailbox].is_mailbox = true;
        }
    }
    Ok(children)
}

#[cfg(windows)]
fn is_marked_hidden(entry: &DirEntry) -> bool {
    use std::os::windows::fs::MetadataExt;
    const FILE_ATTRIBUTE_HIDDEN: u32 = 2;
    entry.metadata().is_ok_and(|it| it.file_attributes() & FILE_ATTRIBUTE_HIDDEN != 0)
}

#[cfg(not(windows))]
fn is_marked_hidden(_: &DirEntry) -> bool {
    false
}
