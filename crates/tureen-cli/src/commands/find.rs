//! `tureen find`

use std::io;

use tureen::project::report::printable;
use tureen::render::NodeSet;
use tureen::{Document, Node, Pruned};

use super::select::Shown;
use crate::input::{Inputs, Page};
use crate::json::Object;
use crate::outcome::{Failure, Result};
use crate::pipeline::Output;

/// How many characters of an element's text a plain line has.
const EXCERPT: usize = 60;

/// Find the elements that show some text, and print a selector for each
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tureen find '4.50' page.html")]
pub struct Find {
    /// The text as a reader sees it; letter case and the kind of whitespace do not matter
    text: String,

    #[command(flatten)]
    shown: Shown,

    #[command(flatten)]
    inputs: Inputs,
}

impl Find {
    pub fn run(self) -> Result<u8> {
        if self.text.trim().is_empty() {
            return Err(Failure::new("give the text to find"));
        }
        let filter = self.shown.filter()?;
        let totals = self.inputs.each_page(&self.inputs.loader()?, |page, out| {
            let document = &page.document;
            let view = filter.apply(document).unwrap_or_else(|| whole(document));
            let elements = view.elements_showing(&self.text);
            for &element in &elements {
                self.print(page, element, &view, out)?;
            }
            if elements.is_empty()
                && let Some(hint) = self.hint(document, view)
            {
                out.note(page.name(), hint);
            }
            Ok(!elements.is_empty())
        })?;
        Ok(totals.status(totals.found > 0))
    }

    fn print<'d>(
        &self,
        page: &Page<'_>,
        element: Node<'d>,
        view: &Pruned<'d>,
        out: &mut Output<'_>,
    ) -> io::Result<()> {
        let (selector, text) = (element.css_path(), view.text(element));
        if self.inputs.json {
            let mut row = Object::about(page, out)?;
            row.position(&page.document, element.span())?;
            row.text("tag", element.name())?;
            row.text("selector", selector.as_deref())?;
            row.text("text", &*text)?;
            return row.end_line();
        }
        let position = element.span().map(|span| page.document.position(span.start));
        let place =
            position.map_or_else(|| page.name().into(), |it| format!("{}:{it}", page.name()));
        let end = text.char_indices().nth(EXCERPT).map_or(text.len(), |(at, _)| at);
        let excerpt = text[..end].split_whitespace().collect::<Vec<_>>().join(" ");
        let more = if end < text.len() { "…" } else { "" };
        let selector = selector.as_deref().unwrap_or("(too deep for a selector)");
        out.line(&format!("{}\t{place}\t{}{more}", printable(selector), printable(&excerpt)))
    }

    /// Where the text is, if the page has it and does not show it.
    fn hint(&self, document: &Document, view: Pruned<'_>) -> Option<String> {
        if !view.with_hidden().elements_showing(&self.text).is_empty() {
            return Some("hint: it is in something folded or hidden; try --hidden".to_owned());
        }
        let index = document.source().find(&self.text)?;
        let token = document.tokens().scan(0, |end, token| {
            *end += token.source().len();
            Some((*end, token))
        });
        let (_, token) = token.into_iter().find(|&(end, _)| end > index)?;
        let node = document.node_at(token.span().start)?;
        let holder = if node.is_element() { node } else { node.parent()? };
        Some(format!("hint: it is not shown, but the source has it in `{}`", holder.css_path()?))
    }
}

fn whole(document: &Document) -> Pruned<'_> {
    document.without_nodes(&NodeSet::new())
}
