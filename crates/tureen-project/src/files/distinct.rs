//! Which real files the entries of a listing lead to.

use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::{Entry, LeftOut};
use crate::system::{self, fs};

/// Leaves out each symbolic link that was found in a folder and leads to none of the `named` paths.
pub fn leave_links_out(entries: &mut [Entry], named: &[impl AsRef<Path>]) {
    let named: HashSet<_> = named.iter().filter_map(|it| fs::canonicalize(it).ok()).collect();
    for entry in entries {
        if let Entry::Found(path) = entry
            && system::is_symlink(&path)
            && let Ok(real) = fs::canonicalize(&path)
            && !real.ancestors().any(|above| named.contains(above))
        {
            *entry = Entry::LeftOut(std::mem::take(path), LeftOut::LinkOut);
        }
    }
}

/// Keeps one entry for each real file. Hard links count as different files, as replacing one
/// leaves the others as they are.
pub fn each_once(entries: Vec<Entry>) -> Vec<Entry> {
    let mut kept = Vec::with_capacity(entries.len());
    let mut places: HashMap<PathBuf, usize> = HashMap::new();
    for entry in entries {
        let Some(real) = path_of(&entry).and_then(|path| fs::canonicalize(path).ok()) else {
            kept.push(entry);
            continue;
        };
        match places.entry(real) {
            Vacant(place) => {
                place.insert(kept.len());
                kept.push(entry);
            }
            Occupied(place) if merit(&entry) > merit(&kept[*place.get()]) => {
                kept[*place.get()] = entry;
            }
            Occupied(_) => {}
        }
    }
    kept
}

fn path_of(entry: &Entry) -> Option<&Path> {
    match entry {
        Entry::Named(path) | Entry::Found(path) => Some(path),
        _ => None,
    }
}

/// A file's own name is the one that tells its dialect and settings, and that `patch` takes.
fn merit(entry: &Entry) -> (bool, bool) {
    let is_own_name = path_of(entry).is_some_and(|path| !system::is_symlink(path));
    (is_own_name, matches!(entry, Entry::Named(_)))
}
