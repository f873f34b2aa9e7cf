//! `find`, `find_all` and their relatives, with BeautifulSoup's arguments.

mod rule;
mod wanted;

use std::borrow::Cow;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use tureen::Direction;

use self::wanted::Wanted;
use crate::document::Document;
use crate::errors::guarded;
use crate::node::Node;
use crate::scrape::Start;
use crate::select;

type Argument<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

#[derive(Clone, Copy)]
enum Among {
    Descendants,
    Children,
    Walk(Direction),
}

/// A `limit` of 0 means none, as in BeautifulSoup.
fn search(
    start: &Node,
    among: Among,
    wanted: &Wanted<'_>,
    limit: Option<usize>,
) -> PyResult<Vec<Node>> {
    let (py, from) = (wanted.py(), start.inner());
    // A selector finds the candidates, which keeps a search from every node linear.
    let prefix = if matches!(among, Among::Children) { "> " } else { "" };
    let selector = wanted.selector(prefix).map(|it| select::selector(py, &it)).transpose()?;
    guarded(py, || {
        let candidates: Box<dyn Iterator<Item = tureen::Node<'_>>> = match (among, &selector) {
            (Among::Descendants, None) => Box::new(from.descendants()),
            (Among::Children, Some(selector)) if from.is_element() => {
                Box::new(from.select(selector))
            }
            (Among::Children, _) => Box::new(from.children()),
            (Among::Descendants, Some(selector)) => Box::new(from.select(selector)),
            (Among::Walk(direction), None) => Box::new(from.walk(direction)),
            (Among::Walk(direction), Some(selector)) => {
                let mut node = from;
                Box::new(std::iter::from_fn(move || {
                    node = node.nearest(direction, selector)?;
                    Some(node)
                }))
            }
        };
        let mut found = Vec::new();
        for candidate in candidates.map(|it| start.related(py, it)) {
            if wanted.accepts(&candidate)? {
                found.push(candidate);
                if limit == Some(found.len()) {
                    break;
                }
            }
        }
        Ok(found)
    })?
}

fn below(recursive: bool) -> Among {
    if recursive { Among::Descendants } else { Among::Children }
}

macro_rules! finding_below {
    ($($class:ident),*) => {$(
        #[pymethods]
        impl $class {
            /// The elements below that pass every filter, in tree order, as in BeautifulSoup.
            ///
            /// A filter is a string, a compiled pattern, a function, `True` for any value, or a
            /// list of these. `False` and `None` ask that an attribute be missing.
            ///
            /// name: a filter on the name. A function is given the element.
            /// attrs: a filter for each attribute, or one filter for `class`. Other keywords are
            ///     attributes too, and `class_` is `class`.
            /// recursive: `False` looks only at the children.
            /// string: a filter on `Node.string`. Alone, it finds text and comment nodes.
            /// limit: stop after this many.
            #[pyo3(signature = (name=None, attrs=None, recursive=true, string=None, limit=None, **keywords))]
            fn find_all(
                slf: &Bound<'_, Self>,
                name: Argument<'_, '_>,
                attrs: Argument<'_, '_>,
                recursive: bool,
                string: Argument<'_, '_>,
                limit: Option<usize>,
                keywords: Option<&Bound<'_, PyDict>>,
            ) -> PyResult<Vec<Node>> {
                let wanted = Wanted::new(slf.py(), name, attrs, string, keywords)?;
                search(&Start::node(slf), below(recursive), &wanted, limit)
            }

            /// The first of `find_all`, or `None`.
            #[pyo3(signature = (name=None, attrs=None, recursive=true, string=None, **keywords))]
            fn find(
                slf: &Bound<'_, Self>,
                name: Argument<'_, '_>,
                attrs: Argument<'_, '_>,
                recursive: bool,
                string: Argument<'_, '_>,
                keywords: Option<&Bound<'_, PyDict>>,
            ) -> PyResult<Option<Node>> {
                Ok(Self::find_all(slf, name, attrs, recursive, string, Some(1), keywords)?.pop())
            }
        }
    )*};
}

finding_below!(Document, Node);

macro_rules! finding_on_walks {
    ($(#[doc = $doc:tt] $one:ident, $all:ident: $direction:ident;)*) => {$(
        #[pymethods]
        impl Node {
            #[doc = $doc]
            #[pyo3(signature = (name=None, attrs=None, string=None, limit=None, **keywords))]
            fn $all(
                &self,
                py: Python<'_>,
                name: Argument<'_, '_>,
                attrs: Argument<'_, '_>,
                string: Argument<'_, '_>,
                limit: Option<usize>,
                keywords: Option<&Bound<'_, PyDict>>,
            ) -> PyResult<Vec<Node>> {
                let wanted = Wanted::new(py, name, attrs, string, keywords)?;
                search(self, Among::Walk(Direction::$direction), &wanted, limit)
            }

            #[doc = $doc]
            ///
            /// It gives only the nearest, or `None`.
            #[pyo3(signature = (name=None, attrs=None, string=None, **keywords))]
            fn $one(
                &self,
                py: Python<'_>,
                name: Argument<'_, '_>,
                attrs: Argument<'_, '_>,
                string: Argument<'_, '_>,
                keywords: Option<&Bound<'_, PyDict>>,
            ) -> PyResult<Option<Node>> {
                Ok(self.$all(py, name, attrs, string, Some(1), keywords)?.pop())
            }
        }
    )*};
}

finding_on_walks! {
    /// Like `find_all`, among all that starts after this node starts, its descendants first.
    find_next, find_all_next: Following;
    /// Like `find_all`, backwards among all that starts before this node, its ancestors included.
    find_previous, find_all_previous: Preceding;
    /// Like `find_all`, among the later siblings.
    find_next_sibling, find_next_siblings: NextSiblings;
    /// Like `find_all`, backwards among the earlier siblings.
    find_previous_sibling, find_previous_siblings: PreviousSiblings;
    /// Like `find_all`, upwards among the ancestors.
    find_parent, find_parents: Ancestors;
}

#[pymethods]
impl Node {
    /// The text of a text node or a comment, or that of an element's only child. An element with
    /// no child, or with several, has `None`.
    #[getter]
    fn string(&self) -> Option<Cow<'_, str>> {
        self.inner().only_string()
    }
}
