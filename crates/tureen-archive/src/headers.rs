//! Blocks of `Name: value` lines, which WARC, HTTP and MIME share.
//!
//! One lenient parser reads all three, as archives hold what servers and mailers really sent:
//! bare line feeds, folded values and lines that are no field at all.

use std::sync::LazyLock;

use mail_parser::parsers::MessageStream;
use mail_parser::{ContentType, Header, HeaderName, HeaderValue, MessageParser};

use crate::content_type;
use crate::source::Source;

/// A longer block is taken for corruption.
pub const MAX_LENGTH: usize = 1 << 20;

static PARSER: LazyLock<MessageParser> = LazyLock::new(|| {
    MessageParser::new()
        .default_header_raw()
        .header_content_type(HeaderName::ContentType)
        .header_content_type(HeaderName::ContentDisposition)
});

#[derive(Default)]
pub struct Headers<'b> {
    block: &'b [u8],
    fields: Vec<Header<'b>>,
}

impl<'b> Headers<'b> {
    pub fn parse(block: &'b [u8]) -> Headers<'b> {
        let mut fields = Vec::with_capacity(16);
        MessageStream::new(block).parse_headers(&PARSER, &mut fields);
        Headers { block, fields }
    }

    pub fn block(&self) -> &'b [u8] {
        self.block
    }

    /// Each field's name and value as they are written, with folded lines joined.
    pub fn written(&self) -> impl Iterator<Item = (String, String)> {
        self.fields.iter().map(|field| {
            let part = |from, to| self.block.get(from as usize..to as usize).unwrap_or_default();
            let name = String::from_utf8_lossy(part(field.offset_field, field.offset_start));
            let name = name.trim().trim_end_matches(':').trim_end().to_owned();
            (name, self.written_value(field))
        })
    }

    fn written_value(&self, field: &Header<'_>) -> String {
        let value = self.block.get(field.offset_start as usize..field.offset_end as usize);
        String::from_utf8_lossy(value.unwrap_or_default().trim_ascii()).replace(['\r', '\n'], "")
    }

    /// The media type and the charset by the rules of HTTP, which differ from those of mail.
    pub fn http_content_type(&self) -> Option<(String, Option<String>)> {
        let fields = self.fields.iter().filter(|field| field.name == HeaderName::ContentType);
        let values: Vec<_> = fields.map(|field| self.written_value(field)).collect();
        content_type::extract(values.iter().map(String::as_str))
    }

    /// A mail's `Date`, in the form of RFC 3339.
    pub fn mail_date(&self) -> Option<String> {
        let line = format!("{}\n", self.text("Date")?);
        let parsed = MessageStream::new(line.as_bytes()).parse_date();
        Some(parsed.as_datetime().filter(|date| date.is_valid())?.to_rfc3339())
    }

    fn values(&self, name: &str) -> impl DoubleEndedIterator<Item = &HeaderValue<'b>> {
        let is_named = move |field: &&Header<'b>| field.name().eq_ignore_ascii_case(name);
        self.fields.iter().filter(is_named).map(|field| &field.value)
    }

    /// The first field of this name, or an empty string for one that has parameters.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.values(name).next().map(|value| value.as_text().unwrap_or_default())
    }

    /// The comma-separated items of every field of this name, in lower case.
    pub fn list(&self, name: &str) -> Vec<String> {
        let items = self.values(name).filter_map(HeaderValue::as_text).flat_map(|it| it.split(','));
        items.map(|item| item.trim().to_ascii_lowercase()).collect()
    }

    /// A field that holds an address, which may be folded, in angle brackets or in encoded words.
    pub fn url(&self, name: &str) -> Option<String> {
        let mut text = self.text(name)?.to_owned();
        if text.starts_with("=?") {
            text = decode_words(&text);
        }
        let bare = text.strip_prefix('<').and_then(|it| it.strip_suffix('>')).unwrap_or(&text);
        (!bare.is_empty()).then(|| bare.lines().map(str::trim).collect())
    }

    /// Of several such fields, the last counts.
    fn with_parameters(&self, name: &str) -> Option<&ContentType<'b>> {
        self.values(name).filter_map(HeaderValue::as_content_type).next_back()
    }

    pub fn media_type(&self) -> Option<String> {
        let content_type = self.with_parameters("Content-Type")?;
        let subtype = content_type.subtype()?.split([',', ' ']).next()?;
        Some(format!("{}/{subtype}", content_type.ctype()).to_ascii_lowercase())
    }

    pub fn charset(&self) -> Option<String> {
        let label = self.with_parameters("Content-Type")?.attribute("charset")?;
        Some(label.split(',').next()?.trim_matches(['\'', ' ']).to_owned())
    }

    /// Whether a space at the end of a line only marks that the line goes on (RFC 3676).
    pub fn is_flowed_with_delsp(&self) -> bool {
        let has = |name, value: &str| {
            let found = self.with_parameters("Content-Type").and_then(|it| it.attribute(name));
            found.is_some_and(|it| it.eq_ignore_ascii_case(value))
        };
        has("format", "flowed") && has("delsp", "yes")
    }

    /// What separates the parts, if this is a multipart.
    pub fn boundary(&self) -> Option<&str> {
        let content_type = self.with_parameters("Content-Type")?;
        content_type.attribute("boundary").filter(|_| content_type.ctype() == "multipart")
    }

    pub fn file_name(&self) -> Option<&str> {
        let parameter = |field, name| self.with_parameters(field)?.attribute(name);
        parameter("Content-Disposition", "filename").or_else(|| parameter("Content-Type", "name"))
    }
}

/// Decodes the `=?utf-8?q?…?=` in which mail writes what is not ASCII (RFC 2047).
pub fn decode_words(value: &str) -> String {
    let line = format!("{value}\n");
    MessageStream::new(line.as_bytes())
        .parse_unstructured()
        .as_text()
        .unwrap_or_default()
        .to_owned()
}

/// Whether the bytes start with a field's name and its colon.
pub fn starts_field(bytes: &[u8]) -> bool {
    let name = bytes.iter().take_while(|it| it.is_ascii_alphanumeric() || b"-_.".contains(it));
    let length = name.count();
    length > 0 && bytes.get(length) == Some(&b':') && !bytes[length..].starts_with(b"://")
}

/// The length of the block that starts the bytes, with the empty line that ends it.
pub fn length(bytes: &[u8]) -> Option<usize> {
    let bytes = &bytes[..bytes.len().min(MAX_LENGTH)];
    memchr::memchr_iter(b'\n', bytes).find_map(|end| match bytes[end + 1..] {
        [b'\n', ..] => Some(end + 2),
        [b'\r', b'\n', ..] => Some(end + 3),
        _ => None,
    })
}

/// As [`length`], for the block that comes next in a source.
pub fn peek_length(source: &mut Source<'_>) -> Option<usize> {
    [1 << 10, 1 << 14, MAX_LENGTH].into_iter().find_map(|most| length(source.peek(most)))
}

/// What follows a version line or a status line.
pub fn after_first_line(head: &[u8]) -> &[u8] {
    &head[memchr::memchr(b'\n', head).map_or(0, |end| end + 1)..]
}
