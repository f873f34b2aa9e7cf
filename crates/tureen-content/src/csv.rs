//! CSV that is safe to open in a spreadsheet.

use std::io::{self, Write};

/// Writes records as CSV, each ended by a line feed.
///
/// A page's text must stay text, so a cell that a spreadsheet would run as a formula gets a `'`
/// before it. A plain number does not.
///
/// ```
/// use tureen::content::CsvWriter;
///
/// let mut output = Vec::new();
/// CsvWriter::new().write_records(&mut output, [["=1+1", "-4.5", "leek, raw"]])?;
/// assert_eq!(output, b"'=1+1,-4.5,\"leek, raw\"\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct CsvWriter {
    raw_cells: bool,
}

impl CsvWriter {
    /// A writer that guards against formulas.
    pub fn new() -> CsvWriter {
        CsvWriter::default()
    }

    /// Writes formulas as they are, for a program to read instead of a spreadsheet.
    #[must_use]
    pub fn raw_cells(self, raw_cells: bool) -> CsvWriter {
        CsvWriter { raw_cells }
    }

    /// Writes a line for each record. The records may differ in length.
    ///
    /// # Errors
    ///
    /// If `output` fails.
    pub fn write_records<R>(
        self,
        output: impl Write,
        records: impl IntoIterator<Item = R>,
    ) -> io::Result<()>
    where
        R: IntoIterator<Item: AsRef<str>>,
    {
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(output);
        for record in records {
            for cell in record {
                let cell = cell.as_ref();
                let written = match !self.raw_cells && is_formula(cell) {
                    true => writer.write_field(format!("'{cell}")),
                    false => writer.write_field(cell),
                };
                written.map_err(io_error)?;
            }
            writer.write_record(None::<&str>).map_err(io_error)?;
        }
        writer.flush()
    }
}

/// Keeps the kind of the error, by which a caller knows a closed pipe.
fn io_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => io::Error::other(error),
    }
}

/// Some spreadsheets trim a cell first, and some take the full-width signs for the plain ones.
///
/// <https://owasp.org/www-community/attacks/CSV_Injection>
fn is_formula(cell: &str) -> bool {
    let mut characters = cell.trim().chars();
    match characters.next() {
        Some('=' | '@' | '＝' | '＠') => true,
        // A lone sign is how many tables say "none" or "yes", and there is nothing in it to run.
        Some('+' | '-' | '＋' | '－') => {
            !characters.as_str().is_empty() && !is_unsigned_number(characters.as_str())
        }
        _ => false,
    }
}

/// Such as `4.5`, `1,200`, `53,2`, `.5`, `2e-3` and `12%`.
fn is_unsigned_number(text: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    let text = text.strip_suffix('%').unwrap_or(text);
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    mantissa.strip_prefix('.').unwrap_or(mantissa).split(['.', ',']).all(is_digits)
        && is_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent))
}

#[cfg(test)]
mod tests {
    use super::CsvWriter;

    fn written(writer: CsvWriter, records: &[&[&str]]) -> String {
        let mut output = Vec::new();
        writer.write_records(&mut output, records.iter().copied()).unwrap();
        String::from_utf8(output).unwrap()
    }

    #[test]
    fn formulas_are_guarded_unless_raw() {
        for cell in ["=A1", "@SUM(A1)", "+A1", "-2+3", "\t=A1", " =A1", "＝A1", "-e1", "+1 555"] {
            assert_eq!(written(CsvWriter::new(), &[&[cell]]), format!("'{cell}\n"));
            assert_eq!(written(CsvWriter::new().raw_cells(true), &[&[cell]]), format!("{cell}\n"));
        }
    }

    #[test]
    fn numbers_and_text_are_left_alone() {
        for cell in ["-4.5", "+3", "-.5", "-2e-3", "-12%", "-", "007", "a=b"] {
            assert_eq!(written(CsvWriter::new(), &[&[cell]]), format!("{cell}\n"));
        }
    }

    #[test]
    fn cells_are_quoted_where_they_must_be() {
        let records: &[&[&str]] = &[&["-53,2", "a\nb", "5\"", ""], &[""], &["=a,b"]];
        let expected = "\"-53,2\",\"a\nb\",\"5\"\"\",\n\"\"\n\"'=a,b\"\n";
        assert_eq!(written(CsvWriter::new(), records), expected);
    }
}
