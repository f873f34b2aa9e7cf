//! The links of one element.

use std::collections::VecDeque;
use std::sync::Arc;

use super::mapped::{Mapped, Trail};
use super::places::{self, Holds};
use super::resolve::{Against, Scope};
use super::{Link, Links, Syntax, css, microsyntax};
use crate::edit::patch::Holder;
use crate::tokenizer::{AttributeRecord, Decoding, Run};
use crate::{Attribute, Node, NodeKind, Parser, probe};

pub(super) struct Finder<'f, 'd> {
    pub element: Node<'d>,
    pub scope: &'f Arc<Scope>,
    /// For the page in a `srcdoc`, the way from its source to that of the file.
    pub frame: Option<&'f Trail>,
    pub found: &'f mut VecDeque<Link<'d>>,
}

impl<'d> Finder<'_, 'd> {
    #[inline]
    pub fn run(mut self) {
        let (element, document) = (self.element, self.element.document);
        let records = document.tree.tape.attributes_in(element.record().attributes);
        let name = |record: &AttributeRecord| &document.source().as_bytes()[record.name.range()];
        probe::steps(records.len());
        // Stepping over duplicates costs more than this first look, which most elements fail.
        if records.iter().any(|record| places::may_hold_urls(name(record))) {
            for attribute in
                element.attributes().filter(|it| places::may_hold_urls(name(it.record)))
            {
                if let Some(holds) = places::holds(element, name(attribute.record)) {
                    self.attribute(attribute, holds);
                }
            }
        }
        if places::is_style_sheet(element) {
            self.style_sheet();
        }
    }

    fn decode(&self, run: Run) -> Mapped<'d> {
        Mapped::of_run(self.element.document.source(), self.frame.unwrap_or(&Trail::default()), run)
    }

    fn attribute(&mut self, attribute: Attribute<'d>, holds: Holds) {
        let value =
            self.decode(Run { span: attribute.record.value, decoding: Decoding::Attribute });
        let holder = Holder::Value(attribute);
        let mut add = |url, syntax| self.add(holder, holds, url, syntax);
        match holds {
            Holds::Url | Holds::Hyperlink | Holds::Base | Holds::SvgReference => {
                add(value, Syntax::Whole);
            }
            Holds::Words => {
                microsyntax::words(&value.text, |it| add(value.slice(it), Syntax::Word))
            }
            Holds::Srcset => {
                microsyntax::srcset(&value.text, |it| add(value.slice(it), Syntax::Word));
            }
            Holds::Refresh => {
                if let Some(range) = microsyntax::refresh(&value.text) {
                    add(value.slice(range), Syntax::Whole);
                }
            }
            Holds::Declarations | Holds::Presentation => {
                css::urls(&value, false, |url, quote| add(url, Syntax::Css { quote }));
            }
            Holds::Page => self.frame_page(holder, &value),
        }
    }

    /// In SVG, comments and CDATA sections can part the text of a sheet.
    pub fn style_sheet(&mut self) {
        let texts = self.element.children().filter(|child| child.kind() == NodeKind::Text);
        let runs: Vec<Run> = texts.flat_map(Node::runs).collect();
        let sheet = match runs[..] {
            [] => return,
            [only] => self.decode(only),
            _ => {
                let root = self.frame.cloned().unwrap_or_default();
                Mapped::of_runs(self.element.document.source(), &root, runs.iter().copied())
            }
        };
        css::urls(&sheet, true, |url, quote| {
            let start = url.span_of(0..0).start;
            let start_of =
                |run: &Run| self.frame.map_or(run.span.start, |it| it.start_of(run.span));
            let run = runs[runs.partition_point(|run| start_of(run) <= start).saturating_sub(1)];
            self.add(Holder::Text(run.decoding), Holds::Declarations, url, Syntax::Css { quote });
        });
    }

    /// A `srcdoc` inside another is not entered, as each level would read the rest again.
    fn frame_page(&mut self, holder: Holder<'d>, html: &Mapped<'d>) {
        if self.frame.is_some() {
            return;
        }
        let parser = Parser::new().scripting(self.element.document.parser.scripting);
        let Ok(page) = parser.parse(&*html.text) else { return };
        let mut links = Links::new(&page, self.scope.of_frame(&page));
        links.frame = Some(html.trail.clone());
        for Link { holder: inner, syntax, against, value, scope, .. } in links {
            let (element, value, framed) = (self.element, value.into_owned(), Some(inner.into()));
            self.found.push_back(Link { element, holder, syntax, against, framed, value, scope });
        }
    }

    #[inline]
    fn add(&mut self, holder: Holder<'d>, holds: Holds, url: Mapped<'d>, syntax: Syntax) {
        let value = url.trimmed();
        let against = match (holds, value.text.as_bytes()) {
            (Holds::Hyperlink, _) => Against::Base,
            (_, []) | (Holds::Presentation, [b'#', ..]) => return,
            (Holds::Base, _) => Against::Fallback,
            (Holds::SvgReference | Holds::Declarations, [b'#', ..]) => Against::Address,
            _ => Against::Base,
        };
        let (element, scope) = (self.element, self.scope.clone());
        self.found.push_back(Link { element, holder, syntax, against, framed: None, value, scope });
    }
}
