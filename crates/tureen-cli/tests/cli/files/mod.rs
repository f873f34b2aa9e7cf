//! Which files a run takes, under which settings, and how it writes them.

mod folders;
mod languages;
#[cfg(target_os = "linux")]
mod memory;
mod out_dir;
mod settings;
mod sites;
#[cfg(target_os = "linux")]
mod terminal;
#[cfg(target_os = "linux")]
mod writing;

use crate::{Folder, Ran};

impl Folder {
    fn text_of(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The arguments are parted by spaces.
    fn line(&self, arguments: &str) -> Ran {
        self.run(&arguments.split(' ').collect::<Vec<_>>())
    }

    /// The files that a reading command takes, parted by spaces.
    fn taken(&self, arguments: &str) -> String {
        let ran = self.line(&format!("text --json {arguments}"));
        assert_eq!(ran.status, 0, "{}", ran.err);
        let path = |row: &serde_json::Value| row["path"].as_str().unwrap().replace("./", "");
        ran.rows().iter().map(path).collect::<Vec<_>>().join(" ")
    }
}

fn empty_files(names: &str) -> Folder {
    Folder::with(&names.split(' ').map(|name| (name, "")).collect::<Vec<_>>())
}
