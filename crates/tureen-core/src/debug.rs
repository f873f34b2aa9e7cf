//! `Debug` for the public types whose fields would tell a user nothing.

use std::fmt;

#[cfg(feature = "rewrite")]
use crate::Visit;
#[cfg(feature = "links")]
use crate::iter::Links;
use crate::iter::{Ancestors, Attributes, Children, Descendants, Matches, Tokens, Traverse};
use crate::render::Shown;
use crate::{FirstMatches, Pruned};

macro_rules! debug_by_name {
    ($($name:ident<$($lifetime:lifetime),+>),+ $(,)?) => {
        $(impl fmt::Debug for $name<$($lifetime),+> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        })+
    };
}

debug_by_name! {
    Ancestors<'_>, Attributes<'_>, Children<'_>, Descendants<'_>, Matches<'_, '_>, Tokens<'_>,
    Traverse<'_>, FirstMatches<'_, '_>, Pruned<'_>, Shown<'_, '_>,
}

#[cfg(feature = "links")]
debug_by_name!(Links<'_>);

#[cfg(feature = "rewrite")]
debug_by_name!(Visit<'_>);
