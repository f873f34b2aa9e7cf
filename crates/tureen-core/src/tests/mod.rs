//! Tests that need the crate's insides: its tokenizer states, its plain twins and its step counts.

pub(crate) mod growth;
mod properties;
pub(crate) mod soup;
#[cfg(feature = "check")]
mod templates;
mod tokenizer_suite;
mod tree_suite;

use std::path::{Path, PathBuf};

use crate::{Document, Edge};

pub(crate) fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(path)
}

pub(crate) fn files_in(folder: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(shared(folder)).unwrap();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

/// Each real page and authored file, by name.
pub(crate) fn corpus() -> impl Iterator<Item = (String, Vec<u8>)> {
    let files = [files_in("corpus/pages"), files_in("corpus/authored")].concat();
    assert!(files.len() >= 233);
    files.into_iter().map(|file| (file.display().to_string(), std::fs::read(file).unwrap()))
}

/// The shape of a tree: its elements, with their attributes.
pub(crate) fn elements(document: &Document) -> String {
    let part = |edge| match edge {
        Edge::Enter(node) if node.is_element() => {
            format!("<{}{:?}", node.name(), node.attributes().collect::<Vec<_>>())
        }
        Edge::Leave(node) if node.is_element() => ">".to_owned(),
        _ => String::new(),
    };
    document.root().traverse().with_template_contents().map(part).collect()
}
