//! The ways in which parsing can fail. Bad markup is not one of them.

use std::fmt;

/// A limit was reached, or an option names something that does not exist.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The input is longer than [`Parser::max_size`](crate::Parser::max_size).
    #[non_exhaustive]
    TooLarge {
        /// The limit, in bytes.
        limit: usize,
    },
    /// The standard's tree for this input holds too many copies of elements. Formatting tags
    /// that are left open get reopened in every later block, which can make a small file's
    /// tree enormous.
    #[non_exhaustive]
    TooManyCopies {
        /// The most copied nodes that an input of this size may have.
        nodes: usize,
        /// The most source bytes that those copies may repeat.
        bytes: usize,
    },
    /// Finding the markers that `<template for>` elements refer to takes too long.
    #[non_exhaustive]
    TooManyPatches {
        /// The most nodes that the searches may visit in an input of this size.
        steps: usize,
    },
    /// The label given to [`Parser::encoding`](crate::Parser::encoding) names no web encoding.
    UnknownEncoding(String),
    /// The context given to [`Parser::fragment`](crate::Parser::fragment) is no element name.
    InvalidContext(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::TooLarge { limit } => write!(f, "larger than the size limit of {limit} bytes"),
            Error::TooManyCopies { nodes, bytes } => write!(
                f,
                "the tree would pass the limit on cloned nodes ({nodes} nodes, or {bytes} \
                 repeated bytes); look for formatting tags that are never closed"
            ),
            Error::TooManyPatches { steps } => {
                write!(f, "the search for <template for> markers passed its limit of {steps} steps")
            }
            Error::UnknownEncoding(label) => write!(
                f,
                "unknown encoding {label:?}; use a web label such as utf-8 or windows-1252"
            ),
            Error::InvalidContext(context) => write!(
                f,
                "the fragment context {context:?} is not an element name such as div or tbody"
            ),
        }
    }
}

impl std::error::Error for Error {}
