//! Seeded soup under random policies. `TUREEN_SOUP=50` runs fifty times as many cases.
//!
//! The standard's section on security names what makes a tree change when it is written and parsed
//! again: foreign content and misnested tags. So the soup changes namespace often, and hides tags
//! wherever text is not escaped: in raw text, comments, instructions, CDATA and values.

use fastrand::Rng;

use crate::model::{GROUPS, Model};

const NEVER_ALLOWED: &str = "script iframe object embed base use plaintext html head body frameset";

/// Ways into each namespace, and to the places where the parser moves or ignores tags.
const PATHS: &str = "<svg><foreignObject> <svg><desc> <svg><title> <math><mi> <math><mtext> \
    <math><annotation-xml&encoding=text/html> <math><mtext><table><mglyph> <mi><form><mglyph> \
    <form></div><form> </form><form> <table><caption> <table><td> <a><table><a> <noscript>";

const ATTRIBUTES: &str = r#"onclick=a ONerror=a href=javascript:a href=&#1;java&#9;script:a href=/a
    href=#a href=//b.test href=https://a.test xlink:href=javascript:a src=\\b.test src=data:,a
    srcset=a,//b.test srcset='a&#32;1x,ftp://a.test' action=javascript:a formaction=javascript:a
    srcdoc=a id=a class='a&#32;b' color=a encoding=text/html type=hidden attributeName=href
    to=javascript:a style=top:0;color:red style=background:url(//b.test) style=color:"a
    style=background:url(a);color:a\ for=a a"b='c' ="#;

const TEXTS: [&str; 13] = [
    "a",
    " ",
    "\n",
    "&#13;",
    "\0",
    "&lt;b&gt;",
    "&amp;lt;",
    "<",
    "www.b.test",
    "a@a.test",
    "https://a.test/",
    "\u{FEFF}",
    "<!doctype html>",
];

fn word<'w>(random: &mut Rng, list: &'w str) -> &'w str {
    random.choice(list.split_ascii_whitespace().collect::<Vec<_>>()).unwrap()
}

fn name(random: &mut Rng) -> &'static str {
    let group = GROUPS.get(random.usize(..=GROUPS.len())).unwrap_or(&NEVER_ALLOWED);
    word(random, group)
}

/// Text that is harmless where it stands, and a tag with a handler if the parser reads it otherwise.
fn hidden_tag(random: &mut Rng) -> String {
    let raw = word(random, "style style xmp noembed noframes textarea title noscript");
    let ending = word(random, "</noscript> </noscript> </style> </title> </textarea> --> ]]> > a");
    let inner = format!("{ending}<img onerror=a>");
    match random.u8(..8) {
        0 => format!("<!--{inner}-->"),
        1 => format!("<![CDATA[{inner}]]>"),
        2 => format!("<?a {inner}"),
        3 => format!("<b title='{inner}'>"),
        _ => format!("<{raw}>{inner}</{raw}>"),
    }
}

fn soup(random: &mut Rng) -> String {
    let mut html = String::new();
    for _ in 0..random.usize(1..20) {
        html += &match random.u8(..12) {
            0..5 => {
                let attributes: Vec<_> =
                    (0..random.u8(..3)).map(|_| word(random, ATTRIBUTES)).collect();
                format!("<{} {}>", name(random), attributes.join(" "))
            }
            5 => format!("</{}>", name(random)),
            6..8 => word(random, PATHS).replace('&', " "),
            8..10 => hidden_tag(random),
            _ => random.choice(TEXTS).unwrap().to_owned(),
        };
    }
    html
}

#[test]
fn output_holds_only_what_is_allowed_and_is_final() {
    const INPUTS: usize = 25;
    let policies = 240 * std::env::var("TUREEN_SOUP").map_or(1, |it| it.parse().unwrap());
    let mut given_up = 0;
    for seed in 0..policies {
        let mut random = Rng::with_seed(seed as u64);
        let inputs: [String; INPUTS] = std::array::from_fn(|_| soup(&mut random));
        given_up += Model::new(random.u64(..)).check(&inputs.each_ref().map(String::as_str));
    }
    // Escaping everything would pass the other checks.
    assert!(given_up * 1000 <= policies * INPUTS, "the markup of {given_up} inputs was given up");
}
