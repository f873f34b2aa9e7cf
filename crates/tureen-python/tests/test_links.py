import pytest

import tureen

PAGE = (
    "é<A HREF='a?x&amp;y'>Leek</A><img srcset='b 1x, //c.example 2x'><style>p{top:url(d)}</style>"
)


def test_links_resolve_against_the_page_s_address():
    a, _, _, d = links = tureen.parse(PAGE, url="https://s.example/m/").links()
    assert (a.url, a.value, a.raw) == ("https://s.example/m/a?x&y", "a?x&y", "a?x&amp;y")
    assert (a.element, a.attribute, a.text, d.attribute) == ("a", "href", "Leek", None)
    assert [PAGE[it.start : it.end] for it in links] == [it.raw for it in links]
    assert (
        tureen.parse(PAGE, url="https://other.example").links(base="https://s.example/m/") == links
    )


def test_without_a_usable_address():
    assert tureen.parse(PAGE).links()[1].url == "b"
    with pytest.raises(ValueError, match="shop.example/a"):
        tureen.parse(PAGE, url="shop.example/a")
    with pytest.raises(ValueError, match="nowhere"):
        tureen.parse(PAGE).links(base="nowhere")


def test_rewriting():
    new = tureen.parse(PAGE).rewrite_links(lambda it: f"/{it.value}" if it.value > "b" else None)
    assert str(new) == PAGE.replace("url(d)", "url(/d)")


@pytest.mark.parametrize(
    ("change", "error"),
    [
        (lambda _: 1 / 0, ZeroDivisionError),
        (lambda _: 1, TypeError),
        (lambda _: "x,", tureen.EditError),
    ],
)
def test_a_failed_rewrite_raises(change, error):
    with pytest.raises(error):
        tureen.parse(PAGE).rewrite_links(change)


def test_real_pages_match_the_command(corpus, json_rows):
    fields = ["url", "raw", "element", "attribute", "start", "end", "line", "column"]
    paths = sorted((corpus / "pages").glob("*.html"))[::10]
    links = [link for path in paths for link in tureen.parse(path.read_bytes()).links()]
    assert links
    assert [[getattr(link, it) for it in fields] for link in links] == [
        [row[it] for it in fields] for row in json_rows("links", *paths)
    ]
