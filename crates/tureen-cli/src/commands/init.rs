//! `tureen init`

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use tureen::project::Settings;

use crate::outcome::{Failure, Result};

/// Look at a project, and write its first tureen.toml
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tureen init && tureen check .")]
pub struct Init {
    /// The project's top folder
    #[arg(default_value = ".")]
    folder: PathBuf,

    /// Print the settings instead of writing them
    #[arg(long)]
    print: bool,
}

impl Init {
    pub fn run(self) -> Result<u8> {
        if !self.folder.is_dir() {
            return Err(Failure::new(format!("{}: no such folder", self.folder.display())));
        }
        let text = Settings::suggest(&self.folder)?;
        if self.print {
            io::stdout().write_all(text.as_bytes())?;
            return Ok(0);
        }
        let path = self.folder.join(Settings::FILE_NAME);
        let written = File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
        let name = path.display();
        written.map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => Failure::new(format!(
                "{name} exists already; --print shows what would be in a new one"
            )),
            _ => Failure::new(format!("{name}: {}", Failure::from_system(error))),
        })?;
        _ = writeln!(io::stderr(), "wrote {name}; {}", self.advice());
        Ok(0)
    }

    fn advice(&self) -> String {
        // If some settings below are at fault, the check will say so.
        let folders = Settings::suggest_folders(&self.folder);
        let folders = folders.unwrap_or_else(|_| vec![self.folder.clone()]);
        if folders.is_empty() {
            return "no pages were found; if git ignores their folder, name it to `tureen check`"
                .into();
        }
        let names = Vec::from_iter(folders.iter().map(|it| it.display().to_string()));
        format!("next, try `tureen check {}`", names.join(" "))
    }
}
