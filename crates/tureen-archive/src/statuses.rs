//! A choice of HTTP status codes.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// HTTP status codes, for [`Reader::statuses`](crate::Reader::statuses).
///
/// ```
/// let statuses: tureen_archive::Statuses = "2xx, 301-304, 404".parse()?;
/// assert!(statuses.contains(206) && !statuses.contains(500));
/// # Ok::<(), tureen_archive::StatusesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statuses(Vec<RangeInclusive<u16>>);

impl Statuses {
    /// Whether the code is among them.
    pub fn contains(&self, status: u16) -> bool {
        self.0.iter().any(|range| range.contains(&status))
    }
}

impl FromStr for Statuses {
    type Err = StatusesError;

    fn from_str(list: &str) -> Result<Statuses, StatusesError> {
        let items = list.split(',').map(str::trim);
        let ranges = items.map(|item| range(item).ok_or_else(|| StatusesError(item.to_owned())));
        ranges.collect::<Result<_, _>>().map(Statuses)
    }
}

fn range(item: &str) -> Option<RangeInclusive<u16>> {
    let code = |text: &str| text.trim().parse().ok().filter(|code| (100..1000).contains(code));
    if let Some(class) = item.to_ascii_lowercase().strip_suffix("xx") {
        return Some(code(&format!("{class}00"))?..=code(&format!("{class}99"))?);
    }
    let (first, last) = item.split_once('-').unwrap_or((item, item));
    Some(code(first)?..=code(last)?).filter(|range| !range.is_empty())
}

/// An item in a list of [`Statuses`] that is no status.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatusesError(String);

impl fmt::Display for StatusesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is no HTTP status; give codes such as 200, 2xx or 301-308", self.0)
    }
}

impl std::error::Error for StatusesError {}
