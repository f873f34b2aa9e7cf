//! Seeded pages and expressions, with so few names and values that they often meet.

use fastrand::Rng;

fn pick(rng: &mut Rng, choices: &str) -> String {
    rng.choice(Vec::from_iter(choices.split(' '))).unwrap().to_owned()
}

pub fn page(rng: &mut Rng) -> String {
    let piece = |rng: &mut Rng| match rng.u8(..12) {
        0..5 => {
            let attribute =
                |rng: &mut Rng| format!(" {}={}", pick(rng, "k K id xmlns"), rng.u8(1..4));
            let attributes = String::from_iter((0..rng.u8(..3)).map(|_| attribute(rng)));
            format!("<{}{attributes}>", pick(rng, "div div div p p b b x-y svg template body"))
        }
        5..8 => format!("</{}>", pick(rng, "div div p b x-y svg template template")),
        8..11 => pick(rng, "1 2 3 x"),
        _ => pick(rng, "<!--1--> <?go?> <!doctype>"),
    };
    (0..rng.u8(5..40)).map(|_| piece(rng)).collect()
}

pub fn expression(rng: &mut Rng) -> String {
    match rng.u8(..8) {
        0 => scalar(rng, 2),
        1 => nodes(rng, 2),
        2 => format!("//node()[{}]", predicate(rng, 1)),
        3 => format!("(//* | //@*)[{}]", predicate(rng, 1)),
        4 => format!("//@*/{}", steps(rng, 1)),
        _ => format!("//{}", steps(rng, 2)),
    }
}

fn nodes(rng: &mut Rng, depth: u8) -> String {
    match rng.u8(..if depth == 0 { 12 } else { 16 }) {
        0 => pick(rng, ". .. @k $nodes (/) id(@k) id(*)"),
        1 => format!("{}{}", pick(rng, "/ // .// $nodes/"), steps(rng, depth)),
        2..12 => steps(rng, depth),
        12 | 13 => format!("({} | {})", nodes(rng, depth - 1), nodes(rng, depth - 1)),
        14 => format!("({})[{}]", nodes(rng, depth - 1), predicate(rng, depth - 1)),
        _ => format!("({})/{}", nodes(rng, depth - 1), steps(rng, depth - 1)),
    }
}

fn steps(rng: &mut Rng, depth: u8) -> String {
    let mut path = step(rng, depth);
    while rng.u8(..3) == 0 {
        path += &(pick(rng, "/ / / //") + &step(rng, depth));
    }
    path
}

fn step(rng: &mut Rng, depth: u8) -> String {
    const AXES: &str = "ancestor ancestor-or-self child descendant descendant-or-self following \
        following-sibling parent preceding preceding-sibling self";
    let test = pick(rng, "* * * node() node() node() div DIV p b x-y text() comment() svg:*");
    let mut step = match rng.u8(..12) {
        0 => return pick(rng, ". .."),
        1 => pick(rng, "@k @* @id @node() @xmlns"),
        2..4 => test,
        _ => format!("{}::{test}", pick(rng, AXES)),
    };
    while rng.u8(..3) == 0 {
        let inner = if depth == 0 { position(rng) } else { predicate(rng, depth - 1) };
        step += &format!("[{inner}]");
    }
    step
}

fn position(rng: &mut Rng) -> String {
    let positions = "1 1 2 0 1.5 $n last() last() last()-1 position()<3 position()>1 2>=position() \
        last()=position() position()!=last() last()>1";
    pick(rng, positions)
}

fn predicate(rng: &mut Rng, depth: u8) -> String {
    match rng.u8(..8) {
        0 | 1 => position(rng),
        2 | 3 => nodes(rng, depth),
        4 => format!("not({})", nodes(rng, depth)),
        5 => format!("{} {} {}", position(rng), pick(rng, "and or"), scalar(rng, depth)),
        _ => scalar(rng, depth),
    }
}

fn scalar(rng: &mut Rng, depth: u8) -> String {
    let operand = |rng: &mut Rng| match rng.u8(..6) {
        0 | 1 => pick(rng, "1 2 -1 '1' '2' 'x' '' true() false() position() $n"),
        2 => format!("{}({})", pick(rng, "count count string name sum boolean"), nodes(rng, depth)),
        _ => nodes(rng, depth),
    };
    let mut text = operand(rng);
    for _ in 0..rng.choice([0, 1, 1, 1, 1, 2]).unwrap() {
        text += &format!(" {} {}", pick(rng, "= = = != < <= > >= + - and or"), operand(rng));
    }
    text
}
