//! Random edits with hostile strings, against a model that works on the tree alone.

use fastrand::Rng;

use super::*;
use crate::probe::{Route, with_route};
use crate::tests::corpus;
use crate::tests::growth::assert_linear;
use crate::tests::soup::soups;
use crate::{Edge, NodeKind, Origin, Parser, Selector};

const HOSTILE: [&str; 18] = [
    "",
    "x",
    "\nline",
    "a b",
    "\"",
    "'",
    "<b>",
    "&amp;",
    "&",
    "amp;",
    "</script>",
    "<!--<script>",
    "-->",
    "]]>",
    "</textarea>",
    "\r",
    "é/",
    "</p>",
];
const MARKUP: [&str; 12] = [
    "<i>x</i>",
    "<div>x",
    "x",
    "<p>x",
    "<li>x</li>",
    "<!--c-->",
    "<tr><td>x",
    "<br>",
    "</div>",
    "<script>x</script>",
    "<svg><g/></svg>",
    "<option>x",
];
const NAMES: [&str; 8] = ["span", "div", "p", "b", "li", "br", "pre", "textarea"];

#[derive(Debug)]
enum Step {
    Set(&'static str, &'static str),
    Unset(&'static str),
    Rename(&'static str),
    Unwrap,
    Remove,
    Wrap(&'static str),
    Fill(Content<'static>),
    Replace(Content<'static>),
    Before(Content<'static>),
    After(Content<'static>),
    Prepend(Content<'static>),
    Append(Content<'static>),
}

fn random_step(random: &mut Rng) -> Step {
    let text = random.choice(HOSTILE).unwrap();
    let html = random.choice(MARKUP).unwrap();
    let content = if random.bool() { Content::Text(text) } else { Content::Html(html) };
    let attribute = random.choice(["id", "class", "x", "new", "selected"]).unwrap();
    match random.u8(..13) {
        0 | 1 => Step::Set(attribute, text),
        2 => Step::Unset(attribute),
        3 => Step::Rename(random.choice(NAMES).unwrap()),
        4 => Step::Unwrap,
        5 => Step::Remove,
        6 => Step::Wrap(random.choice(["span", "div", "p"]).unwrap()),
        7 => Step::Fill(content),
        8 => Step::Replace(content),
        9 => Step::Before(content),
        10 => Step::After(content),
        11 => Step::Prepend(content),
        _ => Step::Append(content),
    }
}

fn queue<'d>(editor: &mut Editor<'d>, node: Node<'d>, step: &Step) {
    _ = match *step {
        Step::Set(name, value) => editor.set_attribute(node, name, value),
        Step::Unset(name) => editor.remove_attribute(node, name),
        Step::Rename(name) => editor.rename(node, name),
        Step::Unwrap => editor.unwrap(node),
        Step::Remove => editor.remove(node),
        Step::Wrap(name) => editor.wrap(node, &format!("<{name}>")),
        Step::Fill(Content::Text(text)) => editor.set_text(node, text),
        Step::Fill(Content::Html(html)) => editor.set_inner_html(node, html),
        Step::Replace(content) => editor.replace(node, content),
        Step::Before(content) => editor.insert_before(node, content),
        Step::After(content) => editor.insert_after(node, content),
        Step::Prepend(content) => editor.prepend(node, content),
        Step::Append(content) => editor.append(node, content),
        Step::Fill(_) => unreachable!("no step has a node as content"),
    };
}

/// Writes a tree as it is after some steps, without whitespace or tags that the parser may supply.
struct Model<'m> {
    steps: &'m [(Node<'m>, Step)],
    has_comments: bool,
    out: String,
}

impl Model<'_> {
    fn text(&mut self, text: &str) {
        self.out.extend(text.split_ascii_whitespace());
    }

    fn content(&mut self, content: Content<'_>, context: &str) {
        match content {
            Content::Text(text) => self.text(text),
            Content::Html(html) => {
                let parser = Parser::new().fragment(context).unwrap_or_default();
                self.node(parser.parse(html).unwrap().root(), "");
            }
            _ => unreachable!("no step has a node as content"),
        }
    }

    fn node(&mut self, node: Node<'_>, context: &str) {
        let shares_tag = |other: Node<'_>| {
            let tags = [node, other].map(|it| it.start_tag().map(|tag| tag.span()));
            std::ptr::eq(node.document, other.document) && tags[0].is_some() && tags[0] == tags[1]
        };
        let is_about_tag = |step: &Step| {
            matches!(step, Step::Set(..) | Step::Unset(_) | Step::Rename(_) | Step::Unwrap)
        };
        let own = self
            .steps
            .iter()
            .filter(|(it, step)| *it == node || is_about_tag(step) && shares_tag(*it));
        match own.map(|(_, step)| step).next() {
            Some(Step::Remove) => {}
            Some(Step::Replace(content)) => self.content(*content, context),
            Some(Step::Before(content)) => {
                self.content(*content, context);
                self.itself(node, None, context);
            }
            Some(Step::After(content)) => {
                self.itself(node, None, context);
                self.content(*content, context);
            }
            Some(Step::Wrap(name)) => {
                self.out += &format!("«{name}[]");
                self.itself(node, None, name);
                self.out += "»";
            }
            step => self.itself(node, step, context),
        }
    }

    fn itself(&mut self, node: Node<'_>, step: Option<&Step>, outer: &str) {
        if let Some(data) = node.data() {
            let data = if let Some(Step::Fill(Content::Text(text))) = step {
                (*text).into()
            } else {
                data
            };
            match node.kind() {
                NodeKind::Text => self.text(&data),
                _ if self.has_comments => self.text(&format!("«#{data}»")),
                _ => {}
            }
            return;
        }
        let name = if let Some(Step::Rename(name)) = step { name } else { node.name() }
            .to_ascii_lowercase();
        let mut attributes: Vec<_> =
            node.attributes().map(|it| (it.name().to_ascii_lowercase(), it.value())).collect();
        if let Some(Step::Set(name, _) | Step::Unset(name)) = step {
            attributes.retain(|it| it.0 != *name);
        }
        if let Some(&Step::Set(name, value)) = step {
            attributes.push((name.into(), value.into()));
        }
        attributes.sort();
        let may_be_implied = ["html", "head", "body", "tbody", "tr", "colgroup"].contains(&&*name);
        let has_tags = node.is_element() && !matches!(step, Some(Step::Unwrap));
        let is_shown = has_tags && !(may_be_implied && attributes.is_empty());
        let context = match node.namespace() {
            _ if !has_tags => outer.to_owned(),
            Some(crate::Namespace::Svg) => format!("svg {name}"),
            Some(crate::Namespace::MathMl) => format!("math {name}"),
            _ => name.clone(),
        };
        if is_shown {
            self.out += &format!("«{name}{attributes:?}");
        }
        if let Some(Step::Prepend(content) | Step::Fill(content)) = step {
            self.content(*content, &context);
        }
        if !matches!(step, Some(Step::Fill(_))) {
            node.template_contents()
                .unwrap_or(node)
                .children()
                .for_each(|child| self.node(child, &context));
        }
        if let Some(Step::Append(content)) = step {
            self.content(*content, &context);
        }
        self.out += if is_shown { "»" } else { "" };
    }
}

/// An edit is made in the tree in which each `noscript` holds what is written in it.
fn without_leaks(document: Document) -> Document {
    if document.leaks_noscript() { document.with_noscript_contained().unwrap() } else { document }
}

#[test]
fn a_random_edit_gives_the_intended_tree_or_a_refusal() {
    let mut random = Rng::with_seed(4);
    let (mut tried, mut made) = (0, 0);
    for html in soups(41, 20_000) {
        let document = without_leaks(Document::parse(&*html).unwrap());
        let entered = |edge| if let Edge::Enter(node) = edge { Some(node) } else { None };
        let nodes = document.root().traverse().with_template_contents().filter_map(entered);
        let mut nodes: Vec<_> =
            nodes.filter(|it| it.kind() != NodeKind::Fragment && it.id != 0).collect();
        random.shuffle(&mut nodes);
        nodes.truncate(random.usize(1..4));
        // The model takes one step for each node, and a clone would take its original's too.
        if nodes.iter().any(|it| it.origin() == Origin::Cloned) {
            nodes.truncate(1);
        }
        let steps: Vec<_> =
            nodes.into_iter().map(|node| (node, random_step(&mut random))).collect();
        let mut editor = document.edit();
        steps.iter().for_each(|(node, step)| queue(&mut editor, *node, step));
        tried += 1;
        let Ok(result) = editor.apply() else { continue };
        let result = without_leaks(result);
        made += 1;
        let has_comments = !html.contains("</body") && !html.contains("</html");
        let [intended, found] =
            [(&document, &steps[..]), (&result, &[][..])].map(|(document, steps)| {
                let mut model = Model { steps, has_comments, out: String::new() };
                model.node(document.root(), "");
                model.out
            });
        assert_eq!(found, intended, "{html:?}\n{steps:?}\n{:?}", result.source());
    }
    assert!(made * 3 > tried, "only {made} of {tried} edits were made");
}

#[test]
fn the_quick_ways_to_edit_attributes_agree_with_their_twins() {
    let mut random = Rng::with_seed(5);
    let names = ["type", "id", "color", "selected", "for", "encoding", "a<"];
    let mut changed = 0;
    for html in soups(43, 6_000) {
        let html = match random.bool() {
            true => format!("<noscript>{html}"),
            false => html,
        };
        let document = Document::parse(&*html).unwrap();
        let mut editor = document.edit();
        for element in document.root().descendants().filter(|it| it.is_element()) {
            let name = random.choice(names).unwrap();
            let written = element.attributes().next().map(|it| it.name());
            match random.u8(..8) {
                0 => editor.set_attribute(element, name, random.choice(HOSTILE).unwrap()),
                1 => editor.set_attribute(element, name, "hidden"),
                2 => editor.remove_attribute(element, written.as_deref().unwrap_or(name)),
                _ => continue,
            };
        }
        let apply = || editor.apply().map(|it| it.source().to_owned()).map_err(|it| it.kind());
        let result = apply();
        assert_eq!(result, with_route(Route::Plain, apply), "{html:?}");
        changed += usize::from(result.is_ok_and(|it| it != html));
    }
    assert!(changed > 2_000, "only {changed} pages were changed");
}

#[test]
fn edits_are_linear() {
    let all = Selector::parse("body *").unwrap();
    for pattern in ["*<div>", "<ul>|*<li>a", "*<p>a</p>\n", "<p>|*<b id=#>|<p>x", "<p|* a#|>"] {
        for step in [
            Step::Set("x", "y"),
            Step::Unwrap,
            Step::Remove,
            Step::Wrap("div"),
            Step::Append(Content::Text("x")),
        ] {
            assert_linear(pattern, &format!("{step:?}"), |html| {
                let document = Document::parse(html).unwrap();
                let mut editor = document.edit();
                document.select(&all).for_each(|node| queue(&mut editor, node, &step));
                _ = editor.apply();
            });
        }
    }
}

fn edit_all(document: &Document, selector: &str, step: &Step) -> Result<Document, EditError> {
    let mut editor = document.edit();
    document.select(&selector.parse().unwrap()).for_each(|node| queue(&mut editor, node, step));
    editor.apply()
}

#[test]
#[ignore = "needs ../shared"]
fn an_attribute_on_every_link_comes_and_goes_without_a_trace() {
    const ADDED: &str = " data-seen=\"1\"";
    for (name, bytes) in corpus() {
        let document = Document::parse_bytes(bytes).unwrap();
        let marked = edit_all(&document, "a", &Step::Set("data-seen", "1"))
            .unwrap_or_else(|it| panic!("{name}: {it}"));
        assert_eq!(marked.select(&"a:not([data-seen='1'])".parse().unwrap()).count(), 0, "{name}");
        let back = edit_all(&marked, "a", &Step::Unset("data-seen")).unwrap();
        assert!(marked.source().replace(ADDED, "") == back.source(), "{name}");
        // After `href=` with no value, `""` has to be written.
        let is_repaired =
            back.source().replace("=\"\">", "=>") == document.source().replace("=\"\">", "=>");
        assert!(back.as_bytes() == document.as_bytes() || is_repaired, "{name}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn everyday_edits_of_real_pages_are_seldom_refused() {
    let html = Content::Html;
    let jobs = [
        ("script, style, noscript", Step::Remove),
        ("nav, footer, header, aside, form", Step::Remove),
        ("li, tr", Step::Remove),
        ("span, font", Step::Unwrap),
        ("a", Step::Unwrap),
        ("b", Step::Rename("strong")),
        ("h1, h2", Step::Rename("h3")),
        ("title, h1, td, textarea, pre", Step::Fill(Content::Text("\n<ž>"))),
        ("head", Step::Append(html("\n<link rel=icon href=a>\n"))),
        ("body", Step::Append(html("<script src=a></script>\n"))),
        ("body, div", Step::Prepend(html("<hr>"))),
        ("p", Step::After(html("<p>x"))),
        ("ul", Step::Append(html("<li>x</li>"))),
        ("img", Step::Wrap("span")),
        ("table", Step::Wrap("section")),
        ("*", Step::Set("data-a", "\"'")),
        ("*", Step::Unset("class")),
    ];
    let (mut tried, mut refused) = (0, Vec::new());
    for (name, bytes) in corpus().filter(|it| it.0.contains("pages")) {
        let document = Document::parse_bytes(bytes).unwrap();
        for (selector, step) in &jobs {
            tried += 1;
            refused.extend(
                edit_all(&document, selector, step)
                    .err()
                    .map(|it| format!("{name} {selector} {step:?}: {it}")),
            );
        }
    }
    println!("{} of {tried} refused", refused.len());
    assert!(refused.len() * 100 < tried, "{}", refused.join("\n"));
}

#[test]
fn an_end_tag_whose_name_only_starts_with_body_does_not_end_the_page() {
    for name in ["body-text", "html-editor"] {
        let page = Document::parse(format!("<{name}></{name}><x>a<!--")).unwrap();
        let mut editor = page.edit();
        editor.rename(page.body().unwrap().last_child().unwrap(), "b");
        assert_eq!(editor.apply().unwrap_err().kind(), EditErrorKind::Misplaced);
    }
}
