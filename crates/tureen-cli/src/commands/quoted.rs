//! Text on one line, for people to read.

use std::fmt::{self, Display, Write};

/// Like `{:?}`, but leaves combining marks alone: Thai and Hindi are unreadable without them.
pub struct Quoted<'t>(pub &'t str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for (index, part) in self.0.split('\'').enumerate() {
            write!(f, "{}{}", if index > 0 { "'" } else { "" }, part.escape_debug())?;
        }
        f.write_char('"')
    }
}
