//! The `tureen` command, run as users run it.

mod accessibility;
mod archives;
mod baseline;
mod cases;
mod changing;
mod check;
mod codemods;
mod content;
mod email;
mod extract;
mod files;
mod help;
mod inputs;
mod left_alone;
mod links;
mod markdown;
mod reading;
mod sanitize;
mod select;
mod styles;
mod table;
mod url;
mod verbatim;
mod xpath;

use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

fn shared(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(path)
}

fn tureen(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tureen"));
    command.args(arguments);
    command
}

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    fn of(command: &mut Command) -> Ran {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Ran { status: output.status.code().unwrap(), out, err }
    }

    fn rows(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn pipe(input: &str, arguments: &[&str]) -> Ran {
    Ran::of(tureen(arguments).write_stdin(input))
}

/// The commands that `--help` lists.
fn commands() -> Vec<String> {
    let help = pipe("", &["--help"]).out;
    let lines = help.lines().take_while(|line| *line != "Options:");
    let names = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    names.filter(|name| !name.is_empty()).map(String::from).collect()
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, content)| folder.write(name, content));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    fn run(&self, arguments: &[&str]) -> Ran {
        Ran::of(tureen(arguments).current_dir(self.0.path()))
    }
}
