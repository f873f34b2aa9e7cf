//! The features of a page's blocks: a column for each feature, and a byte for each block.

use std::fmt::Display;

/// How many blocks a tree decides at once.
pub(super) const LANES: usize = 64;

pub(super) struct Table {
    rows: usize,
    /// Column after column, each padded to a whole number of [`LANES`].
    values: Vec<u8>,
    /// Only kept for training.
    pub names: Option<Vec<String>>,
}

impl Table {
    pub fn new(rows: usize) -> Table {
        Table { rows, values: Vec::with_capacity(256 * rows.next_multiple_of(LANES)), names: None }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    fn stride(&self) -> usize {
        self.rows.next_multiple_of(LANES)
    }

    /// Adds a column with the value for each of `items`, of which there is one for each block.
    #[inline]
    pub fn add<T>(
        &mut self,
        name: impl Display,
        items: impl IntoIterator<Item = T>,
        value_of: impl FnMut(T) -> u8,
    ) {
        let end = self.values.len() + self.stride();
        self.values.extend(items.into_iter().map(value_of));
        self.end_column(&name, end);
    }

    /// Adds a column that is the same for the whole page.
    pub fn add_constant(&mut self, name: &str, value: u8) {
        self.add(name, 0..self.rows, |_| value);
    }

    /// Adds a column with the value that the block `offset` places on has in `column`, or else 0.
    pub fn add_shifted(&mut self, name: impl Display, column: usize, offset: isize) {
        let (start, end) = (column * self.stride(), self.values.len() + self.stride());
        let distance = offset.unsigned_abs().min(self.rows);
        if offset < 0 {
            self.values.resize(self.values.len() + distance, 0);
            self.values.extend_from_within(start..start + self.rows - distance);
        } else {
            self.values.extend_from_within(start + distance..start + self.rows);
        }
        self.end_column(&name, end);
    }

    fn end_column(&mut self, name: &dyn Display, end: usize) {
        self.values.resize(end, 0);
        if let Some(names) = &mut self.names {
            names.push(name.to_string());
        }
    }

    pub fn last_column(&self) -> usize {
        self.values.len() / self.stride() - 1
    }

    pub fn columns(&self) -> impl Iterator<Item = &[u8]> {
        self.values.chunks(self.stride()).map(|column| &column[..self.rows])
    }

    /// The values of each column for the blocks from `batch * LANES` on.
    pub fn lanes(&self, batch: usize) -> impl Iterator<Item = &[u8; LANES]> {
        self.values.as_chunks().0.iter().skip(batch).step_by(self.stride() / LANES)
    }
}

/// A count on a logarithmic scale, with four steps to each doubling.
#[inline]
pub(super) fn scaled(count: u32) -> u8 {
    scaled_amount(count as f32)
}

#[inline]
pub(super) fn scaled_amount(amount: f32) -> u8 {
    // The exponent and the first two bits of the mantissa.
    (((amount.max(0.0) + 1.0).to_bits() >> 21) - (1f32.to_bits() >> 21)) as u8
}

/// A distance in either direction, with 128 for none.
#[inline]
pub(super) fn scaled_offset(offset: f32) -> u8 {
    let steps = scaled_amount(offset.abs()) / 2;
    if offset < 0.0 { 128 - steps } else { 128 + steps }
}

/// A fraction from 0 to 1 in 50 even steps.
#[inline]
pub(super) fn fraction(value: f32) -> u8 {
    (value * 50.0 + 0.5) as u8
}

#[inline]
pub(super) fn share(part: u32, whole: u32) -> u8 {
    fraction(part as f32 / whole.max(1) as f32)
}

/// A fraction on a logarithmic scale, for one that is often tiny.
#[inline]
pub(super) fn scaled_share(part: u32, whole: u32) -> u8 {
    scaled_amount(1000.0 * part as f32 / whole.max(1) as f32)
}

/// Log-odds, with 32 for even.
#[inline]
pub(super) fn odds(value: f32) -> u8 {
    (value * 5.0 + 32.5).clamp(0.0, 63.0) as u8
}
