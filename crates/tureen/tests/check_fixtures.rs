//! Each rule has a page in `fixtures/check/`, and a snapshot of what the checker makes of it.
//!
//! A page is `CODE.html`, or `CODE.anything.html` for further ones. `UPDATE_SNAPSHOTS=1 cargo test
//! -p tureen --test check_fixtures` writes the `.txt` beside each. Read it before you commit it.

use std::fmt::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};

use tureen::Document;
use tureen::check::{Checker, Rule};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/check")
}

fn snapshot(checker: &Checker, document: &Document) -> Result<String, std::fmt::Error> {
    let place =
        |it: Range<usize>| format!("{}-{}", document.position(it.start), document.position(it.end));
    let mut text = String::new();
    for found in checker.check(document) {
        let (severity, code) = (found.severity(), found.code());
        writeln!(text, "{} {severity}[{code}]: {}", place(found.span()), found.message())?;
        if let Some(label) = found.label() {
            writeln!(text, "  label: {label}")?;
        }
        for related in found.related() {
            writeln!(text, "  related {}: {}", place(related.span()), related.message())?;
        }
        if let Some(help) = found.help() {
            writeln!(text, "  help: {help}")?;
        }
        if let Some(fix) = found.fix() {
            let kind = if fix.is_sure() { "sure fix" } else { "suggestion" };
            for edit in fix.edits() {
                writeln!(text, "  {kind} {}: {:?}", place(edit.span()), edit.replacement())?;
            }
        }
    }
    let fixed = checker.fix(document).unwrap();
    if fixed.as_bytes() != document.as_bytes() {
        write!(text, "\nfixed:\n{}", fixed.source())?;
    }
    Ok(text)
}

#[test]
fn every_rule_has_a_fixture() {
    let codes = Rule::all().iter().map(|rule| rule.code());
    let missing: Vec<_> =
        codes.filter(|it| !folder().join(format!("{it}.html")).exists()).collect();
    assert_eq!(missing, [""; 0], "add CODE.html to {}", folder().display());
}

#[test]
fn every_fixture_shows_its_rule_and_matches_its_snapshot() {
    let paths = folder().read_dir().unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|it| it == "html")) {
        let name = path.file_name().unwrap().to_str().unwrap();
        let code = name.split('.').next().unwrap();
        let rule = Rule::from_code(code).unwrap_or_else(|| panic!("{name} names no rule"));
        let document = Document::parse_bytes(std::fs::read(&path).unwrap()).unwrap();
        let checker = Checker::new().enable(rule);
        assert!(checker.check(&document).iter().any(|it| it.code() == code), "{name}");

        // The rule needs no other to be on, and ignoring it changes no other.
        let places = |checker: Checker| -> Vec<_> {
            checker.check(&document).iter().map(|it| (it.code(), it.span())).collect()
        };
        let (own, others): (Vec<_>, Vec<_>) =
            places(checker.clone()).into_iter().partition(|it| it.0 == code);
        let other_rules = Rule::all().iter().copied().filter(|&other| other != rule);
        assert_eq!(places(other_rules.fold(checker.clone(), Checker::ignore)), own, "{name}");
        assert_eq!(places(checker.clone().ignore(rule)), others, "{name}");

        let (actual, file) = (snapshot(&checker, &document).unwrap(), path.with_extension("txt"));
        if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
            std::fs::write(&file, &actual).unwrap();
        }
        assert_eq!(actual, std::fs::read_to_string(&file).unwrap_or_default(), "{name}");
    }
}
