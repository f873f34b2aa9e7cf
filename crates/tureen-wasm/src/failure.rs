//! Errors, as the JSON from which `errors.ts` makes an instance of the right class.

use std::fmt::Display;
use std::ops::Range;

use serde_json::{Value, json};
use tureen::{EditErrorKind, NodeId};
use wasm_bindgen::JsValue;

pub type Result<T> = std::result::Result<T, Failure>;

pub struct Failure(Box<Value>);

impl Failure {
    fn new(class: &str, cause: impl Display) -> Failure {
        Failure(Box::new(json!({ "class": class, "message": cause.to_string() })))
    }

    pub fn bad_option(cause: impl Display) -> Failure {
        Failure::new("OptionError", cause)
    }

    pub fn limit(cause: impl Display) -> Failure {
        Failure::new("LimitError", cause)
    }

    /// For a fault at `span` of a selector or an expression.
    pub fn in_query(class: &str, message: &str, query: &str, span: Range<usize>) -> Failure {
        let index = |offset| query[..query.floor_char_boundary(offset)].encode_utf16().count();
        let mut failure = Failure::new(class, message);
        failure.0["span"] = json!([index(span.start), index(span.end)]);
        failure
    }

    pub fn refused_edit(cause: impl Display, kind: EditErrorKind, node: NodeId) -> Failure {
        let mut failure = Failure::new("EditError", cause);
        failure.0["kind"] = kind.name().into();
        failure.0["node"] = node.index().into();
        failure
    }

    pub fn into_json(self) -> Value {
        *self.0
    }
}

impl From<tureen::Error> for Failure {
    fn from(error: tureen::Error) -> Failure {
        match error {
            tureen::Error::UnknownEncoding(_) | tureen::Error::InvalidContext(_) => {
                Failure::bad_option(error)
            }
            _ => Failure::limit(error),
        }
    }
}

impl From<tureen::project::Error> for Failure {
    fn from(error: tureen::project::Error) -> Failure {
        match error {
            tureen::project::Error::Parse(error) => error.into(),
            _ => Failure::bad_option(error),
        }
    }
}

impl From<tureen::EditError> for Failure {
    fn from(error: tureen::EditError) -> Failure {
        Failure::refused_edit(&error, error.kind(), error.node())
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> JsValue {
        failure.0.to_string().into()
    }
}
