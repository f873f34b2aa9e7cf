//! The check that an image proxy makes before it fetches anything.
//!
//! ```sh
//! cargo run -p tureen --example image_proxy -- https://img.shop.example/p/42.jpg
//! ```

use tureen::address::{AllowedUrl, Allowlist, SettingError};

const SAMPLES: [&str; 4] = [
    "https://IMG.shop.example:443/p/42.jpg#top",
    "https://eu.cdn.shop.example/p/42.jpg?w=90",
    "https://img.shop.example.pay.test/p/42.jpg",
    r"https://pay.test\@img.shop.example/p/42.jpg",
];

fn main() -> Result<(), SettingError> {
    let allowlist = Allowlist::new(["https://img.shop.example", "https://*.cdn.shop.example"])?;
    let mut requests: Vec<String> = std::env::args().skip(1).collect();
    if requests.is_empty() {
        requests = SAMPLES.map(String::from).into();
    }
    for requested in requests {
        match allowlist.check(&requested) {
            Ok(url) => println!("200 {}", upstream_request(&url)),
            Err(reason) => println!("403 {requested:?}: {reason}"),
        }
    }
    Ok(())
}

/// Takes an `AllowedUrl`, so no caller can forget the check. Turn redirects off in the HTTP client
/// that sends this, or check each `Location` in the same way.
fn upstream_request(url: &AllowedUrl) -> String {
    format!("GET {url}")
}
