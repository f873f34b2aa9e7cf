//! One SARIF log for a whole run.
//!
//! <https://docs.oasis-open.org/sarif/sarif/v2.1.0/sarif-v2.1.0.html>

use std::io::{self, BufWriter, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use serde_json::{Value, json};
use tureen::Document;
use tureen::check::{Diagnostic, Rule};

use super::machine::with_help;
use crate::input::Page;

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";

/// The results of each page, under a key that orders them whatever the number of jobs.
#[derive(Default)]
pub struct Sarif(Mutex<Vec<(String, Vec<String>)>>);

impl Sarif {
    pub fn add(&self, page: &Page<'_>, document: &Document, found: &[Diagnostic]) {
        let artifact = json!({ "uri": uri(page.name()) });
        let results = found.iter().map(|it| result(&artifact, document, it).to_string()).collect();
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push((page.name().into(), results));
    }

    pub fn write(self, is_complete: bool, out: impl Write) -> io::Result<()> {
        let mut pages = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        pages.sort();
        let rules = Rule::all().iter().map(|rule| {
            json!({
                "id": rule.code(),
                "shortDescription": { "text": rule.summary() },
                "defaultConfiguration": { "level": rule.severity().to_string() },
            })
        });
        let (rules, version): (Value, _) = (rules.collect(), env!("CARGO_PKG_VERSION"));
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

fn result(artifact: &Value, document: &Document, found: &Diagnostic) -> Value {
    let region = |span: Range<usize>| {
        let [start, end] = [span.start, span.end].map(|at| document.position(at));
        json!({
            "startLine": start.line(), "startColumn": start.column(),
            "endLine": end.line(), "endColumn": end.column(),
        })
    };
    let place = |span| json!({ "artifactLocation": artifact, "region": region(span) });
    // In a message, braces hold placeholders and square brackets hold links.
    let message = |text: &str| {
        let text = text.replace('{', "{{").replace('}', "}}");
        json!({ "text": text.replace('[', "\\[").replace(']', "\\]") })
    };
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
        let replacement = json!({ "deletedRegion": region(fix.span()), "insertedContent": text });
        let change = json!({ "artifactLocation": artifact, "replacements": [replacement] });
        result["fixes"] = json!([{ "artifactChanges": [change] }]);
    }
    result
}

fn uri(name: &str) -> String {
    let path = name.replace(std::path::MAIN_SEPARATOR, "/");
    let mut uri = String::new();
    if Path::new(name).is_absolute() {
        uri += if path.starts_with('/') { "file://" } else { "file:///" };
    }
    for byte in path.strip_prefix("./").unwrap_or(&path).bytes() {
        if byte.is_ascii_alphanumeric() || b"/-._~".contains(&byte) {
            uri.push(char::from(byte));
        } else {
            uri += &format!("%{byte:02X}");
        }
    }
    uri
}
