//! Messages as bytes: a `Content-Length` header, a blank line, and JSON.
//!
//! `lsp_server::Connection` is not used. Its reader ends at the first message that is no valid JSON,
//! allocates whatever length a header names, and never finds the next message after a wrong one.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde::Serialize;
use serde_json::Value;

/// Twice the parser's limit, which leaves room for JSON's escapes.
const LONGEST_MESSAGE: u64 = 2 * tureen::Parser::DEFAULT_MAX_SIZE as u64;

/// What is no message, and the error to answer it with.
#[derive(Debug)]
pub struct Unreadable {
    pub id: Value,
    pub code: ErrorCode,
    pub cause: String,
}

pub type Incoming = Result<Message, Unreadable>;

/// The next message, or `None` at the end of the input.
pub fn read(input: &mut impl BufRead) -> Option<Incoming> {
    let length = match read_headers(input)? {
        Some(length @ ..=LONGEST_MESSAGE) => length,
        _ => {
            return Some(Err(not_json("the Content-Length is missing, not a number or too large")));
        }
    };
    let mut body = Vec::new();
    let count = input.take(length).read_to_end(&mut body).ok()?;
    (count as u64 == length).then(|| parse(body))
}

/// Reads up to a blank line, and gives the length that was named. The header's name is looked for
/// anywhere in a line, as the rest of a message whose length was wrong may come before it.
fn read_headers(input: &mut impl BufRead) -> Option<Option<u64>> {
    let (mut length, mut has_headers) = (None, false);
    loop {
        let mut line = Vec::new();
        input.read_until(b'\n', &mut line).ok().filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(line.trim_ascii()).to_ascii_lowercase();
        if line.is_empty() && has_headers {
            return Some(length);
        }
        has_headers |= !line.is_empty();
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        }
    }
}

fn parse(mut body: Vec<u8>) -> Incoming {
    let value: Value = serde_json::from_slice(&body).or_else(|_| {
        replace_what_is_not_text(&mut body);
        serde_json::from_slice(&body).map_err(not_json)
    })?;
    let is_request = value.get("method").is_some() && value.get("id").is_some();
    let id = value.get("id").filter(|it| it.is_i64() || it.is_string()).cloned();
    let message = match value.get("method") {
        Some(_) if is_request => serde_json::from_value(value).map(Message::Request),
        Some(_) => serde_json::from_value(value).map(Message::Notification),
        None => serde_json::from_value(value).map(Message::Response),
    };
    message.map_err(|error| Unreadable {
        id: id.filter(|_| is_request).unwrap_or_default(),
        code: ErrorCode::InvalidRequest,
        cause: error.to_string(),
    })
}

fn not_json(cause: impl ToString) -> Unreadable {
    Unreadable { id: Value::Null, code: ErrorCode::ParseError, cause: cause.to_string() }
}

/// An editor's buffer can hold bytes that are not UTF-8, or half a surrogate pair. To drop such a
/// change would put every later one in the wrong place. So each becomes a stand-in that takes the
/// one column that the editor counts for it.
fn replace_what_is_not_text(body: &mut [u8]) {
    let mut at = 0;
    while let Err(error) = std::str::from_utf8(&body[at..]) {
        at += error.valid_up_to();
        body[at] = b'?';
    }
    let unit_at = |body: &[u8], at: usize| {
        let digits = body.get(at..at + 6)?.strip_prefix(b"\\u")?;
        u16::from_str_radix(std::str::from_utf8(digits).ok()?, 16).ok()
    };
    at = 0;
    while at < body.len() {
        at += match (unit_at(body, at), unit_at(body, at + 6)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => 12,
            (Some(0xD800..0xE000), _) => {
                body[at..at + 6].copy_from_slice(b"\\uFFFD");
                6
            }
            _ if body[at] == b'\\' => 2,
            _ => 1,
        };
    }
}

/// Writes a message straight from its types. `lsp_server::Message` would have every diagnostic
/// made into a tree of JSON values first, at each keystroke.
pub fn write(output: &mut impl Write, message: impl Serialize) -> io::Result<()> {
    #[derive(Serialize)]
    struct Versioned<T> {
        jsonrpc: &'static str,
        #[serde(flatten)]
        message: T,
    }

    let body = serde_json::to_vec(&Versioned { jsonrpc: "2.0", message })?;
    output.write_all(format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes())?;
    output.write_all(&body)?;
    output.flush()
}
