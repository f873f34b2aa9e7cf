//! Writing new content: text, markup and wrappers.

use std::rc::Rc;

use super::{Expected, Result, TreeWriter};
use crate::edit::EditErrorKind;
use crate::edit::escape::normalize_line_ends;
use crate::edit::extents::drops_leading_newline;
use crate::edit::markup::Context;
use crate::edit::omitted_tags::Next;
use crate::edit::plan::Insertion;
use crate::spec::{Name, Traits};
use crate::tokenizer::Content;
use crate::{Document, Edge, Node, TokenKind};

/// Markup of which the first half has been written, up to the place of the node that it wraps.
pub(super) struct Wrapper {
    snippet: Rc<Document>,
    /// The element of the snippet that the wrapped node goes into.
    holder: u32,
    /// The index of the edge that leaves the holder, where the second half starts.
    split: usize,
}

impl<'e> TreeWriter<'e> {
    fn parent(&self) -> &(Name, Context) {
        &self.parents[self.parents.len() - 1]
    }

    pub(super) fn insert(&mut self, at: u32, content: &'e Insertion) -> Result {
        if !content.is_html {
            return self.insert_text(at, &content.source);
        }
        let snippet = self.parse(&content.source)?;
        self.omitted.is_changed = true;
        if let Some(next) = Next::first_in(snippet.root()) {
            self.prepare_for(next);
        }
        self.write_at(at, snippet.source());
        self.omitted.leave_subtree(snippet.root(), at, true);
        self.omitted.is_changed = true;
        self.proposal.intended.push(Expected::Snippet { snippet, edges: 0..usize::MAX, at });
        Ok(())
    }

    pub(super) fn parse(&mut self, html: &'e str) -> Result<Rc<Document>> {
        let context = self.parent().1.clone();
        self.snippets.parse(html, &context, self.cause, self.escaper)
    }

    fn insert_text(&mut self, at: u32, text: &str) -> Result {
        if text.is_empty() {
            return Ok(());
        }
        let (mut written, mut text) = (String::new(), text.to_owned());
        match Content::of(self.parent().0, self.cause.document.parser.scripting) {
            Content::Data | Content::Rcdata => {
                self.escaper.text(self.cause, &text, None, &mut written)?
            }
            _ => {
                self.check_raw_text(&text)?;
                (written, text) =
                    (self.escaper.raw(self.cause, &text)?, normalize_line_ends(&text));
            }
        }
        self.omitted.is_changed = true;
        self.prepare_for(Next::text(&text));
        self.write_at(at, &written);
        self.omitted.is_changed = true;
        self.proposal.intended.push(Expected::Text { text, at });
        Ok(())
    }

    /// The parser knows best what ends an element of raw text early, or keeps it from ending.
    fn check_raw_text(&self, text: &str) -> Result {
        let (
            Name::SCRIPT | Name::STYLE | Name::XMP | Name::IFRAME | Name::NOEMBED | Name::NOFRAMES,
            Some((_, name)),
        ) = self.parent()
        else {
            return Ok(());
        };
        let trial = Document::parse(format!("<{name}>{text}</{name}>"));
        let trial = trial.map_err(|error| EditErrorKind::Limit.at(self.cause, error))?;
        if trial
            .tokens()
            .nth(1)
            .is_some_and(|it| it.kind() == TokenKind::Text && it.source() == text)
        {
            return Ok(());
        }
        let reason = format!("nothing can be escaped in <{name}>, and the text would move its end");
        Err(EditErrorKind::Unwritable.at(self.cause, reason))
    }

    pub(super) fn open_wrapper(&mut self, at: u32, html: &'e str) -> Result<Wrapper> {
        let snippet = self.parse(html)?;
        let first_element =
            |node: &Node<'_>| node.children().find(|it| it.is_element()).map(|it| it.id);
        let path = std::iter::successors(Some(0), |&id| first_element(&snippet.at(id)));
        let holder = snippet
            .at(path.filter(|&id| !snippet.record(id).name.is(Traits::VOID)).last().unwrap_or(0));
        let Some(inner) =
            holder.inner().filter(|_| holder.is_element() && !holder.is_self_closed())
        else {
            let reason = "the wrapper needs an element that can hold content, such as <div></div>";
            return Err(EditErrorKind::WrongNode.at(self.cause, reason));
        };
        self.omitted.is_changed = true;
        if let Some(next) = Next::first_in(snippet.root()) {
            self.prepare_for(next);
        }
        self.write_at(at, &snippet.source()[..inner.end as usize]);
        self.omitted.is_changed = true;
        let name = holder.record().name;
        if drops_leading_newline(name, &snippet) && inner.is_empty() {
            self.omitted.empty_pre = Some(at);
        }
        self.parents
            .push((name, Some((name.namespace(), holder.name().to_ascii_lowercase().into()))));
        let mut edges = snippet.root().traverse().with_template_contents();
        let split = edges.position(|edge| edge == Edge::Leave(holder)).unwrap_or(0);
        self.proposal.intended.push(Expected::Snippet {
            snippet: snippet.clone(),
            edges: 0..split,
            at,
        });
        Ok(Wrapper { holder: holder.id, snippet, split })
    }

    pub(super) fn close_wrapper(&mut self, at: u32, Wrapper { snippet, holder, split }: Wrapper) {
        let holder = snippet.at(holder);
        self.parents.pop();
        self.omitted.is_changed = true;
        self.prepare_for(Next::EndOf(holder.record().name));
        self.write_at(at, &snippet.source()[holder.inner().map_or(0, |it| it.end as usize)..]);
        self.omitted.leave_subtree(snippet.root(), at, true);
        self.omitted.is_changed = true;
        self.proposal.intended.push(Expected::Snippet { snippet, edges: split..usize::MAX, at });
    }
}
