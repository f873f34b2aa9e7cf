//! The user's own regexes, set beside the rules.

use std::io::{self, Write};

use fancy_regex::{CompileError, Error, Regex, RegexBuilder};
use tureen::address::Rule;

use super::Row;
use tureen::project::report::printable;

use crate::outcome::{Failure, Result};

/// `\w` stands for all of Unicode's letters, so `\w{1,255}` is over the default limit.
const MAX_COMPILED_SIZE: usize = 256 << 20;

pub struct Patterns<'a> {
    sources: &'a [String],
    regexes: Vec<Regex>,
    rule: Rule,
    /// The headings of the rules, then those of the patterns.
    columns: Vec<String>,
    accepted: Vec<usize>,
    total: usize,
    disputed: Vec<String>,
}

/// The verdict for each column.
pub fn cells(row: &Row<'_>) -> impl Iterator<Item = bool> {
    row.verdicts.iter().map(|(_, verdict)| verdict.is_ok()).chain(row.matches.iter().copied())
}

pub fn disagree(row: &Row<'_>, rule: Rule) -> bool {
    row.matches.contains(&!row.passes(rule))
}

impl<'a> Patterns<'a> {
    pub fn new(sources: &'a [String], rule: Rule) -> Result<Patterns<'a>> {
        let regexes = sources.iter().map(|source| compile(source)).collect::<Result<_>>()?;
        let rules = Rule::ALL.iter().map(|rule| rule.name().to_owned());
        let columns: Vec<_> =
            rules.chain((1..=sources.len()).map(|n| format!("pattern{n}"))).collect();
        let accepted = vec![0; columns.len()];
        Ok(Patterns { sources, regexes, rule, columns, accepted, total: 0, disputed: Vec::new() })
    }

    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// A pattern that must backtrack gives up after a fixed number of steps.
    pub fn test(&self, address: &str) -> Result<Vec<bool>> {
        let test = |(regex, source): (&Regex, &String)| {
            let failed = |error| format!("pattern `{source}` gave up on {address:?}: {error}");
            regex.is_match(address).map_err(|error| Failure::new(failed(error)))
        };
        self.regexes.iter().zip(self.sources).map(test).collect()
    }

    pub fn count(&mut self, row: &Row<'_>) {
        self.total += 1;
        self.accepted.iter_mut().zip(cells(row)).for_each(|(sum, yes)| *sum += usize::from(yes));
        if disagree(row, self.rule) {
            self.disputed.push(printable(row.address));
        }
    }

    pub fn print_totals(&self, out: &mut impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        let total = self.total;
        let sources = Rule::ALL.iter().map(|_| String::new());
        let sources = sources.chain(self.sources.iter().map(|source| format!(": {source}")));
        writeln!(out)?;
        for ((column, accepted), source) in self.columns.iter().zip(&self.accepted).zip(sources) {
            writeln!(out, "{column} accepts {accepted} of {total}{source}")?;
        }
        let (rule, count) = (self.rule.name(), self.disputed.len());
        writeln!(out, "\nthe patterns and {rule} disagree on {count} of {total}")?;
        self.disputed.iter().try_for_each(|address| writeln!(out, "    {address}"))?;
        out.flush()
    }
}

/// It is compiled alone first, so that a stray `)` cannot close the group around it.
fn compile(source: &str) -> Result<Regex> {
    let pattern = with_plain_classes(source);
    let build = |it: &str| RegexBuilder::new(it).delegate_size_limit(MAX_COMPILED_SIZE).build();
    // The line break is for a pattern in verbose mode that ends in a comment.
    let anchored = |end| build(&format!(r"\A(?:{pattern}{end})\z"));
    build(&pattern)
        .and_then(|_| anchored("").or_else(|_| anchored("\n")))
        .map_err(|error| Failure::new(format!("invalid pattern `{source}`: {}", cause(&error))))
}

/// The engine's own message names only the step that failed.
fn cause(error: &Error) -> String {
    if let Error::CompileError(error) = error
        && let CompileError::InnerError(inner) = &**error
        && let Some(cause) = std::error::Error::source(inner)
    {
        return cause.to_string();
    }
    error.to_string()
}

/// Escapes what JavaScript and PCRE take literally in a class, and this engine does not: a `[`,
/// and a `-` beside the likes of `\w`.
fn with_plain_classes(source: &str) -> String {
    let mut plain = String::with_capacity(source.len());
    let (mut rest, mut depth, mut is_after_set) = (source, 0, false);
    while let Some(first) = rest.chars().next() {
        let set = set_length(rest).filter(|_| depth > 0);
        let length = match (set, first) {
            (Some(length), _) => length,
            (_, '\\') => rest.ceil_char_boundary(2),
            (_, '#') if depth == 0 && source.starts_with("(?x") => {
                rest.find('\n').unwrap_or(rest.len())
            }
            // An intersection, as in `[a-z&&[^x]]`, does nest.
            (_, '[') if depth == 0 || plain.ends_with("&&") => {
                depth += 1;
                let opener = 1 + usize::from(rest[1..].starts_with('^'));
                opener + usize::from(rest[opener..].starts_with(']'))
            }
            (_, ']') if depth > 0 => {
                depth -= 1;
                1
            }
            (_, '[' | '-') if depth > 0 => {
                if first == '[' || is_after_set || set_length(&rest[1..]).is_some() {
                    plain.push('\\');
                }
                1
            }
            _ => first.len_utf8(),
        };
        plain.push_str(&rest[..length]);
        (rest, is_after_set) = (&rest[length..], set.is_some());
    }
    plain
}

/// The length of the `\w`, `\p{L}` or `[:alpha:]` with which `text` starts.
fn set_length(text: &str) -> Option<usize> {
    let named = |closer: &str| {
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || "^_= ".contains(c);
        let rest = text.get(3..)?.trim_start_matches(is_in_name).strip_prefix(closer)?;
        Some(text.len() - rest.len())
    };
    match text.as_bytes() {
        [b'\\', b'w' | b'W' | b'd' | b'D' | b's' | b'S', ..] => Some(2),
        [b'\\', b'p' | b'P', b'{', ..] => named("}"),
        [b'\\', b'p' | b'P', b'A'..=b'Z', ..] => Some(3),
        [b'[', b':', b'a'..=b'z' | b'^', ..] => named(":]"),
        _ => None,
    }
}
