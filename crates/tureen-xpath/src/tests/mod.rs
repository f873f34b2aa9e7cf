//! The tests that need the crate's insides: its step counts, and its indexes on small pages.

mod generate;
mod growth;
mod twin;

use fastrand::Rng;
use tureen_core::{Document, Parser};

use self::twin::Twin;
use crate::evaluate::Tuning;
use crate::{Item, Value, Variables, XPath};

fn soup(rng: &mut Rng) -> Document {
    let parser = match rng.u8(..4) {
        0 => Parser::new().as_written(true),
        1 => Parser::new().fragment("div").unwrap(),
        _ => Parser::new(),
    };
    parser.parse(generate::page(rng)).unwrap()
}

/// `TUREEN_SOUP=50` runs fifty times as many cases.
#[test]
fn every_plan_and_index_agrees_with_the_plain_twin() {
    let factor = std::env::var("TUREEN_SOUP").map_or(1, |it| it.parse().unwrap());
    let (mut cases, mut found) = (0, 0);
    for seed in 0..300 * factor {
        let rng = &mut Rng::with_seed(seed);
        let document = soup(rng);
        for _ in 0..20 {
            let context = document.nodes().nth(rng.usize(..document.nodes().len())).unwrap();
            let context = if rng.bool() { document.root() } else { context };
            let some = context.descendants().filter(|_| rng.u8(..4) == 0).map(Item::from);
            let variables = Variables::new().with("nodes", Vec::from_iter(some)).with("n", 2);
            let text = generate::expression(rng);
            let xpath = XPath::parse(&text).unwrap_or_else(|error| panic!("{error}"));
            let expected = Twin::new(context, &variables).evaluate(&xpath.parsed.syntax);
            for patience in [0, 10, usize::MAX] {
                let tuning = Tuning { patience, max_steps: u64::MAX };
                let (value, _) = xpath.run(context, &variables, tuning).unwrap();
                let is_nan = |value: &Value<'_>| matches!(value, Value::Number(it) if it.is_nan());
                assert!(
                    value == expected || (is_nan(&value) && is_nan(&expected)),
                    "{text} from {context:?} of {:?}, patience {patience}:\n{value:?}\n{expected:?}",
                    document.source(),
                );
            }
            cases += 1;
            found += u32::from(expected.boolean());
        }
    }
    assert!(found * 3 > cases, "only {found} of {cases} expressions find something");
}

#[test]
fn a_damaged_expression_gives_a_value_or_an_error_with_a_place() {
    for seed in 0..2000 {
        let rng = &mut Rng::with_seed(seed);
        let mut characters = Vec::from_iter(generate::expression(rng).chars());
        let at = rng.usize(..characters.len());
        characters[at] = rng.choice(Vec::from_iter("()[]/:*@$'\"|,.-=é“ \n".chars())).unwrap();
        characters.truncate(if rng.bool() { at + 1 } else { usize::MAX });
        let (text, document) = (String::from_iter(characters), soup(rng));
        if let Err(error) = XPath::parse(&text).and_then(|it| it.evaluate(document.root())) {
            assert!(text.get(error.span()).is_some(), "{text}");
            assert_eq!(error.to_string().lines().count(), 3, "{text}");
        }
    }
}
