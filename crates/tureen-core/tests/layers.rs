//! Imports point down: a module or a crate uses only those that are listed before it.

use std::collections::HashMap;
use std::fs::read_to_string;
use std::path::{Path, PathBuf};

#[rustfmt::skip]
const MODULES: &[&str] = &[
    "probe", "error", "spec",
    "scan", "source", "tokenizer", "tree_builder", "document",
    "reading", "select", "render", "css", "whitespace", "rewrite",
    "embedded", "edit", "scrub", "format", "links", "extract", "check",
    "names", "iter", "debug",
];

#[rustfmt::skip]
const CRATES: &[&str] = &[
    "tureen-address", "tureen-archive", "tureen-core",
    "tureen-content", "tureen-xpath", "tureen-sanitize",
    "tureen-project", "tureen", "tureen-server",
    "tureen-cli", "tureen-python", "tureen-wasm",
];

fn rank(order: &[&str], name: &str) -> usize {
    let rank = order.iter().position(|&it| it == name);
    rank.unwrap_or_else(|| panic!("give {name} its place in this test and in docs/architecture.md"))
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn stem(path: &Path) -> &str {
    path.file_stem().unwrap().to_str().unwrap()
}

/// The Rust files of a module. Its tests may use any layer, so they are left out.
fn files_of(module: PathBuf) -> Vec<PathBuf> {
    match module {
        _ if stem(&module) == "tests" => Vec::new(),
        _ if module.is_dir() => entries(&module).into_iter().flat_map(files_of).collect(),
        _ => Vec::from_iter(module.extension().is_some_and(|it| it == "rs").then_some(module)),
    }
}

/// The code of a file, without its comments and its tests.
fn code(source: &str) -> String {
    let before_tests = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    before_tests.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

fn first_word(text: &str) -> &str {
    text.trim_start().split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap()
}

/// The first segment of each path in `a::b` or in `{a::b, c::{d, e}}`.
fn first_segments(tree: &str) -> Vec<&str> {
    if !tree.starts_with('{') {
        return vec![first_word(tree)];
    }
    let (mut segments, mut depth) = (Vec::new(), 0);
    for (at, character) in tree.char_indices() {
        depth += i32::from(character == '{') - i32::from(character == '}');
        match (depth, character) {
            (0, _) => break,
            (1, '{' | ',') => segments.push(first_word(&tree[at + 1..])),
            _ => {}
        }
    }
    segments.retain(|segment| !segment.is_empty());
    segments
}

/// The module behind each name that the crate's root exports, such as `document` for `Node`.
fn exports(root: &str) -> HashMap<&str, &str> {
    let mut modules = HashMap::new();
    for statement in root.split("pub use ").skip(1).map(|rest| rest.split(';').next().unwrap()) {
        let (path, names) = statement.rsplit_once("::").unwrap();
        let module = first_word(path.trim_start_matches("crate::"));
        modules.extend(first_segments(names).into_iter().map(|name| (name, module)));
    }
    modules
}

fn imports_above(module: &str, source: &str, exports: &HashMap<&str, &str>) -> Vec<String> {
    let code = code(source);
    let names = code.split("crate::").skip(1).flat_map(first_segments);
    let is_above =
        |name: &&str| rank(MODULES, exports.get(name).unwrap_or(name)) > rank(MODULES, module);
    names.filter(is_above).map(str::to_owned).collect()
}

#[test]
fn no_module_imports_one_above_it() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = code(&read_to_string(folder.join("lib.rs")).unwrap());
    let exports = exports(&root);
    let seeded = "use crate::{Node, spec::{Name, Traits}, Editor}; crate::check::run();";
    assert_eq!(imports_above("reading", seeded, &exports), ["Editor", "check"]);

    let mut faults = Vec::new();
    for module in entries(&folder).into_iter().filter(|path| stem(path) != "lib") {
        for file in files_of(module.clone()) {
            let above = imports_above(stem(&module), &read_to_string(&file).unwrap(), &exports);
            faults.extend(above.iter().map(|name| format!("{} uses {name}", file.display())));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_crate_depends_on_one_above_it() {
    for folder in entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..")) {
        let manifest = read_to_string(folder.join("Cargo.toml")).unwrap();
        let table = manifest.split("dependencies]\n").nth(1).unwrap().split("\n[").next().unwrap();
        for line in table.lines().filter(|line| line.starts_with("tureen")) {
            let (name, dependency) = (stem(&folder), line.split([' ', '.']).next().unwrap());
            assert!(rank(CRATES, dependency) < rank(CRATES, name), "{name} uses {dependency}");
        }
    }
}

/// What the npm package's `check` and `fmt` never run, by the start of its path.
#[rustfmt::skip]
const NATIVE_ONLY: &[&str] = &[
    "tureen-cli/src/commands/", "tureen-cli/src/input/memory/", "tureen-cli/src/input/paths.rs",
    "tureen-project/src/settings/first.rs", "tureen-project/src/settings/links.rs",
    "tureen-project/src/editor/", "tureen-project/src/site/", "tureen-project/src/system/",
    "tureen-project/src/write/access.rs", "tureen-project/src/write/native.rs",
];

/// What compiles for WebAssembly, and there finds no file or prints nothing.
fn calls_past_system(source: &str) -> Vec<&'static str> {
    #[rustfmt::skip]
    const CALLS: &[&str] = &[
        "std::fs", "std::io::std", "std::path::absolute", "std::env::current_dir", "println!",
        ".canonicalize()", ".exists()", ".try_exists()", ".is_absolute()", ".read_dir()",
        "path.is_file()", "path.is_dir()", "path.is_symlink()", "path.metadata()",
    ];
    let code = code(source);
    let imports_from_std = |module| {
        let trees = code.split("use std::").skip(1);
        trees.flat_map(first_segments).any(|it| it == module)
    };
    let has_own_io = code.contains("use std::io;") || code.contains("use std::io::{self");
    let mut calls = Vec::from_iter(CALLS.iter().copied().filter(|call| code.contains(call)));
    calls.extend(imports_from_std("fs").then_some("fs"));
    calls.extend((has_own_io && code.contains("io::std")).then_some("a standard stream"));
    calls
}

#[test]
fn check_and_fmt_reach_files_and_streams_through_system() {
    let seeded = "use std::io::{self, Write}; use std::{fmt, fs}; io::stderr(); it.exists()";
    assert_eq!(calls_past_system(seeded), [".exists()", "fs", "a standard stream"]);

    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let is_run = |file: &PathBuf| !NATIVE_ONLY.iter().any(|it| file.starts_with(crates.join(it)));
    let files_in = |folder| files_of(crates.join(folder));
    let shared = ["tureen-cli/src", "tureen-project/src"].into_iter().flat_map(files_in);
    let commands = ["tureen-cli/src/commands/check", "tureen-cli/src/commands/fmt.rs"];
    let mut faults = Vec::new();
    for file in shared.filter(is_run).chain(commands.into_iter().flat_map(files_in)) {
        let calls = calls_past_system(&read_to_string(&file).unwrap());
        faults.extend(calls.iter().map(|call| format!("{}: {call}", file.display())));
    }
    assert!(faults.is_empty(), "take these from tureen_project::system: {faults:#?}");
}
