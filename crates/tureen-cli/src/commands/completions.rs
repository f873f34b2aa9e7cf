//! `tureen completions`

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Arguments;
use crate::outcome::Result;

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(tureen completions bash)")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<u8> {
        // The generator panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "tureen", &mut script);
        std::io::stdout().write_all(&script)?;
        Ok(0)
    }
}
