import json
import pickle

import pytest

import tureen

PAGE = """<h1> Today's  soups </h1><ul>
<li class="soup hot"><A HREF='/leek?a&amp;b'>Żurek &amp; leek</A> <b>4.50</b><!-- new -->
<li class=soup><a href=/miso>Miso</a> <b>6.00</b></ul>"""


@pytest.fixture
def page():
    return tureen.parse(PAGE)


def test_results_are_lxml_s(page):
    assert page.xpath("//a") == page.select("a")
    assert page.xpath("//a/@href") == ["/leek?a&b", "/miso"]
    assert page.xpath("//li[2]/node()") == [page.select("a")[1], " ", page.select("b")[1]]
    assert " ".join(page.xpath("//a/text()")) == "Żurek & leek Miso"
    assert page.xpath("//comment()")[0].data == " new "
    assert page.xpath("normalize-space(//h1)") == "Today's soups"
    assert page.xpath("sum(//b)") == 10.5
    assert page.xpath("//b > 5") is True
    assert page.xpath("//table") == []
    assert [li.xpath("string(b)") for li in page.xpath("//li")] == ["4.50", "6.00"]
    assert page.select("li")[1].xpath("count(//b) + count(.//b)") == 3


def test_results_have_parsel_s_methods(page):
    assert (
        page.xpath("//a/text()").get() == page.xpath("//a/text()").extract_first() == "Żurek & leek"
    )
    assert (
        page.xpath("//b").getall() == page.xpath("//b").extract() == ["<b>4.50</b>", "<b>6.00</b>"]
    )
    assert (page.xpath("//u").get(), page.xpath("//u").get(default="none")) == (None, "none")
    assert page.xpath("//li")[1:].xpath("a/@href").getall() == ["/miso"]
    assert page.xpath("//li").xpath("string(b)").getall() == ["4.50", "6.00"]
    assert page.xpath("//li").xpath("b > $n", n=5).getall() == ["0", "1"]
    assert (page.xpath("//li").attrib, page.xpath("//u").attrib) == ({"class": "soup hot"}, {})
    assert [it.get() for it in page.xpath("//b/text()")] == ["4.50", "6.00"]
    assert page.xpath("//b/text()")[-1].extract() == "6.00"
    assert page.xpath("string(//b)").extract() == ["4.50"]
    assert page.xpath("count(//b)").get() == "2.0"


def test_css_and_xpath_chain(page):
    assert page.css("li.hot").xpath("b/text()").get() == "4.50"
    assert page.xpath("//li").css("a::attr(href), b::text")[2:] == ["/miso", "6.00"]
    assert [a.css("a::text").get() for a in page.xpath("//a")] == ["Żurek & leek", "Miso"]
    assert page.css("b") == page.select("b")
    with pytest.raises(tureen.SelectorError):
        page.css("a[")


def test_regular_expressions_on_results(page):
    prices = page.xpath("//b/text()")
    assert prices.re(r"\d+") == ["4", "50", "6", "00"]
    assert prices.re(r"(\d)\.(5)?") == ["4", "5", "6", ""]
    assert prices.re(r"(\.)(?P<extract>\d)") == ["5", "0"]
    assert (prices.re_first(r"\.(\d+)"), prices.re_first("x", "none")) == ("50", "none")
    script = tureen.parse("<script>a='&quot;&amp;'</script>").xpath("//script/text()")
    assert script.re("'(.*)'") == ['"&amp;']
    assert script.re("'(.*)'", replace_entities=False) == ["&quot;&amp;"]


def test_results_are_stored_as_plain_values(page):
    results = [page.xpath(it) for it in ["//b/text()", "string(//b)", "count(//b)"]]
    results.append(results[0][0])
    assert json.dumps(results) == '[["4.50", "6.00"], "4.50", 2.0, "4.50"]'
    restored = pickle.loads(pickle.dumps(results))
    assert (restored, list(map(type, restored))) == (results, [list, str, float, str])
    assert {type(it) for it in [*results[0].getall(), results[1].get(), results[3].get()]} == {str}


def test_attributes_and_text_as_nodes_have_positions(page):
    found = page.xpath("(//a)[1]/@href | (//a)[1]/text()", as_nodes=True)
    assert [PAGE[slice(*it.span)] for it in found] == ["HREF='/leek?a&amp;b'", "Żurek &amp; leek"]
    assert found.getall() == ["/leek?a&b", "Żurek & leek"]


def test_variables(page):
    items = page.select("li")
    assert page.xpath("//a[. = $name]/@href", name="Miso") == ["/miso"]
    assert page.xpath("//li[$n]", n=2) == page.xpath("$one", one=items[1]) == items[1:]
    assert page.xpath("$all[$keep]", all=items[::-1], keep=True) == items
    with pytest.raises(TypeError, match=r"\$names must be"):
        page.xpath("//a[. = $names]", names=["Miso"])
    with pytest.raises(tureen.XPathError, match="another document"):
        page.xpath("$one", one=tureen.parse(PAGE).body)


def test_namespaces_are_part_of_what_is_remembered(page):
    for uri, count in [("http://www.w3.org/1999/xhtml", 2), ("http://www.w3.org/2000/svg", 0)]:
        assert len(page.xpath("//x:a", namespaces={"x": uri})) == count
    namespaces = {"r": "http://exslt.org/regular-expressions"}
    assert page.xpath("//a[r:test(., '^m', 'i')]/@href", namespaces) == ["/miso"]


def test_errors(page):
    with pytest.raises(ValueError, match="there is no function") as caught:
        page.xpath("//ż[nope()]")
    assert isinstance(caught.value, tureen.XPathError)
    assert caught.value.span == (4, 8)
    with pytest.raises(tureen.LimitError, match="over 3 steps"):
        page.xpath("//a", max_steps=3)
    assert len(page.xpath("//a")) == 2


def test_absolute_resolves_the_urls_in_attributes():
    page = tureen.parse("<p><a href=leek data-id=3>Leek</a>", url="https://a.test/m/")
    url = "https://a.test/m/leek"
    assert page.xpath("//a/@* | //a/text()", absolute=True) == [url, "3", "Leek"]
    for start in [page, page.find("p"), page.css("p")]:
        assert start.xpath(".//a/@href", absolute=True) == [url]
        assert start.css("a::attr(href)", absolute=True) == [url]
        assert start.css("a::attr(href)") == ["leek"]
    for expression, as_nodes in [("string(//@href)", False), ("//@href", True)]:
        with pytest.raises(ValueError, match="needs a path"):
            page.xpath(expression, as_nodes=as_nodes, absolute=True)


def test_a_node_has_the_methods_of_parsel_s_selector(page):
    link, markup = page.css("a")[1], '<a href="/miso">Miso</a>'
    assert (link.attrib, link.extract(), link.getall()) == ({"href": "/miso"}, markup, [markup])
    assert link.re("(.)iso") == ["m", "M"]
    assert (link.re_first(".iso"), link.re_first("pho", default="none")) == ("miso", "none")
    with pytest.raises(TypeError, match="use outer_html"):
        link.get()
