//! Reading a tree in order to write something else: text, HTML, or a format of your own.
//!
//! | to | use |
//! | --- | --- |
//! | go through what a reader sees | [`Node::shown`](crate::Node::shown) |
//! | tell elements apart without comparing strings | [`ElementName`] |
//! | keep a value for each node | [`NodeMap`] |
//! | leave some nodes out | [`NodeSet`] and [`Pruned`] |
//! | write HTML with some elements or attributes changed | [`Policy`] |
//!
//! This turns a page into a small markup language:
//!
//! ```
//! use tureen::Document;
//! use tureen::render::{Display, ElementName, ShownEdge};
//!
//! let document = Document::parse("<h1>Pho</h1><p>Serve <b>hot</b><script>track()</script>")?;
//! let mut output = String::new();
//! for edge in document.root().shown() {
//!     match edge {
//!         ShownEdge::Text(text) => output += &text.node().text_content(),
//!         ShownEdge::Enter(it) | ShownEdge::Leave(it) if it.name() == ElementName::B => {
//!             output += "*";
//!         }
//!         ShownEdge::Leave(it) if it.display() == Display::Block => output += "\n",
//!         _ => {}
//!     }
//! }
//! assert_eq!(output.trim_end(), "Pho\nServe *hot*");
//! # Ok::<(), tureen::Error>(())
//! ```

mod block;
mod display;
mod flow;
mod html5lib;
mod lookup;
mod node_map;
mod node_set;
mod output;
mod pruned;
mod search;
mod shown;
mod surroundings;
#[cfg(test)]
mod tests;
mod text;
mod trace;
mod writer;

use std::sync::OnceLock;

pub use self::display::Display;
pub(crate) use self::display::Reveal;
pub use self::node_map::NodeMap;
pub use self::node_set::NodeSet;
pub use self::pruned::Pruned;
pub use self::shown::{Shown, ShownEdge, ShownNode};
#[doc(hidden)]
pub use self::trace::Trace;
pub use self::writer::{Action, AttributeWriter, Policy, TextWriter};
use crate::Document;
pub use crate::spec::ElementName;

/// What this module works out on demand and keeps with a document.
#[derive(Default)]
struct Caches {
    text: OnceLock<text::Rendering>,
    names: OnceLock<Vec<ElementName>>,
    surroundings: surroundings::Surroundings,
}

impl Document {
    #[inline]
    fn render_caches(&self) -> &Caches {
        self.rendering.get_or_init(Caches::default)
    }
}
