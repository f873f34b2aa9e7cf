//! The latest views of a document without some elements.
//!
//! Making one reads the whole document, and Python asks for it again for each node of a loop.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use tureen::{Document, NodeId, Pruned, Selector};

const MOST_REMEMBERED: usize = 4;

self_cell::self_cell!(
    struct View {
        owner: (Arc<Document>, Arc<Selector>),
        #[covariant]
        dependent: Pruned,
    }
);

#[derive(Default)]
pub struct Views(Mutex<VecDeque<View>>);

impl Views {
    pub fn text(&self, document: &Arc<Document>, without: Arc<Selector>, id: NodeId) -> String {
        let mut views = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = views.iter().position(|it| Arc::ptr_eq(&it.borrow_owner().1, &without));
        let view = known.and_then(|index| views.remove(index)).unwrap_or_else(|| {
            View::new((document.clone(), without), |(document, without)| document.without(without))
        });
        let text = document.node(id).map(|node| view.borrow_dependent().text(node).into_owned());
        views.push_front(view);
        views.truncate(MOST_REMEMBERED);
        text.unwrap_or_default()
    }
}
