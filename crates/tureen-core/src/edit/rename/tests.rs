//! Renames on real pages, on random class lists against a model, and on large input.

use fastrand::Rng;

use crate::tests::corpus;
use crate::tests::growth::assert_linear;
use crate::{Codemod, Dialect, Document, EditAction, Edited, Parser, Renames, ValueFrom};

fn renamed(document: &Document, renames: &Renames) -> Edited {
    Codemod::new().everywhere(renames.clone()).apply(&document.for_editing().unwrap()).unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn every_class_and_data_attribute_of_real_pages_goes_there_and_back() {
    let there = Renames::new().class("*", "zq-*").unwrap().attribute("data-*", "zq-*").unwrap();
    let back = Renames::new().class("zq-*", "*").unwrap().attribute("zq-*", "data-*").unwrap();
    let mut exact = 0;
    for (name, bytes) in corpus().filter(|it| it.0.contains("pages")) {
        let page = Document::parse_bytes(bytes).unwrap();
        let edited = renamed(&page, &there);
        if !edited.warnings().is_empty() && page.as_template().unwrap().is_some() {
            continue;
        }
        let is_renamed = |class: &String| class.starts_with("zq-");
        assert!(edited.document().nodes().all(|it| it.classes().iter().all(is_renamed)), "{name}");
        let restored = renamed(edited.document(), &back).into_document();
        let classes = |it: &Document| Vec::from_iter(it.nodes().map(|node| node.classes()));
        assert!(classes(&restored) == classes(&page.for_editing().unwrap()), "{name}");
        exact += usize::from(restored.as_bytes() == page.as_bytes());
    }
    assert!(exact > 100, "{exact}");
}

/// The classes of `<p class="…">` for each way through `{% if a %}` and `{% if b %}`.
fn renderings(tag: &str) -> Vec<Vec<String>> {
    let list = tag.strip_prefix("<p class=\"").and_then(|it| it.strip_suffix("\">")).unwrap();
    let render = |[a, b]: [bool; 2]| {
        let (mut printed, mut conditions) = (String::new(), Vec::new());
        for (index, part) in list.split('%').enumerate() {
            match part.trim() {
                _ if index % 2 == 0 && conditions.contains(&false) => {}
                _ if index % 2 == 0 => printed += part.trim_matches(['{', '}']),
                "if a" => conditions.push(a),
                "if b" => conditions.push(b),
                "else" => *conditions.last_mut().unwrap() ^= true,
                _ => _ = conditions.pop(),
            }
        }
        Vec::from_iter(printed.split_whitespace().map(String::from))
    };
    [[false, false], [false, true], [true, false], [true, true]].map(render).into()
}

fn random_list(random: &mut Rng, depth: u32) -> String {
    let part = |random: &mut Rng| match random.u32(..if depth < 2 { 10 } else { 8 }) {
        0..4 => " ".to_owned(),
        4..8 => ["x", "y", "z", "m-"][random.usize(..4)].to_owned(),
        choice => {
            let (name, first) = (["a", "b"][random.usize(..2)], random_list(random, depth + 1));
            let other =
                (choice == 9).then(|| "{% else %}".to_owned() + &random_list(random, depth + 1));
            format!("{{% if {name} %}}{first}{}{{% endif %}}", other.unwrap_or_default())
        }
    };
    (0..random.usize(1..6)).map(|_| part(random)).collect()
}

#[test]
fn in_every_branch_a_class_is_renamed_or_there_is_a_warning() {
    let renames = Renames::new().class("x", "y").unwrap().class("m-*", "n-*").unwrap();
    let new_name = |old: &String| match old.strip_prefix("m-") {
        Some(rest) => format!("n-{rest}"),
        None => if old == "x" { "y" } else { old }.to_owned(),
    };
    let (mut random, mut sure) = (Rng::with_seed(1), 0);
    for _ in 0..3000 {
        let tag = format!("<p class=\"{}\">", random_list(&mut random, 0));
        let edited =
            renamed(&Parser::new().dialect(Dialect::Django).parse(&*tag).unwrap(), &renames);
        let is_sure = edited.warnings().iter().all(|it| it.to_string().contains("merged"));
        sure += usize::from(is_sure);
        for (old, new) in renderings(&tag).iter().zip(renderings(edited.document().source())) {
            let may_stay = |it: &String| !is_sure && new.contains(it);
            assert!(old.iter().all(|it| new.contains(&new_name(it)) || may_stay(it)), "{tag}");
            let may_come = |it: &String| old.iter().any(|old| new_name(old) == *it || old == it);
            assert!(new.iter().all(may_come), "{tag}");
        }
    }
    assert!(sure > 1500, "{sure}");
}

#[test]
fn renames_and_slugs_are_linear() {
    let renames = Renames::new().class("a*", "b*").unwrap().attribute("a*", "b*").unwrap();
    let slugs = [EditAction::SetAttributeFrom("id".into(), ValueFrom::Slug)];
    let codemod = Codemod::new().everywhere(renames).edit("h2".parse().unwrap(), slugs);
    for pattern in
        ["*<h2 class=a a>x</h2>", "<p class='|*a# b# |'>", "<p |*a# |>", "*<div class=a>"]
    {
        assert_linear(pattern, "renaming", |html| {
            codemod.apply(&Document::parse(html).unwrap()).unwrap();
        });
    }
}
