//! The way from bytes to a document: finding the encoding, and building the tree that was asked for.

use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::template::Pieces;
use super::{noscript, written};
use crate::document::LARGEST_TEXT;
use crate::source::{Source, sniff};
use crate::tree_builder::{self, Tree};
use crate::{Dialect, Document, EncodingSource, Error, Parser, scan};

impl Document {
    /// Parses a page from a `&str` or a `String`. [`Parser`] has the options.
    ///
    /// # Errors
    ///
    /// Only if a limit is passed. Bad markup is never an error.
    pub fn parse(text: impl AsRef<str> + Into<String>) -> Result<Document, Error> {
        Parser::new().parse(text)
    }

    /// Parses a page from bytes in any web encoding, which is found as a browser finds it.
    ///
    /// ```
    /// let document = tureen::Document::parse_bytes(b"<meta charset=koi8-r>\xD3\xD5\xD0")?;
    /// assert_eq!((document.encoding(), &*document.text()), ("KOI8-R", "суп"));
    /// # Ok::<(), tureen::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Only if a limit is passed. Bad markup and invalid bytes are never an error.
    pub fn parse_bytes(bytes: impl AsRef<[u8]> + Into<Vec<u8>>) -> Result<Document, Error> {
        Parser::new().parse_bytes(bytes)
    }
}

impl Parser {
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
        // In XHTML no piece reaches out of a CDATA section, which the tokenizer reads by itself.
        let is_xml = self.dialect == Some(Dialect::Xhtml);
        let pieces = self.masks_templates.then(|| Pieces::find(text, &tree.tape, self, is_xml))?;
        pieces.without_cdata(text).mask(text)
    }

    fn build_from(&self, text: &str) -> Result<Tree, Error> {
        if self.builds_as_written() {
            return Ok(written::build(text, self));
        }
        let context = self.context.as_ref().map(|(namespace, name)| (*namespace, &**name));
        if self.contains_noscript {
            return noscript::build(text, context);
        }
        tree_builder::build(text, context, self.scripting)
    }
}
