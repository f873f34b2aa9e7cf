//! The fields that match nothing in a whole run, which is most often a mistyped selector.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use tureen::project::records::{Field, FieldValue};
use tureen::project::system::io;

use crate::terminal::Quoted;

/// The jobs of a run share it.
pub struct Unmatched<'a> {
    /// Each field, and whether it has matched in some record.
    fields: Vec<(&'a Field, AtomicBool)>,
}

impl<'a> Unmatched<'a> {
    pub fn new(fields: &'a [Field]) -> Unmatched<'a> {
        Unmatched { fields: fields.iter().map(|field| (field, AtomicBool::new(false))).collect() }
    }

    /// `values` has one for each of the fields. A blank one is a match.
    pub fn see_record(&self, values: &[FieldValue]) {
        for ((_, has_matched), value) in self.fields.iter().zip(values) {
            let is_match = match value {
                FieldValue::Missing => false,
                FieldValue::List(values) => !values.is_empty(),
                _ => true,
            };
            if is_match {
                has_matched.store(true, Ordering::Relaxed);
            }
        }
    }

    pub fn print_hints(self) {
        for (field, has_matched) in self.fields {
            if !has_matched.into_inner() {
                _ = writeln!(
                    io::stderr(),
                    "tureen: hint: the field {} matches nothing in any record; check its selector",
                    Quoted(field.name()),
                );
            }
        }
    }
}
