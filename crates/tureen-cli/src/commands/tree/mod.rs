//! `tureen tree`

mod html5lib;
mod json;
mod outline;

use std::io::Write;

use tureen::{Document, Edge, Namespace, Node};

use crate::input::Inputs;
use crate::outcome::Result;

/// Print the tree that a browser builds, or the one that the author wrote
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo '<table><tr><td>soup' | tureen tree")]
pub struct Tree {
    /// Use the format of the conformance suites
    #[arg(long, conflicts_with = "json")]
    html5lib: bool,

    /// Pair the tags as they are written, with nothing implied or moved
    #[arg(long)]
    as_written: bool,

    #[command(flatten)]
    inputs: Inputs,
}

impl Tree {
    pub fn run(self) -> Result<u8> {
        let parser = self.inputs.parser()?.as_written(self.as_written);
        let totals = self.inputs.each_page(&parser, |page, out| {
            if self.inputs.json {
                json::print(page, out)?;
                return Ok(true);
            }
            if page.is_one_of_several {
                writeln!(out, "# {}", page.name())?;
            }
            match self.html5lib {
                true => html5lib::print(&page.document, out)?,
                false => outline::print(&page.document, out)?,
            }
            Ok(true)
        })?;
        Ok(totals.status(true))
    }
}

/// Each node below the root, template contents included, with its depth from 0.
fn with_depths(document: &Document) -> impl Iterator<Item = (usize, Node<'_>)> {
    let mut open = 0;
    document.root().traverse().with_template_contents().skip(1).filter_map(move |edge| match edge {
        Edge::Enter(node) => {
            open += 1;
            Some((open - 1, node))
        }
        Edge::Leave(_) => {
            open = usize::saturating_sub(open, 1);
            None
        }
    })
}

fn foreign_namespace(node: Node<'_>) -> Option<&'static str> {
    match node.namespace()? {
        Namespace::Svg => Some("svg"),
        Namespace::MathMl => Some("math"),
        _ => None,
    }
}
