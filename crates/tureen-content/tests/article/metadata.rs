use tureen::Document;
use tureen::content::Metadata;

fn field(source: &str, name: &str) -> Option<String> {
    let document = Document::parse(source).unwrap();
    let found = Metadata::of(&document);
    let (_, field) = found.fields().find(|(own, _)| *own == name).unwrap();
    field.map(|field| field.value().into())
}

#[track_caller]
fn check(name: &str, cases: &[(&str, &str)]) {
    for (source, wanted) in cases {
        assert_eq!(
            field(source, name).as_deref(),
            Some(*wanted).filter(|it| !it.is_empty()),
            "{source}"
        );
    }
}

fn authors(source: &str) -> Vec<String> {
    let document = Document::parse(source).unwrap();
    Metadata::of(&document).authors().iter().map(|it| it.value().into()).collect()
}

#[test]
fn a_banner_before_the_heading_names_the_site() {
    let page = "<title>Models &#8212; Django 5.0 documentation</title>
        <h1><a href=../../index.html>Django 5.0 documentation</a></h1>
        <h1>Models<a href=#models>¶</a></h1>";
    check("title", &[(page, "Models")]);
    check("site", &[(page, "Django 5.0 documentation")]);
    // A question links to itself, and an answer may have a heading.
    let question = "<title>soup - How long do leeks keep? - Kitchen</title>
        <h1><a href=/q/1>How long do leeks keep?</a></h1><h1>Soup</h1>";
    check("title", &[(question, "How long do leeks keep?")]);
}

#[test]
fn what_a_template_holds_says_nothing_about_the_page() {
    let page = "<template><template></template><title>Row</title></template><title>Pho</title>";
    check("title", &[(page, "Pho")]);
    let items = "<p ITEMSCOPE><template><b itemprop=a>1</b></template><b itemprop=b>2</b>";
    let document = Document::parse(items).unwrap();
    let found = Metadata::of(&document);
    assert_eq!(found.microdata()[0].value().to_string(), r#"{"properties":{"b":["2"]}}"#);
}

#[test]
fn the_title_loses_the_name_of_the_site() {
    check(
        "title",
        &[
            ("<title>Leek soup | The Kitchen</title>", "Leek soup"),
            (
                "<title>Kitchen - Leek soup</title><meta property=og:site_name content=Kitchen>",
                "Leek soup",
            ),
            (
                "<title>Leek soup – Kitchen</title><link rel=canonical href=https://kitchen.example/a>",
                "Leek soup",
            ),
            ("<title>Leek soup - a winter dish</title>", "Leek soup - a winter dish"),
            (
                "<title>Leek soup - Kitchen</title><h1><a href=/>Kitchen</a></h1><h2>Leek soup</h2>",
                "Leek soup",
            ),
            ("<title>韭葱汤的做法_厨房网</title><h1>韭葱汤的做法</h1>", "韭葱汤的做法"),
            ("<title>Leek soup</title><h1><span>Winter</span> Leek soup</h1>", "Leek soup"),
            ("<h1>Leek soup<a href=#top>¶</a></h1>", "Leek soup"),
            ("<meta property=og:title content='Salt &amp;amp; <b>'>", "Salt & <b>"),
            ("<p>Soup<svg><title>Icon</title></svg>", ""),
            ("<div></div><title>In the body</title>", "In the body"),
        ],
    );
}

#[test]
fn dates_are_read_as_people_write_them() {
    let dates = [
        "March 3rd, 2024",
        "3. März 2024",
        "le 3 mars 2024",
        "3 de marzo de 2024",
        "3 марта 2024 г.",
        "2024年3月3日",
        "2024년 3월 3일",
        "03.03.24",
        "2024/03/03 10:00",
    ];
    for date in dates {
        check("date", &[(&format!("<h1>Pho</h1><p>{date}"), "2024-03-03")]);
    }
}

#[test]
fn the_date_is_the_pages_own_or_none() {
    let stated = |date: &str| format!("<meta property=article:published_time content='{date}'>");
    check(
        "date",
        &[
            (&stated("2024-03-03T10:00:00+01:00"), "2024-03-03T10:00:00+01:00"),
            (&stated("20240303"), "2024-03-03"),
            (&stated("1709164800"), "2024-02-29"),
            (&stated("Sun Mar 03 10:00:00 CET 2024"), "2024-03-03"),
            (&stated("2023-02-29"), ""),
            (&stated("0001-01-01T00:00:00Z"), ""),
            ("<html lang=en-GB><h1>Pho</h1>04/03/2024", "2024-03-04"),
            ("<html lang=en-US><h1>Pho</h1>04/03/2024", "2024-04-03"),
            ("<h1>Pho</h1><footer>© 2024</footer>", ""),
            ("<h1>Pho</h1><p>Version 10.11.12.13", ""),
            (
                "<h1>Pho</h1><p>Hot<div class=comment><time datetime=2024-03-03>Sunday</time></div><p>a<p>b<p>c",
                "",
            ),
        ],
    );
    let both = "<h1>Pho</h1><p>Updated 5 May 2024<p>Published 3 March 2024";
    check("date", &[(both, "2024-03-03")]);
    check("modified", &[(both, "2024-05-05")]);
}

#[test]
fn authors_are_names_without_the_words_around_them() {
    let both = [
        "<meta name=author content='Isabella Beeton and Eliza Acton'>",
        "<meta name=citation_author content='Beeton, Isabella'><meta name=citation_author content='Acton, Eliza'>",
        "<meta name=dc.creator content='Beeton, Isabella'><meta name=dc.creator content='Acton, Eliza'>",
        "<h1>Pho</h1><p>Von Isabella Beeton und Eliza Acton | 3. März 2024",
        "<h1>Pho</h1><p>Written by <a href=/a>Isabella Beeton</a>, <a href=/b>Eliza Acton</a>",
        r##"<script type=application/ld+json>{"@graph": [
            {"@type": "Article", "author": [{"@id": "#b"}, "Eliza Acton"]},
            {"@id": "#b", "name": "Isabella Beeton"}]}</script>"##,
    ];
    for source in both {
        assert_eq!(authors(source), ["Isabella Beeton", "Eliza Acton"], "{source}");
    }
    for byline in [
        "<p class=author><b>Eliza</b> <b class=surname>Acton</b>",
        "<p class=font-family><a rel=author href=/e>Eliza Acton</a> <a href=/s>Soups</a>",
        "<h2>By Eliza Acton</h2>",
        "<h4 id=byline>Eliza Acton</h4>",
        "<p>Posted in Soups by Eliza Acton",
        "<p>An essay by Eliza Acton",
    ] {
        assert_eq!(authors(&format!("<h1>Pho</h1>{byline}")), ["Eliza Acton"], "{byline}");
    }
    let nobody = [
        "<h1>Pho</h1><p>Photo by Eliza Acton",
        "<h1>Pho</h1><p class=byline>Last Updated",
        "<h1>Pho</h1><p>Otto von Bismarck",
        "<h1>Pho</h1><p>4.2. Verwalten von Konten",
        "<h1>Pho</h1><p>Hooks used by Git",
        "<h1>Pho</h1><p>Generated by Doxygen",
        "<h1>Pho</h1><p>Soups By Example",
        "<h1>Pho</h1><p>Superseded by <a href=#b>Ramen</a>",
        "<h1>Pho</h1><p>Author(s):</p><h2>Synopsis</h2>",
        "<h1>Pho</h1><p>Stirred 3 times by <code>Ladle</code>",
        "<h1>Pho</h1><h4 id=author-name>Setting</h4>",
        "<h1>Pho</h1><a href=/docs/user/pho.rst>Edit on GitLab</a>",
        "<h1>Pho</h1><p>By the way, it is hot",
        "<meta property=article:author content=https://social.example/acton>",
        "<meta name=author content=admin>",
    ];
    for source in nobody {
        assert_eq!(authors(source), [""; 0], "{source}");
    }
}

#[test]
fn urls_are_resolved_and_only_for_the_web() {
    let document =
        Document::parse("<link rel=Canonical href=pho><meta property=og:image content=/pho.png>");
    let document = document.unwrap();
    let found = Metadata::at(&document, &"https://kitchen.example/soups/".parse().unwrap());
    assert_eq!(found.canonical().unwrap().value(), "https://kitchen.example/soups/pho");
    assert_eq!(found.image().unwrap().value(), "https://kitchen.example/pho.png");
    assert_eq!(&document.source()[found.image().unwrap().span().unwrap()], "/pho.png");
    check("canonical", &[("<link rel=canonical href=javascript:go()>", "")]);
}

#[test]
fn the_language_is_a_tag() {
    check(
        "language",
        &[
            ("<html lang=PT-br>", "pt-BR"),
            ("<meta property=og:locale content=de_AT>", "de-AT"),
            ("<html lang='{{ lang }}'>", ""),
        ],
    );
}

#[test]
fn a_page_that_says_nothing_has_no_fields() {
    let document = Document::parse("<p>The war ended. Soup was served in 1945.").unwrap();
    let found = Metadata::of(&document);
    assert!(found.fields().all(|(_, field)| field.is_none()) && found.authors().is_empty());
}

#[test]
fn odd_text_in_any_field_is_no_failure() {
    let pieces: Vec<_> =
        "2024¦03¦3¦-¦/¦.¦ ¦ | ¦ - ¦ :: ¦:¦T¦März¦年¦é¦İ¦by¦By ¦,¦&amp;amp;¦(¦_¦\\¦{¦[¦\"¦//¦/*"
            .split('¦')
            .collect();
    let mut random = fastrand::Rng::with_seed(14);
    for _ in 0..1000 {
        let text: String =
            (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let name = ["date", "author", "og:title", "og:site_name", "og:url"][random.usize(..5)];
        let source = format!(
            "<title>{text}</title><meta name={name} content='{text}'>
             <script type=application/ld+json>{text}</script><h1>{text}</h1><p class=byline>{text}"
        );
        let document = Document::parse(&source).unwrap();
        let found = Metadata::of(&document);
        for field in found.fields().filter_map(|(_, field)| field).chain(found.authors()) {
            assert!(
                !field.value().is_empty() && source.get(field.span().unwrap()).is_some(),
                "{source}"
            );
        }
    }
}
