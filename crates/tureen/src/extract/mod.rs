//! The links and addresses of a page: those in its text, and the targets of `a` and `area`.

mod mapped;
mod shortened;

use std::ops::Range;

use tureen_address::{Extractor, Find, Seen};

use self::mapped::MappedText;
use crate::names::Name;
use crate::text::display::{Display, Holds, Style};
use crate::tokenizer::{Decoding, Run};
use crate::{Document, Edge, Node, NodeKind, Origin};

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
        let mut finds: Vec<_> =
            extractor.candidates(text.as_str()).filter(is_whole).map(|it| text.place(it)).collect();
        for href in self.root().descendants().filter_map(link_target) {
            let mut url = MappedText::new(self);
            url.push(href);
            finds.extend(
                extractor.candidates_in_url(url.as_str()).into_iter().map(|it| url.place(it)),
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

/// Like `innerText`, but whitespace is left as it is, since any amount of it parts two words.
/// With it come, in order, the words that only shorten the target of their link.
fn readable_text(document: &Document) -> (MappedText<'_>, Vec<Range<usize>>) {
    let mut shortened = Vec::new();
    // Only the innermost link is followed, so that no text is read twice.
    let mut link = None;
    let mut text = MappedText::new(document);
    let mut open: Vec<Style> = Vec::new();
    let mut edges = document.root().traverse();
    while let Some(edge) = edges.next() {
        let (node, style) = match edge {
            Edge::Enter(node) => {
                if let Some(href) = link_target(node).filter(|_| is_link(node)) {
                    link = Some((href, text.as_str().len()));
                }
                let style = open.last_mut().map_or(Style::ROOT, |parent| style_in(parent, node));
                if node.kind() == NodeKind::Text && style.display != Display::None {
                    node.runs().for_each(|run| text.push(run));
                }
                if style.holds == Holds::Nothing {
                    edges.skip_children();
                }
                open.push(style);
                (node, Some(style))
            }
            Edge::Leave(node) => {
                if let Some((href, start)) = link.take_if(|_| is_link(node)) {
                    let mut url = MappedText::new(document);
                    url.push(href);
                    shortened.extend(shortened::words(text.as_str(), start, url.as_str()));
                }
                (node, open.pop())
            }
        };
        if style.is_some_and(|style| parts_words(node, style)) {
            text.part();
        }
    }
    (text, shortened)
}

fn style_in(parent: &mut Style, node: Node<'_>) -> Style {
    // The copy in a `selectedcontent` would repeat the finds of its option.
    if node.kind() == NodeKind::Text && node.origin() != Origin::Written {
        return Style::HIDDEN;
    }
    let mut style = parent.style_of_child(node);
    // A reader can open a closed `details`.
    if matches!(style.holds, Holds::Summary | Holds::Label) {
        style.holds = Holds::Flow;
    }
    style
}

fn is_link(node: Node<'_>) -> bool {
    node.record().name.local() == Name::A && node.find_attribute("href").is_some()
}

fn parts_words(node: Node<'_>, style: Style) -> bool {
    match style.display {
        Display::None | Display::BreakOpportunity => false,
        // A reader sees where a link or a footnote's mark starts, with or without a space.
        Display::Inline => is_link(node) || node.record().name.local() == Name::SUP,
        _ => true,
    }
}
