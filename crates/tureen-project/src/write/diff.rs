//! Showing how a changed document differs.

use std::io::{self, Write};
use std::path::Path;

use similar::DiffOp;
use similar::udiff::UnifiedHunkHeader;
use tureen_core::Document;

const CONTEXT_LINES: usize = 3;

/// Writes a unified diff of the files' own bytes, which applies with `patch`. UTF-16 has no lines
/// of bytes, so its text is compared.
///
/// # Errors
///
/// If `out` fails.
pub fn write_diff(name: &str, old: &Document, new: &Document, out: impl Write) -> io::Result<()> {
    write_file_diff(name.as_ref(), old, new, out)
}

/// As [`write_diff`], for a file whose name need not be UTF-8.
///
/// # Errors
///
/// If `out` fails.
#[doc(hidden)]
pub fn write_file_diff(
    path: &Path,
    old: &Document,
    new: &Document,
    out: impl Write,
) -> io::Result<()> {
    let name = path.as_os_str().as_encoded_bytes();
    if new.encoding().starts_with("UTF-16") {
        return unified(name, old.source().as_bytes(), new.source().as_bytes(), out);
    }
    unified(name, old.as_bytes(), new.as_bytes(), out)
}

/// A unified diff of the decoded text, whatever the encoding.
#[doc(hidden)]
pub fn diff_text(name: &str, old: &Document, new: &Document) -> String {
    let mut text = Vec::new();
    // Writing to memory cannot fail.
    _ = unified(name.as_bytes(), old.source().as_bytes(), new.source().as_bytes(), &mut text);
    String::from_utf8_lossy(&text).into_owned()
}

fn unified(name: &[u8], old: &[u8], new: &[u8], mut out: impl Write) -> io::Result<()> {
    let [old, new] =
        [old, new].map(|bytes| bytes.split_inclusive(|&byte| byte == b'\n').collect::<Vec<_>>());
    let with_slash = |&byte: &u8| if std::path::is_separator(byte.into()) { b'/' } else { byte };
    let name = as_patch_reads(&Vec::from_iter(name.iter().map(with_slash)));
    out.write_all(&[b"--- ", &*name, b"\n+++ ", &name, b"\n"].concat())?;
    // The library's own writer would replace the bytes that are not UTF-8.
    for hunk in similar::group_diff_ops(compare(&old, &new), CONTEXT_LINES) {
        writeln!(out, "{}", UnifiedHunkHeader::new(&hunk))?;
        for change in hunk.iter().flat_map(|step| step.iter_changes(&old, &new)) {
            write!(out, "{}", change.tag())?;
            out.write_all(change.value())?;
            if !change.value().ends_with(b"\n") {
                out.write_all(b"\n\\ No newline at end of file\n")?;
            }
        }
    }
    Ok(())
}

#[cfg(not(target_os = "unknown"))]
fn compare(old: &[&[u8]], new: &[&[u8]]) -> Vec<DiffOp> {
    /// After this, the diff is still right, but may not be the shortest.
    const TIMEOUT: std::time::Duration = std::time::Duration::from_secs(2);
    similar::TextDiff::configure().timeout(TIMEOUT).diff_slices(old, new).ops().to_vec()
}

/// WebAssembly has no clock, and `TextDiff` would bring in every algorithm several times over.
#[cfg(target_os = "unknown")]
fn compare(old: &[&[u8]], new: &[&[u8]]) -> Vec<DiffOp> {
    similar::capture_diff_slices(similar::Algorithm::Myers, old, new)
}

/// A name in the header of a diff. One that would break the line is quoted, as in C.
fn as_patch_reads(name: &[u8]) -> Vec<u8> {
    let has_loose_ends = name.starts_with(b"\"") || name.trim_ascii() != name;
    if !has_loose_ends && !name.iter().any(u8::is_ascii_control) {
        // The tab tells `patch` where a name with a space ends.
        return [name, if name.contains(&b' ') { b"\t" } else { b"" }].concat();
    }
    let mut quoted = vec![b'"'];
    for &byte in name {
        if byte.is_ascii_control() || byte == b'"' || byte == b'\\' {
            quoted.extend(format!("\\{byte:03o}").bytes());
        } else {
            quoted.push(byte);
        }
    }
    quoted.push(b'"');
    quoted
}
