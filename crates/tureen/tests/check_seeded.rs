//! Remove one end tag from a real page: `check` must add one error, at that element's start tag.
//!
//! The ranking is trained on none of these pages.
//! `cargo test -p tureen --test check_seeded -- --ignored --nocapture` prints the rates.

#[allow(dead_code, reason = "the trainer uses the rest")]
mod lost_end_tags;

use tureen::Document;

use self::lost_end_tags::{Half, Tally, Victims, as_written, shared, tags_balance, tidy};

fn corpus() -> Vec<String> {
    let files = shared("corpus/pages").read_dir().unwrap();
    let mut paths: Vec<_> = files.map(|it| it.unwrap().path()).collect();
    paths.sort();
    let read = |path| Document::parse_bytes(std::fs::read(path).unwrap()).unwrap();
    paths.iter().map(|path| read(path).source().to_owned()).collect()
}

fn whose_tags_balance(mut pages: Vec<String>, is_wanted: bool) -> Vec<String> {
    pages.retain(|text| tags_balance(&as_written(text)) == is_wanted);
    pages
}

fn assert_rate(
    what: &str,
    pages: &[String],
    victims: Victims,
    most: usize,
    percent: usize,
) -> Tally {
    let tally = Tally::of(pages, victims, most);
    println!("{what}, {victims:?}: {tally}");
    assert!(tally.pages >= 40 && 100 * tally.right >= percent * tally.removals);
    assert!(tally.inexact_fixes * 8 <= tally.sure_fixes);
    tally
}

fn assert_rates(what: &str, pages: &[String], percent: usize) {
    for victims in [Victims::IndentedDivs, Victims::Indented] {
        assert_rate(what, pages, victims, 10, percent);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn in_tidy_pages() {
    let pages = whose_tags_balance(corpus(), true);
    assert_rates("tidy", &Vec::from_iter(pages.iter().map(|it| tidy(&as_written(it)))), 95);
}

#[test]
#[ignore = "needs ../shared"]
fn in_crawled_pages() {
    assert_rates("crawled", &whose_tags_balance(corpus(), true), 85);
}

#[test]
#[ignore = "needs ../shared"]
fn in_crawled_pages_that_have_other_mistakes() {
    assert_rates("unbalanced", &whose_tags_balance(corpus(), false), 70);
}

#[test]
#[ignore = "needs ../shared and xz"]
fn on_held_out_sites_most_are_named_and_the_rest_are_called_guesses() {
    let pages = whose_tags_balance(Half::HeldOut.pages(3), true);
    let tally = assert_rate("held out", &pages, Victims::IndentedDivs, 4, 85);
    assert!(100 * tally.wrong_guesses >= 85 * tally.wrong);
    // Calling everything a guess would pass the line above.
    assert!(100 * tally.right_guesses <= 40 * tally.right);
}
