//! `tureen links --rewrite`, which also says what it leaves behind.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use tureen::Document;
use tureen::project::site::OldHost;

use crate::input::Inputs;
use crate::outcome::{Failure, Result};
use crate::rewrite::{Changed, Rewrite};

pub fn run(inputs: &Inputs, rewrite: &Rewrite, from: &str, to: &str) -> Result<u8> {
    if from.ends_with('/') && ends_in_host(to) || ends_in_host(from) && to.ends_with('/') {
        return Err(Failure::new("end both FROM and TO with a slash, or neither"));
    }
    let old_host = OldHost::of_move(from, to);
    let has_changed = AtomicBool::new(false);
    let status = rewrite.run(inputs, &inputs.loader()?, |page, out| {
        let document = page.document.for_editing()?;
        let moved = document.links().rewrite_prefix(from, to).map_err(Failure::new)?;
        has_changed.fetch_or(moved.as_bytes() != page.document.as_bytes(), Relaxed);
        if let Some(warning) = old_host.as_ref().and_then(|host| warning_about(host, &moved)) {
            out.note(page.name(), warning);
        }
        Ok(Changed::Edited(moved))
    })?;
    if !has_changed.into_inner() && status != 2 && from != to {
        _ = writeln!(io::stderr(), "tureen: warning: no link starts with {}", from.escape_debug());
    }
    Ok(status)
}

/// Whether a path would run into the host's name, if it were added with no slash.
fn ends_in_host(url: &str) -> bool {
    url.split_once("//")
        .is_some_and(|(_, rest)| !rest.is_empty() && !rest.contains(['/', '?', '#']))
}

fn warning_about(host: &OldHost, document: &Document) -> Option<String> {
    let (mentions, host) = (host.mentions(document), host.as_str());
    let line = mentions.first()?.line();
    let more = match mentions.len() - 1 {
        0 => String::new(),
        count => format!(" and in {count} more"),
    };
    Some(format!("warning: {host} is still named in a URL on line {line}{more}"))
}
