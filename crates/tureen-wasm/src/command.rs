//! The `tureen` command: the native program's own code, with Node for its operating system.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tureen::project::system::fs::{DirEntry, FileType, Metadata};
use tureen::project::system::{self, Host};
use wasm_bindgen::prelude::*;

thread_local! {
    static SYSTEM: std::cell::OnceCell<System> = const { std::cell::OnceCell::new() };
}

#[wasm_bindgen]
extern "C" {
    /// The object of `system.ts`.
    #[wasm_bindgen(typescript_type = "object")]
    pub type System;

    #[wasm_bindgen(method, catch)]
    fn open(system: &System, path: &str, mode: &str) -> Result<u32, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn read(system: &System, file: u32, buffer: &mut [u8]) -> Result<usize, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn write(system: &System, file: u32, bytes: &[u8]) -> Result<usize, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn close(system: &System, file: u32) -> Result<(), JsValue>;
    #[wasm_bindgen(method, js_name = isTerminal)]
    fn is_terminal(system: &System, file: u32) -> bool;
    /// The letter of the file's type, and then its length.
    #[wasm_bindgen(method, catch)]
    fn metadata(system: &System, path: &str, follows_link: bool) -> Result<String, JsValue>;
    /// For each entry the letter of its type, and then its name.
    #[wasm_bindgen(method, catch)]
    fn list(system: &System, folder: &str) -> Result<Vec<String>, JsValue>;
    #[wasm_bindgen(method, catch, js_name = realPath)]
    fn real_path(system: &System, path: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(method, catch, js_name = createFolders)]
    fn create_folders(system: &System, path: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = writeBeside)]
    fn write_beside(system: &System, original: &str, bytes: &[u8]) -> Result<String, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn rename(system: &System, from: &str, to: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    fn remove(system: &System, path: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method)]
    fn variable(system: &System, name: &str) -> Option<String>;
    #[wasm_bindgen(method)]
    fn seconds(system: &System) -> f64;
    /// Node's code for a thrown error, and then a message for people.
    #[wasm_bindgen(method)]
    fn describe(system: &System, error: JsValue) -> Vec<String>;
}

/// Runs a command line, which starts with the program's name, and returns the exit status.
#[wasm_bindgen(js_name = runCommand)]
pub fn run_command(words: Vec<String>, node: System) -> u8 {
    _ = SYSTEM.with(|system| system.set(node));
    system::set_host(&Node);
    tureen_cli::run_check_or_fmt(words)
}

fn with_system<T>(call: impl FnOnce(&System) -> T) -> T {
    SYSTEM.with(|system| call(system.get().expect("it is set before the command runs")))
}

fn ask<T>(call: impl FnOnce(&System) -> Result<T, JsValue>) -> io::Result<T> {
    with_system(|system| call(system).map_err(|thrown| to_error(&system.describe(thrown))))
}

fn to_error(description: &[String]) -> io::Error {
    let [code, message] = description else { return ErrorKind::Other.into() };
    let kind = match code.as_str() {
        "ENOENT" => ErrorKind::NotFound,
        "EACCES" | "EPERM" => ErrorKind::PermissionDenied,
        "EPIPE" => ErrorKind::BrokenPipe,
        "EEXIST" => ErrorKind::AlreadyExists,
        "EISDIR" => ErrorKind::IsADirectory,
        "ENOTDIR" => ErrorKind::NotADirectory,
        _ => ErrorKind::Other,
    };
    io::Error::new(kind, message.as_str())
}

/// Splits off the letter that `find -type` has for a type of file.
fn typed(text: &str) -> (FileType, &str) {
    let (letter, rest) = text.split_at(1);
    let kind = match letter {
        "f" => FileType::Regular,
        "d" => FileType::Folder,
        "l" => FileType::Link,
        _ => FileType::Other,
    };
    (kind, rest)
}

/// Every path was a JavaScript string, or is made of some, so nothing is lost.
fn text(path: &Path) -> String {
    path.to_string_lossy().into()
}

struct Node;

impl Host for Node {
    fn open(&self, path: &Path, mode: &str) -> io::Result<u32> {
        ask(|system| system.open(&text(path), mode))
    }

    fn read(&self, file: u32, buffer: &mut [u8]) -> io::Result<usize> {
        ask(|system| system.read(file, buffer))
    }

    fn write(&self, file: u32, bytes: &[u8]) -> io::Result<usize> {
        ask(|system| system.write(file, bytes))
    }

    fn close(&self, file: u32) {
        _ = ask(|system| system.close(file));
    }

    fn is_terminal(&self, file: u32) -> bool {
        with_system(|system| system.is_terminal(file))
    }

    fn metadata(&self, path: &Path, follows_link: bool) -> io::Result<Metadata> {
        let answer = ask(|system| system.metadata(&text(path), follows_link))?;
        let (kind, length) = typed(&answer);
        Ok(Metadata { kind, length: length.parse().map_err(io::Error::other)? })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<DirEntry>> {
        let entries = ask(|system| system.list(&text(folder)))?;
        let entries = entries.iter().map(|entry| typed(entry));
        Ok(entries.map(|(kind, name)| DirEntry { name: name.into(), kind }).collect())
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        ask(|system| system.real_path(&text(path))).map(Into::into)
    }

    fn create_folders(&self, path: &Path) -> io::Result<()> {
        ask(|system| system.create_folders(&text(path)))
    }

    fn write_beside(&self, original: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
        ask(|system| system.write_beside(&text(original), bytes)).map(Into::into)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        ask(|system| system.rename(&text(from), &text(to)))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        ask(|system| system.remove(&text(path)))
    }

    fn variable(&self, name: &str) -> Option<String> {
        with_system(|system| system.variable(name))
    }

    fn now(&self) -> Duration {
        Duration::from_secs_f64(with_system(System::seconds))
    }
}
