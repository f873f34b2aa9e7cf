"""On the corpus, values and searches are those of parsel and BeautifulSoup.

Their parsers repair markup in other ways, so the comparison starts from each of the largest
elements that hold the same tree on both sides. Run with `-s` to see how much that covers.
"""

import re
from collections import defaultdict

import bs4
import parsel
import pytest

import tureen

SELECTORS = [
    "::text",
    "a::text",
    "p ::text",
    "div > *::text",
    "li *::text",
    "h1::text, h2::text, h3 ::text",
    "div div p::text",
    "p + p::text",
    "li:first-child a ::text",
    "::attr(id)",
    "a::attr(href)",
    "img::attr(src), img::attr(alt), a::attr(title), a::text",
    "ul ::attr(class)",
    "div[class] > a[href^='http']::attr(href)",
]
SEARCHES = [
    (("a",), {}),
    ((True,), {"recursive": False}),
    ((["h1", "h2", "li"],), {"limit": 5}),
    ((re.compile("^[tp]"),), {}),
    ((lambda tag: tag.name == "div" and tag.get("id"),), {}),
    (("a",), {"href": re.compile(r"^https?://"), "title": True}),
    (("a",), {"rel": "nofollow"}),
    (("img",), {"alt": ""}),
    (("p",), {"class_": False}),
    (("div", "clearfix"), {}),
    ((), {"class_": re.compile("^menu-item|t w")}),
    ((), {"class_": ["title", "container", "fa fa-search"]}),
    (("input", {"type": "hidden", "name": lambda it: it and "_" in it}), {}),
    (("a",), {"string": re.compile("e")}),
    ((), {"string": re.compile(r"\d{4}")}),
]
WALKS = ["find_next_siblings", "find_previous_siblings", "find_all_next", "find_all_previous"]


def our_parts(node):
    children = [it if it.tag else it.data if it.kind == "text" else (it.data,) for it in node]
    return node.tag, node.attrs, children


def lxml_parts(element):
    children = [element.text]
    for child in element:
        children += [child if isinstance(child.tag, str) else (child.text,), child.tail]
    return element.tag, element.attrib, [it for it in children if it is not None]


def soup_parts(tag):
    def part(child):
        is_comment = isinstance(child, bs4.element.PreformattedString)
        return child if child.name else (str(child),) if is_comment else str(child)

    return tag.name, tag.attrs, [part(child) for child in tag.contents]


def shapes(element, parts_of, found):
    """A hash of the element's tree. `found` lists the elements by theirs, in tree order."""
    name, attributes, children = parts_of(element)
    inside = [it if type(it) in (str, tuple) else shapes(it, parts_of, found) for it in children]
    words = {it: v if isinstance(v, list) else v.split() for it, v in attributes.items()}
    shape = hash((name, str(words), *inside))
    found[shape].append(element)
    return shape


def same_trees(ours, theirs, parts_of):
    our_shapes, their_shapes = defaultdict(list), defaultdict(list)
    shapes(ours, our_parts, our_shapes)
    shapes(theirs, parts_of, their_shapes)
    twins = {
        node: twin
        for shape, nodes in our_shapes.items()
        if len(nodes) == len(their_shapes[shape])
        for node, twin in zip(nodes, their_shapes[shape], strict=True)
    }
    return [(node, twin) for node, twin in twins.items() if node.parent not in twins]


@pytest.fixture(scope="module")
def pages(corpus):
    paths = sorted((corpus / "pages").iterdir())
    return {path.name: tureen.parse(str(tureen.parse(path.read_bytes()))) for path in paths}


def assert_most_is_compared(peer, compared, pages):
    total = sum(len(page.select("*")) for page in pages.values())
    print(f"{peer}: {compared} of {total} elements on {len(pages)} pages")
    assert compared > 0.85 * total


def test_values_are_parsel_s(pages):
    compared = 0
    for name, page in pages.items():
        root = parsel.Selector(str(page), type="html").root
        for node, twin in same_trees(page.select_one("html"), root, lxml_parts):
            compared += 1 + len(node.select("*"))
            # The twins' siblings may differ, and a combinator can lead to them.
            for selector in SELECTORS[:7] + SELECTORS[9:] if node.tag in ("p", "li") else SELECTORS:
                expected = parsel.Selector(root=twin, type="html").css(selector).getall()
                assert node.getall(selector) == expected, (name, node, selector)
    assert_most_is_compared("parsel", compared, pages)


def places(found, everything):
    return [everything[it if isinstance(it, tureen.Node) else id(it)] for it in found]


def compare_searches(node, twin, where):
    ours = {it: place for place, it in enumerate(node.descendants)}
    theirs = {id(it): place for place, it in enumerate(twin.descendants)}
    for arguments, keywords in SEARCHES:
        expected = places(twin.find_all(*arguments, **keywords), theirs)
        assert places(node.find_all(*arguments, **keywords), ours) == expected, (where, keywords)
    starts = zip(node.find_all("li", limit=3), twin.find_all("li", limit=3), strict=True)
    for start, twin_start in starts:
        for walk in [*WALKS, "find_parents"]:
            found, expected = (
                getattr(it, walk)(["a", "li"], limit=4) for it in (start, twin_start)
            )
            expected = places([it for it in expected if id(it) in theirs], theirs)
            assert places([it for it in found if it in ours], ours) == expected, (where, walk)


@pytest.mark.filterwarnings("ignore::bs4.XMLParsedAsHTMLWarning")
def test_searches_and_text_are_beautiful_soup_s(pages):
    compared = 0
    for name, page in pages.items():
        # By default it shortens blank text while it parses, which makes the tree another one.
        soup = bs4.BeautifulSoup(str(page), "lxml", preserve_whitespace_tags={"html"})
        for node, twin in same_trees(page.select_one("html"), soup.html, soup_parts):
            compared += 1 + len(node.select("*"))
            where = (name, node)
            assert node.get_text() == twin.get_text(), where
            assert node.get_text("|", strip=True) == twin.get_text("|", strip=True), where
            assert node.string == twin.string, where
            compare_searches(node, twin, where)
    assert_most_is_compared("BeautifulSoup", compared, pages)
