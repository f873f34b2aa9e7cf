//! One module for each command.

pub mod check;
mod completions;
mod dump;
mod edit;
mod email;
mod extract;
mod find;
pub mod fmt;
mod init;
mod links;
mod man;
mod markdown;
mod meta;
mod sanitize;
mod scrub;
mod select;
#[cfg(not(target_os = "unknown"))]
mod server;
mod table;
mod text;
mod tokens;
mod tree;
mod url;
mod values;
mod xpath;

use std::path::Path;
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use tureen::{Selector, SelectorError, UnknownName};

use crate::outcome::{Failure, Result};

// `--help` lists them in this order, under the headings of `help.rs`.
// Deferring sets up the flags of only the command that runs, which shortens every start.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    Select(select::Select),
    Find(find::Find),
    Xpath(xpath::Xpath),
    Text(text::Text),
    Markdown(markdown::Markdown),
    Table(table::Table),
    Meta(meta::Meta),
    Edit(Box<edit::Edit>),
    Fmt(fmt::Fmt),
    Scrub(scrub::Scrub),
    Sanitize(sanitize::Sanitize),
    Check(check::Check),
    Links(links::Links),
    Extract(extract::Extract),
    Email(email::Email),
    #[command(subcommand)]
    Url(url::Url),
    Tree(tree::Tree),
    Tokens(tokens::Tokens),
    Dump(dump::Dump),
    Init(init::Init),
    #[cfg(not(target_os = "unknown"))]
    Server(server::Server),
    Completions(completions::Completions),
    #[command(hide = true)]
    Man(man::Man),
}

impl Command {
    /// Returns the exit status.
    pub fn run(self) -> Result<u8> {
        match self {
            Command::Select(command) => command.run(),
            Command::Find(command) => command.run(),
            Command::Xpath(command) => command.run(),
            Command::Text(command) => command.run(),
            Command::Markdown(command) => command.run(),
            Command::Table(command) => command.run(),
            Command::Meta(command) => command.run(),
            Command::Links(command) => command.run(),
            Command::Edit(command) => command.run(),
            Command::Fmt(command) => command.run(),
            Command::Scrub(command) => command.run(),
            Command::Sanitize(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Tree(command) => command.run(),
            Command::Tokens(command) => command.run(),
            Command::Dump(command) => command.run(),
            Command::Extract(command) => command.run(),
            Command::Email(command) => command.run(),
            Command::Url(command) => command.run(),
            #[cfg(not(target_os = "unknown"))]
            Command::Server(command) => command.run(),
            Command::Init(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Man(command) => command.run(),
        }
    }
}

/// Reads a flag whose value is one of these names of a library's enum.
fn one_of<T>(
    names: impl IntoIterator<Item = impl Into<PossibleValue>>,
) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = UnknownName> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| name.to_ascii_lowercase().parse())
}

fn parse_selector(text: &str) -> Result<Selector> {
    Selector::parse(text).map_err(|error| {
        let hint = if Path::new(text).exists() {
            "\nhint: the selector comes first, and then the files"
        } else if text.contains('@') {
            "\nhint: `select -a NAME` prints an attribute"
        } else {
            ""
        };
        Failure::new(format!("{}{hint}", point_at(&error, text)))
    })
}

/// Shows the selector with its fault underlined.
pub fn point_at(error: &SelectorError, text: &str) -> Failure {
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
