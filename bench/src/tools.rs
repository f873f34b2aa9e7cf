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
    node_modules_with("js-beautify", "1.15.4")
}

/// The jar of the Nu Html Checker.
pub fn nu() -> Result<PathBuf> {
    Ok(node_modules_with("vnu-jar", "26.9.27")?.join("vnu-jar/build/dist/vnu.jar"))
}

/// Each package has a folder of its own, as npm removes those that it was not asked for.
fn node_modules_with(package: &str, version: &str) -> Result<PathBuf> {
    let prefix = in_bench("target/tools").join(package);
    let modules = prefix.join("node_modules");
    if !modules.join(package).exists() {
        let mut install = Command::new("npm");
        install.args(["install", "--no-save", "--ignore-scripts", "--prefix"]).arg(prefix);
        set_up(install.arg(format!("{package}@{version}")))?;
    }
    Ok(modules)
}

/// A command that checks files with the crate `html-conform`.
pub fn html_conform() -> Result<PathBuf> {
    let build = ["build", "--release", "--locked", "--target-dir", "target/html-conform"];
    set_up(Command::new("cargo").args(build).args(["--manifest-path", "html-conform/Cargo.toml"]))?;
    Ok(in_bench("target/html-conform/release/html-conform-peer"))
}

/// The `tureen` command, built from this checkout.
pub fn tureen() -> Result<PathBuf> {
    let build = ["build", "--release", "--bin", "tureen", "--target-dir", "target/cli"];
    set_up(Command::new("cargo").args(build).args(["--manifest-path", "../Cargo.toml"]))?;
    Ok(in_bench("target/cli/release/tureen"))
}

/// `jobs.rs`, built on the first release.
pub fn jobs_of_first_release() -> Result<PathBuf> {
    build_with_first_release("first-release/Cargo.toml", "jobs")
}

pub fn tureen_of_first_release() -> Result<PathBuf> {
    build_with_first_release("target/first-release/Cargo.toml", "tureen")
}

fn build_with_first_release(manifest: &str, program: &str) -> Result<PathBuf> {
    if !in_bench("target/first-release/Cargo.toml").exists() {
        let unpack = "git -C .. archive --prefix=first-release/ d21bcb7 | tar -xC target";
        set_up(Command::new("sh").args(["-c", unpack]))?;
        // So that the jobs get the dependencies that the release had.
        fs::copy(
            in_bench("target/first-release/Cargo.lock"),
            in_bench("first-release/Cargo.lock"),
        )?;
    }
    let build = ["build", "--release", "--target-dir", "target/first-release/target", "--bin"];
    set_up(Command::new("cargo").args(build).args([program, "--manifest-path", manifest]))?;
    Ok(in_bench("target/first-release/target/release").join(program))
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
