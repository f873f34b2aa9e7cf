//! The options of a parse. A document keeps them, so that a changed copy is parsed the same way.
//!
//! The methods that parse are in `reading`, which chooses the tree to build.

use encoding_rs::Encoding;

use crate::Error;
use crate::spec::Namespace;

/// Offsets are 32 bits wide, and a few values above the last are needed.
pub(crate) const LARGEST_TEXT: usize = u32::MAX as usize - 256;

/// The language that a file is written in. See [`Parser::dialect`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// HTML and nothing else: braces and an XML declaration have no meaning of their own.
    Html,
    /// XHTML, SVG or other XML. `<x/>` is empty, a CDATA section is text, and the tree is the
    /// [as-written](crate::Document::as_written) one, since XML implies no elements.
    Xhtml,
    /// Django's template language.
    Django,
    /// Jinja, and Nunjucks.
    Jinja,
    /// Twig.
    Twig,
    /// Liquid, as Shopify and Jekyll use it.
    Liquid,
    /// Go's `html/template`, as Hugo uses it.
    Go,
    /// Handlebars, and Mustache.
    Handlebars,
    /// ERB and Erubi, and EJS.
    Erb,
    /// HTML with PHP in it.
    Php,
    /// Laravel's Blade.
    Blade,
    /// The template of an Angular component.
    Angular,
    /// A Vue single-file component.
    Vue,
    /// A Svelte component.
    Svelte,
}

/// Parses with options. [`Document::parse`](crate::Document::parse) and
/// [`Document::parse_bytes`](crate::Document::parse_bytes) use the defaults.
///
/// ```
/// let parser = tureen::Parser::new().fragment("tbody")?.encoding("latin1")?;
/// let rows = parser.parse_bytes(b"<tr><td>caf\xE9")?;
/// assert_eq!(rows.root().inner_html(), "<tr><td>café</td></tr>");
/// # Ok::<(), tureen::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Parser {
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) context: Option<(Namespace, Box<str>)>,
    pub(crate) scripting: bool,
    pub(crate) as_written: bool,
    pub(crate) legacy_comments: bool,
    /// See `Document::as_template`.
    pub(crate) masks_templates: bool,
    pub(crate) dialect: Option<Dialect>,
    /// The template language that the content showed, when `dialect` names none. A masked or an
    /// edited copy may no longer show it.
    pub(crate) recognized: Option<Dialect>,
    /// Whether each `noscript` holds what is written in it. See `reading::noscript`.
    pub(crate) contains_noscript: bool,
    max_size: usize,
}

impl Default for Parser {
    fn default() -> Parser {
        Parser::new()
    }
}

impl Parser {
    /// The default of [`Parser::max_size`]: 1 GiB.
    pub const DEFAULT_MAX_SIZE: usize = 1 << 30;

    /// A parser for whole pages, with scripting off.
    pub fn new() -> Parser {
        Parser {
            encoding: None,
            context: None,
            scripting: false,
            as_written: false,
            legacy_comments: false,
            masks_templates: false,
            dialect: None,
            recognized: None,
            contains_noscript: false,
            max_size: Parser::DEFAULT_MAX_SIZE,
        }
    }

    /// Names the encoding of bytes, as an HTTP header would. Only a byte-order mark overrides it.
    ///
    /// # Errors
    ///
    /// If `label` is not one of the Encoding Standard's.
    pub fn encoding(mut self, label: &str) -> Result<Parser, Error> {
        let unknown = || Error::UnknownEncoding(label.to_owned());
        self.encoding = Some(Encoding::for_label(label.as_bytes()).ok_or_else(unknown)?);
        Ok(self)
    }

    /// Parses a snippet, as if it were assigned to the `innerHTML` of a `context` element.
    ///
    /// `"template"` takes any snippet, table rows included. Name a foreign element as in
    /// `"svg"`, `"svg text"` or `"math mi"`.
    ///
    /// # Errors
    ///
    /// If `context` is not an element name.
    pub fn fragment(mut self, context: &str) -> Result<Parser, Error> {
        let lower_case = context.to_ascii_lowercase();
        let (namespace, name) = match *lower_case.split_ascii_whitespace().collect::<Vec<_>>() {
            [name @ "svg"] | ["svg", name] => (Namespace::Svg, name),
            [name @ "math"] | ["math", name] => (Namespace::MathMl, name),
            [name] => (Namespace::Html, name),
            _ => (Namespace::Html, ""),
        };
        if !name.starts_with(|c: char| c.is_ascii_alphabetic()) || name.contains(['/', '>']) {
            return Err(Error::InvalidContext(context.to_owned()));
        }
        self.context = Some((namespace, name.into()));
        Ok(self)
    }

    /// Says what the input is written in, as [its name](Dialect::of_file_name) may tell. Editing,
    /// formatting and checking then go by it too.
    ///
    /// Without it, the tree is a browser's, and those three look at the content.
    ///
    /// ```
    /// let parser = tureen::Parser::new().dialect(tureen::Dialect::Xhtml);
    /// assert_eq!(parser.parse("<script src='a.js'/><p>Leek</p>")?.text(), "Leek");
    /// # Ok::<(), tureen::Error>(())
    /// ```
    pub fn dialect(mut self, dialect: Dialect) -> Parser {
        self.dialect = Some(dialect);
        self
    }

    /// Parses as a browser with scripts on, to which the content of `noscript` is text. No
    /// script is ever run.
    pub fn scripting(mut self, scripting: bool) -> Parser {
        self.scripting = scripting;
        self
    }

    /// Builds the tree as its author wrote it instead of the browser's. See
    /// [`Document::as_written`](crate::Document::as_written).
    pub fn as_written(mut self, as_written: bool) -> Parser {
        self.as_written = as_written;
        self
    }

    /// In the as-written tree, also ends comments at `-- >` and `->`, as old tools did. The
    /// browser's tree is not affected.
    pub fn legacy_comments(mut self, legacy_comments: bool) -> Parser {
        self.legacy_comments = legacy_comments;
        self
    }

    /// Whether the tree is the as-written one, by request or because the dialect needs it.
    pub(crate) fn builds_as_written(&self) -> bool {
        self.as_written || self.dialect == Some(Dialect::Xhtml)
    }

    pub(crate) fn template_dialect(&self) -> Option<Dialect> {
        self.dialect.filter(|it| it.is_template()).or(self.recognized)
    }

    /// Refuses input of more than this many bytes. Just under 4 GiB is the most that can be parsed.
    pub fn max_size(mut self, bytes: usize) -> Parser {
        self.max_size = bytes.min(LARGEST_TEXT);
        self
    }

    /// Checks a length against the size limit, so that a file can be refused before it is read.
    ///
    /// # Errors
    ///
    /// If input of `length` bytes would be refused.
    #[doc(hidden)]
    pub fn check_size(&self, length: u64) -> Result<(), Error> {
        if length > self.max_size as u64 {
            return Err(Error::TooLarge { limit: self.max_size });
        }
        Ok(())
    }
}
