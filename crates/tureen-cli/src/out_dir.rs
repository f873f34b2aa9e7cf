//! `--out-dir`: a file for each page, laid out as the inputs are.
//!
//! Invariant: no input is overwritten, and no file is written twice in a run.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tureen::project::system::{self, fs};

use crate::input::{Inputs, Page, Purpose};
use crate::outcome::{Failure, Result};

/// How many characters of a record's address go into its file's name.
const LONGEST_NAME: usize = 100;

const IS_AN_INPUT: &str = "is an input; choose a folder outside the inputs, or exclude it";

pub struct OutDir {
    folder: PathBuf,
    /// The innermost folder that holds all the inputs.
    inputs_folder: Option<PathBuf>,
    /// Every file that the run reads, and for a symbolic link also what it leads to.
    inputs: HashSet<PathBuf>,
    written: Mutex<HashSet<PathBuf>>,
    /// `None` if each file keeps its name.
    extension: Option<&'static str>,
}

impl OutDir {
    pub fn new(folder: &Path, inputs: &Inputs, purpose: Purpose) -> Result<OutDir> {
        if system::exists(folder) && !system::is_dir(folder) {
            return Err(Failure::new(format!("--out-dir: {} is not a folder", folder.display())));
        }
        let folder_of = |path: &PathBuf| match system::is_dir(path) {
            true => fs::canonicalize(path).ok(),
            false => Some(real_path(path).filter(|it| system::exists(it))?.parent()?.to_owned()),
        };
        let inputs_folder = inputs.paths().iter().filter_map(folder_of).reduce(|shared, next| {
            shared.ancestors().find(|it| next.starts_with(it)).unwrap_or(&shared).to_owned()
        });
        let files = inputs.files(purpose)?;
        let inputs = files.iter().flat_map(|file| both_real_paths(file)).collect();
        let (folder, written) = (folder.to_owned(), Mutex::default());
        Ok(OutDir { folder, inputs_folder, inputs, written, extension: None })
    }

    /// Refuses a folder among the inputs that holds some of them, as `dist` does on a second run of
    /// `--out-dir dist .`. They are not passed over, since they may be the user's only copies.
    pub fn apart_from_inputs(self) -> Result<OutDir> {
        let is_among_inputs = |folder: &PathBuf| {
            self.inputs_folder.as_ref().is_some_and(|it| folder != it && folder.starts_with(it))
        };
        let Some(folder) = fs::canonicalize(&self.folder).ok().filter(is_among_inputs) else {
            return Ok(self);
        };
        match self.inputs.iter().filter_map(|it| it.strip_prefix(&folder).ok()).min() {
            Some(name) => Err(Failure::new(format!(
                "--out-dir: {} {IS_AN_INPUT}",
                self.folder.join(name).display()
            ))),
            None => Ok(self),
        }
    }

    pub fn with_extension(self, extension: &'static str) -> OutDir {
        OutDir { extension: Some(extension), ..self }
    }

    /// Gives the path of the file.
    pub fn write(&self, page: &Page<'_>, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.folder.join(self.name_of(page));
        let refusal =
            |cause: &str| Failure::new(format!("not written: {} {cause}", path.display()));
        let failure =
            |error| Failure::new(format!("{}: {}", path.display(), Failure::from_system(error)));
        fs::create_dir_all(path.parent().unwrap_or(&self.folder)).map_err(failure)?;
        // One file at a time, so that on a disk that ignores case each finds those before it.
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        if both_real_paths(&path).any(|it| self.inputs.contains(&it)) {
            return Err(refusal(IS_AN_INPUT));
        }
        if both_real_paths(&path).any(|it| written.contains(&it)) {
            return Err(refusal("is the result of another page; take this one on its own"));
        }
        // A link would pass the new bytes on to another file.
        if system::is_symlink(&path) || system::is_file(&path) {
            fs::remove_file(&path).map_err(failure)?;
        }
        fs::write(&path, bytes).map_err(failure)?;
        written.insert(fs::canonicalize(&path).map_err(failure)?);
        Ok(path)
    }

    pub fn count(&self) -> usize {
        self.written.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    /// A file keeps its place below the inputs' folder. An archive gives a folder, with a file for
    /// each record.
    fn name_of(&self, page: &Page<'_>) -> PathBuf {
        let input = page.file().unwrap_or(Path::new(page.input_name()));
        let within =
            || Some(real_path(input)?.strip_prefix(self.inputs_folder.as_ref()?).ok()?.to_owned());
        let mut name = match page.input_name() {
            "-" => "stdin.html".into(),
            _ => within().unwrap_or_else(|| input.file_name().unwrap_or_default().into()),
        };
        if name.extension().is_some_and(|it| it == "gz" || it == "zst") {
            name.set_extension("");
        }
        let Some(record) = page.record() else {
            return self.extension.map(|it| name.with_extension(it)).unwrap_or(name);
        };
        // The address is a stranger's text, so nothing in it may lead to another folder.
        let address =
            page.url().map_or(record.name(), |url| url.split_once("://").map_or(url, |it| it.1));
        let words: Vec<_> = address
            .split(|it: char| !it.is_ascii_alphanumeric())
            .filter(|it| !it.is_empty())
            .collect();
        let slug: String = words.join("-").chars().take(LONGEST_NAME).collect();
        let extension = self.extension.unwrap_or("html");
        name.with_extension("").join(format!("{}-{slug}.{extension}", record.offset()))
    }
}

/// The path with its folder made canonical. The file itself need not exist, and may be a link.
fn real_path(path: &Path) -> Option<PathBuf> {
    Some(fs::canonicalize(system::absolute(path).ok()?.parent()?).ok()?.join(path.file_name()?))
}

/// Where the file is, and where it leads if it is a symbolic link.
fn both_real_paths(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    [real_path(path), fs::canonicalize(path).ok()].into_iter().flatten()
}
