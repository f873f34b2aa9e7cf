//! One SARIF log for a whole run.
//!
//! <https://docs.oasis-open.org/sarif/sarif/v2.1.0/sarif-v2.1.0.html>

use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use serde_json::{Value, json};
use tureen_core::Document;
use tureen_core::check::{Diagnostic, Rule, Severity};

use super::explanation;
use super::lines::with_help;
use crate::files::with_slashes;
use crate::site::{BrokenLink, Reason};
use crate::system;

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";

/// One for each code.
const LINK_REASONS: [Reason; 4] =
    [Reason::MissingFile, Reason::MissingFragment, Reason::OutsideFolder, Reason::MissingPrefix];

/// A SARIF 2.1.0 log of many pages. Threads can add to it in any order: it is sorted by name.
#[derive(Debug, Default)]
pub struct Sarif {
    pages: Mutex<Vec<(String, Vec<String>)>>,
    is_of_links: bool,
}

impl Sarif {
    /// An empty log.
    pub fn new() -> Sarif {
        Sarif::default()
    }

    /// An empty log whose rules are those of [broken links](Sarif::add_links).
    pub fn of_links() -> Sarif {
        Sarif { is_of_links: true, ..Sarif::default() }
    }

    /// Adds the diagnostics of the file called `name`.
    pub fn add(&self, name: &str, document: &Document, found: &[Diagnostic]) {
        let artifact = json!({ "uri": uri(name) });
        let results = found.iter().map(|it| result(&artifact, document, it).to_string()).collect();
        self.push(name, results);
    }

    /// Adds the broken links of the file called `name`.
    pub fn add_links(&self, name: &str, document: &Document, broken: &[BrokenLink<'_>]) {
        let artifact = json!({ "uri": uri(name) });
        let results = broken.iter().map(|broken| {
            let result = json!({
                "ruleId": broken.reason().code(),
                "level": "error",
                "message": message(&broken.to_string()),
                "locations": [{ "physicalLocation": place(&artifact, document, broken.link().span()) }],
            });
            result.to_string()
        });
        self.push(name, results.collect());
    }

    fn push(&self, name: &str, results: Vec<String>) {
        self.pages.lock().unwrap_or_else(PoisonError::into_inner).push((name.into(), results));
    }

    /// Writes the log. `is_complete` says that every input could be read.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    pub fn write(self, is_complete: bool, out: impl Write) -> io::Result<()> {
        let mut pages = self.pages.into_inner().unwrap_or_else(PoisonError::into_inner);
        pages.sort();
        let rules: Value = match self.is_of_links {
            true => LINK_REASONS.into_iter().map(link_rule).collect(),
            false => Rule::all().iter().copied().map(markup_rule).collect(),
        };
        let version = env!("CARGO_PKG_VERSION");
        let tool = json!({ "driver": { "name": "tureen", "version": version, "rules": rules } });
        let mut out = BufWriter::new(out);
        write!(out, r#"{{"$schema":"{SCHEMA}","version":"2.1.0","runs":[{{"tool":{tool},"#)?;
        write!(out, r#""invocations":[{{"executionSuccessful":{is_complete}}}],"#)?;
        write!(out, r#""columnKind":"unicodeCodePoints","results":["#)?;
        for (index, result) in pages.iter().flat_map(|(_, results)| results).enumerate() {
            write!(out, "{}\n{result}", if index == 0 { "" } else { "," })?;
        }
        writeln!(out, "]}}]}}")?;
        out.flush()
    }
}

/// GitHub refuses a rule that lacks any of the three texts.
fn rule(code: &str, level: Severity, [short, full, help]: [&str; 3]) -> Value {
    json!({
        "id": code,
        "shortDescription": { "text": short },
        "fullDescription": { "text": full },
        "help": { "text": help },
        "defaultConfiguration": { "level": level.to_string() },
    })
}

fn markup_rule(it: Rule) -> Value {
    let mut rule = rule(it.code(), it.severity(), [it.summary(), it.reason(), &explanation(it)]);
    let criteria = it.wcag().iter().map(|number| format!("wcag-{number}"));
    let tags: Value = [it.group().to_string()].into_iter().chain(criteria).collect();
    rule["properties"] = json!({ "tags": tags });
    rule
}

fn link_rule(reason: Reason) -> Value {
    let full = format!("A link to a page or a file of the same site is broken: {reason}.");
    let help = "Mend the link, or add what it leads to. To accept one link, put \
        `<!-- tureen-links-ignore -->` before its element. For URLs that a server makes, add a \
        pattern to `ignore` under `[links]` in tureen.toml.";
    rule(reason.code(), Severity::Error, [&reason.to_string(), &full, help])
}

fn region(document: &Document, span: Range<usize>) -> Value {
    let [start, end] = [span.start, span.end].map(|at| document.position(at));
    json!({
        "startLine": start.line(), "startColumn": start.column(),
        "endLine": end.line(), "endColumn": end.column(),
    })
}

fn place(artifact: &Value, document: &Document, span: Range<usize>) -> Value {
    json!({ "artifactLocation": artifact, "region": region(document, span) })
}

/// In a message, braces hold placeholders and square brackets hold links.
fn message(text: &str) -> Value {
    let text = text.replace('{', "{{").replace('}', "}}");
    json!({ "text": text.replace('[', "\\[").replace(']', "\\]") })
}

fn result(artifact: &Value, document: &Document, found: &Diagnostic) -> Value {
    let place = |span| place(artifact, document, span);
    let related = found.related().iter().enumerate().map(|(id, label)| {
        json!({ "id": id, "physicalLocation": place(label.span()), "message": message(label.message()) })
    });
    let mut result = json!({
        "ruleId": found.code(),
        "level": found.severity().to_string(),
        "message": message(&with_help(found)),
        "locations": [{ "physicalLocation": place(found.span()) }],
        "relatedLocations": related.collect::<Value>(),
    });
    if let Some(fix) = found.fix().filter(|fix| fix.is_sure()) {
        let text = json!({ "text": fix.replacement() });
        let replacement =
            json!({ "deletedRegion": region(document, fix.span()), "insertedContent": text });
        let change = json!({ "artifactLocation": artifact, "replacements": [replacement] });
        result["fixes"] = json!([{ "artifactChanges": [change] }]);
    }
    result
}

fn uri(name: &str) -> String {
    // Drives and shares each have a form of their own.
    #[cfg(windows)]
    if let Ok(url) = url::Url::from_file_path(name) {
        return url.into();
    }
    let path = with_slashes(name);
    let mut uri = String::from(if system::is_absolute(name) { "file://" } else { "" });
    for byte in path.strip_prefix("./").unwrap_or(&path).bytes() {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            uri.push(char::from(byte));
        } else {
            uri += &format!("%{byte:02X}");
        }
    }
    uri
}
