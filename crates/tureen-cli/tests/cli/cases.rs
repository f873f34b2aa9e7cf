//! Cases as data. Every `.json` file in `cases/` is a list of them, so a new kind is a new file.
//!
//! A case has an `id` and says `why` it holds. It runs `args` in a new folder with its `files`,
//! `files_base64` and `symlinks`, and all of `expect` must hold: `exit`, `stdout_equals`,
//! `stdout_contains`, `stdout_lacks` and `files_contain`. With `or_refused`, status 2 with a
//! message and no output holds too.

use std::path::Path;
use std::process::Output;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use crate::{Folder, tureen};

#[test]
fn every_case_holds() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/cases");
    let (mut count, mut failures) = (0, Vec::new());
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "json") {
            let cases: Vec<Value> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
            count += cases.len();
            failures.extend(cases.iter().filter_map(failure));
        }
    }
    assert!(count > 0 && failures.is_empty(), "of {count} cases:\n{}", failures.join("\n"));
}

fn failure(case: &Value) -> Option<String> {
    let folder = lay_out(case)?;
    let arguments = strings(&case["args"]);
    let ran = tureen(&arguments).current_dir(folder.path("")).write_stdin("").output().unwrap();
    let expect = case["expect"].as_object().unwrap();
    let is_refused =
        ran.status.code() == Some(2) && !ran.stderr.is_empty() && ran.stdout.is_empty();
    if is_refused && case["expect"]["or_refused"] == true {
        return None;
    }
    let (key, wanted) = expect.iter().find(|(key, wanted)| !holds(key, wanted, &ran, &folder))?;
    Some(format!("{}: {}\n  wanted {key} {wanted}\n  got {ran:?}", case["id"], case["why"]))
}

/// `None` if the case needs symbolic links, and the system has none.
fn lay_out(case: &Value) -> Option<Folder> {
    let folder = Folder::with(&[]);
    for (name, text) in entries(&case["files"]) {
        folder.write(name, text.as_str().unwrap());
    }
    for (name, data) in entries(&case["files_base64"]) {
        folder.write(name, BASE64_STANDARD.decode(data.as_str().unwrap()).unwrap());
    }
    #[cfg(unix)]
    for (name, target) in entries(&case["symlinks"]) {
        std::fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target.as_str().unwrap(), folder.path(name)).unwrap();
    }
    (cfg!(unix) || case["symlinks"].is_null()).then_some(folder)
}

fn holds(key: &str, wanted: &Value, ran: &Output, folder: &Folder) -> bool {
    let stdout = String::from_utf8_lossy(&ran.stdout);
    let has_all = |text: &str, parts| strings(parts).iter().all(|part| text.contains(part));
    match key {
        "exit" => {
            let status = Value::from(ran.status.code());
            wanted.as_array().map_or(*wanted == status, |any| any.contains(&status))
        }
        "stdout_equals" => *wanted == *stdout,
        "stdout_contains" => has_all(&stdout, wanted),
        "stdout_lacks" => !strings(wanted).iter().any(|part| stdout.contains(part)),
        "files_contain" => entries(wanted).all(|(name, parts)| {
            let bytes = std::fs::read(folder.path(name)).unwrap_or_default();
            has_all(&String::from_utf8_lossy(&bytes), parts)
        }),
        "or_refused" => true,
        _ => panic!("no expectation is called {key}"),
    }
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn strings(array: &Value) -> Vec<&str> {
    array.as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect()
}
