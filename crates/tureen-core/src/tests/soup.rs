//! Seeded tag soup.

use fastrand::Rng;

/// Names that interact. A document draws on a few groups, so that its tags meet each other.
const GROUPS: [&str; 12] = [
    "a b i nobr font em",
    "div p span section address x-y",
    "table tbody tr td th caption colgroup col thead",
    "ul ol li dl dd dt h1 h2",
    "select option optgroup selectedcontent button hr input datalist",
    "svg math g foreignObject desc mi annotation-xml title mglyph",
    "html head body frameset frame noframes meta link noscript",
    "template form object marquee",
    "script style textarea pre xmp iframe listing",
    "br img image source wbr area ruby rt rb rtc",
    "b b b i p div",
    "DIV B blockquote figcaption",
];

const ATTRIBUTES: [&str; 23] = [
    " id=a",
    " id=\"b\"",
    " class=\"c d\"",
    " class='c'",
    " ID = \"a&amp;\"",
    " href=\"/a/long/address/that/runs/past/the/end/of/one/block/of/bytes?a=1&b=2\"",
    " selected",
    " disabled",
    " type=hidden",
    " color=red",
    " encoding=text/html",
    " for=\"m\"",
    "\n\tdata-a-name-that-is-longer-than-one-vector=\"\"",
    " a=\"1\"b='2'",
    " / =",
    " é\0=\"é\"",
    "  title=\">\" ",
    " x=",
    " src=/a/bare/address/that/runs/past/the/end/of/one/block/of/bytes?a='1'&b=/",
    " alt='a value in single quotes that runs past the end of one block, with a > in it'",
    " y=a\x01b\x0C",
    "\r\n    z=\"1\"",
    " a-name-of-just-thirty-two-bytes-=!",
];

const OTHERS: [&str; 30] = [
    "a",
    "soup ",
    " ",
    " ",
    "\n",
    "\n  ",
    "\r\n",
    "é",
    "\0",
    "&amp;",
    "&am",
    "p;",
    "&#32;",
    "<",
    ">",
    "1 < 2",
    "<!-- c -->",
    "<!--",
    "-->",
    "</>",
    "<!doctype html>",
    "<![CDATA[x]]>",
    "<?pi d?>",
    "<?marker name=\"m\"?>",
    "<?start name=\"m\"?>",
    "<?end?>",
    "<?xml?>",
    "\"",
    "\u{FEFF}",
    "some text that is long enough to fill more than one whole block of sixty-four bytes",
];

pub(crate) fn soup(random: &mut Rng) -> String {
    let groups = (0..random.usize(1..5)).map(|_| GROUPS[random.usize(..GROUPS.len())]);
    let names: Vec<_> = groups.flat_map(str::split_whitespace).collect();
    let mut html = ["", "<!doctype html>", "<!doctype html><body>"][random.usize(..3)].to_owned();
    let mut open = Vec::new();
    for _ in 0..random.usize(1..70) {
        let name = names[random.usize(..names.len())];
        match random.u8(..10) {
            0..4 => {
                html.extend(["<", name]);
                while random.u8(..3) == 0 {
                    html += ATTRIBUTES[random.usize(..ATTRIBUTES.len())];
                }
                html += [">", ">", ">", ">", ">", ">", " >", "/>", " />"][random.usize(..9)];
                open.push(name);
            }
            4 => html.extend(["</", name, ">"]),
            5 | 6 => html.extend(["</", open.pop().unwrap_or(name), ">"]),
            _ => html += OTHERS[random.usize(..OTHERS.len())],
        }
    }
    if random.u8(..8) == 0 {
        html.truncate(html.floor_char_boundary(random.usize(..=html.len())));
    }
    html
}

/// `count` documents, or as many times more as `TUREEN_SOUP` says.
pub(crate) fn soups(seed: u64, count: usize) -> impl Iterator<Item = String> {
    let factor = std::env::var("TUREEN_SOUP").map_or(1, |factor| factor.parse().unwrap());
    let mut random = Rng::with_seed(seed);
    std::iter::repeat_with(move || soup(&mut random)).take(count * factor)
}
