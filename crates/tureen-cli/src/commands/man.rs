//! `tureen man`, which is for those who package the command.

use std::path::PathBuf;

use clap::CommandFactory;

use crate::Arguments;
use crate::outcome::{Failure, Result};

/// Write a man page for each command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tureen man /usr/local/share/man/man1")]
pub struct Man {
    /// Where the pages go; it is made if need be
    folder: PathBuf,
}

impl Man {
    pub fn run(self) -> Result<u8> {
        std::fs::create_dir_all(&self.folder)
            .and_then(|()| clap_mangen::generate_to(Arguments::command(), &self.folder))
            .map_err(|error| Failure::new(format!("{}: {error}", self.folder.display())))?;
        Ok(0)
    }
}
