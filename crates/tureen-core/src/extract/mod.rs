//! The links and addresses of a page: those in its text, and the targets of `a` and `area`.

mod shortened;

use std::ops::Range;

use tureen_address::{Extractor, Find, Seen};

use crate::document::mapped::{Mapped, MappedBuilder, SourceMap};
use crate::render::{Display, Reveal, ShownEdge, ShownNode};
use crate::spec::Name;
use crate::tokenizer::{Decoding, Run};
use crate::{Document, Node, Origin};

impl Document {
    /// The links and email addresses that `extractor` keeps, each once, in the order of the source.
    ///
    /// They come from the text that a reader can see, with references decoded and inline tags
    /// ignored, and from each `href` of `a` and `area` that is absolute. The edges of a link
    /// and of `sup` end a find. Spans are in the input, and cover any markup inside them.
    ///
    /// ```
    /// use tureen::{Document, address::Extractor};
    ///
    /// let page = "<p><b>ann</b>&#64;shop.test or <a href='mailto:bo@shop.test'>Bo</a>";
    /// let finds = Document::parse(page)?.extract(&Extractor::new());
    /// assert_eq!(finds[0].value(), Some("ann@shop.test"));
    /// assert_eq!(&page[finds[0].span()], "ann</b>&#64;shop.test");
    /// assert_eq!(finds[1].value(), Some("bo@shop.test"));
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn extract(&self, extractor: &Extractor) -> Vec<Find> {
        let mut seen = Seen::new();
        let mut finds = self.extract_candidates(extractor);
        finds.retain(|find| find.is_kept() && seen.insert(find));
        finds
    }

    /// Like [`Document::extract`], with the repeats and the dropped candidates.
    pub fn extract_candidates(&self, extractor: &Extractor) -> Vec<Find> {
        let (text, shortened) = readable_text(self);
        let is_whole = |find: &Find| {
            let start = find.span().start;
            let next = shortened.get(shortened.partition_point(|word| word.end <= start));
            !next.is_some_and(|word| word.contains(&start))
        };
        let place = |text: &Mapped<'_>, find: Find| {
            let span = self.source.file_range(text.span_of(find.span()));
            find.with_span(span)
        };
        let in_text = extractor.candidates(&text.text).filter(is_whole);
        let mut finds: Vec<_> = in_text.map(|find| place(&text, find)).collect();
        for href in self.root().descendants().filter_map(link_target) {
            let url = Mapped::of_run(self.source(), &SourceMap::default(), href);
            finds.extend(
                extractor.candidates_in_url(&url.text).into_iter().map(|it| place(&url, it)),
            );
        }
        finds.sort_by_key(|find| find.span().start);
        finds
    }
}

/// A clone shares its original's attributes, which count only once.
fn link_target(node: Node<'_>) -> Option<Run> {
    let is_link = matches!(node.record().name.local(), Name::A | Name::AREA);
    let link = Some(node).filter(|node| is_link && node.origin() == Origin::Written)?;
    Some(Run { span: link.find_attribute("href")?.record.value, decoding: Decoding::Attribute })
}

/// Like `innerText`, but whitespace is left as it is, since any amount of it separates two words.
/// With it come, in order, the words that only shorten the target of their link.
fn readable_text(document: &Document) -> (Mapped<'static>, Vec<Range<usize>>) {
    let mut shortened = Vec::new();
    // Only the innermost link is followed, so that no text is read twice.
    let mut link = None;
    let mut text = MappedBuilder::default();
    // A reader can open a closed `details`, and a `select`.
    let reveal = Reveal::CLOSED_DETAILS.or(Reveal::OPTION_MARKUP);
    for edge in document.root().shown().revealing(reveal) {
        let element = match edge {
            ShownEdge::Text(shown) => {
                // The copy in a `selectedcontent` would repeat the finds of its option.
                if shown.node().origin() == Origin::Written {
                    shown.node().runs().for_each(|run| add_run(&mut text, document, run));
                }
                continue;
            }
            ShownEdge::Enter(element) => {
                if let Some(href) = link_target(element.node()).filter(|_| is_link(element.node()))
                {
                    link = Some((href, text.as_str().len()));
                }
                element
            }
            ShownEdge::Leave(element) => {
                if let Some((href, start)) = link.take_if(|_| is_link(element.node())) {
                    let url = href.decode(document.source());
                    shortened.extend(shortened::words(text.as_str(), start, &url));
                }
                element
            }
        };
        if separates_words(element) {
            end_word(&mut text);
        }
    }
    (text.finish(&SourceMap::default()), shortened)
}

fn add_run(text: &mut MappedBuilder, document: &Document, run: Run) {
    // Text that the parser moved out of order cannot be part of one span with what is before it.
    if text.written_end() > run.span.start as usize {
        end_word(text);
    }
    text.push_run(document.source(), run);
}

/// Keeps what comes next from joining the last word.
fn end_word(text: &mut MappedBuilder) {
    if !text.as_str().ends_with('\n') {
        text.push_unwritten("\n");
    }
}

fn is_link(node: Node<'_>) -> bool {
    node.record().name.local() == Name::A && node.find_attribute("href").is_some()
}

fn separates_words(element: ShownNode<'_>) -> bool {
    let node = element.node();
    match element.display() {
        Display::BreakOpportunity => false,
        // A reader sees where a link or a footnote's mark starts, with or without a space.
        Display::Inline => is_link(node) || node.record().name.local() == Name::SUP,
        _ => true,
    }
}
