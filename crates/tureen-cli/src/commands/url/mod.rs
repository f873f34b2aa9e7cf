//! `tureen url`

mod allow;
mod inspect;

use tureen::address;

use tureen::project::site::parse_base;

use crate::outcome::Result;

/// See how parsers read a URL, or check it against an allowlist
#[derive(clap::Subcommand)]
#[command(
    after_help = "Example:\n  tureen url allow --allow https://shop.example https://shop.example/cart"
)]
pub enum Url {
    Inspect(inspect::Inspect),
    Allow(allow::Allow),
}

impl Url {
    pub fn run(self) -> Result<u8> {
        match self {
            Url::Inspect(command) => command.run(),
            Url::Allow(command) => command.run(),
        }
    }
}

#[derive(clap::Args)]
struct Urls {
    /// URLs, exactly as given; one on each line of standard input if none, or for `-`
    #[arg(value_name = "URL")]
    values: Vec<String>,

    /// The address of the page that relative URLs, such as redirect targets, are resolved against
    #[arg(long, value_name = "URL", value_parser = parse_base)]
    base: Option<address::Url>,

    /// Print one JSON value on each line
    #[arg(long)]
    json: bool,
}
