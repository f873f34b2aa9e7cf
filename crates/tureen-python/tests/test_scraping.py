import gc
import os
import pickle
import re
import subprocess
import sys
import weakref

import pytest

import tureen

PAGE = """<nav><a href=/home>Home</a></nav>
<dl id=menu><dt class="soup  hot soup"><a href=leek data-src=l.png>Leek <b>soup</b></a></dt>
<dd>4.50 <i>each</i><script>track()</script></dd><!--note--><dt class=soup>Miso</dt><dd></dd></dl>"""


@pytest.fixture
def page():
    return tureen.parse(PAGE, url="https://a.test/m/")


def test_values(page):
    assert page.getall("dt a::text, dd::text") == ["Leek ", "4.50 "]
    assert (page.get("b"), page.get("q::text"), page.get("q", default=0)) == (
        "<b>soup</b>",
        None,
        0,
    )
    assert page.getall("::attr(href)", absolute=True) == [
        "https://a.test/home",
        "https://a.test/m/leek",
    ]
    link = page.select_one("dt a")
    assert (link.get("a::attr(href)"), link.get("dt a::text"), link.get("b")) == (
        "leek",
        None,
        None,
    )
    assert link.get("data-src", absolute=True) == "https://a.test/m/l.png"
    with pytest.raises(tureen.SelectorError, match="getall"):
        page.select("a::text")


def test_relative_selectors(page):
    term = page.select_one("dt")
    assert [it.own_text for it in term.select("+ dd")] == ["4.50"]
    assert [it.tag for it in term.select(" ~ *, > a")] == ["a", "dd", "dt", "dd"]
    assert term.select(":scope + dd") == []
    assert term.get("+ dd i::text") == "each"


def test_strings_and_classes(page):
    price = page.select_one("dd")
    assert (price.get_text(), price.get_text("|", strip=True)) == ("4.50 each", "4.50|each")
    assert (next(price.strings), list(price.stripped_strings)) == ("4.50 ", ["4.50", "each"])
    assert page.select_one("script").get_text() == "track()"
    assert (page.select_one("dt").classes, price.classes) == (["soup", "hot"], [])
    assert (price.string, page.select_one("nav").string) == (None, "Home")
    assert (price.css_path, price.first_child.css_path) == ("#menu > dd:nth-of-type(1)", None)


def test_finding(page):
    assert len(page.find_all("DT", "soup")) == 2
    assert page.find(class_="soup hot soup") == page.find("dt")
    assert page.find(class_="hot soup") is None
    assert [it.tag for it in page.find_all(recursive=False)] == ["html"]
    assert page.find(text="note").kind == "comment"
    assert page.find(string=re.compile("Mis")).find_next("dd") == page.find_all("dd")[1]
    assert page.find("a", {"data-src": None}).find_parent(lambda it: it.tag == "nav")
    assert page.find("i").find_previous(href=True)["href"] == "leek"
    assert page.find_all([]) == page.find_all("") == page.find_all(id=[]) == []
    with pytest.raises(ZeroDivisionError):
        page.find(lambda _: 1 / 0)
    with pytest.raises(TypeError, match="a filter is"):
        page.find(id=object())


def test_names_and_values_are_never_read_as_a_selector():
    page = tureen.parse("""<o:p 1@="a'&quot;], b\n" colspan=2><svg><use xlink:href=#a>""")
    assert page.find("o:p", {"1@": "a'\"], b\n"}, colspan=2)
    assert page.find(attrs={"xlink:href": "#a"}).tag == "use"
    assert page.getall(r"use::attr(xlink\:href)") == ["#a"]
    assert page.find("svg, use") is None


def test_links_and_their_nodes(page):
    [link] = page.select_one("dl").links()
    assert (link.url, link.node) == ("https://a.test/m/leek", page.select_one("dt a"))
    assert link == page.links()[1] == pickle.loads(pickle.dumps(link))
    assert page.select_one("nav").links(base="https://b.test/")[0].url == "https://b.test/home"
    assert page.links()[0].node.parent.tag == "nav"


def test_a_document_s_links_do_not_keep_it_alive():
    page = tureen.parse(PAGE)
    links, alive = page.links(), weakref.ref(page)
    del page
    gc.collect()
    assert alive() is None
    with pytest.raises(tureen.Error, match="document is gone"):
        _ = links[0].node
    assert tureen.parse(PAGE).body.links()[0].node.tag == "a"


def test_a_view_reads_as_if_the_elements_were_removed(page):
    view = page.without("nav, b").without("script")
    assert view.getall("a ::text") == ["Leek "]
    assert [it.url for it in view.links()] == ["https://a.test/m/leek"]
    assert view.select_one("dd").span == page.select_one("dd").span
    assert str(view.select_one("dd")) == "<dd>4.50 <i>each</i></dd>"
    assert "Home" not in str(view) and bytes(view) == str(view).encode()
    assert str(pickle.loads(pickle.dumps(view))) == str(view)
    assert pickle.loads(pickle.dumps(view.select_one("i"))).text == "each"
    for method in ["edit", "format", "scrub", "check", "fix", "as_written", "for_editing"]:
        with pytest.raises(ValueError, match="only for reading"):
            getattr(view, method)()


def test_the_markup_in_the_records_of_a_view_lacks_what_is_left_out():
    page = tureen.parse("<div>a<span class=ad>AD</span>b</div>")
    fields, expected = {"h": "::html", "o": "::outer-html"}, [{"h": "ab", "o": "<div>ab</div>"}]
    assert page.without(".ad").records("div", fields) == expected
    assert page.without(".ad").records("div", fields, hidden=True) == expected
    assert page.records("div", fields, without=".ad") == expected
    assert page.records("div", fields)[0]["h"] == "a<span class=ad>AD</span>b"


def test_a_css_path_from_a_view_is_for_the_whole_page():
    page = tureen.parse("<template><p>t</template><p class=x>0<p>1<p class=y>2<p>3<p>4")
    for view in [page.without(".x"), page.without("template, .x").without(".y")]:
        for node in view.select("p") + pickle.loads(pickle.dumps(view)).select("p"):
            assert [it.span for it in page.select(node.css_path)] == [node.span]


def test_a_view_can_leave_out_nodes():
    page = tureen.parse("<template><i></template><p>a<span>1</span>b<span>2</span><b hidden>c</b>")
    view = page.without(page.find_all("span"))
    assert view.get_text() == pickle.loads(pickle.dumps(view)).get_text() == "abc"
    assert view.without(view.find(string="b")).get_text() == "ac"
    assert page.without(page.find("span")).text == "ab2"
    assert page.without([]).text == page.text
    for target, message in [(page.find("p"), "another document"), (view.root, "a root")]:
        with pytest.raises(ValueError, match=message):
            view.without(target)
    with pytest.raises(TypeError, match="not int"):
        page.without(3)


def test_a_bare_text_field_has_the_text_of_descendants():
    fields = {"all": "::text", "own": ":scope::text"}
    assert tureen.parse("<p>a <b>b</b>").records("p", fields) == [{"all": "a b", "own": "a"}]


def test_a_text_node_strips_and_has_no_attributes():
    label = tureen.parse("<p><b>K</b> href: \n<!-- c -->").find("b")
    text, comment = label.next_siblings
    assert (text.strip(), text.strip(" \n:"), comment.strip()) == ("href:", "href", "c")
    assert "href" not in text and "href" in text.string
    with pytest.raises(TypeError, match="get_text"):
        label.strip()


def test_siblings_and_has_attr(page):
    children = page.find("dl").children
    assert list(children[2].next_siblings) == children[3:]
    assert list(children[2].previous_siblings) == [children[1], children[0]]
    assert list(page.root.next_siblings) == []
    assert page.find("a").has_attr("href") and not page.find("a").has_attr("id")


def test_text_that_a_browser_does_not_show():
    page = tureen.parse("<details><summary>Q</summary><li>1<li>2</details><p style=display:none>x")
    assert page.inner_text() == page.text == "Q\n\nx"
    assert page.inner_text(hidden=True, inline_styles=True, without="summary") == "1\n2"
    assert page.without(inline_styles=True).text == "Q"


def test_records_are_those_of_the_command(page, json_rows, tmp_path):
    fields = {"name": "::text", "url": "a@href", "price": ["+ dd b", "+ dd::text"], "all[]": "~ dt"}
    records = page.records("dt", fields, absolute=True)
    assert records == [
        {"name": "Leek soup", "url": "https://a.test/m/leek", "price": "4.50", "all": ["Miso"]},
        {"name": "Miso", "url": None, "price": "", "all": []},
    ]
    definitions = ["name=::text", "url=a@href", "price=+ dd b", "price=+ dd::text", "all[]=~ dt"]
    assert page.records("dt", definitions, base=page.url) == records
    (tmp_path / "a.html").write_text(PAGE)
    flags = [f"--field={it}" for it in definitions]
    rows = json_rows("select", "dt", *flags, "--base", page.url, tmp_path / "a.html")
    assert [row["fields"] for row in rows] == records
    with pytest.raises(tureen.SelectorError):
        page.records("dt", {"a": "b:frist"})
    with pytest.raises(ValueError, match="without `=`"):
        page.records("dt", {"a=b": "c"})


def test_edits_go_on_past_a_refusal():
    page, refused = tureen.parse("<div>a</div><p>b</p><img>"), []
    editor = page.edit().append("body > *", html="<hr>")
    assert str(editor.apply(on_error=refused.append)) == "<div>a<hr></div><p>b</p><img>"
    assert [(it.node.tag, it.kind) for it in refused] == [("p", "misplaced"), ("img", "wrong-node")]


def test_nodes_are_moved_and_copied():
    page, other = tureen.parse("<P></P><B>1</B><i>2</i>"), tureen.parse("<U>3</U>")
    edited = page.edit().append("p", move="b, i").prepend("p", copy=other.find("u")).apply()
    assert str(edited) == "<P><U>3</U><B>1</B><i>2</i></P>"
    with pytest.raises(ValueError, match="another document"):
        page.edit().append("p", move=other.find("u"))


def test_a_dialect_can_be_named_and_an_unsupported_language_is_not_changed():
    assert tureen.parse("<script/><p>a</p>", dialect="xhtml").text == "a"
    razor = "@model Menu\n<P>@Model.Title</P>"
    for method in ["format", "scrub", "edit", "check", "fix"]:
        with pytest.raises(ValueError, match="Razor"):
            getattr(tureen.parse(razor), method)()
    assert "<p>" in str(tureen.parse(razor, dialect="html").scrub())


FORK_WHILE_RENDERING = """
import os, signal, threading, time, tureen

for _ in range(3):
    page = tureen.parse("<p>Leek <b>soup</b>" * 100_000)
    started = threading.Event()
    worker = threading.Thread(target=lambda: (started.set(), page.text))
    worker.start()
    started.wait()
    time.sleep(0.002)
    if (child := os.fork()) == 0:
        signal.alarm(60)
        os._exit(0 if page.text.startswith("Leek soup") else 1)
    assert os.waitpid(child, 0)[1] == 0
    worker.join()
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_while_a_cache_is_filled_does_not_hang():
    subprocess.run([sys.executable, "-c", FORK_WHILE_RENDERING], check=True)
