//! What the HTML Standard asks of how elements stand to one another.
//!
//! These families read the intended tree, so they work in templates too. They are silent about an
//! element that is at fault, and about whatever `placement/` reports.

pub(super) mod children;
pub(super) mod content_models;
pub(super) mod foreign_attributes;
pub(super) mod forms;
pub(super) mod id_references;
pub(super) mod mathml;
pub(super) mod normalization;
pub(super) mod skeleton;
pub(super) mod table_model;

// What these families share.
mod element_names;
mod foreign;
mod open_elements;
mod templates;

#[cfg(test)]
mod tests;

pub(super) use self::open_elements::printed_elsewhere;
pub(super) use self::templates::is_blank_to_fill;
