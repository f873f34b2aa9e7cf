//! The Rust half of `tools/content`: features are computed by the code that uses them.
//!
//! `content_model STEP [MODEL...]` reads pages as lines of JSON. For the steps that need a model,
//! the last argument is a file with the number of the model for each page, one to a line.

use std::error::Error;
use std::io::{BufWriter, Write};

use serde_json::{Value, json};
use tureen_content::training::{self, Model};
use tureen_content::{MainContent, Metadata};
use tureen_core::Document;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (step, paths) = arguments.split_first().ok_or("name a step")?;
    let texts = paths.iter().map(std::fs::read_to_string).collect::<Result<Vec<_>, _>>()?;
    let (choices, models) = texts.split_last().map_or(("", &[][..]), |(last, rest)| (last, rest));
    let models = models.iter().map(|text| Model::parse(text)).collect::<Option<Vec<_>>>();
    let models = models.ok_or("a model is malformed")?;
    let mut choices = choices.lines().map(|line| models.get(line.parse::<usize>().ok()?));
    let mut out = BufWriter::new(std::io::stdout().lock());
    for line in std::io::stdin().lines() {
        let page: Value = serde_json::from_str(&line?)?;
        let document = Document::parse(page["html"].as_str().ok_or("a page has no html")?)?;
        let (root, model) = (document.root(), choices.next().flatten());
        match (step.as_str(), model) {
            ("outline", _) => writeln!(out, "{}", training::outline(root))?,
            ("features", Some(model)) => {
                let (names, values) = training::features(root, model);
                writeln!(out, "{}", json!({ "names": names, "bytes": values.len() }))?;
                out.write_all(&values)?;
            }
            ("text", _) => {
                let main = model
                    .map_or_else(|| MainContent::of(root), |it| training::main_content(root, it));
                writeln!(out, "{}", json!({ "text": main.text() }))?;
            }
            ("metadata", _) => writeln!(out, "{}", metadata(&document, &page))?,
            _ => return Err(format!("{step} is no step, or needs a model").into()),
        }
    }
    Ok(out.flush()?)
}

fn metadata(document: &Document, page: &Value) -> Value {
    let address = page["url"].as_str().and_then(|url| tureen_address::Url::parse(url).ok());
    let found = address.map_or_else(|| Metadata::of(document), |it| Metadata::at(document, &it));
    let authors: Vec<_> = found.authors().iter().map(|author| author.value()).collect();
    json!({
        "title": found.title().map(|title| title.value()),
        "author": authors.join("; "),
        "date": found.date().map(|date| date.value()),
    })
}
