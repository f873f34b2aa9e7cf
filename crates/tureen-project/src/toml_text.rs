//! Reading a TOML file, with the path and the line in each error.

use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use crate::Error;
use crate::system::fs;

/// What is wrong at an offset of the text.
pub struct Fault(usize, String);

impl Fault {
    pub fn new(place: Range<usize>, cause: impl Display) -> Fault {
        Fault(place.start, cause.to_string())
    }
}

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Fault {
        Fault::new(error.span().unwrap_or_default(), error.message())
    }
}

pub fn read_toml<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T, Fault>) -> Result<T, Error> {
    let bytes = fs::read(path).map_err(|error| Error::Io(error).in_file(path))?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    parse(&text).map_err(|Fault(offset, cause)| {
        // In TOML only a line feed ends a line.
        let line = text[..offset].matches('\n').count() + 1;
        Error::Invalid(format!("{}:{line}: {cause}", path.display()))
    })
}
