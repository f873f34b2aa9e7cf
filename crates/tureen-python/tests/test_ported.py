"""Three scrapers and a spider give the same results on real pages before and after their port."""

import re
import runpy
from pathlib import Path
from urllib.parse import urljoin

import bs4
import lxml.html
import parsel
import pytest
from scrapy.http import HtmlResponse, Request

import tureen


def load(name):
    folder = Path(__file__).parent / "ported"
    return [runpy.run_path(str(folder / f"{name}_{stage}.py")) for stage in ["before", "after"]]


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("wiki", "saved-wikipedia-3.html"),
        ("story", "saved-archive-of-our-own.html"),
        ("post", "saved-firefox-nightly-blog.html"),
    ],
)
def test_a_scraper(name, page, corpus):
    html = (corpus / "pages" / page).read_text("utf-8")
    before, after = (it["scrape"](html, "https://site.example/a/b") for it in load(name))
    assert after == before
    assert all(before.values())


def test_a_spider(corpus):
    def crawl(module, body):
        response = HtmlResponse("https://blog.example/post/", body=body)
        results = module["BlogSpider"]().parse(response)
        return [it.url if isinstance(it, Request) else it for it in results]

    before, after = load("spider")
    pages = {path.name: path.read_bytes() for path in sorted((corpus / "pages").iterdir())}
    blogs = {name: body for name, body in pages.items() if b"entry-title" in body}
    expected = {name: crawl(before, body) for name, body in blogs.items()}
    different = [name for name, body in blogs.items() if crawl(after, body) != expected[name]]
    # Its `font` and `p` are misnested, and lxml does not repair that as a browser does.
    assert different == ["served-viertausendhertz.de.ddg48.html"]
    assert sum(map(len, expected.values())) > 2 * len(blogs) > 80


def comparable(value):
    """Elements of any of the libraries, as their names and words."""
    if isinstance(value, list):
        return [comparable(it) for it in value]
    if isinstance(value, parsel.Selector):
        value = value.root
    if isinstance(value, lxml.html.HtmlElement):
        return value.tag, value.text_content().split()
    if isinstance(value, bs4.Tag | tureen.Node):
        return value.name, value.get_text().split()
    return value


def test_the_cells_of_each_row_of_the_porting_table_agree(root):
    html, url = (root / "examples/menu.html").read_text("utf-8"), "https://soup.example/"
    columns = []
    for doc, select in [
        (bs4.BeautifulSoup(html, "lxml"), "select"),
        (parsel.Selector(html), "css"),
        (lxml.html.fromstring(html), "cssselect"),
        (tureen.parse(html, url=url), "select"),
    ]:
        li, a = getattr(doc, select)(".spicy, .spicy a")
        helpers = {"re": re, "urljoin": urljoin, "tostring": lxml.html.tostring}
        columns.append({"doc": doc, "li": li, "a": a, "url": url} | helpers)
    table = (root / "docs/porting.md").read_text("utf-8").split("| to get |")[1].split("\n\n")[0]
    rows = [line.split("|")[2:-1] for line in table.splitlines()[2:]]
    assert len(rows) >= 20
    for row in rows:
        cells = zip(row, columns, strict=True)
        results = [comparable(eval(it.strip(" `"), names)) for it, names in cells if it.strip()]
        assert results[0] and results == [results[0]] * len(results), row
