//! The language server behind `tureen server`. It is a library only so that the command line can
//! run it, and has no stable API.
//!
//! This crate knows the protocol and nothing of HTML: the answers come from
//! `tureen::check::assist` and `tureen::project::editor`.
//!
//! Invariant: only `exit`, the end of the input or a closed output ends the server.
//!
//! <https://microsoft.github.io/language-server-protocol/specifications/lsp/3.17/specification/>

mod buffer;
mod capabilities;
mod requests;
mod server;
mod session;
mod text;
mod transport;

use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc;

use tureen::project::editor::Choices;

/// Serves one editor until it says `exit` or hangs up. Tells whether it said `shutdown` first.
///
/// # Errors
///
/// If the output cannot be written.
#[doc(hidden)]
pub fn serve(
    input: impl Read + Send + 'static,
    output: impl Write,
    choices: Choices,
) -> io::Result<bool> {
    let (sender, receiver) = mpsc::channel();
    // Reading goes on while a page is checked, which is how keystrokes are known to be stale.
    std::thread::Builder::new().spawn(move || {
        let mut input = BufReader::new(input);
        while let Some(message) = transport::read(&mut input) {
            if sender.send(message).is_err() {
                break;
            }
        }
    })?;
    server::Server::new(output, choices).run(&receiver)
}

#[cfg(test)]
mod tests;
