//! `tureen server`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use tureen::Dialect;
use tureen::project::editor::Choices;

use crate::input::parse_dialect;
use crate::outcome::Result;

/// Run the language server for an editor, on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Example, in Neovim:\n  \
    vim.lsp.config('tureen', { cmd = { 'tureen', 'server' }, filetypes = { 'html' } })\n  \
    vim.lsp.enable('tureen')")]
pub struct Server {
    /// The language of every file [default: as the settings, the name or the content show]
    #[arg(long, value_name = "NAME", value_parser = parse_dialect)]
    dialect: Option<Dialect>,

    /// Take the settings from this file instead of the nearest tureen.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// It changes nothing, and is taken because some editors always pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Server {
    pub fn run(self) -> Result<u8> {
        if io::stdin().is_terminal() {
            _ = writeln!(
                io::stderr(),
                "tureen: this command is for an editor to start; Ctrl-D ends it"
            );
        }
        let choices = Choices { config: self.config, dialect: self.dialect };
        // The protocol asks for status 1 if the editor leaves without a `shutdown`.
        let was_shut_down = tureen_server::serve(io::stdin(), io::stdout().lock(), choices)?;
        Ok(u8::from(!was_shut_down))
    }
}
