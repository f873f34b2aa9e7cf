//! One module for each command.

mod addresses;
pub mod check;
mod completions;
mod dump;
mod edit;
mod email;
mod extract;
pub mod fmt;
mod links;
pub mod scrub;
mod select;
mod text;
mod tokens;
mod tree;
mod url;
mod values;

use std::path::Path;

use tureen::{Selector, SelectorError};

use crate::outcome::{Failure, Result};

#[derive(clap::Subcommand)]
pub enum Command {
    Select(select::Select),
    Text(text::Text),
    Links(links::Links),
    Edit(Box<edit::Edit>),
    Fmt(fmt::Fmt),
    Scrub(scrub::Scrub),
    Check(check::Check),
    Tree(tree::Tree),
    Tokens(tokens::Tokens),
    Dump(dump::Dump),
    Extract(extract::Extract),
    Email(email::Email),
    #[command(subcommand)]
    Url(url::Url),
    Completions(completions::Completions),
}

impl Command {
    /// Returns the exit status.
    pub fn run(self) -> Result<u8> {
        match self {
            Command::Select(command) => command.run(),
            Command::Text(command) => command.run(),
            Command::Links(command) => command.run(),
            Command::Edit(command) => command.run(),
            Command::Fmt(command) => command.run(),
            Command::Scrub(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Tree(command) => command.run(),
            Command::Tokens(command) => command.run(),
            Command::Dump(command) => command.run(),
            Command::Extract(command) => command.run(),
            Command::Email(command) => command.run(),
            Command::Url(command) => command.run(),
            Command::Completions(command) => command.run(),
        }
    }
}

fn parse_selector(text: &str) -> Result<Selector> {
    Selector::parse(text).map_err(|error| {
        let hint = if Path::new(text).exists() {
            "\nhint: the selector comes first, and then the files"
        } else if text.contains('@') || text.contains("::attr") {
            "\nhint: `select -a NAME` prints an attribute"
        } else if text.contains("::text") {
            "\nhint: `select -t` prints the text"
        } else {
            ""
        };
        Failure::new(format!("{}{hint}", point_at(&error, text)))
    })
}

/// Shows the selector with its fault underlined.
fn point_at(error: &SelectorError, text: &str) -> Failure {
    let width = |part: Option<&str>| part.map_or(0, |part| part.chars().count());
    let indent = " ".repeat(width(text.get(..error.span().start)));
    let carets = "^".repeat(width(text.get(error.span())).max(1));
    let shown = text.replace(char::is_control, " ");
    Failure::new(format!("invalid selector: {}\n  {shown}\n  {indent}{carets}", error.message()))
}

/// Joins the selectors of a repeated flag into one list.
fn parse_selectors(texts: &[String]) -> Result<Option<Selector>> {
    texts.iter().try_for_each(|text| parse_selector(text).map(drop))?;
    // CSS lets the end of the text close a bracket or a quote, which would take in the next flag.
    let is_open = |text: &&String| {
        [")", "]"].iter().any(|end| Selector::parse(&format!("{text}{end}")).is_ok())
    };
    if let Some(text) = texts.iter().rev().skip(1).find(is_open) {
        return Err(Failure::new(format!(
            "invalid selector: {text:?} leaves a bracket or a quote open"
        )));
    }
    (!texts.is_empty()).then(|| parse_selector(&texts.join(", "))).transpose()
}
