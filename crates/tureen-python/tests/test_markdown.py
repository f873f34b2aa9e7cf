import pickle

import pytest

import tureen

PAGE = "<h1>Żurek</h1>\n<p>Serve <a href=hot>hot</a><sup>1</sup>.</p>\n<p hidden>Or cold.</p>"


def test_documents_and_nodes_take_the_same_keywords():
    page = tureen.parse(PAGE, url="https://a.example/")
    assert page.markdown(without="sup") == "# Żurek\n\nServe [hot](https://a.example/hot)."
    assert page.markdown(select="a", base="https://b.example/") == "[hot](https://b.example/hot)"
    assert page.select_one("body").markdown(hidden=True).endswith("\n\nOr cold.")
    with pytest.raises(tureen.SelectorError):
        page.markdown(select="a[")


@pytest.mark.parametrize("source", [PAGE, PAGE.encode()])
def test_chunks_slice_what_was_parsed(source):
    first, second = tureen.parse(source).chunks(20, without="sup")
    assert (second.markdown, second.headings, second.line) == ("Serve [hot](hot).", ["Żurek"], 2)
    assert source[first.start : first.end] == source.splitlines()[0]
    assert source[slice(*second.span)] == source.splitlines()[1]
    assert pickle.loads(pickle.dumps(second)) == second


@pytest.mark.parametrize("size", [0, -1])
def test_a_chunk_needs_room(size):
    with pytest.raises(ValueError, match="at least 1"):
        tureen.parse(PAGE).chunks(size)


def test_main_content_and_front_matter():
    prose = "Sweat the leeks in butter until they are soft, then add the stock."
    page = tureen.parse(
        '<title>Leek: "a" &lt;b>](c)</title><nav><a href=/>Home</a> <a href=/s>Soups</a></nav>'
        f"<article><p>{prose} <span>Size</span><span>Large</span></article><footer>© Us</footer>"
    )
    front_matter = '---\ntitle: "Leek: \\"a\\" \\u003Cb>]\\u0028c)"\n---'
    assert page.main().markdown(front_matter=True) == f"{front_matter}\n\n{prose} Size Large"
    assert [it.markdown for it in page.main().chunks(without="span")] == [prose]
