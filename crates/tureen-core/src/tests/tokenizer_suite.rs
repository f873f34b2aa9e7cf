//! The html5lib tokenizer suite, which starts in states that the public API cannot.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::{files_in, shared};
use crate::source::{Source, Span};
use crate::spec::Name;
use crate::tokenizer::{Content, DoctypeFields, Lexeme, Run, Sink, Tag, Tape, Tokenizer};
use crate::tokenizer::{Decoding, markup};
use crate::{Document, Parser, Token, TokenKind};

/// Switches to no other state, as the suite has no tree builder.
struct TapeOnly {
    tape: Tape,
    starts_in_cdata: bool,
}

impl Sink for TapeOnly {
    fn tape(&mut self) -> &mut Tape {
        &mut self.tape
    }

    fn text(&mut self, _: Run) {}

    fn start_tag(&mut self, _: Tag) -> Content {
        Content::Data
    }

    fn end_tag(&mut self, _: Name) {}

    fn markup(&mut self, _: Lexeme, _: Span) {}

    fn innermost(&self) -> Name {
        Name::NONE
    }

    fn allows_cdata(&self) -> bool {
        self.starts_in_cdata && self.tape.tokens.is_empty()
    }
}

fn tokenize(input: &str, state: &str, last_start_tag: &str) -> Document {
    let (content, opening) = match state {
        "Data state" => (Content::Data, ""),
        "PLAINTEXT state" => (Content::Plaintext, ""),
        "RCDATA state" => (Content::Rcdata, ""),
        "RAWTEXT state" => (Content::RawText, ""),
        "Script data state" => (Content::Script, ""),
        "CDATA section state" => (Content::Data, markup::CDATA_START),
        _ => panic!("unknown state {state}"),
    };
    let text = &format!("{opening}{input}");
    let mut sink = TapeOnly { tape: Tape::default(), starts_in_cdata: !opening.is_empty() };
    Tokenizer { text, sink: &mut sink, start: (content, last_start_tag), legacy_comments: false }
        .run();
    let mut document = Parser::new().as_written(true).parse("").unwrap();
    (document.source, document.tree.tape) = (Arc::new(Source::from_text(text.clone())), sink.tape);
    document
}

/// The tokenizer emits NUL in text, and it is the tree builder that drops it.
fn characters(token: Token<'_>) -> String {
    let text = token.document.source();
    let run = Run::of_token(text, token.lexeme(), token.text_span());
    if !matches!(run.decoding, Decoding::Data | Decoding::Cdata) {
        return run.decode(text).into();
    }
    let pieces = run.span.of(text).split('\0').map(|piece| run.decoding.apply(piece));
    pieces.collect::<Vec<_>>().join("\0")
}

fn in_suite_format(document: &Document) -> Value {
    let mut output: Vec<Value> = Vec::new();
    for token in document.tokens() {
        let next = match token.kind() {
            TokenKind::Text | TokenKind::Bom => {
                let earlier = output.pop_if(|last| last[0] == "Character");
                let earlier = earlier.as_ref().map_or("", |last| last[1].as_str().unwrap());
                json!(["Character", earlier.to_owned() + &characters(token)])
            }
            TokenKind::StartTag => {
                let mut attributes = Map::new();
                for attribute in token.attributes() {
                    attributes.entry(attribute.name()).or_insert(attribute.value().into());
                }
                match token.is_self_closing() {
                    true => json!(["StartTag", token.name(), attributes, true]),
                    false => json!(["StartTag", token.name(), attributes]),
                }
            }
            TokenKind::EndTag => json!(["EndTag", token.name()]),
            TokenKind::Comment => json!(["Comment", token.data()]),
            TokenKind::ProcessingInstruction => {
                json!(["ProcessingInstruction", token.name(), token.data()])
            }
            TokenKind::Doctype => {
                let fields = DoctypeFields::read(token.source(), &mut |_| {});
                let [public, system] = [fields.public_id, fields.system_id]
                    .map(|id| id.map(|id| Decoding::Raw.apply(id)));
                json!(["DOCTYPE", token.name(), public, system, !fields.force_quirks])
            }
            TokenKind::Unfinished => continue,
        };
        if next != json!(["Character", ""]) {
            output.push(next);
        }
    }
    output.into()
}

/// Reads `\uXXXX` in each string a second time. Fails on a lone surrogate.
fn unescape_again(case: &Value) -> Option<Value> {
    serde_json::from_str(&case.to_string().replace(r"\\u", r"\u")).ok()
}

fn read_json(path: &std::path::Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn failures_of(case: &Value, replacement: Option<&Value>) -> Vec<String> {
    let output = &replacement.unwrap_or(case)["output"];
    let mut codes: Vec<_> = match replacement {
        Some(replacement) => replacement["errorCodes"].as_array().unwrap().iter().collect(),
        None => case["errors"].as_array().into_iter().flatten().map(|it| &it["code"]).collect(),
    };
    codes.sort_by_key(|code| code.as_str());
    let expected = json!([output, codes]);
    let states = case.get("initialStates").cloned().unwrap_or(json!(["Data state"]));
    let failure = |state: &Value| {
        let (input, last) = (case["input"].as_str()?, case["lastStartTag"].as_str().unwrap_or(""));
        let document = tokenize(input, state.as_str()?, last);
        let mut codes: Vec<_> = document.errors().iter().map(|error| error.code()).collect();
        codes.sort_unstable();
        let found = json!([in_suite_format(&document), codes]);
        (found != expected).then(|| format!("{input:?} in {state}\n  {expected}\n  {found}"))
    };
    states.as_array().unwrap().iter().filter_map(failure).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn html5lib_tokens_and_errors() {
    let overrides = read_json(&shared("suites/html5lib/tokenizer-overrides.json"));
    let (mut count, mut lone_surrogates, mut failures) = (0, 0, Vec::new());
    for file in files_in("suites/html5lib/tokenizer") {
        let name = file.file_name().unwrap().to_str().unwrap();
        if !name.ends_with(".test") {
            continue;
        }
        // The cases for an optional XML mode are under another key.
        for (case, index) in read_json(&file)["tests"].as_array().into_iter().flatten().zip(1..) {
            count += 1;
            let case = if case["doubleEscaped"] == true {
                unescape_again(case)
            } else {
                Some(case.clone())
            };
            let mut overrides = overrides.as_array().unwrap().iter();
            let replacement = overrides.find(|it| it["file"] == name && it["index"] == index);
            match case {
                Some(case) => failures.extend(failures_of(&case, replacement)),
                None => lone_surrogates += 1,
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert_eq!((count, lone_surrogates), (6806, 4));
}
