//! From a keystroke to its diagnostics, through the pipes of `tureen server`, with all rules on.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::race::verdict;
use crate::{Options, Result, pages, tools};

const PAGE_SIZE: usize = 1_000_000;
const TARGET_MILLISECONDS: f64 = 50.0;
/// Most of the way through this, the page is broken in one way or another.
const TYPED: &str = "<div class=\"soup\"><a href=\"/leek\">Leek &amp; potato</a></div>";
const URI: &str = "untitled:page";

pub fn run(options: &Options) -> Result {
    let pages = pages::load(&options.pages)?;
    let nearest =
        pages.iter().min_by_key(|it| it.text.len().abs_diff(PAGE_SIZE)).ok_or("no page")?;
    // Small pages have the most tags for their size, and joined they repeat ids and much else.
    let mut by_size: Vec<_> = pages.iter().map(|it| &*it.text).collect();
    by_size.sort_by_key(|it| it.len());
    let mut joined = String::new();
    for text in by_size.iter().filter(|it| !it.is_empty()).cycle() {
        if joined.len() >= PAGE_SIZE {
            break;
        }
        joined += text;
    }
    let settings = tools::scratch_file("all-rules.toml", "[check]\nenable = [\"all\"]\n")?;
    let tureen = tools::tureen()?;

    println!("\n## From a keystroke to diagnostics (best of {} for each key)\n", options.rounds);
    println!("| page | MB | diagnostics | median ms | slowest ms | target for the slowest |");
    println!("| --- | ---: | ---: | ---: | ---: | --- |");
    for (name, text) in [(nearest.name(), &nearest.text), ("small pages joined".into(), &joined)] {
        let mut editor = Editor::start(&tureen, &settings)?;
        let (count, mut times) = editor.type_in(text, options.rounds)?;
        editor.stop()?;
        times.sort();
        let [median, slowest] =
            [times.len() / 2, times.len() - 1].map(|it| times[it].as_secs_f64() * 1e3);
        let (megabytes, met) = (text.len() as f64 / 1e6, slowest < TARGET_MILLISECONDS);
        let target = verdict(TARGET_MILLISECONDS, met);
        println!("| {name} | {megabytes:.2} | {count} | {median:.1} | {slowest:.1} | {target} |");
    }
    Ok(())
}

struct Editor {
    server: Child,
    output: BufReader<ChildStdout>,
}

impl Editor {
    fn start(tureen: &Path, settings: &Path) -> Result<Editor> {
        let mut command = Command::new(tureen);
        command
            .args(["server", "--config"])
            .arg(settings)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        // An editor does not tune the allocator, as `bench/run` does.
        command.env_remove("MALLOC_TRIM_THRESHOLD_").env_remove("MALLOC_MMAP_THRESHOLD_");
        let mut server = command.spawn()?;
        let output = BufReader::new(server.stdout.take().ok_or("no output")?);
        let mut editor = Editor { server, output };
        let capabilities =
            json!({"textDocument": {"publishDiagnostics": {"relatedInformation": true}}});
        editor.exchange(
            json!({"id": 1, "method": "initialize", "params": {"capabilities": capabilities}}),
        )?;
        Ok(editor)
    }

    /// Types before the first `<div` of the second half. Gives the number of diagnostics that the
    /// page has to begin with, and the best time for each key.
    fn type_in(&mut self, text: &str, rounds: usize) -> Result<(usize, Vec<Duration>)> {
        let middle = text.floor_char_boundary(text.len() / 2);
        let offset = middle + text[middle..].find("<div").unwrap_or(0);
        let start = tureen::Document::parse(text)?.position_in(offset, tureen::Unit::Utf16);
        let (mut count, mut bests) = (0, vec![Duration::MAX; TYPED.len()]);
        for _ in 0..rounds {
            let item = json!({"uri": URI, "languageId": "html", "version": 0, "text": text});
            let (opened, _) =
                self.check("textDocument/didOpen", json!({"textDocument": item}), 0)?;
            count = opened;
            for (index, key) in TYPED.char_indices() {
                let at = json!({"line": start.line() - 1, "character": start.column() - 1 + index});
                let change = json!({
                    "textDocument": {"uri": URI, "version": index + 1},
                    "contentChanges": [{"range": {"start": at, "end": at}, "text": key}],
                });
                let (_, time) = self.check("textDocument/didChange", change, index + 1)?;
                bests[index] = bests[index].min(time);
            }
        }
        Ok((count, bests))
    }

    /// Gives the number of diagnostics that come back, which must be those of this version.
    fn check(
        &mut self,
        method: &str,
        parameters: Value,
        version: usize,
    ) -> Result<(usize, Duration)> {
        let (answer, time) = self.exchange(json!({"method": method, "params": parameters}))?;
        let published = &answer["params"];
        match published["diagnostics"].as_array().filter(|_| published["version"] == version) {
            Some(diagnostics) => Ok((diagnostics.len(), time)),
            None => Err(format!("the server sent {answer}").into()),
        }
    }

    /// Sends a message, and times the wait for the last byte of the next.
    fn exchange(&mut self, mut message: Value) -> Result<(Value, Duration)> {
        message["jsonrpc"] = "2.0".into();
        let body = message.to_string();
        let (framed, start) =
            (format!("Content-Length: {}\r\n\r\n{body}", body.len()), Instant::now());
        self.server.stdin.as_mut().ok_or("no input")?.write_all(framed.as_bytes())?;
        let mut headers = String::new();
        self.output.read_line(&mut headers)?;
        self.output.read_line(&mut headers)?;
        let mut body = vec![0; headers.trim_start_matches("Content-Length:").trim().parse()?];
        self.output.read_exact(&mut body)?;
        let time = start.elapsed();
        Ok((serde_json::from_slice(&body)?, time))
    }

    fn stop(mut self) -> Result {
        self.exchange(json!({"id": 2, "method": "shutdown"}))?;
        self.server.wait()?;
        Ok(())
    }
}
