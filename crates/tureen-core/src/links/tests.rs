//! Properties that need the plain twins and the step counts.

use fastrand::Rng;

use crate::probe::{Route, with_route};
use crate::tests::corpus;
use crate::tests::growth::{TRAPS, assert_linear};
use crate::{Document, Link};

fn soup(rng: &mut Rng, parts: &str, most: usize) -> String {
    let parts: Vec<_> = parts.split('¦').collect();
    (0..rng.usize(..=most)).map(|_| parts[rng.usize(..parts.len())]).collect()
}

fn listing(document: &Document, address: &str) -> Vec<String> {
    let describe = |link: Link<'_>| format!("{link:?} {}", link.url());
    document.links_at(&address.parse().unwrap()).map(describe).collect()
}

fn assert_twins_agree(document: &Document, address: &str) {
    let plain = with_route(Route::Plain, || listing(document, address));
    assert_eq!(listing(document, address), plain, "at {address}");
}

#[test]
fn the_fast_path_resolves_as_the_parser_does() {
    const STARTS: &str = "http://¦https://¦//¦/¦¦HTTP://¦https://a.test/¦https://a.test¦data:";
    const PARTS: &str =
        "a¦b.test¦/¦/¦.¦..¦%2e¦%2E¦%¦?¦#¦:¦:80¦@¦-¦xn--¦1¦0x¦A¦'¦ ¦é¦\\¦|¦^¦c:¦~¦;¦*¦(";
    let addresses =
        ["https://u:p@h.test:8/a/b?q/r#f/g?", "http://h.test", "file:///c:/a", "cid:a", "x://h/a"];
    let mut rng = Rng::with_seed(1);
    for _ in 0..2000 {
        let link = |_| {
            format!("<a href=\"{}{}\"></a>", soup(&mut rng, STARTS, 1), soup(&mut rng, PARTS, 6))
        };
        let document = Document::parse((0..20).map(link).collect::<String>()).unwrap();
        addresses.iter().for_each(|address| assert_twins_agree(&document, address));
    }
}

/// Moves every link under a new prefix, and tells whether that was allowed.
fn check_move(document: &Document, to: &str) -> bool {
    let values = |it: &Document| it.links().map(|link| link.value().to_owned()).collect::<Vec<_>>();
    let Ok(moved) = document.links().rewrite_prefix("", to) else { return false };
    let (old, new) = (values(document), values(&moved));
    assert_eq!(old.len(), new.len());
    for (old, new) in old.iter().zip(new) {
        assert_eq!(new.strip_suffix(old).unwrap().replace("%20", " "), to);
    }
    assert_eq!(document.text(), moved.text());
    true
}

#[test]
fn any_prefix_stays_text_in_soup() {
    const MARKUP: &str = "<a href=¦<img srcset=\"¦<p style='¦<style>¦</style>¦<svg>¦<![CDATA[¦]]>¦\
        <iframe srcdoc=\"¦</iframe>¦url(¦url(¦image-set(¦@import ¦)¦\"¦'¦>¦>¦ ¦,¦a¦é¦\\¦\\61 ¦\\\r\n¦&quot;¦\
        &amp;¦&nvlt;¦\0¦/*¦*/¦<!---->¦;¦<meta http-equiv=refresh content=\"0;";
    let mut rng = Rng::with_seed(2);
    let (mut tried, mut moved) = (0, 0);
    for _ in 0..30_000 {
        let document = Document::parse(soup(&mut rng, MARKUP, 14)).unwrap();
        let is_in_place = |link: Link<'_>| link.raw() == &document.source()[link.span()];
        assert!(document.links().all(is_in_place));
        if document.links().next().is_some() {
            let to = soup(&mut rng, "\"¦'¦)¦(¦ ¦&amp;¦\\¦</style>¦]]>¦=¦,¦é¦*/", 4);
            tried += 1;
            moved += usize::from(check_move(&document, &format!("/{to}/")));
        }
    }
    assert!(tried > 1000 && moved * 100 > tried * 95, "{moved} of {tried}");
}

#[test]
fn steps_grow_linearly() {
    let own = [
        "<style>|*a{b:url(\\61)}\r\n",
        "<style>|*image-set(|*'a'",
        "<style>|*a\\\n|*(",
        "<svg><style>|*url(a)<!---->",
        "<img srcset='|*a&amp;b 1x,|'>",
        "<meta |*content=a |>",
        "<a |*a# |*href=a |>",
        "*<a href=a><object>",
        "<p><a href=a>|*<p>x",
        "*<base href=a>",
        "*<iframe srcdoc='<a href=a>'></iframe>",
    ];
    for pattern in own.into_iter().chain(TRAPS) {
        assert_linear(pattern, "links", |html| {
            let Ok(document) = Document::parse(html) else { return };
            document.links().for_each(|link| drop((link.url(), link.span(), link.text())));
            document.links().rewrite_prefix("a", "b").unwrap();
        });
    }
}

#[test]
#[ignore = "needs ../shared"]
fn real_pages_list_alike_on_both_paths_and_move_there_and_back() {
    for (name, bytes) in corpus() {
        let document = Document::parse_bytes(bytes).unwrap();
        assert_twins_agree(&document, "https://shop.example/a/b?c");
        let moved = document.links().rewrite_prefix("http", "x-moved").expect(&name);
        let back = moved.links().rewrite_prefix("x-moved", "http").expect(&name);
        assert!(moved.links().all(|link| !link.value().starts_with("http")), "{name}");
        let is_literal =
            |link: Link<'_>| link.value().starts_with("http") == link.raw().starts_with("http");
        assert!(
            back.as_bytes() == document.as_bytes() || !document.links().all(is_literal),
            "{name}"
        );
    }
}
