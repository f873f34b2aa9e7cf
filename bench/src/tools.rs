//! Other programs, each installed or built under `bench/` when it is first needed.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

use crate::Result;

pub fn in_bench(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Python, with the pinned packages.
pub fn python() -> Result<PathBuf> {
    let (wanted, installed) = (in_bench("python/requirements.txt"), in_bench(".venv/installed"));
    let python = in_bench(".venv/bin/python");
    if fs::read(&installed).ok() != Some(fs::read(&wanted)?) {
        set_up(Command::new("python3").args(["-m", "venv", ".venv"]))?;
        set_up(Command::new(&python).args(["-m", "pip", "install", "-qr"]).arg(&wanted))?;
        fs::copy(wanted, installed)?;
    }
    Ok(python)
}

/// Like [`python`], with the `tureen` package built from this checkout.
pub fn python_with_tureen() -> Result<PathBuf> {
    let python = python()?;
    let mut install = Command::new(&python);
    install.args(["-m", "pip", "install", "-q", "--force-reinstall", ".."]);
    set_up(install.env("CARGO_TARGET_DIR", in_bench("target/cli")))?;
    Ok(python)
}

pub fn htmlq() -> Result<PathBuf> {
    let htmlq = in_bench("target/tools/bin/htmlq");
    if !htmlq.exists() {
        let install = ["install", "htmlq@0.4.0", "--locked", "--root", "target/tools"];
        set_up(Command::new("cargo").args(install))?;
    }
    Ok(htmlq)
}

/// The folder from which Node finds js-beautify.
pub fn js_beautify() -> Result<PathBuf> {
    let modules = in_bench("target/tools/node_modules");
    if !modules.join("js-beautify").exists() {
        let install = ["install", "--no-save", "--prefix", "target/tools", "js-beautify@1.15.4"];
        set_up(Command::new("npm").args(install))?;
    }
    Ok(modules)
}

/// The `tureen` command, built from this checkout.
pub fn tureen() -> Result<PathBuf> {
    let build = ["build", "--release", "--bin", "tureen", "--target-dir", "target/cli"];
    set_up(Command::new("cargo").args(build).args(["--manifest-path", "../Cargo.toml"]))?;
    Ok(in_bench("target/cli/release/tureen"))
}

/// Writes an input for another process to read.
pub fn scratch_file(name: &str, text: &str) -> Result<PathBuf> {
    let folder = in_bench("target/inputs");
    fs::create_dir_all(&folder)?;
    fs::write(folder.join(name), text)?;
    Ok(folder.join(name))
}

/// Runs a command to its end and gives what it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| format!("{command:?}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{command:?}: {}", output.status).into());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Standard output is kept for the tables.
fn set_up(command: &mut Command) -> Result {
    output(command.current_dir(in_bench("")).stdout(io::stderr())).map(drop)
}
