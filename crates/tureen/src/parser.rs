//! The options of a parse, and the way from bytes to a document.

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::names::Namespace;
use crate::source::{Source, sniff};
use crate::template::Pieces;
use crate::tree_builder::{self, Tree};
use crate::{Document, EncodingSource, Error, scan, written};

/// Offsets are 32 bits wide, and a few values above the last are needed.
const LARGEST_TEXT: usize = u32::MAX as usize - 256;

/// Parses with options. [`Document::parse`] and [`Document::parse_bytes`] use the defaults.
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
    /// See [`Document::as_template`].
    pub(crate) masks_templates: bool,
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

    /// Parses as a browser with scripts on, to which the content of `noscript` is text. No
    /// script is ever run.
    pub fn scripting(mut self, scripting: bool) -> Parser {
        self.scripting = scripting;
        self
    }

    /// Builds the tree as its author wrote it instead of the browser's. See
    /// [`Document::as_written`].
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

    /// Parses text. A `String` is taken over without a copy.
    ///
    /// # Errors
    ///
    /// Only if a limit is passed.
    pub fn parse(&self, text: impl AsRef<str> + Into<String>) -> Result<Document, Error> {
        self.check_size(text.as_ref().len() as u64)?;
        self.parse_source(Arc::new(Source::from_text(text.into())), EncodingSource::Caller)
    }

    /// Parses bytes in any web encoding. A `Vec` is taken over without a copy.
    ///
    /// The encoding comes from a byte-order mark, else from [`Parser::encoding`], else from a
    /// `<meta>`. Failing those it is UTF-8 if the bytes are valid, and otherwise a guess.
    ///
    /// # Errors
    ///
    /// Only if a limit is passed.
    pub fn parse_bytes(&self, bytes: impl AsRef<[u8]> + Into<Vec<u8>>) -> Result<Document, Error> {
        self.check_size(bytes.as_ref().len() as u64)?;
        self.sniff_and_parse(bytes.into())
    }

    fn sniff_and_parse(&self, bytes: Vec<u8>) -> Result<Document, Error> {
        let marked = Encoding::for_bom(&bytes).map(|(it, _)| (it, EncodingSource::ByteOrderMark));
        let named = self.encoding.map(|it| (it, EncodingSource::Caller));
        if let Some((encoding, certain)) = marked.or(named) {
            return self.parse_source(Arc::new(Source::decode(bytes, encoding)), certain);
        }
        let (source, tentative) = match sniff::prescan(&bytes) {
            Some(encoding) => (Source::decode(bytes, encoding), EncodingSource::Declaration),
            None => match scan::into_utf8(bytes) {
                Ok(text) => (Source::from_text(text), EncodingSource::Detection),
                Err(bytes) => return self.parse_undeclared_legacy(bytes),
            },
        };
        let tree = self.build(&source)?;
        let is_utf16 = [UTF_16LE, UTF_16BE].contains(&source.encoding());
        match tree.declared_encoding.filter(|_| !is_utf16) {
            Some(declared) if declared != source.encoding() => {
                drop(tree);
                let source = Source::decode(source.into_bytes(), declared);
                self.parse_source(Arc::new(source), EncodingSource::Declaration)
            }
            declared => {
                let why = declared.map_or(tentative, |_| EncodingSource::Declaration);
                Ok(Document::new(Arc::new(source), tree, self.clone(), why))
            }
        }
    }

    /// Guessing is much slower than parsing, so first look for a `<meta>` that comes late.
    fn parse_undeclared_legacy(&self, bytes: Vec<u8>) -> Result<Document, Error> {
        let first_reading = Source::decode(bytes, UTF_8);
        let declared = self.build(&first_reading)?.declared_encoding;
        let bytes = first_reading.into_bytes();
        let (encoding, why) = match declared {
            Some(encoding) => (encoding, EncodingSource::Declaration),
            None => (sniff::guess(&bytes), EncodingSource::Detection),
        };
        self.parse_source(Arc::new(Source::decode(bytes, encoding)), why)
    }

    pub(crate) fn parse_source(
        &self,
        source: Arc<Source>,
        encoding_source: EncodingSource,
    ) -> Result<Document, Error> {
        let tree = self.build(&source)?;
        Ok(Document::new(source, tree, self.clone(), encoding_source))
    }

    fn build(&self, source: &Source) -> Result<Tree, Error> {
        let text = source.text();
        if text.len() > LARGEST_TEXT {
            return Err(Error::TooLarge { limit: LARGEST_TEXT });
        }
        let tree = self.build_from(text)?;
        let Some(masked) = self.masked(text, &tree) else { return Ok(tree) };
        let mut tree = self.build_from(&masked)?;
        tree.tape.unmask(text);
        Ok(tree)
    }

    /// The text to parse instead, given the tree of the real one.
    pub(crate) fn masked(&self, text: &str, tree: &Tree) -> Option<String> {
        self.masks_templates.then(|| Pieces::find(text, &tree.tape, false).mask(text))?
    }

    fn build_from(&self, text: &str) -> Result<Tree, Error> {
        if self.as_written {
            return Ok(written::build(text, self));
        }
        let context = self.context.as_ref().map(|(namespace, name)| (*namespace, &**name));
        tree_builder::build(text, context, self.scripting)
    }
}
