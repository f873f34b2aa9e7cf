//! Which parts of a page are read.

use tureen_core::render::NodeSet;
use tureen_core::{Document, Pruned, Selector};

/// What to read of a page, where that differs from what a browser shows with no CSS of the page's.
///
/// ```
/// use tureen_core::Document;
/// use tureen_project::records::Filter;
///
/// let page = Document::parse("<details><p>Miso<p style='display: none'>Pho</details>")?;
/// let view = Filter::new().hidden(true).inline_styles(true).apply(&page).unwrap();
/// assert_eq!((&*page.text(), &*view.text(page.root())), ("", "Miso"));
/// # Ok::<(), tureen_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Filter {
    without: Option<Selector>,
    hidden: bool,
    inline_styles: bool,
}

impl Filter {
    /// A filter that changes nothing.
    pub fn new() -> Filter {
        Filter::default()
    }

    /// Leaves out the elements that match, and all that they hold.
    pub fn without(self, selector: Option<Selector>) -> Filter {
        Filter { without: selector, ..self }
    }

    /// Also reads what is folded or hidden. See [`Pruned::with_hidden`].
    pub fn hidden(self, hidden: bool) -> Filter {
        Filter { hidden, ..self }
    }

    /// Leaves out the elements whose `style` attribute says `display: none`.
    pub fn inline_styles(self, inline_styles: bool) -> Filter {
        Filter { inline_styles, ..self }
    }

    /// The view of a document, or `None` if the filter changes nothing.
    pub fn apply<'d>(&self, document: &'d Document) -> Option<Pruned<'d>> {
        if self.without.is_none() && !self.hidden && !self.inline_styles {
            return None;
        }
        let mut left_out: NodeSet =
            self.without.iter().flat_map(|it| document.select(it)).collect();
        if self.inline_styles {
            left_out.extend(document.nodes().filter(|node| node.is_hidden_by_style()));
        }
        let pruned = document.without_nodes(&left_out);
        Some(if self.hidden { pruned.with_hidden() } else { pruned })
    }
}
