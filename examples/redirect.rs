//! Where a sign-in page sends the visitor, given its `next` parameter.
//!
//! ```sh
//! cargo run -p tureen --example redirect -- '/account?tab=orders' //pay.test
//! ```

use tureen::address::Allowlist;

const SIGN_IN_PAGE: &str = "https://shop.example/sign-in";
const HOME: &str = "https://shop.example/";
const SAMPLES: [&str; 4] = ["/account?tab=orders", "//pay.test", r"/\pay.test", "/a/..//pay.test"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let allowlist = Allowlist::new([HOME])?.base(SIGN_IN_PAGE.parse()?);
    let mut targets: Vec<String> = std::env::args().skip(1).collect();
    if targets.is_empty() {
        targets = SAMPLES.map(String::from).into();
    }
    for next in targets {
        // Send the absolute URL. The path of the last sample, `//pay.test`, would name a host.
        match allowlist.check(&next) {
            Ok(url) => println!("{next:?}\n  Location: {url}"),
            Err(reason) => println!("{next:?}, refused because {reason}\n  Location: {HOME}"),
        }
    }
    Ok(())
}
