//! One module for each kind of work that is measured.

mod chart;
mod check;
mod command;
mod crawl;
mod extract;
mod growth;
mod memory;
mod parse;
mod python;
mod read;
mod release;
mod rewrite;
mod select;
mod server;

use crate::{Options, Result};

pub type Section = fn(&Options) -> Result;

pub const SECTIONS: &[(&str, Section)] = &[
    ("parse", parse::run),
    ("read", read::run),
    ("select", select::run),
    ("extract", extract::run),
    ("edit", rewrite::edit),
    ("fmt", rewrite::format),
    ("check", check::run),
    ("server", server::run),
    ("command", command::run),
    ("crawl", crawl::run),
    ("python", python::run),
    ("memory", memory::run),
    ("growth", growth::run),
    ("release", release::run),
    ("chart", chart::run),
];
