//! `tureen links --rewrite`, which also says what it leaves behind.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tureen::Document;
use tureen::address::Url;

use crate::input::Inputs;
use crate::outcome::{Failure, Result};
use crate::rewrite::Rewrite;

pub fn run(inputs: &Inputs, rewrite: &Rewrite, from: &str, to: &str) -> Result<u8> {
    let site = Url::parse(from).ok().filter(|url| url.path() == "/");
    let old_host = site.as_ref().and_then(Url::host).filter(|host| !to.contains(host));
    let has_changed = AtomicBool::new(false);
    let status = rewrite.run(inputs, &inputs.parser()?, |page, out| {
        let template = page.document.as_template()?;
        let links = template.as_ref().unwrap_or(&page.document).links();
        let moved = links.rewrite_prefix(from, to).map_err(Failure::new)?;
        has_changed.fetch_or(moved.as_bytes() != page.document.as_bytes(), Relaxed);
        if let Some(warning) = old_host.and_then(|host| mentions(&moved, host)) {
            out.note(page.name(), warning);
        }
        Ok(moved)
    })?;
    if !has_changed.into_inner() && status != 2 && from != to {
        _ = writeln!(io::stderr(), "tureen: warning: no link starts with {}", from.escape_debug());
    }
    Ok(status)
}

/// Scripts, `data-` attributes and other spellings of a URL are for the user to change.
fn mentions(document: &Document, host: &str) -> Option<String> {
    let source = document.source().to_ascii_lowercase();
    let goes_on = |rest: &str| {
        let rest = rest.strip_prefix('.').unwrap_or(rest);
        rest.starts_with(|it: char| it.is_alphanumeric() || it == '-')
    };
    let starts = source.match_indices(host).map(|(at, _)| at);
    let mut starts =
        starts.filter(|&at| source[..at].ends_with('/') && !goes_on(&source[at + host.len()..]));
    let line = source[..starts.next()?].lines().count();
    let more = match starts.count() {
        0 => String::new(),
        count => format!(" and in {count} more"),
    };
    Some(format!("warning: {host} is still named in a URL on line {line}{more}"))
}
