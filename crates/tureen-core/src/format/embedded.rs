//! Laying out the CSS and the JSON of a page, once their tags have their places.

use super::Formatter;
use super::protected::Protected;
use crate::Error;
use crate::embedded::{self, Layout};
use crate::reading::Reading;
use crate::reading::template::Blocks;
use crate::rewrite::Applied;

impl Formatter {
    /// Also lays out the CSS in `style` elements and attributes. A block with template syntax or a
    /// syntax error is copied, and is among the places that [`Formatter::format_with_report`]
    /// tells of.
    ///
    /// ```
    /// let document = tureen::Document::parse("<style>a,b{color:red}</style>")?;
    /// let formatted = tureen::Formatter::new().format_css(true).format(&document)?;
    /// assert_eq!(formatted.source(), "<style>\n  a,\n  b {\n    color: red;\n  }\n</style>\n");
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn format_css(mut self, format_css: bool) -> Formatter {
        self.embedded.css = format_css;
        self
    }

    /// Also lays out the JSON in scripts: JSON-LD, import maps and data. Only whitespace changes.
    pub fn format_json(mut self, format_json: bool) -> Formatter {
        self.embedded.json = format_json;
        self
    }

    pub(super) fn embedded_pass(&self, page: &Reading<'_>) -> Result<Applied, Error> {
        let (mut protected, _) = Protected::find(page, &Blocks::new(&page.pieces));
        let Formatter { width, indent, tabs, .. } = *self;
        let layout = Layout { width, indent, tabs, line_end: page.line_end, margin: "" };
        embedded::change(page, self.embedded, Some(layout), |at| protected.surrounds(at))
    }
}
