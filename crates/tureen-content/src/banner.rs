//! Telling a site's banner from the page's own heading, where both are `h1`.
//!
//! ```html
//! <title>Models — Django 5.0 documentation</title>
//! <h1><a href=../index.html>Django 5.0 documentation</a></h1>
//! <h1>Models</h1>
//! ```

use crate::words::key;

/// Whether an `h1` that holds only a link names the site, given a later `h1` that holds more. It
/// does if the title starts with the later heading and ends with the linked one.
pub(crate) fn is_banner(linked: &str, later: &str, title: &str) -> bool {
    let [linked, later, title] = [linked, later, title].map(key);
    !linked.is_empty()
        && !later.is_empty()
        && title.strip_prefix(&later).is_some_and(|rest| rest.ends_with(&linked))
}
