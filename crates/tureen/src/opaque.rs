//! `Debug` for the public types whose fields would tell a user nothing.

use std::fmt;

use crate::iter::{Ancestors, Attributes, Children, Descendants, Links, Matches, Tokens, Traverse};
use crate::{FirstMatches, Pruned, Visit};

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
    Ancestors<'_>, Attributes<'_>, Children<'_>, Descendants<'_>, Links<'_>, Matches<'_, '_>,
    Tokens<'_>, Traverse<'_>, FirstMatches<'_, '_>, Pruned<'_>, Visit<'_>,
}
