//! Scraping a record of named values from each match, as `tureen select --field` does.
//!
//! ```
//! use tureen_core::{Document, Selector};
//! use tureen_project::records::{Field, FieldValue, View, read_records};
//!
//! let page = Document::parse("<base href=https://soup.example/><li><a href=leek>Leek</a>")?;
//! let (items, fields) = (Selector::parse("li")?, Field::parse_all(&["name=a", "url=a@href"])?);
//! let view = View::new(None, Some(page.links()));
//! for (_item, values) in read_records(&page, &items, &fields, &view) {
//!     assert_eq!(values[1], FieldValue::One("https://soup.example/leek".into()));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod custom_urls;
mod dropped;
mod field;
mod filter;
mod reader;
mod view;

#[doc(hidden)]
pub use dropped::has_dropped_table_parts;
pub use field::Field;
pub use filter::Filter;
#[doc(hidden)]
pub use reader::FieldReader;
pub use reader::FieldValue;
use tureen_core::{Document, Node, Selector};
pub use view::View;

/// Each match of `selector` that the view keeps, with a value for each of the fields.
pub fn read_records<'a, 'd>(
    document: &'d Document,
    selector: &'a Selector,
    fields: &'a [Field],
    view: &'a View<'d>,
) -> impl Iterator<Item = (Node<'d>, Vec<FieldValue>)> {
    let readers: Vec<_> = fields.iter().map(|field| field.reader(document, view)).collect();
    let matches = document.select(selector).filter(|&node| view.keeps(node));
    matches.map(move |node| (node, readers.iter().map(|reader| reader.read(node)).collect()))
}
