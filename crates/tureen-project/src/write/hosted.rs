//! Replacing a file from WebAssembly, whose host makes the copy.

use std::path::Path;

use crate::Error;
use crate::system::{self, fs};

pub fn replace(path: &Path, old: Option<&[u8]>, new: &[u8]) -> Result<(), Error> {
    let (host, path) = (system::host()?, fs::canonicalize(path)?);
    if !system::is_file(&path) {
        return Err(Error::invalid("it is not a regular file"));
    }
    let copy = host.write_beside(&path, new)?;
    let put_in_place = || match old {
        Some(old) if fs::read(&path)? != old => Err(Error::ChangedMeanwhile),
        _ => Ok(host.rename(&copy, &path)?),
    };
    put_in_place().inspect_err(|_| _ = host.remove(&copy))
}
