//! The flags that say which parts of a page are read.

use tureen::project::records::Filter;

use crate::commands::parse_selectors;
use crate::outcome::Result;

#[derive(clap::Args)]
pub struct Shown {
    /// Leave out the elements that match this, and all that they hold
    #[arg(long, value_name = "SELECTOR")]
    without: Vec<String>,

    /// Also read the text of what is folded or hidden, such as a closed <details>
    #[arg(long)]
    pub hidden: bool,

    /// Leave out the elements whose style attribute says display: none
    #[arg(long)]
    inline_styles: bool,
}

impl Shown {
    pub fn filter(&self) -> Result<Filter> {
        let filter = Filter::new().without(parse_selectors(&self.without)?);
        Ok(filter.hidden(self.hidden).inline_styles(self.inline_styles))
    }
}
