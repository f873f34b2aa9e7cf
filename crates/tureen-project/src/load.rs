//! From a file or an archive's record to a document.
//!
//! Invariant: this is the only place where a name or a header decides how input is parsed.

use std::io::Read;
use std::path::Path;

use tureen_archive::{Format, Kind, Reader, Record, Statuses};
use tureen_core::{Dialect, Document, Parser, UnsupportedLanguage};

use crate::files::name_of;
use crate::system::{self, fs::File};
use crate::{Error, FileKind, Settings};

/// What a file's name or a record's headers say about how to parse it.
///
/// [`Loader`] applies them. Look at them yourself to store a document's options, as a cache does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct Hints<'a> {
    dialect: Option<Dialect>,
    context: Option<&'static str>,
    encoding: Option<&'a str>,
}

impl<'a> Hints<'a> {
    /// The [context](Hints::context) of plain text, in which all input is one text node.
    pub const PLAIN_TEXT: &'static str = "plaintext";

    /// For a file of this name.
    pub fn of_file(path: &Path) -> Hints<'static> {
        let context = (FileKind::of(path) == Some(FileKind::StyleSheet)).then_some("style");
        Hints { dialect: Dialect::of_file_name(&name_of(path)), context, encoding: None }
    }

    /// For content that came with these headers, as a [`Record`] gives them.
    pub fn of_headers(kind: Kind, media_type: &str, charset: Option<&'a str>) -> Hints<'a> {
        // Without a label that can be decoded, the page's own `<meta>` or its bytes decide.
        let encoding = charset.filter(|label| {
            encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).is_some()
        });
        match kind {
            Kind::Html => {
                Hints { dialect: Dialect::of_media_type(media_type), context: None, encoding }
            }
            _ => Hints { dialect: None, context: Some(Hints::PLAIN_TEXT), encoding },
        }
    }

    /// With the dialect that the user chose, if any, in place of the one that a name or a header
    /// says. It has no bearing on style sheets and plain text.
    #[must_use]
    pub fn with_dialect(self, chosen: Option<Dialect>) -> Hints<'a> {
        Hints { dialect: chosen.filter(|_| self.context.is_none()).or(self.dialect), ..self }
    }

    /// The dialect, unless that is for the content to decide.
    pub fn dialect(&self) -> Option<Dialect> {
        self.dialect
    }

    /// For input that is not markup, the element as whose content it is parsed.
    pub fn context(&self) -> Option<&'static str> {
        self.context
    }

    /// The label of the declared encoding.
    pub fn encoding(&self) -> Option<&'a str> {
        self.encoding
    }
}

/// Parses files and records as the command line does: XHTML as XHTML, a style sheet as the content
/// of a `style` element, and a record in its declared encoding.
///
/// Pass the result through [`Document::for_reading`] to query it, or [`Document::for_editing`] to
/// change it. The checker, the formatter and the scrubber take it as it is.
#[derive(Clone, Debug)]
#[must_use]
pub struct Loader {
    parser: Parser,
    has_encoding: bool,
    dialect: Option<Dialect>,
    max_size: usize,
    statuses: Option<Statuses>,
}

impl Default for Loader {
    fn default() -> Loader {
        Loader::new(Parser::new())
    }
}

impl Loader {
    /// Starts from a parser's options. Set the encoding, the dialect and the size limit on the
    /// loader, as they also bear on how files and records are read.
    pub fn new(parser: Parser) -> Loader {
        Loader {
            parser,
            has_encoding: false,
            dialect: None,
            max_size: Parser::DEFAULT_MAX_SIZE,
            statuses: None,
        }
    }

    /// Reads all input in this encoding, whatever a page or an archive declares.
    ///
    /// # Errors
    ///
    /// If no encoding has that label.
    pub fn encoding(self, label: &str) -> Result<Loader, Error> {
        Ok(Loader { parser: self.parser.encoding(label)?, has_encoding: true, ..self })
    }

    /// Reads all pages in this dialect, whatever their names, headers or content say.
    pub fn dialect(self, dialect: Dialect) -> Loader {
        Loader { dialect: Some(dialect), ..self }
    }

    /// This loader with the dialect that a file's settings name, unless it has its own.
    pub fn with_settings(&self, settings: &Settings) -> Loader {
        Loader { dialect: self.dialect.or(settings.dialect), ..self.clone() }
    }

    /// Call this before checking or changing `document`, which was parsed from a file of this
    /// name. A loader that was given a dialect takes the user's word.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] if the name or the content shows a language such as Razor or JSX.
    pub fn require_supported(&self, name: &Path, document: &Document) -> Result<(), Error> {
        if self.dialect.is_some() {
            return Ok(());
        }
        let by_name = UnsupportedLanguage::of_file_name(&name_of(name));
        match by_name.or_else(|| document.unsupported_language()) {
            Some(language) => Err(Error::Unsupported(language)),
            None => Ok(()),
        }
    }

    /// Call this as well before a change that concerns all of a file, such as formatting.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] if it is a script, an image or the like.
    #[doc(hidden)]
    pub fn require_markup(&self, name: &Path, document: &Document) -> Result<(), Error> {
        let other = UnsupportedLanguage::of_other_file(&name_of(name), document.source());
        other.filter(|_| self.dialect.is_none()).map_or(Ok(()), |it| Err(Error::Unsupported(it)))
    }

    /// Refuses larger pages, without reading them to their end.
    pub fn max_size(self, bytes: usize) -> Loader {
        Loader { parser: self.parser.max_size(bytes), max_size: bytes, ..self }
    }

    /// Takes only the records of a crawl that have one of these HTTP statuses.
    pub fn statuses(self, statuses: Statuses) -> Loader {
        Loader { statuses: Some(statuses), ..self }
    }

    /// A reader of archives with the same size limit and statuses.
    pub fn archive_reader(&self) -> Reader {
        let reader = Reader::new().max_size(self.max_size);
        match &self.statuses {
            Some(statuses) => reader.statuses(statuses.clone()),
            None => reader,
        }
    }

    /// Reads and parses one file.
    ///
    /// # Errors
    ///
    /// Those of [`Loader::read`] and [`Loader::parse_file`].
    pub fn open(&self, path: &Path) -> Result<Document, Error> {
        self.parse_file(path, self.read(path)?)
    }

    /// The content of a file, unzipped if need be.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is over the size limit, or is an archive of several pages.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        if FileKind::is_plain_page(path) {
            return self.read_plain(path);
        }
        let mut records = system::open_archive(&self.archive_reader(), path)?;
        if records.format() != Format::Page {
            return Err(Error::invalid("it is an archive, not one page"));
        }
        match records.next_page() {
            Some(page) => Ok(page.map_err(Error::Archive)?.take_data()),
            None => Ok(Vec::new()),
        }
    }

    /// A file over the size limit is not read, and a pipe only up to it.
    fn read_plain(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        self.parser.check_size(length)?;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(length as usize).map_err(std::io::Error::from)?;
        let most = (self.max_size as u64).min(u32::MAX.into()) + 1;
        file.take(most).read_to_end(&mut bytes)?;
        // Some sites are stored so, for a server that sends their bytes as they are.
        if tureen_archive::is_compressed(&bytes) {
            return Err(Error::invalid(
                "it is compressed; unpack it, or add .gz or .zst to its name",
            ));
        }
        Ok(bytes)
    }

    /// Parses `bytes` as the content of a file of this name. The file need not exist, so this
    /// suits an editor's buffer.
    ///
    /// # Errors
    ///
    /// If the input passes a limit.
    pub fn parse_file(&self, name: &Path, bytes: Vec<u8>) -> Result<Document, Error> {
        Ok(self.parser_for(Hints::of_file(name))?.parse_bytes(bytes)?)
    }

    /// Parses a record, whose bytes move to the document. Plain text becomes one text node; see
    /// [`plain_text`].
    ///
    /// # Errors
    ///
    /// If the input passes a limit.
    pub fn parse_record(&self, record: &mut Record) -> Result<Document, Error> {
        let hints = Hints::of_headers(record.kind(), record.media_type(), record.charset());
        Ok(self.parser_for(hints)?.parse_bytes(record.take_data())?)
    }

    fn parser_for(&self, hints: Hints<'_>) -> Result<Parser, Error> {
        let mut parser = self.parser.clone();
        if let Some(label) = hints.encoding().filter(|_| !self.has_encoding) {
            parser = parser.encoding(label)?;
        }
        if let Some(dialect) = hints.with_dialect(self.dialect).dialect() {
            parser = parser.dialect(dialect);
        }
        if let Some(context) = hints.context() {
            parser = parser.as_written(false).fragment(context)?;
        }
        Ok(parser)
    }
}

/// The text of a record that is not HTML, with its layout and without the line ends after it.
pub fn plain_text(document: &Document) -> &str {
    document.source().trim_end_matches(['\r', '\n'])
}
