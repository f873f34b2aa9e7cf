//! One file that the editor has open.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gen_lsp_types::{Range, Uri};
use tureen::project::Error;
use tureen::project::editor::{FileSettings, Snapshot};
use url::Url;

use crate::text::Text;

pub struct Buffer {
    pub uri: Uri,
    /// A buffer that has never been saved has none.
    pub path: Option<PathBuf>,
    pub version: i32,
    /// Whether the editor's diagnostics are those of an earlier text, or of other settings.
    pub needs_check: bool,
    /// Why it is not checked, if the user has been told.
    pub told: Option<String>,
    text: Text,
    settings: Arc<FileSettings>,
    snapshot: OnceCell<Result<Snapshot, Error>>,
}

impl Buffer {
    pub fn new(uri: Uri, version: i32, text: Text, settings: FileSettings) -> Buffer {
        let (path, settings, snapshot) = (path_of(&uri), Arc::new(settings), OnceCell::new());
        Buffer { uri, path, version, needs_check: true, told: None, text, settings, snapshot }
    }

    pub fn text(&self) -> &Text {
        &self.text
    }

    pub fn settings(&self) -> &FileSettings {
        &self.settings
    }

    /// The text is parsed only when something is asked of it.
    pub fn snapshot(&self) -> Result<&Snapshot, &Error> {
        self.snapshot
            .get_or_init(|| Snapshot::parse(self.settings.clone(), self.text.to_flat()))
            .as_ref()
    }

    pub fn change_text(&mut self, range: Option<Range>, text: &str) {
        self.forget();
        self.text.replace(range, text);
    }

    pub fn change_settings(&mut self, settings: FileSettings) {
        self.forget();
        self.settings = Arc::new(settings);
    }

    fn forget(&mut self) {
        (self.snapshot, self.needs_check) = (OnceCell::new(), true);
    }
}

pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    Url::parse(&uri.0).ok().filter(|it| it.scheme() == "file")?.to_file_path().ok()
}

pub fn uri_of(path: &Path) -> Option<Uri> {
    Some(Uri(Url::from_file_path(path).ok()?.into()))
}
