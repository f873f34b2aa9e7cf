import copy
import gc
import json

import pytest

import tureen

PAGE = """<!doctype html><title>Menu</title>
<ul id=menu><li><A HREF='/leek?a&amp;b' download>Leek &amp;  <b>potato</b></A><!--c--><li>Miso</ul>
<template><i>later</i></template><svg viewbox='0 1'/>"""


@pytest.fixture
def document():
    return tureen.parse(PAGE)


def test_attributes(document):
    a = document.select_one("a")
    assert (a["href"], a["HREF"], a["download"]) == ("/leek?a&b", "/leek?a&b", "")
    assert (a.get("id"), a.get("id", 0), a.get("download", default="x")) == (None, 0, "")
    assert a.attrs == a.attributes == {"href": "/leek?a&b", "download": ""}
    assert ("href" in a, "id" in a) == (True, False)
    with pytest.raises(KeyError, match="id"):
        a["id"]
    href = a.find_attribute("href")
    assert (href.raw_name, href.raw_value, href.quote) == ("HREF", "/leek?a&amp;b", "single")
    svg = document.select_one("svg")
    assert (svg.namespace, svg.attrs) == ("svg", {"viewBox": "0 1"})


def test_text_and_markup(document):
    a = document.select_one("a")
    assert (a.text, a.text_content, a.text_without("b")) == (
        "Leek & potato",
        "Leek &  potato",
        "Leek &",
    )
    assert str(a) == a.source == "<A HREF='/leek?a&amp;b' download>Leek &amp;  <b>potato</b></A>"
    assert a.outer_html == '<a href="/leek?a&amp;b" download="">Leek &amp;  <b>potato</b></a>'
    assert a.inner_source == a.inner_html == "Leek &amp;  <b>potato</b>"
    assert (a.end_tag.source, a.parent.end_tag) == ("</A>", None)
    assert document.text_without("a").strip() == "Miso"


def test_an_implied_element_has_no_source(document):
    head = document.head
    assert (head.origin, head.source, head.span, head.line) == ("implied", None, None, None)
    assert str(head) == bytes(head).decode() == "<head><title>Menu</title>\n</head>"


def test_selecting(document):
    first, second = document.select("li")
    assert (document.select("table"), document.select_one("table")) == ([], None)
    assert first.select(":scope > a") == [first.select_one("[href]")]
    assert (second.matches("li + li"), first.matches("li + li")) == (True, False)
    assert second.closest("[id]")["id"] == "menu"
    assert document.select("i") == []
    assert document.select_one("template").template_contents.select_one("i").text == "later"


def test_more_selectors_than_are_remembered(document):
    counts = [len(document.select(f"li:nth-child({n})")) for n in [*range(600), 1]]
    assert counts == [0, 1, 1] + [0] * 597 + [1]


def test_a_bad_selector_points_at_its_fault(document):
    selector = ".żurek:frist-child"
    with pytest.raises(tureen.SelectorError, match=r"\^{12}") as caught:
        document.select(selector)
    assert selector[slice(*caught.value.span)] == ":frist-child"


def test_walking(document):
    first, second = document.select("li")
    a, comment = first
    assert first.children == [first.first_child, first.last_child] == [a, comment]
    assert (comment.kind, comment.name, comment.tag, comment.data) == (
        "comment",
        "#comment",
        None,
        "c",
    )
    assert (a.next_sibling, comment.previous_sibling, a.next_element_sibling) == (comment, a, None)
    assert (first.next_element_sibling, second.previous_element_sibling) == (second, first)
    assert [node.name for node in a.ancestors] == ["li", "ul", "body", "html", "#document"]
    assert [node.name for node in first.descendants] == ["a", "#text", "b", "#text", "#comment"]
    assert [node.name for node in document] == ["#doctype", "html"]
    assert [node for node in document.descendants if node.tag] == document.select("*")
    edges = [f"{edge} {node.name}" for edge, node in a.last_child.traverse()]
    assert edges == ["enter b", "enter #text", "leave #text", "leave b"]


def test_nodes_are_equal_only_to_themselves(document):
    assert len({*document.select("li"), *document.select("ul > *")}) == 2
    assert document.body != tureen.parse(PAGE).body
    assert document.body != "body"
    assert document.select_one("svg"), "an empty element is true"


def test_a_node_keeps_its_document():
    node = tureen.parse("<b>x").select_one("b")
    gc.collect()
    assert (node.text, str(node.document)) == ("x", "<b>x")


def test_the_as_written_tree():
    written = tureen.parse("<td>1<x/></b>").as_written()
    assert [node.name for node in written.descendants] == ["td", "#text", "x", "#stray-end-tag"]


def test_tokens_and_errors():
    document = tureen.parse("<!doctype html><BR a=1 a=2/>&lt;")
    _, tag, text = document.tokens()
    assert (tag.kind, tag.name, tag.is_self_closing) == ("start-tag", "br", False)
    assert [it["value"] for it in tag.to_dict()["attributes"]] == ["1", "2/"]
    assert (text.source, text.data) == ("&lt;", "<")
    assert [(it.code, it.span) for it in document.errors()] == [("duplicate-attribute", (23, 24))]


def test_reprs():
    document = tureen.parse("<b id=x>" + "y" * 500)
    b = document.select_one("b")
    assert repr(b) == "<Node b '<b id=x>' at 1:1>"
    assert repr(b.first_child) == f"<Node #text '{'y' * 80}'... at 1:9>"
    assert repr(document.body) == "<Node body (implied)>"
    assert repr(document) == f"<Document '<b id=x>{'y' * 72}'... (508 bytes, UTF-8)>"
    assert repr(document.errors()[0]).startswith("ParseIssue(code='missing-doctype', start=0,")


def test_real_pages_match_the_command(corpus, json_rows):
    paths = sorted((corpus / "pages").glob("*.html"))[::10]
    rows = [
        {"path": str(path), "tag": a.tag, "attributes": a.attrs, "text": a.text}
        | {"start": a.start, "end": a.end, "line": a.line, "column": a.column}
        for path in paths
        for a in tureen.parse(path.read_bytes()).select("a")
    ]
    assert rows
    assert rows == json_rows("select", "a", *paths)


def test_a_change_to_the_attributes_is_refused_and_not_lost():
    attributes = tureen.parse("<a href=/>").select_one("a").attrs
    with pytest.raises(TypeError, match="edit"):
        attributes["href"] = "/leek"
    assert json.dumps(attributes) == '{"href": "/"}'
    assert type(copy.deepcopy(attributes)) is dict


def test_each_row_can_be_read_without_some_parts():
    rows = tureen.parse("<p><b>1</b><i>2</i><p><b>3</b><i>4</i>").select("p")
    assert [row.text_without(it) for row in rows for it in "bi"] == ["2", "1", "4", "3"]
    assert [it.tag for it in rows[0].select("> *")] == ["b", "i"]


def test_an_unknown_encoding_is_refused_even_for_text():
    with pytest.raises(ValueError, match="nonsense"):
        tureen.parse("<p>", encoding="nonsense")
