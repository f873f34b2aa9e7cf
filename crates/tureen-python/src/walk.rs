//! Lazy iterators over a tree. Rust's borrow the document, so these keep only their next step.

use pyo3::prelude::*;
use tureen::NodeId;

use crate::node::Node;

#[derive(Clone, Copy)]
pub enum Route {
    Children,
    Ancestors,
    Descendants,
    NextSiblings,
    PreviousSiblings,
}

/// An iterator over nodes.
#[pyclass(module = "tureen")]
pub struct Walk {
    origin: Node,
    route: Route,
    next: Option<NodeId>,
}

impl Walk {
    pub fn new(origin: Node, route: Route) -> Walk {
        let first = match route {
            Route::Children | Route::Descendants => origin.inner().first_child(),
            Route::Ancestors => origin.inner().parent(),
            Route::NextSiblings => origin.inner().next_sibling(),
            Route::PreviousSiblings => origin.inner().previous_sibling(),
        };
        Walk { next: first.map(tureen::Node::id), origin, route }
    }
}

#[pymethods]
impl Walk {
    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&mut self, py: Python<'_>) -> Option<Node> {
        let origin = self.origin.inner();
        let node = origin.document().node(self.next?)?;
        let next = match self.route {
            Route::Children | Route::NextSiblings => node.next_sibling(),
            Route::PreviousSiblings => node.previous_sibling(),
            Route::Ancestors => node.parent(),
            Route::Descendants => node.first_child().or_else(|| {
                let upwards = std::iter::once(node).chain(node.ancestors());
                upwards.take_while(|&it| it != origin).find_map(tureen::Node::next_sibling)
            }),
        };
        self.next = next.map(tureen::Node::id);
        Some(self.origin.related(py, node))
    }
}

/// An iterator over `("enter", node)` and `("leave", node)`.
#[pyclass(module = "tureen")]
pub struct Traverse {
    origin: Node,
    next: Option<NodeId>,
    is_entering: bool,
}

impl Traverse {
    pub fn new(origin: Node) -> Traverse {
        Traverse { next: Some(origin.inner().id()), origin, is_entering: true }
    }
}

#[pymethods]
impl Traverse {
    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&mut self, py: Python<'_>) -> Option<(&'static str, Node)> {
        let origin = self.origin.inner();
        let node = origin.document().node(self.next?)?;
        let (edge, to_enter, to_leave) = match self.is_entering {
            true => ("enter", node.first_child(), Some(node)),
            false if node == origin => ("leave", None, None),
            false => ("leave", node.next_sibling(), node.parent()),
        };
        self.is_entering = to_enter.is_some();
        self.next = to_enter.or(to_leave).map(tureen::Node::id);
        Some((edge, self.origin.related(py, node)))
    }
}
