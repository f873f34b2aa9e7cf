//! The one way to change a document: splice the source, parse again, compare, report what is left.
//!
//! [`splice`] replaces ranges of the text and copies every other byte, and [`compare`] finds the
//! first difference between two trees. An edit or a fix is meant to change the tree, so its maker
//! judges the result. Formatting and scrubbing are not: [`retry`] withdraws the splices that would,
//! and [`report`] repeats their passes until nothing changes, and says what was left alone.

mod compare;
mod report;
mod retry;
mod same_text;
pub(crate) mod splice;
mod tags;

pub(crate) use self::compare::{
    Tolerance, first_difference, same_attributes, same_name, same_node,
};
pub use self::report::{LeftAlone, Rewritten};
pub(crate) use self::report::{Reason, settle};
pub(crate) use self::retry::{Applied, MayChange, apply, apply_whole};
pub(crate) use self::tags::LaterAttributes;

#[cfg(test)]
mod tests;
