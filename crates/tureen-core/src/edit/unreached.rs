//! What an edit of a template cannot reach, or should not do unawares.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use crate::reading::template::{Pieces, Role};
use crate::{Document, Node, Parser, Selector};

impl Document {
    /// The translated messages of this template that an edited copy no longer has, in order. A
    /// message is a block such as `{% blocktrans %}`, or an element with Angular's `i18n`. Its text
    /// is the key to its translations.
    ///
    /// ```
    /// let template = tureen::Document::parse("<p>{% trans %}<b>Hot</b>{% endtrans %}</p>")?;
    /// let edited = tureen::Document::parse("<p>{% trans %}<i>Hot</i>{% endtrans %}</p>")?;
    /// assert_eq!(template.messages_changed_in(&edited), [3..38]);
    /// # Ok::<(), tureen::Error>(())
    /// ```
    #[doc(hidden)]
    pub fn messages_changed_in(&self, edited: &Document) -> Vec<Range<usize>> {
        let messages = &Pieces::of(self).messages;
        if messages.is_empty() {
            return Vec::new();
        }
        let mut unclaimed: HashMap<&str, usize> = HashMap::new();
        for message in &Pieces::of(edited).messages {
            *unclaimed.entry(message.of(edited.source())).or_default() += 1;
        }
        let changed = messages.iter().filter(|message| {
            let count = unclaimed.entry(message.of(self.source())).or_default();
            let is_lost = *count == 0;
            *count = count.saturating_sub(1);
            is_lost
        });
        changed.map(|&message| self.source.file_range(message)).collect()
    }

    /// The start tags that the selector matches only once template syntax is out of the way, in order:
    /// those in the strings of its code, and those with a class that is glued to a statement.
    /// Call it on the document [for editing](Document::for_editing).
    ///
    /// ```
    /// let template = tureen::Document::parse("<b>Leek</b><?php echo '<b>Miso</b>' ?>")?;
    /// let bold = "b".parse()?;
    /// let hidden = template.for_editing()?.hidden_matches(&bold);
    /// assert_eq!(hidden, [23..26]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(hidden)]
    pub fn hidden_matches(&self, selector: &Selector) -> Vec<Range<usize>> {
        HiddenMarkup::of(self).matches(selector)
    }

    /// `class="a{% if b %} c{% endif %}"` gets the classes `a` and `c`.
    fn without_statements(&self, pieces: &Pieces) -> String {
        let mut text = pieces.mask(self.source()).unwrap_or_else(|| self.source().to_owned());
        for piece in pieces.all().iter().filter(|it| it.role != Role::Output && !it.is_enclosed) {
            text.replace_range(piece.span.range(), &" ".repeat(piece.span.len()));
        }
        text
    }

    /// Only the `<` of `<?php` or `<%`, and the template's comments, are taken out.
    fn with_code_as_markup(&self, pieces: &Pieces) -> String {
        let mut text = self.source().to_owned();
        for piece in pieces.all() {
            let Range { start, end } = piece.span.range();
            if piece.role == Role::Comment {
                text.replace_range(start..end, &" ".repeat(end - start));
            } else if matches!(text.as_bytes()[start..], [b'<', b'?' | b'%', ..]) {
                text.replace_range(start..=start, " ");
            }
        }
        text
    }
}

/// A template with its syntax out of the way, which is read once for many selectors.
pub(super) struct HiddenMarkup<'d> {
    document: &'d Document,
    pieces: Arc<Pieces>,
    views: Vec<Document>,
}

impl<'d> HiddenMarkup<'d> {
    pub fn of(document: &'d Document) -> HiddenMarkup<'d> {
        let (pieces, mut views) = (Pieces::of(document), Vec::new());
        if pieces.are_in_markup() {
            let texts =
                [document.without_statements(&pieces), document.with_code_as_markup(&pieces)];
            views.extend(texts.into_iter().flat_map(|it| Parser::new().as_written(true).parse(it)));
        }
        HiddenMarkup { document, pieces, views }
    }

    /// See [`Document::hidden_matches`].
    pub fn matches(&self, selector: &Selector) -> Vec<Range<usize>> {
        let HiddenMarkup { document, pieces, views } = self;
        if views.is_empty() {
            return Vec::new();
        }
        let start_tags = |document: &Document| {
            let tags = document.select(selector).filter_map(Node::start_tag);
            Vec::from_iter(tags.map(|tag| tag.text_span()))
        };
        let mut known: HashSet<u32> = start_tags(document).iter().map(|tag| tag.start).collect();
        let mut hidden = Vec::new();
        for view in views {
            hidden.extend(start_tags(view).into_iter().filter(|tag| known.insert(tag.start)));
        }
        // To a browser `<Link>` is a `link`, and it is not hidden but another thing.
        let is_component = |start: u32| {
            let name = document.source()[start as usize + 1..]
                .split([' ', '\t', '\r', '\n', '/', '>'])
                .next();
            pieces.dialect.zip(name).is_some_and(|(dialect, name)| dialect.is_component(name))
        };
        hidden.retain(|tag| !pieces.touching(*tag).is_empty() && !is_component(tag.start));
        hidden.sort_unstable_by_key(|tag| tag.start);
        hidden.into_iter().map(|tag| document.source.file_range(tag)).collect()
    }
}
