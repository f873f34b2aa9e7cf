//! The layout that `.editorconfig` files ask for.
//!
//! <https://spec.editorconfig.org/>

use std::fmt;
use std::path::{Path, PathBuf};

use ec4rs::property::{IndentSize, IndentStyle, MaxLineLen};
use ec4rs::{ConfigParser, Properties, PropertiesSource, Section};
use tureen_core::Formatter;

use crate::FormatSettings;
use crate::system::{self, fs};

/// The files that hold in one folder, innermost first, each with its own folder.
pub struct EditorConfig(Vec<(PathBuf, Vec<Section>)>);

impl EditorConfig {
    pub fn of(real_folder: &Path) -> EditorConfig {
        let mut files = Vec::new();
        for folder in real_folder.ancestors() {
            let Some((sections, is_root)) = read(&folder.join(".editorconfig")) else { continue };
            files.push((folder.to_owned(), sections));
            if is_root {
                break;
            }
        }
        EditorConfig(files)
    }

    /// The layout for a file in the folder. As the format demands, a value that is not supported
    /// is passed over.
    pub fn layout(&self, real_file: &Path) -> Option<FormatSettings> {
        let mut properties = Properties::new();
        for (folder, sections) in self.0.iter().rev() {
            let path = real_file.strip_prefix(folder).ok()?;
            sections.iter().try_for_each(|it| it.apply_to(&mut properties, path)).ok()?;
        }
        properties.iter().next()?;
        properties.use_fallbacks();
        let indent = match properties.get() {
            Ok(IndentSize::Value(size @ ..=Formatter::MAX_INDENT)) => Some(size),
            _ => None,
        };
        let width = match properties.get() {
            Ok(MaxLineLen::Value(length)) => length.try_into().ok(),
            _ => None,
        };
        let tabs = properties.get().ok().map(|style: IndentStyle| style == IndentStyle::Tabs);
        Some(FormatSettings { indent, width, tabs, ..FormatSettings::default() })
    }
}

/// The file is other programs' too, so a line that is not valid is passed over, as editors do.
fn read(file: &Path) -> Option<(Vec<Section>, bool)> {
    let bytes = system::is_file(file).then(|| fs::read(file).ok())??;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    // The lines under a broken header go with it, or they would fall into the section before.
    let mut is_header_valid = true;
    let is_valid = |line: &&str| {
        let is_valid = ConfigParser::new(line.as_bytes()).is_ok();
        if line.trim_start().starts_with('[') {
            is_header_valid = is_valid;
        }
        is_valid && is_header_valid
    };
    let text = text.split(['\r', '\n']).filter(is_valid).collect::<Vec<_>>().join("\n");
    let parser = ConfigParser::new(text.as_bytes()).ok()?;
    let is_root = parser.is_root;
    Some((parser.flatten().collect(), is_root))
}

impl fmt::Debug for EditorConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|(folder, _)| folder)).finish()
    }
}
