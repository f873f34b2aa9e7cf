//! TeX for MathML that has no source. Its text alone would turn a half into `12`.

use tureen_core::Node;
use tureen_core::render::ShownEdge;

use super::convert::Walk;
use crate::spaces::on_one_line;

/// What an element puts before its first child, before its second, before each later one, and
/// after its last.
fn frame(element: Node<'_>) -> [&'static str; 4] {
    let has_plain_base = || {
        let base = element.children().find(|it| it.is_element());
        base.is_some_and(|it| matches!(it.name(), "mi" | "mn" | "mo"))
    };
    let base = |before_script: [&'static str; 2], later| match has_plain_base() {
        true => ["", before_script[0], later, "}"],
        false => ["{", before_script[1], later, "}"],
    };
    match element.name() {
        "mfrac" if element.attribute("linethickness").is_some_and(|it| it == "0") => {
            ["{", " \\atop ", "", "}"]
        }
        "mfrac" => ["\\frac{", "}{", "", "}"],
        "msqrt" => ["\\sqrt{", "", "", "}"],
        "mroot" => ["{", "}^{1/{", "", "}}"],
        "msup" | "mover" => base(["^{", "}^{"], ""),
        "msub" | "munder" | "msubsup" | "munderover" => base(["_{", "}_{"], "}^{"),
        "mfenced" => ["(", ", ", ", ", ")"],
        "mtable" => ["\\begin{matrix}", " \\\\ ", " \\\\ ", "\\end{matrix}"],
        "mtr" => ["", " & ", " & ", ""],
        "mtext" | "ms" => ["\\text{", "", "", "}"],
        "mspace" => [" ", "", "", ""],
        _ => [""; 4],
    }
}

/// Takes the walk to the end of the `math` element that it has just entered.
pub(super) fn to_tex(walk: &mut Walk<'_, '_>) -> String {
    let mut tex = String::new();
    // The frame of each open element, and how many children it has had.
    let mut open = vec![([""; 4], 0)];
    while let Some((parent, children)) = open.last_mut()
        && let Some(edge) = walk.next()
    {
        match edge {
            ShownEdge::Enter(element) => {
                if *children > 0 {
                    tex.push_str(parent[2.min(*children)]);
                }
                *children += 1;
                let own = frame(element.node());
                tex.push_str(own[0]);
                open.push((own, 0));
            }
            ShownEdge::Text(text) => push_token(&mut tex, text.node()),
            ShownEdge::Leave(_) => tex.extend(open.pop().map(|(own, _)| own[3])),
        }
    }
    tex
}

fn push_token(tex: &mut String, text: Node<'_>) {
    let token = on_one_line(&text.data().unwrap_or_default());
    // A name such as `sin` is not a product of its letters.
    let is_name =
        token.chars().nth(1).is_some() && text.parent().is_some_and(|it| it.name() == "mi");
    tex.push_str(if is_name { "\\mathrm{" } else { "" });
    for character in token.chars() {
        match character {
            '{' | '}' | '%' | '&' | '#' | '$' | '_' => tex.extend(['\\', character]),
            '\\' => tex.push_str("\\backslash "),
            '^' => tex.push_str("\\wedge "),
            '~' => tex.push_str("\\sim "),
            // Invisible operators, such as the one between a function and its argument.
            '\u{2061}'..='\u{2064}' => {}
            _ => tex.push(character),
        }
    }
    tex.push_str(if is_name { "}" } else { "" });
}
