use tureen::content::MainContent;
use tureen::{Document, Selector};

const ENGLISH: &str = "Sweat the leeks in butter over a low flame until they are soft, then add \
    the potatoes and the stock, and let it all simmer for about twenty minutes.";

/// A page with the usual clutter around `story`.
fn page(story: &str) -> String {
    let links = |kind: &str| -> String {
        (1..=6).map(|n| format!("<li><a href=/{kind}/{n}>Clutter {kind} {n}</a>")).collect()
    };
    format!(
        "<!doctype html><title>Leek soup | The Kitchen</title>
         <header><nav><ul>{}</ul></nav></header>
         <main><article><h1>Leek soup</h1><div class=entry-content>{story}</div></article></main>
         <aside class=sidebar><h2>Clutter</h2><ul>{}</ul></aside>
         <footer><p>© 2024 Clutter. All rights reserved.</footer>",
        links("menu"),
        links("popular"),
    )
}

/// A story with `middle` between its paragraphs.
fn around(middle: &str) -> Document {
    let paragraphs = |from: u8| -> String {
        (from..from + 3).map(|number| format!("<p>Step {number}. {ENGLISH}</p>")).collect()
    };
    Document::parse(page(&format!("{}{middle}{}", paragraphs(1), paragraphs(4)))).unwrap()
}

fn text(document: &Document) -> String {
    MainContent::of(document.root()).text()
}

#[test]
fn the_story_is_found_in_any_writing_system() {
    let sentences = [
        ENGLISH,
        "Обжарьте лук-порей в масле на слабом огне до мягкости, затем добавьте картофель и бульон.",
        "先用小火把韭葱在黄油里炒软，然后加入土豆和高汤，再慢慢炖煮大约二十分钟，最后加盐调味。",
        "ポロねぎをバターで弱火で柔らかくなるまで炒め、じゃがいもとスープを加えて二十分ほど煮込みます。",
        "يقلى الكراث في الزبدة على نار هادئة حتى يلين، ثم تضاف البطاطس والمرق ويترك عشرين دقيقة.",
        "ผัดต้นหอมกับเนยด้วยไฟอ่อนจนนิ่ม จากนั้นใส่มันฝรั่งและน้ำซุป แล้วเคี่ยวต่อประมาณยี่สิบนาที",
    ];
    for sentence in sentences {
        let story: String = (1..=4).map(|number| format!("<p>{number} {sentence}")).collect();
        let found = text(&Document::parse(page(&story)).unwrap());
        assert_eq!(found.matches(sentence).count(), 4, "{found}");
        assert!(!found.contains("Clutter"), "{found}");
    }
}

#[test]
fn the_model_was_trained_on_these_features() {
    let fits = tureen::content::training::model_fits_features(around("").root());
    assert!(fits, "run tools/content/train.py");
}

#[test]
fn the_headline_is_kept_and_a_second_copy_is_not() {
    let copy = format!("<div class=narrow><p>Step 1. {ENGLISH}</div>");
    let found = text(&around(&copy));
    assert!(found.starts_with("Leek soup\n\nStep 1."), "{found}");
    assert_eq!(found.matches("Step 1.").count(), 1, "{found}");
}

#[test]
fn a_banner_is_not_the_headline() {
    let story = format!("<p>{ENGLISH}</p>").repeat(3);
    let page = format!(
        "<title>Models — Django 5.0 documentation</title>
         <div id=hd><h1><a href=../index.html>Django 5.0 documentation</a></h1>
         <div id=global-nav><a href=../index.html>Home</a> | <a href=../toc.html>Contents</a></div></div>
         <div id=bd><section><h1>Models<a class=headerlink href=#models>¶</a></h1>{story}</section></div>"
    );
    let found = text(&Document::parse(page).unwrap());
    assert!(found.starts_with("Models\n\nSweat"), "{found}");
}

#[test]
fn a_superscript_makes_no_other_number() {
    let found = text(&around(&format!("<p>{ENGLISH} It has 10<sup>24</sup> of H<sub>2</sub>O.")));
    assert!(found.contains("It has 10²⁴ of H2O."), "{found}");
}

#[test]
fn a_table_keeps_all_its_rows_and_cells() {
    let table = "<table><tr><th><th>Grams<tr><td>Leek<td>400<tr><td>Salt<td></table>";
    assert!(text(&around(table)).contains("\n\tGrams\nLeek\t400\nSalt\n"));
}

#[test]
fn pictures_go_with_the_text_around_them() {
    let document = around(
        "<p><img src=bare.png></p>
         <figure><img src=framed.png><figcaption>Photo: The Kitchen</figcaption></figure>",
    );
    let html = MainContent::of(document.root()).html();
    assert!(html.contains("bare.png") && html.contains("framed.png"), "{html}");

    let source = document.source().replace("<header>", "<header><img src=logo.png>");
    let document = Document::parse(source + "<img src=pixel.gif>").unwrap();
    let html = MainContent::of(document.root()).html();
    assert!(!html.contains("logo.png") && !html.contains("pixel.gif"), "{html}");
}

#[test]
fn what_is_not_drawn_is_cut_from_a_sentence() {
    let hidden = "<span style='Display: None'>ghost</span><span class=sr-only>ghost</span>";
    let document = around(&format!("<p>Salt{hidden} it. {ENGLISH}"));
    assert!(text(&document).contains("Salt it."));
    let all = MainContent::with_hidden(document.root(), &Default::default()).text();
    assert!(all.contains("Saltghostghost it."), "{all}");
}

#[test]
fn text_parts_labels_and_keeps_code_as_it_is() {
    let labels = "<span>Size</span><span>Large</span> <span>S</span><span>OU</span><span>p</span>";
    let code = "<pre><span>let</span><span>Pho</span> =\n\n\n  1;</pre>";
    let found = text(&around(&format!("<p>{labels}. {ENGLISH}<br><br><br><p>&nbsp;</p>{code}")));
    assert!(found.contains("Size Large SOUp."), "{found}");
    assert!(found.contains("minutes.\n\nletPho =\n\n\n  1;\n\nStep 4"), "{found}");
}

#[test]
fn formulas_and_code_between_paragraphs_are_kept() {
    let middle =
        "<div><math display=block><mi>xy</mi><mo>=</mo><mn>2</mn></math></div><pre>}</pre>";
    let found = text(&around(middle));
    assert!(found.contains("xy=2\n}"), "{found}");
}

#[test]
fn folded_text_is_content() {
    let found =
        text(&around(&format!("<details><summary>Why?</summary><p>So. {ENGLISH}</details>")));
    assert!(found.contains("So. Sweat"), "{found}");
}

#[test]
fn lines_do_not_run_together_where_clutter_stood() {
    let share = "<div class=share-buttons><a href=/share>Clutter</a></div>";
    let found = text(&around(&format!("<div>{ENGLISH}{share}Then. {ENGLISH}</div>")));
    assert!(found.contains("minutes.\nThen.") && !found.contains("Clutter"), "{found}");
}

#[test]
fn nodes_have_their_places_in_the_source() {
    let document = around("");
    let nodes = MainContent::of(document.root()).nodes();
    let source: String = nodes.iter().map(|it| &document.source()[it.span().unwrap()]).collect();
    assert_eq!(source.matches(ENGLISH).count(), 6);
    assert!(!source.contains("Clutter"), "{source}");
}

#[test]
fn nodes_can_be_left_out_first() {
    let document = around(&format!("<p class=extra>Extra. {ENGLISH}"));
    assert!(text(&document).contains("Extra."));
    let extra = document.select(&Selector::parse(".extra").unwrap()).collect();
    let found = MainContent::without(document.root(), &extra).text();
    assert!(found.contains("Step 6.") && !found.contains("Extra."), "{found}");
}

#[test]
fn only_a_page_without_text_has_no_content() {
    for (source, wanted) in
        [("", ""), ("<img src=a>", ""), ("Pho", "Pho"), ("<a href=/>Pho", "Pho")]
    {
        assert_eq!(text(&Document::parse(source).unwrap()), wanted, "{source}");
    }
}

#[test]
fn any_node_can_be_searched() {
    let document = Document::parse("<!--note--><p>Pho").unwrap();
    let texts: Vec<_> = document.nodes().map(|node| MainContent::of(node).text()).collect();
    assert_eq!(texts, ["Pho", "", "Pho", "", "Pho", "Pho", "Pho"]);
}

#[test]
fn the_manuals_example_is_right() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/article.html");
    let found = text(&Document::parse_bytes(std::fs::read(path).unwrap()).unwrap());
    let starts: Vec<_> = found.split("\n\n").map(|block| &block[..8]).collect();
    assert_eq!(starts, ["Leek and", "Sweat th", "Add the "]);
}

#[test]
fn depth_needs_no_stack() {
    let source = "<div class=a>".repeat(50_000) + ENGLISH;
    assert_eq!(text(&Document::parse(source).unwrap()), ENGLISH);
}

#[test]
fn on_tag_soup_the_content_is_part_of_the_page_and_its_views_agree() {
    let pieces: Vec<_> =
        "<p>|</p>|<div class=menu>|<div>|</div>|<a href=x>|</a>|<br>|<b>|</b>|<h1>|\
        <table>|<tr>|<td>|</table>|<li>|<pre>|<img>|<button>|<svg>|</svg>|<span hidden>|</span>|\
        <figure>|<hr>|<select>|<math>|<details>|<title>|</title>|é|汤| |word |&nbsp;"
            .split('|')
            .chain([ENGLISH])
            .collect();
    let letters = |text: &str| text.chars().filter(char::is_ascii_alphabetic).collect::<String>();
    let mut random = fastrand::Rng::with_seed(14);
    for _ in 0..300 {
        let source: String = (0..40).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let document = Document::parse(&source).unwrap();
        let main = MainContent::of(document.root());
        let (found, all) = (letters(&main.text()), letters(&document.root().text_content()));
        let mut rest = all.chars();
        assert!(found.chars().all(|letter| rest.any(|it| it == letter)), "{source}");
        assert_eq!(letters(&main.view().text(document.root())), found, "{source}");
        tureen::content::Metadata::of(&document);
    }
}
