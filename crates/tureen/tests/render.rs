//! What a converter builds on: the walk over what shows, sets and maps of nodes, and the writer.

use tureen::render::{
    Action, AttributeWriter, Display, ElementName, NodeMap, NodeSet, Policy, Shown, ShownEdge,
    TextWriter,
};
use tureen::{Document, Namespace, Node, NodeId, NodeKind, Selector};

fn parse(html: &str) -> Document {
    Document::parse(html).unwrap()
}

fn find<'d>(document: &'d Document, selector: &str) -> Node<'d> {
    document.select_one(&Selector::parse(selector).unwrap()).unwrap()
}

fn matching(document: &Document, selector: &str) -> NodeSet {
    document.select(&Selector::parse(selector).unwrap()).collect()
}

fn outline(walk: Shown<'_, '_>) -> String {
    let part = |edge| match edge {
        ShownEdge::Enter(it) => format!("{}(", it.node().name()),
        ShownEdge::Text(it) => it.node().text_content().into_owned(),
        ShownEdge::Leave(_) => ")".to_owned(),
    };
    walk.map(part).collect()
}

#[test]
fn the_walk_passes_over_what_is_not_shown() {
    let document = parse(
        "<body>a<!--b--><script>c</script><template>d</template><p hidden>e</p><video>f</video>\
         <select>g<option>h<b>i</b><script>j</script></select><table> <td>k</table>",
    );
    let body = document.body().unwrap();
    assert_eq!(outline(body.shown()), "body(avideo()select(option(hb(i)))table(tbody(tr(td(k)))))");
    let left_out = matching(&document, "select, tr");
    assert_eq!(outline(body.shown().without(&left_out)), "body(avideo()table(tbody()))");
    assert_eq!(outline(find(&document, "tr").shown().without(&left_out)), "");

    let mut walk = body.shown();
    walk.nth(4);
    assert_eq!(walk.depth(), 2);
    walk.skip_children();
    assert_eq!(outline(walk), ")table(tbody(tr(td(k)))))");
}

#[test]
fn folded_and_hidden_content_is_laid_out_on_request() {
    let document = parse(
        "<title>t</title><details><summary>Q</summary><ul><li>1 egg<li>2 leeks</ul></details>\
         <div hidden=until-found>found</div><div hidden>secret<script>s</script></div>\
         <dialog>ask</dialog><table><tr><td>a<td hidden>b</table>",
    );
    let root = document.root();
    let folded = "Q\n1 egg\n2 leeks\nfound\na";
    let hidden = "Q\n1 egg\n2 leeks\nfound\nsecret\nask\na\tb";
    assert_eq!(root.shown().into_text(), "Q\na");
    assert_eq!(root.shown().with_folded().into_text(), folded);
    assert_eq!(root.shown().with_hidden().into_text(), hidden);
    let view = || document.without_nodes(&NodeSet::new());
    assert_eq!(view().with_folded().text(root), folded);
    assert_eq!(view().with_hidden().with_folded().text(root), hidden);
    assert_eq!(view().with_hidden().text(find(&document, "ul")), "1 egg\n2 leeks");
}

#[test]
fn a_walk_shows_the_node_that_it_starts_from() {
    let document = parse(
        "<title>a  b</title><pre hidden><b>c  d<script>s</script></b></pre><!--x-->\
         <details><ul><li>e<li>f</ul></details><table><thead><td>g<td>h<tbody><td>i</table>",
    );
    let text = |selector| find(&document, selector).shown().into_text();
    let texts = ["title", "pre", "b", "ul", "td", "tr", "thead", "table"].map(text);
    assert_eq!(texts, ["a b", "c  d", "c  d", "e\nf", "g", "g\th", "g\th", "g\th\ni"]);
    assert_eq!(find(&document, "pre").next_sibling().unwrap().shown().count(), 0);
}

/// The first few walks in a document find their surroundings in another way than the rest.
#[test]
fn a_walk_from_any_node_is_a_part_of_the_walk_from_the_root() {
    let html = "<pre><b>a</b><nobr>b</nobr></pre><fieldset><legend hidden></legend><legend>c</legend>\
        <legend>d</legend></fieldset><details><summary>e</summary>f</details><ruby>g<p>h</p></ruby>\
        <svg><switch><text>i<tspan>j</tspan></text><text>k</text></switch></svg>\
        <math><mrow><mi>x</mi></mrow></math><select><optgroup><option><i>l</select>";
    let describe = |edge: ShownEdge<'_>| match edge {
        ShownEdge::Enter(it) | ShownEdge::Text(it) | ShownEdge::Leave(it) => {
            (it.node().id(), it.display(), it.keeps_whitespace())
        }
    };
    let document = parse(html);
    let whole: Vec<_> = document.root().shown().map(describe).collect();
    assert!(whole.iter().any(|&(_, display, _)| display == Display::Float));
    for &(id, ..) in &whole {
        let range = document.node(id).unwrap().index_range();
        let part = || whole.iter().copied().filter(|(id, ..)| range.contains(&id.index()));
        for document in [&document, &parse(html)] {
            let node = document.node(id).unwrap();
            assert!(node.shown().map(describe).eq(part()), "{node:?}");
        }
    }
}

#[test]
fn walks_start_anywhere_in_a_deep_tree() {
    let document = parse(&format!("<pre>{}x", "<span>".repeat(100_000)));
    let keeps_whitespace = |node: &Node<'_>| matches!(node.shown().next(), Some(ShownEdge::Enter(it)) if it.keeps_whitespace());
    assert_eq!(document.nodes().filter(keeps_whitespace).count(), 100_001);
}

#[test]
fn ids_are_dense_and_a_subtree_is_a_range() {
    let document = parse("<p>a<template><b>c</b></template></p>d");
    for (index, node) in document.nodes().enumerate() {
        assert_eq!((node.id().index(), NodeId::from_index(index)), (index, node.id()));
        assert!(node.subtree().eq(document.nodes().filter(|&other| node.contains(other))));
        assert!(node.subtree().map(|it| it.id().index()).eq(node.index_range()));
    }
    assert_eq!(document.nodes().len(), 11);
    assert_eq!(document.node(NodeId::from_index(11)), None);
    assert_eq!(document.node(NodeId::from_index(usize::MAX)), None);
    let mut marks = NodeMap::new(&document, 0);
    marks.values_mut()[find(&document, "p").index_range()].fill(1);
    assert_eq!((marks[find(&document, "template")], marks[document.root().id()]), (1, 0));
}

#[test]
fn element_names_tell_namespaces_apart() {
    let document = parse("<A></A><My-Soup></my-soup><svg><a/><clipPath/><feBlend/></svg><math>x");
    for node in document.nodes() {
        let found = node.namespace().and_then(|it| document.element_name(it, node.name()));
        assert_eq!(node.element_name(), found.unwrap_or(ElementName::NONE), "{node:?}");
    }
    let name = |selector| find(&document, selector).element_name();
    assert_eq!(
        ["a", "svg", "math"].map(name),
        [ElementName::A, ElementName::SVG, ElementName::MATH]
    );
    assert_eq!(name("svg a"), ElementName::A.in_namespace(Namespace::Svg));
    assert_ne!(name("svg a").index(), ElementName::A.index());
    assert_eq!(ElementName::known(Namespace::Svg, "clipPath"), Some(name("clipPath")));
    assert_eq!(ElementName::known(Namespace::Html, "my-soup"), None);
    assert_eq!(document.element_name(Namespace::Html, "my-stew"), None);
    assert_eq!(document.element_name(Namespace::Html, ""), None);
}

#[test]
fn a_node_set_is_a_set() {
    let ids = [0, 63, 64, 200].map(NodeId::from_index);
    let mut set: NodeSet = ids.into_iter().rev().collect();
    assert!(set.iter().eq(ids) && set.len() == 4 && !set.contains(NodeId::from_index(999)));
    assert!(!set.insert(ids[3]) && set.remove(ids[3]) && !set.remove(ids[3]));
    assert_eq!(set, ids[..3].iter().copied().collect());
    assert!(!set.is_empty() && NodeSet::new().is_empty());
}

#[test]
fn a_view_leaves_out_any_kind_of_node() {
    let document = parse("<body><p>a<!--b--><i>c</i>d</p><p>e</p>");
    let (body, first) = (document.body().unwrap(), find(&document, "p"));
    let view = document.without_nodes(&first.children().skip(1).take(2).collect());
    assert_eq!(view.text(body), "ad\n\ne");
    assert_eq!(view.inner_source(body).unwrap(), "<p>ad</p><p>e</p>");
    assert_eq!(view.left_out().len(), 3);
    let view = document.only_nodes(&matching(&document, "i"));
    assert_eq!(view.outer_html(document.root()), "<html><body><p><i>c</i></p></body></html>");
    assert_eq!(outline(view.shown(body)), "body(p(i(c)))");
    assert_eq!(document.only_nodes(&NodeSet::new()).text(document.root()), "");
    assert_eq!(document.without_nodes(&[document.root()].into_iter().collect()).text(body), "");
}

struct ByNode<F>(F);

impl<'d, F: FnMut(Node<'d>) -> Action> Policy<'d> for ByNode<F> {
    fn action(&mut self, node: Node<'d>) -> Action {
        self.0(node)
    }
}

#[test]
fn a_policy_keeps_unwraps_escapes_and_drops() {
    let document = parse(
        "<body><p x='\"'>a<br><b>c</b></p><style x>b>i{}</style><style>b>i{}</style>\
         <template x><u>d</u></template><!--e-->",
    );
    let write = |action| {
        let is_chosen =
            |node: Node<'_>| node.has_attribute("x") || node.kind() == NodeKind::Comment;
        let choose = |node| if is_chosen(node) { action } else { Action::Keep };
        document.body().unwrap().inner_html_with(&mut ByNode(choose))
    };
    assert_eq!(write(Action::Keep), document.body().unwrap().inner_html());
    assert_eq!(write(Action::Drop), "<style>b>i{}</style>");
    assert_eq!(write(Action::Unwrap), "a<br><b>c</b>b&gt;i{}<style>b>i{}</style><u>d</u>");
    assert_eq!(
        write(Action::Escape),
        "&lt;p x='\"'&gt;a<br><b>c</b>&lt;/p&gt;\
         &lt;style x&gt;b&gt;i{}&lt;/style&gt;<style>b>i{}</style>\
         &lt;template x&gt;<u>d</u>&lt;/template&gt;&lt;!--e--&gt;"
    );
}

#[test]
fn what_a_policy_adds_is_escaped_or_refused() {
    struct Changes;

    impl<'d> Policy<'d> for Changes {
        fn attributes(&mut self, element: Node<'d>, writer: &mut AttributeWriter<'_>) {
            writer.change(element.find_attribute("id").unwrap(), "\"><");
            assert!(writer.add("rel", "a&b"));
            assert!(
                ["", "a b", "a=", "a>", "a/", "a\n", "\"", "\0"]
                    .iter()
                    .all(|it| !writer.add(it, ""))
            );
        }

        fn text(&mut self, _: Node<'d>, writer: &mut TextWriter<'_>) {
            writer.write("<");
            writer.write_link(">", |link| assert!(link.add("href", "/?a&b")));
        }
    }

    let document = parse("<p ID=a title=b>c");
    assert_eq!(
        find(&document, "p").outer_html_with(&mut Changes),
        r#"<p id="&quot;&gt;&lt;" rel="a&amp;b">&lt;<a href="/?a&amp;b">&gt;</a></p>"#
    );
}

#[test]
fn protected_line_breaks_survive_another_parse() {
    struct Protects;

    impl<'d> Policy<'d> for Protects {
        fn action(&mut self, node: Node<'d>) -> Action {
            if node.element_name() == ElementName::B { Action::Unwrap } else { Action::Keep }
        }

        fn protects_line_breaks(&self) -> bool {
            true
        }
    }

    let document = parse("<pre>\n\na&#13;</pre><pre><b>\nb</b>\n</pre><textarea>\n\n</textarea>\n");
    let html = document.root().outer_html_with(&mut Protects);
    assert_eq!(parse(&html).root().text_content(), "\na\r\nb\n\n\n");
}
